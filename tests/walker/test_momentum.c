/* True velocity: against surfaces, relative to what moves, and while up turns. */
#include "support/scenery.h"

#define GRAVITY 24.0

static bool is_box(void) { return rig.settings.shape == AMBLE_BODY_BOX; }

/* How far above a slope that rises towards +X the feet rest. */
static double rest_above(double degrees) {
    return is_box() ? 0.3 * tan_of(degrees) + SKIN / cos(radians(degrees)) : rest_on_slope(degrees);
}

static Vec3 real_velocity(int index) {
    return v_scale(v_sub(tick(index + 1)->at, tick(index - 1)->at), 0.5 / rig.dt);
}

TEST(it_slides_down_a_roof_like_a_block_on_ice_and_flies_off_the_eave) {
    FOR_EACH (degrees, 50, 65)
        FOR_EACH (rate, 30, 144) {
            begin_by_default(NULL);
            rig.dt = 1 / rate;
            double run = 6 / tan_of(degrees), sine = sin(radians(degrees));
            ADD_PROFILE({0, 0}, {2 * run, 12});
            spawn(vec3(run, 6 + rest_above(degrees), 0));
            idle((int)rate / 2);
            expect(rig.report.sliding && !tick(-1)->grounded);
            Vec3 downhill = vec3(-cos(radians(degrees)), -sine, 0);
            expect_vector(tick(-1)->velocity, v_scale(downhill, GRAVITY * sine / 2), 1e-5);
            expect_vector(real_velocity(-2), tick(-2)->velocity, 1e-3);

            idle((int)rate);
            double at_eave = sqrt(2 * GRAVITY * 6) * downhill.x;
            expect(!rig.report.sliding && rig.feet.y < -1);
            expect_near(tick(-2)->velocity.x, real_velocity(-2).x, 8 * rig.dt);
            /* Braking in the air takes 8 m/s a second, for under a second. */
            expect(tick(-1)->velocity.x < at_eave + 6.5);
        }
}

TEST(a_slide_is_no_faster_than_a_fall_whatever_the_wish) {
    FOR_EACH (degrees, 0, 90, 180) {
        begin_by_default(NULL);
        add_incline(46);
        spawn(vec3(0, rest_above(46), 0));
        walk(heading(degrees), 45);
        expect_always(hypot(each->velocity.x, each->velocity.y) <=
                      sqrt(2 * GRAVITY * (rest_above(46) - each->at.y)) + 0.2);
    }
}

TEST(a_slide_down_a_dome_goes_on_between_its_touches) {
    FOR_EACH (rate, 60, 240) {
        begin_by_default(NULL);
        rig.dt = 1 / rate;
        rig.settings.shape = AMBLE_BODY_CAPSULE;
        Vec3 centre = vec3(0, -0.3, 0), out = vec3(sin(radians(55)), cos(radians(55)), 0);
        add_ball(STILL, 2);
        spawn(v_along(centre, out, 2 + REACH));
        set_velocity(v_along(vec3(7 * out.y, -7 * out.x, 0), out, -1));
        idle((int)rate / 10);
        expect_always(each->sliding || v_distance(each->at, centre) > 2 + REACH + 0.005);
    }
}

/* It goes a little askew, and has begun to leave the dome, but is still within `ground_probe`. */
TEST(braking_does_not_stop_a_slide_between_its_touches) {
    rig.dt = 1.0 / 240;
    rig.settings.shape = AMBLE_BODY_CAPSULE;
    rig.settings.accel_air = 0;
    Vec3 centre = vec3(0, -0.3, 0), out = vec3(sin(radians(55)), cos(radians(55)), 0);
    add_ball(STILL, 2);
    spawn(v_along(centre, out, 2 + REACH));
    set_velocity(vec3(3.3 * out.y, -3.3 * out.x, 0.1));
    idle(3);
    rig.settings.accel_air = 1000;
    apply_settings();
    idle(24);
    expect(v_distance(tick(-1)->at, centre) > 2 + REACH + 1e-4);
    expect_always(each->velocity.x > 3.2 * out.y);
}

/* It slides down the crease of a slope and a wall that leans a little, and steers out along the
 * wall. Once off the slope, it goes no faster than it wishes. */
TEST(a_wall_does_not_keep_up_a_slide_that_has_left_its_slope) {
    begin("crease");
    rig.settings.accel_air = 1000;
    add_plane(v_unit(vec3(1, 0.27, 0)), -REACH);
    add_plane(v_unit(vec3(0, 0.04, -1)), -REACH);
    spawn(vec3(0, -0.29, 0));
    idle(20);
    walk(heading(50), 40);
    expect(!rig.report.sliding && plan_length(tick(-1)->velocity) <= 3);
}

TEST(a_slot_that_narrows_squeezes_a_fall_out_no_faster) {
    add_plane(vec3(0, 0.016, 1), -REACH - 0.02);
    add_plane(vec3(0.02, 0, -1), -REACH - 0.01);
    spawn(STILL);
    idle(60);
    expect(tick(-1)->at.x > 1);
    expect_always(v_length(each->velocity) < sqrt(2 * GRAVITY * -each->at.y) + 2 * GRAVITY * DT);
}

TEST(a_launch_does_not_come_back_after_steering_against_it_as_far_as_a_wall) {
    rig.settings.gravity = 0;
    add_wall(0, 1);
    spawn(STILL);
    launch(vec3(-1, 0, 0));
    walk(EAST, 120);
    idle(60);
    expect_at(1 - REACH, 0, 0, 1e-6);
}

TEST(a_wish_into_a_gully_does_not_zigzag_down_it) {
    rig.settings.accel_air = 1e6;
    add_plane(v_unit(vec3(-1, 0.3, 0.5)), 0);
    add_plane(v_unit(vec3(-1, 0.3, -0.5)), 0);
    spawn(vec3(-0.7, 0, 0));
    walk(heading(5), 120);
    int turns = 0;
    for (int i = 1; i < rig.count; i++) turns += tick(i)->step.z * tick(i - 1)->step.z < -1e-12;
    /* It swings from face to face under gravity alone, which takes a good part of a second. */
    expect(turns <= 6 && rig.report.sliding);
}

TEST(a_jump_at_a_steep_slope_rises_no_higher_than_on_the_flat) {
    begin("a ramp jump");
    rig.settings.walk_speed = 20;
    add_hill(50);
    stand_on(STILL);
    hop(EAST, 1);
    walk(EAST, 90);
    expect(rig.peak < SKIN + JUMP + 0.035);
}

TEST(steering_into_an_overhang_does_not_speed_a_fall) {
    FOR_EACH (rate, 30, 144)
        FOR_EACH (lean, 0.1, 0.5) {
            begin("a lean of %g at %g Hz", lean, rate);
            rig.dt = 1 / rate;
            rig.settings.walk_speed = 6;
            add_plane(v_unit(vec3(-1, -lean, 0)), 0);
            spawn(vec3(-0.3, 0, 0));
            walk(EAST, (int)rate / 2);
            expect_near(tick(-1)->velocity.y, -5, 1e-6);
            expect_near(real_velocity(-2).y, tick(-2)->velocity.y, 10 * rig.dt);
        }
}

/* It rises like a block on ice, with what is left of its speed along the overhang. */
TEST(steering_into_the_corner_of_an_overhang_and_a_wall_does_not_stop_a_rise) {
    FOR_EACH (rate, 60, 240)
        FOR_EACH (degrees, 90, 110) {
            begin("%g Hz, %g degrees", rate, degrees);
            rig.dt = 1 / rate;
            Vec3 normal = v_unit(vec3(-1, -0.3, 0));
            Vec3 along = v_unit(v_cross(normal, heading(degrees)));
            add_wall(degrees, REACH);
            add_plane(normal, 1.5 * normal.y - REACH - 0.001);
            spawn(STILL);
            set_velocity(v_scale(along, 5));
            walk(heading(60), (int)rate / 5);
            expect_near(tick(-1)->velocity.y, (5 - 10 * along.y / 5) * along.y, 0.2);
        }
}

TEST(a_flier_slides_by_the_true_normal) {
    FOR_EACH (degrees, 44, 48, 70) {
        begin_by_default(NULL);
        rig.settings.mode = AMBLE_MODE_FLY;
        add_incline(degrees);
        spawn(vec3(-1, 0.5, 0));
        walk(EAST, 40);
        double cosine = cos(radians(degrees));
        Vec3 along = v_scale(vec3(cosine, sin(radians(degrees)), 0), 12 * cosine);
        expect_vector(tick(-1)->velocity, along, 1e-5);
        expect_vector(real_velocity(-2), along, 1e-3);
    }
}

TEST(a_swimmer_rests_between_sloping_faces) {
    add_volume(vec3(-20, -20, -20), vec3(20, 20, 20), AMBLE_ROLE_WATER);
    for (int face = 0; face < 3; face++)
        add_plane(v_unit(v_along(heading(120 * face), UP, -0.7)), -2);
    spawn(vec3(0.1, -2, 0));
    walk(v_scale(heading(20), 0.2), 400);
    expect_rest_from(-30);
    expect_vector(tick(-1)->velocity, STILL, 1e-6);
}

TEST(no_speed_builds_up_in_a_wedge) {
    add_floor();
    add_plane(v_unit(vec3(-0.3, -1, 0)), -2.4);
    stand_on(STILL);
    walk(EAST, 90);
    expect_rest_from(-20);
    expect_vector(tick(-1)->velocity, STILL, 1e-6);
}

TEST(it_keeps_the_speed_of_a_wall_that_retreats) {
    FOR_EACH (speed, 0.5, 5) {
        begin_by_default(NULL);
        add_floor();
        drive(add_block(vec3(1, 0, -2), vec3(2, 3, 2)), v_scale(EAST, speed), STILL);
        stand_on(STILL);
        walk(EAST, 150);
        expect_from(120, fabs(each->velocity.x - speed) < 1e-5 &&
                             fabs(each->step.x - speed * DT) < 1e-5);
    }
}

TEST(a_belt_holds_its_rider_against_a_wall) {
    rig.next.surface_velocity = vec3(3, 0, 1);
    add_slab();
    add_wall(0, 1);
    stand_on(STILL);
    idle(60);
    expect_from(30, fabs(each->at.x - (1 - REACH)) < 1e-6);
    expect_vector(tick(-1)->world_velocity, NORTH, 1e-6);
}

TEST(a_ceiling_stops_what_it_inherited_and_throws_it_no_further) {
    amble_collider_id lift = add_block(vec3(-1, -1, -1), vec3(1, 0, 1));
    add_block(vec3(-5, 5.8, -5), vec3(5, 6, 5));
    stand_on(STILL);
    drive(lift, vec3(0, 15, 0), STILL);
    idle(2);
    set_velocity(UP);
    drive(lift, STILL, STILL);
    while (!rig.bumps && rig.count < 60) idle(1);
    expect_near(rig.feet.y, 4 - SKIN, 1e-6);
    expect_vector(tick(-1)->world_velocity, STILL, 1e-6);
}

TEST(it_drops_through_a_shelf_that_sinks) {
    FOR_EACH (speed, 0.5, 6) {
        begin_by_default(NULL);
        amble_collider_id shelf = add_volume(vec3(-3, -0.1, -3), vec3(3, 0, 3), AMBLE_ROLE_ONE_WAY);
        stand_on(STILL);
        drive(shelf, vec3(0, -speed, 0), STILL);
        idle(10);
        double height = rig.feet.y;
        press((amble_input){.drop = true}, 30);
        expect_near(height - rig.feet.y - speed / 2, GRAVITY / 8, GRAVITY * DT / 2 + 1e-6);
    }
}

TEST(it_lands_on_a_rising_lift_once_and_at_their_closing_speed) {
    FOR_EACH (speed, 1, 8) {
        begin_by_default(NULL);
        drive(add_slab(), vec3(0, speed, 0), STILL);
        spawn(vec3(0, 3 + SKIN, 0));
        idle(60);
        expect(rig.landings == 1);
        expect_near(rig.landing_speed, sqrt(speed * speed + 2 * GRAVITY * 3), GRAVITY * DT);
        expect_at(0, speed + SKIN, 0, 1e-6);
        expect_vector(tick(-1)->velocity, STILL, 1e-6);
        expect_vector(tick(-1)->world_velocity, vec3(0, speed, 0), 1e-6);
    }
}

/* A deck with a pool, and a cabin with a ladder. It swims, climbs out, and climbs the ladder. */
static void cross_ship(Vec3 velocity, Vec3 *path, int ticks) {
    begin_by_default(NULL);
    put_strip(-20, -3, 2, -3, 5);
    put_cuboid(vec3(2, -3, -5), vec3(6, 0.1, 5));
    put_cuboid(vec3(6, -3, -5), vec3(40, 3, 5));
    const amble_collider_id parts[] = {
        add_mesh(), add_volume(vec3(-20, -3, -5), vec3(2, 0, 5), AMBLE_ROLE_WATER),
        add_volume(vec3(5.9, 0, -1), vec3(6, 3, 1), AMBLE_ROLE_LADDER)};
    for (size_t i = 0; i < COUNT(parts); i++) drive(parts[i], velocity, STILL);
    spawn(vec3(-3, -1.35, 0));
    set_velocity(velocity);
    bool swam = false, climbed = false;
    for (int i = 0; i < ticks; i++) {
        walk(i < 30 ? STILL : EAST, 1);
        path[i] = v_along(rig.feet, velocity, -(i + 1) * DT);
        swam |= rig.report.swimming;
        climbed |= rig.report.climbing;
    }
    expect(swam && climbed && tick(-1)->grounded && rig.entries == 1 && rig.exits == 1);
}

TEST(a_pool_and_a_ladder_are_the_same_on_a_moving_ship) {
    enum { TICKS = 300 };
    Vec3 moored[TICKS], under_way[TICKS];
    const Vec3 velocities[] = {{5, 0, 2}, {-5, 0, 0}, {2, 1.5, 0}, {0, -1.5, 3}};
    cross_ship(STILL, moored, TICKS);
    expect_vector(moored[29], vec3(-3, -1.35, 0), 1e-6);
    for (size_t v = 0; v < COUNT(velocities); v++) {
        cross_ship(velocities[v], under_way, TICKS);
        expect_vector(under_way[29], moored[29], 1e-6);
        expect_near(under_way[TICKS - 1].y, 3 + SKIN, 1e-6);
        /* It may meet the bank, the ladder and its top a tick early or late. */
        for (int i = 0; i < TICKS; i++) expect_vector(under_way[i], moored[i], 3 * 6 * DT);
    }
}

/* The moon's centre is the origin. */
static Vec3 walk_on_moon(bool jump) {
    Vec3 up = v_unit(rig.feet);
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(up)));
    press((amble_input){.wish = {up.y, -up.x, 0}, .jump = jump}, 1);
    return up;
}

TEST(it_walks_round_a_small_moon_and_jumps_there) {
    FOR_EACH (radius, 2, 20) {
        begin_by_default(NULL);
        add_ball(STILL, radius);
        stand_on(vec3(0, radius, 0));
        for (int i = 0; i < 300; i++) walk_on_moon(false);
        expect(airborne_ticks() == 0 && rig.landings == 0);
        expect_always(fabs(v_length(each->at) - radius - SKIN) < 0.02);
        expect_near(v_length(tick(-1)->velocity), 6, 0.01);
        walk_on_moon(true);
        expect(rig.jumps == 1);
    }
}

TEST(crouching_as_it_is_turned_does_not_take_it_through_a_wall) {
    FOR_EACH (crouches, false, true) {
        begin_by_default(NULL);
        add_fence(0, -5, 0, 5, 10);
        spawn(vec3(REACH, 3, 0));
        assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(heading(3))));
        rig.settings.height = crouches ? 1.8 : 0.7;
        apply_settings();
        press((amble_input){.crouch = crouches}, 5);
        expect(rig.feet.x > 0 && !tick(-1)->overlap);
    }
}

TEST(a_wall_that_a_belt_has_yet_to_bring_it_to_takes_nothing) {
    begin("a belt");
    rig.next.surface_velocity = vec3(3.1, 0, 0);
    add_slab();
    stand_on(STILL);
    walk(WEST, 2);
    add_wall(0, rig.feet.x + REACH + 0.02);
    walk(WEST, 11);
    expect_from(-10, fabs(each->step.x - 0.1 * DT) < 1e-6);
    expect_from(-10, fabs(each->world_velocity.x - 0.1) < 1e-6);
    walk(WEST, 3);
    expect_vector(tick(-1)->world_velocity, STILL, 1e-6);
}

TEST(a_floor_stops_the_fall_that_it_inherited) {
    begin("a hop off a lift");
    add_floor();
    drive(add_block(vec3(-1, 0.5, -1), vec3(1, 1, 1)), vec3(0, -8, 0), STILL);
    spawn(vec3(0, 1 - 8 * DT + SKIN, 0));
    idle(3);
    hop(STILL, 1);
    while (rig.feet.y > SKIN + 5 * DT && rig.count < 60) idle(1);
    idle(3);
    expect(tick(-1)->grounded);
    expect_vector(tick(-1)->world_velocity, STILL, 1e-6);
}

/* Each tick's carry alone would take it into the corner. */
TEST(walking_out_of_a_sharp_corner_against_a_deck_goes_at_their_difference) {
    rig.settings.shape = AMBLE_BODY_CAPSULE;
    rig.settings.walk_speed = 6.5;
    rig.settings.accel_ground = 1e4;
    amble_collider_id deck = add_slab();
    add_plane(heading(120), -REACH - 0.01);
    add_plane(heading(240), -REACH - 0.02);
    stand_on(STILL);
    drive(deck, vec3(6, 0, 0), STILL);
    walk(WEST, 12);
    expect_at(-0.5 * 12 * DT, SKIN, 0, 1e-6);
}

/* The run alone would climb the slope faster than the jump rises. */
TEST(a_run_up_a_slope_into_a_leaning_wall_does_not_cost_a_jump) {
    rig.settings.walk_speed = 40;
    rig.settings.accel_ground = rig.settings.accel_air = 1e4;
    add_plane(v_unit(vec3(-0.4, 1, 0.1)), -0.1);
    Vec3 wall = v_unit(vec3(-1, -0.1, 0));
    add_plane(wall, -1);
    spawn(vec3(0, 0.1, 0));
    walk(v_unit(vec3(1, 0, 0.1)), 30);
    expect(tick(-1)->grounded && tick(-1)->wall);
    double height = rig.feet.y;
    hop(v_unit(vec3(1, 0, 0.1)), 1);
    walk(v_unit(vec3(1, 0, 0.1)), 20);
    double speed = rig.settings.jump_speed * wall.x * wall.x;
    expect(rig.feet.y - height > 0.9 * speed * speed / (2 * rig.settings.gravity));
}

TEST(steering_into_an_overhang_that_retreats_does_not_speed_a_fall) {
    begin("an overhang");
    rig.settings.walk_speed = 20;
    drive(add_plane(v_unit(vec3(-1, -0.5, 0)), 0), EAST, STILL);
    spawn(vec3(-1.3, 0, 0));
    walk(EAST, 30);
    expect_near(real_velocity(-2).y, tick(-2)->velocity.y, 10 * DT);
}

/* The crease of that slope and that overhang leads down. */
TEST(it_is_not_rising_while_a_wedge_takes_it_down) {
    begin("a wedge");
    rig.settings.walk_speed = 50;
    add_plane(v_unit(vec3(0.48, 0.85, -0.22)), 0);
    add_plane(v_unit(vec3(0.56, -0.46, -0.69)), -2);
    spawn(vec3(0, 0.4, 0));
    walk(heading(112), 30);
    hop(heading(112), 1);
    walk(heading(112), 10);
    expect_from(-10, each->step.y >= 0 || each->velocity.y <= 1e-6);
}

TEST(a_belt_that_undoes_its_own_motion_keeps_its_rider_still_by_a_wall) {
    begin("a treadmill");
    rig.next.surface_velocity = vec3(-3, 0, 0);
    amble_collider_id belt = add_slab();
    add_wall(0, REACH + 0.01);
    drive(belt, vec3(3, 0, 0), STILL);
    stand_on(STILL);
    idle(10);
    expect_always(plan_length(each->at) < 1e-6 && v_length(each->world_velocity) < 1e-6);
}

/* Their crease goes off at 57 km/s. */
TEST(walls_that_close_like_scissors_do_not_shoot_it_out) {
    begin("scissors");
    add_floor();
    add_wall(0, REACH);
    drive(add_plane(heading(0.001), -REACH - 0.02), EAST, STILL);
    stand_on(STILL);
    walk(EAST, 3);
    expect_always(v_length(each->velocity) < 1e-6 + v_length(each->step) / DT);
}

TEST(it_slides_down_a_groove_that_opens) {
    begin_by_default(NULL);
    rig.dt = 1.0 / 144;
    add_incline(60);
    drive(ADD_PROFILE({-6, 6 * sqrt(3)}, {0, 0}), vec3(-0.3, 0, 0), STILL);
    spawn(vec3(0, rest_above(60), 0));
    idle(72);
    expect_vector(tick(-1)->world_velocity, vec3(-0.15, -0.15 * sqrt(3), 0), 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slides_down_a_roof_like_a_block_on_ice_and_flies_off_the_eave),
        cmocka_unit_test(a_slide_is_no_faster_than_a_fall_whatever_the_wish),
        cmocka_unit_test(a_slide_down_a_dome_goes_on_between_its_touches),
        DEFAULT_TEST(braking_does_not_stop_a_slide_between_its_touches),
        cmocka_unit_test(a_wall_does_not_keep_up_a_slide_that_has_left_its_slope),
        DEFAULT_TEST(a_slot_that_narrows_squeezes_a_fall_out_no_faster),
        DEFAULT_TEST(a_launch_does_not_come_back_after_steering_against_it_as_far_as_a_wall),
        DEFAULT_TEST(a_wish_into_a_gully_does_not_zigzag_down_it),
        cmocka_unit_test(a_jump_at_a_steep_slope_rises_no_higher_than_on_the_flat),
        cmocka_unit_test(steering_into_an_overhang_does_not_speed_a_fall),
        cmocka_unit_test(steering_into_the_corner_of_an_overhang_and_a_wall_does_not_stop_a_rise),
        cmocka_unit_test(a_flier_slides_by_the_true_normal),
        DEFAULT_TEST(a_swimmer_rests_between_sloping_faces),
        DEFAULT_TEST(no_speed_builds_up_in_a_wedge),
        cmocka_unit_test(it_keeps_the_speed_of_a_wall_that_retreats),
        DEFAULT_TEST(a_belt_holds_its_rider_against_a_wall),
        DEFAULT_TEST(a_ceiling_stops_what_it_inherited_and_throws_it_no_further),
        cmocka_unit_test(it_drops_through_a_shelf_that_sinks),
        cmocka_unit_test(it_lands_on_a_rising_lift_once_and_at_their_closing_speed),
        cmocka_unit_test(a_pool_and_a_ladder_are_the_same_on_a_moving_ship),
        cmocka_unit_test(it_walks_round_a_small_moon_and_jumps_there),
        cmocka_unit_test(crouching_as_it_is_turned_does_not_take_it_through_a_wall),
        cmocka_unit_test(a_wall_that_a_belt_has_yet_to_bring_it_to_takes_nothing),
        cmocka_unit_test(a_floor_stops_the_fall_that_it_inherited),
        DEFAULT_TEST(walking_out_of_a_sharp_corner_against_a_deck_goes_at_their_difference),
        DEFAULT_TEST(a_run_up_a_slope_into_a_leaning_wall_does_not_cost_a_jump),
        cmocka_unit_test(steering_into_an_overhang_that_retreats_does_not_speed_a_fall),
        cmocka_unit_test(it_is_not_rising_while_a_wedge_takes_it_down),
        cmocka_unit_test(a_belt_that_undoes_its_own_motion_keeps_its_rider_still_by_a_wall),
        cmocka_unit_test(walls_that_close_like_scissors_do_not_shoot_it_out),
        cmocka_unit_test(it_slides_down_a_groove_that_opens),
    };
    return RUN_IN_EVERY_WAY(tests);
}
