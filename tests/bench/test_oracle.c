/* The benchmark's oracle must see each kind of fault, and none in a sound trace. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "oracle/judge.h"
#include "oracle/spawns.h"

#include <cmocka.h>

/* support/check.h is left out: the oracle has vector arithmetic of its own. */
#define TEST(name) static void name(void **unused __attribute__((unused)))

/* A floor at 0, with a thin wall at x = 5 that ends at z = 0. */
static Level walled_floor(void) {
    Level level = {0};
    level_add_quad(&level, (Vec){-20, 0, -20}, (Vec){0, 0, 40}, (Vec){40, 0, 0});
    level_add_quad(&level, (Vec){5, 0, -20}, (Vec){0, 0, 20}, (Vec){0, 9, 0});
    return level;
}

/* Character 0 follows the path, grounded; the others stand still. */
static Faults judge_path(const Vec *path, int count) {
    Level level = walled_floor();
    Grid grid = grid_make(&level);
    Workload *work = new_array(1, sizeof *work);
    work->ticks = count - 1;
    for (int tick = 0; tick < count; tick++)
        work->trace[tick][0] = (Sample){path[tick], true, false};
    Faults faults = judge(&grid, work);
    free(work);
    grid_free(&grid);
    level_free(&level);
    return faults;
}

static long total(Faults faults) {
    return faults.nans + faults.penetrations + faults.tunnels + faults.false_ground + faults.jitter;
}

#define assert_only(kind, ...)                                                                     \
    do {                                                                                           \
        const Vec path[] = {__VA_ARGS__};                                                          \
        Faults faults = judge_path(path, COUNT(path));                                             \
        assert_int_equal(faults.kind, 1);                                                          \
        assert_int_equal(total(faults), 1);                                                        \
    } while (0)

TEST(each_kind_of_fault_is_counted_once) {
    assert_only(nans, {0, 0, 0}, {NAN, 0, 0}, {0, 0, 0});
    assert_only(penetrations, {4, 0, -9}, {4.702, 0, -9});
    assert_only(tunnels, {4.5, 0, -9}, {5.5, 0, -9});
    assert_only(false_ground, {0, 0, 0}, {0, 0.11, 0});
    assert_only(jitter, {0, 0, 0}, {0.01, 0, 0}, {0, 0, 0}, {0.01, 0, 0}, {0, 0, 0});
}

TEST(touching_and_going_round_an_end_are_no_faults) {
    assert_int_equal(total(judge_path((Vec[]){{4, 0, -9}, {4.7, 0, -9}}, 2)), 0);
    assert_int_equal(total(judge_path((Vec[]){{4, 0, -0.1}, {6, 0, -0.1}}, 2)), 0);
}

TEST(spawns_are_clear_and_not_inside_closed_solids) {
    Level level = walled_floor();
    level_add_box(&level, amble_pose_at((Vec){-10, 2, 0}), (Vec){8, 2, 15});
    Grid grid = grid_make(&level);
    Vec *spawns = find_spawns(&grid, WORKLOAD_CHARACTERS);
    assert_non_null(spawns);
    for (int i = 0; i < WORKLOAD_CHARACTERS; i++) {
        assert_true(fabs(spawns[i].x - 5) > BODY_RADIUS || spawns[i].z > 0);
        assert_true(spawns[i].y > 4 || fabs(spawns[i].x + 10) > 8 || fabs(spawns[i].z) > 15);
    }
    free(spawns);
    grid_free(&grid);
    level_free(&level);
}

TEST(a_level_with_no_floor_has_no_spawns) {
    Level level = {0};
    level_add_quad(&level, (Vec){0, 0, 0}, (Vec){9, 0, 0}, (Vec){0, 9, 0});
    Grid grid = grid_make(&level);
    assert_null(find_spawns(&grid, 1));
    grid_free(&grid);
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_fault_is_counted_once),
        cmocka_unit_test(touching_and_going_round_an_end_are_no_faults),
        cmocka_unit_test(spawns_are_clear_and_not_inside_closed_solids),
        cmocka_unit_test(a_level_with_no_floor_has_no_spawns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
