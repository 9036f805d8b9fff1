/* amble-soak: judges seeded random scenes, or scene files, and writes each fault as a small scene.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "judge.h"
#include "maker.h"

static const char usage[] =
    "usage: amble-soak [--ticks N] [--seed N] [--family NAME] [--scenes N] [--out FOLDER]\n"
    "                  [--variants N] [SCENE...]\n"
    "  --ticks   character-ticks to play, at least [100000000]\n"
    "  --seed    of the first world; the next ones count up [1]\n"
    "  --family  still, moving, crowds, limits or roles [the first four in turn]\n"
    "  --scenes  the most scene files to write for each kind of fault [3]\n"
    "  --out     where to write them [.]\n"
    "  SCENE     files that it wrote, to judge in place of random worlds\n"
    "  --variants  of each SCENE to judge too, with other starts, headings and methods [0]\n";

static const char *const family_names[FAMILIES] = {"still", "moving", "crowds", "limits", "roles"};
static const Family rotation[] = {FAMILY_STILL, FAMILY_MOVING, FAMILY_STILL,  FAMILY_LIMITS,
                                  FAMILY_STILL, FAMILY_MOVING, FAMILY_CROWDS, FAMILY_LIMITS};

enum { TICKS_A_PROGRESS_LINE = 5000000 };

typedef struct Options {
    uint64_t ticks, seed, scenes, variants;
    Family family; /* FAMILIES for all */
    const char *folder;
} Options;

typedef struct Tally {
    uint64_t ticks, faults[FAULT_KINDS];
} Tally;

static bool read_count(const char *text, uint64_t *count) {
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno;
}

static bool read_option(const char *name, const char *value, Options *options) {
    if (!strcmp(name, "--ticks")) return read_count(value, &options->ticks);
    if (!strcmp(name, "--seed")) return read_count(value, &options->seed);
    if (!strcmp(name, "--scenes")) return read_count(value, &options->scenes);
    if (!strcmp(name, "--variants")) return read_count(value, &options->variants);
    if (!strcmp(name, "--out")) {
        options->folder = value;
        return true;
    }
    for (options->family = 0; options->family < FAMILIES; options->family++) {
        if (!strcmp(value, family_names[options->family])) return !strcmp(name, "--family");
    }
    return false;
}

static void write_fault(const Options *options, Case whole, const char *source) {
    Case small = shrink(whole);
    const char *kind = fault_names[small.verdict.kind];
    char about[160], path[4096];
    (void)snprintf(about, sizeof about, "%s: character %d on tick %d", kind, small.player,
                   small.verdict.tick);
    (void)snprintf(path, sizeof path, "%s/%s-%s-%d.json", options->folder, kind, source,
                   whole.player);
    set_text(small.document, "about", about);
    printf("  %s %s\n", write_document(small.document, path) ? "wrote" : "could not write", path);
    json_decref(small.document);
}

/* Takes over the document. */
static bool soak(const Options *options, json_t *document, const char *source, Tally *tally) {
    Outcome outcome = {0};
    Problem problem = {0};
    bool played = judge_scene(document, &outcome, &problem);
    if (!played) fprintf(stderr, "%s: %s\n", source, problem.text);
    for (int i = 0; played && i < outcome.players; i++) {
        Verdict verdict = outcome.verdicts[i];
        if (!verdict.kind) continue;
        printf("%s: %s, character %d on tick %d\n", source, fault_names[verdict.kind], i,
               verdict.tick);
        if (++tally->faults[verdict.kind] <= options->scenes)
            write_fault(options, (Case){document, i, verdict}, source);
    }
    json_decref(document);
    uint64_t lines = tally->ticks / TICKS_A_PROGRESS_LINE;
    tally->ticks += (uint64_t)outcome.ticks * outcome.players;
    if (tally->ticks / TICKS_A_PROGRESS_LINE > lines)
        printf("%" PRIu64 " million\n", tally->ticks / 1000000);
    (void)fflush(stdout);
    return played;
}

static bool soak_seed(const Options *options, uint64_t seed, Tally *tally) {
    Family family = options->family;
    if (family == FAMILIES) family = rotation[seed % COUNT(rotation)];
    char source[48];
    (void)snprintf(source, sizeof source, "%s-%" PRIu64, family_names[family], seed);
    return soak(options, make_scene(family, seed), source, tally);
}

static bool soak_file(const Options *options, const char *path, Tally *tally) {
    json_error_t error;
    json_t *document = json_load_file(path, 0, &error);
    if (!document) fprintf(stderr, "%s: %s\n", path, error.text);
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    int stem = (int)strcspn(name, ".");
    char source[256];
    (void)snprintf(source, sizeof source, "%.*s", stem, name);
    bool played = document && soak(options, json_incref(document), source, tally);
    for (uint64_t i = 0; played && i < options->variants; i++) {
        (void)snprintf(source, sizeof source, "%.*s-v%" PRIu64, stem, name, options->seed + i);
        played = soak(options, make_variant(document, options->seed + i), source, tally);
    }
    json_decref(document);
    return played;
}

int main(int argc, char **argv) {
    Options options = {
        .ticks = 100000000, .seed = 1, .scenes = 3, .family = FAMILIES, .folder = "."};
    int first_file = 1;
    for (; first_file < argc && argv[first_file][0] == '-'; first_file += 2) {
        if (first_file + 1 < argc && read_option(argv[first_file], argv[first_file + 1], &options))
            continue;
        fputs(usage, stderr);
        return 2;
    }
    Tally tally = {0};
    for (int i = first_file; i < argc; i++) {
        if (!soak_file(&options, argv[i], &tally)) return 2;
    }
    uint64_t seed = options.seed;
    while (first_file == argc && tally.ticks < options.ticks) {
        if (!soak_seed(&options, seed++, &tally)) return 2;
    }
    if (seed != options.seed) printf("seeds %" PRIu64 " to %" PRIu64 "\n", options.seed, seed - 1);
    uint64_t total = 0;
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        if (tally.faults[kind])
            printf("%-14s %" PRIu64 "\n", fault_names[kind], tally.faults[kind]);
        total += tally.faults[kind];
    }
    printf("%" PRIu64 " faults in %" PRIu64 " character-ticks, in %.1f s\n", total, tally.ticks,
           (double)clock() / CLOCKS_PER_SEC);
    return total > 0;
}
