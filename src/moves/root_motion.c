/* Following an animation. */
#include "moves/moves.h"

/* The air leaves a launch alone; all else brakes it as it does any velocity. */
static double launch_braking(const amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    if (is_flier(tick)) return settings->fly_accel;
    if (was_so(tick, AMBLE_STATE_SWIMMING)) return settings->swim_accel;
    return tick->grounded ? tick->accel * settings->ground_braking : 0;
}

void am_root_motion_plan(amble_tick *tick) {
    Vec3 *launch = &tick->state->launch;
    *launch = v_approach(*launch, v_all(0), launch_braking(tick) * tick->dt);
    Vec3 wanted = horizontal(tick->root_velocity);
    Vec3 kept = am_unsteerable(tick, &wanted);
    if (tick->grounded) kept = *launch;
    tick->velocity.x = kept.x + wanted.x;
    tick->velocity.z = kept.z + wanted.z;
    tick->steered = true;
}

bool am_lifted_plan(amble_tick *tick) {
    go_steadily(tick, v_add(tick->root_velocity, tick->state->launch));
    tick->no_snap = tick->flies = is_flier(tick);
    tick->noclip = tick->settings->mode == AMBLE_MODE_NOCLIP;
    return true;
}
