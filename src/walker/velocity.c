/* What a move's contacts take from the velocity: the part that goes into each surface, relative to
 * the surface's own motion, and no more. */
#include "walker/velocity.h"

/* The cosine within which a wish has not changed: 10 degrees. */
static const double SAME_WISH = 0.985;

/* A wish that faces leave less of than this, 6 degrees from head on, has no way past them. */
static const double LEAST_WAY_OUT = 0.1;

static bool is_firm_surface(const Limit *limit) {
    return limit->kind == LIMIT_WALL || limit->kind == LIMIT_PUSHER;
}

/* Returns the fastest rise of those that could lift a body. */
static double list_walls(const Walk *walk, Among among, HalfSpaces *walls) {
    double rise = -ENDLESS;
    walls->count = 0;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (!(among & (limit->kind == LIMIT_YIELDING ? AMONG_YIELDING : AMONG_FIRM))) continue;
        Vec3 surface = relative_velocity(limit, walk->tick.inherited);
        am_half_spaces_add(walls, limit->normal, v_dot(limit->normal, surface));
        if (limit->normal.y > RISE_ROUNDING) rise = max_of(rise, surface.y);
    }
    return rise;
}

static Vec3 clip_between(HalfSpaces walls, Vec3 velocity, double lowest, double highest) {
    if (lowest > -ENDLESS) am_half_spaces_add(&walls, UPWARD, lowest);
    am_half_spaces_add(&walls, v_neg(UPWARD), -highest);
    return am_clip(&walls, velocity, SPEED_ROUNDING * v_largest(v_abs(velocity)));
}

/* No face sends a body on foot upward, or a run at a steep one would launch it. Nor does steering
 * into a face change its rise or fall, as the momentum that it came with may; and keeping
 * that does not make the body faster. */
static Vec3 clip_on_foot(const amble_tick *tick, const HalfSpaces *walls, Vec3 velocity,
                         Vec3 unsteered, double surface_rise) {
    double highest = max_of(velocity.y, surface_rise), stopped = rise_of_a_stop(tick);
    /* A slope that runs along itself, downhill, holds up a fall as a still one would. */
    if (RARELY(highest < stopped && surface_rise > -ENDLESS))
        highest = clamp(am_clip(walls, vec3(0, velocity.y, 0), 0).y, highest, stopped);
    unsteered.y = velocity.y;
    double rise = am_clip(walls, unsteered, 0).y;
    double lowest = tick->floats ? -ENDLESS : min_of(rise, velocity.y); /* a swimmer may duck */
    Vec3 falling = clip_between(*walls, velocity, lowest, clamp(rise, velocity.y, highest));
    double excess = v_length(falling) - max_of(v_length(velocity), v_length(unsteered));
    if (excess <= 0) return falling;
    /* Even walls that are all but upright slow a fall, in a slot that narrows. */
    highest = max_of(highest, min_of(rise, stopped));
    Vec3 slowed = clip_between(*walls, velocity, min_of(lowest, 0), highest);
    double saved = v_length(falling) - v_length(slowed);
    return saved > excess ? v_lerp(falling, slowed, excess / saved) : slowed;
}

/* In two steps, as the body itself was moved: what merely holds it back, and then what comes at it.
 * Both at once could send it far along the crease of two that are nearly parallel. */
static Vec3 clip_on_ground(const Walk *walk, const HalfSpaces *walls, Vec3 velocity) {
    HalfSpaces holding;
    holding.count = walls->count;
    bool any_comes = false;
    for (uint32_t i = 0; i < walls->count; i++) {
        const HalfSpace *wall = &walls->items[i];
        any_comes |= wall->least > 0;
        holding.items[i] = (HalfSpace){wall->normal, min_of(wall->least, 0)};
    }
    velocity = am_clip_on_ground(walk->mover, walk->move, &holding, velocity);
    if (any_comes) velocity = am_clip_on_ground(walk->mover, walk->move, walls, velocity);
    return horizontal(velocity);
}

BUSY Vec3 am_clipped(const Walk *walk, Vec3 velocity, Vec3 unsteered, Among among) {
    HalfSpaces walls;
    double surface_rise = list_walls(walk, among, &walls);
    if (walls.count == 0) return velocity;
    Vec3 left = walk->tick.flies ? am_clip(&walls, velocity, 0)
                : walk->move->grounded
                    ? clip_on_ground(walk, &walls, velocity)
                    : clip_on_foot(&walk->tick, &walls, velocity, unsteered, surface_rise);
    /* Planes that close like scissors meet at any speed, but the body goes no faster than it went.
     */
    double coming = 0;
    for (uint32_t i = 0; i < walls.count; i++) coming += max_of(walls.items[i].least, 0);
    if (coming == 0 ||
        v_length(left) <= max_of(v_length(velocity), v_length(unsteered)) + 2 * coming)
        return left;
    double travelled = v_distance(walk->move->feet, walk->mover->start) / walk->tick.dt;
    return v_approach(v_all(0), left, travelled + v_length(walk->tick.inherited));
}

/* What stops the body stops what it inherited too, or steering would bring that back. A floor that
 * comes up under it becomes what it moves with, so that it lands there. */
static Vec3 clipped_drift(const Walk *walk, Vec3 drift, Vec3 frame) {
    HalfSpaces walls;
    walls.count = 0;
    double highest = max_of(drift.y, 0), fastest = v_length(drift);
    bool is_lifted = false;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (!is_firm_surface(limit)) continue;
        Vec3 surface = v_sub(limit->velocity, frame);
        double least = v_dot(limit->normal, surface);
        bool lifts =
            limit->kind == LIMIT_PUSHER && limit->normal.y >= walk->mover->body->walkable_rise;
        /* What holds up its own fall must not leave it rising by what it inherited. */
        if (limit->normal.y > LEAST_SLIDING_RISE || !walk->move->slides_left)
            highest = min_of(highest, max_of(surface.y, 0));
        is_lifted |= lifts;
        if (lifts) fastest += v_length(surface);
        if (!lifts) least = min_of(least, max_of(v_dot(limit->normal, drift), 0));
        am_half_spaces_add(&walls, limit->normal, least);
    }
    return v_approach(v_all(0), clip_between(walls, drift, -ENDLESS, is_lifted ? ENDLESS : highest),
                      fastest);
}

/* A wish into a crease has no way across: along either face it leads back to the other. That holds
 * for as long as the wish does, though a tick may meet only one of them. To brake is a wish too. */
static bool wishes_into_crease(amble_tick *tick, HalfSpaces *sides) {
    amble_state *state = tick->state;
    Vec3 wish = wish_heading(tick);
    if (v_is_zero(wish)) wish = v_unit(v_neg(horizontal(tick->velocity)));
    if (was_so(tick, AMBLE_STATE_SLIDING)) {
        if (v_is_zero(state->downhill) && v_dot(wish, state->heading) > SAME_WISH) return true;
        am_half_spaces_add(sides, state->downhill, 0);
    }
    if (sides->count < 2 || v_is_zero(wish) || v_length(am_clip(sides, wish, 0)) > LEAST_WAY_OUT)
        return false;
    state->heading = wish;
    return true;
}

static bool can_slide(const Walk *walk) {
    return !walk->move->grounded && !walk->tick.no_snap &&
           !is_so(&walk->tick, MODE_FLAGS & ~AMBLE_STATE_WALL_SLIDING);
}

/* A slide down a bulge touches it only on some ticks, and goes on through the others. */
static bool skims_on(const Walk *walk) {
    const amble_tick *tick = &walk->tick;
    return RARELY(was_so(tick, AMBLE_STATE_SLIDING)) && walk->move->skims && can_slide(walk) &&
           tick->velocity.y <= 0 && v_dot(tick->velocity, tick->state->downhill) >= 0;
}

static void note_sliding(Walk *walk) {
    amble_tick *tick = &walk->tick;
    HalfSpaces faces, sides;
    faces.count = sides.count = 0;
    bool on_slope = false;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (!is_firm_surface(limit)) continue;
        am_half_spaces_add(&faces, limit->normal, 0);
        am_half_spaces_add(&sides, v_unit(horizontal(limit->normal)), 0);
        on_slope |= limit->normal.y > LEAST_SLIDING_RISE &&
                    tick->velocity.y <= max_of(relative_velocity(limit, tick->inherited).y, 0);
    }
    Vec3 downhill = on_slope ? horizontal(am_clip(&faces, v_neg(UPWARD), 0)) : v_all(0);
    if (v_length(downhill) <= SPEED_ROUNDING) return;
    tick->state->downhill = wishes_into_crease(tick, &sides) ? v_all(0) : v_unit(downhill);
    set_flags(tick, AMBLE_STATE_SLIDING, true);
}

static void clip_inherited(Walk *walk) {
    amble_tick *tick = &walk->tick;
    Vec3 inherited = clipped_drift(walk, tick->inherited, v_all(0));
    tick->velocity = v_add(tick->velocity, v_sub(tick->inherited, inherited));
    tick->inherited = inherited;
}

/* One who has steered back against a launch, as far as a wall, has used that part of it up. Braking
 * would otherwise lead away from the wall again. An animation uses none of it. */
static Vec3 clipped_launch(const Walk *walk) {
    const amble_tick *tick = &walk->tick;
    Vec3 launch = clipped_drift(walk, tick->state->launch, tick->inherited);
    for (uint32_t i = 0; !tick->steered && i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind != LIMIT_WALL || fabs(limit->normal.y) >= walk->mover->body->walkable_rise)
            continue;
        Vec3 outward = v_unit(horizontal(limit->normal));
        double spent = v_dot(launch, outward) - max_of(v_dot(tick->velocity, outward), 0);
        launch = v_along(launch, outward, -max_of(spent, 0));
    }
    return tick->input->root_motion_lifts ? launch : horizontal(launch);
}

/* Returns false if nothing gave way. */
static bool keep_pressing(Walk *walk, Vec3 asked, Vec3 unsteered, uint32_t diversions) {
    amble_tick *tick = &walk->tick;
    double fastest = -ENDLESS;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind == LIMIT_YIELDING)
            fastest = max_of(fastest, v_length(relative_velocity(limit, tick->inherited)));
    }
    if (fastest < 0) return false;
    /* A wedge between what yields and a wall must not multiply its speed, now or in the next part.
     */
    Vec3 drive = am_clipped(walk, asked, unsteered, AMONG_FIRM);
    Vec3 went = v_scale(horizontal(v_sub(walk->move->feet, walk->mover->carried)), 1 / tick->dt);
    double speed = v_length(tick->velocity);
    /* Nor may it go on following one who only means to give way. */
    if (walk->move->grounded && !tick->flies && speed > (1 + TRAVEL_SLACK) * v_length(went) &&
        (count_diversion(tick, diversions) || speed > v_length(drive)))
        tick->velocity = went;
    tick->velocity = v_approach(v_all(0), tick->velocity, v_length(drive) + fastest);
    Vec3 pressing = v_sub(drive, am_clipped(walk, drive, drive, AMONG_YIELDING));
    Vec3 next = v_add(tick->velocity, pressing);
    double most = max_of(v_length(drive), v_length(tick->velocity));
    if (v_length(next) > most) pressing = v_sub(v_approach(v_all(0), next, most), tick->velocity);
    bool has_stopped = !is_a_leg(walk->mover->body, v_scale(tick->velocity, tick->dt));
    if (!has_stopped || !v_is_zero(tick->wish)) tick->state->pressing = pressing;
    return true;
}

/* One who has just lost its footing no longer has the momentum that it braked with that footing. */
static Vec3 momentum_left(const Walk *walk, Vec3 unsteered) {
    const amble_tick *tick = &walk->tick;
    Vec3 came = horizontal(unsteered);
    if (!tick->was_grounded || walk->move->grounded || tick->flies || v_length2(came) == 0)
        return unsteered;
    return v_scale(unsteered, clamp(v_dot(tick->velocity, came) / v_length2(came), 0, 1));
}

/* An animation renews a flier's push on every tick, which a sloping wall would add to its rise. So
 * only a floor or a ceiling takes from the rise that it `asked`, and nothing adds to it. */
static double own_rise(const Walk *walk, Vec3 asked) {
    HalfSpaces walls;
    walls.count = 0;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (is_firm_surface(limit) && fabs(limit->normal.y) < walk->mover->body->walkable_rise)
            am_half_spaces_add(
                &walls, limit->normal,
                v_dot(limit->normal, relative_velocity(limit, walk->tick.inherited)));
    }
    double taken = am_clip(&walls, asked, 0).y - walk->tick.velocity.y;
    return clamp(asked.y - taken, min_of(asked.y, 0), max_of(asked.y, 0));
}

/* A jam stops its own fall, and must not leave it rising by what it inherited. */
static void take_rise_as_own(Walk *walk) {
    amble_tick *tick = &walk->tick;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        double excess = tick->inherited.y - limit->velocity.y;
        if (limit->kind != LIMIT_STALL || excess <= 0) continue;
        tick->inherited.y -= excess;
        tick->velocity.y += excess;
    }
}

BUSY static void clip_by_limits(Walk *walk, Vec3 unsteered, uint32_t diversions) {
    amble_tick *tick = &walk->tick;
    const Move *move = walk->move;
    if (RARELY(tick->inherited.y > 0) && !move->grounded && tick->velocity.y < 0)
        take_rise_as_own(walk);
    unsteered = momentum_left(walk, unsteered);
    Vec3 asked = move->grounded && !tick->flies ? horizontal(tick->velocity) : tick->velocity;
    tick->velocity = am_clipped(walk, asked, unsteered, AMONG_ALL);
    if (!keep_pressing(walk, asked, unsteered, diversions) && !move->pushes)
        tick->velocity = am_as_travelled(walk, asked, unsteered, tick->velocity, diversions);
    if (tick->flies && is_animated(tick->input))
        tick->state->pressing.y = own_rise(walk, asked) - tick->velocity.y;
    if (!v_is_zero(tick->state->launch)) tick->state->launch = clipped_launch(walk);
    if (move->grounded) return;
    clip_inherited(walk);
    if (can_slide(walk)) note_sliding(walk);
}

OFTEN void am_clip_velocity(Walk *walk, Vec3 unsteered) {
    amble_tick *tick = &walk->tick;
    const Move *move = walk->move;
    set_flags(tick, AMBLE_STATE_SLIDING, skims_on(walk));
    bool may_be_diverted = move->met || move->support.on_ledge || move->skidded;
    uint32_t diversions = tick->jumped ? 0 : tick->state->diversions;
    tick->state->diversions = 0;
    if (move->limits || (move->grounded && may_be_diverted))
        clip_by_limits(walk, unsteered, diversions);
    if (move->grounded && !tick->flies) tick->velocity.y = 0;
    if (RARELY(move->ghosted) && !tick->flies) tick->velocity.y = tick->inherited.y = 0;
    if (RARELY(move->held)) tick->velocity = tick->inherited = v_all(0);
    /* On the ground, steering brakes a launch with the rest; root motion needs it kept apart. */
    if (move->held || (move->grounded && !tick->steered)) tick->state->launch = v_all(0);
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
