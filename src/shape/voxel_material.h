/* What a grid keeps of a material that the game has defined. */
#ifndef AM_SHAPE_VOXEL_MATERIAL_H
#define AM_SHAPE_VOXEL_MATERIAL_H

#include "geometry/hull.h"
#include "shape/shape.h"

/* Its parts are in a cell that runs from 0 to 1: first the boxes, then the hull if it has one. */
typedef struct VoxelMaterial {
    amble_role role;
    Vec3 one_way;
    uint32_t part_count; /* 0 if it fills its cell */
    uint32_t box_count;
    Aabb part_bounds[AMBLE_MAX_CELL_BOXES + 1];
    HullFaces hull; /* from the centre of the hull's bounds */
} VoxelMaterial;

amble_status am_voxel_material_new(const amble_allocator *allocator, const amble_material_def *def,
                                   VoxelMaterial **made);
void am_voxel_material_release(const amble_allocator *allocator, VoxelMaterial *material);

#endif
