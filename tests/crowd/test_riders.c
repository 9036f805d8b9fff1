/* Characters that ride on others, in a crowd call and one by one. */
#include "crowd/company.h"

static void add_stack(void) {
    rig.settings.standable = true;
    add_walker(vec3(0, SKIN + HEAD, 0), STILL);
    add_walker(at_x(0), STILL);
    add_walker(vec3(0, SKIN + 2 * HEAD, 0), STILL);
    step_crowd(20);
}

static void expect_stack(void) {
    expect_vector(feet_of(0), v_along(feet_of(1), UP, HEAD), 1e-6);
    expect_vector(feet_of(2), v_along(feet_of(1), UP, 2 * HEAD), 1e-6);
    assert_true(stands_on(0, 1) && stands_on(2, 0));
}

TEST(a_stack_goes_with_the_lowest_in_the_same_tick) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_block(vec3(1, 0, -5), vec3(9, 0.25, 5));
        add_stack();
        wish(1, EAST);
        double peak = 0;
        for (int tick = 0; tick < 120; tick++) {
            crowd.commands[1].input.jump = tick == 60;
            step_crowd(1);
            expect_stack();
            peak = max_of(peak, feet_of(1).y);
        }
        expect_near(peak, SKIN + 0.25 + JUMP_HEIGHT, 0.005);
        expect_vector(vector_from_world(crowd.results[2].world_velocity), v_scale(EAST, 3), 1e-6);
        Vec3 weight = v_scale(direction_to_world(UP), crowd.results[2].move.weight);
        expect_near(vector_from_world(weight).y, 80 * 24 * DT, 1e-6);
    }
}

TEST(a_stack_rides_a_lift) {
    const Vec3 velocities[] = {{0, 2, 0}, {0, -40, 0}, {90, 130, -20}};
    for (int i = 0; i < 12; i++) {
        begin_way(i % 4);
        add_stack();
        drive(crowd.floor, velocities[i / 4], STILL);
        for (int tick = 1; tick <= 20; tick++) {
            step_crowd(1);
            expect_vector(feet_of(1), v_along(at_x(0), velocities[i / 4], tick * DT), 1e-6);
            expect_stack();
        }
    }
}

TEST(a_ceiling_that_holds_a_rider_holds_its_carrier) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_block(vec3(-5, SKIN + 3 * HEAD + 0.5, -5), vec3(5, 9, 5));
        add_stack();
        double peak = 0;
        for (int tick = 0; tick < 40; tick++) {
            crowd.commands[1].input.jump = tick == 0;
            step_crowd(1);
            expect_stack();
            peak = max_of(peak, feet_of(1).y);
        }
        expect_near(peak, SKIN + 0.5, 1e-5);
        expect_vector(feet_of(1), at_x(0), 1e-6);
    }
}

TEST(a_lintel_scrapes_a_rider_off) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_block(vec3(1, 2, -5), vec3(2, 9, 5));
        add_stack();
        wish(1, EAST);
        step_crowd(120);
        expect_vector(feet_of(1), at_x(6), 1e-6);
        assert_true(feet_of(0).x < 1 && feet_of(0).y < 2 * SKIN);
    }
}

TEST(a_rider_follows_a_crouch_and_is_lifted_again) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_stack();
        crowd.commands[1].input.crouch = true;
        step_crowd(1);
        expect_near(feet_of(0).y, 2 * SKIN + rig.settings.crouch_height, 1e-6);
        crowd.commands[1].input.crouch = false;
        step_crowd(1);
        expect_stack();
    }
}

TEST(a_teleport_leaves_riders_behind) {
    begin_way(0);
    add_stack();
    assert_ok(
        amble_character_teleport(rig.world, crowd.commands[1].character, point_to_world(at_x(1))));
    step_crowd(60);
    expect_vector(feet_of(0), at_x(0), 1e-6);
}

TEST(a_restored_world_replays_a_stack_that_shoves) {
    static unsigned char saved[16384];
    size_t size;
    begin_way(0);
    add_stack();
    rig.settings.pushable = true;
    add_walker(vec3(1, SKIN, 0.01), WEST);
    wish(1, EAST);
    step_crowd(15);
    assert_ok(amble_world_save(rig.world, saved, sizeof saved, &size));
    step_crowd(30);
    Vec3 first[] = {feet_of(0), feet_of(1), feet_of(2), feet_of(3)};
    assert_ok(amble_world_restore(rig.world, saved, size));
    amble_walk_result inspected;
    assert_ok(amble_character_inspect(rig.world, crowd.commands[0].character, &inspected));
    assert_true(
        AMBLE_SAME_ID(inspected.move.ground.surface.owner.character, crowd.commands[1].character));
    step_crowd(30);
    for (int i = 0; i < 4; i++) assert_true(v_equal(feet_of(i), first[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_goes_with_the_lowest_in_the_same_tick),
        cmocka_unit_test(a_stack_rides_a_lift),
        cmocka_unit_test(a_ceiling_that_holds_a_rider_holds_its_carrier),
        cmocka_unit_test(a_lintel_scrapes_a_rider_off),
        cmocka_unit_test(a_rider_follows_a_crouch_and_is_lifted_again),
        cmocka_unit_test(a_teleport_leaves_riders_behind),
        cmocka_unit_test(a_restored_world_replays_a_stack_that_shoves),
    };
    return RUN_IN_PLACINGS(tests) != 0;
}
