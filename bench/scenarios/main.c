/* amble-scenarios: measures what each feature costs, beside the target that it is held to. */
#include <stdio.h>
#include <string.h>

#include "scenarios/report.h"
#include "scenarios/scenarios.h"

static const struct Scenario {
    const char *name;
    void (*run)(void);
    const char *about;
} SCENARIOS[] = {
    {"shapes", scenario_shapes, "obstacles of each kind of shape, against boxes"},
    {"methods", scenario_methods, "each method, and the walker, against the default mover"},
    {"history", scenario_history,
     "the mover against release 1.0; the walker against before its moves"},
    {"box", scenario_box, "the box body against the capsule"},
    {"turned", scenario_turned, "+Z up, and a level that is turned, against +Y up"},
    {"idle", scenario_idle, "standing against walking"},
    {"moving", scenario_moving, "with 1000 colliders moving far away, against without"},
    {"heightfield", scenario_heightfield, "a height field against the same surface as a mesh"},
    {"voxels", scenario_voxels, "a box on voxels against a capsule on the same surface as a mesh"},
    {"voxel-memory", scenario_voxel_memory, "rolling terrain of 1024 x 1024 x 256 cells"},
    {"planar", scenario_planar, "2D against the same scenes in 3D"},
    {"solid", scenario_solid, "10,000 solid characters against 100; 1,000 at a door"},
    {"crowd", scenario_crowd, "100,000 characters on a million triangles; threads; memory"},
    {"mesh-memory", scenario_mesh_memory, "bytes a triangle, tree included"},
    {"build", scenario_build, "building meshes of up to 10 million triangles, against Jolt"},
    {"tail", scenario_tail, "the 99.9th-percentile and worst move, against Jolt"},
    {"corner", scenario_corner, "a corner meshed in 1 cm triangles, against Jolt"},
    {"hitches", scenario_hitches, "the worst ticks that a game can meet"},
};

static bool quick;

size_t scaled(size_t amount) { return quick ? (amount + 9) / 10 : amount; }

static void print_usage(void) {
    puts("usage: amble-scenarios [--quick] [NAME]...\n"
         "Runs the named scenarios, or all. The exit status is 1 if a target is missed.\n"
         "  --quick       a tenth of the work, to see that it runs; the status is then 0");
    for (size_t i = 0; i < COUNT(SCENARIOS); i++)
        printf("  %-13s %s\n", SCENARIOS[i].name, SCENARIOS[i].about);
}

static size_t scenario_named(const char *name) {
    for (size_t i = 0; i < COUNT(SCENARIOS); i++)
        if (strcmp(name, SCENARIOS[i].name) == 0) return i;
    die("there is no scenario '%s': --help lists them", name);
}

int main(int argc, char **argv) {
    bool chosen[COUNT(SCENARIOS)] = {false}, all = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage();
            return 0;
        }
        if (strcmp(argv[i], "--quick") == 0) {
            quick = true;
        } else {
            chosen[scenario_named(argv[i])] = true;
            all = false;
        }
    }
    if (quick) fputs("--quick: sizes are a tenth of what the rows say\n", stderr);
    if (!peer_jolt()) fputs("Jolt is not installed: its rows and targets are skipped\n", stderr);
    for (size_t i = 0; i < COUNT(SCENARIOS); i++) {
        if (!all && !chosen[i]) continue;
        report_begin(SCENARIOS[i].name);
        SCENARIOS[i].run();
    }
    return targets_missed() > 0 && !quick;
}
