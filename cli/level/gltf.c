/* The triangles of a glTF file's default scene, as it stands before any animation. */
#include "level/gltf.h"

#include <stdlib.h>

#include "base/words.h"
#include "level/affine.h"

enum { TRIANGLES = 4, STRIP, FAN, MOST_TARGETS = 256, MOST_JOINT_SETS = 8 };

typedef struct Node {
    const json_t *json;
    struct Node *parent;
    Affine place;
    bool is_placed, is_shown;
} Node;

typedef struct Model {
    Gltf *gltf;
    Node *nodes;
    Node **shown; /* those with a mesh, in the scene's order */
    size_t shown_count;
    double triangles;
} Model;

/* What decides where a primitive's vertices are. */
typedef struct Surface {
    Accessor positions, targets[MOST_TARGETS], joints[MOST_JOINT_SETS], pulls[MOST_JOINT_SETS];
    double weights[MOST_TARGETS];
    size_t target_count, joint_set_count;
    const Affine *skin; /* one for each joint */
    size_t joint_count;
} Surface;

static void check_extensions(Gltf *gltf) {
    static const char READ[] =
        "KHR_mesh_quantization KHR_draco_mesh_compression EXT_meshopt_compression "
        "KHR_meshopt_compression EXT_mesh_gpu_instancing KHR_animation_pointer";
    size_t i;
    json_t *entry;
    json_array_foreach(member_of(gltf->root, "extensionsRequired"), i, entry) {
        const char *name = text_of(entry);
        bool only_looks = strstr(name, "_material") || strstr(name, "_texture") ||
                          strstr(name, "_lights") || strstr(name, "_technique") ||
                          strstr(name, "_xmp");
        if (only_looks || words_find(READ, name, strlen(name)) >= 0) continue;
        GLTF_FAIL(gltf, "it needs %.60s, which is not read: export it without that extension",
                  name);
    }
}

static amble_vec3 vector_at(const double *numbers) {
    return (amble_vec3){numbers[0], numbers[1], numbers[2]};
}

static Affine matrix_at(const double *m) {
    return (Affine){vector_at(m), vector_at(m + 4), vector_at(m + 8), vector_at(m + 12)};
}

/* Each part may be null. */
static Affine compose(const double *shift, const double *turn, const double *scale) {
    Affine pose = IDENTITY;
    double size = turn ? sqrt(dot(vector_at(turn), vector_at(turn)) + turn[3] * turn[3]) : 0;
    amble_quat unit = {0, 0, 0, 1};
    if (size != 0)
        unit = (amble_quat){turn[0] / size, turn[1] / size, turn[2] / size, turn[3] / size};
    amble_vec3 *axes[] = {&pose.x, &pose.y, &pose.z};
    for (int i = 0; i < 3; i++)
        *axes[i] = times(amble_rotate(unit, *axes[i]), scale ? scale[i] : 1);
    if (shift) pose.origin = vector_at(shift);
    return pose;
}

/* Returns `numbers`, filled, or null if the node has no such member. */
static const double *node_numbers(Gltf *gltf, const Node *node, const char *key, size_t count,
                                  double *numbers) {
    const json_t *list = member_of(node->json, key);
    for (size_t i = 0; list && i < count; i++) {
        numbers[i] = json_number_value(json_array_get(list, i));
        if (json_is_number(json_array_get(list, i)) && json_array_size(list) == count) continue;
        GLTF_FAIL(gltf, "a node's %s must be %zu numbers", key, count);
    }
    return list ? numbers : NULL;
}

static void check_depth(Gltf *gltf, int depth) {
    if (depth > DEEPEST_NODE)
        GLTF_FAIL(gltf, "nodes loop, or are nested deeper than the limit of %d", DEEPEST_NODE);
}

static const Affine *place_of(Gltf *gltf, Node *node, int depth) {
    if (!node || node->is_placed) return node ? &node->place : &IDENTITY;
    check_depth(gltf, depth);
    double room[16];
    Affine local = node_numbers(gltf, node, "matrix", 16, room)
                       ? matrix_at(room)
                       : compose(node_numbers(gltf, node, "translation", 3, room),
                                 node_numbers(gltf, node, "rotation", 4, room + 3),
                                 node_numbers(gltf, node, "scale", 3, room + 7));
    node->place = affine_chain(place_of(gltf, node->parent, depth + 1), local);
    node->is_placed = true;
    return &node->place;
}

static Node *node_at(Model *model, const json_t *index) {
    return &model->nodes[gltf_index(model->gltf, "nodes", index)];
}

/* A list that is absent is empty. */
static const json_t *list_of(Gltf *gltf, const json_t *object, const char *key) {
    const json_t *list = member_of(object, key);
    if (list && !json_is_array(list)) GLTF_FAIL(gltf, "\"%s\" must be a list", key);
    return list;
}

static void link_nodes(Model *model) {
    const json_t *nodes = member_of(model->gltf->root, "nodes");
    model->nodes = gltf_allocate(model->gltf, json_array_size(nodes), sizeof(Node));
    model->shown = gltf_allocate(model->gltf, json_array_size(nodes), sizeof(Node *));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        model->nodes[i].json = json_array_get(nodes, i);
        const json_t *children = list_of(model->gltf, model->nodes[i].json, "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            Node *child = node_at(model, json_array_get(children, k));
            if (child->parent)
                GLTF_FAIL(model->gltf, "nodes[%td] has two parents", child - model->nodes);
            child->parent = &model->nodes[i];
        }
    }
}

static const json_t *mesh_of(Gltf *gltf, const Node *node) {
    return gltf_item(gltf, "meshes", member_of(node->json, "mesh"));
}

/* The translations, rotations and scales of a node's copies; returns how many copies it has. */
static size_t find_copies(Gltf *gltf, const Node *node, Accessor parts[3]) {
    static const char *const NAMES[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes =
        member_of(extension_of(node->json, "EXT_mesh_gpu_instancing"), "attributes");
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        parts[i] = gltf_accessor(gltf, member_of(attributes, NAMES[i]), i == 1 ? 4 : 3);
        if (parts[i].count > count) count = parts[i].count;
    }
    return count ? count : 1;
}

/* Draco gives a list of triangles, whatever it was made from. */
static size_t mode_of(Gltf *gltf, const json_t *primitive) {
    size_t mode = gltf_whole(gltf, primitive, "mode", TRIANGLES);
    if (mode > FAN) GLTF_FAIL(gltf, "%zu is not a primitive's mode", mode);
    return mode == STRIP && extension_of(primitive, DRACO) ? TRIANGLES : mode;
}

/* Points and lines have none, nor has a primitive without positions. */
static size_t count_triangles(Gltf *gltf, const json_t *primitive) {
    const json_t *positions = member_of(member_of(primitive, "attributes"), "POSITION");
    const json_t *indices = member_of(primitive, "indices");
    size_t mode = mode_of(gltf, primitive);
    if (mode < TRIANGLES || !positions) return 0;
    gltf_decode_draco(gltf, primitive);
    size_t corners =
        indices ? gltf_accessor(gltf, indices, 1).count : gltf_accessor(gltf, positions, 3).count;
    return mode == TRIANGLES || corners < 3 ? corners / 3 : corners - 2;
}

/* A small file can use one mesh thousands of times, so the copies are counted before any is made.
 */
static void show_nodes(Model *model, const json_t *list, int depth) {
    Gltf *gltf = model->gltf;
    for (size_t i = 0; i < json_array_size(list); i++) {
        Node *node = node_at(model, json_array_get(list, i));
        if (node->is_shown) continue;
        node->is_shown = true;
        check_depth(gltf, depth);
        place_of(gltf, node, 0);
        const json_t *primitives =
            member_of(node->json, "mesh") ? list_of(gltf, mesh_of(gltf, node), "primitives") : NULL;
        if (primitives) model->shown[model->shown_count++] = node;
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            model->triangles += (double)count_triangles(gltf, json_array_get(primitives, k)) *
                                (double)find_copies(gltf, node, (Accessor[3]){0});
            if (!import_allows(gltf->import, model->triangles)) longjmp(gltf->failed, 1);
        }
        show_nodes(model, member_of(node->json, "children"), depth + 1);
    }
}

static const double *item_at(Gltf *gltf, const Accessor *accessor, double index) {
    if (!accessor->numbers) return NULL;
    if (index >= 0 && index < (double)accessor->count)
        return accessor->numbers + (size_t)index * accessor->width;
    GLTF_FAIL(gltf, "index %.15g is out of range: its accessor has %zu items", index,
              accessor->count);
}

static void find_skin(Model *model, const Node *node, Surface *surface) {
    Gltf *gltf = model->gltf;
    const json_t *skin = member_of(node->json, "skin")
                             ? gltf_item(gltf, "skins", member_of(node->json, "skin"))
                             : NULL;
    const json_t *joints = member_of(skin, "joints");
    Accessor binds = gltf_accessor(gltf, member_of(skin, "inverseBindMatrices"), 16);
    surface->joint_count = json_array_size(joints);
    Affine *places = skin ? gltf_allocate(gltf, surface->joint_count, sizeof *places) : NULL;
    for (size_t i = 0; places && i < surface->joint_count; i++) {
        const double *bind = item_at(gltf, &binds, (double)i);
        places[i] = affine_chain(place_of(gltf, node_at(model, json_array_get(joints, i)), 0),
                                 bind ? matrix_at(bind) : IDENTITY);
    }
    surface->skin = places;
}

static void find_attributes(Gltf *gltf, const Node *node, const json_t *primitive,
                            Surface *surface) {
    const json_t *attributes = member_of(primitive, "attributes");
    surface->positions = gltf_accessor(gltf, member_of(attributes, "POSITION"), 3);
    const json_t *weights =
        member_of(member_of(node->json, "weights") ? node->json : mesh_of(gltf, node), "weights");
    surface->target_count = surface->joint_set_count = 0;
    for (size_t i = 0; i < json_array_size(weights); i++) {
        double weight = json_number_value(json_array_get(weights, i));
        const json_t *shifts =
            member_of(json_array_get(member_of(primitive, "targets"), i), "POSITION");
        if (weight == 0 || !shifts) continue;
        if (surface->target_count == MOST_TARGETS)
            GLTF_FAIL(gltf, "more than the limit of %d morph targets have weight", MOST_TARGETS);
        surface->weights[surface->target_count] = weight;
        surface->targets[surface->target_count++] = gltf_accessor(gltf, shifts, 3);
    }
    for (char set = 0; surface->skin && set < MOST_JOINT_SETS; set++) {
        char names[2][16];
        snprintf(names[0], sizeof *names, "JOINTS_%d", set);
        snprintf(names[1], sizeof *names, "WEIGHTS_%d", set);
        if (!member_of(attributes, names[0]) || !member_of(attributes, names[1])) break;
        surface->joints[surface->joint_set_count] =
            gltf_accessor(gltf, member_of(attributes, names[0]), 4);
        surface->pulls[surface->joint_set_count++] =
            gltf_accessor(gltf, member_of(attributes, names[1]), 4);
    }
}

/* Morphs a vertex, then places it: by its joints if it has any, and otherwise by `place`. */
static amble_vec3 place_vertex(Gltf *gltf, const Surface *surface, double index,
                               const Affine *place, bool *mirrored) {
    amble_vec3 point = vector_at(item_at(gltf, &surface->positions, index));
    for (size_t i = 0; i < surface->target_count; i++) {
        point = plus(point, times(vector_at(item_at(gltf, &surface->targets[i], index)),
                                  surface->weights[i]));
    }
    amble_vec3 sum = {0, 0, 0};
    double total = 0;
    *mirrored = affine_mirrors(place);
    for (size_t i = 0; i < 4 * surface->joint_set_count; i++) {
        double joint = item_at(gltf, &surface->joints[i / 4], index)[i % 4];
        double pull = item_at(gltf, &surface->pulls[i / 4], index)[i % 4];
        if (pull == 0) continue;
        if (!(joint >= 0 && joint < (double)surface->joint_count))
            GLTF_FAIL(gltf, "joint %.15g is out of range", joint);
        sum = plus(sum, times(affine_apply(&surface->skin[(size_t)joint], point), pull));
        total += pull;
        *mirrored = affine_mirrors(&surface->skin[(size_t)joint]);
    }
    return total == 0 ? affine_apply(place, point) : times(sum, 1 / total);
}

static void add_triangles(Gltf *gltf, const json_t *primitive, const Surface *surface,
                          const Affine *place) {
    size_t mode = mode_of(gltf, primitive);
    size_t count = count_triangles(gltf, primitive);
    Accessor indices = gltf_accessor(gltf, member_of(primitive, "indices"), 1);
    for (size_t i = 0; i < count; i++) {
        bool mirrored = false;
        for (size_t k = 0; k < 3; k++) {
            size_t corner = mode == TRIANGLES ? 3 * i + k : mode == FAN && k == 0 ? 0 : i + k;
            double index = indices.numbers ? indices.numbers[corner] : (double)corner;
            if (!import_corner_at(gltf->import,
                                  place_vertex(gltf, surface, index, place, &mirrored)))
                longjmp(gltf->failed, 1);
        }
        if (!import_face(gltf->import, mirrored != (mode == STRIP && i % 2)))
            longjmp(gltf->failed, 1);
    }
}

static void add_node(Model *model, const Node *node) {
    Gltf *gltf = model->gltf;
    Surface surface;
    find_skin(model, node, &surface);
    Accessor parts[3];
    size_t copies = find_copies(gltf, node, parts);
    size_t i;
    json_t *primitive;
    json_array_foreach(member_of(mesh_of(gltf, node), "primitives"), i, primitive) {
        if (!count_triangles(gltf, primitive)) continue;
        find_attributes(gltf, node, primitive, &surface);
        for (size_t k = 0; k < copies; k++) {
            const double *pose[3];
            for (int part = 0; part < 3; part++)
                pose[part] = item_at(gltf, &parts[part], (double)k);
            Affine place = affine_chain(&node->place, compose(pose[0], pose[1], pose[2]));
            add_triangles(gltf, primitive, &surface, &place);
        }
    }
}

static bool read_scene(Gltf *gltf) {
    if (setjmp(gltf->failed)) return false;
    gltf_open(gltf);
    check_extensions(gltf);
    const json_t *scene =
        json_array_get(member_of(gltf->root, "scenes"), gltf_whole(gltf, gltf->root, "scene", 0));
    if (!scene) GLTF_FAIL(gltf, "the file has no scene");
    Model model = {.gltf = gltf};
    link_nodes(&model);
    show_nodes(&model, member_of(scene, "nodes"), 0);
    for (size_t i = 0; i < model.shown_count; i++) add_node(&model, model.shown[i]);
    return true;
}

bool gltf_read(Import *import) {
    Gltf gltf = {.import = import};
    bool read = read_scene(&gltf);
    for (size_t i = 0; i < gltf.blocks.count; i++) free(gltf.blocks.items[i]);
    free(gltf.blocks.items);
    json_decref(gltf.root);
    return read;
}
