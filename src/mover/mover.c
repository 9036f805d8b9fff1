/* The steps of a move that follow the carry, in order. */
#include "mover/stages.h"

/* After so many parts on end that went otherwise than its velocity, a walker's skid is steady. */
enum { STEADY_SKID = 2 };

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

/* Such a walk has stood on each side of a valley in turn, and ends on either. */
static bool jammed_in_place(const Mover *mover, const Move *move, const Move *start) {
    return move->limits > start->limits && mover->limits[move->limits - 1].kind == LIMIT_STALL &&
           v_distance(move->feet, start->feet) <= mover->body->tolerance.clear;
}

/* A skid that ends no higher cannot come back, if it goes on with the walk or along its one wall.
 */
static bool skids_on(const Mover *mover, const Slide *slide, Vec3 goal, Vec3 moved) {
    if (moved.y >= mover->body->tolerance.clear) return false;
    if (v_dot(moved, goal) > 0) return true;
    if (slide->walls.count != 1) return false;
    Vec3 along = v_across(goal, v_unit(horizontal(slide->walls.items[0].normal)));
    return is_a_leg(mover->body, along) && v_dot(moved, along) > v_length2(along) / 2;
}

/* Returns whether the walk is refused. Ground drops the downward part of a displacement; but if the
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
    if (!move->grounded && am_would_fall_back(mover, move, start, goal)) return true;
    if (!move->grounded && fall < 0) {
        slide->rest = vec3(0, fall, 0);
        move_in_air(mover, move, slide);
    }
    if (RARELY(jammed_in_place(mover, move, start))) return true;
    Vec3 moved = v_sub(move->feet, start->feet);
    return move->grounded && !move->dodged && retreats(mover, goal, horizontal(moved)) &&
           !(move->skidded && skids_on(mover, slide, goal, moved));
}

/* Returns whether it retreats. A fall may: it slides down what it lands on. Height that the ground
 * gave it does not count, nor does going against its steering on the way that it was rising. */
HOT bool try_flying(const Mover *mover, Move *move, Slide *slide, const Move *start) {
    Vec3 goal = slide->rest;
    move_in_air(mover, move, slide);
    Vec3 moved = v_sub(move->feet, start->feet);
    if (slide->snaps)
        return !move->grounded && ((moved.y > 0 && retreats(mover, goal, moved)) ||
                                   am_would_fall_back(mover, move, start, goal));
    if (move->limits == start->limits) return false;
    moved.y = min_of(moved.y, max_of(goal.y, 0));
    bool coasts = move->steers && slide->rising && moved.y > 0 &&
                  !retreats(mover, mover->request->unsteered, moved) &&
                  mover->request->unsteered.y > 0;
    return !coasts && retreats(mover, goal, moved);
}

static void begin_again(Move *move, Slide *slide, const Move *start, Vec3 displacement,
                        bool snaps) {
    *move = *start;
    slide_begin(slide, move, displacement);
    slide->snaps = snaps;
}

/* A fall may be refused only because it landed on the side of a ledge, and walked off that again.
 * It then goes past as it would a wall. Returns whether it is refused even so. */
SELDOM static bool try_without_ledges(const Mover *mover, Move *move, Slide *slide,
                                      const Move *start, Vec3 displacement) {
    if (!slide->snaps || !move->support.on_ledge) return true;
    Mover retry = *mover;
    retry.stance.step = 0;
    begin_again(move, slide, start, displacement, true);
    return try_flying(&retry, move, slide, start);
}

/* A walk may retreat only because it skidded: down from its ground, which is a fall after all, or
 * back off a step, which is a wall. Returns whether it retreats even so. */
SELDOM static bool try_without_skid(const Mover *mover, Move *move, Slide *slide, const Move *start,
                                    Vec3 displacement) {
    bool fell = move->feet.y < start->feet.y - LONGEST_SKID * mover->body->radius;
    if (!move->skidded || (!fell && is_stepping(start))) return true;
    Mover retry = *mover;
    if (!fell) retry.stance.step = 0;
    begin_again(move, slide, start, displacement, !fell);
    bool retreated = try_walking(&retry, move, slide, start);
    slide->snaps = true;
    return retreated;
}

/* Down a crease, a skid may multiply each tick's walk, and so outrun the walker's velocity. Returns
 * the share of the walk that would go as far as was asked. */
static double share_of_skidding_walk(const Mover *mover, const Move *move, const Move *start,
                                     Vec3 displacement) {
    if (!move->steers || !move->grounded || mover->character->state.diversions < STEADY_SKID)
        return 1;
    double asked = horizontal_length(displacement);
    double gone = horizontal_length(v_sub(move->feet, start->feet));
    return gone > asked && is_a_leg(mover->body, horizontal(displacement)) ? asked / gone : 1;
}

/* Returns whether the walk is refused. */
SELDOM static bool curb_skid(const Mover *mover, Move *move, Slide *slide, const Move *start,
                             Vec3 displacement) {
    double share = share_of_skidding_walk(mover, move, start, displacement);
    if (share == 1) return false;
    begin_again(move, slide, start, v_scale(displacement, share), true);
    return try_walking(mover, move, slide, start);
}

static void take_back(const Mover *mover, Move *move, Move *start, const Slide *slide,
                      Vec3 refused) {
    Limit stall = am_stall(mover, move, refused);
    keep_report(start, move);
    *move = *start;
    am_add_limit(mover, move, stall);
    move->grounded &= slide->snaps;
    if (!slide->rising) am_find_ground(mover, move, slide);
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
    /* The point of the last move's contact is neither saved nor carried. */
    if (RARELY(move->support.on_edge) && !move->touching)
        move->support.point = point_touched(mover, move, move->support.normal);
    Move start = *move;
    bool walks = move->grounded && slide.snaps;
    bool refused = walks ? try_walking(mover, move, &slide, &start) &&
                               try_without_skid(mover, move, &slide, &start, displacement)
                         : try_flying(mover, move, &slide, &start) &&
                               try_without_ledges(mover, move, &slide, &start, displacement);
    if (RARELY(move->skidded) && walks && !refused)
        refused = curb_skid(mover, move, &slide, &start, displacement);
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
