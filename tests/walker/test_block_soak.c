/* A soak in a block world that is dug and built around the characters. The judge knows
 * only a plain array of the cells, and shares no kernel with the mover.
 *
 * Walls one cell thick, which are never dug, divide the world into rooms: to change rooms without
 * having been buried is to have tunnelled.
 *
 * Usage: test_walker_block_soak [TICKS [SEED]]. The whole soak is a million ticks. */
#include <stdlib.h>

#include "math/transform.h"
#include "support/check.h"

enum { ROOM = 11, SIDE = 2 * ROOM + 1, LOW = -ROOM, CHARACTERS = 16 };
enum { AIR, STONE, SOIL, SLAB, LEAVES, WATER, LADDER, SHELF };

/* Enough to rise right through the world at walking speed. */
enum { GHOST_TICKS = 450 };

#define DT (1.0 / 60)
/* Overlap shallower than this is rounding. */
#define TOUCHING 1e-9

typedef struct Miner {
    amble_character_id id;
    amble_settings settings;
    Mat3 axes;
    Vec3 feet;
    amble_input input;
    int ticks_buried;
} Miner;

static amble_world *world;
static amble_shape_id grid;
static uint16_t cells[SIDE][SIDE][SIDE];
static uint64_t seed = 1;
static long total_ticks = 200000; /* of all characters together */
static long burials, grounded_ticks, wall_ticks;

static int random_below(int limit) { return (int)(random_bits(&seed) % (uint64_t)limit); }

static bool is_in_world(int index) { return index >= LOW && index < LOW + SIDE; }

static uint16_t *cell_at(int x, int y, int z) {
    if (!is_in_world(x) || !is_in_world(y) || !is_in_world(z)) return NULL;
    return &cells[x - LOW][y - LOW][z - LOW];
}

static bool is_wall(int x, int y, int z) { return x % ROOM == 0 || y % ROOM == 0 || z % ROOM == 0; }

static void set_cell(int x, int y, int z, uint16_t material) {
    *cell_at(x, y, z) = material;
    assert_ok(amble_voxels_set(world, grid, (amble_cell){x, y, z}, material));
}

static uint16_t random_material(void) {
    return random_below(4) ? AIR : (uint16_t)(STONE + random_below(SHELF));
}

static void build_world(void) {
    assert_ok(amble_world_create(NULL, &world));
    amble_voxels_def def = amble_voxels_defaults();
    assert_ok(amble_shape_voxels(world, &def, &grid));
    amble_material_def material = amble_material_defaults();
    material.role = AMBLE_ROLE_PASSABLE;
    assert_ok(amble_voxels_define(world, grid, LEAVES, &material));
    material.role = AMBLE_ROLE_WATER;
    assert_ok(amble_voxels_define(world, grid, WATER, &material));
    material.role = AMBLE_ROLE_LADDER;
    assert_ok(amble_voxels_define(world, grid, LADDER, &material));
    material.role = AMBLE_ROLE_ONE_WAY;
    assert_ok(amble_voxels_define(world, grid, SHELF, &material));
    material.role = AMBLE_ROLE_SOLID;
    material.boxes = &(Aabb){{0, 0, 0}, {1, 0.5, 1}};
    material.box_count = 1;
    assert_ok(amble_voxels_define(world, grid, SLAB, &material));
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int x = LOW + i % SIDE, y = LOW + i / SIDE % SIDE, z = LOW + i / SIDE / SIDE;
        set_cell(x, y, z, is_wall(x, y, z) ? STONE : random_material());
    }
    amble_collider_def collider = amble_collider_defaults();
    collider.shape = grid;
    assert_ok(amble_collider_create(world, &collider, NULL));
}

static Vec3 centre_of(const Miner *miner) {
    return v_along(miner->feet, miner->axes.y, miner->settings.height / 2);
}

static void dig_or_build_near(const Miner *miner) {
    Vec3 at = v_add(centre_of(miner), random_point(&seed, 2));
    uint16_t material = random_material();
    int side = 1 + random_below(3);
    for (int i = 0; i < side * side * side; i++) {
        int x = (int)floor(at.x) + i % side - side / 2;
        int y = (int)floor(at.y) + i / side % side - side / 2;
        int z = (int)floor(at.z) + i / side / side - side / 2;
        if (cell_at(x, y, z) && !is_wall(x, y, z)) set_cell(x, y, z, material);
    }
}

/* How far the body reaches from its centre along a unit direction. */
static double body_extent(const Miner *miner, Vec3 direction) {
    Vec3 own = v_abs(mat_unapply(&miner->axes, direction));
    double radius = miner->settings.radius, half = miner->settings.height / 2;
    if (miner->settings.shape == AMBLE_BODY_BOX) return v_dot(own, vec3(radius, half, radius));
    return radius + own.y * (half - radius);
}

/* Two boxes are apart if one of fifteen axes parts them. */
static bool box_overlaps(const Miner *miner, Aabb block) {
    Vec3 own[] = {miner->axes.x, miner->axes.y, miner->axes.z};
    Vec3 apart = v_sub(aabb_centre(block), centre_of(miner));
    for (int i = 0; i < 15; i++) {
        Vec3 axis = i < 3   ? own[i]
                    : i < 6 ? v_axis(i - 3, 1)
                            : v_cross(own[i % 3], v_axis(i / 3 - 2, 1));
        if (v_length2(axis) < 1e-6) continue;
        axis = v_unit(axis);
        double reach = body_extent(miner, axis) + v_dot(v_abs(axis), aabb_half(block));
        if (fabs(v_dot(apart, axis)) > reach - TOUCHING) return false;
    }
    return true;
}

static double axis_distance(const Miner *miner, double height, Aabb block) {
    Vec3 point = v_along(miner->feet, miner->axes.y, height);
    return v_distance(point, v_min(v_max(point, block.min), block.max));
}

/* The distance is convex along the axis, so its slope leads to the nearest point. */
static bool capsule_overlaps(const Miner *miner, Aabb block) {
    double radius = miner->settings.radius;
    double low = radius, high = miner->settings.height - radius;
    while (high - low > 1e-7) {
        double middle = (low + high) / 2;
        double distance = axis_distance(miner, middle, block);
        if (distance < radius - TOUCHING) return true;
        if (distance > radius + high - middle) return false;
        *(axis_distance(miner, middle + 1e-8, block) < distance ? &low : &high) = middle;
    }
    return false;
}

static bool is_buried(const Miner *miner) {
    Vec3 half = vec3(body_extent(miner, vec3(1, 0, 0)), body_extent(miner, vec3(0, 1, 0)),
                     body_extent(miner, vec3(0, 0, 1)));
    Aabb box = aabb_about(centre_of(miner), half);
    for (int x = (int)floor(box.min.x); x < box.max.x; x++) {
        for (int y = (int)floor(box.min.y); y < box.max.y; y++) {
            for (int z = (int)floor(box.min.z); z < box.max.z; z++) {
                const uint16_t *cell = cell_at(x, y, z);
                if (!cell || *cell == AIR || *cell >= LEAVES) continue;
                Aabb block = {vec3(x, y, z), vec3(x + 1, y + (*cell == SLAB ? 0.5 : 1), z + 1)};
                bool is_box = miner->settings.shape == AMBLE_BODY_BOX;
                if (is_box ? box_overlaps(miner, block) : capsule_overlaps(miner, block))
                    return true;
            }
        }
    }
    return false;
}

static Vec3 room_of(const Miner *miner) {
    Vec3 at = v_div(v_sub(centre_of(miner), v_all(0.5)), v_all(ROOM));
    return vec3(floor(at.x), floor(at.y), floor(at.z));
}

static bool is_outside(const Miner *miner) {
    return v_smallest(room_of(miner)) < -1 || v_largest(room_of(miner)) > 0;
}

static Miner make_miner(int index) {
    const Vec3 ups[] = {{0, 1, 0}, {0, 0, -1}, {0, -1, 0}, {1, 3, -0.5}};
    amble_character_def def = amble_character_defaults();
    def.settings = amble_settings_blocky();
    if (index & 1) def.settings.shape = AMBLE_BODY_CAPSULE;
    if (index & 2) def.settings.when_stuck = AMBLE_STUCK_PUSH_OUT;
    def.up = v_unit(ups[index / 4]);
    def.position = random_point(&seed, ROOM - 2);
    Vec3 side = v_unit(v_across(def.side, def.up));
    Miner miner = {.settings = def.settings,
                   .axes = {side, def.up, v_cross(side, def.up)},
                   .feet = def.position};
    assert_ok(amble_character_create(world, &def, &miner.id));
    return miner;
}

/* Mostly it walks and jumps; now and then it is flung across several cells. Buried, it climbs. */
static amble_move_result take_a_tick(Miner *miner, bool buried) {
    if (random_below(30) == 0) {
        miner->input.wish = random_direction(&seed);
        miner->input.jump = random_below(4) == 0;
        miner->input.drop = random_below(4) == 0;
    }
    amble_walk_result result;
    if (!buried && random_below(50) == 0) {
        assert_ok(amble_move(world, miner->id, random_point(&seed, 8), DT, &result.move));
    } else {
        amble_input input = buried ? (amble_input){.jump = true} : miner->input;
        assert_ok(amble_walk(world, miner->id, &input, DT, &result));
        assert_true(v_is_finite(result.velocity));
    }
    assert_true(v_is_finite(result.move.position));
    return result.move;
}

static const char *judge_a_tick(Miner *miner) {
    bool was_buried = is_buried(miner);
    Vec3 room = room_of(miner);
    burials += was_buried && miner->ticks_buried == 0;
    amble_move_result move = take_a_tick(miner, was_buried);
    miner->feet = move.position;
    grounded_ticks += move.grounded;
    wall_ticks += move.wall;

    bool buried = is_buried(miner);
    miner->ticks_buried = buried ? miner->ticks_buried + 1 : 0;
    if (!was_buried && buried) return "walked into a block";
    if (!was_buried && !v_equal(room, room_of(miner))) return "went through a wall";
    bool ghost = miner->settings.when_stuck == AMBLE_STUCK_GHOST;
    return miner->ticks_buried > (ghost ? GHOST_TICKS : 0) ? "cannot get out" : NULL;
}

TEST(nobody_tunnels_or_stays_buried) {
    build_world();
    Miner miners[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) miners[i] = make_miner(i);
    for (int tick = 0; tick < total_ticks / CHARACTERS; tick++) {
        assert_ok(amble_world_advance(world, DT));
        for (int i = 0; i < CHARACTERS; i++) {
            Miner *miner = &miners[i];
            if (is_outside(miner) && miner->ticks_buried == 0) {
                miner->feet = random_point(&seed, ROOM - 2);
                assert_ok(amble_character_teleport(world, miner->id, miner->feet));
            }
            if (random_below(30) == 0) dig_or_build_near(miner);
            Vec3 from = miner->feet;
            const char *fault = judge_a_tick(miner);
            if (!fault) continue;
            fail_msg("tick %d: character %d %s, from (%.17g, %.17g, %.17g)", tick, i, fault, from.x,
                     from.y, from.z);
        }
    }
    assert_true(burials > total_ticks / 1000);
    assert_true(grounded_ticks > total_ticks / 10 && wall_ticks > total_ticks / 10);
    amble_world_destroy(world);
}

int main(int argc, char **argv) {
    if (argc > 1) total_ticks = strtol(argv[1], NULL, 10);
    if (argc > 2) seed = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(nobody_tunnels_or_stays_buried)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
