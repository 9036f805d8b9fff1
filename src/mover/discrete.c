/* The `discrete` solver: go to the target, then take the shortest way clear of all surfaces there.
 * It moves by distances alone; only the ledge test, snapping down, very long moves, and strides
 * that rise into a ceiling or have no solution still sweep. */
#include "mover/stages.h"

enum {
    MOST_SURFACES = 16, /* taken in at one target */
    MOST_SHORTENINGS = 4
};

/* A stride that came out too long is tried a little shorter than in proportion, since its length
 * does not follow in proportion. One with no solution, or far too long, is halved. */
static const double SHORTENING_MARGIN = 0.98, LEAST_SHARE = 0.5;

/* Through empty space a stride doubles, until it is this many times the body's size. */
static const double LONGEST_LEAP = 32;

/* The cosine within which strides along a curve meet one wall, and use one slide: 5 degrees. */
static const double SAME_WALL = 0.996;

/* A way that leaves a surface more steeply than this, 45 degrees, is over no bump of it. */
static const double LEAST_BUMP_COSINE = 0.7;

/* One stride being solved. All planes are relative to the feet at its start. */
typedef struct Stride {
    Vec3 want, rest; /* this stride, and the move after it */
    HalfSpaces walls;
    HalfSpace floor;    /* its normal is zero while it has none */
    double ledge_top;   /* of a ledge that it is climbing; -ENDLESS if there is none */
    bool may_overshoot; /* it rises into a ceiling, along a plane that the ground may fall from */
} Stride;

/* A surface that a stride would end too near. */
typedef struct Obstruction {
    Contact contact;
    Vec3 seen_from;  /* where the feet were, relative to the stride's start, for that contact */
    HalfSpace plane; /* the legs that keep a skin from it */
} Obstruction;

/* Makes a piece's plane at the stride's start the obstruction, if the leg goes through it. */
static bool obstruct_from_start(const Mover *mover, uint32_t index, Vec3 leg, const Gap *gap,
                                Obstruction *found) {
    double least = min_of(mover->body->reach - gap->distance, 0);
    if (v_dot(gap->normal, leg) >= least - mover->body->tolerance.leg) return false;
    found->seen_from = v_all(0);
    found->plane = (HalfSpace){gap->normal, least};
    am_view_contact(mover->view, index, gap, &found->contact);
    return true;
}

/* An edge that is seen from the start may be only a seam, behind a nearer piece in the way. */
static void look_past_seam(const Mover *mover, const Move *move, Vec3 leg, Obstruction *found) {
    View *view = mover->view;
    Probe start = probe_of(mover, move, found->contact.gap.distance);
    if (found->contact.gap.feature != FEATURE_EDGE || start.reach <= 0) return;
    Scope scope = scope_of(mover, move);
    Cursor cursor = view_cursor(view, &scope, &start);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap, at_target;
        if (am_piece_within(piece, start.half, start.centre, start.reach, &gap) &&
            gap.feature != FEATURE_EDGE && gap.distance >= skin_reach(mover->body) &&
            am_piece_within(piece, start.half, v_add(start.centre, leg), skin_reach(mover->body),
                            &at_target) &&
            am_view_blocks(view, cursor.index, &gap) &&
            obstruct_from_start(mover, cursor.index, leg, &gap, found))
            start.reach = gap.distance;
    }
}

/* The start can be behind the plane that the target sees: round a corner, or below the top of a
 * ledge. A push out to that plane would gain ground, so the start's own plane is taken; but the top
 * of a ledge that it `climbs` only lifts it. */
static void describe_obstruction(const Mover *mover, const Move *move, uint32_t index, Vec3 leg,
                                 const Gap *at_target, bool climbs, Obstruction *found) {
    double least = v_dot(at_target->normal, leg) + mover->body->reach - at_target->distance;
    found->seen_from = leg;
    found->plane = (HalfSpace){at_target->normal, least};
    am_view_contact(mover->view, index, at_target, &found->contact);
    if (least <= mover->body->tolerance.clear ||
        (climbs && at_target->point.y <= move->support.base + mover->stance.step &&
         is_walkable(mover, &found->contact)))
        return;
    Gap before =
        am_piece_gap(am_view_piece(mover->view, index), mover->stance.half, centre_of(mover, move));
    if (obstruct_from_start(mover, index, leg, &before, found)) {
        look_past_seam(mover, move, leg, found);
        return;
    }
    /* Only a hollow field can hold the target without that plane doing so. It has passed over a
     * bump, whose slope is that of the way from the start to clear of it. */
    Vec3 way = v_along(leg, at_target->normal, mover->body->reach - at_target->distance);
    Vec3 normal = v_across(at_target->normal, v_unit(way));
    if (v_length2(normal) < LEAST_BUMP_COSINE * LEAST_BUMP_COSINE) return;
    found->contact.gap.normal = v_unit(normal);
    found->plane = (HalfSpace){found->contact.gap.normal, 0};
}

/* A one-way piece is judged from where the stride starts, since the target may be inside it. One
 * beyond a seam shows only its edge from there, so its plane stands in for it. */
static bool is_met_from_blocker_side(View *view, uint32_t index, const Gap *before, Gap at_target,
                                     Vec3 leg) {
    at_target.distance -= v_dot(at_target.normal, leg);
    return am_view_blocks(view, index, before) ||
           (before->feature == FEATURE_EDGE && at_target.feature == FEATURE_FACE &&
            am_view_blocks(view, index, &at_target));
}

static bool deepest_at(const Mover *mover, Move *move, Vec3 leg, bool climbs, Obstruction *found) {
    View *view = mover->view;
    Probe start = probe_of(mover, move, mover->body->reach - mover->body->tolerance.graze);
    Probe target = {start.half, v_add(start.centre, leg), start.reach};
    Scope scope = scope_of(mover, move);
    Cursor cursor = view_cursor(view, &scope, &target);
    bool began_clear = move->clear;
    Gap deepest;
    uint32_t index = UINT32_MAX;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, target.half, target.centre, target.reach, &gap)) continue;
        /* Nor does it undo overlap that it began with: that is recovery's work. */
        Gap before = gap;
        bool one_way = am_view_role(view, cursor.index) == AMBLE_ROLE_ONE_WAY;
        bool may_begin_near = one_way || !began_clear;
        if (may_begin_near) before = am_piece_gap(piece, start.half, start.centre);
        /* As for a sweep: the body may come out of it with less than a skin. */
        if (one_way) note_distance(mover, move, gap.distance);
        if (one_way && !is_met_from_blocker_side(view, cursor.index, &before, gap, leg)) continue;
        if (may_begin_near && before.distance < skin_reach(mover->body)) {
            gap.distance += mover->body->reach - before.distance;
            if (gap.distance >= target.reach) continue;
        }
        target.reach = gap.distance;
        deepest = gap;
        index = cursor.index;
    }
    if (index == UINT32_MAX) return false;
    describe_obstruction(mover, move, index, leg, &deepest, climbs, found);
    return true;
}

/* The ledge test wants the body just a skin from the contact. */
static bool is_a_ledge(const Mover *mover, const Move *move, const Obstruction *side, double *top) {
    const Gap *gap = &side->contact.gap;
    if (mover->stance.step == 0) return false;
    Move there = *move;
    there.feet = v_along(v_add(move->feet, side->seen_from), gap->normal,
                         mover->body->reach - gap->distance);
    Contact found;
    if (!am_find_ledge(mover, &there, &side->contact, move->support.base + mover->stance.step,
                       &found))
        return false;
    *top = found.gap.point.y;
    return true;
}

/* How far the feet must rise to stand on a ledge. */
static double rise_onto(const Mover *mover, const Move *move, double top) {
    return top + mover->body->skin - move->feet.y;
}

/* And to be clear of a sloping side at the end of a leg. */
static double rise_over(HalfSpace side, Vec3 leg) {
    return leg.y + (side.least - v_dot(side.normal, leg)) / side.normal.y;
}

/* A ledge whose top is above where `leg` leads. One that slopes is higher at the target than
 * where it was found. */
static bool is_a_ledge_ahead(const Mover *mover, const Move *move, const Obstruction *side,
                             Vec3 leg, double *top) {
    if (!is_a_ledge(mover, move, side, top)) return false;
    if (rise_onto(mover, move, *top) > leg.y) return true;
    if (!move->support.on_ledge || side->plane.normal.y <= UPRIGHT_RISE) return false;
    *top = move->feet.y + rise_over(side->plane, leg) - mover->body->skin;
    return *top <= move->support.base + mover->stance.step;
}

/* The stride goes up a side that `leg` runs into, like a ramp, but no higher than the top. */
static void climb_side(const Mover *mover, const Move *move, Stride *stride, Vec3 leg,
                       HalfSpace side, double top) {
    double to_top = rise_onto(mover, move, top);
    bool follows = side.normal.y > UPRIGHT_RISE && rise_over(side, leg) < to_top;
    stride->floor = follows ? side : (HalfSpace){UPWARD, to_top};
    stride->ledge_top = max_of(top, stride->ledge_top);
}

/* The side that it stands on is not tested again. A test from up here might call it a wall, and a
 * wall that is also the ground has no crease with it to take a walker's speed. */
static void climb_on(const Mover *mover, const Move *move, Stride *stride) {
    const Support *support = &move->support;
    Vec3 ahead = horizontal(stride->want);
    if (move->grounded && support->on_ledge && v_dot(support->normal, ahead) < 0)
        climb_side(mover, move, stride, ahead, (HalfSpace){support->normal, 0}, support->base);
}

/* An edge is a curve to a round body, and a plane to a box. */
static bool goes_on_round_a_curve(const Mover *mover, const Slide *slide, const Contact *contact) {
    bool curves = contact->gap.feature == FEATURE_EDGE ? !core_is_box(mover->stance.half)
                                                       : contact->gap.feature == FEATURE_CURVE;
    for (uint32_t i = 0; curves && i < slide->walls.count; i++) {
        if (v_dot(slide->walls.items[i].normal, contact->gap.normal) > SAME_WALL)
            return contact->mass == 0;
    }
    return false;
}

/* Makes an obstruction the stride's floor, or one of its walls. */
static void take_in(const Mover *mover, Move *move, Slide *slide, Stride *stride, Vec3 leg,
                    const Obstruction *obstruction) {
    const Contact *contact = &obstruction->contact;
    HalfSpace plane = obstruction->plane;
    double depth = plane.least - v_dot(plane.normal, leg);
    double top;
    if (!mover->request->flies && is_walkable(mover, contact) &&
        !(move->grounded && am_lip_is_too_high(mover, move, contact))) {
        if (v_is_zero(stride->floor.normal) || !is_its_ground(move, contact))
            am_add_contact(mover, move, AMBLE_CONTACT_GROUND, contact);
        stride->floor = plane;
    } else if (move->grounded && !mover->request->no_snap && !is_walkable(mover, contact) &&
               is_a_ledge_ahead(mover, move, obstruction, leg, &top)) {
        climb_side(mover, move, stride, leg, plane, top);
        am_add_contact(mover, move, AMBLE_CONTACT_STEP, contact);
    } else {
        uint32_t pushes = move->pushes;
        if (!goes_on_round_a_curve(mover, slide, contact))
            am_meet_wall(mover, move, &slide->walls, contact,
                         v_along(stride->rest, plane.normal, -depth));
        if (move->pushes != pushes) return;
        am_add_upright(mover, move, &stride->walls, contact, stride->want, plane.least);
        am_half_spaces_add(&stride->walls, plane.normal, plane.least);
    }
}

/* A wall may turn it from the side of a ledge, whose steep plane then leads far up or down. */
static Vec3 leg_on_floor(const Mover *mover, const Move *move, const Stride *stride) {
    double rounding = mover->body->tolerance.leg;
    Vec3 leg = am_clip_on_plane(&stride->walls, stride->floor, stride->want, rounding);
    if (stride->floor.normal.y >= mover->body->walkable_rise) return leg;
    HalfSpace flat = {UPWARD, max_of(min_of(leg.y, rise_onto(mover, move, stride->ledge_top)), 0)};
    return flat.least == leg.y ? leg
                               : am_clip_on_plane(&stride->walls, flat, stride->want, rounding);
}

/* Planes that are nearly parallel meet far away, and what lies on the way there is not looked at.
 */
static bool could_pass_through(const Mover *mover, const Stride *stride, Vec3 leg) {
    double rise = leg.y - stride->want.y;
    return horizontal_length(leg) > mover->body->radius || rise < -mover->stance.middle ||
           rise > mover->stance.middle + mover->stance.step;
}

/* A tall step may lift it past a sheet, which then looks like ground from the target. */
static bool has_passed_through(const Mover *mover, Move move, Vec3 leg) {
    if (v_length(leg) <= mover->body->radius) return false;
    Mover centre = as_a_point(*mover);
    return cast_body(&centre, &move, leg, &(Cast){0});
}

static bool solve_stride(const Mover *mover, Move *move, Slide *slide, Stride *stride, Vec3 *leg) {
    for (int surfaces = 0; surfaces < MOST_SURFACES; surfaces++) {
        if (v_is_zero(stride->floor.normal)) {
            *leg = am_leg_in_air(mover, move, &stride->walls, stride->want);
        } else {
            *leg = leg_on_floor(mover, move, stride);
        }
        if (could_pass_through(mover, stride, *leg)) return false;
        Obstruction obstruction;
        if (!deepest_at(mover, move, *leg, stride->ledge_top > -ENDLESS, &obstruction))
            return !has_passed_through(mover, *move, *leg);
        stride->may_overshoot = move->grounded && leg->y > mover->body->tolerance.height &&
                                obstruction.plane.normal.y <= -mover->body->walkable_rise;
        if (stride->may_overshoot) return false;
        take_in(mover, move, slide, stride, *leg, &obstruction);
    }
    return false;
}

/* A leaning wall can lengthen a stride that climbs; a shorter one is then tried. False if it is
 * left to a sweep. */
static bool take_stride(const Mover *mover, Move *move, Slide *slide, Vec3 want, Vec3 rest) {
    HalfSpace floor = {v_all(0), 0};
    double allowed = move->grounded ? horizontal_length(want) : v_length(want);
    if (move->grounded) {
        HalfSpaces none = {0};
        want = am_leg_on_ground(mover, move, &none, horizontal(want));
        /* climb_on gives a ledge's rise: the plane of its side leads far above its top. */
        if (move->support.on_ledge) want.y = 0;
        floor.normal = is_stepping(move) ? UPWARD : am_ground_ahead(mover, move, want);
    }
    for (int tries = 0; tries < MOST_SHORTENINGS; tries++) {
        Stride stride = {.want = want, .rest = rest, .floor = floor, .ledge_top = -ENDLESS};
        climb_on(mover, move, &stride);
        Vec3 leg;
        bool solved = solve_stride(mover, move, slide, &stride, &leg);
        if (stride.may_overshoot) return false;
        if (!solved || horizontal_length(leg) > allowed + mover->body->tolerance.leg) {
            double share = solved ? SHORTENING_MARGIN * allowed / horizontal_length(leg) : 0;
            want = v_scale(want, max_of(share, LEAST_SHARE));
            continue;
        }
        advance_feet(mover, move, leg);
        if (v_is_zero(stride.floor.normal) || slide->rising) return true;
        move->grounded = true;
        move->overshoot = max_of(leg.y, 0);
        if (stride.ledge_top > -ENDLESS) {
            move->support.base = stride.ledge_top;
            move->stepped += move->step_overshoot = move->overshoot;
        } else if (v_is_zero(floor.normal)) {
            move->support.base = ENDLESS;
        }
        am_find_ground(mover, move, slide);
        return true;
    }
    return false;
}

static bool is_empty_along(const Mover *mover, const Move *move, Vec3 leg) {
    Probe around = probe_of(mover, move, mover->body->reach + v_length(leg) / 2);
    around.centre = v_along(around.centre, leg, 0.5);
    Scope scope = scope_of(mover, move);
    return !am_view_touches(mover->view, &scope, &around);
}

/* Far from everything, one sweep finds how much further that lasts. It stops a body's size short,
 * so that what it found is still met by strides. */
static void cross_void(const Mover *mover, Move *move, Vec3 *rest) {
    Cast cast = {0};
    bool hit = cast_body(mover, move, *rest, &cast);
    double share = hit ? max_of(cast.time - mover->view->size / v_length(*rest), 0) : 1;
    advance_feet(mover, move, v_scale(*rest, share));
    *rest = v_scale(*rest, 1 - share);
}

/* The walls that strides have met may be far behind, so they are forgotten. */
static void sweep_the_rest(const Mover *mover, Move *move, Slide *slide) {
    slide->walls.count = 0;
    if (move->grounded) slide->rest.y = 0;
    (move->grounded ? am_walk : am_fly)(mover, move, slide);
}

void am_move_discrete(const Mover *mover, Move *move, Slide *slide) {
    double shortest = longest_stride(mover->body);
    double leap = 2 * shortest;
    Vec3 *rest = &slide->rest;
    for (int strides = 0; move->slides_left > 0 && !mover->view->status; strides++) {
        if (strides == MOST_STRIDES) {
            sweep_the_rest(mover, move, slide);
            return;
        }
        if (leap > LONGEST_LEAP * mover->view->size) {
            cross_void(mover, move, rest);
            leap = 2 * shortest;
        }
        double length = move->grounded ? horizontal_length(*rest) : v_length(*rest);
        if (length <= mover->body->tolerance.leg) return;
        bool leaps = !move->grounded && length > shortest &&
                     is_empty_along(mover, move, v_scale(*rest, min_of(1, leap / length)));
        double share = leaps ? min_of(1, leap / length) : 1 / ceil(length / shortest);
        Vec3 want = v_scale(*rest, share);
        *rest = v_sub(*rest, want);
        leap = 2 * (leaps ? leap : shortest);
        Move before = *move;
        if (leaps) advance_feet(mover, move, want);
        bool solved = leaps || take_stride(mover, move, slide, want, *rest);
        if (is_a_leg(mover->body, v_sub(move->feet, before.feet))) continue;
        /* Rounding can leave a stride no room in a shaft that a sweep goes down. */
        if (!solved || (!move->grounded && move->slides_left &&
                        is_a_leg(mover->body, am_leg_in_air(mover, move, &slide->walls, want)))) {
            *rest = v_add(*rest, want);
            *move = before;
            sweep_the_rest(mover, move, slide);
        }
        return;
    }
}

/* It can tell when it rests on a walkable face, or has nothing near. */
bool am_find_ground_discrete(const Mover *mover, Move *move) {
    const Body *body = mover->body;
    View *view = mover->view;
    double touching = body->reach + body->tolerance.graze;
    Probe probe =
        probe_of(mover, move, touching + mover->settings->ground_probe + body->tolerance.clear);
    Scope scope = scope_of(mover, move);
    Cursor cursor = view_cursor(view, &scope, &probe);
    bool near_ground = false;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Contact contact;
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap)) continue;
        near_ground |= gap.normal.y > 0;
        if (gap.distance > touching || gap.feature == FEATURE_EDGE ||
            !am_view_blocks(view, cursor.index, &gap))
            continue;
        am_view_contact(view, cursor.index, &gap, &contact);
        if (!is_walkable(mover, &contact)) continue;
        note_distance(mover, move, gap.distance);
        am_stand_on(mover, move, &contact);
        return true;
    }
    return !near_ground && !move->grounded;
}
