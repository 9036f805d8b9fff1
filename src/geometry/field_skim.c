/* How far a thin sweep may go along a surface that it skims.
 *
 * Its own clearance is next to nothing there. But a point further out is the centre of a large
 * empty ball that rests on the same surface, and whatever stands in the way cuts into that ball. */
#include "geometry/field_source.h"

/* A step is at most this share of the ball's radius, so that it crosses no sheet that leaves the
 * surface at over 7 degrees. A ball that lacks the second share of its radius has been cut. */
#define STEP_OF_BALL (1.0 / 16)
#define CUT_OF_BALL (1.0 / 1024)
/* The sine of the angle up to which a surface runs along the path. */
#define ALONG_PATH 0.01

static bool runs_along(const Sweep *sweep, Vec3 normal) {
    return fabs(v_dot(normal, v_unit(sweep->delta))) < ALONG_PATH;
}

/* Away from the surface, or from both sides of a crease. It keeps its aim where something else is
 * too near to tell. */
static void aim_ball(const Field *field, const Sweep *sweep, Vec3 centre, Vec3 gradient,
                     Skim *skim) {
    Vec3 normal = v_unit(gradient);
    if (!runs_along(sweep, normal)) return;
    Vec3 above = v_along(centre, normal, max_of(skim->slack, skim->lift * STEP_OF_BALL));
    Vec3 other = v_unit(am_field_least(field, sweep->half, above, -DBL_MAX).gradient);
    if (!runs_along(sweep, other)) return;
    skim->out = v_unit(v_across(v_add(normal, other), v_unit(sweep->delta)));
    skim->rate = v_dot(gradient, skim->out);
}

double am_field_skim(const Field *field, const Sweep *sweep, Vec3 centre, const FieldSample *here,
                     Skim *skim) {
    aim_ball(field, sweep, centre, here->gradient, skim);
    double clear = max_of(here->value - sweep->reach, 0);
    skim->lift = clamp(2 * skim->lift, skim->least, v_length(sweep->delta));
    for (; skim->rate > 0 && skim->lift >= skim->least; skim->lift /= 2) {
        Vec3 middle = v_along(centre, skim->out, skim->lift);
        double value = v_is_zero(sweep->half)
                           ? am_field_value_at(field, middle)
                           : am_field_least(field, sweep->half, middle, -DBL_MAX).value;
        double radius = skim->rate * skim->lift;
        if (here->value + radius - value > min_of(skim->slack, radius * CUT_OF_BALL)) continue;
        return max_of(min_of(radius * STEP_OF_BALL, sqrt(2 * radius * (clear + skim->slack))),
                      skim->least);
    }
    return skim->least;
}
