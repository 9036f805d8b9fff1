/* Flight, along walls or through them. */
#include "walker/tick.h"

void am_fly_plan(Tick *tick) {
    const amble_settings *settings = tick->settings;
    tick_absorb_inherited(tick);
    Vec3 wanted = v_scale(tick->wish, settings->fly_speed);
    tick->velocity = v_approach(tick->velocity, wanted, settings->fly_accel * tick->dt);
    tick->travel = v_scale(tick->velocity, tick->dt);
    tick->request.no_snap = tick->request.flies = true;
    tick->request.noclip = settings->mode == AMBLE_MODE_NOCLIP;
}
