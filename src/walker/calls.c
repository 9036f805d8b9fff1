/* The public calls of walker.h. */
#include <string.h>

#include "walker/walk.h"

OFTEN amble_status am_input_check(const amble_input *input) {
    /* One sum vouches for nearly every input. */
    double sum = v_bound(input->wish) + v_bound(input->root_motion);
    for (size_t i = 0; i < sizeof input->axes / sizeof *input->axes; i++)
        sum += fabs(input->axes[i]);
    if (USUALLY(sum <= AMBLE_MAX_COORDINATE)) return AMBLE_OK;
    REQUIRE(v_is_finite(input->wish), "wish", "must be finite");
    REQUIRE_VECTOR(input->root_motion, "root_motion");
    for (size_t i = 0; i < sizeof input->axes / sizeof *input->axes; i++)
        REQUIRE(is_finite(input->axes[i]), "axes", "must be finite");
    return AMBLE_OK;
}

static bool is_idle_input(const amble_input *input) {
    return v_is_zero(input->wish) && v_is_zero(input->root_motion) &&
           !(input->jump | input->drop | input->dash | input->root_motion_lifts | input->buttons);
}

/* Whether a tick has nothing to do but a move of no length. */
static bool is_idle_walker(const amble_world *world, const Character *walker,
                           const amble_input *input) {
    enum {
        CALM = AMBLE_STATE_GROUNDED | AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE |
               AMBLE_STATE_HAS_BASE | AMBLE_STATE_CROUCHING
    };
    const amble_state *state = &walker->state;
    const amble_settings *settings = &walker->settings;
    if (!walker->known.resting || !is_idle_input(input) || walker->moves.count) return false;
    double pending = state->buffer_left + state->dash_cooldown + state->steering_lock +
                     fabs(state->eye_offset) + fabs(state->crouch_offset);
    bool may_slip = settings->perch_radius < 2 * settings->radius ||
                    (world->surfaces.count && !walker->known.walked);
    return settings->mode == AMBLE_MODE_WALK && settings->slopes != AMBLE_SLOPES_PROJECT &&
           !may_slip && input->crouch == state_has(state, AMBLE_STATE_CROUCHING) &&
           !(state->flags & ~(uint64_t)CALM) && v_is_zero(state->velocity) &&
           v_is_zero(state->pressing) && v_is_zero(state->launch) && !state->buttons &&
           !state->diversions && pending == 0 && state->coyote_left == settings->coyote_time;
}

bool am_walker_rests(amble_world *world, Character *walker, const amble_input *input, double dt,
                     amble_walk_result *result) {
    return is_idle_walker(world, walker, input) &&
           am_rests_dry(world, walker, &(MoveRequest){.dt = dt, .walks = true}, result);
}

OFTEN amble_status am_walker_walk(amble_world *world, Character *walker, const amble_input *input,
                                  double dt, amble_walk_result *result) {
    if (RARELY(dt == 0)) return result ? am_walker_inspect(world, walker, result) : AMBLE_OK;
    if (RARELY(walker->known.resting) && am_walker_rests(world, walker, input, dt, result))
        return AMBLE_OK;
    Transaction transaction;
    am_mover_begin(&transaction, world, walker, dt);
    amble_state before;
    memcpy(&before, &walker->state, changing_size(walker));
    const Character *next = likely_next(world, walker);
    PREFETCH_FIELDS(next, near, trail.unturned);
    amble_status status = am_walker_tick(&transaction, input, &before, result);
    PREFETCH_FIELDS(next, filter, state.data);
    return status;
}

/* A velocity from outside ends whatever move was setting it. */
static void throw_walker(amble_world *world, Character *walker, Vec3 velocity) {
    amble_state *state = &walker->state;
    if (world->planar) velocity.z = 0;
    state->velocity = without_minus_zero(velocity);
    state->pressing = v_all(0);
    if (state_has(state, AMBLE_STATE_MANTLING)) state_set(state, AMBLE_STATE_LOST_LEDGE, true);
    state_set(state,
              AMBLE_STATE_CLIMBING_OUT | AMBLE_STATE_JUMPING | AMBLE_STATE_DASHING |
                  AMBLE_STATE_MANTLING,
              false);
    if (state_has(state, AMBLE_STATE_CLIMBING) && !v_is_zero(velocity)) {
        state_set(state, AMBLE_STATE_CLIMBING, false);
        state_set(state, AMBLE_STATE_LET_GO, true);
    }
    if (v_dot(velocity, state->up) > SPEED_ROUNDING * v_largest(v_abs(velocity))) {
        state_set(state, AMBLE_STATE_GROUNDED | AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE, false);
        state->coyote_left = 0;
        am_character_disturb(world, walker);
    }
}

amble_status amble_character_set_velocity(amble_world *world, amble_character_id character,
                                          amble_vec3 velocity) {
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    REQUIRE_VECTOR(velocity, "velocity");
    throw_walker(world, walker, velocity);
    walker->state.launch = v_all(0);
    return AMBLE_OK;
}

/* What is left of its velocity when a dash or a mantle ends. */
static Vec3 velocity_once_stopped(const Character *walker) {
    const amble_settings *settings = &walker->settings;
    const amble_state *state = &walker->state;
    if (state_has(state, AMBLE_STATE_MANTLING)) return v_all(0);
    if (!state_has(state, AMBLE_STATE_DASHING)) return state->velocity;
    return v_approach(v_all(0), state->velocity,
                      settings->mode == AMBLE_MODE_WALK ? settings->walk_speed
                                                        : settings->fly_speed);
}

amble_status amble_character_launch(amble_world *world, amble_character_id character,
                                    amble_vec3 velocity) {
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    REQUIRE_VECTOR(velocity, "velocity");
    amble_state *state = &walker->state;
    throw_walker(world, walker, v_add(velocity_once_stopped(walker), velocity));
    state->launch = v_add(state->launch, character_vector_in(world, walker, velocity));
    return AMBLE_OK;
}

amble_status amble_character_set_facing(amble_world *world, amble_character_id character,
                                        amble_vec3 facing) {
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    if (world->planar) facing.z = 0;
    REQUIRE_DIRECTION(facing, "facing");
    Trail trail = walker->trail;
    Vec3 before = walker->state.facing;
    trail_before_turn(&trail, &walker->state, world->tick);
    REQUIRE(am_character_face(walker, facing), "facing", "must not be along up");
    if (v_equal(before, walker->state.facing)) return AMBLE_OK;
    walker->trail = trail;
    am_character_disturb(world, walker); /* a skipped tick would not draw the turn */
    return AMBLE_OK;
}

amble_status amble_character_set_moves(amble_world *world, amble_character_id character,
                                       const amble_custom_move *moves, size_t count) {
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    REQUIRE(moves || count == 0, "moves", "must not be null");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_CUSTOM_MOVES, "count", "must be at most 64");
    if (!ARRAY_RESERVE(world_allocator(world), walker->moves, count)) return am_no_memory();
    if (count) memcpy(walker->moves.items, moves, count * sizeof *moves);
    walker->moves.count = (uint32_t)count;
    world->store.has_callbacks |= count > 0;
    world->roster->has_custom_moves |= count > 0;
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
