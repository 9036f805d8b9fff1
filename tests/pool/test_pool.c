#include <amble/pool.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "support/check.h"
#include "support/ledger.h"

enum { LONGEST = 5000 };

typedef struct Tally {
    const amble_jobs *jobs;
    int visits[LONGEST];
} Tally;

static amble_pool *pool_of(uint32_t threads) {
    amble_pool_def def = amble_pool_defaults();
    def.threads = threads;
    amble_pool *pool = NULL;
    assert_ok(amble_pool_create(&def, &pool));
    return pool;
}

static void run(const amble_jobs *jobs, amble_task *task, void *work, size_t count) {
    jobs->parallel_for(jobs->context, task, work, count);
}

static void visit(void *work, size_t begin, size_t end) {
    int *visits = work;
    for (size_t i = begin; i < end; i++) visits[i]++;
}

static void assert_visits(const Tally *tally, size_t count, int times) {
    for (size_t i = 0; i < LONGEST; i++) assert_int_equal(tally->visits[i], i < count ? times : 0);
}

TEST(each_index_is_run_once) {
    const size_t counts[] = {0, 1, 2, 3, 7, 64, 1001, LONGEST};
    for (uint32_t threads = 1; threads <= 9; threads += threads) {
        amble_pool *pool = pool_of(threads);
        assert_int_equal(amble_pool_threads(pool), threads);
        for (size_t i = 0; i < COUNT(counts); i++) {
            Tally tally = {0};
            for (int k = 0; k < 20; k++) run(amble_pool_jobs(pool), visit, tally.visits, counts[i]);
            assert_visits(&tally, counts[i], 20);
        }
        amble_pool_destroy(pool);
    }
}

static void wait_for_three(void *work, size_t begin, size_t end) {
    atomic_size_t *arrived = work;
    *arrived += end - begin == 1;
    while (end - begin == 1 && *arrived < 3) sched_yield();
}

TEST(shares_run_at_the_same_time) {
    amble_pool *pool = pool_of(3);
    atomic_size_t arrived = 0;
    run(amble_pool_jobs(pool), wait_for_three, &arrived, 3);
    assert_int_equal(arrived, 3);
    amble_pool_destroy(pool);
}

static void visit_rows(void *work, size_t begin, size_t end) {
    Tally *tally = work;
    for (size_t row = begin; row < end; row++)
        run(tally->jobs, visit, &tally->visits[row * 50], 50);
}

TEST(a_task_may_start_a_loop_of_its_own) {
    amble_pool *pool = pool_of(4);
    Tally tally = {.jobs = amble_pool_jobs(pool)};
    run(tally.jobs, visit_rows, &tally, 100);
    assert_visits(&tally, 5000, 1);
    amble_pool_destroy(pool);
}

static void *run_many_loops(void *argument) {
    Tally *tally = argument;
    for (int k = 0; k < 100; k++) run(tally->jobs, visit, tally->visits, LONGEST);
    return NULL;
}

TEST(two_callers_may_share_a_pool) {
    amble_pool *pool = pool_of(3);
    Tally mine = {.jobs = amble_pool_jobs(pool)};
    Tally theirs = mine;
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, run_many_loops, &theirs), 0);
    run_many_loops(&mine);
    pthread_join(other, NULL);
    assert_visits(&mine, LONGEST, 100);
    assert_visits(&theirs, LONGEST, 100);
    amble_pool_destroy(pool);
}

TEST(null_means_the_defaults_or_no_pool) {
    amble_pool *pool = NULL;
    assert_ok(amble_pool_create(NULL, &pool));
    assert_in_range(amble_pool_threads(pool), 1, AMBLE_MAX_THREADS);
    amble_pool_destroy(pool);
    assert_null(amble_pool_jobs(NULL));
    assert_int_equal(amble_pool_threads(NULL), 1);
    amble_pool_destroy(NULL);
}

TEST(bad_options_are_refused) {
    amble_pool *pool = NULL;
    amble_pool_def def = {0};
    assert_fails(amble_pool_create(&def, &pool), AMBLE_ERROR_INVALID, "amble_pool_defaults");
    def = amble_pool_defaults();
    assert_fails(amble_pool_create(&def, NULL), AMBLE_ERROR_INVALID, "pool");
    def.threads = AMBLE_MAX_THREADS + 1;
    assert_fails(amble_pool_create(&def, &pool), AMBLE_ERROR_LIMIT, "threads");
    def.threads = 2;
    def.allocator.allocate = ledger_allocator(NULL).allocate;
    assert_fails(amble_pool_create(&def, &pool), AMBLE_ERROR_INVALID, "allocator");
    assert_null(pool);
}

TEST(memory_comes_from_the_allocator) {
    Ledger ledger = {.refuse = 1};
    amble_pool_def def = amble_pool_defaults();
    def.allocator = ledger_allocator(&ledger);
    amble_pool *pool = NULL;
    assert_fails(amble_pool_create(&def, &pool), AMBLE_ERROR_NO_MEMORY, "allocator");
    assert_ok(amble_pool_create(&def, &pool));
    assert_int_equal(ledger.blocks, 1);
    amble_pool_destroy(pool);
    assert_int_equal(ledger.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_index_is_run_once),
        cmocka_unit_test(shares_run_at_the_same_time),
        cmocka_unit_test(a_task_may_start_a_loop_of_its_own),
        cmocka_unit_test(two_callers_may_share_a_pool),
        cmocka_unit_test(null_means_the_defaults_or_no_pool),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(memory_comes_from_the_allocator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
