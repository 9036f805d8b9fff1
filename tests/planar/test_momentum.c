/* True velocity, long ticks, growing and saved games, seen from the side. */
#include "support/rig_2d.h"

#define FOR_EACH_BODY(shape)                                                                       \
    for (amble_body_shape shape = AMBLE_BODY_CAPSULE; shape <= AMBLE_BODY_BOX; shape++)
#define RIGHT ((amble2_input){.wish = {1, 0}})
#define IDLE ((amble2_input){.jump = false})

static amble_collider_id add_ground(void) { return add_block_2d(xy(-50, -1), xy(50, 0)); }

static amble_collider_id add_role(amble2_vec min, amble2_vec max, amble_role role) {
    amble2_collider_def def = block_def(min, max);
    def.role = role;
    return add_collider_2d(def);
}

static void shift(amble_collider_id collider, double x) {
    amble2_collider_def def;
    assert_ok(amble2_collider_get(rig.world, collider, &def));
    def.pose.position.x += x;
    assert_ok(amble2_collider_move(rig.world, collider, def.pose));
}

TEST(it_slides_down_a_roof_like_a_block_on_ice) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        add_chain((amble2_vec[]){{-30, -40}, {30, 40}}, 2);
        add_hero(hero_def(shape, xy(0, 1)));
        amble2_walk_result slid = walk_for(60, IDLE);
        /* The fall before it met the roof counts too, by its part along it. */
        assert_true(slid.sliding);
        assert_flat_at(slid.velocity, -24 * 0.8 * 0.6, -24 * 0.8 * 0.8, 1e-6);
    }
}

TEST(it_keeps_the_speed_of_a_wall_that_retreats) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        add_ground();
        amble_collider_id door = add_block_2d(xy(1, 0), xy(2, 3));
        add_hero(hero_def(shape, xy(0, SKIN)));
        for (int i = 0; i < 60; i++) {
            shift(door, 2 * DT);
            walk_for(1, RIGHT);
            if (i > 30) assert_flat_at(report_2d.world_velocity, 2, 0, 1e-6);
        }
    }
}

TEST(it_walks_round_a_small_moon) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        amble_shape_id moon;
        assert_ok(amble2_shape_circle(rig.world, 2, &moon));
        add_shape(moon, xy(0, 0));
        add_hero(hero_def(shape, xy(0, 2 + SKIN)));
        walk_for(1, IDLE);
        for (int i = 0; i < 200; i++) {
            Vec3 up = v_unit(deepened(report_2d.move.position));
            assert_ok(amble2_character_set_up(rig.world, rig.hero, xy(up.x, up.y)));
            assert_true(walk_for(1, (amble2_input){.wish = {up.y, -up.x}}).move.grounded);
        }
        assert_true(walk_for(1, (amble2_input){.jump = true}).jumped);
    }
}

TEST(long_ticks_meet_a_pit_and_the_top_of_a_ladder) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        add_block_2d(xy(-9, -9), xy(2, 0));
        add_block_2d(xy(2, -9), xy(6, -5));
        add_block_2d(xy(6, -9), xy(50, 0));
        add_role(xy(5.9, -5), xy(6, -3), AMBLE_ROLE_LADDER);
        add_hero(hero_def(shape, xy(0, SKIN)));
        rig.dt = 1;
        assert_true(walk_for(4, RIGHT).climbing);
        assert_flat_at(report_2d.move.position, 6 - REACH, -3 + SKIN, 1e-6);
    }
}

TEST(a_jump_that_wets_only_the_head_falls_back) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        add_ground();
        add_role(xy(-9, 3), xy(9, 4), AMBLE_ROLE_WATER);
        add_hero(hero_def(shape, xy(0, SKIN)));
        walk_for(3, (amble2_input){.jump = true});
        assert_flat_at(walk_for(120, IDLE).move.position, 0, SKIN, EXACT);
    }
}

TEST(a_jammed_door_holds_and_a_fast_sensor_is_noticed) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        add_ground();
        amble2_collider_def door = block_def(xy(2, 0), xy(2.05, 2));
        door.mass = 20;
        add_collider_2d(door);
        amble_collider_id shot = add_role(xy(-9, 1), xy(-8.9, 1.1), AMBLE_ROLE_SENSOR);
        add_hero(hero_def(shape, xy(0, SKIN)));
        rig.dt = 0.1;
        for (int i = 0; i < 20; i++) assert_true(walk_for(1, RIGHT).move.position.x < 2);
        walk_for(3, IDLE);
        shift(shot, 30);
        amble2_move_result move = move_by(xy(0, 0));
        assert_true(move.event_count == 2 && move.events[0].kind == AMBLE_EVENT_SENSOR_ENTERED);
    }
}

TEST(a_body_made_taller_stays_under_a_slab) {
    FOR_EACH_BODY(shape) {
        begin_2d();
        add_ground();
        add_block_2d(xy(-2, 0.75), xy(2, 0.8));
        amble2_character_def def = hero_def(shape, xy(0, SKIN));
        amble_settings tall = def.settings;
        def.settings.height = 0.6;
        add_hero(def);
        walk_for(1, IDLE);
        bool fits;
        assert_ok(amble_character_try_settings(rig.world, rig.hero, &tall, &fits));
        assert_false(fits);
        assert_ok(amble_character_set_settings(rig.world, rig.hero, &tall));
        assert_true(walk_for(5, IDLE).move.overlap);
        assert_flat_at(report_2d.move.position, 0, SKIN, EXACT);
    }
}

TEST(a_saved_game_stays_put_in_a_world_made_in_another_order) {
    unsigned char save[4096];
    size_t size = 0;
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        begin_2d();
        if (rebuilt) add_block_2d(xy(290, -1), xy(310, 0));
        add_ground();
        add_hero(hero_def(AMBLE_BODY_BOX, xy(1 - 9 * rebuilt, SKIN)));
        if (rebuilt) assert_ok(amble_character_restore(rig.world, rig.hero, save, size));
        assert_flat_at(walk_for(5, IDLE).move.position, 1, SKIN, EXACT);
        assert_ok(amble_character_save(rig.world, rig.hero, save, sizeof save, &size));
    }
}

TEST(two_calls_in_a_tick_take_a_belt_once) {
    begin_2d();
    amble2_collider_def belt = block_def(xy(-9, -1), xy(9, 0));
    belt.surface_velocity = xy(2, 0);
    add_collider_2d(belt);
    add_hero(hero_def(AMBLE_BODY_BOX, xy(0, SKIN)));
    walk_for(1, IDLE);
    for (int i = 0; i < 30; i++) {
        move_by(xy(0, 0));
        assert_ok(amble2_walk(rig.world, rig.hero, NULL, DT, &report_2d));
    }
    assert_flat_at(report_2d.move.position, 1, SKIN, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slides_down_a_roof_like_a_block_on_ice),
        cmocka_unit_test(it_keeps_the_speed_of_a_wall_that_retreats),
        cmocka_unit_test(it_walks_round_a_small_moon),
        cmocka_unit_test(long_ticks_meet_a_pit_and_the_top_of_a_ladder),
        cmocka_unit_test(a_jump_that_wets_only_the_head_falls_back),
        cmocka_unit_test(a_jammed_door_holds_and_a_fast_sensor_is_noticed),
        cmocka_unit_test(a_body_made_taller_stays_under_a_slab),
        cmocka_unit_test(a_saved_game_stays_put_in_a_world_made_in_another_order),
        cmocka_unit_test(two_calls_in_a_tick_take_a_belt_once),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    end_world();
    return failures;
}
