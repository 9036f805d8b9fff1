/* Height fields and voxels, each against the same surface as a mesh. */
#include <stdlib.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

enum { SIDE = 128 };

static const amble_pose AT_ORIGIN = {.rotation = {0, 0, 0, 1}};

static Herd *fenced_and_populated(Herd *herd, const Level *surface) {
    Vec *spawns = level_spawns(surface, WORKLOAD_CHARACTERS);
    herd_fence(herd, SIDE, false);
    herd_populate(herd, spawns, WORKLOAD_CHARACTERS);
    free(spawns);
    return herd;
}

static Herd *on_mesh(const Level *surface) {
    Herd *herd = herd_new(DRIVE_MOVER);
    herd_place_level(herd, surface);
    return fenced_and_populated(herd, surface);
}

void scenario_heightfield(void) {
    Level surface = {0};
    level_add_sheet(&surface, (Vec){0, 0, 0}, (Vec[]){{0, 0, SIDE}, {SIDE, 0, 0}}, SIDE,
                    hill_height);
    float *heights = new_array(surface.vertex_count, sizeof *heights);
    for (size_t i = 0; i < surface.vertex_count; i++)
        heights[i] = (float)level_vertex(&surface, i).y;

    Herd *herd = herd_new(DRIVE_MOVER);
    amble_heightfield_def def = amble_heightfield_defaults();
    def.heights = heights;
    def.columns = def.rows = SIDE + 1;
    amble_shape_id field;
    must(amble_shape_heightfield(herd->world, &def, &field));
    herd_place(herd, field, AT_ORIGIN);
    report_herds("against the same surface as a mesh", fenced_and_populated(herd, &surface),
                 on_mesh(&surface), AT_MOST(1));
    free(heights);
    level_free(&surface);
}

/* The height of a column's top face. */
static int32_t column_top(int32_t x, int32_t z) { return 8 + (int32_t)floor(hill_height(x, z)); }

/* Each face between a solid and an empty cell is two triangles. */
static Level block_surface(void) {
    const Vec along_x = {1, 0, 0}, along_y = {0, 1, 0}, along_z = {0, 0, 1};
    Level level = {0};
    for (int32_t z = 0; z < SIDE; z++)
        for (int32_t x = 0; x < SIDE; x++) {
            int32_t top = column_top(x, z);
            level_add_quad(&level, (Vec){x, top, z}, along_z, along_x);
            for (int32_t y = column_top(x - 1, z); y < top; y++)
                level_add_quad(&level, (Vec){x, y, z}, along_z, along_y);
            for (int32_t y = column_top(x + 1, z); y < top; y++)
                level_add_quad(&level, (Vec){x + 1, y, z}, along_y, along_z);
            for (int32_t y = column_top(x, z - 1); y < top; y++)
                level_add_quad(&level, (Vec){x, y, z}, along_y, along_x);
            for (int32_t y = column_top(x, z + 1); y < top; y++)
                level_add_quad(&level, (Vec){x, y, z + 1}, along_x, along_y);
        }
    return level;
}

static amble_shape_id new_grid(Herd *herd) {
    amble_voxels_def def = amble_voxels_defaults();
    amble_shape_id grid;
    must(amble_shape_voxels(herd->world, &def, &grid));
    return grid;
}

static Herd *on_voxels(amble_settings settings, const Level *surface) {
    Herd *herd = herd_new(DRIVE_MOVER);
    herd->settings = settings;
    amble_shape_id grid = new_grid(herd);
    for (int32_t z = 0; z < SIDE; z++)
        for (int32_t x = 0; x < SIDE; x++)
            must(amble_voxels_fill(herd->world, grid, (amble_cell){x, 0, z},
                                   (amble_cell){x, column_top(x, z) - 1, z}, 1));
    herd_place(herd, grid, AT_ORIGIN);
    return fenced_and_populated(herd, surface);
}

void scenario_voxels(void) {
    Level surface = block_surface();
    amble_settings box = amble_settings_defaults();
    box.shape = AMBLE_BODY_BOX;
    report_herds("a box, against the capsule on a mesh", on_voxels(box, &surface),
                 on_mesh(&surface), AT_MOST(1));
    report_herds("the preset for block worlds, against the same",
                 on_voxels(amble_settings_blocky(), &surface), on_mesh(&surface), AT_MOST(1));
    level_free(&surface);
}

enum { WORLD_SIDE = 1024, WORLD_HEIGHT = 256, SEA_LEVEL = 110, PATCH = 16 };
enum { AIR, BEDROCK, STONE, SOIL, GRASS, WATER };

static uint16_t material_at(int32_t y, int32_t top) {
    if (y >= top) return y < SEA_LEVEL ? WATER : AIR;
    if (y == top - 1) return GRASS;
    return y >= top - 4 ? SOIL : y > 0 ? STONE : BEDROCK;
}

/* One column of chunks, as a game would generate it. */
static void write_patch(amble_world *world, amble_shape_id grid, amble_cell min,
                        uint16_t cells[PATCH][WORLD_HEIGHT][PATCH]) {
    for (int32_t z = 0; z < PATCH; z++)
        for (int32_t x = 0; x < PATCH; x++) {
            int32_t top = 128 + (int32_t)(12 * hill_height((min.x + x) / 8.0, (min.z + z) / 8.0));
            for (int32_t y = 0; y < WORLD_HEIGHT; y++) cells[z][y][x] = material_at(y, top);
        }
    amble_cell max = {min.x + PATCH - 1, WORLD_HEIGHT - 1, min.z + PATCH - 1};
    must(amble_voxels_write(world, grid, min, max, &cells[0][0][0]));
}

void scenario_voxel_memory(void) {
    Herd *herd = herd_new(DRIVE_MOVER);
    amble_shape_id grid = new_grid(herd);
    void *cells = new_array((size_t)PATCH * WORLD_HEIGHT * PATCH, sizeof(uint16_t));
    for (int32_t z = 0; z < (int32_t)scaled(WORLD_SIDE); z += PATCH)
        for (int32_t x = 0; x < WORLD_SIDE; x += PATCH)
            write_patch(herd->world, grid, (amble_cell){x, 0, z}, cells);
    report_figure("1024 × 1024 × 256 cells of five materials", 1e-6 * (double)herd->bytes, "MB",
                  AT_MOST(64));
    free(cells);
    herd_free(herd);
}
