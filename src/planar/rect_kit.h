/* What the rectangle kit's files share. Every decision is made on `start` and `start + size` as the
 * caller would compute them, so that "touching" means the same to both. */
#ifndef AM_PLANAR_RECT_KIT_H
#define AM_PLANAR_RECT_KIT_H

#include <amble/rect.h>

#include "base/error.h"
#include "math/vec.h"

/* Axis 0 is X, and axis 1 is Y. */
static inline double on_axis(amble2_vec vector, int axis) { return axis ? vector.y : vector.x; }

static inline void set_on_axis(amble2_vec *vector, int axis, double value) {
    *(axis ? &vector->y : &vector->x) = value;
}

static inline amble2_interval rect_on_axis(amble2_rect rect, int axis) {
    return (amble2_interval){on_axis(rect.corner, axis), on_axis(rect.size, axis)};
}

static inline double interval_end(amble2_interval interval) {
    return interval.start + interval.size;
}

static inline bool intervals_overlap(amble2_interval a, amble2_interval b) {
    return a.start < interval_end(b) && b.start < interval_end(a);
}

static inline bool rects_overlap_on(amble2_rect a, amble2_rect b, int axis) {
    return intervals_overlap(rect_on_axis(a, axis), rect_on_axis(b, axis));
}

static inline bool rects_overlap(amble2_rect a, amble2_rect b) {
    return rects_overlap_on(a, b, 0) && rects_overlap_on(a, b, 1);
}

/* False for NaN too. */
static inline bool interval_is_valid(amble2_interval interval) {
    return fabs(interval.start) <= AMBLE_MAX_COORDINATE && interval.size >= 0 &&
           interval.size <= AMBLE_MAX_COORDINATE;
}

#define REQUIRE_RECT(rect, field_name)                                                             \
    REQUIRE(interval_is_valid(rect_on_axis(rect, 0)) && interval_is_valid(rect_on_axis(rect, 1)),  \
            field_name, "must have finite numbers of at most 1e9, and no negative size")

/* How a moving rectangle enters a still one. */
typedef struct RectEntry {
    bool hit;
    bool at_corner; /* on both axes at once */
    int axis;
    double time;
} RectEntry;

RectEntry am_rect_entry(amble2_rect moving, amble2_vec target, amble2_rect still);

/* The corner's coordinate on an axis when `moving` touches the low (-1) or high (1) side of
 * `still`, and has not been rounded into it. */
double am_rect_beside(amble2_rect moving, amble2_rect still, int axis, double side);

/* The index of the first wall that it overlaps, or AMBLE2_NO_WALL. */
size_t am_rect_first_overlap(amble2_rect moving, const amble2_rect *walls, size_t count);

/* The nearest corner at which it touches, but overlaps, no wall; its own if there is no way out. */
amble2_vec am_rect_way_out(amble2_rect moving, const amble2_rect *walls, size_t count);

#endif
