/* The nearest point that keeps to one side of a few planes: what a slide and a push both ask for.
 */
#ifndef AM_GEOMETRY_HALF_SPACES_H
#define AM_GEOMETRY_HALF_SPACES_H

#include "math/vec.h"

enum { MOST_HALF_SPACES = 12 };

/* The points p with normal . p >= least. The normal is unit, or zero for no limit. */
typedef struct HalfSpace {
    Vec3 normal;
    double least;
} HalfSpace;

typedef struct HalfSpaces {
    uint32_t count;
    HalfSpace items[MOST_HALF_SPACES];
} HalfSpaces;

/* Returns false if it only replaced one with the same normal. When full, the oldest makes room. */
bool am_half_spaces_add(HalfSpaces *spaces, Vec3 normal, double least);

/* The point nearest to `target` that is within `slack` of being in all of them. False if none is.
 */
bool am_half_spaces_nearest(const HalfSpaces *spaces, Vec3 target, double slack, Vec3 *nearest);

#endif
