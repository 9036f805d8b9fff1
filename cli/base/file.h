/* Whole files in memory. */
#ifndef CLI_BASE_FILE_H
#define CLI_BASE_FILE_H

#include <stddef.h>
#include <stdint.h>

#include "base/problem.h"
#include "base/text.h"

/* A zero byte follows the last one. `data` is freed with free. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* Reads a file or a pipe of at most `limit` bytes. */
bool file_read(const char *path, size_t limit, Bytes *bytes, Problem *problem);

/* The same for a file that another names, which must not make the command wait on a pipe or a
 * device. It must not be empty. Free the bytes in either case. */
bool file_read_ordinary(const char *path, size_t limit, Bytes *bytes, Problem *problem);

static inline bool bytes_are_utf16(const Bytes *bytes) {
    return starts_with(bytes->data, "\xFE\xFF") || starts_with(bytes->data, "\xFF\xFE");
}

/* Turns text as programs save it into plain UTF-8: from UTF-16, and without a byte order mark,
 * DOS's end-of-file mark or a last zero byte. */
bool bytes_decode_text(Bytes *bytes, Problem *problem);

/* A whole number of 1 to 8 bytes. */
uint64_t bytes_number(const char *at, size_t size, bool big_endian);

typedef enum Scalar { INT8, UINT8, INT16, UINT16, INT32, UINT32, FLOAT32, FLOAT64 } Scalar;

static inline size_t scalar_size(Scalar type) { return (size_t[]){1, 1, 2, 2, 4, 4, 4, 8}[type]; }

double bytes_value(const char *at, Scalar type, bool big_endian);

/* Whether a path ends in an extension such as ".obj", in either case. */
bool path_has_extension(const char *path, const char *extension);

#endif
