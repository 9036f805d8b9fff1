/* Following an animation. */
#include "moves/moves.h"

void am_root_motion_plan(amble_tick *tick) {
    const amble_input *input = tick->input;
    if (!input->animated && !input->root_motion_lifts && v_is_zero(input->root_motion)) return;
    Vec3 wanted = horizontal(tick->root_velocity);
    Vec3 kept = am_unsteerable(tick, &wanted);
    tick->velocity.x = kept.x + wanted.x;
    tick->velocity.z = kept.z + wanted.z;
    tick->steered = true;
}

bool am_lifted_plan(amble_tick *tick) {
    if (!tick->input->root_motion_lifts) return false;
    tick->state->launch = v_all(0);
    go_steadily(tick, tick->root_velocity);
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    return true;
}
