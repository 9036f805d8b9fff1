/* The last resort against shaking, whatever its cause. A body that has been going to and fro tries
 * its next moves in advance, and gives up one that they would undo. */
#include "mover/stages.h"

/* A swing there and back that takes longer is no shake. */
enum { MOVES_AHEAD = 3 };

/* A walk that gets less than this share of its way is head on. */
static const double HEAD_ON = 0.25;

/* And one that gets less than this has only risen or sunk. */
static const double LEAST_HEADWAY = 0.05;

/* A walker's next moves hang on its velocity. So it is enough that a head-on walk cost it its
 * footing, and led nowhere; or that it lost its footing uphill, and begins to slide back. `next` is
 * left where those moves end. */
static bool would_be_undone(const Mover *mover, const Move *move, bool stood, Move *next) {
    Vec3 start = v_sub(move->feet, move->slid);
    bool in_the_open = !stood && !move->grounded && !was_turned(move);
    if (in_the_open || !is_a_leg(mover->body, move->slid)) return false;
    Limit limits[MOST_LIMITS];
    Mover later = *mover;
    later.limits = limits;
    *next = *move;
    double kept = 1;
    for (int i = 0; i < MOVES_AHEAD && kept >= 0.5; i++) {
        begin_run(&later, next);
        am_travel(&later, next);
        kept = v_dot(v_sub(next->feet, start), move->slid) / v_length2(move->slid);
    }
    Vec3 goal = horizontal(mover->request->displacement);
    bool stumbled =
        stood && !move->grounded && !mover->request->no_snap && mover->request->displacement.y <= 0;
    if (stumbled && v_dot(move->slid, goal) < HEAD_ON * v_length2(goal)) return kept < 1.5;
    if (stumbled && move->slid.y > 0 && kept < 1) return true;
    /* Down into a dip and up its far side is the way on, unless its sides are sheer. */
    Vec3 went = horizontal(move->slid);
    bool goes_on = v_length(went) > LEAST_HEADWAY * max_of(v_length(goal), fabs(move->slid.y)) +
                                        mover->body->tolerance.height &&
                   v_dot(v_sub(next->feet, move->feet), went) > v_length2(went) / 4;
    return kept < 0.5 && !goes_on;
}

void am_travel_without_shaking(const Mover *mover, Move *move) {
    Move start = *move, next;
    am_travel(mover, move);
    if (move->overlap || move->pushes > start.pushes ||
        !would_be_undone(mover, move, start.grounded, &next))
        return;
    /* What would turn it back is what stops it. */
    keep_report(&start, move->met ? move : &next);
    *move = start;
    /* It still falls; but one that was rising in the air is not drawn back to the ground. */
    MoveRequest calm = *mover->request;
    calm.no_snap |= !start.grounded && calm.displacement.y > 0;
    calm.displacement = calm.unsteered =
        vec3(0, calm.no_snap ? 0 : min_of(calm.displacement.y, 0), 0);
    Mover calmed = *mover;
    calmed.request = &calm;
    am_travel(&calmed, move);
    Vec3 given_up = v_sub(mover->request->displacement, calm.displacement);
    if (!v_is_zero(given_up)) am_add_stall(mover, move, given_up);
    move->calmed = true;
}

void am_note_swing(amble_state *state, const Move *move) {
    bool reversed = goes_back_along(move->slid, state->swing);
    state->reversals = (uint16_t)(state->reversals << 1 | (reversed || move->calmed));
    state->swing = was_turned(move) || state->reversals ? v_add(move->slid, v_all(0)) : v_all(0);
}
