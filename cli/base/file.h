/* Whole files in memory. */
#ifndef CLI_BASE_FILE_H
#define CLI_BASE_FILE_H

#include <stddef.h>
#include <stdint.h>

#include "base/problem.h"

/* A zero byte follows the last one. `data` is freed with free. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* Reads a file or a pipe of at most `limit` bytes. */
bool file_read(const char *path, size_t limit, Bytes *bytes, Problem *problem);

/* Turns text as editors save it into plain UTF-8: from UTF-16, and without a byte order mark or
 * DOS's end-of-file mark. */
bool bytes_decode_text(Bytes *bytes, Problem *problem);

/* A whole number of 1 to 8 bytes. */
uint64_t bytes_number(const char *at, size_t size, bool big_endian);

/* How many times some text occurs, among any other bytes. */
size_t bytes_count(const Bytes *bytes, const char *text);

/* Whether a path ends in an extension such as ".obj", in either case. */
bool path_has_extension(const char *path, const char *extension);

#endif
