/* A walk can leave the ground uphill without meeting anything: along a ridge that gets steeper,
 * say. Where the body would then slide back to where it came from, it would shake. So it looks
 * ahead. */
#include "mover/stages.h"

enum { MOST_FORESEEN_SLIDES = 4 };

/* A walk of more than this many radii is real progress, wherever it ends. */
static const double LONGEST_REFUSAL = 2;

/* Where a move in the air would lead, up to its landing; and the steep face that it slides down. */
static bool foresee_slide(Mover *mover, Vec3 move, Vec3 *moved, Touch *face) {
    HalfSpaces walls;
    walls.count = 0;
    bool slides_down = false;
    *moved = v_all(0);
    for (int slides = 0; slides < MOST_FORESEEN_SLIDES; slides++) {
        Cast cast;
        cast_begin(&cast, mover, am_leg_in_air(mover, &walls, move));
        cast.sweep.from = v_add(cast.sweep.from, *moved);
        bool hit = am_view_cast(&mover->view, &cast);
        Vec3 leg = v_scale(cast.sweep.delta, cast.time);
        *moved = v_add(*moved, leg);
        if (!hit || is_walkable(mover, &cast.touch)) break;
        if (!slides_down && cast.touch.gap.normal.y > UPRIGHT_RISE) {
            slides_down = true;
            *face = cast.touch;
        }
        move = v_scale(move, 1 - cast.time);
        am_leave_walls(mover, &walls, leg);
        am_half_spaces_add(&walls, cast.touch.gap.normal, 0);
    }
    return slides_down;
}

bool am_refuse_dead_end(Mover *mover, const Slide *slide, const Checkpoint *start, Vec3 plan) {
    Vec3 walked = v_sub(mover->feet, start->feet);
    if (walked.y <= mover->profile->tolerance.clear ||
        length_in_plan(walked) > LONGEST_REFUSAL * mover->profile->settings.radius)
        return false;
    Vec3 moved;
    Touch face;
    if (!foresee_slide(mover, vec3(plan.x, -walked.y, plan.z), &moved, &face) ||
        v_dot(moved, plan) >= 0)
        return false;
    am_go_back(mover, start);
    am_find_ground(mover, slide);
    mover->wall = true;
    am_add_contact(mover, AMBLE_CONTACT_WALL, &face);
    am_hinder(mover, v_neg(plan));
    return mover->grounded;
}
