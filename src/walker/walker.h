/* The walker, for those who run a mover themselves. */
#ifndef AM_WALKER_WALKER_H
#define AM_WALKER_WALKER_H

#include <amble/walker.h>

#include "mover/mover.h"

/* Checks a user's input, which must not be null. */
amble_status am_input_check(const amble_input *input);

/* These run and finish a transaction that has begun. `result` may be null. The first is one tick of
 * a checked input, with dt above 0, and takes a copy of the changing part of the state; the second
 * is a plain move. */
amble_status am_walker_tick(Transaction *transaction, const amble_input *input,
                            const amble_state *before, amble_walk_result *result);
amble_status am_move_and_describe(Transaction *transaction, const MoveRequest *request,
                                  amble_walk_result *result);

/* All of a tick, for one that is not solid. */
amble_status am_walker_walk(amble_world *world, Character *walker, const amble_input *input,
                            double dt, amble_walk_result *result);

/* Makes a tick that is sure to change nothing, if this is one. */
bool am_walker_rests(amble_world *world, Character *walker, const amble_input *input, double dt,
                     amble_walk_result *result);

/* am_mover_rests, for one that is sure to be dry. */
bool am_rests_dry(amble_world *world, Character *character, const MoveRequest *request,
                  amble_walk_result *result);

/* Fills all of `result` for a character as it stands, outside any move. It only reads them. */
amble_status am_walker_inspect(const amble_world *world, const Character *character,
                               amble_walk_result *result);

#endif
