/* Shapes: geometry in its own frame. A shape belongs to one world, where any number of colliders
 * may share it. Sizes must be above zero, but for a box's. Voxel grids are in voxels.h. */
#ifndef AMBLE_SHAPE_H
#define AMBLE_SHAPE_H

#include "math.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most triangles, and the most vertices, in one mesh. */
#define AMBLE_MAX_TRIANGLES 100000000
/* The most points that one hull is built from. */
#define AMBLE_MAX_HULL_POINTS 1000000
/* The most shapes in one compound, those of nested compounds included. */
#define AMBLE_MAX_CHILDREN 100000
/* The most samples in one height field or sampled distance field. */
#define AMBLE_MAX_SAMPLES 1000000000

/* The type of the numbers in an array. */
typedef enum amble_number_type { AMBLE_FLOAT, AMBLE_DOUBLE } amble_number_type;

/* The type of a mesh's indices. */
typedef enum amble_index_type { AMBLE_UINT32, AMBLE_UINT16 } amble_index_type;

/* Points in the caller's memory: three numbers each. */
typedef struct amble_points {
    const void *data;
    size_t count;
    size_t stride; /* bytes from one point to the next; 0 if they are packed */
    amble_number_type type;
} amble_points;

/* A two-sided triangle mesh. Triangles need not be welded, and may be degenerate. */
typedef struct amble_mesh_def {
    uint32_t size;
    amble_index_type index_type;
    amble_points vertices;
    const void *indices; /* three a triangle; null takes the vertices in threes */
    size_t triangle_count;
    const uint16_t *materials; /* one a triangle; null uses the collider's */
} amble_mesh_def;

/* A two-sided grid of heights. Sample (i, k) is heights[k * columns + i], the Y of the point
 * x = i * cell_x, z = k * cell_z. A cell is two triangles that share the diagonal from (i, k) to
 * (i + 1, k + 1). A NaN height is a hole: it removes the triangles that use that sample. */
typedef struct amble_heightfield_def {
    uint32_t size;
    amble_number_type type;
    const void *heights;
    uint32_t columns, rows; /* samples along X and Z; at least 2 each */
    double cell_x, cell_z;
    const uint16_t *materials; /* one a cell, (columns - 1) a row; null uses the collider's */
} amble_heightfield_def;

/* A signed distance field: negative inside, and empty beyond its grid or bounds. Give either
 * samples or a callback. It must be continuous. Outside the shape a value must not exceed the true
 * distance, and it must be close to it within a body's radius of the surface. */
typedef struct amble_sdf_def {
    uint32_t size;
    amble_number_type type;
    const void *values; /* X runs fastest; sample 0 is at the origin; trilinear between */
    uint32_t counts[3]; /* samples along each axis; at least 2 each */
    double cell;
    /* In place of `values`. It is asked from any thread that moves or queries, and also about
     * points beyond `bounds`. NaN is empty space. Report changes with amble_shape_changed. */
    double (*distance)(void *context, amble_vec3 point);
    void *context;                  /* must last as long as the shape */
    amble_aabb bounds;              /* of the callback's shape */
    void (*release)(void *context); /* optional, for when it is freed; must not use the world */
} amble_sdf_def;

/* One shape of a compound, and where it sits. */
typedef struct amble_child {
    amble_shape_id shape;
    amble_pose pose;
} amble_child;

/* An empty mesh with float vertices and 32-bit indices. */
AMBLE_API amble_mesh_def amble_mesh_defaults(void);

/* An empty height field of floats, with cells of 1. */
AMBLE_API amble_heightfield_def amble_heightfield_defaults(void);

/* An empty distance field of floats, with cells of 1. */
AMBLE_API amble_sdf_def amble_sdf_defaults(void);

/* An endless two-sided plane, `offset` along the unit normal. The normal may have any length. */
AMBLE_API amble_status amble_shape_plane(amble_world *world, amble_vec3 normal, double offset,
                                         amble_shape_id *shape);

/* A box about the origin. A half extent of zero makes a flat one. */
AMBLE_API amble_status amble_shape_box(amble_world *world, amble_vec3 half, amble_shape_id *shape);

/* A ball about the origin. */
AMBLE_API amble_status amble_shape_sphere(amble_world *world, double radius, amble_shape_id *shape);

/* A capsule along Y, centred. The height includes the caps; below the diameter it is a sphere. */
AMBLE_API amble_status amble_shape_capsule(amble_world *world, double radius, double height,
                                           amble_shape_id *shape);

/* A cylinder along Y, centred. */
AMBLE_API amble_status amble_shape_cylinder(amble_world *world, double radius, double height,
                                            amble_shape_id *shape);

/* A cone along Y, with its base at -height / 2 and its tip at +height / 2. */
AMBLE_API amble_status amble_shape_cone(amble_world *world, double radius, double height,
                                        amble_shape_id *shape);

/* An ellipsoid about the origin. */
AMBLE_API amble_status amble_shape_ellipsoid(amble_world *world, amble_vec3 radii,
                                             amble_shape_id *shape);

/* A ring in the XZ plane: a tube of radius `minor` round a circle of radius `major`. A tube
 * that is the larger closes the hole. */
AMBLE_API amble_status amble_shape_torus(amble_world *world, double major, double minor,
                                         amble_shape_id *shape);

/* The convex hull of any cloud of points. It may be flat, a line or a point. */
AMBLE_API amble_status amble_shape_hull(amble_world *world, const amble_points *points,
                                        amble_shape_id *shape);

/* A ramp: the half of a box that lies under the slope from its low -X edge to its high +X edge. */
AMBLE_API amble_status amble_shape_wedge(amble_world *world, amble_vec3 half,
                                         amble_shape_id *shape);

/* A triangle mesh. Like a plane it has no inside. */
AMBLE_API amble_status amble_shape_mesh(amble_world *world, const amble_mesh_def *def,
                                        amble_shape_id *shape);

/* A height field. It has no inside either. */
AMBLE_API amble_status amble_shape_heightfield(amble_world *world, const amble_heightfield_def *def,
                                               amble_shape_id *shape);

/* A signed distance field. */
AMBLE_API amble_status amble_shape_sdf(amble_world *world, const amble_sdf_def *def,
                                       amble_shape_id *shape);

/* Several shapes as one. A child may be any shape, a compound included. The compound holds
 * its children, so their ids may be released. */
AMBLE_API amble_status amble_shape_compound(amble_world *world, const amble_child *children,
                                            size_t count, amble_shape_id *shape);

/* Reports that a callback now answers differently inside a box of the shape's own frame. */
AMBLE_API amble_status amble_shape_changed(amble_world *world, amble_shape_id shape,
                                           amble_aabb box);

/* Gives up an id. The shape lives on while a collider or a compound uses it. Destroying the world
 * frees all its shapes, so this is needed only to free one sooner. */
AMBLE_API amble_status amble_shape_release(amble_world *world, amble_shape_id shape);

#ifdef __cplusplus
}
#endif
#endif
