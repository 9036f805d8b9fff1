/* The kernels of a triangle. Those on its face are here, to be inlined into a sweep's loop. */
#ifndef AM_GEOMETRY_TRIANGLE_H
#define AM_GEOMETRY_TRIANGLE_H

#include "geometry/flat.h"

Gap am_triangle_gap(const Triangle *triangle, Vec3 half, Vec3 centre);

/* For a point in the triangle's plane, a multiple of each corner's weight in it: negative if the
 * point is beyond the edge across from that corner. Two triangles of a floor get opposite values
 * for an edge that they share, so no point falls between them. */
HOT Vec3 triangle_weights(const Triangle *triangle, Vec3 point) {
    Vec3 normal = triangle->normal;
    Vec3 a = v_sub(triangle->corner[0], point);
    Vec3 b = v_sub(triangle->corner[1], point);
    Vec3 c = v_sub(triangle->corner[2], point);
    Vec3 x = vec3(a.x, b.x, c.x);
    Vec3 z = vec3(a.z, b.z, c.z);
    if (fabs(normal.y) > 0.5) return v_scale(v_cross(z, x), normal.y);
    /* A wall is seen from the front. */
    return v_cross(v_sub(v_scale(x, normal.z), v_scale(z, normal.x)), vec3(a.y, b.y, c.y));
}

/* Seen from far enough, a triangle's weights all round to zero. */
HOT bool weights_cover(Vec3 weights) { return v_smallest(weights) >= 0 && v_largest(weights) > 0; }

HOT bool triangle_covers(const Triangle *triangle, Vec3 point) {
    return weights_cover(triangle_weights(triangle, point));
}

/* Whether a box is wholly off a triangle's plane, or beyond one of its edges. */
HOT bool triangle_misses_box(const Triangle *triangle, Vec3 centre, Vec3 half) {
    const Vec3 *corner = triangle->corner;
    bool misses = fabs(v_dot(triangle->normal, v_sub(centre, corner[0]))) >
                  core_extent(half, triangle->normal);
    for (int i = 0; i < 3; i++) {
        Vec3 outward = v_cross(v_sub(corner[(i + 1) % 3], corner[i]), triangle->normal);
        misses |= v_dot(outward, v_sub(centre, corner[i])) > core_extent(half, outward);
    }
    return misses;
}

/* The gap is no less than that across the triangle's plane, or along an axis of the core's. */
HOT bool triangle_is_beyond(const Triangle *triangle, Vec3 half, Vec3 centre, double distance) {
    const Vec3 *corner = triangle->corner;
    double height = fabs(v_dot(triangle->normal, v_sub(centre, corner[0])));
    if (height - core_extent(half, triangle->normal) >= distance && !v_is_zero(triangle->normal))
        return true;
    Aabb box = aabb_with(aabb_spanning(corner[0], corner[1]), corner[2]);
    Vec3 apart = v_sub(v_max(v_sub(box.min, centre), v_sub(centre, box.max)), half);
    return v_largest(apart) >= distance ||
           (distance > 0 && v_length2(v_max(apart, v_all(0))) >= distance * distance);
}

/* Whether, seen from above, a segment's whole sweep stays its reach outside one of the edges. */
HOT bool triangle_is_aside(const Triangle *triangle, const Sweep *sweep) {
    const Vec3 *corner = triangle->corner;
    Vec3 edges[3] = {v_sub(corner[1], corner[0]), v_sub(corner[2], corner[1]),
                     v_sub(corner[0], corner[2])};
    bool aside = false;
    for (int i = 0; i < 3; i++) {
        /* Asked of each edge: an upright one points anywhere in plan, by rounding. */
        double outward = -copysign(1, v_cross(edges[i], edges[(i + 1) % 3]).y);
        /* Both are distances times the edge's length. */
        double start = outward * v_cross(edges[i], v_sub(sweep->from, corner[i])).y;
        double least = min_of(start, start + outward * v_cross(edges[i], sweep->delta).y);
        double length2 = edges[i].x * edges[i].x + edges[i].z * edges[i].z;
        aside |= least * fabs(least) > sweep->reach * sweep->reach * length2;
    }
    return aside;
}

/* The three parts of screening a face. The triangle is in its shape's frame, whose scale is even.
 */

/* For a core that is no box, and starts at `from` in that frame. */
HOT FacePass segment_pass(Vec3 normal, Vec3 corner, Vec3 from, const Placement *placement,
                          const Sweep *sweep) {
    double height = v_dot(normal, v_sub(from, corner));
    if (placement->scaled) height *= placement->scale.x;
    if (placement->turned) normal = mat_apply(&placement->rotation, normal);
    double side = copysign(1, height);
    return (FacePass){v_scale(normal, side), fabs(height) - sweep->half.y * fabs(normal.y),
                      side * v_dot(normal, sweep->delta)};
}

/* For a pass that enters the plane. */
HOT Screen triangle_meet(const Triangle *triangle, const Placement *placement, const FacePass *pass,
                         const Sweep *sweep, Hit *hit) {
    double time = pass_time(pass, sweep);
    if (time >= hit->time) return SCREEN_MISS;
    Gap gap = pass_gap(pass, sweep, time);
    if (!triangle_covers(triangle, unplace_point(placement, gap.point))) return SCREEN_UNSURE;
    *hit = (Hit){time, gap};
    return SCREEN_HIT;
}

/* For a pass that ends resting on the plane. */
HOT Screen triangle_support(const Triangle *triangle, const Placement *placement,
                            const FacePass *pass, const Sweep *sweep, Rest *rest) {
    Gap gap = pass_gap(pass, sweep, 1);
    if (!triangle_covers(triangle, unplace_point(placement, gap.point))) return SCREEN_MISS;
    rest->gap = gap;
    return SCREEN_RESTS;
}

/* All three. The triangle has a normal, or else the pass does not stay clear. */
HOT Screen triangle_screen(const Triangle *triangle, const Placement *placement,
                           const FacePass *pass, const Sweep *sweep, Hit *hit, Rest *rest) {
    if (pass_stays_clear(pass, sweep)) {
        return pass_rests(pass, sweep, rest)
                   ? triangle_support(triangle, placement, pass, sweep, rest)
                   : SCREEN_MISS;
    }
    return pass_enters(pass, sweep) ? triangle_meet(triangle, placement, pass, sweep, hit)
                                    : SCREEN_UNSURE;
}

#endif
