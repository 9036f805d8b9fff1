/* A grid's pieces as geometry, and in reports. */
#include <string.h>

#include "shape/voxel_grid.h"

static VoxelPiece stashed_voxel_piece(PieceRef ref) {
    VoxelPiece piece;
    memcpy(&piece, ref.stash + ref.ref, sizeof piece);
    return piece;
}

void am_voxels_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece) {
    const VoxelGrid *grid = (const VoxelGrid *)shape;
    VoxelPiece found = stashed_voxel_piece(ref);
    const VoxelMaterial *parts =
        found.part == WHOLE_CELLS ? NULL : am_map_get(&grid->materials, found.material);
    Aabb box = voxel_box(grid, found.cells, parts ? parts->part_bounds[found.part] : whole_cell());
    if (!parts || (uint32_t)found.part < parts->box_count) {
        am_piece_set_box(piece, aabb_centre(box), aabb_half(box), placement);
        return;
    }
    piece->kind = PIECE_CONVEX;
    piece->convex = convex_of_hull(&parts->hull, place_point(placement, aabb_centre(box)),
                                   &placement->rotation, v_mul(grid->def.cell, placement->scale));
}

/* The face of a cell that looks most nearly along a direction. */
static int8_t face_along(Vec3 direction) {
    if (v_is_zero(direction)) return -1;
    Vec3 size = v_abs(direction);
    int axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
    return (int8_t)(2 * axis + (v_at(direction, axis) > 0));
}

void am_voxels_describe(const Shape *shape, PieceRef ref, const Spot *spot,
                        amble_surface *surface) {
    const VoxelGrid *grid = (const VoxelGrid *)shape;
    VoxelPiece found = stashed_voxel_piece(ref);
    surface->cell = nearest_cell(found.cells, v_div(spot->point, grid->def.cell));
    surface->face = face_along(spot->normal);
    surface->material = found.material;
}

Vec3 am_voxels_one_way(const Shape *shape, PieceRef ref) {
    const VoxelGrid *grid = (const VoxelGrid *)shape;
    const VoxelMaterial *defined = am_map_get(&grid->materials, stashed_voxel_piece(ref).material);
    return defined ? defined->one_way : v_all(0);
}
