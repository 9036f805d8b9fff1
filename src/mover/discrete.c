/* The `discrete` solver: go to the target, then take the shortest way clear of all surfaces there.
 * It moves by distances alone; only the ledge test, snapping down and very long moves still sweep.
 */
#include "mover/stages.h"

enum {
    MOST_SURFACES = 16, /* taken in at one target */
    MOST_SHORTENINGS = 4
};

/* Through empty space a stride doubles, until it is this many times the body's size. */
static const double LONGEST_LEAP = 32;

/* One stride being solved. All planes are relative to the feet at its start. */
typedef struct Stride {
    Vec3 want, rest; /* this stride, and the move after it */
    HalfSpaces walls;
    HalfSpace floor;  /* its normal is zero while it has none */
    double ledge_top; /* of a ledge that it is climbing; -ENDLESS if there is none */
} Stride;

/* A surface that a stride would end too near. */
typedef struct Obstruction {
    Touch touch;
    Vec3 seen_from;  /* where the feet were, relative to the stride's start, for that touch */
    HalfSpace plane; /* the legs that keep a skin from it */
} Obstruction;

/* Makes a piece's plane at the stride's start the obstruction, if the leg goes through it. */
static bool obstruct_from_start(Mover *mover, uint32_t index, Vec3 leg, const Gap *gap,
                                Obstruction *found) {
    double least = min_of(mover->profile->reach - gap->distance, 0);
    if (v_dot(gap->normal, leg) >= least - least_leg(mover)) return false;
    found->seen_from = v_all(0);
    found->plane = (HalfSpace){gap->normal, least};
    am_view_touch(&mover->view, index, gap, &found->touch);
    return true;
}

/* An edge that is seen from the start may be only a seam, behind a nearer piece in the way. */
static void look_past_seam(Mover *mover, Vec3 leg, Obstruction *found) {
    View *view = &mover->view;
    Probe start = mover_probe(mover, found->touch.gap.distance);
    if (found->touch.gap.feature != FEATURE_EDGE || start.reach <= 0) return;
    Cursor cursor;
    am_view_find(view, probe_box(&start), ENDLESS, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap, at_target;
        if (am_piece_within(piece, start.half, start.centre, start.reach, &gap) &&
            gap.feature != FEATURE_EDGE && gap.distance >= skin_reach(mover) &&
            am_piece_within(piece, start.half, v_add(start.centre, leg), skin_reach(mover),
                            &at_target) &&
            am_view_blocks(view, cursor.index, &gap) &&
            obstruct_from_start(mover, cursor.index, leg, &gap, found))
            start.reach = gap.distance;
    }
}

/* The start can be behind the plane that the target sees: round a corner, or below the top of a
 * ledge. A push out to that plane would gain ground, so the start's own plane is taken. */
static void describe_obstruction(Mover *mover, uint32_t index, Vec3 leg, const Gap *at_target,
                                 Obstruction *found) {
    double least = v_dot(at_target->normal, leg) + mover->profile->reach - at_target->distance;
    if (least > mover->profile->tolerance.clear) {
        Gap before = am_piece_gap(am_view_piece(&mover->view, index), mover->stance->half,
                                  mover_centre(mover));
        /* Only a hollow field can hold the target without that plane doing so. */
        if (obstruct_from_start(mover, index, leg, &before, found)) {
            look_past_seam(mover, leg, found);
            return;
        }
    }
    found->seen_from = leg;
    found->plane = (HalfSpace){at_target->normal, least};
    am_view_touch(&mover->view, index, at_target, &found->touch);
}

/* A one-way piece is judged from where the stride starts, since the target may be inside it. */
static bool deepest_at(Mover *mover, Vec3 leg, Obstruction *found) {
    View *view = &mover->view;
    Probe start = mover_probe(mover, mover->profile->reach - mover->profile->tolerance.graze);
    Probe target = {start.half, v_add(start.centre, leg), start.reach};
    Cursor cursor;
    am_view_find(view, probe_box(&target), ENDLESS, &cursor);
    Gap deepest;
    uint32_t index = UINT32_MAX;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, target.half, target.centre, target.reach, &gap)) continue;
        /* Nor does it undo overlap that it began with: that is recovery's work. */
        Gap before = gap;
        bool one_way = am_view_role(view, cursor.index) == AMBLE_ROLE_ONE_WAY;
        bool may_begin_near = one_way || !mover->clear;
        if (may_begin_near) before = am_piece_gap(piece, start.half, start.centre);
        /* As for a sweep: the body may come out of it with less than a skin. */
        if (one_way) view->nearest = min_of(view->nearest, gap.distance);
        if (one_way && !am_view_blocks(view, cursor.index, &before)) continue;
        if (may_begin_near && before.distance < skin_reach(mover)) {
            gap.distance += mover->profile->reach - before.distance;
            if (gap.distance >= target.reach) continue;
        }
        target.reach = gap.distance;
        deepest = gap;
        index = cursor.index;
    }
    if (index == UINT32_MAX) return false;
    describe_obstruction(mover, index, leg, &deepest, found);
    return true;
}

/* The ledge test wants the body just a skin from the contact. */
static bool is_a_ledge(Mover *mover, const Obstruction *side, double *top) {
    const Gap *gap = &side->touch.gap;
    if (mover->stance->step == 0) return false;
    Vec3 feet = mover->feet;
    mover->feet =
        v_along(v_add(feet, side->seen_from), gap->normal, mover->profile->reach - gap->distance);
    bool found = am_find_ledge(mover, &side->touch, mover->support.base + mover->stance->step, top);
    mover->feet = feet;
    return found;
}

/* How far the feet must rise to stand on a ledge. */
static double rise_onto(const Mover *mover, double top) {
    return top + mover->profile->settings.skin - mover->feet.y;
}

/* The stride goes up a side that `leg` runs into, like a ramp, but no higher than the top. */
static void climb_side(const Mover *mover, Stride *stride, Vec3 leg, HalfSpace side, double top) {
    double depth = side.least - v_dot(side.normal, leg);
    double to_top = rise_onto(mover, top);
    bool follows = side.normal.y > UPRIGHT_RISE && leg.y + depth / side.normal.y < to_top;
    stride->floor = follows ? side : (HalfSpace){UPWARD, to_top};
    stride->ledge_top = max_of(top, stride->ledge_top);
}

/* The side that it stands on is not tested again. A test from up here might call it a wall, and a
 * wall that is also the ground has no crease with it to take a walker's speed. */
static void climb_on(const Mover *mover, Stride *stride) {
    const Support *support = &mover->support;
    Vec3 plan = in_plan(stride->want);
    if (mover->grounded && support->on_ledge && v_dot(support->normal, plan) < 0)
        climb_side(mover, stride, plan, (HalfSpace){support->normal, 0}, support->base);
}

/* Makes an obstruction the stride's floor, or one of its walls. */
static void take_in(Mover *mover, Slide *slide, Stride *stride, Vec3 leg,
                    const Obstruction *obstruction) {
    const Touch *touch = &obstruction->touch;
    HalfSpace plane = obstruction->plane;
    double depth = plane.least - v_dot(plane.normal, leg);
    double top;
    if (is_walkable(mover, touch) && !(mover->grounded && am_lip_is_too_high(mover, touch))) {
        if (v_is_zero(stride->floor.normal) || touch->surface.owner.key != mover->state.ground_key)
            am_add_contact(mover, AMBLE_CONTACT_GROUND, touch);
        stride->floor = plane;
    } else if (mover->grounded && !mover->request->no_snap && !is_walkable(mover, touch) &&
               is_a_ledge(mover, obstruction, &top) && rise_onto(mover, top) > leg.y) {
        climb_side(mover, stride, leg, plane, top);
        am_add_contact(mover, AMBLE_CONTACT_STEP, touch);
    } else {
        uint32_t shifts = mover->view.shift_count;
        am_meet_wall(mover, &slide->walls, touch, v_along(stride->rest, plane.normal, -depth));
        if (mover->view.shift_count != shifts) return;
        am_add_upright(mover, &stride->walls, touch, plane.least);
        am_half_spaces_add(&stride->walls, plane.normal, plane.least);
    }
}

static bool solve_stride(Mover *mover, Slide *slide, Stride *stride, Vec3 *leg) {
    for (int surfaces = 0; surfaces < MOST_SURFACES; surfaces++) {
        if (v_is_zero(stride->floor.normal)) {
            *leg = am_leg_in_air(mover, &stride->walls, stride->want);
        } else {
            *leg = am_leg_on_plane(mover, &stride->walls, stride->floor, in_plan(stride->want));
        }
        Obstruction obstruction;
        if (!deepest_at(mover, *leg, &obstruction)) return true;
        take_in(mover, slide, stride, *leg, &obstruction);
    }
    return false;
}

/* A leaning wall can lengthen a stride that climbs; a shorter one is then tried. */
static void take_stride(Mover *mover, Slide *slide, Vec3 want, Vec3 rest) {
    HalfSpace floor = {v_all(0), 0};
    double allowed = mover->grounded ? length_in_plan(want) : v_length(want);
    if (mover->grounded) {
        HalfSpaces none = {0};
        want = am_leg_on_ground(mover, &none, in_plan(want));
        bool on_face = !mover->support.on_edge && !mover->support.on_ledge;
        floor.normal = on_face ? mover->support.normal : UPWARD;
    }
    for (int tries = 0; tries < MOST_SHORTENINGS; tries++) {
        Stride stride = {.want = want, .rest = rest, .floor = floor, .ledge_top = -ENDLESS};
        climb_on(mover, &stride);
        Vec3 leg;
        bool solved = solve_stride(mover, slide, &stride, &leg);
        if (!solved || length_in_plan(leg) > allowed + least_leg(mover)) {
            want = v_scale(want, solved ? 0.98 * allowed / length_in_plan(leg) : 0.5);
            continue;
        }
        advance_feet(mover, leg);
        if (v_is_zero(stride.floor.normal) || slide->rising) return;
        mover->grounded = true;
        mover->overshoot = max_of(leg.y, 0);
        if (stride.ledge_top > -ENDLESS) {
            mover->support.base = stride.ledge_top;
            mover->stepped += mover->step_overshoot = mover->overshoot;
        } else if (v_is_zero(floor.normal)) {
            mover->support.base = ENDLESS;
        }
        am_find_ground(mover, slide);
        return;
    }
}

static bool is_empty_along(Mover *mover, Vec3 leg) {
    Probe around = mover_probe(mover, mover->profile->reach + v_length(leg) / 2);
    around.centre = v_along(around.centre, leg, 0.5);
    Cursor cursor;
    am_view_find(&mover->view, probe_box(&around), ENDLESS, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (am_piece_within(piece, around.half, around.centre, around.reach, &gap)) return false;
    }
    return true;
}

/* Far from everything, one sweep finds how much further that lasts. It stops a body's size short,
 * so that what it found is still met by strides. Returns the rest of the move. */
static Vec3 cross_void(Mover *mover, Vec3 move) {
    Cast cast;
    cast_begin(&cast, mover, move);
    bool hit = am_view_cast(&mover->view, &cast);
    double share = hit ? max_of(cast.time - mover->view.size / v_length(move), 0) : 1;
    advance_feet(mover, v_scale(move, share));
    return v_scale(move, 1 - share);
}

/* The walls that strides have met may be far behind, so they are forgotten. */
static void sweep_the_rest(Mover *mover, Slide *slide, Vec3 move) {
    slide->walls.count = 0;
    if (mover->grounded) {
        am_walk(mover, slide, in_plan(move));
    } else {
        am_slide(mover, slide, move);
    }
}

void am_move_discrete(Mover *mover, Slide *slide, Vec3 move) {
    double shortest = longest_stride(mover);
    double leap = 2 * shortest;
    for (int strides = 0; mover->slides_left > 0 && !mover->view.status; strides++) {
        if (strides == MOST_STRIDES) {
            sweep_the_rest(mover, slide, move);
            return;
        }
        if (leap > LONGEST_LEAP * mover->view.size) {
            move = cross_void(mover, move);
            leap = 2 * shortest;
        }
        double length = mover->grounded ? length_in_plan(move) : v_length(move);
        if (length <= least_leg(mover)) return;
        bool leaps = !mover->grounded && length > shortest &&
                     is_empty_along(mover, v_scale(move, min_of(1, leap / length)));
        double share = leaps ? min_of(1, leap / length) : 1 / ceil(length / shortest);
        Vec3 want = v_scale(move, share);
        move = v_sub(move, want);
        leap = 2 * (leaps ? leap : shortest);
        Vec3 before = mover->feet;
        if (leaps) {
            advance_feet(mover, want);
        } else {
            take_stride(mover, slide, want, move);
        }
        if (!is_a_leg(mover, v_sub(mover->feet, before))) return;
    }
}

/* Decides without a sweep where it can: when it rests on a walkable face, or has nothing near. */
bool am_find_ground_discrete(Mover *mover, bool *found) {
    const Profile *profile = mover->profile;
    View *view = &mover->view;
    double touching = profile->reach + profile->tolerance.graze;
    Probe probe =
        mover_probe(mover, touching + profile->settings.ground_probe + profile->tolerance.clear);
    Cursor cursor;
    am_view_find(view, probe_box(&probe), ENDLESS, &cursor);
    bool near_ground = false;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Touch touch;
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap)) continue;
        near_ground |= gap.normal.y > 0;
        if (gap.distance > touching || gap.feature == FEATURE_EDGE ||
            !am_view_blocks(view, cursor.index, &gap))
            continue;
        am_view_touch(view, cursor.index, &gap, &touch);
        if (!is_walkable(mover, &touch)) continue;
        view->nearest = min_of(view->nearest, gap.distance);
        am_stand_on(mover, &touch);
        *found = true;
        return true;
    }
    *found = false;
    return !near_ground && !mover->grounded;
}
