/* The kernels of the pieces that have flat faces, behind piece.h and sweep.h. */
#ifndef AM_GEOMETRY_FLAT_H
#define AM_GEOMETRY_FLAT_H

#include "geometry/sweep.h"

Gap am_box_gap(const Box *box, Vec3 half, Vec3 centre);
Screen am_box_screen(const Box *box, const Sweep *sweep, Hit *hit, Rest *rest);
Vec3 am_box_face(const Box *box, Vec3 point, Vec3 normal, double slack);

/* A core against the plane of a face, over a sweep. */
typedef struct FacePass {
    Vec3 normal;   /* towards the core's centre */
    double start;  /* the distance at first */
    double change; /* over the whole sweep */
} FacePass;

/* For a centre that is `height` along the normal above the plane. */
static inline FacePass face_pass(Vec3 normal, double height, const Sweep *sweep) {
    normal = v_scale(normal, copysign(1, height));
    return (FacePass){normal, fabs(height) - core_extent(sweep->half, normal),
                      v_dot(normal, sweep->delta)};
}

static inline bool pass_stays_clear(const FacePass *pass, const Sweep *sweep) {
    return min_of(pass->start, pass->start + pass->change) >= sweep->graze;
}

/* For a pass that stays clear: whether it ends on the plane, and that is a kind to rest on. */
static inline bool pass_rests(const FacePass *pass, const Sweep *sweep, const Rest *rest) {
    return (pass->normal.y >= rest->least_rise) &
           (pass->start + pass->change <= sweep->reach + sweep_band(sweep));
}

static inline bool pass_enters(const FacePass *pass, const Sweep *sweep) {
    return (pass->start >= 0) & (pass->change < -least_approach(sweep));
}

static inline double pass_time(const FacePass *pass, const Sweep *sweep) {
    if (pass->start <= sweep->reach + sweep_precision(sweep)) return 0;
    return (sweep->reach - pass->start) / pass->change;
}

/* The gap to the plane at a time. It is the face's too, if its point is on the face. */
HOT Gap pass_gap(const FacePass *pass, const Sweep *sweep, double time) {
    double distance = pass->start + time * pass->change;
    Vec3 nearest =
        v_sub(v_along(sweep->from, sweep->delta, time), core_support(sweep->half, pass->normal));
    return (Gap){distance, pass->normal, v_along(nearest, pass->normal, -distance), FEATURE_FACE};
}

#endif
