#include "math/transform.h"

#include "base/error.h"

/* A squared length this near 1 is as unit as rounding can make it. */
static const double UNIT_ROUNDING = 8 * DBL_EPSILON;

static Vec3 quat_vector(amble_quat q) { return vec3(q.x, q.y, q.z); }
static amble_quat quat_from(Vec3 v, double w) { return (amble_quat){v.x, v.y, v.z, w}; }
static double quat_length2(amble_quat q) { return v_length2(quat_vector(q)) + q.w * q.w; }

static amble_quat quat_unit(amble_quat q) {
    double length2 = quat_length2(q);
    if (fabs(length2 - 1) <= UNIT_ROUNDING) return q;
    double length = sqrt(length2);
    return quat_from(v_div(quat_vector(q), v_all(length)), q.w / length);
}

amble_quat amble_quat_from_axis_angle(amble_vec3 axis, double radians) {
    if (v_is_zero(axis)) return quat_from(v_all(0), 1);
    return quat_from(v_scale(v_direction(axis), amble_sin(radians / 2)), amble_cos(radians / 2));
}

amble_quat amble_quat_between(amble_vec3 from, amble_vec3 to) {
    if (v_is_zero(from) || v_is_zero(to)) return quat_from(v_all(0), 1);
    from = v_direction(from);
    to = v_direction(to);
    Vec3 axis = v_cross(from, v_add(from, to));
    double angle = amble_atan2(v_length(axis), v_dot(from, to));
    axis = v_across(axis, from);
    return amble_quat_from_axis_angle(v_is_zero(axis) ? v_perpendicular(from) : axis, angle);
}

amble_quat amble_quat_multiply(amble_quat second, amble_quat first) {
    Vec3 a = quat_vector(second);
    Vec3 b = quat_vector(first);
    Vec3 vector = v_add(v_add(v_scale(b, second.w), v_scale(a, first.w)), v_cross(a, b));
    return quat_from(vector, second.w * first.w - v_dot(a, b));
}

amble_quat amble_quat_inverse(amble_quat rotation) {
    return quat_from(v_neg(quat_vector(rotation)), rotation.w);
}

amble_quat amble_quat_integrate(amble_quat rotation, amble_vec3 spin, double dt) {
    if (v_is_zero(spin) || dt == 0) return rotation;
    amble_quat turn = amble_quat_from_axis_angle(spin, v_length(spin) * dt);
    return quat_unit(amble_quat_multiply(turn, rotation));
}

amble_vec3 amble_rotate(amble_quat rotation, amble_vec3 vector) {
    Vec3 axis = quat_vector(rotation);
    Vec3 twice = v_scale(v_cross(axis, vector), 2);
    return v_add(v_along(vector, twice, rotation.w), v_cross(axis, twice));
}

amble_pose amble_pose_at(amble_vec3 position) { return (amble_pose){position, {0, 0, 0, 1}}; }

amble_vec3 amble_pose_to_world(amble_pose pose, amble_vec3 point) {
    return v_add(amble_rotate(pose.rotation, point), pose.position);
}

amble_vec3 amble_pose_to_local(amble_pose pose, amble_vec3 point) {
    return amble_rotate(amble_quat_inverse(pose.rotation), v_sub(point, pose.position));
}

/* Quarter turns come out a rounding away from 0 and 1; made exact, they keep boxes aligned. */
static double snap_entry(double entry) {
    if (fabs(entry) <= 2 * DBL_EPSILON) return 0;
    return fabs(fabs(entry) - 1) <= 2 * DBL_EPSILON ? sign_of(entry) : entry;
}

static Vec3 matrix_column(amble_quat rotation, int axis) {
    Vec3 column = amble_rotate(rotation, v_axis(axis, 1));
    return vec3(snap_entry(column.x), snap_entry(column.y), snap_entry(column.z));
}

Mat3 am_mat_from_quat(amble_quat rotation) {
    if (v_is_zero(quat_vector(rotation))) return mat_identity();
    return (Mat3){matrix_column(rotation, 0), matrix_column(rotation, 1),
                  matrix_column(rotation, 2)};
}

Vec3 am_turn_between(amble_quat from, amble_quat to) {
    if (quat_equal(from, to)) return v_all(0);
    amble_quat turn = amble_quat_multiply(to, amble_quat_inverse(from));
    Vec3 axis = turn.w < 0 ? v_neg(quat_vector(turn)) : quat_vector(turn);
    return v_scale(v_unit(axis), 2 * amble_atan2(v_length(axis), fabs(turn.w)));
}

amble_status am_pose_clean(amble_pose pose, amble_pose *clean) {
    REQUIRE_VECTOR(pose.position, "position");
    double length2 = quat_length2(pose.rotation);
    REQUIRE(length2 > 1e-200 && length2 < 1e200, "rotation",
            "must be a finite quaternion, and not zero: no rotation is {0, 0, 0, 1}");
    *clean = (amble_pose){pose.position, quat_unit(pose.rotation)};
    return AMBLE_OK;
}

amble_pose am_pose_between(const amble_pose *from, const amble_pose *to, double time) {
    if (time <= 0) return *from;
    if (time >= 1) return *to;
    Vec3 turn = am_turn_between(from->rotation, to->rotation);
    return (amble_pose){v_lerp(from->position, to->position, time),
                        amble_quat_integrate(from->rotation, turn, time)};
}

Placement am_placement(amble_pose pose, Vec3 scale) {
    Placement placement = {.offset = pose.position,
                           .scaled = !v_equal(scale, v_all(1)),
                           .rotation = am_mat_from_quat(pose.rotation),
                           .scale = scale};
    placement.turned = !mat_is_identity(&placement.rotation);
    return placement;
}

Placement am_placement_chain(const Placement *outer, const Placement *inner) {
    return (Placement){.offset = place_point(outer, inner->offset),
                       .turned = outer->turned || inner->turned,
                       .scaled = outer->scaled || inner->scaled,
                       .rotation = mat_multiply(&outer->rotation, &inner->rotation),
                       .scale = v_scale(inner->scale, outer->scale.x)};
}

Aabb am_place_box(const Placement *placement, Aabb box) {
    if (aabb_is_empty(box)) return aabb_empty();
    if (aabb_is_endless(box)) return aabb_endless();
    if (!placement->turned) {
        return aabb_spanning(place_point(placement, box.min), place_point(placement, box.max));
    }
    return aabb_about(
        place_point(placement, aabb_centre(box)),
        mat_enclose(&placement->rotation, v_mul(aabb_half(box), v_abs(placement->scale))));
}

Aabb am_unplace_box(const Placement *placement, Aabb box) {
    if (aabb_is_empty(box)) return aabb_empty();
    if (aabb_is_endless(box)) return aabb_endless();
    if (!placement->turned) {
        return aabb_spanning(unplace_point(placement, box.min), unplace_point(placement, box.max));
    }
    Mat3 spread = mat_abs(&placement->rotation);
    return aabb_about(unplace_point(placement, aabb_centre(box)),
                      v_div(mat_unapply(&spread, aabb_half(box)), v_abs(placement->scale)));
}
