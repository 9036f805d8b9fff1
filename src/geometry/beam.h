/* The path of a cast, as a cull: a long slanted one touches little of what is in its box. */
#ifndef AM_GEOMETRY_BEAM_H
#define AM_GEOMETRY_BEAM_H

#include "math/transform.h"

/* A box that moves from `from` by `delta`. `half` includes room for rounding. */
typedef struct Beam {
    Vec3 from, delta, half;
    Vec3 pace; /* 1 / delta */
} Beam;

static inline double beam_pace(double delta) { return fabs(delta) > 1e-200 ? 1 / delta : 1e200; }

static inline Beam beam_along(Vec3 from, Vec3 delta, Vec3 half) {
    double rounding = 16 * DBL_EPSILON * (v_largest(v_abs(from)) + v_largest(v_abs(delta)));
    return (Beam){from,
                  delta,
                  v_add(half, v_all(rounding)),
                  {beam_pace(delta.x), beam_pace(delta.y), beam_pace(delta.z)}};
}

/* The beam in a placed shape's own frame, kept in `room`. Null stays null. */
static inline const Beam *beam_unplaced(const Beam *beam, const Placement *placement, Beam *room) {
    if (!beam) return NULL;
    Mat3 spread = mat_abs(&placement->rotation);
    Vec3 half = placement->turned ? mat_unapply(&spread, beam->half) : beam->half;
    if (placement->scaled) half = v_div(half, v_abs(placement->scale));
    *room = beam_along(unplace_point(placement, beam->from), unplace_vector(placement, beam->delta),
                       half);
    return room;
}

/* The times, from 0 to 1, between which it is in a box that is not empty. False if there are none.
 */
static inline bool beam_times(const Beam *beam, const Aabb *box, double *enter, double *leave) {
    Vec3 low = v_mul(v_sub(v_sub(box->min, beam->from), beam->half), beam->pace);
    Vec3 high = v_mul(v_add(v_sub(box->max, beam->from), beam->half), beam->pace);
    *enter = max_of(v_largest(v_min(low, high)), 0);
    *leave = min_of(v_smallest(v_max(low, high)), 1);
    return *enter <= *leave;
}

/* A null beam touches everything. */
static inline bool beam_touches(const Beam *beam, const Aabb *box) {
    double enter;
    double leave;
    return !beam || beam_times(beam, box, &enter, &leave);
}

/* The part of a box that it may touch, which may be empty. */
static inline Aabb beam_part_of(const Beam *beam, Aabb box) {
    double enter;
    double leave;
    if (!beam || aabb_is_empty(box)) return box;
    if (!beam_times(beam, &box, &enter, &leave)) return aabb_empty();
    Aabb path = aabb_spanning(v_along(beam->from, beam->delta, enter),
                              v_along(beam->from, beam->delta, leave));
    return aabb_common(box, aabb_grown(path, beam->half));
}

#endif
