/* Numbers as text, several times as fast as printf. */
#ifndef CLI_BASE_NUMBER_H
#define CLI_BASE_NUMBER_H

#include <stdint.h>

/* The most characters that either function writes, with room to spare. */
enum { NUMBER_ROOM = 40 };

/* Both return the end of what they wrote, and add no terminator. */
char *number_write_whole(char *out, uint64_t value);

/* Writes a finite double as JSON, in few digits that read back as the same bits. */
char *number_write(char *out, double value);

#endif
