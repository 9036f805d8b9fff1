/* Jumping off a wall. */
#include "moves/moves.h"

static void jump_off(amble_tick *tick, const amble_tick_hit *wall) {
    const amble_settings *settings = tick->settings;
    Vec3 away = v_unit(horizontal(wall->normal));
    change_frame(tick, wall->velocity);
    tick->velocity = v_along(v_across(tick->velocity, away), away, settings->wall_jump_speed);
    amble_tick_jump(tick, settings->jump_speed);
    tick->state->steering_lock = settings->wall_jump_lock;
    tick->steered |= settings->wall_jump_lock > 0;
}

bool am_can_wall_jump(amble_tick *tick, amble_tick_hit *wall) {
    return tick->settings->wall_jump_speed > 0 && !has_footing(tick) &&
           amble_tick_wall(tick, v_all(0), tick->settings->wall_reach, wall);
}

void am_wall_jump_plan(amble_tick *tick) {
    amble_state *state = tick->state;
    amble_tick_hit wall;
    if (tick->jump_pressed && !tick->jumped && am_can_wall_jump(tick, &wall)) jump_off(tick, &wall);
    if (tick->grounded) state->steering_lock = 0;
    if (state->steering_lock == 0) return;
    tick->steered = true;
    if (state->steering_lock > tick->dt) return;
    split_after(tick, state->steering_lock);
    state->steering_lock = 0;
}
