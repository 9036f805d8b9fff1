/* Crouching, sprinting and the ground's surface: what sets the top speed and the acceleration. */
#include "moves/moves.h"

void am_crouch_plan(amble_tick *tick) {
    bool crouch = tick->input->crouch;
    if (RARELY(crouch != is_so(tick, AMBLE_STATE_CROUCHING)) && !was_so(tick, AMBLE_STATE_MANTLING))
        amble_tick_crouch(tick, crouch);
}

void am_pace_plan(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    double speed = RARELY(is_so(tick, AMBLE_STATE_CROUCHING)) ? settings->crouch_speed
                   : RARELY(tick->input->sprint)              ? settings->sprint_speed
                                                              : settings->walk_speed;
    tick->top_speed = speed * tick->surface.speed;
    tick->accel = tick->grounded || is_ghost(tick)
                      ? min_of(settings->accel_ground * tick->surface.friction, DBL_MAX)
                      : settings->accel_air;
}
