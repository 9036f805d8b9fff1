/* Starting up a ledge: a side that slopes is walked like a ramp, and an upright one is taken at
 * once. */
#include "mover/stages.h"

/* In radii: how far aside a leaning wall may put a body that is lifted onto a step. */
static const double LONGEST_DODGE = 0.5;

/* The cosine within which an overhang faces the way in, so that no dodge gets by it: 45 degrees. */
static const double HEAD_ON_OVERHANG = 0.7;

/* Round a curve it tapers, so that a dodge that has begun is not refused further on. */
static double longest_dodge(const Mover *mover, Vec3 side, const Gap *overhang) {
    double head_on =
        max_of(v_dot(side, v_unit(horizontal(overhang->normal))), 0) / HEAD_ON_OVERHANG;
    if (head_on > 1) return 0;
    return LONGEST_DODGE * mover->body->radius *
           (overhang->feature == FEATURE_CURVE ? 1 - head_on : 1);
}

/* Goes straight up a side; and on along its crease with an overhang, if that leads little aside. It
 * may stop short; false if it does not rise at all, or the overhang then bars the way in. */
static bool lift_body(const Mover *mover, Move *move, Vec3 side, Vec3 top, double height) {
    Cast cast;
    if (!sweep_body(mover, move, vec3(0, height, 0), &cast)) return true;
    Contact overhang = cast.contact;
    Vec3 crease = v_cross(side, overhang.gap.normal);
    double rise = height * (1 - cast.time);
    if (crease.y < 0) crease = v_neg(crease);
    double gain =
        max_of(crease.y - max_of(rise_along(top, crease), 0), 0); /* the top may slope too */
    if (rise * horizontal_length(crease) >= longest_dodge(mover, side, &overhang.gap) * gain)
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

bool am_climb(const Mover *mover, Move *move, Slide *slide, const Contact *side, const Gap *ledge) {
    double top = ledge->point.y;
    if (side->gap.normal.y > UPRIGHT_RISE) {
        am_stand_on_ledge(mover, move, side, top);
        return true;
    }
    Mover among_all = with_pushers(*mover);
    Move before = *move;
    double height = top + mover->body->skin - before.feet.y;
    if (!lift_body(&among_all, move, horizontal(side->gap.normal), ledge->normal, height) ||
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
