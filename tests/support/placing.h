/* Colliders for tests of shapes and queries. Any failure fails the test. */
#ifndef TESTS_SUPPORT_PLACING_H
#define TESTS_SUPPORT_PLACING_H

#include "support/solid.h"

amble_world *scenery_world(void);

amble_collider_id scenery_place(amble_world *world, amble_shape_id shape, amble_pose pose);
amble_collider_id scenery_block(amble_world *world, Vec3 min, Vec3 max, amble_role role);

/* A triangle becomes a mesh. */
amble_shape_id scenery_shape(amble_world *world, const Solid *solid);
amble_collider_id scenery_solid(amble_world *world, const Solid *solid);

/* The nearest hit of a ray, with the default filter. */
amble_hit scenery_ray(const amble_world *world, Vec3 origin, Vec3 displacement);

#endif
