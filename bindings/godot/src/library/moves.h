/* Moves that are written as scripts: AmbleMove, and the AmbleTick that it is given. */
#ifndef AMBLE_GODOT_MOVES_H
#define AMBLE_GODOT_MOVES_H

#include "library/calls.h"

typedef struct Moves {
    Variant list; /* an Array, which a script may change at any time; nil until it is needed */
    NodeOf *node_of;
} Moves;

typedef struct Tick {
    Handle handle;
    Variant data; /* an Array, once a script has asked for it; copied back after the callback */
} Tick;

extern const Class MOVE;

/* An array for the caller to free. */
Property *tick_properties(void);

Variant moves_list(Moves *moves);
/* False, with no change, unless all the items are AmbleMoves or null. */
bool moves_assign(Moves *moves, Variant array);
bool moves_any(const Moves *moves);
/* One move that runs them all in order, as long as `moves` lasts. */
amble_custom_move moves_as_one(Moves *moves);

/* A state's `data`, as an Array of floats. Bad input prints an error, and changes nothing. */
Variant data_out(Arena *arena, const amble_state *state);
void data_in(Variant given, amble_state *state);

#endif
