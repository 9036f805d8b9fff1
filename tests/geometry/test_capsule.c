#include "support/check.h"

static const amble_capsule leaning = {{3, 4, 0}, 0.3, 1.8};

TEST(a_capsule_follows_any_up) {
    Vec3 foot;
    Vec3 head;
    amble_capsule_segment(leaning, vec3(1, 1, 1), &foot, &head);
    assert_at(foot, vec3(0.64, 0.52, 1), 1e-15);
    assert_at(head, vec3(1.36, 1.48, 1), 1e-15);
    assert_at(amble_capsule_half_extents(leaning), vec3(0.66, 0.78, 0.3), 1e-15);
    assert_near(amble_capsule_extent(leaning, vec3(0, -1, 0)), 0.78, 1e-15);
    assert_at(amble_capsule_centre(leaning, v_all(0)), vec3(0.54, 0.72, 0), 1e-15);
    assert_at(amble_capsule_feet(leaning, vec3(0.54, 0.72, 0)), v_all(0), 1e-15);
}

TEST(a_low_capsule_is_a_sphere_that_cannot_step) {
    amble_capsule low = {v_all(0), 0.5, 0.2};
    assert_near(amble_capsule_half_segment(low), 0, 0);
    assert_near(amble_capsule_step(low, 0.3), 0, 0);
    assert_at(amble_capsule_centre(low, v_all(0)), vec3(0, 0.5, 0), 0);
}

TEST(the_walk_shape_keeps_the_head_and_raises_the_foot) {
    assert_near(amble_capsule_step(leaning, 5), 0.6 - 0.3 / 32, 1e-15);
    Vec3 offset;
    amble_capsule walking = amble_capsule_walk_shape(leaning, 0.25, &offset);
    Vec3 foot;
    Vec3 head;
    amble_capsule_segment(walking, offset, &foot, &head);
    assert_at(head, vec3(0.36, 0.48, 0), 1e-15);
    assert_at(foot, vec3(-0.21, -0.28, 0), 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capsule_follows_any_up),
        cmocka_unit_test(a_low_capsule_is_a_sphere_that_cannot_step),
        cmocka_unit_test(the_walk_shape_keeps_the_head_and_raises_the_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
