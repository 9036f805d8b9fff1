/* Tile maps: layer 0 of a voxel grid whose cells are very deep. */
#include "planar/embed.h"
#include "planar/rect_kit.h"
#include "shape/voxel_grid.h"

/* In tiles. Many tiles make one shape, so this must exceed how deep in them a body may be buried.
 */
#define TILE_DEPTH 4096.0

static const VoxelGrid *as_tile_map(const Shape *shape) {
    return shape->kind->collect == am_voxels_collect ? (const VoxelGrid *)shape : NULL;
}

double am_planar_origin(const Shape *shape) {
    const VoxelGrid *map = as_tile_map(shape);
    return map ? -map->def.cell.z / 2 : 0;
}

static amble_status check_tile_map(const amble_world *world, amble_shape_id map) {
    REQUIRE_PLANAR(world);
    Shape *shape;
    TRY(am_shape_find(world, map, &shape));
    REQUIRE(as_tile_map(shape), "map", "must be a shape made by amble2_shape_tiles");
    return AMBLE_OK;
}

static amble_cell embed_tile(amble2_tile tile) { return (amble_cell){tile.x, tile.y, 0}; }

amble2_tiles_def amble2_tiles_defaults(void) {
    return (amble2_tiles_def){.size = sizeof(amble2_tiles_def), .cell = {1, 1}};
}

amble2_material_def amble2_material_defaults(void) {
    return (amble2_material_def){.size = sizeof(amble2_material_def), .role = AMBLE_ROLE_SOLID};
}

amble_status amble2_shape_tiles(amble_world *world, const amble2_tiles_def *def,
                                amble_shape_id *map) {
    REQUIRE_PLANAR(world);
    REQUIRE_DEF(def, amble2_tiles_defaults);
    REQUIRE_GIVEN(map);
    amble_voxels_def grid = amble_voxels_defaults();
    double depth = TILE_DEPTH * max_of(def->cell.x, def->cell.y);
    grid.cell = embed_at(def->cell, min_of(depth, AMBLE_MAX_COORDINATE));
    grid.unloaded = def->unloaded;
    return amble_shape_voxels(world, &grid, map);
}

static bool is_near_its_tile(Aabb part) { return aabb_contains((Aabb){v_all(-1), v_all(2)}, part); }

static amble_status check_tile_material(const amble2_material_def *def) {
    REQUIRE_DEF(def, amble2_material_defaults);
    REQUIRE_WITHIN_LIMIT(def->rect_count <= AMBLE_MAX_CELL_BOXES, "rect_count",
                         "must be at most 8");
    REQUIRE_WITHIN_LIMIT(def->polygon_count <= AMBLE2_MAX_TILE_POINTS, "polygon_count",
                         "must be at most 128");
    REQUIRE(def->rects || def->rect_count == 0, "rects", "must not be null");
    REQUIRE(def->polygon || def->polygon_count == 0, "polygon", "must not be null");
    for (size_t i = 0; i < def->rect_count; i++) {
        REQUIRE_RECT(def->rects[i], "rects");
        REQUIRE(is_near_its_tile(embed_rect(def->rects[i], 0, 0)), "rects",
                "must lie between -1 and 2");
    }
    for (size_t i = 0; i < def->polygon_count; i++) {
        Vec3 point = embed(def->polygon[i]);
        REQUIRE(is_near_its_tile((Aabb){point, point}), "polygon", "must lie between -1 and 2");
    }
    return AMBLE_OK;
}

amble_status amble2_tiles_define(amble_world *world, amble_shape_id map, uint16_t material,
                                 const amble2_material_def *def) {
    TRY(check_tile_map(world, map));
    TRY(check_tile_material(def));
    Aabb boxes[AMBLE_MAX_CELL_BOXES];
    for (size_t i = 0; i < def->rect_count; i++) boxes[i] = embed_rect(def->rects[i], 0, 1);
    /* A hull as deep as the cell would be a needle, on which its kernels converge badly. */
    Vec3 prism[2 * AMBLE2_MAX_TILE_POINTS];
    am_planar_extrude(def->polygon, def->polygon_count, 0.5, PLANAR_DEPTH / TILE_DEPTH, prism);

    amble_material_def embedded = amble_material_defaults();
    embedded.role = def->role;
    embedded.one_way = embed(def->one_way);
    embedded.boxes = boxes;
    embedded.box_count = def->rect_count;
    embedded.hull = prism;
    embedded.hull_count = 2 * def->polygon_count;
    return amble_voxels_define(world, map, material, &embedded);
}

amble_status amble2_tiles_set(amble_world *world, amble_shape_id map, amble2_tile tile,
                              uint16_t material) {
    TRY(check_tile_map(world, map));
    return amble_voxels_set(world, map, embed_tile(tile), material);
}

amble_status amble2_tiles_fill(amble_world *world, amble_shape_id map, amble2_tile min,
                               amble2_tile max, uint16_t material) {
    TRY(check_tile_map(world, map));
    return amble_voxels_fill(world, map, embed_tile(min), embed_tile(max), material);
}

amble_status amble2_tiles_write(amble_world *world, amble_shape_id map, amble2_tile min,
                                amble2_tile max, const uint16_t *materials) {
    TRY(check_tile_map(world, map));
    return amble_voxels_write(world, map, embed_tile(min), embed_tile(max), materials);
}

amble_status amble2_tiles_get(const amble_world *world, amble_shape_id map, amble2_tile tile,
                              uint16_t *material) {
    TRY(check_tile_map(world, map));
    return amble_voxels_get(world, map, embed_tile(tile), material);
}
