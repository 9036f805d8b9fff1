/* Cutting each kind of shape into the reference's parts, from its definition in the manual. */
#include <stdlib.h>

#include "reference.h"

typedef struct Cutter {
    Prop *prop;
    Vec3 scale;
    amble_pose pose; /* of the child being cut */
} Cutter;

static const Vec3 origin = {0, 0, 0};

static Part *add_part(Cutter *cutter, PartKind kind, Vec3 centre, Vec3 size, double rounding) {
    Part part = {.kind = kind,
                 .centre = amble_pose_to_world(cutter->pose, v_mul(centre, cutter->scale)),
                 .size = v_mul(size, v_abs(cutter->scale)),
                 .axes = axes_of(cutter->pose.rotation),
                 .rounding = rounding * cutter->scale.x};
    assert_true(LIST_ADD(cutter->prop->parts, part));
    return &cutter->prop->parts.items[cutter->prop->parts.count - 1];
}

static void add_points(Cutter *cutter, const Vec3 *points, int count) {
    Part *part = add_part(cutter, PART_POINTS, points[0], origin, 0);
    part->points = calloc(count, sizeof(Vec3));
    for (; part->points && part->count < count; part->count++)
        part->points[part->count] = v_mul(v_sub(points[part->count], points[0]), cutter->scale);
}

/* Each run of `count` points is a convex part. */
static bool cut_points(Cutter *cutter, const json_t *list, size_t count) {
    Vec3 points[32] = {0};
    if (count > COUNT(points)) return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        points[i % count] = vector_from(json_array_get(list, i));
        if (i % count == count - 1) add_points(cutter, points, (int)count);
    }
    return true;
}

static void cut_wedge(Cutter *cutter, Vec3 half) {
    Vec3 corners[] = {{-1, -1, -1}, {-1, -1, 1}, {1, -1, -1}, {1, -1, 1}, {1, 1, -1}, {1, 1, 1}};
    for (size_t i = 0; i < COUNT(corners); i++) corners[i] = v_mul(corners[i], half);
    add_points(cutter, corners, COUNT(corners));
}

static Vec3 sample_of(const json_t *shape, int i, int k) {
    const json_t *height = json_array_get(item_at(shape, "heights", k), i);
    return vec3(i * json_number_value(item_at(shape, "cell", 0)),
                json_is_null(height) ? NAN : json_number_value(height),
                k * json_number_value(item_at(shape, "cell", 1)));
}

static bool cut_heightfield(Cutter *cutter, const json_t *shape) {
    for (int k = 0; k + 1 < count_at(shape, "heights"); k++) {
        for (int i = 0; i + 1 < (int)json_array_size(item_at(shape, "heights", k)); i++) {
            for (int half = 0; half < 2; half++) {
                Vec3 corners[] = {sample_of(shape, i, k), sample_of(shape, i + half, k + !half),
                                  sample_of(shape, i + 1, k + 1)};
                if (!isnan(corners[0].y + corners[1].y + corners[2].y))
                    add_points(cutter, corners, 3);
            }
        }
    }
    return count_at(shape, "cell") == 2;
}

static bool cut_voxels(Cutter *cutter, const json_t *shape) {
    const json_t *fill = item_at(shape, "fill", 0);
    Vec3 size = vector_at(shape, "cell", v_all(1));
    Vec3 first = vector_at(fill, "min", origin);
    Vec3 span = v_sub(vector_at(fill, "max", origin), first);
    int width = (int)span.x + 1, height = (int)span.y + 1;
    for (int i = 0; i < count_at(fill, "cells"); i++) {
        if (json_number_value(item_at(fill, "cells", i)) == 0) continue;
        int row = i / width;
        int layer = row / height;
        Vec3 cell = v_add(first, vec3(i % width + 0.5, row % height + 0.5, layer + 0.5));
        add_part(cutter, PART_BOX, v_mul(cell, size), v_scale(size, 0.5), 0);
    }
    return count_at(shape, "fill") == 1 && count_at(fill, "cells") && !count_at(shape, "materials");
}

/* The samples are of a torus about the middle one, whose radii follow from that and from the last
 * in its row. Interpolation is off by at most cell * cell / 8 times the curvature on each axis. */
static bool cut_sampled_torus(Cutter *cutter, const json_t *shape) {
    double cell = number_at(shape, "cell", 1);
    Vec3 half = v_scale(v_sub(vector_at(shape, "size", origin), v_all(1)), 0.5);
    int middle = count_at(shape, "values") / 2;
    double difference = json_number_value(item_at(shape, "values", middle));
    double sum = half.x * cell - json_number_value(item_at(shape, "values", middle + (int)half.x));
    double major = max_of((sum + difference) / 2, 0), minor = (sum - difference) / 2;
    double error = 3 * cell * cell / 8 / (minor - cell);
    add_part(cutter, PART_RING, v_scale(half, cell), vec3(major, 0, 0), minor - error);
    cutter->prop->is_sampled = true;
    double corner = hypot(hypot(half.x, half.z) * cell - major, half.y * cell) - minor;
    return fabs(json_number_value(item_at(shape, "values", 0)) - corner) < error / 4;
}

static bool cut_primitive(Cutter *cutter, const json_t *shape) {
    double radius = number_at(shape, "radius", 0);
    Vec3 size = vector_at(shape, "half", vec3(radius, number_at(shape, "height", 0) / 2, 0));
    if (has_text(shape, "shape", "box")) {
        add_part(cutter, PART_BOX, origin, size, 0);
    } else if (has_text(shape, "shape", "wedge")) {
        cut_wedge(cutter, size);
    } else if (has_text(shape, "shape", "sphere") || has_text(shape, "shape", "capsule")) {
        add_part(cutter, PART_BOX, origin, vec3(0, max_of(size.y - radius, 0), 0), radius);
    } else if (has_text(shape, "shape", "cylinder")) {
        add_part(cutter, PART_CYLINDER, origin, size, 0);
    } else if (has_text(shape, "shape", "cone")) {
        add_part(cutter, PART_CONE, origin, size, 0);
    } else if (has_text(shape, "shape", "ellipsoid")) {
        add_part(cutter, PART_ELLIPSOID, origin, vector_at(shape, "radii", origin), 0);
    } else if (has_text(shape, "shape", "torus")) {
        add_part(cutter, PART_RING, origin, vec3(number_at(shape, "major", 0), 0, 0),
                 number_at(shape, "minor", 0));
    } else {
        add_part(cutter, PART_PLANE, origin, origin, 0);
        return v_equal(vector_at(shape, "normal", origin), vec3(0, 1, 0)) &&
               number_at(shape, "offset", 0) == 0;
    }
    return true;
}

static bool cut(Cutter *cutter, const json_t *shape) {
    if (json_object_get(shape, "file") || json_object_get(shape, "triangles")) return false;
    if (has_text(shape, "shape", "hull"))
        return cut_points(cutter, json_object_get(shape, "points"), count_at(shape, "points"));
    if (has_text(shape, "shape", "mesh"))
        return cut_points(cutter, json_object_get(shape, "vertices"), 3);
    if (has_text(shape, "shape", "heightfield")) return cut_heightfield(cutter, shape);
    if (has_text(shape, "shape", "sdf")) return cut_sampled_torus(cutter, shape);
    if (has_text(shape, "shape", "voxels")) return cut_voxels(cutter, shape);
    if (!has_text(shape, "shape", "compound")) return cut_primitive(cutter, shape);
    for (int i = 0; i < count_at(shape, "children"); i++) {
        const json_t *child = item_at(shape, "children", i);
        cutter->pose = pose_at(child);
        cutter->pose.position = v_mul(cutter->pose.position, cutter->scale);
        if (count_at(child, "children") || json_object_get(child, "scale") || !cut(cutter, child))
            return false;
    }
    return true;
}

bool cut_into_parts(Prop *prop, const json_t *collider) {
    Cutter cutter = {prop, vector_at(collider, "scale", v_all(1)), amble_pose_at(origin)};
    bool known = cut(&cutter, collider);
    prop->bounds = aabb_empty();
    for (size_t i = 0; i < prop->parts.count; i++) {
        Part *part = &prop->parts.items[i];
        part->bounds = bounds_of(part);
        prop->bounds = aabb_union(prop->bounds, part->bounds);
    }
    return known;
}

void free_parts(Prop *prop) {
    for (size_t i = 0; i < prop->parts.count; i++) free(prop->parts.items[i].points);
    free(prop->parts.items);
    *prop = (Prop){0};
}
