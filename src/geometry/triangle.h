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

HOT bool triangle_covers(const Triangle *triangle, Vec3 point) {
    return v_smallest(triangle_weights(triangle, point)) >= 0;
}

/* The face of a triangle that is shifted by `offset`. A caller that knows the core to be no box
 * says so, with a constant. */
HOT Screen triangle_screen(const Triangle *triangle, Vec3 offset, bool may_be_box,
                           const Sweep *sweep, Hit *hit, Rest *rest) {
    Vec3 normal = triangle->normal;
    double height = v_dot(normal, v_sub(v_sub(sweep->from, offset), triangle->corner[0]));
    double side = copysign(1, height);
    double extent = may_be_box ? core_extent(sweep->half, normal) : sweep->half.y * fabs(normal.y);
    FacePass pass = {v_scale(normal, side), fabs(height) - extent,
                     side * v_dot(normal, sweep->delta)};
    double time = 1;
    bool clear = pass_stays_clear(&pass, sweep);
    if (clear) {
        if (may_be_box && pass.start <= 0 && v_is_zero(normal)) return SCREEN_UNSURE;
        if (!pass_rests(&pass, sweep, rest)) return SCREEN_MISS;
    } else {
        if (!pass_enters(&pass, sweep)) return SCREEN_UNSURE;
        time = pass_time(&pass, sweep);
        if (time >= hit->time) return SCREEN_MISS;
    }
    Gap gap = pass_gap(&pass, sweep, time);
    if (!triangle_covers(triangle, v_sub(gap.point, offset)))
        return clear ? SCREEN_MISS : SCREEN_UNSURE;
    if (clear) {
        rest->gap = gap;
        return SCREEN_RESTS;
    }
    *hit = (Hit){time, gap};
    return SCREEN_HIT;
}

#endif
