/* Every edit takes two passes. The first allocates all that is needed and changes no cell; the
 * second cannot fail. */
#include "shape/voxel_tree.h"

#include <string.h>

/* Throughout, a node's side is 1 << shift, and a range counts from the node's corner. */

static void make_uniform(const amble_allocator *allocator, VoxelNode *node, int shift,
                         uint16_t material) {
    if (shift == CHUNK_SHIFT) {
        am_chunk_release(allocator, node->below);
    } else if (node->below) {
        VoxelNode *children = node->below;
        for (int i = 0; i < VOXEL_CHILDREN; i++) {
            make_uniform(allocator, &children[i], shift - BRICK_SHIFT, material);
        }
        am_release(allocator, children, VOXEL_CHILDREN, sizeof *children);
    }
    *node = (VoxelNode){NULL, material};
}

void am_voxel_tree_release(const amble_allocator *allocator, VoxelNode *root) {
    make_uniform(allocator, root, VOXEL_ROOT_SHIFT, 0);
}

static bool divide_node(const amble_allocator *allocator, VoxelNode *node, int shift) {
    if (node->below) return true;
    if (shift == CHUNK_SHIFT) {
        node->below = am_chunk_new(allocator, node->material);
        return node->below != NULL;
    }
    VoxelNode *children = am_allocate(allocator, VOXEL_CHILDREN, sizeof *children);
    if (!children) return false;
    for (int i = 0; i < VOXEL_CHILDREN; i++) children[i] = *node;
    node->below = children;
    return true;
}

static bool children_are_alike(const VoxelNode *children, uint16_t *material) {
    *material = children[0].material;
    for (int i = 0; i < VOXEL_CHILDREN; i++) {
        if (children[i].below || children[i].material != *material) return false;
    }
    return true;
}

static void join_if_uniform(const amble_allocator *allocator, VoxelNode *node, int shift) {
    uint16_t material;
    bool uniform = shift == CHUNK_SHIFT ? am_chunk_is_uniform(node->below, &material)
                                        : children_are_alike(node->below, &material);
    if (uniform) make_uniform(allocator, node, shift, material);
}

/* Joins whatever in a range was divided and need not be. */
static void tidy_nodes(const amble_allocator *allocator, VoxelNode *node, int shift,
                       CellRange range) {
    if (!node->below) return;
    if (shift > CHUNK_SHIFT) {
        VoxelNode *children = node->below;
        FOR_SUB_BLOCKS(child, range, shift - BRICK_SHIFT) {
            tidy_nodes(allocator, &children[child.index], shift - BRICK_SHIFT, child.range);
        }
    }
    join_if_uniform(allocator, node, shift);
}

/* Which of the sub-blocks of side 1 << shift holds a cell, within the block that holds them. */
static int sub_block_of(amble_cell cell, int shift) {
    return brick_bit((amble_cell){cell.x >> shift & 3, cell.y >> shift & 3, cell.z >> shift & 3});
}

/* The chunk's node that holds a cell, or a uniform node above that. */
static VoxelNode *lowest_node(const VoxelNode *root, amble_cell cell) {
    VoxelNode *node = (VoxelNode *)root;
    for (int shift = VOXEL_ROOT_SHIFT; node->below && shift > CHUNK_SHIFT; shift -= BRICK_SHIFT) {
        node = (VoxelNode *)node->below + sub_block_of(cell, shift - BRICK_SHIFT);
    }
    return node;
}

uint16_t am_voxel_tree_get(const VoxelNode *root, amble_cell cell) {
    cell = cell_add(cell, cell_all(VOXEL_ROOT_ORIGIN));
    const VoxelNode *node = lowest_node(root, cell);
    if (!node->below) return node->material;
    return am_chunk_cells_like(node->below, sub_block_of(cell, BRICK_SHIFT), sub_block_of(cell, 0))
        .material;
}

static bool covers_node(CellRange range, int shift) {
    amble_cell size = range_size(range);
    return index_min(size.x, index_min(size.y, size.z)) == 1 << shift;
}

static bool fill_leaves_uniform(const VoxelNode *node, int shift, CellRange range,
                                uint16_t material) {
    return (!node->below && node->material == material) || covers_node(range, shift);
}

static bool prepare_fill(const amble_allocator *allocator, VoxelNode *node, int shift,
                         CellRange range, uint16_t material) {
    if (fill_leaves_uniform(node, shift, range, material)) return true;
    if (!divide_node(allocator, node, shift)) return false;
    if (shift == CHUNK_SHIFT) {
        VoxelChunk *chunk = node->below;
        bool has_room = am_chunk_make_room(allocator, &chunk, material);
        node->below = chunk;
        return has_room;
    }
    VoxelNode *children = node->below;
    shift -= BRICK_SHIFT;
    FOR_SUB_BLOCKS(child, range, shift) {
        if (!prepare_fill(allocator, &children[child.index], shift, child.range, material)) {
            return false;
        }
    }
    return true;
}

static void commit_fill(const amble_allocator *allocator, VoxelNode *node, int shift,
                        CellRange range, uint16_t material) {
    if (fill_leaves_uniform(node, shift, range, material)) {
        make_uniform(allocator, node, shift, material);
        return;
    }
    if (shift == CHUNK_SHIFT) {
        am_chunk_fill(node->below, range, material);
    } else {
        VoxelNode *children = node->below;
        bool divided = false;
        FOR_SUB_BLOCKS(child, range, shift - BRICK_SHIFT) {
            VoxelNode *below = &children[child.index];
            commit_fill(allocator, below, shift - BRICK_SHIFT, child.range, material);
            if (below->below) divided = true;
        }
        if (divided) return;
    }
    join_if_uniform(allocator, node, shift);
}

static bool fill_node(const amble_allocator *allocator, VoxelNode *node, int shift, CellRange range,
                      uint16_t material) {
    if (!prepare_fill(allocator, node, shift, range, material)) return false;
    commit_fill(allocator, node, shift, range, material);
    return true;
}

bool am_voxel_tree_fill(const amble_allocator *allocator, VoxelNode *root, CellRange range,
                        uint16_t material) {
    range = range_in_root(range);
    /* Most edits lie in one chunk that is there already, and need not start from the root. */
    VoxelNode *chunk = lowest_node(root, range.min);
    amble_cell corner = whole_blocks(range, CHUNK_SIDE).min;
    CellRange inside = {cell_sub(range.min, corner), cell_sub(range.max, corner)};
    bool local = chunk->below && (inside.max.x | inside.max.y | inside.max.z) < CHUNK_SIDE;
    bool filled = local ? fill_node(allocator, chunk, CHUNK_SHIFT, inside, material)
                        : fill_node(allocator, root, VOXEL_ROOT_SHIFT, range, material);
    if (!filled || (local && !chunk->below)) tidy_nodes(allocator, root, VOXEL_ROOT_SHIFT, range);
    return filled;
}

/* A chunk's node as a write will leave it, held aside until every one is ready. */
typedef struct StagedChunk {
    VoxelNode *place;
    VoxelNode node;
} StagedChunk;

typedef struct BlockWrite {
    const amble_allocator *allocator;
    const uint16_t *materials;
    CellRange range; /* in the root */
    ARRAY(StagedChunk) staged;
} BlockWrite;

/* Copies the caller's cells over those of the chunk at `corner`. */
static void overlay_cells(const BlockWrite *write, amble_cell corner, CellRange range,
                          uint16_t cells[CHUNK_CELLS]) {
    amble_cell size = range_size(write->range);
    amble_cell from = cell_sub(corner, write->range.min);
    for (int32_t z = range.min.z; z <= range.max.z; z++) {
        for (int32_t y = range.min.y; y <= range.max.y; y++) {
            size_t row = (size_t)(from.z + z) * (size_t)size.y + (size_t)(from.y + y);
            const uint16_t *source = &write->materials[row * (size_t)size.x];
            for (amble_cell cell = {range.min.x, y, z}; cell.x <= range.max.x; cell.x++) {
                int index = sub_block_of(cell, BRICK_SHIFT) * BRICK_CELLS + sub_block_of(cell, 0);
                cells[index] = source[from.x + cell.x];
            }
        }
    }
}

static bool stage_chunk(BlockWrite *write, VoxelNode *node, amble_cell corner, CellRange range) {
    uint16_t cells[CHUNK_CELLS];
    if (node->below) {
        am_chunk_unpack(node->below, cells);
    } else {
        for (int i = 0; i < CHUNK_CELLS; i++) cells[i] = node->material;
    }
    overlay_cells(write, corner, range, cells);

    StagedChunk *staged = ARRAY_APPEND(write->allocator, write->staged);
    if (!staged) return false;
    *staged = (StagedChunk){node, {NULL, cells[0]}};
    bool uniform = memcmp(cells, cells + 1, sizeof cells - sizeof *cells) == 0;
    if (!uniform) staged->node.below = am_chunk_pack(write->allocator, cells);
    return uniform || staged->node.below;
}

static bool stage_write(BlockWrite *write, VoxelNode *node, int shift, amble_cell corner,
                        CellRange range) {
    if (shift == CHUNK_SHIFT) return stage_chunk(write, node, corner, range);
    if (!divide_node(write->allocator, node, shift)) return false;
    VoxelNode *children = node->below;
    shift -= BRICK_SHIFT;
    FOR_SUB_BLOCKS(child, range, shift) {
        amble_cell child_corner = cell_add(corner, child.corner);
        if (!stage_write(write, &children[child.index], shift, child_corner, child.range)) {
            return false;
        }
    }
    return true;
}

bool am_voxel_tree_write(const amble_allocator *allocator, VoxelNode *root, CellRange range,
                         const uint16_t *materials) {
    BlockWrite write = {
        .allocator = allocator, .materials = materials, .range = range_in_root(range)};
    bool ready = stage_write(&write, root, VOXEL_ROOT_SHIFT, cell_all(0), write.range);
    for (uint32_t i = 0; i < write.staged.count; i++) {
        StagedChunk *staged = &write.staged.items[i];
        am_chunk_release(allocator, ready ? staged->place->below : staged->node.below);
        if (ready) *staged->place = staged->node;
    }
    ARRAY_RELEASE(allocator, write.staged);
    tidy_nodes(allocator, root, VOXEL_ROOT_SHIFT, write.range);
    return ready;
}
