/* Pulling itself onto a ledge: straight up, then ahead. */
#include "moves/moves.h"

/* It ends with its axis this far over the ledge, in radii: enough to stand on the top, not the
 * edge.
 */
static const double OVER_THE_EDGE = 0.1;

/* It lets go if a move gets less than this share of the way. */
static const double LEAST_PROGRESS = 0.5;

/* It may have just left a ledge that is no more than so many radii up. */
static const double JUST_OFF = 0.25;

/* Slower than this share of its speed of mantling, it goes along a ledge and not away. */
static const double LEAST_RETREAT = 0.05;

/* Seconds from a jump to the first reach for a ledge. */
static const double TAKEOFF_TIME = 0.001;

/* A jump clears stairs by itself, and so does a jump pad any ledge that it passes. */
static bool is_cleared_anyway(const amble_tick *tick, double rise) {
    double speed = tick->velocity.y;
    return (rise <= tick->settings->step_height || speed > tick->settings->jump_speed) &&
           speed > 0 && speed * speed > 2 * tick->gravity * rise;
}

static bool leads_away(const amble_tick *tick, const amble_ledge *ledge, Vec3 velocity) {
    return v_dot(velocity, ledge->inward) < -tick->settings->mantle_speed * LEAST_RETREAT;
}

/* One who runs off a ledge is in reach of it for less than a tick, so would catch it by luck. */
static bool is_running_off(const amble_tick *tick, const amble_ledge *ledge, double rise) {
    return rise < JUST_OFF * tick->settings->radius && leads_away(tick, ledge, tick->velocity);
}

static void aim_at(amble_tick *tick, const amble_ledge *ledge) {
    amble_state *state = tick->state;
    state->heading = ledge->inward;
    state->rise_left = ledge->point.y + tick->settings->skin;
    state->move_left =
        max_of(v_dot(ledge->point, ledge->inward) + OVER_THE_EDGE * tick->settings->radius, 0);
}

/* The ledge may turn or tilt while the body rises. */
static void aim_again(amble_tick *tick) {
    const amble_state *state = tick->state;
    amble_ledge ledge;
    if (amble_tick_ledge(tick, v_all(0), state->heading, state->rise_left + tick->settings->skin,
                         &ledge) &&
        ledge.owner.key == state->held_key && ledge.point.y > 0)
        aim_at(tick, &ledge);
}

static bool starts_mantle(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    amble_state *state = tick->state;
    if (settings->mantle_height == 0 || settings->mantle_speed == 0 || tick->grounded ||
        is_flier(tick) || was_so(tick, VOLUME_FLAGS) ||
        was_so(tick, AMBLE_STATE_DASHING | AMBLE_STATE_LOST_LEDGE))
        return false;
    Vec3 heading = wish_heading(tick);
    amble_ledge ledge;
    if (v_is_zero(heading) ||
        !amble_tick_ledge(tick, v_all(0), heading, settings->mantle_height, &ledge))
        return false;
    double rise = ledge.point.y + settings->skin;
    if (rise <= 0 || is_cleared_anyway(tick, rise) || is_running_off(tick, &ledge, rise) ||
        leads_away(tick, &ledge, state->launch))
        return false;
    if (ledge.crouched) amble_tick_crouch(tick, true);
    aim_at(tick, &ledge);
    state->held_key = ledge.owner.key;
    state->held_body = ledge.owner.character.index ? AMBLE_CHARACTER_BODY : ledge.owner.body;
    state->launch = v_all(0);
    return true;
}

/* A whole tick could take it past a ledge that a shorter one would catch. */
void am_mantle_from_takeoff(amble_tick *tick) {
    if (tick->settings->mantle_height > 0 && am_feel_ahead(tick) == AHEAD_TOUCHED)
        split_after(tick, TAKEOFF_TIME);
}

bool am_mantle_plan(amble_tick *tick) {
    const amble_state *state = tick->state;
    double speed = tick->settings->mantle_speed;
    bool goes_on = was_so(tick, AMBLE_STATE_MANTLING) && !is_flier(tick) && speed > 0;
    if (!(goes_on || starts_mantle(tick)) ||
        !amble_tick_hold(tick, state->held_key, state->held_body))
        return false;
    set_flags(tick, AMBLE_STATE_MANTLING, true);
    set_flags(tick, AMBLE_STATE_JUMPING, false);
    bool rising = state->rise_left > 0;
    if (goes_on && rising) aim_again(tick);
    split_after(tick, (rising ? state->rise_left : state->move_left) / speed);
    go_steadily(tick, v_scale(rising ? vec3(0, 1, 0) : state->heading, speed));
    tick->no_snap = true;
    return true;
}

void am_mantle_after(amble_tick *tick) {
    amble_state *state = tick->state;
    double length = v_length(tick->travel);
    double *left = state->rise_left > 0 ? &state->rise_left : &state->move_left;
    *left = *left - length > SPEED_ROUNDING * tick->settings->radius ? *left - length : 0;
    bool blocked = v_dot(tick->moved, tick->travel) < LEAST_PROGRESS * length * length &&
                   (tick->wall || tick->ceiling);
    if ((state->rise_left > 0 || state->move_left > 0) && !blocked) return;
    tick->velocity = v_approach(v_all(0), horizontal(tick->velocity), tick->top_speed);
    state->rise_left = state->move_left = 0;
    set_flags(tick, AMBLE_STATE_MANTLING, false);
    set_flags(tick, AMBLE_STATE_LOST_LEDGE, blocked); /* or it would take hold again at once */
}
