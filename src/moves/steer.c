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

static Vec3 steered_or_braked(const amble_tick *tick, Vec3 before, Vec3 wanted, double braking) {
    if (v_is_zero(wish_heading(tick)))
        return v_approach(before, wanted, tick->accel * braking * tick->dt);
    double most = tick->accel * tick->dt;
    Vec3 steered = keep_extra_speed(tick, before, v_approach(before, wanted, most), braking);
    return v_approach(before, steered, most * max_of(braking, 1));
}

HOT Vec3 steered_velocity(const amble_tick *tick, Vec3 before, Vec3 wanted) {
    double braking = tick->grounded ? tick->settings->ground_braking : tick->settings->air_braking;
    return USUALLY(braking == 1) || is_so(tick, AMBLE_STATE_SWIMMING)
               ? v_approach(before, wanted, tick->accel * tick->dt)
               : steered_or_braked(tick, before, wanted, braking);
}

OFTEN Vec3 am_unsteerable(const amble_tick *tick, Vec3 *wanted) {
    const amble_state *state = tick->state;
    Vec3 launch = tick->grounded && !tick->jumped ? v_all(0) : state->launch;
    if (USUALLY(!is_so(tick, AMBLE_STATE_SLIDING)) || tick->jumped) return launch;
    if (v_is_zero(state->downhill)) {
        *wanted = v_all(0);
        return horizontal(tick->velocity);
    }
    *wanted = v_across(*wanted, state->downhill);
    return v_along(launch, state->downhill, v_dot(v_sub(tick->velocity, launch), state->downhill));
}

OFTEN void amble_tick_steer(amble_tick *tick) {
    if (USUALLY(!tick->steered)) {
        Vec3 velocity = horizontal(tick->velocity);
        Vec3 wanted = v_scale(horizontal(tick->wish), tick->top_speed);
        Vec3 kept = am_unsteerable(tick, &wanted);
        velocity = v_add(kept, steered_velocity(tick, v_sub(velocity, kept), wanted));
        tick->velocity.x = velocity.x;
        tick->velocity.z = velocity.z;
    }
    tick->travel.x = tick->velocity.x * tick->dt;
    tick->travel.z = tick->velocity.z * tick->dt;
}
