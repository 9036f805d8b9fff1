#include "base/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/list.h"

enum { READ_STEP = 1 << 16 };

static bool too_large(size_t limit, Problem *problem) {
    return problem_set(problem, "the file is larger than the limit of %zu bytes", limit);
}

static bool read_stream(FILE *stream, size_t limit, Bytes *bytes, Problem *problem) {
    struct stat facts;
    size_t expected = 0;
    if (fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode)) {
        if ((uintmax_t)facts.st_size > limit) return too_large(limit, problem);
        expected = (size_t)facts.st_size;
    }
    LIST(char) read = {0};
    do {
        bool room = LIST_RESERVE(read, expected + READ_STEP);
        bytes->data = read.items;
        if (!room) return problem_no_memory(problem);
        read.count += fread(read.items + read.count, 1, expected + READ_STEP - 1, stream);
        expected = 0;
        if (ferror(stream)) return problem_set(problem, "cannot read: %s", strerror(errno));
        if (read.count > limit) return too_large(limit, problem);
    } while (!feof(stream));
    bytes->size = read.count;
    bytes->data[bytes->size] = 0;
    return true;
}

bool file_read(const char *path, size_t limit, Bytes *bytes, Problem *problem) {
    *bytes = (Bytes){0};
    FILE *stream = fopen(path, "rb");
    if (!stream) return problem_set(problem, "cannot open: %s", strerror(errno));
    bool read = read_stream(stream, limit, bytes, problem);
    fclose(stream);
    if (!read) {
        free(bytes->data);
        *bytes = (Bytes){0};
    }
    return read;
}

bool file_read_ordinary(const char *path, size_t limit, Bytes *bytes, Problem *problem) {
    static const char LFS_POINTER[] = "version https://git-lfs";
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return problem_set(problem, "not an ordinary file");
    }
    if (!file_read(path, limit, bytes, problem) || !bytes->data) return false;
    if (starts_with(bytes->data, LFS_POINTER)) {
        return problem_set(problem, "this is a Git LFS pointer, not the level: run git lfs pull");
    }
    return bytes->size || problem_set(problem, "the file is empty");
}

uint64_t bytes_number(const char *at, size_t size, bool big_endian) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | (unsigned char)at[big_endian ? i : size - 1 - i];
    }
    return number;
}

double bytes_value(const char *at, Scalar type, bool big_endian) {
    uint64_t bits = bytes_number(at, scalar_size(type), big_endian);
    if (type == FLOAT64)
        return (union {
                   uint64_t bits;
                   double value;
               }){bits}
            .value;
    if (type == FLOAT32)
        return (union {
                   uint32_t bits;
                   float value;
               }){(uint32_t)bits}
            .value;
    double span = (double)(UINT64_C(1) << 8 * scalar_size(type));
    bool is_signed = type == INT8 || type == INT16 || type == INT32;
    return (double)bits - (is_signed && (double)bits >= span / 2 ? span : 0);
}

static bool decode_utf16(Bytes *bytes, Problem *problem) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    size_t room = bytes->size / 2 * 3;
    char *text = calloc(room + 1, 1);
    char *from = bytes->data;
    char *to = text;
    bool decoded = text && iconv(converter, &from, &bytes->size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    free(bytes->data);
    *bytes = (Bytes){text, (size_t)(to - text)};
    if (!text) return problem_no_memory(problem);
    return decoded || problem_set(problem, "the UTF-16 text is cut off or damaged");
}

bool bytes_decode_text(Bytes *bytes, Problem *problem) {
    if (bytes_are_utf16(bytes) && !decode_utf16(bytes, problem)) return false;
    size_t mark = 0;
    while (starts_with(bytes->data + mark, "\xEF\xBB\xBF")) mark += 3;
    bytes->size -= mark;
    if (mark) memmove(bytes->data, bytes->data + mark, bytes->size + 1);
    char *last = bytes->data + bytes->size - (bytes->size > 0);
    if (*last == '\x1A' || *last == 0) {
        *last = 0;
        bytes->size = (size_t)(last - bytes->data);
    }
    return true;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
