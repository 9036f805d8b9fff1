/* Baked shapes, for streaming. The slow part of making a shape is done without a world, on any
 * thread or ahead of time. Adding the result to a world then takes the same time at any size. */
#ifndef AMBLE_BAKED_H
#define AMBLE_BAKED_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A mesh, a height field or a hull that is in no world yet. Its memory comes from the allocator
 * that it was made with, which need not be the world's. A null allocator means malloc. */
typedef struct amble_baked amble_baked;

/* Bakes what amble_shape_mesh would make. */
AMBLE_API amble_status amble_bake_mesh(const amble_allocator *allocator, const amble_mesh_def *def,
                                       amble_baked **baked);

/* Bakes what amble_shape_heightfield would make. */
AMBLE_API amble_status amble_bake_heightfield(const amble_allocator *allocator,
                                              const amble_heightfield_def *def,
                                              amble_baked **baked);

/* Bakes what amble_shape_hull would make. */
AMBLE_API amble_status amble_bake_hull(const amble_allocator *allocator, const amble_points *points,
                                       amble_baked **baked);

/* Makes a baked shape one of a world's. On success the world owns it: do not use `baked` again. */
AMBLE_API amble_status amble_shape_baked(amble_world *world, amble_baked *baked,
                                         amble_shape_id *shape);

/* Frees one that no world has taken. Null is allowed. */
AMBLE_API void amble_baked_destroy(amble_baked *baked);

/* Writes a baked shape in a versioned, endian-safe form. `size` is set to the bytes that it takes.
 * A null buffer only measures; one that is too small is an error. */
AMBLE_API amble_status amble_baked_save(const amble_baked *baked, void *buffer, size_t capacity,
                                        size_t *size);

/* Checks and reads what amble_baked_save wrote. The shape gives the bits that the original does. */
AMBLE_API amble_status amble_baked_load(const amble_allocator *allocator, const void *data,
                                        size_t size, amble_baked **baked);

#ifdef __cplusplus
}
#endif
#endif
