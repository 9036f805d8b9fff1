/* The benchmark's own levels. Each is the same on every machine, and is walled in. */
#ifndef BENCH_GENERATE_H
#define BENCH_GENERATE_H

#include "level/level.h"

/* Square lots of 12 m, each with a room, stairs, ramps or pillars: about 120 triangles a lot. */
Level generate_town(uint32_t lots_a_side);

/* Rolling ground in cells of 1 m from the origin, steep in places: two triangles a cell. */
Level generate_hills(uint32_t cells_a_side);
double hill_height(double x, double z);

/* A floor strewn with tilted slabs that cut through each other. */
Level generate_rubble(void);

#endif
