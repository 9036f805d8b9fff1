#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "scene/scene.h"

#define BALL "'shape': 'sphere', 'radius': 1"

typedef const char *const Mistake[2];

static void check_mistakes(const char *before, const char *after, const Mistake *mistakes,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_json("scene.json", "%s%s%s", before, mistakes[i][0], after);
        Problem problem = {0};
        assert_null(scene_load("scene.json", &USUAL_LIMITS, &problem));
        assert_holds(problem.text, mistakes[i][1]);
    }
}

TEST(mistakes_in_the_text) {
    static const Mistake MISTAKES[] = {
        {" \n", "line 1, column 1: the file is empty"},
        {"{'format': NaN}", "numbers must be finite"},
        {"{'about': '\\u0000'}", "text cannot hold \\u0000"},
        {"[]", "the top level: must be an object, not a list"},
        {"{}", "format: this key is required"},
        {"{'format': 2, 'new': 1}", "format: this version reads only format 1"},
        {"{'format': 1,\n 'dt': 0.1,\n}", "line 3, column 1: "},
        {"{'format': 1, // note\n}", "JSON has no comments"},
        {"{'format': 1, 'format': 1}", "duplicate"},
        {"{'format': 1, 'dt': -1}", "dt: must be"},
        {"{'format': 1, 'lags': [{'tick': 2, 'dt': -1}]}", "lags[0].dt: must be"},
        {"{'format': 1, 'lags': [{'tick': 2, 'dt': 1}, {'tick': 2, 'dt': 1}]}",
         "lags[1].tick: must be after"},
        {"{'format': 1, 'dimensions': 4}", "dimensions: must be 2 or 3"},
        {"{'format': 1, 'coliders': []}", "coliders: unknown key; did you mean \"colliders\"?"},
        {"{'format': 1, 'a\\nb': 0}", "a?b: unknown key"}};
    check_mistakes("", "", MISTAKES, COUNT(MISTAKES));
}

TEST(mistakes_in_colliders) {
    static const Mistake MISTAKES[] = {
        {"3", "colliders[1]: must be an object"},
        {"{'shape': 'box'}", "colliders[1].half: this key is required"},
        {"{'shape': 'box', 'half_extents': [1, 1, 1]}", "did you mean \"half\"?"},
        {"{'shpae': 'box', 'half': [1, 1, 1]}", "did you mean \"shape\"?"},
        {"{'shape': 'Cylindre'}", "did you mean \"cylinder\"?"},
        {"{'shape': 'box', 'half': [1, 1]}", "colliders[1].half: must have 3 numbers, not 2"},
        {"{'shape': 'box', 'half': [1, '1', 1]}",
         "colliders[1].half[1]: must be a number, not text"},
        {"{'shape': 'box', 'half': [1, -1, 1]}", "colliders[1].half: "},
        {"{'shape': 'plane', 'normal': [0, 0, 0]}", "colliders[1].normal: "},
        {"{" BALL ", 'rotation': [0, 0, 0, 0]}", "colliders[1].rotation: "},
        {"{" BALL ", 'scale': [1, 2, 1]}", "colliders[1].scale: "},
        {"{" BALL ", 'mass': -1}", "colliders[1].mass: "},
        {"{" BALL ", 'key': 1}", "colliders[1].key: "},
        {"{" BALL ", 'layer': 1.5}", "colliders[1].layer: "},
        {"{" BALL ", 'layer': 18446744073709551614}", "as text"},
        {"{" BALL ", 'role': 'sensor', 'one_way': [0, 1, 0]}", "colliders[1].one_way: "},
        {"{" BALL ", 'motion': [{'speed': 1}]}", "colliders[1].motion[0].speed: unknown key"},
        {"{'use': 'crate'}", "colliders[1].use: no earlier entry"},
        {"{'shape': 'compound', 'children': [{'shape': 'cone', 'radius': -1, 'height': 1}]}",
         "colliders[1].children[0].radius: "},
        {"{'shape': 'mesh', 'vertices': [[0, 0, 0]], 'triangles': [[0, 0, 1]]}",
         "triangles[0][2]: vertex 1 is out of range"},
        {"{'shape': 'mesh', 'file': 'gone.obj'}", "colliders[1].file: gone.obj: cannot open"},
        {"{'shape': 'mesh', 'file': 'level.blend'}", "must end in .obj"},
        {"{'shape': 'heightfield', 'heights': [[0, 0], [0]]}", "heights[1]: must have 2 heights"},
        {"{'shape': 'voxels', 'fill': [{'min': [1, 0, 0], 'max': [0, 0, 0]}]}", "fill[0].max: "}};
    check_mistakes("{'format': 1, 'colliders': [{" BALL "}, ", "]}", MISTAKES, COUNT(MISTAKES));
}

TEST(mistakes_in_characters) {
    static const Mistake MISTAKES[] = {
        {"{'max_slope': 45}", "did you mean \"max_slope_degrees\"?"},
        {"{'max_slope_degrees': 100}", "characters[0].max_slope_degrees: must be from 0 to 90"},
        {"{'walkSpeed': 1}", "did you mean \"walk_speed\"?"},
        {"{'radius': -1}", "characters[0].radius: "},
        {"{'up': [0, 0, 0]}", "characters[0].up: "},
        {"{'solid': 1}", "characters[0].solid: must be true or false"},
        {"{'when_stuck': 'pushout'}", "did you mean \"push_out\"?"},
        {"{'ignore': ['wall']}", "ignore[0]: no collider is named \"wall\""},
        {"{'name': 'a'}, {'name': 'a'}", "characters[1].name: "},
        {"{'script': [{'ticks': -1}]}", "script[0].ticks: "},
        {"{'script': [{'ticks': 1.5}]}", "script[0].ticks: "},
        {"{'script': [{'move': [0, 0, 0], 'jump': true}]}", "script[0].move: "},
        {"{'script': [{}, {'set': {'height': 0}}]}", "characters[0].script[1].set.height: "},
        {"{'script': [{'set': {'up': [0, 0, 0]}}]}", "script[0].set.up: "}};
    check_mistakes("{'format': 1, 'characters': [", "]}", MISTAKES, COUNT(MISTAKES));
}

TEST(mistakes_in_edits) {
    static const Mistake MISTAKES[] = {
        {"{'tick': 1, 'collider': 'a'}", "edits[0]: an edit needs exactly one of"},
        {"{'collider': 'a', 'remove': true}", "edits[0].tick: this key is required"},
        {"{'tick': 1, 'collider': 'twin', 'remove': true}", "several colliders"},
        {"{'tick': 1, 'collider': 'a', 'fill': []}", "only voxels and tiles"},
        {"{'tick': 1, 'collider': 'a', 'pose': {'rotation': [0, 0, 0, 0]}}", "pose.rotation: "},
        {"{'tick': 1, 'collider': 'a', 'set': {'mass': -1}}", "edits[0].set.mass: "},
        {"{'tick': 9, 'collider': 'a', 'pose': {}}, {'tick': 2, 'collider': 'a', 'remove': true}",
         "edits[0].collider: no collider is named \"a\" at tick 9"}};
    check_mistakes("{'format': 1, 'colliders': [{'name': 'a', " BALL "}, {'name': 'twin', " BALL
                   "}, {'name': 'twin', " BALL "}], 'edits': [",
                   "]}", MISTAKES, COUNT(MISTAKES));
}

TEST(a_mistake_leaves_an_old_trace_alone) {
    write_text("old.jsonl", "kept");
    write_text("bad.obj", "v 0 0 0\nv 1 0\n");
    write_json("scene.json", "{'format': 1, 'colliders': [{'shape': 'mesh', 'file': 'bad.obj'}]}");
    assert_refused("run scene.json --trace old.jsonl",
                   "scene.json: colliders[0].file: bad.obj: line 2: ");
    assert_string_equal(read_back("old.jsonl"), "kept");
}

TEST(mistakes_on_the_command_line) {
    write_json("scene.json", "{'format': 1, 'characters': [{'script': [{}]}]}");
    assert_refused("rnu scene.json", "did you mean run?");
    assert_refused("run", "give one scene file");
    assert_refused("run scene.json scene.json", "give one scene file");
    assert_refused("run scene.json --tarce -", "did you mean --trace?");
    assert_refused("run scene.json --trace", "needs a value");
    assert_refused("run scene.json --trace ./scene.json", "would overwrite the scene");
    assert_refused("run gone.json", "gone.json: cannot open");
    assert_refused("run .", "cannot read");
    Outcome unwritable = amble("run scene.json --trace gone/trace.jsonl");
    assert_int_equal(unwritable.status, 1);
    assert_holds(unwritable.errors, "gone/trace.jsonl: cannot write");
    assert_holds(amble("--help").out, "amble explore");
    assert_holds(amble("run --help").out, "--trace");
    assert_holds(amble("--version").out, amble_version());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_in_the_text),
        cmocka_unit_test(mistakes_in_colliders),
        cmocka_unit_test(mistakes_in_characters),
        cmocka_unit_test(mistakes_in_edits),
        cmocka_unit_test(a_mistake_leaves_an_old_trace_alone),
        cmocka_unit_test(mistakes_on_the_command_line),
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
