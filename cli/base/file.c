#include "base/file.h"

#include <errno.h>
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

static char *put_utf8(char *out, uint32_t code) {
    static const unsigned char LEAD[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(LEAD[trailing] | code >> 6 * trailing);
    while (trailing--) *out++ = (char)(0x80 | (code >> 6 * trailing & 0x3F));
    return out;
}

uint64_t bytes_number(const char *at, size_t size, bool big_endian) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | (unsigned char)at[big_endian ? i : size - 1 - i];
    }
    return number;
}

size_t bytes_count(const Bytes *bytes, const char *text) {
    size_t count = 0;
    const char *end = bytes->data + bytes->size;
    for (const char *at = bytes->data; (at = memchr(at, *text, (size_t)(end - at))); at++) {
        count += strncmp(at, text, strlen(text)) == 0;
    }
    return count;
}

static uint32_t utf16_unit(const Bytes *bytes, size_t at, bool big_endian) {
    return (uint32_t)bytes_number(bytes->data + at, 2, big_endian);
}

static bool decode_utf16(Bytes *bytes, bool big_endian, Problem *problem) {
    if (bytes->size % 2) return problem_set(problem, "the UTF-16 text is cut off");
    char *text = malloc(bytes->size / 2 * 3 + 1);
    if (!text) return problem_no_memory(problem);
    char *out = text;
    for (size_t at = 2; at < bytes->size; at += 2) {
        uint32_t code = utf16_unit(bytes, at, big_endian);
        if ((code & 0xFC00) == 0xD800 && at + 2 < bytes->size) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (utf16_unit(bytes, at, big_endian) & 0x3FF));
        }
        out = put_utf8(out, code);
    }
    *out = 0;
    free(bytes->data);
    *bytes = (Bytes){text, (size_t)(out - text)};
    return true;
}

bool bytes_decode_text(Bytes *bytes, Problem *problem) {
    bool big_endian = strncmp(bytes->data, "\xFE\xFF", 2) == 0;
    if (big_endian || strncmp(bytes->data, "\xFF\xFE", 2) == 0) {
        if (!decode_utf16(bytes, big_endian, problem)) return false;
    }
    size_t mark = 0;
    while (strncmp(bytes->data + mark, "\xEF\xBB\xBF", 3) == 0) mark += 3;
    bytes->size -= mark;
    if (mark) memmove(bytes->data, bytes->data + mark, bytes->size + 1);
    if (bytes->size && bytes->data[bytes->size - 1] == '\x1A') bytes->data[--bytes->size] = 0;
    return true;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
