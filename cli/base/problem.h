/* Why something failed, as one line for the user. */
#ifndef CLI_BASE_PROBLEM_H
#define CLI_BASE_PROBLEM_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Starts out all zero. */
typedef struct Problem {
    bool found;
    char text[1024];
} Problem;

/* Records the cause, unless one is there already. Returns false, for `return problem_set(...)`. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

bool problem_no_memory(Problem *problem);

/* Puts a place and a colon before the cause. Returns false. */
bool problem_locate(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

#endif
