/* From a character to a Move, and the runs of that. finish.c has the way back. */
#include "character/blocker.h"
#include "mover/stages.h"
#include "volume/volume.h"
#include "world/cursor.h"

/* Room for contacts that so many moves have not needed is given back. */
enum { SPARE_MOVES = 120 };

/* For questions that are asked before a run. */
static const MoveRequest NO_REQUEST = {.dt = 0};

static void give_back_spare_contacts(const amble_world *world, Character *character) {
    uint32_t room = character->contacts.capacity;
    bool spare = room > 1 && character->contacts.count < room;
    if (has_long_been_spare(&character->spare_times, spare, SPARE_MOVES))
        ARRAY_RELEASE(world_allocator(world), character->contacts);
}

static void begin_move(Move *move, const amble_state *state, bool clear) {
    Support *support = &move->support;
    bool has_normal = state->support_normal.y > 0;
    support->normal = has_normal ? state->support_normal : UPWARD;
    support->face = has_normal ? state->ground_normal : UPWARD;
    support->base = state_has(state, AMBLE_STATE_HAS_BASE) ? state->base : ENDLESS;
    support->surface.owner = (amble_owner){.key = state->ground_key, .body = state->ground_body};
    support->surface.material = state->ground_part.material;
    support->on_edge = state_has(state, AMBLE_STATE_ON_EDGE);
    support->on_ledge = state_has(state, AMBLE_STATE_ON_LEDGE);
    move->feet = v_all(0);
    move->inherited = state->inherited;
    move->overshoot = move->step_overshoot = move->turn = move->stepped = move->snapped = 0;
    move->clear = clear;
    move->drop_above = ENDLESS;
    move->contacts = move->pushes = move->corners = move->limits = 0;
    move->grounded = state_has(state, AMBLE_STATE_GROUNDED);
    move->touching = move->wall = move->ceiling = move->overlap = move->crushed = false;
    move->ghosted = move->held = move->met = move->steers = move->skidded = move->dodged = false;
}

/* Low enough to pass the whole of what it stands on, skin and all. */
static void start_dropping(const Mover *mover, Move *move) {
    double top = move->support.base;
    /* On a slope or an edge, the foot reaches lower than its contact. */
    if (move->grounded) top = min_of(top, move->feet.y);
    move->drop_above = top - 2 * mover->body->skin - mover->body->tolerance.height;
}

SELDOM static void recall_carrier(Transaction *transaction, const amble_world *world) {
    const amble_state *state = &transaction->mover.character->state;
    const Character *carrier = am_carrier_of(world, state);
    transaction->move.support.surface.owner = carrier ? character_owner(carrier) : (amble_owner){0};
    transaction->ground_pose = state->ground_pose;
}

HOT void open_transaction(Transaction *transaction, amble_world *world, Character *character) {
    const Body *body = &character->body;
    const amble_state *state = &character->state;
    View *view = &transaction->view;
    am_character_open_view(view, world, character, &character->near);
    view->heading = (Heading){.radius = body->radius, .grounded = true};

    Mover *mover = &transaction->mover;
    mover->view = view;
    mover->character = character;
    mover->settings = &character->settings;
    mover->body = body;
    mover->request = &NO_REQUEST;
    mover->limits = transaction->limits;
    mover->stance = *stance_of(body, state);
    mover->reach = body->reach;
    mover->give = body->give;
    character_scope(character, &mover->scope);
    mover->scope.time = state->tick == world->tick;
    begin_move(&transaction->move, state, character->known.clear && !view->changed);
    if (RARELY(state->ground_body == AMBLE_CHARACTER_BODY)) recall_carrier(transaction, world);
    if (RARELY(state_has(state, AMBLE_STATE_DROPPING))) start_dropping(mover, &transaction->move);
    transaction->world = world;
}

void am_mover_open(Transaction *transaction, amble_world *world, Character *character) {
    open_transaction(transaction, world, character);
}

BUSY void am_mover_begin(Transaction *transaction, amble_world *world, Character *character,
                         double dt) {
    character_prefetch(character);
    trail_before_move(&character->trail, &character->state, world->tick);
    give_back_spare_contacts(world, character);
    character->contacts.count = character->pushes.count = character->events.count = 0;
    character->sensed.count = 0;
    open_transaction(transaction, world, character);
    transaction->mover.whole_dt = dt;
    transaction->flags_before = character->state.flags;
    transaction->walks = false;
    transaction->carry = v_all(0);
    transaction->asked = 0;
    /* A move that fails may gather elsewhere, and then nothing watches the body. */
    character->known = (Known){0};
    if (RARELY(character->state.fit_height > 0)) am_fit_body(transaction);
}

void am_mover_set_stance(Transaction *transaction, const Stance *stance) {
    double sunk = transaction->mover.stance.middle - stance->middle;
    transaction->mover.stance = *stance;
    if (sunk > 0) am_lower_centre(&transaction->mover, &transaction->move, sunk);
    transaction->move.clear = false;
}

/* Tests the corners of the path so far against sensors, and starts a new path. */
SELDOM static void sense_path(const Mover *mover, Move *move, bool carried) {
    Character *character = mover->character;
    Path path = {.body = probe_of(mover, move, mover->body->rounding),
                 .graze = mover->body->tolerance.graze,
                 .middle = mover->stance.middle,
                 .corners = character->corners.items,
                 .count = move->corners,
                 .from = mover->from,
                 .to = mover->scope.time};
    Probe start = {path.body.half, v_add(mover->start, vec3(0, path.middle, 0)),
                   overlap_reach(mover->body)};
    if (!carried) am_sensors_round(mover->view, &start, path.from, &character->sensed);
    if (path.count) am_sense_still(mover->view, &path, &character->sensed);
    if (path.count && carried)
        am_sense_moving(mover->view, &path, v_sub(path.corners[0], mover->start),
                        &character->sensed);
    move->corners = 0;
    am_add_corner(mover, move);
}

static void note_ground(Transaction *transaction) {
    Move *move = &transaction->move;
    View *view = &transaction->view;
    const amble_owner *owner = &move->support.surface.owner;
    Carrier carrier;
    if (RARELY(owner->character.index) && am_find_carrier(&transaction->mover, move, &carrier)) {
        transaction->ground_pose = amble_pose_at(carrier.head);
        move->inherited = carrier.velocity;
        return;
    }
    if (RARELY(owner->body)) { /* a host's body is known only while the neighbourhood holds it */
        Probe there = {v_all(0), move->support.point, transaction->mover.body->tolerance.height};
        view_cursor(view, &transaction->mover.scope, &there);
    }
    const Actor *ground = am_view_actor(view, owner->key, owner->body);
    transaction->ground_pose = ground ? ground->pose : amble_pose_at(v_all(0));
    if (ground) move->inherited = am_ground_velocity(&transaction->mover, move, ground);
}

/* Until it is a body's width below the surface, which it would otherwise land on again. */
static void keep_dropping(const Mover *mover, Move *move) {
    const Body *body = mover->body;
    move->clear = false;
    if (move->grounded || fabs(move->support.base - move->feet.y) >= 2 * body->radius + body->skin)
        move->drop_above = ENDLESS;
}

void am_mover_shift(Transaction *transaction, Vec3 offset) {
    Mover *mover = &transaction->mover;
    Move *move = &transaction->move;
    bool senses = transaction->world->sensor_holders;
    mover->start = move->feet;
    mover->from = mover->scope.time;
    move->corners = 0;
    if (RARELY(senses)) am_add_corner(mover, move);
    am_find_company(mover, move, v_length(offset));
    am_shift(mover, move, offset);
    if (RARELY(senses)) sense_path(mover, move, false);
    move->grounded &= offset.y <= 0;
}

/* The head that it stands on carries it as a drift would. */
static void carry_body(Transaction *transaction) {
    Mover *mover = &transaction->mover;
    Move *move = &transaction->move;
    Carrier carrier;
    Vec3 drift = mover->request->drift;
    if (RARELY(is_character(&move->support.surface)) && am_find_carrier(mover, move, &carrier)) {
        Vec3 ride = v_sub(carrier.head, transaction->ground_pose.position);
        Vec3 since =
            view_vector_in(mover->view, v_sub(carrier.start, transaction->ground_pose.position));
        bool teleported = horizontal_length(since) > carrier.gone + mover->body->radius / 2 ||
                          fabs(since.y) > carrier.gone + carrier.height;
        if (!teleported) drift = view_vector_in(mover->view, ride);
        move->inherited = carrier.velocity;
    }
    am_carry(mover, move, drift);
}

SELDOM static void join_company(Transaction *transaction) {
    Mover *mover = &transaction->mover;
    Move *move = &transaction->move;
    am_join_company(mover, move);
    mover->carried = move->feet;
    transaction->carry = v_add(transaction->carry, v_sub(move->feet, mover->start));
    transaction->asked += horizontal_length(mover->request->displacement);
    if (mover->scope.obstacle_count) am_slip_off_heads(mover, move);
}

BUSY static void run_steps(Transaction *transaction, const MoveRequest *request) {
    Mover *mover = &transaction->mover;
    Move *move = &transaction->move;
    const Body *body = mover->body;
    bool senses = transaction->world->sensor_holders;
    begin_run(mover, move);
    mover->request = request;
    mover->from = mover->scope.time;
    mover->scope.time = max_of(mover->from, 1 - request->unplayed);
    mover->scope.obstacle_count = 0;
    transaction->view.heading = (Heading){body->radius, request->displacement, move->grounded};
    if (RARELY(request->drop) && move->grounded) start_dropping(mover, move);

    move->corners = 0;
    if (RARELY(senses)) am_add_corner(mover, move);
    if (USUALLY(!request->noclip)) carry_body(transaction);
    if (RARELY(senses)) sense_path(mover, move, false);
    mover->carried = move->feet;
    if (RARELY(request->noclip)) {
        advance_feet(mover, move, request->displacement);
        move->grounded = false;
        move->clear = false;
        move->support.base = ENDLESS;
    } else {
        if (RARELY(mover->character->blocker)) join_company(transaction);
        unsigned reversals = mover->character->state.reversals;
        if (RARELY(reversals & (reversals - 1))) {
            am_travel_without_shaking(mover, move);
        } else {
            am_travel(mover, move);
        }
    }
    if (RARELY(senses)) sense_path(mover, move, true);
    if (move->grounded) note_ground(transaction);
    if (RARELY(move->drop_above < ENDLESS)) keep_dropping(mover, move);
    mover->request = &NO_REQUEST;
    transaction->idle = only_presses_down(mover->character, request->displacement) &&
                        !request->no_snap && !request->drop && !request->noclip &&
                        v_is_zero(request->drift);
}

SELDOM static void run_shoved(Transaction *transaction, MoveRequest request, Vec3 shove) {
    const Mover *mover = &transaction->mover;
    double share = share_of_time(mover, request.dt);
    shove = v_scale(confined(mover->view, horizontal(view_vector_in(mover->view, shove))), share);
    request.displacement = v_add(request.displacement, shove);
    run_steps(transaction, &request);
    Mover after = *mover;
    after.request = &request;
    if (!v_is_zero(shove))
        am_note_shove(&after, &transaction->move, shove,
                      v_sub(transaction->move.feet, mover->carried));
}

OFTEN void am_mover_run(Transaction *transaction, const MoveRequest *request) {
    const Blocker *blocker = transaction->mover.character->blocker;
    if (RARELY(blocker) && !v_is_zero(blocker->shove) && !request->noclip) {
        run_shoved(transaction, *request, blocker->shove);
    } else {
        run_steps(transaction, request);
    }
}
