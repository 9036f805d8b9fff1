#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "level/model.h"

enum { STL_HEADER = 84, STL_FACET = 50 };

static const char BLANKS[] = " \t\r\n";

static bool take(char **at, const char *word) {
    char *start = *at + strspn(*at, BLANKS);
    size_t length = strcspn(start, BLANKS);
    *at = start;
    if (length != strlen(word) || memcmp(start, word, length) != 0) return false;
    *at += length;
    return true;
}

static bool take_numbers(char **at) {
    for (int i = 0; i < 3; i++) {
        char *stop;
        strtod(*at, &stop);
        if (stop == *at || !strchr(BLANKS, *stop)) return false;
        *at = stop;
    }
    return true;
}

static bool take_facet(char **at) {
    if (!take(at, "normal") || !take_numbers(at) || !take(at, "outer") || !take(at, "loop")) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        if (!take(at, "vertex") || !take_numbers(at)) return false;
    }
    return take(at, "endloop") && take(at, "endfacet");
}

/* Assimp would take a word of a solid's name for a keyword. */
static void erase_name(char **at) {
    size_t length = strcspn(*at, "\r\n");
    memset(*at, ' ', length);
    *at += length;
}

static bool take_solid(char **at) {
    if (!take(at, "solid")) return false;
    erase_name(at);
    while (take(at, "facet")) {
        if (!take_facet(at)) return false;
    }
    if (!take(at, "endsolid")) return false;
    erase_name(at);
    *at += strspn(*at, BLANKS);
    return true;
}

static bool check_text(Bytes *bytes, Problem *problem) {
    if (!bytes_decode_text(bytes, problem)) return false;
    for (char *letter = bytes->data; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    char *at = bytes->data;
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
    if (size <= bytes->size && bytes->size - size < STL_FACET) {
        bytes->size = size; /* some writers pad the end */
        return facets <= model->limits->triangles ||
               problem_set(model->problem, "more than the limit of %zu triangles",
                           model->limits->triangles);
    }
    /* A binary file may begin with "solid" too, but has a zero byte in its count. */
    bool is_utf16 = strspn(bytes->data, "\xFE\xFF") == 2;
    if (is_utf16 || strlen(bytes->data) == bytes->size) return check_text(bytes, model->problem);
    return problem_set(model->problem,
                       "the file is cut off or damaged: it claims %llu triangles, "
                       "which take %llu bytes, and has %zu",
                       (unsigned long long)facets, (unsigned long long)size, bytes->size);
}
