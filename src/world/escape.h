/* Ways out of overlap with whatever a view has selected. `tolerance` is how far short of its reach
 * a probe may be and still count as clear. */
#ifndef AM_WORLD_ESCAPE_H
#define AM_WORLD_ESCAPE_H

#include "world/cast.h"

typedef struct Way {
    Vec3 offset;
    uint32_t pushes; /* how many surfaces it took */
    double travel;   /* their depths, added up */
} Way;

/* The shortest translation that clears all nearby surfaces together, taking them deepest first. It
 * suits shallow overlap, and fails if there is no room within `limit`. It passes through nothing:
 * only the owners in `inside` may be touched on the way. */
bool am_way_nearby(View *view, const Probe *probe, const OwnerList *inside, double tolerance,
                   double limit, Way *way);

/* The shortest straight way out of the owners in `inside`, from any depth, along the axes and the
 * normals of what the probe is in. Ties go -X, +X, -Y, +Y, -Z, +Z in the world. It enters no other
 * selected owner, and its centre crosses no surface from outside, though with an ENDLESS limit
 * the probe counts as buried, and may pass through solids. */
bool am_way_straight(View *view, const Probe *probe, const OwnerList *inside, double tolerance,
                     double limit, Vec3 *offset);

#endif
