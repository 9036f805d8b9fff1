/* A character between two ticks. */
#include <amble/smooth.h>

#include "character/character.h"

/* Two ups whose sum is shorter than this are opposite. */
static const double OPPOSITE = 1e-6;

/* The motion in this tick of what it stands on or holds, if that turns. */
static bool find_turning_ground(const amble_world *world, const Character *character,
                                const Snapshot *start, amble_pose *from, amble_pose *to) {
    const amble_state *state = &character->state;
    bool holds = state_has(state, AMBLE_STATE_MANTLING) && !state->held_body;
    if (!holds && !(state->flags & start->flags & AMBLE_STATE_GROUNDED)) return false;
    if (!holds && state->ground_body) {
        if (start->ground_body != state->ground_body) return false;
        *from = start->ground_pose;
        *to = state->ground_pose;
    } else {
        const Collider *ground =
            am_map_get(&world->collider_keys, holds ? state->held_key : state->ground_key);
        if (!ground || !(holds || pose_equal(&ground->actor.pose, &state->ground_pose)))
            return false;
        *from = ground->actor.previous;
        *to = ground->actor.pose;
    }
    return !quat_equal(from->rotation, to->rotation);
}

/* It goes straight in its ground's frame. */
static Vec3 feet_between(const amble_world *world, const Character *character,
                         const Snapshot *start, const Snapshot *end, double fraction, Vec3 up) {
    /* Up turns it about its centre, and the ground carries it by the centre of its foot. */
    double height = v_equal(start->up, end->up) ? character->body.rounding
                                                : character_stance(character)->middle;
    Vec3 first = v_along(start->position, start->up, height);
    Vec3 last = v_along(end->position, end->up, height);
    amble_pose from, to;
    Vec3 point = v_lerp(first, last, fraction);
    if (find_turning_ground(world, character, start, &from, &to))
        point = amble_pose_to_world(
            am_pose_between(&from, &to, fraction),
            v_lerp(amble_pose_to_local(from, first), amble_pose_to_local(to, last), fraction));
    return v_along(point, up, -height);
}

static Vec3 turned_by(Vec3 vector, Vec3 axis, double angle) {
    return angle == 0 ? vector : amble_rotate(amble_quat_from_axis_angle(axis, angle), vector);
}

/* Turns back from the end, so that the end is exact. */
static void orient(const Snapshot *start, const Snapshot *end, double back, bool flips,
                   amble_appearance *appearance) {
    Vec3 axis = v_cross(end->up, start->up);
    double tilt = amble_atan2(v_length(axis), v_dot(end->up, start->up));
    if (v_length(v_add(end->up, start->up)) < OPPOSITE) axis = flips ? vec3(0, 0, 1) : end->facing;
    Vec3 facing = turned_by(start->facing, axis, -tilt);
    double yaw =
        amble_atan2(v_dot(v_cross(end->facing, facing), end->up), v_dot(end->facing, facing));
    facing = turned_by(end->facing, end->up, flips ? 0 : yaw * back);
    appearance->facing = turned_by(facing, axis, tilt * back);
    appearance->up = turned_by(end->up, axis, tilt * back);
}

static double height_of(const Body *body, const Snapshot *snapshot) {
    return 2 * (snapshot->flags & AMBLE_STATE_CROUCHING ? body->crouching : body->standing).middle;
}

static double between(double from, double to, double back) { return to + (from - to) * back; }

amble_status amble_character_interpolate(const amble_world *world, amble_character_id character,
                                         double fraction, amble_appearance *appearance) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE(is_finite(fraction), "fraction", "must be finite");
    REQUIRE_GIVEN(appearance);
    const Trail *trail = &found->trail;
    const Body *body = &found->body;
    Snapshot now;
    take_snapshot(&now, &found->state, world->tick);
    const Snapshot *end =
        trail->turned && found->state.tick == world->tick ? &trail->unturned : &now;
    const Snapshot *start = trail->start.stamp == now.stamp ? &trail->start : end;
    double back = start == end ? 0 : 1 - clamp(fraction, 0, 1);

    orient(start, end, back, world->planar && end->up.z == 0, appearance);
    Vec3 up = appearance->up;
    Vec3 feet = back == 0 ? end->position : feet_between(world, found, start, end, 1 - back, up);
    double height = between(height_of(body, start), height_of(body, end), back);
    double eye = eye_above_feet(body, found->settings.eye_height, height) +
                 between(start->crouch_offset, end->crouch_offset, back);
    appearance->position = feet;
    appearance->smooth_position =
        v_along(feet, up, between(start->eye_offset, end->eye_offset, back));
    appearance->eye = v_along(appearance->smooth_position, up, eye);
    appearance->height = height;
    return AMBLE_OK;
}
