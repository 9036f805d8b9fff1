/* The triangles of a cloud's convex hull. The points are first put on a grid of 2^35 steps along
 * each side of their bounds, where every decision is exact; so no cloud can tangle it. */
#ifndef AM_GEOMETRY_QUICKHULL_H
#define AM_GEOMETRY_QUICKHULL_H

#include "base/memory.h"
#include "math/vec.h"

#define NO_INDEX UINT32_MAX

typedef struct Facet {
    uint32_t corners[3];    /* anticlockwise from outside */
    uint32_t neighbours[3]; /* across the edge that starts at each corner */
    uint32_t link;          /* the first point outside it, or the next free facet */
    bool removed;
} Facet;

typedef ARRAY(uint32_t) IndexList;

typedef struct Quickhull {
    const amble_allocator *allocator;
    uint32_t count;      /* of the cloud. A flat one is given an apex, with this index */
    uint32_t ends[2];    /* two points that are far apart, unless all are the same */
    ARRAY(Facet) facets; /* none for a line or a point */

    Vec3 *grid;
    uint32_t *next_outside; /* by point */
    uint32_t *new_facet;    /* by point: the latest facet whose first corner it is */
    uint32_t first_free;
    IndexList seen, made;
} Quickhull;

/* False if memory runs out. Either way the work is to be released. */
bool am_quickhull(Quickhull *work, const amble_allocator *allocator, const Vec3 *cloud,
                  uint32_t count);
void am_quickhull_release(Quickhull *work);

#endif
