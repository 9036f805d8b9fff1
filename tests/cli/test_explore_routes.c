/* Where `amble explore` starts, and how it says that a character got out. */
#include <stdio.h>
#include <string.h>

#include "explored.h"

#define EXPLORE "explore level.obj --characters 150 --seconds 30 --threads 1 --out found"

static FILE *level;
static amble_quat turn;

static void begin_level(double radians) {
    level = fopen("level.obj", "w");
    assert_non_null(level);
    turn = (amble_quat){0, amble_sin(radians / 2), 0, amble_cos(radians / 2)};
}

/* Wound outwards. With no height it is a floor, and with no thickness a wall of two faces. */
static void add_box(double x0, double y0, double z0, double x1, double y1, double z1) {
    for (int i = 0; i < 8; i++) {
        Vec3 at = amble_rotate(turn, vec3(i & 4 ? x1 : x0, i & 2 ? y1 : y0, i & 1 ? z1 : z0));
        fprintf(level, "v %.9g %.9g %.9g\n", at.x, at.y, at.z);
    }
    fputs("f -6 -5 -1 -2\n", level);
    if (y0 == y1) return;
    fputs("f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n", level);
}

static void add_ground(double half) { add_box(-half, 0, -half, half, 0, half); }

/* Walls round a yard 10 across. That at +x is open from z = 2 over the width of the gap. */
static void add_yard(double thickness, double gap) {
    double outer = 5 + thickness;
    add_box(-outer, 0, -outer, outer, 3, -5);
    add_box(-outer, 0, 5, outer, 3, outer);
    add_box(-outer, 0, -5, -5, 3, 5);
    add_box(5, 0, -5, outer, 3, 2);
    add_box(5, 0, 2 + gap, outer, 3, 5);
}

static json_t *explore_level(const char *arguments, size_t findings) {
    assert_int_equal(fclose(level), 0);
    return explore(arguments, findings);
}

static Vec3 unturned(const json_t *point) {
    return amble_rotate((amble_quat){0, -turn.y, 0, turn.w}, vector_of(point));
}

static Vec3 start(void) { return unturned(json_array_get(json_object_get(report, "starts"), 0)); }

static void check_last_pass(const json_t *findings, const char *kind, Vec3 at, double within,
                            double width) {
    const json_t *passes = traced(findings, 1, "passes");
    assert_true(json_array_size(passes) > 0);
    assert_string_equal(json_string_value(traced(passes, -1, "kind")), kind);
    assert_at(unturned(traced(passes, -1, "position")), at, within);
    if (width > 0) assert_near(json_number_value(traced(passes, -1, "width")), width, 0.1 * width);
}

/* The scene goes from the start, by that place, out of the world, and never skips. */
static void check_scene_passes(Vec3 place, double within) {
    json_t *trace = trace_of("found/fall-1.json");
    Vec3 last = start();
    double nearest = INFINITY;
    for (int line = 1; line <= (int)json_array_size(trace); line++) {
        Vec3 at = unturned(traced(trace, line, "position"));
        assert_true(hypot(at.x - last.x, at.z - last.z) < 0.25);
        nearest = fmin(nearest, v_length(v_sub(at, place)));
        last = at;
    }
    assert_true(nearest < within && last.y < -3);
}

TEST(a_fall_names_the_gap_by_which_it_got_out) {
    static const double YARDS[][3] = {
        {0, 1, 1}, {0.6, 0, 0.8}, {2, 0.3, 2.5}}; /* turn, wall, gap */
    for (size_t i = 0; i < COUNT(YARDS); i++) {
        begin_level(YARDS[i][0]);
        add_ground(14);
        add_yard(YARDS[i][1], YARDS[i][2]);
        json_t *findings = explore_level(EXPLORE, 1);
        Vec3 gap = vec3(5 + YARDS[i][1] / 2, 0, 2 + YARDS[i][2] / 2);
        check_last_pass(findings, "gap", gap, 0.6, YARDS[i][2]);
        assert_int_equal(json_array_size(traced(findings, 1, "passes")), 1);
        assert_int_equal(json_array_size(traced(findings, 1, "other_gaps")), 0);
        assert_at(unturned(json_array_get(traced(findings, 1, "route"), 0)), start(), 1e-9);
        assert_holds(read_back("out.txt"), "by a gap ");
        assert_holds(read_back("found/map.svg"), "<polyline");
        assert_holds(read_back("found/map.svg"), ">gap, ");
        check_scene_passes(gap, YARDS[i][2] / 2);
    }
}

TEST(a_narrow_place_with_an_open_way_round_is_no_pass) {
    begin_level(0);
    add_box(-14, 0, -14, 16, 0, 18);
    add_yard(1, 1);
    add_box(10, 0, 0, 12, 3, 2.1);
    add_box(10, 0, 2.9, 12, 3, 5);
    check_last_pass(explore_level(EXPLORE, 1), "gap", vec3(5.5, 0, 2.5), 0.6, 1);
}

TEST(both_of_two_gaps_are_named_and_not_the_door_before_them) {
    begin_level(0);
    add_ground(14);
    add_box(-6, 0, -6, 6, 3, -5);
    add_box(-6, 0, 5, 6, 3, 6);
    add_box(-6, 0, -5, -5, 3, 5);
    add_box(0, 0, -5, 0.2, 3, 1.5);
    add_box(0, 0, 2.4, 0.2, 3, 5);
    add_box(5, 0, -5, 6, 3, -3);
    add_box(5, 0, -1.8, 6, 3, 1.8);
    add_box(5, 0, 3, 6, 3, 5);
    json_t *findings = explore_level(EXPLORE " --start -3,1,2", 1);
    double side = vector_of(traced(traced(findings, 1, "passes"), -1, "position")).z;
    check_last_pass(findings, "gap", vec3(5.5, 0, copysign(2.4, side)), 0.6, 1.2);
    json_t *others = traced(findings, 1, "other_gaps");
    assert_int_equal(json_array_size(others), 1);
    assert_at(vector_of(traced(others, 1, "position")), vec3(5.5, 0, -copysign(2.4, side)), 0.6);
    assert_holds(read_back("out.txt"), "or by a gap 1.2");
}

TEST(a_way_over_the_wall_is_named_by_its_jumps) {
    begin_level(0);
    add_ground(12);
    add_yard(1, 0);
    add_box(3, 0, 3, 5, 1.5, 5);
    json_t *passes = traced(explore_level(EXPLORE, 1), 1, "passes");
    bool from_crate = false;
    for (int i = 1; i <= (int)json_array_size(passes); i++) {
        Vec3 at = vector_of(traced(passes, i, "position"));
        from_crate |= at.x > 2.5 && at.z > 2.5 && fabs(at.y - 1.5) < 0.3 &&
                      strcmp(json_string_value(traced(passes, i, "kind")), "jump") == 0;
    }
    assert_true(from_crate);
}

TEST(a_hole_near_an_open_edge_is_a_finding_of_its_own) {
    for (int turns = 0; turns < 2; turns++) {
        begin_level(turns * 0.7);
        add_box(-6, -0.2, -6, 4, 0, 6);
        add_box(5.5, -0.2, -6, 6, 0, 6);
        add_box(4, -0.2, -6, 5.5, 0, 0);
        add_box(4, -0.2, 1.5, 5.5, 0, 6);
        json_t *findings = explore_level(EXPLORE, 2);
        assert_at(unturned(traced(findings, 2, "position")), vec3(4.75, 0, 0.75), 1.1);
    }
}

static void check_start_in_yard(void) {
    assert_at(start(), vec3(0, 0, 0), 1.5);
    assert_near(start().y, 0, 0.1);
}

TEST(it_starts_in_a_sealed_room_and_not_on_its_roof_or_the_ground_round_it) {
    for (int ground = 6; ground <= 20; ground += 14) {
        begin_level(ground * 0.1);
        add_box(-ground, -1, -ground, ground, 0, ground);
        add_yard(ground > 6 ? 0 : 1, 0);
        add_box(-9, 3, -9, 9, 3.2, 9);
        explore_level(EXPLORE, 0);
        check_start_in_yard();
    }
}

TEST(floor_inside_a_solid_is_neither_missed_nor_a_start) {
    begin_level(0);
    add_ground(5);
    add_yard(0, 0);
    add_box(-5.5, -1, -5.5, 2, 9, 5.5);
    add_box(-6, 3, -6, 6, 9, 6);
    explore_level(EXPLORE " --start 4,1,0", 0);
    /* Only the roof, 12 by 12, is missed; its area is counted in whole spots. */
    assert_in_range(json_number_value(json_object_get(report, "missed_area")), 140, 170);
    begin_level(0);
    add_box(-5, -3, -5, 5, 0, 5);
    explore_level(EXPLORE, 1);
    assert_near(start().y, 0, 0.1);
}

TEST(a_backdrop_draws_neither_the_start_nor_the_spots_away) {
    begin_level(0);
    add_box(-300, 0, -1500, 1700, 0, 500);
    add_yard(1, 0);
    explore_level(EXPLORE, 0);
    check_start_in_yard();
    assert_in_range(json_number_value(json_object_get(report, "reached_area")), 85, 115);
    begin_level(0);
    add_box(-300, 0, -1500, 1700, 0, 500);
    add_yard(1, 1);
    check_last_pass(explore_level(EXPLORE, 1), "gap", vec3(5.5, 0, 2.5), 0.6, 1);
    begin_level(0);
    add_box(-900, -20, -900, 900, -20, 900);
    add_ground(8);
    explore_level(EXPLORE, 1);
    check_start_in_yard();
    begin_level(0);
    add_ground(900);
    add_box(0, 0, 0, 8, 4, 8);
    explore_level(EXPLORE, 1);
    assert_near(start().y, 0, 0.1);
}

TEST(a_box_that_holds_the_rest_of_a_level_is_a_room_however_it_is_wound) {
    begin_level(0.4);
    add_box(-5, 0, -5, 5, 4, 5);
    add_box(2, 0, 2, 4, 1, 4);
    explore_level(EXPLORE, 0);
    check_start_in_yard();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fall_names_the_gap_by_which_it_got_out),
        cmocka_unit_test(a_narrow_place_with_an_open_way_round_is_no_pass),
        cmocka_unit_test(both_of_two_gaps_are_named_and_not_the_door_before_them),
        cmocka_unit_test(a_way_over_the_wall_is_named_by_its_jumps),
        cmocka_unit_test(a_hole_near_an_open_edge_is_a_finding_of_its_own),
        cmocka_unit_test(it_starts_in_a_sealed_room_and_not_on_its_roof_or_the_ground_round_it),
        cmocka_unit_test(floor_inside_a_solid_is_neither_missed_nor_a_start),
        cmocka_unit_test(a_backdrop_draws_neither_the_start_nor_the_spots_away),
        cmocka_unit_test(a_box_that_holds_the_rest_of_a_level_is_a_room_however_it_is_wound),
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
