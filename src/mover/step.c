/* Telling a ledge from a wall. The probe goes up, in and down, but it is only a question: the body
 * itself then climbs at the move's own pace. */
#include "mover/stages.h"

/* How far short of an edge the probe comes down, as a share of the furthest at which the edge is
 * still walkable. The first suits a level ledge, and needs the least room; the others, a rounded
 * one. */
static const double LANDING_OFFSETS[] = {0.95, 0.475, -0.05};

/* The probe comes down with only this share of its skin, or it would catch on nearly upright walls.
 */
static const double DROP_SKIN = 0.1;

/* The ball that feels for a side above the limit, in radii: too small to reach across any tread. */
static const double SIDE_SPOT = 0.003;

/* How many times a probe that has flown over a low ridge comes back nearer. */
enum { RIDGE_RETRIES = 3 };

typedef enum Landing { LANDING_WALKABLE, LANDING_STEEP, LANDING_TOO_HIGH, LANDING_NONE } Landing;

/* Moves a cast's body by `delta`, with one slide, and returns how far it got. */
static Vec3 probe_along(Mover *mover, Cast *cast, Vec3 delta, bool *blocked) {
    Vec3 start = cast->sweep.from;
    *blocked = false;
    for (int slides = 0; slides < 2; slides++) {
        cast->sweep.delta = delta;
        bool hit = am_view_cast(&mover->view, cast);
        cast->sweep.from = v_along(cast->sweep.from, delta, cast->time);
        if (!hit) break;
        Vec3 normal = cast->touch.gap.normal;
        if (delta.y == 0) normal = v_unit(in_plan(normal));
        Vec3 slid = v_across(delta, normal);
        /* Nearly head on, a slide would only lead somewhere else. */
        *blocked = slides == 1 || v_length2(slid) < v_length2(delta) / 16;
        if (*blocked) break;
        delta = v_scale(slid, 1 - cast->time);
    }
    return v_sub(cast->sweep.from, start);
}

/* One ledge test in progress. */
typedef struct LedgeProbe {
    Cast raised;            /* the body, with its foot as high as a step */
    double raise;           /* of the foot */
    double lifted;          /* of the head, where the body was too short to keep it still */
    double lowest, highest; /* the heights between which a ledge's top may be */
} LedgeProbe;

static void raise_probe(Mover *mover, double limit, LedgeProbe *probe) {
    cast_begin(&probe->raised, mover, v_all(0));
    double raise = max_of(0, limit + mover->profile->settings.skin - mover->feet.y);
    probe->raise = min_of(raise, 2 * mover->stance->half.y);
    raise_foot(&probe->raised, probe->raise);
    probe->lifted = 0;
    if (raise == probe->raise) return;
    bool blocked;
    probe->lifted =
        probe_along(mover, &probe->raised, vec3(0, raise - probe->raise, 0), &blocked).y;
    probe->raise += probe->lifted;
}

static Landing land_probe(Mover *mover, const LedgeProbe *probe, const Cast *ahead, double *top) {
    const Profile *profile = mover->profile;
    double margin = max_of(profile->settings.skin, profile->reach / 100) * (1 - DROP_SKIN);
    Cast drop = *ahead;
    drop.sweep.reach -= margin;
    drop.sweep.graze -= margin;
    drop.sweep.give = 0;
    drop.sweep.delta = vec3(0, -(probe->raise + margin), 0);
    if (!am_view_cast(&mover->view, &drop)) return LANDING_NONE;
    *top = drop.touch.gap.point.y;
    if (*top < probe->lowest) return LANDING_NONE;
    if (*top > probe->highest) return LANDING_TOO_HIGH;
    if (!is_walkable(mover, &drop.touch)) return LANDING_STEEP;

    double feet_rise =
        probe->raise + drop.sweep.delta.y * drop.time + margin / drop.touch.gap.normal.y;
    double headroom = feet_rise - probe->lifted;
    if (headroom <= 0) return LANDING_WALKABLE;
    Cast head = *ahead;
    bool blocked;
    double free = probe_along(mover, &head, vec3(0, headroom, 0), &blocked).y;
    return !blocked || free >= headroom - profile->tolerance.height ? LANDING_WALKABLE
                                                                    : LANDING_STEEP;
}

/* Whether a face goes on past the limit, which spares most sloping walls the probe. */
static bool side_outgrows(Mover *mover, const Gap *side, double outward, double highest) {
    double size = SIDE_SPOT * mover->profile->settings.radius;
    double rise = highest + 2 * size - side->point.y;
    Vec3 uphill = v_scale(in_plan(side->normal), -side->normal.y / (outward * outward));
    Probe spot = {v_all(0), v_along(side->point, v_add(uphill, UPWARD), rise), size};
    spot.centre = v_along(spot.centre, side->normal, size / 2);
    Touch found;
    return side->feature == FEATURE_FACE && am_view_deepest(&mover->view, &spot, &found);
}

static bool probe_ledge(Mover *mover, const Touch *touch, double limit, double *top) {
    const Profile *profile = mover->profile;
    Vec3 normal = touch->gap.normal;
    double outward = length_in_plan(normal);
    LedgeProbe probe;
    double contact = mover->feet.y + profile->solid - profile->reach * max_of(normal.y, 0);
    probe.lowest = contact - profile->tolerance.height;
    probe.highest = limit + profile->tolerance.height;
    if (max_of(contact, touch->gap.point.y) > probe.highest) return false;
    if (is_character(touch) || normal.y < -UPRIGHT_RISE || outward == 0) return false;
    if (side_outgrows(mover, &touch->gap, outward, probe.highest)) return false;
    raise_probe(mover, probe.highest, &probe);

    Vec3 inward = v_scale(in_plan(normal), -1 / outward);
    /* A sloping side needs this much more to reach the limit. */
    double run = touch->gap.feature == FEATURE_EDGE
                     ? 0
                     : (probe.highest - contact) * max_of(normal.y, 0) / outward;
    bool box = core_is_box(mover->stance->half);
    for (size_t offset = 0, retries = 0; offset < sizeof LANDING_OFFSETS / sizeof(double);) {
        double short_by =
            box ? -profile->reach : LANDING_OFFSETS[offset] * profile->solid * profile->slope_sine;
        Cast ahead = probe.raised;
        bool blocked;
        Vec3 gone = probe_along(
            mover, &ahead, v_scale(inward, profile->reach * outward - short_by + run), &blocked);
        if (v_dot(gone, inward) <= profile->tolerance.clear) return false;
        Landing landing = land_probe(mover, &probe, &ahead, top);
        if (landing == LANDING_WALKABLE) return true;
        if (landing == LANDING_TOO_HIGH && !box) return false;
        if (landing == LANDING_STEEP && !blocked && !box) {
            offset++;
        } else if (!blocked && run > profile->tolerance.height && retries++ < RIDGE_RETRIES) {
            run /= 3;
        } else {
            return false;
        }
    }
    return false;
}

/* The probe comes nearer to things than the body does, which is no cause to doubt that it is clear.
 */
bool am_find_ledge(Mover *mover, const Touch *touch, double limit, double *top) {
    double nearest = mover->view.nearest;
    bool found = probe_ledge(mover, touch, limit, top);
    mover->view.nearest = nearest;
    return found;
}

bool am_lip_is_too_high(Mover *mover, const Touch *touch) {
    const Profile *profile = mover->profile;
    double limit = mover->support.base + mover->stance->step + profile->tolerance.height;
    if (touch->gap.feature != FEATURE_EDGE || touch->gap.point.y <= limit) return false;
    /* A ridge between slopes is no steeper than they are; a lip is steeper than the top behind it.
     */
    Touch copy = *touch;
    Vec3 steepest;
    am_view_top_face(&mover->view, &copy, profile->tolerance.height, profile->walkable_rise,
                     &steepest);
    return steepest.y > touch->gap.normal.y;
}

/* Goes straight up, and on along an overhang for no further in plan than `most_drift`. */
static Vec3 lift_body(Mover *mover, double height, double most_drift) {
    Cast cast;
    cast_begin(&cast, mover, vec3(0, height, 0));
    if (!am_view_cast(&mover->view, &cast)) return cast.sweep.delta;
    Vec3 straight = vec3(0, height * cast.time, 0);
    Vec3 along = v_across(vec3(0, height - straight.y, 0), cast.touch.gap.normal);
    if (length_in_plan(along) > most_drift)
        along = v_scale(along, most_drift / length_in_plan(along));
    cast.sweep.from.y += straight.y;
    cast.sweep.delta = along;
    am_view_cast(&mover->view, &cast);
    return v_along(straight, along, cast.time);
}

Vec3 am_climb(Mover *mover, const Touch *touch, double top, Vec3 rest) {
    if (touch->gap.normal.y > UPRIGHT_RISE) {
        am_stand_on_ledge(mover, touch, top);
        return rest;
    }
    double left = length_in_plan(rest);
    /* A body that is being pushed meets only what is still, but must not rise through its pusher.
     */
    Selection before = mover->view.selection;
    if (before.no_moving)
        am_view_select(&mover->view, (Selection){.also_hidden = before.also_hidden});
    Vec3 lift = lift_body(mover, top + mover->profile->settings.skin - mover->feet.y, left);
    if (before.no_moving) am_view_select(&mover->view, before);
    advance_feet(mover, lift);
    mover->support = (Support){.normal = UPWARD, .face = UPWARD, .base = top};
    mover->overshoot += lift.y;
    mover->step_overshoot += lift.y;
    mover->stepped += lift.y;
    double drift = length_in_plan(lift);
    return drift > 0 ? v_scale(rest, max_of(0, 1 - drift / left)) : rest;
}
