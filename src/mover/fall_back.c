/* The rule against shaking, for a move that ends in the air: it is judged by the fall to come. */
#include "mover/stages.h"

/* A walk of more than this many radii is real progress, wherever it ends. */
static const double LONGEST_FALSE_START = 2;

/* A fall takes several moves, so `max_slides` does not bound what it meets. */
enum { SLIDES_OF_A_FALL = 6 };

static bool meet_until_landing(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    return leg->cast.hit && !is_walkable(mover, &leg->cast.contact) &&
           am_meet_wall(mover, move, &slide->walls, &leg->cast.contact, slide->rest);
}

/* Where it would fall to along steep faces, with those as its contacts. */
static Move fallen(const Mover *mover, Move move, Vec3 displacement) {
    move.slides_left = SLIDES_OF_A_FALL;
    Slide fall;
    slide_begin(&fall, &move, displacement);
    slide_by(mover, &move, &fall, (SlideRule){aim_in_air, meet_until_landing});
    return move;
}

/* Whether a plain fall would bring it most of the way back to where it stood; or back down the side
 * of a ledge that it was climbing; or to ground from which the same walk leads back. */
static bool would_slide_back(const Mover *mover, const Move *move, const Move *start, Vec3 goal) {
    Move next = *move;
    next.slides_left = SLIDES_OF_A_FALL;
    Slide fall;
    slide_begin(&fall, &next, vec3(0, -LONGEST_FALSE_START * mover->body->radius, 0));
    fall.snaps = true;
    am_fly(mover, &next, &fall);
    am_find_ground(mover, &next, &fall);
    Vec3 walked = horizontal(v_sub(move->feet, start->feet)), kept = v_sub(next.feet, start->feet);
    if (!next.grounded) return false;
    if (start->support.on_ledge && kept.y >= -mover->stance.step &&
        retreats(mover, horizontal(goal), horizontal(kept)))
        return true;
    if (v_length(kept) >= longest_stride(mover->body)) return false;
    if (v_dot(kept, walked) < v_length2(walked) / 2) return true;
    Vec3 landing = next.feet;
    next.slides_left = start->slides_left;
    slide_begin(&fall, &next, horizontal(goal));
    am_walk(mover, &next, &fall);
    Vec3 onward = horizontal(v_sub(next.feet, landing));
    return goes_back_along(onward, horizontal(kept));
}

/* A walk can lose the ground along a face that it cannot stand on; or uphill without meeting
 * anything, along a ridge that gets steeper, say. It is then judged by the fall that would follow.
 */
BUSY bool am_would_fall_back(const Mover *mover, Move *move, const Move *start, Vec3 goal) {
    Vec3 walked = v_sub(move->feet, start->feet);
    if (horizontal_length(walked) > LONGEST_FALSE_START * mover->body->radius) return false;
    if (start->grounded && move->limits > start->limits &&
        would_slide_back(mover, move, start, goal)) {
        Move next = fallen(mover, *move, vec3(0, -LONGEST_FALSE_START * mover->body->radius, 0));
        keep_report(move, &next);
        return true;
    }
    if (walked.y <= mover->body->tolerance.clear) return false;
    goal.y = 0;
    Move next = fallen(mover, *move, vec3(goal.x, -walked.y, goal.z));
    if (!retreats(mover, goal, horizontal(v_sub(next.feet, move->feet)))) return false;
    *move = next;
    return true;
}
