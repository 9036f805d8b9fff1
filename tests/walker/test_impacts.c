/* What a plane leaves of a flight must not hang on where in a tick it is met. */
#include "support/random.h"
#include "support/scenery.h"

enum { IMPACTS = 100 };

/* From the feet to the body's furthest point along a direction, and a skin. */
static double extent_along(Vec3 way) {
    double core = rig.settings.shape == AMBLE_BODY_BOX
                      ? 0.3 * (fabs(way.x) + fabs(way.z)) + 0.9 * fabs(way.y)
                      : 0.3 + 0.6 * fabs(way.y);
    return 0.9 * way.y + core + SKIN;
}

/* Without gravity or steering, it coasts into a plane. Left out are ground that would carry it and,
 * for a walker, all ground and the slopes that would send it upward. */
static void check_impacts(amble_mode mode, double plane_speed) {
    uint64_t seed = 1;
    for (int impacts = 0; impacts < IMPACTS;) {
        Vec3 normal = random_direction(&seed), velocity = random_point(&seed, 9);
        Vec3 motion = random_point(&seed, plane_speed);
        double closing = v_dot(v_sub(motion, velocity), normal);
        double ticks = random_between(&seed, 2, 3);
        Vec3 left = v_along(velocity, normal, closing);
        bool lifts = normal.y > 0 && (normal.y > 0.7 || left.y > min_of(motion.y, 0));
        bool carries = normal.y > 0.7 && plane_speed > 0;
        if (closing < 0.5 || carries || (lifts && mode == AMBLE_MODE_WALK)) continue;
        begin("impact %d", impacts++);
        rig.settings.mode = mode;
        rig.settings.gravity = rig.settings.accel_air = rig.settings.fly_accel = 0;
        double offset = -extent_along(v_neg(normal)) - closing * ticks * rig.dt;
        drive(add_plane(normal, offset), motion, STILL);
        spawn(STILL);
        set_velocity(velocity);
        idle(3);
        expect_vector(tick(-1)->world_velocity, left, 1e-4);
        idle(5);
        expect_vector(tick(-1)->world_velocity, left, 1e-4);
    }
}

TEST(a_still_plane_takes_only_what_goes_into_it) {
    check_impacts(AMBLE_MODE_WALK, 0);
    check_impacts(AMBLE_MODE_FLY, 0);
}

TEST(a_moving_plane_takes_only_what_goes_into_it) {
    check_impacts(AMBLE_MODE_WALK, 3);
    check_impacts(AMBLE_MODE_FLY, 3);
}

/* It slides down a slope of 70 degrees and along it, and is drawn onto the floor from a little
 * above. */
TEST(landing_at_the_foot_of_a_slope_does_not_turn_it) {
    FOR_EACH (rate, 60, 480) {
        begin("%g Hz", rate);
        rig.dt = 1 / rate;
        rig.settings.gravity = rig.settings.accel_ground = rig.settings.accel_air = 0;
        Vec3 normal = vec3(heading(70).z, heading(70).x, 0);
        Vec3 velocity = vec3(normal.y, -normal.x, 1);
        add_plane(UP, -0.2);
        add_plane(normal, -extent_along(v_neg(normal)));
        spawn(STILL);
        set_velocity(velocity);
        idle((int)rate / 2);
        expect(tick(-1)->grounded);
        expect_vector(tick(-1)->velocity, vec3(velocity.x, 0, velocity.z), 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_plane_takes_only_what_goes_into_it),
        cmocka_unit_test(a_moving_plane_takes_only_what_goes_into_it),
        cmocka_unit_test(landing_at_the_foot_of_a_slope_does_not_turn_it),
    };
    return RUN_IN_EVERY_WAY(tests);
}
