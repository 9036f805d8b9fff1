/* Dashing: on foot, or in flight. */
#include "moves/moves.h"

/* A dash that would need more parts than this in one tick is too fast to follow the ground. */
enum { MOST_DASH_PARTS = 32 };

/* Of the normal of the steepest ground that it looks for ahead: 80 degrees. */
static const double LEAST_RISE = 0.17;

static bool starts_dash(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    amble_state *state = tick->state;
    if (!tick->dash_pressed || settings->dash_speed == 0 || settings->dash_time == 0 ||
        state->dash_cooldown > 0)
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

/* In one long stride it would sail off a crest, or the top of a flight of stairs. */
static void keep_to_the_ground(amble_tick *tick) {
    double stride = tick->settings->snap_distance / 2;
    double parts = stride > 0 ? ceil(tick->settings->dash_speed * tick->dt / stride) : 1;
    if (parts > 1 && parts <= MOST_DASH_PARTS) tick->dt /= parts;
}

/* A round foot would roll down over the edge of a drop, and leave it too low to cross the gap. */
static bool runs_off_a_ledge(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    Vec3 ahead = v_along(tick->travel, tick->state->heading, settings->radius + settings->skin);
    double steepest =
        amble_sin(settings->max_slope) / max_of(amble_cos(settings->max_slope), LEAST_RISE);
    Vec3 down = vec3(0, -(settings->snap_distance + v_length(ahead) * steepest), 0);
    if (settings->ledge_guard || !v_in_range(down) || !v_in_range(ahead)) return false;
    return !amble_tick_sweep(tick, v_all(0), ahead, NULL) &&
           !amble_tick_sweep(tick, ahead, down, NULL);
}

bool am_dash_plan(amble_tick *tick) {
    bool goes_on = was_so(tick, AMBLE_STATE_DASHING);
    if (goes_on && tick->jump_pressed && !is_flier(tick) &&
        (am_can_jump(tick) || am_can_wall_jump(tick, NULL))) {
        end_dash(tick); /* or the press would be lost */
        return false;
    }
    if (!goes_on && !starts_dash(tick)) return false;
    set_flags(tick, AMBLE_STATE_DASHING, true);
    split_after(tick, tick->state->move_left);
    if (tick->grounded && !is_flier(tick)) keep_to_the_ground(tick);
    go_steadily(tick, v_scale(tick->state->heading, tick->settings->dash_speed));
    tick->flies = is_flier(tick);
    tick->no_snap = tick->flies || (tick->grounded && runs_off_a_ledge(tick));
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    if (tick->settings->corner_nudge > 0 && !tick->noclip) am_nudge_dash(tick);
    return true;
}

void am_dash_after(amble_tick *tick) {
    amble_state *state = tick->state;
    state->dash_cooldown = tick->settings->dash_cooldown;
    state->move_left -= tick->dt;
    if (state->move_left <= SPEED_ROUNDING * tick->settings->dash_time) end_dash(tick);
}
