/* The way from a start to a finding, and the places that let it through. */
#ifndef CLI_EXPLORE_ROUTE_H
#define CLI_EXPLORE_ROUTE_H

#include "explore/outing.h"

/* Where the body was, every few ticks and whenever it left the ground or landed. */
typedef struct Footprint {
    amble_vec3 position;
    bool grounded, jumped; /* the second is of the flight that it is in */
} Footprint;

typedef enum PassKind { PASS_GAP, PASS_JUMP, PASS_DROP } PassKind;

static const char *const PASS_NAMES[] = {"gap", "jump", "drop"};

/* A place where a route crosses to floor that it could not have walked to by any open way. */
typedef struct Pass {
    PassKind kind;
    amble_vec3 position;
    amble_vec3 span; /* of a gap, from side to side */
} Pass;

enum {
    MOST_PASSES = 3,
    MOST_DETOURS = 8 /* through other gaps, which are closed in their turn */
};

/* Starts out all zero. */
typedef struct Route {
    LIST(Run) runs; /* each begins at rest, within a tick's travel of where the last ended */
    LIST(Footprint) trail;
    Pass passes[MOST_PASSES]; /* the last ones, latest first */
    size_t pass_count;
    Pass other_gaps[MOST_DETOURS]; /* by which it could have gone instead */
    size_t other_count;
} Route;

/* Fills in the runs from a start that end with `last`. The atlas must have been measured. */
bool route_plan(Route *route, const Atlas *atlas, Run last, Problem *problem);

/* The next footprint at which the trail leaves a straight line; its count after the last one. */
size_t route_next_bend(const Route *route, const Site *site, size_t from);

/* Fills in the passes from the trail. The gaps that it finds are marked in the atlas's ways. */
bool route_find_passes(Route *route, Atlas *atlas, Problem *problem);

#endif
