/* The crowd call: check all commands, move everyone, and keep or undo the lot. */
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
    prefetch_bytes(&crowd->commands[index], sizeof(amble_command));
    if (crowd->world->roster->solids.root) prefetch_bytes(&crowd->agents[index], sizeof(Agent));
    if (crowd->results) prefetch_bytes(&crowd->results[index], sizeof(amble_walk_result));
}

HOT void character_prefetch_solid(const Character *character) {
    prefetch_bytes(character, 1);
    prefetch_bytes(&character->body, sizeof(Body));
    prefetch_bytes(&character->state, offsetof(amble_state, lead));
    prefetch_bytes(&character->settings, offsetof(amble_settings, radius));
    prefetch_bytes(&character->axes, sizeof(Mat3) + sizeof character->key);
}

void am_crowd_fetch_ahead(const Crowd *crowd, Agent *const *agents, size_t count, bool to_move) {
    if (count > 2 * CACHE_LEAD) prefetch_bytes(agents[2 * CACHE_LEAD], sizeof(Agent));
    if (count <= CACHE_LEAD) return;
    const Agent *agent = agents[CACHE_LEAD];
    uint32_t index = index_of(crowd, agent);
    neighbours_prefetch(crowd->world, agent->slot);
    if (to_move && index < crowd->count) {
        fetch_command(crowd, index);
        character_prefetch(agents[CACHE_LEAD / 2]->solid.character);
    } else {
        character_prefetch_solid(agent->solid.character);
    }
}

/* All are enrolled before any moves, since from then on the others read only that. */
static void enrol_share(void *work, size_t begin, size_t end) {
    Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        if (i + CHARACTER_LEAD < end)
            character_prefetch_solid(commanded(crowd, i + CHARACTER_LEAD));
        Character *character = commanded(crowd, i);
        if (character->leaf) am_agent_enrol(crowd, (uint32_t)i, character);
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
        memcpy(&crowd->before[i], &character->state, changing_size(character));
        crowd->outcomes[i] = (Outcome){.solid = character->leaf != 0};
        am_agent_move(crowd, (uint32_t)i, character);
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

/* Points the crowd's arrays into the roster's scratch. False if there is no memory. */
static bool lay_out(Crowd *crowd) {
    Roster *roster = crowd->world->roster;
    size_t solids = roster->solids.root ? (size_t)crowd->count + MOST_UNLISTED : 0;
    size_t count = solids ? solids : crowd->count;
    size_t agents_at = count * sizeof(amble_state);
    size_t lists_at = agents_at + solids * sizeof(Agent);
    size_t outcomes_at = lists_at + 3 * solids * sizeof(Agent *);
    size_t size = outcomes_at + count * sizeof(Outcome);
    if (!ARRAY_RESERVE(world_allocator(crowd->world), roster->scratch, size)) return false;

    if (solids && !am_neighbours_reserve(crowd->world)) return false;

    unsigned char *scratch = roster->scratch.items;
    crowd->before = (void *)scratch;
    crowd->agents = (void *)(scratch + agents_at);
    crowd->linked.items = (void *)(scratch + lists_at);
    crowd->ordered.items = crowd->linked.items + solids;
    crowd->path.items = crowd->ordered.items + solids;
    crowd->outcomes = (void *)(scratch + outcomes_at);
    crowd->agent_count = crowd->count;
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

static amble_status move_all(Crowd *crowd) {
    bool has_solids = crowd->world->roster->solids.root;
    if (has_solids) am_crowd_share_out(crowd, enrol_share, crowd->count);
    am_crowd_share_out(crowd, move_share, crowd->count);
    TRY(first_failure(crowd));
    if (!has_solids) return AMBLE_OK;
    TRY(am_crowd_link(crowd));
    if (!crowd->linked.count) return AMBLE_OK;
    if (crowd->has_shoves) am_crowd_shove(crowd);
    TRY(am_crowd_take_turns(crowd));
    return am_crowd_report(crowd);
}

static void disband(Crowd *crowd, bool undo) {
    if (!undo && !crowd->world->roster->solids.root) return;
    for (uint32_t i = 0; i < crowd->agent_count; i++) {
        bool solid = crowd->outcomes[i].solid;
        Character *character = solid ? crowd->agents[i].solid.character : commanded(crowd, i);
        if (solid) character->solid = NULL;
        if (undo) {
            am_agent_undo(crowd, i, character);
            am_character_refit(crowd->world, character);
        } else if (solid && crowd->outcomes[i].moved) {
            if (i >= crowd->count) am_keep_crossings(character);
            if (i < crowd->count && character->events.count) am_drop_crossings(character);
        }
    }
}

amble_status am_crowd_run(Crowd *crowd) {
    if (!lay_out(crowd)) return am_no_memory();
    Seat *seat = am_callers_enter(&crowd->world->store.callers);
    amble_status status = move_all(crowd);
    callers_leave(seat);
    disband(crowd, status != AMBLE_OK);
    return status;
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
    return am_crowd_run(&(Crowd){.world = world,
                                 .commands = commands,
                                 .count = (uint32_t)count,
                                 .dt = dt,
                                 .jobs = jobs,
                                 .results = results});
}
