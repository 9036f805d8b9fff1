/* A tick, in one part or several: each is planned by the moves, run by the mover, and followed up.
 */
#include <string.h>

#include "mover/stages.h"
#include "moves/order.h"
#include "walker/walk.h"

/* A tick that is longer than the first is played in parts of at most the second, so that it meets
 * the surface of water and the edge of a pit. Past ten seconds the parts grow. */
static const double LONGEST_WHOLE_TICK = 1.0 / 20;
static const double LONGEST_PART = 1.0 / 60;
enum { MOST_PARTS = 600 };

/* A game's dt may have been a float. */
static const double DT_ROUNDING = 1e-6;

/* How often moves may shorten the parts of one tick. */
enum { MOST_SPLITS = 4096 };

/* Time constants in `eye_smoothing`: after that long, under 1% of a step is left. */
#define EYE_DECAYS 5

/* What has happened in the parts so far. */
typedef struct News {
    bool jumped, landed, bumped_head, entered_water, left_water, crushed;
    double landing_speed;
} News;

static void begin_walk(Walk *walk, Transaction *transaction, const amble_input *input) {
    Character *character = transaction->mover.character;
    const View *view = &transaction->view;
    amble_tick *tick = &walk->tick;
    amble_state *state = &character->state;
    transaction->walks = true;
    walk->transaction = transaction;
    walk->mover = &transaction->mover;
    walk->move = &transaction->move;
    walk->crouched = state_has(state, AMBLE_STATE_CROUCHING);
    tick->character = character->id;
    tick->settings = &character->settings;
    tick->input = input;
    tick->state = state;
    Vec3 wish = v_length2(input->wish) > 1 ? v_direction(input->wish) : input->wish;
    tick->wish = character_vector_in(view->world, character, wish);
    tick->root_velocity = v_all(0);
    if (RARELY(!v_is_zero(input->root_motion)))
        tick->root_velocity = v_div(character_vector_in(view->world, character, input->root_motion),
                                    v_all(transaction->mover.whole_dt));
    tick->velocity = view_vector_in(view, state->velocity);
    tick->inherited = view_vector_in(view, state->inherited);
    tick->facing = horizontal(view_vector_in(view, state->facing));
    tick->height = 2 * transaction->mover.stance.middle;
    /* What the moves ask before the run gathers ahead, as the run would. */
    transaction->view.heading.travel = v_scale(tick->velocity, transaction->mover.whole_dt);
    transaction->view.heading.grounded = transaction->move.grounded;

    tick->jump_pressed = RARELY(input->jump) && !state_has(state, AMBLE_STATE_JUMP_DOWN);
    tick->dash_pressed = RARELY(input->dash) && !state_has(state, AMBLE_STATE_DASH_DOWN);
    tick->pressed = input->buttons & ~state->buttons;
    state_set(state, AMBLE_STATE_JUMP_DOWN, input->jump);
    state_set(state, AMBLE_STATE_DASH_DOWN, input->dash);
    state->buttons = input->buttons;
}

void am_measure_water(Walk *walk) {
    amble_tick *tick = &walk->tick;
    PlacedBody placed = placed_body_of(walk->transaction);
    Water water = am_water_round(&placed, was_so(tick, AMBLE_STATE_SWIMMING));
    tick->submerged = water.submerged;
    tick->water_velocity = water.velocity;
}

static bool is_on_its_way_up(const Body *body, Vec3 velocity, double dt) {
    return velocity.y > 0 &&
           velocity.y > SPEED_ROUNDING * v_largest(v_abs(velocity)) + body->tolerance.leg / dt;
}

static void begin_part(Walk *walk, double dt) {
    amble_tick *tick = &walk->tick;
    amble_state *state = tick->state;
    const Move *move = walk->move;
    tick->velocity = v_add(tick->velocity, state->pressing);
    state->pressing = v_all(0);
    tick->grounded = move->grounded && !is_on_its_way_up(walk->mover->body, tick->velocity, dt);
    if (tick->grounded && !is_flier(tick)) tick->velocity.y = 0;
    /* Only an animation that lifts needs a launch's rise kept apart from the velocity. */
    if (tick->grounded || !tick->input->root_motion_lifts) state->launch.y = 0;
    tick->surface = tick->grounded
                        ? world_surface(walk->transaction->world, move->support.surface.material)
                        : NEUTRAL_SURFACE;
    tick->flags_before = state->flags;
    state->flags &= ~(uint64_t)MODE_FLAGS;
    tick->dt = dt;
    tick->travel = tick->moved = v_all(0);
    tick->gravity = tick->settings->gravity;
    tick->max_fall_speed = tick->settings->max_fall_speed;
    /* Seen from the side, there is nothing between left and right. */
    bool side_on = RARELY(walk->transaction->world->planar) && state->up.z == 0;
    tick->turn_speed =
        side_on && tick->settings->turn_speed > 0 ? DBL_MAX : tick->settings->turn_speed;
    tick->was_grounded = tick->grounded;
    tick->jumped = tick->steered = tick->no_snap = tick->flies = tick->floats = tick->noclip =
        false;
    tick->wall = tick->ceiling = false;
    tick->drop = tick->input->drop;
    tick->contacts = walk->mover->character->contacts.items;
    tick->contact_count = move->contacts;
}

static amble_status plan_part(Walk *walk) {
    amble_tick *tick = &walk->tick;
    double longest = tick->dt;
    bool taken = false;
    am_crouch_plan(tick);
    am_pace_plan(tick);
    if (RARELY(walk->mover->character->moves.count)) TRY(am_plan_custom_moves(walk, &taken));
    if (!taken) plan_built_in_moves(tick, walk->dry);
    return check_plan(tick, longest);
}

/* `unplayed` is the share of the whole tick that is left after this part. */
static void run_part(Walk *walk, Vec3 unsteered, double unplayed) {
    amble_tick *tick = &walk->tick;
    Move *move = walk->move;
    double stroke = (double)tick->input->jump - (double)tick->input->sink;
    MoveRequest request = {.displacement = confined(walk->mover->view, tick->travel),
                           .unsteered = v_scale(unsteered, tick->dt),
                           .dt = tick->dt,
                           .unplayed = unplayed,
                           .walks = true,
                           .no_snap = tick->no_snap,
                           .flies = tick->flies,
                           .floats = tick->floats,
                           .noclip = tick->noclip,
                           .drop = RARELY(tick->drop) && !tick->jumped,
                           .hovers = !tick->flies,
                           .ghost_rise = stroke * tick->settings->walk_speed * tick->dt};
    /* The mover carries a grounded body, so the ground's motion must not count again. */
    if (!move->grounded) request.drift = v_scale(tick->inherited, tick->dt);
    bool carried = move->grounded;
    am_mover_run(walk->transaction, &request);
    if (carried) tick->inherited = view_vector_in(walk->mover->view, move->inherited);

    tick->moved = v_sub(move->feet, walk->mover->carried);
    tick->jumped &= !move->ghosted && !move->held;
    for (uint32_t i = 0; i < move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind == LIMIT_PUSHER || limit->normal.y >= walk->mover->body->walkable_rise)
            continue;
        *(limit->normal.y <= -walk->mover->body->walkable_rise ? &tick->ceiling : &tick->wall) =
            true;
    }
    tick->contacts = walk->mover->character->contacts.items;
    tick->contact_count = move->contacts;
}

/* How fast the feet met the ground, which may be early in the part: on the parabola that was
 * planned, at the height where they ended. */
static double landing_speed(const Walk *walk) {
    const amble_tick *tick = &walk->tick;
    double end = tick->velocity.y;
    double start = 2 * tick->travel.y / tick->dt - end;
    double lowest = min_of(tick->travel.y, 0) - tick->settings->ground_probe;
    double squared = start * start + 2 * (end - start) / tick->dt * max_of(tick->moved.y, lowest);
    double falling =
        end < 0 ? min_of(sqrt(max_of(squared, 0)), max_of(tick->max_fall_speed, -end)) : -end;
    double ground = view_vector_in(walk->mover->view, walk->move->inherited).y;
    return max_of(falling + ground - tick->inherited.y, 0);
}

static void follow_moves_up(Walk *walk) {
    amble_tick *tick = &walk->tick;
    tick->grounded = walk->move->grounded;
    after_built_in_moves(tick);
    View *view = walk->mover->view;
    if (RARELY(walk->mover->character->moves.count && !view->status))
        view->status = am_follow_custom_moves_up(walk);
    if (walk->move->grounded && RARELY(!tick->grounded)) am_leave_ground(walk->mover, walk->move);
    if (walk->move->grounded) set_flags(tick, AMBLE_STATE_WALL_SLIDING, false);
    set_flags(tick, AMBLE_STATE_GROUNDED, walk->move->grounded);
}

/* `timed` is the share of its time that the timers have not yet had. */
static void end_part(Walk *walk, Vec3 unsteered, double timed, News *news) {
    amble_tick *tick = &walk->tick;
    const Move *move = walk->move;
    bool lands = move->grounded && (!was_so(tick, AMBLE_STATE_GROUNDED) || tick->jumped);
    double impact = lands ? landing_speed(walk) : 0;
    /* A swimmer, a climber or a flier may press on a ceiling for long, and bumps it once. */
    bool head_held = move->limits && am_head_is_held(walk);
    if (head_held && (tick->jumped || !is_so(tick, AMBLE_STATE_HEAD_HELD)))
        news->bumped_head = true;
    if (move->grounded) tick->inherited = view_vector_in(walk->mover->view, move->inherited);
    am_clip_velocity(walk, unsteered);
    run_timers(tick->state, timed * tick->dt);
    feel_water(walk);

    bool wet = tick->submerged > 0;
    if (RARELY(wet != is_so(tick, AMBLE_STATE_WET)))
        *(wet ? &news->entered_water : &news->left_water) = true;
    set_flags(tick,
              AMBLE_STATE_WET | AMBLE_STATE_HEAD_HELD | AMBLE_STATE_OVERLAP | AMBLE_STATE_CRUSHED |
                  AMBLE_STATE_DROPPING,
              false);
    if (wet) set_flags(tick, AMBLE_STATE_WET, true);
    if (RARELY(head_held)) set_flags(tick, AMBLE_STATE_HEAD_HELD, true);
    if (RARELY(move->overlap))
        set_flags(tick, AMBLE_STATE_OVERLAP | move->crushed * AMBLE_STATE_CRUSHED, true);
    if (RARELY(move->drop_above < ENDLESS)) set_flags(tick, AMBLE_STATE_DROPPING, true);
    follow_moves_up(walk);

    news->jumped |= tick->jumped;
    news->crushed |= move->crushed;
    if (RARELY(lands) && move->grounded) {
        news->landed = true;
        news->landing_speed = max_of(news->landing_speed, impact);
    }
    tick->jump_pressed = tick->dash_pressed = false;
    tick->pressed = 0;
}

static amble_status play_parts(Walk *walk, News *news) {
    amble_tick *tick = &walk->tick;
    double whole = walk->mover->whole_dt;
    double timed = time_to_pass(walk->transaction->world, tick->state, whole, true);
    timed = USUALLY(timed == whole) ? 1 : timed / whole;
    int parts = 1, splits = 0;
    if (RARELY(whole > LONGEST_WHOLE_TICK * (1 + DT_ROUNDING)))
        parts = (int)min_of(ceil(whole / LONGEST_PART * (1 - DT_ROUNDING)), MOST_PARTS);
    tick->flags_before = tick->state->flags;
    feel_water(walk);
    for (double length = RARELY(parts > 1) ? whole / parts : whole, left = length; parts > 0;) {
        begin_part(walk, left);
        Vec3 unsteered = tick->velocity;
        TRY(plan_part(walk));
        /* A dash renews its momentum, and does not steer the last tick's. */
        if (RARELY(is_so(tick, AMBLE_STATE_DASHING))) unsteered = tick->velocity;
        left -= tick->dt;
        run_part(walk, unsteered,
                 left == 0 && parts == 1 ? 0 : (left + (parts - 1) * length) / whole);
        end_part(walk, unsteered, timed, news);
        TRY(walk->mover->view->status);
        REQUIRE_WITHIN_LIMIT(left == 0 || ++splits <= MOST_SPLITS, "dt",
                             "of one tick may be shortened at most 4096 times");
        if (left > 0) continue;
        left = length;
        parts--;
    }
    return AMBLE_OK;
}

static double smoothed(const Walk *walk, double offset) {
    double time = walk->tick.settings->eye_smoothing;
    if (offset == 0 || time == 0) return 0;
    offset *= amble_exp(-EYE_DECAYS * walk->mover->whole_dt / time);
    return fabs(offset) > walk->mover->body->tolerance.graze ? offset : 0;
}

static void store_walk(Walk *walk, const amble_state *before) {
    const amble_tick *tick = &walk->tick;
    const amble_settings *settings = tick->settings;
    const View *view = walk->mover->view;
    amble_state *state = tick->state;
    Move *move = walk->move;
    if (RARELY(walk->mover->character->moves.count)) { /* these are not theirs to change */
        state->up = before->up;
        state->side = before->side;
    }
    state->velocity = without_minus_zero(view_vector_out(view, confined(view, tick->velocity)));
    if (!move->grounded) move->inherited = view_vector_out(view, confined(view, tick->inherited));
    if (!v_equal(tick->facing, horizontal(view_vector_in(view, before->facing))))
        state->facing = view_vector_out(view, tick->facing);
    if (RARELY(view->world->planar && state->facing.z != 0)) {
        Vec3 facing = vec3(state->facing.x, state->facing.y, 0);
        state->facing = before->facing;
        am_character_face(walk->mover->character, facing);
    }
    double lag = fabs(state->eye_offset) + fabs(state->crouch_offset);
    if (USUALLY(settings->eye_smoothing + lag == 0)) return;
    double most = max_of(settings->step_height, settings->snap_distance);
    state->eye_offset =
        smoothed(walk, clamp(state->eye_offset - move->stepped + move->snapped, -most, most));
    state->crouch_offset = smoothed(walk, state->crouch_offset);
}

static amble_status walk_and_finish(Walk *walk, const amble_state *before,
                                    amble_walk_result *result) {
    const Character *character = walk->mover->character;
    News news = {0};
    TRY(play_parts(walk, &news));
    store_walk(walk, before);
    if (!result) return am_mover_finish(walk->transaction, NULL);

    bool eye_in_water = false;
    if (RARELY(walk->tick.submerged > 0)) {
        PlacedBody placed = placed_body_of(walk->transaction);
        eye_in_water = am_is_wet_at(&placed, am_eye_above_feet(character));
    }
    TRY(am_mover_finish(walk->transaction, &result->move));
    am_walker_describe(character, walk->tick.submerged, eye_in_water, result);
    result->move.crushed = news.crushed;
    result->jumped = news.jumped;
    result->landed = news.landed;
    result->landing_speed = news.landing_speed;
    result->bumped_head = news.bumped_head;
    result->entered_water = news.entered_water;
    result->left_water = news.left_water;
    return AMBLE_OK;
}

BUSY amble_status am_walker_tick(Transaction *transaction, const amble_input *input,
                                 const amble_state *before, amble_walk_result *result) {
    Character *character = transaction->mover.character;
    Walk walk;
    begin_walk(&walk, transaction, input);
    amble_status status = walk_and_finish(&walk, before, result);
    if (status) memcpy(&character->state, before, changing_size(character));
    return status;
}
