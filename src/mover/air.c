/* Sliding in the air, until the body lands. */
#include "mover/stages.h"

/* Enough to follow a wall into a corner. */
enum { SHIFT_WALLS = 3 };

static bool lands_on(const Mover *mover, Move *move, const Slide *slide, const Contact *contact) {
    if (is_walkable(mover, contact)) {
        am_stand_on(mover, move, contact);
        return true;
    }
    return slide->rest.y < 0 && slide->snaps && !move->grounded &&
           am_try_to_stand(mover, move, contact);
}

static bool lands_in_groove(const Mover *mover, Move *move, const Slide *slide,
                            const Contact *contact) {
    if (slide->rest.y >= 0 || contact->gap.normal.y <= UPRIGHT_RISE ||
        !am_stand_in_groove(mover, move, slide, contact, contact->gap.point.y))
        return false;
    move->touching = false; /* settling has the last word, as it will on the next tick */
    return true;
}

/* Returns whether it got through. It follows a wall that leans in; but sliding back along a ceiling
 * would undo the walk, and shake. */
static bool rise_by(const Mover *mover, Move *move, Slide *slide, double height) {
    Cast cast;
    if (!sweep_body(mover, move, vec3(0, height, 0), &cast)) return true;
    Vec3 normal = cast.contact.gap.normal, rest = vec3(0, height * (1 - cast.time), 0);
    return normal.y > -mover->body->walkable_rise && move->slides_left &&
           am_meet_wall(mover, move, &slide->walls, &cast.contact, rest) &&
           !sweep_body(mover, move, v_across(rest, normal), &cast);
}

/* Walks the rest of a move. Ground that a rising body brushes lifts it, but cannot hold it down. */
static void go_on_from_landing(const Mover *mover, Move *move, Slide *slide) {
    double asked_height = move->feet.y + slide->rest.y;
    if (mover->settings->slopes == AMBLE_SLOPES_PROJECT)
        slide->rest = v_across(slide->rest, move->support.normal);
    slide->rest.y = 0;
    am_walk(mover, move, slide);
    if (!slide->rising) return;
    move->grounded = false;
    if (move->feet.y >= asked_height || rise_by(mover, move, slide, asked_height - move->feet.y))
        return;
    if (move->feet.y < slide->start.y - mover->body->tolerance.clear)
        am_add_stall(mover, move, UPWARD);
}

static double share_of(Vec3 part, Vec3 whole) {
    return v_length2(whole) > v_length2(part) ? v_length(part) / v_length(whole) : 1;
}

/* The rise that walls would leave of a part, had the body not steered. Steering may already have
 * taken it further than it would have come, so of two estimates the one that turns it less counts.
 */
static double unsteered_rise(const Mover *mover, const Move *move, const HalfSpaces *walls,
                             Vec3 part) {
    const MoveRequest *request = mover->request;
    double rounding = mover->body->tolerance.leg;
    Vec3 gone = v_sub(move->feet, mover->carried);
    Vec3 share = v_scale(request->unsteered, share_of(part, request->displacement));
    Vec3 rest = v_scale(v_sub(request->unsteered, gone),
                        share_of(part, v_sub(request->displacement, gone)));
    share.y = rest.y = part.y;
    double by_share = am_clip(walls, share, rounding).y, by_rest = am_clip(walls, rest, rounding).y;
    return clamp(part.y, min_of(by_share, by_rest), max_of(by_share, by_rest));
}

/* The momentum that a walker came with may take it down an overhang or slow its fall down a slope,
 * and its steering may do neither. clip_on_foot does the same to its velocity. */
Vec3 am_leg_in_air(const Mover *mover, const Move *move, const HalfSpaces *walls, Vec3 part) {
    double rounding = mover->body->tolerance.leg;
    Vec3 leg = clip_in_air(mover, walls, part);
    if (!move->steers || move->grounded || mover->request->floats) return leg;
    double steered = am_clip(walls, part, rounding).y;
    if (fabs(steered - part.y) <= rounding) return leg;
    double unsteered = unsteered_rise(mover, move, walls, part);
    double lowest = min_of(unsteered, part.y);
    double highest = max_of(max_of(leg.y, part.y), min_of(unsteered, 0));
    HalfSpace level = {UPWARD, clamp(steered, lowest, highest)};
    return fabs(level.least - leg.y) <= rounding ? leg
                                                 : am_clip_on_plane(walls, level, part, rounding);
}

static inline Vec3 aim_with_momentum(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    (void)leg;
    return slide->walls.count ? am_leg_in_air(mover, move, &slide->walls, slide->rest)
                              : slide->rest;
}

static inline bool meet_in_air(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    const Contact *contact = &leg->cast.contact;
    if (!leg->cast.hit) return false;
    am_note_prop(mover, move, slide, contact);
    if (mover->request->flies)
        return am_meet_wall(mover, move, &slide->walls, contact, slide->rest);
    bool drifts = mover->request->walks && !move->steers && !move->grounded;
    if (lands_on(mover, move, slide, contact)) {
        if (drifts) am_add_limit(mover, move, (Limit){LIMIT_WALL, UPWARD, contact->velocity, 0});
        am_add_contact(mover, move, AMBLE_CONTACT_GROUND, contact);
        if (slide->rising && v_is_zero(horizontal(slide->rest))) return false;
    } else {
        if (!am_meet_wall(mover, move, &slide->walls, contact, slide->rest)) return false;
        if (!lands_in_groove(mover, move, slide, contact)) return true;
    }
    go_on_from_landing(mover, move, slide);
    return false;
}

static Vec3 aim_shift(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    (void)move, (void)leg;
    return am_clip(&slide->walls, slide->rest, mover->body->tolerance.leg);
}

static bool meet_in_shift(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    (void)mover, (void)move;
    if (leg->cast.hit) am_half_spaces_add(&slide->walls, leg->cast.contact.gap.normal, 0);
    return slide->walls.count <= SHIFT_WALLS;
}

void am_shift(const Mover *mover, Move *move, Vec3 offset) {
    Slide slide;
    slide_begin(&slide, move, offset);
    slide_by(mover, move, &slide, (SlideRule){aim_shift, meet_in_shift});
}

BUSY void am_fly(const Mover *mover, Move *move, Slide *slide) {
    slide_by(mover, move, slide, (SlideRule){aim_with_momentum, meet_in_air});
}
