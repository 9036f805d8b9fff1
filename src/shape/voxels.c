/* Making and editing voxel grids. */
#include "shape/voxel_grid.h"

static void release_voxels(Shape *shape) {
    VoxelGrid *grid = (VoxelGrid *)shape;
    am_voxel_tree_release(&shape->allocator, &grid->root);
    for (uint32_t i = 0; i < grid->materials.count; i++) {
        am_voxel_material_release(&shape->allocator, map_entry(&grid->materials, i).object);
    }
    am_map_release(&grid->materials, &shape->allocator);
}

static const ShapeKind voxels_kind = {.collect = am_voxels_collect,
                                      .piece = am_voxels_piece,
                                      .describe = am_voxels_describe,
                                      .one_way = am_voxels_one_way,
                                      .release = release_voxels,
                                      .size = sizeof(VoxelGrid),
                                      .editable = true};

static CellRange every_cell(void) {
    return (CellRange){cell_all(-AMBLE_MAX_CELL), cell_all(AMBLE_MAX_CELL)};
}

static bool range_holds(CellRange range, amble_cell cell) {
    return !range_is_empty(range_common(range, (CellRange){cell, cell}));
}

#define REQUIRE_CELL_INDEX(cell)                                                                   \
    REQUIRE_WITHIN_LIMIT(range_holds(every_cell(), cell), #cell,                                   \
                         "must have indices from -100000000 to 100000000")

static amble_status check_cell_range(amble_cell min, amble_cell max) {
    REQUIRE_CELL_INDEX(min);
    REQUIRE_CELL_INDEX(max);
    REQUIRE(!range_is_empty((CellRange){min, max}), "min", "must not exceed max on any axis");
    return AMBLE_OK;
}

static amble_status find_grid(const amble_world *world, amble_shape_id id, VoxelGrid **grid) {
    Shape *shape;
    TRY(am_shape_find(world, id, &shape));
    REQUIRE(shape->kind == &voxels_kind, "grid", "must be a shape made by amble_shape_voxels");
    *grid = (VoxelGrid *)shape;
    return AMBLE_OK;
}

static amble_status find_stored_grid(amble_world *world, amble_shape_id id, VoxelGrid **grid) {
    REQUIRE_EDITABLE(world);
    TRY(find_grid(world, id, grid));
    REQUIRE(!(*grid)->def.read, "grid",
            "reads the game's storage: edit that, then call amble_voxels_changed");
    return AMBLE_OK;
}

static void update_grid_bounds(VoxelGrid *grid) {
    grid->shape.bounds = range_is_empty(grid->occupied)
                             ? aabb_empty()
                             : voxel_box(grid, grid->occupied, grid->reach);
}

/* A changed cell may change how all the others of its brick are merged. */
static void report_cells(amble_world *world, VoxelGrid *grid, CellRange cells) {
    Aabb box = voxel_box(grid, whole_blocks(cells, BRICK_SIDE), grid->reach);
    am_shape_edited(shape_store(world), &grid->shape, box);
}

static void occupy_cells(VoxelGrid *grid, CellRange cells) {
    grid->occupied.min = cell_min(grid->occupied.min, cells.min);
    grid->occupied.max = cell_max(grid->occupied.max, cells.max);
    update_grid_bounds(grid);
}

amble_voxels_def amble_voxels_defaults(void) {
    CellRange all = every_cell();
    return (amble_voxels_def){
        .size = sizeof(amble_voxels_def), .cell = {1, 1, 1}, .min = all.min, .max = all.max};
}

amble_status amble_shape_voxels(amble_world *world, const amble_voxels_def *def,
                                amble_shape_id *grid) {
    REQUIRE_GIVEN(grid);
    REQUIRE_DEF(def, amble_voxels_defaults);
    REQUIRE_VECTOR(def->cell, "cell");
    REQUIRE_POSITIVE(v_smallest(def->cell), "cell");
    TRY(check_cell_range(def->min, def->max));
    VoxelGrid made = {.shape.kind = &voxels_kind,
                      .shape.host = {def->context, def->release, def->read},
                      .def = *def,
                      .root.material = def->unloaded,
                      .occupied = {every_cell().max, every_cell().min},
                      .reach = whole_cell()};
    if (def->read) {
        made.occupied = (CellRange){def->min, def->max};
    } else if (def->unloaded) {
        made.occupied = every_cell();
    }
    update_grid_bounds(&made);
    return am_shape_add(world, &made.shape, grid);
}

amble_status amble_voxels_define(amble_world *world, amble_shape_id grid, uint16_t material,
                                 const amble_material_def *def) {
    REQUIRE_EDITABLE(world);
    VoxelGrid *found;
    TRY(find_grid(world, grid, &found));
    REQUIRE(material > 0, "material", "must be above 0, which is empty");
    const amble_allocator *allocator = &shape_store(world)->allocator;
    VoxelMaterial *made;
    TRY(am_voxel_material_new(allocator, def, &made));
    if (!am_map_reserve(&found->materials, allocator)) {
        am_voxel_material_release(allocator, made);
        return am_no_memory();
    }
    VoxelMaterial *old = am_map_get(&found->materials, material);
    if (old) am_map_remove(&found->materials, material);
    am_voxel_material_release(allocator, old);
    am_map_put(&found->materials, material, made);

    for (uint32_t part = 0; part < made->part_count; part++) {
        found->reach = aabb_union(found->reach, made->part_bounds[part]);
    }
    update_grid_bounds(found);
    am_shape_edited(shape_store(world), &found->shape, aabb_endless());
    return AMBLE_OK;
}

/* How many chunks lie on the outside of a range. Those further in cost a fill next to nothing. */
static double outer_chunks(CellRange range) {
    Vec3 size =
        v_div(cell_as_vector(range_size(whole_blocks(range, CHUNK_SIDE))), v_all(CHUNK_SIDE));
    Vec3 inner = v_max(v_sub(size, v_all(2)), v_all(0));
    Vec3 rim = v_sub(size, inner);
    return rim.x * size.y * size.z + inner.x * rim.y * size.z + inner.x * inner.y * rim.z;
}

static amble_status fill_grid(amble_world *world, VoxelGrid *grid, CellRange cells,
                              uint16_t material) {
    if (!am_voxel_tree_fill(&shape_store(world)->allocator, &grid->root, cells, material)) {
        return am_no_memory();
    }
    if (material) occupy_cells(grid, cells);
    report_cells(world, grid, cells);
    return AMBLE_OK;
}

amble_status amble_voxels_set(amble_world *world, amble_shape_id grid, amble_cell cell,
                              uint16_t material) {
    VoxelGrid *found;
    TRY(find_stored_grid(world, grid, &found));
    REQUIRE_CELL_INDEX(cell);
    if (am_voxel_tree_get(&found->root, cell) == material) return AMBLE_OK;
    return fill_grid(world, found, (CellRange){cell, cell}, material);
}

amble_status amble_voxels_fill(amble_world *world, amble_shape_id grid, amble_cell min,
                               amble_cell max, uint16_t material) {
    VoxelGrid *found;
    TRY(find_stored_grid(world, grid, &found));
    TRY(check_cell_range(min, max));
    CellRange cells = {min, max};
    if (outer_chunks(cells) > AMBLE_MAX_FILL_CHUNKS) {
        FAIL(AMBLE_ERROR_LIMIT, "max",
             "the fill is too large: its surface may cross at most 300000 chunks of 16 cells a "
             "side, as a floor of 8700 x 8700 cells does");
    }
    return fill_grid(world, found, cells, material);
}

amble_status amble_voxels_write(amble_world *world, amble_shape_id grid, amble_cell min,
                                amble_cell max, const uint16_t *materials) {
    VoxelGrid *found;
    TRY(find_stored_grid(world, grid, &found));
    TRY(check_cell_range(min, max));
    REQUIRE_GIVEN(materials);
    CellRange cells = {min, max};
    if (range_volume(cells) > AMBLE_MAX_WRITE_CELLS) {
        FAIL(AMBLE_ERROR_LIMIT, "max", "the block is too large: it may have at most 1e9 cells");
    }
    if (!am_voxel_tree_write(&shape_store(world)->allocator, &found->root, cells, materials)) {
        return am_no_memory();
    }
    occupy_cells(found, cells);
    report_cells(world, found, cells);
    return AMBLE_OK;
}

amble_status amble_voxels_get(const amble_world *world, amble_shape_id grid, amble_cell cell,
                              uint16_t *material) {
    VoxelGrid *found;
    TRY(find_grid(world, grid, &found));
    REQUIRE_CELL_INDEX(cell);
    REQUIRE_GIVEN(material);
    if (found->def.read) {
        Seat *seat = am_callers_enter(&((const ShapeStore *)world)->callers);
        *material = range_holds(found->occupied, cell) ? read_game_cell(found, cell) : 0;
        callers_leave(seat);
    } else {
        *material = am_voxel_tree_get(&found->root, cell);
    }
    return AMBLE_OK;
}

amble_status amble_voxels_changed(amble_world *world, amble_shape_id grid, amble_cell min,
                                  amble_cell max) {
    REQUIRE_EDITABLE(world);
    VoxelGrid *found;
    TRY(find_grid(world, grid, &found));
    TRY(check_cell_range(min, max));
    report_cells(world, found, (CellRange){min, max});
    return AMBLE_OK;
}
