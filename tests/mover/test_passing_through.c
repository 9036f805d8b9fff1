/* Nothing is passed through: not a door that fails to give way, not by growing, and no sensor. */
#include "support/scenery.h"

TEST(a_jammed_door_is_not_walked_through) {
    FOR_EACH (stuck, AMBLE_STUCK_PUSH_OUT, AMBLE_STUCK_HOLD, AMBLE_STUCK_GHOST)
        FOR_EACH (dt, DT, 0.1, 0.25) {
            begin("when_stuck %g, dt %g", stuck, dt);
            rig.settings.when_stuck = (amble_when_stuck)stuck;
            rig.settings.walk_speed = 6;
            add_floor();
            rig.next.mass = 20;
            add_block(vec3(2, 0, -1), vec3(2.05, 2, 1));
            stand_on(STILL);
            rig.dt = dt;
            walk(EAST, 40);
            move(vec3(3, 0, 0), 5);
            expect(rig.report.move.push_count == 1);
            expect_always(each->at.x < 2);
            idle(2);
            expect_at(2 - REACH, SKIN, 0, 1e-6);
        }
}

static bool try_settings(void) {
    amble_settings settings = amble_settings_scaled(rig.settings, length_to_world(1));
    bool fits;
    assert_ok(amble_character_try_settings(rig.world, rig.hero, &settings, &fits));
    return fits;
}

static void crawl_under_a_slab(void) {
    add_floor();
    add_block(vec3(-2, 0.75, -2), vec3(2, 0.8, 2));
    rig.settings.height = 0.6;
    stand_on(STILL);
    rig.settings.height = 1.8;
}

TEST(a_body_made_taller_stays_under_a_slab_until_it_has_room) {
    crawl_under_a_slab();
    apply_settings();
    idle(5);
    expect(tick(-1)->overlap);
    walk(EAST, 60);
    expect_level(1e-6);
    expect(!tick(-1)->overlap && rig.feet.x > 3);
    walk(WEST, 90);
    expect_at(2 + REACH, SKIN, 0, 1e-6);
}

TEST(a_body_made_taller_and_turned_over_stays_under_a_slab) {
    crawl_under_a_slab();
    apply_settings();
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(v_neg(UP))));
    idle(30);
    expect_at(0, 0.75 - SKIN, 0, 1e-6);
}

TEST(a_body_made_too_wide_crouches_under_a_thin_roof_and_stays_there) {
    begin("a roof below its standing centre");
    add_floor();
    add_wall(90, 0.35);
    add_wall(270, 0.35);
    add_block(vec3(1, 1.1, -1), vec3(9, 1.1, 1));
    rig.settings.height = 2.6;
    stand(START);
    rig.settings.radius = 0.45;
    apply_settings();
    press((amble_input){.wish = EAST, .crouch = true}, 60);
    expect_level(1e-6);
    expect(rig.feet.x > 2);
}

TEST(a_body_made_too_wide_has_its_height_again_after_a_crouch) {
    begin("a beam");
    add_floor();
    add_wall(90, 0.35);
    add_wall(270, 0.35);
    add_block(vec3(1, 1.3, -1), vec3(2, 3, 1));
    stand(START);
    rig.settings.radius = 0.45;
    apply_settings();
    press((amble_input){.crouch = true}, 3);
    walk(EAST, 60);
    expect_at(1 - REACH, SKIN, 0, 1e-6);
}

TEST(settings_that_do_not_fit_change_nothing) {
    crawl_under_a_slab();
    uint64_t before = world_hash();
    expect(!try_settings() && world_hash() == before);
    rig.settings.height = 0.72;
    expect(try_settings());
    walk(EAST, 60);
    expect_near(tick(-1)->height, 0.72, EXACT);
    rig.settings.height = 1.8;
    expect(try_settings());
    idle(1);
    expect_near(tick(-1)->height, 1.8, EXACT);
    expect_always(!each->overlap);
}

TEST(a_wider_body_fits_if_it_can_move_aside) {
    add_floor();
    add_fence(-0.35, -5, -0.35, 5, 3);
    add_fence(0.65, -5, 0.65, 5, 3);
    stand_on(STILL);
    rig.settings.radius = 0.51;
    expect(!try_settings());
    rig.settings.radius = 0.45;
    expect(try_settings());
    idle(1);
    expect_at(0.45 + SKIN - 0.35, SKIN, 0, 1e-6);
    expect(!tick(-1)->overlap);
}

TEST(a_body_made_too_wide_stays_in_its_corridor) {
    FOR_EACH (radius, 0.51, 0.85) {
        begin("radius %g", radius);
        add_floor();
        add_fence(-0.35, -5, -0.35, 5, 3);
        add_fence(0.65, -5, 0.65, 5, 3);
        stand_on(STILL);
        rig.settings.radius = radius;
        apply_settings();
        walk(heading(80), 30);
        expect(tick(-1)->overlap && rig.feet.z > 1);
        expect_always(each->at.x > -0.35 && each->at.x < 0.65 && each->at.y < 0.3);
    }
}

static int sensor_entries(void) {
    int count = 0;
    for (uint32_t i = 0; i < rig.report.move.event_count; i++)
        count += rig.report.move.events[i].kind == AMBLE_EVENT_SENSOR_ENTERED;
    return count;
}

static amble_collider_id add_shot(Vec3 centre) {
    return add_volume(v_sub(centre, v_all(0.05)), v_add(centre, v_all(0.05)), AMBLE_ROLE_SENSOR);
}

TEST(a_sensor_that_passes_within_a_tick_is_reported) {
    FOR_EACH (aside, 0.34, 0.36)
        FOR_EACH (reach, 1, 50) {
            begin("%g aside, from %g", aside, reach);
            add_floor();
            amble_collider_id shot = add_shot(vec3(-reach, 1, aside));
            stand_on(STILL);
            idle(3);
            drive(shot, vec3(2 * reach / DT, 0, 0), STILL);
            idle(1);
            expect(sensor_entries() == (aside < 0.35));
        }
}

TEST(a_blade_that_swings_past_within_a_tick_is_reported) {
    FOR_EACH (distance, 2.9, 3.6) {
        begin("%g from the hub", distance);
        add_floor();
        amble_collider_id blade =
            add_volume(vec3(-3, 0.9, -0.02), vec3(3, 1.1, 0.02), AMBLE_ROLE_SENSOR);
        stand_on(v_scale(heading(-45), distance));
        drive(blade, STILL, vec3(0, radians(90) / DT, 0));
        idle(1);
        expect(sensor_entries() == (distance < 3));
    }
}

TEST(paths_that_cross_meet_only_at_the_same_time) {
    FOR_EACH (start, -5, -2, -8) {
        begin("a shot from %g", start);
        add_floor();
        amble_collider_id shot = add_shot(vec3(0, 1, start));
        stand_on(vec3(-5, 0, 0));
        drive(shot, vec3(0, 0, 10 / DT), STILL);
        move(vec3(10, 0, 0), 1);
        expect(sensor_entries() == (start == -5));
    }
}

TEST(the_ledge_guard_makes_no_push_that_it_took_back) {
    rig.settings.ledge_guard = true;
    add_block(vec3(-10, -2, -5), vec3(0, 0, 5));
    rig.next.mass = 20;
    add_block(vec3(REACH + 0.05, 0.5, -0.5), vec3(1.36, 1.5, 0.5));
    stand_on(vec3(-0.3, 0, 0));
    for (int i = 0; i < 8; i++) {
        move(vec3(0.1, 0, 0), 1);
        expect(rig.report.move.push_count == 0 && !tick(-1)->wall);
    }
    expect_at(0, SKIN, 0, 1e-3);
}

TEST(a_seam_of_a_one_way_deck_lets_nothing_through) {
    Vec3 normal = v_unit(vec3(-2, -1, -4)), level = v_unit(v_cross(normal, UP));
    for (int degrees = 0; degrees < 360; degrees += 20) {
        begin("across a seam at %d degrees", degrees);
        Vec3 seam = amble_rotate(amble_quat_from_axis_angle(normal, radians(degrees)), level);
        Vec3 across = v_cross(normal, seam);
        rig.settings.mode = AMBLE_MODE_FLY;
        rig.next.role = AMBLE_ROLE_ONE_WAY;
        rig.next.one_way = normal;
        put_quad(v_scale(seam, -9), v_scale(across, -9), v_scale(seam, 9), v_scale(across, 9));
        add_mesh();
        spawn(v_along(v_along(vec3(0, -0.9, 0), normal, 0.7), across, -2));
        walk(v_unit(v_along(across, normal, -0.2)), 20);
        expect_always(v_dot(v_along(each->at, UP, 0.9), normal) > 0.4);
    }
}

TEST(one_with_no_room_does_not_sink_through_the_floor_that_it_is_in) {
    begin("a crawl space");
    put_strip(-30, 0, 30, 0, 30);
    put_strip(-30, 0.5, 30, 0.5, 30);
    add_mesh();
    spawn(vec3(0, -0.65, 0));
    move(vec3(0.01, -0.05, 0), 20);
    expect_always(each->overlap && each->at.y + 0.9 > 0);
}

TEST(a_moving_sheet_does_not_pass_through_a_body_that_was_turned_into_it) {
    begin("lying down across a sheet that comes at 120 m/s");
    amble_collider_id sheet = add_fence(-0.4, -50, -0.4, 50, 50);
    spawn(vec3(0, 20, 0));
    move(STILL, 1);
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(EAST)));
    drive(sheet, vec3(120, 0, 0), STILL);
    move(STILL, 1);
    expect_near(tick(-1)->at.x, 1.6 + SKIN, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jammed_door_is_not_walked_through),
        DEFAULT_TEST(a_body_made_taller_stays_under_a_slab_until_it_has_room),
        DEFAULT_TEST(a_body_made_taller_and_turned_over_stays_under_a_slab),
        DEFAULT_TEST(settings_that_do_not_fit_change_nothing),
        DEFAULT_TEST(a_wider_body_fits_if_it_can_move_aside),
        cmocka_unit_test(a_body_made_too_wide_stays_in_its_corridor),
        cmocka_unit_test(a_sensor_that_passes_within_a_tick_is_reported),
        cmocka_unit_test(a_blade_that_swings_past_within_a_tick_is_reported),
        cmocka_unit_test(paths_that_cross_meet_only_at_the_same_time),
        DEFAULT_TEST(the_ledge_guard_makes_no_push_that_it_took_back),
        cmocka_unit_test(a_body_made_too_wide_crouches_under_a_thin_roof_and_stays_there),
        cmocka_unit_test(a_body_made_too_wide_has_its_height_again_after_a_crouch),
        cmocka_unit_test(a_seam_of_a_one_way_deck_lets_nothing_through),
        cmocka_unit_test(one_with_no_room_does_not_sink_through_the_floor_that_it_is_in),
        cmocka_unit_test(a_moving_sheet_does_not_pass_through_a_body_that_was_turned_into_it),
    };
    return RUN_IN_EVERY_WAY(tests);
}
