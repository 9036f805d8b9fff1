#include "support/scenery.h"

#define FLOATING (-0.75 * 1.8)

static void dig_pool(double depth) {
    add_block(vec3(-50, -depth - 1, -50), vec3(50, -depth, 50));
    add_volume(vec3(-50, -depth, -50), vec3(50, 0, 50), AMBLE_ROLE_WATER);
}

TEST(under_water_it_follows_the_closed_form_at_any_rate) {
    const double rates[] = {2, 60, 4000};
    dig_pool(99);
    for (size_t i = 0; i < COUNT(rates); i++) {
        rig.dt = 1 / rates[i];
        spawn(vec3(0, -50, 0));
        idle((int)rates[i] / 2);
        double gained = 1 - amble_exp(-1.5); /* speed' = 8 - 3 speed, for half a second */
        expect_near(tick(-1)->velocity.y, 8.0 / 3 * gained, EXACT);
        expect_near(rig.feet.y, -50 + 8.0 / 3 * (0.5 - gained / 3), EXACT);
        assert_true(rig.report.swimming && rig.report.eye_in_water && rig.report.submerged == 1);
    }
}

TEST(strokes_and_the_wish_reach_their_speeds) {
    dig_pool(999);
    spawn(vec3(-40, -500, 0));
    walk(EAST, 6);
    expect_near(tick(-1)->velocity.x, 2, EXACT);
    press((amble_input){.wish = {1, 0, 0}, .sink = true}, 420);
    expect_vector(tick(-1)->velocity, vec3(4, (8.0 - 20) / 3, 0), 1e-6);
    press(JUMPING, 420);
    expect_vector(tick(-1)->velocity, vec3(0, (8.0 + 20) / 3, 0), 1e-6);
    assert_int_equal(rig.jumps, 0);
}

TEST(it_floats_at_gravity_over_buoyancy_even_at_a_slow_tick_rate) {
    const double buoyancies[] = {32, 32, 80, 400};
    const double rates[] = {60, 2, 10, 60};
    dig_pool(30);
    for (size_t i = 0; i < COUNT(rates); i++) {
        rig.settings.buoyancy = buoyancies[i];
        rig.dt = 1 / rates[i];
        spawn(vec3(0, -1.4, 0));
        idle((int)(rates[i] * 60));
        expect_near(rig.report.submerged, 24 / rig.settings.buoyancy, 1e-4);
        assert_true(rig.report.swimming && !rig.report.eye_in_water);
    }
}

TEST(with_no_drag_the_bobbing_does_not_grow) {
    dig_pool(30);
    rig.settings.water_drag = 0;
    rig.dt = 0.05;
    spawn(vec3(0, FLOATING - 0.2, 0));
    idle(2000);
    expect_near(rig.peak, FLOATING + 0.2, 0.005);
}

TEST(swimming_starts_deeper_than_it_stops) {
    amble_collider_id bed = add_slab();
    add_volume(vec3(-9, -9, -9), vec3(9, 0, 9), AMBLE_ROLE_WATER);
    stand_on(v_all(0));
    for (int tick = 0; tick < 260; tick++) {
        bool sinking = tick < 130;
        drive(bed, vec3(0, sinking ? -0.59 : 0.59, 0), STILL);
        idle(1);
        assert_true(rig.report.move.grounded);
        expect_near(rig.report.submerged, max_of(-rig.feet.y / 1.8, 0), 1e-6);
        assert_int_equal(rig.report.swimming, rig.report.submerged >= (sinking ? 0.6 : 0.35));
    }
    assert_true(rig.entries == 1 && rig.exits == 1);
}

TEST(a_wader_walks_and_is_lighter) {
    dig_pool(0.91);
    stand_on(vec3(0, -0.91, 0));
    walk(EAST, 30);
    expect_near(rig.report.submerged, 0.5, EXACT);
    expect_vector(tick(-1)->velocity, vec3(6, 0, 0), EXACT);
    rig.dt = 1e-4;
    press(JUMPING, 1);
    expect_near((tick(-1)->velocity.y - 9) / rig.dt, -24 + 32 * 0.5 - 3 * 0.5 * 9, 0.02);
}

TEST(it_leaps_once_a_press) {
    dig_pool(30);
    spawn(vec3(0, FLOATING, 0));
    idle(1);
    press(JUMPING, 1);
    expect_near(tick(-1)->velocity.y, 9, 0.03);
    press(JUMPING, 300);
    assert_int_equal(rig.jumps, 1);
    assert_true(rig.peak > 0);
    idle(300);
    press(JUMPING, 1);
    assert_int_equal(rig.jumps, 2);
}

static bool climbs_out(double start, double feet, double bank) {
    spawn(vec3(0, feet, start));
    int changes = 0;
    idle(1);
    for (int tick = 0; tick < 150; tick++) {
        bool swam = rig.report.swimming;
        walk(EAST, 1);
        changes += swam != rig.report.swimming;
    }
    bool out = rig.feet.x > 1.5;
    assert_int_equal(changes, out);
    expect_near(rig.feet.y, out ? bank + SKIN : feet, 1e-4);
    assert_true(rig.peak < bank + 0.2);
    return out;
}

static void try_banks(double feet) {
    add_block(vec3(1, -9, 0), vec3(40, 0.3, 4));
    add_block(vec3(1, -9, 4), vec3(40, 0.32, 8));
    for (int box = 0; box < 2; box++) {
        rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        assert_true(climbs_out(2, feet, 0.3));
        assert_false(climbs_out(6, feet, 0.32));
    }
}

TEST(a_swimmer_climbs_a_bank_up_to_a_step_above_the_surface) {
    dig_pool(9);
    try_banks(FLOATING);
}

TEST(so_does_one_who_stands_on_the_bed) {
    dig_pool(1.2);
    try_banks(SKIN - 1.2);
}

/* It goes up the crease of the two, at the velocity that it reports. */
TEST(it_strokes_along_a_wall_under_a_ceiling_that_slopes_down) {
    const double slope = 0.7, sine = sin(slope), cosine = cos(slope);
    amble_shape_id ceiling;
    assert_ok(amble_shape_plane(rig.world, vec3(-sine, -cosine, 0), 0, &ceiling));
    add_scaled(ceiling, amble_pose_at(vec3(0, -20, 0)), AMBLE_ROLE_SOLID);
    add_wall(90, 0.3 + SKIN);
    dig_pool(99);
    spawn(vec3(0, -20 - 1.5 - (0.3 + SKIN) / cosine, 0));
    amble_input input = {.wish = {0.5, 0, sqrt(0.75)}, .jump = true};
    press(input, 300);
    Vec3 crease = vec3(-cosine, sine, 0);
    expect_from(-60,
                v_length(v_across(each->step, crease)) < 1e-6 && v_dot(each->step, crease) > 0);
    /* Steering and strokes act on either side of a tick's travel. */
    expect_from(-60, v_distance(each->velocity, v_scale(each->step, 1 / DT)) < 20 * DT);
}

TEST(a_wet_head_is_wholly_under_only_for_a_swimmer) {
    add_volume(vec3(-9, 1, -9), vec3(9, 5, 9), AMBLE_ROLE_WATER);
    spawn(v_all(0));
    idle(1);
    expect_near(rig.report.submerged, (rig.feet.y + 1.8 - 1) / 1.8, 1e-6);
    assert_true(!rig.report.swimming && rig.report.entered_water);

    spawn(vec3(0, 1.2, 0));
    press((amble_input){.sink = true}, 30);
    assert_true(rig.feet.y < 1 && rig.report.submerged == 1 && rig.report.swimming);
}

TEST(it_floats_in_the_cells_of_a_grid_and_in_a_mesh) {
    amble_shape_id grid = add_grid(amble_pose_at(vec3(0, 0.25, 0)));
    fill_cells(grid, (amble_cell){-9, -40, -9}, (amble_cell){9, -1, 9}, WATER_CELL);
    add_mesh_volume(vec3(20, -40, -10), vec3(40, 0.25, 10), AMBLE_ROLE_WATER);
    for (int mesh = 0; mesh < 2; mesh++) {
        spawn(vec3(mesh ? 30 : 0, -18, 0));
        idle(1200);
        expect_near(rig.feet.y, 0.25 + FLOATING, 1e-5);
        assert_true(rig.entries == 1 && rig.exits == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(under_water_it_follows_the_closed_form_at_any_rate),
        DEFAULT_TEST(strokes_and_the_wish_reach_their_speeds),
        DEFAULT_TEST(it_floats_at_gravity_over_buoyancy_even_at_a_slow_tick_rate),
        DEFAULT_TEST(with_no_drag_the_bobbing_does_not_grow),
        DEFAULT_TEST(swimming_starts_deeper_than_it_stops),
        DEFAULT_TEST(a_wader_walks_and_is_lighter),
        DEFAULT_TEST(it_leaps_once_a_press),
        DEFAULT_TEST(a_swimmer_climbs_a_bank_up_to_a_step_above_the_surface),
        DEFAULT_TEST(so_does_one_who_stands_on_the_bed),
        DEFAULT_TEST(it_strokes_along_a_wall_under_a_ceiling_that_slopes_down),
        DEFAULT_TEST(a_wet_head_is_wholly_under_only_for_a_swimmer),
        DEFAULT_TEST(it_floats_in_the_cells_of_a_grid_and_in_a_mesh),
    };
    return RUN_IN_PLACINGS(tests);
}
