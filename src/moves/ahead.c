/* One look along the wish, which spares the moves on walls a probe each in open air. */
#include "moves/moves.h"

/* In radii: how far it looks, and how far a slanting wish may have to go to a wall that it touches.
 */
static const double LOOK_AHEAD = 0.5;
static const double SLANTING_TOUCH = 0.1;

/* A round body that is nearly as high as a gap touches nothing, and sees an edge that rises by
 * more. */
static const double EDGE_RISE = 0.01;

/* The look slants with a fall, or from within a gap it would not see the floor coming. */
Ahead am_feel_ahead(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    Vec3 heading = wish_heading(tick);
    if (is_flier(tick) || v_is_zero(heading)) return AHEAD_CLEAR;
    double reach = LOOK_AHEAD * settings->radius + settings->skin;
    Vec3 look = v_along(vec3(0, min_of(tick->velocity.y, 0) * tick->dt, 0), heading, reach);
    amble_tick_hit hit;
    if (!v_in_range(look) || !amble_tick_sweep(tick, v_all(0), look, &hit)) return AHEAD_CLEAR;
    double gap = hit.distance / v_length(look) * reach;
    if (gap <= SLANTING_TOUCH * settings->radius + settings->skin) return AHEAD_TOUCHED;
    return fabs(hit.normal.y) > EDGE_RISE ? AHEAD_EDGE : AHEAD_CLEAR;
}
