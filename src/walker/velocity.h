/* What velocity.c and diversion.c share. */
#ifndef AM_WALKER_VELOCITY_H
#define AM_WALKER_VELOCITY_H

#include "mover/stages.h"
#include "walker/walk.h"

/* The share of a velocity by which travel may differ from it, as an arc does from its chord. */
#define TRAVEL_SLACK 0.15

/* The velocity of a limit's surface, relative to what the body inherits. */
static inline Vec3 relative_velocity(const Limit *limit, Vec3 inherited) {
    return limit->kind == LIMIT_STALL ? v_all(0) : v_sub(limit->velocity, inherited);
}

/* The rise of a body whose fall has been stopped: none of its own, and none that it inherits. */
static inline double rise_of_a_stop(const amble_tick *tick) {
    return min_of(-tick->inherited.y, 0);
}

/* After so many parts on end that went otherwise than their planes said, the planes are wrong. */
enum { MOST_DIVERSIONS = 4 };

/* Adds this part to those `before` it. Returns whether the travel now counts as it is. */
static inline bool count_diversion(const amble_tick *tick, uint32_t before) {
    tick->state->diversions = (uint16_t)(before < MOST_DIVERSIONS ? before + 1 : MOST_DIVERSIONS);
    return tick->state->diversions == MOST_DIVERSIONS;
}

typedef enum Among { AMONG_FIRM = 1, AMONG_YIELDING = 2, AMONG_ALL = 3 } Among;

/* What the limits of the last run leave of a velocity. */
Vec3 am_clipped(const Walk *walk, Vec3 velocity, Vec3 unsteered, Among among);

/* `expected`, which is what they leave of `asked`; or else how it really went. `diversions` is the
 * state's count from before this part. */
Vec3 am_as_travelled(const Walk *walk, Vec3 asked, Vec3 unsteered, Vec3 expected,
                     uint32_t diversions);

#endif
