/* From a Move back to its character, and the report. This file alone vouches for `known`. */
#include "mover/stages.h"
#include "volume/volume.h"

/* Further out than this many radii, rounding a position could undo what `clear` vouches for. */
static const double FURTHEST_TRUSTED = 1e8;

/* Whether the body is clear, and will be known to be for as long as the neighbourhood is fresh.
 * From the next move's origin, the search of an inexact piece may find a slightly nearer point. */
HOT bool stays_clear(const Mover *mover, const Move *move, Vec3 position) {
    const Body *body = mover->body;
    const View *view = mover->view;
    double furthest = v_bound(position) + v_bound(move->feet);
    if (!move->clear || move->pushes || view->inexact ||
        furthest >= FURTHEST_TRUSTED * body->radius)
        return false;
    /* It was found clear among what is gathered, unless a probe has since led the view away. */
    if (USUALLY(!view->gathered)) return true;
    Aabb core = aabb_about(centre_of(mover, move), mover->stance.half);
    return am_view_covers(view, &core, body->reach + body->tolerance.clear);
}

HOT uint64_t flags_after(const Mover *mover, const Move *move) {
    enum {
        OF_THE_MOVER = AMBLE_STATE_GROUNDED | AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE |
                       AMBLE_STATE_HAS_BASE | AMBLE_STATE_OVERLAP | AMBLE_STATE_CRUSHED |
                       AMBLE_STATE_DROPPING | AMBLE_STATE_PUSHING
    };
    uint64_t flags = mover->character->state.flags & ~(uint64_t)OF_THE_MOVER;
    if (move->grounded)
        flags |= AMBLE_STATE_GROUNDED | move->support.on_edge * AMBLE_STATE_ON_EDGE |
                 move->support.on_ledge * AMBLE_STATE_ON_LEDGE;
    if (move->support.base < ENDLESS) flags |= AMBLE_STATE_HAS_BASE;
    if (RARELY(move->overlap)) flags |= AMBLE_STATE_OVERLAP | move->crushed * AMBLE_STATE_CRUSHED;
    if (RARELY(move->drop_above < ENDLESS)) flags |= AMBLE_STATE_DROPPING;
    if (RARELY(move->pushes)) flags |= AMBLE_STATE_PUSHING;
    return flags;
}

static bool is_swinging(const amble_state *state) {
    return state->reversals || !v_is_zero(state->swing);
}

/* Whether the same move would do just the same again. */
static bool changes_nothing(const Transaction *transaction) {
    const Move *move = &transaction->move;
    const Support *support = &move->support;
    const amble_state *before = &transaction->mover.character->state;
    return v_is_zero(move->feet) && move->grounded && !move->contacts && !is_swinging(before) &&
           !transaction->mover.scope.obstacle_count &&
           transaction->flags_before == flags_after(&transaction->mover, move) &&
           before->base == support->base && before->ground_key == support->surface.owner.key &&
           before->ground_body == body_of_owner(&support->surface.owner) &&
           v_equal(before->support_normal, support->normal) &&
           v_equal(before->ground_normal, support->face);
}

HOT void store_ground(const Transaction *transaction, Character *character) {
    const Support *support = &transaction->move.support;
    const amble_surface *surface = &support->surface;
    amble_state *state = &character->state;
    state->support_normal = support->normal;
    state->ground_normal = support->face;
    state->ground_pose = transaction->ground_pose;
    state->ground_key = surface->owner.key;
    state->ground_body = body_of_owner(&surface->owner);
    character->ground_point = view_point_out(&transaction->view, support->point);
    state->ground_part = (amble_surface_part){surface->child,    surface->triangle, surface->cell,
                                              surface->material, surface->face,     surface->role};
    character->ground_owner = surface->owner;
    character->ground_has_mass = support->mass > 0;
}

HOT void report_rest(const Character *character, double dt, amble_move_result *result) {
    const amble_settings *settings = &character->settings;
    result->position = character->state.position;
    result->grounded = state_has(&character->state, AMBLE_STATE_GROUNDED);
    result->wall = result->ceiling = result->overlap = result->crushed = false;
    character_ground(character, &character->ground_owner, character->ground_point, &result->ground);
    result->turn = result->stepped = result->snapped = 0;
    result->weight = result->grounded && RARELY(character->ground_has_mass)
                         ? settings->mass * settings->gravity * dt
                         : 0;
    result->contacts = character->contacts.items;
    result->pushes = character->pushes.items;
    result->events = character->events.items;
    result->contact_count = character->contacts.count;
    result->push_count = character->pushes.count;
    result->event_count = character->events.count;
}

/* As on most ticks, it has met one owner at most, and the same as last time. */
HOT bool has_no_news(const Character *character, const amble_owner *ground) {
    const Meeting *last = character->meetings.items;
    const ContactList *contacts = &character->contacts;
    if (RARELY(character->inside.count | character->sensed.count) ||
        character->meetings.count != (ground || contacts->count))
        return false;
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (!is_same_owner(&last->owner, &contacts->items[i].surface.owner)) return false;
    }
    return !character->meetings.count ||
           (last->kind == MEETING_CONTACT && (!ground || is_same_owner(&last->owner, ground)));
}

static amble_status list_events(Transaction *transaction) {
    const Mover *mover = &transaction->mover;
    const Move *move = &transaction->move;
    Character *character = mover->character;
    character->contacts.count = move->contacts;
    if (RARELY(move->pushes)) am_sum_pushes(mover, move);
    character->inside.count = 0;
    if (RARELY(transaction->world->sensor_holders)) {
        Probe body = probe_of(mover, move, overlap_reach(mover->body));
        am_sensors_round(mover->view, &body, 1, &character->inside);
    }
    TRY(mover->view->status);
    const amble_owner *ground = move->grounded ? &move->support.surface.owner : NULL;
    if (has_no_news(character, ground)) return AMBLE_OK;
    TRY(am_list_events(transaction->world, character, ground));
    /* A save holds no pointer, so a host's body that was left is looked for where the move began.
     */
    for (uint32_t i = 0; i < character->events.count; i++) {
        amble_event *event = &character->events.items[i];
        if (event->owner.body && !event->owner.user && event->kind != AMBLE_EVENT_SENSOR_STAYED)
            am_view_find_user(mover->view, character_probe(character), &event->owner);
    }
    return mover->view->status;
}

/* The walker's timers run while the mover alone moves it. */
HOT void pass_time_unwalked(const amble_world *world, Character *character, double dt, bool rose) {
    amble_state *state = &character->state;
    run_timers(state, time_to_pass(world, state, dt, false));
    if (state_has(state, AMBLE_STATE_GROUNDED)) {
        state->coyote_left = character->settings.coyote_time;
        state->air_jumps_used = state->air_dashes_used = 0;
    } else if (rose) {
        state->coyote_left = 0;
    }
}

HOT Vec3 position_after(const Transaction *transaction) {
    Vec3 position = view_point_out(&transaction->view, transaction->move.feet);
    if (RARELY(transaction->world->planar)) position.z = transaction->view.origin.z;
    return position;
}

/* One who stands moves with its ground, even if that has carried it in an earlier call. */
static Vec3 motion_after(const Transaction *transaction) {
    const Move *move = &transaction->move;
    Vec3 moved = move->grounded ? horizontal(v_sub(move->feet, transaction->carry)) : move->feet;
    Vec3 motion =
        v_div(view_vector_out(&transaction->view, moved), v_all(transaction->mover.whole_dt));
    if (move->grounded) motion = v_add(motion, move->inherited);
    return v_is_finite(motion) ? v_add(motion, v_all(0))
                               : transaction->mover.character->state.motion;
}

HOT void store_move(const Transaction *transaction, Vec3 position) {
    const Move *move = &transaction->move;
    Character *character = transaction->mover.character;
    amble_state *state = &character->state;
    if (move->grounded) store_ground(transaction, character);
    if (RARELY(character->leaf)) state->motion = motion_after(transaction);
    if (was_turned(move) || RARELY(is_swinging(state))) am_note_swing(state, move);
    state->flags = flags_after(&transaction->mover, move);
    state->position = position;
    state->inherited = move->inherited;
    state->base = move->support.base < ENDLESS ? move->support.base - move->feet.y : 0;
    if (RARELY(move->turn != 0))
        am_character_face(character, amble_rotate(amble_quat_from_axis_angle(state->up, move->turn),
                                                  state->facing));
}

BUSY amble_status am_mover_finish(Transaction *transaction, amble_move_result *result) {
    const Mover *mover = &transaction->mover;
    const Move *move = &transaction->move;
    Character *character = mover->character;
    amble_state *state = &character->state;
    Vec3 position = position_after(transaction);
    bool misfit = mover->body != &character->body;
    if (RARELY(misfit)) am_report_misfit(transaction);
    TRY(list_events(transaction));
    REQUIRE_WITHIN_LIMIT(v_in_range(position), "position", "would end further out than 1e9");

    bool clear = stays_clear(mover, move, position);
    character->known = (Known){clear,
                               clear && RARELY(transaction->idle) && !character->events.count &&
                                   !character->near.has_motion && changes_nothing(transaction),
                               transaction->walks};
    if (RARELY(character->events.count)) am_apply_events(character);
    store_move(transaction, position);
    state->fit_radius = RARELY(misfit) ? transaction->fitted.radius : 0;
    state->fit_height = RARELY(misfit) ? 2 * stance_of(&transaction->fitted, state)->middle : 0;
    if (!transaction->walks)
        pass_time_unwalked(transaction->world, character, mover->whole_dt,
                           move->feet.y > mover->carried.y);
    state->tick = transaction->world->tick;
    if (!result) return AMBLE_OK;
    report_rest(character, mover->whole_dt, result);
    result->wall = move->wall;
    result->ceiling = move->ceiling;
    result->overlap = move->overlap;
    result->crushed = move->crushed;
    result->turn = move->turn;
    result->stepped = move->stepped;
    result->snapped = move->snapped;
    return AMBLE_OK;
}

bool am_mover_rests(amble_world *world, Character *character, const MoveRequest *request,
                    amble_move_result *result) {
    const amble_filter *filter = character->filter;
    bool has_yet_to_stop = character->leaf && !v_is_zero(character->state.motion);
    if (!character->known.resting || !only_presses_down(character, request->displacement) ||
        has_yet_to_stop || filter->accept || filter->role_of || !character->near.valid ||
        character->near.expires || !neighbourhood_stays_fresh(&character->near, world, filter))
        return false;
    if (request->walks) {
        time_to_pass(world, &character->state, request->dt, true);
    } else {
        pass_time_unwalked(world, character, request->dt, false);
    }
    character->state.tick = world->tick;
    if (result) report_rest(character, request->dt, result);
    return true;
}

OFTEN amble_status am_mover_move(amble_world *world, Character *character,
                                 const MoveRequest *request, amble_move_result *result) {
    if (RARELY(character->known.resting) && am_mover_rests(world, character, request, result))
        return AMBLE_OK;
    Transaction transaction;
    am_mover_begin(&transaction, world, character, request->dt);
    am_mover_run(&transaction, request);
    const Character *next = likely_next(world, character);
    PREFETCH_FIELDS(next, near, trail.unturned);
    amble_status status = am_mover_finish(&transaction, result);
    PREFETCH_FIELDS(next, filter, settings.mode);
    PREFETCH_FIELDS(next, state, state.data);
    return status;
}

/* The game may still be reading the arrays of its last report. */
static void swap_report(Character *character, Roster *roster) {
    ContactList contacts = character->contacts;
    PushList pushes = character->pushes;
    character->contacts = roster->contacts;
    character->pushes = roster->pushes;
    roster->contacts = contacts;
    roster->pushes = pushes;
}

amble_status am_mover_go_along(Transaction *transaction, amble_world *world, Character *character,
                               double dt) {
    amble_state *state = &character->state;
    uint32_t events = character->events.count;
    swap_report(character, world->roster);
    am_mover_begin(transaction, world, character, dt);
    am_mover_run(transaction, &(MoveRequest){.dt = dt, .no_snap = !transaction->move.grounded});
    swap_report(character, world->roster);
    character->events.count = events;
    Vec3 position = position_after(transaction);
    TRY(transaction->view.status);
    REQUIRE_WITHIN_LIMIT(v_in_range(position), "position", "would end further out than 1e9");
    size_t meetings = (size_t)character->meetings.count + character->sensed.count;
    if (!ARRAY_RESERVE(world_allocator(world), character->meetings, meetings))
        return am_no_memory();
    /* To land is for its own move, which reports that. */
    transaction->move.grounded &= state_has(state, AMBLE_STATE_GROUNDED);
    store_move(transaction, position);
    if (state->tick != world->tick) state->lead = 0;
    state->tick = world->tick;
    return AMBLE_OK;
}
