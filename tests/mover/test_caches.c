/* Caches and shortcuts change nothing: a twin that loses its cache before each move keeps in step.
 */
#include "support/check.h"

static const double DT = 1.0 / 60;

static amble_world *world;
static amble_character_id warm, cold;

static amble_collider_id place(amble_shape_id shape, Vec3 position, amble_role role) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = shape;
    def.pose.position = position;
    def.role = role;
    amble_collider_id collider;
    assert_ok(amble_collider_create(world, &def, &collider));
    return collider;
}

static amble_collider_id place_box(Vec3 centre, Vec3 half, amble_role role) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(world, half, &shape));
    return place(shape, centre, role);
}

/* A new world whose floor, which is returned, has its top at 0. */
static amble_collider_id begin_twins(amble_character_def def) {
    amble_world_destroy(world);
    assert_ok(amble_world_create(NULL, &world));
    assert_ok(amble_character_create(world, &def, &warm));
    assert_ok(amble_character_create(world, &def, &cold));
    return place_box(vec3(10, -1, 0), vec3(30, 1, 30), AMBLE_ROLE_SOLID);
}

static amble_character_def standing_at(Vec3 feet) {
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    return def;
}

static amble_move_result move_twins(Vec3 displacement) {
    assert_ok(amble_world_advance(world, DT));
    assert_ok(amble_character_set_filter(world, cold, NULL));
    amble_move_result first, second;
    assert_ok(amble_move(world, warm, displacement, DT, &first));
    assert_ok(amble_move(world, cold, displacement, DT, &second));
    amble_state states[2];
    assert_ok(amble_character_get_state(world, warm, &states[0]));
    assert_ok(amble_character_get_state(world, cold, &states[1]));
    assert_memory_equal(&states[0], &states[1], sizeof(amble_state));
    assert_at(first.position, second.position, 0);
    assert_at(first.ground.point, second.ground.point, 0);
    assert_at(first.ground.normal, second.ground.normal, 0);
    assert_int_equal(first.ground.surface.triangle, second.ground.surface.triangle);
    assert_int_equal(first.contact_count, second.contact_count);
    for (uint32_t i = 0; i < first.contact_count; i++)
        assert_at(first.contacts[i].normal, second.contacts[i].normal, 0);
    assert_true(first.wall == second.wall && first.ceiling == second.ceiling);
    assert_int_equal(first.event_count, second.event_count);
    assert_true(first.stepped == second.stepped && first.snapped == second.snapped);
    return first;
}

/* Tilted slabs and a few sensors, to walk and jump among. */
static void place_clutter(uint64_t *seed) {
    float corners[60 * 3][3];
    for (size_t i = 0; i < COUNT(corners); i += 3) {
        Vec3 middle = v_mul(random_point(seed, 12), vec3(1, 0, 1));
        for (size_t j = i; j < i + 3; j++) {
            Vec3 corner = v_add(middle, v_mul(random_point(seed, 4), vec3(1, 0.2, 1)));
            for (int axis = 0; axis < 3; axis++) corners[j][axis] = (float)v_at(corner, axis);
        }
    }
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){.data = corners, .count = COUNT(corners)};
    mesh.triangle_count = COUNT(corners) / 3;
    amble_shape_id shape;
    assert_ok(amble_shape_mesh(world, &mesh, &shape));
    place(shape, v_all(0), AMBLE_ROLE_SOLID);
    for (int i = 0; i < 10; i++)
        place_box(v_mul(random_point(seed, 8), vec3(1, 0.1, 1)), v_all(0.5), AMBLE_ROLE_SENSOR);
}

TEST(strides_give_what_the_stages_do) {
    for (uint64_t round = 0; round < 24; round++) {
        uint64_t seed = round;
        amble_character_def def = standing_at(vec3(0, 2, 0));
        def.settings.shape = round % 3 ? AMBLE_BODY_CAPSULE : AMBLE_BODY_BOX;
        if (round % 4 == 3) def.up = vec3(0.1, 1, -0.2);
        begin_twins(def);
        place_clutter(&seed);
        Vec3 heading = v_all(0);
        double rise = 0;
        int grounded = 0;
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 40 == 0) heading = v_mul(random_point(&seed, 0.1), vec3(1, 0, 1));
            rise -= 24 * DT * DT;
            if (!move_twins(v_add(heading, vec3(0, rise, 0))).grounded) continue;
            grounded++;
            rise = tick % 97 ? 0 : 0.12;
        }
        assert_in_range(grounded, 200, 599);
    }
}

static const Vec3 INTO_CORNER = {0.5, -0.01, 0.5};

/* Two walls with faces at x = 1 and z = 1. Returns the first. */
static amble_collider_id press_into_corner(void) {
    begin_twins(standing_at(vec3(0, 0.01, 0)));
    amble_collider_id wall = place_box(vec3(1.05, 1, 0), vec3(0.05, 1, 5), AMBLE_ROLE_SOLID);
    place_box(vec3(0, 1, 1.05), vec3(5, 1, 0.05), AMBLE_ROLE_SOLID);
    for (int tick = 0; tick < 8; tick++) {
        amble_move_result result = move_twins(INTO_CORNER);
        if (tick < 2) continue;
        assert_at(result.position, vec3(0.69, 0.01, 0.69), 1e-9);
        assert_true(result.wall && result.contact_count == 2 && result.event_count == 0);
    }
    return wall;
}

TEST(a_stalled_body_goes_on_once_the_move_or_the_world_is_another) {
    press_into_corner();
    amble_move_result away = move_twins(vec3(-0.1, -0.01, -0.1));
    assert_at(away.position, vec3(0.59, 0.01, 0.59), 1e-9);
    assert_true(!away.wall && away.contact_count == 0);

    press_into_corner();
    for (int tick = 0; tick < 3; tick++) assert_false(move_twins(vec3(0, -0.01, 0)).wall);

    amble_collider_id wall = press_into_corner();
    assert_ok(amble_collider_destroy(world, wall));
    assert_at(move_twins(INTO_CORNER).position, vec3(1.19, 0.01, 0.69), 1e-9);

    wall = press_into_corner();
    assert_ok(amble_collider_move(world, wall, amble_pose_at(vec3(1.25, 1, 0))));
    assert_at(move_twins(INTO_CORNER).position, vec3(0.89, 0.01, 0.69), 1e-9);

    press_into_corner();
    assert_ok(amble_character_set_position(world, warm, vec3(0, 0.01, 0)));
    assert_ok(amble_character_set_position(world, cold, vec3(0, 0.01, 0)));
    assert_at(move_twins(INTO_CORNER).position, vec3(0.5, 0.01, 0.5), 1e-9);

    press_into_corner();
    place_box(vec3(0.7, 1, 0.7), v_all(0.1), AMBLE_ROLE_SENSOR);
    for (int tick = 0; tick < 3; tick++) assert_int_equal(move_twins(INTO_CORNER).event_count, 1);
}

TEST(a_wall_that_only_stopped_it_catching_up_is_reported_once) {
    amble_collider_id floor = begin_twins(standing_at(vec3(0.69, 0.01, 0)));
    place_box(vec3(2, 2, 0), vec3(1, 2, 9), AMBLE_ROLE_SOLID);
    for (int tick = 0; tick < 5; tick++) move_twins(vec3(0.1, -0.05, 0));
    amble_state saved;
    assert_ok(amble_character_get_state(world, warm, &saved));
    assert_ok(amble_collider_move(world, floor, amble_pose_at(vec3(10.1, -1, 0))));
    for (int tick = 0; tick < 5; tick++) move_twins(vec3(0.1, -0.05, 0));
    assert_ok(amble_character_set_state(world, warm, &saved));
    assert_ok(amble_character_set_state(world, cold, &saved));
    for (int tick = 0; tick < 5; tick++)
        assert_true(move_twins(vec3(0, -0.05, 0)).wall == (tick == 0));
}

TEST(recovery_does_not_push_a_body_into_a_one_way_wall) {
    const double depths[] = {0.005, 0.05};
    for (size_t i = 0; i < COUNT(depths); i++) {
        begin_twins(standing_at(vec3(0.69, 0.01, 0)));
        amble_collider_id gate = place_box(vec3(1.05, 2, 0), vec3(0.05, 2, 9), AMBLE_ROLE_ONE_WAY);
        amble_collider_def def;
        assert_ok(amble_collider_get(world, gate, &def));
        def.one_way = vec3(-1, 0, 0);
        assert_ok(amble_collider_set(world, gate, &def));
        move_twins(vec3(0.1, -0.05, 0));
        place_box(vec3(0.39 + depths[i] - 0.5, 0.5, 0), v_all(0.5), AMBLE_ROLE_SOLID);
        for (int tick = 0; tick < 10; tick++)
            assert_true(move_twins(vec3(0.1, -0.05, 0)).position.x <= 0.7);
    }
}

TEST(a_refused_move_does_not_blind_a_resting_body) {
    amble_collider_id floor = begin_twins(standing_at(vec3(10, 0.01, 0)));
    for (int i = 0; i < 5; i++) move_twins(vec3(0, -0.1, 0));
    assert_fails(amble_move(world, warm, vec3(1e9, 0, 0), DT, NULL), AMBLE_ERROR_LIMIT, "position");
    assert_ok(amble_collider_destroy(world, floor));
    assert_near(move_twins(vec3(0, -0.1, 0)).position.y, -0.09, 1e-12);
}

TEST(a_one_way_edge_is_met_alike) {
    for (int millimetres = 80; millimetres < 100; millimetres++) {
        begin_twins(standing_at(vec3(0, 0.01, 0)));
        place_box(vec3(2, millimetres / 1000.0 - 0.01, 0), vec3(1, 0.01, 2), AMBLE_ROLE_ONE_WAY);
        for (int tick = 0; tick < 120; tick++) move_twins(vec3(0.01, -0.01, 0));
    }
}

TEST(a_long_fall_out_of_a_sensor_lands_on_a_floor_that_carries) {
    for (int centimetres = 200; centimetres < 800; centimetres++) {
        double height = centimetres / 100.0;
        amble_collider_id floor = begin_twins(standing_at(vec3(0, height, 0)));
        place_box(vec3(0, height + 1, 0), v_all(0.1), AMBLE_ROLE_SENSOR);
        move_twins(vec3(0, -height, 0));
        assert_ok(amble_collider_move(world, floor, amble_pose_at(vec3(10.1, -1, 0))));
        assert_at(move_twins(vec3(0, -0.1, 0)).position, vec3(0.1, 0.01, 0), 1e-9);
    }
}

TEST(a_tick_too_short_to_divide_by_gives_the_ground_no_velocity) {
    amble_collider_id floor = begin_twins(standing_at(vec3(0, 0.01, 0)));
    move_twins(vec3(0, -0.1, 0));
    assert_ok(amble_collider_move(world, floor, amble_pose_at(vec3(10.1, -1, 0))));
    assert_ok(amble_world_advance(world, 1e-320));
    amble_move_result result;
    assert_ok(amble_move(world, warm, vec3(0, -0.1, 0), DT, &result));
    assert_at(result.ground.velocity, v_all(0), 0);
}

/* It walks in at the high end of a ramp, and out through the slope, which is the solid side. */
TEST(a_one_way_ramp_is_left_alike) {
    for (int millimetres = 20; millimetres < 140; millimetres += 3) {
        amble_character_def def = standing_at(vec3(2, 0.01, 0));
        def.settings.solver = AMBLE_SOLVER_DISCRETE;
        begin_twins(def);
        amble_shape_id ramp;
        assert_ok(amble_shape_wedge(world, vec3(1, 1.5, 1), &ramp));
        place(ramp, vec3(0, 1.5, 0), AMBLE_ROLE_ONE_WAY);
        amble_move_result last = {0};
        for (int gone = 0; gone < 4000; gone += millimetres)
            last = move_twins(vec3(-millimetres / 1000.0, -0.01, 0));
        assert_at(last.position, vec3(-2.07, 0.01, 0), 0.1);
    }
}

TEST(a_body_within_the_skin_of_one_way_ground_is_lifted_alike) {
    for (int way = 0; way < 4; way++) {
        amble_character_def def = standing_at(vec3(0, 1.004, 0));
        def.settings.solver = way & 1 ? AMBLE_SOLVER_DISCRETE : AMBLE_SOLVER_SWEPT;
        begin_twins(def);
        place_box(vec3(0, 0.5, 0), vec3(2, 0.5, 2), AMBLE_ROLE_ONE_WAY);
        Vec3 press = {way & 2 ? 0.03 : 0, -0.002 * (way & 2), 0};
        move_twins(press);
        assert_at(move_twins(press).position, vec3(2 * press.x, 1.01, 0), 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strides_give_what_the_stages_do),
        cmocka_unit_test(a_stalled_body_goes_on_once_the_move_or_the_world_is_another),
        cmocka_unit_test(a_wall_that_only_stopped_it_catching_up_is_reported_once),
        cmocka_unit_test(recovery_does_not_push_a_body_into_a_one_way_wall),
        cmocka_unit_test(a_refused_move_does_not_blind_a_resting_body),
        cmocka_unit_test(a_one_way_edge_is_met_alike),
        cmocka_unit_test(a_one_way_ramp_is_left_alike),
        cmocka_unit_test(a_body_within_the_skin_of_one_way_ground_is_lifted_alike),
        cmocka_unit_test(a_long_fall_out_of_a_sensor_lands_on_a_floor_that_carries),
        cmocka_unit_test(a_tick_too_short_to_divide_by_gives_the_ground_no_velocity)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    amble_world_destroy(world);
    return failed;
}
