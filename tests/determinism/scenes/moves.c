/* The walker's moves, surfaces, and a move of the game's own. */
#include "scene.h"

enum { ICY_RAMP = 4 };

static bool float_while_sinking(amble_tick *tick, void *context) {
    (void)context;
    if (tick->input->sink && tick->state->data[0]++ % 4) tick->gravity /= 3;
    return false;
}

static void stir(Scene *scene, int tick) {
    for (uint32_t i = 0; i < scene->actor_count; i++) {
        Actor *actor = &scene->actors[i];
        amble_input *input = &actor->command.input;
        uint32_t phase = (uint32_t)tick + 7 * i;
        input->dash = phase % 37 == 36;
        input->sprint = phase % 50 < 20;
        input->root_motion = v_scale(input->wish, phase % 90 > 80 ? 0.1 : 0);
        if (phase % 130 == 129)
            CALL(scene, amble_character_launch(scene->world, actor->id, vec3(-2, 9, 1)));
        const amble_custom_move move = {.plan = float_while_sinking};
        if (tick == 0 && i % 5 == 0)
            CALL(scene, amble_character_set_moves(scene->world, actor->id, &move, 1));
    }
    amble_pose pose = {{1, 0.9, 10}, amble_quat_from_axis_angle(vec3(0, 1, 0), 0.02 * tick)};
    CALL(scene, amble_collider_move(scene->world, amble_collider_find(scene->world, 3), pose));
}

void play_moves(Scene *scene) {
    scene_add_floor(scene);
    scene_add_box(scene, vec3(1, 4, 0), vec3(1, 4, 3));          /* a wall */
    scene_add_box(scene, vec3(1, 0.9, 10), vec3(1.5, 0.9, 1.5)); /* a ledge that turns */
    amble_shape_id wedge;
    CALL(scene, amble_shape_wedge(scene->world, vec3(2, 0.7, 2), &wedge));
    scene_add(scene, wedge, vec3(0, 0.7, 20));
    scene_add_box(scene, vec3(0, 3, 30), vec3(1, 0.5, 1)); /* corners overhead */
    CALL(scene, amble_world_set_surface(scene->world, ICY_RAMP, (amble_surface_def){0.2, 0.8}));
    for (int i = 0; i < 24; i++) {
        Vec3 goal = vec3(1, 0, 10 * (i % 4));
        Actor *actor = scene_add_actor(scene, v_add(goal, vec3(-3.5, 0.1, 0.05 * i)), goal);
        amble_settings *settings = &actor->def.settings;
        *settings = amble_settings_action();
        settings->shape = (amble_body_shape)(i / 4 % 2);
        if (i >= 16) settings->perch_radius = 0.1;
    }
    scene_open(scene);
    scene->edit = stir;
    scene_play(scene, scene_tick_as_crowd);
}
