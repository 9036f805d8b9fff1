/* Taking a tick's motion of the colliders: riding the ground, and being pushed. The tick is played
 * in slices, each too short for anything to get more than a little way into the body. */
#include "mover/stages.h"

/* How far, as a share of the radius, the body rides and a collider comes in one slice. Twice this
 * is still short of the axis, so the way out is always the way that it came in. */
static const double SLICE_DEPTH = 0.4;

/* So the fastest motion that is sure to push is some 6,500 radii a tick. */
static const double SHORTEST_SLICE = 1.0 / 16384;

/* The motion of the point that the body rides on. */
typedef struct Ride {
    bool turns;
    amble_pose from, to;
    Vec3 arm;   /* from the ground's origin to that point, in the ground's frame */
    Vec3 shift; /* of that origin, with the drift, in world axes */
} Ride;

/* By the centre of the foot, which stays as far from the ground however that tilts. */
static Ride ride_between(const Mover *mover, amble_pose from, amble_pose to) {
    Vec3 foot = v_add(mover->feet, vec3(0, mover->profile->solid, 0));
    Vec3 arm = v_add(v_sub(mover->view.origin, from.position), view_vector_out(&mover->view, foot));
    return (Ride){!quat_equal(from.rotation, to.rotation), from, to,
                  amble_rotate(amble_quat_inverse(from.rotation), arm),
                  v_sub(to.position, from.position)};
}

static Vec3 ride_offset(const Mover *mover, const Ride *ride, double start, double end) {
    Vec3 offset = v_scale(ride->shift, end - start);
    if (ride->turns) {
        Vec3 before =
            amble_rotate(am_pose_between(&ride->from, &ride->to, start).rotation, ride->arm);
        Vec3 after = amble_rotate(am_pose_between(&ride->from, &ride->to, end).rotation, ride->arm);
        offset = v_add(offset, v_sub(after, before));
    }
    return view_vector_in(&mover->view, offset);
}

static void turn_with(Mover *mover, const Ride *ride) {
    if (!ride->turns) return;
    Vec3 turn =
        view_vector_in(&mover->view, am_turn_between(ride->from.rotation, ride->to.rotation));
    amble_quat rotation = amble_quat_from_axis_angle(turn, v_length(turn));
    Vec3 normal = v_unit(amble_rotate(rotation, mover->support.normal));
    mover->turn += turn.y;
    if (normal.y < min_of(mover->support.normal.y, mover->profile->walkable_rise) / 2) return;
    mover->support.normal = normal;
    mover->support.face = v_unit(amble_rotate(rotation, mover->support.face));
}

/* Being carried collides like any move, but only with what stands still, and uses up no slides. */
static void be_moved(Mover *mover, Vec3 offset, bool on_foot) {
    Selection before = mover->view.selection;
    Support support = mover->support;
    bool grounded = mover->grounded;
    uint32_t slides = mover->slides_left;
    Slide slide;
    slide_begin(&slide, mover, offset, offset.y > 0, false);
    am_view_select(&mover->view, (Selection){.no_moving = true, .also_hidden = before.also_hidden});
    if (on_foot) {
        am_walk(mover, &slide, offset);
    } else {
        am_slide(mover, &slide, offset);
        if (support.base < ENDLESS) support.base += mover->feet.y - slide.start.y;
        mover->support = support;
    }
    am_view_select(&mover->view, before);
    mover->grounded = grounded;
    mover->rested = false;
    mover->slides_left = slides;
}

/* How far any point of an actor near the body comes in the whole tick, at most. */
static double actor_speed(const Mover *mover, const Actor *actor) {
    double shift = v_distance(actor->previous.position, actor->pose.position);
    Vec3 centre = view_point_out(&mover->view, mover_centre(mover));
    double arm = v_distance(centre, actor->pose.position) + shift + v_length(mover->stance->half) +
                 mover->profile->reach;
    return shift + arm * v_length(am_turn_between(actor->previous.rotation, actor->pose.rotation));
}

/* The end of the slice that starts at `start`: the first time at which some actor is found
 * touching, each being looked at as often as its own speed needs. So an actor that never touches
 * the body has no say in the result, whether or not it happens to be in the cache. */
static double end_of_slice(Mover *mover, const Actor *ground, double start, double end) {
    View *view = &mover->view;
    Selection before = view->selection;
    Probe probe = mover_probe(mover, skin_reach(mover));
    Cursor cursor;
    am_view_find(view, probe_box(&probe), ENDLESS, &cursor);
    for (uint32_t i = 0; i < view->near->members.count; i++) {
        const Member *member = &view->near->members.items[i];
        amble_owner owner = member->actor->owner;
        if (!member->end || !member->actor->moving) continue;
        if (ground && owner_compare(&owner, &ground->owner) == 0) continue;
        double speed = max_of(actor_speed(mover, member->actor), least_leg(mover));
        double step = max_of(SLICE_DEPTH * mover->profile->settings.radius / speed, SHORTEST_SLICE);
        if (start + step >= end) continue;
        OwnerList one = {&owner, 1, 1};
        am_view_select(view, (Selection){.hidden = before.hidden, .only = &one});
        am_view_find(view, probe_box(&probe), ENDLESS, &cursor);
        if (!am_cursor_next(&cursor)) continue;
        for (int steps = 1; start + steps * step < end; steps++) {
            Touch touch;
            am_view_set_time(view, start + steps * step);
            if (am_view_deepest(view, &probe, &touch)) end = start + steps * step;
        }
    }
    am_view_select(view, before);
    return end;
}

static bool find_pusher(Mover *mover, double reach, Touch *touch) {
    View *view = &mover->view;
    Selection before = view->selection;
    Probe probe = mover_probe(mover, reach);
    am_view_select(view, (Selection){.no_still = true, .hidden = before.hidden});
    bool found = am_view_deepest(view, &probe, touch);
    am_view_select(view, before);
    return found;
}

/* Gets out of the way of what has come into the body's skin. */
static void yield_to_pushers(Mover *mover) {
    const Profile *profile = mover->profile;
    Touch touch;
    if (!find_pusher(mover, skin_reach(mover), &touch)) return;
    am_add_contact(mover, AMBLE_CONTACT_PUSHED, &touch);
    mover->clear = false;
    if (mover->crushed) return;

    Vec3 normal = touch.gap.normal;
    double depth = profile->reach - touch.gap.distance;
    /* A steep side shoves a grounded body along the ground, as an upright one would. */
    bool on_foot = mover->grounded && fabs(normal.y) < profile->walkable_rise;
    if (on_foot) normal = v_scale(in_plan(normal), 1 / v_length2(in_plan(normal)));
    be_moved(mover, v_scale(normal, depth), on_foot);
    if (!find_pusher(mover, skin_reach(mover), &touch)) return;
    if (am_push_clear(mover, 2 * profile->settings.radius, UINT32_MAX, ENDLESS)) return;
    if (find_pusher(mover, overlap_reach(mover), &touch)) am_report_crush(mover);
}

/* What the body is already in at the start of the tick cannot push it: recovery sees to that. Nor
 * can what it has itself pushed, which it was allowed to follow before that had moved. */
static void hide_what_it_is_in(Mover *mover) {
    View *view = &mover->view;
    OwnerList *hidden = &mover->character->hidden;
    Probe probe = mover_probe(mover, skin_reach(mover));
    bool in_one_way = false;
    hidden->count = 0;
    am_view_select(view, (Selection){.no_still = true});
    Cursor cursor;
    am_view_find(view, probe_box(&probe), ENDLESS, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Touch touch;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &touch.gap)) continue;
        am_view_touch(view, cursor.index, &touch.gap, &touch);
        bool inside = touch.gap.distance < overlap_reach(mover);
        if (touch.surface.role == AMBLE_ROLE_ONE_WAY) {
            in_one_way |= inside;
        } else if (inside || touch.mass > 0) {
            am_view_list_owner(view, hidden, &touch.surface.owner);
        }
    }
    am_view_select(view, (Selection){.hidden = hidden});
    /* A one-way lift that comes up under the feet is a slice deep when it is first seen. */
    if (!in_one_way) view->one_way_least -= 2 * SLICE_DEPTH * mover->profile->settings.radius;
}

static void play_tick(Mover *mover, const Actor *ground, const Ride *ride) {
    View *view = &mover->view;
    double one_way_least = view->one_way_least;
    double length = v_length(ride->shift);
    if (ride->turns)
        length +=
            v_length(ride->arm) * v_length(am_turn_between(ride->from.rotation, ride->to.rotation));
    double longest =
        max_of(SLICE_DEPTH * mover->profile->settings.radius / max_of(length, least_leg(mover)),
               SHORTEST_SLICE);

    am_view_set_time(view, 0);
    hide_what_it_is_in(mover);
    for (double start = 0; start < 1 && !view->status;) {
        double end = end_of_slice(mover, ground, start, min_of(start + longest, 1));
        am_view_set_time(view, end);
        if (length > 0) be_moved(mover, ride_offset(mover, ride, start, end), false);
        yield_to_pushers(mover);
        start = end;
    }
    am_view_set_time(view, 1);
    view->one_way_least = one_way_least;
    /* A sensor that moves along with the body must not be set off by where the body was. */
    am_view_select(view, (Selection){.no_moving = true});
    am_sense_path(mover);
    am_view_select(view, (Selection){0});
}

/* Follows the ground to where it was at the start of this tick, unless it was teleported meanwhile.
 */
static void catch_up(Mover *mover, const Actor *ground) {
    const amble_state *state = &mover->state;
    amble_collider_id id = ground->owner.collider;
    const Collider *collider = slots_get(&mover->world->colliders, id.index, id.generation);
    if (collider->teleport_tick > state->tick || pose_equal(&state->ground_pose, &ground->previous))
        return;
    Ride ride = ride_between(mover, state->ground_pose, ground->previous);
    OwnerList itself = {(amble_owner *)&ground->owner, 1, 1};
    mover->view.selection.also_hidden = &itself;
    be_moved(mover, ride_offset(mover, &ride, 0, 1), false);
    am_view_select(&mover->view, (Selection){0});
    turn_with(mover, &ride);
    mover->clear = false;
}

static void ride_conveyor(Mover *mover, const Actor *ground) {
    if (v_is_zero(ground->surface_velocity)) return;
    Vec3 velocity = amble_rotate(ground->pose.rotation, ground->surface_velocity);
    Vec3 plan = in_plan(view_vector_in(&mover->view, v_scale(velocity, mover->request->dt)));
    uint32_t slides = mover->slides_left;
    Slide slide;
    slide_begin(&slide, mover, plan, false, true);
    am_walk(mover, &slide, plan);
    mover->slides_left = slides;
}

/* A host's body is looked for just round the body; after skipped ticks, up to its height away. */
static const Actor *find_last_ground(Mover *mover, uint64_t ticks) {
    const Profile *profile = mover->profile;
    double gone = ticks > 1 ? 2 * profile->standing.middle : profile->settings.radius / 2;
    Probe probe = mover_probe(mover, profile->reach + gone);
    return am_view_actor_near(&mover->view, mover->state.ground_key, mover->state.ground_body,
                              &probe);
}

void am_carry(Mover *mover) {
    const amble_state *state = &mover->state;
    View *view = &mover->view;
    Vec3 drift = mover->request->drift;
    /* A clear body's ground is in its neighbourhood, and would have spoilt it by moving. */
    if (mover->clear && !view->near->lively && v_is_zero(drift)) return;

    Actor ground; /* a copy, since a host's body does not outlive a gathering */
    uint64_t ticks = mover->world->tick - state->tick;
    const Actor *found = mover->grounded ? find_last_ground(mover, ticks) : NULL;
    if (found) ground = *found;
    if (found && ticks > 1) catch_up(mover, &ground);

    bool rides = found && ground.moving && ticks > 0;
    Ride ride = rides ? ride_between(mover, ground.previous, ground.pose) : (Ride){.shift = drift};
    Probe probe = mover_probe(mover, mover->profile->reach);
    Cursor cursor;
    am_view_find(view, probe_box(&probe), ENDLESS, &cursor);
    if (ticks == 0 && !v_is_zero(drift)) {
        Slide slide;
        Vec3 offset = view_vector_in(view, drift);
        slide_begin(&slide, mover, offset, true, false);
        am_slide(mover, &slide, offset);
    } else if (ticks > 0 && (rides || view->near->lively || !v_is_zero(drift))) {
        play_tick(mover, rides ? &ground : NULL, &ride);
        turn_with(mover, &ride);
        mover->clear = false;
    }
    if (!found) return;
    ride_conveyor(mover, &ground);
    mover->state.inherited = am_ground_velocity(mover, &ground, mover->feet);
}
