/* From a glTF file's bytes to its JSON, buffers, views and accessors. */
#define _DEFAULT_SOURCE /* NOLINT: for b64_pton */
#include <ctype.h>
#include <netinet/in.h>
#include <resolv.h>
#include <stdlib.h>
#ifdef HAVE_MESHOPT
#include <meshoptimizer.h>
#endif

#include "base/words.h"
#include "level/draco.h"
#include "level/gltf.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, FIRST_COMPONENT_TYPE = 5120 };

static void *keep(Gltf *gltf, void *block) {
    if (block && LIST_ADD(gltf->blocks, block)) return block;
    free(block);
    GLTF_FAIL(gltf, "out of memory");
}

void *gltf_allocate(Gltf *gltf, size_t count, size_t size) {
    size_t limit = gltf->import->limits->level_bytes;
    if (size && count > (limit - gltf->allocated) / size) {
        GLTF_FAIL(gltf, "unpacked, its data is larger than the limit of %zu bytes", limit);
    }
    gltf->allocated += count * size;
    return keep(gltf, calloc(count * size + 1, 1));
}

size_t gltf_whole(Gltf *gltf, const json_t *object, const char *key, double fallback) {
    const json_t *value = member_of(object, key);
    double number = !value ? fallback : json_is_number(value) ? json_number_value(value) : -1;
    if (number >= 0 && number <= UINT32_MAX && number == floor(number)) return (size_t)number;
    GLTF_FAIL(gltf, "a \"%s\" is missing, or is not a whole number", key);
}

size_t gltf_index(Gltf *gltf, const char *list, const json_t *index) {
    double number = json_is_number(index) ? json_number_value(index) : NAN;
    size_t count = json_array_size(member_of(gltf->root, list));
    if (number >= 0 && number < (double)count && number == floor(number)) return (size_t)number;
    GLTF_FAIL(gltf, "%s[%.15g] is out of range: there are %zu", list, number, count);
}

json_t *gltf_item(Gltf *gltf, const char *list, const json_t *index) {
    return json_array_get(member_of(gltf->root, list), gltf_index(gltf, list, index));
}

static Bytes slice(Gltf *gltf, Bytes whole, uint64_t offset, uint64_t size, const char *cause) {
    if (offset > whole.size || size > whole.size - offset) GLTF_FAIL(gltf, "%s", cause);
    return (Bytes){whole.data + offset, (size_t)size};
}

static Bytes glb_chunk(Gltf *gltf, Bytes file, size_t offset) {
    Bytes header = slice(gltf, file, offset, CHUNK_HEADER, "the file is cut off");
    return slice(gltf, file, offset + CHUNK_HEADER, bytes_number(header.data, 4, false),
                 "the file is cut off");
}

/* Returns the JSON. Some writers leave out its padding, or only the count of it, or use zeros. */
static Bytes open_glb(Gltf *gltf, Bytes file) {
    Bytes text = glb_chunk(gltf, file, GLB_HEADER);
    if (bytes_number(file.data + 4, 4, false) != 2) GLTF_FAIL(gltf, "not a GLB 2 file");
    slice(gltf, file, 0, bytes_number(file.data + 8, 4, false), "the file is cut off");
    size_t end = GLB_HEADER + CHUNK_HEADER + text.size;
    for (size_t at = end; at < end + 4 && at + CHUNK_HEADER <= file.size; at++) {
        if (memcmp(file.data + at + 4, "BIN", 4) == 0) gltf->binary = glb_chunk(gltf, file, at);
    }
    while (text.size && !text.data[text.size - 1]) text.size--;
    return text;
}

void gltf_open(Gltf *gltf) {
    Import *import = gltf->import;
    bool is_glb = starts_with(import->bytes.data, "glTF");
    if (!is_glb && !bytes_decode_text(&import->bytes, import->problem)) longjmp(gltf->failed, 1);
    Bytes text = is_glb ? open_glb(gltf, import->bytes) : import->bytes;
    json_t *root = gltf->root =
        json_parse_within(text.data, text.size, import->limits, import->problem);
    if (!starts_with(text_of(member_of(member_of(root, "asset"), "version")), "2.")) {
        GLTF_FAIL(gltf, "not a glTF 2 file");
    }
    gltf->buffers = gltf_allocate(gltf, json_array_size(member_of(root, "buffers")), sizeof(Bytes));
    gltf->views =
        gltf_allocate(gltf, json_array_size(member_of(root, "bufferViews")), sizeof(Bytes));
    gltf->accessors =
        gltf_allocate(gltf, json_array_size(member_of(root, "accessors")), sizeof(Accessor));
}

static Bytes read_data_uri(Gltf *gltf, const char *uri) {
    const char *text = strstr(uri, ";base64,");
    unsigned char *data = gltf_allocate(gltf, strlen(uri), 1);
    int size = text ? b64_pton(strchr(text, ',') + 1, data, strlen(uri)) : -1;
    if (size < 0) GLTF_FAIL(gltf, "a buffer's data is not base64");
    return (Bytes){(char *)data, (size_t)size};
}

/* The URI is relative to the file, with escapes as in "my%20level.bin". */
static Bytes read_file_uri(Gltf *gltf, const char *uri) {
    Import *import = gltf->import;
    if (!import->path) GLTF_FAIL(gltf, "it refers to another file");
    char *path = strcpy(gltf_allocate(gltf, strlen(import->path) + strlen(uri), 1), import->path);
    char *out = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    for (bool escape; *uri; uri += escape ? 3 : 1) {
        escape = *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *out++ = escape ? (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri;
    }
    *out = 0;
    Bytes bytes = {0};
    if (file_read_ordinary(path, import->limits->level_bytes, &bytes, import->problem)) {
        return (Bytes){keep(gltf, bytes.data), bytes.size};
    }
    free(bytes.data);
    problem_locate(import->problem, "%s", path);
    longjmp(gltf->failed, 1);
}

/* The part of a buffer that a view, or its compressed form, takes. */
static Bytes read_range(Gltf *gltf, const json_t *range) {
    const json_t *index = member_of(range, "buffer");
    Bytes *buffer = &gltf->buffers[gltf_index(gltf, "buffers", index)];
    const char *uri = text_of(member_of(gltf_item(gltf, "buffers", index), "uri"));
    if (!buffer->data && *uri)
        *buffer = (starts_with(uri, "data:") ? read_data_uri : read_file_uri)(gltf, uri);
    if (!buffer->data && buffer == gltf->buffers) *buffer = gltf->binary;
    if (!buffer->data) GLTF_FAIL(gltf, "buffers[%td] has no data", buffer - gltf->buffers);
    return slice(gltf, *buffer, gltf_whole(gltf, range, "byteOffset", 0),
                 gltf_whole(gltf, range, "byteLength", -1),
                 "a buffer is cut off: a view reaches past its end");
}

static int choice(const json_t *object, const char *key, const char *words) {
    const char *word = text_of(member_of(object, key));
    return words_find(words, word, strlen(word));
}

static Bytes decode_meshopt(Gltf *gltf, const json_t *packed) {
#ifdef HAVE_MESHOPT
    enum { ATTRIBUTES, TRIANGLES, INDICES, QUATERNION = 0, EXPONENTIAL };
    Bytes from = read_range(gltf, packed);
    size_t count = gltf_whole(gltf, packed, "count", -1);
    size_t stride = gltf_whole(gltf, packed, "byteStride", -1);
    int mode = choice(packed, "mode", "ATTRIBUTES TRIANGLES INDICES");
    /* The other filters are for normals and colours. */
    int filter = choice(packed, "filter", "QUATERNION EXPONENTIAL");
    bool sound = mode == ATTRIBUTES ? stride && stride % 4 == 0 && stride <= 256 &&
                                          (filter != QUATERNION || stride == 8)
                                    : mode > 0 && filter < 0 && (stride == 2 || stride == 4) &&
                                          (mode == INDICES || count % 3 == 0);
    char *data = gltf_allocate(gltf, count, stride);
    int (*const decode[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    if (!sound || decode[mode](data, count, stride, (unsigned char *)from.data, from.size)) {
        GLTF_FAIL(gltf, "its meshopt data is damaged, or newer than this build's meshoptimizer");
    }
    if (filter == QUATERNION) meshopt_decodeFilterQuat(data, count, stride);
    if (filter == EXPONENTIAL) meshopt_decodeFilterExp(data, count, stride);
    return (Bytes){data, count * stride};
#else
    (void)packed;
    GLTF_FAIL(gltf, "it is compressed, and this command was built without meshoptimizer");
#endif
}

static Bytes read_view(Gltf *gltf, const json_t *index) {
    Bytes *bytes = &gltf->views[gltf_index(gltf, "bufferViews", index)];
    const json_t *view = gltf_item(gltf, "bufferViews", index);
    const json_t *packed = extension_of(view, "EXT_meshopt_compression");
    if (!packed) packed = extension_of(view, "KHR_meshopt_compression");
    if (!bytes->data) *bytes = packed ? decode_meshopt(gltf, packed) : read_range(gltf, view);
    return *bytes;
}

static Scalar type_of(Gltf *gltf, const json_t *typed) {
    size_t code = gltf_whole(gltf, typed, "componentType", -1);
    if (code - FIRST_COMPONENT_TYPE > FLOAT32) GLTF_FAIL(gltf, "%zu is not a component type", code);
    return (Scalar)(code - FIRST_COMPONENT_TYPE);
}

static double *normalize(Gltf *gltf, const json_t *typed, double *numbers, size_t count) {
    static const double LARGEST[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    Scalar type = type_of(gltf, typed);
    if (type >= INT32 || !json_is_true(member_of(typed, "normalized"))) return numbers;
    for (size_t i = 0; i < count; i++) numbers[i] = fmax(numbers[i] / LARGEST[type], -1);
    return numbers;
}

/* Reads from the view that `source` names, in the component type that `typed` does. */
static double *read_numbers(Gltf *gltf, const json_t *source, const json_t *typed, size_t count,
                            size_t width) {
    Scalar type = type_of(gltf, typed);
    double *numbers = gltf_allocate(gltf, count, width * sizeof *numbers);
    const json_t *view = member_of(source, "bufferView");
    if (!view || !count) return numbers;
    size_t size = scalar_size(type);
    uint64_t stride = gltf_whole(gltf, gltf_item(gltf, "bufferViews", view), "byteStride", 0);
    if (!stride) stride = width * size;
    Bytes bytes =
        slice(gltf, read_view(gltf, view), gltf_whole(gltf, source, "byteOffset", 0),
              (count - 1) * stride + width * size, "an accessor reaches past the end of its view");
    for (size_t i = 0; i < count * width; i++) {
        numbers[i] = bytes_value(bytes.data + i / width * stride + i % width * size, type, false);
    }
    return normalize(gltf, typed, numbers, count * width);
}

static void apply_sparse(Gltf *gltf, const json_t *json, const json_t *sparse, Accessor *accessor) {
    size_t count = gltf_whole(gltf, sparse, "count", -1);
    size_t width = accessor->width;
    const json_t *indices = member_of(sparse, "indices");
    const double *places = read_numbers(gltf, indices, indices, count, 1);
    const double *values = read_numbers(gltf, member_of(sparse, "values"), json, count, width);
    for (size_t i = 0; i < count; i++) {
        if (!(places[i] >= 0 && places[i] < (double)accessor->count))
            GLTF_FAIL(gltf, "a sparse accessor's index is out of range");
        memcpy(accessor->numbers + (size_t)places[i] * width, values + i * width,
               width * sizeof *values);
    }
}

static size_t width_of(const json_t *accessor) {
    return (size_t[]){
        0, 1, 2, 3, 4, 16}[choice(accessor, "type", "SCALAR VEC2 VEC3 VEC4 MAT4") + 1];
}

Accessor gltf_accessor(Gltf *gltf, const json_t *index, size_t width) {
    if (!index) return (Accessor){0};
    Accessor *accessor = &gltf->accessors[gltf_index(gltf, "accessors", index)];
    const json_t *json = gltf_item(gltf, "accessors", index);
    if (width_of(json) != width)
        GLTF_FAIL(gltf, "accessors[%td] must have %zu numbers an item", accessor - gltf->accessors,
                  width);
    if (accessor->numbers) return *accessor;
    size_t count = gltf_whole(gltf, json, "count", -1);
    *accessor = (Accessor){read_numbers(gltf, json, json, count, width), count, width, NULL};
    if (member_of(json, "sparse")) apply_sparse(gltf, json, member_of(json, "sparse"), accessor);
    return *accessor;
}

#ifdef HAVE_DRACO
static void copy_draco(Gltf *gltf, const json_t *draco, const DracoMesh *mesh, long id,
                       const json_t *index, size_t count) {
    const json_t *json = gltf_item(gltf, "accessors", index);
    size_t width = width_of(json);
    double *numbers = gltf_allocate(gltf, count, width * sizeof *numbers);
    if (!width || !draco_copy(mesh, id, width, numbers))
        GLTF_FAIL(gltf, "its Draco data lacks an attribute");
    gltf->accessors[gltf_index(gltf, "accessors", index)] =
        (Accessor){normalize(gltf, json, numbers, count * width), count, width, draco};
}
#endif

void gltf_decode_draco(Gltf *gltf, const json_t *primitive) {
    const json_t *draco = extension_of(primitive, DRACO);
    const json_t *attributes = member_of(primitive, "attributes");
    if (!draco) return;
#ifdef HAVE_DRACO
    const json_t *indices = member_of(primitive, "indices");
    if (gltf->accessors[gltf_index(gltf, "accessors", member_of(attributes, "POSITION"))].draco ==
            draco &&
        gltf->accessors[gltf_index(gltf, "accessors", indices)].draco == draco)
        return;
    Bytes bytes = read_view(gltf, member_of(draco, "bufferView"));
    size_t points;
    size_t corners;
    DracoMesh *mesh = draco_decode(bytes.data, bytes.size, &points, &corners);
    if (!mesh) GLTF_FAIL(gltf, "its Draco data is damaged");
    copy_draco(gltf, draco, mesh, -1, indices, corners);
    const char *name;
    json_t *id;
    json_object_foreach(member_of(draco, "attributes"), name, id) {
        if (!starts_with(name, "POSITION") && !starts_with(name, "JOINTS") &&
            !starts_with(name, "WEIGHTS"))
            continue;
        copy_draco(gltf, draco, mesh, (long)(json_integer_value(id) & INT32_MAX),
                   member_of(attributes, name), points);
    }
    draco_free(mesh);
#else
    if (!member_of(gltf_item(gltf, "accessors", member_of(attributes, "POSITION")), "bufferView")) {
        GLTF_FAIL(gltf, "it is compressed, and this command was built without Draco");
    }
#endif
}
