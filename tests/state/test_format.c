/* Data that version 1 saved must open in every later version. Never change the two .inc files.
 *
 * They hold the world below after two ticks of half a second. The deck moves at 2 along X, and is
 * about to again. Both characters started on it at the origin; the first crouches, and has just
 * been given a velocity. */
#include "state/forgery.h"
#include "state/saved.h"
#include "state/state_fields.h"

enum { DECK = 7, ZONE = 8, FIRST = 3, SECOND = 4 };

static const uint64_t world_words[] = {
#include "state/version_1_world.inc"
};

static const uint64_t character_words[] = {
#include "state/version_1_character.inc"
};

static Saved from_words(const uint64_t *words, size_t count) {
    Saved saved = {.size = 8 * count};
    for (size_t i = 0; i < count; i++) set_word(saved.data, i, words[i]);
    return saved;
}

static amble_world *build_world(void) {
    amble_world *world;
    assert_ok(amble_world_create(NULL, &world));
    amble_collider_def collider = amble_collider_defaults();
    assert_ok(amble_shape_box(world, vec3(9, 1, 9), &collider.shape));
    for (collider.key = DECK; collider.key <= ZONE; collider.key++) {
        collider.role = collider.key == DECK ? AMBLE_ROLE_SOLID : AMBLE_ROLE_SENSOR;
        collider.pose.position.y = collider.key == DECK ? -1 : 1;
        assert_ok(amble_collider_create(world, &collider, NULL));
    }
    amble_character_def character = amble_character_defaults();
    for (character.key = FIRST; character.key <= SECOND; character.key++)
        assert_ok(amble_character_create(world, &character, &(amble_character_id){0}));
    return world;
}

static void check_first_character(const amble_world *world) {
    amble_character_id id = amble_character_find(world, FIRST);
    amble_character_def def;
    assert_ok(amble_character_get(world, id, &def));
    assert_at(def.position, vec3(1, 0.01, 0), 1e-9);
    assert_at(def.side, vec3(0, 0, 2), 0);
    assert_true(def.settings.shape == AMBLE_BODY_BOX && def.settings.ledge_guard);
    assert_true(def.settings.layer == 6 && def.settings.max_slides == 9);
    assert_true(def.settings.radius == 0.25 && def.settings.crouch_speed == 2.5);
    assert_true(def.filter.mask == 3 && def.filter.role_count == 1);
    assert_true(def.filter.roles[0].material == 300 &&
                def.filter.roles[0].role == AMBLE_ROLE_WATER);

    amble_walk_result report;
    assert_ok(amble_character_inspect(world, id, &report));
    assert_at(report.velocity, vec3(0, 0, 3), 0);
    assert_true(report.crouching && report.move.ground.surface.owner.key == DECK);
}

TEST(a_version_1_character_opens) {
    amble_world *world = build_world();
    Saved saved = from_words(character_words, COUNT(character_words));
    assert_ok(restore_player(world, FIRST, &saved));
    check_first_character(world);
    amble_world_destroy(world);
}

TEST(a_version_1_world_opens_and_plays_on) {
    amble_world *world = build_world();
    Saved saved = from_words(world_words, COUNT(world_words));
    assert_ok(amble_world_restore(world, saved.data, saved.size));
    check_first_character(world);
    assert_int_equal(amble_world_tick(world), 2);

    amble_move_result result;
    assert_ok(amble_world_advance(world, 0.5));
    assert_ok(amble_move(world, amble_character_find(world, SECOND), v_all(0), 0.5, &result));
    assert_at(result.position, vec3(2, 0.01, 0), 1e-9);
    assert_int_equal(result.event_count, 1);
    assert_int_equal(result.events[0].kind, AMBLE_EVENT_SENSOR_STAYED);
    amble_world_destroy(world);
}

TEST(a_character_is_laid_out_as_documented) {
    amble_world *world = build_world();
    assert_ok(amble_character_teleport(world, amble_character_find(world, FIRST), vec3(1, -2, 0)));
    Saved saved;
    save_player(world, FIRST, &saved);
    assert_memory_equal(saved.data, "AMBL\2\0\1\0", 8);
    assert_int_equal(word_at(saved.data, 1), saved.size);
    assert_memory_equal(saved.data + 24, "\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\0\xc0", 16);

    uint64_t hash;
    assert_ok(amble_character_hash(world, amble_character_find(world, FIRST), &hash));
    assert_int_equal(word_at(saved.data, 2), hash);
    reseal(saved.data, saved.size);
    assert_int_equal(word_at(saved.data, 2), hash);
    amble_world_destroy(world);
}

TEST(each_byte_of_the_state_is_in_one_row) {
    int rows[sizeof(amble_state)] = {0};
    for (const StateField *field = STATE_FIELDS; field->size; field++) {
        assert_int_equal(field->size % field->item_size, 0);
        for (size_t at = 0; at < field->size; at++) rows[field->offset + at]++;
    }
    for (size_t at = 0; at < sizeof(amble_state); at++) {
        if (rows[at] != 1)
            fail_msg("byte %zu of amble_state is in %d rows; it may have no padding", at, rows[at]);
    }
}

TEST(every_setting_is_saved_and_only_if_it_was_changed) {
    amble_world *world = build_world();
    amble_character_id first = amble_character_find(world, FIRST);
    Saved plain, saved = {0};
    save_player(world, FIRST, &plain);
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        double value = setting->default_value == 1 ? setting->min : 1;
        amble_character_def def = amble_character_defaults();
        assert_ok(amble_settings_set(&def.settings, setting, value));
        assert_ok(amble_character_set_settings(world, first, &def.settings));
        save_player(world, FIRST, &saved);
        assert_int_equal(saved.size, plain.size + 16);
        assert_ok(restore_player(world, SECOND, &saved));
        assert_ok(amble_character_get(world, amble_character_find(world, SECOND), &def));
        assert_near(amble_settings_get(&def.settings, setting), value, 0);
    }

    /* From the end: three empty lists, the filter's two words, and the 0 that ends the settings. */
    set_word(saved.data, saved.size / 8 - 8, 9999);
    reseal(saved.data, saved.size);
    assert_fails(restore_player(world, SECOND, &saved), AMBLE_ERROR_TOO_NEW, "setting");
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_character_opens),
        cmocka_unit_test(a_version_1_world_opens_and_plays_on),
        cmocka_unit_test(a_character_is_laid_out_as_documented),
        cmocka_unit_test(each_byte_of_the_state_is_in_one_row),
        cmocka_unit_test(every_setting_is_saved_and_only_if_it_was_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
