#include "scene/scene.h"

#include <stdlib.h>

void scene_free(Scene *scene) {
    if (!scene) return;
    amble_world_destroy(scene->world);
    for (size_t i = 0; i < scene->blocks.count; i++) free(scene->blocks.items[i]);
    free(scene->blocks.items);
    free(scene);
}

amble_status scene_add_collider(Scene *scene, SceneCollider *collider) {
    return scene->space->create_collider(scene->world, &collider->def, collider->pose,
                                         &collider->id);
}

amble_status scene_remove_collider(Scene *scene, SceneCollider *collider) {
    amble_collider_id id = collider->id;
    collider->id = (amble_collider_id){0, 0};
    return amble_collider_destroy(scene->world, id);
}

amble_status scene_add_character(Scene *scene, SceneCharacter *character) {
    amble_status status = scene->space->create_character(scene->world, &character->def,
                                                         character->top_down, &character->id);
    return status ? status : scene_apply_filter(scene, character);
}

amble_status scene_fill(Scene *scene, amble_shape_id grid, const Fill *fill) {
    const Space *space = scene->space;
    return fill->cells ? space->write(scene->world, grid, fill->min, fill->max, fill->cells)
                       : space->fill(scene->world, grid, fill->min, fill->max, fill->material);
}

amble_status scene_apply_filter(Scene *scene, const SceneCharacter *character) {
    const SceneFilter *wanted = &character->filter;
    amble_collider_id *ignore = calloc(wanted->ignore_count + 1, sizeof *ignore);
    if (!ignore) return &SPACE_NO_MEMORY;
    amble_filter filter = amble_filter_defaults();
    filter.mask = wanted->mask;
    filter.roles = wanted->roles;
    filter.role_count = wanted->role_count;
    filter.ignore = ignore;
    for (size_t i = 0; i < wanted->ignore_count; i++) {
        if (wanted->ignore[i]->id.index) ignore[filter.ignore_count++] = wanted->ignore[i]->id;
    }
    amble_status status = amble_character_set_filter(scene->world, character->id, &filter);
    free(ignore);
    return status;
}
