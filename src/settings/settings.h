/* Comparing settings, and the ranges that table.inc names. */
#ifndef AM_SETTINGS_SETTINGS_H
#define AM_SETTINGS_SETTINGS_H

#include <amble/math.h>
#include <amble/settings.h>
#include <float.h>

#define RANGE_AMOUNT_MIN 0
#define RANGE_AMOUNT_MAX AMBLE_MAX_COORDINATE
#define RANGE_AMOUNT_RULE "must be a number from 0 to 1e9"

#define RANGE_POSITIVE_MIN DBL_MIN
#define RANGE_POSITIVE_MAX AMBLE_MAX_COORDINATE
#define RANGE_POSITIVE_RULE "must be above 0, and at most 1e9"

/* For what a game sets as high as it can, to mean "at once" or "no limit". */
#define RANGE_RATE_MIN 0
#define RANGE_RATE_MAX DBL_MAX
#define RANGE_RATE_RULE "must be finite, and not negative"

/* A smaller body's tolerances would be lost in the rounding of ordinary coordinates. */
#define RANGE_RADIUS_MIN 1e-6
#define RANGE_RADIUS_MAX AMBLE_MAX_COORDINATE
#define RANGE_RADIUS_RULE "must be a number from 1e-6 to 1e9"

/* With room for a right angle that was a float. */
#define RANGE_SLOPE_MIN 0
#define RANGE_SLOPE_MAX (AMBLE_PI / 2 + 1e-6)
#define RANGE_SLOPE_RULE "must be from 0 to a right angle (pi / 2 radians)"

/* Both compare bit for bit. The second looks only at the rows that are FOR_MOVER. */
bool am_settings_identical(const amble_settings *a, const amble_settings *b);
bool am_settings_same_for_mover(const amble_settings *a, const amble_settings *b);

#endif
