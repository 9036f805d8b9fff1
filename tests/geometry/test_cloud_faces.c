/* The faces found round a corner of a bare cloud, against every plane through three points. */
#include "geometry/convex_pair.h"
#include "support/check.h"

enum { POINTS = 14 };

typedef struct Faces {
    Vec3 normals[POINTS];
    int count;
} Faces;

static void note_face(void *context, Vec3 normal, double offset) {
    (void)offset;
    Faces *faces = context;
    assert_true(faces->count < POINTS);
    faces->normals[faces->count++] = normal;
}

static Faces faces_towards(const Vec3 *points, uint32_t count, Vec3 direction) {
    Convex cloud = {.kind = CONVEX_HULL, .point_count = count, .points = points, .size = v_all(1)};
    Faces faces = {0};
    am_cloud_faces(&cloud, direction, note_face, &faces);
    return faces;
}

static bool has_face(const Faces *faces, Vec3 normal) {
    for (int i = 0; i < faces->count; i++) {
        if (v_distance(faces->normals[i], normal) < 1e-9) return true;
    }
    return false;
}

static Vec3 furthest(const Vec3 *points, Vec3 direction) {
    Vec3 best = points[0];
    for (int i = 1; i < POINTS; i++) {
        if (v_dot(points[i], direction) > v_dot(best, direction)) best = points[i];
    }
    return best;
}

TEST(every_face_at_the_corner_is_found_once) {
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        Vec3 points[POINTS];
        for (int i = 0; i < POINTS; i++) points[i] = random_point(&seed, 2);
        Vec3 direction = random_direction(&seed);
        Vec3 corner = furthest(points, direction);
        Faces faces = faces_towards(points, POINTS, direction);
        int ordered_pairs = 0;
        for (int i = 0; i < POINTS * POINTS; i++) {
            Vec3 normal = v_unit(
                v_cross(v_sub(points[i / POINTS], corner), v_sub(points[i % POINTS], corner)));
            if (v_is_zero(normal) || v_dot(v_sub(furthest(points, normal), corner), normal) > 1e-12)
                continue;
            assert_true(has_face(&faces, normal));
            ordered_pairs++;
        }
        assert_int_equal(faces.count, ordered_pairs);
    }
}

TEST(points_on_faces_and_edges_hide_no_face) {
    Vec3 lattice[27];
    for (int i = 0; i < 27; i++) {
        int digits[] = {i % 3, i / 3 % 3, i / 9}; /* the middles come first */
        double places[] = {0, 1, -1};
        lattice[i] = vec3(places[digits[0]], places[digits[1]], places[digits[2]]);
    }
    for (int i = 1; i < 27; i++) {
        Faces faces = faces_towards(lattice, 27, v_unit(lattice[i]));
        assert_int_equal(faces.count, 3);
        for (int axis = 0; axis < 3; axis++) {
            double side = v_at(lattice[i], axis);
            if (side != 0) assert_true(has_face(&faces, v_axis(axis, side)));
        }
    }
}

TEST(a_flat_cloud_has_two_faces_and_a_line_none) {
    Vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {1, 0, 1}};
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        Vec3 direction = round ? random_direction(&seed) : vec3(0, 1, 0);
        Faces faces = faces_towards(points, 4, direction);
        assert_int_equal(faces.count, 2);
        assert_true(has_face(&faces, vec3(0, 1, 0)) && has_face(&faces, vec3(0, -1, 0)));
        assert_int_equal(faces_towards(points, 3, direction).count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_face_at_the_corner_is_found_once),
        cmocka_unit_test(points_on_faces_and_edges_hide_no_face),
        cmocka_unit_test(a_flat_cloud_has_two_faces_and_a_line_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
