/* Walking, jumping, falling and wading. */
#include "walker/tick.h"

void am_walk_fall(Tick *tick) {
    double gravity = tick->settings->gravity;
    double terminal = -tick->settings->max_fall_speed;
    double start = max_of(tick->velocity.y, terminal);
    double end = start - gravity * tick->dt;
    double falling = tick->dt; /* the part of the tick in which it gains speed */
    if (end < terminal) {
        end = terminal;
        falling = (start - terminal) / gravity;
    }
    tick->travel.y = (start + end) / 2 * falling + end * (tick->dt - falling);
    tick->velocity.y = end;
    tick->ballistic = true;
}

static bool takes_off(const Tick *tick) {
    bool wanted = tick->input->jump || tick->state->buffer_left > 0;
    bool able = tick->stood || (tick->state->coyote_left > 0 && tick->velocity.y <= 0);
    return wanted && able && tick->settings->jump_speed > 0;
}

void am_walk_plan(Tick *tick) {
    const amble_settings *settings = tick->settings;
    bool crouching = state_has(tick->state, AMBLE_STATE_CROUCHING);
    bool buried =
        settings->when_stuck == AMBLE_STUCK_GHOST && state_has(tick->state, AMBLE_STATE_OVERLAP);
    tick_steer(tick, crouching ? settings->crouch_speed : settings->walk_speed,
               tick->stood || buried ? settings->accel_ground : settings->accel_air);

    if (takes_off(tick)) {
        tick->velocity.y = tick->launch = settings->jump_speed;
        tick->jumped = true;
    }
    if (tick->submerged > 0) {
        am_swim_float(tick, 0, settings->water_drag * tick->submerged);
    } else {
        am_walk_fall(tick);
    }
}
