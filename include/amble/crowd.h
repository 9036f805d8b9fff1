/* Many characters at once. The result depends neither on the order of the list nor on threads. */
#ifndef AMBLE_CROWD_H
#define AMBLE_CROWD_H

#include "walker.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most commands in one call. */
#define AMBLE_MAX_CROWD 3000000

/* A share of a parallel loop: the indices from `begin` up to, but not including, `end`. */
typedef void amble_task(void *work, size_t begin, size_t end);

/* The host's job system. */
typedef struct amble_jobs {
    /* Runs `task` on ranges that cover 0 to count once, on any threads, and returns when all are
     * done. */
    void (*parallel_for)(void *context, amble_task *task, void *work, size_t count);
    void *context;
} amble_jobs;

/* What one character of a crowd does this tick. */
typedef struct amble_command {
    amble_character_id character;
    bool move_only; /* call the mover with `displacement`, not the walker with `input` */
    amble_vec3 displacement;
    amble_input input;
} amble_command;

/* Moves a crowd by one tick. No character may be listed twice. Solid characters that close in share
 * the gap between them. `jobs` may be null, for this thread alone. `results` has one entry a
 * command, or is null. If one command fails, nobody moves, and `results` means nothing. */
AMBLE_API amble_status amble_crowd_step(amble_world *world, const amble_command *commands,
                                        size_t count, double dt, const amble_jobs *jobs,
                                        amble_walk_result *results);

/* Puts a solid character where the network, or an animation, says that it is after dt. Nothing
 * holds it back: like a moving collider, it shoves all who are in its way, and carries its riders.
 * Call it before they move. `result` may be null. */
AMBLE_API amble_status amble_place(amble_world *world, amble_character_id character,
                                   amble_vec3 position, double dt, amble_move_result *result);

#ifdef __cplusplus
}
#endif
#endif
