/* Moving a world's origin, for the public call and for a restore. */
#ifndef AM_STATE_ORIGIN_H
#define AM_STATE_ORIGIN_H

#include "world/world.h"

/* Whether all that is in the world stays in range about another origin. */
bool am_origin_fits(const amble_world *world, Vec3 origin);

/* The origin must fit. Cannot fail. */
void am_origin_set(amble_world *world, Vec3 origin);

#endif
