/* A small thread pool for crowds, for hosts that have no job system. It is not part of the core:
 * link amble::pool, or the pkg-config package amble-pool. */
#ifndef AMBLE_POOL_H
#define AMBLE_POOL_H

#include "crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most threads in one pool. */
#define AMBLE_MAX_THREADS 1024

/* Threads that sleep until there is a loop to share. */
typedef struct amble_pool amble_pool;

/* Options of a pool. */
typedef struct amble_pool_def {
    uint32_t size;
    uint32_t threads; /* that share a loop, the caller's included; 0 is one for each processor */
    amble_allocator allocator;
} amble_pool_def;

/* One thread for each processor, and malloc. */
amble_pool_def amble_pool_defaults(void);

/* Starts a pool. `def` may be null. */
amble_status amble_pool_create(const amble_pool_def *def, amble_pool **pool);

/* Stops the threads and frees the pool, which must be running no loop. Null is allowed. */
void amble_pool_destroy(amble_pool *pool);

/* The pool as a job system for amble_crowd_step, valid as long as the pool is; null for a null
 * pool. A loop that starts while another is running stays on its caller's thread. */
const amble_jobs *amble_pool_jobs(const amble_pool *pool);

/* How many threads share a loop, the caller's included; 1 for a null pool. */
uint32_t amble_pool_threads(const amble_pool *pool);

#ifdef __cplusplus
}
#endif
#endif
