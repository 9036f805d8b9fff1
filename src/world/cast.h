/* Sweeping a body through a view. */
#ifndef AM_WORLD_CAST_H
#define AM_WORLD_CAST_H

#include "world/view.h"

typedef struct Cast {
    Sweep sweep;
    /* Unit normals of planes that the body runs along. Pieces wholly behind one of them are
     * skipped, which only saves time. */
    Vec3 hints[2];
    uint32_t hint_count;
    /* Above 0: also look for a face that the body ends up resting on, whose normal rises this much.
     */
    double rest_rise;

    double time;    /* how much of the sweep is free, from 0 to 1 */
    double nearest; /* the least distance at which it found any piece */
    bool hit;
    bool rests; /* it hit nothing, and `contact` is such a face */
    Contact contact;
} Cast;

/* One with no hints, that asks only for a hit. It is not cleared, since it is large. */
static inline void cast_begin(Cast *cast) {
    cast->hint_count = 0;
    cast->rest_rise = 0;
}

static inline void cast_hint(Cast *cast, Vec3 normal) { cast->hints[cast->hint_count++] = normal; }

/* Whether the sweep hits anything that blocks it. Sets the fields from `time` on. */
bool am_view_cast(View *view, const Scope *scope, Cast *cast);

/* Takes a sweep of any length in stretches that are each cheap to gather. Start it zeroed. */
typedef struct Stretch {
    double end;    /* the time up to which the sweep is covered */
    double length; /* the share of the sweep that the next one tries */
} Stretch;

/* Starts a cursor on the next stretch; false when the sweep is done. A piece may be offered in
 * several. Only hits up to `stretch->end` are sure to be the first. */
bool am_view_stretch(View *view, const Scope *scope, const Sweep *sweep, Stretch *stretch,
                     Cursor *cursor);

#endif
