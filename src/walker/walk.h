/* One walker's tick in progress: the public amble_tick, and what lies behind it. */
#ifndef AM_WALKER_WALK_H
#define AM_WALKER_WALK_H

#include "moves/moves.h"
#include "volume/volume.h"
#include "walker/walker.h"

typedef struct Walk {
    amble_tick tick; /* first, so that the one leads to the other */
    Transaction *transaction;
    const Mover *mover;
    Move *move;
    bool crouched; /* the stance that the mover has */
    bool dry;      /* it is sure to touch no water and no ladder where it is */
} Walk;

static inline Walk *walk_of(const amble_tick *tick) { return (Walk *)tick; }

/* So that a walker at rest has the same bits whether or not its ticks are skipped. */
static inline Vec3 without_minus_zero(Vec3 v) { return v_add(v, v_all(0)); }

static inline PlacedBody placed_body_of(const Transaction *transaction) {
    const Mover *mover = &transaction->mover;
    return (PlacedBody){mover->view, mover->body, mover->stance, transaction->move.feet,
                        mover->scope.time};
}

/* It gathers nothing, and so may say no of a body that is. */
static inline bool is_surely_dry(const Transaction *transaction) {
    if (USUALLY(!transaction->world->volume_holders)) return true;
    const Mover *mover = &transaction->mover;
    Aabb core = aabb_about(centre_of(mover, &transaction->move), mover->stance.half);
    return !view_may_hold(mover->view, WATER_AND_LADDERS, core,
                          mover->body->rounding + mover->body->tolerance.height);
}

static inline amble_status check_plan(const amble_tick *tick, double longest) {
    REQUIRE(tick->dt > 0 && tick->dt <= longest, "dt",
            "of a tick may only be shortened, and not to 0");
    double sum =
        v_bound(tick->velocity) + v_bound(tick->travel) + v_bound(tick->inherited) * (1 + tick->dt);
    if (USUALLY(sum < AMBLE_MAX_COORDINATE / 2)) return AMBLE_OK;
    double drift2 = v_length2(tick->inherited);
    REQUIRE(v_length2(tick->velocity) + drift2 < ENDLESS, "velocity",
            "of a tick, and what it inherits, must stay finite");
    REQUIRE(v_length2(tick->travel) + drift2 * tick->dt * tick->dt <=
                AMBLE_MAX_COORDINATE * AMBLE_MAX_COORDINATE,
            "dt", "must be short enough that a tick moves the character by at most 1e9");
    return AMBLE_OK;
}

/* `taken` is set if one of them is a mode that takes the tick. */
amble_status am_plan_custom_moves(Walk *walk, bool *taken);
amble_status am_follow_custom_moves_up(Walk *walk);

void am_measure_water(Walk *walk);

/* Brings `dry`, `submerged` and `water_velocity` up to date. */
HOT void feel_water(Walk *walk) {
    walk->dry = is_surely_dry(walk->transaction);
    walk->tick.submerged = 0;
    walk->tick.water_velocity = v_all(0);
    if (RARELY(!walk->dry)) am_measure_water(walk);
}

/* Takes from the velocities what the limits of the last run have stopped, and notes whether it is
 * sliding. `unsteered` is the horizontal velocity that it had before that run was planned. */
void am_clip_velocity(Walk *walk, Vec3 unsteered);

/* Whether one of those limits is a ceiling that stopped it rising. */
bool am_head_is_held(const Walk *walk);

/* Above the feet. */
double am_eye_above_feet(const Character *character);

/* Fills all of `result` but `move`, with no events. */
void am_walker_describe(const Character *character, double submerged, bool eye_in_water,
                        amble_walk_result *result);

#endif
