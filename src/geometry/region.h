/* All that is within reach of a body's core on its path, as a cull in a shape's own frame. A body
 * touches little of what is in its box: of a floor, only what is under its axis. */
#ifndef AM_GEOMETRY_REGION_H
#define AM_GEOMETRY_REGION_H

#include "geometry/piece.h"

typedef struct Region {
    Mat3 axes;   /* from the shape's frame to the core's, with its scale */
    Vec3 offset; /* of the shape's origin from the core's centre, at the start */
    Vec3 half, delta;
    double reach; /* with room for rounding */
} Region;

/* The region in the frame of a placed shape. */
static inline Region region_unplaced(const Region *region, const Placement *placement) {
    Mat3 scaled = {place_vector(placement, vec3(1, 0, 0)), place_vector(placement, vec3(0, 1, 0)),
                   place_vector(placement, vec3(0, 0, 1))};
    Vec3 shift = mat_apply(&region->axes, placement->offset);
    double rounding =
        64 * DBL_EPSILON * (v_largest(v_abs(shift)) + v_largest(v_abs(region->offset)));
    return (Region){mat_multiply(&region->axes, &scaled), v_add(region->offset, shift),
                    region->half, region->delta, region->reach + rounding};
}

/* A plane that may part a path from something small at `point`: the one across the way to that
 * point from about the nearest place on the path. Its normal is not unit, and may be zero. */
HOT Plane plane_beside_path(Vec3 half, Vec3 delta, Vec3 point) {
    Vec3 away = v_sub(point, clamp_to_half(point, half));
    double length2 = v_length2(delta) + DBL_MIN;
    point = v_along(point, delta, -clamp(v_dot(away, delta), 0, length2) / length2);
    away = v_sub(point, clamp_to_half(point, half));
    return (Plane){away, positive_part(v_dot(away, delta)) + core_extent(half, away)};
}

/* For the least dot product of something with that plane's normal. */
HOT bool is_past_plane(const Plane *plane, double least, double reach) {
    double apart = least - plane->offset;
    return apart * fabs(apart) > reach * reach * v_length2(plane->normal);
}

/* A null region touches everything. */
HOT bool region_touches(const Region *region, const Aabb *box) {
    if (!region) return true;
    Vec3 centre = v_add(mat_apply(&region->axes, aabb_centre(*box)), region->offset);
    Plane plane = plane_beside_path(region->half, region->delta, centre);
    /* The factor is room for the rounding of a huge box. */
    double extent =
        (1 + 1e-9) * core_extent(aabb_half(*box), mat_unapply(&region->axes, plane.normal));
    return !is_past_plane(&plane, v_dot(plane.normal, centre) - extent, region->reach);
}

/* Whether a sweep surely stays `reach` from a triangle until `time`. It suits a small one. */
HOT bool triangle_is_passed(const Triangle *triangle, const Sweep *sweep, double time,
                            double reach) {
    Vec3 middle = v_scale(
        v_add(v_add(triangle->corner[0], triangle->corner[1]), triangle->corner[2]), 1.0 / 3);
    Plane plane =
        plane_beside_path(sweep->half, v_scale(sweep->delta, time), v_sub(middle, sweep->from));
    double least =
        -triangle_extent(triangle, v_neg(plane.normal)) - v_dot(plane.normal, sweep->from);
    return is_past_plane(&plane, least, reach);
}

#endif
