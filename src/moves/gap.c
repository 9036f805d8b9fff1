/* Slipping into a gap that only just fits the body, as it falls or rises past. */
#include "moves/moves.h"

/* How many looks for a gap one tick may take. */
enum { MOST_LOOKS = 16 };

/* It is put this many skins into a gap: past the skin at the wall, and the rounding of its own. */
static const double INTO_THE_GAP = 3;

/* Where the body gets to. */
static Vec3 swept_to(amble_tick *tick, Vec3 from, Vec3 displacement) {
    amble_tick_hit hit;
    return amble_tick_sweep(tick, from, displacement, &hit)
               ? v_along(from, v_unit(displacement), hit.distance)
               : v_add(from, displacement);
}

/* The floor of a gap is a ledge. A round body may have rolled a little way over it already, so it
 * feels for it from a radius further back and lower down; and finds it only from a little below. */
static bool find_gap(amble_tick *tick, Vec3 heading, double lowest, double highest,
                     amble_ledge *gap) {
    const amble_settings *settings = tick->settings;
    Vec3 ahead = v_scale(heading, settings->radius + settings->skin);
    Vec3 behind = swept_to(tick, v_all(0), v_scale(heading, -settings->radius));
    Vec3 bottom = swept_to(tick, behind, vec3(0, lowest - settings->radius, 0));
    if (bottom.y > lowest) return false;
    double span = max_of(tick->height - 2 * settings->radius, settings->radius / 2);
    int looks = (int)clamp(ceil((highest - lowest) / span), 1, MOST_LOOKS);
    span = max_of(highest - lowest, 0) / looks;
    for (int i = 0; i < looks; i++) {
        Vec3 from = swept_to(tick, v_add(bottom, vec3(0, i * span, 0)), ahead);
        if (amble_tick_ledge(tick, from, heading, lowest - bottom.y + span, gap) &&
            !gap->crouched && gap->point.y + settings->skin >= lowest)
            return true;
    }
    return false;
}

/* A ledge is found from further back, and may lie beside the body, or far up a slope. */
static bool is_at_its_feet(amble_tick *tick, Vec3 to_sill, Vec3 inward) {
    const amble_settings *settings = tick->settings;
    Vec3 over = swept_to(tick, to_sill, v_scale(inward, settings->radius + settings->skin));
    amble_tick_hit sill;
    return amble_tick_sweep(tick, over, vec3(0, -settings->radius, 0), &sill) &&
           sill.normal.y >= amble_cos(settings->max_slope);
}

/* How far a jump has taken it up; or ENDLESS. */
static double rise_of_jump(const amble_tick *tick) {
    double speed = tick->velocity.y + tick->gravity * tick->dt, first = tick->settings->jump_speed;
    return is_so(tick, AMBLE_STATE_JUMPING) && tick->gravity > 0
               ? max_of(first * first - speed * speed, 0) / (2 * tick->gravity)
               : ENDLESS;
}

bool am_slip_into_gap(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    double nudge = settings->corner_nudge;
    double lowest = min_of(tick->travel.y, 0) - nudge, highest = max_of(tick->travel.y, 0) + nudge;
    /* It is not put back where it jumped from, or a held jump would shake it in and out. */
    if (tick->travel.y > 0 && rise_of_jump(tick) <= nudge + settings->skin) lowest = 0;
    amble_ledge gap;
    if (!find_gap(tick, wish_heading(tick), lowest, highest - settings->skin, &gap)) return false;
    /* A ledge with open air above it needs no help, and gets none. */
    Vec3 to_sill = vec3(0, gap.point.y + settings->skin, 0);
    Vec3 above = v_along(vec3(0, to_sill.y + highest - lowest, 0), gap.inward, -settings->radius);
    amble_tick_hit lintel;
    if (!amble_tick_sweep(tick, above, v_scale(gap.inward, 2 * settings->radius), &lintel))
        return false;
    /* One who is going away would come out again, and be put back. */
    Vec3 approach = v_sub(v_add(tick->velocity, tick->inherited), lintel.velocity);
    if (v_dot(approach, gap.inward) < -SPEED_ROUNDING * tick->top_speed) return false;
    Vec3 into = v_scale(gap.inward, min_of(INTO_THE_GAP * settings->skin, nudge));
    if (amble_tick_sweep(tick, to_sill, into, NULL) || !is_at_its_feet(tick, to_sill, gap.inward))
        return false;
    amble_tick_shift(tick, to_sill);
    amble_tick_shift(tick, into);
    if (!is_so(tick, AMBLE_STATE_GROUNDED))
        tick->inherited.y = min_of(tick->inherited.y, lintel.velocity.y);
    tick->velocity.y = tick->travel.y = 0;
    return true;
}
