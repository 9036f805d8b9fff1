/* Finding what holds the body up. */
#include "mover/stages.h"

/* The least rise of a ledge's side that a grounded body can stay on, and that a falling one can
 * land on. The first only has to be below the foot's widest part; the second has to look like a
 * landing. */
static const double LEAST_FOOTHOLD = 0.005;
static const double LEAST_LANDING = 0.25;

/* Settling may slide this share of the radius beyond where the move could have gone. More is a
 * fall. */
static const double LONGEST_SKID = 1.0 / 30;

/* Normals nearer than this, as 1 - cosine, are those of one contact that was found twice. */
static const double SAME_NORMAL = 1e-9;

enum { MOST_SETTLE_SLIDES = 6 };

/* Steep faces are never ground to a flyer. It would walk up them, and its next move, which starts
 * in the air, would slide it back down. */
static bool needs_footholds(const Mover *mover) { return !mover->request->no_snap; }

void am_stand_on(Mover *mover, const Touch *touch) {
    Support *support = &mover->support;
    mover->ground = *touch;
    mover->grounded = mover->rested = true;
    mover->overshoot = mover->step_overshoot = 0;
    support->normal = support->face = touch->gap.normal;
    support->base = touch->gap.point.y;
    support->on_edge = touch->gap.feature == FEATURE_EDGE;
    support->on_ledge = false;
    if (!support->on_edge) return;
    Vec3 steepest;
    support->face = am_view_top_face(&mover->view, &mover->ground, mover->profile->tolerance.height,
                                     1, &steepest);
}

void am_stand_on_ledge(Mover *mover, const Touch *touch, double top) {
    am_stand_on(mover, touch);
    mover->support.on_ledge = true;
    mover->support.base = max_of(top, mover->support.base);
}

/* The ledge test depends on the height that it starts from, so it might not agree with itself. */
static bool is_still_on_its_ledge(const Mover *mover, const Touch *touch) {
    double tolerance = mover->profile->tolerance.clear;
    return mover->grounded && mover->support.on_ledge &&
           v_length2(mover->feet) <= tolerance * tolerance &&
           v_dot(touch->gap.normal, mover->support.normal) > 1 - SAME_NORMAL;
}

bool am_try_to_stand(Mover *mover, const Touch *touch) {
    if (is_walkable(mover, touch)) {
        if (mover->grounded && am_lip_is_too_high(mover, touch)) return false;
        am_stand_on(mover, touch);
        return true;
    }
    if (!needs_footholds(mover)) return false;
    const Gap *gap = &touch->gap;
    bool holds = mover->grounded ? gap->normal.y > LEAST_FOOTHOLD
                                 : gap->normal.y > LEAST_LANDING && gap->feature == FEATURE_EDGE;
    double limit = min_of(mover->support.base, gap->point.y) + mover->stance->step;
    double top = mover->support.base;
    if (!is_still_on_its_ledge(mover, touch) &&
        (!holds || !am_find_ledge(mover, touch, limit, &top)))
        return false;
    am_stand_on_ledge(mover, touch, top);
    return true;
}

/* Accounts for height lost in coming down onto the ground. */
static void note_drop(Mover *mover, double drop) {
    mover->stepped -= min_of(drop, mover->step_overshoot);
    mover->snapped += max_of(0, drop - mover->overshoot);
    mover->overshoot = mover->step_overshoot = 0;
}

bool am_stand_in_groove(Mover *mover, const HalfSpaces *walls, const Touch *touch, double lowest) {
    Vec3 way;
    if (walls->count < 2 || !needs_footholds(mover)) return false;
    if (!am_half_spaces_nearest(walls, v_neg(UPWARD), 4 * DBL_EPSILON, &way)) way = v_all(0);
    if (v_length(way) > mover->profile->slope_sine) return false;
    Touch groove = *touch;
    groove.gap.normal = v_unit(v_add(UPWARD, way));
    groove.gap.feature = FEATURE_FACE;
    am_stand_on(mover, &groove);
    mover->support.base = lowest;
    return true;
}

/* How a way down went. */
typedef struct Descent {
    double free_fall; /* how far it went straight down */
    Touch holder;     /* the last steep contact below the body */
} Descent;

static bool come_down(Mover *mover, double depth, Descent *descent) {
    HalfSpaces walls;
    walls.count = 0;
    double lowest = ENDLESS;
    bool on_character = false;
    for (int slides = 0; slides < MOST_SETTLE_SLIDES; slides++) {
        Vec3 leg = am_leg_in_air(mover, &walls, vec3(0, -depth, 0));
        Cast cast;
        cast_begin(&cast, mover, leg);
        if (walls.count) cast_hint(&cast, walls.items[walls.count - 1].normal);
        bool hit = am_view_cast(&mover->view, &cast);
        if (slides == 0) descent->free_fall = depth * cast.time;
        if (!hit) return false;
        Vec3 moved = v_scale(leg, cast.time);
        advance_feet(mover, moved);
        if (am_try_to_stand(mover, &cast.touch)) return true;

        depth *= 1 - cast.time;
        am_leave_walls(mover, &walls, moved);
        am_half_spaces_add(&walls, cast.touch.gap.normal, 0);
        on_character |= is_character(&cast.touch);
        if (cast.touch.gap.normal.y > LEAST_FOOTHOLD || slides == 0) {
            descent->holder = cast.touch;
            lowest = min_of(lowest, cast.touch.gap.point.y);
        }
        if (!on_character && am_stand_in_groove(mover, &walls, &descent->holder, lowest))
            return true;
    }
    return false;
}

/* Whether sliding down from `from` may stand. One that adds to the move is a short fall down a
 * steep face, which is reported as a wall. */
static bool allow_skid(Mover *mover, const Slide *slide, Vec3 from, const Touch *face) {
    if (from.x == mover->feet.x && from.z == mover->feet.z) return true;
    double gone =
        length_in_plan(v_sub(mover->feet, slide->start)) - mover->profile->tolerance.clear;
    if (gone <= length_in_plan(v_sub(from, slide->start))) return true;
    double skid = length_in_plan(v_sub(mover->feet, from));
    if (gone > slide->asked && skid > LONGEST_SKID * mover->profile->settings.radius) return false;
    mover->wall = true;
    am_add_contact(mover, AMBLE_CONTACT_WALL, face);
    return true;
}

bool am_settle(Mover *mover, const Slide *slide) {
    const Profile *profile = mover->profile;
    double depth = 0;
    if (slide->snaps)
        depth = max_of(profile->settings.ground_probe,
                       mover->grounded ? profile->settings.snap_distance : 0);
    depth +=
        mover->overshoot + (mover->grounded ? profile->tolerance.height : profile->tolerance.clear);

    Checkpoint before = am_checkpoint(mover);
    Descent descent;
    bool landed =
        come_down(mover, depth, &descent) && allow_skid(mover, slide, before.feet, &descent.holder);
    if (!landed) {
        /* Height that came from following ground which then fell away would be a hop. */
        am_go_back(mover, &before);
        advance_feet(mover, vec3(0, -min_of(descent.free_fall, before.overshoot), 0));
    }
    mover->overshoot = before.overshoot;
    mover->step_overshoot = before.step_overshoot;
    note_drop(mover, before.feet.y - mover->feet.y);
    return landed;
}

void am_find_ground(Mover *mover, const Slide *slide) {
    if (mover->rested) return;
    bool found;
    bool decided = mover->profile->settings.solver == AMBLE_SOLVER_DISCRETE &&
                   am_find_ground_discrete(mover, &found);
    mover->grounded = decided ? found : am_settle(mover, slide);
    mover->overshoot = mover->step_overshoot = 0;
}
