#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/read.h"

static bool is_flat(Node node) { return space_of(node)->dimensions == 2; }
static double number_at(Node node, const char *key) { return read_number(required(&node, key), 1); }

static amble_vec3 vector_at(Node node, const char *key) {
    return read_vector(required(&node, key), ONES);
}

static SceneShape checked(Node node, amble_status status, const amble_shape_id *id) {
    node_check(node, status);
    return (SceneShape){.id = *id, .parts = 1};
}

static SceneShape read_plane(Node node) {
    amble_vec3 normal = vector_at(node, "normal");
    double offset = read_number(member(&node, "offset"), 0);
    amble_shape_id id = {0};
    return checked(node,
                   is_flat(node) ? amble2_shape_line(world_of(node), flat(normal), offset, &id)
                                 : amble_shape_plane(world_of(node), normal, offset, &id),
                   &id);
}

static SceneShape read_box(Node node) {
    amble_vec3 half = vector_at(node, "half");
    amble_shape_id id = {0};
    return checked(node,
                   is_flat(node) ? amble2_shape_box(world_of(node), flat(half), &id)
                                 : amble_shape_box(world_of(node), half, &id),
                   &id);
}

static SceneShape read_wedge(Node node) {
    amble_shape_id id = {0};
    return checked(node, amble_shape_wedge(world_of(node), vector_at(node, "half"), &id), &id);
}

static SceneShape read_sphere(Node node) {
    double radius = number_at(node, "radius");
    amble_shape_id id = {0};
    return checked(node,
                   is_flat(node) ? amble2_shape_circle(world_of(node), radius, &id)
                                 : amble_shape_sphere(world_of(node), radius, &id),
                   &id);
}

static SceneShape read_ellipsoid(Node node) {
    amble_vec3 radii = vector_at(node, "radii");
    amble_shape_id id = {0};
    return checked(node,
                   is_flat(node) ? amble2_shape_ellipse(world_of(node), flat(radii), &id)
                                 : amble_shape_ellipsoid(world_of(node), radii, &id),
                   &id);
}

typedef amble_status TwoSizeMaker(amble_world *, double, double, amble_shape_id *);

static SceneShape read_two_sizes(Node node, const char *first_key, const char *second_key,
                                 TwoSizeMaker *make) {
    double first = number_at(node, first_key);
    double second = number_at(node, second_key);
    amble_shape_id id = {0};
    return checked(node, make(world_of(node), first, second, &id), &id);
}

static SceneShape read_capsule(Node node) {
    return read_two_sizes(node, "radius", "height",
                          is_flat(node) ? amble2_shape_capsule : amble_shape_capsule);
}

static SceneShape read_cylinder(Node node) {
    return read_two_sizes(node, "radius", "height", amble_shape_cylinder);
}

static SceneShape read_cone(Node node) {
    return read_two_sizes(node, "radius", "height", amble_shape_cone);
}

static SceneShape read_torus(Node node) {
    return read_two_sizes(node, "major", "minor", amble_shape_torus);
}

static amble_status make_hull(Node node, const amble_vec3 *points, size_t count,
                              amble_shape_id *id) {
    if (!is_flat(node)) {
        return amble_shape_hull(world_of(node), &(amble_points){points, count, 0, AMBLE_DOUBLE},
                                id);
    }
    amble2_vec *outline = flat_points(points, count);
    amble_status status =
        outline ? amble2_shape_polygon(world_of(node), outline, count, id) : &SPACE_NO_MEMORY;
    free(outline);
    return status;
}

static SceneShape read_hull(Node node) {
    size_t count;
    amble_vec3 *points = read_points(required(&node, "points"), &count);
    SceneShape shape = {.parts = 1};
    if (!failed(node)) node_check(node, make_hull(node, points, count, &shape.id));
    free(points);
    return shape;
}

static SceneShape read_unscaled_mesh(Node node) { return read_mesh(node, ONES); }

static SceneShape read_compound(Node node) {
    Node children = required(&node, "children");
    size_t count = read_count(children);
    amble_shape_id *shapes = calloc(count + 1, sizeof *shapes);
    Pose *poses = calloc(count + 1, sizeof *poses);
    SceneShape compound = {.parts = 1};
    if (!shapes || !poses) node_fail(node, "out of memory");
    for (size_t i = 0; shapes && poses && i < count && !failed(node); i++) {
        SceneShape child = read_shape(item(&children, i), "position rotation", true);
        shapes[i] = child.id;
        poses[i] = read_pose(item(&children, i));
        compound.parts += child.parts;
        node_spend(children, &node.reader->parts, (double)child.parts, node.reader->limits->parts,
                   "parts in compounds");
    }
    if (!failed(node)) {
        node_check(node, space_of(node)->create_compound(world_of(node), shapes, poses, count,
                                                         &compound.id));
    }
    free(shapes);
    free(poses);
    return compound;
}

typedef struct ShapeKind {
    const char *name, *flat_name; /* in three dimensions and in two; null where there is none */
    const char *keys;
    SceneShape (*read)(Node);
} ShapeKind;

static const ShapeKind KINDS[] = {
    {"plane", "line", "normal offset", read_plane},
    {"box", "box", "half", read_box},
    {"wedge", NULL, "half", read_wedge},
    {"sphere", "circle", "radius", read_sphere},
    {"capsule", "capsule", "radius height", read_capsule},
    {"cylinder", NULL, "radius height", read_cylinder},
    {"cone", NULL, "radius height", read_cone},
    {"ellipsoid", "ellipse", "radii", read_ellipsoid},
    {"torus", NULL, "major minor", read_torus},
    {"hull", "polygon", "points", read_hull},
    {"mesh", NULL, "vertices triangles materials file", read_unscaled_mesh},
    {NULL, "chain", "points loop materials", read_chain},
    {"heightfield", NULL, "cell heights materials", read_heightfield},
    {"sdf", NULL, "cell size values", read_sdf},
    {"voxels", NULL, "cell fill passable materials unloaded file", read_grid},
    {NULL, "tiles", "cell fill passable materials unloaded", read_grid},
    {"compound", "compound", "children", read_compound},
};

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS, WORDS_ROOM = 512 };

static void add_words(char *words, const char *more) {
    size_t used = strlen(words);
    snprintf(words + used, WORDS_ROOM - used, "%s%s", used ? " " : "", more);
}

static const char *kind_name(Node node, const ShapeKind *kind) {
    return is_flat(node) ? kind->flat_name : kind->name;
}

/* With no kind to go by, a misspelt key is still the likeliest cause. */
static void refuse_kind(Node node, const char *other_keys) {
    char names[WORDS_ROOM] = "";
    char keys[WORDS_ROOM] = "shape use";
    for (const ShapeKind *kind = KINDS; kind < KINDS + KIND_COUNT; kind++) {
        if (!kind_name(node, kind)) continue;
        add_words(names, kind_name(node, kind));
        add_words(keys, kind->keys);
    }
    read_choice(member(&node, "shape"), names, 0);
    is_object_of(node, other_keys, keys);
    required(&node, "shape");
}

static SceneShape read_use(Node node, const char *other_keys) {
    forbid_both(node, "use", "shape");
    is_object_of(node, other_keys, "use");
    Node use = member(&node, "use");
    const char *name = read_text(use, "");
    json_t *place = json_object_get(node.reader->named_shapes, name);
    if (place) return node.reader->shared.items[json_integer_value(place)];
    node_fail(use, "no earlier entry of \"shapes\" is named \"%.60s\"", name);
    return (SceneShape){0};
}

SceneShape read_shape(Node node, const char *other_keys, bool is_child) {
    if (member(&node, "use").json) return read_use(node, other_keys);
    const char *name = read_text(member(&node, "shape"), "");
    for (const ShapeKind *kind = KINDS; kind < KINDS + KIND_COUNT; kind++) {
        if (!kind_name(node, kind) || strcmp(kind_name(node, kind), name) != 0) continue;
        bool scales_itself = is_child && kind->read == read_unscaled_mesh;
        char keys[WORDS_ROOM] = "shape";
        add_words(keys, kind->keys);
        if (scales_itself) add_words(keys, "scale");
        if (!is_object_of(node, other_keys, keys)) return (SceneShape){0};
        return scales_itself ? read_mesh(node, read_size(member(&node, "scale"), ONES))
                             : kind->read(node);
    }
    refuse_kind(node, other_keys);
    return (SceneShape){0};
}

void share_shape(Node node, json_t *names, const char *name, SceneShape shape) {
    if (failed(node)) return;
    remember(node, names, name, node.reader->shared.count);
    if (!LIST_ADD(node.reader->shared, shape)) node_fail(node, "out of memory");
}

void read_shared_shapes(Node list) {
    for (size_t i = 0; i < read_count(list); i++) {
        Node node = item(&list, i);
        SceneShape shape = read_shape(node, "name", false);
        Node name = required(&node, "name");
        if (json_object_get(list.reader->named_shapes, read_text(name, ""))) {
            node_fail(name, "another shape has this name");
        }
        share_shape(node, list.reader->named_shapes, read_text(name, ""), shape);
    }
}
