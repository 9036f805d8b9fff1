#include "oracle/grid.h"

#include <stdlib.h>

#include "peers/peer.h"

static const double MOST_CELLS_A_SIDE = 200;

/* Inclusive. */
typedef struct CellRange {
    size_t first[3], size[3], count;
} CellRange;

static CellRange cells_under(const Grid *grid, amble_aabb box) {
    Vec min = sub(box.min, grid->bounds.min), max = sub(box.max, grid->bounds.min);
    const double lows[3] = {min.x, min.y, min.z}, highs[3] = {max.x, max.y, max.z};
    CellRange range = {.count = 1};
    for (int axis = 0; axis < 3; axis++) {
        double last = (double)grid->cells[axis] - 1;
        range.first[axis] = (size_t)fmin(last, fmax(0, lows[axis] / grid->cell_size));
        range.size[axis] =
            (size_t)fmin(last, fmax(0, highs[axis] / grid->cell_size)) - range.first[axis] + 1;
        range.count *= range.size[axis];
    }
    return range;
}

static size_t cell_of(const Grid *grid, const CellRange *range, size_t index) {
    size_t x = range->first[0] + index % range->size[0];
    size_t y = range->first[1] + index / range->size[0] % range->size[1];
    size_t z = range->first[2] + index / range->size[0] / range->size[1];
    return (z * grid->cells[1] + y) * grid->cells[0] + x;
}

/* A counting sort: each start is first the end of its cell, and moves down as the cell fills. */
static void fill_cells(Grid *grid) {
    size_t total = grid->cells[0] * grid->cells[1] * grid->cells[2];
    grid->cell_starts = new_array(total + 1, sizeof *grid->cell_starts);
    for (size_t i = 0; i < grid->count; i++) {
        CellRange range = cells_under(grid, grid->entries[i].bounds);
        for (size_t k = 0; k < range.count; k++) grid->cell_starts[cell_of(grid, &range, k)]++;
    }
    for (size_t cell = 0; cell < total; cell++)
        grid->cell_starts[cell + 1] += grid->cell_starts[cell];
    grid->members = new_array(grid->cell_starts[total], sizeof *grid->members);
    for (size_t i = 0; i < grid->count; i++) {
        CellRange range = cells_under(grid, grid->entries[i].bounds);
        for (size_t k = 0; k < range.count; k++)
            grid->members[--grid->cell_starts[cell_of(grid, &range, k)]] = (uint32_t)i;
    }
}

Grid grid_make(const Level *level) {
    Grid grid = {.count = level->triangle_count, .bounds = level_bounds(level)};
    grid.entries = new_array(grid.count, sizeof *grid.entries);
    grid.found = new_array(grid.count, sizeof(const Triangle *));
    for (size_t i = 0; i < grid.count; i++) {
        Vec first = level_vertex(level, level->indices[3 * i]);
        Vec second = level_vertex(level, level->indices[3 * i + 1]);
        Vec third = level_vertex(level, level->indices[3 * i + 2]);
        grid.entries[i].triangle = triangle_make(first, second, third);
        grid.entries[i].bounds = (amble_aabb){lowest(first, lowest(second, third)),
                                              highest(first, highest(second, third))};
    }
    Vec size = sub(grid.bounds.max, grid.bounds.min);
    grid.cell_size = fmax(1, fmax(size.x, fmax(size.y, size.z)) / MOST_CELLS_A_SIDE);
    grid.cells[0] = 1 + (size_t)(size.x / grid.cell_size);
    grid.cells[1] = 1 + (size_t)(size.y / grid.cell_size);
    grid.cells[2] = 1 + (size_t)(size.z / grid.cell_size);
    fill_cells(&grid);
    return grid;
}

void grid_free(Grid *grid) {
    free(grid->entries);
    free(grid->cell_starts);
    free(grid->members);
    free((void *)grid->found);
}

static bool boxes_meet(amble_aabb a, amble_aabb b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

size_t grid_search(Grid *grid, Vec from, Vec to, double reach) {
    Vec margin = {reach, reach, reach};
    amble_aabb box = {sub(lowest(from, to), margin), add(highest(from, to), margin)};
    CellRange range = cells_under(grid, box);
    size_t count = 0;
    grid->searches++;
    for (size_t k = 0; k < range.count; k++) {
        size_t cell = cell_of(grid, &range, k);
        for (size_t i = grid->cell_starts[cell]; i < grid->cell_starts[cell + 1]; i++) {
            GridEntry *entry = &grid->entries[grid->members[i]];
            if (entry->last_search != grid->searches && boxes_meet(entry->bounds, box))
                grid->found[count++] = &entry->triangle;
            entry->last_search = grid->searches;
        }
    }
    return count;
}

double grid_clearance(Grid *grid, Vec feet, double limit) {
    Vec foot = raised(feet, BODY_RADIUS), head = raised(feet, BODY_HEIGHT - BODY_RADIUS);
    double least = BODY_RADIUS + limit;
    size_t count = grid_search(grid, foot, head, least);
    for (size_t i = 0; i < count; i++)
        least = fmin(least, triangle_segment_distance(grid->found[i], foot, head));
    return least - BODY_RADIUS;
}

const Triangle *grid_first_crossed(Grid *grid, Vec from, Vec to) {
    const double rounding = 1e-6;
    const Triangle *first = NULL;
    double earliest = INFINITY;
    size_t count = grid_search(grid, from, to, rounding);
    for (size_t i = 0; i < count; i++) {
        double share = triangle_crossing(grid->found[i], from, to);
        if (share < 0 || share >= earliest) continue;
        earliest = share;
        first = grid->found[i];
    }
    return first;
}
