/* Calling a game's own moves, and checking what they leave behind. */
#include "walker/walk.h"

static bool is_amount(double value) { return value >= 0 && value <= DBL_MAX; }
static bool is_time(double value) { return value >= 0 && value <= AMBLE_MAX_COORDINATE; }

/* No tick may leave a state that could not be restored. */
static amble_status check_walker_state(const amble_state *state) {
    REQUIRE(is_time(state->coyote_left) && is_time(state->buffer_left) &&
                is_time(state->dash_cooldown) && is_time(state->steering_lock),
            "state", "of a tick must keep its timers from 0 to 1e9");
    REQUIRE(v_in_range(state->launch) && v_is_finite(state->pressing) &&
                v_in_range(state->downhill) && v_in_range(state->heading) &&
                v_in_range(vec3(state->move_left, state->rise_left, state->eye_offset)) &&
                is_finite(state->crouch_offset),
            "state", "of a tick must keep its lengths finite, and at most 1e9 in size");
    REQUIRE(state->flags < 2 * (uint64_t)AMBLE_STATE_LOST_LEDGE, "state",
            "of a tick must have no flags but amble_state_flag's");
    return AMBLE_OK;
}

static amble_status check_callback(Walk *walk, double longest) {
    amble_tick *tick = &walk->tick;
    TRY(walk->mover->view->status);
    TRY(check_plan(tick, longest));
    REQUIRE(is_amount(tick->top_speed), "top_speed", "of a tick must be finite, and not negative");
    REQUIRE(tick->accel >= 0, "accel", "of a tick must be a number, and not negative");
    REQUIRE(tick->turn_speed >= 0, "turn_speed", "of a tick must be a number, and not negative");
    REQUIRE(is_finite(tick->gravity), "gravity", "of a tick must be finite");
    REQUIRE(is_finite(tick->max_fall_speed), "max_fall_speed", "of a tick must be finite");
    REQUIRE(is_finite(tick->facing.y) && v_is_direction(horizontal(tick->facing)), "facing",
            "of a tick must be finite, and not along up");
    if (fabs(v_length2(tick->facing) - 1) > SPEED_ROUNDING || tick->facing.y != 0)
        tick->facing = v_direction(horizontal(tick->facing));
    REQUIRE(is_so(tick, AMBLE_STATE_CROUCHING) == walk->crouched, "state",
            "of a tick may be crouched only by amble_tick_crouch");
    return check_walker_state(tick->state);
}

amble_status am_plan_custom_moves(Walk *walk, bool *taken) {
    const Character *character = walk->mover->character;
    for (uint32_t i = 0; i < character->moves.count && !*taken; i++) {
        const amble_custom_move *custom = &character->moves.items[i];
        if (!custom->plan) continue;
        double longest = walk->tick.dt;
        *taken = custom->plan(&walk->tick, custom->context);
        TRY(check_callback(walk, longest));
    }
    return AMBLE_OK;
}

amble_status am_follow_custom_moves_up(Walk *walk) {
    const Character *character = walk->mover->character;
    for (uint32_t i = 0; i < character->moves.count; i++) {
        const amble_custom_move *custom = &character->moves.items[i];
        if (!custom->after) continue;
        custom->after(&walk->tick, custom->context);
        TRY(check_callback(walk, DBL_MAX));
    }
    return AMBLE_OK;
}
