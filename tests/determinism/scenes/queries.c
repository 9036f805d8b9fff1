/* What moves no character: the maths, and queries and drawing among every kind of shape. */
#include "scene.h"

static void digest_rotation(Scene *scene, amble_quat rotation) {
    digest_vector(scene, vec3(rotation.x, rotation.y, rotation.z));
    digest_number(scene, rotation.w);
}

void play_maths(Scene *scene) {
    uint64_t seed = 1;
    amble_quat rotation = {0, 0, 0, 1};
    for (int i = 0; i < 10 * scene->ticks; i++) {
        Vec3 a = random_point(&seed, i % 3 ? 4 : 700);
        Vec3 b = random_point(&seed, 1);
        digest_vector(scene, vec3(amble_sin(a.x), amble_cos(a.y), amble_exp(a.z)));
        digest_number(scene, amble_atan2(b.y, b.x));
        rotation = amble_quat_multiply(amble_quat_between(a, b), rotation);
        rotation = amble_quat_integrate(rotation, a, SCENE_DT);
        digest_rotation(scene, rotation);
        digest_vector(scene, amble_pose_to_local((amble_pose){a, rotation}, b));

        amble_capsule capsule = {b, 0.3, 1.8};
        digest_vector(scene, amble_capsule_half_extents(capsule));
        digest_vector(scene, amble_capsule_feet(amble_capsule_walk_shape(capsule, 0.3, NULL), a));
    }
}

static void digest_hit(Scene *scene, const amble_hit *hit) {
    digest_bits(scene, hit->hit | hit->started_inside << 1);
    if (!hit->hit) return;
    digest_number(scene, hit->distance);
    digest_vector(scene, hit->point);
    digest_vector(scene, hit->normal);
    digest_surface(scene, &hit->surface);
}

static void digest_hits(Scene *scene, const amble_hits *hits) {
    digest_bits(scene, hits->count);
    for (size_t i = 0; i < hits->count && i < hits->capacity; i++)
        digest_hit(scene, &hits->items[i]);
}

static amble_volume random_volume(uint64_t *seed, Vec3 centre) {
    amble_quat rotation = random_rotation(seed);
    switch (random_bits(seed) % 4) {
    case 0: return amble_volume_point(centre);
    case 1: return amble_volume_sphere(centre, 0.4);
    case 2: return amble_volume_capsule(centre, random_direction(seed), 0.3, 1.5);
    default: return amble_volume_box((amble_pose){centre, rotation}, vec3(0.2, 0.3, 0.5));
    }
}

static void ask_near(Scene *scene, const Actor *actor, uint64_t *seed) {
    const amble_world *world = scene->world;
    Vec3 start = v_add(actor->goal, random_point(seed, 1.5));
    start.y += 1;
    Vec3 way = v_scale(v_sub(actor->goal, start), 3);
    amble_volume volume = random_volume(seed, start);
    amble_hit items[4];
    amble_hits hits = {items, 4, 0};
    bool overlaps;

    CALL(scene, amble_raycast(world, start, way, NULL, &items[0]));
    CALL(scene, amble_cast(world, &volume, way, NULL, &items[1]));
    CALL(scene, amble_closest_point(world, start, 2, NULL, &items[2]));
    CALL(scene, amble_character_floor(world, actor->id, 10, &items[3]));
    for (int i = 0; i < 4; i++) digest_hit(scene, &items[i]);
    CALL(scene, amble_overlaps(world, &volume, NULL, &overlaps));
    digest_bits(scene, overlaps);
    CALL(scene, amble_cast_all(world, &volume, way, NULL, &hits));
    digest_hits(scene, &hits);
    CALL(scene, amble_penetrations(world, &volume, NULL, &hits));
    digest_hits(scene, &hits);
    CALL(scene, amble_colliders_in_box(world, aabb_about(start, v_all(4)), NULL, &hits));
    digest_hits(scene, &hits);
}

static void draw_nothing(void *context, Vec3 from, Vec3 to, uint32_t colour) {
    (void)context, (void)from, (void)to, (void)colour;
}

void play_queries(Scene *scene) {
    scene_add_every_shape(scene);
    uint64_t seed = 3;
    for (int i = 0; i < 2 * scene->ticks; i++) {
        ask_near(scene, &scene->actors[(uint32_t)i * 3 % scene->actor_count], &seed);
    }
    /* A picture is no part of the behaviour, but drawing it allocates. */
    amble_draw draw = amble_draw_defaults();
    draw.line = draw_nothing;
    CALL(scene, amble_draw_world(scene->world, aabb_about(v_all(0), vec3(20, 2, 9)), &draw));
    CALL(scene, amble_draw_character(scene->world, scene->actors[0].id, &draw));
}
