#include <string.h>

#include "base/json.h"
#include "level/model.h"

enum { GLB_HEADER = 20, GLTF_FLOAT = 5126 };

static const char DRACO[] = "KHR_draco_mesh_compression";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool leaves_geometry_alone(const char *extension) {
    return strstr(extension, "_material") || strstr(extension, "_texture") ||
           strstr(extension, "_lights") || strstr(extension, "_technique") ||
           starts_with(extension, "KHR_xmp");
}

static bool check_extensions(const json_t *root, Problem *problem) {
    size_t i;
    json_t *entry;
    json_array_foreach(json_object_get(root, "extensionsRequired"), i, entry) {
        const char *name = text_of(entry);
        if (leaves_geometry_alone(name) || strcmp(name, DRACO) == 0) continue;
        return problem_set(problem,
                           "the file needs %.60s, which Assimp cannot read: export it "
                           "again without that extension",
                           name);
    }
    json_array_foreach(json_object_get(root, "extensionsUsed"), i, entry) {
        if (strcmp(text_of(entry), "EXT_mesh_gpu_instancing") != 0) continue;
        return problem_set(problem, "the file uses EXT_mesh_gpu_instancing, whose copies Assimp "
                                    "would lose: export it again with a node for each copy");
    }
    return true;
}

static bool check_counts(const Model *model, const json_t *root) {
    bool packed = bytes_count(model->bytes, DRACO) > 0;
    size_t i;
    json_t *accessor;
    json_array_foreach(json_object_get(root, "accessors"), i, accessor) {
        double count = json_number_value(json_object_get(accessor, "count"));
        /* With no data behind it, an accessor is as many zeros as it likes. */
        bool backed = packed || json_object_get(accessor, "bufferView");
        size_t limit = backed ? model->limits->vertices : model->bytes->size;
        if (count <= (double)limit) continue;
        return problem_set(model->problem,
                           "accessors[%zu] claims %.15g items, past the limit of %zu", i, count,
                           limit);
    }
    return true;
}

static bool check_positions(const json_t *root, const json_t *mesh, Problem *problem) {
    size_t i;
    json_t *primitive;
    json_array_foreach(json_object_get(mesh, "primitives"), i, primitive) {
        json_t *place = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
        json_t *accessor =
            json_array_get(json_object_get(root, "accessors"), (size_t)json_integer_value(place));
        if (!place || !accessor) continue;
        if (json_number_value(json_object_get(accessor, "componentType")) != GLTF_FLOAT ||
            strcmp(text_of(json_object_get(accessor, "type")), "VEC3") != 0) {
            return problem_set(problem, "positions are not three floats (KHR_mesh_quantization), "
                                        "which Assimp misreads: export it again unquantized");
        }
    }
    return true;
}

/* Added to each node that has one; the format has no such key. */
static const char PARENT[] = " parent";

/* Assimp recurses once for each level, without a limit. */
static bool check_depths(const json_t *nodes, Problem *problem) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *parent = json_object_get(json_array_get(nodes, i), PARENT);
        for (int depth = 1; parent; depth++) {
            if (depth > DEEPEST_NODE) {
                return problem_set(problem, "nodes loop, or are nested deeper than the limit of %d",
                                   DEEPEST_NODE);
            }
            parent =
                json_object_get(json_array_get(nodes, (size_t)json_integer_value(parent)), PARENT);
        }
    }
    return true;
}

/* A node with two parents is against the format, and a few dozen would unfold into billions. */
static bool check_tree(const json_t *root, Problem *problem) {
    json_t *nodes = json_object_get(root, "nodes");
    size_t i;
    json_t *node;
    json_array_foreach(nodes, i, node) {
        size_t k;
        json_t *place;
        json_array_foreach(json_object_get(node, "children"), k, place) {
            json_t *child = json_array_get(nodes, (size_t)json_integer_value(place));
            if (json_object_get(child, PARENT)) {
                return problem_set(problem, "nodes[%lld] has two parents",
                                   json_integer_value(place));
            }
            json_object_set_new(child, PARENT, json_integer((json_int_t)i));
        }
    }
    return check_depths(nodes, problem);
}

static bool check_document(const Model *model, const json_t *root) {
    const char *version = text_of(json_object_get(json_object_get(root, "asset"), "version"));
    if (!starts_with(version, "2.")) return problem_set(model->problem, "not a glTF 2 file");
    if (!check_extensions(root, model->problem) || !check_counts(model, root)) return false;
    size_t i;
    json_t *mesh;
    json_array_foreach(json_object_get(root, "meshes"), i, mesh) {
        if (!check_positions(root, mesh, model->problem)) return false;
    }
    return check_tree(root, model->problem);
}

static bool find_glb_text(const Bytes *bytes, Bytes *text, Problem *problem) {
    if (!starts_with(bytes->data, "glTF")) return problem_set(problem, "not a GLB file");
    if (bytes->size < GLB_HEADER) return problem_set(problem, "the file is cut off");
    if (bytes_number(bytes->data + 4, 4, false) != 2)
        return problem_set(problem, "not a GLB 2 file");
    *text = (Bytes){bytes->data + GLB_HEADER, bytes_number(bytes->data + 12, 4, false)};
    if (bytes_number(bytes->data + 8, 4, false) > bytes->size ||
        text->size > bytes->size - GLB_HEADER) {
        return problem_set(problem, "the file is cut off");
    }
    while (text->size && !text->data[text->size - 1]) text->size--; /* some pad it with zeros */
    return true;
}

bool model_check_gltf(const Model *model) {
    Bytes text = {0};
    if (path_has_extension(model->path, ".glb")) {
        if (!find_glb_text(model->bytes, &text, model->problem)) return false;
    } else {
        if (!bytes_decode_text(model->bytes, model->problem)) return false;
        text = *model->bytes;
    }
    json_t *root = json_parse_within(text.data, text.size, model->limits, model->problem);
    bool sound = root && check_document(model, root);
    json_decref(root);
    return sound;
}
