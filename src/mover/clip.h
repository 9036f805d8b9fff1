/* What planes leave of a displacement or a velocity. These are pure functions. It is always the
 * original that is projected, never what an earlier plane left of it, which is why a corner brings
 * a body to rest and does not shake it. `rounding` is a length too small to matter. */
#ifndef AM_MOVER_CLIP_H
#define AM_MOVER_CLIP_H

#include "geometry/half_spaces.h"

/* The nearest that the walls allow; zero if they allow nothing. */
Vec3 am_clip(const HalfSpaces *walls, Vec3 wanted, double rounding);

/* Likewise; but pressing on a steep slope neither climbs it nor slows a fall down it. */
Vec3 am_clip_in_air(const HalfSpaces *walls, Vec3 wanted, double rounding);

/* On a plane, the one whose horizontal part is nearest. Each wall counts as its crease with it. */
Vec3 am_clip_on_plane(const HalfSpaces *walls, HalfSpace plane, Vec3 wanted, double rounding);

/* How much a plane rises over the horizontal part of a displacement. */
static inline double rise_along(Vec3 normal, Vec3 along) {
    return normal.y == 1 ? 0 : -(normal.x * along.x + normal.z * along.z) / normal.y;
}

#endif
