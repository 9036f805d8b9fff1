/* A seeded fairground, built on the rig: a grid with every role, props that move and stop, and
 * players with any settings. All that happens in it follows from the seed and the world's tick. */
#ifndef TESTS_STATE_FAIR_H
#define TESTS_STATE_FAIR_H

#include "support/scenery.h"

enum { FAIR_PROPS = 14, FAIR_PLAYERS = 8, FAIR_TICKS = 120 };

/* Prop i has the key, or the host's id, FAIR_FIRST_PROP + i. */
enum { FAIR_GRID = 1, FAIR_SOURCE, FAIR_FIRST_PROP };

typedef struct Fair {
    amble_world *world;
    uint64_t seed;
    bool hosted; /* the props are a host's bodies, not colliders */
    double dt;
    amble_shape_id grid;
    amble_walk_result results[FAIR_PLAYERS];
} Fair;

/* The grid is dug as it was by `tick`. Everything else is as it was at first. */
void fair_open(Fair *fair, uint64_t seed, bool hosted, uint64_t tick);
void fair_step(Fair *fair);

#endif
