#include "shape/voxel_chunk.h"

#include <string.h>

typedef struct PaletteEntry {
    uint16_t material;
    uint16_t cells; /* the entry is free at 0 */
} PaletteEntry;

struct VoxelChunk {
    int bits;
    CellMask planes[]; /* `bits` masks for each brick; the palette follows them */
};

static size_t chunk_bytes(int bits) {
    return sizeof(VoxelChunk) + sizeof(CellMask) * CHUNK_BRICKS * (size_t)bits +
           (sizeof(PaletteEntry) << bits);
}

static PaletteEntry *palette_to_edit(VoxelChunk *chunk) {
    return (PaletteEntry *)&chunk->planes[CHUNK_BRICKS * chunk->bits];
}

static const PaletteEntry *palette_of(const VoxelChunk *chunk) {
    return (const PaletteEntry *)&chunk->planes[CHUNK_BRICKS * chunk->bits];
}

static VoxelChunk *chunk_allocate(const amble_allocator *allocator, int bits) {
    VoxelChunk *chunk = am_allocate_zeroed(allocator, 1, chunk_bytes(bits));
    if (chunk) chunk->bits = bits;
    return chunk;
}

void am_chunk_release(const amble_allocator *allocator, VoxelChunk *chunk) {
    if (chunk) am_release(allocator, chunk, 1, chunk_bytes(chunk->bits));
}

VoxelChunk *am_chunk_new(const amble_allocator *allocator, uint16_t material) {
    VoxelChunk *chunk = chunk_allocate(allocator, 1);
    if (chunk) palette_to_edit(chunk)[0] = (PaletteEntry){material, CHUNK_CELLS};
    return chunk;
}

/* The palette entry of one cell of a brick. `same` is set to all the cells that use it. */
static int entry_at(const VoxelChunk *chunk, int brick, int bit, CellMask *same) {
    const CellMask *planes = &chunk->planes[brick * chunk->bits];
    int entry = 0;
    CellMask differing = 0;
    for (int plane = 0; plane < chunk->bits; plane++) {
        CellMask set = planes[plane] >> bit & 1;
        entry |= (int)set << plane;
        differing |= planes[plane] ^ (0 - set);
    }
    *same = ~differing;
    return entry;
}

static void set_entry(VoxelChunk *chunk, int brick, CellMask cells, int entry) {
    CellMask *planes = &chunk->planes[brick * chunk->bits];
    for (int plane = 0; plane < chunk->bits; plane++) {
        planes[plane] = entry >> plane & 1 ? planes[plane] | cells : planes[plane] & ~cells;
    }
}

/* The entry that a material has, or else a free one, or else -1. */
static int entry_for(const VoxelChunk *chunk, uint16_t material) {
    const PaletteEntry *palette = palette_of(chunk);
    int free_entry = -1;
    for (int entry = 0; entry < 1 << chunk->bits; entry++) {
        if (palette[entry].cells == 0) {
            if (free_entry < 0) free_entry = entry;
        } else if (palette[entry].material == material) {
            return entry;
        }
    }
    return free_entry;
}

MaterialCells am_chunk_cells_like(const VoxelChunk *chunk, int brick, int bit) {
    CellMask same;
    int entry = entry_at(chunk, brick, bit, &same);
    return (MaterialCells){same, palette_of(chunk)[entry].material};
}

bool am_chunk_is_uniform(const VoxelChunk *chunk, uint16_t *material) {
    CellMask same;
    PaletteEntry first = palette_of(chunk)[entry_at(chunk, 0, 0, &same)];
    *material = first.material;
    return first.cells == CHUNK_CELLS;
}

bool am_chunk_make_room(const amble_allocator *allocator, VoxelChunk **chunk, uint16_t material) {
    VoxelChunk *old = *chunk;
    if (entry_for(old, material) >= 0) return true;
    VoxelChunk *wider = chunk_allocate(allocator, old->bits + 1);
    if (!wider) return false;
    for (int brick = 0; brick < CHUNK_BRICKS; brick++) {
        memcpy(&wider->planes[brick * wider->bits], &old->planes[brick * old->bits],
               sizeof(CellMask) * (size_t)old->bits);
    }
    memcpy(palette_to_edit(wider), palette_of(old), sizeof(PaletteEntry) << old->bits);
    am_chunk_release(allocator, old);
    *chunk = wider;
    return true;
}

static void replace_cells(VoxelChunk *chunk, int brick, CellMask cells, int entry) {
    PaletteEntry *palette = palette_to_edit(chunk);
    for (CellMask left = cells, same; left; left &= ~same) {
        int old = entry_at(chunk, brick, mask_first(left), &same);
        int count = mask_count(left & same);
        palette[old].cells = (uint16_t)(palette[old].cells - count);
        palette[entry].cells = (uint16_t)(palette[entry].cells + count);
    }
    set_entry(chunk, brick, cells, entry);
}

void am_chunk_fill(VoxelChunk *chunk, CellRange range, uint16_t material) {
    int entry = entry_for(chunk, material);
    palette_to_edit(chunk)[entry].material = material;
    FOR_SUB_BLOCKS(brick, range, BRICK_SHIFT) {
        replace_cells(chunk, brick.index, mask_of_range(brick.range), entry);
    }
}

void am_chunk_unpack(const VoxelChunk *chunk, uint16_t cells[CHUNK_CELLS]) {
    for (int i = 0; i < CHUNK_CELLS; i++) {
        cells[i] = am_chunk_cells_like(chunk, i / BRICK_CELLS, i % BRICK_CELLS).material;
    }
}

VoxelChunk *am_chunk_pack(const amble_allocator *allocator, const uint16_t cells[CHUNK_CELLS]) {
    VoxelChunk *chunk = am_chunk_new(allocator, cells[0]);
    for (int brick = 0; chunk && brick < CHUNK_BRICKS; brick++) {
        for (CellMask left = ~(CellMask)0; left;) {
            MaterialCells same = brick_cells_like(&cells[brick * BRICK_CELLS], mask_first(left));
            if (!am_chunk_make_room(allocator, &chunk, same.material)) {
                am_chunk_release(allocator, chunk);
                return NULL;
            }
            int entry = entry_for(chunk, same.material);
            palette_to_edit(chunk)[entry].material = same.material;
            replace_cells(chunk, brick, same.cells, entry);
            left &= ~same.cells;
        }
    }
    return chunk;
}
