/* What the stages share of the sizes that count as small. Lengths follow the body: see Tolerances
 * in character/body.h. One that a single file needs is at the top of that file. */
#ifndef AM_MOVER_TOLERANCES_H
#define AM_MOVER_TOLERANCES_H

#include "character/body.h"

/* A contact whose normal rises no more than this is upright: too steep to follow like a ramp. */
#define UPRIGHT_RISE 0.02

/* A face that rises less than this, 6 degrees from upright, is fallen along and not slid down. */
#define LEAST_SLIDING_RISE 0.1

/* A rise smaller than this share of the move is the rounding of a game's float vectors. */
#define RISE_ROUNDING 1e-6

/* Normals nearer than this, as 1 - cosine, are those of one contact that was found twice. */
#define SAME_NORMAL 1e-9

/* Settling may slide this share of the radius beyond where the move could have gone. More is a
 * fall. */
#define LONGEST_SKID (1.0 / 30)

/* The longest stride of the methods that go in strides: too short to pass through anything. */
static inline double longest_stride(const Body *body) { return body->radius / 2; }

/* Of walkable ground, over a horizontal length. */
static inline double steepest_rise(const Body *body, double length) {
    return length * body->slope_sine / body->walkable_rise;
}

/* Nearer to the core than this, a surface is inside the shape itself. */
static inline double overlap_reach(const Body *body) {
    return body->rounding - body->tolerance.clear;
}

/* Nearer than this, it is inside the skin, and recovery pushes the body out. */
static inline double skin_reach(const Body *body) { return body->reach - body->tolerance.clear; }

/* A body counts as clear where a probe finds nothing within the first of these, and stays so while
 * its sweeps find nothing within the second. The bands between them and skin_reach keep rounding
 * from changing the answer while that is trusted. */
static inline double clear_reach(const Body *body) {
    return body->reach - 0.75 * body->tolerance.clear;
}
static inline double still_clear_reach(const Body *body) {
    return body->reach - 0.5 * body->tolerance.clear;
}

static inline bool is_a_leg(const Body *body, Vec3 leg) {
    return v_length2(leg) > body->tolerance.leg * body->tolerance.leg;
}

#endif
