/* A tick: crouch or stand, choose a mode, move, and see what came of it. */
#include "walker/tick.h"

typedef enum Gait { GAIT_WALK, GAIT_SWIM, GAIT_CLIMB, GAIT_FLY } Gait;

static Vec3 clamped_wish(Vec3 wish) { return v_length2(wish) > 1 ? v_direction(wish) : wish; }

static void start_tick(Tick *tick, Transaction *transaction, const amble_input *input) {
    const Mover *mover = &transaction->mover;
    double dt = transaction->dt;
    amble_state *state = &mover->character->state;
    const View *view = mover->view;
    bool grounded = state_has(state, AMBLE_STATE_GROUNDED);
    Vec3 velocity = view_vector_in(view, state->velocity);

    tick->transaction = transaction;
    tick->mover = mover;
    tick->move = &transaction->move;
    tick->state = state;
    tick->settings = mover->settings;
    tick->input = input;
    tick->dt = dt;
    tick->wish = view_vector_in(view, clamped_wish(input->wish));
    tick->submerged = 0;
    tick->stood = grounded && velocity.y <= SPEED_ROUNDING * v_largest(v_abs(velocity));
    tick->velocity = tick->stood ? horizontal(velocity) : velocity;
    /* The mover carries a grounded body, so the ground's motion must not count again. */
    tick->inherited = grounded ? v_all(0) : view_vector_in(view, state->inherited);
    tick->travel = v_all(0);
    tick->launch = tick->velocity.y;
    tick->ballistic = tick->jumped = false;
    tick->request = (MoveRequest){.dt = dt};
}

static void crouch_or_stand(Tick *tick) {
    bool crouch = tick->input->crouch;
    if (crouch == state_has(tick->state, AMBLE_STATE_CROUCHING)) return;
    const Body *body = tick->mover->body;
    if (!crouch && tick->settings->mode != AMBLE_MODE_NOCLIP &&
        !am_has_room(tick->mover, tick->move, &body->standing))
        return;
    state_set(tick->state, AMBLE_STATE_CROUCHING, crouch);
    am_mover_set_stance(tick->transaction, stance_of(body, tick->state));
}

static Gait choose_gait(Tick *tick, Ladder *ladder) {
    if (!tick->input->jump) state_set(tick->state, AMBLE_STATE_JUMP_HELD, false);
    if (tick->settings->mode != AMBLE_MODE_WALK) {
        state_set(tick->state, IN_VOLUMES, false);
        return GAIT_FLY;
    }
    if (!state_has(tick->state, IN_VOLUMES) && !volumes_may_be_near(tick->transaction))
        return GAIT_WALK;

    Visitor visitor = visitor_of(tick->transaction);
    tick->submerged = am_submerged(&visitor);
    bool climbs = am_climb_decide(tick, ladder);
    am_swim_decide(tick);
    if (climbs) return GAIT_CLIMB;
    bool swims = state_has(tick->state, AMBLE_STATE_SWIMMING | AMBLE_STATE_CLIMBING_OUT);
    return swims ? GAIT_SWIM : GAIT_WALK;
}

static amble_status check_travel(const MoveRequest *request) {
    REQUIRE(v_in_range(request->displacement) && v_in_range(request->drift), "dt",
            "must be short enough that a tick moves the character by at most 1e9");
    return AMBLE_OK;
}

static void run_mover(Tick *tick, Gait gait) {
    MoveRequest *request = &tick->request;
    View *view = tick->mover->view;
    request->displacement = tick->travel;
    request->drift = v_scale(tick->inherited, tick->dt);
    request->drop = tick->input->drop && !tick->jumped;
    request->hovers = gait != GAIT_FLY;
    request->ghost_rise = tick_stroke(tick) * tick->settings->walk_speed * tick->dt;

    amble_status too_far = check_travel(request);
    if (too_far) {
        if (!view->status) view->status = too_far;
        *request = (MoveRequest){0};
    }
    am_mover_run(tick->transaction, request);
}

/* How fast the feet were falling when they met the ground, which may be early in the tick. */
static double falling_speed(const Tick *tick) {
    if (!tick->ballistic) return -tick->velocity.y;
    double lowest = min_of(tick->travel.y, 0) - tick->settings->ground_probe;
    double risen = max_of(tick->move->feet.y - tick->transaction->carried.y, lowest);
    double squared = tick->launch * tick->launch - 2 * tick->settings->gravity * risen;
    return min_of(sqrt(max_of(squared, 0)), tick->settings->max_fall_speed);
}

static double landing_speed(const Tick *tick, bool was_grounded) {
    double ground = view_vector_in(tick->mover->view, tick->move->inherited).y;
    double closing = was_grounded ? 0 : ground - tick->inherited.y;
    return max_of(falling_speed(tick) + closing, 0);
}

static void run_timers(Tick *tick, Gait gait) {
    amble_state *state = tick->state;
    bool on_foot = gait == GAIT_WALK && !tick->move->ghosted;
    double buffer = tick->input->jump ? tick->settings->jump_buffer : state->buffer_left;
    state->buffer_left = on_foot && !tick->jumped ? max_of(buffer - tick->dt, 0) : 0;

    if (tick->move->grounded) {
        state->coyote_left = tick->settings->coyote_time;
    } else if (!on_foot || tick->launch > 0 || tick->move->drop_above < ENDLESS) {
        state->coyote_left = 0;
    } else if (!tick->stood) {
        state->coyote_left = max_of(state->coyote_left - tick->dt, 0);
    }
}

static void feel_water(Tick *tick, Gait gait) {
    Visitor visitor = visitor_of(tick->transaction);
    tick->submerged = volumes_may_be_near(tick->transaction) ? am_submerged(&visitor) : 0;
    state_set(tick->state, AMBLE_STATE_WET, tick->submerged > 0);
    bool may_change = tick->submerged > 0 || state_has(tick->state, AMBLE_STATE_SWIMMING);
    if (gait != GAIT_FLY && may_change) am_swim_decide(tick);
}

amble_status am_walker_tick(Transaction *transaction, const amble_input *input,
                            amble_walk_result *result) {
    const Mover *mover = &transaction->mover;
    double dt = transaction->dt;
    amble_state *state = &mover->character->state;
    amble_state before = *state;
    bool was_grounded = state_has(state, AMBLE_STATE_GROUNDED);
    bool was_wet = state_has(state, AMBLE_STATE_WET);
    Tick tick;
    Ladder ladder;
    start_tick(&tick, transaction, input);
    crouch_or_stand(&tick);

    Gait gait = choose_gait(&tick, &ladder);
    switch (gait) {
    case GAIT_WALK: am_walk_plan(&tick); break;
    case GAIT_SWIM: am_swim_plan(&tick); break;
    case GAIT_CLIMB: am_climb_plan(&tick, &ladder); break;
    case GAIT_FLY: am_fly_plan(&tick); break;
    }
    run_mover(&tick, gait);

    bool grounded = tick.move->grounded;
    bool jumped = tick.jumped && !tick.move->ghosted && !tick.move->held;
    bool landed = grounded && (!was_grounded || jumped); /* a long tick may hold a whole jump */
    double impact = landed ? landing_speed(&tick, was_grounded) : 0;
    /* A swimmer, a climber or a flier may press on a ceiling for long, and bumps it once. */
    bool head_held = tick.move->ceiling && tick.travel.y + tick.inherited.y * dt > 0;
    bool bumped_head = head_held && (jumped || !state_has(state, AMBLE_STATE_HEAD_HELD));
    state_set(state, AMBLE_STATE_HEAD_HELD, head_held);

    am_clip_velocity(&tick);
    if (gait == GAIT_SWIM) am_swim_after(&tick);
    if (gait == GAIT_CLIMB) am_climb_after(&tick, &ladder);
    state->velocity = without_minus_zero(view_vector_out(mover->view, tick.velocity));
    if (!grounded && !was_grounded)
        tick.move->inherited = view_vector_out(mover->view, tick.inherited);
    run_timers(&tick, gait);
    feel_water(&tick, gait);
    if (tick.settings->eye_smoothing > 0 || state->eye_offset != 0) am_smooth_eye(&tick);
    Visitor visitor = visitor_of(transaction);
    bool eye_in_water =
        result && tick.submerged > 0 && am_is_wet_at(&visitor, am_eye_level(mover->character));
    amble_status status = am_mover_finish(transaction, result ? &result->move : NULL);
    if (status) *state = before;
    if (status || !result) return status;

    am_walker_describe(mover->character, tick.submerged, eye_in_water, result);
    result->jumped = jumped;
    result->landed = landed;
    result->landing_speed = impact;
    result->bumped_head = bumped_head;
    result->entered_water = !was_wet && tick.submerged > 0;
    result->left_water = was_wet && tick.submerged == 0;
    return AMBLE_OK;
}
