/* amble-bench: times Amble alone on one level, and prints one line of JSON. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

static const char USAGE[] =
    "usage: amble-bench LEVEL.obj LEVEL.spawns [--fast] [--walk] [--trace FILE] [--runs N]\n"
    "  LEVEL.spawns  256 positions of feet, as \"x y z\" on a line each\n"
    "  --fast        move at 40 m/s, not 5\n"
    "  --walk        time amble_walk, not amble_move\n"
    "  --trace FILE  write \"tick character x y z grounded teleported\" for every move\n"
    "  --runs N      report the fastest of N runs [3]";

typedef struct Options {
    const char *level, *spawns, *trace;
    bool fast, walk;
    int runs;
} Options;

static Options parse_options(int argc, char **argv) {
    if (argc < 3) die("%s", USAGE);
    Options options = {.level = argv[1], .spawns = argv[2], .runs = 3};
    for (int i = 3; i < argc; i++) {
        if (strcmp(argv[i], "--fast") == 0)
            options.fast = true;
        else if (strcmp(argv[i], "--walk") == 0)
            options.walk = true;
        else if (strcmp(argv[i], "--trace") == 0 && i + 1 < argc)
            options.trace = argv[++i];
        else if (strcmp(argv[i], "--runs") == 0 && i + 1 < argc)
            options.runs = parse_count("--runs", argv[++i]);
        else
            die("%s", USAGE);
    }
    return options;
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) die("%s: %s", path, strerror(errno));
    return file;
}

static bool read_number(FILE *file, double *number) {
    char word[64], *end;
    if (fscanf(file, "%63s", word) != 1) return false;
    *number = strtod(word, &end);
    return *end == '\0';
}

static void read_spawns(const char *path, amble_vec3 *spawns) {
    FILE *file = open_file(path, "r");
    for (int i = 0; i < WORKLOAD_CHARACTERS; i++)
        if (!read_number(file, &spawns[i].x) || !read_number(file, &spawns[i].y) ||
            !read_number(file, &spawns[i].z))
            die("%s: spawn %d of %d is not three numbers", path, i + 1, WORKLOAD_CHARACTERS);
    fclose(file);
}

static void write_trace(const Workload *work, const char *path) {
    FILE *file = open_file(path, "w");
    for (int tick = 0; tick <= work->ticks; tick++)
        for (int i = 0; i < WORKLOAD_CHARACTERS; i++) {
            const Sample *sample = &work->trace[tick][i];
            fprintf(file, "%d %d %.17g %.17g %.17g %d %d\n", tick, i, sample->feet.x,
                    sample->feet.y, sample->feet.z, sample->grounded, sample->teleported);
        }
    if (ferror(file) || fclose(file) != 0) die("%s: cannot write the trace", path);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) return puts(USAGE) < 0;
    Options options = parse_options(argc, argv);
    Level level;
    if (!level_read(options.level, &level)) return 2;
    amble_vec3 spawns[WORKLOAD_CHARACTERS];
    read_spawns(options.spawns, spawns);

    Workload *work = workload_new(&level, spawns, options.fast ? FAST_SPEED : WALK_SPEED);
    Outcome outcome = workload_measure(work, options.walk ? peer_amble_walker() : peer_amble(),
                                       &level, options.runs);
    if (options.trace) write_trace(work, options.trace);
    printf("{\"peer\":\"amble\",\"triangles\":%zu,\"fast\":%d,\"ns_per_tick\":%.1f,"
           "\"ns_worst_run\":%.1f,\"build_ms\":%.2f,\"mean_distance\":%.2f,\"grounded_share\":%.4f,"
           "\"teleports\":%d,\"repeatable\":%d,\"input_hash\":\"%08" PRIx32 "\","
           "\"trace_hash\":\"%08" PRIx32 "\"}\n",
           level.triangle_count, options.fast, outcome.best_ns, outcome.worst_ns, outcome.build_ms,
           outcome.mean_distance, outcome.grounded_share, outcome.teleports, outcome.repeatable,
           workload_input_hash(work), outcome.trace_hash);
    free(work);
    level_free(&level);
    return 0;
}
