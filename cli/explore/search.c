#include "explore/search.h"

#include <amble/pool.h>
#include <stdlib.h>

#include "base/random.h"

enum {
    FEWEST_SURVEY_ROUNDS = 4,
    SPOTS_A_SURVEY_OUTING = 4, /* with fewer outings, a large floor is left in pieces */
    MOST_STRAYS = 16,
    MOST_ESCAPE_ROUNDS = 16,
    TRIES_A_TRAP = 400, /* outings that must all fail to leave it */
    TRIES_A_TRAP_SPOT = 6,
    VISITS_A_LAUNCH = 4 /* starting from a spot tells as much as passing it this often */
};

typedef struct Candidate {
    uint64_t rank; /* the lowest go first */
    uint32_t spot;
} Candidate;

typedef struct Searcher {
    Search *search;
    Atlas *atlas;
    const Brief *brief;
    const amble_jobs *jobs;
    Outing *outings;
    LIST(Candidate) candidates;
    uint32_t strays[MOST_STRAYS]; /* the first spots from which outings left the atlas */
    size_t stray_count;
    uint64_t seed;
    bool surveying;
    FILE *progress;
    Problem *problem;
} Searcher;

static void show_progress(const Searcher *searcher, const char *stage, size_t done, size_t total) {
    enum { BAR = 24 };
    if (!searcher->progress) return;
    const Atlas *atlas = searcher->atlas;
    fprintf(searcher->progress, "\r%-16s [%-*.*s] %.0f square units reached\x1b[K", stage, BAR,
            (int)(BAR * done / total), "########################",
            atlas->reached_count * atlas->width * atlas->width);
    fflush(searcher->progress);
}

static void reach(Atlas *atlas, uint32_t place, Run run) {
    Spot *spot = &atlas->spots.items[place];
    spot->visits++;
    if (spot->found_as) return;
    spot->found_as = ++atlas->reached_count;
    spot->position = run.to;
    spot->arrival = run;
}

static bool record_fall(Search *search, const Outing *outing) {
    uint64_t key = spot_key(&search->atlas, outing->brink);
    uint32_t place = index_map_find(&search->brink_at, key);
    Brink fall = {outing->brink, outing->void_point, outing->run, outing->jumped, 1};
    if (place == NOWHERE) {
        return index_map_add(&search->brink_at, key, search->brinks.count) &&
               LIST_ADD(search->brinks, fall);
    }
    Brink *brink = &search->brinks.items[place];
    fall.falls += brink->falls;
    brink->falls = fall.falls;
    if (fall.jumped == brink->jumped ? fall.run.ticks < brink->run.ticks : brink->jumped)
        *brink = fall;
    return true;
}

static bool record(Searcher *searcher, const Outing *outing) {
    Atlas *atlas = searcher->atlas;
    uint32_t last = outing->run.spot;
    for (size_t i = 0; i < outing->visits.count; i++) {
        const Visit *visit = &outing->visits.items[i];
        uint32_t place = atlas_spot(atlas, visit->position);
        if (place == NOWHERE || !atlas_link(atlas, last, place, visit->walked)) return false;
        /* A survey is short, so it takes for granted that a walk can be walked back. */
        if (searcher->surveying && visit->walked && !atlas_link(atlas, place, last, true))
            return false;
        Run arrival = outing->run;
        arrival.ticks = visit->tick;
        arrival.to = visit->position;
        reach(atlas, place, arrival);
        last = place;
    }
    if (searcher->surveying) return true;
    searcher->search->outing_count++;
    searcher->search->ticks += outing->run.ticks;
    atlas->spots.items[last].falls += outing->fell || outing->strayed;
    if (outing->strayed && searcher->stray_count < MOST_STRAYS)
        searcher->strays[searcher->stray_count++] = last;
    return !outing->fell || record_fall(searcher->search, outing);
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->spot > b->spot) - (a->spot < b->spot);
}

static bool has_no_known_exit(const Atlas *atlas, uint32_t number) {
    const Region *region = &atlas->regions.items[number];
    return !region->has_exit && !region->falls && !region->has_start &&
           number != atlas->largest_region;
}

bool search_is_trap(const Search *search, uint32_t region) {
    const Region *facts = &search->atlas.regions.items[region];
    return has_no_known_exit(&search->atlas, region) && facts->launches >= TRIES_A_TRAP &&
           facts->fewest_launches >= TRIES_A_TRAP_SPOT;
}

/* Each says how many outings a spot should get this round, at most. */
typedef size_t Demand(const Searcher *searcher, const Spot *spot);

static size_t survey_demand(const Searcher *searcher, const Spot *spot) {
    return spot->merit > 0 ? searcher->brief->characters : 0;
}

static size_t roaming_demand(const Searcher *searcher, const Spot *spot) {
    return spot->found_as ? searcher->brief->characters : 0;
}

static size_t escape_demand(const Searcher *searcher, const Spot *spot) {
    if (!spot->found_as || !has_no_known_exit(searcher->atlas, spot->region) ||
        search_is_trap(searcher->search, spot->region)) {
        return 0;
    }
    /* Most suspects are merely untried, so effort doubles only while they hold. */
    size_t enough = TRIES_A_TRAP / searcher->atlas->regions.items[spot->region].spots + 1;
    size_t doubled = spot->launches + TRIES_A_TRAP_SPOT;
    return doubled < enough || enough < TRIES_A_TRAP_SPOT ? doubled : enough;
}

static bool choose_candidates(Searcher *searcher, Demand *demand) {
    const Atlas *atlas = searcher->atlas;
    searcher->candidates.count = 0;
    if (!LIST_RESERVE(searcher->candidates, atlas->spots.count + 1)) return false;
    for (uint32_t i = 0; i < atlas->spots.count; i++) {
        const Spot *spot = &atlas->spots.items[i];
        if (!demand(searcher, spot)) continue;
        uint64_t tried = (uint64_t)spot->launches * VISITS_A_LAUNCH + spot->visits;
        uint64_t rank = tried << 24 | draw_bits(&searcher->seed) >> 40;
        searcher->candidates.items[searcher->candidates.count++] = (Candidate){rank, i};
    }
    qsort(searcher->candidates.items, searcher->candidates.count, sizeof(Candidate),
          compare_candidates);
    return true;
}

/* Deals outings to the candidates in turn, and returns how many were dealt. */
static size_t deal_outings(Searcher *searcher, Demand *demand) {
    Atlas *atlas = searcher->atlas;
    size_t count = 0;
    for (size_t turn = 0, before = SIZE_MAX; count != before; turn++) {
        before = count;
        for (size_t i = 0; i < searcher->candidates.count && count < searcher->brief->characters;
             i++) {
            uint32_t place = searcher->candidates.items[i].spot;
            const Spot *spot = &atlas->spots.items[place];
            if (turn >= demand(searcher, spot)) continue;
            Outing *outing = &searcher->outings[count++];
            outing->run = (Run){
                .spot = place, .from = spot->position, .seed = draw_bits(&searcher->seed) | 1};
        }
    }
    return count;
}

static bool play_round(Searcher *searcher, Demand *demand) {
    Atlas *atlas = searcher->atlas;
    if (!choose_candidates(searcher, demand)) return problem_no_memory(searcher->problem);
    size_t count = deal_outings(searcher, demand);
    if (!outings_play(atlas, searcher->outings, count, searcher->jobs, searcher->problem))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Outing *outing = &searcher->outings[i];
        atlas->spots.items[outing->run.spot].launches++;
        reach(atlas, outing->run.spot, (Run){.to = outing->run.from});
        if (!record(searcher, outing)) return problem_no_memory(searcher->problem);
    }
    return true;
}

static bool find_regions(Searcher *searcher) {
    return atlas_find_regions(searcher->atlas) || problem_no_memory(searcher->problem);
}

static bool add_start(Searcher *searcher, amble_vec3 position) {
    uint32_t place = atlas_spot(searcher->atlas, position);
    if (place == NOWHERE || !LIST_ADD(searcher->search->starts, position)) {
        return problem_no_memory(searcher->problem);
    }
    reach(searcher->atlas, place, (Run){.to = position});
    searcher->atlas->spots.items[place].is_start = true;
    return true;
}

static bool drop_in(Searcher *searcher, amble_vec3 start) {
    Outing *outing = searcher->outings;
    outing->run = (Run){.from = times(start, searcher->brief->scale)};
    if (!outings_play(searcher->atlas, outing, 1, searcher->jobs, searcher->problem)) return false;
    if (outing->visits.count) return add_start(searcher, outing->run.to);
    return problem_set(searcher->problem, "--start %g,%g,%g has no floor under it", start.x,
                       start.y, start.z);
}

static size_t roaming_rounds(const Brief *brief) {
    return (size_t)ceil(brief->seconds * TICKS_A_SECOND / OUTING_TICKS);
}

static size_t survey_rounds(const Searcher *searcher) {
    size_t needed =
        searcher->atlas->spots.count / SPOTS_A_SURVEY_OUTING / searcher->brief->characters;
    size_t most = roaming_rounds(searcher->brief);
    return FEWEST_SURVEY_ROUNDS + (needed < most ? needed : most);
}

/* With no start given, outings from every floor show which part of the level is the main one. */
static bool survey(Searcher *searcher) {
    Atlas *atlas = searcher->atlas;

    searcher->surveying = true;
    size_t rounds = survey_rounds(searcher);
    for (size_t round = 0; round < rounds; round++) {
        show_progress(searcher, "Finding a start", round, rounds);
        if (!play_round(searcher, survey_demand)) return false;
    }
    searcher->surveying = false;
    if (!find_regions(searcher)) return false;
    if (atlas->regions.count == 0) {
        return problem_set(searcher->problem, "the body finds no floor with room to stand: check "
                                              "--up, --scale and the body's size");
    }
    amble_vec3 start = atlas_guess_start(atlas);
    atlas_forget_visits(atlas);
    return add_start(searcher, start);
}

static bool roam(Searcher *searcher) {
    size_t rounds = roaming_rounds(searcher->brief);
    for (size_t round = 0; round < rounds; round++) {
        show_progress(searcher, "Exploring", round, rounds);
        uint32_t before = searcher->atlas->reached_count;
        if (!play_round(searcher, roaming_demand)) return false;
        searcher->search->unfinished = searcher->atlas->reached_count > before + before / 100;
    }
    return true;
}

/* Outings are too short to cross a large backdrop, so one character runs straight for its edge. */
static bool cross_backdrop(Searcher *searcher) {
    const Site *site = searcher->atlas->site;
    Outing *outing = searcher->outings;
    amble_vec3 middle = to_world(site, times(plus(site->focus.min, site->focus.max), 0.5));
    double ticks =
        length(size_of(site->bounds)) / searcher->brief->settings.walk_speed * TICKS_A_SECOND;
    for (size_t i = 0; i < searcher->stray_count; i++) {
        amble_vec3 from = searcher->atlas->spots.items[searcher->strays[i]].position;
        outing->run = (Run){.spot = searcher->strays[i],
                            .ticks = (uint32_t)fmin(ticks, 3600 * TICKS_A_SECOND),
                            .from = from,
                            .heading = site_towards(site, middle, from)};
        if (!outings_play(searcher->atlas, outing, 1, searcher->jobs, searcher->problem))
            return false;
        if (outing->fell)
            return record_fall(searcher->search, outing) || problem_no_memory(searcher->problem);
    }
    return true;
}

static bool try_escapes(Searcher *searcher) {
    /* Few characters need more rounds for as many tries. */
    size_t rounds = MOST_ESCAPE_ROUNDS * (1 + TRIES_A_TRAP / searcher->brief->characters);
    for (size_t round = 0; round < rounds; round++) {
        show_progress(searcher, "Testing traps", round, rounds);
        if (!find_regions(searcher) || !play_round(searcher, escape_demand)) return false;
        if (searcher->candidates.count == 0) break;
    }
    return find_regions(searcher);
}

static bool run_stages(Searcher *searcher, const Site *site) {
    const Brief *brief = site->brief;
    show_progress(searcher, "Finding floors", 0, 1);
    if (!atlas_find_floors(searcher->atlas, site, searcher->problem)) return false;
    for (size_t i = 0; i < brief->starts.count; i++) {
        if (!drop_in(searcher, brief->starts.items[i])) return false;
    }
    return (brief->starts.count || survey(searcher)) && roam(searcher) && try_escapes(searcher) &&
           cross_backdrop(searcher) &&
           (atlas_measure(searcher->atlas) || problem_no_memory(searcher->problem));
}

bool search_site(Search *search, const Site *site, FILE *progress, Problem *problem) {
    const Brief *brief = site->brief;
    amble_pool_def def = amble_pool_defaults();
    def.threads = brief->threads;
    amble_pool *pool;
    amble_status status = amble_pool_create(&def, &pool);
    if (status) return problem_set(problem, "%s", status->message);
    Searcher searcher = {.search = search,
                         .atlas = &search->atlas,
                         .brief = brief,
                         .jobs = amble_pool_jobs(pool),
                         .outings = calloc(brief->characters, sizeof(Outing)),
                         .seed = scramble(brief->seed),
                         .progress = progress,
                         .problem = problem};
    bool searched = searcher.outings ? run_stages(&searcher, site) : problem_no_memory(problem);
    if (progress) fputs("\r\x1b[K", progress);
    for (size_t i = 0; searcher.outings && i < brief->characters; i++) {
        free(searcher.outings[i].visits.items);
    }
    free(searcher.outings);
    free(searcher.candidates.items);
    amble_pool_destroy(pool);
    return searched;
}

void search_free(Search *search) {
    atlas_free(&search->atlas);
    free(search->brinks.items);
    free(search->brink_at.slots);
    free(search->starts.items);
}
