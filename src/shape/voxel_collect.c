/* Finds a grid's pieces in a box. The full cells of each material are merged into boxes brick by
 * brick, from the whole brick, so that neither the pieces nor their order depend on the box asked
 * for, on the history of edits, or on who stores the cells. */
#include "shape/voxel_grid.h"

/* In cells: more than the rounding of a coordinate divided by the cell's size, at any index. */
#define CELL_ROUNDING 1e-6

/* More materials than one character has around it. Past this, the filter is asked again. */
enum { REMEMBERED_MATERIALS = 64 };

/* Reading a brick from the game costs about as much as this many pieces. */
enum { WORK_OF_READING_A_BRICK = 4 };

typedef struct MetMaterial {
    const VoxelMaterial *parts; /* null if it fills its cell */
    amble_role role;            /* after the filter's say */
    uint16_t material;
} MetMaterial;

typedef struct VoxelSearch {
    const VoxelGrid *grid;
    Collector *collector;
    int met_count;
    MetMaterial met[REMEMBERED_MATERIALS];
} VoxelSearch;

/* Null for a material that is not there. The answer lasts until the next call. */
static const MetMaterial *meet_material(VoxelSearch *search, uint16_t material) {
    if (material == 0) return NULL;
    int index = 0;
    while (index < search->met_count && search->met[index].material != material) index++;
    if (index == search->met_count) {
        index =
            index < REMEMBERED_MATERIALS ? search->met_count++ : material % REMEMBERED_MATERIALS;
        const VoxelMaterial *defined = am_map_get(&search->grid->materials, material);
        amble_role role = defined ? defined->role : AMBLE_ROLE_SOLID;
        role = search->collector->role_of(search->collector, material, role);
        search->met[index] =
            (MetMaterial){defined && defined->part_count ? defined : NULL, role, material};
    }
    return search->met[index].role == AMBLE_ROLE_PASSABLE ? NULL : &search->met[index];
}

static bool add_voxel_piece(VoxelSearch *search, const MetMaterial *met, CellRange cells,
                            int part) {
    Collector *collector = search->collector;
    Aabb bounds = voxel_box(search->grid, cells,
                            part == WHOLE_CELLS ? whole_cell() : met->parts->part_bounds[part]);
    if (!aabb_overlaps(bounds, collector->box)) return true;
    uint32_t offset;
    VoxelPiece *piece = collector->stash(collector, sizeof *piece, &offset);
    if (!piece) return false;
    *piece = (VoxelPiece){cells, met->material, (int16_t)part};
    return collector->add(collector, &bounds, offset, met->role);
}

static bool add_single_cells(VoxelSearch *search, const MetMaterial *met, amble_cell corner,
                             CellMask cells) {
    int first_part = met->parts ? 0 : WHOLE_CELLS;
    int last_part = met->parts ? (int)met->parts->part_count - 1 : WHOLE_CELLS;
    for (; cells; cells &= cells - 1) {
        amble_cell cell = cell_add(corner, brick_cell(mask_first(cells)));
        for (int part = first_part; part <= last_part; part++) {
            if (!add_voxel_piece(search, met, (CellRange){cell, cell}, part)) return false;
        }
    }
    return true;
}

/* Extends a box by whole slices, `step` bits apart, while all their cells are among `cells`.
 * `last` is its highest index along that axis. */
static CellMask extend_box(CellMask box, CellMask cells, int step, int32_t *last) {
    for (CellMask slice = box << step; *last < BRICK_SIDE - 1 && !(slice & ~cells);
         slice <<= step) {
        box |= slice;
        ++*last;
    }
    return box;
}

/* Takes the first cell that is left and extends it along X, then Z, then Y. */
static bool add_merged_cells(VoxelSearch *search, const MetMaterial *met, amble_cell corner,
                             CellMask cells, CellMask wanted) {
    while (cells & wanted) {
        int first = mask_first(cells);
        amble_cell min = brick_cell(first);
        amble_cell max = min;
        CellMask box = extend_box((CellMask)1 << first, cells, 1, &max.x);
        box = extend_box(box, cells, BRICK_SIDE, &max.z);
        box = extend_box(box, cells, BRICK_SIDE * BRICK_SIDE, &max.y);
        cells &= ~box;
        if (!(box & wanted)) continue;
        CellRange range = {cell_add(corner, min), cell_add(corner, max)};
        if (!add_voxel_piece(search, met, range, WHOLE_CELLS)) return false;
    }
    return true;
}

static bool add_material_cells(VoxelSearch *search, MaterialCells same, amble_cell corner,
                               CellMask wanted) {
    const MetMaterial *met = same.cells & wanted ? meet_material(search, same.material) : NULL;
    if (!met) return true;
    /* Each one-way cell has a solid side of its own, which merging would lose. */
    if (met->parts || met->role == AMBLE_ROLE_ONE_WAY) {
        return add_single_cells(search, met, corner, same.cells & wanted);
    }
    return add_merged_cells(search, met, corner, same.cells, wanted);
}

/* A brick's materials are taken in the order of their first cells. */
static bool collect_stored_brick(VoxelSearch *search, const VoxelChunk *chunk, int brick,
                                 amble_cell corner, CellMask wanted) {
    for (CellMask left = ~(CellMask)0; left & wanted;) {
        MaterialCells same = am_chunk_cells_like(chunk, brick, mask_first(left));
        if (!add_material_cells(search, same, corner, wanted)) return false;
        left &= ~same.cells;
    }
    return true;
}

/* Those of some cells of a brick that the beam, if there is one, may touch a part of. */
static CellMask cells_in_beam(const VoxelSearch *search, amble_cell corner, CellMask cells) {
    const Beam *beam = search->collector->beam;
    for (CellMask left = beam ? cells : 0; left; left &= left - 1) {
        amble_cell cell = cell_add(corner, brick_cell(mask_first(left)));
        Aabb box = voxel_box(search->grid, (CellRange){cell, cell}, search->grid->reach);
        cells ^= (CellMask)!beam_touches(beam, &box) << mask_first(left);
    }
    return cells;
}

/* Returns those that are not empty. */
static CellMask read_game_cells(const VoxelGrid *grid, amble_cell corner, CellMask cells,
                                uint16_t materials[BRICK_CELLS]) {
    for (CellMask left = cells; left; left &= left - 1) {
        int bit = mask_first(left);
        materials[bit] = read_game_cell(grid, cell_add(corner, brick_cell(bit)));
        cells ^= (CellMask)(materials[bit] == 0) << bit;
    }
    return cells;
}

/* The rest of a brick is read only for merging, so not at all if the wanted cells are empty. */
static bool collect_game_brick(VoxelSearch *search, amble_cell corner, CellMask wanted) {
    const VoxelGrid *grid = search->grid;
    uint16_t materials[BRICK_CELLS] = {0};
    wanted = cells_in_beam(search, corner, wanted);
    CellMask filled = read_game_cells(grid, corner, wanted, materials);
    if (!filled) return true;
    CellRange readable = {cell_sub(grid->def.min, corner), cell_sub(grid->def.max, corner)};
    readable = range_common(readable, (CellRange){cell_all(0), cell_all(BRICK_SIDE - 1)});
    filled |= read_game_cells(grid, corner, mask_of_range(readable) & ~wanted, materials);
    while (filled & wanted) {
        MaterialCells same = brick_cells_like(materials, mask_first(filled));
        if (!add_material_cells(search, same, corner, wanted)) return false;
        filled &= ~same.cells;
    }
    return true;
}

/* The occupied cells that may have a part in a box, which must overlap the grid's bounds. */
static CellRange cells_reaching(const VoxelGrid *grid, Aabb box) {
    Vec3 low = v_sub(v_div(box.min, grid->def.cell), grid->reach.max);
    Vec3 high = v_sub(v_div(box.max, grid->def.cell), grid->reach.min);
    return (CellRange){nearest_cell(grid->occupied, v_add(low, v_all(1 - CELL_ROUNDING))),
                       nearest_cell(grid->occupied, v_add(high, v_all(CELL_ROUNDING)))};
}

/* From here on, a block's side is 1 << shift, and `range` counts from its `corner`. */

/* Narrows a range to the part that the beam may touch. False if there is none. */
static bool narrow_to_beam(const VoxelSearch *search, amble_cell corner, CellRange *range) {
    if (!search->collector->beam) return true;
    const VoxelGrid *grid = search->grid;
    CellRange cells = {cell_add(corner, range->min), cell_add(corner, range->max)};
    Aabb part = beam_part_of(search->collector->beam, voxel_box(grid, cells, grid->reach));
    if (aabb_is_empty(part)) return false;
    cells = range_common(cells, cells_reaching(grid, part));
    *range = (CellRange){cell_sub(cells.min, corner), cell_sub(cells.max, corner)};
    return !range_is_empty(cells);
}

/* Pays for the bricks of a range, or for about as many of them as the beam passes through. */
static bool spend_on_bricks(VoxelSearch *search, CellRange range, double work) {
    Vec3 bricks =
        v_div(cell_as_vector(range_size(whole_blocks(range, BRICK_SIDE))), v_all(BRICK_SIDE));
    double count = bricks.x * bricks.y * bricks.z;
    const Beam *beam = search->collector->beam;
    if (beam) {
        Vec3 wide = v_div(beam->half, v_scale(search->grid->def.cell, BRICK_SIDE / 2.0));
        wide = v_min(v_add(wide, v_all(1)), bricks);
        count =
            min_of(count, v_dot(bricks, vec3(wide.y * wide.z, wide.z * wide.x, wide.x * wide.y)));
    }
    return search->collector->spend(search->collector, work * count);
}

/* Walks a block that has no nodes as if it had: one of a single material, or the game's. */
static bool collect_undivided(VoxelSearch *search, uint16_t material, int shift, amble_cell corner,
                              CellRange range) {
    if (!narrow_to_beam(search, corner, &range)) return true;
    if (shift == BRICK_SHIFT) {
        CellMask wanted = mask_of_range(range);
        if (search->grid->def.read) return collect_game_brick(search, corner, wanted);
        return add_material_cells(search, (MaterialCells){~(CellMask)0, material}, corner, wanted);
    }
    shift -= BRICK_SHIFT;
    FOR_SUB_BLOCKS(sub, range, shift) {
        amble_cell sub_corner = cell_add(corner, sub.corner);
        if (!collect_undivided(search, material, shift, sub_corner, sub.range)) return false;
    }
    return true;
}

static bool collect_chunk(VoxelSearch *search, const VoxelChunk *chunk, amble_cell corner,
                          CellRange range) {
    if (!spend_on_bricks(search, range, 1)) return false;
    FOR_SUB_BLOCKS(brick, range, BRICK_SHIFT) {
        if (!collect_stored_brick(search, chunk, brick.index, cell_add(corner, brick.corner),
                                  mask_of_range(brick.range))) {
            return false;
        }
    }
    return true;
}

static bool collect_node(VoxelSearch *search, const VoxelNode *node, int shift, amble_cell corner,
                         CellRange range) {
    if (!node->below && !meet_material(search, node->material)) return true;
    if (!narrow_to_beam(search, corner, &range)) return true;
    if (!node->below) {
        return spend_on_bricks(search, range, 1) &&
               collect_undivided(search, node->material, shift, corner, range);
    }
    if (shift == CHUNK_SHIFT) return collect_chunk(search, node->below, corner, range);
    const VoxelNode *children = node->below;
    shift -= BRICK_SHIFT;
    FOR_SUB_BLOCKS(child, range, shift) {
        amble_cell child_corner = cell_add(corner, child.corner);
        if (!collect_node(search, &children[child.index], shift, child_corner, child.range)) {
            return false;
        }
    }
    return true;
}

bool am_voxels_collect(const Shape *shape, Collector *collector) {
    const VoxelGrid *grid = (const VoxelGrid *)shape;
    if (aabb_is_empty(aabb_common(shape->bounds, collector->box))) return true;
    CellRange range = range_in_root(cells_reaching(grid, collector->box));
    amble_cell corner = cell_all(-VOXEL_ROOT_ORIGIN);

    VoxelSearch search; /* not cleared: most of it is room that is never used */
    search.grid = grid;
    search.collector = collector;
    search.met_count = 0;
    if (!grid->def.read) return collect_node(&search, &grid->root, VOXEL_ROOT_SHIFT, corner, range);
    return spend_on_bricks(&search, range, WORK_OF_READING_A_BRICK) &&
           collect_undivided(&search, 0, VOXEL_ROOT_SHIFT, corner, range);
}
