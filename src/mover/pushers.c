/* Being pushed by moving colliders. The tick is played in slices, each too short for anything to
 * get more than a little way into the body. */
#include "mover/ride.h"

/* How far, as a share of the radius, the body rides and a collider comes in one slice. Twice this
 * is still short of the axis, so the way out is always the way that it came in. */
static const double SLICE_DEPTH = 0.4;

/* What a turn of the body has just put no deeper in it than this, in radii, still pushes: the way
 * out is known while it is short of the axis. `hold` and `ghost` leave all but the shallowest. */
static const double TURNED_IN = 0.95, SLIGHTLY_TURNED_IN = 0.19;

/* Of a run. So the fastest motion that is sure to push is some 6,500 radii in one. */
static const double SHORTEST_SLICE = 1.0 / 16384;

/* Of a tick. A move may cut a run shorter still, which must not multiply the slices. */
static const double LEAST_RUN = 1.0 / 64;

/* The cosine within which the pushes of two slices are one: a door turns as it goes. */
static const double SAME_PUSHER = 0.95;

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
    return max_of(SLICE_DEPTH * body->radius / max_of(travel, body->tolerance.leg),
                  SHORTEST_SLICE * max_of(share_of_time(mover, mover->request->dt), LEAST_RUN));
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
        if (ground && is_same_owner(&owner, &ground->owner)) continue;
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
    am_be_moved(mover, move, v_scale(normal, body->reach - pusher.gap.distance), on_foot);
    if (find_pusher(mover, move, skin_reach(body), &pusher) &&
        !am_push_clear(mover, move, within(2 * body->radius)) &&
        find_pusher(mover, move, overlap_reach(body), &pusher))
        am_report_crush(mover, move);
}

/* A moving collider that a turn has just put deeper than that would pass through the body. */
static void leave_what_it_turned_into(const Mover *whole, Move *move) {
    Mover before = *whole;
    before.scope.time = whole->from;
    before.scope.roles = ROLE_BIT(AMBLE_ROLE_SOLID);
    Contact deepest;
    double deep = overlap_reach(before.body) - TURNED_IN * before.body->radius;
    if (before.settings->when_stuck == AMBLE_STUCK_PUSH_OUT &&
        !state_has(&before.character->state, AMBLE_STATE_OVERLAP) &&
        find_pusher(&before, move, deep, &deepest) && deepest.mass == 0)
        am_get_unstuck(&before, move, &deepest);
}

/* What the body is already in at the start of the tick cannot push it: recovery sees to that. Nor
 * can what it has itself pushed, which it was allowed to follow before that had moved. */
static Mover among_pushers(const Mover *whole, Move *move) {
    Mover mover = *whole;
    View *view = mover.view;
    OwnerList *hidden = &mover.character->hidden;
    hidden->count = 0;
    Scope scope = scope_of(&mover, move);
    scope.time = mover.from;
    scope.no_still = true;
    Probe probe = probe_of(&mover, move, skin_reach(mover.body));
    Cursor cursor = view_cursor(view, &scope, &probe);
    bool in_one_way = false, turned_in = false;
    bool pushes_out = mover.settings->when_stuck == AMBLE_STUCK_PUSH_OUT;
    double stuck = overlap_reach(mover.body);
    if (!state_has(&mover.character->state, AMBLE_STATE_OVERLAP))
        stuck -= (pushes_out ? TURNED_IN : SLIGHTLY_TURNED_IN) * mover.body->radius;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap)) continue;
        Contact contact;
        am_view_contact(view, cursor.index, &gap, &contact);
        if (contact.surface.role == AMBLE_ROLE_ONE_WAY) {
            in_one_way |= gap.distance < overlap_reach(mover.body);
        } else if (gap.distance < stuck || contact.mass > 0) {
            am_view_list_owner(view, hidden, &contact.surface.owner);
        } else {
            turned_in |= gap.distance < overlap_reach(mover.body);
        }
    }
    mover.scope.hidden = hidden;
    /* A one-way lift that comes up under the feet is a slice deep when it is first seen. */
    if (!in_one_way) mover.scope.one_way.least_distance -= 2 * SLICE_DEPTH * mover.body->radius;
    mover.scope.time = mover.from;
    if (turned_in) yield_to_pushers(&mover, move);
    return mover;
}

void am_play_tick(const Mover *whole, Move *move, const Actor *ground, const Ride *ride) {
    double length = v_length(ride->shift);
    if (ride->turns) {
        /* Ground that turns about the very feet still comes at the head. */
        double arm = v_length(ride->arm) + 2 * v_length(whole->stance.half) + whole->body->reach;
        length += arm * v_length(am_turn_between(ride->from.rotation, ride->to.rotation));
    }
    double longest = slice_for(whole, length);
    double until = whole->scope.time;
    leave_what_it_turned_into(whole, move);
    Mover mover = among_pushers(whole, move);
    for (double start = mover.from; start < until && !mover.view->status;) {
        double end = end_of_slice(&mover, move, ground, start, min_of(start + longest, until));
        mover.scope.time = end;
        if (length > 0) am_be_moved(&mover, move, am_ride_offset(&mover, ride, start, end), false);
        yield_to_pushers(&mover, move);
        start = end;
    }
    am_turn_with(whole, move, ride, until - mover.from);
    move->clear = false;
}
