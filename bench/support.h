/* What every benchmark program needs: clocks, seeded numbers, and a way to give up. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Prints one line to standard error, and exits with status 2. */
void die(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* Dies with the library's message, if there is one. */
void must(amble_status status);

/* Both die if there is no memory. The first gives zeroes. */
void *new_array(size_t count, size_t item_size);
void *resized_array(void *items, size_t count, size_t item_size);

/* The process's CPU time, so that other jobs on the machine do not count. */
double cpu_seconds(void);
double wall_seconds(void);

/* splitmix64. */
uint64_t draw_bits(uint64_t *seed);
double draw_between(uint64_t *seed, double low, double high);

/* The number after an option such as --runs; dies unless it is from 1 to a million. */
int parse_count(const char *option, const char *text);

#ifdef __cplusplus
}
#endif
#endif
