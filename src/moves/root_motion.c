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
    const amble_settings *settings = tick->settings;
    Vec3 *launch = &tick->state->launch;
    /* The air leaves a launch alone; a flier and deep water brake it as they do any velocity. */
    if (is_flier(tick) || tick->submerged > settings->swim_enter) {
        double braking = is_flier(tick) ? settings->fly_accel : settings->swim_accel;
        *launch = v_approach(*launch, v_all(0), braking * tick->dt);
    }
    go_steadily(tick, v_add(tick->root_velocity, *launch));
    tick->no_snap = tick->flies = is_flier(tick);
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    return true;
}
