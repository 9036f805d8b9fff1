#include <stdlib.h>
#include <string.h>

#include "level/model.h"

enum { STL_HEADER = 84, STL_FACET = 50 };

static const char BLANKS[] = " \t\r\n";

static bool take(const char **at, const char *word) {
    const char *start = *at + strspn(*at, BLANKS);
    size_t length = strcspn(start, BLANKS);
    *at = start;
    if (length != strlen(word) || memcmp(start, word, length) != 0) return false;
    *at += length;
    return true;
}

static bool take_numbers(const char **at) {
    for (int i = 0; i < 3; i++) {
        char *stop;
        strtod(*at, &stop);
        if (stop == *at || !strchr(BLANKS, *stop)) return false;
        *at = stop;
    }
    return true;
}

static bool take_facet(const char **at) {
    if (!take(at, "normal") || !take_numbers(at) || !take(at, "outer") || !take(at, "loop")) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        if (!take(at, "vertex") || !take_numbers(at)) return false;
    }
    return take(at, "endloop") && take(at, "endfacet");
}

static bool take_solid(const char **at) {
    if (!take(at, "solid")) return false;
    *at += strcspn(*at, "\r\n");
    while (take(at, "facet")) {
        if (!take_facet(at)) return false;
    }
    if (!take(at, "endsolid")) return false;
    *at += strcspn(*at, "\r\n");
    *at += strspn(*at, BLANKS);
    return true;
}

static bool check_text(const Bytes *bytes, Problem *problem) {
    const char *at = bytes->data;
    bool sound = true;
    while (sound && *at) sound = take_solid(&at);
    if (sound) return true;
    if (!at[strspn(at, BLANKS)]) return problem_set(problem, "the file is cut off");
    size_t line = 1;
    for (const char *letter = bytes->data; letter < at; letter++) line += *letter == '\n';
    return problem_set(problem, "line %zu: not what an STL file has here", line);
}

bool model_check_stl(const Model *model) {
    Bytes *bytes = model->bytes;
    uint64_t facets = bytes->size < STL_HEADER ? 0 : bytes_number(bytes->data + 80, 4, false);
    uint64_t size = STL_HEADER + STL_FACET * facets;
    if (size == bytes->size) return true;
    /* A binary file may begin with "solid" too, but has a zero byte in its count. */
    if (strlen(bytes->data) == bytes->size) {
        return bytes_decode_text(bytes, model->problem) && check_text(bytes, model->problem);
    }
    return problem_set(model->problem,
                       "the file is cut off or damaged: it claims %llu triangles, "
                       "which take %llu bytes, and has %zu",
                       (unsigned long long)facets, (unsigned long long)size, bytes->size);
}
