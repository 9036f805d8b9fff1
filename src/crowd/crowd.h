/* One call that moves characters: a crowd, or one solid character as a crowd of one.
 *
 * 1. Everyone tries its move against the world alone, on the host's threads (agent.c).
 * 2. Those whose moves could meet are linked (links.c). All others have arrived.
 * 3. Those who give way get their shoves (shove.c).
 * 4. The linked move again, one at a time and among the others' real shapes: carriers before
 *    riders, and leaders before followers (turns.c).
 *
 * Steps 2 to 4 go by keys, so neither the order of the list nor threads can matter. */
#ifndef AM_CROWD_CROWD_H
#define AM_CROWD_CROWD_H

#include <amble/crowd.h>

#include "character/neighbours.h"
#include "character/solid.h"

/* Beyond the list, one call shoves or carries at most so many. Any others are obstacles. */
enum { MOST_UNLISTED = 64 };

/* A packed crowd has six neighbours; a heap keeps the nearest. */
enum { MOST_LINKS = 12 };

/* How one command went. */
typedef struct Outcome {
    amble_status status;
    bool moved; /* it has a finished move that a failure must take back */
    bool solid;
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
    Solid solid;                /* first, so that a character's `solid` leads here */
    const Stance *first_stance; /* before the tick */

    /* What its last move makes of the same fields of `solid`, once no thread is reading them. */
    const Stance *moved_stance;
    Vec3 moved_velocity;
    Aabb moved_box;

    /* The character's own: those of a large crowd are slow to fetch. */
    double skin;
    uint32_t slot, leaf;

    double stray;      /* how far that move may have left the line from base to end */
    Vec3 wish;         /* the horizontal part of that line */
    Vec3 plan;         /* the same, with what the others do to it */
    Vec3 aim;          /* the direction that its command asks for */
    uint64_t strength; /* which decides a contest */
    double range;      /* the longest shove that may reach it */
    Agent *first_rider, *next_rider;
    uint32_t first_link, link_count;
    uint32_t links_seen; /* by the ordering that is in progress */
    uint8_t visit;       /* the last ordering that has reached it */
    bool was_carried;    /* by an earlier call of this tick */
    bool overlaps;       /* its last move said so */
    bool contested;      /* its first move cannot stand */
    bool linked;
    bool forced; /* nothing holds it back: it is placed, or a collider pushes it */
    bool
        pressed; /* it is forced or in a heap, or is shoved by such a one. Anyone gives way to it */
    bool near_press; /* a chain of links leads to such a one */
    bool queued;     /* to be settled */
    bool settled;    /* its plan is final */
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
    amble_state *before;
    Outcome *outcomes;
    Agent *agents;
    uint32_t agent_count;
    Agents linked, ordered, path;
    Link *links;
    uint32_t link_count;
    uint8_t visit;
    bool has_shoves; /* one of the linked is pushable or pressed */
} Crowd;

static inline Agent *agent_of(const Character *character) { return (Agent *)character->solid; }

static inline uint32_t index_of(const Crowd *crowd, const Agent *agent) {
    return (uint32_t)(agent - crowd->agents);
}

static inline Link *links_of(const Crowd *crowd, const Agent *agent) {
    return crowd->links + agent->first_link;
}

/* How far one in a heap goes in a tick: enough to part two that are on one spot. */
static inline double longest_spread(const Agent *agent) {
    return agent->solid.character->body.radius + agent->skin;
}

static inline void agents_add(Agents *list, Agent *agent) { list->items[list->count++] = agent; }

/* step.c. Moves checked commands, or nobody. */
amble_status am_crowd_run(Crowd *crowd);
/* Runs a task of the crowd on the host's jobs, or here if that is not worth it. */
void am_crowd_share_out(Crowd *crowd, amble_task *task, uint32_t count);

/* Starts to fetch the agents that come a little later in a list of `count`. */
void am_crowd_fetch_ahead(const Crowd *crowd, Agent *const *agents, size_t count, bool to_move);

/* agent.c. Makes a solid character the agent at an index, as it stands. */
void am_agent_enrol(Crowd *crowd, uint32_t index, Character *character);
/* Carries out a command, or only shoves and carries one who has none. If it has moved before, it
 * starts over. */
void am_agent_move(Crowd *crowd, uint32_t index, Character *character);
/* Takes that back. */
void am_agent_undo(Crowd *crowd, uint32_t index, Character *character);
/* Lets the others see where its move has taken it. Not for several threads at once. */
void am_agent_publish(Crowd *crowd, Agent *agent);

/* links.c. Fills `linked`, in the order of keys. */
amble_status am_crowd_link(Crowd *crowd);

/* measure.c. Shapes a link from how the two lie at their starts. An overlap makes the agent
 * pressed. */
void am_link_measure(const Crowd *crowd, Agent *agent, const Solid *other, Separation apart,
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
