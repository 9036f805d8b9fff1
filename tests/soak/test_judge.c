/* The soak proves nothing unless its judge can convict. */
#include "company.h"
#include "staging.h"

/* The verdict on a made-up path of the feet, over a floor that is a barrier. A move along +X
 * reports a wall. */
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
        report.move.wall = asked.x > 0;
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
    assert_int_equal(verdict_on(v_neg(push), stand, stand, false), FAULT_STALL);
}

TEST(a_distance_field_excuses_half_a_skin_of_gain_and_no_more) {
    FOR_EACH (gain, 0.0049, 0.0051) {
        Stage stage = stage_with(PLANE);
        prop.is_sampled = true;
        Player player = {.def = amble_character_defaults()};
        amble_command command = {.displacement = {0.1, 0, 0}, .move_only = true};
        amble_walk_result report = {.move = {{0, 0.01, 0}, .grounded = true}, .height = 1.8};
        Dossier dossier = {0};
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier), FAULT_NONE);
        report.move.position.x = 0.1 + gain;
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier),
                         gain < 0.005 ? FAULT_NONE : FAULT_GAIN);
    }
}

TEST(the_judge_convicts_a_fall_through_a_deck_but_not_a_jump_onto_it) {
    const Vec3 above = {0, 0.01, 0}, within = {0, -0.5, 0};
    Stage stage = stage_with(PLANE);
    prop.barrier = 100;
    prop.role = AMBLE_ROLE_ONE_WAY;
    Player player = {.def = amble_character_defaults()};
    amble_command input = {.move_only = true};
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

/* A made-up walker, high above the floor or on it, whose velocity and mean velocity over tick n
 * are each `start` + n * `gain`. */
typedef struct Story {
    FaultKind verdict;
    Vec3 velocity, velocity_gain, travel, travel_gain;
    bool grounded, wall;
    amble_input input;
} Story;

static FaultKind verdict_on_story(const Story *story) {
    Stage stage = stage_with(PLANE);
    Player player = {.def = amble_character_defaults()};
    player.def.settings.accel_air = 0;
    amble_command command = {.input = story->input};
    amble_walk_result report = {.height = 1.8};
    report.move = (amble_move_result){.position = {0, story->grounded ? 0.01 : 100, 0},
                                      .grounded = story->grounded,
                                      .wall = story->wall};
    Dossier dossier = {0};
    FaultKind kind = FAULT_NONE;
    for (int tick = 0; tick < 30 && !kind; tick++) {
        Vec3 travel = v_along(story->travel, story->travel_gain, tick);
        report.velocity = report.world_velocity =
            v_along(story->velocity, story->velocity_gain, tick);
        report.move.position = v_along(report.move.position, travel, DT);
        kind = judge_tick(&stage, &player, &command, &report, &dossier);
    }
    return kind;
}

/* Gravity adds 0.4 m/s a tick. On a slope of 3 in 4, (0.192, -0.144) of that is left. */
TEST(the_judge_convicts_an_untrue_velocity) {
    const Vec3 none = {0, 0, 0}, fall = {0, -0.4, 0}, slide = {0.192, -0.144, 0};
    const Vec3 steep = v_scale(slide, 1.2), run = {3, 0, 0};
    const Story stories[] = {
        {FAULT_NONE, run, fall, v_along(run, fall, -0.5), fall, .wall = false},
        {FAULT_VELOCITY, run, fall, run, fall, .wall = false},
        {FAULT_VELOCITY, run, fall, v_scale(fall, -0.5), fall, .wall = false},
        {FAULT_VELOCITY, run, none, run, none, .wall = false},
        {FAULT_NONE, none, slide, v_scale(slide, -0.5), slide, .wall = true},
        {FAULT_VELOCITY, vec3(0, -5, 0), none, none, none, .wall = true},
        {FAULT_ENERGY, v_scale(steep, 40), steep, v_scale(steep, 39.5), steep, .wall = true},
        {FAULT_NONE, run, none, run, none, .grounded = true, .input.wish = {0.5, 0, 0}},
        {FAULT_VELOCITY, run, none, none, none, .grounded = true, .wall = true},
        {FAULT_ENERGY, run, v_scale(run, 0.01), run, v_scale(run, 0.01), .grounded = true},
        {FAULT_VELOCITY, run, v_scale(run, -0.5), run, v_scale(run, -0.5), .grounded = true},
        {FAULT_ENERGY, vec3(0, 0.1, 0), none, none, none, .grounded = true},
        {FAULT_JUMP, none, none, none, none, .grounded = true, .input.jump = true},
    };
    for (size_t i = 0; i < COUNT(stories); i++) {
        FaultKind kind = verdict_on_story(&stories[i]);
        if (kind != stories[i].verdict) fail_msg("story %zu: %s", i, fault_names[kind]);
    }
}

/* It runs at 3 m/s into a wall that retreats at 2. A bend in its path excuses 0.75 of the speed
 * that it loses past that; a launch, a tick of steering more; a long tick, braking to rest; a wish
 * for 1.5 m/s, slowing to that. */
TEST(the_judge_convicts_a_wall_that_takes_too_much) {
    const struct {
        double wish, kept;
        bool launched, lags;
        FaultKind verdict;
    } rows[] = {
        {1, 1.3, false, false, FAULT_NONE},    {1, 1.2, false, false, FAULT_VELOCITY},
        {1, 1.2, true, false, FAULT_NONE},     {1, 1.1, true, false, FAULT_VELOCITY},
        {1, -0.7, false, true, FAULT_NONE},    {1, -0.8, false, true, FAULT_VELOCITY},
        {0.25, 0.8, false, false, FAULT_NONE}, {0.25, 0.7, false, false, FAULT_VELOCITY},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        Stage stage = stage_with(PLANE);
        prop.still = false;
        stage.before[0].pose.position.x = -2 * DT;
        Player player = {.def = amble_character_defaults()};
        amble_command command = {.input.wish = {rows[i].wish, 0, 0}};
        amble_contact wall = {AMBLE_CONTACT_WALL, .normal = {-1, 0, 0}};
        amble_walk_result report = {.move = {{0, 0.01, 0}, .grounded = true, .contacts = &wall},
                                    .velocity = {3, 0, 0},
                                    .world_velocity = {3, 0, 0},
                                    .height = 1.8};
        Dossier dossier = {0};
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier), FAULT_NONE);
        dossier.launched = rows[i].launched;
        stage.lags = rows[i].lags;
        report.move.contact_count = 1;
        report.move.position.x = 2.5 * DT;
        report.velocity.x = report.world_velocity.x = rows[i].kept;
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier), rows[i].verdict);
    }
}

/* It rises at 5 m/s into a ceiling that slopes by 3 in 4, which leaves it (2.4, 1.8). */
TEST(the_judge_convicts_a_ceiling_that_takes_what_goes_along_it) {
    FOR_EACH (kept, 0.6, 0.5) {
        Stage stage = stage_with(PLANE);
        Player player = {.def = amble_character_defaults()};
        amble_command command = {0};
        amble_contact ceiling = {AMBLE_CONTACT_CEILING, .normal = {0.6, -0.8, 0}};
        amble_walk_result report = {.move = {{0, 100, 0}, .contacts = &ceiling},
                                    .velocity = {0, 5, 0},
                                    .world_velocity = {0, 5, 0},
                                    .height = 1.8};
        Dossier dossier = {0};
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier), FAULT_NONE);
        report.move.contact_count = 1;
        report.move.position.y += 4 * DT;
        report.velocity = report.world_velocity = v_scale(vec3(2.4, 1.8, 0), kept);
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier),
                         kept > 0.55 ? FAULT_NONE : FAULT_VELOCITY);
    }
}

/* The body is 0.6 high with its head a skin under a sheet, and then 2 high. */
TEST(the_judge_convicts_growing_through_a_sheet) {
    for (int through = 0; through < 2; through++) {
        Stage stage = stage_with(PLANE);
        prop.barrier = 100;
        Player player = {.def = amble_character_defaults()};
        amble_command command = {.move_only = true};
        amble_walk_result report = {.move.position = {0, -0.61, 0}, .height = 0.6};
        Dossier dossier = {0};
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier), FAULT_NONE);
        report.height = 2;
        note_change(&stage, &player, &report, &dossier);
        report.move.overlap = true;
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier), FAULT_NONE);
        report.move = (amble_move_result){.position = {0, through ? 0.01 : -2.01, 0}};
        assert_int_equal(judge_tick(&stage, &player, &command, &report, &dossier),
                         through ? FAULT_TUNNEL : FAULT_NONE);
    }
}

/* A ball of radius 1 goes from x = -3 to x = 3, through a body that stands still. */
TEST(the_judge_convicts_a_missed_sensor_that_moves) {
    Stage stage = stage_with("{'shape': 'sphere', 'radius': 1}");
    prop.role = AMBLE_ROLE_SENSOR;
    prop.driven = true;
    stage.before[0].pose.position.x = -3;
    stage.now[0].pose.position.x = 3;
    Player player = {.def = amble_character_defaults()};
    Dossier dossier = {.body = body_of(&player.def, vec3(0, -0.9, 0), 1.8), .went_straight = true};
    uint64_t inside = 0;
    assert_int_equal(judge_sensors(&stage, &player, &dossier, (Sensed){1, 0, 1}, &inside),
                     FAULT_NONE);
    assert_int_equal(judge_sensors(&stage, &player, &dossier, (Sensed){0}, &inside), FAULT_SENSOR);
}

/* Two made-up solid characters, which touch when their axes are 0.61 apart. After the first tick
 * they stay at `to`. */
typedef struct Meeting {
    FaultKind verdict;
    Vec3 from[2], to[2];
    bool held[2], overlap, perched;
} Meeting;

static FaultKind verdict_on_meeting(const Meeting *meeting) {
    Stage stage = {.dt = DT};
    Player players[2];
    amble_command commands[2] = {0};
    amble_walk_result reports[2] = {0};
    amble_contact contacts[2];
    Dossier dossiers[2] = {0};
    Company company = {&stage, 2, players, commands, reports, .dossiers = dossiers};
    for (int i = 0; i < 2; i++) {
        players[i] = (Player){.def = amble_character_defaults()};
        players[i].def.settings.solid = true;
        players[i].def.key = 1 + i;
        commands[i] = (amble_command){.move_only = meeting->held[i], .displacement = {i ? -5 : 5}};
        amble_owner other = {.character.index = 1, .key = 2 - i};
        contacts[i] = (amble_contact){AMBLE_CONTACT_WALL, .surface.owner = other,
                                      .normal = {i ? 1 : -1, 0, 0}};
        reports[i].move =
            (amble_move_result){.contacts = &contacts[i], .overlap = meeting->overlap};
        if (i && meeting->perched) reports[i].move.ground.surface.owner = other;
    }
    FaultKind kind = FAULT_NONE;
    for (int tick = 0; tick < 400 && !kind; tick++) {
        for (int i = 0; i < 2; i++) {
            Vec3 feet = tick ? meeting->to[i] : meeting->from[i];
            reports[i].move.contact_count = tick == 1 && meeting->held[i];
            dossiers[i] = (Dossier){.body = body_of(&players[i].def, feet, 1.8),
                                    .step = v_sub(feet, meeting->from[i]),
                                    .overlap = meeting->overlap,
                                    .kept_skin = true};
        }
        for (int i = 0; i < 2 && !kind; i++) kind = judge_company(&company, i);
    }
    return kind;
}

TEST(the_judge_convicts_bad_company) {
    const Vec3 origin = {0, 0, 0}, far = {2.61, 0, 0}, head = {0, 1.81, 0};
    const Meeting meetings[] = {
        {FAULT_NONE, {origin, far}, {{1, 0, 0}, {1.61, 0, 0}}, .held = {true, true}},
        {FAULT_GAP, {origin, far}, {{1.5, 0, 0}, {2.11, 0, 0}}, .held = {true, true}},
        {FAULT_NONE, {origin, far}, {{3, 0, 0}, {3.61, 0, 0}}, .held = {true, false}},
        {FAULT_GAP, {origin, far}, {{2, 0, 0}, {3.61, 0, 0}}, .held = {true, false}},
        {FAULT_SKIN, {origin, far}, {{2.009, 0, 0}, far}, .overlap = false},
        {FAULT_CROWD, {origin, far}, {{2.1, 0, 0}, far}, .overlap = false},
        {FAULT_HEAP, {origin, origin}, {origin, origin}, .overlap = true},
        {FAULT_PERCH, {origin, head}, {origin, head}, .perched = true},
    };
    for (size_t i = 0; i < COUNT(meetings); i++) {
        FaultKind kind = verdict_on_meeting(&meetings[i]);
        if (kind != meetings[i].verdict) fail_msg("meeting %zu: %s", i, fault_names[kind]);
    }
}

/* An idle character sinks by a millimetre, as the one that it touches moves off. */
static FaultKind verdict_on_sinking(double slope, double other_moves) {
    Stage stage = stage_with(PLANE);
    stage.now[0].axes = axes_of(amble_quat_from_axis_angle(vec3(0, 0, 1), -slope));
    Player players[2];
    amble_command commands[2] = {{.move_only = true}, {.move_only = true}};
    amble_walk_result reports[2];
    Dossier dossiers[2] = {0};
    Company company = {&stage, 2, players, commands, reports, .dossiers = dossiers};
    FaultKind kind = FAULT_NONE;
    for (int tick = 0; tick < 8 && !kind; tick++) {
        for (int i = 0; i < 2; i++) {
            players[i] = (Player){.def = amble_character_defaults()};
            players[i].def.settings.solid = true;
            Vec3 feet = {0.61 * i, 0.31 / cos(slope) - 0.3, 0};
            if (tick == 7) feet = v_add(feet, i ? vec3(other_moves, 0, 0) : vec3(0, -1e-3, 0));
            reports[i] = (amble_walk_result){.height = 1.8, .move = {feet, .grounded = true}};
        }
        note_jostling(&company);
        kind = judge_tick(&stage, &players[0], &commands[0], &reports[0], &dossiers[0]);
        judge_tick(&stage, &players[1], &commands[1], &reports[1], &dossiers[1]);
        judge_company(&company, 1);
    }
    return kind;
}

TEST(the_judge_convicts_creep_unless_a_character_that_propped_it_has_moved) {
    assert_int_equal(verdict_on_sinking(1.1, 0.01), FAULT_NONE);
    assert_int_equal(verdict_on_sinking(1.1, 0), FAULT_CREEP);
    assert_int_equal(verdict_on_sinking(0.7, 0.01), FAULT_CREEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_judge_convicts_each_kind_of_fault),
        cmocka_unit_test(a_distance_field_excuses_half_a_skin_of_gain_and_no_more),
        cmocka_unit_test(the_judge_convicts_a_fall_through_a_deck_but_not_a_jump_onto_it),
        cmocka_unit_test(the_judge_convicts_wrong_sensor_events),
        cmocka_unit_test(the_judge_knows_twins_and_trials_by_their_names),
        cmocka_unit_test(the_judge_convicts_an_untrue_velocity),
        cmocka_unit_test(the_judge_convicts_a_wall_that_takes_too_much),
        cmocka_unit_test(the_judge_convicts_a_ceiling_that_takes_what_goes_along_it),
        cmocka_unit_test(the_judge_convicts_growing_through_a_sheet),
        cmocka_unit_test(the_judge_convicts_a_missed_sensor_that_moves),
        cmocka_unit_test(the_judge_convicts_bad_company),
        cmocka_unit_test(the_judge_convicts_creep_unless_a_character_that_propped_it_has_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
