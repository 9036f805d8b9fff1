/* Where a character was before this tick, for drawing it between ticks. It is no part of the state,
 * and no move reads it. */
#ifndef AM_CHARACTER_TRAIL_H
#define AM_CHARACTER_TRAIL_H

#include "world/world.h"

typedef struct Snapshot {
    uint64_t stamp; /* 1 + the world's tick when it was taken; 0 if it never was */
    uint64_t flags;
    Vec3 position, up, facing;
    double eye_offset, crouch_offset;
    uint64_t ground_body;
    amble_pose ground_pose; /* only of a host's body: a collider knows its own */
} Snapshot;

typedef struct Trail {
    bool turned;       /* the game has changed its up or facing since its last move, */
    Snapshot start;    /* at the start of its last tick */
    Snapshot unturned; /* before that turn */
} Trail;

static inline void take_snapshot(Snapshot *snapshot, const amble_state *state, uint64_t tick) {
    snapshot->stamp = tick + 1;
    snapshot->flags = state->flags;
    snapshot->position = state->position;
    snapshot->up = state->up;
    snapshot->facing = state->facing;
    snapshot->eye_offset = state->eye_offset;
    snapshot->crouch_offset = state->crouch_offset;
    snapshot->ground_body = state->ground_body;
    if (RARELY(state->ground_body)) snapshot->ground_pose = state->ground_pose;
}

/* Whether a turn was made on this tick or the last, and so is yet to be drawn. */
static inline bool trail_has_turn(const Trail *trail, uint64_t tick) {
    return trail->turned && trail->unturned.stamp - tick <= 1;
}

static inline void trail_before_move(Trail *trail, const amble_state *state, uint64_t tick) {
    if (RARELY(trail->start.stamp == tick + 1) && tick > 0) {
        /* A later move of the same tick. */
    } else if (RARELY(trail_has_turn(trail, tick))) {
        trail->start = trail->unturned;
        trail->start.stamp = tick + 1;
    } else {
        take_snapshot(&trail->start, state, tick);
    }
    trail->turned = false;
}

/* Games turn a character both before they advance the world and after. */
static inline void trail_before_turn(Trail *trail, const amble_state *state, uint64_t tick) {
    if (!trail->start.stamp || trail_has_turn(trail, tick)) return;
    take_snapshot(&trail->unturned, state, tick);
    trail->turned = true;
}

static inline void trail_shift(Trail *trail, Vec3 offset) {
    trail->start.position = v_add(trail->start.position, offset);
    trail->start.ground_pose.position = v_add(trail->start.ground_pose.position, offset);
    trail->unturned.position = v_add(trail->unturned.position, offset);
    trail->unturned.ground_pose.position = v_add(trail->unturned.ground_pose.position, offset);
}

static inline void trail_forget(Trail *trail) {
    trail->start.stamp = 0;
    trail->turned = false;
}

#endif
