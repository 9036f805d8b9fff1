/* What lies inside a mesh's solids, going by the winding of their faces. */
#ifndef CLI_EXPLORE_SOLIDS_H
#define CLI_EXPLORE_SOLIDS_H

#include "explore/site.h"

/* The directions in plan in which a place is looked at. One may differ, for a door or a crack. */
enum { BEARINGS = 8 };

/* Off the axes and diagonals, along which a ray would run into corners and seams. */
static inline amble_vec3 bearing(const Site *site, int number) {
    return site_heading(site, (number + 0.4) / BEARINGS);
}

/* A copy of the level with each face moved outwards by its own small amount. Where two faces
 * coincide, a ray would meet only one; here it meets both. Destroy the world in either case. */
bool solids_build(const Site *site, amble_world **solids, Problem *problem);

bool solids_bury(const Site *site, const amble_world *solids, amble_vec3 point);

#endif
