/* Stanford PLY, as text or in either byte order. */
#include "level/scan.h"

enum { MOST_PROPERTIES = 256, MOST_ELEMENTS = 16 };

typedef enum Content { OTHER = -1, VERTICES, FACES, STRIPS } Content;

typedef struct Property {
    int type, count_type; /* Scalars; the second is that of a list's length, or -1 */
    int axis;             /* of a vertex's coordinate, or -1 */
    bool is_corners;
} Property;

typedef struct Element {
    Word name;
    Content content;
    uint64_t count;
    size_t first, end; /* among the properties */
} Element;

typedef struct Ply {
    Import *import;
    Problem *problem;
    const char *at, *end;
    enum { TEXT, BIG_END, LITTLE_END } format;
    int axes; /* a bit for each of x, y and z that was declared */
    Element elements[MOST_ELEMENTS];
    Property properties[MOST_PROPERTIES];
    size_t element_count, property_count;
} Ply;

static int type_named(Word name) {
    return which(name, "char uchar short ushort int uint float double "
                       "int8 uint8 int16 uint16 int32 uint32 float32 float64") %
           (FLOAT64 + 1);
}

static bool declare_property(Ply *ply) {
    if (!ply->element_count || ply->property_count == MOST_PROPERTIES) return false;
    Element *element = &ply->elements[ply->element_count - 1];
    Property *property = &ply->properties[ply->property_count++];
    element->end = ply->property_count;
    Word word = scan_word(&ply->at);
    bool is_list = which(word, "list") == 0;
    property->count_type = is_list ? type_named(scan_word(&ply->at)) : -1;
    property->type = type_named(is_list ? scan_word(&ply->at) : word);
    Word name = scan_word(&ply->at);
    property->axis = element->content == VERTICES && !is_list ? which(name, "x y z") : -1;
    property->is_corners = is_list && which(name, "vertex_indices vertex_index") >= 0;
    if (property->axis >= 0) ply->axes |= 1 << property->axis;
    return property->type >= 0 && is_list == (property->count_type >= 0);
}

static bool declare_element(Ply *ply) {
    Word name = scan_word(&ply->at);
    Word count = scan_word(&ply->at);
    if (ply->element_count == MOST_ELEMENTS) return false;
    ply->elements[ply->element_count++] =
        (Element){name, (Content)which(name, "vertex face tristrips"),
                  strtoull(count.start, NULL, 10), ply->property_count, ply->property_count};
    return count.length && strspn(count.start, "0123456789") == (size_t)count.length;
}

static bool declare_format(Ply *ply) {
    int format = which(scan_word(&ply->at), "ascii binary_big_endian binary_little_endian");
    if (format >= 0) ply->format = format;
    return format >= 0;
}

static bool read_header(Ply *ply) {
    static bool (*const DECLARE[])(Ply *) = {declare_format, declare_element, declare_property,
                                             NULL};
    if (which(scan_word(&ply->at), "ply PLY") < 0)
        return problem_set(ply->problem, "not a PLY file");
    for (scan_past_line(&ply->at); *ply->at; scan_past_line(&ply->at)) {
        int keyword = which(scan_word(&ply->at), "format element property end_header");
        if (keyword >= 0 && !DECLARE[keyword]) {
            scan_past_line(&ply->at);
            return ply->axes == 7 || problem_set(ply->problem, "its vertices have no x, y and z");
        }
        if (keyword < 0 || DECLARE[keyword](ply)) continue;
        problem_set(ply->problem, "not what a PLY header has here");
        return locate_line(ply->import, ply->at);
    }
    return problem_set(ply->problem, "the file is cut off in its header");
}

static bool take_value(Ply *ply, int type, double *value) {
    if (ply->format == TEXT) return read_number(scan_word(&ply->at), value, ply->problem);
    if (scalar_size(type) > (size_t)(ply->end - ply->at))
        return problem_set(ply->problem, "cut off");
    *value = bytes_value(ply->at, type, ply->format == BIG_END);
    ply->at += scalar_size(type);
    return true;
}

/* A list that holds no corners of a face or strip is passed over. */
static bool take_list(Ply *ply, const Property *property, Content content) {
    Import *import = ply->import;
    double count = 0;
    if (!take_value(ply, property->count_type, &count)) return false;
    if (!(count >= 0 && count <= (double)(ply->end - ply->at) && count == floor(count))) {
        return problem_set(ply->problem, "cut off, or a list's length of %.15g is wrong", count);
    }
    bool kept = property->is_corners && content >= FACES && count >= 3; /* not a point or a line */
    size_t last[3] = {0};
    for (size_t i = 0, run = 0; i < (size_t)count; i++) {
        double index = 0;
        if (!take_value(ply, property->type, &index)) return false;
        run = content == STRIPS && index == -1 ? 0 : run + 1; /* -1 begins a new strip */
        if (!kept || !run) continue;
        if (!(index >= 0 && index < (double)import->mesh.vertices.count && index == floor(index))) {
            return problem_set(ply->problem, "vertex %.15g is out of range: there are %zu", index,
                               import->mesh.vertices.count);
        }
        last[run % 3] = (size_t)index;
        if (content == FACES && !import_corner(import, (size_t)index)) return false;
        if (content == FACES || run < 3) continue;
        for (size_t k = run - 2; k <= run; k++) import_corner(import, last[k % 3]);
        if (ply->problem->found || !import_face(import, run % 2 == 0)) return false;
    }
    return !kept || content == STRIPS || import_face(import, false);
}

static bool take_item(Ply *ply, const Element *element, Content content) {
    double xyz[4] = {0};
    if (element->first == element->end) return problem_set(ply->problem, "it has no properties");
    for (size_t i = element->first; i < element->end; i++) {
        const Property *property = &ply->properties[i];
        double *value = &xyz[property->axis < 0 ? 3 : property->axis];
        bool taken = property->count_type < 0 ? take_value(ply, property->type, value)
                                              : take_list(ply, property, content);
        if (!taken) return false;
    }
    if (ply->format == TEXT && scan_word(&ply->at).length) {
        return problem_set(ply->problem, "more numbers than the header gives it");
    }
    return content != VERTICES || import_vertex(ply->import, (amble_vec3){xyz[0], xyz[1], xyz[2]});
}

/* Keeps either the vertices or all the rest. */
static bool read_body(Ply *ply, const char *body, bool vertices) {
    ply->at = body;
    for (const Element *element = ply->elements; element < ply->elements + ply->element_count;
         element++) {
        Content kept = (element->content == VERTICES) == vertices ? element->content : OTHER;
        for (unsigned long long i = 0; i < element->count; i++) {
            if (ply->format == TEXT) scan_past_blank_lines(&ply->at);
            if (take_item(ply, element, kept)) continue;
            return problem_locate(ply->problem, "%.*s %llu of %llu", element->name.length,
                                  element->name.start, i + 1, (unsigned long long)element->count);
        }
    }
    scan_past_blank_lines(&ply->at);
    return !*ply->at || problem_set(ply->problem, "the file holds more than its header says");
}

bool ply_read(Import *import) {
    Bytes *bytes = &import->bytes;
    bool marked = bytes->data[0] != 'p' && bytes->data[0] != 'P';
    if (marked && !bytes_decode_text(bytes, import->problem)) return false;
    Ply ply = {import, import->problem, bytes->data, .end = bytes->data + bytes->size};
    if (!read_header(&ply)) return false;
    /* The faces may come first, and cannot be cut up without their vertices. */
    const char *body = ply.at;
    return read_body(&ply, body, true) && read_body(&ply, body, false);
}
