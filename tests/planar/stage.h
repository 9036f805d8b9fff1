/* A 2D world with one character, for the tests of the 2D face. Every call must succeed. */
#ifndef TESTS_PLANAR_STAGE_H
#define TESTS_PLANAR_STAGE_H

#include "support/check.h"

#define DT (1.0 / 60)
#define SKIN 0.01

#define assert_flat_at(got, want_x, want_y, tolerance)                                             \
    assert_at(deepened(got), vec3(want_x, want_y, 0), tolerance)

static inline Vec3 deepened(amble2_vec vector) { return vec3(vector.x, vector.y, 0); }

typedef struct Stage {
    amble_world *world;
    amble_character_id hero;
    amble2_walk_result last;
} Stage;

static inline amble2_vec xy(double x, double y) { return (amble2_vec){x, y}; }

Stage stage_new(void);

/* A def for the box between two corners. */
amble2_collider_def block_def(Stage *stage, amble2_vec min, amble2_vec max);
amble_collider_id add_collider(Stage *stage, amble2_collider_def def);
amble_collider_id add_block(Stage *stage, amble2_vec min, amble2_vec max);
amble_collider_id add_shape(Stage *stage, amble_shape_id shape, amble2_vec position);
amble_shape_id add_chain(Stage *stage, const amble2_vec *points, size_t count);
amble_shape_id add_tiles(Stage *stage, double cell);

/* A character that reaches its speed at once. */
amble2_character_def hero_def(amble_body_shape shape, amble2_vec position);
void add_hero(Stage *stage, amble2_character_def def);

/* Both advance the world for each tick, and check that the hero is still in the plane. */
amble2_move_result move_by(Stage *stage, amble2_vec displacement);
amble2_walk_result walk_for(Stage *stage, int ticks, amble2_input input);

#endif
