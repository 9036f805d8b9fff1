/* The ledge guard: a stride that would take the body's axis over a deep drop is taken again along
 * the brink. */
#include "mover/stages.h"

enum { MOST_BRINKS = 4 };

/* Ground that is more below the axis than beside it, by this rise, is the bottom of the drop. */
static const double BRINK_RISE = 0.9;

/* What is under the body's axis. */
typedef struct Footing {
    bool found;
    double height;
    Vec3 downhill; /* in plan, of a steep face right under it; else zero */
} Footing;

/* Looks down the axis for ground, as far as the height `lowest`. The look runs down steep faces,
 * which may be only the bevel of a kerb. */
static Footing footing_under_axis(Mover *mover, double lowest) {
    const Profile *profile = mover->profile;
    Vec3 from =
        v_add(mover->feet, vec3(0, min_of(profile->settings.radius, mover->stance->middle), 0));
    double reach = profile->tolerance.height;
    Footing footing = {0};
    HalfSpaces faces = {0};
    for (int slides = 0; slides < MOST_BRINKS && from.y > lowest; slides++) {
        Vec3 way = am_leg_in_air(mover, &faces, vec3(0, -profile->settings.radius, 0));
        footing.found = v_length(way) <= profile->settings.radius * profile->slope_sine;
        if (footing.found) break;
        way = v_scale(way, (lowest - from.y) / way.y);
        Cast ray = {.sweep = {v_all(0), from, way, reach, reach - profile->tolerance.graze, 0}};
        if (!am_view_cast(&mover->view, &ray) || is_character(&ray.touch)) break;
        footing.height = ray.touch.gap.point.y;
        footing.found = is_walkable(mover, &ray.touch) || ray.touch.gap.feature == FEATURE_EDGE;
        if (footing.found) break;
        if (slides == 0) footing.downhill = in_plan(ray.touch.gap.normal);
        from = v_along(from, way, ray.time);
        am_half_spaces_add(&faces, ray.touch.gap.normal, 0);
    }
    return footing;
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

/* A slope has no edge to measure, so it turns a stride by how it falls where the stride would have
 * ended, `beyond` its start. On a spur, the slope ahead of the turned stride may turn it back. */
static bool passed_tip_of_spur(Mover *mover, Vec3 beyond, Vec3 stride, Vec3 moved, double lowest,
                               Vec3 *downhill) {
    Vec3 feet = mover->feet;
    mover->feet = v_add(feet, beyond);
    Footing ahead = footing_under_axis(mover, lowest);
    mover->feet = feet;
    *downhill = ahead.downhill;
    return !ahead.found && !v_is_zero(ahead.downhill) &&
           v_dot(v_across(stride, v_unit(ahead.downhill)), moved) < 0;
}

/* The brinks that turn it go into `brinks`. False if no try kept it over ground. */
static bool guarded_stride(Mover *mover, Slide *slide, Vec3 stride, WalkMethod *walk,
                           HalfSpaces *brinks) {
    const Profile *profile = mover->profile;
    double tolerance = profile->tolerance.height;
    double slope_drop = length_in_plan(stride) * profile->slope_sine / profile->walkable_rise;
    double drop =
        max_of(mover->stance->step, min_of(slope_drop, profile->settings.radius)) + 2 * tolerance;
    /* A body that already hangs over a drop may stay as far out as it is. */
    Footing footing =
        footing_under_axis(mover, mover->feet.y - 2 * profile->settings.radius - drop);
    double lowest = (footing.found ? footing.height : mover->support.base) - drop;
    double overhang = footing.found ? 0 : nearest_brink(mover, lowest).distance;

    Checkpoint start = am_checkpoint(mover);
    HalfSpaces walls = slide->walls;
    uint32_t slides = mover->slides_left;
    uint32_t contacts = mover->character->contacts.count;
    bool wall = mover->wall, ceiling = mover->ceiling;
    Vec3 onto_slope = v_all(0); /* the first try, if a slope turned it */
    for (int tries = 0; tries < MOST_BRINKS; tries++) {
        walk(mover, slide, am_leg_on_plane(mover, brinks, (HalfSpace){UPWARD, 0}, stride));
        am_find_ground(mover, slide);
        footing = footing_under_axis(mover, lowest);
        Vec3 moved = v_sub(mover->feet, start.feet);
        if (footing.found &&
            (v_is_zero(onto_slope) ||
             !passed_tip_of_spur(mover, onto_slope, stride, moved, lowest, &footing.downhill)))
            return true;
        Gap brink = footing.found ? (Gap){.distance = ENDLESS} : nearest_brink(mover, lowest);
        if (mover->grounded && overhang > 0 &&
            brink.distance <= overhang + profile->tolerance.clear)
            return true;

        am_go_back(mover, &start);
        slide->walls = walls;
        mover->slides_left = slides;
        mover->character->contacts.count = contacts;
        mover->wall = wall;
        mover->ceiling = ceiling;
        if (brink.distance == ENDLESS) {
            if (v_is_zero(footing.downhill)) return false;
            am_half_spaces_add(brinks, v_unit(v_neg(footing.downhill)), 0);
            if (tries == 0) onto_slope = moved;
            continue;
        }
        Vec3 inward = v_unit(v_neg(in_plan(brink.normal)));
        double excess =
            (brink.distance - min_of(overhang, brink.distance)) * length_in_plan(brink.normal);
        am_half_spaces_add(brinks, inward, min_of(0, v_dot(inward, moved) + excess));
    }
    return false;
}

void am_walk_guarded(Mover *mover, Slide *slide, Vec3 plan, WalkMethod *walk) {
    if (!is_a_leg(mover, plan)) return;
    double strides = ceil(length_in_plan(plan) / longest_stride(mover));
    for (int taken = 0; taken < min_of(strides, MOST_STRIDES) && mover->slides_left > 0; taken++) {
        Vec3 before = mover->feet;
        if (!mover->grounded) {
            am_slide(mover, slide, v_scale(plan, 1 - taken / strides));
            return;
        }
        HalfSpaces brinks;
        brinks.count = 0;
        if (!guarded_stride(mover, slide, v_scale(plan, 1 / strides), walk, &brinks))
            am_hinder(mover, v_neg(plan));
        for (uint32_t i = 0; i < brinks.count; i++) am_hinder(mover, brinks.items[i].normal);
        if (!is_a_leg(mover, v_sub(mover->feet, before))) return;
    }
}
