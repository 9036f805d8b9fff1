/* Block worlds: shapes made of cells. Cell (i, j, k) spans i * cell to (i + 1) * cell in the
 * shape's frame and holds a 16-bit material. Material 0 is empty. */
#ifndef AMBLE_VOXELS_H
#define AMBLE_VOXELS_H

#include "math.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Cell indices run from minus this to this. */
#define AMBLE_MAX_CELL 100000000
/* The most boxes that make up one material's part of a cell. */
#define AMBLE_MAX_CELL_BOXES 8
/* The most points of the hull of one material. */
#define AMBLE_MAX_CELL_HULL_POINTS 256
/* A fill costs time and memory by its surface, not its volume. The surface may cross this many
 * aligned chunks of 16 cells a side: a floor of 8700 x 8700 cells, or a cube of 3500. */
#define AMBLE_MAX_FILL_CHUNKS 300000
/* The most cells in one amble_voxels_write. */
#define AMBLE_MAX_WRITE_CELLS 1000000000

/* The indices of a cell. */
typedef struct amble_cell {
    int32_t x, y, z;
} amble_cell;

/* What a material is. One that was never defined is solid and fills its cell. */
typedef struct amble_material_def {
    uint32_t size;
    amble_role role;
    amble_vec3 one_way; /* the solid side of a one-way material; zero takes the collider's, or up */
    /* The part of the cell that it fills, in a cell that runs from 0 to 1: boxes (slabs, stairs,
     * fences), a convex hull (slopes), or both. With neither it fills the cell. A part may reach
     * up to one cell beyond its own, as a fence does. */
    const amble_aabb *boxes;
    size_t box_count;
    const amble_vec3 *hull;
    size_t hull_count;
} amble_material_def;

/* A grid. It stores its cells itself, sparsely, unless `read` is given. */
typedef struct amble_voxels_def {
    uint32_t size;
    amble_vec3 cell; /* the size of a cell along each axis */
    /* Reads a cell from the game's own storage; returns false if that cell is not loaded. Report
     * edits with amble_voxels_changed. Called from every thread that moves characters or makes
     * queries, for as long as the shape lives. */
    bool (*read)(void *context, amble_cell cell, uint16_t *material);
    void *context;
    amble_cell min, max; /* `read` is asked only for these cells, inclusive; the rest is empty */
    /* The material of cells that are not loaded: 0 for empty. Every cell of a stored grid starts as
     * this. */
    uint16_t unloaded;
    void (*release)(void *context); /* optional, for when it is freed; must not use the world */
} amble_voxels_def;

/* A stored grid of unit cells. */
AMBLE_API amble_voxels_def amble_voxels_defaults(void);

/* A solid material that fills its cell. */
AMBLE_API amble_material_def amble_material_defaults(void);

/* Makes a grid. A collider gives it a pose; every collider that uses it sees its edits. */
AMBLE_API amble_status amble_shape_voxels(amble_world *world, const amble_voxels_def *def,
                                          amble_shape_id *grid);

/* Defines, or redefines, a material above 0. */
AMBLE_API amble_status amble_voxels_define(amble_world *world, amble_shape_id grid,
                                           uint16_t material, const amble_material_def *def);

/* Sets one cell of a stored grid. */
AMBLE_API amble_status amble_voxels_set(amble_world *world, amble_shape_id grid, amble_cell cell,
                                        uint16_t material);

/* Sets every cell of a stored grid from `min` to `max`, inclusive. */
AMBLE_API amble_status amble_voxels_fill(amble_world *world, amble_shape_id grid, amble_cell min,
                                         amble_cell max, uint16_t material);

/* Copies a block of cells into a stored grid: `min` to `max` inclusive, X fastest, then Y. */
AMBLE_API amble_status amble_voxels_write(amble_world *world, amble_shape_id grid, amble_cell min,
                                          amble_cell max, const uint16_t *materials);

/* Reads one cell. One that is not loaded reads as the def's `unloaded`. */
AMBLE_API amble_status amble_voxels_get(const amble_world *world, amble_shape_id grid,
                                        amble_cell cell, uint16_t *material);

/* Reports that the game's storage has changed from `min` to `max`, inclusive. */
AMBLE_API amble_status amble_voxels_changed(amble_world *world, amble_shape_id grid, amble_cell min,
                                            amble_cell max);

#ifdef __cplusplus
}
#endif
#endif
