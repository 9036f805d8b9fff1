/* Numbers as text, several times as fast as printf. */
#ifndef CLI_BASE_NUMBER_H
#define CLI_BASE_NUMBER_H

#include <stdint.h>

/* The most characters that a number takes, with room to spare. */
enum { NUMBER_ROOM = 40 };

/* Writes a finite double as JSON, in few digits that read back as the same bits. Returns the end
 * of what it wrote, and adds no terminator. */
char *number_write(char *out, double value);

#endif
