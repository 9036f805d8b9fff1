#include "walker/yard.h"

#define FLOATING (-0.75 * 1.8)

static void dig_pool(double depth) {
    yard_block(vec3(-50, -depth - 1, -50), vec3(50, -depth, 50), AMBLE_ROLE_SOLID);
    yard_block(vec3(-50, -depth, -50), vec3(50, 0, 50), AMBLE_ROLE_WATER);
}

TEST(under_water_it_follows_the_closed_form_at_any_rate) {
    const double rates[] = {2, 60, 4000};
    dig_pool(99);
    for (size_t i = 0; i < COUNT(rates); i++) {
        yard.dt = 1 / rates[i];
        yard_enter(vec3(0, -50, 0));
        yard_walk(NO_INPUT, (int)rates[i] / 2);
        double gained = 1 - amble_exp(-1.5); /* speed' = 8 - 3 speed, for half a second */
        assert_near(yard.last.velocity.y, 8.0 / 3 * gained, EXACT);
        assert_near(yard.feet.y, -50 + 8.0 / 3 * (0.5 - gained / 3), EXACT);
        assert_true(yard.last.swimming && yard.last.eye_in_water && yard.last.submerged == 1);
    }
}

TEST(strokes_and_the_wish_reach_their_speeds) {
    dig_pool(999);
    yard_enter(vec3(-40, -500, 0));
    yard_walk(WISH(1, 0, 0), 6);
    assert_near(yard.last.velocity.x, 2, EXACT);
    yard_walk((amble_input){.wish = {1, 0, 0}, .sink = true}, 420);
    assert_at(yard.last.velocity, vec3(4, (8.0 - 20) / 3, 0), 1e-6);
    yard_walk(JUMP, 420);
    assert_at(yard.last.velocity, vec3(0, (8.0 + 20) / 3, 0), 1e-6);
    assert_int_equal(yard.jumps, 0);
}

TEST(it_floats_at_gravity_over_buoyancy_even_at_a_slow_tick_rate) {
    const double buoyancies[] = {32, 32, 80, 400};
    const double rates[] = {60, 2, 10, 60};
    dig_pool(30);
    for (size_t i = 0; i < COUNT(rates); i++) {
        yard.settings.buoyancy = buoyancies[i];
        yard.dt = 1 / rates[i];
        yard_enter(vec3(0, -1.4, 0));
        yard_walk(NO_INPUT, (int)(rates[i] * 60));
        assert_near(yard.last.submerged, 24 / yard.settings.buoyancy, 1e-4);
        assert_true(yard.last.swimming && !yard.last.eye_in_water);
    }
}

TEST(with_no_drag_the_bobbing_does_not_grow) {
    dig_pool(30);
    yard.settings.water_drag = 0;
    yard.dt = 0.05;
    yard_enter(vec3(0, FLOATING - 0.2, 0));
    yard_walk(NO_INPUT, 2000);
    assert_near(yard.peak, FLOATING + 0.2, 0.005);
}

TEST(swimming_starts_deeper_than_it_stops) {
    amble_collider_id bed = yard_floor();
    yard_block(vec3(-9, -9, -9), vec3(9, 0, 9), AMBLE_ROLE_WATER);
    yard_stand(v_all(0));
    for (int tick = 0; tick < 260; tick++) {
        bool sinking = tick < 130;
        yard_drive(bed, vec3(0, sinking ? -0.59 : 0.59, 0));
        yard_walk(NO_INPUT, 1);
        assert_true(yard.grounded);
        assert_near(yard.last.submerged, max_of(-yard.feet.y / 1.8, 0), 1e-6);
        assert_int_equal(yard.last.swimming, yard.last.submerged >= (sinking ? 0.6 : 0.35));
    }
    assert_true(yard.entries == 1 && yard.exits == 1);
}

TEST(a_wader_walks_and_is_lighter) {
    dig_pool(0.91);
    yard_stand(vec3(0, -0.91, 0));
    yard_walk(WISH(1, 0, 0), 30);
    assert_near(yard.last.submerged, 0.5, EXACT);
    assert_at(yard.last.velocity, vec3(6, 0, 0), EXACT);
    yard.dt = 1e-4;
    yard_walk(JUMP, 1);
    assert_near((yard.last.velocity.y - 9) / yard.dt, -24 + 32 * 0.5 - 3 * 0.5 * 9, 0.02);
}

TEST(it_leaps_once_a_press) {
    dig_pool(30);
    yard_enter(vec3(0, FLOATING, 0));
    yard_walk(NO_INPUT, 1);
    yard_walk(JUMP, 1);
    assert_near(yard.last.velocity.y, 9, 0.03);
    yard_walk(JUMP, 300);
    assert_int_equal(yard.jumps, 1);
    assert_true(yard.peak > 0);
    yard_walk(NO_INPUT, 300);
    yard_walk(JUMP, 1);
    assert_int_equal(yard.jumps, 2);
}

static bool climbs_out(double start, double feet, double bank) {
    yard_enter(vec3(0, feet, start));
    int changes = 0;
    yard_walk(NO_INPUT, 1);
    for (int tick = 0; tick < 150; tick++) {
        bool swam = yard.last.swimming;
        yard_walk(WISH(1, 0, 0), 1);
        changes += swam != yard.last.swimming;
    }
    bool out = yard.feet.x > 1.5;
    assert_int_equal(changes, out);
    assert_near(yard.feet.y, out ? bank + SKIN : feet, 1e-4);
    assert_true(yard.peak < bank + 0.2);
    return out;
}

static void try_banks(double feet) {
    yard_block(vec3(1, -9, 0), vec3(40, 0.3, 4), AMBLE_ROLE_SOLID);
    yard_block(vec3(1, -9, 4), vec3(40, 0.32, 8), AMBLE_ROLE_SOLID);
    for (int box = 0; box < 2; box++) {
        yard.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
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

/* The ceiling stops each tick's stroke, and turns it and the wish down its slope. The first strokes
 * outweigh the wish, and push it back. */
TEST(it_strokes_along_a_wall_under_a_ceiling_that_slopes_down) {
    const double slope = 0.7, sine = sin(slope), cosine = cos(slope);
    amble_shape_id ceiling;
    assert_ok(amble_shape_plane(yard.world, vec3(-sine, -cosine, 0), 0, &ceiling));
    yard_add(ceiling, amble_pose_at(vec3(0, -20, 0)), AMBLE_ROLE_SOLID);
    yard_wall(90, 0.3 + SKIN);
    dig_pool(99);
    yard_enter(vec3(0, -20 - 1.5 - (0.3 + SKIN) / cosine, 0));
    amble_input input = {.wish = {0.5, 0, sqrt(0.75)}, .jump = true};
    yard_walk(input, 300);
    double from = yard.feet.x;
    yard_walk(input, 60);

    double terminal = (32 - 24 + 20) / 3.0;
    double stroke = terminal * (TICK - (1 - exp(-3 * TICK)) / 3);
    assert_near(yard.feet.x - from, (0.5 * 4 * cosine - 60 * stroke * sine) * cosine, 1e-6);
}

TEST(a_wet_head_counts_as_wholly_under) {
    yard_block(vec3(-9, 1, -9), vec3(9, 5, 9), AMBLE_ROLE_WATER);
    yard_enter(v_all(0));
    yard_walk(NO_INPUT, 1);
    assert_true(yard.last.submerged == 1 && yard.last.swimming && yard.last.entered_water);
}

TEST(it_floats_in_the_cells_of_a_grid_and_in_a_mesh) {
    amble_shape_id grid = yard_grid(amble_pose_at(vec3(0, 0.25, 0)));
    yard_fill(grid, (amble_cell){-9, -40, -9}, (amble_cell){9, -1, 9}, 2);
    yard_mesh_block(vec3(20, -40, -10), vec3(40, 0.25, 10), AMBLE_ROLE_WATER);
    for (int mesh = 0; mesh < 2; mesh++) {
        yard_enter(vec3(mesh ? 30 : 0, -18, 0));
        yard_walk(NO_INPUT, 1200);
        assert_near(yard.feet.y, 0.25 + FLOATING, 1e-5);
        assert_true(yard.entries == 1 && yard.exits == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(under_water_it_follows_the_closed_form_at_any_rate),
        YARD_TEST(strokes_and_the_wish_reach_their_speeds),
        YARD_TEST(it_floats_at_gravity_over_buoyancy_even_at_a_slow_tick_rate),
        YARD_TEST(with_no_drag_the_bobbing_does_not_grow),
        YARD_TEST(swimming_starts_deeper_than_it_stops),
        YARD_TEST(a_wader_walks_and_is_lighter),
        YARD_TEST(it_leaps_once_a_press),
        YARD_TEST(a_swimmer_climbs_a_bank_up_to_a_step_above_the_surface),
        YARD_TEST(so_does_one_who_stands_on_the_bed),
        YARD_TEST(it_strokes_along_a_wall_under_a_ceiling_that_slopes_down),
        YARD_TEST(a_wet_head_counts_as_wholly_under),
        YARD_TEST(it_floats_in_the_cells_of_a_grid_and_in_a_mesh),
    };
    return yard_run(tests, COUNT(tests));
}
