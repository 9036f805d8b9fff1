/* The soak proves nothing unless its reference is right. */
#include "staging.h"

TEST(the_reference_finds_closed_form_distances) {
    const struct {
        const char *shape;
        Vec3 centre; /* of a sphere of radius 0.3 */
        double distance;
    } rows[] = {
        {PLANE, {7, -2, 1}, 2},
        {"{'shape': 'box', 'half': [1, 2, 3]}", {4, 6, 0}, 5},
        {"{'shape': 'sphere', 'radius': 1}", {0, 3, 4}, 4},
        {"{'shape': 'capsule', 'radius': 1, 'height': 6}", {3, 6, 0}, 4},
        {"{'shape': 'cylinder', 'radius': 2, 'height': 2}", {3, 5, 4}, 5},
        {"{'shape': 'cone', 'radius': 2, 'height': 2}", {2, 1, 0}, sqrt(2)},
        {"{'shape': 'ellipsoid', 'radii': [1, 2, 3]}", {0, 0, 5}, 2},
        {"{'shape': 'wedge', 'half': [1, 1, 1]}", {-1, 1, 0}, sqrt(2)},
        {"{'shape': 'torus', 'major': 3, 'minor': 1}", {0, 4, 0}, 4},
        {"{'shape': 'mesh', 'vertices': [[1, 0, -5], [1, 0, 5], [-4, 0, 0]]}", {4, 4, 1}, 5},
    };
    amble_character_def def = amble_character_defaults();
    Mat3 axes = mat_identity();
    for (size_t i = 0; i < COUNT(rows); i++) {
        stage_with(rows[i].shape);
        Part body = body_of(&def, v_sub(rows[i].centre, vec3(0, 0.3, 0)), 0.6);
        assert_true(is_near_prop(&body, &prop, v_all(0), &axes, rows[i].distance - 0.3 + 1e-5));
        assert_false(is_near_prop(&body, &prop, v_all(0), &axes, rows[i].distance - 0.3 - 1e-5));
    }
}

/* Two turned boxes overlap if a point of one is well inside the other. */
TEST(the_reference_misses_no_overlap_of_boxes) {
    uint64_t seed = 1;
    stage_with("{'shape': 'box', 'half': [1, 1, 1]}");
    amble_character_def def = amble_character_defaults();
    def.settings.shape = AMBLE_BODY_BOX;
    for (int i = 0; i < 2000; i++) {
        def.up = random_direction(&seed);
        Part body = body_of(&def, v_all(0), 1.8);
        Vec3 shared =
            v_add(body.centre, mat_apply(&body.axes, v_mul(body.size, random_point(&seed, 0.99))));
        Mat3 axes = axes_of(random_rotation(&seed));
        Vec3 position = v_add(shared, mat_apply(&axes, random_point(&seed, 0.99)));
        assert_true(is_near_prop(&body, &prop, position, &axes, -3e-6));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_finds_closed_form_distances),
        cmocka_unit_test(the_reference_misses_no_overlap_of_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
