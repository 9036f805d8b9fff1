#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "explored.h"

#define QUICK " --characters 100 --seconds 9 --threads 2 --out found"

/* A room 10 by 10 and 4 high, with a square opening from (6, 2) to (8, 4) in its floor. */
typedef struct Room {
    double pit_depth; /* under the opening; 0 is a flat floor, and below 0 there is no bottom */
    double unit;      /* in metres */
    bool z_up, roofed;
} Room;

static void write_quad(FILE *stream, Room room, Vec3 corner, Vec3 first, Vec3 second) {
    Vec3 corners[] = {corner, v_add(corner, first), v_add(v_add(corner, first), second),
                      v_add(corner, second)};
    for (size_t i = 0; i < COUNT(corners); i++) {
        Vec3 point = v_scale(corners[i], 1 / room.unit);
        if (room.z_up) point = vec3(point.x, -point.z, point.y);
        fprintf(stream, "v %g %g %g\n", point.x, point.y, point.z);
    }
    fputs("f -4 -3 -2 -1\n", stream);
}

static void write_floor(FILE *stream, Room room, Vec3 corner, double width, double depth) {
    write_quad(stream, room, corner, vec3(0, 0, depth), vec3(width, 0, 0));
}

static void write_walls(FILE *stream, Room room, Vec3 corner, double side, double height) {
    for (int far = 0; far < 2; far++) {
        write_quad(stream, room, v_add(corner, vec3(far * side, 0, 0)), vec3(0, height, 0),
                   vec3(0, 0, side));
        write_quad(stream, room, v_add(corner, vec3(0, 0, far * side)), vec3(0, height, 0),
                   vec3(side, 0, 0));
    }
}

static void write_room(const char *path, Room room) {
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    write_floor(stream, room, vec3(0, 0, 0), 6, 10);
    write_floor(stream, room, vec3(8, 0, 0), 2, 10);
    write_floor(stream, room, vec3(6, 0, 0), 2, 2);
    write_floor(stream, room, vec3(6, 0, 4), 2, 6);
    write_walls(stream, room, vec3(0, 0, 0), 10, 4);
    if (room.pit_depth >= 0) write_floor(stream, room, vec3(6, -room.pit_depth, 2), 2, 2);
    if (room.pit_depth > 0)
        write_walls(stream, room, vec3(6, -room.pit_depth, 2), 2, room.pit_depth);
    if (room.roofed) write_floor(stream, room, vec3(-0.5, 4, -0.5), 11, 11);
    assert_int_equal(fclose(stream), 0);
}

static void check_within(const json_t *findings, const char *kind, Vec3 min, Vec3 max) {
    assert_string_equal(json_string_value(traced(findings, 1, "kind")), kind);
    Vec3 found_min = vector_of(traced(findings, 1, "min"));
    Vec3 found_max = vector_of(traced(findings, 1, "max"));
    assert_at(v_min(found_min, min), min, 1e-6);
    assert_at(v_max(found_max, max), max, 1e-6);
}

TEST(a_hole_is_found_and_its_scene_falls_through_it) {
    write_room("room.obj", (Room){.pit_depth = -1, .unit = 1});
    json_t *findings = explore("explore room.obj" QUICK, 1);
    check_within(findings, "fall", vec3(5.6, 0, 1.6), vec3(8.4, 0, 4.4));
    assert_true(json_is_false(traced(findings, 1, "needs_jump")));
    assert_holds(read_back("found/map.svg"), ">fall-1<");
    json_t *trace = trace_of("found/fall-1.json");
    assert_true(json_is_true(traced(trace, 10, "grounded"))); /* it shows the way to the edge */
    assert_true(vector_of(traced(trace, -1, "position")).y < -3);
}

TEST(few_characters_still_start_on_the_larger_floor) {
    FILE *stream = fopen("field.obj", "w");
    assert_non_null(stream);
    Room metres = {.unit = 1};
    write_floor(stream, metres, vec3(0, 0, 0), 50, 50);
    write_floor(stream, metres, vec3(0, -9, 0), 20, 20); /* a sealed cellar */
    write_walls(stream, metres, vec3(0, -9, 0), 20, 9);
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(amble("explore field.obj --characters 10 --seconds 240 --threads 1").status,
                     0);
    json_t *field = json_load_file("field-explored/report.json", 0, NULL);
    assert_true(vector_of(json_array_get(json_object_get(field, "starts"), 0)).y > -1);
    json_decref(field);
}

TEST(a_sound_room_has_no_findings_though_its_roof_has_open_edges) {
    mkdir("found", 0777);
    write_text("found/fall-1.json", "from an earlier run");
    write_room("room.obj", (Room){.pit_depth = 1, .unit = 1, .roofed = true});
    explore("explore room.obj --check" QUICK, 0);
    assert_holds(read_back("out.txt"), "Not reached: ");
    assert_int_not_equal(access("found/fall-1.json", F_OK), 0);
}

TEST(a_pit_is_a_trap_only_if_it_is_too_deep_to_jump_out_of) {
    write_room("room.obj", (Room){.pit_depth = 2.5, .unit = 1});
    json_t *findings = explore("explore room.obj --start 1,1,9" QUICK, 1);
    check_within(findings, "trap", vec3(6.3, -2.5, 2.3), vec3(7.7, -2.4, 3.7));
    assert_near(vector_of(traced(traced(findings, 1, "passes"), -1, "position")).y, 0, 0.3);
    assert_at(vector_of(traced(trace_of("found/trap-1.json"), 1, "position")), vec3(1, 0, 9), 0.1);
    assert_true(vector_of(traced(trace_of("found/trap-1.json"), -1, "position")).y < -0.5);
    explore("explore room.obj --start 1,1,9 --jump 2.8" QUICK, 0);
}

TEST(places_are_given_in_the_files_own_unit_and_axes) {
    write_room("a&<b>.obj", (Room){.pit_depth = -1, .unit = 0.01, .z_up = true});
    json_t *findings = explore("explore a&<b>.obj --up z --scale 0.01 --box" QUICK, 1);
    check_within(findings, "fall", vec3(560, -440, 0), vec3(840, -160, 0));
    assert_null(strstr(read_back("out.txt"), "Check the"));
    assert_holds(read_back("found/map.svg"), ">a&#38;&#60;b&#62;.obj<");
}

TEST(a_wrong_unit_or_axis_gets_a_hint) {
    write_room("room.obj", (Room){.unit = 0.01});
    assert_holds(amble("explore room.obj --characters 1 --seconds 1 --start 1,1,1").out,
                 "try --scale 0.01");
    write_room("room.obj", (Room){.unit = 100});
    assert_holds(amble("explore room.obj --characters 1 --seconds 1").out, "Check the unit");
    write_room("room.obj", (Room){.unit = 1, .z_up = true, .roofed = true});
    assert_holds(amble("explore room.obj --characters 1 --seconds 1").out, "Try --up z");
}

TEST(threads_do_not_change_the_result) {
    write_room("room.obj", (Room){.pit_depth = -1, .unit = 1});
    assert_int_equal(
        amble("explore room.obj --characters 40 --seconds 6 --out found --check --threads 1")
            .status,
        3);
    char *alone = strdup(read_back("found/report.json"));
    amble("explore room.obj --characters 40 --seconds 6 --out found --threads 3");
    assert_string_equal(read_back("found/report.json"), alone);
    free(alone);
}

TEST(a_voxel_level_is_explored_too) {
    explore("explore " SOURCE_FOLDER "/fuzz/seeds/vox/one_model.vox --scale 1.5 --jump 0" QUICK, 1);
    assert_true(vector_of(traced(trace_of("found/fall-1.json"), -1, "position")).y < -3);
    assert_holds(read_back("found/fall-1.json"), "\"cell\": 1.5");
}

TEST(mistakes_are_named) {
    write_room("room.obj", (Room){.unit = 1});
    assert_refused("explore room.obj --up w", "--up must be");
    assert_refused("explore room.obj --scale 0", "--scale must be a number");
    assert_refused("explore room.obj --characters 1.5", "a whole number");
    assert_refused("explore room.obj --start 1,2", "three numbers");
    assert_refused("explore room.obj --start 50,0,0 --threads 1", "no floor under it");
    assert_refused("explore room.obj --scale 1e9", "limit of 1e9");
    assert_refused("explore room.obj --height 1e-6", "the body cannot be made: radius");
    assert_refused("run room.obj", "try amble explore");
    assert_holds(amble("explore room.obj --out room.obj").errors, "Not a directory");
    write_text("pointer.glb", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused("explore pointer.glb", "git lfs pull");
    write_text("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    assert_refused("explore wall.obj --threads 1", "no floor");
    write_text("cut.vox", "VOX ");
    assert_refused("explore cut.vox", "cut.vox: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_is_found_and_its_scene_falls_through_it),
        cmocka_unit_test(few_characters_still_start_on_the_larger_floor),
        cmocka_unit_test(a_sound_room_has_no_findings_though_its_roof_has_open_edges),
        cmocka_unit_test(a_pit_is_a_trap_only_if_it_is_too_deep_to_jump_out_of),
        cmocka_unit_test(places_are_given_in_the_files_own_unit_and_axes),
        cmocka_unit_test(a_wrong_unit_or_axis_gets_a_hint),
        cmocka_unit_test(threads_do_not_change_the_result),
        cmocka_unit_test(a_voxel_level_is_explored_too),
        cmocka_unit_test(mistakes_are_named),
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
