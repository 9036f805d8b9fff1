/* A glTF 2 file: its JSON, and the numbers that its accessors hold. */
#ifndef CLI_LEVEL_GLTF_H
#define CLI_LEVEL_GLTF_H

#include <setjmp.h>

#include "base/json.h"
#include "level/mesh.h"

static const char DRACO[] = "KHR_draco_mesh_compression";

/* `count` items of `width` numbers each. */
typedef struct Accessor {
    double *numbers;
    size_t count, width;
    const json_t *draco; /* the extension that they were decoded from, or null */
} Accessor;

/* Each buffer, view and accessor is read when it is first used, and then kept. */
typedef struct Gltf {
    Import *import;
    json_t *root;
    Bytes binary; /* a GLB file's own buffer */
    Bytes *buffers, *views;
    Accessor *accessors;
    LIST(void *) blocks; /* all that was allocated */
    size_t allocated;
    jmp_buf failed;
} Gltf;

/* Sets the problem and jumps to `failed`. So does every function here, when the file is wrong. */
#define GLTF_FAIL(gltf, ...)                                                                       \
    (problem_set((gltf)->import->problem, __VA_ARGS__), longjmp((gltf)->failed, 1))

void gltf_open(Gltf *gltf);

/* Zeros that last as long as the file. */
void *gltf_allocate(Gltf *gltf, size_t count, size_t size);

/* A member that is a whole number; a negative fallback makes it required. */
size_t gltf_whole(Gltf *gltf, const json_t *object, const char *key, double fallback);

/* Checks an index into one of the file's lists, such as "nodes". */
size_t gltf_index(Gltf *gltf, const char *list, const json_t *index);
json_t *gltf_item(Gltf *gltf, const char *list, const json_t *index);

/* Its width must be that. Without an index, it is empty. */
Accessor gltf_accessor(Gltf *gltf, const json_t *index, size_t width);

/* If a primitive is compressed with Draco, fills its accessors. */
void gltf_decode_draco(Gltf *gltf, const json_t *primitive);

static inline json_t *member_of(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

static inline json_t *extension_of(const json_t *object, const char *name) {
    return member_of(member_of(object, "extensions"), name);
}

static inline const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

#endif
