/* The ledge guard: a stride that would take the body's axis over a deep drop is taken again along
 * the brink. */
#include "mover/footing.h"

/* Two brinks make a corner, and the edges lower down a sloping side are found before its top. */
enum { MOST_BRINKS = 8 };

/* One stride being guarded. */
typedef struct Guard {
    Vec3 stride;
    double lowest;     /* the height of the deepest ground that is no drop */
    double overhang;   /* a body that already hangs over a drop may stay as far out as it is, */
    Vec3 outward;      /* on that side of its brink */
    Vec3 onto_slope;   /* the first try, if a slope turned it */
    HalfSpaces brinks; /* that have turned it */
    Vec3 velocity;     /* of the last of those, which need not be of its own ground */
} Guard;

/* The deepest that a stride may go down. */
static double longest_drop(const Mover *mover, Vec3 stride) {
    const Body *body = mover->body;
    double slope_drop = steepest_rise(body, horizontal_length(stride));
    return max_of(mover->stance.step, min_of(slope_drop, body->radius)) +
           2 * body->tolerance.height;
}

static void measure_start(const Mover *mover, const Move *move, Guard *guard) {
    const Body *body = mover->body;
    double drop = longest_drop(mover, guard->stride);
    Footing footing =
        am_find_footing(mover, move, v_all(0), move->feet.y - 2 * body->radius - drop);
    guard->lowest = (footing.found ? footing.height : move->support.base) - drop;
    Gap brink =
        footing.found ? (Gap){0} : am_nearest_brink(mover, move, guard->lowest, v_all(0)).gap;
    guard->overhang = brink.distance;
    guard->outward = brink.normal;
}

/* Whether a stride has ended over ground that is no drop, whatever it started over. Most do. */
static bool is_plainly_safe(const Mover *mover, const Move *start, const Move *move, Vec3 stride) {
    double highest = max_of(start->feet.y, start->support.base);
    return am_find_footing(mover, move, v_all(0), highest - longest_drop(mover, stride)).found;
}

/* A slope has no edge to measure, so it turns a stride by how it falls where the stride would have
 * ended. On a spur, the slope ahead of the turned stride may turn it back. */
static bool passed_tip_of_spur(const Mover *mover, const Move *move, const Guard *guard, Vec3 moved,
                               Vec3 *downhill) {
    if (v_is_zero(guard->onto_slope)) return false;
    Footing ahead = am_find_footing(mover, move, guard->onto_slope, guard->lowest);
    *downhill = ahead.downhill;
    return !ahead.found && !v_is_zero(ahead.downhill) &&
           v_dot(v_across(guard->stride, v_unit(ahead.downhill)), moved) < 0;
}

/* How far the axis is too far out, horizontally. The foot of a sloping side is not yet ground, so
 * it goes a little past that, and then finds the edge above. */
static double excess_over(const Mover *mover, const Guard *guard, const Gap *brink) {
    double excess = max_of(brink->distance - guard->overhang, 0);
    double outward = horizontal_length(brink->normal);
    if (brink->feature != FEATURE_FACE || brink->normal.y <= RISE_ROUNDING || guard->overhang > 0)
        return excess * outward;
    return excess / outward + mover->body->tolerance.height;
}

/* False if no try kept it over ground. */
static bool guarded_stride(const Mover *mover, Move *move, Slide *slide, SlideMethod *walk,
                           Guard *guard) {
    const Tolerances *tolerance = &mover->body->tolerance;
    Move start = *move;
    HalfSpaces walls = slide->walls;
    guard->onto_slope = v_all(0);
    guard->brinks.count = 0;
    guard->velocity = view_vector_in(mover->view, move->inherited);
    for (int tries = 0; tries < MOST_BRINKS; tries++) {
        slide->rest =
            am_clip_on_plane(&guard->brinks, (HalfSpace){UPWARD, 0}, guard->stride, tolerance->leg);
        walk(mover, move, slide);
        am_find_ground(mover, move, slide);
        if (tries == 0) {
            if (is_plainly_safe(mover, &start, move, guard->stride)) return true;
            measure_start(mover, &start, guard);
        }
        Vec3 moved = v_sub(move->feet, start.feet);
        if (tries > 0 && v_dot(moved, guard->stride) < 0) { /* a wall has turned it back */
            *move = start;
            return false;
        }
        Footing footing = am_find_footing(mover, move, v_all(0), guard->lowest);
        if (footing.found && !passed_tip_of_spur(mover, move, guard, moved, &footing.downhill))
            return true;
        Vec3 came = guard->overhang > 0 ? v_all(0) : horizontal(moved);
        Contact edge = footing.found ? (Contact){.gap.distance = ENDLESS}
                                     : am_nearest_brink(mover, move, guard->lowest, came);
        Gap brink = edge.gap;
        if (v_dot(guard->outward, moved) < 0 && v_dot(brink.normal, moved) > 0 &&
            v_dot(guard->outward, brink.normal) < 0)
            guard->overhang = 0;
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
        guard->velocity = edge.velocity;
        Vec3 inward = v_unit(v_neg(horizontal(brink.normal)));
        double excess = excess_over(mover, guard, &brink);
        am_half_spaces_add(&guard->brinks, inward, min_of(0, v_dot(inward, moved) + excess));
    }
    return false;
}

/* One that moves outward is followed, but none pushes. */
static void add_brink(const Mover *mover, Move *move, Vec3 inward, Vec3 velocity) {
    Vec3 ground = view_vector_in(mover->view, move->inherited);
    double outward = min_of(v_dot(v_sub(velocity, ground), inward), 0);
    am_add_limit(mover, move, (Limit){LIMIT_BRINK, inward, v_along(ground, inward, outward), 0});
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
        if (!guarded_stride(mover, move, slide, walk, &guard)) am_add_stall(mover, move, whole);
        for (uint32_t i = 0; i < guard.brinks.count; i++)
            add_brink(mover, move, guard.brinks.items[i].normal, guard.velocity);
        if (!is_a_leg(mover->body, v_sub(move->feet, before))) return;
    }
}
