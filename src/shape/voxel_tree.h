/* A grid's own storage: a tree that divides 4 x 4 x 4 at each depth, down to chunks. A block of one
 * material has no nodes below it, whatever its size, so memory follows the area of surfaces. */
#ifndef AM_SHAPE_VOXEL_TREE_H
#define AM_SHAPE_VOXEL_TREE_H

#include "shape/voxel_chunk.h"

enum {
    VOXEL_ROOT_SHIFT = 28, /* the root's side is 1 << this, which holds every index */
    VOXEL_CHILDREN = 64,
    /* Where cell 0 lies in the root: on a chunk's corner, but well inside every larger block, so
     * that a world about the origin hangs from one path and not eight. */
    VOXEL_ROOT_ORIGIN = 0x6666660
};

typedef struct VoxelNode {
    /* A VoxelChunk if the side is a chunk's, else VOXEL_CHILDREN nodes. Null if it is uniform. */
    void *below;
    uint16_t material; /* if it is uniform */
} VoxelNode;

/* From a grid's indices to those that count from the root's corner. */
static inline CellRange range_in_root(CellRange range) {
    amble_cell origin = cell_all(VOXEL_ROOT_ORIGIN);
    return (CellRange){cell_add(range.min, origin), cell_add(range.max, origin)};
}

uint16_t am_voxel_tree_get(const VoxelNode *root, amble_cell cell);

/* These two return false, with no cell changed, if there is no memory. */
bool am_voxel_tree_fill(const amble_allocator *allocator, VoxelNode *root, CellRange range,
                        uint16_t material);
bool am_voxel_tree_write(const amble_allocator *allocator, VoxelNode *root, CellRange range,
                         const uint16_t *materials);

void am_voxel_tree_release(const amble_allocator *allocator, VoxelNode *root);

#endif
