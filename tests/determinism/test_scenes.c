/* The golden scenes reach what they are meant to, and their order of creation does not matter. */
#include "scenes/scene.h"
#include "support/check.h"

static uint64_t hashes[SCENE_COUNT];
static Coverage coverages[SCENE_COUNT];

static int run_plainly(void **unused) {
    (void)unused;
    for (int i = 0; i < SCENE_COUNT; i++) {
        hashes[i] = scene_run(&SCRIPTS[i], (Variation){0}, FULL_LENGTH, &coverages[i]);
    }
    return 0;
}

TEST(every_collider_is_met) {
    for (int i = 0; i < SCENE_COUNT; i++) {
        unsigned long long missed = coverages[i].colliders & ~coverages[i].met;
        if (missed) fail_msg("%s never meets the keys %#llx", SCRIPTS[i].name, missed);
    }
}

TEST(everything_that_can_happen_does) {
    Coverage all = {0};
    for (const Coverage *one = coverages; one < coverages + SCENE_COUNT; one++) {
        all.contacts |= one->contacts;
        all.events |= one->events;
        all.feats |= one->feats;
    }
    assert_int_equal(all.contacts, (2u << AMBLE_CONTACT_CRUSH) - 1);
    assert_int_equal(all.events, (2u << AMBLE_EVENT_SENSOR_LEFT) - 1);
    assert_int_equal(all.feats, (1u << FEAT_COUNT) - 1);
}

TEST(the_order_of_creation_and_of_commands_changes_no_bit) {
    for (int i = 0; i < SCENE_COUNT; i++) {
        for (uint64_t shuffle = 1; shuffle <= 2; shuffle++) {
            uint64_t hash =
                scene_run(&SCRIPTS[i], (Variation){.shuffle = shuffle}, FULL_LENGTH, NULL);
            if (hash != hashes[i]) fail_msg("%s depends on the order", SCRIPTS[i].name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_collider_is_met),
        cmocka_unit_test(everything_that_can_happen_does),
        cmocka_unit_test(the_order_of_creation_and_of_commands_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, run_plainly, NULL);
}
