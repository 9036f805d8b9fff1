#include "support/rig_2d.h"
#include "support/scenery.h"

#define BACK vec3(4, 0, 0)

static amble_camera_arm new_arm(void) {
    amble_camera_arm arm = amble_camera_arm_defaults();
    arm.radius = length_to_world(arm.radius);
    arm.cushion = length_to_world(arm.cushion);
    return arm;
}

static Vec3 aim(amble_camera_arm *arm, Vec3 pivot, double dt) {
    Vec3 camera;
    assert_ok(amble_camera_arm_update(rig.world, arm, point_to_world(pivot), vector_to_world(BACK),
                                      dt, NULL, &camera));
    return point_from_world(camera);
}

TEST(only_solids_shorten_it) {
    FOR_EACH (role, AMBLE_ROLE_SENSOR, AMBLE_ROLE_WATER, AMBLE_ROLE_LADDER, AMBLE_ROLE_ONE_WAY)
        add_volume(vec3(-1, -1, -1), vec3(2, 1, 1), (amble_role)role);
    amble_camera_arm arm = new_arm();
    expect_vector(aim(&arm, STILL, DT), BACK, EXACT);
    add_wall(0, 3);
    expect(aim(&arm, STILL, 0).x <= 2.8 + 1e-6);
}

TEST(it_lets_out_alike_at_any_frame_rate) {
    FOR_EACH (frames, 1, 7, 100) {
        amble_camera_arm arm = new_arm();
        arm.length = length_to_world(1);
        Vec3 camera = STILL;
        for (int i = 0; i < frames; i++) camera = aim(&arm, STILL, 0.16 / frames);
        expect_near(camera.x, 4 - 3 * exp(-1), EXACT);
    }
}

TEST(it_draws_in_before_a_pillar_comes_and_is_never_behind_it) {
    add_block(vec3(2, -5, 0), vec3(2.5, 5, 1));
    amble_camera_arm arm = new_arm();
    double last = 4;
    for (int i = 0; i < 400; i++) {
        double z = -1 + i * DT;
        Vec3 camera = aim(&arm, vec3(0, 0, z), DT);
        double aside = max_of(max_of(-z, z - 1), 0);
        if (aside < 0.199) expect(camera.x <= 2 - sqrt(0.04 - aside * aside) + 1e-6);
        expect(fabs(camera.x - last) < 0.6); /* a cut would be 2 */
        last = camera.x;
    }
    expect_near(last, 4, 1e-3);
}

TEST(a_pivot_close_under_a_ceiling_keeps_its_arm) {
    add_block(vec3(-9, 0.05, -9), vec3(9, 1, 9));
    amble_camera_arm arm = new_arm();
    expect_vector(aim(&arm, STILL, DT), vec3(4, -0.15, 0), 1e-3);
    add_block(vec3(-9, -1, -9), vec3(9, -0.2, 9));
    expect_vector(aim(&arm, STILL, DT), vec3(4, -0.05, 0), 1e-3);
}

TEST(it_works_in_2d_and_bad_input_changes_nothing) {
    begin_2d();
    add_block_2d(xy(3, -9), xy(4, 9));
    amble_camera_arm arm = amble_camera_arm_defaults();
    arm.cushion = 0;
    amble2_vec camera;
    assert_ok(amble2_camera_arm_update(rig.world, &arm, xy(0, 0), xy(4, 0), DT, NULL, &camera));
    assert_flat_at(camera, 2.8, 0, EXACT);
    assert_fails(amble2_camera_arm_update(rig.world, &arm, xy(NAN, 0), xy(1, 0), DT, NULL, &camera),
                 AMBLE_ERROR_INVALID, "pivot");
    assert_near(arm.length, 2.8, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(only_solids_shorten_it),
        DEFAULT_TEST(it_lets_out_alike_at_any_frame_rate),
        DEFAULT_TEST(it_draws_in_before_a_pillar_comes_and_is_never_behind_it),
        DEFAULT_TEST(a_pivot_close_under_a_ceiling_keeps_its_arm),
        DEFAULT_TEST(it_works_in_2d_and_bad_input_changes_nothing),
    };
    return RUN_IN_PLACINGS(tests);
}
