/* What a mesh costs to hold and to build. */
#include <stdio.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

/* A tree's n log n alone makes a triangle 1.4 times as dear at 10 million as at 100,000. */
static const double ABOUT_LINEAR = 1.5;

enum { BUILD_RUNS = 3, MOST_COPIES = 100 };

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

/* In ns a triangle. The copies are all kept until the last is built. */
static double time_builds(const Peer *peer, const Level *level, size_t copies) {
    void *built[MOST_COPIES];
    for (size_t i = 0; i < copies; i++) built[i] = peer->create(0);
    double start = cpu_seconds();
    for (size_t i = 0; i < copies; i++) peer->build(built[i], level);
    double seconds = cpu_seconds() - start;
    for (size_t i = 0; i < copies; i++) peer->destroy(built[i]);
    return 1e9 * seconds / (double)(copies * level->triangle_count);
}

static void report_build(const Level *level) {
    double ours = INFINITY, jolts = INFINITY;
    for (int run = 0; run < BUILD_RUNS; run++) {
        ours = fmin(ours, time_builds(peer_amble(), level, 1));
        if (peer_jolt()) jolts = fmin(jolts, time_builds(peer_jolt(), level, 1));
    }
    char what[80];
    snprintf(what, sizeof what, "a triangle of %zu%s", level->triangle_count,
             peer_jolt() ? ", against Jolt" : "");
    if (peer_jolt())
        report_ratio(what, ours, jolts, "ns", AT_MOST(1));
    else
        report_figure(what, ours, "ns", NO_TARGET);
}

/* One small mesh, built again, gets its old pages back from malloc, and a large one never does. So
 * both sides build as many triangles, and take as much new memory from the system. */
static void report_growth(const Level *small, const Level *large) {
    double one = INFINITY, many = INFINITY;
    for (int run = 0; run < BUILD_RUNS; run++) {
        one = fmin(one, time_builds(peer_amble(), large, 1));
        many = fmin(many, time_builds(peer_amble(), small, MOST_COPIES));
    }
    report_ratio("a triangle of the largest, against 100 meshes of the smallest", one, many, "ns",
                 AT_MOST(ABOUT_LINEAR));
}

void scenario_build(void) {
    Level levels[] = {hills_of(100000), hills_of(1000000), hills_of(10000000)};
    for (size_t i = 0; i < COUNT(levels); i++) report_build(&levels[i]);
    report_growth(&levels[0], &levels[2]);
    for (size_t i = 0; i < COUNT(levels); i++) level_free(&levels[i]);
}
