/* Taking a tick's motion of the colliders: riding the ground, and being pushed. The tick is played
 * in slices, each too short for anything to get more than a little way into the body. */
#include "mover/stages.h"

/* How far, as a share of the radius, the body rides and a collider comes in one slice. Twice this
 * is still short of the axis, so the way out is always the way that it came in. */
static const double SLICE_DEPTH = 0.4;

/* What a turn of the body has just put no deeper in it than this, in radii, still pushes. With two
 * slices, that is short of the axis too. */
static const double TURNED_IN = 0.19;

/* So the fastest motion that is sure to push is some 6,500 radii a tick. */
static const double SHORTEST_SLICE = 1.0 / 16384;

/* The cosine within which the pushes of two slices are one: a door turns as it goes. */
static const double SAME_PUSHER = 0.95;

/* The motion of the point that the body rides on, over a whole tick. */
typedef struct Ride {
    bool turns;
    amble_pose from, to;
    Vec3 arm;   /* from the ground's origin to that point, in the ground's frame */
    Vec3 shift; /* of that origin, in the view's frame */
} Ride;

/* It rides by the centre of its foot, which stays as far from the ground however that tilts. */
static Vec3 foot_of(const Mover *mover, const Move *move) {
    return v_add(move->feet, vec3(0, mover->body->rounding, 0));
}

static Ride ride_between(const Mover *mover, const Move *move, amble_pose from, amble_pose to,
                         double time) {
    const View *view = mover->view;
    amble_pose now = am_pose_between(&from, &to, time);
    Vec3 arm =
        v_add(v_sub(view->origin, now.position), view_vector_out(view, foot_of(mover, move)));
    return (Ride){!quat_equal(from.rotation, to.rotation), from, to,
                  amble_rotate(amble_quat_inverse(now.rotation), arm),
                  view_vector_in(view, v_sub(to.position, from.position))};
}

static Vec3 ride_offset(const Mover *mover, const Ride *ride, double start, double end) {
    Vec3 offset = v_scale(ride->shift, end - start);
    if (!ride->turns) return offset;
    Vec3 before = amble_rotate(am_pose_between(&ride->from, &ride->to, start).rotation, ride->arm);
    Vec3 after = amble_rotate(am_pose_between(&ride->from, &ride->to, end).rotation, ride->arm);
    return v_add(offset, view_vector_in(mover->view, v_sub(after, before)));
}

static void turn_with(const Mover *mover, Move *move, const Ride *ride, double share) {
    if (!ride->turns) return;
    Support *support = &move->support;
    Vec3 turn = am_turn_between(ride->from.rotation, ride->to.rotation);
    turn = v_scale(view_vector_in(mover->view, turn), share);
    amble_quat rotation = amble_quat_from_axis_angle(turn, v_length(turn));
    Vec3 normal = v_unit(amble_rotate(rotation, support->normal));
    move->turn += turn.y;
    /* Ground that has tipped far past walkable is no plane to walk on while it is looked for. */
    if (normal.y < min_of(support->normal.y, mover->body->walkable_rise) / 2) return;
    support->normal = normal;
    support->face = v_unit(amble_rotate(rotation, support->face));
}

/* To a rider, a wall that keeps it from being carried is one that pushes it back. */
static void note_held_back(const Mover *mover, Move *move, const Move *start, Vec3 offset) {
    if (move->limits == start->limits) return;
    Vec3 kept = v_sub(v_sub(move->feet, start->feet), offset);
    move->slid = v_add(move->slid, kept);
    if (move->grounded) kept.y = 0;
    for (uint32_t i = start->limits; i < move->limits; i++)
        mover->limits[i].pushed = max_of(v_dot(kept, mover->limits[i].normal), 0);
}

/* Being carried collides like any move, but only with what stands still, and uses up no slides. */
static void be_moved(const Mover *mover, Move *move, Vec3 offset, bool on_foot) {
    Mover among_still = *mover;
    among_still.scope.no_moving = true;
    among_still.scope.hidden = NULL;
    Move start = *move;
    Slide slide;
    slide_begin(&slide, move, offset);
    slide.rising = offset.y > 0;
    (on_foot ? am_walk : am_fly)(&among_still, move, &slide);
    if (!on_foot) {
        move->support = start.support;
        if (start.support.base < ENDLESS) move->support.base += move->feet.y - start.feet.y;
    }
    if (move->drop_above < ENDLESS) move->drop_above += move->feet.y - start.feet.y;
    move->grounded = start.grounded;
    move->touching = false;
    move->slides_left = start.slides_left;
    note_held_back(mover, move, &start, offset);
}

/* How far any point of an actor near the body comes in the whole tick, at most. */
static double actor_speed(const Mover *mover, const Move *move, const Actor *actor) {
    double shift = v_distance(actor->previous.position, actor->pose.position);
    Vec3 centre = view_point_out(mover->view, centre_of(mover, move));
    double arm = v_distance(centre, actor->pose.position) + shift + v_length(mover->stance.half) +
                 mover->body->reach;
    return shift + arm * v_length(am_turn_between(actor->previous.rotation, actor->pose.rotation));
}

/* The share of a tick in which something that goes that far in the whole comes a slice's depth. */
static double slice_for(const Mover *mover, double travel) {
    const Body *body = mover->body;
    return max_of(SLICE_DEPTH * body->radius / max_of(travel, body->tolerance.leg), SHORTEST_SLICE);
}

/* The end of the slice that starts at `start`: the first time at which some actor is found
 * touching, each being looked at as often as its own speed needs. So an actor that never touches
 * the body has no say in the result, whether or not it happens to be in the cache. */
static double end_of_slice(const Mover *mover, const Move *move, const Actor *ground, double start,
                           double end) {
    View *view = mover->view;
    Scope scope = scope_of(mover, move);
    Probe probe = probe_of(mover, move, skin_reach(mover->body));
    view_cursor(view, &scope, &probe);
    for (uint32_t i = 0; i < view->near->members.count; i++) {
        const Member *member = &view->near->members.items[i];
        amble_owner owner = member->actor->owner;
        if (!member->has_pieces || !member->actor->moving) continue;
        if (ground && owner_compare(&owner, &ground->owner) == 0) continue;
        double step = slice_for(mover, actor_speed(mover, move, member->actor));
        if (start + step >= end) continue;
        scope.only = &(OwnerList){&owner, 1, 1};
        Cursor cursor = view_cursor(view, &scope, &probe);
        if (!am_cursor_next(&cursor)) continue;
        for (int steps = 1; start + steps * step < end; steps++) {
            Contact contact;
            scope.time = start + steps * step;
            if (am_view_deepest(view, &scope, &probe, &contact)) end = scope.time;
        }
    }
    return end;
}

static bool find_pusher(const Mover *mover, const Move *move, double reach, Contact *contact) {
    Mover among_moving = *mover;
    among_moving.scope.no_still = true;
    return find_deepest(&among_moving, move, reach, contact);
}

static void note_pusher(const Mover *mover, Move *move, const Contact *pusher) {
    double depth = mover->body->reach - pusher->gap.distance;
    for (Limit *limit = mover->limits; limit < mover->limits + move->limits; limit++) {
        if (limit->kind != LIMIT_PUSHER || v_dot(limit->normal, pusher->gap.normal) < SAME_PUSHER)
            continue;
        *limit = (Limit){LIMIT_PUSHER, pusher->gap.normal, pusher->velocity, limit->pushed + depth};
        return;
    }
    am_add_limit(mover, move, (Limit){LIMIT_PUSHER, pusher->gap.normal, pusher->velocity, depth});
}

/* Gets out of the way of what has come into the body's skin. */
static void yield_to_pushers(const Mover *mover, Move *move) {
    const Body *body = mover->body;
    Contact pusher;
    if (!find_pusher(mover, move, skin_reach(body), &pusher)) return;
    am_add_contact(mover, move, AMBLE_CONTACT_PUSHED, &pusher);
    if (move->crushed) return;

    Vec3 normal = pusher.gap.normal;
    note_pusher(mover, move, &pusher);
    /* A steep side shoves a grounded body along the ground, as an upright one would. */
    bool on_foot = move->grounded && fabs(normal.y) < body->walkable_rise;
    if (on_foot) normal = v_scale(horizontal(normal), 1 / v_length2(horizontal(normal)));
    be_moved(mover, move, v_scale(normal, body->reach - pusher.gap.distance), on_foot);
    if (find_pusher(mover, move, skin_reach(body), &pusher) &&
        !am_push_clear(mover, move, within(2 * body->radius)) &&
        find_pusher(mover, move, overlap_reach(body), &pusher))
        am_report_crush(mover, move);
}

/* What the body is already in at the start of the tick cannot push it: recovery sees to that. Nor
 * can what it has itself pushed, which it was allowed to follow before that had moved. */
static Mover among_pushers(const Mover *whole, const Move *move) {
    Mover mover = *whole;
    View *view = mover.view;
    OwnerList *hidden = &mover.character->hidden;
    hidden->count = 0;
    Scope scope = scope_of(&mover, move);
    scope.time = mover.from;
    scope.no_still = true;
    Probe probe = probe_of(&mover, move, skin_reach(mover.body));
    Cursor cursor = view_cursor(view, &scope, &probe);
    bool in_one_way = false;
    double stuck = overlap_reach(mover.body);
    if (!state_has(&mover.character->state, AMBLE_STATE_OVERLAP))
        stuck -= TURNED_IN * mover.body->radius;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap)) continue;
        Contact contact;
        am_view_contact(view, cursor.index, &gap, &contact);
        if (contact.surface.role == AMBLE_ROLE_ONE_WAY) {
            in_one_way |= gap.distance < overlap_reach(mover.body);
        } else if (gap.distance < stuck || contact.mass > 0) {
            am_view_list_owner(view, hidden, &contact.surface.owner);
        }
    }
    mover.scope.hidden = hidden;
    /* A one-way lift that comes up under the feet is a slice deep when it is first seen. */
    if (!in_one_way) mover.scope.one_way.least_distance -= 2 * SLICE_DEPTH * mover.body->radius;
    return mover;
}

static void play_tick(const Mover *whole, Move *move, const Actor *ground, const Ride *ride) {
    double length = v_length(ride->shift);
    if (ride->turns)
        length +=
            v_length(ride->arm) * v_length(am_turn_between(ride->from.rotation, ride->to.rotation));
    double longest = slice_for(whole, length);
    double until = whole->scope.time;
    Mover mover = among_pushers(whole, move);
    for (double start = mover.from; start < until && !mover.view->status;) {
        double end = end_of_slice(&mover, move, ground, start, min_of(start + longest, until));
        mover.scope.time = end;
        if (length > 0) be_moved(&mover, move, ride_offset(&mover, ride, start, end), false);
        yield_to_pushers(&mover, move);
        start = end;
    }
    turn_with(whole, move, ride, until - mover.from);
    move->clearance = -ENDLESS;
}

static bool touches_owner(const Mover *mover, const Move *move, amble_owner owner, double range) {
    Scope scope = scope_of(mover, move);
    scope.only = &(OwnerList){&owner, 1, 1};
    Probe probe = probe_of(mover, move, mover->body->reach + range);
    return am_view_touches(mover->view, &scope, &probe);
}

const Actor *am_find_actor(const Mover *mover, const Move *move, amble_owner owner, double range) {
    if (owner.body && !touches_owner(mover, move, owner, range)) return NULL;
    return am_view_actor(mover->view, owner.key, owner.body);
}

/* Whether its ground was at rest, and something still holds it up just where it was. */
static bool stands_still(const Mover *mover, Move move) {
    Cast below = {0};
    return v_is_zero(move.inherited) &&
           cast_body(mover, &move, vec3(0, -mover->body->tolerance.height, 0), &below) &&
           below.contact.gap.normal.y > UPRIGHT_RISE && !is_its_ground(&move, &below.contact);
}

/* Ground that is not where the state last saw it has moved in ticks that the body skipped; or was
 * teleported; or the state was saved in another world, whose key named something else. Only in the
 * first case does the body follow it, and only then would it find that ground where it leads.
 * Returns whether it is on the ground afterwards. */
static bool catch_up(const Mover *at_start, Move *move, const Actor *ground) {
    const amble_world *world = at_start->view->world;
    const amble_state *state = &at_start->character->state;
    amble_collider_id id = ground->owner.collider;
    const Collider *collider = slots_get(&world->colliders, id.index, id.generation);
    double range = at_start->body->radius / 2;
    Ride ride = ride_between(at_start, move, state->ground_pose, ground->previous, 0);
    Vec3 offset = ride_offset(at_start, &ride, 0, 1);
    Move there = *move;
    there.feet = v_add(there.feet, offset);
    if (world->tick <= state->tick + 1 || !(collider->has_moved || collider->is_source) ||
        collider->teleport_tick > state->tick || stands_still(at_start, *move) ||
        !touches_owner(at_start, &there, ground->owner, range))
        return touches_owner(at_start, move, ground->owner, range);

    Mover on_it = *at_start;
    on_it.scope.time = 1;
    on_it.scope.also_hidden = &(OwnerList){(amble_owner *)&ground->owner, 1, 1};
    be_moved(&on_it, move, offset, false);
    turn_with(at_start, move, &ride, 1);
    move->clearance = -ENDLESS;
    return true;
}

/* Gives a copy, since a host's body does not outlive a gathering. */
static bool find_last_ground(const Mover *mover, Move *move, Actor *ground) {
    const amble_state *state = &mover->character->state;
    Mover at_start = *mover;
    at_start.scope.time = mover->from;
    bool skipped = mover->from == 0 && mover->view->world->tick - state->tick > 1;
    double gone = skipped ? 2 * mover->body->standing.middle : mover->body->radius / 2;
    const Actor *found = am_find_actor(&at_start, move, move->support.surface.owner, gone);
    if (!found) return false;
    *ground = *found;
    return mover->from > 0 || pose_equal(&state->ground_pose, &ground->previous) ||
           catch_up(&at_start, move, ground);
}

/* A belt takes its rider along the ground, whichever way its velocity was given. */
static Vec3 belt_velocity(const Mover *mover, const Move *move, const Actor *ground) {
    const Support *support = &move->support;
    /* On the edge of a steep face, the ground is the edge. */
    Vec3 face = support->face.y >= mover->body->walkable_rise ? support->face : support->normal;
    Vec3 velocity =
        view_vector_in(mover->view, amble_rotate(ground->pose.rotation, ground->surface_velocity));
    velocity.y = face.y >= mover->body->walkable_rise ? rise_along(face, velocity) : 0;
    return velocity;
}

/* A belt's motion is taken once a tick, like any other; in a world that is never advanced, on each
 * move. */
static void ride_conveyor(const Mover *mover, Move *move, const Actor *ground) {
    const amble_world *world = mover->view->world;
    double time = world->tick == 0
                      ? mover->request->dt
                      : max_of(mover->whole_dt, world->dt) * (mover->scope.time - mover->from);
    if (v_is_zero(ground->surface_velocity) || time == 0) return;
    Vec3 offset = v_scale(belt_velocity(mover, move, ground), time);
    Move start = *move;
    Slide slide;
    slide_begin(&slide, move, horizontal(offset));
    slide.snaps = true;
    am_walk(mover, move, &slide);
    move->slides_left = start.slides_left;
    note_held_back(mover, move, &start, offset);
}

Vec3 am_ground_velocity(const Mover *mover, const Move *move, const Actor *ground) {
    const View *view = mover->view;
    Vec3 velocity = v_all(0);
    if (!v_is_zero(ground->surface_velocity))
        velocity = view_vector_out(view, belt_velocity(mover, move, ground));
    if (!ground->moving) return velocity;
    double span = mover->from < mover->scope.time ? mover->from - mover->scope.time : -1;
    return v_add(velocity, am_actor_velocity(ground, view_point_out(view, foot_of(mover, move)),
                                             mover->scope.time, span, view->world->dt));
}

SELDOM static void carry_among_motion(const Mover *mover, Move *move, Vec3 drift) {
    View *view = mover->view;
    double span = mover->scope.time - mover->from;
    Actor ground;
    bool found = move->grounded && !is_character(&move->support.surface) &&
                 find_last_ground(mover, move, &ground);

    Scope scope = scope_of(mover, move);
    Probe probe = probe_of(mover, move, mover->body->reach);
    view_cursor(view, &scope, &probe);
    if (span > 0 && found && ground.moving) {
        Ride ride = ride_between(mover, move, ground.previous, ground.pose, mover->from);
        play_tick(mover, move, &ground, &ride);
    } else if (span > 0 && (view->near->has_motion || !v_is_zero(drift))) {
        play_tick(mover, move, NULL, &(Ride){.shift = v_div(drift, v_all(span))});
    } else if (move->grounded && !v_is_zero(drift)) {
        be_moved(mover, move, drift, false);
        move->clearance = -ENDLESS;
    } else if (!v_is_zero(drift)) {
        Move start = *move;
        Slide slide;
        slide_begin(&slide, move, drift);
        slide.rising = true;
        am_fly(mover, move, &slide);
        note_held_back(mover, move, &start, drift);
    }
    if (!found) return;
    ride_conveyor(mover, move, &ground);
    move->inherited = am_ground_velocity(mover, move, &ground);
}

/* A clear body's ground is in its neighbourhood, and would have spoilt it by moving. */
void am_carry(const Mover *mover, Move *move, Vec3 drift) {
    if (!is_clear(mover, move) || mover->view->near->has_motion || !v_is_zero(drift))
        carry_among_motion(mover, move, drift);
}
