/* Bricks: aligned blocks of 4 x 4 x 4 cells, so that a set of a brick's cells is one 64-bit word.
 * Cell (x, y, z) is bit x + 4 z + 16 y. */
#ifndef AM_SHAPE_VOXEL_BRICK_H
#define AM_SHAPE_VOXEL_BRICK_H

#include <amble/voxels.h>

#include "math/lanes.h"

enum {
    BRICK_SHIFT = 2,
    BRICK_SIDE = 1 << BRICK_SHIFT,
    BRICK_CELLS = BRICK_SIDE * BRICK_SIDE * BRICK_SIDE
};

typedef uint64_t CellMask;

/* Inclusive. */
typedef struct CellRange {
    amble_cell min, max;
} CellRange;

/* The cells of one material in a brick. */
typedef struct MaterialCells {
    CellMask cells;
    uint16_t material;
} MaterialCells;

static inline int32_t index_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t index_max(int32_t a, int32_t b) { return a > b ? a : b; }

static inline amble_cell cell_add(amble_cell a, amble_cell b) {
    return (amble_cell){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline amble_cell cell_sub(amble_cell a, amble_cell b) {
    return (amble_cell){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline amble_cell cell_all(int32_t index) { return (amble_cell){index, index, index}; }
static inline amble_cell cell_min(amble_cell a, amble_cell b) {
    return (amble_cell){index_min(a.x, b.x), index_min(a.y, b.y), index_min(a.z, b.z)};
}
static inline amble_cell cell_max(amble_cell a, amble_cell b) {
    return (amble_cell){index_max(a.x, b.x), index_max(a.y, b.y), index_max(a.z, b.z)};
}

static inline CellRange range_common(CellRange a, CellRange b) {
    return (CellRange){cell_max(a.min, b.min), cell_min(a.max, b.max)};
}
static inline bool range_is_empty(CellRange range) {
    return range.min.x > range.max.x || range.min.y > range.max.y || range.min.z > range.max.z;
}
static inline amble_cell range_size(CellRange range) {
    return cell_add(cell_sub(range.max, range.min), cell_all(1));
}
static inline double range_volume(CellRange range) {
    amble_cell size = range_size(range);
    return (double)size.x * size.y * size.z;
}

/* Widens a range to whole aligned blocks, whose side is a power of two. */
static inline CellRange whole_blocks(CellRange range, int32_t side) {
    int32_t low = side - 1;
    return (CellRange){{range.min.x & ~low, range.min.y & ~low, range.min.z & ~low},
                       {range.max.x | low, range.max.y | low, range.max.z | low}};
}

static inline int mask_count(CellMask mask) {
    mask -= mask >> 1 & 0x5555555555555555u;
    mask = (mask & 0x3333333333333333u) + (mask >> 2 & 0x3333333333333333u);
    return (int)(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* The lowest bit of a mask that is not empty. */
static inline int mask_first(CellMask mask) { return (int)lowest_lane(mask); }

/* The cells of a brick, from `first` on, that have its material. */
static inline MaterialCells brick_cells_like(const uint16_t cells[BRICK_CELLS], int first) {
    MaterialCells same = {0, cells[first]};
    for (int bit = first; bit < BRICK_CELLS; bit++)
        same.cells |= (CellMask)(cells[bit] == same.material) << bit;
    return same;
}

static inline int brick_bit(amble_cell cell) { return cell.x + 4 * cell.z + 16 * cell.y; }
static inline amble_cell brick_cell(int bit) {
    return (amble_cell){bit & 3, bit >> 4, bit >> 2 & 3};
}

/* The cells of a range within a brick: a run of bits along each axis, repeated along the others. */
static inline CellMask mask_of_range(CellRange range) {
    const CellMask one = 1;
    CellMask along_x = (one << 1 << range.max.x) - (one << range.min.x);
    CellMask along_z = (one << 4 << 4 * range.max.z) - (one << 4 * range.min.z);
    CellMask along_y = (one << 16 << 16 * range.max.y) - (one << 16 * range.min.y);
    return along_x * 0x1111111111111111u & along_z * 0x0001000100010001u & along_y;
}

/* One of the 4 x 4 x 4 blocks that a larger block divides into, while walking those that a range
 * touches. Bricks, chunks and the branches above them all divide so. */
typedef struct SubBlock {
    int index;         /* as a brick's bits */
    amble_cell corner; /* from the larger block's */
    CellRange range;   /* the part of the range in it, from its own corner */
    CellMask later;
} SubBlock;

/* `range` lies in the larger block, and counts from its corner. A sub-block's side is 1 << shift.
 */
static inline SubBlock sub_blocks(CellRange range, int shift) {
    CellRange touched = {{range.min.x >> shift, range.min.y >> shift, range.min.z >> shift},
                         {range.max.x >> shift, range.max.y >> shift, range.max.z >> shift}};
    return (SubBlock){.later = mask_of_range(touched)};
}

static inline bool sub_block_next(SubBlock *sub, CellRange range, int shift) {
    if (!sub->later) return false;
    sub->index = mask_first(sub->later);
    sub->later &= sub->later - 1;
    amble_cell place = brick_cell(sub->index);
    sub->corner = (amble_cell){place.x << shift, place.y << shift, place.z << shift};
    sub->range.min = cell_max(cell_sub(range.min, sub->corner), cell_all(0));
    sub->range.max = cell_min(cell_sub(range.max, sub->corner), cell_all((1 << shift) - 1));
    return true;
}

#define FOR_SUB_BLOCKS(sub, range, shift)                                                          \
    for (SubBlock sub = sub_blocks(range, shift); sub_block_next(&sub, range, shift);)

#endif
