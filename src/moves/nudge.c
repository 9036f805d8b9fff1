/* Slipping past a corner that only clips the body. */
#include "moves/moves.h"

/* Each way is tried in so many steps, and the first free one is then halved down to a thousandth.
 */
enum { NUDGE_STEPS = 4, NUDGE_HALVINGS = 10 };

/* The cosine within which two hits are on one face. */
static const double SAME_FACE = 0.95;

/* The sine under which a face runs along a way, and is not in it. */
static const double LEAST_SLANT = 0.01;

/* A way that is blocked. */
typedef struct Blocked {
    Vec3 from, along;
    amble_tick_hit corner;
} Blocked;

/* It looks a radius further than the corner, so that a round body clears that at once. */
static bool passes(amble_tick *tick, const Blocked *way, Vec3 shift) {
    Vec3 ahead = v_scale(way->along, way->corner.distance + tick->settings->radius);
    return !amble_tick_sweep(tick, v_add(way->from, shift), ahead, NULL);
}

/* The shortest shift along a unit direction, up to `most`, that passes; or ENDLESS. */
static double shift_to_pass(amble_tick *tick, const Blocked *way, Vec3 direction, double most) {
    amble_tick_hit hit;
    if (amble_tick_sweep(tick, way->from, v_scale(direction, most), &hit)) most = hit.distance;
    for (int step = 1; most > 0 && step <= NUDGE_STEPS; step++) {
        double blocked = most * (step - 1) / NUDGE_STEPS, free = most * step / NUDGE_STEPS;
        if (!passes(tick, way, v_scale(direction, free))) continue;
        for (int i = 0; i < NUDGE_HALVINGS; i++) {
            double middle = (blocked + free) / 2;
            *(passes(tick, way, v_scale(direction, middle)) ? &free : &blocked) = middle;
        }
        return free;
    }
    return ENDLESS;
}

/* A slanting face is no corner: a shift only puts off meeting it. */
static bool meets_it_later(amble_tick *tick, const Blocked *way, Vec3 shift) {
    Vec3 normal = way->corner.normal;
    double closing = max_of(-v_dot(way->along, normal), LEAST_SLANT);
    double reach = way->corner.distance + 2 * v_dot(shift, normal) / closing;
    amble_tick_hit hit;
    return reach > 0 &&
           amble_tick_sweep(tick, v_add(way->from, shift), v_scale(way->along, reach), &hit) &&
           v_dot(hit.normal, normal) > SAME_FACE;
}

/* Zero if there is none. */
static Vec3 least_shift(amble_tick *tick, const Blocked *way) {
    Vec3 along = way->along;
    Vec3 first = fabs(along.y) == 1 ? vec3(1, 0, 0) : v_unit(v_across(vec3(0, 1, 0), along));
    Vec3 second = v_cross(along, first);
    Vec3 away = v_across(way->corner.normal, along);
    if (v_length(away) <= SPEED_ROUNDING) away = v_all(0);
    const Vec3 directions[] = {v_unit(away), first, v_neg(first), second, v_neg(second)};
    double least = tick->settings->corner_nudge;
    Vec3 shift = v_all(0);
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        Vec3 direction = directions[i];
        /* On the ground, height is for steps. */
        if (v_is_zero(direction) || (tick->grounded && fabs(direction.y) > SPEED_ROUNDING))
            continue;
        double length = shift_to_pass(tick, way, direction, least);
        if (length > least) continue;
        least = length;
        shift = v_scale(direction, length);
    }
    return v_is_zero(shift) || meets_it_later(tick, way, shift) ? v_all(0) : shift;
}

/* One who steers under the corner would take back whatever this tick does not need, and shake. */
static double shift_for_this_tick(amble_tick *tick, Vec3 away, double most) {
    Blocked rise = {.from = v_across(horizontal(tick->travel), away),
                    .along = {0, 1, 0},
                    .corner.distance = tick->travel.y - tick->settings->radius};
    return min_of(shift_to_pass(tick, &rise, away, most), most);
}

void am_nudge_rise(amble_tick *tick) {
    Blocked way = {.along = {0, 1, 0}};
    if (!amble_tick_sweep(tick, v_all(0), tick->travel, &way.corner)) return;
    if (way.corner.normal.y < -LEAST_SLANT) {
        way.from = v_scale(v_unit(tick->travel), way.corner.distance);
        way.corner.distance = 0;
    } else if (!amble_tick_sweep(tick, v_all(0), vec3(0, tick->travel.y, 0), &way.corner)) {
        return;
    }
    /* What it inherits may take it down faster than it rises. */
    if (tick->travel.y <= (way.corner.velocity.y - tick->inherited.y) * tick->dt) return;
    Vec3 shift = least_shift(tick, &way);
    Vec3 away = v_unit(shift);
    /* It goes no nearer to the corner than that, as if it had met the corner's side. */
    double beyond = v_dot(v_add(way.from, shift), away);
    if (beyond > 0 && v_dot(tick->wish, away) < 0) beyond = shift_for_this_tick(tick, away, beyond);
    amble_tick_shift(tick, v_scale(away, clamp(beyond, 0, tick->settings->corner_nudge)));
    double excess = min_of(beyond, 0) - v_dot(tick->travel, away);
    if (excess <= 0) return;
    tick->travel = v_along(tick->travel, away, excess);
    tick->velocity = v_across(tick->velocity, away);
    tick->state->launch = v_across(tick->state->launch, away);
}

/* Whether the axis would be over a drop: a radius further on, no part of the body is over ground.
 */
static bool leads_over_a_drop(amble_tick *tick, Vec3 shift) {
    const amble_settings *settings = tick->settings;
    Vec3 beyond = v_along(shift, v_unit(shift), settings->radius + settings->skin);
    double drop = max_of(settings->step_height, settings->snap_distance) + settings->radius;
    return !amble_tick_sweep(tick, beyond, vec3(0, -drop, 0), NULL);
}

void am_nudge_dash(amble_tick *tick) {
    Blocked way = {.along = v_unit(tick->travel)};
    if (!amble_tick_sweep(tick, v_all(0), tick->travel, &way.corner)) return;
    bool is_low = way.corner.point.y <= tick->settings->step_height;
    bool is_underfoot =
        way.corner.normal.y > (is_low ? LEAST_SLANT : amble_cos(tick->settings->max_slope));
    if (tick->grounded && is_underfoot) return;
    Vec3 shift = least_shift(tick, &way);
    bool is_guarded = tick->grounded && tick->settings->ledge_guard;
    if (!is_guarded || !leads_over_a_drop(tick, shift)) amble_tick_shift(tick, shift);
}
