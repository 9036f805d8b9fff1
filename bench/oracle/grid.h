/* A level's triangles in a uniform grid, for the oracle and the search for spawns. */
#ifndef BENCH_GRID_H
#define BENCH_GRID_H

#include "level/level.h"
#include "oracle/triangle.h"

typedef struct GridEntry {
    Triangle triangle;
    amble_aabb bounds;
    uint64_t last_search; /* so that a search finds it once, however many cells hold it */
} GridEntry;

typedef struct Grid {
    GridEntry *entries;
    size_t count;
    amble_aabb bounds;
    double cell_size;
    size_t cells[3];
    size_t *cell_starts; /* into `members`; one more than there are cells */
    uint32_t *members;
    const Triangle **found;
    uint64_t searches;
} Grid;

Grid grid_make(const Level *level);
void grid_free(Grid *grid);

/* Fills `found` with the triangles whose boxes come within `reach` of the box round a segment, and
 * returns how many there are. */
size_t grid_search(Grid *grid, Vec from, Vec to, double reach);

/* The gap between the body and the level, up to `limit`. Below zero it is a depth. */
double grid_clearance(Grid *grid, Vec feet, double limit);

/* The first triangle that a segment passes through, or null. */
const Triangle *grid_first_crossed(Grid *grid, Vec from, Vec to);

#endif
