/* Gravity, and the settings that shape a jump with it. */
#include "moves/moves.h"

double am_gravity_factor(const amble_tick *tick, double speed) {
    const amble_settings *settings = tick->settings;
    if (RARELY(tick->input->jump) && speed <= settings->apex_speed && speed > -settings->apex_speed)
        return settings->apex_gravity;
    if (speed <= 0) return settings->fall_gravity;
    return is_so(tick, AMBLE_STATE_JUMPING) && !tick->input->jump ? settings->jump_cut : 1;
}

/* The next speed below this one at which gravity changes. */
static double next_change(const amble_tick *tick, double speed) {
    double factor = am_gravity_factor(tick, speed);
    const double changes[] = {tick->settings->apex_speed, 0, -tick->settings->apex_speed};
    for (int i = 0; i < 3; i++) {
        if (changes[i] < speed && am_gravity_factor(tick, changes[i]) != factor)
            return max_of(changes[i], -tick->max_fall_speed);
    }
    return -tick->max_fall_speed;
}

/* One parabola after another, so that every tick lies on the true path. */
OFTEN void amble_tick_fall(amble_tick *tick) {
    double terminal = -tick->max_fall_speed;
    double speed = max_of(tick->velocity.y, terminal);
    double left = tick->dt;
    double rise = 0;
    bool shaped = tick->input->jump || speed > 0; /* or else gravity is the same all the way down */
    while (left > 0 && speed > terminal) {
        double gravity = tick->gravity * am_gravity_factor(tick, speed);
        double end = speed - gravity * left;
        double time = left;
        double change = RARELY(shaped) ? next_change(tick, speed) : terminal;
        if (RARELY(end < change)) {
            end = change;
            time = (speed - change) / gravity;
        }
        rise += (speed + end) / 2 * time;
        speed = end;
        left -= time;
    }
    tick->travel.y = rise + speed * left;
    tick->velocity.y = speed;
}
