/* Slipping off an edge that the body stands too far past. */
#include "moves/moves.h"

/* It slips at this share of gravity, as on a slope of 45 degrees. */
static const double SLIP_GRAVITY = 0.5;

void am_perch_after(amble_tick *tick) {
    if (!tick->grounded || tick->no_snap ||
        is_so(tick, AMBLE_STATE_MANTLING | AMBLE_STATE_SWIMMING))
        return;
    Vec3 outward;
    if (amble_tick_overhang(tick, &outward) <= tick->settings->perch_radius) return;
    bool climbs_on = v_dot(tick->velocity, outward) < -SPEED_ROUNDING * tick->top_speed;
    /* One who is stopped on the way up would slip, come back, and shake. */
    bool is_stopped = tick->wall || tick->ceiling;
    if (climbs_on || (is_stopped && v_dot(tick->wish, outward) < -SPEED_ROUNDING)) return;
    tick->grounded = false;
    /* It goes on falling as it was. Being drawn down onto the edge is no part of that. */
    if (!tick->was_grounded)
        tick->velocity.y = min_of(max_of(tick->moved.y, tick->travel.y) / tick->dt, 0);
    tick->velocity = v_along(tick->velocity, outward, SLIP_GRAVITY * tick->gravity * tick->dt);
    tick->state->downhill = outward;
    set_flags(tick, AMBLE_STATE_SLIDING, true);
}
