/* The settings that choose a method, and what sets each method apart. */
#include "mover/mover.h"
#include "support/scenery.h"

/* How many sweeps one more move makes. */
static uint32_t sweeps_of(Vec3 displacement) {
    Character *character;
    assert_ok(am_character_lookup(rig.world, rig.hero, &character));
    Transaction transaction;
    am_mover_begin(&transaction, rig.world, character, DT);
    MoveRequest request = {
        .displacement = character_vector_in(rig.world, character, vector_to_world(displacement)),
        .dt = rig.dt};
    am_mover_run(&transaction, &request);
    uint32_t sweeps = transaction.view.sweeps;
    assert_ok(am_mover_finish(&transaction, &rig.report.move));
    return sweeps;
}

TEST(discrete_makes_no_sweep_to_move) {
    for (amble_solver solver = AMBLE_SOLVER_SWEPT; solver <= AMBLE_SOLVER_DISCRETE; solver++) {
        begin("solver %d", solver);
        add_floor();
        add_fence(1, -5, 1, 5, 6);
        rig.settings.solver = solver;
        stand(START);
        expect((sweeps_of(vec3(2, -0.1, 1)) == 0) == (solver == AMBLE_SOLVER_DISCRETE));
        expect_vector(point_from_world(rig.report.move.position), vec3(1 - REACH, SKIN, 1), 1e-6);
    }
}

TEST(two_capsule_crosses_a_kerb_without_meeting_it) {
    for (int lifts = 0; lifts < 2; lifts++) {
        begin(lifts ? "lift" : "two_capsule");
        add_floor();
        amble_collider_id kerb = add_block(vec3(1, 0, -5), vec3(1.2, 0.2, 5));
        rig.settings.stepping = lifts ? AMBLE_STEPPING_LIFT : AMBLE_STEPPING_TWO_CAPSULE;
        stand(START);
        move(vec3(2, 0, 0), 1);
        expect_at(2, SKIN, 0, 1e-6);
        bool met = false;
        for (uint32_t i = 0; i < rig.report.move.contact_count; i++) {
            met |= AMBLE_SAME_ID(rig.report.move.contacts[i].surface.owner.collider, kerb);
        }
        expect(met == lifts);
    }
}

TEST(two_capsule_steps_no_higher_than_its_half_segment) {
    const double rows[][4] = {
        {0.25, 1.5, 0.4, true}, {0.4, 1.1, 0.125, true}, {0.4, 1.1, 0.2, false}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        begin("radius %g, height %g, ledge %g", rows[i][0], rows[i][1], rows[i][2]);
        add_stairs(BOXES, 1, rows[i][2], 1);
        rig.settings.stepping = AMBLE_STEPPING_TWO_CAPSULE;
        rig.settings.radius = rows[i][0];
        rig.settings.height = rows[i][1];
        rig.settings.step_height = 0.45;
        stand(START);
        walk(EAST, 60);
        expect_near(tick(-1)->at.y, rows[i][2] * rows[i][3] + SKIN, 1e-6);
    }
}

TEST(reversing_up_turns_the_body_about_its_centre) {
    begin("flip");
    add_floor();
    amble_collider_id roof = add_plane(UP, 5);
    stand(START);
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(v_neg(UP))));
    idle(120);
    expect_near(tick(1)->at.y, 1.8 + SKIN, 0.01);
    expect_at(0, 5 - SKIN, 0, 1e-6);
    expect(AMBLE_SAME_ID(tick(-1)->ground, roof));
}

TEST(a_body_that_shrinks_and_turns_at_once_keeps_its_centre_on_its_side_of_a_wall) {
    begin("held through a wall");
    rig.settings.when_stuck = AMBLE_STUCK_HOLD;
    add_fence(-0.35, -9, -0.35, 9, 9);
    spawn(vec3(0, 3, 0));
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(EAST)));
    move(STILL, 1);
    expect(tick(-1)->overlap);
    rig.settings.height = rig.settings.crouch_height = 0.6;
    apply_settings();
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(UP)));
    move(STILL, 1);
    expect(!tick(-1)->overlap);
    expect_near(rig.feet.x, 0, 1e-6);
}

TEST(a_new_size_keeps_the_feet_and_makes_room) {
    begin("growing beside a wall");
    add_floor();
    add_plane(WEST, -REACH);
    stand(START);
    rig.settings.radius = 0.5;
    rig.settings.height = 2.5;
    apply_settings();
    idle(1);
    expect_at(-0.2, SKIN, 0, 1e-6);
}

TEST(each_way_of_taking_slopes_keeps_what_it_says) {
    const double runs[] = {
        [AMBLE_SLOPES_PLAN] = 2, [AMBLE_SLOPES_SURFACE] = sqrt(3), [AMBLE_SLOPES_PROJECT] = 1.5};
    for (amble_slopes slopes = 0; slopes < COUNT(runs); slopes++) {
        begin("slopes %d", slopes);
        add_incline(30);
        rig.settings.slopes = slopes;
        spawn(vec3(0, rest_on_slope(30), 0));
        move(STILL, 1);
        move(vec3(2, 0, 0), 1);
        expect_at(runs[slopes], runs[slopes] * tan_of(30) + rest_on_slope(30), 0, 1e-6);
    }
}

static void add_slot(void) {
    add_plane(EAST, -0.25);
    add_plane(EAST, 0.25);
}

static void expect_held(Vec3 feet) {
    rig.settings.when_stuck = AMBLE_STUCK_HOLD;
    spawn(feet);
    move(vec3(1, 0, 1), 1);
    expect_vector(tick(0)->at, feet, 1e-9);
    expect(tick(0)->overlap && !tick(0)->grounded);
}

TEST(hold_does_not_move_a_stuck_body) {
    begin("axis in the floor");
    add_floor();
    expect_held(vec3(0, -0.4, 0));
    begin("axis in a ball");
    add_ball(vec3(0, 0.9, 0), 0.5);
    expect_held(STILL);
    FOR_EACH (slides, 4, 100) {
        begin("in a slot, with %g slides", slides);
        add_slot();
        rig.settings.max_slides = (uint32_t)slides;
        expect_held(STILL);
    }
}

TEST(hold_frees_a_shallow_overlap) {
    begin("0.1 in the floor");
    add_floor();
    rig.settings.when_stuck = AMBLE_STUCK_HOLD;
    spawn(vec3(0, -0.1, 0));
    move(EAST, 1);
    expect_at(1, SKIN, 0, 1e-9);
}

TEST(push_out_leaves_a_pillar_the_short_way) {
    for (int i = 0; i < 4; i++) {
        begin("body %d, solver %d", i % 2, i / 2);
        add_floor();
        add_block(vec3(-1, -5, -1), vec3(1, 9, 1));
        rig.settings.shape = i % 2;
        rig.settings.solver = i / 2;
        stand(vec3(0.6, SKIN, 0));
        idle(10);
        expect_at(1 + REACH, SKIN, 0, 1e-6);
        expect_always(plan_length(each->velocity) < 1e-9 && !each->overlap);
    }
}

TEST(push_out_with_no_way_out_says_so_and_stays) {
    begin("slot");
    add_slot();
    spawn(vec3(0.02, 0, 0));
    move(STILL, 30);
    expect_always(each->overlap && fabs(each->at.x) < 0.25);
    expect_rest_from(5);
}

TEST(a_ghost_walks_out_and_then_collides) {
    begin("ghost");
    add_floor();
    add_block(vec3(-1, 0, -1), vec3(1, 9, 1));
    add_block(vec3(4, 0, -1), vec3(5, 9, 1));
    rig.settings.when_stuck = AMBLE_STUCK_GHOST;
    stand(START);
    walk(EAST, 120);
    expect_vector(tick(5)->at, vec3(0.25, SKIN, 0), 0.01);
    expect_level(0.01);
    expect_from(-10, each->grounded);
    expect_at(4 - REACH, SKIN, 0, 1e-6);
}

TEST(push_out_leaves_a_hollow_statue_but_not_a_low_room) {
    FOR_EACH (shape, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX) {
        begin("shape %g", shape);
        rig.settings.shape = (amble_body_shape)shape;
        put_strip(-9, 0, 9, 0, 9);
        put_cuboid(vec3(-0.25, 0, -0.25), vec3(0.25, 3, 0.25));
        put_cuboid(vec3(2, 1.2, -8), vec3(20, 1.3, 8));
        add_mesh();
        spawn(vec3(0.1, SKIN, 0));
        move(STILL, 1);
        expect(!tick(-1)->overlap);
        expect_at(0.25 + REACH, SKIN, 0, 1e-6);
        spawn(vec3(6, SKIN, 0));
        move(STILL, 5);
        expect(tick(-1)->overlap && tick(-1)->at.y < 0.1);
    }
}

/* Both sheets have their backs to the body, as the two sides of one statue would. */
TEST(push_out_takes_no_two_sheets_for_a_statue) {
    FOR_EACH (shape, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX) {
        begin("shape %g", shape);
        rig.settings.shape = (amble_body_shape)shape;
        put_strip(9, 0, -9, 0, 9);
        add_mesh();
        put_strip(-9, 1.7, 9, 1.7, 9);
        add_mesh();
        spawn(START);
        move(STILL, 5);
        expect_always(each->overlap && fabs(each->at.y) < 0.2);
    }
}

TEST(push_out_takes_a_slanted_way_between_solids) {
    for (int i = 0; i < 4; i++) {
        begin("body %d, solver %d", i % 2, i / 2);
        add_floor();
        add_block(vec3(-9, -5, -9), vec3(3, 20, 9));
        add_block(vec3(-9, -5, -9), vec3(9, 20, 4));
        rig.settings.shape = i % 2;
        rig.settings.solver = i / 2;
        spawn(START);
        move(STILL, 1);
        expect_at(3 + REACH, SKIN, 4 + REACH, 1e-6);
    }

    /* A round body, at (0, 1) in the plane of two balls' centres, leaves by their crease. */
    begin("balls");
    add_ball(vec3(-3, 0, 0), 5 - REACH);
    add_ball(vec3(3, 0, 0), 5 - REACH);
    rig.settings.height = rig.settings.crouch_height = 0.6;
    spawn(vec3(0.5, 0.6 - 0.3, 0.8));
    move(STILL, 1);
    expect_at(0, 4 * 0.6 - 0.3, 4 * 0.8, 1e-2);

    begin("a cave that no axis meets");
    amble_shape_id grid = add_grid(amble_pose_at(v_all(0)));
    fill_cells(grid, (amble_cell){-20, -20, -20}, (amble_cell){20, 20, 20}, SOLID_CELL);
    fill_cells(grid, (amble_cell){2, 0, 1}, (amble_cell){2, 1, 1}, 0);
    spawn(vec3(0.5, 0.1, 0.5));
    move(STILL, 1);
    expect_at(2 + REACH, 0.1, 1 + REACH, 1e-6);
}

/* A ball bars the way to each face of a cube. The shortest way is a tangent to one of them. */
TEST(push_out_goes_between_things_that_bar_the_nearest_ways) {
    begin("cube");
    Vec3 centre = {0, 0.3, 0};
    add_block(v_sub(centre, v_all(2)), v_add(centre, v_all(2)));
    for (int i = 0; i < 6; i++) add_ball(v_add(centre, v_axis(i / 2, i % 2 ? 1.5 : -1.5)), 0.3);
    rig.settings.height = rig.settings.crouch_height = 0.6;
    spawn(v_all(0));
    move(STILL, 1);
    expect(!tick(-1)->overlap);
    double shortest = (2 + REACH) / cos(asin((0.3 + REACH) / 1.5));
    expect_near(v_length(tick(-1)->at), shortest, 0.01 * shortest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discrete_makes_no_sweep_to_move),
        cmocka_unit_test(two_capsule_crosses_a_kerb_without_meeting_it),
        cmocka_unit_test(two_capsule_steps_no_higher_than_its_half_segment),
        cmocka_unit_test(reversing_up_turns_the_body_about_its_centre),
        cmocka_unit_test(
            a_body_that_shrinks_and_turns_at_once_keeps_its_centre_on_its_side_of_a_wall),
        cmocka_unit_test(a_new_size_keeps_the_feet_and_makes_room),
        cmocka_unit_test(each_way_of_taking_slopes_keeps_what_it_says),
        cmocka_unit_test(hold_does_not_move_a_stuck_body),
        cmocka_unit_test(hold_frees_a_shallow_overlap),
        cmocka_unit_test(push_out_leaves_a_pillar_the_short_way),
        cmocka_unit_test(push_out_with_no_way_out_says_so_and_stays),
        cmocka_unit_test(a_ghost_walks_out_and_then_collides),
        cmocka_unit_test(push_out_leaves_a_hollow_statue_but_not_a_low_room),
        cmocka_unit_test(push_out_takes_no_two_sheets_for_a_statue),
        cmocka_unit_test(push_out_takes_a_slanted_way_between_solids),
        cmocka_unit_test(push_out_goes_between_things_that_bar_the_nearest_ways),
    };
    return RUN_IN_PLACINGS(tests) != 0;
}
