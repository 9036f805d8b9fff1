/* A 2D world: its shapes, tile maps and colliders. See planar.h for what is shared with 3D. */
#ifndef AMBLE_PLANAR_WORLD_H
#define AMBLE_PLANAR_WORLD_H

#include "baked.h"
#include "rect.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most points in one polygon. */
#define AMBLE2_MAX_POLYGON_POINTS 100000
/* The most points in the polygon of a tile's material. */
#define AMBLE2_MAX_TILE_POINTS 128
/* The most points in one chain. */
#define AMBLE2_MAX_CHAIN_POINTS 10000000

/* A turn, then a translation. */
typedef struct amble2_pose {
    amble2_vec position;
    double angle;
} amble2_pose;

/* The indices of a tile, up to AMBLE_MAX_CELL either way. Tile (x, y) spans x * cell to
 * (x + 1) * cell in its map's frame, and holds a 16-bit material. Material 0 is empty. */
typedef struct amble2_tile {
    int32_t x, y;
} amble2_tile;

/* A two-sided polyline. Segment i runs from point i to the next. */
typedef struct amble2_chain_def {
    uint32_t size;
    bool loop; /* a last segment leads back to the first point */
    const amble2_vec *points;
    size_t count;              /* at least 2 */
    const uint16_t *materials; /* one a segment; null uses the collider's */
} amble2_chain_def;

/* One shape of a compound, and where it sits. */
typedef struct amble2_child {
    amble_shape_id shape;
    amble2_pose pose;
} amble2_child;

/* A tile map. It stores its tiles sparsely. */
typedef struct amble2_tiles_def {
    uint32_t size;
    amble2_vec cell; /* the size of a tile */
    /* If above 0, the material of every tile that has not been set or filled yet. */
    uint16_t unloaded;
} amble2_tiles_def;

/* What a tile's material is. One that was never defined is solid and fills its tile. */
typedef struct amble2_material_def {
    uint32_t size;
    amble_role role;
    amble2_vec one_way; /* the solid side of a one-way material; zero takes the collider's, or up */
    /* The part of the tile that it fills, in a tile that runs from 0 to 1: up to
     * AMBLE_MAX_CELL_BOXES rectangles (slabs, stairs), a convex polygon (slopes), or both. With
     * neither it fills the tile. A part may reach up to one tile beyond its own. */
    const amble2_rect *rects;
    size_t rect_count;
    const amble2_vec *polygon;
    size_t polygon_count;
} amble2_material_def;

/* A collider. */
typedef struct amble2_collider_def {
    uint32_t size;
    amble_role role;
    amble_shape_id shape;
    amble2_pose pose;
    /* Boxes, polygons, chains, ellipses and lines take any scale without a zero, uneven or
     * mirrored. The other shapes take one positive factor, the same on both axes. */
    amble2_vec scale;
    uint64_t layer;              /* bits, tested against a filter's mask */
    amble2_vec one_way;          /* the solid side of AMBLE_ROLE_ONE_WAY, in its own frame */
    amble2_vec surface_velocity; /* in its own frame; carries riders, as a conveyor does */
    double mass;                 /* above 0 if characters can push it */
    uint16_t material;           /* reported where the shape has none of its own */
    uint64_t key; /* unique in the world; orders ties and events. 0 takes the next free number */
    void *user;
} amble2_collider_def;

/* The part of the world that was touched. */
typedef struct amble2_surface {
    amble_owner owner;
    uint32_t child;   /* in a compound: the index among the children that it was made from */
    uint32_t segment; /* of a chain */
    amble2_tile tile; /* of a tile map */
    uint16_t material;
    int8_t side;  /* of a tile: 0 to 3 for -X, +X, -Y, +Y in the map's frame; else -1 */
    uint8_t role; /* an amble_role */
} amble2_surface;

/* An open chain with no points yet. */
AMBLE_API amble2_chain_def amble2_chain_defaults(void);

/* A map of unit tiles. */
AMBLE_API amble2_tiles_def amble2_tiles_defaults(void);

/* A solid material that fills its tile. */
AMBLE_API amble2_material_def amble2_material_defaults(void);

/* A solid, immovable collider on layer 1 at the origin, with no shape yet. */
AMBLE_API amble2_collider_def amble2_collider_defaults(void);

/* Makes an empty 2D world. `def` may be null. Free it with amble_world_destroy. */
AMBLE_API amble_status amble2_world_create(const amble_world_def *def, amble_world **world);

/* As amble_world_shift_origin. */
AMBLE_API amble_status amble2_world_shift_origin(amble_world *world, amble2_vec to);

/* An endless two-sided line, `offset` along the unit normal. The normal may have any length. */
AMBLE_API amble_status amble2_shape_line(amble_world *world, amble2_vec normal, double offset,
                                         amble_shape_id *shape);

/* A box about the origin. A half extent of zero makes a segment. */
AMBLE_API amble_status amble2_shape_box(amble_world *world, amble2_vec half, amble_shape_id *shape);

/* A disc about the origin. */
AMBLE_API amble_status amble2_shape_circle(amble_world *world, double radius,
                                           amble_shape_id *shape);

/* A capsule along Y, centred. The height includes the caps; below the diameter it is a circle. */
AMBLE_API amble_status amble2_shape_capsule(amble_world *world, double radius, double height,
                                            amble_shape_id *shape);

/* An ellipse about the origin. */
AMBLE_API amble_status amble2_shape_ellipse(amble_world *world, amble2_vec radii,
                                            amble_shape_id *shape);

/* The convex polygon round some points, in any order. For a concave outline use a chain. */
AMBLE_API amble_status amble2_shape_polygon(amble_world *world, const amble2_vec *points,
                                            size_t count, amble_shape_id *shape);

/* A chain. */
AMBLE_API amble_status amble2_shape_chain(amble_world *world, const amble2_chain_def *def,
                                          amble_shape_id *shape);

/* Bakes what amble2_shape_polygon would make, for the calls of baked.h. */
AMBLE_API amble_status amble2_bake_polygon(const amble_allocator *allocator,
                                           const amble2_vec *points, size_t count,
                                           amble_baked **baked);

/* Bakes what amble2_shape_chain would make. */
AMBLE_API amble_status amble2_bake_chain(const amble_allocator *allocator,
                                         const amble2_chain_def *def, amble_baked **baked);

/* Several 2D shapes as one. A child may be any of them, a compound or a tile map included. */
AMBLE_API amble_status amble2_shape_compound(amble_world *world, const amble2_child *children,
                                             size_t count, amble_shape_id *shape);

/* An empty tile map. */
AMBLE_API amble_status amble2_shape_tiles(amble_world *world, const amble2_tiles_def *def,
                                          amble_shape_id *map);

/* Defines, or redefines, a material above 0. */
AMBLE_API amble_status amble2_tiles_define(amble_world *world, amble_shape_id map,
                                           uint16_t material, const amble2_material_def *def);

/* Sets one tile. */
AMBLE_API amble_status amble2_tiles_set(amble_world *world, amble_shape_id map, amble2_tile tile,
                                        uint16_t material);

/* Sets every tile from `min` to `max`, inclusive: up to about 8700 x 8700 in one call. */
AMBLE_API amble_status amble2_tiles_fill(amble_world *world, amble_shape_id map, amble2_tile min,
                                         amble2_tile max, uint16_t material);

/* Copies in a block of tiles: `min` to `max` inclusive, row by row. */
AMBLE_API amble_status amble2_tiles_write(amble_world *world, amble_shape_id map, amble2_tile min,
                                          amble2_tile max, const uint16_t *materials);

/* Reads one tile. */
AMBLE_API amble_status amble2_tiles_get(const amble_world *world, amble_shape_id map,
                                        amble2_tile tile, uint16_t *material);

/* Adds a collider. `collider` may be null if the id is of no use. */
AMBLE_API amble_status amble2_collider_create(amble_world *world, const amble2_collider_def *def,
                                              amble_collider_id *collider);

/* Sends a collider to a pose over the next tick. On its way it carries and pushes characters. */
AMBLE_API amble_status amble2_collider_move(amble_world *world, amble_collider_id collider,
                                            amble2_pose pose);

/* Puts a collider at a pose at once. It carries and pushes nobody. */
AMBLE_API amble_status amble2_collider_teleport(amble_world *world, amble_collider_id collider,
                                                amble2_pose pose);

/* Reads a collider back, with its present pose. The angle is between -pi and pi. */
AMBLE_API amble_status amble2_collider_get(const amble_world *world, amble_collider_id collider,
                                           amble2_collider_def *def);

/* Changes a collider to a def from amble2_collider_get, by the rules of amble_collider_set. */
AMBLE_API amble_status amble2_collider_set(amble_world *world, amble_collider_id collider,
                                           const amble2_collider_def *def);

#ifdef __cplusplus
}
#endif
#endif
