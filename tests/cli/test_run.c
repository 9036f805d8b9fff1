#include <string.h>
#include <sys/stat.h>

#include "harness.h"

#define FLOOR "{'name': 'floor', 'shape': 'plane', 'normal': [0, 1, 0]}"
#define SLAB "{'name': 'slab', 'shape': 'box', 'half': [9, 1, 9], 'position': [0, -1, 0]"
#define STANDING "'position': [0, 0.01, 0]"

static const double SKIN = 0.01;

static json_t *play(const char *members) {
    write_json("scene.json", "{'format': 1, %s}", members);
    return trace_of("scene.json");
}

static Vec3 position(const json_t *trace, int line) {
    return vector_of(traced(trace, line, "position"));
}

static const char *text_at(const json_t *trace, int line, const char *key) {
    const char *text = json_string_value(traced(trace, line, key));
    return text ? text : "(none)";
}

typedef struct Top {
    const char *shape;
    double height;
} Top;

static void check_tops(const Top *tops, size_t count, const char *rest) {
    for (size_t i = 0; i < count; i++) {
        write_json("scene.json", "{'format': 1, 'colliders': [{%s}], %s}", tops[i].shape, rest);
        json_t *trace = trace_of("scene.json");
        assert_near(position(trace, 1).y, tops[i].height + SKIN, 1e-5);
        assert_string_equal(text_at(trace, 1, "ground"), "collider 0");
    }
}

TEST(every_shape_has_its_top_where_its_keys_say) {
    mkdir("levels", 0777);
    write_text("levels/roof.obj", "v -1 2 -1\nv 1 2 -1\nv 0 2 1\nf 1 2 3\n");
    static const Top TOPS[] = {
        {"'shape': 'plane', 'normal': [0, 5, 0], 'offset': 2", 2},
        {"'shape': 'box', 'half': [3, 1, 2], 'rotation': [0, 0, 1, 1], 'position': [0, 1, 0]", 4},
        {"'shape': 'box', 'half': [1, 1, 1], 'scale': [1, -3, 1]", 3},
        {"'shape': 'wedge', 'half': [2, 1, 2], 'rotation': [1, 0, 0, 0]", 1},
        {"'shape': 'sphere', 'radius': 2, 'scale': 1.5", 3},
        {"'shape': 'capsule', 'radius': 1, 'height': 5", 2.5},
        {"'shape': 'cylinder', 'radius': 1, 'height': 3", 1.5},
        {"'shape': 'cone', 'radius': 9, 'height': 2", 1},
        {"'shape': 'ellipsoid', 'radii': [3, 2, 4]", 2},
        {"'shape': 'torus', 'major': 3, 'minor': 1, 'position': [3, 0, 0]", 1},
        {"'shape': 'hull', 'points': [[-1, 2, -1], [1, 2, -1], [0, 2, 1], [0, 0, 0]]", 2},
        {"'shape': 'mesh', 'vertices': [[-1, 2, -1], [1, 2, -1], [0, 2, 1]], 'materials': [4]", 2},
        {"'shape': 'mesh', 'file': 'levels\\\\roof.obj', 'scale': 2", 4},
        {"'shape': 'compound', 'children': [{'shape': 'mesh', 'file': 'levels/roof.obj', "
         "'scale': 0.5, 'position': [0, 2, 0]}]",
         3},
        {"'shape': 'heightfield', 'cell': [4, 2], 'heights': [[1, 1, null], [1, 1, 9]], "
         "'position': [-3, 0, -1]",
         1},
        {"'shape': 'sdf', 'cell': 4, 'size': [2, 2, 2], 'values': [-1, -1, 3, 3, -1, -1, 3, 3], "
         "'position': [-2, 0, -2]",
         1},
        {"'shape': 'voxels', 'cell': [1, 0.5, 1], 'passable': [2], 'fill': [{'min': [-2, 0, -2], "
         "'max': [2, 9, 2], 'material': 2}, {'min': [-2, 0, -2], 'max': [2, 2, 2]}]",
         1.5},
        {"'shape': 'voxels', 'position': [-0.5, 0, -0.5], 'fill': {'min': [0, 0, 0], 'max': [0, 2, "
         "0],"
         " 'cells': [1, 7, 0]}, 'materials': [{'material': 7, 'boxes': [{'min': [0, 0, 0], "
         "'max': [1, 0.25, 1]}]}]",
         1.25}};
    check_tops(TOPS, COUNT(TOPS),
               "'characters': [{'position': [0, 9, 0], 'script': [{'move': [0, -20, 0]}]}]");
}

TEST(every_flat_shape_has_its_top_where_its_keys_say) {
    static const Top TOPS[] = {
        {"'shape': 'line', 'normal': [0, 2], 'offset': 1", 1},
        {"'shape': 'box', 'half': [3, 1], 'rotation': 1.5707963267948966", 3},
        {"'shape': 'circle', 'radius': 2", 2},
        {"'shape': 'capsule', 'radius': 1, 'height': 5", 2.5},
        {"'shape': 'ellipse', 'radii': [3, 2]", 2},
        {"'shape': 'polygon', 'points': [[-1, 2], [1, 2], [0, 0]]", 2},
        {"'shape': 'chain', 'points': [[-2, 2], [0, -1], [2, 2]], 'loop': true", 2},
        {"'shape': 'compound', 'children': [{'shape': 'circle', 'radius': 1, 'position': [0, 2]}]",
         3},
        {"'shape': 'tiles', 'cell': 2, 'fill': [{'min': [-2, 0], 'max': [2, 0]}], 'materials': "
         "[{'material': 1, 'boxes': [{'min': [0, 0.25], 'max': [1, 0.75]}]}]",
         1.5}};
    check_tops(
        TOPS, COUNT(TOPS),
        "'dimensions': 2, 'characters': [{'position': [0, 9], 'script': [{'move': [0, -20]}]}]");
}

TEST(the_run_lasts_as_long_as_the_longest_script) {
    json_t *trace =
        play("'dt': 0.5, 'characters': [{'name': 'q\\'\\n\\u00e9', 'gravity': 8},"
             "{'script': [{'ticks': 0, 'teleport': [5, 0, 0]}, {'ticks': 2, 'move': [1, 0, 0]}]}]");
    assert_int_equal(json_array_size(trace), 4);
    assert_int_equal(json_integer_value(traced(trace, 3, "tick")), 2);
    assert_string_equal(text_at(trace, 3, "character"), "q\"\n\xC3\xA9");
    assert_at(position(trace, 3), vec3(0, -4, 0), 1e-12);
    assert_string_equal(text_at(trace, 4, "character"), "character 1");
    assert_at(position(trace, 4), vec3(7, 0, 0), 0);
    assert_true(json_is_null(traced(trace, 4, "ground_normal")));
}

TEST(changes_come_before_their_segment) {
    json_t *trace = play("'dt': 1, 'characters': [{'gravity': 0, 'accel_air': 0, 'script': ["
                         "{'velocity': [0, 2, 0], 'teleport': [1, 0, 0], 'set': {'height': 3}},"
                         "{'place': [0, 0, 7], 'set': {'radius': 0.5}}, {'move': [0, 0, 0]},"
                         "{'teleport': [0, 0, 0]}]}]");
    assert_at(position(trace, 1), vec3(1, 2, 0), 1e-12);
    assert_at(position(trace, 2), vec3(0, 2, 7), 1e-12);
    assert_near(json_number_value(traced(trace, 2, "height")), 3, 0);
    assert_at(vector_of(traced(trace, 3, "velocity")), vec3(0, 0, 0), 0);
    assert_at(position(trace, 4), vec3(0, 0, 0), 0);
}

TEST(motion_carries_and_turns_a_rider) {
    json_t *trace = play("'dt': 0.1, 'colliders': [" SLAB ", 'motion': [{'ticks': 1}, {'ticks': 5, "
                         "'velocity': [2, 1, 0]}, {'ticks': 2, 'spin': [0, 3, 0]}]}], "
                         "'characters': [{" STANDING ", 'script': [{'ticks': 10}]}]");
    assert_at(position(trace, 6), vec3(1, 0.5 + SKIN, 0), 1e-9);
    assert_near(json_number_value(traced(trace, 8, "turn")), 0.3, 1e-9);
    assert_near(json_number_value(traced(trace, 9, "turn")), 0, 0);
}

TEST(a_pose_carries_unless_it_teleports) {
    json_t *trace =
        play("'colliders': [" SLAB "}], 'characters': [{" STANDING ", 'script': [{'ticks': 5}]}],"
             "'edits': [{'tick': 4, 'collider': 'slab', 'pose': {'position': [3, -1, 0]}, "
             "'teleport': true},"
             "{'tick': 2, 'collider': 'slab', 'pose': {'position': [1, -1, 0]}}]");
    assert_at(position(trace, 1), vec3(0, SKIN, 0), 1e-9);
    assert_at(position(trace, 2), vec3(1, SKIN, 0), 1e-9);
    assert_at(position(trace, 5), vec3(1, SKIN, 0), 1e-9);
}

TEST(edits_add_dig_change_and_remove) {
    json_t *trace = play(
        "'shapes': [{'name': 'board', 'shape': 'box', 'half': [2, 0.5, 2]}],"
        "'colliders': [" FLOOR
        ", {'name': 'grid', 'shape': 'voxels', 'fill': [{'min': [-2, 0, -2], 'max': [2, 3, 2]}]}],"
        "'characters': [{'position': [0, 9, 0], 'ignore': ['mist'], 'mask': '0x8000000000000001',"
        " 'script': [{'ticks': 4, 'move': [0, -20, 0]}]}], 'edits': ["
        "{'tick': 1, 'collider': 'lid', 'add': {'use': 'board', 'position': [0, 5, 0], 'layer': "
        "'9223372036854775808'}},"
        "{'tick': 1, 'add': {'name': 'mist', 'use': 'board', 'position': [0, 7, 0]}},"
        "{'tick': 2, 'collider': 'lid', 'set': {'layer': 2}},"
        "{'tick': 3, 'collider': 'grid', 'fill': {'min': [-2, 2, -2], 'max': [2, 3, 2], "
        "'material': 0}},"
        "{'tick': 4, 'collider': 'grid', 'remove': true}]");
    static const double TOPS[] = {5.5, 4, 2, 0};
    static const char *const GROUNDS[] = {"lid", "grid", "grid", "floor"};
    for (int i = 0; i < 4; i++) {
        assert_near(position(trace, i + 1).y, TOPS[i] + SKIN, 1e-9);
        assert_string_equal(text_at(trace, i + 1, "ground"), GROUNDS[i]);
    }
}

TEST(a_crate_of_equal_mass_takes_half_of_each_move) {
    json_t *trace = play(
        "'dimensions': 2, 'dt': 0.1, 'colliders': [{'shape': 'line', 'normal': [0, 1]},"
        "{'name': 'crate', 'shape': 'box', 'half': [1, 1], 'position': [1.31, 1], 'mass': 80}],"
        "'characters': [{'position': [0, 0.01], 'script': [{'ticks': 10, 'move': [0.1, 0]}]}]");
    assert_int_equal(json_array_size(traced(trace, -1, "position")), 2);
    assert_at(position(trace, -1), vec3(0.5, SKIN, 0), 1e-6);
    json_t *pushes = traced(trace, -1, "pushes");
    assert_string_equal(text_at(pushes, 1, "collider"), "crate");
    assert_at(vector_of(traced(pushes, 1, "impulse")), vec3(80 * 0.05 / 0.1, 0, 0), 1e-4);
}

TEST(a_sensor_that_is_crossed_is_listed_once) {
    json_t *trace = play(
        "'colliders': [{'name': 'gate', 'shape': 'sphere', 'radius': 1, 'role': 'sensor'}],"
        "'characters': [{'position': [-5, 0, 0], 'script': [{'ticks': 2, 'move': [10, 0, 0]}]}]");
    assert_int_equal(json_array_size(traced(trace, 1, "sensors")), 1);
    assert_string_equal(json_string_value(json_array_get(traced(trace, 1, "sensors"), 0)), "gate");
    assert_int_equal(json_array_size(traced(trace, 2, "sensors")), 0);
}

TEST(a_scene_gives_the_bits_of_the_same_calls) {
    json_t *trace = play("'colliders': [{'shape': 'sphere', 'radius': 5}], 'characters': "
                         "[{'position': [0.1, 5.2, 0],"
                         " 'preset': 'blocky', 'preset_scale': 0.7, 'script': [{'ticks': 50, "
                         "'wish': [0.3, 0, 0.1]}]}]");
    amble_world *world;
    amble_collider_def ball = amble_collider_defaults();
    amble_character_def def = amble_character_defaults();
    def.position = vec3(0.1, 5.2, 0);
    def.settings = amble_settings_scaled(amble_settings_blocky(), 0.7);
    amble_character_id hero;
    assert_ok(amble_world_create(NULL, &world));
    assert_ok(amble_shape_sphere(world, 5, &ball.shape));
    assert_ok(amble_collider_create(world, &ball, NULL));
    assert_ok(amble_character_create(world, &def, &hero));
    for (int tick = 1; tick <= 50; tick++) {
        amble_walk_result walk;
        assert_ok(amble_world_advance(world, 1.0 / 60));
        assert_ok(amble_walk(world, hero, &(amble_input){.wish = {0.3, 0, 0.1}}, 1.0 / 60, &walk));
        assert_at(position(trace, tick), walk.move.position, 0);
    }
    amble_world_destroy(world);
}

TEST(the_tour_does_what_its_captions_say) {
    json_t *trace = trace_of(SOURCE_FOLDER "/examples/scenes/tour.json");
    for (int tick = 1; tick <= 840; tick++)
        assert_true(json_is_true(traced(trace, tick, "grounded")));
    assert_near(position(trace, 110).y, 1.2 + SKIN, 1e-6);
    assert_at(position(trace, 370), vec3(4 - 0.31, SKIN, -8 + 0.31), 1e-6);
    assert_near(position(trace, 740).y, SKIN, 1e-6);
    Outcome outcome = amble("run " SOURCE_FOLDER "/examples/scenes/tour.json --trace tour.jsonl");
    assert_holds(outcome.out, "Up six stairs");
    assert_holds(outcome.out, "enters \"doorway\"");
    assert_holds(outcome.out, "No move ended inside anything.");
    assert_holds(read_back("tour.jsonl"), "{\"tick\":840,");
}

TEST(a_lag_lengthens_one_tick_for_characters_and_colliders) {
    json_t *trace = play("'dt': 0.1, 'lags': [{'tick': 2, 'dt': 0.5}], 'colliders': [" SLAB
                         ", 'motion': [{'ticks': 3, 'velocity': [2, 0, 0]}]}], 'characters': ["
                         "{" STANDING ", 'script': [{'ticks': 3, 'move': [0, 0, 0]}]},"
                         "{'position': [50, 0, 0]}]");
    assert_near(position(trace, 5).x - position(trace, 1).x, 2 * 0.6, 1e-9);
    assert_near(position(trace, 6).y, -12 * 0.7 * 0.7, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_has_its_top_where_its_keys_say),
        cmocka_unit_test(a_lag_lengthens_one_tick_for_characters_and_colliders),
        cmocka_unit_test(every_flat_shape_has_its_top_where_its_keys_say),
        cmocka_unit_test(the_run_lasts_as_long_as_the_longest_script),
        cmocka_unit_test(changes_come_before_their_segment),
        cmocka_unit_test(motion_carries_and_turns_a_rider),
        cmocka_unit_test(a_pose_carries_unless_it_teleports),
        cmocka_unit_test(edits_add_dig_change_and_remove),
        cmocka_unit_test(a_crate_of_equal_mass_takes_half_of_each_move),
        cmocka_unit_test(a_sensor_that_is_crossed_is_listed_once),
        cmocka_unit_test(a_scene_gives_the_bits_of_the_same_calls),
        cmocka_unit_test(the_tour_does_what_its_captions_say),
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
