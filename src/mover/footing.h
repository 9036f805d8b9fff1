/* What is under the body's axis, and where the ground ends. */
#ifndef AM_MOVER_FOOTING_H
#define AM_MOVER_FOOTING_H

#include "mover/stages.h"

/* What is under the body's axis, down to the height `lowest`. */
typedef struct Footing {
    double lowest;
    bool found;
    double height;
    Vec3 downhill; /* horizontal, of a steep face right under it; else zero */
} Footing;

/* Drops a point down the axis, or down a line `aside` from it. The point runs down steep faces,
 * which may be only the bevel of a kerb. */
Footing am_find_footing(const Mover *mover, const Move *move, Vec3 aside, double lowest);

/* The nearest ground beside the axis, but for what lies ahead of the way that it `came`. Its
 * distance is ENDLESS if there is none. */
Contact am_nearest_brink(const Mover *mover, const Move *move, double lowest, Vec3 came);

#endif
