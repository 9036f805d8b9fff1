/* Crowds give the same bits on any job system. CI runs this under ThreadSanitizer too. */
#include <amble/pool.h>

#include "scenes/scene.h"
#include "support/check.h"

enum { TICKS = 60 };

static void assert_same_bits(const Variation *variations, size_t count) {
    for (const Script *script = SCRIPTS; script < SCRIPTS + SCENE_COUNT; script++) {
        uint64_t alone = scene_run(script, (Variation){0}, TICKS, NULL);
        for (size_t i = 0; i < count; i++) {
            if (scene_run(script, variations[i], TICKS, NULL) == alone) continue;
            fail_msg("%s differs under variation %zu", script->name, i);
        }
    }
}

TEST(any_number_of_threads_in_any_order) {
    const uint32_t threads[] = {2, 3, 8};
    amble_pool *pools[COUNT(threads)];
    Variation variations[COUNT(threads)];
    for (size_t i = 0; i < COUNT(threads); i++) {
        amble_pool_def def = amble_pool_defaults();
        def.threads = threads[i];
        assert_ok(amble_pool_create(&def, &pools[i]));
        variations[i] = (Variation){.jobs = amble_pool_jobs(pools[i]), .shuffle = i};
    }
    assert_same_bits(variations, COUNT(threads));
    for (size_t i = 0; i < COUNT(threads); i++) amble_pool_destroy(pools[i]);
}

static void run_backwards(void *context, amble_task *task, void *work, size_t count) {
    (void)context;
    for (size_t i = count; i > 0; i--) task(work, i - 1, i);
}

TEST(a_job_system_that_works_backwards) {
    assert_same_bits(&(Variation){.jobs = &(amble_jobs){run_backwards, NULL}}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_in_any_order),
        cmocka_unit_test(a_job_system_that_works_backwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
