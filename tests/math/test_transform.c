#include "math/transform.h"
#include "support/check.h"

static const Vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};
static const amble_quat NO_TURN = {0, 0, 0, 1};

static amble_pose random_pose(uint64_t *seed) {
    Vec3 position = random_point(seed, 10);
    return (amble_pose){position, random_rotation(seed)};
}

TEST(a_turn_follows_rodrigues_formula) {
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        Vec3 axis = random_direction(&seed);
        Vec3 point = random_point(&seed, 1);
        double angle = random_between(&seed, -7, 7);
        Vec3 across = v_across(point, axis);
        Vec3 want =
            v_along(v_along(point, across, cos(angle) - 1), v_cross(axis, point), sin(angle));
        amble_quat turn = amble_quat_from_axis_angle(v_scale(axis, pow(10, i % 601 - 300)), angle);
        assert_at(amble_rotate(turn, point), want, 1e-14);
        assert_at(amble_rotate(amble_quat_inverse(turn), want), point, 1e-14);
        Mat3 matrix = am_mat_from_quat(turn);
        assert_at(mat_apply(&matrix, point), want, 1e-14);
    }
}

TEST(a_product_turns_by_its_second_argument_first) {
    amble_quat first = amble_quat_from_axis_angle(Z, AMBLE_PI / 2);
    amble_quat second = amble_quat_from_axis_angle(X, AMBLE_PI / 2);
    assert_at(amble_rotate(amble_quat_multiply(second, first), X), Z, 1e-15);
}

TEST(a_zero_axis_or_direction_gives_no_turn) {
    assert_true(quat_equal(amble_quat_from_axis_angle(v_all(0), 1), NO_TURN));
    assert_true(quat_equal(amble_quat_between(v_all(0), X), NO_TURN));
    assert_true(quat_equal(amble_quat_between(Y, v_scale(Y, 3)), NO_TURN));
}

TEST(the_turn_between_directions_holds_when_they_are_nearly_opposite) {
    uint64_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        Vec3 from = random_direction(&seed);
        Vec3 to = v_along(v_neg(from), random_direction(&seed), pow(10, 1 - i % 20));
        assert_at(amble_rotate(amble_quat_between(from, to), from), v_unit(to), 1e-14);
    }
}

TEST(a_long_spin_does_not_drift) {
    amble_quat rotation = NO_TURN;
    for (int i = 0; i < 60000; i++) rotation = amble_quat_integrate(rotation, Y, 1.0 / 60);
    assert_at(amble_rotate(rotation, X), vec3(cos(1000), 0, -sin(1000)), 1e-11);
}

TEST(quarter_turns_give_exact_matrices) {
    Mat3 matrix = am_mat_from_quat(amble_quat_from_axis_angle(Y, AMBLE_PI / 2));
    assert_at(matrix.x, v_neg(Z), 0);
    assert_at(matrix.y, Y, 0);
    assert_at(matrix.z, X, 0);
}

TEST(a_pose_turns_and_then_moves) {
    amble_pose pose = {{1, 2, 3}, amble_quat_from_axis_angle(Z, AMBLE_PI / 2)};
    assert_at(amble_pose_to_world(pose, X), vec3(1, 3, 3), 1e-15);
    assert_at(amble_pose_to_local(pose, vec3(1, 3, 3)), X, 1e-15);
}

TEST(a_steady_motion_takes_the_short_way_round) {
    amble_pose from = {{0, 0, 0}, amble_quat_from_axis_angle(Z, 0.25)};
    amble_pose to = {{4, 0, 0}, amble_quat_from_axis_angle(Z, 2 * AMBLE_PI - 0.75)};
    assert_at(am_turn_between(from.rotation, to.rotation), v_neg(Z), 1e-14);
    assert_at(amble_pose_to_world(am_pose_between(&from, &to, 0.25), X), vec3(2, 0, 0), 1e-14);
    amble_pose end = am_pose_between(&from, &to, 1);
    assert_true(pose_equal(&end, &to));
}

TEST(cleaning_a_pose_normalises_it_once) {
    uint64_t seed = 3;
    amble_pose once, twice;
    for (int i = 0; i < 1000; i++) {
        Vec3 parts = random_point(&seed, 5);
        assert_ok(am_pose_clean((amble_pose){X, {parts.x, parts.y, parts.z, 1}}, &once));
        assert_near(v_length(amble_rotate(once.rotation, X)), 1, 1e-14);
        assert_ok(am_pose_clean(once, &twice));
        assert_true(pose_equal(&once, &twice));
    }
    amble_pose unturnable = {X, {0, 0, 0, 0}};
    assert_fails(am_pose_clean(unturnable, &once), AMBLE_ERROR_INVALID, "rotation");
    assert_fails(am_pose_clean(amble_pose_at(v_all(NAN)), &once), AMBLE_ERROR_INVALID, "position");
}

TEST(placements_chain_invert_and_bound) {
    uint64_t seed = 4;
    for (int i = 0; i < 1000; i++) {
        Placement inner = am_placement(random_pose(&seed), vec3(2, -0.5, 3));
        Placement outer = am_placement(random_pose(&seed), v_all(1.5));
        Placement both = am_placement_chain(&outer, &inner);
        Vec3 corner = v_sign(random_point(&seed, 1));
        Vec3 placed = place_point(&both, corner);
        assert_at(placed, place_point(&outer, place_point(&inner, corner)), 1e-13);
        assert_at(unplace_point(&both, placed), corner, 1e-13);

        Aabb cube = aabb_about(v_all(0), v_all(1 + 1e-12));
        Vec3 unplaced = unplace_point(&both, corner);
        assert_true(aabb_contains(am_place_box(&both, cube), (Aabb){placed, placed}));
        assert_true(aabb_contains(am_unplace_box(&both, cube), (Aabb){unplaced, unplaced}));
        assert_true(aabb_is_empty(am_place_box(&both, aabb_empty())));
        assert_true(aabb_is_endless(am_unplace_box(&both, aabb_endless())));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_follows_rodrigues_formula),
        cmocka_unit_test(a_product_turns_by_its_second_argument_first),
        cmocka_unit_test(a_zero_axis_or_direction_gives_no_turn),
        cmocka_unit_test(the_turn_between_directions_holds_when_they_are_nearly_opposite),
        cmocka_unit_test(a_long_spin_does_not_drift),
        cmocka_unit_test(quarter_turns_give_exact_matrices),
        cmocka_unit_test(a_pose_turns_and_then_moves),
        cmocka_unit_test(a_steady_motion_takes_the_short_way_round),
        cmocka_unit_test(cleaning_a_pose_normalises_it_once),
        cmocka_unit_test(placements_chain_invert_and_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
