/* Finding the agents whose first moves could meet another. */
#include "crowd/crowd.h"

enum { BATCH = 32 };

/* One whose box touches that of another. */
typedef struct Suspect {
    const Crowd *crowd;
    const Agent *agent;
    const Character *other;
} Suspect;

static bool is_at_peace(void *context, void *item) {
    const Suspect *suspect = context;
    const Blocker *own = &suspect->agent->blocker;
    Blocker bystander;
    const Blocker *other =
        blocker_of(suspect->crowd->world, item, suspect->agent->was_carried, &bystander);
    if (!aabb_overlaps(*box_at(suspect->crowd->world->roster, own->character->id.index),
                       other->box))
        return true;
    if (rides_on(other, own)) return false;
    if (!character_meets(own->character, item)) return true;
    Separation apart = am_separation(own, own->start, other, other->start);
    return least_gap(own, other, apart) >= -own->character->body.tolerance.clear;
}

static void judge_suspects(Suspect *suspects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Blocker *later =
            i + MOVE_LEAD < count ? suspects[i + MOVE_LEAD].other->blocker : NULL;
        if (later) prefetch_object(later, sizeof *later);
        const Crowd *crowd = suspects[i].crowd;
        const Roster *roster = crowd->world->roster;
        Outcome *outcome = outcome_of(crowd, suspects[i].agent);
        outcome->contested =
            !am_neighbours_visit(roster, suspects[i].agent->blocker.character,
                                 box_at(roster, outcome->slot), is_at_peace, &suspects[i]);
    }
}

/* Most touch nobody, which their boxes show. The rest are fetched a batch at a time. */
static void contest_share(void *work, size_t begin, size_t end) {
    const Crowd *crowd = work;
    const Roster *roster = crowd->world->roster;
    Suspect suspects[BATCH];
    uint32_t count = 0;
    for (size_t i = begin; i < end; i++) {
        const Outcome *outcome = &crowd->outcomes[i];
        if (i + PASS_LEAD < end && outcome[PASS_LEAD].solid)
            prefetch_object(neighbours_at(roster, outcome[PASS_LEAD].slot), CACHE_LINE);
        if (!outcome->solid || outcome->contested) continue;
        uint32_t other = am_neighbours_touching(roster, outcome->slot);
        if (!other) continue;
        suspects[count++] = (Suspect){crowd, &crowd->agents[i], character_in(roster, other)};
        prefetch_object(&crowd->agents[i], sizeof(Agent));
        prefetch_as_obstacle(character_in(roster, outcome->slot));
        prefetch_as_obstacle(character_in(roster, other));
        if (count < BATCH) continue;
        judge_suspects(suspects, count);
        count = 0;
    }
    judge_suspects(suspects, count);
}

void am_crowd_find_contested(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) refit_leaf(crowd, &crowd->outcomes[i]);
    am_crowd_share_out(crowd, contest_share, crowd->count);
}
