/* The bits are the same however the host's jobs split and order the work. */
#include <amble/pool.h>

#include "support/rig_crowd.h"

static uint64_t hash_of_mob(const amble_jobs *jobs) {
    begin_crowd(NULL);
    crowd.jobs = jobs;
    add_block(vec3(1, -0.2, 1), vec3(3, 0.2, 3));
    add_mob(MOST_MEMBERS);
    crowd.count -= 5; /* these stand by */
    drive(crowd.floor, vec3(1.2, 0, 0), STILL);
    step_crowd(40);
    return world_hash();
}

static void singly_and_backwards(void *context, amble_task *task, void *work, size_t count) {
    ++*(int *)context;
    for (size_t end = count; end > 0; end--) task(work, end - 1, end);
}

TEST(any_split_gives_the_same_bits) {
    int loops = 0;
    assert_true(hash_of_mob(&(amble_jobs){singly_and_backwards, &loops}) == hash_of_mob(NULL));
    assert_true(loops > 0);
}

TEST(any_number_of_threads_gives_the_same_bits) {
    uint64_t alone = hash_of_mob(NULL);
    amble_pool_def def = amble_pool_defaults();
    for (def.threads = 2; def.threads < 6; def.threads += 3) {
        amble_pool *pool;
        assert_ok(amble_pool_create(&def, &pool));
        assert_true(hash_of_mob(amble_pool_jobs(pool)) == alone);
        amble_pool_destroy(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_gives_the_same_bits),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
