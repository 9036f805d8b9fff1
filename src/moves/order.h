/* The order of the built-in moves, and when each is worth asking. On most ticks few are. */
#ifndef AM_MOVES_ORDER_H
#define AM_MOVES_ORDER_H

#include "moves/moves.h"

/* The first mode that applies takes the tick. */
static inline bool plan_mode(amble_tick *tick, Ahead ahead, bool dry) {
    bool mantles = ahead == AHEAD_TOUCHED || was_so(tick, AMBLE_STATE_MANTLING);
    bool dashes = tick->dash_pressed || was_so(tick, AMBLE_STATE_DASHING);
    bool in_volume = !dry || was_so(tick, VOLUME_FLAGS | AMBLE_STATE_LET_GO);
    if (USUALLY(!(tick->input->root_motion_lifts | mantles | dashes | is_flier(tick) | in_volume)))
        return false;
    return (tick->input->root_motion_lifts && am_lifted_plan(tick)) ||
           (mantles && am_mantle_plan(tick)) || (dashes && am_dash_plan(tick)) ||
           (is_flier(tick) && am_fly_plan(tick)) ||
           (in_volume && (am_climb_plan(tick) || am_swim_plan(tick)));
}

/* One who is `dry` touches no water and no ladder. */
static inline void plan_built_in_moves(amble_tick *tick, bool dry) {
    const amble_settings *settings = tick->settings;
    bool uses_walls =
        !tick->grounded &&
        settings->mantle_height + settings->wall_slide_speed + settings->corner_nudge > 0;
    Ahead ahead = uses_walls ? am_feel_ahead(tick) : AHEAD_CLEAR;
    if (is_animated(tick->input)) am_root_motion_plan(tick);
    if (plan_mode(tick, ahead, dry)) return;
    if (RARELY(tick->jump_pressed || tick->state->steering_lock > 0)) am_wall_jump_plan(tick);
    if (RARELY(tick->input->jump || tick->state->buffer_left > 0)) am_jump_plan(tick);
    if (RARELY(tick->jumped && tick->grounded)) am_mantle_from_takeoff(tick);
    if (RARELY(ahead == AHEAD_TOUCHED)) am_wall_slide_plan(tick);
    am_walk_plan(tick);
    if (USUALLY(settings->corner_nudge == 0) || (ahead != AHEAD_CLEAR && am_slip_into_gap(tick)))
        return;
    if (tick->travel.y > 0) am_nudge_rise(tick);
}

static inline void after_built_in_moves(amble_tick *tick) {
    if (RARELY(is_so(tick, AMBLE_STATE_MANTLING))) am_mantle_after(tick);
    if (RARELY(is_so(tick, AMBLE_STATE_DASHING))) am_dash_after(tick);
    if (RARELY(tick->settings->perch_radius < 2 * tick->settings->radius)) am_perch_after(tick);
    if (RARELY(is_so(tick, AMBLE_STATE_CLIMBING) || tick->was_grounded > tick->grounded))
        am_climb_after(tick);
    if (RARELY(tick->submerged > 0 || is_so(tick, VOLUME_FLAGS | AMBLE_STATE_JUMP_HELD)))
        am_swim_after(tick);
    am_jump_after(tick);
    am_face_after(tick);
}

#endif
