/* A stored grid that is dug and built, and a turned one that is read through a callback. */
#include "scene.h"

enum { STONE = 1, STAIR, SLOPE, WATER, LEAVES, MATERIALS };

typedef struct Blocks {
    amble_shape_id stored, read;
    int32_t ridge; /* where the callback's terrain is a cell higher */
    uint64_t seed;
} Blocks;

static bool read_cell(void *context, amble_cell cell, uint16_t *material) {
    const Blocks *blocks = context;
    *material = cell.y < (cell.x == blocks->ridge) + ((cell.x * cell.z & 7) == 3) ? STONE : 0;
    return cell.z < 6;
}

static void define_materials(Scene *scene, amble_shape_id grid) {
    const amble_aabb stair[] = {{{0, 0, 0}, {1, 0.5, 1}}, {{0.5, 0.5, 0}, {1, 1, 1}}};
    const Vec3 slope[] = {{0, 0, 0}, {1, 0, 0}, {1, 0.7, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0.7, 1}};
    for (int material = STAIR; material <= WATER; material++) {
        amble_material_def def = amble_material_defaults();
        def.role = material == WATER ? AMBLE_ROLE_WATER : AMBLE_ROLE_SOLID;
        def.boxes = stair;
        def.box_count = material == STAIR ? 2 : 0;
        def.hull = slope;
        def.hull_count = material == SLOPE ? 6 : 0;
        CALL(scene, amble_voxels_define(scene->world, grid, (uint16_t)material, &def));
    }
}

static void make_grids(Scene *scene, Blocks *blocks) {
    amble_world *world = scene->world;
    amble_voxels_def def = amble_voxels_defaults();
    CALL(scene, amble_shape_voxels(world, &def, &blocks->stored));
    define_materials(scene, blocks->stored);
    CALL(scene, amble_voxels_fill(world, blocks->stored, (amble_cell){-20, -4, -20},
                                  (amble_cell){20, -1, 20}, STONE));
    uint16_t clutter[10 * 10];
    for (int i = 0; i < 10 * 10; i++) {
        uint16_t material = (uint16_t)(random_bits(&blocks->seed) % (2 * MATERIALS));
        clutter[i] = material < MATERIALS ? material : 0;
    }
    CALL(scene, amble_voxels_write(world, blocks->stored, (amble_cell){-5, 0, -5},
                                   (amble_cell){4, 0, 4}, clutter));

    def.cell = vec3(0.7, 0.25, 0.9);
    def.read = read_cell;
    def.context = blocks;
    def.min = (amble_cell){-12, -2, -12};
    def.max = (amble_cell){12, 3, 12};
    def.unloaded = STONE;
    CALL(scene, amble_shape_voxels(world, &def, &blocks->read));
}

static void dig_and_build(Scene *scene, int tick) {
    Blocks *blocks = scene->context;
    Vec3 at = random_point(&blocks->seed, 4);
    amble_cell cell = {(int32_t)at.x, (int32_t)(at.y / 2), (int32_t)at.z};
    CALL(scene, amble_voxels_set(scene->world, blocks->stored, cell, (uint16_t)(tick % MATERIALS)));
    if (tick % 20 != 2) return;
    blocks->ridge = tick / 20 - 3;
    CALL(scene, amble_voxels_changed(scene->world, blocks->read, (amble_cell){-4, 0, -12},
                                     (amble_cell){blocks->ridge, 1, 12}));
}

void play_voxels(Scene *scene) {
    Blocks blocks = {.ridge = -4, .seed = 1};
    make_grids(scene, &blocks);
    const Vec3 sites[] = {{0, 0, 0}, {50, 0, 0}};
    scene_add(scene, blocks.stored, sites[0]);
    scene_add(scene, blocks.read, sites[1])->pose.rotation =
        amble_quat_from_axis_angle(vec3(0.1, 1, 0), 0.6);

    const amble_material_role through_leaves = {LEAVES, AMBLE_ROLE_PASSABLE};
    for (int i = 0; i < 16; i++) {
        Vec3 site = sites[i % 4 == 3];
        Actor *actor = scene_add_actor(scene, v_add(site, vec3(-3, 1.1, 0.5 * i - 4)), site);
        if (i % 3) actor->def.settings = amble_settings_blocky();
        actor->def.filter.roles = &through_leaves;
        actor->def.filter.role_count = i < 8;
    }
    scene_open(scene);
    scene->context = &blocks;
    scene->edit = dig_and_build;
    scene_play(scene, scene_tick_as_crowd);
}
