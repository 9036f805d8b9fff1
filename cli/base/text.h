/* Small helpers for text. */
#ifndef CLI_BASE_TEXT_H
#define CLI_BASE_TEXT_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool is_control(char letter) {
    return (unsigned char)letter < ' ' || letter == '\x7f';
}

/* Prints a user's text so that it cannot break the line or steer the terminal. */
static inline void text_print(FILE *stream, const char *text) {
    for (; *text; text++) fputc(is_control(*text) ? ' ' : *text, stream);
}

/* For two decimals, so that a hair below zero does not print as -0.00. */
static inline double tidy(double value) { return fabs(value) < 0.005 ? 0 : value; }

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif
