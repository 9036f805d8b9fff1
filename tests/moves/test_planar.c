/* The moves in 2D, whichever way is up. */
#include "support/rig_2d.h"

#define FOR_EACH_WAY_UP                                                                            \
    FOR_EACH (body, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX)                                            \
        FOR_EACH (quarters, 0, 1, 2, 3)

static int turns;

static amble2_vec turned(double x, double y) {
    const amble2_vec ways[] = {{x, y}, {-y, x}, {-x, -y}, {y, -x}};
    return ways[turns];
}

static void add_turned_block(double x0, double y0, double x1, double y1) {
    amble2_vec a = turned(x0, y0), b = turned(x1, y1);
    add_block_2d(xy(min_of(a.x, b.x), min_of(a.y, b.y)), xy(max_of(a.x, b.x), max_of(a.y, b.y)));
}

static void begin_level(double body, double quarters) {
    begin_2d();
    turns = (int)quarters;
    rig.settings = amble2_settings_platformer();
    rig.settings.shape = (amble_body_shape)body;
    add_turned_block(-30, -1, 30, 0);
}

static void enter_at(double x, double y) {
    amble2_character_def def = amble2_character_defaults();
    def.position = turned(x, y);
    def.up = turned(0, 1);
    def.settings = rig.settings;
    add_hero(def);
    walk_for(1, (amble2_input){.jump = false});
}

static double along(amble2_vec vector, double x, double y) {
    return v_dot(deepened(vector), deepened(turned(x, y)));
}

static double peak_of(int ticks, amble2_input input) {
    double peak = 0;
    for (int i = 0; i < ticks; i++)
        peak = max_of(peak, along(walk_for(1, input).move.position, 0, 1));
    return peak;
}

TEST(the_platformer_jumps_three_tiles_and_dashes_four) {
    FOR_EACH_WAY_UP {
        begin_level(body, quarters);
        enter_at(0, SKIN);
        assert_near(peak_of(90, (amble2_input){.jump = true}), 3.27, 0.01);
        assert_near(fabs(along(report_2d.facing, 1, 0)), 1, EXACT);
        assert_near(fabs(along(walk_for(9, (amble2_input){.dash = true}).move.position, 1, 0)),
                    4.05, 1e-6);
    }
}

TEST(it_slides_down_a_wall_and_jumps_off_it) {
    FOR_EACH_WAY_UP {
        begin_level(body, quarters);
        add_turned_block(1, 0, 2, 30);
        enter_at(0, 20);
        assert_true(walk_for(30, (amble2_input){.wish = turned(1, 0)}).wall_sliding);
        assert_near(along(report_2d.velocity, 0, 1), -4, EXACT);
        assert_true(walk_for(1, (amble2_input){.wish = turned(1, 0), .jump = true}).jumped);
        assert_near(along(report_2d.velocity, 1, 0), -12, EXACT);
    }
}

TEST(it_mantles) {
    FOR_EACH_WAY_UP {
        begin_level(body, quarters);
        rig.settings.mantle_height = 1;
        add_turned_block(1, 0, 30, 4.2);
        enter_at(0, SKIN);
        walk_for(70, (amble2_input){.wish = turned(1, 0), .jump = true});
        assert_near(along(report_2d.move.position, 0, 1), 4.2 + SKIN, 1e-6);
    }
}

TEST(it_is_nudged_up_a_shaft_and_into_a_gap_one_tile_wide) {
    FOR_EACH_WAY_UP {
        begin_level(body, quarters);
        add_turned_block(-9, 2, 0, 9);
        add_turned_block(1, 2, 9, 9);
        add_turned_block(20, 0, 30, 5);
        add_turned_block(20, 6, 30, 20);
        enter_at(0.1, SKIN);
        assert_near(peak_of(40, (amble2_input){.jump = true}), 3.27, 0.01);
        assert_ok(amble2_character_teleport(rig.world, rig.hero, turned(19.5, 8)));
        walk_for(60, (amble2_input){.wish = turned(1, 0), .crouch = true});
        assert_near(along(report_2d.move.position, 0, 1), 5 + SKIN, 1e-6);
    }
}

TEST(a_launch_and_root_motion_stay_in_the_plane) {
    FOR_EACH_WAY_UP {
        begin_level(body, quarters);
        enter_at(0, SKIN);
        walk_for(10, (amble2_input){.root_motion = turned(0.1, 0)});
        walk_for(1, (amble2_input){.animated = true});
        assert_ok(amble2_character_launch(rig.world, rig.hero, turned(6, 20)));
        assert_near(along(walk_for(20, (amble2_input){.jump = false}).move.position, 1, 0), 3,
                    1e-6);
    }
}

TEST(seen_from_above_it_turns_sprints_and_dashes) {
    begin_2d();
    amble2_character_def def = amble2_character_defaults();
    def.top_down = true;
    def.settings = amble2_settings_top_down();
    def.settings.dash_speed = 20;
    add_hero(def);
    walk_for(9, (amble2_input){.wish = {-0.6, 0.8}, .dash = true});
    assert_flat_at(report_2d.move.position, -1.8, 2.4, 1e-6);
    walk_for(60, (amble2_input){.wish = {0, -1}, .sprint = true});
    assert_flat_at(report_2d.velocity, 0, -9, EXACT);
    assert_flat_at(report_2d.facing, 0, -1, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_platformer_jumps_three_tiles_and_dashes_four),
        cmocka_unit_test(it_slides_down_a_wall_and_jumps_off_it),
        cmocka_unit_test(it_mantles),
        cmocka_unit_test(it_is_nudged_up_a_shaft_and_into_a_gap_one_tile_wide),
        cmocka_unit_test(a_launch_and_root_motion_stay_in_the_plane),
        cmocka_unit_test(seen_from_above_it_turns_sprints_and_dashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
