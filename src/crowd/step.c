/* The crowd call: check all commands, move everyone, part the solid, and keep or undo the lot. */
#include <string.h>

#include "base/error.h"
#include "crowd/crowd.h"
#include "walker/walker.h"

/* Waking another thread takes about as long as this many moves. */
enum { FEWEST_TO_SHARE = 16 };

/* A large crowd lives in main memory. Each character is fetched a few moves before its turn, and
 * then what it points to. */
enum { CHARACTER_LEAD = 6, CACHE_LEAD = 4 };

static Character *commanded(const Crowd *crowd, size_t index) {
    uint32_t slot = crowd->commands[index].character.index;
    return slot_at(&crowd->world->roster->characters, slot)->object;
}

HOT void fetch_command(const Crowd *crowd, size_t index) {
    prefetch_bytes(commanded(crowd, index), sizeof(Character));
    prefetch_bytes(&crowd->before[index], sizeof(amble_state));
    if (crowd->results) prefetch_bytes(&crowd->results[index], sizeof(amble_walk_result));
}

void am_crowd_fetch_ahead(const Crowd *crowd, const uint32_t *indices, size_t count) {
    if (count > CACHE_LEAD) character_prefetch(commanded(crowd, indices[CACHE_LEAD]));
    if (count <= CHARACTER_LEAD) return;
    fetch_command(crowd, indices[CHARACTER_LEAD]);
    prefetch_bytes(&crowd->figures[indices[CHARACTER_LEAD]], sizeof(Figure));
}

/* All are marked before any moves, or one that looks for room to stand would take those later in
 * the list for bystanders. */
static void mark_share(void *work, size_t begin, size_t end) {
    const Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        Character *character = commanded(crowd, i);
        if (character->leaf) character->mark = (uint32_t)i + 1;
    }
}

HOT void fetch_for_first_moves(const Crowd *crowd, size_t index, size_t end) {
    if (index + CACHE_LEAD < end) character_prefetch(commanded(crowd, index + CACHE_LEAD));
    if (index + CHARACTER_LEAD < end) fetch_command(crowd, index + CHARACTER_LEAD);
}

static void move_share(void *work, size_t begin, size_t end) {
    Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        fetch_for_first_moves(crowd, i, end);
        Character *character = commanded(crowd, i);
        crowd->before[i] = character->state;
        crowd->outcomes[i] = (Outcome){.solid = character->leaf != 0};
        if (character->leaf)
            crowd->figures[i] = (Figure){
                .character = character, .leaf = character->leaf, .reach = character->body.reach};
        am_crowd_move(crowd, (uint32_t)i, character);
    }
}

typedef struct SharedLoop {
    Crowd *crowd;
    amble_task *task;
} SharedLoop;

static void run_share(void *work, size_t begin, size_t end) {
    const SharedLoop *loop = work;
    Seat *seat = am_callers_enter(&loop->crowd->world->store.callers);
    loop->task(loop->crowd, begin, end);
    callers_leave(seat);
}

void am_crowd_share_out(Crowd *crowd, amble_task *task, uint32_t count) {
    if (crowd->jobs && count >= FEWEST_TO_SHARE) {
        crowd->jobs->parallel_for(crowd->jobs->context, run_share, &(SharedLoop){crowd, task},
                                  count);
    } else {
        task(crowd, 0, count);
    }
}

bool am_crowd_lay_out(Crowd *crowd, size_t fences) {
    Roster *roster = crowd->world->roster;
    size_t count = crowd->count;
    size_t solids = roster->solids.root ? count : 0;
    size_t outcomes_at = count * sizeof(amble_state);
    size_t figures_at = outcomes_at + count * sizeof(Outcome);
    size_t queues_at = figures_at + solids * sizeof(Figure);
    size_t fences_at = queues_at + solids * 2 * sizeof(uint32_t);
    if (fences > (UINT32_MAX / 2 - fences_at) / sizeof(Fence)) return false;
    size_t size = fences_at + fences * sizeof(Fence);
    if (!ARRAY_RESERVE(world_allocator(crowd->world), roster->scratch, size)) return false;

    unsigned char *scratch = roster->scratch.items;
    crowd->before = (void *)scratch;
    crowd->outcomes = (void *)(scratch + outcomes_at);
    crowd->figures = (void *)(scratch + figures_at);
    crowd->changed.items = (void *)(scratch + queues_at);
    crowd->pending.items = crowd->changed.items + solids;
    crowd->fences = (void *)(scratch + fences_at);
    return true;
}

static amble_status check_command(const amble_world *world, const amble_command *command) {
    Character *character;
    TRY(am_character_lookup(world, command->character, &character));
    if (!command->move_only) return am_input_check(&command->input);
    REQUIRE_VECTOR(command->displacement, "displacement");
    return AMBLE_OK;
}

/* This pass runs on one thread, so it touches no character: a bit a slot finds repeats. */
static amble_status check_commands(amble_world *world, const amble_command *commands,
                                   size_t count) {
    TRY(check_command(world, commands));
    Roster *roster = world->roster;
    size_t bytes = roster->characters.table.count / 8 + 1;
    if (!ARRAY_RESERVE(world_allocator(world), roster->scratch, bytes)) return am_no_memory();
    unsigned char *listed = memset(roster->scratch.items, 0, bytes);
    for (size_t i = 0; i < count; i++) {
        TRY(check_command(world, &commands[i]));
        uint32_t slot = commands[i].character.index;
        unsigned bit = 1U << slot % 8;
        REQUIRE(!(listed[slot / 8] & bit), "commands", "must not list a character twice");
        listed[slot / 8] |= bit;
    }
    return AMBLE_OK;
}

static amble_status first_failure(const Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) TRY(crowd->outcomes[i].status);
    return AMBLE_OK;
}

static void undo_all(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (crowd->outcomes[i].moved) am_character_undo(commanded(crowd, i), &crowd->before[i]);
        if (crowd->outcomes[i].solid) am_character_refit(crowd->world, commanded(crowd, i));
    }
}

static void clear_marks(Crowd *crowd) {
    if (!crowd->world->roster->solids.root) return;
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (crowd->outcomes[i].solid) commanded(crowd, i)->mark = 0;
    }
}

amble_status amble_crowd_step(amble_world *world, const amble_command *commands, size_t count,
                              double dt, const amble_jobs *jobs, amble_walk_result *results) {
    REQUIRE_EDITABLE(world);
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    REQUIRE(!jobs || jobs->parallel_for, "jobs", "must have a parallel_for");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_CROWD, "count", "must be at most 3,000,000");
    if (count == 0) return AMBLE_OK;
    REQUIRE_GIVEN(commands);
    TRY(check_commands(world, commands, count));

    Crowd crowd = {.world = world,
                   .commands = commands,
                   .count = (uint32_t)count,
                   .dt = dt,
                   .jobs = jobs,
                   .results = results};
    if (!am_crowd_lay_out(&crowd, 0)) return am_no_memory();
    Seat *seat = am_callers_enter(&world->store.callers);
    if (world->roster->solids.root) am_crowd_share_out(&crowd, mark_share, crowd.count);
    am_crowd_share_out(&crowd, move_share, crowd.count);
    amble_status status = first_failure(&crowd);
    if (!status) status = am_crowd_part(&crowd);
    callers_leave(seat);
    if (status) undo_all(&crowd);
    clear_marks(&crowd);
    return status;
}
