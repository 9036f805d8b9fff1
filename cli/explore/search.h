/* The search: round after round of outings, each from the spots that have been tried least. */
#ifndef CLI_EXPLORE_SEARCH_H
#define CLI_EXPLORE_SEARCH_H

#include "explore/outing.h"

/* The falls out of the world over one small piece of the level's edge. */
typedef struct Brink {
    amble_vec3 point, void_point; /* as in an outing */
    Run run;                      /* the plainest of them: on foot if any was, and short */
    bool jumped;
    uint32_t falls;
} Brink;

typedef struct Search {
    Atlas atlas;
    LIST(Brink) brinks;
    IndexMap brink_at;
    LIST(amble_vec3) starts;
    size_t outing_count;
    uint64_t ticks;
    bool unfinished; /* it was still finding new ground at the end */
} Search;

/* Fills an empty search, drawing a progress bar on `progress` unless that is null. Call search_free
 * in either case. */
bool search_site(Search *search, const Site *site, FILE *progress, Problem *problem);

/* Whether a region has been shown to have no way out. */
bool search_is_trap(const Search *search, uint32_t region);

void search_free(Search *search);

#endif
