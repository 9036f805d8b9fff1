#include "base/key_map.h"
#include "support/check.h"
#include "support/ledger.h"

static const amble_allocator MALLOC = {0};

static void put(KeyMap *map, uint64_t key, void *object) {
    assert_true(am_map_reserve(map, &MALLOC));
    am_map_put(map, key, object);
}

TEST(it_agrees_with_a_plain_table) {
    enum { KEYS = 200 };
    uint64_t seed = 1;
    for (int shift = 0; shift <= 56; shift += 28) {
        KeyMap map = {0};
        bool present[KEYS] = {0};
        for (int step = 0; step < 3000; step++) {
            uint64_t i = random_bits(&seed) % KEYS;
            if (present[i]) {
                am_map_remove(&map, i << shift);
            } else {
                put(&map, i << shift, &present[i]);
            }
            present[i] = !present[i];
            for (uint64_t k = 0; k < KEYS; k++) {
                assert_ptr_equal(am_map_get(&map, k << shift), present[k] ? &present[k] : NULL);
            }
        }
        am_map_release(&map, &MALLOC);
    }
}

TEST(a_free_key_skips_those_in_use) {
    KeyMap map = {0};
    assert_int_equal(am_map_free_key(&map, 0), 1);
    put(&map, 4, &map);
    put(&map, 5, &map);
    assert_int_equal(am_map_free_key(&map, 2), 3);
    assert_int_equal(am_map_free_key(&map, 3), 6);
    am_map_release(&map, &MALLOC);
}

TEST(a_map_that_cannot_grow_keeps_its_entries) {
    Ledger ledger = {.refuse = 5};
    amble_allocator allocator = ledger_allocator(&ledger);
    KeyMap map = {0};
    uint64_t count = 0;
    while (am_map_reserve(&map, &allocator)) am_map_put(&map, ++count, &map);
    assert_true(count > 0);
    for (uint64_t key = 1; key <= count; key++) assert_ptr_equal(am_map_get(&map, key), &map);
    am_map_release(&map, &allocator);
    assert_int_equal(ledger.blocks, 0);
}

TEST(a_large_map_grows_in_small_steps) {
    enum { KEYS = 50000 };
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    KeyMap map = {0};
    static char objects[KEYS];
    for (uint64_t key = 0; key < KEYS; key++) {
        size_t before = ledger.most_bytes = ledger.bytes;
        assert_true(am_map_reserve(&map, &allocator));
        assert_in_range(ledger.most_bytes - before, 0, 2 * sizeof(KeyRow) * PAGE_ITEMS);
        am_map_put(&map, key, &objects[key]);
    }
    for (uint64_t key = 0; key < KEYS; key += 3) am_map_remove(&map, key);
    for (uint64_t key = 0; key < KEYS; key++)
        assert_ptr_equal(am_map_get(&map, key), key % 3 ? &objects[key] : NULL);
    am_map_release(&map, &allocator);
    assert_int_equal(ledger.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_a_plain_table),
        cmocka_unit_test(a_large_map_grows_in_small_steps),
        cmocka_unit_test(a_free_key_skips_those_in_use),
        cmocka_unit_test(a_map_that_cannot_grow_keeps_its_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
