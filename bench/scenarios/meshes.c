/* What a mesh costs to hold and to build. */
#include <stdio.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

/* A tree's n log n alone makes a triangle 1.4 times as dear at 10 million as at 100,000. */
static const double ABOUT_LINEAR = 1.5;

static Level hills_of(size_t triangles) {
    return generate_hills((uint32_t)ceil(sqrt((double)scaled(triangles) / 2)));
}

static void report_bytes(const char *what, Level level) {
    Herd *herd = herd_new(DRIVE_MOVER);
    size_t before = herd->bytes;
    level_shape(&level, herd->world);
    report_figure(what, (double)(herd->bytes - before) / (double)level.triangle_count, "bytes",
                  AT_MOST(128));
    herd_free(herd);
    level_free(&level);
}

void scenario_mesh_memory(void) {
    report_bytes("a triangle of the city", generate_town(32));
    report_bytes("a triangle of the hills", generate_hills(128));
    report_bytes("a triangle of the rubble", generate_rubble());
    report_bytes("a triangle of 10 million", hills_of(10000000));
}

/* In ns a triangle. The system's share is that of handing over fresh pages, which a small mesh
 * gets from the heap instead. */
typedef struct BuildTime {
    double whole, own;
} BuildTime;

/* The mean of some builds, since the system's share is sampled too coarsely for a short one. */
static BuildTime time_builds(const Peer *peer, const Level *level, int runs) {
    BuildTime time = {0};
    double scale = 1e9 / (double)level->triangle_count / runs;
    for (int run = 0; run < runs; run++) {
        void *self = peer->create(0);
        double whole = cpu_seconds(), own = user_seconds();
        peer->build(self, level);
        time.whole += scale * (cpu_seconds() - whole);
        time.own += scale * (user_seconds() - own);
        peer->destroy(self);
    }
    return time;
}

static BuildTime report_build(size_t triangles, int runs) {
    Level level = generate_hills((uint32_t)ceil(sqrt((double)scaled(triangles) / 2)));
    BuildTime ours = time_builds(peer_amble(), &level, runs);
    char what[80];
    snprintf(what, sizeof what, "a triangle of %zu%s", level.triangle_count,
             peer_jolt() ? ", against Jolt" : "");
    if (peer_jolt())
        report_ratio(what, ours.whole, time_builds(peer_jolt(), &level, runs).whole, "ns",
                     AT_MOST(1));
    else
        report_figure(what, ours.whole, "ns", NO_TARGET);
    level_free(&level);
    return ours;
}

void scenario_build(void) {
    BuildTime smallest = report_build(100000, 10);
    report_build(1000000, 2);
    BuildTime largest = report_build(10000000, 1);
    report_ratio("a triangle of the largest, against the smallest", largest.whole, smallest.whole,
                 "ns", NO_TARGET);
    report_ratio("the same, less the system's page faults", largest.own, smallest.own, "ns",
                 AT_MOST(ABOUT_LINEAR));
}
