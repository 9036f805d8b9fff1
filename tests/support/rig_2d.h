/* The rig's world in two dimensions, as written and never placed. Every call must succeed. */
#ifndef TESTS_SUPPORT_RIG_2D_H
#define TESTS_SUPPORT_RIG_2D_H

#include "support/rig.h"

#define assert_flat_at(got, want_x, want_y, tolerance)                                             \
    assert_at(deepened(got), vec3(want_x, want_y, 0), tolerance)

static inline Vec3 deepened(amble2_vec vector) { return vec3(vector.x, vector.y, 0); }

extern amble2_walk_result report_2d; /* of the last tick */

static inline amble2_vec xy(double x, double y) { return (amble2_vec){x, y}; }

static inline void begin_2d(void) { begin_with(amble2_world_create, NULL); }

/* A def for the box between two corners. */
amble2_collider_def block_def(amble2_vec min, amble2_vec max);
amble_collider_id add_collider_2d(amble2_collider_def def);
amble_collider_id add_block_2d(amble2_vec min, amble2_vec max);
amble_collider_id add_shape(amble_shape_id shape, amble2_vec position);
amble_shape_id add_chain(const amble2_vec *points, size_t count);
amble_shape_id add_tiles(double cell);

/* A character that reaches its speed at once. */
amble2_character_def hero_def(amble_body_shape shape, amble2_vec position);
void add_hero(amble2_character_def def);

/* Both advance the world for each tick, and check that the hero is still in the plane. */
amble2_move_result move_by(amble2_vec displacement);
amble2_walk_result walk_for(int ticks, amble2_input input);

#endif
