/* The golden scenes: seeded simulations that hash all that the API reports. They use the public API
 * alone, and no test framework, so that they run on every platform. */
#ifndef TESTS_DETERMINISM_SCENE_H
#define TESTS_DETERMINISM_SCENE_H

#include <amble/amble.h>

#include "support/random.h"

#define SCENE_DT (1.0 / 30)
enum { SCENE_MOST_COLLIDERS = 48, SCENE_MOST_ACTORS = 80, SCENE_COUNT = 11 };

/* Ways to run a scene, none of which but `thinned` may change its hash. All zero is plain. */
typedef struct Variation {
    amble_simd simd;
    amble_allocator allocator;
    const amble_jobs *jobs;
    uint64_t shuffle; /* seeds another order of creation and of commands, and other ids */
    bool thinned;     /* keeps a third of the actors, for speed */
    /* Optional; they surround each call that can fail. `after` returns true to repeat the call. */
    void (*before)(const amble_world *world);
    bool (*after)(const amble_world *world, amble_status status, const char *call);
} Variation;

enum {
    PUSHED,
    TURNED,
    CROUCHED,
    SWAM,
    CLIMBED,
    JUMPED,
    SLID,
    DASHED,
    WALL_SLID,
    MANTLED,
    MET_CHARACTER,
    FEAT_COUNT
};

/* What happened in a scene, so that a test can tell whether it reaches what it is meant to. */
typedef struct Coverage {
    uint64_t colliders, met;          /* a bit for each key that was added, and that was touched */
    unsigned contacts, events, feats; /* a bit for each kind */
} Coverage;

/* A character that roams about its goal. */
typedef struct Actor {
    amble_character_def def;
    amble_character_id id;
    Vec3 goal, position;
    amble_command command;
    uint64_t seed;
} Actor;

typedef struct Scene {
    Variation variation;
    int ticks; /* how long to run */
    amble_world *world;
    uint64_t hash;
    Coverage coverage;

    /* Collected first, and then added to the world by scene_open. Keys count from 1. */
    amble_collider_def colliders[SCENE_MOST_COLLIDERS];
    Actor actors[SCENE_MOST_ACTORS];
    uint32_t collider_count, actor_count;
    /* Optional; edits the world before each tick. */
    void (*edit)(struct Scene *scene, int tick);
    void *context;
} Scene;

typedef struct Script {
    const char *name;
    void (*play)(Scene *scene);
    bool planar;
} Script;

extern const Script SCRIPTS[SCENE_COUNT];
enum { FULL_LENGTH = 150 };

uint64_t scene_run(const Script *script, Variation variation, int ticks, Coverage *coverage);

/* Makes a call that must succeed in the end. Its arguments must have no side effects. */
#define CALL(scene, call)                                                                          \
    do scene_before(scene);                                                                        \
    while (scene_after(scene, call, #call))
void scene_before(const Scene *scene);
bool scene_after(const Scene *scene, amble_status status, const char *call);

/* Fills `order` with 0 to count - 1, shuffled if the variation says so. */
void scene_order(Scene *scene, uint32_t *order, uint32_t count);

/* stage.c: building and running a 3D scene. */
amble_collider_def *scene_add(Scene *scene, amble_shape_id shape, Vec3 position);
amble_collider_def *scene_add_box(Scene *scene, Vec3 position, Vec3 half);
amble_collider_def *scene_add_floor(Scene *scene);
Actor *scene_add_actor(Scene *scene, Vec3 position, Vec3 goal);
void scene_open(Scene *scene);
void scene_tick_singly(Scene *scene);
void scene_tick_as_crowd(Scene *scene);
void scene_play(Scene *scene, void (*tick)(Scene *scene));

/* digest.c: adding to the hash. Ids are left out, since they depend on the order of creation. */
void digest_bits(Scene *scene, uint64_t bits);
void digest_number(Scene *scene, double number);
void digest_vector(Scene *scene, Vec3 vector);
void digest_events(Scene *scene, const amble_event *events, uint32_t count);
void digest_owner(Scene *scene, const amble_owner *owner);
void digest_surface(Scene *scene, const amble_surface *surface);
void digest_walk(Scene *scene, const amble_walk_result *walk);

/* One of each kind of shape, on a floor, with a capsule and a box walking at each. */
void scene_add_every_shape(Scene *scene);

void play_maths(Scene *scene);
void play_shapes(Scene *scene);
void play_queries(Scene *scene);
void play_methods(Scene *scene);
void play_modes(Scene *scene);
void play_moves(Scene *scene);
void play_moving(Scene *scene);
void play_voxels(Scene *scene);
void play_source(Scene *scene);
void play_crowd(Scene *scene);
void play_planar(Scene *scene);

#endif
