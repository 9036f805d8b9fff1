/* Searches along one variable. The caller evaluates; these choose where. */
#ifndef AM_GEOMETRY_SEARCH_H
#define AM_GEOMETRY_SEARCH_H

#include "math/vec.h"

/* Even plain halving has used up a double's digits by then. */
enum { SEARCH_STEPS = 64 };

/* A root between two places whose values differ in sign, by the Anderson-Bjorck method. */
typedef struct Bracket {
    double older, older_value;
    double newer, newer_value;
} Bracket;

static inline double bracket_width(const Bracket *bracket) {
    return fabs(bracket->newer - bracket->older);
}

/* Every fourth step halves, which bounds the work on a function with kinks or flats. */
static inline double bracket_next(const Bracket *bracket, int step) {
    double share = bracket->newer_value / (bracket->newer_value - bracket->older_value);
    if (step % 4 == 3 || !(share > 0 && share < 1)) share = 0.5;
    return bracket->newer + (bracket->older - bracket->newer) * share;
}

static inline void bracket_narrow(Bracket *bracket, double at, double value) {
    if ((value < 0) != (bracket->newer_value < 0)) {
        bracket->older = bracket->newer;
        bracket->older_value = bracket->newer_value;
    } else {
        double gain = bracket->newer_value != 0 ? 1 - value / bracket->newer_value : 0;
        bracket->older_value *= gain > 0 ? gain : 0.5;
    }
    bracket->newer = at;
    bracket->newer_value = value;
}

typedef struct Tangent {
    double at, value, slope;
} Tangent;

/* Where to look for the minimum between a falling tangent and a later, rising one. False once that
 * cannot gain `tolerance`. It takes in turn where the two cross, which is exact for a kink, and
 * where the slope would be zero, which is exact for a parabola. */
static inline bool valley_next(Tangent falling, Tangent rising, int step, double tolerance,
                               double *at) {
    double width = rising.at - falling.at;
    if (min_of(-falling.slope, rising.slope) * width <= tolerance) return false;
    double bend = rising.slope - falling.slope;
    double crossing = (falling.value - rising.value + rising.slope * width) / bend;
    double lowest = falling.value + falling.slope * crossing;
    if (fabs(min_of(falling.value, rising.value) - lowest) <= tolerance) return false;
    double offset = step % 2 ? crossing : -falling.slope * width / bend;
    *at = falling.at + (offset > 0 && offset < width ? offset : width / 2);
    return *at > falling.at && *at < rising.at;
}

#endif
