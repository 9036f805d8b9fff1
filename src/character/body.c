#include "character/body.h"

#include <amble/capsule.h>

/* Tolerances are stated for a body of this radius, and follow it. */
static const double USUAL_RADIUS = 0.3;

/* Float32 level data tilts a face by up to this many radians. */
static const double SLOPE_SLACK = 1e-4;

/* Even with a limit of a right angle, an upright wall is not ground. */
static const double LEAST_WALKABLE_RISE = 1e-3;

/* A box with no skin has its edges rounded by this share of its size, so that contacts have
 * normals. */
static const double LEAST_ROUNDING = 1e-5;

static Stance make_stance(const amble_settings *settings, double rounding, double height) {
    Stance stance = {.step = settings->step_height};
    if (settings->shape == AMBLE_BODY_BOX) {
        stance.middle = max_of(height / 2, rounding);
        stance.half =
            v_sub(vec3(settings->radius, stance.middle, settings->radius), v_all(rounding));
        return stance;
    }
    stance.middle = max_of(height / 2, settings->radius);
    stance.half = vec3(0, stance.middle - settings->radius, 0);
    if (settings->stepping == AMBLE_STEPPING_TWO_CAPSULE) {
        stance.step = amble_capsule_step((amble_capsule){{0, 1, 0}, settings->radius, height},
                                         settings->step_height);
    }
    return stance;
}

double am_rise_of_slope(double slope) {
    return max_of(amble_cos(slope + SLOPE_SLACK), LEAST_WALKABLE_RISE);
}

Body am_body_of(const amble_settings *settings) {
    double unit = settings->radius / USUAL_RADIUS;
    Body body = {.radius = settings->radius,
                 .skin = settings->skin,
                 .rounding = settings->radius,
                 .give = settings->skin / 2,
                 .tolerance = {1e-10 * unit, 1e-7 * unit, 4e-7 * unit, 1e-4 * unit}};
    if (settings->shape == AMBLE_BODY_BOX)
        body.rounding = max_of(0, LEAST_ROUNDING * settings->radius - settings->skin);
    body.reach = body.rounding + settings->skin;
    body.standing = make_stance(settings, body.rounding, settings->height);
    body.crouching =
        make_stance(settings, body.rounding, min_of(settings->crouch_height, settings->height));
    body.walkable_rise = am_rise_of_slope(settings->max_slope);
    body.slope_sine = sqrt(1 - body.walkable_rise * body.walkable_rise);
    body.follows_any_slope =
        (settings->snap_distance + body.tolerance.height) * body.walkable_rise >=
        settings->radius * body.slope_sine;
    return body;
}
