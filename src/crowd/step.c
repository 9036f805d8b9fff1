/* The crowd call: check all commands, move everyone, and keep or undo the lot. */
#include <string.h>

#include "base/error.h"
#include "crowd/crowd.h"
#include "walker/walker.h"

/* Waking another thread takes about as long as this many moves. */
enum { FEWEST_TO_SHARE = 16 };

static Character *commanded(const Crowd *crowd, size_t index) {
    return character_in(crowd->world->roster, crowd->commands[index].character.index);
}

/* All are enrolled before any moves, since from then on the others read only that. */
static void enrol_share(void *work, size_t begin, size_t end) {
    Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        if (i + PASS_LEAD < end) {
            const Character *later = commanded(crowd, i + PASS_LEAD);
            prefetch_as_obstacle(later);
            prefetch_object(&later->state, offsetof(amble_state, lead));
        }
        Character *character = commanded(crowd, i);
        if (character->leaf) am_agent_enrol(crowd, (uint32_t)i, character);
    }
}

static void move_share(void *work, size_t begin, size_t end) {
    Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        if (i + MOVE_LEAD < end) fetch_command(crowd, i + MOVE_LEAD);
        Character *character = commanded(crowd, i);
        am_agent_keep_state(crowd, (uint32_t)i, character);
        am_agent_move(crowd, (uint32_t)i, character, i + 1 < end ? commanded(crowd, i + 1) : NULL);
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
    size_t blockers = roster->blocker_count ? (size_t)crowd->count + MOST_UNLISTED : 0;
    size_t count = blockers ? blockers : crowd->count;
    crowd->state_size =
        roster->has_custom_moves ? sizeof(amble_state) : offsetof(amble_state, data);
    size_t agents_at = count * crowd->state_size;
    size_t lists_at = agents_at + blockers * sizeof(Agent);
    size_t outcomes_at = lists_at + 3 * blockers * sizeof(Agent *);
    size_t size = outcomes_at + count * sizeof(Outcome);
    if (!ARRAY_RESERVE(world_allocator(crowd->world), roster->scratch, size)) return false;

    unsigned char *scratch = roster->scratch.items;
    crowd->before = scratch;
    crowd->agents = (void *)(scratch + agents_at);
    crowd->linked.items = (void *)(scratch + lists_at);
    crowd->ordered.items = crowd->linked.items + blockers;
    crowd->path.items = crowd->ordered.items + blockers;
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
    bool has_blockers = crowd->world->roster->blocker_count;
    if (has_blockers) am_crowd_share_out(crowd, enrol_share, crowd->count);
    am_crowd_share_out(crowd, move_share, crowd->count);
    TRY(first_failure(crowd));
    if (!has_blockers) return AMBLE_OK;
    am_crowd_find_contested(crowd);
    TRY(am_crowd_link(crowd));
    if (!crowd->linked.count) return AMBLE_OK;
    if (crowd->has_shoves) am_crowd_shove(crowd);
    TRY(am_crowd_take_turns(crowd));
    return am_crowd_report(crowd);
}

static void disband(Crowd *crowd, bool undo) {
    if (!undo && !crowd->world->roster->blocker_count) return;
    for (uint32_t i = 0; i < crowd->agent_count; i++) {
        const Outcome *outcome = &crowd->outcomes[i];
        Character *character = character_in(crowd->world->roster, outcome->slot);
        if (outcome->solid) character->blocker = NULL;
        if (undo) {
            am_agent_undo(crowd, i, character);
            am_character_disturb(crowd->world, character);
        } else if (outcome->solid && outcome->moved) {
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
