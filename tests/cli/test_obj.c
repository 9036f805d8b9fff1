#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "level/mesh.h"

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\n"

static Problem problem;

/* The area of all the faces; -1 if the file is refused. */
static double area_within(const char *text, size_t size, const Limits *limits) {
    Import import = {.bytes = {calloc(size + 1, 1), size}, .limits = limits, .problem = &problem};
    memcpy(import.bytes.data, text, size);
    problem = (Problem){0};
    double area = obj_read(&import) ? 0 : -1;
    LevelMesh mesh = import.mesh;
    for (size_t i = 0; area >= 0 && i < mesh.triangles.count; i++) {
        const uint32_t *corners = mesh.triangles.items[i].corners;
        const Vec3 *points = mesh.vertices.items;
        area += v_length(v_cross(v_sub(points[corners[1]], points[corners[0]]),
                                 v_sub(points[corners[2]], points[corners[0]]))) /
                2;
    }
    level_mesh_free(&mesh);
    free(import.bytes.data);
    return area;
}

static double area_of(const char *text) { return area_within(text, strlen(text), &USUAL_LIMITS); }

TEST(files_as_people_save_them_give_the_same_faces) {
    static const char *const FILES[] = {
        SQUARE "f 1 2 3\nf 1 3 4\n",
        SQUARE "f 1 2 3 4",
        "\xEF\xBB\xBF" SQUARE "f 1 2 3 4\n\x1A",
        "v 0 0 0\r\nv 2 0 0\r\n\r\nv 2 0 3\r\nv 0 0 3\r\nf 1 2 3 4\r\n",
        "v 0 0 0\rv 2 0 0\rv 2 0 3\rv 0 0 3\rf 1 2 3 4\r",
        "  v\t0\t0  0 \nv +2. -0 .0\nv 2e0 0 0.3E+1\nv 0 0 3#last\n\tf 1 2 3 4 # a quad\n",
        SQUARE "f -4 -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3 4\n" SQUARE,
        SQUARE "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4/1/\n",
        SQUARE "vn nan -1.#IND 0\nf 1 2 3 4\n",
        "v 0 0 0 1 0 0\nv 2 0 0 1\nv 2 0 3 1 1 1 1\nv 0 0 3\nf 1 2 3 4\n",
        "v 0 0 \\\n 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nf 1 2\\ \r\n3 \\\n4\n",
        "# from C:\\levels\\\n" SQUARE "f 1 2 3 4\n",
        "mtllib not here.mtl\no caf\xE9\ng\ns off\nusemtl a b\n" SQUARE "l 1 2\np 1\nf 1 2 3 4\n",
        SQUARE "f 1 2 2 3 4 1\nf 1 1 1\n"};
    for (size_t i = 0; i < COUNT(FILES); i++) {
        double area = area_of(FILES[i]);
        assert_string_equal(problem.text, "");
        assert_near(area, 6, 1e-12);
    }
}

TEST(a_last_zero_byte_is_no_part_of_the_text) {
    static const char TEXT[] = SQUARE "f 1 2 3 4\n";
    assert_near(area_within(TEXT, sizeof TEXT, &USUAL_LIMITS), 6, 1e-12);
}

TEST(utf16_is_decoded) {
    static const char TEXT[] = SQUARE "f 1 2 3 4\n";
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        char wide[2 * sizeof TEXT] = {0};
        wide[big_endian] = '\xFF';
        wide[!big_endian] = '\xFE';
        for (size_t i = 0; TEXT[i]; i++) wide[2 + 2 * i + big_endian] = TEXT[i];
        assert_near(area_within(wide, sizeof wide, &USUAL_LIMITS), 6, 1e-12);
        assert_true(area_within(wide, sizeof wide - 1, &USUAL_LIMITS) < 0);
        assert_holds(problem.text, "UTF-16 text is cut off");
    }
}

TEST(a_malformed_line_is_named) {
    static const char *const LINES[][2] = {{"v 1 2", "not 2 numbers"},
                                           {"v 1 2 x", "\"x\" is not a number"},
                                           {"v 1,5 2 3", "with a point"},
                                           {"v 1 2 3v 4 5 6", "\"3v\""},
                                           {"v nan 0 0", "finite"},
                                           {"v 0 2e9 0", "limit of 1e9"},
                                           {"vn 0 1", "a normal"},
                                           {"f 1 2", "3 corners"},
                                           {"f 1 2 5", "vertex 5 is out of range"},
                                           {"f 1 2 -5", "vertex -5 is out of range"},
                                           {"f 1 2 18446744073709551619", "out of range"},
                                           {"f 0 1 2", "counted from 1"},
                                           {"f 1 2 3.5", "not a corner"},
                                           {"f 1 2 3/1/1/1", "not a corner"},
                                           {"surf 0 1 0 1 1 2 3 4", "free-form"},
                                           {"1 2 3", "not an OBJ statement"}};
    for (size_t i = 0; i < COUNT(LINES); i++) {
        char text[200];
        snprintf(text, sizeof text, SQUARE "f 1 \\\r\n2 3\r\n%s\n", LINES[i][0]);
        assert_true(area_of(text) < 0);
        assert_holds(problem.text, "line 7: ");
        assert_holds(problem.text, LINES[i][1]);
    }
    assert_true(area_within("v 0 0 0\n\0\0", 10, &USUAL_LIMITS) < 0);
    assert_holds(problem.text, "line 2: a zero byte");
}

/* Triangles that stray outside a face, or overlap, add up to more than its area. */
static void check_outline(const double (*outline)[2], size_t count, amble_quat turn) {
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const double *next = outline[(i + 1) % count];
        area += (outline[i][0] * next[1] - next[0] * outline[i][1]) / 2;
    }
    for (size_t first = 0; first < count; first++) {
        char text[8192];
        char *end = text;
        for (size_t i = 0; i < count; i++) {
            Vec3 point = amble_rotate(turn, vec3(outline[i][0], outline[i][1], 0));
            end += sprintf(end, "v %.17g %.17g %.17g\n", point.x, point.y, point.z);
        }
        end += sprintf(end, "f");
        for (size_t i = 0; i < count; i++) end += sprintf(end, " %zu", (first + i) % count + 1);
        assert_near(area_of(text), fabs(area), 1e-9);
    }
}

TEST(concave_faces_are_covered_exactly) {
    static const double DART[][2] = {{0, 0}, {4, 2}, {0, 4}, {1, 2}};
    static const double COMB[][2] = {{0, 0}, {1, 0}, {3, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                                     {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1}};
    static const double WINDOW[][2] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0},
                                       {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}};
    static const double STUTTER[][2] = {{0, 0}, {4, 0}, {4, 0}, {4, 4},
                                        {2, 1}, {2, 1}, {0, 4}, {0, 0}};
    uint64_t seed = 2;
    for (int round = 0; round < 30; round++) {
        amble_quat turn = round ? random_rotation(&seed) : (amble_quat){0, 0, 0, 1};
        check_outline(DART, COUNT(DART), turn);
        check_outline(COMB, COUNT(COMB), turn);
        check_outline(WINDOW, COUNT(WINDOW), turn);
        check_outline(STUTTER, COUNT(STUTTER), turn);
        double star[24][2];
        for (int i = 0; i < 24; i++) {
            double radius = random_between(&seed, 0.2, 5);
            star[i][0] = radius * amble_cos(i * AMBLE_PI / 12);
            star[i][1] = radius * amble_sin(i * AMBLE_PI / 12);
        }
        check_outline((const double(*)[2])star, COUNT(star), turn);
    }
}

TEST(limits_are_inclusive) {
    static const char DART[] = "v 0 0 0\nv 4 2 0\nv 0 4 0\nv 1 2 0\nf 1 2 3 4\n";
    const Limits fits = {.triangles = 2, .vertices = 4, .concave_corners = 4};
    assert_near(area_within(DART, strlen(DART), &fits), 6, 1e-12);
    Limits tight[] = {fits, fits, fits};
    tight[0].triangles--;
    tight[1].vertices--;
    tight[2].concave_corners--;
    for (size_t i = 0; i < COUNT(tight); i++) {
        assert_true(area_within(DART, strlen(DART), &tight[i]) < 0);
        assert_holds(problem.text, "limit of");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_give_the_same_faces),
        cmocka_unit_test(a_last_zero_byte_is_no_part_of_the_text),
        cmocka_unit_test(utf16_is_decoded),
        cmocka_unit_test(a_malformed_line_is_named),
        cmocka_unit_test(concave_faces_are_covered_exactly),
        cmocka_unit_test(limits_are_inclusive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
