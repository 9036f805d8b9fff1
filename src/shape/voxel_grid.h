/* A voxel grid, as its files share it: voxels.c edits it, voxel_collect.c finds its pieces, and
 * voxel_piece.c makes them into geometry. */
#ifndef AM_SHAPE_VOXEL_GRID_H
#define AM_SHAPE_VOXEL_GRID_H

#include "base/key_map.h"
#include "shape/voxel_material.h"
#include "shape/voxel_tree.h"

typedef struct VoxelGrid {
    Shape shape;
    amble_voxels_def def;
    VoxelNode root;     /* unused if the game stores the cells */
    CellRange occupied; /* holds every cell that is not empty, and may hold more */
    Aabb reach;         /* holds a cell and every material's parts, in cells from its corner */
    KeyMap materials;   /* those that were defined */
} VoxelGrid;

/* What a piece's reference finds in the stash: a box of full cells, or one part of one cell. */
typedef struct VoxelPiece {
    CellRange cells;
    uint16_t material;
    int16_t part; /* or WHOLE_CELLS */
} VoxelPiece;

enum { WHOLE_CELLS = -1 };

static inline Vec3 cell_as_vector(amble_cell cell) { return vec3(cell.x, cell.y, cell.z); }

/* The box in the grid's frame that holds a part of each of the cells. */
static inline Aabb voxel_box(const VoxelGrid *grid, CellRange cells, Aabb part) {
    return (Aabb){v_mul(v_add(cell_as_vector(cells.min), part.min), grid->def.cell),
                  v_mul(v_add(cell_as_vector(cells.max), part.max), grid->def.cell)};
}

static inline Aabb whole_cell(void) { return (Aabb){v_all(0), v_all(1)}; }

/* The cell of a range that is nearest to a point, which is measured in cells. */
static inline amble_cell nearest_cell(CellRange cells, Vec3 point) {
    point = v_min(v_max(point, cell_as_vector(cells.min)), cell_as_vector(cells.max));
    return (amble_cell){(int32_t)floor(point.x), (int32_t)floor(point.y), (int32_t)floor(point.z)};
}

/* A cell of the game's own storage, between the def's `min` and `max`. */
static inline uint16_t read_game_cell(const VoxelGrid *grid, amble_cell cell) {
    uint16_t material = 0;
    return grid->def.read(grid->def.context, cell, &material) ? material : grid->def.unloaded;
}

/* A grid's ShapeKind. */
bool am_voxels_collect(const Shape *shape, Collector *collector);
void am_voxels_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece);
void am_voxels_describe(const Shape *shape, PieceRef ref, const Spot *spot, amble_surface *surface);
Vec3 am_voxels_one_way(const Shape *shape, PieceRef ref);

#endif
