/* The walker, for those who run a mover themselves. */
#ifndef AM_WALKER_WALKER_H
#define AM_WALKER_WALKER_H

#include <amble/walker.h>

#include "mover/mover.h"

/* Checks a user's input, which must not be null. */
amble_status am_input_check(const amble_input *input);

/* One tick of a checked input, with dt above 0, between am_mover_begin and am_mover_finish. It runs
 * the mover, and fills all of `result` but `move`. `result` may be null. A failure comes out of
 * am_mover_finish. */
void am_walker_tick(Mover *mover, const amble_input *input, double dt, amble_walk_result *result);

/* Fills all of `result` but `move` for the body as the mover has it, with no events: for a plain
 * move, between am_mover_run and am_mover_finish. */
void am_walker_describe(Mover *mover, amble_walk_result *result);

/* The same, for a body that is known to be dry. */
void am_walker_describe_dry(const Character *character, const amble_state *state,
                            amble_walk_result *result);

/* Fills all of `result` for a character as it stands, outside any move. It only reads them. */
amble_status am_walker_inspect(const amble_world *world, const Character *character,
                               amble_walk_result *result);

#endif
