#include "level.h"

#include "expect.h"

#define HALF_WIDTH 2.0
#define LIFT_THICKNESS 0.2

/* A box across the level's width, from one corner in X and Y to the other. */
static amble_collider_def slab(amble_world *world, double x0, double y0, double x1, double y1) {
    amble_collider_def def = amble_collider_defaults();
    amble_vec3 half = {(x1 - x0) / 2, (y1 - y0) / 2, HALF_WIDTH};
    EXPECT_OK(amble_shape_box(world, half, &def.shape));
    def.pose = amble_pose_at((amble_vec3){x0 + half.x, y0 + half.y, 0});
    return def;
}

static void add(amble_world *world, amble_collider_def def, amble_role role, uint64_t key) {
    def.role = role;
    def.key = key;
    EXPECT_OK(amble_collider_create(world, &def, NULL));
}

/* Five steps up to the landing, as a mesh: a strip of quads along their outline. */
static void add_stairs(amble_world *world) {
    enum { STEPS = 5, QUADS = 2 * STEPS };
    float vertices[QUADS + 1][2][3];
    uint16_t indices[QUADS][6];
    for (int i = 0; i <= QUADS; i++) {
        int treads = i / 2, risers = (i + 1) / 2;
        for (int side = 0; side < 2; side++) {
            vertices[i][side][0] = 4 + 0.4f * (float)treads;
            vertices[i][side][1] = (float)(LANDING * risers / STEPS);
            vertices[i][side][2] = (float)(side ? HALF_WIDTH : -HALF_WIDTH);
        }
    }
    const int corners[6] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < QUADS; i++) {
        for (int k = 0; k < 6; k++) indices[i][k] = (uint16_t)(2 * i + corners[k]);
    }

    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){.data = vertices, .count = sizeof vertices / sizeof **vertices};
    mesh.indices = indices;
    mesh.index_type = AMBLE_UINT16;
    mesh.triangle_count = (size_t)QUADS * 2;
    amble_collider_def stairs = amble_collider_defaults();
    stairs.material = STONE;
    EXPECT_OK(amble_shape_mesh(world, &mesh, &stairs.shape));
    add(world, stairs, AMBLE_ROLE_SOLID, 0);
}

static void add_coins(amble_world *world) {
    /* A jump lifts the head 3.49 above the ground, so the third is reached only from the crate. */
    const amble_vec3 places[COIN_COUNT] = {{LANDING_X, LANDING + 1, 0},
                                           {LIFT_X, DECK + 1, 0},
                                           {CRATE_GOAL_X, DECK + 4.2, 0},
                                           {POOL_X, 0.3, 0},
                                           {ROOF_X, ROOF + 1, 0}};
    amble_collider_def coin = amble_collider_defaults();
    EXPECT_OK(amble_shape_sphere(world, 0.25, &coin.shape));
    for (int i = 0; i < COIN_COUNT; i++) {
        coin.pose.position = places[i];
        add(world, coin, AMBLE_ROLE_SENSOR, (uint64_t)KEY_FIRST_COIN + (uint64_t)i);
    }
    EXPECT_OK(amble_shape_release(world, coin.shape));
}

amble_pose lift_pose(double top) {
    return amble_pose_at((amble_vec3){LIFT_X, top - LIFT_THICKNESS / 2, 0});
}

void build_level(amble_world *world) {
    add(world, slab(world, -2, -1, 36, 0), AMBLE_ROLE_SOLID, 0);
    add_stairs(world);
    add(world, slab(world, 6, 0, LIFT_X - 1, LANDING), AMBLE_ROLE_SOLID, 0);
    add(world, slab(world, LIFT_X + 1, 0, 20, DECK), AMBLE_ROLE_SOLID, 0);
    add(world, slab(world, 20, 0, 28, WATER_LINE), AMBLE_ROLE_WATER, 0);
    add(world, slab(world, 28, 0, TOWER_X, DECK), AMBLE_ROLE_SOLID, 0);
    add(world, slab(world, TOWER_X - 0.1, DECK, TOWER_X, ROOF), AMBLE_ROLE_LADDER, 0);
    add(world, slab(world, TOWER_X, 0, 36, ROOF), AMBLE_ROLE_SOLID, KEY_TOWER);
    add(world, slab(world, LIFT_X - 1, LANDING - LIFT_THICKNESS, LIFT_X + 1, LANDING),
        AMBLE_ROLE_SOLID, KEY_LIFT);

    amble_collider_def crate =
        slab(world, CRATE_X - CRATE_SIDE / 2, DECK, CRATE_X + CRATE_SIDE / 2, DECK + CRATE_SIDE);
    crate.mass = CRATE_MASS;
    add(world, crate, AMBLE_ROLE_SOLID, KEY_CRATE);
    add_coins(world);
}
