/* Ladders. */
#include "moves/moves.h"

/* From the ground, a wish takes hold of a ladder within 60 degrees of facing it. A wider one only
 * brushes past. */
#define LEAST_GRIP 0.5

/* The cosine within which a ladder's facing turns in a tick as a climber goes round it. */
#define SAME_FACING 0.95

/* One who has walked off across a ladder's top is brought back to it: in steps of half a radius,
 * which no body fits between, and then by halves to well within a skin. */
enum { MOST_STEPS_BACK = 64, HALVINGS_BACK = 6 };

/* From -1 to 1. With no wish towards it or away, one along up counts, as side-on games expect. */
static double climb_rate(const amble_tick *tick, const amble_ladder *ladder) {
    double towards = v_dot(tick->wish, ladder->facing);
    if (fabs(towards) > SPEED_ROUNDING) return towards;
    return fabs(tick->wish.y) > SPEED_ROUNDING ? tick->wish.y : 0;
}

/* One who stands takes hold only to go up, and only of a ladder that is more than a step. */
static bool leaves_ground_for(const amble_tick *tick, const amble_ladder *ladder) {
    double rate = climb_rate(tick, ladder);
    return rate > 0 && rate >= LEAST_GRIP * horizontal_length(tick->wish) &&
           ladder->top > min_of(tick->settings->step_height, tick->settings->radius);
}

/* Another part of a ladder may face another way, and the same wish would then bring the climber
 * back to the first. So it turns to that part only if the wish suits it better, and means the same.
 */
static bool find_ladder(amble_tick *tick, bool holding, amble_ladder *ladder) {
    if (!amble_tick_ladder(tick, v_all(0), holding, ladder)) return false;
    Vec3 faced = v_unit(horizontal(tick->state->heading));
    double before = v_dot(tick->wish, faced), now = v_dot(tick->wish, ladder->facing);
    bool turns_away = v_dot(faced, ladder->facing) < SAME_FACING && fabs(now) < fabs(before);
    if (holding && (turns_away || before * now < 0))
        *ladder = (amble_ladder){faced, ladder->velocity, tick->state->move_left, 0, ladder->top};
    return true;
}

/* Takes hold of a ladder, keeps it or lets it go. */
static bool holds_ladder(amble_tick *tick, amble_ladder *ladder) {
    bool climbed = was_so(tick, AMBLE_STATE_CLIMBING);
    bool swimming = was_so(tick, AMBLE_STATE_SWIMMING);
    bool within = find_ladder(tick, climbed, ladder);
    if (!within || tick->grounded || swimming) set_flags(tick, AMBLE_STATE_LET_GO, false);
    if (climbed && tick->input->jump) tick->velocity.y = 0;
    if (!within) return false;
    if (tick->input->jump && (climbed || tick->grounded)) set_flags(tick, AMBLE_STATE_LET_GO, true);
    if (tick->input->jump || is_so(tick, AMBLE_STATE_LET_GO)) return false;
    if (tick->grounded) return leaves_ground_for(tick, ladder);
    return !swimming || climb_rate(tick, ladder) > 0;
}

/* How much higher the feet can climb. */
static double climb_left(const amble_tick *tick, const amble_ladder *ladder) {
    double left = ladder->top + tick->settings->skin;
    return left > SPEED_ROUNDING * tick->height ? left : 0;
}

bool am_climb_plan(amble_tick *tick) {
    amble_ladder ladder;
    if (!holds_ladder(tick, &ladder)) {
        /* The press that lets go is no jump in the air. */
        if (tick->jump_pressed && was_so(tick, AMBLE_STATE_CLIMBING))
            tick->jump_pressed = am_can_wall_jump(tick, NULL);
        return false;
    }
    double speed = tick->settings->climb_speed;
    double rising = climb_rate(tick, &ladder) * speed;
    if (rising > 0 && climb_left(tick, &ladder) == 0) rising = 0;
    if (rising > 0) split_after(tick, climb_left(tick, &ladder) / rising);

    double towards = v_dot(tick->wish, ladder.facing);
    double closing = clamp(towards * speed, 0, ladder.room / tick->dt) + rising * ladder.lean;
    Vec3 sideways = v_scale(v_across(horizontal(tick->wish), ladder.facing), speed);
    change_frame(tick, ladder.velocity);
    tick->state->launch = v_all(0);
    go_steadily(tick, v_add(v_along(sideways, ladder.facing, closing), vec3(0, rising, 0)));
    tick->state->heading = ladder.facing;
    tick->state->move_left = clamp(ladder.room - closing * tick->dt, 0, tick->height);
    set_flags(tick, AMBLE_STATE_CLIMBING, true);
    return true;
}

/* Whether a hop from the top, along the wish, would come down on anything. */
static bool wish_leads_somewhere(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    Vec3 hop = vec3(0, settings->radius / 2, 0);
    Vec3 ahead = v_scale(wish_heading(tick), settings->radius);
    amble_tick_hit hit;
    if (amble_tick_sweep(tick, v_all(0), hop, &hit)) hop.y = hit.distance;
    bool blocked = amble_tick_sweep(tick, hop, ahead, &hit);
    if (blocked) ahead = v_scale(v_unit(ahead), hit.distance);
    /* If it cannot get away, lower ground is only that at the ladder's foot. */
    double drop = blocked ? settings->skin : settings->radius + settings->step_height;
    Vec3 down = vec3(0, -(hop.y + drop), 0);
    return amble_tick_sweep(tick, v_add(hop, ahead), down, &hit) && hit.normal.y >= LEAST_GRIP;
}

/* If only an obstacle has turned a climber off its ladder, it would fall back on, and shake. So it
 * stays where it was. */
static bool goes_back(amble_tick *tick, amble_ladder *ladder) {
    if (tick->moved.y <= 0 || !(tick->wall || tick->ceiling) ||
        !amble_tick_ladder(tick, v_sub(tick->travel, tick->moved), true, NULL))
        return false;
    amble_tick_shift(tick, v_neg(tick->moved));
    tick->velocity = v_all(0);
    return find_ladder(tick, true, ladder);
}

static void keep_climbing(amble_tick *tick) {
    amble_ladder ladder;
    if (tick->grounded || !(find_ladder(tick, true, &ladder) || goes_back(tick, &ladder))) {
        set_flags(tick, AMBLE_STATE_CLIMBING, false);
    } else if (climb_left(tick, &ladder) == 0 && climb_rate(tick, &ladder) > 0) {
        tick->velocity.y = 0;
        if (!wish_leads_somewhere(tick)) return;
        /* It steps off with a hop, which gives even a slow climber the time to get over the edge.
         */
        tick->velocity = v_scale(horizontal(tick->wish), tick->settings->climb_speed);
        tick->velocity.y = hop_speed(tick, 0);
        set_flags(tick, AMBLE_STATE_CLIMBING, false);
    }
}

static void catch_ladder_behind(amble_tick *tick) {
    Vec3 back = v_neg(horizontal(tick->moved));
    double length = v_length(back);
    if (length == 0) return;
    double step = max_of(tick->settings->radius / 2 / length, 1.0 / MOST_STEPS_BACK);
    double missed = 0, found = 0;
    amble_ladder ladder;
    while (!amble_tick_ladder(tick, v_scale(back, found), true, &ladder)) {
        if (found == 1) return;
        missed = found;
        found = min_of(found + step, 1);
    }
    if (ladder.top > tick->height / 2) return; /* it has walked into that one, not across its top */
    for (int i = 0; found > 0 && i < HALVINGS_BACK; i++) {
        double middle = (missed + found) / 2;
        *(amble_tick_ladder(tick, v_scale(back, middle), true, &ladder) ? &found : &missed) =
            middle;
    }
    if (found > 0) amble_tick_shift(tick, v_scale(back, found + tick->settings->skin / 2 / length));
    tick->velocity = tick->state->heading = v_all(0);
    set_flags(tick, AMBLE_STATE_CLIMBING, true);
    set_flags(tick, AMBLE_STATE_SLIDING, false);
}

void am_climb_after(amble_tick *tick) {
    if (is_so(tick, AMBLE_STATE_CLIMBING)) {
        keep_climbing(tick);
    } else if (tick->was_grounded && !tick->grounded && tick->travel.y <= 0 && !is_flier(tick) &&
               !tick->input->jump && !is_so(tick, MODE_FLAGS | AMBLE_STATE_DROPPING)) {
        catch_ladder_behind(tick);
    }
}
