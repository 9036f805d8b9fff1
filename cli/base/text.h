/* Writing for people. */
#ifndef CLI_BASE_TEXT_H
#define CLI_BASE_TEXT_H

#include <stdbool.h>
#include <stdio.h>

static inline bool is_control(char letter) {
    return (unsigned char)letter < ' ' || letter == '\x7f';
}

/* Prints a user's text so that it cannot break the line or steer the terminal. */
static inline void text_print(FILE *stream, const char *text) {
    for (; *text; text++) fputc(is_control(*text) ? ' ' : *text, stream);
}

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif
