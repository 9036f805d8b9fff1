/* The steps of a move that follow the carry, in order. */
#include "mover/stages.h"

/* A walk of more than this many radii is real progress, wherever it ends. */
static const double LONGEST_FALSE_START = 2;

static bool is_rising(const Body *body, Vec3 displacement) {
    return displacement.y > 0 &&
           displacement.y > body->tolerance.leg + RISE_ROUNDING * horizontal_length(displacement);
}

static void move_in_air(const Mover *mover, Move *move, Slide *slide) {
    move->grounded = move->touching = false;
    if (RARELY(mover->settings->solver == AMBLE_SOLVER_DISCRETE)) {
        am_move_discrete(mover, move, slide);
    } else {
        am_fly(mover, move, slide);
    }
    if (slide->rising) {
        move->grounded = false;
    } else {
        am_find_ground(mover, move, slide);
    }
}

HOT void move_on_ground(const Mover *mover, Move *move, Slide *slide) {
    const amble_settings *settings = mover->settings;
    SlideMethod *walk = am_walk;
    if (RARELY(settings->stepping == AMBLE_STEPPING_TWO_CAPSULE) &&
        settings->shape == AMBLE_BODY_CAPSULE)
        walk = am_walk_two_capsule;
    if (RARELY(settings->solver == AMBLE_SOLVER_DISCRETE)) walk = am_move_discrete;
    if (RARELY(settings->ledge_guard)) {
        am_walk_guarded(mover, move, slide, walk);
    } else {
        walk(mover, move, slide);
    }
    am_find_ground(mover, move, slide);
}

/* The rule against shaking. Clipping never leaves a body further from its goal than it began. But
 * a move can be clipped by two rules in turn, as when it walks up one face and slides down the
 * next; and if that took it backwards, the same move would bring it forward again on the next tick.
 * So such a move is not made. */
static bool retreats(const Mover *mover, Vec3 goal, Vec3 moved) {
    Vec3 short_by = v_sub(goal, moved);
    return v_length2(short_by) > v_length2(goal) && is_a_leg(mover->body, goal) &&
           v_length(short_by) > v_length(goal) + mover->body->tolerance.clear;
}

static bool meet_until_landing(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    return leg->cast.hit && !is_walkable(mover, &leg->cast.contact) &&
           am_meet_wall(mover, move, &slide->walls, &leg->cast.contact, slide->rest);
}

/* Whether a plain fall would bring it most of the way back to where it stood; or back down the side
 * of a ledge that it was climbing; or to ground from which the same walk leads back. */
static bool would_slide_back(const Mover *mover, const Move *move, const Move *start, Vec3 goal) {
    Move next = *move;
    next.slides_left = start->slides_left;
    Slide fall;
    slide_begin(&fall, &next, vec3(0, -LONGEST_FALSE_START * mover->body->radius, 0));
    fall.snaps = true;
    am_fly(mover, &next, &fall);
    am_find_ground(mover, &next, &fall);
    Vec3 walked = horizontal(v_sub(move->feet, start->feet)), kept = v_sub(next.feet, start->feet);
    if (!next.grounded || v_length(kept) >= longest_stride(mover->body)) return false;
    if (v_dot(kept, walked) < v_length2(walked) / 2 ||
        (start->support.on_ledge && retreats(mover, horizontal(goal), horizontal(kept))))
        return true;
    Vec3 landing = next.feet;
    next.slides_left = start->slides_left;
    slide_begin(&fall, &next, horizontal(goal));
    am_walk(mover, &next, &fall);
    return v_dot(horizontal(v_sub(next.feet, landing)), kept) < 0;
}

/* A walk can lose the ground along a face that it cannot stand on; or uphill without meeting
 * anything, along a ridge that gets steeper, say. It is then judged by the fall that would follow.
 */
BUSY static bool would_fall_back(const Mover *mover, Move *move, const Move *start, Vec3 goal) {
    Vec3 walked = v_sub(move->feet, start->feet);
    if (horizontal_length(walked) > LONGEST_FALSE_START * mover->body->radius) return false;
    if (start->grounded && move->limits > start->limits &&
        would_slide_back(mover, move, start, goal))
        return true;
    if (walked.y <= mover->body->tolerance.clear) return false;
    goal.y = 0;
    Move next = *move;
    next.slides_left = start->slides_left;
    Slide fall;
    slide_begin(&fall, &next, vec3(goal.x, -walked.y, goal.z));
    slide_by(mover, &next, &fall, (SlideRule){aim_in_air, meet_until_landing});
    if (!retreats(mover, goal, horizontal(v_sub(next.feet, move->feet)))) return false;
    *move = next;
    return true;
}

/* Returns whether the walk retreats. Ground drops the downward part of a displacement; but if the
 * walk finds none, that part is taken after all. */
HOT bool try_walking(const Mover *mover, Move *move, Slide *slide, const Move *start) {
    double fall = slide->rest.y;
    if (RARELY(mover->settings->slopes == AMBLE_SLOPES_PROJECT)) {
        const Support *support = &move->support;
        slide->rest = v_across(slide->rest, support->on_ledge ? UPWARD : support->normal);
        slide->asked2 = max_of(slide->asked2, v_length2(horizontal(slide->rest)));
    }
    slide->rest.y = 0;
    Vec3 goal = vec3(slide->rest.x, 0, slide->rest.z);
    move_on_ground(mover, move, slide);
    if (!move->grounded && would_fall_back(mover, move, start, goal)) return true;
    if (!move->grounded && fall < 0) {
        slide->rest = vec3(0, fall, 0);
        move_in_air(mover, move, slide);
    }
    /* A skid that goes on down, and on with the walk, cannot come back. */
    Vec3 moved = v_sub(move->feet, start->feet);
    return move->grounded && retreats(mover, goal, horizontal(moved)) &&
           !(move->skidded && moved.y < 0 && v_dot(moved, goal) > 0);
}

/* Returns whether it retreats. A fall may: it slides down what it lands on. Height that the ground
 * gave it does not count, nor does going against its steering on the way that it was rising. */
HOT bool try_flying(const Mover *mover, Move *move, Slide *slide, const Move *start) {
    Vec3 goal = slide->rest;
    move_in_air(mover, move, slide);
    Vec3 moved = v_sub(move->feet, start->feet);
    if (slide->snaps)
        return !move->grounded && ((moved.y > 0 && retreats(mover, goal, moved)) ||
                                   would_fall_back(mover, move, start, goal));
    if (move->limits == start->limits) return false;
    moved.y = min_of(moved.y, max_of(goal.y, 0));
    bool coasts = move->steers && slide->rising && moved.y > 0 &&
                  !retreats(mover, mover->request->unsteered, moved) &&
                  mover->request->unsteered.y > 0;
    return !coasts && retreats(mover, goal, moved);
}

/* A walk may retreat only because it skidded: down from its ground, which is a fall after all, or
 * back off a step, which is a wall. Returns whether it retreats even so. */
SELDOM static bool try_without_skid(const Mover *mover, Move *move, Slide *slide, const Move *start,
                                    Vec3 displacement) {
    bool fell = move->feet.y < start->feet.y - LONGEST_SKID * mover->body->radius;
    if (!move->skidded || (!fell && is_stepping(start))) return true;
    Mover retry = *mover;
    if (!fell) retry.stance.step = 0;
    *move = *start;
    slide_begin(slide, move, displacement);
    slide->snaps = !fell;
    bool retreated = try_walking(&retry, move, slide, start);
    slide->snaps = true;
    return retreated;
}

/* What refused the move is still reported. */
static void take_back(const Mover *mover, Move *move, Move *start, const Slide *slide,
                      Vec3 refused) {
    start->contacts = move->contacts;
    start->wall = move->wall;
    start->ceiling = move->ceiling;
    *move = *start;
    am_add_stall(mover, move, refused);
    move->grounded &= slide->snaps;
    if (!slide->rising) am_find_ground(mover, move, slide);
    /* Between curved faces, the search for ground may not end where the last one did. */
    if (start->grounded && move->skidded) move->feet = start->feet;
}

/* Steps 3 to 5: slide, step and ground. */
BUSY static void slide_step_ground(const Mover *mover, Move *move) {
    const MoveRequest *request = mover->request;
    Vec3 displacement = request->displacement;
    if (RARELY(move->limits && request->walks))
        displacement = am_less_pushes(mover, move, displacement);
    if (RARELY(move->ghosted && request->hovers)) displacement.y = request->ghost_rise;
    bool rising = is_rising(mover->body, displacement);
    if (!rising) displacement.y = min_of(displacement.y, 0);
    Slide slide;
    slide_begin(&slide, move, displacement);
    slide.rising = rising;
    slide.snaps = !request->no_snap && !rising;

    move->steers = request->walks && !request->flies;
    Move start = *move;
    bool walks = move->grounded && slide.snaps;
    bool refused = walks ? try_walking(mover, move, &slide, &start) &&
                               try_without_skid(mover, move, &slide, &start, displacement)
                         : try_flying(mover, move, &slide, &start);
    if (refused)
        take_back(mover, move, &start, &slide, walks ? horizontal(displacement) : displacement);
    move->slid = v_add(start.slid, v_sub(move->feet, start.feet));
}

OFTEN void am_travel(const Mover *mover, Move *move) {
    bool stuck = am_recover(mover, move);
    Vec3 from = move->feet;
    Mover ghost;
    if (RARELY(move->ghosted)) {
        ghost = *mover;
        ghost.scope.hidden = &mover->character->hidden;
    }
    if (RARELY(move->ghosted) || USUALLY(!move->held))
        slide_step_ground(move->ghosted ? &ghost : mover, move);
    /* A sweep does not meet a sheet that the axis is already through. */
    if (RARELY(stuck) && am_centre_gets(mover, *move, v_sub(move->feet, from)) < 1) {
        am_add_stall(mover, move, v_sub(move->feet, from));
        move->slid = v_sub(move->slid, v_sub(move->feet, from));
        move->feet = from;
        move->grounded = false;
    }
    am_judge_overlap(mover, move);
}
