/* The public calls of walker.h. */
#include "walker/tick.h"

amble_status am_input_check(const amble_input *input) {
    REQUIRE(v_is_finite(input->wish), "wish", "must be finite");
    return AMBLE_OK;
}

/* Whether a tick has nothing to do but a move of no length. */
static bool is_idle_walker(const Character *walker, const amble_input *input) {
    const amble_state *state = &walker->state;
    const amble_settings *settings = &walker->settings;
    return walker->known.resting && v_is_zero(input->wish) && !input->jump && !input->drop &&
           settings->mode == AMBLE_MODE_WALK && settings->slopes != AMBLE_SLOPES_PROJECT &&
           input->crouch == state_has(state, AMBLE_STATE_CROUCHING) &&
           !state_has(state, IN_VOLUMES | AMBLE_STATE_WET | AMBLE_STATE_JUMP_HELD |
                                 AMBLE_STATE_HEAD_HELD) &&
           v_is_zero(state->velocity) && state->coyote_left == settings->coyote_time &&
           state->buffer_left == 0 && state->eye_offset == 0;
}

static amble_status walk_alone(amble_world *world, Character *walker, const amble_input *input,
                               double dt, amble_walk_result *result) {
    if (dt == 0) return result ? am_walker_inspect(world, walker, result) : AMBLE_OK;
    if (is_idle_walker(walker, input) && am_rests_dry(world, walker, v_all(0), dt, result))
        return AMBLE_OK;

    Transaction transaction;
    am_mover_begin(&transaction, world, walker, dt);
    TRY(am_walker_tick(&transaction, input, result));
    if (walker->leaf) am_character_refit(world, walker);
    return AMBLE_OK;
}

amble_status amble_walk(amble_world *world, amble_character_id character, const amble_input *input,
                        double dt, amble_walk_result *result) {
    static const amble_input no_input = {0};
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    if (!input) input = &no_input;
    TRY(am_input_check(input));
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    Seat *seat = callbacks_begin(world, walker->filter);
    amble_status status = walk_alone(world, walker, input, dt, result);
    callers_leave(seat);
    return status;
}

amble_status amble_character_set_velocity(amble_world *world, amble_character_id character,
                                          amble_vec3 velocity) {
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    REQUIRE_VECTOR(velocity, "velocity");
    if (world->planar) velocity.z = 0;

    amble_state *state = &walker->state;
    state->velocity = without_minus_zero(velocity);
    state_set(state, AMBLE_STATE_CLIMBING_OUT, false);
    if (state_has(state, AMBLE_STATE_CLIMBING) && !v_is_zero(velocity)) {
        state_set(state, AMBLE_STATE_CLIMBING, false);
        state_set(state, AMBLE_STATE_LET_GO, true);
    }
    if (v_dot(velocity, walker->axes.y) > SPEED_ROUNDING * v_largest(v_abs(velocity))) {
        state_set(state, AMBLE_STATE_GROUNDED | AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE, false);
        state->coyote_left = 0;
        am_character_disturb(world, walker);
    }
    return AMBLE_OK;
}

amble_status amble_character_inspect(const amble_world *world, amble_character_id character,
                                     amble_walk_result *result) {
    Character *walker;
    TRY(am_character_lookup(world, character, &walker));
    REQUIRE_GIVEN(result);
    Seat *seat = callbacks_begin(world, walker->filter);
    amble_status status = am_walker_inspect(world, walker, result);
    callers_leave(seat);
    return status;
}

amble_status amble_water_depth(const amble_world *world, amble_vec3 point, amble_vec3 up,
                               const amble_filter *filter, double *depth) {
    const amble_filter everything = amble_filter_defaults();
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(depth);
    REQUIRE_VECTOR(point, "point");
    REQUIRE_DIRECTION(up, "up");
    if (!filter) filter = &everything;
    TRY(am_filter_check(world, filter));
    Seat *seat = callbacks_begin(world, filter);
    amble_status status = am_water_depth_in_world(world, filter, point, v_direction(up), depth);
    callers_leave(seat);
    return status;
}
