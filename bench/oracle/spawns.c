#include "oracle/spawns.h"

#include <stdlib.h>

/* Ground of up to 37 degrees, on which a body raised by DROP is clear by more than any skin. */
static const double LEAST_UPWARD = 0.8;
static const double DROP = 0.15;
static const double CLEARANCE = 0.05;
enum { TRIES_A_SPAWN = 100 };

/* A level is first taken at its word on which way its faces point, which keeps spawns off the
 * undersides of things and out of closed solids. */
typedef enum Facing { TRUST_FACING, IGNORE_FACING } Facing;

static bool is_floor(const Triangle *triangle, Facing facing) {
    return (facing == TRUST_FACING ? triangle->normal.y : fabs(triangle->normal.y)) >= LEAST_UPWARD;
}

static bool is_inside_solid(Grid *grid, Vec feet) {
    const Triangle *above =
        grid_first_crossed(grid, feet, (Vec){feet.x, grid->bounds.max.y + 1, feet.z});
    return above && above->normal.y > 0;
}

static Vec draw_on(const Triangle *triangle, uint64_t *seed) {
    Vec on_edge = mix(triangle->corners[1], triangle->corners[2], draw_between(seed, 0, 1));
    return mix(triangle->corners[0], on_edge, sqrt(draw_between(seed, 0, 1)));
}

/* The first index whose running total exceeds `wanted`. */
static size_t index_at(const double *totals, size_t count, double wanted) {
    size_t low = 0, high = count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (totals[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool fill_spawns(Grid *grid, Facing facing, Vec *spawns, size_t count) {
    double *totals = new_array(grid->count, sizeof *totals), area = 0;
    for (size_t i = 0; i < grid->count; i++) {
        if (is_floor(&grid->entries[i].triangle, facing)) area += grid->entries[i].triangle.area;
        totals[i] = area;
    }
    uint64_t seed = 0;
    size_t found = 0;
    for (size_t tries = 0; area > 0 && found < count && tries < TRIES_A_SPAWN * count; tries++) {
        size_t index = index_at(totals, grid->count, draw_between(&seed, 0, area));
        Vec feet = raised(draw_on(&grid->entries[index].triangle, &seed), DROP);
        if (grid_clearance(grid, feet, 2 * CLEARANCE) < CLEARANCE) continue;
        if (facing == IGNORE_FACING || !is_inside_solid(grid, feet)) spawns[found++] = feet;
    }
    free(totals);
    return found == count;
}

Vec *find_spawns(Grid *grid, size_t count) {
    Vec *spawns = new_array(count, sizeof *spawns);
    if (fill_spawns(grid, TRUST_FACING, spawns, count) ||
        fill_spawns(grid, IGNORE_FACING, spawns, count))
        return spawns;
    free(spawns);
    return NULL;
}
