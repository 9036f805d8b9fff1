/* Steering and braking. */
#include "moves/moves.h"

/* Above its top speed, the part of the steering that only slows it goes at the braking rate. */
static Vec3 keep_extra_speed(const amble_tick *tick, Vec3 before, Vec3 steered, double braking) {
    double speed = v_length(before), steered_speed = v_length(steered);
    if (speed <= tick->top_speed || steered_speed >= speed || v_is_zero(steered) ||
        v_dot(before, tick->wish) < 0)
        return steered;
    double slowing = (speed - steered_speed) / v_distance(before, steered);
    double kept = speed - tick->accel * braking * tick->dt * slowing;
    return v_scale(steered, max_of(kept, min_of(steered_speed, tick->top_speed)) / steered_speed);
}

static Vec3 steered_velocity(const amble_tick *tick, Vec3 before, Vec3 wanted) {
    double braking = tick->grounded ? tick->settings->ground_braking : tick->settings->air_braking;
    if (braking == 1 || is_so(tick, AMBLE_STATE_SWIMMING))
        return v_approach(before, wanted, tick->accel * tick->dt);
    if (v_is_zero(wish_heading(tick)))
        return v_approach(before, wanted, tick->accel * braking * tick->dt);
    return keep_extra_speed(tick, before, v_approach(before, wanted, tick->accel * tick->dt),
                            braking);
}

void amble_tick_steer(amble_tick *tick) {
    const amble_state *state = tick->state;
    if (!tick->steered) {
        /* What it may not steer: a launch, or a slide down a steep face. */
        Vec3 velocity = horizontal(tick->velocity);
        Vec3 wanted = v_scale(horizontal(tick->wish), tick->top_speed);
        Vec3 kept = state->launch;
        if (is_so(tick, AMBLE_STATE_SLIDING) && !tick->jumped) {
            kept = v_along(kept, state->downhill, v_dot(v_sub(velocity, kept), state->downhill));
            wanted = v_across(wanted, state->downhill);
        }
        velocity = v_add(kept, steered_velocity(tick, v_sub(velocity, kept), wanted));
        tick->velocity.x = velocity.x;
        tick->velocity.z = velocity.z;
    }
    tick->travel.x = tick->velocity.x * tick->dt;
    tick->travel.z = tick->velocity.z * tick->dt;
}
