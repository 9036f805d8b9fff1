/* cmocka, with assertions on doubles and statuses, and seeded random numbers. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <amble/amble.h>
#include <cmocka.h>

#include "math/vec.h"
#include "support/random.h"

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_near(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_at(got, want, tolerance) check_at(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_ok(call) check_ok(call, #call, __FILE__, __LINE__)
/* The call fails with that code, and a message that holds those words. */
#define assert_fails(call, code, words) check_fails(call, code, words, #call, __FILE__, __LINE__)

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line);
void check_at(Vec3 got, Vec3 want, double tolerance, const char *what, const char *file, int line);
void check_ok(amble_status status, const char *what, const char *file, int line);
void check_fails(amble_status status, amble_error_code code, const char *words, const char *what,
                 const char *file, int line);

#endif
