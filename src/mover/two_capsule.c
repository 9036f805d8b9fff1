/* `two_capsule` stepping: a walk shape, whose foot is raised by the step, goes over low ledges
 * without meeting them, and the full body then settles under it. Where the body could not stand
 * there, the stride is taken again with the full body, which stops it at the exact place. */
#include "mover/stages.h"

enum { MOST_STRIDE_WALLS = 4 };

static void walk_shape_cast(Cast *cast, const Mover *mover, Vec3 delta) {
    cast_begin(cast, mover, delta);
    raise_foot(cast, mover->stance->step);
}

/* Slides the walk shape along upright walls, which it lists. False if it meets anything else. */
static bool slide_walk_shape(Mover *mover, HalfSpaces *walls, Vec3 plan, Touch *met,
                             uint32_t *count) {
    bool on_face = !mover->support.on_edge && !mover->support.on_ledge;
    for (*count = 0; *count < MOST_STRIDE_WALLS; (*count)++) {
        Vec3 leg = on_face ? am_leg_on_ground(mover, walls, plan)
                           : am_leg_on_plane(mover, walls, (HalfSpace){UPWARD, 0}, plan);
        if (!is_a_leg(mover, leg)) return true;
        Cast cast;
        walk_shape_cast(&cast, mover, leg);
        bool hit = am_view_cast(&mover->view, &cast);
        Vec3 moved = v_scale(leg, cast.time);
        advance_feet(mover, moved);
        mover->overshoot += max_of(moved.y, 0);
        if (!hit) return true;
        if (cast.touch.gap.normal.y > UPRIGHT_RISE || cast.touch.mass > 0 ||
            *count + 1 >= mover->slides_left)
            return false;
        met[*count] = cast.touch;
        plan = v_scale(plan, 1 - cast.time);
        am_leave_walls(mover, walls, moved);
        am_half_spaces_add(walls, cast.touch.gap.normal, 0);
    }
    return false;
}

/* Lets the walk shape's foot down until it is the body's. False if the body cannot be there. */
static bool settle_full_body(Mover *mover, const Slide *slide) {
    double step = mover->stance->step;
    Cast drop;
    walk_shape_cast(&drop, mover, vec3(0, -(step + mover->profile->tolerance.clear), 0));
    if (!am_view_cast(&mover->view, &drop)) {
        am_find_ground(mover, slide);
        return true;
    }
    double rise = step + drop.sweep.delta.y * drop.time;
    if (rise > least_leg(mover)) {
        Cast head;
        walk_shape_cast(&head, mover, vec3(0, rise, 0));
        if (am_view_cast(&mover->view, &head)) return false;
    }
    if (fabs(rise) > least_leg(mover)) advance_feet(mover, vec3(0, rise, 0));
    bool stepping = drop.touch.gap.feature == FEATURE_EDGE || mover->support.on_edge;
    if (!am_try_to_stand(mover, &drop.touch)) return false;
    if (stepping || mover->support.on_ledge) mover->stepped += max_of(rise, 0);
    return true;
}

static bool stride_two_capsule(Mover *mover, Slide *slide, Vec3 plan) {
    HalfSpaces walls = slide->walls;
    Touch met[MOST_STRIDE_WALLS];
    uint32_t count;
    if (!slide_walk_shape(mover, &walls, plan, met, &count) || !settle_full_body(mover, slide))
        return false;
    for (uint32_t i = 0; i < count; i++) am_meet_wall(mover, &slide->walls, &met[i], plan);
    slide->walls = walls;
    return true;
}

void am_walk_two_capsule(Mover *mover, Slide *slide, Vec3 plan) {
    if (!is_a_leg(mover, plan)) return;
    double strides = ceil(length_in_plan(plan) / longest_stride(mover));
    for (int taken = 0; taken < strides && mover->slides_left > 0; taken++) {
        Vec3 stride = v_scale(plan, 1 / strides);
        if (!mover->grounded || taken == MOST_STRIDES) {
            (mover->grounded ? am_walk : am_slide)(mover, slide, v_scale(stride, strides - taken));
            return;
        }
        Checkpoint before = am_checkpoint(mover);
        if (!stride_two_capsule(mover, slide, stride)) {
            am_go_back(mover, &before);
            am_walk(mover, slide, stride);
            am_find_ground(mover, slide);
        }
        am_leave_walls(mover, &slide->walls, vec3(0, mover->feet.y - before.feet.y, 0));
        if (!is_a_leg(mover, v_sub(mover->feet, before.feet))) return;
    }
}
