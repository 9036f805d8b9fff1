/* The velocity of a body that did not go as the planes of its contacts say. */
#include "walker/velocity.h"

/* How far the travel may be from the velocity that planes leave, and yet agree with it. */
static double slack_of_travel(const Walk *walk, Vec3 asked, Vec3 expected) {
    const amble_tick *tick = &walk->tick;
    bool on_foot = walk->move->grounded && !tick->flies;
    Vec3 planned = v_scale(on_foot ? horizontal(tick->travel) : tick->travel, 1 / tick->dt);
    double share = TRAVEL_SLACK;
    bool lifted = !tick->flies && tick->travel.y > 0 && walk->move->slid.y > tick->travel.y;
    double creep = 0;
    if ((on_foot || lifted) && tick->settings->slopes != AMBLE_SLOPES_PLAN) {
        double tilt = horizontal_length(walk->move->support.normal);
        share += tilt;
        if (tick->was_grounded && tick->settings->slopes == AMBLE_SLOPES_PROJECT)
            creep = tilt * max_of(-tick->travel.y, 0) / tick->dt;
    }
    double speed = v_length(expected);
    for (const Limit *limit = walk->mover->limits; limit < walk->mover->limits + walk->move->limits;
         limit++)
        speed = min_of(speed, v_distance(expected, relative_velocity(limit, tick->inherited)));
    return share * speed + creep + v_distance(asked, planned);
}

/* A body may be carried along an arc, or over the edge of a belt, and inherit only the tangent. A
 * greater difference than that has another cause, such as a second move in one tick. */
static Vec3 excess_of_carry(const Walk *walk) {
    const amble_tick *tick = &walk->tick;
    Vec3 carry = v_sub(v_sub(walk->move->feet, walk->mover->start), walk->move->slid);
    Vec3 excess = v_sub(v_scale(carry, 1 / tick->dt), tick->inherited);
    if (!tick->flies) excess.y = 0;
    bool rides = (tick->was_grounded || tick->flies) && walk->move->grounded;
    double climb = steepest_rise(walk->mover->body, horizontal_length(tick->inherited));
    Vec3 unexplained = vec3(excess.x, max_of(fabs(excess.y) - climb, 0), excess.z);
    return rides && v_length(unexplained) < v_length(tick->inherited) / 2 ? excess : v_all(0);
}

/* The fastest rise that what it has met could give it. Running out of slides stops a fall too;
 * and so, in the end, does whatever keeps diverting it. */
static double highest_surface(const Walk *walk, uint32_t diversions) {
    Vec3 inherited = walk->tick.inherited;
    double highest = walk->move->slides_left && diversions + 1 < MOST_DIVERSIONS
                         ? -ENDLESS
                         : rise_of_a_stop(&walk->tick);
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        double rise = relative_velocity(limit, inherited).y;
        highest = max_of(highest, limit->normal.y > RISE_ROUNDING ? rise : min_of(rise, 0));
    }
    return highest;
}

/* The most speed that it gets by being kept from going with its ground. What passes by adds none.
 */
static double speed_of_being_held(const Walk *walk) {
    const amble_tick *tick = &walk->tick;
    double fastest = 0;
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        double speed = v_length(relative_velocity(limit, tick->inherited));
        fastest = max_of(fastest, max_of(speed, limit->pushed / tick->dt));
    }
    return min_of(fastest, v_length(tick->inherited));
}

static bool met_a_pusher(const Walk *walk) {
    for (uint32_t i = 0; i < walk->move->limits; i++) {
        if (walk->mover->limits[i].kind == LIMIT_PUSHER) return true;
    }
    return false;
}

/* A neighbour who moves after it leaves a whole tick's room at once, which the first parts use up.
 */
static bool is_ahead_of_its_pace(const Walk *walk, Vec3 expected) {
    const Mover *mover = walk->mover;
    if (!mover->character->blocker || walk->tick.dt == mover->whole_dt || v_is_zero(expected))
        return false;
    Vec3 went = v_sub(walk->move->feet, walk->transaction->carry);
    Vec3 pace = v_scale(went, 1 / (mover->scope.time * mover->whole_dt));
    Vec3 least = v_scale(expected, max_of(v_length(pace) / v_length(expected), 1));
    return v_distance(pace, least) <= TRAVEL_SLACK * v_length(least);
}

/* What a velocity may be, as read from the travel: ground lifts a body and adds no speed. */
typedef struct SpeedBounds {
    double highest, fastest;
} SpeedBounds;

static Vec3 bounded(const Walk *walk, SpeedBounds bounds, Vec3 travel) {
    if (!walk->tick.flies) travel.y = walk->move->grounded ? 0 : min_of(travel.y, bounds.highest);
    return v_approach(v_all(0), travel, bounds.fastest);
}

/* Whether some of its travel only took it up to a plane. A jam has no place to close in on. */
static bool closed_in(const Walk *walk, Vec3 expected) {
    const Move *move = walk->move;
    Vec3 slid = v_scale(move->slid, 1 / walk->tick.dt);
    double speed = move->grounded ? horizontal_length(slid) : v_length(slid); /* a snap is none */
    double closing = TRAVEL_SLACK * max_of(v_length(expected), speed) / 2;
    for (uint32_t i = 0; i < move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        Vec3 surface = relative_velocity(limit, walk->tick.inherited);
        if (limit->kind != LIMIT_STALL && v_dot(limit->normal, v_sub(slid, surface)) < -closing)
            return true;
    }
    return false;
}

/* The travel, less what was only taking it up to its planes. Nor does it count where the body
 * and what moves only took their turns in another order, where it was drawn down a slope to land,
 * or where it dodged. */
SELDOM static Vec3 diverted(const Walk *walk, SpeedBounds bounds, Vec3 unsteered, Vec3 expected,
                            double slack) {
    const amble_tick *tick = &walk->tick;
    const Move *move = walk->move;
    Vec3 slid = v_scale(move->slid, 1 / tick->dt);
    bool is_excused = tick->was_grounded ? !move->grounded && !tick->jumped : move->skidded;
    is_excused |= move->dodged;
    for (uint32_t i = 0; i < move->limits; i++) {
        const Limit *limit = &walk->mover->limits[i];
        if (limit->kind == LIMIT_STALL) continue;
        Vec3 surface = relative_velocity(limit, tick->inherited);
        is_excused |=
            limit->pushed + v_length(surface) * tick->dt > walk->mover->body->tolerance.height;
    }
    Vec3 real = bounded(walk, bounds, slid);
    if (closed_in(walk, expected)) {
        /* The rise that took it up to a ceiling is turned along it, and must not be cut first. */
        SpeedBounds coming = {max_of(bounds.highest, tick->travel.y / tick->dt), bounds.fastest};
        real = bounded(walk, bounds,
                       am_clipped(walk, bounded(walk, coming, slid), unsteered, AMONG_FIRM));
    }
    return (is_excused && move->slides_left) || v_distance(real, expected) <= slack ? expected
                                                                                    : real;
}

/* Planes do not tell all that holds a body: it may be wedged, be under a ceiling on a ridge, fail
 * to get up a ledge, or run out of slides. If it went otherwise than they say, its travel counts.
 */
BUSY Vec3 am_as_travelled(const Walk *walk, Vec3 asked, Vec3 unsteered, Vec3 expected,
                          uint32_t diversions) {
    const amble_tick *tick = &walk->tick;
    const Move *move = walk->move;
    if (met_a_pusher(walk)) return expected;
    Vec3 went = v_scale(move->slid, 1 / tick->dt);
    /* An overhang may have taken it further down than it has any right to go on. */
    bool dragged = !tick->flies && !move->grounded &&
                   went.y < min_of(expected.y, min_of(tick->travel.y / tick->dt, 0)) -
                                TRAVEL_SLACK * v_length(expected);
    SpeedBounds bounds = {move->grounded ? 0
                                         : max_of(expected.y, highest_surface(walk, diversions)),
                          max_of(v_length(asked), v_length(expected)) + speed_of_being_held(walk)};
    Vec3 real = bounded(walk, bounds, went);

    double slack = slack_of_travel(walk, asked, expected);
    /* A flier's rise counts, and a floor may level the belt that carries it down. */
    double levelled = RARELY(tick->flies) ? excess_of_carry(walk).y : 0;
    if (USUALLY(v_distance(v_along(real, UPWARD, levelled), expected) <= slack) ||
        is_ahead_of_its_pace(walk, expected))
        return expected;
    Vec3 likely = dragged ? expected : diverted(walk, bounds, unsteered, expected, slack);
    Vec3 excess = excess_of_carry(walk);
    if (move->grounded && !tick->flies) went.y = 0;
    if (v_distance(likely, v_add(went, excess)) <= slack) return likely;
    /* The height that it lost in following its ground is no fall, however long it has gone on. */
    bool persists = count_diversion(tick, diversions) && !(dragged && tick->was_grounded);
    /* However wrong its planes have been, one that it has just met is believed once. */
    if (persists && closed_in(walk, expected)) {
        persists = diversions > MOST_DIVERSIONS;
        tick->state->diversions++;
    }
    return persists ? v_add(real, excess) : likely;
}
