/* The rectangle kit, on worked cases. */
#include "support/rig_2d.h"

static const amble2_rect WALL = {{0, 0}, {32, 32}};
static const double SLACK = 2.0 / 65536;

static amble2_rect box_at(double x, double y) { return (amble2_rect){{x, y}, {2, 2}}; }

#define assert_pair(got, want_x, want_y) assert_flat_at(got, want_x, want_y, 0)

static amble2_interval_hit sweep_interval(double start, double displacement) {
    amble2_interval_hit hit;
    assert_ok(amble2_interval_sweep((amble2_interval){start, 2}, displacement,
                                    (amble2_interval){0, 32}, &hit));
    return hit;
}

static amble2_rect_hit sweep(amble2_rect moving, double x, double y) {
    amble2_rect_hit hit;
    assert_ok(amble2_rect_sweep(moving, (amble2_vec){x, y}, WALL, &hit));
    return hit;
}

static amble2_vec push_of(amble2_rect moving, amble2_rect still) {
    amble2_vec push;
    assert_ok(amble2_rect_penetration(moving, still, &push));
    return push;
}

static amble2_slide_result slide(amble2_rect moving, double x, double y, const amble2_rect *walls,
                                 size_t count) {
    amble2_slide_result result;
    assert_ok(amble2_rect_slide(moving, (amble2_vec){x, y}, walls, count, &result));
    return result;
}

static amble2_slide_result slide_safe(amble2_rect moving, double x, double y,
                                      const amble2_rect *walls, size_t count) {
    amble2_slide_result result;
    assert_ok(amble2_rect_slide_safe(moving, (amble2_vec){x, y}, walls, count, &result));
    return result;
}

TEST(an_interval_enters_from_either_side) {
    assert_near(sweep_interval(-6, 16).time, 0.25, 0);
    assert_near(sweep_interval(-6, 16).normal, -1, 0);
    assert_near(sweep_interval(36, -8).time, 0.5, 0);
    assert_near(sweep_interval(36, -8).normal, 1, 0);
    assert_true(sweep_interval(-2, 1).hit);
}

TEST(nothing_is_hit_in_the_past_at_rest_or_moving_away) {
    assert_false(sweep_interval(-6, 4).hit);
    assert_false(sweep_interval(-2, 0).hit);
    assert_false(sweep_interval(-2, -1).hit);
    assert_false(sweep_interval(10, 5).hit);
    assert_false(sweep_interval(40, 5).hit);
    assert_false(sweep(box_at(-2, 10), 0, 0).hit);
    assert_false(sweep(box_at(-2, 10), 0, 50).hit);
    assert_false(sweep(box_at(-2, 10), -1, 1).hit);
    assert_false(sweep(box_at(10, 10), 5, 0).hit);
    assert_false(sweep(box_at(-4, 0), 4, -4).hit); /* corner grazes corner */
}

TEST(a_rectangle_enters_by_the_side_that_it_reaches_last) {
    amble2_rect_hit hit = sweep(box_at(-4, -10), 16, 16);
    assert_near(hit.time, 0.5, 0);
    assert_pair(hit.normal, 0, -1);
    assert_pair(sweep(box_at(-4, -4), 8, 8).normal, -1, 0);
}

TEST(penetration_is_the_shortest_push_and_ties_go_in_order) {
    assert_pair(push_of(box_at(29, 10), WALL), 3, 0);
    assert_pair(push_of(box_at(10, 10), WALL), -12, 0);
    assert_pair(push_of(box_at(15, 15), WALL), -17, 0);
    assert_pair(push_of(box_at(20, 10), WALL), 12, 0);
    assert_pair(push_of((amble2_rect){{-5, 15}, {42, 2}}, WALL), 0, -17);
    assert_pair(push_of(WALL, box_at(10, 3)), 0, 5);
    assert_pair(push_of(box_at(-2, 10), WALL), 0, 0);
}

TEST(a_slide_keeps_its_part_along_the_wall) {
    amble2_slide_result result = slide(box_at(-6, 8), 10, 6, &WALL, 1);
    assert_pair(result.corner, -2, 14);
    assert_pair(result.normal, -1, 0);
    assert_true(result.wall_x == 0 && result.wall_y == AMBLE2_NO_WALL && !result.overlap);
}

TEST(an_inside_corner_stops_both_axes) {
    const amble2_rect walls[] = {{{-32, 20}, {32, 4}}, WALL};
    amble2_slide_result result = slide(box_at(-6, 14), 10, 10, walls, 2);
    assert_pair(result.corner, -2, 18);
    assert_pair(result.normal, -1, -1);
    assert_true(result.wall_x == 1 && result.wall_y == 0);
}

TEST(a_seam_in_a_floor_is_not_a_wall) {
    const amble2_rect floor[] = {{{4, 0}, {4, 4}}, {{0, 0}, {4, 4}}};
    assert_pair(slide(box_at(2, -2), 1, 1, floor, 2).corner, 3, -2);
    assert_pair(slide(box_at(1, -3), 2, 2, floor, 2).corner, 3, -2);
}

TEST(a_swallowed_box_ends_just_clear_of_the_nearest_side) {
    amble2_slide_result result = slide_safe(box_at(10, 10), 5, 0, &WALL, 1);
    assert_pair(result.corner, -2 - SLACK, 10);
    assert_pair(result.pushed, -12 - SLACK, 0);
    assert_false(result.overlap);
    assert_true(slide(box_at(10, 10), 5, 0, &WALL, 1).overlap);
}

TEST(a_push_that_would_land_in_another_wall_goes_elsewhere) {
    const amble2_rect walls[] = {WALL, {{-32, 0}, {32, 32}}};
    assert_pair(slide_safe(box_at(1, 8), 0, 0, walls, 2).corner, 1, -2 - SLACK);
}

TEST(a_box_in_floor_and_wall_leaves_both) {
    const amble2_rect walls[] = {{{-32, 20}, {64, 12}}, WALL};
    assert_pair(slide_safe(box_at(-1.5, 18.25), 0, 0, walls, 2).corner, -2 - SLACK, 18 - SLACK);
}

TEST(a_box_buried_in_tiles_digs_out) {
    amble2_rect tiles[49];
    for (int row = 0; row < 7; row++)
        for (int column = 0; column < 7; column++)
            tiles[7 * row + column] = (amble2_rect){{4 * column, 4 * row}, {4, 4}};
    assert_pair(slide_safe(box_at(13, 17), 0, 0, tiles, 49).corner, 13, 28 + SLACK);
}

TEST(a_box_with_no_room_is_reported_and_not_pushed_through) {
    const amble2_rect cell[] = {
        {{-1, -1}, {1, 5}}, {{1.5, -1}, {1, 5}}, {{-9, -2}, {20, 1}}, {{-9, 4}, {20, 1}}};
    amble2_slide_result result = slide_safe(box_at(-0.5, 0), 0, 0, cell, 4);
    assert_pair(result.corner, -0.5, 0);
    assert_true(result.overlap && result.overlapped == 0);
}

TEST(a_point_stays_in_a_room_of_lines) {
    const amble2_rect room[] = {
        {{0, 0}, {0, 4}}, {{4, 0}, {0, 4}}, {{0, 0}, {4, 0}}, {{0, 4}, {4, 0}}};
    amble2_rect point = {{2, 2}, {0, 0}};
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        double x = floor(random_between(&seed, -3, 4)), y = floor(random_between(&seed, -3, 4));
        point.corner = slide(point, 2 * x, 2 * y, room, 4).corner;
        assert_true(point.corner.x > 0 && point.corner.x < 4 && point.corner.y > 0 &&
                    point.corner.y < 4);
    }
}

TEST(bad_input_is_named_and_changes_nothing) {
    amble2_slide_result result = {.corner = {7, 7}};
    amble2_rect bad = {{0, 0}, {-1, 1}};
    amble2_vec none = {0, 0};
    assert_fails(amble2_rect_slide(bad, none, &WALL, 1, &result), AMBLE_ERROR_INVALID, "moving");
    assert_fails(amble2_rect_slide_safe(WALL, none, &bad, 1, &result), AMBLE_ERROR_INVALID,
                 "walls");
    assert_fails(amble2_rect_slide(WALL, none, NULL, 1, &result), AMBLE_ERROR_INVALID, "walls");
    assert_fails(amble2_rect_slide(WALL, (amble2_vec){NAN, 0}, NULL, 0, &result),
                 AMBLE_ERROR_INVALID, "displacement");
    assert_fails(amble2_rect_penetration(WALL, box_at(INFINITY, 0), &result.corner),
                 AMBLE_ERROR_INVALID, "still");
    assert_fails(amble2_rect_sweep(WALL, none, WALL, NULL), AMBLE_ERROR_INVALID, "hit");
    assert_pair(result.corner, 7, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interval_enters_from_either_side),
        cmocka_unit_test(nothing_is_hit_in_the_past_at_rest_or_moving_away),
        cmocka_unit_test(a_rectangle_enters_by_the_side_that_it_reaches_last),
        cmocka_unit_test(penetration_is_the_shortest_push_and_ties_go_in_order),
        cmocka_unit_test(a_slide_keeps_its_part_along_the_wall),
        cmocka_unit_test(an_inside_corner_stops_both_axes),
        cmocka_unit_test(a_seam_in_a_floor_is_not_a_wall),
        cmocka_unit_test(a_swallowed_box_ends_just_clear_of_the_nearest_side),
        cmocka_unit_test(a_push_that_would_land_in_another_wall_goes_elsewhere),
        cmocka_unit_test(a_box_in_floor_and_wall_leaves_both),
        cmocka_unit_test(a_box_buried_in_tiles_digs_out),
        cmocka_unit_test(a_box_with_no_room_is_reported_and_not_pushed_through),
        cmocka_unit_test(a_point_stays_in_a_room_of_lines),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
