/* `two_capsule` stepping: a walk shape, whose foot is raised by the step, goes over low ledges
 * without meeting them, and the full body then settles under it. That shape cannot tell where the
 * full body stops at a sloping wall, a crate, or a ledge with no room on it. There the full body
 * takes the stride itself, as with `lift`, which stops it at the exact place. */
#include "mover/stages.h"

static Vec3 aim_walk_shape(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    (void)leg;
    if (!is_stepping(move)) return am_leg_on_ground(mover, move, &slide->walls, slide->rest);
    return am_clip_on_plane(&slide->walls, (HalfSpace){UPWARD, 0}, slide->rest,
                            mover->body->tolerance.leg);
}

static bool meet_with_walk_shape(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    const Contact *contact = &leg->cast.contact;
    bool *needs_full_body = slide->notes;
    move->overshoot += max_of(leg->moved.y, 0);
    if (!leg->cast.hit) return false;
    *needs_full_body = contact->gap.normal.y > UPRIGHT_RISE || contact->mass > 0;
    return !*needs_full_body && am_meet_wall(mover, move, &slide->walls, contact, slide->rest);
}

/* Lets the walk shape's foot down until it is the body's. False if the body cannot be there. */
static bool settle_full_body(const Mover *mover, const Mover *walk_shape, Move *move,
                             const Slide *slide) {
    const Tolerances *tolerance = &mover->body->tolerance;
    double step = mover->stance.step;
    Cast drop = {0};
    if (!cast_body(walk_shape, move, vec3(0, -(step + tolerance->clear), 0), &drop)) {
        am_find_ground(mover, move, slide);
        return true;
    }
    double rise = step + drop.sweep.delta.y * drop.time;
    if (rise > tolerance->leg && cast_body(walk_shape, move, vec3(0, rise, 0), &(Cast){0}))
        return false;
    if (fabs(rise) > tolerance->leg) advance_feet(mover, move, vec3(0, rise, 0));
    bool stepping = drop.contact.gap.feature == FEATURE_EDGE || move->support.on_edge;
    if (!am_try_to_stand(mover, move, &drop.contact)) return false;
    if (stepping || move->support.on_ledge) move->stepped += max_of(rise, 0);
    return true;
}

static void take_stride_two_capsule(const Mover *mover, Move *move, Slide *slide) {
    Mover walk_shape = with_raised_foot(*mover, mover->stance.step);
    Move tried = *move;
    Slide its_slide = *slide;
    bool needs_full_body = false;
    its_slide.notes = &needs_full_body;
    SlideRule rule = {aim_walk_shape, meet_with_walk_shape};
    bool slid = slide_by(&walk_shape, &tried, &its_slide, rule) && !needs_full_body;
    Vec3 slid_to = tried.feet;
    if (slid && settle_full_body(mover, &walk_shape, &tried, slide)) {
        *move = tried;
        slide->walls = its_slide.walls;
    } else {
        am_walk(mover, move, slide);
        slid_to = move->feet;
        am_find_ground(mover, move, slide);
    }
    /* The slide has already forgotten the walls that it left; settling may leave more. */
    leave_walls(mover, &slide->walls, v_sub(move->feet, slid_to));
}

void am_walk_two_capsule(const Mover *mover, Move *move, Slide *slide) {
    if (!is_a_leg(mover->body, slide->rest)) return;
    double strides = ceil(horizontal_length(slide->rest) / longest_stride(mover->body));
    Vec3 stride = v_scale(slide->rest, 1 / strides);
    for (int taken = 0; taken < strides && move->slides_left > 0; taken++) {
        if (!move->grounded || taken == MOST_STRIDES) {
            slide->rest = v_scale(stride, strides - taken);
            (move->grounded ? am_walk : am_fly)(mover, move, slide);
            return;
        }
        Vec3 before = move->feet;
        slide->rest = stride;
        take_stride_two_capsule(mover, move, slide);
        if (!is_a_leg(mover->body, v_sub(move->feet, before))) return;
    }
}
