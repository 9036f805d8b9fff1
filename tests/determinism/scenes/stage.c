/* Building a 3D scene, and driving its actors. */
#include "scene.h"

amble_collider_def *scene_add(Scene *scene, amble_shape_id shape, Vec3 position) {
    amble_collider_def *def = &scene->colliders[scene->collider_count++];
    *def = amble_collider_defaults();
    def->shape = shape;
    def->pose.position = position;
    def->key = scene->collider_count;
    def->material = (uint16_t)def->key;
    return def;
}

amble_collider_def *scene_add_box(Scene *scene, Vec3 position, Vec3 half) {
    amble_shape_id box;
    CALL(scene, amble_shape_box(scene->world, half, &box));
    return scene_add(scene, box, position);
}

amble_collider_def *scene_add_floor(Scene *scene) {
    amble_shape_id plane;
    CALL(scene, amble_shape_plane(scene->world, vec3(0, 1, 0), 0, &plane));
    return scene_add(scene, plane, v_all(0));
}

Actor *scene_add_actor(Scene *scene, Vec3 position, Vec3 goal) {
    Actor *actor = &scene->actors[scene->actor_count++];
    *actor = (Actor){.def = amble_character_defaults(), .goal = goal, .seed = scene->actor_count};
    actor->def.position = actor->position = position;
    actor->def.key = scene->actor_count;
    return actor;
}

/* Things that come and go leave other slots, generations and trees behind. */
static void add_with_decoy(Scene *scene, const amble_collider_def *def) {
    amble_collider_def decoy = *def;
    decoy.key += SCENE_MOST_COLLIDERS;
    decoy.pose.position.x += 3;
    amble_collider_id id;
    CALL(scene, amble_collider_create(scene->world, &decoy, &id));
    CALL(scene, amble_collider_create(scene->world, def, NULL));
    CALL(scene, amble_collider_destroy(scene->world, id));
}

void scene_open(Scene *scene) {
    uint32_t order[SCENE_MOST_ACTORS];
    scene_order(scene, order, scene->collider_count);
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const amble_collider_def *def = &scene->colliders[order[i]];
        if (scene->variation.shuffle) {
            add_with_decoy(scene, def);
        } else {
            CALL(scene, amble_collider_create(scene->world, def, NULL));
        }
        bool is_reported = def->role != AMBLE_ROLE_WATER && def->role != AMBLE_ROLE_LADDER;
        scene->coverage.colliders |= (uint64_t)is_reported << def->key;
    }
    if (scene->variation.thinned) {
        scene->actor_count /= 3;
        for (uint32_t i = 1; i < scene->actor_count; i++) scene->actors[i] = scene->actors[3 * i];
    }
    scene_order(scene, order, scene->actor_count);
    for (uint32_t i = 0; i < scene->actor_count; i++) {
        Actor *actor = &scene->actors[order[i]];
        CALL(scene, amble_character_create(scene->world, &actor->def, &actor->id));
        actor->command.character = actor->id;
    }
}

/* Mostly it keeps its last command. At first it makes straight for its goal. */
static void decide(Actor *actor, uint64_t tick) {
    if (tick % 10 != 1) return;
    Vec3 aim = v_add(actor->goal, random_point(&actor->seed, tick < 30 ? 0.1 : 2.5));
    uint64_t buttons = tick < 30 ? UINT64_MAX : random_bits(&actor->seed);
    amble_input *input = &actor->command.input;
    input->wish = v_scale(v_unit(v_sub(aim, actor->position)), buttons % 7 == 0 ? 0 : 1);
    input->jump = (buttons >> 8 & 3) == 0;
    input->sink = (buttons >> 16 & 3) == 0;
    input->crouch = (buttons >> 24 & 7) == 0;
    input->drop = (buttons >> 32 & 3) == 0;
    actor->command.displacement = v_along(v_scale(input->wish, 0.25), actor->def.up, -0.1);
}

static void record(Scene *scene, Actor *actor, const amble_walk_result *result) {
    actor->position = result->move.position;
    digest_walk(scene, result);
}

void scene_tick_singly(Scene *scene) {
    for (uint32_t i = 0; i < scene->actor_count; i++) {
        Actor *actor = &scene->actors[i];
        const amble_command *command = &actor->command;
        amble_walk_result result = {0};
        if (command->move_only) {
            CALL(scene, amble_move(scene->world, actor->id, command->displacement, SCENE_DT,
                                   &result.move));
        } else {
            CALL(scene, amble_walk(scene->world, actor->id, &command->input, SCENE_DT, &result));
        }
        record(scene, actor, &result);
    }
}

void scene_tick_as_crowd(Scene *scene) {
    uint32_t count = scene->actor_count;
    uint32_t place[SCENE_MOST_ACTORS];
    amble_command commands[SCENE_MOST_ACTORS];
    amble_walk_result results[SCENE_MOST_ACTORS];
    scene_order(scene, place, count);
    for (uint32_t i = 0; i < count; i++) commands[place[i]] = scene->actors[i].command;
    CALL(scene,
         amble_crowd_step(scene->world, commands, count, SCENE_DT, scene->variation.jobs, results));
    for (uint32_t i = 0; i < count; i++) record(scene, &scene->actors[i], &results[place[i]]);
}

void scene_play(Scene *scene, void (*tick)(Scene *scene)) {
    for (int i = 0; i < scene->ticks; i++) {
        if (scene->edit) scene->edit(scene, i);
        CALL(scene, amble_world_advance(scene->world, SCENE_DT));
        for (uint32_t k = 0; k < scene->actor_count; k++) {
            decide(&scene->actors[k], amble_world_tick(scene->world));
        }
        tick(scene);
    }
}
