/* Taking a tick's motion of the colliders: finding the ground that the body last stood on, and
 * going with it and with its belt. */
#include "mover/ride.h"
#include "world/source.h"

enum { MOST_TICKS_FOLLOWED = 256 };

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

/* A host's body is followed by up to the rider's height for each tick since its last move. That
 * bounds the search for one that is gone, in which a host may have to make all that is in reach. */
static double furthest_followed(const Mover *mover) {
    uint64_t ticks = mover->view->world->tick - mover->character->state.tick;
    return 2 * mover->body->standing.middle * min_of((double)ticks, MOST_TICKS_FOLLOWED);
}

/* A host can be asked only for a box, so the box grows until it holds the ground. */
SELDOM static bool find_host_ground(const Mover *mover, Actor *ground) {
    View *view = mover->view;
    const amble_state *state = &mover->character->state;
    const Collider *source = am_map_get(&view->world->collider_keys, state->ground_key);
    double half = mover->body->standing.middle;
    double furthest = furthest_followed(mover) + 2 * half + mover->body->reach;
    bool found = false;
    while (source && source->is_source && !found && !view->status && half < furthest) {
        half = min_of(2 * half, furthest);
        view->status = am_source_find_body(source, mover->character->filter,
                                           aabb_about(state->position, v_all(half)),
                                           state->ground_body, ground, &found);
    }
    return found && !pose_equal(&state->ground_pose, &ground->previous);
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
    Ride ride = am_ride_between(at_start, move, state->ground_pose, ground->previous, 0);
    Vec3 offset = am_ride_offset(at_start, &ride, 0, 1);
    Move there = *move;
    there.feet = v_add(there.feet, offset);
    bool may_have_moved =
        collider->is_source ? v_length(offset) <= furthest_followed(at_start) : collider->has_moved;
    if (world->tick <= state->tick + 1 || !may_have_moved || ground->teleport_tick > state->tick ||
        stands_still(at_start, *move) || !touches_owner(at_start, &there, ground->owner, range))
        return touches_owner(at_start, move, ground->owner, range);

    Mover on_it = *at_start;
    on_it.scope.time = 1;
    on_it.scope.also_hidden = &(OwnerList){(amble_owner *)&ground->owner, 1, 1};
    am_be_moved(&on_it, move, offset, false);
    am_turn_with(at_start, move, &ride, 1);
    move->clear = false;
    return true;
}

/* Gives a copy, since a host's body does not outlive a gathering. */
static bool find_last_ground(const Mover *mover, Move *move, Actor *ground) {
    const amble_state *state = &mover->character->state;
    Mover at_start = *mover;
    at_start.scope.time = mover->from;
    amble_owner owner = move->support.surface.owner;
    bool skipped = mover->from == 0 && mover->view->world->tick > state->tick + 1;
    const Actor *found = am_find_actor(&at_start, move, owner, mover->body->radius / 2);
    if (found) *ground = *found;
    if (!found && !(skipped && owner.body && find_host_ground(mover, ground))) return false;
    return mover->from > 0 || pose_equal(&state->ground_pose, &ground->previous) ||
           catch_up(&at_start, move, ground);
}

/* A belt takes its rider along the ground, whichever way its velocity was given. */
static Vec3 belt_velocity(const Mover *mover, const Move *move, const Actor *ground) {
    const Support *support = &move->support;
    Vec3 velocity =
        view_vector_in(mover->view, amble_rotate(ground->pose.rotation, ground->surface_velocity));
    /* At an edge, it goes by the contact or by the face, whichever is the more level. */
    Vec3 plane = support->normal.y > support->face.y ? support->normal : support->face;
    velocity.y = plane.y >= mover->body->walkable_rise ? rise_along(plane, velocity) : 0;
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
    Vec3 whole = v_scale(belt_velocity(mover, move, ground), time);
    Vec3 offset = am_less_pushes(mover, move, whole);
    move->slid = v_add(move->slid, v_sub(offset, whole));
    Slide slide;
    Move start = begin_carry(&slide, move, horizontal(offset));
    slide.snaps = true;
    am_walk(mover, move, &slide);
    am_note_held_back(mover, move, &start, offset);
}

OFTEN Vec3 am_ground_velocity(const Mover *mover, const Move *move, const Actor *ground) {
    const View *view = mover->view;
    Vec3 velocity = v_all(0);
    if (RARELY(!v_is_zero(ground->surface_velocity)))
        velocity = view_vector_out(view, belt_velocity(mover, move, ground));
    if (USUALLY(!ground->moving)) return velocity;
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
        Ride ride = am_ride_between(mover, move, ground.previous, ground.pose, mover->from);
        am_play_tick(mover, move, &ground, &ride);
    } else if (span > 0 && (view->near->has_motion || !v_is_zero(drift))) {
        am_play_tick(mover, move, NULL, &(Ride){.shift = v_div(drift, v_all(span))});
    } else if (move->grounded && !v_is_zero(drift)) {
        am_be_moved(mover, move, drift, false);
        move->clear = false;
    } else if (!v_is_zero(drift)) {
        Slide slide;
        Move start = begin_carry(&slide, move, drift);
        slide.rising = true;
        am_fly(mover, move, &slide);
        am_note_held_back(mover, move, &start, drift);
    }
    if (!found) return;
    ride_conveyor(mover, move, &ground);
    move->inherited = am_ground_velocity(mover, move, &ground);
}

/* A clear body's ground is in its neighbourhood, and would have spoilt it by moving. */
void am_carry(const Mover *mover, Move *move, Vec3 drift) {
    if (RARELY(!move->clear || mover->view->near->has_motion || !v_is_zero(drift)))
        carry_among_motion(mover, move, drift);
}
