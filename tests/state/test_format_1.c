/* Saves that release 1.0 wrote open whole.
 *
 * They hold the world of format_1.h after 64 ticks of 1/64 s. The riser goes up at 1 a second, and
 * is about to again. The climber wishes along X. The jumper jumped a quarter of a second ago. */
#include "state/forgery.h"
#include "state/format_1.h"
#include "state/saved.h"

#define DT_64 (1.0 / 64)

/* Each is a world, then its characters in the order of their keys. */
static const uint64_t saves_3d[] = {
#include "state/format_1_3d.inc"
};

static const uint64_t saves_2d[] = {
#include "state/format_1_2d.inc"
};

/* A key of 0 gives the world. */
static const uint64_t *words_of(bool planar, uint64_t key) {
    const uint64_t *words = planar ? saves_2d : saves_3d;
    for (; key > 0; key--) words += words[1] / 8;
    return words;
}

static void restore(amble_world *world, bool planar, uint64_t key) {
    const uint64_t *words = words_of(planar, key);
    Saved saved = {.size = words[1]};
    for (size_t i = 0; i < saved.size / 8; i++) set_word(saved.data, i, words[i]);
    assert_ok(key ? restore_player(world, key, &saved)
                  : amble_world_restore(world, saved.data, saved.size));
}

static amble_walk_result report_of(const amble_world *world, uint64_t key) {
    amble_walk_result report;
    assert_ok(amble_character_inspect(world, amble_character_find(world, key), &report));
    return report;
}

static amble_character_def def_of(const amble_world *world, uint64_t key) {
    amble_character_def def;
    assert_ok(amble_character_get(world, amble_character_find(world, key), &def));
    return def;
}

static void assert_words(const uint64_t **words, const void *field, size_t size) {
    assert_memory_equal(*words, field, size);
    *words += size / 8;
}

#define NEXT_IS(field) assert_words(&words, &(field), sizeof(field))

/* Bit for bit, in the order in which 1.0 wrote them. */
static void check_state(const amble_world *world, uint64_t key, const uint64_t *words) {
    amble_state state;
    assert_ok(amble_character_get_state(world, amble_character_find(world, key), &state));
    NEXT_IS(state.position), NEXT_IS(state.velocity), NEXT_IS(state.inherited);
    NEXT_IS(state.support_normal), NEXT_IS(state.ground_normal), NEXT_IS(state.ground_pose);
    NEXT_IS(state.ground_key), NEXT_IS(state.ground_body), NEXT_IS(state.tick);
    NEXT_IS(state.base), NEXT_IS(state.coyote_left), NEXT_IS(state.buffer_left);
    NEXT_IS(state.eye_offset);
    assert_int_equal(state.flags & (2 * AMBLE_STATE_HEAD_HELD - 1), *words++);
    amble_character_def def = def_of(world, key);
    NEXT_IS(def.up), NEXT_IS(def.side);
}

/* None is at its default. The walker's are all an eighth above it. */
static void check_settings(amble_settings got) {
    assert_true(got.shape == AMBLE_BODY_BOX && got.solver == AMBLE_SOLVER_DISCRETE);
    assert_true(got.stepping == AMBLE_STEPPING_TWO_CAPSULE && got.slopes == AMBLE_SLOPES_SURFACE);
    assert_true(got.when_stuck == AMBLE_STUCK_GHOST && got.solid && got.ledge_guard);
    assert_true(got.max_slides == 7 && got.layer == 0x8000000000000001u);
    assert_true(got.radius == 0.25 && got.height == 1.75 && got.skin == 0.015625);
    assert_true(got.max_slope == 0.7 && got.step_height == 0.35 && got.snap_distance == 0.4);
    assert_true(got.ground_probe == 0.03 && got.mass == 70 && got.fly_accel == 100);
    const double walker[][2] = {
        {got.gravity, 24},       {got.walk_speed, 6},     {got.accel_ground, 40},
        {got.accel_air, 8},      {got.jump_speed, 9},     {got.max_fall_speed, 60},
        {got.coyote_time, 0.12}, {got.jump_buffer, 0.12}, {got.climb_speed, 3},
        {got.fly_speed, 12},     {got.buoyancy, 32},      {got.water_drag, 3},
        {got.swim_speed, 4},     {got.swim_accel, 20},    {got.swim_enter, 0.6},
        {got.swim_exit, 0.35},   {got.eye_height, 1.62},  {got.eye_smoothing, 0},
        {got.crouch_height, 1},  {got.crouch_speed, 3}};
    for (size_t i = 0; i < COUNT(walker); i++) assert_near(walker[i][0], walker[i][1] + 0.125, 0);
}

static void check_filter(const amble_world *world, amble_filter filter) {
    assert_true(filter.mask == 5 && filter.ignore_count == 1 && filter.role_count == 1);
    assert_true(AMBLE_SAME_ID(filter.ignore[0], amble_collider_find(world, VEIL)));
    assert_true(AMBLE_SAME_ID(filter.ignore_character, amble_character_find(world, JUMPER)));
    assert_true(filter.roles[0].material == 300 && filter.roles[0].role == AMBLE_ROLE_WATER);
}

static void check_characters(const amble_world *world, bool planar) {
    for (uint64_t key = RIDER; key <= LAST_GUEST; key++)
        check_state(world, key, words_of(planar, key) + 3);
    check_settings(def_of(world, CROUCHER).settings);
    check_filter(world, def_of(world, CROUCHER).filter);

    amble_walk_result rider = report_of(world, RIDER);
    assert_at(rider.move.position, vec3(0, 2.51, 0), 1e-9);
    assert_true(rider.move.grounded && rider.move.ground.surface.owner.key == RISER);
    assert_true(report_of(world, SWIMMER).swimming);
    assert_true(report_of(world, CLIMBER).climbing);
    assert_true(report_of(world, CROUCHER).crouching);
    assert_at(def_of(world, WALL_WALKER).up, vec3(1, 0, 0), 0);
    assert_at(report_of(world, WALL_WALKER).move.ground.normal, vec3(1, 0, 0), 1e-12);
    assert_at(report_of(world, JUMPER).velocity, vec3(0, 9 - 24 * 0.25, 0), 1e-12);
}

static amble_walk_result walk_on(amble_world *world, uint64_t key, amble_input input) {
    amble_walk_result result;
    assert_ok(amble_walk(world, amble_character_find(world, key), &input, DT_64, &result));
    return result;
}

static void check_next_tick(amble_world *world) {
    const amble_input idle = {0};
    assert_ok(amble_world_advance(world, DT_64));
    assert_at(walk_on(world, RIDER, idle).move.position, vec3(0, 2.51 + DT_64, 0), 1e-9);
    assert_at(walk_on(world, WALL_WALKER, idle).move.position, vec3(40.01, 10, 0), 1e-9);
    assert_near(walk_on(world, SWIMMER, idle).submerged, 24.0 / 32, 0.1);
    assert_near(walk_on(world, CLIMBER, (amble_input){.wish = {1, 0, 0}}).velocity.y, 3, 1e-9);
    double flight = 0.25 + DT_64;
    assert_near(walk_on(world, JUMPER, idle).move.position.y,
                0.01 + 9 * flight - 12 * flight * flight, 1e-9);

    amble_move_result visit = walk_on(world, VISITOR, idle).move;
    assert_int_equal(visit.event_count, 2);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(visit.events[i].kind, AMBLE_EVENT_SENSOR_STAYED);
        assert_int_equal(visit.events[i].owner.key, INNER_ZONE + i);
    }
}

TEST(characters_open) {
    for (int planar = 0; planar < 2; planar++) {
        amble_world *world = format_1_world(planar);
        for (uint64_t key = RIDER; key <= LAST_GUEST; key++) restore(world, planar, key);
        check_characters(world, planar);
        amble_world_destroy(world);
    }
}

TEST(worlds_open_and_play_on) {
    for (int planar = 0; planar < 2; planar++) {
        amble_world *world = format_1_world(planar);
        restore(world, planar, 0);
        assert_int_equal(amble_world_tick(world), 64);
        check_characters(world, planar);
        check_next_tick(world);
        amble_world_destroy(world);
    }
}

TEST(what_was_opened_can_be_saved_and_opened_again) {
    for (int planar = 0; planar < 2; planar++) {
        amble_world *world = format_1_world(planar), *other = format_1_world(planar);
        Saved saved;
        restore(world, planar, 0);
        save_world(world, &saved);
        assert_ok(amble_world_restore(other, saved.data, saved.size));
        check_characters(other, planar);
        check_next_tick(other);
        amble_world_destroy(world);
        amble_world_destroy(other);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_open),
        cmocka_unit_test(worlds_open_and_play_on),
        cmocka_unit_test(what_was_opened_can_be_saved_and_opened_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
