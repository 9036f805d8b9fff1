/* The soak proves nothing unless its reference is right and its judge can convict. */
#include <stdlib.h>
#include <string.h>

#include "judge.h"

#define PLANE "{'shape': 'plane', 'normal': [0, 1, 0]}"

static Prop prop;

/* JSON, with single quotes for double ones. */
static json_t *parse(const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    json_t *json = json_loads(copy, 0, NULL);
    free(copy);
    assert_non_null(json);
    return json;
}

/* A stage with `prop` alone, at the origin. */
static Stage stage_with(const char *shape) {
    json_t *json = parse(shape);
    free_parts(&prop);
    assert_true(cut_into_parts(&prop, json));
    json_decref(json);
    prop.still = true;
    Whereabouts origin = {amble_pose_at(v_all(0)), mat_identity()};
    return (Stage){.props = &prop, .prop_count = 1, .now = {origin}, .before = {origin}};
}

TEST(the_reference_finds_closed_form_distances) {
    const struct {
        const char *shape;
        Vec3 centre; /* of a sphere of radius 0.3 */
        double distance;
    } rows[] = {
        {PLANE, {7, -2, 1}, 2},
        {"{'shape': 'box', 'half': [1, 2, 3]}", {4, 6, 0}, 5},
        {"{'shape': 'sphere', 'radius': 1}", {0, 3, 4}, 4},
        {"{'shape': 'capsule', 'radius': 1, 'height': 6}", {3, 6, 0}, 4},
        {"{'shape': 'cylinder', 'radius': 2, 'height': 2}", {3, 5, 4}, 5},
        {"{'shape': 'cone', 'radius': 2, 'height': 2}", {2, 1, 0}, sqrt(2)},
        {"{'shape': 'ellipsoid', 'radii': [1, 2, 3]}", {0, 0, 5}, 2},
        {"{'shape': 'wedge', 'half': [1, 1, 1]}", {-1, 1, 0}, sqrt(2)},
        {"{'shape': 'torus', 'major': 3, 'minor': 1}", {0, 4, 0}, 4},
        {"{'shape': 'mesh', 'vertices': [[1, 0, -5], [1, 0, 5], [-4, 0, 0]]}", {4, 4, 1}, 5},
    };
    amble_character_def def = amble_character_defaults();
    Mat3 axes = mat_identity();
    for (size_t i = 0; i < COUNT(rows); i++) {
        stage_with(rows[i].shape);
        Part body = body_of(&def, v_sub(rows[i].centre, vec3(0, 0.3, 0)), 0.6);
        assert_true(is_near_prop(&body, &prop, v_all(0), &axes, rows[i].distance - 0.3 + 1e-5));
        assert_false(is_near_prop(&body, &prop, v_all(0), &axes, rows[i].distance - 0.3 - 1e-5));
    }
}

/* Two turned boxes overlap if a point of one is well inside the other. */
TEST(the_reference_misses_no_overlap_of_boxes) {
    uint64_t seed = 1;
    stage_with("{'shape': 'box', 'half': [1, 1, 1]}");
    amble_character_def def = amble_character_defaults();
    def.settings.shape = AMBLE_BODY_BOX;
    for (int i = 0; i < 2000; i++) {
        def.up = random_direction(&seed);
        Part body = body_of(&def, v_all(0), 1.8);
        Vec3 shared =
            v_add(body.centre, mat_apply(&body.axes, v_mul(body.size, random_point(&seed, 0.99))));
        Mat3 axes = axes_of(random_rotation(&seed));
        Vec3 position = v_add(shared, mat_apply(&axes, random_point(&seed, 0.99)));
        assert_true(is_near_prop(&body, &prop, position, &axes, -3e-6));
    }
}

/* The verdict on a made-up path of the feet, over a floor that is a barrier. */
static FaultKind verdict_on(Vec3 asked, Vec3 even, Vec3 odd, bool flickers) {
    Stage stage = stage_with(PLANE);
    prop.barrier = 100;
    Player player = {.def = amble_character_defaults()};
    amble_command input = {.displacement = asked, .move_only = true};
    Dossier dossier = {0};
    FaultKind kind = FAULT_NONE;
    for (int tick = 0; tick < 20 && !kind; tick++) {
        bool is_odd = tick > 4 && tick % 2;
        amble_walk_result report = {.height = 1.8};
        report.move.position = is_odd ? odd : even;
        report.move.grounded = !(flickers && is_odd);
        kind = judge_tick(&stage, &player, &input, &report, &dossier);
    }
    return kind;
}

TEST(the_judge_convicts_each_kind_of_fault) {
    const Vec3 stand = {0, 0.01, 0}, none = {0, 0, 0}, push = {0.1, 0, 0};
    assert_int_equal(verdict_on(push, stand, stand, false), FAULT_NONE);
    assert_int_equal(verdict_on(push, stand, vec3(NAN, 0, 0), false), FAULT_NAN);
    assert_int_equal(verdict_on(push, stand, vec3(0, -3, 0), false), FAULT_TUNNEL);
    assert_int_equal(verdict_on(push, stand, vec3(0, -1e-4, 0), false), FAULT_UNREPORTED);
    assert_int_equal(verdict_on(push, stand, vec3(0, 0.001, 0), false), FAULT_SKIN);
    assert_int_equal(verdict_on(push, stand, vec3(0.101, 0.01, 0), false), FAULT_GAIN);
    assert_int_equal(verdict_on(none, stand, vec3(0, 0.011, 0), false), FAULT_CREEP);
    assert_int_equal(verdict_on(push, stand, vec3(0.001, 0.01, 0), false), FAULT_SHAKING);
    assert_int_equal(verdict_on(push, stand, stand, true), FAULT_FLICKER);
}

TEST(the_judge_convicts_a_fall_through_a_deck_but_not_a_jump_onto_it) {
    const Vec3 above = {0, 0.01, 0}, within = {0, -0.5, 0};
    Stage stage = stage_with(PLANE);
    prop.barrier = 100;
    prop.role = AMBLE_ROLE_ONE_WAY;
    Player player = {.def = amble_character_defaults()};
    amble_command input = {0};
    Dossier dossier = {0};
    const Vec3 path[] = {{0, -3, 0}, within, above, within};
    for (size_t i = 0; i < COUNT(path); i++) {
        amble_walk_result report = {.move.position = path[i], .height = 1.8};
        assert_int_equal(judge_tick(&stage, &player, &input, &report, &dossier),
                         i < 3 ? FAULT_NONE : FAULT_TUNNEL);
    }
}

/* The sensor is a ball of radius 1, so a body along the X axis is in it within 1.3. */
TEST(the_judge_convicts_wrong_sensor_events) {
    const struct {
        double from, to;
        uint64_t inside;
        Sensed sensed;
        FaultKind verdict;
    } rows[] = {
        {-3, -1.31, 0, {0, 0, 0}, FAULT_NONE}, {-3, -1.31, 0, {1, 0, 0}, FAULT_SENSOR},
        {-3, -1.29, 0, {1, 0, 0}, FAULT_NONE}, {-3, -1.29, 0, {0, 0, 0}, FAULT_SENSOR},
        {-3, 3, 0, {1, 0, 1}, FAULT_NONE},     {-3, 3, 0, {0, 0, 0}, FAULT_SENSOR},
        {-3, -2, 0, {1, 0, 1}, FAULT_SENSOR},  {0, 1, 1, {0, 1, 0}, FAULT_NONE},
        {0, 1, 1, {0, 0, 0}, FAULT_SENSOR},    {0, 1, 1, {1, 1, 0}, FAULT_SENSOR},
        {0, 3, 1, {0, 0, 1}, FAULT_NONE},      {0, 3, 1, {0, 1, 0}, FAULT_SENSOR},
    };
    Stage stage = stage_with("{'shape': 'sphere', 'radius': 1}");
    prop.role = AMBLE_ROLE_SENSOR;
    Player player = {.def = amble_character_defaults()};
    for (size_t i = 0; i < COUNT(rows); i++) {
        Dossier dossier = {.body = body_of(&player.def, vec3(rows[i].to, -0.9, 0), 1.8),
                           .step = {rows[i].to - rows[i].from, 0, 0},
                           .went_straight = true};
        uint64_t inside = rows[i].inside;
        assert_int_equal(judge_sensors(&stage, &player, &dossier, rows[i].sensed, &inside),
                         rows[i].verdict);
    }
}

/* The verdict on a scene's last character. */
static Verdict verdict_on_scene(const char *characters) {
    json_t *document = parse("{'format': 1, 'colliders': [" PLANE "]}");
    set(document, "characters", parse(characters));
    Outcome outcome;
    Problem problem = {0};
    assert_true(judge_scene(document, &outcome, &problem));
    json_decref(document);
    return outcome.verdicts[outcome.players - 1];
}

/* The feet stand at 0.01, and a jump lifts them by 0.147 on its first tick. */
TEST(the_judge_knows_twins_and_trials_by_their_names) {
    const struct {
        const char *characters;
        Verdict verdict;
    } rows[] = {
        {"[{'script': [{}]}, {'name': 'cold twin'}]", {FAULT_NONE, 1}},
        {"[{'script': [{}]}, {'name': 'cold twin', 'position': [1, 0, 0]}]", {FAULT_CACHE, 1}},
        {"[{'script': [{}]}, {'name': 'blind twin', 'mask': 2}]", {FAULT_STEERED, 1}},
        {"[{'name': 'trial 1: 0 to 0.1', 'script': [{'ticks': 5}]}]", {FAULT_NONE, 5}},
        {"[{'name': 'trial 1: 0.1 to 1', 'script': [{'ticks': 5}]}]", {FAULT_LIMIT, 5}},
        {"[{'name': 'trial 1: 0 to 0.1', 'script': [{}, {'jump': true}, {}]}]", {FAULT_LIMIT, 2}},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        Verdict verdict = verdict_on_scene(rows[i].characters);
        assert_int_equal(verdict.kind, rows[i].verdict.kind);
        assert_int_equal(verdict.tick, rows[i].verdict.tick);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_finds_closed_form_distances),
        cmocka_unit_test(the_reference_misses_no_overlap_of_boxes),
        cmocka_unit_test(the_judge_convicts_each_kind_of_fault),
        cmocka_unit_test(the_judge_convicts_a_fall_through_a_deck_but_not_a_jump_onto_it),
        cmocka_unit_test(the_judge_convicts_wrong_sensor_events),
        cmocka_unit_test(the_judge_knows_twins_and_trials_by_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
