/* How the cost of a character grows with their number. */
#include <amble/pool.h>
#include <stdlib.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

enum { MILLION_TRIANGLE_LOTS = 93 * 93, MANY = 100000 };

/* A walled floor with 4 square metres for each. */
static Herd *solid_crowd(size_t count, bool pushable) {
    const double spacing = 2;
    size_t a_side = (size_t)ceil(sqrt((double)count));
    Herd *herd = herd_new(DRIVE_CROWD);
    herd->settings.solid = true;
    herd->settings.pushable = pushable;
    herd_fence(herd, spacing * (double)a_side, true);
    Vec *spawns = new_array(count, sizeof *spawns);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / a_side, column = i % a_side;
        spawns[i] = (Vec){spacing * (column + 0.5), 0.05, spacing * (row + 0.5)};
    }
    herd_populate(herd, spawns, count);
    free(spawns);
    return herd;
}

static void place_box(Herd *herd, Vec centre, Vec half) {
    amble_shape_id box;
    must(amble_shape_box(herd->world, half, &box));
    herd_place(herd, box, amble_pose_at(centre));
}

/* Packed in front of a wall, with a door 1.2 wide at the origin. */
static Herd *crowd_at_a_door(size_t count) {
    static const Vec door = {0.3, 0, 0};
    const double spacing = 0.65;
    size_t a_side = (size_t)ceil(sqrt((double)count));
    Herd *herd = herd_new(DRIVE_CROWD);
    herd->settings.solid = herd->settings.pushable = true;
    herd->goal = &door;
    place_box(herd, (Vec){0, -1, 0}, (Vec){1000, 1, 1000});
    for (int side = -1; side <= 1; side += 2)
        place_box(herd, (Vec){0.25, 1, side * 100.6}, (Vec){0.25, 2, 100});
    Vec *spawns = new_array(count, sizeof *spawns);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / a_side, column = i % a_side;
        spawns[i] = (Vec){-spacing * (row + 1.0), 0.05, spacing * (column - a_side / 2.0)};
    }
    herd_populate(herd, spawns, count);
    free(spawns);
    return herd;
}

void scenario_solid(void) {
    report_herds("10,000 solid characters, against 100", solid_crowd(scaled(10000), false),
                 solid_crowd(100, false), AT_MOST(2));
    report_herds("1,000 pushable ones pressing on a door, against in the open",
                 crowd_at_a_door(scaled(1000)), solid_crowd(scaled(1000), true), AT_MOST(5));
}

static Herd *empty_city(const Level *city) {
    Herd *herd = herd_new(DRIVE_CROWD);
    herd_place_level(herd, city);
    return herd;
}

static amble_pool *two_threads(void) {
    amble_pool_def def = amble_pool_defaults();
    def.threads = 2;
    amble_pool *pool;
    must(amble_pool_create(&def, &pool));
    return pool;
}

/* Threads are judged by the clock on the wall, so this needs two idle cores. */
static void report_threads(Cost one, Cost two, size_t count) {
    report_ratio("one thread, against two, by the wall clock", one.wall_ns, two.wall_ns, "ns",
                 AT_LEAST(1.7));
    report_figure("all 100,000 on two threads", 1e9 / (two.wall_ns * (double)count), "ticks/s",
                  NO_TARGET);
}

void scenario_crowd(void) {
    Level city = generate_town((uint32_t)sqrt((double)scaled(MILLION_TRIANGLE_LOTS)));
    size_t count = scaled(MANY);
    Vec *spawns = level_spawns(&city, count);
    Herd *many = empty_city(&city), *threaded = empty_city(&city), *few = empty_city(&city);
    size_t bytes_when_empty = many->bytes;
    amble_pool *pool = two_threads();
    threaded->jobs = amble_pool_jobs(pool);
    herd_populate(many, spawns, count);
    herd_populate(threaded, spawns, count);
    herd_populate(few, spawns, WORKLOAD_CHARACTERS);

    Cost costs[3];
    herds_measure((Herd *[]){many, few, threaded}, 3, costs);
    report_figure("the level", 1e-6 * (double)city.triangle_count, "million triangles", NO_TARGET);
    report_costs("100,000 characters, against 256", costs[0], costs[1], AT_MOST(2.5));
    report_threads(costs[0], costs[2], count);
    report_figure("a character, with its cache",
                  (double)(many->bytes - bytes_when_empty) / (double)count, "bytes", AT_MOST(2048));
    report_figure("the same among the 256, after twenty seconds",
                  (double)(few->bytes - bytes_when_empty) / WORKLOAD_CHARACTERS, "bytes",
                  AT_MOST(2048));
    herd_free(many);
    herd_free(threaded);
    herd_free(few);
    amble_pool_destroy(pool);
    free(spawns);
    level_free(&city);
}
