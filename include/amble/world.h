/* The world and its colliders: shapes with a pose, a role and a layer.
 *
 * Threads: while nothing edits a world, queries and the moves of different characters may run at
 * once. Solid characters are the exception; they move together only through crowd.h. */
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include "shape.h"
#include "voxels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Which vector instructions are used. All give the same bits. */
typedef enum amble_simd {
    AMBLE_SIMD_BEST,   /* the widest that this processor has */
    AMBLE_SIMD_SCALAR, /* none */
    AMBLE_SIMD_128,    /* SSE2, NEON or WebAssembly's; scalar where there is none */
    AMBLE_SIMD_256     /* AVX2; narrower where there is none */
} amble_simd;

/* Options of a world. */
typedef struct amble_world_def {
    uint32_t size;
    amble_simd simd;
    amble_allocator allocator;
} amble_world_def;

/* A collider. */
typedef struct amble_collider_def {
    uint32_t size;
    amble_role role;
    amble_shape_id shape;
    amble_pose pose;
    /* Meshes, height fields, boxes, hulls, ellipsoids and planes take any scale without a zero,
     * uneven or mirrored. The other shapes take one positive factor, the same on all axes. */
    amble_vec3 scale;
    uint64_t layer;              /* bits, tested against a filter's mask */
    amble_vec3 one_way;          /* the solid side of AMBLE_ROLE_ONE_WAY, in its own frame */
    amble_vec3 surface_velocity; /* in its own frame; carries riders, as a conveyor does */
    double mass;                 /* above 0 if characters can push it */
    uint16_t material;           /* reported where the shape has none of its own */
    uint64_t key; /* unique in the world; orders ties and events. 0 takes the next free number */
    void *user;
} amble_collider_def;

/* Who owns a surface: a collider, a body of a host's world (source.h), or a character. */
typedef struct amble_owner {
    amble_collider_id collider;   /* null for a character */
    amble_character_id character; /* null for a collider */
    uint64_t key;                 /* the collider's or the character's */
    uint64_t body;                /* the host's id for its body; otherwise 0 */
    void *user;                   /* the collider's, the host body's or the character's */
} amble_owner;

/* The part of the world that was touched. */
typedef struct amble_surface {
    amble_owner owner;
    uint32_t child;    /* in a compound: the index among the children that it was made from */
    uint32_t triangle; /* of a mesh; 0 or 1 in a height field's cell; the id of a host's piece */
    amble_cell cell;   /* of a voxel grid, or (i, 0, k) of a height field */
    uint16_t material;
    int8_t face;  /* of a voxel: 0 to 5 for -X, +X, -Y, +Y, -Z, +Z in the grid's frame; else -1 */
    uint8_t role; /* an amble_role */
} amble_surface;

/* Gives a voxel material another role, for one character or query. */
typedef struct amble_material_role {
    uint16_t material;
    amble_role role;
} amble_material_role;

/* What a character or a query meets. Where a call takes a pointer to one, null means the
 * defaults. */
typedef struct amble_filter {
    uint32_t size;
    bool sensors;    /* queries only: meet sensors, water and ladders too */
    bool characters; /* queries only: meet solid characters too */
    uint64_t mask;   /* meets what shares a bit of its layer with this */
    const amble_collider_id *ignore;
    size_t ignore_count;
    amble_character_id ignore_character;
    const amble_material_role *roles; /* a table that overrides the grids' own roles */
    size_t role_count;
    /* Returns whether to meet an owner. Asked anew on each move and query. */
    bool (*accept)(void *context, const amble_owner *owner);
    /* Has the last word on the role of a voxel material. Asked anew on each move and query, so
     * the cells are gathered anew too: the table is faster. */
    amble_role (*role_of)(void *context, const amble_owner *grid, uint16_t material,
                          amble_role role);
    void *context;
} amble_filter;

/* How a material feels to the walker. */
typedef struct amble_surface_def {
    double friction; /* [1] times `accel_ground`; under 1, also times `max_slope` */
    double speed;    /* [1] times the top speed */
} amble_surface_def;

/* malloc, and the best vector instructions. */
AMBLE_API amble_world_def amble_world_defaults(void);

/* A solid, immovable collider on layer 1 at the origin, with no shape yet. */
AMBLE_API amble_collider_def amble_collider_defaults(void);

/* Meets every solid collider, and no sensor or character. */
AMBLE_API amble_filter amble_filter_defaults(void);

/* Makes an empty world. `def` may be null. */
AMBLE_API amble_status amble_world_create(const amble_world_def *def, amble_world **world);

/* Frees a world and all that is in it. Null is allowed. From one of the world's callbacks, it does
 * nothing. */
AMBLE_API void amble_world_destroy(amble_world *world);

/* Starts a tick of `dt` seconds: colliders go to the poses given by amble_collider_move, and that
 * change is their motion for the tick. Call it once a tick, before the characters move. */
AMBLE_API amble_status amble_world_advance(amble_world *world, double dt);

/* How many times the world has advanced; 0 for a null world. */
AMBLE_API uint64_t amble_world_tick(const amble_world *world);

/* Gives this tick another number, such as a server's. Nothing moves, and a character that has taken
 * this tick's motion of colliders does not take it again. */
AMBLE_API amble_status amble_world_set_tick(amble_world *world, uint64_t tick);

/* Makes a point the origin: it is subtracted from the position of every collider and character,
 * and all goes on as before. The host must shift the bodies of its sources too. */
AMBLE_API amble_status amble_world_shift_origin(amble_world *world, amble_vec3 to);

/* The sum of the shifts: where the origin is, in the first coordinates. Zero for a null world. */
AMBLE_API amble_vec3 amble_world_origin(const amble_world *world);

/* Says how a material feels, on every kind of shape. Like shapes, this is not saved. */
AMBLE_API amble_status amble_world_set_surface(amble_world *world, uint16_t material,
                                               amble_surface_def surface);

/* Reads that back; neutral for a null world. */
AMBLE_API amble_surface_def amble_world_surface(const amble_world *world, uint16_t material);

/* Adds a collider. `collider` may be null if the id is of no use. */
AMBLE_API amble_status amble_collider_create(amble_world *world, const amble_collider_def *def,
                                             amble_collider_id *collider);

/* Removes a collider. Characters that stood on it fall. */
AMBLE_API amble_status amble_collider_destroy(amble_world *world, amble_collider_id collider);

/* Sends a collider to a pose over the next tick. On its way it carries and pushes characters. */
AMBLE_API amble_status amble_collider_move(amble_world *world, amble_collider_id collider,
                                           amble_pose pose);

/* Puts a collider at a pose at once. It carries and pushes nobody. */
AMBLE_API amble_status amble_collider_teleport(amble_world *world, amble_collider_id collider,
                                               amble_pose pose);

/* Reads a collider back, with its present pose. `shape` is the id that it was made with, which is
 * stale if that has been released since. */
AMBLE_API amble_status amble_collider_get(const amble_world *world, amble_collider_id collider,
                                          amble_collider_def *def);

/* Changes a collider to a def from amble_collider_get. The def's pose is not read: move or teleport
 * the collider. Its shape and key cannot change, so they must be as they are, or zero. */
AMBLE_API amble_status amble_collider_set(amble_world *world, amble_collider_id collider,
                                          const amble_collider_def *def);

/* The collider with a key, or the null id. */
AMBLE_API amble_collider_id amble_collider_find(const amble_world *world, uint64_t key);

#ifdef __cplusplus
}
#endif
#endif
