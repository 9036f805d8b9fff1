#include "level/generate.h"

#include "vector.h"

static const double LOT = 12;
static const Vec UP = {0, 1, 0};

/* A box between two corners in the frame of a lot. */
static void add_block(Level *level, amble_pose lot, Vec min, Vec max) {
    amble_pose pose = {amble_pose_to_world(lot, mix(min, max, 0.5)), lot.rotation};
    level_add_box(level, pose, times(sub(max, min), 0.5));
}

static void add_room(Level *level, amble_pose lot) {
    add_block(level, lot, (Vec){-4, 0, -4}, (Vec){-3.8, 3, 4});
    add_block(level, lot, (Vec){3.8, 0, -4}, (Vec){4, 3, 4});
    for (int end = 0; end < 2; end++) {
        double near = end ? 3.8 : -4, far = near + 0.2;
        add_block(level, lot, (Vec){-3.8, 0, near}, (Vec){-0.6, 3, far});
        add_block(level, lot, (Vec){0.6, 0, near}, (Vec){3.8, 3, far});
        add_block(level, lot, (Vec){-0.6, 2.1, near}, (Vec){0.6, 3, far});
    }
    add_block(level, lot, (Vec){-0.6, 0, -4}, (Vec){0.6, 0.05, -3.8});
    add_block(level, lot, (Vec){1, 0, 1}, (Vec){2.6, 0.75, 1.9});
}

/* A terrace with steps all round it. */
static void add_stairs(Level *level, amble_pose lot) {
    for (int step = 0; step < 10; step++) {
        double half = 4 - 0.3 * step;
        add_block(level, lot, (Vec){-half, 0.18 * step, -half},
                  (Vec){half, 0.18 * (step + 1), half});
    }
}

/* From 10 to 60 degrees, so that some are walls. Each leaves an overhang behind it. */
static void add_ramps(Level *level, amble_pose lot) {
    for (int i = 0; i < 6; i++) {
        amble_quat tilt = amble_quat_from_axis_angle((Vec){1, 0, 0}, (i + 1) * AMBLE_PI / 18);
        amble_pose pose = {amble_pose_to_world(lot, (Vec){1.4 * i - 3.5, 0.3, 0}),
                           amble_quat_multiply(lot.rotation, tilt)};
        level_add_box(level, pose, (Vec){0.7, 0.1, 3});
    }
}

static void add_pillars(Level *level, amble_pose lot) {
    add_block(level, lot, (Vec){-4, 0, -4}, (Vec){4, 0.15, 4});
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++) {
            Vec foot = {3.0 * column, 0.15, 3.0 * row};
            add_block(level, lot, sub(foot, (Vec){0.3, 0, 0.3}), add(foot, (Vec){0.3, 4, 0.3}));
        }
    add_block(level, lot, (Vec){-2, 0.15, 1.2}, (Vec){2, 0.6, 1.7});
}

/* Four walls, facing in, round the square from the origin. */
static void add_fence(Level *level, double side) {
    const double foot = -10;
    const Vec rise = {0, 25, 0};
    level_add_quad(level, (Vec){0, foot, 0}, rise, (Vec){0, 0, side});
    level_add_quad(level, (Vec){side, foot, 0}, (Vec){0, 0, side}, rise);
    level_add_quad(level, (Vec){0, foot, 0}, (Vec){side, 0, 0}, rise);
    level_add_quad(level, (Vec){0, foot, side}, rise, (Vec){side, 0, 0});
}

static void add_ground(Level *level, double side, uint32_t cells,
                       double (*height)(double, double)) {
    level_add_sheet(level, (Vec){0, 0, 0}, (Vec[]){{0, 0, side}, {side, 0, 0}}, cells, height);
    add_fence(level, side);
}

Level generate_town(uint32_t lots_a_side) {
    static void (*const builders[])(Level *, amble_pose) = {add_room, add_stairs, add_ramps,
                                                            add_pillars};
    Level level = {0};
    uint64_t seed = 1;
    add_ground(&level, LOT * lots_a_side, 2 * lots_a_side, NULL);
    for (uint32_t row = 0; row < lots_a_side; row++)
        for (uint32_t column = 0; column < lots_a_side; column++) {
            double turn = draw_bits(&seed) % 2 ? draw_between(&seed, 0, AMBLE_PI) : 0;
            amble_pose lot = {{LOT * (column + 0.5), 0, LOT * (row + 0.5)},
                              amble_quat_from_axis_angle(UP, turn)};
            builders[draw_bits(&seed) % COUNT(builders)](&level, lot);
        }
    return level;
}

double hill_height(double x, double z) {
    return 4 * amble_sin(0.11 * x) * amble_cos(0.09 * z) + 1.2 * amble_sin(0.31 * x + 0.23 * z) +
           0.2 * amble_sin(1.3 * x) * amble_sin(1.1 * z);
}

Level generate_hills(uint32_t cells_a_side) {
    Level level = {0};
    add_ground(&level, cells_a_side, cells_a_side, hill_height);
    return level;
}

static Vec draw_point(uint64_t *seed, Vec min, Vec max) {
    Vec point;
    point.x = draw_between(seed, min.x, max.x);
    point.y = draw_between(seed, min.y, max.y);
    point.z = draw_between(seed, min.z, max.z);
    return point;
}

Level generate_rubble(void) {
    const double side = 60;
    Level level = {0};
    uint64_t seed = 2;
    add_ground(&level, side, 10, NULL);
    for (int i = 0; i < 900; i++) {
        amble_pose pose = amble_pose_at(draw_point(&seed, (Vec){0, 0, 0}, (Vec){side, 0.2, side}));
        Vec spin = draw_point(&seed, (Vec){-0.3, -2, -0.3}, (Vec){0.3, 2, 0.3});
        pose.rotation = amble_quat_from_axis_angle(spin, length(spin));
        level_add_box(&level, pose, draw_point(&seed, (Vec){0.2, 0.05, 0.2}, (Vec){1.2, 0.3, 1.2}));
    }
    return level;
}
