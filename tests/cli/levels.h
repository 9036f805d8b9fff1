/* Checks of what a level file is read as. */
#ifndef TESTS_CLI_LEVELS_H
#define TESTS_CLI_LEVELS_H

#include "base/vector.h"
#include "harness.h"
#include "level/level.h"

/* The triangle that most of these files hold. It is wound to look down. */
static const float CORNERS[9] = {0, 0, 0, 2, 0, 0, 0, 1, 3};

static inline void check_refusal(const char *path, const char *words) {
    LevelMesh mesh = {0};
    Problem problem = {0};
    assert_false(level_read_mesh(path, &USUAL_LIMITS, &mesh, &problem));
    assert_holds(problem.text, words);
}

/* Returns the area in plan that is wound to look up, less that which looks down. */
static inline double check_level(const char *path, size_t triangles, Vec3 min, Vec3 max) {
    LevelMesh mesh = {0};
    Problem problem = {0};
    level_read_mesh(path, &USUAL_LIMITS, &mesh, &problem);
    assert_string_equal(problem.text, "");
    assert_int_equal(mesh.triangles.count, triangles);
    amble_aabb bounds = NO_BOUNDS;
    double area = 0;
    for (size_t i = 0; i < triangles; i++) {
        Vec3 at[3];
        for (int k = 0; k < 3; k++) {
            at[k] = mesh.vertices.items[mesh.triangles.items[i].corners[k]];
            bounds = grown_to(bounds, at[k]);
        }
        area += cross(minus(at[1], at[0]), minus(at[2], at[0])).y / 2;
    }
    assert_at(bounds.min, min, 1e-3);
    assert_at(bounds.max, max, 1e-3);
    level_mesh_free(&mesh);
    return area;
}

static inline void check_as_written(const char *path) {
    assert_near(check_level(path, 1, vec3(0, 0, 0), vec3(2, 1, 3)), -3, 1e-9);
}

#endif
