/* amble-compare: runs the same work in Amble, Jolt and Bullet, has the oracle judge each trace, and
 * prints a table in Markdown. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "level/generate.h"
#include "oracle/judge.h"
#include "oracle/spawns.h"

static const char USAGE[] =
    "usage: amble-compare [--fast] [--quick] [--runs N] [FOLDER | LEVEL.obj]...\n"
    "Levels are OBJ files in metres with +Y up. With none named, it generates its own.\n"
    "The exit status is 1 if Amble has a fault other than jitter, and 2 for an unusable level.\n"
    "  --fast    move at 40 m/s, not 5\n"
    "  --quick   one run of a twentieth of the ticks\n"
    "  --runs N  report the fastest of N runs [3]";

enum { MOST_PEERS = 4, AMBLE_PEERS = 2 };

typedef struct Contest {
    bool fast;
    int runs, ticks;
    const Peer *peers[MOST_PEERS]; /* Amble's mover and walker first */
    int peer_count;

    int levels;
    double log_ratio_sums[MOST_PEERS], lowest_ratios[MOST_PEERS];
    int status; /* 1 once Amble has had a fault, 2 once a level could not be used */
} Contest;

static void raise_status(Contest *contest, int status) {
    if (status > contest->status) contest->status = status;
}

static void enter(Contest *contest, const Peer *peer, const char *name) {
    if (!peer) {
        fprintf(stderr, "%s is not installed, and is skipped\n", name);
        return;
    }
    contest->lowest_ratios[contest->peer_count] = INFINITY;
    contest->peers[contest->peer_count++] = peer;
}

static void print_heading(void) {
    puts("| level | triangles | controller | ns a tick | × Amble | build, ms | travel, m "
         "| penetrations | tunnels | false ground | jitter | NaN |\n"
         "|---|--:|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
}

static void print_row(const Contest *contest, const char *peer, const Outcome *outcome,
                      double ratio, const Faults *faults) {
    printf("| %s | %.0f | %.1f | %.1f | %.1f | %ld | %ld | %ld ", peer, outcome->best_ns, ratio,
           outcome->build_ms, outcome->mean_distance, faults->penetrations, faults->tunnels,
           faults->false_ground);
    if (contest->fast)
        printf("| – | %ld |\n", faults->nans);
    else
        printf("| %ld | %ld |\n", faults->jitter, faults->nans);
    fflush(stdout);
}

/* Jitter is only reported, since following real bumps counts as it too. */
static bool has_faults(const Faults *faults) {
    return faults->nans || faults->penetrations || faults->tunnels || faults->false_ground;
}

static void race_peers(Contest *contest, const char *name, const Level *level, Grid *grid,
                       Workload *work) {
    double amble_ns = 0;
    if (contest->levels++ == 0) print_heading();
    for (int i = 0; i < contest->peer_count; i++) {
        Outcome outcome = workload_measure(work, contest->peers[i], level, contest->runs);
        Faults faults = judge(grid, work);
        if (i == 0) {
            amble_ns = outcome.best_ns;
            printf("| %s | %zu ", name, level->triangle_count);
        } else {
            printf("| | ");
        }
        if (i < AMBLE_PEERS) raise_status(contest, has_faults(&faults) || !outcome.repeatable);
        double ratio = outcome.best_ns / amble_ns;
        contest->log_ratio_sums[i] += log(ratio);
        contest->lowest_ratios[i] = fmin(contest->lowest_ratios[i], ratio);
        print_row(contest, contest->peers[i]->name, &outcome, ratio, &faults);
    }
}

/* Frees the level. */
static void race_level(Contest *contest, const char *name, Level level) {
    Grid grid = grid_make(&level);
    Vec *spawns = find_spawns(&grid, WORKLOAD_CHARACTERS);
    if (spawns) {
        Workload *work = workload_new(&level, spawns, contest->fast ? FAST_SPEED : WALK_SPEED);
        work->ticks = contest->ticks;
        race_peers(contest, name, &level, &grid, work);
        free(work);
    } else {
        fprintf(stderr, "%s: a body of 1.8 finds nowhere to stand; is it in metres, with +Y up?\n",
                name);
        raise_status(contest, 2);
    }
    free(spawns);
    grid_free(&grid);
    level_free(&level);
}

static void race_file(Contest *contest, const char *path) {
    const char *slash = strrchr(path, '/');
    Level level;
    if (level_read(path, &level))
        race_level(contest, slash ? slash + 1 : path, level);
    else
        raise_status(contest, 2);
}

static int is_obj(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension && strcasecmp(extension, ".obj") == 0;
}

static void race_path(Contest *contest, const char *path) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_obj, alphasort);
    if (count < 0 && errno == ENOTDIR) {
        race_file(contest, path);
        return;
    }
    if (count <= 0) die("%s: %s", path, count ? strerror(errno) : "it holds no OBJ files");
    for (int i = 0; i < count; i++) {
        size_t size = strlen(path) + strlen(entries[i]->d_name) + 2;
        char *file = new_array(size, 1);
        snprintf(file, size, "%s/%s", path, entries[i]->d_name);
        race_file(contest, file);
        free(file);
        free(entries[i]);
    }
    free((void *)entries);
}

static void race_generated(Contest *contest) {
    race_level(contest, "town", generate_town(6));
    race_level(contest, "hills", generate_hills(128));
    race_level(contest, "rubble", generate_rubble());
    race_level(contest, "city", generate_town(32));
}

static void print_summary(const Contest *contest) {
    for (int i = 1; i < contest->peer_count && contest->levels > 0; i++)
        printf("\nAt %.0f m/s amble_move is %.1f× as fast as %s (geometric mean; lowest %.1f×).\n",
               contest->fast ? FAST_SPEED : WALK_SPEED,
               exp(contest->log_ratio_sums[i] / contest->levels), contest->peers[i]->name,
               contest->lowest_ratios[i]);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) return puts(USAGE) < 0;
    Contest contest = {.runs = 3, .ticks = WORKLOAD_TICKS};
    int paths = 0; /* gathered at the front of argv */
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--fast") == 0) {
            contest.fast = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            contest.runs = 1;
            contest.ticks = WORKLOAD_TICKS / 20;
        } else if (strcmp(argv[i], "--runs") == 0 && i + 1 < argc) {
            contest.runs = parse_count("--runs", argv[++i]);
        } else if (argv[i][0] == '-') {
            die("%s", USAGE);
        } else {
            argv[paths++] = argv[i];
        }
    }
    enter(&contest, peer_amble(), "Amble");
    enter(&contest, peer_amble_walker(), "Amble");
    enter(&contest, peer_jolt(), "Jolt");
    enter(&contest, peer_bullet(), "Bullet");
    if (paths == 0) race_generated(&contest);
    for (int i = 0; i < paths; i++) race_path(&contest, argv[i]);
    print_summary(&contest);
    return contest.status;
}
