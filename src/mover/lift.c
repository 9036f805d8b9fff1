/* Starting up a ledge: a side that slopes is walked like a ramp, and an upright one is taken at
 * once. */
#include "mover/stages.h"

/* In radii: how far aside a leaning wall may put a body that is lifted onto a step. */
static const double LONGEST_DODGE = 0.5;

/* The cosine within which an overhang faces the way in, so that no dodge gets by it: 45 degrees. */
static const double HEAD_ON_OVERHANG = 0.7;

/* None from a ceiling. It tapers, so that one begun round a curve is not refused further on. */
static double longest_dodge(const Mover *mover, Vec3 side, const Contact *overhang) {
    if (overhang->gap.normal.y <= -mover->body->walkable_rise) return 0;
    double facing = max_of(v_dot(side, v_unit(horizontal(overhang->gap.normal))), 0);
    return LONGEST_DODGE * mover->body->radius * (1 - facing / HEAD_ON_OVERHANG);
}

/* Goes straight up a side; and on along its crease with an overhang, if that leads little aside. It
 * may stop short; false if it does not rise at all, or the overhang then bars the way in. */
static bool lift_body(const Mover *mover, Move *move, Vec3 side, double height) {
    Cast cast;
    if (!sweep_body(mover, move, vec3(0, height, 0), &cast)) return true;
    Contact overhang = cast.contact;
    Vec3 crease = v_cross(side, overhang.gap.normal);
    double rise = height * (1 - cast.time);
    if (rise * horizontal_length(crease) >= longest_dodge(mover, side, &overhang) * fabs(crease.y))
        return v_dot(side, overhang.gap.normal) <= UPRIGHT_RISE &&
               height * cast.time > mover->body->tolerance.height;
    sweep_body(mover, move, v_scale(crease, rise / crease.y), &cast);
    am_add_contact(mover, move, AMBLE_CONTACT_WALL, &overhang);
    move->wall = true;
    return true;
}

/* A dodge is paid for out of the move. While too little of that is left, it goes aside on foot. */
static void begin_to_dodge(const Mover *mover, Move *move, Slide *slide, Vec3 way) {
    Vec3 leg =
        am_leg_on_ground(mover, move, &slide->walls, v_scale(way, horizontal_length(slide->rest)));
    Cast cast;
    sweep_body(mover, move, leg, &cast);
    move->overshoot += max_of(leg.y * cast.time, 0);
    move->dodged = true;
    slide->rest = v_all(0);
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
    double aside = horizontal_length(lift), left = horizontal_length(slide->rest);
    if (aside > left) {
        keep_report(&before, move);
        *move = before;
        begin_to_dodge(mover, move, slide, v_unit(horizontal(lift)));
        return true;
    }
    if (aside > 0) {
        move->dodged = true;
        slide->rest = v_scale(slide->rest, 1 - aside / left);
    }
    assume_flat_ground(move);
    move->support.base = top;
    move->overshoot += lift.y;
    move->step_overshoot += lift.y;
    move->stepped += lift.y;
    leave_walls(mover, &slide->walls, lift);
    return true;
}
