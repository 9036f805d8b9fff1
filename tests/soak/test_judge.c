/* The soak proves nothing unless its reference is right and its judge can convict. */
#include "judge.h"

static Scenario scenario;
static Maker maker = {.unit = 1, .frame = {.rotation = {0, 0, 0, 1}}};

static Prop *only_prop(Form form) {
    forget_scenario_memory();
    scenario.prop_count = 0;
    return add_prop(&scenario, &maker, form, maker.frame, v_all(1));
}

TEST(the_reference_finds_closed_form_distances) {
    Vec3 corners[] = {{1, 0, -5}, {1, 0, 5}, {-4, 0, 0}};
    const struct {
        Form form;
        Vec3 centre; /* of a sphere of radius 0.3 */
        double distance;
    } rows[] = {
        {{FORM_PLANE, .count = 0}, {7, -2, 1}, 2},
        {{FORM_BOX, .size = {1, 2, 3}}, {4, 6, 0}, 5},
        {{FORM_SPHERE, .size = {1, 0, 0}}, {0, 3, 4}, 4},
        {{FORM_CAPSULE, .size = {1, 3, 0}}, {3, 6, 0}, 4},
        {{FORM_CYLINDER, .size = {2, 1, 0}}, {3, 5, 4}, 5},
        {{FORM_CONE, .size = {2, 1, 0}}, {2, 1, 0}, sqrt(2)},
        {{FORM_ELLIPSOID, .size = {1, 2, 3}}, {0, 0, 5}, 2},
        {{FORM_WEDGE, .size = {1, 1, 1}}, {-1, 1, 0}, sqrt(2)},
        {{FORM_TORUS, .size = {3, 1, 0}}, {0, 4, 0}, 4},
        {{FORM_MESH, .count = 3, .points = corners}, {4, 4, 1}, 5},
    };
    amble_character_def def = amble_character_defaults();
    Mat3 axes = mat_identity();
    for (size_t i = 0; i < COUNT(rows); i++) {
        const Prop *prop = only_prop(rows[i].form);
        Part body = body_of(&def, v_sub(rows[i].centre, vec3(0, 0.3, 0)), 0.6);
        assert_true(is_near_prop(&body, prop, v_all(0), &axes, rows[i].distance - 0.3 + 1e-5));
        assert_false(is_near_prop(&body, prop, v_all(0), &axes, rows[i].distance - 0.3 - 1e-5));
    }
}

/* Two turned boxes overlap if a point of one is well inside the other. */
TEST(the_reference_misses_no_overlap_of_boxes) {
    uint64_t seed = 1;
    amble_character_def def = amble_character_defaults();
    def.settings.shape = AMBLE_BODY_BOX;
    for (int i = 0; i < 2000; i++) {
        def.up = random_direction(&seed);
        Part body = body_of(&def, v_all(0), 1.8);
        Vec3 shared =
            v_add(body.centre, mat_apply(&body.axes, v_mul(body.size, random_point(&seed, 0.99))));
        Mat3 axes = axes_of(random_rotation(&seed));
        Vec3 position = v_add(shared, mat_apply(&axes, random_point(&seed, 0.99)));
        const Prop *prop = only_prop((Form){FORM_BOX, .size = v_all(1)});
        assert_true(is_near_prop(&body, prop, position, &axes, -3e-6));
    }
}

/* The verdict on a made-up path of the feet, over a floor that is a barrier. */
static FaultKind verdict_on(Vec3 asked, Vec3 even, Vec3 odd, bool flickers) {
    only_prop((Form){.kind = FORM_PLANE})->barrier = 100;
    Stage stage = {&scenario, {{maker.frame, mat_identity()}}, {{maker.frame, mat_identity()}}};
    Player player = {.def = amble_character_defaults()};
    Segment input = {.vector = asked, .move_only = true};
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
    Prop *deck = only_prop((Form){.kind = FORM_PLANE});
    deck->barrier = 100;
    deck->role = AMBLE_ROLE_ONE_WAY;
    Stage stage = {&scenario, {{maker.frame, mat_identity()}}, {{maker.frame, mat_identity()}}};
    Player player = {.def = amble_character_defaults()};
    Segment input = {0};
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
    only_prop((Form){FORM_SPHERE, .size = {1, 0, 0}})->role = AMBLE_ROLE_SENSOR;
    Stage stage = {&scenario, {{maker.frame, mat_identity()}}, {{maker.frame, mat_identity()}}};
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_finds_closed_form_distances),
        cmocka_unit_test(the_reference_misses_no_overlap_of_boxes),
        cmocka_unit_test(the_judge_convicts_each_kind_of_fault),
        cmocka_unit_test(the_judge_convicts_a_fall_through_a_deck_but_not_a_jump_onto_it),
        cmocka_unit_test(the_judge_convicts_wrong_sensor_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
