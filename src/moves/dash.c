/* Dashing: on foot, or in flight. */
#include "moves/moves.h"

static bool starts_dash(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    amble_state *state = tick->state;
    if (!tick->dash_pressed || settings->dash_speed == 0 || settings->dash_time == 0 ||
        state->dash_cooldown > 0 || was_in_volume(tick))
        return false;
    if (!tick->grounded && !is_flier(tick)) {
        if (state->air_dashes_used >= settings->air_dashes) return false;
        state->air_dashes_used++;
    }
    Vec3 heading = is_flier(tick) ? v_direction(tick->wish) : wish_heading(tick);
    state->heading = v_is_zero(heading) ? tick->facing : heading;
    state->move_left = settings->dash_time;
    state->launch = v_all(0);
    state->steering_lock = 0;
    return true;
}

static void end_dash(amble_tick *tick) {
    double top = is_flier(tick) ? tick->settings->fly_speed : tick->top_speed;
    tick->velocity = v_approach(v_all(0), tick->velocity, top);
    tick->state->move_left = 0;
    set_flags(tick, AMBLE_STATE_DASHING, false);
}

bool am_dash_plan(amble_tick *tick) {
    bool goes_on = was_so(tick, AMBLE_STATE_DASHING);
    if (goes_on && tick->jump_pressed && tick->grounded && !is_flier(tick)) {
        end_dash(tick); /* or the press would be lost */
        return false;
    }
    if (!goes_on && !starts_dash(tick)) return false;
    set_flags(tick, AMBLE_STATE_DASHING, true);
    split_after(tick, tick->state->move_left);
    go_steadily(tick, v_scale(tick->state->heading, tick->settings->dash_speed));
    tick->no_snap = tick->flies = is_flier(tick);
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    if (tick->settings->corner_nudge > 0 && !tick->noclip) am_nudge_past_corner(tick);
    return true;
}

void am_dash_after(amble_tick *tick) {
    amble_state *state = tick->state;
    if (!is_so(tick, AMBLE_STATE_DASHING)) return;
    state->dash_cooldown = tick->settings->dash_cooldown;
    state->move_left -= tick->dt;
    if (state->move_left <= SPEED_ROUNDING * tick->settings->dash_time) end_dash(tick);
}
