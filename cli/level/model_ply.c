/* Assimp makes up what a PLY file's header promises and its body lacks, so the body is walked. */
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "level/model.h"

enum { MOST_PROPERTIES = 256, MOST_ELEMENTS = 16 };

typedef struct Property {
    size_t size;
    size_t count_size; /* of a list's length; 0 if it is no list */
} Property;

typedef struct Element {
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

/* 0 for an unknown type. */
static size_t type_size(Word type) {
    static const size_t SIZES[] = {1, 1, 2, 2, 4, 4, 4, 8};
    int place = which(type, "char uchar short ushort int uint float double "
                            "int8 uint8 int16 uint16 int32 uint32 float32 float64");
    return place < 0 ? 0 : SIZES[place % 8];
}

static bool read_property(Ply *ply) {
    if (!ply->element_count || ply->property_count == MOST_PROPERTIES) return false;
    Property *property = &ply->properties[ply->property_count++];
    ply->elements[ply->element_count - 1].end = ply->property_count;
    Word type = next_word(ply);
    if (which(type, "list") == 0) {
        property->count_size = type_size(next_word(ply));
        if (!property->count_size) return false;
        type = next_word(ply);
    }
    property->size = type_size(type);
    int axis = which(next_word(ply), "x y z");
    if (axis >= 0) ply->axes |= 1 << axis;
    return property->size != 0;
}

static bool read_element(Ply *ply) {
    next_word(ply);
    Word count = next_word(ply);
    if (ply->element_count == MOST_ELEMENTS || !count.length ||
        strspn(count.start, "0123456789") != (size_t)count.length) {
        return false;
    }
    ply->elements[ply->element_count++] =
        (Element){strtoull(count.start, NULL, 10), ply->property_count, ply->property_count};
    return true;
}

static bool read_format(Ply *ply) {
    int format = which(next_word(ply), "ascii binary_big_endian binary_little_endian");
    ply->text = format == 0;
    ply->big_endian = format == 1;
    return format >= 0;
}

static bool read_header(Ply *ply, Problem *problem) {
    enum { FORMAT, ELEMENT, PROPERTY, END };
    if (which(next_word(ply), "ply PLY") < 0) return problem_set(problem, "not a PLY file");
    for (size_t line = 2;; line++) {
        pass_line(ply);
        if (!*ply->at) return problem_set(problem, "the file is cut off in its header");
        int keyword = which(next_word(ply), "format element property end_header");
        if (keyword == END) break;
        if ((keyword == FORMAT && !read_format(ply)) ||
            (keyword == ELEMENT && !read_element(ply)) ||
            (keyword == PROPERTY && !read_property(ply))) {
            return problem_set(problem, "line %zu: not what a PLY header has here", line);
        }
    }
    pass_line(ply);
    return ply->axes == 7 || problem_set(problem, "its vertices have no x, y and z");
}

static bool take_value(Ply *ply, size_t size, double *value) {
    if (ply->text) {
        Word word = next_word(ply);
        char *stop;
        *value = strtod(word.start, &stop);
        return word.length && stop == ply->at;
    }
    if (size > (size_t)(ply->end - ply->at)) return false;
    *value = (double)bytes_number(ply->at, size, ply->big_endian);
    ply->at += size;
    return true;
}

static bool take_item(Ply *ply, const Element *element) {
    for (size_t i = element->first; i < element->end; i++) {
        const Property *property = &ply->properties[i];
        double count = 1;
        if (property->count_size && !take_value(ply, property->count_size, &count)) return false;
        if (!(count >= 0 && count <= (double)(ply->end - ply->at))) return false;
        for (size_t k = 0; k < (size_t)count; k++) {
            double unused;
            if (!take_value(ply, property->size, &unused)) return false;
        }
    }
    if (ply->text) {
        if (next_word(ply).length) return false;
        pass_line(ply);
    }
    return element->first < element->end;
}

bool model_check_ply(const Model *model) {
    Bytes *bytes = model->bytes;
    bool marked = bytes->data[0] != 'p' && bytes->data[0] != 'P';
    if (marked && !bytes_decode_text(bytes, model->problem)) return false;
    Ply ply = {.at = bytes->data, .end = bytes->data + bytes->size};
    if (!read_header(&ply, model->problem)) return false;
    for (const Element *element = ply.elements; element < ply.elements + ply.element_count;
         element++) {
        for (uint64_t i = 0; i < element->count; i++) {
            if (take_item(&ply, element)) continue;
            return problem_set(model->problem,
                               "the file is cut off or damaged at item %llu of the "
                               "%llu that element %zu of its header claims",
                               (unsigned long long)i + 1, (unsigned long long)element->count,
                               (size_t)(element - ply.elements) + 1);
        }
    }
    return true;
}
