/* Rotation matrices, poses, and placements: a scale, then a rotation, then an offset. */
#ifndef AM_MATH_TRANSFORM_H
#define AM_MATH_TRANSFORM_H

#include <string.h>

#include "math/vec.h"

/* Columns: where each axis goes. */
typedef struct Mat3 {
    Vec3 x, y, z;
} Mat3;

typedef struct Placement {
    Vec3 offset;
    bool turned, scaled; /* false lets the common case skip the arithmetic, which stays exact */
    Mat3 rotation;
    Vec3 scale;
} Placement;

HOT Mat3 mat_identity(void) { return (Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}; }

HOT Vec3 mat_apply(const Mat3 *m, Vec3 v) {
    return v_along(v_along(v_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

/* By the transpose, which undoes a rotation. */
HOT Vec3 mat_unapply(const Mat3 *m, Vec3 v) {
    return vec3(v_dot(m->x, v), v_dot(m->y, v), v_dot(m->z, v));
}

HOT Mat3 mat_multiply(const Mat3 *a, const Mat3 *b) {
    return (Mat3){mat_apply(a, b->x), mat_apply(a, b->y), mat_apply(a, b->z)};
}

HOT Mat3 mat_transposed(const Mat3 *m) {
    return (Mat3){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}

/* `b` as seen from the axes `a`. */
HOT Mat3 mat_relative(const Mat3 *a, const Mat3 *b) {
    return (Mat3){mat_unapply(a, b->x), mat_unapply(a, b->y), mat_unapply(a, b->z)};
}

HOT Mat3 mat_abs(const Mat3 *m) { return (Mat3){v_abs(m->x), v_abs(m->y), v_abs(m->z)}; }

/* The half extents of the box along the outer axes that holds a turned box. */
HOT Vec3 mat_enclose(const Mat3 *m, Vec3 half) {
    Mat3 spread = mat_abs(m);
    return mat_apply(&spread, half);
}

HOT bool mat_is_identity(const Mat3 *m) {
    return v_equal(m->x, vec3(1, 0, 0)) && v_equal(m->y, vec3(0, 1, 0)) &&
           v_equal(m->z, vec3(0, 0, 1));
}

/* An even scale leaves normals as they are. */
HOT bool is_scaled_evenly(const Placement *placement) {
    return USUALLY(!placement->scaled) || v_equal(placement->scale, v_all(placement->scale.x));
}

HOT bool is_only_shifted(const Placement *placement) {
    return !placement->turned && !placement->scaled;
}

HOT Vec3 place_vector(const Placement *placement, Vec3 v) {
    if (RARELY(placement->scaled)) v = v_mul(v, placement->scale);
    return placement->turned ? mat_apply(&placement->rotation, v) : v;
}

HOT Vec3 place_point(const Placement *placement, Vec3 point) {
    return v_add(place_vector(placement, point), placement->offset);
}

HOT Vec3 unplace_vector(const Placement *placement, Vec3 v) {
    if (placement->turned) v = mat_unapply(&placement->rotation, v);
    return placement->scaled ? v_div(v, placement->scale) : v;
}

HOT Vec3 unplace_point(const Placement *placement, Vec3 point) {
    return unplace_vector(placement, v_sub(point, placement->offset));
}

HOT bool quat_equal(amble_quat a, amble_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

HOT bool pose_equal(const amble_pose *a, const amble_pose *b) {
    return v_equal(a->position, b->position) && quat_equal(a->rotation, b->rotation);
}

/* Unlike pose_equal, this tells 0 from -0. */
HOT bool pose_identical(const amble_pose *a, const amble_pose *b) {
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

Mat3 am_mat_from_quat(amble_quat rotation);

/* The turn from one rotation to another, as an axis times an angle of at most pi. */
Vec3 am_turn_between(amble_quat from, amble_quat to);

/* Checks a user's pose, and gives it with a unit rotation. A pose that was cleaned stays as it is.
 */
amble_status am_pose_clean(amble_pose pose, amble_pose *clean);

/* The pose at `time`, from 0 to 1, of a steady motion between two. Exact at both ends. */
amble_pose am_pose_between(const amble_pose *from, const amble_pose *to, double time);

Placement am_placement(amble_pose pose, Vec3 scale);

/* `inner`, then `outer`, whose scale must be the same on all axes. */
Placement am_placement_chain(const Placement *outer, const Placement *inner);

/* Boxes that hold the given one after, and before, a placement. Empty and endless ones stay so. */
Aabb am_place_box(const Placement *placement, Aabb box);
Aabb am_unplace_box(const Placement *placement, Aabb box);

#endif
