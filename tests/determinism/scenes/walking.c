/* Every combination of methods, every mode of the walker, and solid crowds. */
#include "scene.h"

/* Stairs along +X, a ramp, a steep bank, a sloped ceiling and a post. */
static void add_yard(Scene *scene) {
    scene_add_floor(scene);
    for (int i = 0; i < 4; i++) {
        scene_add_box(scene, vec3(1 + 0.4 * i, 0.1 + 0.22 * i, 0), vec3(1, 0.11, 1.5));
    }
    amble_shape_id shape;
    CALL(scene, amble_shape_wedge(scene->world, vec3(1.5, 0.7, 1), &shape));
    scene_add(scene, shape, vec3(0.5, 0.7, 2.5));
    scene_add(scene, shape, vec3(0.5, 1.4, -2.5))->scale = vec3(0.6, 2, 1);
    scene_add_box(scene, vec3(2, 3.2, 0), vec3(1.5, 0.1, 3))->pose.rotation =
        amble_quat_from_axis_angle(vec3(0, 0, 1), -0.4);
    CALL(scene, amble_shape_cylinder(scene->world, 0.4, 3, &shape));
    scene_add(scene, shape, vec3(-1.5, 1.5, 0.7));
}

static void change_settings(Scene *scene, int tick) {
    const Actor *actor = &scene->actors[(uint32_t)tick * 7 % scene->actor_count];
    amble_settings settings = actor->def.settings;
    settings.radius = 0.2 + 0.002 * tick;
    settings.height = 2 - 0.005 * tick;
    CALL(scene, amble_character_set_settings(scene->world, actor->id, &settings));
    if (tick % 4 == 1) CALL(scene, amble_character_set_up(scene->world, actor->id, vec3(1, 9, -1)));
    if (tick % 4 == 2) CALL(scene, amble_character_set_side(scene->world, actor->id, v_all(1)));
    if (tick % 4 == 3) { /* into the stairs */
        Vec3 buried = vec3(1.3, 0.1, 0.01 * tick - 0.7);
        CALL(scene, amble_character_teleport(scene->world, actor->id, buried));
    }
}

void play_methods(Scene *scene) {
    add_yard(scene);
    uint64_t seed = 1;
    for (int i = 0; i < 2 * 2 * 2 * 3 * 3; i++) {
        double z = random_between(&seed, -3, 3);
        Actor *actor = scene_add_actor(scene, vec3(-3, 0.05, z), vec3(1.5, 0, z));
        amble_settings *settings = &actor->def.settings;
        settings->shape = (amble_body_shape)(i % 2);
        settings->solver = (amble_solver)(i / 2 % 2);
        settings->stepping = (amble_stepping)(i / 4 % 2);
        settings->slopes = (amble_slopes)(i / 8 % 3);
        settings->when_stuck = (amble_when_stuck)(i / 24);
        actor->command.move_only = i % 5 == 0;
    }
    scene_open(scene);
    scene->edit = change_settings;
    scene_play(scene, scene_tick_singly);
}

static bool is_not_the_post(void *context, const amble_owner *owner) {
    return owner->key != *(const uint64_t *)context;
}

static void disturb(Scene *scene, int tick) {
    amble_world *world = scene->world;
    const Actor *actor = &scene->actors[(uint32_t)tick % scene->actor_count];
    if (tick % 25 == 2) {
        amble_collider_id stair = amble_collider_find(world, 2);
        amble_filter filter = actor->def.filter;
        filter.ignore = &stair;
        filter.ignore_count = 1;
        CALL(scene, amble_character_set_filter(world, actor->id, &filter));
        CALL(scene, amble_character_set_velocity(world, actor->id, vec3(2, 12, 0)));
    }
    double depth;
    CALL(scene, amble_water_depth(world, actor->position, vec3(0, 1, 0), NULL, &depth));
    digest_number(scene, depth);
}

void play_modes(Scene *scene) {
    add_yard(scene);
    uint64_t post = scene->collider_count;
    scene_add_box(scene, vec3(10, 1, 0), vec3(3, 1, 3))->role = AMBLE_ROLE_WATER;
    scene_add_box(scene, vec3(14, 1.1, 0), vec3(1, 1.1, 3));
    scene_add_box(scene, vec3(1, 1.5, 10), vec3(1, 1.5, 3));
    scene_add_box(scene, vec3(-0.1, 1.5, 10), vec3(0.1, 1.5, 1))->role = AMBLE_ROLE_LADDER;
    scene_add_box(scene, vec3(-10, 1, 0), vec3(2, 0.05, 2))->role = AMBLE_ROLE_ONE_WAY;
    scene_add_box(scene, vec3(-11, 1, 0), vec3(0.1, 1, 4))->role = AMBLE_ROLE_SENSOR;

    const Vec3 goals[] = {{1, 0, 0.7}, {13, 0, 0}, {1, 0, 10}, {-10, 0, 0}};
    for (int i = 0; i < 24; i++) {
        Vec3 goal = goals[i % 4];
        Actor *actor = scene_add_actor(scene, v_add(goal, vec3(-3.5, 0.1, 0.02 * i)), goal);
        int kind = i / 4;
        amble_settings *settings = &actor->def.settings;
        settings->mode = kind < 3 ? (amble_mode)kind : AMBLE_MODE_WALK;
        settings->shape = kind == 3 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        settings->ledge_guard = kind == 4;
        settings->eye_smoothing = 0.03 * kind;
        settings->fly_accel = 50;
        if (kind == 5) actor->def.filter.accept = is_not_the_post;
        actor->def.filter.context = &post;
    }
    scene_open(scene);
    scene->edit = disturb;
    scene_play(scene, scene_tick_as_crowd);
}

void play_crowd(Scene *scene) {
    add_yard(scene);
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        Vec3 start = vec3(-9 + 0.9 * row, i % 9 ? 0.05 : 2.5, 0.9 * (i % 8) - 3.2);
        Actor *actor = scene_add_actor(scene, start, vec3(1.5, 0, 0.8 * (i * 5 % 8) - 3));
        actor->def.settings.solid = i % 13 != 0;
        actor->def.settings.shape = i % 6 ? AMBLE_BODY_CAPSULE : AMBLE_BODY_BOX;
        actor->command.move_only = i % 7 == 0;
    }
    scene_open(scene);
    scene_play(scene, scene_tick_as_crowd);
}
