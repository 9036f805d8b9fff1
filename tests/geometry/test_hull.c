#include "geometry/hull.h"
#include "support/check.h"
#include "support/ledger.h"

enum { MOST_POINTS = 3000 };

typedef struct Cloud {
    Vec3 points[MOST_POINTS];
    uint32_t count;
} Cloud;

static Cloud cloud;

/* Checks that the hull reaches as far as the cloud, and that its faces are the cloud's planes.
 * Returns how many faces it has. */
static uint32_t checked_face_count(void) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    HullFaces hull = {0};
    assert_true(am_hull_build(&hull, &allocator, cloud.points, cloud.count));
    Convex convex = {.kind = CONVEX_HULL,
                     .point_count = hull.points.count,
                     .points = hull.points.items,
                     .faces = &hull,
                     .axes = mat_identity(),
                     .size = v_all(1)};
    uint64_t seed = 5;
    for (uint32_t i = 0; i < 200; i++) {
        bool of_face = i < hull.faces.count && i < 100;
        Vec3 direction = of_face ? hull.faces.items[i].normal : random_direction(&seed);
        double most = -INFINITY;
        for (uint32_t k = 0; k < cloud.count; k++)
            most = max_of(most, v_dot(cloud.points[k], direction));
        assert_near(am_convex_extent(&convex, direction), most, 1e-9);
        if (of_face) assert_near(hull.faces.items[i].offset, most, 1e-7);
    }
    uint32_t faces = hull.faces.count;
    am_hull_release(&hull, &allocator);
    assert_int_equal(ledger.blocks, 0);
    return faces;
}

static void fill_lattice(int across, int high, int deep, amble_quat rotation) {
    cloud.count = 0;
    for (int i = 0; i < 2 * across * high * deep; i++) {
        int column = i % across;
        int layer = i / across % high;
        int row = i / (across * high) % deep;
        cloud.points[cloud.count++] =
            amble_rotate(rotation, v_scale(vec3(column, layer, row), 0.3));
    }
}

TEST(a_lattice_of_repeated_points_is_a_box_a_sheet_a_line_or_a_point) {
    uint64_t seed = 11;
    for (int i = 0; i < 20; i++) {
        amble_quat rotation = i ? random_rotation(&seed) : (amble_quat){0, 0, 0, 1};
        fill_lattice(6, 5, 7, rotation);
        assert_int_equal(checked_face_count(), 6);
        fill_lattice(6, 1, 7, rotation);
        assert_int_equal(checked_face_count(), 2);
        fill_lattice(6, 1, 1, rotation);
        assert_int_equal(checked_face_count(), 0);
        fill_lattice(1, 1, 1, rotation);
        assert_int_equal(checked_face_count(), 0);
    }
}

TEST(points_on_a_sphere_are_all_corners) {
    uint64_t seed = 2;
    for (cloud.count = 0; cloud.count < MOST_POINTS;)
        cloud.points[cloud.count++] = random_direction(&seed);
    assert_int_equal(checked_face_count(), 2 * MOST_POINTS - 4);
}

TEST(a_prism_has_one_face_a_side) {
    for (cloud.count = 0; cloud.count < 400; cloud.count++) {
        double angle = AMBLE_PI * (cloud.count & ~1U) / 200;
        cloud.points[cloud.count] = vec3(cos(angle), cloud.count % 2, sin(angle));
    }
    assert_int_equal(checked_face_count(), 202);
}

TEST(a_cloud_rounded_to_float_is_still_held) {
    uint64_t seed = 4;
    for (int round = 0; round < 10; round++) {
        fill_lattice(5, round % 2 ? 1 : 5, 5, random_rotation(&seed));
        for (Vec3 *point = cloud.points; point < cloud.points + cloud.count; point++) {
            *point = vec3((float)point->x, (float)point->y, (float)point->z);
        }
        assert_true(checked_face_count() >= 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_of_repeated_points_is_a_box_a_sheet_a_line_or_a_point),
        cmocka_unit_test(points_on_a_sphere_are_all_corners),
        cmocka_unit_test(a_prism_has_one_face_a_side),
        cmocka_unit_test(a_cloud_rounded_to_float_is_still_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
