/* Colliders that carry, push, crush and give way, with a rollback among them. */
#include "scene.h"

/* The colliders' keys. */
enum { FLOOR = 1, LIFT, TURNTABLE, DOOR, PRESS, CONVEYOR, CRATE };

static Vec3 site_of(int key) { return vec3(8 * key, 0, 0); }

static amble_pose pose_of(int key, double time) {
    Vec3 site = site_of(key);
    double swing = amble_sin(2 * time);
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, 1, 0), 1.3 * time);
    switch (key) {
    case LIFT: return amble_pose_at(v_add(site, vec3(0.5 * swing, swing * swing, 0)));
    case TURNTABLE: return (amble_pose){site, turn};
    case DOOR: return (amble_pose){site, amble_quat_multiply(turn, turn)};
    default: return amble_pose_at(v_add(site, vec3(0, 2.2 - 1.2 * swing, 0)));
    }
}

static void roll_back_in_place(Scene *scene) {
    amble_world *world = scene->world;
    unsigned char saved[32768];
    size_t size;
    amble_character_id id = scene->actors[0].id;
    CALL(scene, amble_character_save(world, id, saved, sizeof saved, &size));
    CALL(scene, amble_character_teleport(world, id, v_all(50)));
    CALL(scene, amble_character_restore(world, id, saved, size));

    CALL(scene, amble_world_save(world, saved, sizeof saved, &size));
    for (size_t i = 0; i < size; i++) digest_bits(scene, saved[i]);
    CALL(scene, amble_collider_teleport(world, amble_collider_find(world, LIFT), pose_of(LIFT, 9)));
    CALL(scene, amble_world_restore(world, saved, size));
}

static void animate(Scene *scene, int tick) {
    amble_world *world = scene->world;
    if (tick % 50 == 3) roll_back_in_place(scene);
    for (int key = LIFT; key <= PRESS; key++) {
        amble_pose pose = pose_of(key, (tick + 1) * SCENE_DT);
        CALL(scene, amble_collider_move(world, amble_collider_find(world, (uint64_t)key), pose));
    }
    amble_collider_id conveyor = amble_collider_find(world, CONVEYOR);
    if (tick == 2) {
        amble_collider_def def;
        CALL(scene, amble_collider_get(world, conveyor, &def));
        def.surface_velocity = vec3(1, 0, 0.5);
        CALL(scene, amble_collider_set(world, conveyor, &def));
    }
    if (tick == 100) CALL(scene, amble_collider_destroy(world, conveyor));
}

void play_moving(Scene *scene) {
    scene_add_floor(scene);
    scene_add_box(scene, site_of(LIFT), vec3(2, 0.2, 2));
    amble_shape_id disc;
    CALL(scene, amble_shape_cylinder(scene->world, 3, 0.4, &disc));
    scene_add(scene, disc, site_of(TURNTABLE));
    scene_add_box(scene, site_of(DOOR), vec3(2.5, 2, 0.03));
    scene_add_box(scene, pose_of(PRESS, 0).position, vec3(2.5, 0.1, 2.5));
    scene_add_box(scene, site_of(CONVEYOR), vec3(2, 0.2, 2));
    scene_add_box(scene, site_of(CRATE), v_all(0.6))->mass = 40;

    for (int key = LIFT; key <= CRATE; key++) {
        for (int i = 0; i < 4; i++) {
            Vec3 start = v_add(site_of(key), vec3(0.5 * i - 0.7, 0.25, -1.4));
            Actor *actor = scene_add_actor(scene, start, site_of(key));
            actor->def.settings.shape = (amble_body_shape)(i % 2);
            actor->def.settings.solver = (amble_solver)(i / 2);
        }
    }
    scene_open(scene);
    scene->edit = animate;
    scene_play(scene, scene_tick_as_crowd);
}
