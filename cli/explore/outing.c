#include "explore/outing.h"

#include "base/random.h"

enum {
    SHORTEST_STRIDE = OUTING_TICKS / (MOST_STRIDES - 1),
    LONGEST_STRIDE = 2 * TICKS_A_SECOND,
    LONGEST_DROP = 20 * TICKS_A_SECOND,
    PATH_TICKS = OUTING_TICKS + LONGEST_DROP + 1,
    STILL_TICKS = 10 /* longer than the top of any jump */
};

static const amble_error NO_MEMORY = {AMBLE_ERROR_NO_MEMORY, "", "out of memory"};

size_t outing_strides(const Site *site, const Run *run, Stride strides[MOST_STRIDES]) {
    size_t count = 0;
    uint64_t seed = run->seed;
    if (!seed && run->jumps) strides[count++] = (Stride){1, {.wish = run->heading, .jump = true}};
    if (!seed && run->ticks > count) {
        strides[count++] = (Stride){run->ticks - run->jumps, {.wish = run->heading}};
    }
    uint32_t left = seed ? OUTING_TICKS : 0;
    bool jumpy = draw_share(&seed) < 0.5 && site->brief->settings.jump_speed > 0;
    for (; left; count++) {
        uint32_t ticks = SHORTEST_STRIDE + draw_bits(&seed) % (LONGEST_STRIDE - SHORTEST_STRIDE);
        strides[count] = (Stride){.ticks = ticks < left ? ticks : left};
        strides[count].input.wish = site_heading(site, draw_share(&seed));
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
    amble_vec3 path[PATH_TICKS]; /* a ring of the last ticks */
} Runner;

/* Walking off, jumping a fence and dropping from a height through one gap all share a brink. */
static void find_brink(const Runner *runner) {
    const Site *site = runner->atlas->site;
    const amble_settings *body = &site->brief->settings;
    Outing *outing = runner->outing;
    uint32_t ticks = outing->run.ticks;
    uint32_t tick = ticks;
    amble_hit below = {0};
    while (tick > 0 && ticks - tick + 1 < PATH_TICKS && !below.hit) {
        amble_vec3 feet = runner->path[--tick % PATH_TICKS];
        double drop = to_map(site, feet).y - site->bounds.min.y + body->radius;
        if (drop > 0) amble_raycast(site->world, feet, times(site->brief->up, -drop), NULL, &below);
    }
    /* It may have started on the very edge, with its axis already over the drop. */
    amble_vec3 knee = plus(outing->run.from, times(site->brief->up, body->radius));
    if (!below.hit) amble_closest_point(site->world, knee, body->height, NULL, &below);
    outing->brink = below.hit ? below.point : outing->run.from;
    amble_vec3 offset;
    do {
        offset = minus(runner->path[++tick % PATH_TICKS], outing->brink);
    } while (tick < ticks && to_map(site, offset).y > -body->radius);
    outing->void_point = plus(outing->brink, in_plan(site, offset));
}

static void note_footing(Runner *runner, amble_vec3 position) {
    Outing *outing = runner->outing;
    const Site *site = runner->atlas->site;
    bool strays = runner->atlas->keeps_to_focus && !in_focus(site, to_map(site, position));
    uint64_t key = spot_key(runner->atlas, position);
    if (!strays && key != runner->spot_key &&
        !LIST_ADD(outing->visits, (Visit){position, outing->run.ticks, !runner->flew})) {
        outing->status = &NO_MEMORY;
    }
    runner->spot_key = strays ? 0 : key;
    runner->flew = strays;
    outing->strayed |= strays;
    outing->jumped = false;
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
    bool still =
        length(minus(position, runner->path[outing->run.ticks % PATH_TICKS])) < body->skin / 100;
    runner->still_ticks = still ? runner->still_ticks + 1 : 0;
    bool wedged = resting && runner->still_ticks > STILL_TICKS;
    outing->run.to = runner->path[++outing->run.ticks % PATH_TICKS] = position;
    outing->jumped |= walk.jumped;
    if (walk.move.grounded || wedged) {
        note_footing(runner, position);
        return !resting && !outing->status;
    }
    runner->flew = true;
    outing->fell = to_map(site, position).y < site->bounds.min.y - 2 * body->height;
    if (outing->fell) find_brink(runner);
    return !outing->fell;
}

static void play_outing(const Atlas *atlas, Outing *outing) {
    Runner runner = {.atlas = atlas, .outing = outing, .path = {outing->run.from}};
    Stride strides[MOST_STRIDES];
    size_t count = outing_strides(atlas->site, &outing->run, strides);
    outing->run.ticks = 0;
    outing->visits.count = 0;
    outing->fell = outing->jumped = outing->strayed = false;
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
    amble_status status = AMBLE_OK;
    size_t made = 0;
    while (made < count && !status) {
        status = site_add_body(site, outings[made].run.from, &outings[made].character);
        made += !status;
    }
    if (!status) jobs->parallel_for(jobs->context, play_share, &(Batch){atlas, outings}, count);
    for (size_t i = 0; i < made; i++) {
        amble_character_destroy(site->world, outings[i].character);
        if (!status) status = outings[i].status;
    }
    return !status || problem_set(problem, "%s", status->message);
}
