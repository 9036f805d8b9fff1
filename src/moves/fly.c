/* Flight, along walls or through them. */
#include "moves/moves.h"

bool am_fly_plan(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    change_frame(tick, v_all(0));
    double speed = settings->fly_speed;
    if (tick->input->sprint && settings->walk_speed > 0)
        speed *= settings->sprint_speed / settings->walk_speed;
    Vec3 wanted = v_scale(tick->wish, speed);
    if (tick->steered) wanted = vec3(tick->velocity.x, wanted.y, tick->velocity.z);
    go_steadily(tick, v_approach(tick->velocity, wanted, settings->fly_accel * tick->dt));
    tick->no_snap = tick->flies = true;
    tick->noclip = settings->mode == AMBLE_MODE_NOCLIP;
    return true;
}
