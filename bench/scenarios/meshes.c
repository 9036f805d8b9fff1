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

/* At the peak of building it. */
static void report_bytes(const char *what, Level level) {
    Herd *herd = herd_new(DRIVE_MOVER);
    size_t before = herd->bytes;
    level_shape(&level, herd->world);
    report_figure(what, (double)(herd->most_bytes - before) / (double)level.triangle_count, "bytes",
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

/* In ns a triangle, for the quickest of some builds. */
static double time_builds(const Peer *peer, const Level *level, int runs) {
    double least = INFINITY;
    for (int run = 0; run < runs; run++) {
        void *self = peer->create(0);
        double start = cpu_seconds();
        peer->build(self, level);
        least = fmin(least, cpu_seconds() - start);
        peer->destroy(self);
    }
    return 1e9 * least / (double)level->triangle_count;
}

static double report_build(size_t triangles, int runs) {
    Level level = hills_of(triangles);
    double ours = time_builds(peer_amble(), &level, runs);
    char what[80];
    snprintf(what, sizeof what, "a triangle of %zu%s", level.triangle_count,
             peer_jolt() ? ", against Jolt" : "");
    if (peer_jolt())
        report_ratio(what, ours, time_builds(peer_jolt(), &level, runs), "ns", AT_MOST(1));
    else
        report_figure(what, ours, "ns", NO_TARGET);
    level_free(&level);
    return ours;
}

void scenario_build(void) {
    double smallest = report_build(100000, 3);
    report_build(1000000, 3);
    double largest = report_build(10000000, 3);
    report_ratio("a triangle of the largest, against the smallest", largest, smallest, "ns",
                 AT_MOST(ABOUT_LINEAR));
}
