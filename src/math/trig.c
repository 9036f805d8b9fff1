/* Trigonometry and exp from Taylor series on a reduced argument: slower than a C library's, but the
 * same on every platform. */
#include "math/vec.h"

/* pi / 2 and ln 2 in parts, whose leading ones are short enough to multiply by an integer exactly.
 */
static const double QUARTER_HIGH = 0x1.921fb544p+0;
static const double QUARTER_MIDDLE = 0x1.0b4611a6p-34;
static const double QUARTER_LOW = 0x1.3198a2e037073p-69;
static const double LN2_HIGH = 0x1.62e42feep-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

/* Past this the angle's own rounding is near a radian. */
static const double LARGEST_ANGLE = 1e15;

/* 1 - x^2/(k(k+1)) * (1 - x^2/((k+2)(k+3)) * ...) without its leading 1, for |x| <= pi/4. */
static double alternating_tail(double x, int first) {
    double sum = 1;
    for (int k = first + 16; k > first; k -= 2) sum = 1 - x * x / (k * (k + 1)) * sum;
    return -x * x / (first * (first + 1)) * sum;
}

static double sine_ahead(double radians, int quarters_ahead) {
    if (!is_finite(radians)) return NAN;
    if (fabs(radians) > LARGEST_ANGLE) radians = 0;
    double quarters = floor(radians * (2 / AMBLE_PI) + 0.5);
    double x =
        radians - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
    uint64_t quadrant = (uint64_t)((int64_t)quarters + quarters_ahead);
    double value = quadrant & 1 ? 1 + alternating_tail(x, 1) : x + x * alternating_tail(x, 2);
    return quadrant & 2 ? -value : value;
}

double amble_sin(double radians) { return sine_ahead(radians, 0); }

double amble_cos(double radians) { return sine_ahead(radians, 1); }

/* For t from 0 to 1. Above tan(pi/8) it is measured from pi/4, so that the series is short. */
static double arctangent(double t) {
    bool from_diagonal = t > 0.41421356237309503;
    double x = from_diagonal ? (t - 1) / (t + 1) : t;
    double sum = 0;
    for (int k = 43; k > 1; k -= 2) sum = 1.0 / k - x * x * sum;
    double angle = x - x * x * x * sum;
    return from_diagonal ? AMBLE_PI / 4 + angle : angle;
}

double amble_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    if (x == 0 && y == 0) return 0;
    double low = min_of(fabs(x), fabs(y));
    double high = max_of(fabs(x), fabs(y));
    double angle = arctangent(low == high ? 1 : low / high);
    if (fabs(y) > fabs(x)) angle = AMBLE_PI / 2 - angle;
    if (x < 0) angle = AMBLE_PI - angle;
    return y < 0 ? -angle : angle;
}

double amble_exp(double x) {
    if (isnan(x)) return NAN;
    x = clamp(x, -750, 750); /* the result is 0 or infinite well before */
    double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    double sum = 1;
    for (int k = 14; k > 0; k--) sum = 1 + rest / k * sum;
    return doublings == 0 ? sum : ldexp(sum, (int)doublings);
}
