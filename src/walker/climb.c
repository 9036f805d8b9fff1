/* Ladders. */
#include "walker/tick.h"

/* From the ground, a wish takes hold of a ladder within 60 degrees of facing it. A wider one only
 * brushes past. */
#define LEAST_GRIP 0.5

/* From -1 to 1. With no wish towards it or away, one along up counts, as side-on games expect. */
static double climb_rate(const Tick *tick, const Ladder *ladder) {
    double towards = v_dot(tick->wish, ladder->facing);
    if (fabs(towards) > SPEED_ROUNDING) return towards;
    return fabs(tick->wish.y) > SPEED_ROUNDING ? tick->wish.y : 0;
}

/* One who stands takes hold only to go up, and only of a ladder that is more than a step. */
static bool leaves_ground_for(const Tick *tick, const Ladder *ladder) {
    double rate = climb_rate(tick, ladder);
    double step = min_of(tick->settings->step_height, tick->settings->radius);
    return rate > 0 && rate >= LEAST_GRIP * v_length(horizontal(tick->wish)) &&
           ladder->top > tick->move->feet.y + step;
}

bool am_climb_decide(Tick *tick, Ladder *ladder) {
    amble_state *state = tick->state;
    bool climbed = state_has(state, AMBLE_STATE_CLIMBING);
    bool swimming = state_has(state, AMBLE_STATE_SWIMMING);
    Visitor visitor = visitor_of(tick->transaction);
    bool within = am_ladder_find(&visitor, climbed, ladder);
    if (!within || tick->stood || swimming) state_set(state, AMBLE_STATE_LET_GO, false);
    if (within && tick->input->jump && (climbed || tick->stood))
        state_set(state, AMBLE_STATE_LET_GO, true);

    bool climbs = within && !tick->input->jump && !state_has(state, AMBLE_STATE_LET_GO);
    if (climbs && tick->stood) climbs = leaves_ground_for(tick, ladder);
    if (climbs && swimming) climbs = climb_rate(tick, ladder) > 0;
    if (climbed && tick->input->jump) tick->velocity.y = tick->launch = 0;
    if (climbs) state_set(state, AMBLE_STATE_CLIMBING_OUT, false);
    state_set(state, AMBLE_STATE_CLIMBING, climbs);
    return climbs;
}

void am_climb_plan(Tick *tick, const Ladder *ladder) {
    double speed = tick->settings->climb_speed;
    double towards = v_dot(tick->wish, ladder->facing);
    double rising = climb_rate(tick, ladder) * speed;
    double closing = clamp(towards * speed, 0, ladder->room / tick->dt) + rising * ladder->lean;
    Vec3 sideways = v_scale(v_across(horizontal(tick->wish), ladder->facing), speed);
    tick->velocity = v_along(sideways, ladder->facing, closing);
    tick->velocity.y = rising;
    tick->travel = v_scale(tick->velocity, tick->dt);
    if (!state_has(tick->state, AMBLE_STATE_GROUNDED)) tick->inherited = ladder->velocity;
}

void am_climb_after(Tick *tick, const Ladder *ladder) {
    Ladder next;
    bool grounded = tick->move->grounded;
    Visitor visitor = visitor_of(tick->transaction);
    if (!grounded && am_ladder_find(&visitor, true, &next)) return;
    state_set(tick->state, AMBLE_STATE_CLIMBING, false);

    double top = ladder->top + ladder->velocity.y * tick->dt;
    if (grounded || tick->velocity.y <= 0 || tick->move->feet.y < top) return;
    /* It steps off with a hop, which gives even a slow climber the time to get over the edge. */
    tick->velocity = v_scale(horizontal(tick->wish), tick->settings->climb_speed);
    tick->velocity.y = tick_hop_speed(tick, 0);
}
