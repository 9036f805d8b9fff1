/* Sliding on the ground, with `lift` stepping. The move is solved horizontally and its height
 * follows the ground, so slopes and steps share the one budget of travel and never add to it. */
#include "mover/stages.h"

/* From an edge the ground falls away faster than the contact's plane suggests in one direction and
 * slower in the other, so the body follows that plane or the face's, whichever is higher. */
static Vec3 plane_of_support(const Mover *mover, const Move *move, Vec3 heading) {
    const Support *support = &move->support;
    if (!is_stepping(move)) return support->normal;
    Vec3 face = support->face.y >= mover->body->walkable_rise ? support->face : UPWARD;
    return rise_along(support->normal, heading) > rise_along(face, heading) ? support->normal
                                                                            : face;
}

/* A slope is followed down by the snap distance in a move, or in each radius of a longer one. Where
 * it falls away faster, the body goes straight on. */
OFTEN Vec3 am_ground_ahead(const Mover *mover, const Move *move, Vec3 heading) {
    Vec3 plane = plane_of_support(mover, move, heading);
    if (mover->body->follows_any_slope) return plane;
    Vec3 asked = mover->request->displacement;
    double most = max_of(mover->settings->snap_distance, mover->settings->ground_probe) +
                  mover->body->tolerance.height - min_of(asked.y, 0);
    double length = min_of(horizontal_length(asked), mover->body->radius);
    return -rise_along(plane, heading) * length <= most * horizontal_length(heading) ? plane
                                                                                     : UPWARD;
}

OFTEN Vec3 am_clip_on_ground(const Mover *mover, const Move *move, const HalfSpaces *walls,
                             Vec3 wanted) {
    double rounding = mover->body->tolerance.leg;
    Vec3 plane = am_ground_ahead(mover, move, wanted);
    if (!walls->count) return vec3(wanted.x, rise_along(plane, wanted), wanted.z);
    Vec3 leg = am_clip_on_plane(walls, (HalfSpace){plane, 0}, wanted, rounding);
    Vec3 turned = am_ground_ahead(mover, move, leg);
    /* In a corner, the leg is rounding, and so is its heading. */
    if (v_equal(turned, plane) || !is_a_leg(mover->body, leg)) return leg;
    Vec3 other = am_clip_on_plane(walls, (HalfSpace){turned, 0}, wanted, rounding);
    /* Under a ceiling, the level way may lead into the slope that it would not follow down. */
    bool digs_in = v_equal(plane, move->support.normal) && v_dot(other, plane) < -rounding;
    return digs_in ? leg : other;
}

BUSY Vec3 am_leg_on_ground(const Mover *mover, const Move *move, const HalfSpaces *walls,
                           Vec3 wanted) {
    Vec3 leg = am_clip_on_ground(mover, move, walls, wanted);
    if (mover->settings->slopes != AMBLE_SLOPES_SURFACE || leg.y == 0 || is_stepping(move))
        return leg;
    return v_scale(leg, horizontal_length(leg) / v_length(leg));
}

/* A leg follows a plane, which the ground may fall away from: so it rises only so far before the
 * body settles again. Up a ledge it goes no higher than the top. */
static double highest_leg(const Mover *mover, const Move *move) {
    double most = longest_stride(mover->body);
    if (!move->support.on_ledge) return most;
    double to_top = move->support.base + mover->body->skin - move->feet.y;
    return clamp(to_top, mover->body->tolerance.height, most);
}

static inline Vec3 aim_on_foot(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    Vec3 delta;
    if (slide->walls.count || is_stepping(move) || !mover->body->follows_any_slope ||
        mover->settings->slopes == AMBLE_SLOPES_SURFACE) {
        delta = am_leg_on_ground(mover, move, &slide->walls, slide->rest);
    } else {
        delta = vec3(slide->rest.x, rise_along(move->support.normal, slide->rest), slide->rest.z);
    }
    if (!is_a_leg(mover->body, horizontal(delta))) return v_all(0);
    /* Following the face beside an edge would only lead up to that ceiling again, over and over. */
    if (RARELY(slide->ducks))
        delta.y = min_of(delta.y, max_of(rise_along(move->support.normal, delta), 0));
    leg->cast.rest_rise = mover->body->walkable_rise;
    double highest = highest_leg(mover, move);
    if (USUALLY(delta.y <= highest)) return delta;
    leg->share = highest / delta.y;
    return v_scale(delta, leg->share);
}

static void note_rise(Move *move, double rise) {
    if (rise <= 0) {
        if (!is_stepping(move)) move->support.base += rise;
        return;
    }
    move->overshoot += rise;
    if (!is_stepping(move)) return;
    move->step_overshoot += rise;
    move->stepped += rise;
}

/* What it meets while above the ground may not be in its way once it is back down. */
static bool should_settle_first(const Mover *mover, const Move *move, const Slide *slide,
                                const Leg *leg) {
    const Tolerances *tolerance = &mover->body->tolerance;
    const Contact *contact = &leg->cast.contact;
    if (!leg->cast.hit) return move->overshoot > tolerance->clear;
    /* Going down stairs under a low ceiling, it must come down before it can go on. A wall that
     * leans in gets one such try. */
    double overhead = slide->ducks ? -mover->body->walkable_rise : -UPRIGHT_RISE;
    if (contact->gap.normal.y < overhead && !v_is_zero(leg->moved)) return true;
    bool meets_face = is_walkable(mover, contact) && contact->gap.feature != FEATURE_EDGE;
    return move->overshoot > tolerance->height && !meets_face &&
           horizontal_length(leg->moved) > tolerance->clear;
}

/* Comes back down after rising along a plane. Returns whether that was far enough to matter. */
static bool settle_midway(const Mover *mover, Move *move, Slide *slide) {
    Vec3 before = move->feet;
    Mover among_all = with_pushers(*mover);
    if (!am_settle(&among_all, move, slide)) assume_flat_ground(move);
    leave_walls(mover, &slide->walls, v_sub(move->feet, before));
    return before.y - move->feet.y > mover->body->tolerance.clear;
}

static bool meet_obstacle(const Mover *mover, Move *move, Slide *slide, const Contact *contact) {
    double step = mover->stance.step;
    Contact top;
    if (is_walkable(mover, contact)) {
        if (!am_lip_is_too_high(mover, move, contact)) {
            if (contact->gap.feature == FEATURE_EDGE) {
                am_add_contact(mover, move, AMBLE_CONTACT_STEP, contact);
            } else if (!is_its_ground(move, contact)) {
                am_add_contact(mover, move, AMBLE_CONTACT_GROUND, contact);
            }
            am_stand_on(mover, move, contact);
            return true;
        }
    } else if (step > 0 && !slide->rising && !mover->request->no_snap &&
               am_find_ledge(mover, move, contact, move->support.base + step, &top) &&
               am_climb(mover, move, slide, contact, &top.gap)) {
        am_add_contact(mover, move, AMBLE_CONTACT_STEP, contact);
        return true;
    }
    return am_meet_wall(mover, move, &slide->walls, contact, slide->rest);
}

static inline bool meet_on_foot(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    note_rise(move, leg->moved.y);
    if (leg->cast.rests && is_walkable(mover, &leg->cast.contact))
        am_stand_on(mover, move, &leg->cast.contact);
    if (!leg->cast.hit && leg->share == 1) return false;
    if (should_settle_first(mover, move, slide, leg) && settle_midway(mover, move, slide)) {
        slide->ducks |= leg->cast.hit && leg->cast.contact.gap.normal.y < -UPRIGHT_RISE;
        return true;
    }
    return !leg->cast.hit || meet_obstacle(mover, move, slide, &leg->cast.contact);
}

BUSY void am_walk(const Mover *mover, Move *move, Slide *slide) {
    /* It jams where a wall's crease with each of two grounds leads onto the other. */
    if (!slide_by(mover, move, slide, (SlideRule){aim_on_foot, meet_on_foot}))
        am_add_stall(mover, move, slide->rest);
}
