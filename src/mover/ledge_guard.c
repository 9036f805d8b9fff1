/* The ledge guard: a stride that would take the body's axis over a deep drop is taken again along
 * the brink. */
#include "mover/stages.h"

/* Two brinks make a corner, and each may need a second look. */
enum { MOST_BRINKS = 4 };

/* Ground that is more below the axis than beside it, by this rise, is the bottom of the drop. */
static const double BRINK_RISE = 0.9;

/* What is under the body's axis, down to the height `lowest`. */
typedef struct Footing {
    double lowest;
    bool found;
    double height;
    Vec3 downhill; /* horizontal, of a steep face right under it; else zero */
} Footing;

static Vec3 aim_down_faces(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    (void)leg;
    Footing *footing = slide->notes;
    const Body *body = mover->body;
    if (move->feet.y <= footing->lowest) return v_all(0);
    Vec3 way = am_clip_in_air(&slide->walls, vec3(0, -body->radius, 0), body->tolerance.leg);
    footing->found = v_length(way) <= body->radius * body->slope_sine;
    return footing->found ? v_all(0) : v_scale(way, (footing->lowest - move->feet.y) / way.y);
}

static bool meet_footing(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    Footing *footing = slide->notes;
    const Contact *contact = &leg->cast.contact;
    if (!leg->cast.hit || is_character(contact)) return false;
    footing->height = contact->gap.point.y;
    footing->found = is_walkable(mover, contact) || contact->gap.feature == FEATURE_EDGE;
    if (footing->found) return false;
    if (move->slides_left == MOST_BRINKS) footing->downhill = horizontal(contact->gap.normal);
    am_half_spaces_add(&slide->walls, contact->gap.normal, 0);
    return --move->slides_left > 0;
}

/* Drops a point down the axis, or down a line `aside` from it. The point runs down steep faces,
 * which may be only the bevel of a kerb. */
static Footing find_footing(const Mover *mover, const Move *move, Vec3 aside, double lowest) {
    Mover point = *mover;
    point.stance = (Stance){0};
    point.reach = mover->body->tolerance.height;
    point.give = 0;
    Move dropped = *move;
    dropped.feet = v_add(move->feet, aside);
    dropped.feet.y += min_of(mover->body->radius, mover->stance.middle);
    dropped.grounded = false;
    dropped.slides_left = MOST_BRINKS;
    Footing footing = {.lowest = lowest};
    Slide slide;
    slide_begin(&slide, &dropped, v_all(0));
    slide.notes = &footing;
    slide_by(&point, &dropped, &slide, (SlideRule){aim_down_faces, meet_footing});
    return footing;
}

/* The nearest ground beside the axis. Its distance is ENDLESS if there is none. */
static Gap nearest_brink(const Mover *mover, const Move *move, double lowest) {
    Vec3 half = vec3(0, max_of(0, move->feet.y - lowest) / 2, 0);
    Probe axis = {half, v_sub(move->feet, half), 2 * mover->body->radius};
    Gap nearest = {.distance = ENDLESS};
    Scope scope = scope_of(mover, move);
    Cursor cursor = view_cursor(mover->view, &scope, &axis);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, axis.half, axis.centre, axis.reach, &gap)) continue;
        if (gap.distance <= 0 || fabs(gap.normal.y) > BRINK_RISE) continue;
        nearest = gap;
        axis.reach = gap.distance;
    }
    return nearest;
}

/* One stride being guarded. */
typedef struct Guard {
    Vec3 stride;
    double lowest;     /* the height of the deepest ground that is no drop */
    double overhang;   /* a body that already hangs over a drop may stay as far out as it is */
    Vec3 onto_slope;   /* the first try, if a slope turned it */
    HalfSpaces brinks; /* that have turned it */
} Guard;

static void begin_guard(const Mover *mover, const Move *move, Guard *guard) {
    const Body *body = mover->body;
    double slope_drop = horizontal_length(guard->stride) * body->slope_sine / body->walkable_rise;
    double drop =
        max_of(mover->stance.step, min_of(slope_drop, body->radius)) + 2 * body->tolerance.height;
    Footing footing = find_footing(mover, move, v_all(0), move->feet.y - 2 * body->radius - drop);
    guard->lowest = (footing.found ? footing.height : move->support.base) - drop;
    guard->overhang = footing.found ? 0 : nearest_brink(mover, move, guard->lowest).distance;
    guard->onto_slope = v_all(0);
    guard->brinks.count = 0;
}

/* A slope has no edge to measure, so it turns a stride by how it falls where the stride would have
 * ended. On a spur, the slope ahead of the turned stride may turn it back. */
static bool passed_tip_of_spur(const Mover *mover, const Move *move, const Guard *guard, Vec3 moved,
                               Vec3 *downhill) {
    if (v_is_zero(guard->onto_slope)) return false;
    Footing ahead = find_footing(mover, move, guard->onto_slope, guard->lowest);
    *downhill = ahead.downhill;
    return !ahead.found && !v_is_zero(ahead.downhill) &&
           v_dot(v_across(guard->stride, v_unit(ahead.downhill)), moved) < 0;
}

/* False if no try kept it over ground. */
static bool guarded_stride(const Mover *mover, Move *move, Slide *slide, SlideMethod *walk,
                           Guard *guard) {
    const Tolerances *tolerance = &mover->body->tolerance;
    Move start = *move;
    HalfSpaces walls = slide->walls;
    for (int tries = 0; tries < MOST_BRINKS; tries++) {
        slide->rest =
            am_clip_on_plane(&guard->brinks, (HalfSpace){UPWARD, 0}, guard->stride, tolerance->leg);
        walk(mover, move, slide);
        am_find_ground(mover, move, slide);
        Footing footing = find_footing(mover, move, v_all(0), guard->lowest);
        Vec3 moved = v_sub(move->feet, start.feet);
        if (footing.found && !passed_tip_of_spur(mover, move, guard, moved, &footing.downhill))
            return true;
        Gap brink =
            footing.found ? (Gap){.distance = ENDLESS} : nearest_brink(mover, move, guard->lowest);
        if (move->grounded && guard->overhang > 0 &&
            brink.distance <= guard->overhang + tolerance->clear)
            return true;

        *move = start;
        slide->walls = walls;
        if (brink.distance == ENDLESS) {
            if (v_is_zero(footing.downhill)) return false;
            am_half_spaces_add(&guard->brinks, v_unit(v_neg(footing.downhill)), 0);
            if (tries == 0) guard->onto_slope = moved;
            continue;
        }
        Vec3 inward = v_unit(v_neg(horizontal(brink.normal)));
        double excess =
            max_of(brink.distance - guard->overhang, 0) * horizontal_length(brink.normal);
        am_half_spaces_add(&guard->brinks, inward, min_of(0, v_dot(inward, moved) + excess));
    }
    return false;
}

void am_walk_guarded(const Mover *mover, Move *move, Slide *slide, SlideMethod *walk) {
    Vec3 whole = slide->rest;
    if (!is_a_leg(mover->body, whole)) return;
    double strides = ceil(horizontal_length(whole) / longest_stride(mover->body));
    Guard guard;
    guard.stride = v_scale(whole, 1 / strides);
    for (int taken = 0; taken < min_of(strides, MOST_STRIDES) && move->slides_left > 0; taken++) {
        Vec3 before = move->feet;
        if (!move->grounded) {
            slide->rest = v_scale(whole, 1 - taken / strides);
            am_fly(mover, move, slide);
            return;
        }
        begin_guard(mover, move, &guard);
        if (!guarded_stride(mover, move, slide, walk, &guard)) am_add_limit(mover, move, whole);
        for (uint32_t i = 0; i < guard.brinks.count; i++)
            am_add_limit(mover, move, v_neg(guard.brinks.items[i].normal));
        if (!is_a_leg(mover->body, v_sub(move->feet, before))) return;
    }
}
