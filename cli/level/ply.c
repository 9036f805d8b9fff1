/* Assimp misreads sound PLY files: one with an element that it does not know, one without a last
 * line end, and a binary one whose first byte happens to be a line feed. */
#include "level/ply.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

enum { MOST_PROPERTIES = 256, MOST_ELEMENTS = 16 };

/* In the order of the names that each is found by. */
typedef enum Type { NO_TYPE = -1, INT8, UINT8, INT16, UINT16, INT32, UINT32, FLOAT, DOUBLE } Type;
typedef enum Content { OTHER = -1, VERTICES, FACES, STRIPS } Content;

typedef struct Property {
    Type type;
    Type count_type; /* of a list's length */
    int axis;        /* of a vertex's coordinate, or -1 */
    bool is_corners;
} Property;

typedef struct Element {
    Word name;
    Content content;
    uint64_t count;
    size_t first, end; /* among the properties */
} Element;

typedef struct Ply {
    const char *at, *end;
    bool text, big_endian;
    int axes; /* a bit for each of x, y and z that was declared */
    Element elements[MOST_ELEMENTS];
    Property properties[MOST_PROPERTIES];
    size_t element_count, property_count;
    LIST(uint32_t) corners;
    LevelMesh *mesh;
    const Limits *limits;
    Problem *problem;
} Ply;

static Word next_word(Ply *ply) {
    ply->at += strspn(ply->at, " \t");
    Word word = {ply->at, (int)(strcspn(ply->at, " \t\r\n") & INT32_MAX)};
    ply->at += word.length;
    return word;
}

static int which(Word word, const char *words) {
    return words_find(words, word.start, (size_t)word.length);
}

static void pass_line(Ply *ply) {
    ply->at += strcspn(ply->at, "\r\n");
    ply->at += *ply->at == '\r';
    ply->at += *ply->at == '\n';
}

static void pass_blank_lines(Ply *ply) { ply->at += strspn(ply->at, " \t\r\n\x1A"); }

static Type type_named(Word name) {
    int place = which(name, "char uchar short ushort int uint float double "
                            "int8 uint8 int16 uint16 int32 uint32 float32 float64");
    return (Type)(place % (DOUBLE + 1));
}

static bool declare_property(Ply *ply) {
    if (!ply->element_count || ply->property_count == MOST_PROPERTIES) return false;
    Element *element = &ply->elements[ply->element_count - 1];
    Property *property = &ply->properties[ply->property_count++];
    element->end = ply->property_count;
    Word word = next_word(ply);
    bool is_list = which(word, "list") == 0;
    property->count_type = is_list ? type_named(next_word(ply)) : NO_TYPE;
    property->type = type_named(is_list ? next_word(ply) : word);
    Word name = next_word(ply);
    property->axis = element->content == VERTICES && !is_list ? which(name, "x y z") : -1;
    property->is_corners = is_list && which(name, "vertex_indices vertex_index") >= 0;
    if (property->axis >= 0) ply->axes |= 1 << property->axis;
    return property->type != NO_TYPE && is_list == (property->count_type != NO_TYPE);
}

static bool declare_element(Ply *ply) {
    Word name = next_word(ply);
    Word count = next_word(ply);
    if (ply->element_count == MOST_ELEMENTS || !count.length ||
        strspn(count.start, "0123456789") != (size_t)count.length) {
        return false;
    }
    ply->elements[ply->element_count++] =
        (Element){name, (Content)which(name, "vertex face tristrips"),
                  strtoull(count.start, NULL, 10), ply->property_count, ply->property_count};
    return true;
}

static bool declare_format(Ply *ply) {
    int format = which(next_word(ply), "ascii binary_big_endian binary_little_endian");
    ply->text = format == 0;
    ply->big_endian = format == 1;
    return format >= 0;
}

static bool read_header(Ply *ply) {
    enum { FORMAT, ELEMENT, PROPERTY, END };
    if (which(next_word(ply), "ply PLY") < 0) return problem_set(ply->problem, "not a PLY file");
    for (size_t line = 2;; line++) {
        pass_line(ply);
        if (!*ply->at) return problem_set(ply->problem, "the file is cut off in its header");
        int keyword = which(next_word(ply), "format element property end_header");
        if (keyword == END) break;
        if ((keyword == FORMAT && !declare_format(ply)) ||
            (keyword == ELEMENT && !declare_element(ply)) ||
            (keyword == PROPERTY && !declare_property(ply))) {
            return problem_set(ply->problem, "line %zu: not what a PLY header has here", line);
        }
    }
    pass_line(ply);
    return ply->axes == 7 || problem_set(ply->problem, "its vertices have no x, y and z");
}

static bool take_text_value(Ply *ply, double *value) {
    Word word = next_word(ply);
    if (!word.length) return problem_set(ply->problem, "cut off, or a number is missing");
    char *stop;
    *value = strtod(word.start, &stop);
    return stop == ply->at || problem_set(ply->problem, "\"%.*s\" is not a number",
                                          word.length < 40 ? word.length : 40, word.start);
}

static bool take_value(Ply *ply, Type type, double *value) {
    static const size_t SIZES[] = {1, 1, 2, 2, 4, 4, 4, 8};
    if (ply->text) return take_text_value(ply, value);
    if (SIZES[type] > (size_t)(ply->end - ply->at)) return problem_set(ply->problem, "cut off");
    uint64_t bits = bytes_number(ply->at, SIZES[type], ply->big_endian);
    ply->at += SIZES[type];
    if (type == DOUBLE) {
        memcpy(value, &bits, sizeof *value);
    } else if (type == FLOAT) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        *value = single;
    } else {
        double span = (double)(UINT64_C(1) << 8 * SIZES[type]);
        bool is_signed = type == INT8 || type == INT16 || type == INT32;
        *value = (double)bits - (is_signed && (double)bits >= span / 2 ? span : 0);
    }
    return true;
}

static bool add_corner(Ply *ply, Content content, double index) {
    if (content == STRIPS && index == -1) { /* a new strip begins */
        ply->corners.count = 0;
        return true;
    }
    if (!(index >= 0 && index < (double)ply->mesh->vertices.count && index == floor(index))) {
        return problem_set(ply->problem, "vertex %.15g is out of range: there are %zu", index,
                           ply->mesh->vertices.count);
    }
    if (!LIST_ADD(ply->corners, (uint32_t)index)) return problem_no_memory(ply->problem);
    if (content != STRIPS || ply->corners.count < 3) return true;
    const uint32_t *last = ply->corners.items + ply->corners.count - 3;
    bool odd = ply->corners.count % 2 == 0; /* every other triangle is wound backwards */
    return level_mesh_add_face(ply->mesh, (uint32_t[]){last[odd], last[!odd], last[2]}, 3,
                               ply->limits, ply->problem);
}

/* A list that holds no corners of a face or strip is passed over. */
static bool take_list(Ply *ply, const Property *property, Content content) {
    double count = 0;
    if (!take_value(ply, property->count_type, &count)) return false;
    if (!(count >= 0 && count <= (double)(ply->end - ply->at) && count == floor(count))) {
        return problem_set(ply->problem, "cut off, or a list's length of %.15g is wrong", count);
    }
    bool kept = property->is_corners && (content == FACES || content == STRIPS);
    ply->corners.count = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        double index = 0;
        if (!take_value(ply, property->type, &index)) return false;
        if (kept && !add_corner(ply, content, index)) return false;
    }
    if (!kept || content == STRIPS || count < 3) return true; /* or it is a point or a line */
    return level_mesh_add_face(ply->mesh, ply->corners.items, ply->corners.count, ply->limits,
                               ply->problem);
}

static bool take_item(Ply *ply, const Element *element, Content content) {
    double xyz[3] = {0};
    if (element->first == element->end) return problem_set(ply->problem, "it has no properties");
    for (size_t i = element->first; i < element->end; i++) {
        const Property *property = &ply->properties[i];
        double unused;
        double *value = property->axis < 0 ? &unused : &xyz[property->axis];
        bool taken = property->count_type == NO_TYPE ? take_value(ply, property->type, value)
                                                     : take_list(ply, property, content);
        if (!taken) return false;
    }
    if (ply->text && next_word(ply).length) {
        return problem_set(ply->problem, "more numbers than the header gives it");
    }
    return content != VERTICES ||
           level_mesh_add_vertex(ply->mesh, (amble_vec3){xyz[0], xyz[1], xyz[2]}, ply->limits,
                                 ply->problem);
}

/* Keeps either the vertices or all the rest. */
static bool read_body(Ply *ply, const char *body, bool vertices) {
    ply->at = body;
    for (size_t number = 0; number < ply->element_count; number++) {
        const Element *element = &ply->elements[number];
        Content kept = (element->content == VERTICES) == vertices ? element->content : OTHER;
        for (uint64_t i = 0; i < element->count; i++) {
            if (ply->text) pass_blank_lines(ply);
            if (take_item(ply, element, kept)) continue;
            return problem_locate(ply->problem, "%.*s %llu of %llu", element->name.length,
                                  element->name.start, (unsigned long long)i + 1,
                                  (unsigned long long)element->count);
        }
    }
    pass_blank_lines(ply);
    return !*ply->at || problem_set(ply->problem, "the file holds more than its header says");
}

bool ply_read(Bytes *bytes, const Limits *limits, LevelMesh *mesh, Problem *problem) {
    bool marked = bytes->data[0] != 'p' && bytes->data[0] != 'P';
    if (marked && !bytes_decode_text(bytes, problem)) return false;
    Ply ply = {.at = bytes->data,
               .end = bytes->data + bytes->size,
               .mesh = mesh,
               .limits = limits,
               .problem = problem};
    if (!read_header(&ply)) return false;
    /* Two passes, since the faces may come first and cannot be cut up without their vertices. */
    const char *body = ply.at;
    bool read = read_body(&ply, body, true) && read_body(&ply, body, false);
    free(ply.corners.items);
    return read;
}
