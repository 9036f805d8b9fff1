/* Against the C library, whose own error is under an ulp. */
#include "support/check.h"

static void assert_within_ulps(double got, double want, double ulps) {
    assert_near(got, want, ulps * (nextafter(fabs(want), INFINITY) - fabs(want)));
}

TEST(sine_and_cosine_hold_up_to_a_million_radians) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        double angle = random_between(&seed, -1, 1) * pow(10, i % 16 - 9);
        assert_within_ulps(amble_sin(angle), sin(angle), 2);
        assert_within_ulps(amble_cos(angle), cos(angle), 2);
    }
}

TEST(sine_and_cosine_hold_next_to_their_zeros) {
    for (int quarters = -600000; quarters <= 600000; quarters += 37) {
        double angle = quarters * (AMBLE_PI / 2);
        assert_within_ulps(amble_sin(angle), sin(angle), 2);
        assert_within_ulps(amble_cos(angle), cos(angle), 2);
    }
}

TEST(a_huge_angle_still_gives_a_point_on_the_circle) {
    for (int power = 7; power <= 308; power++) {
        double angle = 1.234 * pow(10, power);
        assert_near(hypot(amble_sin(angle), amble_cos(angle)), 1, 1e-12);
    }
}

TEST(atan2_holds_in_every_quadrant_and_at_every_size) {
    uint64_t seed = 2;
    for (int i = 0; i < 200000; i++) {
        double size = pow(10, i % 601 - 300);
        double y = random_between(&seed, -1, 1) * size;
        double x = random_between(&seed, -1, 1) * size * pow(10, i % 7 - 3);
        assert_within_ulps(amble_atan2(y, x), atan2(y, x), 3);
    }
}

TEST(exp_holds_from_underflow_to_overflow) {
    uint64_t seed = 3;
    for (int i = 0; i < 200000; i++) {
        double x = random_between(&seed, -745, 709) * pow(10, -(i % 5));
        assert_within_ulps(amble_exp(x), exp(x), 2);
    }
}

TEST(special_values_are_exact) {
    assert_true(amble_sin(0) == 0 && amble_cos(0) == 1 && amble_exp(0) == 1);
    assert_true(amble_sin(AMBLE_PI / 2) == 1 && amble_cos(AMBLE_PI) == -1);
    assert_true(amble_atan2(0, 0) == 0 && amble_atan2(0, -1) == AMBLE_PI);
    assert_true(amble_atan2(-3, 0) == -AMBLE_PI / 2 && amble_atan2(2, 2) == AMBLE_PI / 4);
    assert_true(amble_atan2(INFINITY, INFINITY) == AMBLE_PI / 4 && amble_atan2(1, INFINITY) == 0);
    assert_true(amble_exp(-INFINITY) == 0 && amble_exp(710) == INFINITY);
    assert_true(isnan(amble_sin(INFINITY)) && isnan(amble_cos(NAN)) && isnan(amble_exp(NAN)));
    assert_true(isnan(amble_atan2(NAN, 1)) && isnan(amble_atan2(1, NAN)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_hold_up_to_a_million_radians),
        cmocka_unit_test(sine_and_cosine_hold_next_to_their_zeros),
        cmocka_unit_test(a_huge_angle_still_gives_a_point_on_the_circle),
        cmocka_unit_test(atan2_holds_in_every_quadrant_and_at_every_size),
        cmocka_unit_test(exp_holds_from_underflow_to_overflow),
        cmocka_unit_test(special_values_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
