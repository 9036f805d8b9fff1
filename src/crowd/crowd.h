/* One call that moves characters: a crowd, or one solid character as a crowd of one.
 *
 * 1. Everyone tries its move against the world alone, on the host's threads (agent.c).
 * 2. Those whose moves could meet are contested (contest.c). Most are not, and have arrived.
 * 3. The contested are linked to their neighbours (links.c, measure.c).
 * 4. Those who give way get their shoves (shove.c).
 * 5. The contested, the shoved and the carried move again, one at a time and among the others' real
 *    shapes: carriers before riders, and leaders before followers (turns.c).
 * 6. Their reports are completed (report.c).
 *
 * Steps 3 to 5 go by keys, so neither the order of the list nor threads can matter. */
#ifndef AM_CROWD_CROWD_H
#define AM_CROWD_CROWD_H

#include <amble/crowd.h>

#include "character/blocker.h"
#include "character/neighbours.h"

/* Beyond the list, one call shoves or carries at most so many. Any others are obstacles. */
enum { MOST_UNLISTED = 64 };

/* A packed crowd has six neighbours; a heap keeps the nearest. */
enum { MOST_LINKS = 12 };

/* How one command went. Passes over a whole crowd read this, and leave most agents unfetched. */
typedef struct Outcome {
    amble_status status;
    uint32_t slot;
    bool moved; /* it has a finished move that a failure must take back */
    bool solid;
    bool left_leaf; /* see refit_leaf */
    bool contested; /* its first move cannot stand */
} Outcome;

typedef struct Agent Agent;

/* A neighbour that an agent's move may meet. */
typedef struct Link {
    Agent *other; /* null if it takes no part: it is an obstacle, or does not meet this one */
    const Character *character;
    Vec3 across; /* the normal of the plane between them, towards this one */
    Vec3 normal; /* the same, made horizontal; zero if one is above the other */
    double gap;  /* once both have been carried; below 0 only if they must part */
} Link;

/* A solid character of the call, at the index of its command; the unlisted come after those. */
struct Agent {
    Blocker blocker; /* first, so that a character's `blocker` leads here */

    /* Of its move. */
    double stray;         /* how far the first may have left the line from base to end */
    bool was_overlapping; /* before this call */
    bool was_carried;     /* by an earlier call of this tick */
    bool starts_clear;    /* as in Known, for as long as its neighbourhood is the same */
    bool overlaps;        /* its last move said so */
    bool forced;          /* nothing holds it back: it is placed, or a collider pushes it */
    bool moves_again;

    /* Of its links. */
    bool linked;
    bool pressed;    /* all give way to it: it is forced, in a heap, or shoved by such a one */
    bool near_press; /* a chain of links leads to such a one */
    double range;    /* the longest shove that may reach it */
    Agent *first_rider, *next_rider;
    uint32_t first_link, link_count;
    uint32_t links_seen; /* by the ordering that is in progress */
    uint8_t visit;       /* the last ordering that has reached it */

    /* Of shoving. */
    bool walks_apart;  /* it has an aim, but its own move is in another call */
    bool queued;       /* to be settled */
    bool settled;      /* its plan is final */
    Vec3 wish;         /* the horizontal part of its travel */
    Vec3 plan;         /* the same, with what the others do to it */
    Vec3 aim;          /* the direction that its command asks for */
    uint64_t strength; /* which decides a contest */
};

/* Agents, with room for all. */
typedef struct Agents {
    Agent **items;
    uint32_t count;
} Agents;

typedef struct Crowd {
    amble_world *world;
    const amble_command *commands;
    uint32_t count;
    double dt;
    const amble_jobs *jobs;
    amble_walk_result *results;
    const Vec3 *place; /* where amble_place puts the one character of its command; else null */

    /* All in the roster's scratch. From `agents` on, only in a world with solid characters. */
    unsigned char *before; /* the part of each state that a move can change, */
    size_t state_size;     /* which is so long */
    Outcome *outcomes;
    Agent *agents;
    uint32_t agent_count;
    Agents linked, ordered, path;
    Link *links;
    uint32_t link_count;
    uint8_t visit;
    bool has_shoves; /* one of the linked is pushable or pressed */
} Crowd;

static inline Agent *agent_of(const Character *character) { return (Agent *)character->blocker; }

static inline uint32_t index_of(const Crowd *crowd, const Agent *agent) {
    return (uint32_t)(agent - crowd->agents);
}

static inline amble_state *state_before(const Crowd *crowd, size_t index) {
    return (void *)(crowd->before + index * crowd->state_size);
}

static inline Outcome *outcome_of(const Crowd *crowd, const Agent *agent) {
    return &crowd->outcomes[index_of(crowd, agent)];
}

static inline Link *links_of(const Crowd *crowd, const Agent *agent) {
    return crowd->links + agent->first_link;
}

HOT bool rides_on(const Blocker *rider, const Blocker *carrier) {
    return rider->stands_on == carrier->key &&
           character_meets(rider->character, carrier->character);
}

/* The cosine beyond which two aims are against each other. */
static const double OPPOSED = -0.5;

/* Where a command asks to go, before any wall has turned it; zero if nowhere. */
static inline Vec3 aim_of_command(const Crowd *crowd, uint32_t index, const Character *character) {
    const amble_command *command = &crowd->commands[index];
    Vec3 aim = v_direction(command->move_only ? command->displacement : command->input.wish);
    if (crowd->world->planar) aim.z = 0;
    aim = v_across(aim, character->axes.y);
    return v_length(aim) > character->body.tolerance.leg ? v_unit(aim) : v_all(0);
}

/* One who is not in the list is taken to go on as it last asked, if the game still moves it. */
static inline Vec3 aim_of_unlisted(const amble_world *world, const Character *character) {
    return character->state.tick + 1 >= world->tick ? character->state.aim : v_all(0);
}

/* What is left of the gap between an agent's start and another's, whichever moves first. */
static inline double least_gap(const Blocker *own, const Blocker *other, Separation apart) {
    Vec3 normal = apart.normal;
    double stray = agent_of(own->character)->stray;
    if (other->character->blocker) stray += agent_of(other->character)->stray;
    return apart.gap - stray +
           min_of(v_dot(v_sub(blocker_carry(own), blocker_carry(other)), normal), 0) +
           min_of(v_dot(blocker_travel(own), normal), 0) -
           max_of(v_dot(blocker_travel(other), normal), 0);
}

/* How far one in a heap goes in a tick: enough to part two that are on one spot. */
static inline double longest_spread(const Agent *agent) {
    return agent->blocker.character->body.radius + agent->blocker.character->body.skin;
}

static inline void agents_add(Agents *list, Agent *agent) { list->items[list->count++] = agent; }

/* A large crowd lives in main memory, so each pass fetches what it will need for those so many
 * places ahead. Among moves, any sooner is slower. */
enum { MOVE_LEAD = 2, PASS_LEAD = 8 };

HOT void fetch_command(const Crowd *crowd, size_t index) {
    prefetch_object(state_before(crowd, index), offsetof(amble_state, data));
    prefetch_object(&crowd->commands[index], sizeof(amble_command));
    if (crowd->results) prefetch_object(&crowd->results[index], sizeof(amble_walk_result));
    if (crowd->world->roster->blocker_count) prefetch_object(&crowd->agents[index], sizeof(Agent));
}

/* step.c. Moves checked commands, or nobody. */
amble_status am_crowd_run(Crowd *crowd);
/* Runs a task of the crowd on the host's jobs, or here if that is not worth it. */
void am_crowd_share_out(Crowd *crowd, amble_task *task, uint32_t count);

/* agent.c. Makes a solid character the agent at an index, as it stands. */
void am_agent_enrol(Crowd *crowd, uint32_t index, Character *character);
/* Any character's index gets an outcome, and a copy of its state to go back to. */
void am_agent_keep_state(Crowd *crowd, uint32_t index, const Character *character);
/* Carries out a command, or only shoves and carries one who has none. Meanwhile it fetches `next`,
 * which may be null. */
void am_agent_move(Crowd *crowd, uint32_t index, Character *character, const Character *next);
/* Takes that back. */
void am_agent_undo(Crowd *crowd, uint32_t index, Character *character);
/* Widens the box in which the others look for it, to hold its path from base to end. */
void am_agent_show_path(Crowd *crowd, Agent *agent, double stray);
/* That may have left its leaf. This mends it, and is not for several threads at once. */
static inline void refit_leaf(Crowd *crowd, Outcome *outcome) {
    if (!outcome->left_leaf) return;
    Roster *roster = crowd->world->roster;
    am_neighbours_move_leaf(roster, character_in(roster, outcome->slot),
                            *box_at(roster, outcome->slot));
    outcome->left_leaf = false;
}

/* contest.c. Sets `contested` in the outcomes. */
void am_crowd_find_contested(Crowd *crowd);

/* links.c. Fills `linked`: the contested in the order of keys, then those whom they draw in. */
amble_status am_crowd_link(Crowd *crowd);

/* measure.c. Shapes a link from how the two lie at their starts. An overlap makes the agent
 * pressed. */
void am_link_measure(const Crowd *crowd, Agent *agent, const Blocker *other, Separation apart,
                     Link *link);

/* order.c. Fills `ordered` with the agents of `linked` that `takes_part`, each after the
 * neighbours that it waits for. Where they wait in a circle, keys decide. */
typedef Agent *WaitsFor(const Agent *agent, const Link *link);
void am_crowd_order(Crowd *crowd, bool (*takes_part)(const Agent *), WaitsFor *waits_for);

/* With `spare` for room, since qsort may allocate. */
void am_sort_agents(Agent **items, Agent **spare, uint32_t count,
                    bool (*precedes)(const Agent *, const Agent *));

/* shove.c. */
void am_crowd_shove(Crowd *crowd);

/* turns.c. */
amble_status am_crowd_take_turns(Crowd *crowd);

/* report.c. */
amble_status am_crowd_report(Crowd *crowd);

#endif
