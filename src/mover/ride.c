/* Where moving ground takes a body, and taking it there. */
#include "mover/ride.h"

Ride am_ride_between(const Mover *mover, const Move *move, amble_pose from, amble_pose to,
                     double time) {
    const View *view = mover->view;
    amble_pose now = am_pose_between(&from, &to, time);
    Vec3 arm =
        v_add(v_sub(view->origin, now.position), view_vector_out(view, foot_of(mover, move)));
    return (Ride){!quat_equal(from.rotation, to.rotation), from, to,
                  amble_rotate(amble_quat_inverse(now.rotation), arm),
                  view_vector_in(view, v_sub(to.position, from.position))};
}

Vec3 am_ride_offset(const Mover *mover, const Ride *ride, double start, double end) {
    Vec3 offset = v_scale(ride->shift, end - start);
    if (!ride->turns) return offset;
    Vec3 before = amble_rotate(am_pose_between(&ride->from, &ride->to, start).rotation, ride->arm);
    Vec3 after = amble_rotate(am_pose_between(&ride->from, &ride->to, end).rotation, ride->arm);
    return v_add(offset, view_vector_in(mover->view, v_sub(after, before)));
}

void am_turn_with(const Mover *mover, Move *move, const Ride *ride, double share) {
    if (!ride->turns) return;
    Support *support = &move->support;
    Vec3 turn = am_turn_between(ride->from.rotation, ride->to.rotation);
    turn = v_scale(view_vector_in(mover->view, turn), share);
    amble_quat rotation = amble_quat_from_axis_angle(turn, v_length(turn));
    Vec3 normal = v_unit(amble_rotate(rotation, support->normal));
    move->turn += turn.y;
    /* Ground that has tipped far past walkable is no plane to walk on while it is looked for. */
    if (normal.y < min_of(support->normal.y, mover->body->walkable_rise) / 2) return;
    support->normal = normal;
    support->face = v_unit(amble_rotate(rotation, support->face));
}

void am_note_held_back(const Mover *mover, Move *move, const Move *start, Vec3 offset) {
    move->slides_left = start->slides_left;
    if (move->limits == start->limits) return;
    Vec3 kept = v_sub(v_sub(move->feet, start->feet), offset);
    move->slid = v_add(move->slid, kept);
    if (move->grounded) kept.y = 0;
    /* Each slice of a fast ride meets the same walls again. */
    uint32_t met = move->limits;
    move->limits = start->limits;
    for (uint32_t i = start->limits; i < met; i++) {
        Limit limit = mover->limits[i], *same = mover->limits;
        while (same < mover->limits + move->limits &&
               (same->kind != limit.kind || v_dot(same->normal, limit.normal) < 1 - SAME_NORMAL))
            same++;
        if (same == mover->limits + move->limits) mover->limits[move->limits++] = limit;
        same->pushed += max_of(v_dot(kept, limit.normal), 0);
    }
}

static bool leaves_every_wall(const Mover *mover, const Move *move, Vec3 displacement) {
    if (move->grounded) displacement.y = 0;
    for (const Limit *limit = mover->limits; limit < mover->limits + move->limits; limit++) {
        if (limit->kind != LIMIT_WALL ||
            v_dot(displacement, limit->normal) <= limit->pushed + mover->body->tolerance.clear)
            return false;
    }
    return true;
}

SELDOM Vec3 am_less_pushes(const Mover *mover, Move *move, Vec3 displacement) {
    /* What a corner held back is not the sum of its parts along each normal. */
    if (move->limits > 1 && leaves_every_wall(mover, move, displacement)) {
        move->limits = 0;
        return v_sub(displacement, move->grounded ? horizontal(move->slid) : move->slid);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < move->limits; i++) {
        Limit limit = mover->limits[i];
        Vec3 along = move->grounded ? horizontal(limit.normal) : limit.normal;
        double away = v_dot(displacement, along), ahead = clamp(away, 0, limit.pushed);
        /* A lone wall may have held it otherwise than along its normal, as a steep slope does. */
        bool alone = move->limits == 1 && v_dot(move->slid, along) > ahead / 2;
        Vec3 way = alone ? move->slid : along;
        if (ahead > 0) displacement = v_along(displacement, way, -ahead / v_dot(way, along));
        limit.pushed -= ahead;
        if (limit.kind != LIMIT_WALL || ahead == 0 || away <= ahead + mover->body->tolerance.clear)
            mover->limits[kept++] = limit;
    }
    move->limits = kept;
    return displacement;
}

void am_be_moved(const Mover *mover, Move *move, Vec3 offset, bool on_foot) {
    Mover among_still = *mover;
    among_still.scope.no_moving = true;
    among_still.scope.hidden = NULL;
    Slide slide;
    Move start = begin_carry(&slide, move, offset);
    slide.rising = offset.y > 0;
    (on_foot ? am_walk : am_fly)(&among_still, move, &slide);
    if (!on_foot) {
        move->support = start.support;
        if (start.support.base < ENDLESS) move->support.base += move->feet.y - start.feet.y;
    }
    if (move->drop_above < ENDLESS) move->drop_above += move->feet.y - start.feet.y;
    move->grounded = start.grounded;
    move->touching = false;
    am_note_held_back(mover, move, &start, offset);
}
