/* The worst ticks that a game can meet. Each figure is a ratio within this run; a frame is the time
 * of sorting 75,000 doubles, about 1/60 s on a desktop core. The best of three tries counts. */
#include <stdlib.h>

#include "scenarios/report.h"
#include "scenarios/scenarios.h"

enum { FRAME_NUMBERS = 75000, TRIES = 3 };

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double frame_seconds(void) {
    double *numbers = new_array(FRAME_NUMBERS, sizeof *numbers);
    double least = INFINITY;
    for (uint64_t attempt = 0, seed = 1; attempt < TRIES; attempt++) {
        for (int i = 0; i < FRAME_NUMBERS; i++) numbers[i] = draw_between(&seed, 0, 1);
        double start = cpu_seconds();
        qsort(numbers, FRAME_NUMBERS, sizeof *numbers, by_size);
        least = fmin(least, cpu_seconds() - start);
    }
    free(numbers);
    return least;
}

static Vec draw_offset(uint64_t *seed, double most) {
    double x = draw_between(seed, -most, most), y = draw_between(seed, -most, most);
    return (Vec){x, y, draw_between(seed, -most, most)};
}

static Herd *on_a_floor(void) {
    Herd *herd = herd_new(DRIVE_WALKER);
    amble_shape_id floor;
    must(amble_shape_box(herd->world, (Vec){1e4, 1, 1e4}, &floor));
    herd_place(herd, floor, amble_pose_at((Vec){0, -1, 0}));
    return herd;
}

static double timed_walk(Herd *herd, Vec wish, amble_walk_result *result) {
    must(amble_world_advance(herd->world, TICK_SECONDS));
    double start = cpu_seconds();
    must(amble_walk(herd->world, herd->commands[0].character, &(amble_input){.wish = wish},
                    TICK_SECONDS, result));
    return cpu_seconds() - start;
}

/* Frees the level. The way out may take several ticks. */
static double worst_tick_inside(Level level, amble_body_shape shape, bool must_get_out) {
    Herd *herd = on_a_floor();
    herd_place_level(herd, &level);
    level_free(&level);
    herd->settings.shape = shape;
    herd_populate(herd, &(Vec){0.5, 0.01, 0.1}, 1);
    amble_walk_result result;
    double worst = 0;
    for (int tick = 0; tick < 30; tick++) worst = fmax(worst, timed_walk(herd, (Vec){0}, &result));
    herd_free(herd);
    return must_get_out && result.move.overlap ? INFINITY : worst / frame_seconds();
}

/* A fluted column 3 m high and about 1 m wide: a sheet, rolled up. */
static Level statue(size_t triangles) {
    Level level = {0};
    const Vec sides[2] = {{2 * AMBLE_PI, 0, 0}, {0, 3, 0}};
    level_add_sheet(&level, (Vec){0}, sides, (uint32_t)ceil(sqrt((double)triangles / 2)), NULL);
    for (size_t i = 0; i < level.vertex_count; i++) {
        float *point = &level.coordinates[3 * i];
        double angle = point[0], height = point[1];
        double radius = 0.55 + 0.15 * sin(5 * angle + 3 * height) + 0.1 * sin(7 * height);
        point[0] = (float)(radius * cos(angle));
        point[2] = (float)(radius * sin(angle));
    }
    return level;
}

static double capsule_in_a_statue(size_t triangles) {
    return worst_tick_inside(statue(triangles), AMBLE_BODY_CAPSULE, true);
}

static double box_in_a_statue(size_t triangles) {
    return worst_tick_inside(statue(triangles), AMBLE_BODY_BOX, true);
}

static double capsule_in_a_bush(size_t leaves) {
    Level level = {0};
    for (uint64_t seed = 1; level.triangle_count < leaves;) {
        Vec stalk = raised(draw_offset(&seed, 1), 0.7);
        uint32_t first = level_add_vertex(&level, stalk);
        for (int i = 0; i < 2; i++) level_add_vertex(&level, add(stalk, draw_offset(&seed, 0.05)));
        level_add_triangle(&level, first, first + 1, first + 2);
    }
    return worst_tick_inside(level, AMBLE_BODY_CAPSULE, false);
}

static double megabytes_beside_a_statue(size_t triangles) {
    Herd *herd = on_a_floor();
    Level level = statue(triangles);
    herd_place_level(herd, &level);
    level_free(&level);
    size_t before = herd->bytes;
    herd->most_bytes = before;
    herd_populate(herd, &(Vec){2, 0.01, 0}, 1);
    for (int tick = 0; tick < 40; tick++) timed_walk(herd, (Vec){-0.5, 0, 0}, NULL);
    double megabytes = (double)(herd->most_bytes - before) / 1e6;
    herd_free(herd);
    return megabytes;
}

static double heap_of_solids(size_t count) {
    Herd *herd = on_a_floor();
    Vec *spawns = new_array(count, sizeof *spawns);
    for (size_t i = 0; i < count; i++) spawns[i].y = 0.01;
    herd->settings.solid = true;
    herd_populate(herd, spawns, count);
    for (size_t i = 0; i < count; i++) herd->commands[i].move_only = false;
    must(amble_world_advance(herd->world, TICK_SECONDS));
    double start = cpu_seconds();
    must(amble_crowd_step(herd->world, herd->commands, count, TICK_SECONDS, NULL, NULL));
    double seconds = cpu_seconds() - start;
    herd_free(herd);
    free(spawns);
    return seconds / frame_seconds();
}

static double ripples(double x, double z) { return 0.05 * sin(3 * x) * cos(2.3 * z); }

/* Seconds a tick. `retune` changes a setting of the walker before each. */
static double walk_in_circles(uint32_t cells, size_t ticks, bool retune) {
    Herd *herd = herd_new(DRIVE_WALKER);
    Level level = {0};
    level_add_sheet(&level, (Vec){-3, 0, -3}, (Vec[]){{0, 0, 6}, {6, 0, 0}}, cells, ripples);
    herd_place_level(herd, &level);
    level_free(&level);
    herd_populate(herd, &(Vec){0, 0.1, -1.5}, 1);
    amble_character_id walker = herd->commands[0].character;
    double start = cpu_seconds();
    for (size_t tick = 0; tick < ticks; tick++) {
        amble_input input = {
            .wish = {0.5 * cos((double)tick / 30), 0, 0.5 * sin((double)tick / 30)}};
        herd->settings.jump_speed = tick % 2 ? 9 : 10;
        if (retune) must(amble_character_set_settings(herd->world, walker, &herd->settings));
        must(amble_world_advance(herd->world, TICK_SECONDS));
        must(amble_walk(herd->world, walker, &input, TICK_SECONDS, NULL));
    }
    double seconds = cpu_seconds() - start;
    herd_free(herd);
    return seconds / (double)ticks;
}

static double walk_on_a_scan(size_t ticks) {
    return walk_in_circles(600, ticks, false) / walk_in_circles(12, 10 * ticks, false);
}

static double retuning(size_t ticks) {
    return walk_in_circles(12, ticks, true) / walk_in_circles(12, ticks, false);
}

typedef struct Crate {
    amble_collider_id id;
    Vec position, step;
} Crate;

/* Returns the time of the slowest. `crates` may be null. */
static double scatter_crates(Herd *herd, size_t count, Crate *crates) {
    amble_shape_id shape;
    must(amble_shape_box(herd->world, (Vec){0.5, 0.5, 0.5}, &shape));
    double worst = 0;
    for (uint64_t i = 0, seed = 1; i < count; i++) {
        Vec position = draw_offset(&seed, 2 * sqrt((double)count));
        position.y = 0.5;
        double start = cpu_seconds();
        amble_collider_id id = herd_place(herd, shape, amble_pose_at(position));
        worst = fmax(worst, cpu_seconds() - start);
        if (crates) crates[i] = (Crate){id, position, draw_heading(&seed, 0.05)};
    }
    return worst;
}

static double slowest_creation(size_t count) {
    Herd *herd = herd_new(DRIVE_MOVER);
    double worst = scatter_crates(herd, count, NULL);
    herd_free(herd);
    return worst / frame_seconds();
}

static double moving_crates(size_t count) {
    enum { TICKS = 100, SETTLING = 5 };
    Herd *herd = herd_new(DRIVE_MOVER);
    Crate *crates = new_array(count, sizeof *crates);
    scatter_crates(herd, count, crates);
    double times[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        double start = cpu_seconds();
        for (Crate *crate = crates; crate < crates + count; crate++) {
            crate->position = add(crate->position, crate->step);
            must(amble_collider_move(herd->world, crate->id, amble_pose_at(crate->position)));
        }
        must(amble_world_advance(herd->world, TICK_SECONDS));
        times[tick] = cpu_seconds() - start;
    }
    herd_free(herd);
    free(crates);
    qsort(times + SETTLING, TICKS - SETTLING, sizeof *times, by_size);
    return times[TICKS - 3] / times[(TICKS + SETTLING) / 2];
}

static double snapshot_seconds(size_t crates) {
    Herd *herd = herd_new(DRIVE_MOVER);
    scatter_crates(herd, crates, NULL);
    herd_populate(herd, &(Vec){0, 2, 0}, 1);
    unsigned char data[4096];
    size_t size;
    double start = cpu_seconds();
    for (int i = 0; i < 1000; i++) {
        must(amble_world_save(herd->world, data, sizeof data, &size));
        must(amble_world_restore(herd->world, data, size));
        must(amble_world_hash(herd->world, &(uint64_t){0}));
    }
    double seconds = cpu_seconds() - start;
    herd_free(herd);
    return seconds;
}

static double snapshots(size_t crates) { return snapshot_seconds(crates) / snapshot_seconds(100); }

static bool read_ground(void *reads, amble_cell cell, uint16_t *material) {
    ++*(double *)reads;
    *material = cell.y < 0;
    return true;
}

static double cells_read(double metres) {
    Herd *herd = herd_new(DRIVE_MOVER);
    double reads = 0;
    amble_voxels_def def = amble_voxels_defaults();
    def.read = read_ground;
    def.context = &reads;
    amble_shape_id grid;
    must(amble_shape_voxels(herd->world, &def, &grid));
    herd_place(herd, grid, amble_pose_at((Vec){0}));
    must(amble_raycast(herd->world, (Vec){0, 2, 0}, times((Vec){0.6, 0.5, 0.6}, metres), NULL,
                       &(amble_hit){0}));
    herd_free(herd);
    return reads;
}

static double long_ray(size_t metres) {
    return cells_read((double)metres) / cells_read((double)metres / 10);
}

static const struct Hitch {
    const char *what, *unit;
    double (*measure)(size_t size);
    size_t size;
    double most;
} HITCHES[] = {
    {"a capsule starts in a statue of 100,000 triangles", "frames", capsule_in_a_statue, 100000, 1},
    {"a box does", "frames", box_in_a_statue, 100000, 3},
    {"a capsule starts in a bush of 50,000 leaves", "frames", capsule_in_a_bush, 50000, 1},
    {"1,000 solid characters start on one spot", "frames", heap_of_solids, 1000, 5},
    {"the slowest of 100,000 creations of a collider", "frames", slowest_creation, 100000, 0.25},
    {"10,000 moving colliders: the third slowest tick, against the median", "×", moving_crates,
     10000, 1.7},
    {"a walk on 1 cm triangles, against 50 cm ones", "×", walk_on_a_scan, 400, 150},
    {"a character against a statue of a million triangles", "MB", megabytes_beside_a_statue,
     1000000, 1},
    {"a save, restore and hash with 100,000 still colliders, against 100", "×", snapshots, 100000,
     1.5},
    {"cells read by a ray of 10 km, against 1 km", "×", long_ray, 10000, 12},
    {"a walk with a setting changed on each tick, against without", "×", retuning, 100000, 1.25},
};

void scenario_hitches(void) {
    for (const struct Hitch *hitch = HITCHES; hitch < HITCHES + COUNT(HITCHES); hitch++) {
        double best = INFINITY;
        for (size_t attempt = 0; attempt < scaled(TRIES) && best > hitch->most; attempt++)
            best = fmin(best, hitch->measure(scaled(hitch->size)));
        report_figure(hitch->what, best, hitch->unit, AT_MOST(hitch->most));
    }
}
