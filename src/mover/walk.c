/* Sliding on the ground, with `lift` stepping. The move is solved in plan and its height follows
 * the ground, so slopes and steps share the one budget of travel and never add to it. */
#include "mover/stages.h"

/* A leg follows a plane, which the ground may fall away from: so it rises only so far before the
 * body settles again. Up a ledge it goes no higher than the top. */
static double highest_leg(const Mover *mover) {
    double most = longest_stride(mover);
    if (!mover->support.on_ledge) return most;
    double to_top = mover->support.base + mover->profile->settings.skin - mover->feet.y;
    return clamp(to_top, mover->profile->tolerance.height, most);
}

static void note_rise(Mover *mover, double rise) {
    Support *support = &mover->support;
    bool stepping = support->on_edge || support->on_ledge;
    if (rise <= 0) {
        if (!stepping) support->base += rise;
        return;
    }
    mover->overshoot += rise;
    if (!stepping) return;
    mover->step_overshoot += rise;
    mover->stepped += rise;
}

/* Comes back down after rising along a plane. Returns whether that was far enough to matter. */
static bool settle_midway(Mover *mover, Slide *slide) {
    Vec3 before = mover->feet;
    if (!am_settle(mover, slide))
        mover->support = (Support){.normal = UPWARD, .face = UPWARD, .base = mover->support.base};
    am_leave_walls(mover, &slide->walls, v_sub(mover->feet, before));
    return before.y - mover->feet.y > mover->profile->tolerance.clear;
}

/* Returns whether the walk goes on. */
static bool meet_on_foot(Mover *mover, Slide *slide, const Touch *touch, Vec3 *rest) {
    double step = mover->stance->step;
    double top;
    if (is_walkable(mover, touch)) {
        if (!am_lip_is_too_high(mover, touch)) {
            am_stand_on(mover, touch);
            if (touch->gap.feature == FEATURE_EDGE) {
                am_add_contact(mover, AMBLE_CONTACT_STEP, touch);
            } else if (touch->surface.owner.key != mover->state.ground_key) {
                am_add_contact(mover, AMBLE_CONTACT_GROUND, touch);
            }
            return true;
        }
    } else if (step > 0 && !slide->rising && !mover->request->no_snap &&
               am_find_ledge(mover, touch, mover->support.base + step, &top)) {
        Vec3 before = mover->feet;
        *rest = am_climb(mover, touch, top, *rest);
        am_leave_walls(mover, &slide->walls, v_sub(mover->feet, before));
        am_add_contact(mover, AMBLE_CONTACT_STEP, touch);
        return true;
    }
    return am_meet_wall(mover, &slide->walls, touch, *rest);
}

static bool cast_on_foot(Mover *mover, const HalfSpaces *walls, Vec3 leg, Cast *cast) {
    cast_begin(cast, mover, leg);
    cast->rest_rise = mover->profile->walkable_rise;
    if (walls->count) cast_hint(cast, walls->items[walls->count - 1].normal);
    return cast_leg(mover, cast);
}

void am_walk(Mover *mover, Slide *slide, Vec3 plan) {
    double tolerance = mover->profile->tolerance.clear;
    for (int legs = 0, idle_legs = 0; legs < MOST_LEGS && idle_legs < MOST_IDLE_LEGS; legs++) {
        Vec3 leg = am_leg_on_ground(mover, &slide->walls, plan);
        if (!is_a_leg(mover, in_plan(leg))) return;
        double share = 1;
        if (leg.y > 0 && leg.y > highest_leg(mover)) {
            share = highest_leg(mover) / leg.y;
            leg = v_scale(leg, share);
        }
        Cast cast;
        bool hit = cast_on_foot(mover, &slide->walls, leg, &cast);
        Vec3 moved = v_scale(leg, cast.time);
        advance_feet(mover, moved);
        note_rise(mover, moved.y);
        if (cast.rests) am_stand_on(mover, &cast.touch);
        if (!hit && share == 1) return;

        bool progressed = length_in_plan(moved) > tolerance;
        idle_legs = progressed ? 0 : idle_legs + 1;
        plan = v_scale(plan, 1 - share * cast.time);
        am_leave_walls(mover, &slide->walls, moved);
        /* What it meets while above the ground may not be in its way once it is back down. */
        bool meets_face =
            hit && is_walkable(mover, &cast.touch) && cast.touch.gap.feature != FEATURE_EDGE;
        double least_doubt = hit ? mover->profile->tolerance.height : tolerance;
        bool in_doubt = mover->overshoot > least_doubt && !meets_face && (progressed || !hit);
        if ((in_doubt && settle_midway(mover, slide)) || !hit) continue;
        if (!meet_on_foot(mover, slide, &cast.touch, &plan)) return;
    }
    /* Jammed: a wall's crease with each of two grounds leads onto the other. */
    if (slide->walls.count) am_hinder(mover, v_neg(plan));
}
