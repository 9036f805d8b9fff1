#include "reference.h"

enum { MOST_STEPS = 64 };

/* A box body is rounded by this share of its radius, so that overlap is a distance too. */
#define BOX_ROUNDING 1e-4

Mat3 axes_of(amble_quat rotation) {
    return (Mat3){amble_rotate(rotation, vec3(1, 0, 0)), amble_rotate(rotation, vec3(0, 1, 0)),
                  amble_rotate(rotation, vec3(0, 0, 1))};
}

Part body_of(const amble_character_def *def, Vec3 feet, double height) {
    double radius = def->settings.radius;
    Vec3 up = v_unit(def->up);
    Vec3 side = v_unit(v_across(def->side, up));
    Part body = {.kind = PART_BOX, .axes = {side, up, v_cross(side, up)}};
    if (def->settings.shape == AMBLE_BODY_BOX) {
        body.rounding = BOX_ROUNDING * radius;
        body.size = v_sub(vec3(radius, height / 2, radius), v_all(body.rounding));
    } else {
        body.rounding = radius;
        body.size = vec3(0, max_of(height / 2 - radius, 0), 0);
    }
    body.centre = v_along(feet, up, body.size.y + body.rounding);
    return body;
}

/* The point of a part, without its rounding, that is furthest along a direction. */
static Vec3 furthest(const Part *part, Vec3 direction) {
    Vec3 way = mat_unapply(&part->axes, direction);
    Vec3 size = part->size;
    Vec3 point = v_mul(size, v_sign(way));
    if (part->kind == PART_POINTS) {
        point = part->points[0];
        for (int i = 1; i < part->count; i++) {
            if (v_dot(part->points[i], way) > v_dot(point, way)) point = part->points[i];
        }
    } else if (part->kind == PART_ELLIPSOID) {
        point = v_mul(size, v_unit(v_mul(size, way)));
    } else if (part->kind != PART_BOX) {
        Vec3 rim = v_scale(v_unit(vec3(way.x, 0, way.z)), size.x);
        point = vec3(rim.x, part->kind == PART_CONE ? -size.y : point.y, rim.z);
        if (part->kind == PART_CONE && size.y * way.y > v_dot(point, way))
            point = vec3(0, size.y, 0);
    }
    return v_add(part->centre, mat_apply(&part->axes, point));
}

Aabb bounds_of(const Part *part) {
    if (part->kind == PART_PLANE) return aabb_about(v_all(0), vec3(ENDLESS, 0, ENDLESS));
    Aabb box = aabb_empty();
    for (int i = 0; i < 6; i++) box = aabb_with(box, furthest(part, v_axis(i / 2, i % 2 ? 1 : -1)));
    return aabb_grown(box, v_all(part->rounding));
}

/* The point nearest the origin in the span of `apex` and up to three others, if it lies between
 * them. */
static bool nearest_between(Vec3 apex, const Vec3 *others, int count, Vec3 *nearest) {
    Vec3 edge[3];
    for (int i = 0; i < count; i++) edge[i] = v_sub(others[i], apex);
    /* Directions across the span complete a basis, in which to write minus the apex. */
    if (count < 2) edge[1] = v_perpendicular(edge[0]);
    if (count < 3) edge[2] = v_cross(edge[0], edge[1]);
    double volume = v_dot(edge[0], v_cross(edge[1], edge[2]));
    double total = 0;
    *nearest = apex;
    for (int i = 0; i < count; i++) {
        double weight = -v_dot(apex, v_cross(edge[(i + 1) % 3], edge[(i + 2) % 3])) / volume;
        total += weight;
        if (!(weight >= 0 && total <= 1)) return false;
        *nearest = v_along(*nearest, edge[i], weight);
    }
    return true;
}

/* Tries the new point with every subset of those kept, and keeps the subset that comes nearest. */
static Vec3 improve_simplex(Vec3 kept[4], int *count, Vec3 apex) {
    Vec3 best = apex;
    int best_subset = 0;
    for (int subset = 1; subset < 1 << *count; subset++) {
        Vec3 chosen[3], nearest;
        int size = 0;
        for (int i = 0; i < *count; i++) {
            if (subset >> i & 1) chosen[size++] = kept[i];
        }
        if (!nearest_between(apex, chosen, size, &nearest)) continue;
        if (v_length2(nearest) >= v_length2(best)) continue;
        best = nearest;
        best_subset = subset;
    }
    int size = 0;
    for (int i = 0; i < *count; i++) {
        if (best_subset >> i & 1) kept[size++] = kept[i];
    }
    kept[size] = apex;
    *count = size + 1;
    return best;
}

/* Closes in on the origin within the difference of two convex sets. It answers yes only with two
 * points that are that near, and no with a plane that parts them, or when it can get no nearer. */
static bool cores_are_near(const Part *a, const Part *b, double distance) {
    Vec3 kept[4];
    int count = 0;
    Vec3 nearest = v_sub(a->centre, furthest(b, v_sub(a->centre, b->centre)));
    for (int step = 0; step < MOST_STEPS; step++) {
        double length = v_length(nearest);
        if (length < distance) return true;
        Vec3 apex = v_sub(furthest(a, v_neg(nearest)), furthest(b, nearest));
        if (count == 4 || v_dot(apex, nearest) >= distance * length) return false;
        nearest = improve_simplex(kept, &count, apex);
    }
    return false;
}

static double distance_to_core(const Part *body, Vec3 point) {
    Vec3 local = v_abs(mat_unapply(&body->axes, v_sub(point, body->centre)));
    return v_length(v_max(v_sub(local, body->size), v_all(0)));
}

/* Halves an arc, given by its unit ends, until its middle is near or none of it can be. */
static bool arc_is_near(const Part *body, const Part *ring, Vec3 from, Vec3 to, double distance) {
    Vec3 middle = v_unit(v_add(from, to));
    double spread = v_distance(middle, from) * ring->size.x;
    double gap = distance_to_core(body, v_along(ring->centre, middle, ring->size.x)) - distance;
    if (gap < 0) return true;
    if (gap >= spread || spread < 1e-3 * distance) return false;
    return arc_is_near(body, ring, from, middle, distance) ||
           arc_is_near(body, ring, middle, to, distance);
}

bool is_near_part(const Part *body, const Part *part, double margin) {
    double distance = body->rounding + part->rounding + margin;
    if (part->kind == PART_PLANE) {
        return furthest(body, vec3(0, -1, 0)).y < distance &&
               furthest(body, vec3(0, 1, 0)).y > -distance;
    }
    if (part->kind != PART_RING) return cores_are_near(body, part, distance);
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec3 from = v_scale(part->axes.x, quarter & 1 ? 1 : -1);
        Vec3 to = v_scale(part->axes.z, quarter & 2 ? 1 : -1);
        if (arc_is_near(body, part, from, to, distance)) return true;
    }
    return false;
}

bool is_near_prop(const Part *body, const Prop *prop, Vec3 position, const Mat3 *axes,
                  double margin) {
    Vec3 centre = mat_unapply(axes, v_sub(body->centre, position));
    double grown = body->rounding + max_of(margin, 0);
    double loosely = body->size.x + body->size.y + body->size.z + grown;
    if (!aabb_overlaps(aabb_about(centre, v_all(loosely)), prop->bounds)) return false;

    Part local = *body;
    local.centre = centre;
    local.axes = mat_relative(axes, &body->axes);
    Mat3 spread = mat_abs(&local.axes);
    Aabb box = aabb_about(centre, v_add(mat_apply(&spread, body->size), v_all(grown)));
    for (size_t i = 0; i < prop->parts.count; i++) {
        const Part *part = &prop->parts.items[i];
        if (aabb_overlaps(box, part->bounds) && is_near_part(&local, part, margin)) return true;
    }
    return false;
}
