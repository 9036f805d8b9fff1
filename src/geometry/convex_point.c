/* From a point to each convex shape that has a formula. All but the last function work in the
 * shape's own frame. */
#include "geometry/convex_pair.h"
#include "geometry/search.h"

/* A point this near an ellipsoid's plane of symmetry, in radii, is moved off it, where the formula
 * for the inside would divide by zero. */
#define OFF_SYMMETRY 1e-30

static Gap gap_from_nearest(Vec3 nearest, Vec3 point) {
    Vec3 away = v_sub(point, nearest);
    double distance = v_length(away);
    Vec3 normal = distance > 0 ? v_div(away, v_all(distance)) : vec3(-1, 0, 0);
    return (Gap){.distance = distance, .normal = normal, .point = nearest};
}

static Gap gap_from_plane(Vec3 normal, double distance, Vec3 point) {
    return (Gap){
        .distance = distance, .normal = normal, .point = v_along(point, normal, -distance)};
}

static Gap point_to_box(Vec3 half, Vec3 point) {
    Vec3 beyond = v_sub(v_abs(point), half);
    double most = v_largest(beyond);
    if (most > 0) return gap_from_nearest(clamp_to_half(point, half), point);
    int axis = beyond.x == most ? 0 : beyond.y == most ? 1 : 2;
    return gap_from_plane(v_axis(axis, v_at(point, axis) > 0 ? 1 : -1), most, point);
}

/* The two profiles take a point as (distance from the axis, height, 0). */
static Gap point_to_cylinder_profile(Vec3 size, Vec3 point) {
    Gap gap = point_to_box(vec3(size.x, size.y, ENDLESS), point);
    gap.normal.x = fabs(gap.normal.x);
    gap.point.x = fabs(gap.point.x);
    return gap;
}

static Gap point_to_cone_profile(Vec3 size, Vec3 point) {
    Vec3 tip = vec3(0, size.y, 0);
    Vec3 rim = vec3(size.x, -size.y, 0);
    Vec3 slant = v_sub(tip, rim);
    Vec3 side = v_unit(vec3(slant.y, -slant.x, 0));
    double beyond_side = v_dot(v_sub(point, rim), side);
    double below_base = rim.y - point.y;
    bool nearer_base = below_base > 0 ? point.x <= rim.x : below_base > beyond_side;
    if (nearer_base) return gap_from_plane(vec3(0, -1, 0), below_base, point);
    if (v_dot(v_sub(point, rim), slant) < 0) return gap_from_nearest(rim, point);
    if (v_dot(v_sub(point, tip), slant) > 0) return gap_from_nearest(tip, point);
    return gap_from_plane(side, beyond_side, point);
}

static Vec3 from_profile(Vec3 in_profile, Vec3 outward) {
    return vec3(outward.x * in_profile.x, in_profile.y, outward.z * in_profile.x);
}

static Gap point_to_lathed(const Convex *convex, Vec3 point) {
    Gap radial = gap_from_nearest(vec3(0, point.y, 0), point);
    Vec3 in_profile = vec3(radial.distance, point.y, 0);
    Gap gap = convex->kind == CONVEX_CONE ? point_to_cone_profile(convex->size, in_profile)
                                          : point_to_cylinder_profile(convex->size, in_profile);
    gap.normal = from_profile(gap.normal, radial.normal);
    gap.point = from_profile(gap.point, radial.normal);
    return gap;
}

static double off_symmetry(double coordinate, double radius) {
    return fabs(coordinate) > OFF_SYMMETRY * radius ? coordinate : -OFF_SYMMETRY * radius;
}

/* The nearest point is radii * q, where q = radii * point / (shift + radii^2 - least radius^2) for
 * the one positive shift that makes q a unit vector. 1 / |q| is concave in the shift, so Newton's
 * method climbs to it from below without overshooting. */
static Gap point_to_ellipsoid(Vec3 radii, Vec3 point) {
    double least = v_smallest(radii);
    Vec3 excess = v_sub(v_mul(radii, radii), v_all(least * least));
    Vec3 weighted = v_mul(radii, vec3(off_symmetry(point.x, least), off_symmetry(point.y, least),
                                      off_symmetry(point.z, least)));
    double shift = v_largest(v_sub(v_abs(weighted), excess));
    Vec3 on_sphere = v_all(0);
    for (int step = 0; step < SEARCH_STEPS; step++) {
        Vec3 divisor = v_add(excess, v_all(shift));
        on_sphere = v_div(weighted, divisor);
        double length2 = v_length2(on_sphere);
        double too_long = sqrt(length2) - 1;
        if (too_long <= 2 * DBL_EPSILON) break;
        shift += too_long * length2 / v_dot(on_sphere, v_div(on_sphere, divisor));
    }
    Vec3 normal = v_unit(v_div(on_sphere, radii));
    if (fabs(normal.x) < DBL_EPSILON) normal.x = 0;
    if (fabs(normal.y) < DBL_EPSILON) normal.y = 0;
    if (fabs(normal.z) < DBL_EPSILON) normal.z = 0;
    return gap_from_plane(normal, v_dot(normal, point) - v_length(v_mul(radii, normal)), point);
}

static Gap point_to_convex(const Convex *convex, Vec3 point) {
    Vec3 size = convex->size;
    switch (convex->kind) {
    case CONVEX_BOX: return point_to_box(size, point);
    case CONVEX_ELLIPSOID: return point_to_ellipsoid(size, point);
    default: return point_to_lathed(convex, point);
    }
}

Gap am_convex_point_gap(const Convex *convex, Vec3 point) {
    Gap gap = point_to_convex(convex, mat_unapply(&convex->axes, v_sub(point, convex->centre)));
    gap.normal = mat_apply(&convex->axes, gap.normal);
    gap.point = v_add(convex->centre, mat_apply(&convex->axes, gap.point));
    return gap;
}
