/* Runs the command as a user would, in a scratch folder, under caps on memory and processor time.
 * JSON in tests is written with single quotes. */
#ifndef TESTS_CLI_HARNESS_H
#define TESTS_CLI_HARNESS_H

#include <jansson.h>

#include "support/check.h"

#define RUN_IN_SCRATCH_FOLDER(tests)                                                               \
    cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder)

#define assert_holds(text, words) check_holds(text, words, __FILE__, __LINE__)

/* The texts last until the next run. */
typedef struct Outcome {
    int status;
    const char *out, *errors;
    long peak_kilobytes;
} Outcome;

int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* Arguments are separated by spaces. */
Outcome amble(const char *arguments);

/* The command ends with status 2, and one line on standard error that holds those words. */
#define assert_refused(arguments, words) check_refused(arguments, words, __FILE__, __LINE__)

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void write_json(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Lasts until the next call. */
const char *read_back(const char *path);

/* The lines of a scene's trace, as a list that lasts until the next call. */
json_t *trace_of(const char *path);

/* The member of a trace's line, counted from 1, or from the end if negative. */
json_t *traced(const json_t *trace, int line, const char *key);
Vec3 vector_of(const json_t *list);

void check_holds(const char *text, const char *words, const char *file, int line);
void check_refused(const char *arguments, const char *words, const char *file, int line);

#endif
