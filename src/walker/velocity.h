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

typedef enum Among { AMONG_FIRM = 1, AMONG_YIELDING = 2, AMONG_ALL = 3 } Among;

/* What the limits of the last run leave of a velocity. */
Vec3 am_clipped(const Walk *walk, Vec3 velocity, Vec3 unsteered, Among among);

/* `expected`, which is what they leave of `asked`; or else how it really went. `diversions` is the
 * state's count from before this part. */
Vec3 am_as_travelled(const Walk *walk, Vec3 asked, Vec3 unsteered, Vec3 expected,
                     uint32_t diversions);

#endif
