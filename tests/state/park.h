/* A small level, built on the rig, with a lift, a turntable, a pool, a ladder and a sensor, where a
 * few characters walk by a fixed script. */
#ifndef TESTS_STATE_PARK_H
#define TESTS_STATE_PARK_H

#include "support/scenery.h"

enum { PLAYERS = 10, SAVE_CAPACITY = 16384 };

/* The keys of the colliders. A character's is 1 + its place in the results. */
enum { FLOOR = 1, LIFT, TURNTABLE, POOL, TOWER, LADDER, GATE, CURTAIN, BELT };

/* `backwards` creates everything in the opposite order, and gives the characters other places,
 * settings and filters, for a restore to put right. `def` may be null. */
amble_world *park_create(const amble_world_def *def, bool backwards);

/* Plays one tick. What happens follows from the world's own tick. */
amble_status park_step(amble_world *world, amble_walk_result results[PLAYERS]);

#endif
