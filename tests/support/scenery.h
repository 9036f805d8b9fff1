/* Things to walk on and into, added to the rig's world. */
#ifndef TESTS_SUPPORT_SCENERY_H
#define TESTS_SUPPORT_SCENERY_H

#include "support/rig.h"

amble_collider_id add_plane(Vec3 normal, double offset);
amble_collider_id add_floor(void);
amble_collider_id add_block(Vec3 low, Vec3 high);
amble_collider_id add_ball(Vec3 centre, double radius);
/* A wide block whose top is at 0. */
amble_collider_id add_slab(void);
/* An upright wall whose face is `distance` from the Y axis, that many degrees from +X to +Z. */
void add_wall(double degrees, double distance);

/* A block with a role, as a box or as twelve triangles. A one-way block holds from above. */
amble_collider_id add_volume(Vec3 low, Vec3 high, amble_role role);
amble_collider_id add_mesh_volume(Vec3 low, Vec3 high, amble_role role);

/* A grid of unit cells, with these materials. */
enum { SOLID_CELL = 1, WATER_CELL, LADDER_CELL };
amble_shape_id add_grid(amble_pose pose);
void fill_cells(amble_shape_id grid, amble_cell low, amble_cell high, uint16_t material);

/* Triangles pile up, unwelded, until one of the two calls after these makes them a mesh. */
void put_triangle(Vec3 a, Vec3 b, Vec3 c);
void put_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
/* Joins two (x, y) points, and runs `width` along Z each way. */
void put_strip(double x0, double y0, double x1, double y1, double width);
void put_cuboid(Vec3 low, Vec3 high);

amble_collider_id add_mesh(void);
/* As a file would hold it: turned about up, shifted, and rounded to float32. */
amble_collider_id add_rounded_mesh(double degrees, Vec3 shift);

/* A mesh through (x, y) points, which runs along Z. */
#define ADD_PROFILE(...)                                                                           \
    add_profile((const double[][2]){__VA_ARGS__}, COUNT(((const double[][2]){__VA_ARGS__})))
amble_collider_id add_profile(const double (*points)[2], size_t count);

/* An upright wall of no thickness between two (x, z) points. */
amble_collider_id add_fence(double x0, double z0, double x1, double z1, double top);

/* Three ways to build the same blocks. */
typedef enum Build { BOXES, ONE_MESH, MESHES } Build;

/* A floor and, from z = 1, a wall four high, all of flush unit cubes. */
void add_cubes(Build build);
/* Ground, and from `x` on, stairs with treads of 0.28. */
void add_stairs(Build build, double x, double rise, int count);

/* A slope through the origin that rises towards +X, and how far above it the feet rest. */
void add_incline(double degrees);
double rest_on_slope(double degrees);
/* Flat ground that turns into a slope at x = 2. */
void add_hill(double degrees);

#endif
