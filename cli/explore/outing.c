#include "explore/outing.h"

#include "base/random.h"

enum {
    SHORTEST_STRIDE = OUTING_TICKS / (MOST_STRIDES - 1),
    LONGEST_STRIDE = 2 * TICKS_A_SECOND,
    LONGEST_DROP = 20 * TICKS_A_SECOND,
    MOST_TICKS = OUTING_TICKS + LONGEST_DROP,
    STILL_TICKS = 10 /* longer than the top of any jump */
};

static const amble_error NO_MEMORY = {AMBLE_ERROR_NO_MEMORY, "", "out of memory"};

amble_vec3 outing_heading(const Site *site, double turns) {
    double angle = 2 * AMBLE_PI * turns;
    amble_vec3 heading = {round(amble_cos(angle) * 1000) / 1000, 0,
                          round(amble_sin(angle) * 1000) / 1000};
    return plus(to_world(site, heading), (amble_vec3){0, 0, 0}); /* the sum has no -0 */
}

size_t outing_strides(const Site *site, uint64_t seed, Stride strides[MOST_STRIDES]) {
    size_t count = 0;
    uint32_t left = seed == STAND_STILL ? 0 : OUTING_TICKS;
    bool jumpy = draw_share(&seed) < 0.5 && site->brief->settings.jump_speed > 0;
    for (; left; count++) {
        uint32_t ticks = SHORTEST_STRIDE + draw_bits(&seed) % (LONGEST_STRIDE - SHORTEST_STRIDE);
        strides[count] = (Stride){.ticks = ticks < left ? ticks : left};
        strides[count].input.wish = outing_heading(site, draw_share(&seed));
        strides[count].input.jump = jumpy && draw_share(&seed) < 0.6;
        left -= strides[count].ticks;
    }
    strides[count] = (Stride){.ticks = LONGEST_DROP};
    return count + 1;
}

/* One outing under way. */
typedef struct Runner {
    const Atlas *atlas;
    Outing *outing;
    uint64_t spot_key;
    bool flew; /* since its last visit */
    uint32_t still_ticks;
    amble_vec3 path[MOST_TICKS + 1];
} Runner;

/* Walking off, jumping a fence and dropping from a height through one gap all share a brink. */
static amble_vec3 find_brink(const Runner *runner) {
    const Site *site = runner->atlas->site;
    for (uint32_t tick = runner->outing->route.ticks; tick-- > 0;) {
        amble_vec3 feet = runner->path[tick];
        double drop = to_map(site, feet).y - site->bounds.min.y + site->brief->settings.radius;
        if (drop <= 0) continue;
        amble_hit below = {0};
        amble_raycast(site->world, feet, times(site->brief->up, -drop), NULL, &below);
        if (below.hit) return below.point;
    }
    /* It started on the very edge, with its axis already over the drop. */
    amble_hit edge = {0};
    amble_closest_point(site->world, runner->path[0], site->brief->settings.height, NULL, &edge);
    return edge.hit ? edge.point : runner->path[0];
}

static void note_footing(Runner *runner, amble_vec3 position) {
    Outing *outing = runner->outing;
    uint64_t key = spot_key(runner->atlas, position);
    if (key != runner->spot_key &&
        !LIST_ADD(outing->visits, (Visit){position, outing->route.ticks, !runner->flew})) {
        outing->status = &NO_MEMORY;
    }
    runner->spot_key = key;
    runner->flew = outing->jumped = false;
}

/* Returns whether the outing goes on. */
static bool take_tick(Runner *runner, const amble_input *input, bool resting) {
    const Site *site = runner->atlas->site;
    const amble_settings *body = &site->brief->settings;
    Outing *outing = runner->outing;
    amble_walk_result walk;
    outing->status = amble_walk(site->world, outing->character, input, 1.0 / TICKS_A_SECOND, &walk);
    if (outing->status) return false;
    amble_vec3 position = walk.move.position;
    /* A body that is wedged hangs still, whether or not that counts as ground. */
    bool still = length(minus(position, runner->path[outing->route.ticks])) < body->skin / 100;
    runner->still_ticks = still ? runner->still_ticks + 1 : 0;
    bool wedged = resting && runner->still_ticks > STILL_TICKS;
    outing->route.to = runner->path[++outing->route.ticks] = position;
    outing->jumped |= walk.jumped;
    if (walk.move.grounded || wedged) {
        note_footing(runner, position);
        return !resting && !outing->status;
    }
    runner->flew = true;
    outing->fell = to_map(site, position).y < site->bounds.min.y - 2 * body->height;
    if (outing->fell) outing->brink = find_brink(runner);
    return !outing->fell;
}

static void play_outing(const Atlas *atlas, Outing *outing) {
    Runner runner = {.atlas = atlas, .outing = outing, .path = {outing->route.from}};
    Stride strides[MOST_STRIDES];
    size_t count = outing_strides(atlas->site, outing->route.seed, strides);
    outing->route.ticks = 0;
    outing->visits.count = 0;
    outing->fell = outing->jumped = false;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t tick = 0; tick < strides[i].ticks; tick++) {
            if (!take_tick(&runner, &strides[i].input, i == count - 1)) return;
        }
    }
}

typedef struct Batch {
    const Atlas *atlas;
    Outing *outings;
} Batch;

static void play_share(void *work, size_t begin, size_t end) {
    const Batch *batch = work;
    for (size_t i = begin; i < end; i++) play_outing(batch->atlas, &batch->outings[i]);
}

bool outings_play(const Atlas *atlas, Outing *outings, size_t count, const amble_jobs *jobs,
                  Problem *problem) {
    const Site *site = atlas->site;
    amble_character_def def = amble_character_defaults();
    def.up = site->brief->up;
    def.settings = site->brief->settings;
    amble_status status = AMBLE_OK;
    size_t made = 0;
    while (made < count && !status) {
        def.position = outings[made].route.from;
        status = amble_character_create(site->world, &def, &outings[made].character);
        made += !status;
    }
    if (!status) jobs->parallel_for(jobs->context, play_share, &(Batch){atlas, outings}, count);
    for (size_t i = 0; i < made; i++) {
        amble_character_destroy(site->world, outings[i].character);
        if (!status) status = outings[i].status;
    }
    return !status || problem_set(problem, "%s", status->message);
}
