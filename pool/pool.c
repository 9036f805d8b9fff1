/* The caller and the workers take shares of one loop from a common cursor until none is left. */
#include <amble/pool.h>
#include <stdlib.h>

#include "../src/base/error.h"
#include "platform.h"

/* A share is this fraction of each thread's part of what is left: large at first, so that the lock
 * is seldom taken, and small at the end, so that the threads finish together. */
enum { SHARES_A_THREAD = 4 };

typedef struct Loop {
    amble_task *task;
    void *work;
    size_t count, taken, done;
} Loop;

struct amble_pool {
    amble_jobs jobs;
    amble_allocator allocator;
    uint32_t threads, started;
    Lock lock; /* guards `loop` and `stopping` */
    Condition work_ready, work_done;
    Loop loop; /* all zero while there is none */
    bool stopping;
    Thread workers[];
};

static size_t pool_size(uint32_t threads) { return sizeof(amble_pool) + threads * sizeof(Thread); }

/* Called with the lock held, which it gives up while a share runs. */
static void take_shares(amble_pool *pool) {
    Loop *loop = &pool->loop;
    while (loop->taken < loop->count) {
        Loop seen = *loop;
        size_t length = 1 + (seen.count - seen.taken - 1) / (SHARES_A_THREAD * pool->threads);
        loop->taken += length;
        lock_give(&pool->lock);
        seen.task(seen.work, seen.taken, seen.taken + length);
        lock_take(&pool->lock);
        loop->done += length;
        if (loop->done == loop->count) condition_wake_all(&pool->work_done);
    }
}

static void serve(void *argument) {
    amble_pool *pool = argument;
    lock_take(&pool->lock);
    for (take_shares(pool); !pool->stopping; take_shares(pool)) {
        condition_wait(&pool->work_ready, &pool->lock);
    }
    lock_give(&pool->lock);
}

/* False, with nothing done, if the pool is busy with another loop. */
static bool share_loop(amble_pool *pool, Loop loop) {
    lock_take(&pool->lock);
    bool idle = !pool->loop.task;
    if (idle) {
        pool->loop = loop;
        condition_wake_all(&pool->work_ready);
        take_shares(pool);
        while (pool->loop.done < loop.count) condition_wait(&pool->work_done, &pool->lock);
        pool->loop = (Loop){0};
    }
    lock_give(&pool->lock);
    return idle;
}

static void parallel_for(void *context, amble_task *task, void *work, size_t count) {
    amble_pool *pool = context;
    if (count == 0) return;
    bool worth_sharing = pool->threads > 1 && count > 1;
    if (worth_sharing && share_loop(pool, (Loop){task, work, count, 0, 0})) return;
    task(work, 0, count);
}

static uint32_t one_thread_a_processor(void) {
    long count = processor_count();
    if (count > AMBLE_MAX_THREADS) return AMBLE_MAX_THREADS;
    return count < 1 ? 1 : (uint32_t)count;
}

static amble_status check_def(const amble_pool_def *def) {
    REQUIRE_DEF(def, amble_pool_defaults);
    REQUIRE_WITHIN_LIMIT(def->threads <= AMBLE_MAX_THREADS, "threads", "must be at most 1024");
    REQUIRE(!def->allocator.allocate == !def->allocator.release, "allocator",
            "must have both of its functions, or neither");
    return AMBLE_OK;
}

amble_pool_def amble_pool_defaults(void) {
    return (amble_pool_def){.size = sizeof(amble_pool_def)};
}

amble_status amble_pool_create(const amble_pool_def *def, amble_pool **pool) {
    amble_pool_def defaults = amble_pool_defaults();
    if (!def) def = &defaults;
    REQUIRE_GIVEN(pool);
    TRY(check_def(def));

    uint32_t threads = def->threads ? def->threads : one_thread_a_processor();
    amble_allocator allocator = def->allocator;
    size_t size = pool_size(threads);
    amble_pool *made =
        allocator.allocate ? allocator.allocate(allocator.context, size) : malloc(size);
    if (!made) FAIL(AMBLE_ERROR_NO_MEMORY, "", "out of memory: the allocator refused");
    *made = (amble_pool){.jobs = {parallel_for, made},
                         .allocator = allocator,
                         .threads = threads,
                         .lock = LOCK_INITIAL,
                         .work_ready = CONDITION_INITIAL,
                         .work_done = CONDITION_INITIAL};

    for (; made->started < threads - 1; made->started++) {
        if (thread_start(&made->workers[made->started], made)) continue;
        amble_pool_destroy(made);
        FAIL(AMBLE_ERROR_PLATFORM, "threads", "the system refused to start that many threads");
    }
    *pool = made;
    return AMBLE_OK;
}

void amble_pool_destroy(amble_pool *pool) {
    if (!pool) return;
    lock_take(&pool->lock);
    pool->stopping = true;
    condition_wake_all(&pool->work_ready);
    lock_give(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++) thread_join(pool->workers[i]);

    condition_destroy(&pool->work_ready);
    condition_destroy(&pool->work_done);
    lock_destroy(&pool->lock);
    if (pool->allocator.release) {
        pool->allocator.release(pool->allocator.context, pool, pool_size(pool->threads));
    } else {
        free(pool);
    }
}

const amble_jobs *amble_pool_jobs(const amble_pool *pool) { return pool ? &pool->jobs : NULL; }

uint32_t amble_pool_threads(const amble_pool *pool) { return pool ? pool->threads : 1; }
