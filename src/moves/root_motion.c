/* Following an animation. */
#include "moves/moves.h"

void am_root_motion_plan(amble_tick *tick) {
    Vec3 wanted = horizontal(tick->root_velocity);
    Vec3 kept = am_unsteerable(tick, &wanted);
    if (tick->grounded) {
        double braking = tick->accel * tick->settings->ground_braking;
        kept = tick->state->launch = v_approach(tick->state->launch, v_all(0), braking * tick->dt);
    }
    tick->velocity.x = kept.x + wanted.x;
    tick->velocity.z = kept.z + wanted.z;
    tick->steered = true;
}

bool am_lifted_plan(amble_tick *tick) {
    tick->state->launch = v_all(0);
    go_steadily(tick, tick->root_velocity);
    tick->no_snap = tick->flies = is_flier(tick);
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    return true;
}
