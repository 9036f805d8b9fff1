/* Random shapes of every kind. */
#include <string.h>

#include "maker.h"

/* A compound's children are of the kinds up to "mesh". */
static const char *const kinds[] = {"box",         "sphere", "capsule", "cylinder", "cone",
                                    "ellipsoid",   "wedge",  "hull",    "torus",    "mesh",
                                    "heightfield", "sdf",    "voxels",  "compound"};
enum { CHILD_KINDS = 10 };

double roll_length(Maker *maker, double low, double high) {
    double metres = roll(maker, low, high);
    return maker->unit * (maker->on_grid ? ceil(metres * 10) / 10 : metres);
}

Vec3 roll_vector(Maker *maker, Vec3 low, Vec3 high) {
    double x = roll_length(maker, low.x, high.x);
    double y = roll_length(maker, low.y, high.y);
    return vec3(x, y, roll_length(maker, low.z, high.z));
}

static bool is(const char *kind, const char *name) { return strcmp(kind, name) == 0; }

json_t *new_shape(const char *kind) { return json_pack("{ss}", "shape", kind); }

json_t *new_plane(void) {
    json_t *plane = new_shape("plane");
    set_vector(plane, "normal", UPWARD);
    return plane;
}

json_t *sized_shape(const char *kind, Vec3 size) {
    json_t *shape = new_shape(kind);
    if (is(kind, "box") || is(kind, "wedge")) {
        set_vector(shape, "half", size);
    } else if (is(kind, "ellipsoid")) {
        set_vector(shape, "radii", size);
    } else if (is(kind, "torus")) {
        set_number(shape, "major", size.x);
        set_number(shape, "minor", size.y);
    } else {
        set_number(shape, "radius", size.x);
        if (!is(kind, "sphere")) set_number(shape, "height", 2 * size.y);
    }
    return shape;
}

json_t *voxel_shape(Vec3 cell, Vec3 counts, json_t *cells) {
    return json_pack("{ss so s[{s[iii] so so}]}", "shape", "voxels", "cell", vector_json(cell),
                     "fill", "min", 0, 0, 0, "max", vector_json(v_sub(counts, v_all(1))), "cells",
                     cells);
}

static json_t *random_cloud(Maker *maker, int count, Vec3 extent) {
    json_t *points = json_array();
    while (count--) append(points, vector_json(roll_vector(maker, v_neg(extent), extent)));
    return points;
}

/* The corners of a box's twelve triangles. */
static void add_cuboid(json_t *points, Vec3 low, Vec3 high) {
    const int order[] = {0, 1, 3, 0, 3, 2};
    for (int i = 0; i < 36; i++) {
        int axis = i / 12;
        Vec3 corner =
            v_add(v_axis(axis, i / 6 % 2 != 0), v_add(v_axis((axis + 1) % 3, order[i % 6] & 1),
                                                      v_axis((axis + 2) % 3, order[i % 6] >> 1)));
        append(points,
               vector_json(v_add(v_mul(low, v_sub(v_all(1), corner)), v_mul(high, corner))));
    }
}

/* Loose triangles, or stairs. */
static json_t *random_vertices(Maker *maker) {
    if (chance(maker, 0.5)) return random_cloud(maker, 3 * (1 + pick(maker, 6)), vec3(2, 1, 2));
    json_t *points = json_array();
    Vec3 stair = roll_vector(maker, vec3(0.05, 0.05, 0.5), vec3(0.6, 0.4, 2));
    int count = 1 + pick(maker, 6);
    for (int i = 0; i < count; i++) {
        add_cuboid(points, v_mul(stair, vec3(i, i, -1)), v_mul(stair, vec3(count + 1, i + 1, 1)));
    }
    return points;
}

static json_t *random_heightfield(Maker *maker) {
    json_t *shape = new_shape("heightfield");
    Vec3 cell = roll_vector(maker, v_all(0.2), v_all(1));
    set(shape, "cell", json_pack("[ff]", cell.x, cell.z));
    json_t *heights = set(shape, "heights", json_array());
    int columns = 2 + pick(maker, 8);
    int rows = 2 + pick(maker, 8);
    double roughness = roll(maker, 0.05, 0.8);
    while (rows--) {
        json_t *row = append(heights, json_array());
        for (int i = 0; i < columns; i++) {
            append(row, chance(maker, 0.02) ? json_null()
                                            : json_real(roll_length(maker, -roughness, roughness)));
        }
    }
    return shape;
}

/* A torus about the middle sample, whose hole may be closed. */
static json_t *random_distance_field(Maker *maker) {
    double minor = roll_length(maker, 0.4, 0.7);
    double major = minor * (chance(maker, 0.5) ? 0 : roll(maker, 1.5, 2.2));
    double cell = minor / 5;
    int width = 2 * (int)ceil((major + minor) / cell) + 5, height = 15;
    json_t *shape = new_shape("sdf");
    set_number(shape, "cell", cell);
    set_vector(shape, "size", vec3(width, height, width));
    json_t *values = set(shape, "values", json_array());
    for (int k = 0; k < width; k++) {
        for (int j = 0; j < height; j++) {
            for (int i = 0; i < width; i++) {
                Vec3 at = v_scale(vec3(2 * i + 1 - width, 2 * j + 1 - height, 2 * k + 1 - width),
                                  cell / 2);
                double out = v_length(vec3(at.x, 0, at.z)) - major;
                append(values, json_real(v_length(vec3(out, at.y, 0)) - minor));
            }
        }
    }
    return shape;
}

static json_t *random_voxels(Maker *maker) {
    Vec3 cell = roll_vector(maker, v_all(0.15), vec3(1, 0.6, 1));
    if (chance(maker, 0.5)) cell = v_all(cell.x);
    int counts[3];
    for (int axis = 0; axis < 3; axis++) counts[axis] = 1 + pick(maker, axis == 1 ? 3 : 5);
    double fullness = roll(maker, 0.2, 0.9);
    json_t *cells = json_array();
    for (int i = 0; i < counts[0] * counts[1] * counts[2]; i++)
        append(cells, json_integer(chance(maker, fullness)));
    return voxel_shape(cell, vec3(counts[0], counts[1], counts[2]), cells);
}

static json_t *shape_of_kind(Maker *maker, const char *kind);

static json_t *random_children(Maker *maker) {
    json_t *children = json_array();
    for (int count = 1 + pick(maker, 4); count > 0; count--) {
        json_t *child = append(children, shape_of_kind(maker, kinds[pick(maker, CHILD_KINDS)]));
        amble_pose pose = amble_pose_at(roll_vector(maker, vec3(-1, -0.5, -1), vec3(1, 0.5, 1)));
        if (chance(maker, 0.5)) pose.rotation = random_rotation(&maker->seed);
        set_pose(child, pose);
    }
    return children;
}

static json_t *listed_shape(const char *kind, const char *key, json_t *list) {
    return json_pack("{ss so}", "shape", kind, key, list);
}

static json_t *shape_of_kind(Maker *maker, const char *kind) {
    if (!maker->has_fields && (is(kind, "torus") || is(kind, "sdf"))) kind = "box";
    Vec3 size = roll_vector(maker, v_all(0.05), vec3(1.3, 1, 1.3));
    if (is(kind, "box") && chance(maker, 0.1)) size.x = 0;
    if (is(kind, "torus")) size.y = size.x * roll(maker, 0.1, 0.8);
    if (is(kind, "hull")) {
        return listed_shape(kind, "points",
                            random_cloud(maker, 3 + pick(maker, 12), vec3(1.3, 1, 1.3)));
    }
    if (is(kind, "mesh")) return listed_shape(kind, "vertices", random_vertices(maker));
    if (is(kind, "compound")) return listed_shape(kind, "children", random_children(maker));
    if (is(kind, "heightfield")) return random_heightfield(maker);
    if (is(kind, "sdf")) return random_distance_field(maker);
    if (is(kind, "voxels")) return random_voxels(maker);
    return sized_shape(kind, size);
}

json_t *random_shape(Maker *maker) {
    return shape_of_kind(maker, chance(maker, 0.3) ? "mesh" : kinds[pick(maker, COUNT(kinds))]);
}
