/* Data that cannot be restored is refused, and changes nothing. */
#include <string.h>

#include "state/forgery.h"
#include "state/saved.h"
#include "state/state_fields.h"
#include "support/ledger.h"

#define NAN_BITS 0x7ff8000000000000u

static amble_world *world;
static uint64_t untouched;
static Saved whole, player;

static int prepare(void **unused) {
    (void)unused;
    amble_world *source = played_for(15);
    save_world(source, &whole);
    save_player(source, 5, &player);
    amble_world_destroy(source);
    world = park_create(NULL, true);
    untouched = hash_of(world);
    return 0;
}

static int clean_up(void **unused) {
    (void)unused;
    amble_world_destroy(world);
    return 0;
}

TEST(any_flipped_bit_is_noticed) {
    for (size_t bit = 0; bit < 8 * player.size; bit++) {
        player.data[bit / 8] ^= 1 << bit % 8;
        assert_non_null(restore_player(world, 5, &player));
        player.data[bit / 8] ^= 1 << bit % 8;
    }
    assert_int_equal(hash_of(world), untouched);
}

TEST(data_that_is_cut_off_is_named_so) {
    for (size_t size = 0; size < whole.size; size++)
        assert_fails(amble_world_restore(world, whole.data, size), AMBLE_ERROR_CORRUPT, "cut off");
    assert_fails(amble_world_restore(world, whole.data, whole.size + 8), AMBLE_ERROR_CORRUPT,
                 "size");
    assert_int_equal(hash_of(world), untouched);
}

TEST(a_body_that_ends_early_or_late_is_refused_despite_its_checksum) {
    for (size_t size = 24; size < whole.size + 64; size += 8) {
        Saved forged = whole;
        reseal(forged.data, size);
        if (size != whole.size)
            assert_fails(amble_world_restore(world, forged.data, size), AMBLE_ERROR_CORRUPT,
                         "data");
    }
    assert_int_equal(hash_of(world), untouched);
}

TEST(other_kinds_and_later_versions_are_named) {
    assert_fails(amble_world_restore(world, player.data, player.size), AMBLE_ERROR_CORRUPT,
                 "not a saved world");
    assert_fails(restore_player(world, 1, &whole), AMBLE_ERROR_CORRUPT, "not a saved character");
    const char text[] = "{\"format\": 1, \"colliders\": []}";
    assert_fails(amble_world_restore(world, text, sizeof text), AMBLE_ERROR_CORRUPT,
                 "not saved by");
    assert_fails(amble_world_restore(world, NULL, 0), AMBLE_ERROR_INVALID, "data");
    Saved later = whole;
    later.data[4] = 3;
    assert_fails(amble_world_restore(world, later.data, later.size), AMBLE_ERROR_TOO_NEW, "later");
}

TEST(nan_is_refused_in_place_of_any_real_number) {
    /* The words of a character that hold any integer: those of its state, the mask, and the keys
     * in its filter and its one contact. */
    size_t free_integers = 1 + 2 + 2;
    for (const StateField *field = STATE_FIELDS; field->size; field++)
        if (field->item_size == 8 && field->largest == UINT64_MAX) free_integers += field->size / 8;
    int accepted = 0;
    amble_world *scratch = park_create(NULL, true);
    for (size_t word = 3; word < player.size / 8; word++) {
        Saved forged = player;
        set_word(forged.data, word, NAN_BITS);
        reseal(forged.data, forged.size);
        uint64_t before = hash_of(scratch);
        amble_status status = restore_player(scratch, 5, &forged);
        accepted += !status;
        assert_true(!status || (status->code == AMBLE_ERROR_CORRUPT && hash_of(scratch) == before));
    }
    assert_int_equal(accepted, free_integers);
    amble_world_destroy(scratch);

    /* A world's dt and origin, then the pose of its first collider. */
    const size_t reals[] = {4, 5, 6, 7, 12, 13, 14, 15, 16, 17, 18};
    for (size_t i = 0; i < COUNT(reals); i++) {
        Saved forged = whole;
        set_word(forged.data, reals[i], NAN_BITS);
        reseal(forged.data, forged.size);
        assert_fails(amble_world_restore(world, forged.data, forged.size), AMBLE_ERROR_CORRUPT,
                     "out of range");
    }
    assert_int_equal(hash_of(world), untouched);
}

static void gather_nothing(void *context, amble_aabb box, amble_sink *sink) {
    (void)context, (void)box, (void)sink;
}

TEST(every_saved_key_must_be_there) {
    amble_world *other = park_create(NULL, true);
    amble_character_def def = amble_character_defaults();
    def.key = 99;
    assert_ok(amble_character_create(other, &def, &(amble_character_id){0}));
    assert_ok(amble_character_destroy(other, amble_character_find(other, PLAYERS)));
    uint64_t before = hash_of(other);
    assert_fails(amble_world_restore(other, whole.data, whole.size), AMBLE_ERROR_CORRUPT,
                 "character whose key");
    assert_int_equal(hash_of(other), before);
    assert_ok(amble_collider_destroy(other, amble_collider_find(other, LIFT)));
    assert_fails(amble_world_restore(other, whole.data, whole.size), AMBLE_ERROR_CORRUPT,
                 "collider whose key");
    amble_source_def source = amble_source_defaults();
    source.gather = gather_nothing;
    source.key = LIFT;
    assert_ok(amble_source_create(other, &source, NULL));
    assert_fails(amble_world_restore(other, whole.data, whole.size), AMBLE_ERROR_CORRUPT, "source");
    amble_world_destroy(other);
}

TEST(a_bad_fixed_part_is_named) {
    amble_character_id id = amble_character_find(world, 1);
    amble_state good;
    assert_ok(amble_character_get_state(world, id, &good));
    amble_state bad[] = {good, good, good, good, good};
    const char *names[] = {"position", "velocity", "coyote_left", "flags", "normal"};
    bad[0].position.y = 2e9;
    bad[1].velocity.x = NAN;
    bad[2].coyote_left = -1;
    bad[3].flags = 1u << 31;
    bad[4].flags = AMBLE_STATE_GROUNDED;
    bad[4].support_normal = v_all(0);
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_fails(amble_character_set_state(world, id, &bad[i]), AMBLE_ERROR_INVALID, names[i]);
    assert_int_equal(hash_of(world), untouched);
}

TEST(a_buffer_that_is_too_small_is_left_as_it_was) {
    Saved saved = {0};
    size_t needed;
    assert_ok(amble_world_save(world, NULL, 0, &needed));
    assert_fails(amble_world_save(world, saved.data, needed - 1, &saved.size), AMBLE_ERROR_INVALID,
                 "too small");
    assert_int_equal(saved.size, needed);
    assert_memory_equal(saved.data, (Saved){0}.data, sizeof saved.data);
    assert_ok(amble_world_save(world, saved.data, needed, &saved.size));
    assert_int_equal(word_at(saved.data, 2), untouched);
}

TEST(a_failed_allocation_changes_nothing) {
    size_t refusals = 0;
    for (bool refused = true; refused; refusals += refused) {
        Ledger ledger = {0};
        amble_world_def def = amble_world_defaults();
        def.allocator = ledger_allocator(&ledger);
        amble_world *frugal = park_create(&def, true);
        ledger.refuse = ledger.requests + refusals + 1;
        amble_status status = amble_world_restore(frugal, whole.data, whole.size);
        refused = status;
        ledger.refuse = 0;
        if (refused) {
            assert_int_equal(status->code, AMBLE_ERROR_NO_MEMORY);
            assert_int_equal(hash_of(frugal), untouched);
            assert_ok(amble_world_restore(frugal, whole.data, whole.size));
        }
        assert_int_equal(hash_of(frugal), word_at(whole.data, 2));
        assert_ok(park_step(frugal, NULL));
        amble_world_destroy(frugal);
        assert_int_equal(ledger.blocks, 0);
    }
    assert_true(refusals > PLAYERS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_flipped_bit_is_noticed),
        cmocka_unit_test(data_that_is_cut_off_is_named_so),
        cmocka_unit_test(a_body_that_ends_early_or_late_is_refused_despite_its_checksum),
        cmocka_unit_test(other_kinds_and_later_versions_are_named),
        cmocka_unit_test(nan_is_refused_in_place_of_any_real_number),
        cmocka_unit_test(every_saved_key_must_be_there),
        cmocka_unit_test(a_bad_fixed_part_is_named),
        cmocka_unit_test(a_buffer_that_is_too_small_is_left_as_it_was),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, prepare, clean_up);
}
