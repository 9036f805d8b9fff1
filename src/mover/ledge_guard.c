/* The ledge guard: a stride that would take the body's axis over a deep drop is taken again along
 * the brink. */
#include "mover/stages.h"

enum { MOST_BRINKS = 4, MOST_GUARDED_STRIDES = 1 << 20 };

/* Ground that is more below the axis than beside it, by this rise, is the bottom of the drop. */
static const double BRINK_RISE = 0.9;

/* Looks down the axis for ground, as far as the height `lowest`. */
static bool ground_under_axis(Mover *mover, double lowest, double *height) {
    const Profile *profile = mover->profile;
    Vec3 from =
        v_add(mover->feet, vec3(0, min_of(profile->settings.radius, mover->stance->middle), 0));
    double reach = profile->tolerance.height;
    Cast ray = {.sweep = {v_all(0), from, vec3(0, min_of(0, lowest - from.y), 0), reach,
                          reach - profile->tolerance.graze, 0}};
    if (!am_view_cast(&mover->view, &ray)) return false;
    *height = ray.touch.gap.point.y;
    return is_walkable(mover, &ray.touch) ||
           (ray.touch.gap.feature == FEATURE_EDGE && !is_character(&ray.touch));
}

/* The nearest ground beside the axis. Its distance is ENDLESS if there is none. */
static Gap nearest_brink(Mover *mover, double lowest) {
    Vec3 half = vec3(0, max_of(0, mover->feet.y - lowest) / 2, 0);
    Probe axis = {half, v_sub(mover->feet, half), 2 * mover->profile->settings.radius};
    Gap nearest = {.distance = ENDLESS};
    Cursor cursor;
    am_view_find(&mover->view, probe_box(&axis), ENDLESS, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, axis.half, axis.centre, axis.reach, &gap)) continue;
        if (gap.distance <= 0 || fabs(gap.normal.y) > BRINK_RISE) continue;
        nearest = gap;
        axis.reach = gap.distance;
    }
    return nearest;
}

static void guarded_stride(Mover *mover, Slide *slide, Vec3 stride, WalkMethod *walk) {
    const Profile *profile = mover->profile;
    double tolerance = profile->tolerance.height;
    double slope_drop = length_in_plan(stride) * profile->slope_sine / profile->walkable_rise;
    double drop =
        max_of(mover->stance->step, min_of(slope_drop, profile->settings.radius)) + 2 * tolerance;
    /* A body that already hangs over a drop may stay as far out as it is. */
    double height;
    double overhang = 0;
    if (!ground_under_axis(mover, mover->feet.y - 2 * profile->settings.radius - drop, &height)) {
        height = mover->support.base;
        overhang = nearest_brink(mover, height - drop).distance;
    }

    Checkpoint start = am_checkpoint(mover);
    HalfSpaces walls = slide->walls;
    HalfSpaces brinks = {0};
    uint32_t slides = mover->slides_left;
    for (int tries = 0; tries < MOST_BRINKS; tries++) {
        walk(mover, slide, am_leg_on_plane(mover, &brinks, (HalfSpace){UPWARD, 0}, stride));
        am_find_ground(mover, slide);
        double found;
        if (ground_under_axis(mover, height - drop, &found)) return;
        Gap brink = nearest_brink(mover, height - drop);
        if (mover->grounded && overhang > 0 &&
            brink.distance <= overhang + profile->tolerance.clear)
            return;

        Vec3 moved = v_sub(mover->feet, start.feet);
        am_go_back(mover, &start);
        slide->walls = walls;
        mover->slides_left = slides;
        if (brink.distance == ENDLESS) return;
        Vec3 inward = v_unit(v_neg(in_plan(brink.normal)));
        double excess =
            (brink.distance - min_of(overhang, brink.distance)) * length_in_plan(brink.normal);
        am_half_spaces_add(&brinks, inward, min_of(0, v_dot(inward, moved) + excess));
    }
}

void am_walk_guarded(Mover *mover, Slide *slide, Vec3 plan, WalkMethod *walk) {
    double strides = ceil(length_in_plan(plan) / longest_stride(mover));
    for (int taken = 0; taken < min_of(strides, MOST_GUARDED_STRIDES) && mover->slides_left > 0;
         taken++) {
        Vec3 before = mover->feet;
        if (!mover->grounded) {
            am_slide(mover, slide, v_scale(plan, 1 - taken / strides));
            return;
        }
        guarded_stride(mover, slide, v_scale(plan, 1 / strides), walk);
        if (!is_a_leg(mover, v_sub(mover->feet, before))) return;
    }
}
