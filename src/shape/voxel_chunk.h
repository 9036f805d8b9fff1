/* Chunks: 4 x 4 x 4 bricks that share a palette, with as few bits a cell as the palette needs.
 * Each bit of the index is a mask of its own, so one step finds all of a material in a brick. */
#ifndef AM_SHAPE_VOXEL_CHUNK_H
#define AM_SHAPE_VOXEL_CHUNK_H

#include "base/memory.h"
#include "shape/voxel_brick.h"

enum {
    CHUNK_SHIFT = 2 * BRICK_SHIFT,
    CHUNK_SIDE = 1 << CHUNK_SHIFT,
    CHUNK_BRICKS = 64,
    CHUNK_CELLS = CHUNK_BRICKS * BRICK_CELLS
};

typedef struct VoxelChunk VoxelChunk;

/* A chunk of one material, with room for another. Null if there is no memory. */
VoxelChunk *am_chunk_new(const amble_allocator *allocator, uint16_t material);

/* A chunk of the given cells, brick after brick. Null if there is no memory. */
VoxelChunk *am_chunk_pack(const amble_allocator *allocator, const uint16_t cells[CHUNK_CELLS]);
void am_chunk_unpack(const VoxelChunk *chunk, uint16_t cells[CHUNK_CELLS]);

void am_chunk_release(const amble_allocator *allocator, VoxelChunk *chunk);

/* Makes room in the palette for am_chunk_fill, which may move the chunk. No cell changes. */
bool am_chunk_make_room(const amble_allocator *allocator, VoxelChunk **chunk, uint16_t material);
void am_chunk_fill(VoxelChunk *chunk, CellRange range, uint16_t material);

/* Whether all its cells hold one material, and which. */
bool am_chunk_is_uniform(const VoxelChunk *chunk, uint16_t *material);

/* The material of one cell of a brick, with every cell there that has the same. */
MaterialCells am_chunk_cells_like(const VoxelChunk *chunk, int brick, int bit);

#endif
