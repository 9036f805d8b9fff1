/* What a search has to tell, and the ways of telling it. */
#ifndef CLI_EXPLORE_FINDINGS_H
#define CLI_EXPLORE_FINDINGS_H

#include "explore/route.h"
#include "explore/search.h"

typedef enum FindingKind { FINDING_FALL, FINDING_TRAP, FINDING_KINDS } FindingKind;

static const char *const FINDING_NAMES[FINDING_KINDS] = {"fall", "trap"};

typedef struct Finding {
    FindingKind kind;
    size_t number; /* among its kind, from 1 */
    amble_vec3 position;
    amble_aabb extent; /* on the map */
    Run last;          /* out of the world, or into the trap */
    Route route;
    size_t outings;  /* that fell there, or failed to get out */
    bool jumped;     /* a fall that nobody managed on foot */
    uint32_t region; /* of a trap */
    bool replays;    /* its scene was played, and did the same */
} Finding;

/* Floor that hangs together, and was not reached. */
typedef struct Patch {
    amble_vec3 position;
    double area;
} Patch;

typedef struct Findings {
    Search *search;
    LIST(Finding) list; /* falls, then traps; the most often met first */
    size_t counts[FINDING_KINDS];
    double reached_area, missed_area;
    LIST(Patch) missed; /* the largest first */
} Findings;

/* Fills empty findings. Call findings_free in either case. */
bool findings_gather(Findings *findings, Search *search, Problem *problem);
void findings_free(Findings *findings);

static inline double reached_share(const Findings *findings) {
    return findings->reached_area / (findings->reached_area + findings->missed_area);
}

/* These write into the brief's folder, which must exist. A problem names the file. */

/* A scene for each finding, and one of them all, which it plays to set `replays` and to fill in the
 * routes' trails and passes. */
bool findings_write_scenes(Findings *findings, Problem *problem);
bool findings_write_map(const Findings *findings, Problem *problem);
bool findings_write_report(const Findings *findings, Problem *problem);

void findings_print(const Findings *findings, FILE *stream);

#endif
