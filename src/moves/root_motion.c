/* Following an animation. */
#include "moves/moves.h"

void am_root_motion_plan(amble_tick *tick) {
    const amble_input *input = tick->input;
    if (!input->animated && !input->root_motion_lifts && v_is_zero(input->root_motion)) return;
    tick->velocity.x = tick->root_velocity.x;
    tick->velocity.z = tick->root_velocity.z;
    tick->state->launch = v_all(0);
    tick->steered = true;
}

bool am_lifted_plan(amble_tick *tick) {
    if (!tick->input->root_motion_lifts) return false;
    go_steadily(tick, tick->root_velocity);
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    return true;
}
