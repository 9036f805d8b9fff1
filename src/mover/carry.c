/* Taking a tick's motion of the colliders: riding the ground, and being pushed. The tick is played
 * in slices, each too short for anything to get more than a little way into the body. */
#include "mover/stages.h"

/* How far, as a share of the radius, the body rides and a collider comes in one slice. Twice this
 * is still short of the axis, so the way out is always the way that it came in. */
static const double SLICE_DEPTH = 0.4;

/* So the fastest motion that is sure to push is some 6,500 radii a tick. */
static const double SHORTEST_SLICE = 1.0 / 16384;

/* The motion of the point that the body rides on, over a whole tick. */
typedef struct Ride {
    bool turns;
    amble_pose from, to;
    Vec3 arm;   /* from the ground's origin to that point, in the ground's frame */
    Vec3 shift; /* of that origin, in the view's frame */
} Ride;

/* By the centre of the foot, which stays as far from the ground however that tilts. */
static Ride ride_between(const Mover *mover, const Move *move, amble_pose from, amble_pose to,
                         double time) {
    const View *view = mover->view;
    amble_pose now = am_pose_between(&from, &to, time);
    Vec3 foot = v_add(move->feet, vec3(0, mover->body->rounding, 0));
    Vec3 arm = v_add(v_sub(view->origin, now.position), view_vector_out(view, foot));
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
    move->grounded = start.grounded;
    move->touching = false;
    move->slides_left = start.slides_left;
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

/* Gets out of the way of what has come into the body's skin. */
static void yield_to_pushers(const Mover *mover, Move *move) {
    const Body *body = mover->body;
    Contact pusher;
    if (!find_pusher(mover, move, skin_reach(body), &pusher)) return;
    am_add_contact(mover, move, AMBLE_CONTACT_PUSHED, &pusher);
    if (move->crushed) return;

    Vec3 normal = pusher.gap.normal;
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
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap)) continue;
        Contact contact;
        am_view_contact(view, cursor.index, &gap, &contact);
        bool inside = gap.distance < overlap_reach(mover.body);
        if (contact.surface.role == AMBLE_ROLE_ONE_WAY) {
            in_one_way |= inside;
        } else if (inside || contact.mass > 0) {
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

/* Follows the ground to where it was at the start of this tick, unless it was teleported meanwhile.
 */
static void catch_up(const Mover *mover, Move *move, const Actor *ground) {
    const amble_state *state = &mover->character->state;
    amble_collider_id id = ground->owner.collider;
    const Collider *collider = slots_get(&mover->view->world->colliders, id.index, id.generation);
    if (collider->teleport_tick > state->tick || pose_equal(&state->ground_pose, &ground->previous))
        return;
    Ride ride = ride_between(mover, move, state->ground_pose, ground->previous, 0);
    Mover on_it = *mover;
    on_it.scope.also_hidden = &(OwnerList){(amble_owner *)&ground->owner, 1, 1};
    be_moved(&on_it, move, ride_offset(mover, &ride, 0, 1), false);
    turn_with(mover, move, &ride, 1);
    move->clearance = -ENDLESS;
}

static void ride_conveyor(const Mover *mover, Move *move, const Actor *ground) {
    if (v_is_zero(ground->surface_velocity)) return;
    Vec3 velocity = amble_rotate(ground->pose.rotation, ground->surface_velocity);
    Vec3 offset = view_vector_in(mover->view, v_scale(velocity, mover->request->dt));
    uint32_t slides = move->slides_left;
    Slide slide;
    slide_begin(&slide, move, horizontal(offset));
    slide.snaps = true;
    am_walk(mover, move, &slide);
    move->slides_left = slides;
}

/* A host is asked only by box, so its body counts just if it is still near: round the body, or
 * after skipped ticks up to its height away. */
static const Actor *find_last_ground(const Mover *mover, const Move *move, bool skipped) {
    const Body *body = mover->body;
    amble_owner owner = move->support.surface.owner;
    if (owner.body) {
        Scope scope = scope_of(mover, move);
        scope.only = &(OwnerList){&owner, 1, 1};
        scope.time = mover->from;
        double gone = skipped ? 2 * body->standing.middle : body->radius / 2;
        Probe probe = probe_of(mover, move, body->reach + gone);
        if (!am_view_touches(mover->view, &scope, &probe)) return NULL;
    }
    return am_view_actor(mover->view, owner.key, owner.body);
}

Vec3 am_ground_velocity(const View *view, const Actor *ground, Vec3 point) {
    Vec3 velocity = v_all(0);
    if (!v_is_zero(ground->surface_velocity))
        velocity = amble_rotate(ground->pose.rotation, ground->surface_velocity);
    if (!ground->moving || view->world->dt < 1 / ENDLESS) return velocity;
    Vec3 travel = am_actor_travel(ground, view_point_out(view, point));
    return v_add(velocity, v_div(travel, v_all(view->world->dt)));
}

SELDOM static void carry_among_motion(const Mover *mover, Move *move) {
    View *view = mover->view;
    Vec3 drift = mover->request->drift;
    double span = mover->scope.time - mover->from;
    bool skipped = mover->from == 0 && view->world->tick - mover->character->state.tick > 1;
    Actor ground; /* a copy, since a host's body does not outlive a gathering */
    const Actor *found = move->grounded ? find_last_ground(mover, move, skipped) : NULL;
    if (found) ground = *found;
    if (found && skipped) catch_up(mover, move, &ground);

    Scope scope = scope_of(mover, move);
    Probe probe = probe_of(mover, move, mover->body->reach);
    view_cursor(view, &scope, &probe);
    if (span > 0 && found && ground.moving) {
        Ride ride = ride_between(mover, move, ground.previous, ground.pose, mover->from);
        play_tick(mover, move, &ground, &ride);
    } else if (span > 0 && (view->near->has_motion || !v_is_zero(drift))) {
        play_tick(mover, move, NULL, &(Ride){.shift = v_div(drift, v_all(span))});
    } else if (!v_is_zero(drift)) {
        Slide slide;
        slide_begin(&slide, move, drift);
        slide.rising = true;
        am_fly(mover, move, &slide);
    }
    if (!found) return;
    ride_conveyor(mover, move, &ground);
    move->inherited = am_ground_velocity(view, &ground, move->feet);
}

/* A clear body's ground is in its neighbourhood, and would have spoilt it by moving. */
void am_carry(const Mover *mover, Move *move) {
    if (!is_clear(mover, move) || mover->view->near->has_motion ||
        !v_is_zero(mover->request->drift))
        carry_among_motion(mover, move);
}
