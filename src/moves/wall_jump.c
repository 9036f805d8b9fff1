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

void am_wall_jump_plan(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    amble_tick_hit wall;
    if (tick->jump_pressed && settings->wall_jump_speed > 0 && !tick->jumped &&
        !has_footing(tick) && amble_tick_wall(tick, v_all(0), settings->wall_reach, &wall))
        jump_off(tick, &wall);
    if (tick->grounded) tick->state->steering_lock = 0;
    if (tick->state->steering_lock == 0) return;
    tick->steered = true;
    split_after(tick, tick->state->steering_lock);
}
