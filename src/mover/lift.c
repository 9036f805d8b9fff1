/* Starting up a ledge: a side that slopes is walked like a ramp, and an upright one is taken at
 * once. */
#include "mover/stages.h"

/* In radii: how far aside a leaning wall may put a body that is lifted onto a step. */
static const double LONGEST_DODGE = 0.5;

/* Goes straight up a side; and on along its crease with an overhang, if that leads little aside.
 * Like the lift itself, that takes no time, so that it does not depend on what is left of the tick.
 * It may stop short; false if the overhang then bars the way in. */
static bool lift_body(const Mover *mover, Move *move, Vec3 side, double height) {
    Cast cast;
    if (!sweep_body(mover, move, vec3(0, height, 0), &cast)) return true;
    Contact overhang = cast.contact;
    Vec3 crease = v_cross(side, overhang.gap.normal);
    double rise = height * (1 - cast.time);
    if (rise * horizontal_length(crease) >= LONGEST_DODGE * mover->body->radius * fabs(crease.y))
        return v_dot(side, overhang.gap.normal) <= UPRIGHT_RISE;
    sweep_body(mover, move, v_scale(crease, rise / crease.y), &cast);
    am_add_contact(mover, move, AMBLE_CONTACT_WALL, &overhang);
    move->wall = true;
    return true;
}

bool am_climb(const Mover *mover, Move *move, Slide *slide, const Contact *side, double top) {
    if (side->gap.normal.y > UPRIGHT_RISE) {
        am_stand_on_ledge(mover, move, side, top);
        return true;
    }
    Mover among_all = with_pushers(*mover);
    Move before = *move;
    double height = top + mover->body->skin - before.feet.y;
    if (!lift_body(&among_all, move, horizontal(side->gap.normal), height) ||
        move->feet.y + mover->body->rounding < top - mover->body->tolerance.height) {
        *move = before;
        return false;
    }

    Vec3 lift = v_sub(move->feet, before.feet);
    assume_flat_ground(move);
    move->support.base = top;
    move->overshoot += lift.y;
    move->step_overshoot += lift.y;
    move->stepped += lift.y;
    leave_walls(mover, &slide->walls, lift);
    move->lifted = v_add(move->lifted, lift);
    return true;
}
