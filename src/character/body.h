/* What follows from a character's settings: its shape as the kernels see it (geometry/piece.h), and
 * the lengths that are small beside it. */
#ifndef AM_CHARACTER_BODY_H
#define AM_CHARACTER_BODY_H

#include <amble/settings.h>

#include "math/vec.h"

/* The body at one height. */
typedef struct Stance {
    Vec3 half;     /* of the core */
    double middle; /* the height of the centre above the feet */
    double step;   /* the step height, as the stepping method clamps it */
} Stance;

/* All follow the body's radius; the figures are for the default body. */
typedef struct Tolerances {
    double leg;    /* 1e-10: a displacement no longer than this is rounding */
    double graze;  /* 1e-7: far above rounding a million radii out, far below what anyone can see */
    double clear;  /* 4e-7: grazing and rounding never come this far, so recovery leaves them be */
    double height; /* 1e-4: what float32 level data may add to a ledge */
} Tolerances;

typedef struct Body {
    double radius, skin;
    double rounding;      /* from the core to the shape's surface */
    double reach;         /* from the core to the outside of the skin */
    double give;          /* see Sweep */
    double walkable_rise; /* the least Y of a walkable normal: the cosine of the limit */
    double slope_sine;
    bool follows_any_slope; /* its snap distance keeps it on all walkable ground at any speed */
    Tolerances tolerance;
    Stance standing, crouching;
} Body;

/* Above the feet, at some height. A crouch keeps its distance below the head, and it never leaves
 * the body. */
static inline double eye_above_feet(const Body *body, double eye_height, double height) {
    double standing = 2 * body->standing.middle;
    return max_of(min_of(eye_height, standing) - (standing - height), 0);
}

/* The least Y of a normal that is no steeper than an angle. */
double am_rise_of_slope(double slope);

/* For checked settings. */
Body am_body_of(const amble_settings *settings);

#endif
