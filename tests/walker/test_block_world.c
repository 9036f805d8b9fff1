/* Characters and queries in block worlds. Each world starts as a floor whose top is at y = 0. */
#include "support/check.h"

enum { STONE = 1, SPECIAL = 9 };
#define DT (1.0 / 60)
#define SKIN 0.001

static amble_world *world;
static amble_shape_id grid;
static amble_collider_id collider;
static amble_walk_result result;

static void fill(amble_cell min, amble_cell max, uint16_t material) {
    assert_ok(amble_voxels_fill(world, grid, min, max, material));
}

static void start_with(amble_voxels_def def) {
    amble_world_destroy(world);
    assert_ok(amble_world_create(NULL, &world));
    assert_ok(amble_shape_voxels(world, &def, &grid));
    amble_collider_def collider_def = amble_collider_defaults();
    collider_def.shape = grid;
    assert_ok(amble_collider_create(world, &collider_def, &collider));
    if (!def.read) fill((amble_cell){-40, -6, -40}, (amble_cell){40, -1, 40}, STONE);
}

static void start(void) { start_with(amble_voxels_defaults()); }

static void define_role(amble_role role) {
    amble_material_def def = amble_material_defaults();
    def.role = role;
    assert_ok(amble_voxels_define(world, grid, SPECIAL, &def));
}

static amble_character_def miner_at(Vec3 position, amble_body_shape shape) {
    amble_character_def def = amble_character_defaults();
    def.settings = amble_settings_blocky();
    def.settings.shape = shape;
    def.position = position;
    return def;
}

static amble_character_id add(amble_character_def def) {
    amble_character_id id;
    assert_ok(amble_character_create(world, &def, &id));
    return id;
}

static amble_character_id add_miner(void) {
    return add(miner_at(vec3(0.5, SKIN, 0.5), AMBLE_BODY_BOX));
}

static Vec3 run(amble_character_id id, int ticks, amble_input input) {
    while (ticks-- > 0) {
        assert_ok(amble_world_advance(world, DT));
        assert_ok(amble_walk(world, id, &input, DT, &result));
    }
    return result.move.position;
}

static const amble_input idle = {0}, eastward = {.wish = {1, 0, 0}};

/* A floor, a wall at z = 1 and a roof at y = 2, in which no two cells merge. */
static void build_patchwork(uint64_t *seed) {
    for (int x = -20; x <= 20; x++) {
        for (int i = 0; i < 4 * 4; i++) {
            amble_cell cell = {x, i / 4 - 1, i % 4 - 2};
            bool hollow = (cell.y == 0 || cell.y == 1) && cell.z < 1;
            uint16_t material = (uint16_t)(1 + random_bits(seed) % 60000);
            assert_ok(amble_voxels_set(world, grid, cell, hollow ? 0 : material));
        }
    }
}

TEST(sliding_along_floors_and_walls_meets_no_face_between_cells) {
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        start();
        build_patchwork(&seed);
        amble_pose pose = amble_pose_at(random_point(&seed, round < 20 ? 1 : 3000));
        if (round % 4 > 1) pose.rotation = random_rotation(&seed);
        assert_ok(amble_collider_teleport(world, collider, pose));
        Vec3 at = vec3(-18, SKIN, 0.6 - SKIN);
        amble_character_def def =
            miner_at(amble_pose_to_world(pose, at), (amble_body_shape)(round % 2));
        def.up = amble_rotate(pose.rotation, vec3(0, 1, 0));
        def.side = amble_rotate(pose.rotation, vec3(1, 0, 0));
        def.settings.height = round % 5 ? 1.8 : 2 - 2 * SKIN;
        amble_character_id id = add(def);
        while (at.x < 17) {
            Vec3 step = vec3(random_between(&seed, 0.01, 0.7), -0.05, 0.05);
            assert_ok(amble_move(world, id, amble_rotate(pose.rotation, step), DT, &result.move));
            at.x += step.x;
            assert_at(result.move.position, amble_pose_to_world(pose, at), 1e-6);
            assert_true(result.move.grounded);
            for (uint32_t i = 0; i < result.move.contact_count; i++) {
                assert_near(v_dot(result.move.contacts[i].normal, def.side), 0, 1e-6);
                assert_true(result.move.contacts[i].surface.face > 1);
            }
        }
    }
}

TEST(a_ray_names_the_cell_and_the_outer_face_even_on_a_seam) {
    uint64_t seed = 2;
    start();
    build_patchwork(&seed);
    for (int i = 0; i < 400; i++) {
        Vec3 target = vec3(i % 20 - 10 + (i % 3 ? 0 : 0.5), 0, i % 2 ? -1 : -0.5);
        Vec3 from = v_add(target, v_add(vec3(0, 1, 0), random_point(&seed, i % 5 ? 0.9 : 0)));
        amble_hit hit;
        assert_ok(amble_raycast(world, from, v_scale(v_sub(target, from), 3), NULL, &hit));
        assert_true(hit.hit);
        assert_at(hit.point, target, 1e-6);
        assert_at(hit.normal, vec3(0, 1, 0), 1e-9);
        assert_int_equal(hit.surface.face, 3);
        assert_int_equal(hit.surface.cell.y, -1);
        assert_near(hit.surface.cell.x + 0.5, target.x, 0.5);
        uint16_t material;
        assert_ok(amble_voxels_get(world, grid, hit.surface.cell, &material));
        assert_int_equal(hit.surface.material, material);
    }
}

TEST(the_way_out_of_solid_rock_is_to_its_surface) {
    start();
    amble_character_def def = miner_at(vec3(4, -3.5, 0.3), AMBLE_BODY_BOX);
    def.settings.when_stuck = AMBLE_STUCK_PUSH_OUT;
    assert_ok(amble_move(world, add(def), v_all(0), DT, &result.move));
    assert_at(result.move.position, vec3(4, SKIN, 0.3), 1e-6);

    amble_volume box = amble_volume_box(amble_pose_at(vec3(3.9, -1, 0.3)), v_all(0.25));
    amble_hit hit;
    assert_ok(amble_penetrations(world, &box, NULL, &(amble_hits){&hit, 1, 0}));
    assert_near(hit.distance, 1.25, 1e-6);
    assert_at(hit.normal, vec3(0, 1, 0), 1e-9);
}

TEST(a_box_overlaps_what_is_solid_and_touching_is_not_overlap) {
    start();
    define_role(AMBLE_ROLE_WATER);
    fill((amble_cell){0, 0, 0}, (amble_cell){0, 0, 0}, SPECIAL);
    double heights[] = {0.5, 0.4999, -3};
    for (size_t i = 0; i < COUNT(heights); i++) {
        amble_volume box = amble_volume_box(amble_pose_at(vec3(0, heights[i], 0)), v_all(0.5));
        bool overlaps;
        assert_ok(amble_overlaps(world, &box, NULL, &overlaps));
        assert_int_equal(overlaps, i > 0);
    }
}

static int reads;
static bool has_pit;

/* Only x < 10 is loaded. */
static bool read_plain(void *context, amble_cell cell, uint16_t *material) {
    (void)context;
    reads++;
    *material = cell.y < (has_pit && cell.x == 0 && cell.z == 0 ? -1 : 0) ? STONE : 0;
    return cell.x < 10;
}

static void start_on_plain(uint16_t unloaded) {
    amble_voxels_def def = amble_voxels_defaults();
    def.read = read_plain;
    def.unloaded = unloaded;
    has_pit = false;
    start_with(def);
}

TEST(an_edit_disturbs_only_the_characters_near_it) {
    start_on_plain(0);
    amble_character_id near = add_miner();
    amble_character_id far = add(miner_at(vec3(-12, SKIN, 0), AMBLE_BODY_BOX));
    run(near, 5, idle);
    run(far, 5, idle);
    has_pit = true;
    assert_ok(amble_voxels_changed(world, grid, (amble_cell){0, -1, 0}, (amble_cell){0, -1, 0}));
    reads = 0;
    assert_at(run(far, 30, idle), vec3(-12, SKIN, 0), 1e-9);
    assert_int_equal(reads, 0);
    assert_at(run(near, 30, idle), vec3(0.5, SKIN - 1, 0.5), 1e-9);
}

TEST(cells_that_are_not_loaded_are_a_wall_or_a_void_as_the_game_chooses) {
    start_on_plain(STONE);
    assert_at(run(add_miner(), 200, eastward), vec3(9.6 - SKIN, SKIN, 0.5), 1e-9);
    start_on_plain(0);
    assert_true(run(add_miner(), 200, eastward).y < -5);
}

TEST(a_very_long_ray_finds_an_endless_plain) {
    start_on_plain(0);
    amble_hit hit;
    assert_ok(amble_raycast(world, vec3(0, 300, 0), vec3(-1e6, -1e6, -1e6), NULL, &hit));
    assert_at(hit.point, vec3(-300, 0, -300), 1e-6);
    assert_true(reads < 10000000);
}

static bool can_phase;

static amble_role phase_through(void *context, const amble_owner *owner, uint16_t material,
                                amble_role role) {
    (void)context, (void)owner;
    return can_phase && material == SPECIAL ? AMBLE_ROLE_PASSABLE : role;
}

TEST(each_character_has_its_own_idea_of_what_is_solid) {
    start();
    fill((amble_cell){3, 0, -9}, (amble_cell){8, 5, 9}, SPECIAL);
    amble_character_def def = miner_at(vec3(0.5, SKIN, 0.5), AMBLE_BODY_BOX);
    def.filter.role_of = phase_through;
    amble_character_id asks = add(def);
    assert_near(run(asks, 60, eastward).x, 2.6 - SKIN, 1e-9);
    can_phase = true;
    assert_true(run(asks, 120, eastward).x > 10);
    def.filter.role_of = NULL;
    def.filter.roles = &(amble_material_role){SPECIAL, AMBLE_ROLE_PASSABLE};
    def.filter.role_count = 1;
    assert_true(run(add(def), 120, eastward).x > 10);
    assert_near(run(add_miner(), 60, eastward).x, 2.6 - SKIN, 1e-9);
}

TEST(a_slab_is_half_a_step_until_it_is_redefined_as_a_fence) {
    start();
    fill((amble_cell){3, 0, -9}, (amble_cell){30, 0, 9}, SPECIAL);
    amble_material_def def = amble_material_defaults();
    def.boxes = &(Aabb){{0, 0, 0}, {1, 0.5, 1}};
    def.box_count = 1;
    assert_ok(amble_voxels_define(world, grid, SPECIAL, &def));
    assert_near(run(add_miner(), 60, eastward).y, 0.5 + SKIN, 1e-9);
    amble_character_id waiting = add(miner_at(vec3(2.5, SKIN, 0.5), AMBLE_BODY_BOX));
    run(waiting, 2, idle);
    def.boxes = &(Aabb){{0.4, 0, 0}, {0.6, 1.5, 1}};
    assert_ok(amble_voxels_define(world, grid, SPECIAL, &def));
    assert_at(run(waiting, 60, eastward), vec3(3 - SKIN, SKIN, 0.5), 1e-9);
}

TEST(cells_with_a_hull_make_one_smooth_slope) {
    const Vec3 wedge[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}};
    for (int shape = 0; shape < 2; shape++) {
        amble_voxels_def voxels = amble_voxels_defaults();
        voxels.cell = vec3(2, 1, 1);
        start_with(voxels);
        amble_material_def def = amble_material_defaults();
        def.hull = wedge;
        def.hull_count = COUNT(wedge);
        assert_ok(amble_voxels_define(world, grid, SPECIAL, &def));
        for (int i = 0; i < 12; i++) {
            fill((amble_cell){i, i, -9}, (amble_cell){i, i, 9}, SPECIAL);
            fill((amble_cell){i + 1, i, -9}, (amble_cell){12, i, 9}, STONE);
        }
        amble_character_id id = add(miner_at(vec3(-1, SKIN, 0), (amble_body_shape)shape));
        Vec3 at = run(id, 30, eastward);
        double slant = sqrt(1.25);
        double lift = shape == AMBLE_BODY_BOX ? 0.2 + SKIN * slant : (0.4 + SKIN) * slant - 0.4;
        for (int tick = 0; tick < 150; tick++) {
            at.x += 6 * DT;
            assert_at(run(id, 1, eastward), vec3(at.x, at.x / 2 + lift, 0), 1e-6);
            assert_at(result.move.ground.normal, vec3(-0.5 / slant, 1 / slant, 0), 1e-6);
        }
    }
}

TEST(water_in_cells_is_one_body_of_water_that_follows_the_grid) {
    start();
    define_role(AMBLE_ROLE_WATER);
    fill((amble_cell){-9, 0, -9}, (amble_cell){9, 13, 9}, SPECIAL);
    assert_ok(amble_collider_teleport(world, collider, amble_pose_at(vec3(0, -0.25, 0))));
    double depth;
    assert_ok(amble_water_depth(world, vec3(0, 0.75, 4), vec3(0, 1, 0), NULL, &depth));
    assert_near(depth, 13, 1e-9);
    assert_near(run(add_miner(), 900, idle).y, 13.75 - 0.75 * 1.8, 0.02);
    assert_true(result.swimming);
}

TEST(a_column_of_ladder_cells_is_climbed_to_the_top) {
    start();
    define_role(AMBLE_ROLE_LADDER);
    fill((amble_cell){2, 0, 0}, (amble_cell){2, 9, 0}, SPECIAL);
    fill((amble_cell){3, 0, -9}, (amble_cell){39, 9, 9}, STONE);
    assert_near(run(add_miner(), 360, eastward).y, 10 + SKIN, 1e-9);
}

TEST(each_one_way_cell_of_a_stack_holds_a_character_and_lets_it_drop) {
    start();
    define_role(AMBLE_ROLE_ONE_WAY);
    fill((amble_cell){-2, 0, -2}, (amble_cell){2, 2, 2}, SPECIAL);
    amble_character_id id = add_miner();
    run(id, 2, idle);
    for (int level = 1; level <= 3; level++) {
        run(id, 1, (amble_input){.jump = true});
        assert_near(run(id, 60, idle).y, level + SKIN, 1e-9);
    }
    run(id, 1, (amble_input){.drop = true});
    assert_near(run(id, 60, idle).y, 2 + SKIN, 1e-9);
}

TEST(a_moving_grid_carries_its_rider_while_it_is_edited) {
    start();
    amble_character_id id = add_miner();
    run(id, 2, idle);
    amble_pose pose;
    for (int tick = 1; tick <= 60; tick++) {
        pose.position = vec3(0.1 * tick, 0.03 * tick, 0);
        pose.rotation = amble_quat_from_axis_angle(vec3(0, 1, 0), 0.02 * tick);
        assert_ok(amble_collider_move(world, collider, pose));
        assert_ok(amble_voxels_set(world, grid, (amble_cell){1, -1, 1}, tick % 2 ? 0 : STONE));
        assert_at(run(id, 1, idle), amble_pose_to_world(pose, vec3(0.5, SKIN, 0.5)), 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sliding_along_floors_and_walls_meets_no_face_between_cells),
        cmocka_unit_test(a_ray_names_the_cell_and_the_outer_face_even_on_a_seam),
        cmocka_unit_test(the_way_out_of_solid_rock_is_to_its_surface),
        cmocka_unit_test(a_box_overlaps_what_is_solid_and_touching_is_not_overlap),
        cmocka_unit_test(an_edit_disturbs_only_the_characters_near_it),
        cmocka_unit_test(cells_that_are_not_loaded_are_a_wall_or_a_void_as_the_game_chooses),
        cmocka_unit_test(a_very_long_ray_finds_an_endless_plain),
        cmocka_unit_test(each_character_has_its_own_idea_of_what_is_solid),
        cmocka_unit_test(a_slab_is_half_a_step_until_it_is_redefined_as_a_fence),
        cmocka_unit_test(cells_with_a_hull_make_one_smooth_slope),
        cmocka_unit_test(water_in_cells_is_one_body_of_water_that_follows_the_grid),
        cmocka_unit_test(a_column_of_ladder_cells_is_climbed_to_the_top),
        cmocka_unit_test(each_one_way_cell_of_a_stack_holds_a_character_and_lets_it_drop),
        cmocka_unit_test(a_moving_grid_carries_its_rider_while_it_is_edited),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    amble_world_destroy(world);
    return failures;
}
