/* A world with one walker, described in metres with up along +Y. Each test runs several times, with
 * the whole yard turned, moved and put in other units; reports come back in the test's own terms.
 */
#ifndef TESTS_WALKER_YARD_H
#define TESTS_WALKER_YARD_H

#include "support/check.h"

#define SKIN 0.01
#define EXACT 1e-8
#define TICK (1.0 / 60)

#define NO_INPUT ((amble_input){.jump = false})
#define WISH(x, y, z) ((amble_input){.wish = {x, y, z}})
#define JUMP ((amble_input){.jump = true})

typedef struct Yard {
    amble_world *world;
    amble_character_id hero;
    amble_settings settings; /* in metres; change them before yard_enter or yard_retune */
    double dt;
    amble_pose frame;
    double unit;

    /* Of the last tick. */
    amble_walk_result last;
    Vec3 feet;
    bool grounded;
    /* Since it entered. */
    double peak;
    int jumps, landings, bumps, entries, exits;
    double landing_speed;
} Yard;

extern Yard yard;

#define YARD_TEST(name) cmocka_unit_test_setup_teardown(name, yard_open, yard_close)
int yard_open(void **unused);
int yard_close(void **unused);
/* Runs the tests in every frame. */
int yard_run(const struct CMUnitTest *tests, size_t count);

/* `shape` is in metres; the collider's scale converts it. */
amble_collider_id yard_add(amble_shape_id shape, amble_pose pose, amble_role role);
amble_collider_id yard_block(Vec3 low, Vec3 high, amble_role role);
/* The same block as twelve triangles. */
amble_collider_id yard_mesh_block(Vec3 low, Vec3 high, amble_role role);
/* A wide floor whose top is at 0. */
amble_collider_id yard_floor(void);
/* An upright wall whose face is `distance` from the Y axis, that many degrees from +X to +Z. */
void yard_wall(double degrees, double distance);
/* A grid of unit cells, in which material 1 is solid, 2 is water and 3 is a ladder. */
amble_shape_id yard_grid(amble_pose pose);
void yard_fill(amble_shape_id grid, amble_cell low, amble_cell high, uint16_t material);
/* Moves a collider by a velocity over the next tick. */
void yard_drive(amble_collider_id collider, Vec3 velocity);

void yard_enter(Vec3 feet);
/* Enters a skin above a point, and takes the tick that finds the ground. */
void yard_stand(Vec3 ground);
void yard_retune(void);
void yard_launch(Vec3 velocity);
void yard_walk(amble_input input, int ticks);
double yard_depth(Vec3 point);

#endif
