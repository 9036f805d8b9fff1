#include "level/obj.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"

/* Statements that add no surface: names, looks, lines, points and curves. */
static const char WITHOUT_SURFACE[] =
    "o g s usemtl mtllib l p mg usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj "
    "vp vc cstype deg bmat step curv curv2 parm trim hole scrv sp end con ctech stech";

enum {
    MOST_NUMBERS = 7, /* x y z, then a weight or a colour of three or four */
    QUOTED_LETTERS = 40
};

typedef struct ObjReader {
    const char *at, *end;
    size_t line;
    size_t vertices_passed; /* negative indices count back from here */
    LIST(uint32_t) corners;
    LevelMesh *mesh;
    const Limits *limits;
    Problem *problem;
} ObjReader;

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

static bool is_line_end(char letter) { return letter == '\n' || letter == '\r' || letter == 0; }

static void pass_line_end(ObjReader *reader) {
    if (reader->at == reader->end) return;
    reader->at += reader->at[0] == '\r' && reader->at[1] == '\n' ? 2 : 1;
    reader->line++;
}

/* Where the line ends, if `at` is a backslash that continues it; otherwise null. */
static const char *continuation(const char *at) {
    if (*at != '\\') return NULL;
    for (at++; is_blank(*at);) at++;
    return is_line_end(*at) ? at : NULL;
}

/* The next word of this statement; it is empty at the statement's end. */
static Word next_token(ObjReader *reader) {
    for (;;) {
        while (is_blank(*reader->at)) reader->at++;
        const char *line_end = continuation(reader->at);
        if (!line_end) break;
        reader->at = line_end;
        pass_line_end(reader);
    }
    const char *start = reader->at;
    const char *at = start;
    /* A # starts a comment, except in "1.#IND", an old way to print NaN. */
    while (!is_blank(*at) && !is_line_end(*at) && !continuation(at) &&
           (*at != '#' || (at > start && at[-1] == '.'))) {
        at++;
    }
    reader->at = at;
    return (Word){start, at - start < INT32_MAX ? (int)(at - start) : INT32_MAX};
}

static bool token_is(Word token, const char *text) {
    return (size_t)token.length == strlen(text) && memcmp(token.start, text, strlen(text)) == 0;
}

static bool refuse(ObjReader *reader, Word token, const char *cause) {
    int shown = token.length < QUOTED_LETTERS ? token.length : QUOTED_LETTERS;
    return problem_set(reader->problem, "\"%.*s\" %s", shown, token.start, cause);
}

static bool read_number(ObjReader *reader, Word token, double *number) {
    char *stop;
    *number = strtod(token.start, &stop);
    if (stop == token.start + token.length) return true;
    if (*stop == '#') {
        *number = strtod("nan", NULL);
        return true;
    }
    return refuse(reader, token,
                  *stop == ',' ? "is not a number: write decimals with a point, and put only "
                                 "spaces between numbers"
                               : "is not a number");
}

/* Counts all the numbers of a statement, and keeps the first three. */
static bool read_numbers(ObjReader *reader, double first[3], size_t *count) {
    *count = 0;
    for (Word token = next_token(reader); token.length; token = next_token(reader), ++*count) {
        double number;
        if (!read_number(reader, token, &number)) return false;
        if (*count < 3) first[*count] = number;
    }
    return true;
}

static bool read_vertex(ObjReader *reader) {
    double xyz[3] = {0};
    size_t count;
    if (!read_numbers(reader, xyz, &count)) return false;
    if (count < 3 || count == 5 || count > MOST_NUMBERS) {
        return problem_set(reader->problem,
                           "a vertex has x, y, z and perhaps a weight or a colour, not %zu numbers",
                           count);
    }
    return level_mesh_add_vertex(reader->mesh, (amble_vec3){xyz[0], xyz[1], xyz[2]}, reader->limits,
                                 reader->problem);
}

/* Normals and texture points are of no use here, but a broken one may hide a lost line. */
static bool check_attribute(ObjReader *reader, const char *what, size_t fewest) {
    double unused[3];
    size_t count;
    if (!read_numbers(reader, unused, &count)) return false;
    if (count >= fewest && count <= 3) return true;
    return problem_set(reader->problem, "%s cannot have %zu numbers", what, count);
}

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/* Passes a whole number if there is one. One too large for any mesh stays too large. */
static const char *pass_index(const char *at, int64_t *index) {
    bool negative = *at == '-';
    const char *digits = at + (negative || *at == '+');
    if (!is_digit(*digits)) return at;
    for (*index = 0; is_digit(*digits); digits++) {
        if (*index <= UINT32_MAX) *index = *index * 10 + (*digits - '0');
    }
    if (negative) *index = -*index;
    return digits;
}

static bool read_corner(ObjReader *reader, Word token) {
    int64_t index = 0;
    int64_t unused;
    const char *at = pass_index(token.start, &index);
    bool has_index = at != token.start;
    for (int slashes = 0; slashes < 2 && *at == '/'; slashes++) at = pass_index(at + 1, &unused);
    if (!has_index || at != token.start + token.length) {
        return refuse(reader, token, "is not a corner: write v, v/vt, v//vn or v/vt/vn");
    }
    if (index == 0) return refuse(reader, token, "names no vertex: they are counted from 1");
    size_t known = index > 0 ? reader->mesh->vertices.count : reader->vertices_passed;
    int64_t vertex = index > 0 ? index - 1 : (int64_t)known + index;
    if (vertex < 0 || vertex >= (int64_t)known) {
        return problem_set(reader->problem, "vertex %lld is out of range: there are %zu%s",
                           (long long)index, known, index > 0 ? "" : " before this line");
    }
    if (reader->corners.count > reader->limits->triangles + 2) return true; /* refused as a face */
    return LIST_ADD(reader->corners, (uint32_t)vertex) || problem_no_memory(reader->problem);
}

static bool read_face(ObjReader *reader) {
    reader->corners.count = 0;
    for (Word token = next_token(reader); token.length; token = next_token(reader)) {
        if (!read_corner(reader, token)) return false;
    }
    return level_mesh_add_face(reader->mesh, reader->corners.items, reader->corners.count,
                               reader->limits, reader->problem);
}

static bool is_face(Word keyword) { return token_is(keyword, "f") || token_is(keyword, "fo"); }

static bool read_all_but_faces(ObjReader *reader, Word keyword) {
    if (token_is(keyword, "v")) return read_vertex(reader);
    if (is_face(keyword)) return true;
    if (token_is(keyword, "vn")) return check_attribute(reader, "a normal", 3);
    if (token_is(keyword, "vt")) return check_attribute(reader, "a texture point", 1);
    if (words_find(WITHOUT_SURFACE, keyword.start, (size_t)keyword.length) >= 0) return true;
    if (token_is(keyword, "surf")) {
        return refuse(reader, keyword, "is a free-form surface: export the level as polygons");
    }
    return refuse(reader, keyword, "is not an OBJ statement");
}

static bool read_only_faces(ObjReader *reader, Word keyword) {
    reader->vertices_passed += token_is(keyword, "v");
    return !is_face(keyword) || read_face(reader);
}

static bool read_statements(ObjReader *reader, const char *text, bool (*read)(ObjReader *, Word)) {
    reader->at = text;
    for (reader->line = 1; reader->at < reader->end; pass_line_end(reader)) {
        /* Joining files leaves their byte order marks in the middle. */
        if (strncmp(reader->at, "\xEF\xBB\xBF", 3) == 0) reader->at += 3;
        Word keyword = next_token(reader);
        if (keyword.length && !read(reader, keyword)) return false;
        while (next_token(reader).length) continue;
        while (!is_line_end(*reader->at)) reader->at++;
    }
    return true;
}

static bool check_is_text(const Bytes *bytes, Problem *problem) {
    if (strlen(bytes->data) == bytes->size) return true;
    size_t line = 1;
    for (const char *at = bytes->data; *at; at++) line += *at == '\n';
    return problem_set(problem, "line %zu: a zero byte: this is not an OBJ text file", line);
}

bool obj_read(Bytes *bytes, const Limits *limits, LevelMesh *mesh, Problem *problem) {
    if (!bytes_decode_text(bytes, problem) || !check_is_text(bytes, problem)) return false;
    ObjReader reader = {
        .end = bytes->data + bytes->size, .mesh = mesh, .limits = limits, .problem = problem};
    /* Two passes, since a face may come before its vertices and cannot be cut up without them. */
    bool read = read_statements(&reader, bytes->data, read_all_but_faces) &&
                read_statements(&reader, bytes->data, read_only_faces);
    free(reader.corners.items);
    return read || problem_locate(problem, "line %zu", reader.line);
}
