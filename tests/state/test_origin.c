/* Shifting the origin. */
#include "support/check.h"
#include "support/placing.h"

#define DT (1.0 / 60)

typedef struct Yard {
    amble_world *world;
    amble_collider_id ground, lift;
    amble_character_id people[3]; /* on the lift, and two that walk into each other */
} Yard;

static Yard yard_new(void) {
    Yard yard = {.world = scenery_world()};
    yard.ground =
        scenery_block(yard.world, vec3(-20.1, -1, -20.7), vec3(20, 0, 20), AMBLE_ROLE_SOLID);
    yard.lift = scenery_block(yard.world, vec3(-2, 1.9, -2), vec3(2, 2.1, 2), AMBLE_ROLE_SOLID);
    const Vec3 starts[] = {{1, 2.11, 0}, {-4, 0.01, 9}, {4, 0.01, 9}};
    for (int i = 0; i < 3; i++) {
        amble_character_def def = amble_character_defaults();
        def.position = starts[i];
        def.settings.solid = true;
        assert_ok(amble_character_create(yard.world, &def, &yard.people[i]));
    }
    return yard;
}

static void send_lift(const Yard *yard) {
    double time = DT * (double)amble_world_tick(yard->world);
    amble_pose pose = {v_sub(vec3(time, 2 + time, 0), amble_world_origin(yard->world)),
                       amble_quat_from_axis_angle(vec3(0, 1, 0), time)};
    assert_ok(amble_collider_move(yard->world, yard->lift, pose));
}

static void walk_people(const Yard *yard, amble_walk_result results[3]) {
    amble_command commands[3] = {{.character = yard->people[0]},
                                 {.character = yard->people[1], .input.wish = {1, 0, 0}},
                                 {.character = yard->people[2], .input.wish = {-1, 0, 0}}};
    assert_ok(amble_crowd_step(yard->world, commands, 3, DT, NULL, results));
}

TEST(play_goes_on_as_if_there_had_been_no_shift) {
    Yard plain = yard_new(), shifted = yard_new();
    uint64_t seed = 1;
    for (int tick = 0; tick < 120; tick++) {
        amble_walk_result want[3], got[3];
        send_lift(&plain);
        assert_ok(amble_world_advance(plain.world, DT));
        walk_people(&plain, want);

        Vec3 to = random_point(&seed, 1000);
        send_lift(&shifted);
        if (tick % 7 == 3) assert_ok(amble_world_shift_origin(shifted.world, to));
        assert_ok(amble_world_advance(shifted.world, DT));
        if (tick % 7 == 5) assert_ok(amble_world_shift_origin(shifted.world, to));
        walk_people(&shifted, got);
        for (int i = 0; i < 3; i++) {
            Vec3 origin = amble_world_origin(shifted.world);
            assert_at(v_add(got[i].move.position, origin), want[i].move.position, 1e-6);
            assert_true(got[i].move.grounded);
            assert_int_equal(got[i].move.event_count, want[i].move.event_count);
        }
    }
    amble_world_destroy(plain.world);
    amble_world_destroy(shifted.world);
}

static Vec3 position_of(const amble_world *world, amble_collider_id collider) {
    amble_collider_def def;
    assert_ok(amble_collider_get(world, collider, &def));
    return def.pose.position;
}

TEST(a_level_gathers_no_rounding) {
    Yard yard = yard_new();
    Vec3 start = position_of(yard.world, yard.ground);
    uint64_t seed = 2;
    for (int i = 0; i < 100; i++)
        assert_ok(amble_world_shift_origin(yard.world, random_point(&seed, 1e6)));
    assert_ok(amble_world_shift_origin(yard.world, v_neg(amble_world_origin(yard.world))));
    assert_at(position_of(yard.world, yard.ground), start, 0);
    assert_near(scenery_ray(yard.world, vec3(9, 3, 0), vec3(0, -9, 0)).distance, 3, 1e-12);
    amble_world_destroy(yard.world);
}

TEST(a_shift_out_of_range_changes_nothing) {
    Yard yard = yard_new();
    uint64_t before, after;
    assert_ok(amble_world_hash(yard.world, &before));
    assert_fails(amble_world_shift_origin(yard.world, vec3(0, NAN, 0)), AMBLE_ERROR_INVALID,
                 "finite");
    assert_fails(amble_world_shift_origin(yard.world, vec3(0, 0, -1e9)), AMBLE_ERROR_LIMIT,
                 "beyond 1e9");
    assert_ok(amble_world_hash(yard.world, &after));
    assert_int_equal(after, before);
    amble_world_destroy(yard.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_goes_on_as_if_there_had_been_no_shift),
        cmocka_unit_test(a_level_gathers_no_rounding),
        cmocka_unit_test(a_shift_out_of_range_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
