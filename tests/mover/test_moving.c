/* A world that moves: lifts, turntables, pushers, presses and crates. */
#include "support/scenery.h"

static amble_collider_id add_deck(double half) {
    return add_block(vec3(-half, -0.5, -half), vec3(half, 0, half));
}

TEST(a_rider_keeps_its_place_in_the_same_tick) {
    const Vec3 velocities[] = {{0, 10, 0}, {0, -30, 0}, {10, 0, 0}, {3, 4, 5}};
    for (size_t i = 0; i < 2 * COUNT(velocities); i++) {
        begin("velocity %zu%s", i / 2, i % 2 ? ", one-way" : "");
        if (i % 2) {
            rig.next.role = AMBLE_ROLE_ONE_WAY;
            rig.next.one_way = UP;
        }
        amble_collider_id slab = add_deck(2);
        stand(START);
        FOR_EACH (way, 1, -1, 1, -1) {
            Vec3 velocity = v_scale(velocities[i / 2], way);
            drive(slab, velocity, STILL);
            idle(30);
            expect_from(-30,
                        each->grounded && v_distance(each->step, v_scale(velocity, rig.dt)) < 1e-6);
        }
        expect_at(0, SKIN, 0, 1e-6);
    }
}

TEST(a_walk_adds_to_the_platform) {
    begin("walking");
    amble_collider_id slab = add_deck(9);
    stand(START);
    drive(slab, vec3(0, 2, 5), STILL);
    walk(EAST, 60);
    expect_at(3, 2 + SKIN, 5, 1e-6);
    expect_vector(vector_from_world(rig.report.move.ground.velocity), vec3(0, 2, 5), 1e-6);
}

TEST(a_turntable_keeps_the_radius_and_reports_the_turn) {
    begin("twenty radians");
    amble_collider_id table = add_deck(9);
    stand(vec3(5, SKIN, 0));
    drive(table, STILL, UP);
    idle(1200);
    expect_at(5 * cos(20), SKIN, -5 * sin(20), 1e-5);
    expect_from(1, fabs(each->turn - rig.dt) < 1e-8);
}

TEST(a_belt_carries_from_the_second_move) {
    begin("conveyor");
    rig.dt = 1;
    rig.next.surface_velocity = vec3(2, 0, 0);
    add_deck(5);
    spawn(START);
    move(STILL, 2);
    expect_vector(tick(0)->at, START, 1e-9);
    expect_at(2, SKIN, 0, 1e-7);
}

TEST(a_jump_on_a_train_lands_on_the_same_spot) {
    begin("5 m/s");
    amble_collider_id train = add_deck(2);
    stand(START);
    drive(train, vec3(5, 0, 0), STILL);
    idle(10);
    hop(STILL, 1);
    idle(109);
    expect_at(10, SKIN, 0, 0.01);
}

TEST(a_rider_is_not_carried_through_a_wall) {
    begin("wall");
    amble_collider_id slab = add_deck(9);
    add_block(vec3(2, 0.1, -9), vec3(2.1, 5, 9));
    stand(START);
    drive(slab, vec3(5, 0, 0), STILL);
    idle(60);
    expect_at(2 - REACH, SKIN, 0, 1e-6);
}

TEST(a_rider_with_one_slide_is_carried_along_a_wall) {
    begin("wall");
    amble_collider_id slab = add_deck(9);
    add_block(vec3(1, 0.1, -9), vec3(1.1, 5, 9));
    rig.settings.max_slides = 1;
    stand(START);
    drive(slab, vec3(5, 0, 2), STILL);
    idle(60);
    expect_at(1 - REACH, SKIN, 2 * 60 * DT, 1e-6);
}

TEST(a_passing_wall_does_not_drag) {
    begin("leaning on it");
    add_floor();
    amble_collider_id wall = add_block(vec3(-30, 0, REACH), vec3(30, 3, 1));
    stand(START);
    drive(wall, vec3(5, 0, 0), STILL);
    walk(NORTH, 120);
    expect_rest_from(0);
}

TEST(a_thin_wall_pushes_at_any_speed) {
    FOR_EACH (speed, 2, 60, 600)
        FOR_EACH (thickness, 0, 0.1) {
            begin("%g thick at %g m/s", thickness, speed);
            add_floor();
            amble_collider_id wall = add_block(vec3(-1 - thickness, 0, -3), vec3(-1, 3, 3));
            stand(START);
            drive(wall, vec3(speed, 0, 0), STILL);
            idle(60);
            expect_at(speed - 1 + REACH, SKIN, 0, 1e-4);
            expect_always(!each->crushed && !each->overlap);
        }
}

/* A lean of 20 degrees about the centre takes the head 0.2 towards the wall, and so into it. */
TEST(a_wall_that_it_has_just_leaned_into_still_pushes) {
    begin("60 m/s");
    amble_collider_id wall = add_block(vec3(-REACH, -9, -3), vec3(-REACH, 9, 3));
    spawn(START);
    move(STILL, 1);
    Vec3 up = vec3(-sin(radians(20)), cos(radians(20)), 0);
    assert_null(amble_character_set_up(rig.world, rig.hero, direction_to_world(up)));
    drive(wall, vec3(60, 0, 0), STILL);
    move(STILL, 1);
    double head = tick(-1)->at.x + 1.5 * up.x;
    expect_near(head, (1 - REACH) + REACH, 1e-4);
    expect(!tick(-1)->overlap);
}

TEST(a_swinging_door_sweeps_it_aside) {
    begin("a quarter turn");
    add_floor();
    amble_collider_id door = add_block(vec3(-4, 0, -0.05), vec3(4, 4, 0.05));
    stand(vec3(1, SKIN, -1));
    drive(door, STILL, vec3(0, AMBLE_PI / 2, 0));
    idle(60);
    expect_level(1e-6);
    expect_near(tick(-1)->at.x, -0.05 - REACH, 0.01);
}

TEST(a_press_crushes_and_the_floor_holds) {
    begin("press");
    amble_collider_id ground = add_floor();
    amble_collider_id press = add_block(vec3(-5, 2.5, -5), vec3(5, 3, 5));
    stand(START);
    drive(press, v_neg(UP), STILL);
    idle(39);
    expect_always(!each->crushed);
    idle(31);
    expect_from(44, each->crushed && each->overlap);
    expect_always(each->at.y > -1e-9 && each->at.y < SKIN + 1e-6 && plan_length(each->at) < 1e-3);

    const amble_contact *contact = rig.report.move.contacts;
    const amble_contact *end = contact + rig.report.move.contact_count;
    while (contact < end && contact->kind != AMBLE_CONTACT_CRUSH) contact++;
    expect(contact + 1 < end && contact[1].kind == AMBLE_CONTACT_CRUSH);
    expect(AMBLE_SAME_ID(contact[0].surface.owner.collider, press));
    expect(AMBLE_SAME_ID(contact[1].surface.owner.collider, ground));
}

TEST(a_crate_takes_its_share_by_mass) {
    FOR_EACH (mass, 20, 80, 720) {
        begin("%g kg", mass);
        add_floor();
        rig.next.mass = mass;
        amble_collider_id crate = add_block(vec3(REACH, 0, -1), vec3(REACH + 1, 1, 1));
        stand(START);
        double share = 0.05 * 80 / (80 + mass);
        for (int i = 0; i < 30; i++) {
            move(vec3(0.05, 0, 0), 1);
            const amble_push *push = rig.report.move.pushes;
            expect(rig.report.move.push_count == 1 && AMBLE_SAME_ID(push->owner.collider, crate));
            expect_vector(vector_from_world(push->displacement), vec3(share, 0, 0), 1e-6);
            Vec3 impulse = v_scale(vector_from_world(push->impulse), rig.dt / mass);
            expect_vector(impulse, vec3(share, 0, 0), 1e-6);
            drive(crate, v_scale(vector_from_world(push->displacement), 1 / rig.dt), STILL);
        }
        expect_at(30 * share, SKIN, 0, 1e-5);
        expect_always(!each->overlap);
    }
}

/* The body has 0.025 to spare on each side, so the far bars can come 0.05 before they meet it. */
TEST(a_cage_is_not_pushed_into_its_pusher) {
    begin("a light cage");
    add_floor();
    FOR_EACH (x, -REACH - 0.025, REACH + 0.025) put_strip(x, 0, x, 2, 1);
    rig.next.mass = 1;
    add_mesh();
    stand(START);
    move(vec3(0.14, 0, 0), 1);
    expect(rig.report.move.push_count == 1 && !tick(-1)->overlap);
    double pushed = vector_from_world(rig.report.move.pushes->displacement).x;
    /* `discrete` pushes from where its stride starts. */
    expect_near(pushed, rig.settings.solver == AMBLE_SOLVER_DISCRETE ? 0.025 : 0.05, 1e-6);
    expect_at(0.025 + pushed, SKIN, 0, 1e-6);
}

TEST(a_crate_that_falls_short_of_its_push_leaves_nobody_stuck) {
    FOR_EACH (when_stuck, AMBLE_STUCK_PUSH_OUT, AMBLE_STUCK_HOLD, AMBLE_STUCK_GHOST) {
        begin("when_stuck %g", when_stuck);
        add_floor();
        rig.next.mass = 1;
        amble_collider_id crate = add_block(vec3(REACH, 0, -3), vec3(REACH + 3, 3, 3));
        rig.settings.when_stuck = (amble_when_stuck)when_stuck;
        stand(START);
        move(vec3(0.5, 0, 0), 1);
        drive(crate, vec3(0.1 / rig.dt, 0, 0), STILL);
        move(STILL, 1);
        expect_at(0.1, SKIN, 0, 1e-6);
        expect_always(!each->overlap);
    }
}

TEST(a_body_that_is_put_in_a_moving_crate_is_stuck_as_it_asks) {
    FOR_EACH (when_stuck, AMBLE_STUCK_HOLD, AMBLE_STUCK_GHOST) {
        begin("when_stuck %g", when_stuck);
        add_floor();
        rig.next.mass = 1000;
        amble_collider_id crate = add_block(vec3(-5, 0, -5), vec3(5, 10, 5));
        rig.settings.when_stuck = (amble_when_stuck)when_stuck;
        spawn(START);
        drive(crate, vec3(0.001 / rig.dt, 0, 0), STILL);
        move(STILL, 1);
        expect_at(0, SKIN, 0, 0.002);
    }
}

TEST(removing_the_ground_starts_a_fall) {
    begin("removed, and its slot used again");
    amble_collider_id slab = add_deck(2);
    stand(START);
    idle(3);
    assert_ok(amble_collider_destroy(rig.world, slab));
    add_block(vec3(20, 0, 0), vec3(21, 1, 1));
    idle(61);
    expect_from(4, !each->grounded);
    expect_at(0, SKIN - 5, 0, 0.2);
}

TEST(a_teleported_floor_carries_nobody) {
    begin("teleport");
    amble_collider_id slab = add_deck(9);
    stand(START);
    amble_collider_def def;
    assert_ok(amble_collider_get(rig.world, slab, &def));
    def.pose.position = v_add(def.pose.position, vector_to_world(EAST));
    assert_ok(amble_collider_teleport(rig.world, slab, def.pose));
    idle(2);
    expect_rest_from(0);
    expect_always(each->grounded);
}

TEST(skipped_ticks_are_made_up_and_none_counts_twice) {
    begin("ten ticks in one move");
    amble_collider_id slab = add_deck(1);
    stand(START);
    drive(slab, vec3(12, 6, 0), STILL);
    for (int i = 0; i < 9; i++) advance();
    move(STILL, 1);
    expect_at(2, 1 + SKIN, 0, 1e-6);
    assert_ok(amble_move(rig.world, rig.hero, STILL, rig.dt, &rig.report.move));
    expect_vector(point_from_world(rig.report.move.position), tick(-1)->at, 1e-6);
}

TEST(a_walk_off_a_train_keeps_its_velocity) {
    begin("off the side");
    amble_collider_id train = add_deck(1);
    stand(START);
    drive(train, vec3(5, 0, 0), STILL);
    walk(NORTH, 60);
    expect(!tick(-1)->grounded);
    expect_from(1, fabs(each->step.x - 5 * rig.dt) < 1e-6);
}

TEST(a_wall_pushes_one_who_walks_against_it) {
    begin("3 m/s against 2");
    add_floor();
    amble_collider_id wall = add_block(vec3(-2, 0, -9), vec3(-REACH, 3, 9));
    stand(START);
    drive(wall, vec3(2, 0, 0), STILL);
    walk(heading(120), 60);
    expect_at(2, SKIN, 3 * heading(120).z, 1e-5);
    expect_always(!each->overlap);
}

TEST(ground_that_flips_about_its_very_feet_does_not_pass_through_its_head) {
    FOR_EACH (is_box, 0, 1) {
        FOR_EACH (angle, 1.7, 2, 2.5, 3) {
            begin("%g radians in a tick", angle);
            rig.settings.shape = is_box > 0 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
            amble_collider_id flap = add_block(vec3(-9, 0, -9), vec3(9, 0, 9));
            stand(START);
            drive(flap, STILL, vec3(0, 0, angle / rig.dt));
            idle(1);
            expect(v_dot(v_along(tick(-1)->at, UP, 0.9), vec3(-sin(angle), cos(angle), 0)) > 0.3);
            expect(!tick(-1)->overlap);
        }
    }
}

TEST(a_trapdoor_tips_it_off_and_never_passes_through) {
    FOR_EACH (rate, -20, -1, 1, 20) {
        begin("%g radians a second", rate);
        amble_collider_id door = add_block(vec3(-2, 0, -2), vec3(2, 0, 2));
        stand(vec3(1, SKIN, 0));
        drive(door, STILL, vec3(0, 0, rate));
        for (int i = 1; fabs(rate) * i * rig.dt < 1.4; i++) {
            idle(1);
            double angle = rate * i * rig.dt;
            Vec3 foot = v_add(tick(-1)->at, vec3(0, 0.3, 0));
            bool beyond_it = fabs(v_dot(foot, vec3(cos(angle), sin(angle), 0))) > 2;
            expect(beyond_it || v_dot(foot, vec3(-sin(angle), cos(angle), 0)) > 0.3);
        }
        expect_always(!each->overlap);
        expect(!tick(-1)->grounded);
    }
}

TEST(a_lift_crushes_against_a_still_ceiling_and_lets_go) {
    begin("up and down");
    amble_collider_id lift = add_deck(5);
    add_block(vec3(-5, 2, -5), vec3(5, 2.1, 5));
    stand(START);
    drive(lift, UP, STILL);
    idle(24);
    expect(tick(-1)->crushed);
    drive(lift, v_neg(UP), STILL);
    idle(24);
    expect_always(each->at.y + 1.8 < 2 + 1e-6);
    drive(lift, STILL, STILL);
    idle(30);
    expect_from(-30, !each->crushed && !each->overlap);
    expect_at(0, SKIN, 0, 1e-5);
}

TEST(a_push_that_the_host_ignores_is_taken_back) {
    begin("the crate stays");
    add_floor();
    rig.next.mass = 20;
    add_block(vec3(REACH, 0, -1), vec3(REACH + 1, 1, 1));
    stand(START);
    move(vec3(0.1, 0, 0), 20);
    expect_from(1, fabs(each->at.x - 0.08) < 1e-6 && !each->overlap);
    move(STILL, 1);
    expect_at(0, SKIN, 0, 1e-6);
}

TEST(a_belt_takes_a_box_level_over_a_ridge) {
    FOR_EACH (speed, 0.5, -0.5) {
        begin("%g m/s", speed);
        rig.next.surface_velocity = vec3(speed, 0, 0);
        ADD_PROFILE({-2, -1}, {0, 0}, {2, -1});
        rig.settings.shape = AMBLE_BODY_BOX;
        stand(START);
        idle(20);
        expect_at(20 * DT * speed, SKIN, 0, 1e-6);
        expect_vector(tick(-1)->world_velocity, vec3(speed, 0, 0), 1e-6);
    }
}

TEST(a_steep_slope_that_runs_downhill_is_slid_down_like_a_still_one) {
    begin("60 degrees, 30 m/s");
    Vec3 downhill = vec3(-0.5, -sqrt(0.75), 0);
    drive(add_plane(vec3(downhill.y, 0.5, 0), 0), v_scale(downhill, 30), STILL);
    spawn(vec3(0, rest_on_slope(60), 0));
    idle(40);
    expect_vector(tick(-1)->world_velocity, v_scale(downhill, 10 * sqrt(0.75) * 40 * DT), 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_keeps_its_place_in_the_same_tick),
        cmocka_unit_test(a_walk_adds_to_the_platform),
        cmocka_unit_test(a_turntable_keeps_the_radius_and_reports_the_turn),
        cmocka_unit_test(a_belt_carries_from_the_second_move),
        cmocka_unit_test(a_belt_takes_a_box_level_over_a_ridge),
        cmocka_unit_test(a_jump_on_a_train_lands_on_the_same_spot),
        cmocka_unit_test(a_rider_is_not_carried_through_a_wall),
        cmocka_unit_test(a_rider_with_one_slide_is_carried_along_a_wall),
        cmocka_unit_test(a_passing_wall_does_not_drag),
        cmocka_unit_test(a_steep_slope_that_runs_downhill_is_slid_down_like_a_still_one),
        cmocka_unit_test(a_thin_wall_pushes_at_any_speed),
        cmocka_unit_test(a_wall_that_it_has_just_leaned_into_still_pushes),
        cmocka_unit_test(a_swinging_door_sweeps_it_aside),
        cmocka_unit_test(a_press_crushes_and_the_floor_holds),
        cmocka_unit_test(a_crate_takes_its_share_by_mass),
        cmocka_unit_test(a_cage_is_not_pushed_into_its_pusher),
        cmocka_unit_test(a_crate_that_falls_short_of_its_push_leaves_nobody_stuck),
        cmocka_unit_test(a_body_that_is_put_in_a_moving_crate_is_stuck_as_it_asks),
        cmocka_unit_test(removing_the_ground_starts_a_fall),
        cmocka_unit_test(a_teleported_floor_carries_nobody),
        cmocka_unit_test(skipped_ticks_are_made_up_and_none_counts_twice),
        cmocka_unit_test(a_walk_off_a_train_keeps_its_velocity),
        cmocka_unit_test(a_wall_pushes_one_who_walks_against_it),
        cmocka_unit_test(ground_that_flips_about_its_very_feet_does_not_pass_through_its_head),
        cmocka_unit_test(a_trapdoor_tips_it_off_and_never_passes_through),
        cmocka_unit_test(a_lift_crushes_against_a_still_ceiling_and_lets_go),
        cmocka_unit_test(a_push_that_the_host_ignores_is_taken_back),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
