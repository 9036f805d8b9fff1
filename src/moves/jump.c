/* Jumping from the ground, just after leaving it, and in the air. */
#include "moves/moves.h"

void amble_tick_jump(amble_tick *tick, double speed) {
    tick->velocity.y = speed;
    tick->jumped = true;
    set_flags(tick, AMBLE_STATE_JUMPING, true);
}

static bool asks_to_jump(const amble_tick *tick) {
    return tick->settings->jump_repeat ? tick->input->jump : tick->jump_pressed;
}

bool am_can_jump(const amble_tick *tick) {
    return tick->settings->jump_speed > 0 &&
           (has_footing(tick) || tick->state->air_jumps_used < tick->settings->air_jumps);
}

void am_jump_plan(amble_tick *tick) {
    amble_state *state = tick->state;
    bool wanted = asks_to_jump(tick) || state->buffer_left > 0;
    if (!wanted || tick->jumped || !am_can_jump(tick)) return;
    if (!has_footing(tick)) {
        if (!tick->jump_pressed) return;
        state->air_jumps_used++;
    }
    amble_tick_jump(tick, tick->settings->jump_speed);
}

OFTEN void am_jump_after(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    amble_state *state = tick->state;
    bool in_volume = RARELY(is_so(tick, VOLUME_FLAGS));
    bool on_foot = !in_volume && !is_flier(tick) && !is_ghost(tick);
    if (!on_foot || RARELY(tick->jumped)) {
        state->buffer_left = 0;
    } else if (RARELY(asks_to_jump(tick))) {
        state->buffer_left = max_of(settings->jump_buffer - tick->dt, 0);
    }

    bool keeps_coyote_time =
        on_foot && tick->travel.y <= 0 && !tick->jumped && !is_so(tick, AMBLE_STATE_DROPPING);
    if (tick->grounded || (tick->was_grounded && keeps_coyote_time)) {
        state->coyote_left = settings->coyote_time;
    } else if (!keeps_coyote_time) {
        state->coyote_left = 0;
    }
    if (tick->grounded || in_volume) state->air_jumps_used = state->air_dashes_used = 0;
    if (tick->grounded || in_volume || tick->jumped) set_flags(tick, AMBLE_STATE_LOST_LEDGE, false);
    if (tick->velocity.y <= 0) set_flags(tick, AMBLE_STATE_JUMPING, false);
}
