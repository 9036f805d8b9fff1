/* What a move's contacts take from the velocity: the part that goes into each surface, relative to
 * the surface's own motion, and no more. */
#include "mover/stages.h"
#include "walker/walk.h"

/* A face that rises less than this, 6 degrees from upright, is fallen along and not slid down. */
static const double LEAST_SLIDING_RISE = 0.1;

/* The velocity of a limit's surface, relative to what the body inherits. */
static Vec3 relative_velocity(const Limit *limit, Vec3 inherited) {
    return limit->kind == LIMIT_STALL ? v_all(0) : v_sub(limit->velocity, inherited);
}

/* Returns the fastest rise of their surfaces. */
static double list_walls(const Walk *walk, bool yielding_too, HalfSpaces *walls) {
    double rise = -ENDLESS;
    walls->count = 0;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind == LIMIT_YIELDING && !yielding_too) continue;
        Vec3 surface = relative_velocity(limit, walk->tick.inherited);
        am_half_spaces_add(walls, limit->normal, v_dot(limit->normal, surface));
        rise = max_of(rise, surface.y);
    }
    return rise;
}

/* No face sends a body on foot upward, or a run at a steep one would launch it. Nor does steering
 * into a face slow a fall down it, as the momentum that it came with may. */
static Vec3 clip_on_foot(HalfSpaces *walls, Vec3 velocity, Vec3 unsteered, double surface_rise) {
    double highest = max_of(velocity.y, surface_rise);
    unsteered.y = velocity.y;
    highest = clamp(am_clip(walls, unsteered, 0).y, velocity.y, highest);
    am_half_spaces_add(walls, v_neg(UPWARD), -highest);
    return am_clip(walls, velocity, SPEED_ROUNDING * v_largest(v_abs(velocity)));
}

static Vec3 clipped(const Walk *walk, Vec3 velocity, Vec3 unsteered, bool yielding_too) {
    HalfSpaces walls;
    double surface_rise = list_walls(walk, yielding_too, &walls);
    if (walls.count == 0) return velocity;
    if (walk->tick.flies) return am_clip(&walls, velocity, 0);
    if (!walk->move->grounded) return clip_on_foot(&walls, velocity, unsteered, surface_rise);
    HalfSpace ground = {am_ground_ahead(walk->mover, walk->move, velocity), 0};
    return horizontal(am_clip_on_plane(&walls, ground, velocity, 0));
}

/* What stops the body stops what it inherited too, or steering would bring that back. A floor that
 * comes up under it becomes what it moves with, so that it lands there. */
static Vec3 clipped_drift(const Walk *walk, Vec3 drift, Vec3 frame) {
    HalfSpaces walls;
    walls.count = 0;
    double highest = max_of(drift.y, 0);
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind == LIMIT_STALL || limit->kind == LIMIT_YIELDING) continue;
        Vec3 surface = v_sub(limit->velocity, frame);
        double least = v_dot(limit->normal, surface);
        bool lifts =
            limit->kind == LIMIT_PUSHER && limit->normal.y >= walk->mover->body->walkable_rise;
        if (lifts) highest = ENDLESS;
        if (!lifts) least = min_of(least, max_of(v_dot(limit->normal, drift), 0));
        am_half_spaces_add(&walls, limit->normal, least);
    }
    am_half_spaces_add(&walls, v_neg(UPWARD), -highest);
    return am_clip(&walls, drift, SPEED_ROUNDING * v_largest(v_abs(drift)));
}

static void note_sliding(Walk *walk) {
    amble_tick *tick = &walk->tick;
    HalfSpaces faces;
    faces.count = 0;
    bool on_slope = false;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind != LIMIT_WALL && limit->kind != LIMIT_PUSHER) continue;
        am_half_spaces_add(&faces, limit->normal, 0);
        on_slope |= limit->normal.y > LEAST_SLIDING_RISE &&
                    tick->velocity.y <= relative_velocity(limit, tick->inherited).y;
    }
    Vec3 downhill = on_slope ? horizontal(am_clip(&faces, v_neg(UPWARD), 0)) : v_all(0);
    if (v_length(downhill) <= SPEED_ROUNDING) return;
    tick->state->downhill = v_unit(downhill);
    set_flags(tick, AMBLE_STATE_SLIDING, true);
}

SELDOM static void clip_by_limits(Walk *walk, Vec3 unsteered) {
    amble_tick *tick = &walk->tick;
    amble_state *state = tick->state;
    Vec3 drive = clipped(walk, tick->velocity, unsteered, false);
    /* A move that ran out of slides went no faster than it got. */
    if (walk->move->slides_left == 0)
        drive = v_approach(v_all(0), drive, v_length(tick->moved) / tick->dt);
    tick->velocity = walk->move->pushes ? clipped(walk, drive, drive, true) : drive;
    state->pressing = v_sub(drive, tick->velocity);
    if (walk->move->grounded) return;

    if (!v_is_zero(state->launch))
        state->launch = horizontal(clipped_drift(walk, state->launch, tick->inherited));
    Vec3 inherited = clipped_drift(walk, tick->inherited, v_all(0));
    tick->velocity = v_add(tick->velocity, v_sub(tick->inherited, inherited));
    tick->inherited = inherited;
    if (!tick->no_snap && !is_so(tick, MODE_FLAGS & ~AMBLE_STATE_WALL_SLIDING)) note_sliding(walk);
}

void am_clip_velocity(Walk *walk, Vec3 unsteered) {
    amble_tick *tick = &walk->tick;
    const Move *move = walk->move;
    set_flags(tick, AMBLE_STATE_SLIDING, false);
    if (move->limits) clip_by_limits(walk, unsteered);
    if (move->grounded && !tick->flies) tick->velocity.y = 0;
    if (move->ghosted && !tick->flies) tick->velocity.y = tick->inherited.y = 0;
    if (move->held) tick->velocity = tick->inherited = v_all(0);
    if (move->grounded || move->held) tick->state->launch = v_all(0);
}

bool am_head_is_held(const Walk *walk) {
    const amble_tick *tick = &walk->tick;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        double roof_rise = relative_velocity(limit, tick->inherited).y * tick->dt;
        bool rises = tick->travel.y > 0 || limit->kind != LIMIT_PUSHER;
        if (limit->kind != LIMIT_STALL && limit->normal.y <= -walk->mover->body->walkable_rise &&
            rises && tick->travel.y > roof_rise)
            return true;
    }
    return false;
}
