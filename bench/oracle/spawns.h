/* Finds places to stand in a level, without asking any peer. */
#ifndef BENCH_SPAWNS_H
#define BENCH_SPAWNS_H

#include "oracle/grid.h"

/* Feet just over walkable ground and clear of the level, spread evenly by area. Null if the level
 * has too few such places. Free them with free(). */
Vec *find_spawns(Grid *grid, size_t count);

#endif
