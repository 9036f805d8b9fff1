#include "base/memory.h"
#include "support/check.h"
#include "support/ledger.h"

TEST(a_size_that_overflows_never_reaches_the_allocator) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    assert_null(am_allocate(&allocator, SIZE_MAX / 8 + 2, 8));
    assert_null(am_allocate_zeroed(&allocator, SIZE_MAX, 2));
    assert_int_equal(ledger.requests, 0);
}

TEST(an_empty_block_is_not_a_failure) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    void *block = am_allocate(&allocator, 0, 8);
    assert_non_null(block);
    am_release(&allocator, block, 0, 8);
    am_release(&allocator, NULL, 5, 8);
    assert_int_equal(ledger.blocks, 0);
}

TEST(zeroed_memory_is_zero) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    uint64_t *block = am_allocate_zeroed(&allocator, 9, sizeof *block);
    for (int i = 0; i < 9; i++) assert_int_equal(block[i], 0);
    am_release(&allocator, block, 9, sizeof *block);
}

TEST(an_array_keeps_its_items_and_grows_geometrically) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    ARRAY(uint32_t) array = {0};
    for (uint32_t i = 0; i < 100000; i++) {
        uint32_t *item = ARRAY_APPEND(&allocator, array);
        assert_non_null(item);
        if (item) *item = i;
    }
    for (uint32_t i = 0; i < array.count; i++) assert_int_equal(array.items[i], i);
    assert_true(ledger.requests < 40);
    ARRAY_RELEASE(&allocator, array);
    assert_int_equal(ledger.bytes, 0);
}

TEST(an_array_that_cannot_grow_stays_as_it_was) {
    Ledger ledger = {.refuse = 2};
    amble_allocator allocator = ledger_allocator(&ledger);
    ARRAY(int) array = {0};
    assert_true(ARRAY_RESERVE(&allocator, array, 3));
    const int *items = array.items;
    uint32_t full = array.count = array.capacity;
    assert_null(ARRAY_APPEND(&allocator, array));
    assert_false(ARRAY_RESERVE(&allocator, array, UINT32_MAX));
    assert_ptr_equal(array.items, items);
    assert_int_equal(array.count, full);
    assert_int_equal(array.capacity, full);
    ARRAY_RELEASE(&allocator, array);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_allocator),
        cmocka_unit_test(an_empty_block_is_not_a_failure),
        cmocka_unit_test(zeroed_memory_is_zero),
        cmocka_unit_test(an_array_keeps_its_items_and_grows_geometrically),
        cmocka_unit_test(an_array_that_cannot_grow_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
