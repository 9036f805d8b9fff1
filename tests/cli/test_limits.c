#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness.h"
#include "scene/scene.h"

static void write_repeated(const char *path, const char *before, const char *part, size_t count,
                           const char *after) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    fputs(before, stream);
    while (count--) fputs(part, stream);
    fputs(after, stream);
    assert_int_equal(fclose(stream), 0);
}

TEST(a_tiny_file_that_claims_too_much_is_refused) {
    static const char *const CLAIMS[][2] = {
        {"'colliders': [{'shape': 'sdf', 'size': [99999, 99999, 99999], 'values': [0]}]",
         "as \"size\" says"},
        {"'colliders': [{'shape': 'voxels', 'fill': [{'min': [-99999999, -99999999, -99999999], "
         "'max': [99999999, 99999999, 99999999]}]}]",
         "limit of 300000 chunks"},
        {"'colliders': [{'shape': 'voxels', 'fill': [{'min': [0, 0, 0], 'max': [999, 999, 999], "
         "'cells': [1]}]}]",
         "must have 1000000000 materials"},
        {"'colliders': [{'shape': 'voxels', 'fill': [{'min': [0, 0, 0], 'max': [0, 0, 3e9]}]}]",
         "limit of 100000000"},
        {"'dimensions': 2, 'colliders': [{'name': 'map', 'shape': 'tiles'}], 'edits': [{'tick': 9, "
         "'collider': 'map', 'fill': {'min': [0, 0], 'max': [9999999, 9999999]}}]",
         "too many cells"},
        {"'characters': [{'script': [{'ticks': 1e12}]}]", "limit of 10000000"},
        {"'characters': [{'script': [{'ticks': 9000000}, {'ticks': 9000000}]}]",
         "limit of 10000000 ticks"},
        {"'characters': [{'position': [0, 1e10, 0]}]", "limit of 1e9"}};
    for (size_t i = 0; i < COUNT(CLAIMS); i++) {
        write_json("scene.json", "{'format': 1, %s}", CLAIMS[i][0]);
        assert_refused("run scene.json", CLAIMS[i][1]);
    }
}

TEST(shapes_that_double_again_and_again_are_refused) {
    char shapes[8192] = "{'name': '0', 'shape': 'sphere', 'radius': 1}";
    char *end = shapes + 45;
    for (int i = 0; i < 60; i++) {
        end += sprintf(
            end,
            ", {'name': '%d', 'shape': 'compound', 'children': [{'use': '%d'}, {'use': '%d'}]}",
            i + 1, i, i);
    }
    write_json("scene.json", "{'format': 1, 'shapes': [%s]}", shapes);
    assert_refused("run scene.json", ".children: ");
}

TEST(large_and_deep_files_are_refused_before_they_are_parsed) {
    write_repeated("scene.json", "", "[", 100000, "");
    assert_refused("run scene.json", "line 1, column 65: nested deeper than the limit of 64");
    write_repeated("scene.json", "[", ",,,,,,,,,,,,,,,,,,,,", USUAL_LIMITS.json_values / 20, "]");
    assert_refused("run scene.json", "limit of 20000000 values");
    assert_int_equal(truncate("scene.json", (off_t)USUAL_LIMITS.scene_bytes + 1), 0);
    assert_refused("run scene.json", "larger than the limit");
    write_text("huge.obj", "");
    assert_int_equal(truncate("huge.obj", (off_t)USUAL_LIMITS.level_bytes + 1), 0);
    assert_refused("explore huge.obj", "larger than the limit");
    assert_int_equal(mkfifo("pipe.obj", 0600), 0);
    assert_refused("explore pipe.obj", "not an ordinary file");
}

TEST(totals_count_across_a_scene) {
    write_text("one.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    write_json(
        "scene.json",
        "{'format': 1, 'colliders': [{'name': 'a', 'shape': 'mesh', 'file': 'one.obj'},"
        "{'name': 'a', 'shape': 'mesh', 'file': 'one.obj'}, {'shape': 'compound', 'children': ["
        "{'shape': 'mesh', 'file': 'one.obj', 'scale': 2}, {'shape': 'voxels', 'fill': ["
        "{'min': [0, 0, 0], 'max': [799, 0, 0]}, {'min': [0, 0, 0], 'max': [0, 799, 0]}]}]}],"
        "'characters': [{'ignore': ['a']}, {'ignore': ['a']}]}");
    Limits limits = USUAL_LIMITS;
    const struct {
        size_t *limit, needed;
    } totals[] = {{&limits.triangles, 2},
                  {&limits.parts, 2},
                  {&limits.fill_chunks, 100},
                  {&limits.ignored, 4},
                  {&limits.characters, 2}};
    for (size_t i = 0; i < COUNT(totals); i++) {
        Problem problem = {0};
        *totals[i].limit = totals[i].needed - 1;
        assert_null(scene_load("scene.json", &limits, &problem));
        assert_holds(problem.text, "more than the limit");
        ++*totals[i].limit;
    }
    Problem problem = {0};
    scene_free(scene_load("scene.json", &limits, &problem));
    assert_string_equal(problem.text, "");
    limits.world_bytes = 4000;
    assert_null(scene_load("scene.json", &limits, &problem));
    assert_holds(problem.text, "limit of 4000 bytes");
}

static long peak_of_run(size_t ticks) {
    write_json("scene.json",
               "{'format': 1, 'characters': [{'script': [{'ticks': %zu, 'move': [0.1, 0, 0]}]}]}",
               ticks);
    Outcome outcome = amble("run scene.json --trace trace.jsonl");
    assert_int_equal(outcome.status, 0);
    return outcome.peak_kilobytes;
}

TEST(memory_does_not_grow_with_the_run) {
    long brief = peak_of_run(100);
    assert_true(peak_of_run(30000) < brief + 2000); /* that trace takes 10,000 kilobytes */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_does_not_grow_with_the_run),
        cmocka_unit_test(a_tiny_file_that_claims_too_much_is_refused),
        cmocka_unit_test(shapes_that_double_again_and_again_are_refused),
        cmocka_unit_test(large_and_deep_files_are_refused_before_they_are_parsed),
        cmocka_unit_test(totals_count_across_a_scene),
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
