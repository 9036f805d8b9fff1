#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

const Script SCRIPTS[SCENE_COUNT] = {
    {"maths", play_maths, false},     {"shapes", play_shapes, false},
    {"queries", play_queries, false}, {"methods", play_methods, false},
    {"modes", play_modes, false},     {"moving", play_moving, false},
    {"voxels", play_voxels, false},   {"source", play_source, false},
    {"crowd", play_crowd, false},     {"planar", play_planar, true},
    {"moves", play_moves, false},
};

void scene_before(const Scene *scene) {
    if (scene->variation.before) scene->variation.before(scene->world);
}

bool scene_after(const Scene *scene, amble_status status, const char *call) {
    if (scene->variation.after && scene->variation.after(scene->world, status, call)) return true;
    if (!status) return false;
    fprintf(stderr, "%s failed: %s\n", call, status->message);
    exit(EXIT_FAILURE);
}

void scene_order(Scene *scene, uint32_t *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *seed = &scene->variation.shuffle;
        uint32_t place = *seed ? (uint32_t)(random_bits(seed) % (i + 1)) : i;
        order[i] = i;
        order[i] = order[place];
        order[place] = i;
    }
}

uint64_t scene_run(const Script *script, Variation variation, int ticks, Coverage *coverage) {
    Scene scene = {.variation = variation, .ticks = ticks};
    amble_world_def def = amble_world_defaults();
    def.simd = variation.simd;
    def.allocator = variation.allocator;
    CALL(&scene, (script->planar ? amble2_world_create : amble_world_create)(&def, &scene.world));
    script->play(&scene);

    uint64_t saved = 0;
    CALL(&scene, amble_world_hash(scene.world, &saved));
    digest_bits(&scene, saved);
    amble_world_destroy(scene.world);
    if (coverage) *coverage = scene.coverage;
    return scene.hash;
}
