/* The kernels of triangle.h and flat.h on four triangles at once, for a core that is no box. */
#ifndef AM_GEOMETRY_TRIANGLE_QUAD_H
#define AM_GEOMETRY_TRIANGLE_QUAD_H

#include "geometry/sweep.h"
#include "math/quad.h"

#ifdef QUADS

typedef struct QuadTriangle {
    QuadVec corner[3];
    QuadVec normal;
} QuadTriangle;

typedef struct QuadPass {
    QuadVec normal;
    Quad start, change;
} QuadPass;

typedef struct QuadGap {
    Quad distance;
    QuadVec normal, point;
} QuadGap;

/* With `shifted`, the placement is known to be neither turned nor scaled. */

QUAD_HOT QuadVec quad_place(QuadVec point, const Placement *placement, bool shifted) {
    if (!shifted && placement->scaled) point = qv_scale(point, q_all(placement->scale.x));
    if (!shifted && placement->turned) point = qv_apply(&placement->rotation, point);
    return qv_add(point, qv_all(placement->offset));
}

QUAD_HOT QuadVec quad_unplace(QuadVec point, const Placement *placement, bool shifted) {
    point = qv_sub(point, qv_all(placement->offset));
    if (!shifted && placement->turned) point = qv_unapply(&placement->rotation, point);
    if (shifted || !placement->scaled) return point;
    Quad scale = q_all(placement->scale.x);
    return (QuadVec){q_div(point.x, scale), q_div(point.y, scale), q_div(point.z, scale)};
}

QUAD_HOT QuadPass quad_segment_pass(const QuadTriangle *four, Vec3 from, const Placement *placement,
                                    bool shifted, const Sweep *sweep) {
    QuadVec normal = four->normal;
    Quad height = qv_dot(normal, qv_sub(qv_all(from), four->corner[0]));
    if (!shifted && placement->scaled) height = q_scale(height, placement->scale.x);
    if (!shifted && placement->turned) normal = qv_apply(&placement->rotation, normal);
    return (QuadPass){
        {q_flip(normal.x, height), q_flip(normal.y, height), q_flip(normal.z, height)},
        q_sub(q_abs(height), q_scale(q_abs(normal.y), sweep->half.y)),
        q_flip(qv_dot(normal, qv_all(sweep->delta)), height)};
}

QUAD_HOT Quad quad_pass_is_close(const QuadPass *pass, const Sweep *sweep) {
    return q_less(q_min(pass->start, q_add(pass->start, pass->change)), q_all(sweep->graze));
}

QUAD_HOT Quad quad_pass_rests(const QuadPass *pass, const Sweep *sweep, const Rest *rest) {
    return q_and(
        q_at_most(q_all(rest->least_rise), pass->normal.y),
        q_at_most(q_add(pass->start, pass->change), q_all(sweep->reach + sweep_band(sweep))));
}

QUAD_HOT Quad quad_pass_enters(const QuadPass *pass, const Sweep *sweep) {
    return q_and(q_at_most(q_all(0), pass->start),
                 q_less(pass->change, q_all(-least_approach(sweep))));
}

/* For the passes that meet their planes; 1 for the others. Mostly none has any way to go. */
QUAD_HOT Quad quad_pass_time(const QuadPass *pass, const Sweep *sweep) {
    Quad meets = q_and(quad_pass_is_close(pass, sweep), quad_pass_enters(pass, sweep));
    Quad travels = q_and(meets, q_less(q_all(sweep->reach + sweep_precision(sweep)), pass->start));
    Quad time = q_unless(meets, q_all(1));
    if (!q_bits(travels)) return time;
    Quad change = q_choose(travels, pass->change, q_all(1));
    return q_choose(travels, q_div(q_sub(q_all(sweep->reach), pass->start), change), time);
}

QUAD_HOT QuadGap quad_pass_gap(const QuadPass *pass, const Sweep *sweep, Quad time) {
    Quad distance = q_add(pass->start, q_mul(time, pass->change));
    QuadVec nearest = qv_add(qv_all(sweep->from), qv_scale(qv_all(sweep->delta), time));
    Quad leans = q_less(q_all(0), q_abs(pass->normal.y));
    nearest.y = q_sub(nearest.y, q_and(leans, q_flip(q_all(fabs(sweep->half.y)), pass->normal.y)));
    return (QuadGap){distance, pass->normal, qv_sub(nearest, qv_scale(pass->normal, distance))};
}

QUAD_HOT Gap quad_gap_lane(const QuadGap *gap, uint32_t lane) {
    return (Gap){q_lane(gap->distance, lane), qv_lane(&gap->normal, lane),
                 qv_lane(&gap->point, lane), FEATURE_FACE};
}

/* The weights differ from triangle_weights' by a positive factor, which leaves their signs. */
QUAD_HOT Quad quad_covers(const QuadTriangle *four, QuadVec point) {
    Quad is_floor = q_less(q_all(0.5), q_abs(four->normal.y));
    Quad of_x = q_unless(is_floor, four->normal.z);
    Quad of_z = q_choose(is_floor, q_flip(q_all(-1), four->normal.y), four->normal.x);
    Quad u[3], v[3];
    for (int i = 0; i < 3; i++) {
        QuadVec corner = qv_sub(four->corner[i], point);
        u[i] = q_cross(corner.x, of_x, corner.z, of_z);
        v[i] = q_choose(is_floor, corner.x, corner.y);
    }
    Quad a = q_cross(u[1], v[2], u[2], v[1]);
    Quad b = q_cross(u[2], v[0], u[0], v[2]);
    Quad c = q_cross(u[0], v[1], u[1], v[0]);
    return q_and(q_at_most(q_all(0), q_min(a, q_min(b, c))),
                 q_less(q_all(0), q_max(a, q_max(b, c))));
}

QUAD_HOT Quad quad_is_behind(const QuadVec corner[3], const Parting *parting) {
    QuadVec normal = qv_all(parting->normal);
    Quad extent = q_max(qv_dot(corner[0], normal),
                        q_max(qv_dot(corner[1], normal), qv_dot(corner[2], normal)));
    return q_at_most(extent, q_all(parting->offset));
}

QUAD_HOT Quad quad_is_aside(const QuadVec corner[3], const Sweep *sweep) {
    QuadVec edges[3] = {qv_sub(corner[1], corner[0]), qv_sub(corner[2], corner[1]),
                        qv_sub(corner[0], corner[2])};
    Quad aside = q_all(0);
    for (int i = 0; i < 3; i++) {
        Quad outward = q_xor(qv_cross_y(edges[i], edges[(i + 1) % 3]), q_all(-0.0));
        Quad start = q_flip(qv_cross_y(edges[i], qv_sub(qv_all(sweep->from), corner[i])), outward);
        Quad change = q_flip(qv_cross_y(edges[i], qv_all(sweep->delta)), outward);
        Quad least = q_min(start, q_add(start, change));
        Quad length2 = q_length2(edges[i].x, edges[i].z);
        aside = q_or(aside, q_less(q_scale(length2, sweep->reach * sweep->reach),
                                   q_mul(least, q_abs(least))));
    }
    return aside;
}

#endif
#endif
