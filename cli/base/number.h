/* Numbers as JSON. */
#ifndef CLI_BASE_NUMBER_H
#define CLI_BASE_NUMBER_H

#include <math.h>
#include <stdio.h>

/* The most characters that a number takes, with room to spare. */
enum { NUMBER_ROOM = 40 };

/* Writes a finite double so that it reads back as the same bits, and returns the text's end.
 * Readers would take "-0" for a whole number, and lose its sign. */
static inline char *number_write(char *out, double value) {
    return out + snprintf(out, NUMBER_ROOM, value == 0 && signbit(value) ? "%.1f" : "%.17g", value);
}

#endif
