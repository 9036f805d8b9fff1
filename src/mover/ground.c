/* Finding what holds the body up. */
#include "mover/stages.h"

/* The least rise of a ledge's side that a grounded body can stay on, and that a falling one can
 * land on. The first only has to be below the foot's widest part; the second has to look like a
 * landing. */
static const double LEAST_FOOTHOLD = 0.005;
static const double LEAST_LANDING = 0.25;

/* A walker on its way may skid so many times LONGEST_SKID in a second, whatever its tick. */
static const double SKIDS_A_SECOND = 60;

/* The cosine within which a hollow's normal is that of one place: 2 degrees. */
static const double SAME_HOLLOW = 0.9994;

/* In radii. The bottom of a curved groove is only ever approached, so one who stands this near it
 * stays. */
static const double LEAST_SINKING = 0.003;

/* Three faces make a pit, and each may be met twice. */
enum { MOST_SETTLE_SLIDES = 6, MOST_GROOVE_ROUNDS = 4 };

/* Steep faces are never ground to a flyer. It would walk up them, and its next move, which starts
 * in the air, would slide it back down. */
static bool needs_footholds(const Mover *mover) { return !mover->request->no_snap; }

SELDOM static void find_top_face(const Mover *mover, Move *move, const Contact *edge) {
    Scope scope = scope_of(mover, move);
    Faces faces = am_view_faces(mover->view, &scope, edge, mover->body->tolerance.height, 1);
    move->support.face = faces.top;
    move->support.surface = faces.surface;
}

void am_stand_on(const Mover *mover, Move *move, const Contact *contact) {
    const Gap *gap = &contact->gap;
    Support *support = &move->support;
    move->grounded = move->touching = true;
    move->overshoot = move->step_overshoot = 0;
    support->normal = support->face = gap->normal;
    support->point = gap->point;
    support->base = gap->point.y;
    support->mass = contact->mass;
    support->surface = contact->surface;
    support->on_edge = gap->feature == FEATURE_EDGE;
    support->on_ledge = false;
    if (RARELY(support->on_edge)) find_top_face(mover, move, contact);
}

void am_stand_on_ledge(const Mover *mover, Move *move, const Contact *side, double top) {
    am_stand_on(mover, move, side);
    move->support.on_ledge = true;
    move->support.base = max_of(top, move->support.base);
}

void am_leave_ground(const Mover *mover, Move *move) {
    const Support *support = &move->support;
    Contact ground = {.gap = {.normal = support->normal, .point = support->point},
                      .surface = support->surface};
    am_add_contact(mover, move, AMBLE_CONTACT_GROUND, &ground);
    move->grounded = false;
}

static bool has_stayed(const Mover *mover, const Move *move) {
    return move->grounded && v_distance(move->feet, mover->carried) <= mover->body->tolerance.clear;
}

/* The ledge test depends on the height that it starts from, so it might not agree with itself. */
static bool is_still_on_its_ledge(const Mover *mover, const Move *move, const Contact *contact) {
    return move->support.on_ledge && has_stayed(mover, move) &&
           v_dot(contact->gap.normal, move->support.normal) > 1 - SAME_NORMAL;
}

/* Nor might two sweeps: one along a hollow gives the normal of a place just ahead. */
static bool stays_in_its_hollow(const Mover *mover, Move *move, Contact contact) {
    if (contact.gap.feature != FEATURE_CURVE || !has_stayed(mover, move) ||
        v_dot(contact.gap.normal, move->support.normal) < SAME_HOLLOW)
        return false;
    contact.gap.normal = move->support.normal;
    if (!is_walkable(mover, &contact)) return false;
    am_stand_on(mover, move, &contact);
    return true;
}

bool am_try_to_stand(const Mover *mover, Move *move, const Contact *contact) {
    if (is_walkable(mover, contact)) {
        if (move->grounded && am_lip_is_too_high(mover, move, contact)) return false;
        am_stand_on(mover, move, contact);
        return true;
    }
    if (stays_in_its_hollow(mover, move, *contact)) return true;
    if (!needs_footholds(mover)) return false;
    const Gap *gap = &contact->gap;
    bool holds = move->grounded ? gap->normal.y > LEAST_FOOTHOLD
                                : gap->normal.y > LEAST_LANDING && gap->feature == FEATURE_EDGE;
    double limit = min_of(move->support.base, gap->point.y) + mover->stance.step;
    Contact top;
    top.gap.point.y = move->support.base;
    if (!is_still_on_its_ledge(mover, move, contact) &&
        (!holds || !am_find_ledge(mover, move, contact, limit, &top)))
        return false;
    am_stand_on_ledge(mover, move, contact, top.gap.point.y);
    return true;
}

/* Characters go with their ground, so only their own motion parts them. And the side of one who
 * moves any way at all is soon gone, so it is nothing to land against. */
static bool parts_from(const Mover *mover, const Move *move, const Side *seat, const Side *other) {
    Vec3 relative = v_sub(seat->velocity, other->velocity);
    if (seat->owner.character.index && other->owner.character.index)
        relative = v_sub(relative, v_sub(seat->carry, other->carry));
    bool may_go_by =
        !move->grounded && other->owner.character.index && other->normal.y <= UPRIGHT_RISE;
    double speed = may_go_by ? v_length(relative) : v_dot(relative, other->normal);
    return owner_compare(&seat->owner, &other->owner) != 0 &&
           speed * mover->request->dt > mover->body->tolerance.height;
}

void am_note_prop(const Mover *mover, const Move *move, Slide *slide, const Contact *contact) {
    Side met = am_side_of(mover, contact);
    if (met.normal.y > UPRIGHT_RISE) {
        double friction = world_surface(mover->view->world, contact->surface.material).friction;
        slide->friction = min_of(slide->friction, friction);
        /* One who stands just where it stood has already found no way to slip off. */
        slide->unpropped |= contact->slick && !has_stayed(mover, move);
    }
    slide->unpropped |= contact->claimed && !move->grounded;
    /* If it lost its footing by shoving, it would stop shoving, and have it back. */
    if (contact->pushable && move->grounded) return;
    if (slide->has_seat && met.normal.y < slide->seat.normal.y) {
        slide->unpropped |= parts_from(mover, move, &slide->seat, &met);
        return;
    }
    slide->unpropped |= slide->has_seat && parts_from(mover, move, &met, &slide->seat);
    slide->seat = met;
    slide->has_seat = true;
}

bool am_stand_in_groove(const Mover *mover, Move *move, const Slide *slide, const Contact *contact,
                        double lowest) {
    const HalfSpaces *walls = &slide->walls;
    if (walls->count < 2 || slide->unpropped || !needs_footholds(mover)) return false;
    Vec3 way = am_clip(walls, v_neg(UPWARD), 0);
    Contact groove = *contact;
    groove.gap.normal = v_unit(v_add(UPWARD, way));
    groove.gap.feature = FEATURE_FACE;
    /* A way down one face alone is no groove, and that face has been found not to hold. */
    for (uint32_t i = 0; i < walls->count; i++) {
        if (v_dot(walls->items[i].normal, groove.gap.normal) > 1 - SAME_NORMAL) return false;
    }
    double rise = groove.gap.normal.y;
    if (rise < mover->body->walkable_rise || am_slips(mover, slide->friction, rise)) return false;
    am_stand_on(mover, move, &groove);
    move->support.base = lowest;
    return true;
}

/* How a way down went. */
typedef struct Descent {
    int slides;
    bool landed;
    double lowest;  /* of the steep contacts below the body */
    Contact holder; /* the most upward of those */
} Descent;

static bool meet_in_descent(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    Descent *descent = slide->notes;
    const Contact *contact = &leg->cast.contact;
    if (!leg->cast.hit) return false;
    descent->landed = descent->slides > 0 && am_try_to_stand(mover, move, contact);
    if (descent->landed) return false;

    if (contact->gap.normal.y > LEAST_FOOTHOLD || descent->slides == 0) {
        if (descent->slides == 0 || contact->gap.normal.y > descent->holder.gap.normal.y)
            descent->holder = *contact;
        descent->lowest = min_of(descent->lowest, contact->gap.point.y);
    }
    am_note_prop(mover, move, slide, contact);
    am_half_spaces_add(&slide->walls, contact->gap.normal, 0);
    descent->landed = am_stand_in_groove(mover, move, slide, &descent->holder, descent->lowest);
    return !descent->landed && ++descent->slides < MOST_SETTLE_SLIDES;
}

/* Whether sliding down from `from` may stand: it may add only a little to the move. The face that
 * has turned the body is reported as a wall, and holds back one who was walking. */
static bool allow_skid(const Mover *mover, Move *move, const Slide *slide, const Move *before,
                       const Contact *face) {
    Vec3 from = before->feet;
    if (from.x == move->feet.x && from.z == move->feet.z) return true;
    double gone = horizontal_length(v_sub(move->feet, slide->start)) - mover->body->tolerance.clear;
    double allowed = max_of(horizontal_length(v_sub(from, slide->start)), sqrt(slide->asked2));
    double skids = move->steers && before->grounded ? SKIDS_A_SECOND * mover->request->dt : 1;
    if (gone > allowed + skids * LONGEST_SKID * mover->body->radius) return false;
    move->wall = true;
    am_add_contact(mover, move, AMBLE_CONTACT_WALL, face);
    if (before->grounded)
        am_add_limit(mover, move, (Limit){LIMIT_WALL, face->gap.normal, face->velocity, 0});
    return true;
}

static double settling_depth(const Mover *mover, const Move *move, const Slide *slide) {
    const Tolerances *tolerance = &mover->body->tolerance;
    double snap =
        max_of(mover->settings->ground_probe, move->grounded ? mover->settings->snap_distance : 0);
    return (slide->snaps ? snap : 0) +
           (move->overshoot + (move->grounded ? tolerance->height : tolerance->clear));
}

/* The plane of a curved face is left behind by a slide along it. So the faces of a groove are
 * met again from where it ended, until they all hold the body at once. */
static void sink_into_groove(const Mover *mover, Move *move, Vec3 rest) {
    for (int round = 0; round < MOST_GROOVE_ROUNDS; round++) {
        Move sunk = *move;
        Descent descent = {.lowest = ENDLESS};
        Slide down;
        slide_begin(&down, move, rest);
        down.notes = &descent;
        slide_by(mover, &sunk, &down, (SlideRule){aim_in_air, meet_in_descent});
        if (!descent.landed || v_distance(sunk.feet, move->feet) <= mover->body->tolerance.clear)
            return;
        *move = sunk;
    }
}

/* Goes on down from a first contact that does not hold it up. Returns whether it came to ground. */
SELDOM static bool skid_down(const Mover *mover, Move *move, const Slide *slide, const Leg *first) {
    Move skidded = *move;
    Descent descent = {.lowest = ENDLESS};
    Slide down;
    slide_begin(&down, move, v_sub(first->cast.sweep.delta, first->moved));
    down.notes = &descent;
    meet_in_descent(mover, &skidded, &down, first);
    slide_by(mover, &skidded, &down, (SlideRule){aim_in_air, meet_in_descent});
    if (!descent.landed) return false;
    if (down.walls.count > 1 && !v_equal(skidded.feet, move->feet))
        sink_into_groove(mover, &skidded, down.rest);
    if (has_stayed(mover, move) &&
        v_distance(skidded.feet, move->feet) < LEAST_SINKING * mover->body->radius)
        skidded.feet = move->feet;
    if (!allow_skid(mover, &skidded, slide, move, &descent.holder)) return false;
    *move = skidded;
    move->skidded = true;
    return true;
}

/* A sweep reports only one of the things that stop it at once, and that may hide the ground. */
SELDOM static bool stand_on_what_it_touches(const Mover *mover, Move *move) {
    Probe probe = probe_of(mover, move, mover->reach + mover->body->tolerance.clear);
    Scope scope = scope_of(mover, move);
    Cursor cursor = view_cursor(mover->view, &scope, &probe);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap) ||
            gap.normal.y < mover->body->walkable_rise ||
            !am_view_blocks(mover->view, cursor.index, &gap))
            continue;
        Contact contact;
        am_view_contact(mover->view, cursor.index, &gap, &contact);
        return is_walkable(mover, &contact) && am_try_to_stand(mover, move, &contact);
    }
    return false;
}

/* A character that is no prop spoils any groove, even one that would hold the body without it. */
SELDOM static bool stands_without_company(const Mover *mover, Move *move, const Slide *slide) {
    if (!mover->scope.obstacle_count || !move->grounded) return false;
    Mover alone = *mover;
    alone.scope.obstacle_count = 0;
    Move settled = *move;
    if (!am_settle(&alone, &settled, slide) ||
        v_distance(settled.feet, move->feet) > mover->body->tolerance.clear)
        return false;
    *move = settled;
    return true;
}

BUSY bool am_settle(const Mover *mover, Move *move, const Slide *slide) {
    double height = move->feet.y;
    double overshoot = move->overshoot, step_overshoot = move->step_overshoot;
    Leg drop;
    cast_begin(&drop.cast);
    bool landed =
        cast_body(mover, move, vec3(0, -settling_depth(mover, move, slide), 0), &drop.cast);
    drop.moved = vec3(0, drop.cast.sweep.delta.y * drop.cast.time, 0);
    if (landed) {
        Move above = *move;
        advance_feet(mover, move, drop.moved);
        landed = am_try_to_stand(mover, move, &drop.cast.contact) ||
                 ((move->grounded || mover->request->no_snap) &&
                  stand_on_what_it_touches(mover, move)) ||
                 skid_down(mover, move, slide, &drop) || stands_without_company(mover, move, slide);
        if (!landed) *move = above;
    }
    move->skims = drop.cast.hit && !landed && drop.cast.contact.gap.normal.y > LEAST_SLIDING_RISE;
    if (!landed) {
        /* Height that came from following ground which then fell away would be a hop. */
        move->touching = false;
        advance_feet(mover, move, vec3(0, max_of(drop.moved.y, -overshoot), 0));
    }
    move->stepped -= min_of(height - move->feet.y, step_overshoot);
    move->snapped += max_of(0, height - move->feet.y - overshoot);
    move->overshoot = move->step_overshoot = 0;
    return landed;
}

void am_find_ground(const Mover *mover, Move *move, const Slide *slide) {
    if (move->touching) return;
    if (mover->settings->solver != AMBLE_SOLVER_DISCRETE || !am_find_ground_discrete(mover, move))
        move->grounded = am_settle(mover, move, slide);
    move->overshoot = move->step_overshoot = 0;
}
