#include "base/slots.h"
#include "support/check.h"

static const amble_allocator MALLOC = {0};

static amble_shape_id add(Slots *slots, void *object) {
    amble_shape_id id;
    assert_true(am_slots_reserve(slots, &MALLOC));
    am_slots_add(slots, object, &id.index, &id.generation);
    return id;
}

TEST(the_null_id_and_unknown_ones_name_nothing) {
    Slots slots = {0};
    assert_null(slots_get(&slots, 0, 0));
    amble_shape_id id = add(&slots, &slots);
    assert_int_not_equal(id.index, 0);
    assert_ptr_equal(slots_get(&slots, id.index, id.generation), &slots);
    assert_null(slots_get(&slots, 0, 0));
    assert_null(slots_get(&slots, id.index + 1, id.generation));
    am_slots_release(&slots, &MALLOC);
}

TEST(a_reused_slot_does_not_answer_to_its_old_id) {
    Slots slots = {0};
    int objects[2];
    amble_shape_id old = add(&slots, &objects[0]);
    am_slots_remove(&slots, old.index);
    assert_null(slots_get(&slots, old.index, old.generation));
    amble_shape_id fresh = add(&slots, &objects[1]);
    assert_int_equal(fresh.index, old.index);
    assert_null(slots_get(&slots, old.index, old.generation));
    assert_ptr_equal(slots_get(&slots, fresh.index, fresh.generation), &objects[1]);
    am_slots_release(&slots, &MALLOC);
}

TEST(a_slot_with_no_generation_left_is_retired) {
    Slots slots = {0};
    amble_shape_id id = add(&slots, &slots);
    slot_at(&slots, id.index)->generation += SLOT_GENERATIONS - 1;
    am_slots_remove(&slots, id.index);
    assert_int_not_equal(add(&slots, &slots).index, id.index);
    am_slots_release(&slots, &MALLOC);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_null_id_and_unknown_ones_name_nothing),
        cmocka_unit_test(a_reused_slot_does_not_answer_to_its_old_id),
        cmocka_unit_test(a_slot_with_no_generation_left_is_retired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
