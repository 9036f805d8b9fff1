/* amble-soak: plays seeded random worlds, and writes each fault out as a small scene file. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "judge.h"

static const char usage[] =
    "usage: amble-soak [--ticks N] [--seed N] [--family NAME] [--scenes N] [--out FOLDER]\n"
    "  --ticks   character-ticks to play, at least [100000000]\n"
    "  --seed    of the first world; the next ones count up [1]\n"
    "  --family  still, moving, crowds, limits or roles [the first four in turn]\n"
    "  --scenes  the most scene files to write for each kind of fault [3]\n"
    "  --out     where to write them [.]\n";

static const char *const family_names[FAMILIES] = {"still", "moving", "crowds", "limits", "roles"};
static const Family rotation[] = {FAMILY_STILL, FAMILY_MOVING, FAMILY_STILL,  FAMILY_LIMITS,
                                  FAMILY_STILL, FAMILY_MOVING, FAMILY_CROWDS, FAMILY_LIMITS};

enum { TICKS_A_PROGRESS_LINE = 5000000 };

typedef struct Options {
    uint64_t ticks, seed, scenes;
    Family family; /* FAMILIES for all */
    const char *folder;
} Options;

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
    if (!strcmp(name, "--out")) {
        options->folder = value;
        return true;
    }
    for (options->family = 0; options->family < FAMILIES; options->family++) {
        if (!strcmp(value, family_names[options->family])) return !strcmp(name, "--family");
    }
    return false;
}

static void write_fault(const Options *options, const Scenario *scenario, Family family,
                        uint64_t seed, int player, Verdict verdict) {
    static Scenario small;
    small = *scenario;
    int index = shrink(&small, player, verdict);
    char about[160], path[4096];
    (void)snprintf(about, sizeof about,
                   "%s: character %d on tick %d; from --family %s --seed %" PRIu64,
                   fault_names[verdict.kind], index, small.ticks, family_names[family], seed);
    (void)snprintf(path, sizeof path, "%s/%s-%s-%" PRIu64 "-%d.json", options->folder,
                   fault_names[verdict.kind], family_names[family], seed, player);
    printf("%s\n  %s %s\n", about, write_scene(&small, about, path) ? "wrote" : "could not write",
           path);
}

static uint64_t soak(const Options *options, uint64_t faults[FAULT_KINDS]) {
    static Scenario scenario;
    uint64_t ticks = 0;
    for (uint64_t seed = options->seed; ticks < options->ticks; seed++) {
        Family family = options->family;
        if (family == FAMILIES) family = rotation[seed % COUNT(rotation)];
        make_scenario(&scenario, family, seed);
        Verdict verdicts[MOST_PLAYERS];
        play(&scenario, verdicts, NULL);
        for (int i = 0; i < scenario.player_count; i++) {
            if (!verdicts[i].kind || ++faults[verdicts[i].kind] > options->scenes) continue;
            write_fault(options, &scenario, family, seed, i, verdicts[i]);
        }
        uint64_t lines = ticks / TICKS_A_PROGRESS_LINE;
        ticks += (uint64_t)scenario.ticks * scenario.player_count;
        if (ticks / TICKS_A_PROGRESS_LINE > lines) printf("%" PRIu64 " million\n", ticks / 1000000);
        (void)fflush(stdout);
    }
    return ticks;
}

int main(int argc, char **argv) {
    Options options = {
        .ticks = 100000000, .seed = 1, .scenes = 3, .family = FAMILIES, .folder = "."};
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 < argc && read_option(argv[i], argv[i + 1], &options)) continue;
        fputs(usage, stderr);
        return 2;
    }
    uint64_t faults[FAULT_KINDS] = {0}, total = 0;
    uint64_t ticks = soak(&options, faults);
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        if (faults[kind]) printf("%-14s %" PRIu64 "\n", fault_names[kind], faults[kind]);
        total += faults[kind];
    }
    printf("%" PRIu64 " faults in %" PRIu64 " character-ticks, in %.1f s\n", total, ticks,
           (double)clock() / CLOCKS_PER_SEC);
    return total > 0;
}
