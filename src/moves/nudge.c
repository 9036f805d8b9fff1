/* Slipping past a corner that only clips the body, or into a gap that only just fits it. */
#include "moves/moves.h"

/* Each way is tried in so many steps, and the first free one is then halved down to a thousandth.
 */
enum { NUDGE_STEPS = 4, NUDGE_HALVINGS = 10 };

/* It is put this many skins into a gap: past the skin at the wall, and the rounding of its own. */
static const double INTO_THE_GAP = 3;

/* The shortest shift along a unit direction, up to `most`, from which `ahead` is free; or ENDLESS.
 */
static double shift_to_pass(amble_tick *tick, Vec3 direction, double most, Vec3 ahead) {
    amble_tick_hit hit;
    if (amble_tick_sweep(tick, v_all(0), v_scale(direction, most), &hit)) most = hit.distance;
    for (int step = 1; most > 0 && step <= NUDGE_STEPS; step++) {
        double blocked = most * (step - 1) / NUDGE_STEPS, free = most * step / NUDGE_STEPS;
        if (amble_tick_sweep(tick, v_scale(direction, free), ahead, NULL)) continue;
        for (int i = 0; i < NUDGE_HALVINGS; i++) {
            double middle = (blocked + free) / 2;
            *(amble_tick_sweep(tick, v_scale(direction, middle), ahead, NULL) ? &blocked : &free) =
                middle;
        }
        return free;
    }
    return ENDLESS;
}

/* It looks a radius further than it is going, so that a round body clears the corner at once and a
 * slanting face is not taken for one. */
static void slip_past(amble_tick *tick, Vec3 travel, const amble_tick_hit *corner) {
    Vec3 along = v_unit(travel);
    Vec3 ahead = v_scale(along, corner->distance + tick->settings->radius);
    Vec3 first = fabs(along.y) == 1 ? vec3(1, 0, 0) : v_unit(v_across(vec3(0, 1, 0), along));
    Vec3 second = v_cross(along, first);
    const Vec3 ways[] = {v_unit(v_across(corner->normal, along)), first, v_neg(first), second,
                         v_neg(second)};
    double least = tick->settings->corner_nudge;
    Vec3 shift = v_all(0);
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        /* On the ground, height is for steps. */
        if (v_is_zero(ways[i]) || (tick->grounded && fabs(ways[i].y) > SPEED_ROUNDING)) continue;
        double length = shift_to_pass(tick, ways[i], least, ahead);
        if (length > least) continue;
        least = length;
        shift = v_scale(ways[i], length);
    }
    amble_tick_shift(tick, shift);
}

/* The floor of a gap is a ledge, seen from the lowest place that the tick passes. One with open air
 * above it needs no help, and gets none. */
static void slip_into_gap(amble_tick *tick, Vec3 heading) {
    const amble_settings *settings = tick->settings;
    double nudge = settings->corner_nudge;
    double lowest = min_of(tick->travel.y, 0) - nudge, highest = max_of(tick->travel.y, 0) + nudge;
    amble_ledge gap;
    if (!amble_tick_wall(tick, heading, settings->skin, NULL) ||
        amble_tick_sweep(tick, v_all(0), vec3(0, lowest, 0), NULL) ||
        !amble_tick_ledge(tick, vec3(0, lowest, 0), heading, highest - lowest - settings->skin,
                          &gap) ||
        gap.crouched)
        return;
    Vec3 level = vec3(0, gap.point.y + settings->skin, 0);
    Vec3 in = v_scale(gap.inward, settings->radius);
    if (!amble_tick_sweep(tick, vec3(0, level.y + highest - lowest, 0), in, NULL)) return;
    amble_tick_shift(tick, level);
    amble_tick_shift(tick, v_scale(gap.inward, min_of(INTO_THE_GAP * settings->skin, nudge)));
    tick->velocity.y = tick->travel.y = 0;
}

void am_nudge_past_corner(amble_tick *tick) {
    bool dashing = is_so(tick, AMBLE_STATE_DASHING);
    Vec3 travel = dashing ? tick->travel : vec3(0, max_of(tick->travel.y, 0), 0);
    Vec3 heading = dashing ? v_unit(horizontal(travel)) : wish_heading(tick);
    amble_tick_hit corner;
    if (!v_is_zero(travel) && amble_tick_sweep(tick, v_all(0), travel, &corner)) {
        slip_past(tick, travel, &corner);
    } else if (!dashing && !tick->grounded && !v_is_zero(heading)) {
        slip_into_gap(tick, heading);
    }
}
