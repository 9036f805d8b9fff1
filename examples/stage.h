/* What the examples of custom moves share: a floor, a hero, and checks that end the program. */
#ifndef EXAMPLES_STAGE_H
#define EXAMPLES_STAGE_H

#include <amble/amble.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT (1.0 / 60)
#define EXPECT(condition) ((condition) ? (void)0 : quit("expected " #condition))

typedef struct Stage {
    amble_world *world;
    amble_character_id hero;
    amble_walk_result last;
} Stage;

static inline void quit(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

static inline void must(amble_status status) {
    if (status) quit(status->message);
}

static inline double dot(amble_vec3 a, amble_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* a + b * scale */
static inline amble_vec3 along(amble_vec3 a, amble_vec3 b, double scale) {
    return (amble_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline void add_box(amble_world *world, amble_pose pose, amble_vec3 half) {
    amble_collider_def def = amble_collider_defaults();
    def.pose = pose;
    must(amble_shape_box(world, half, &def.shape));
    must(amble_collider_create(world, &def, NULL));
}

/* The floor is at y = 0. The move's context is the world. */
static inline Stage open_stage(amble_vec3 feet, amble_settings settings, amble_custom_move move) {
    Stage stage = {0};
    must(amble_world_create(NULL, &stage.world));
    add_box(stage.world, amble_pose_at((amble_vec3){0, -1, 0}), (amble_vec3){500, 1, 500});
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    def.settings = settings;
    must(amble_character_create(stage.world, &def, &stage.hero));
    move.context = stage.world;
    must(amble_character_set_moves(stage.world, stage.hero, &move, 1));
    return stage;
}

static inline void play(Stage *stage, amble_input input, int ticks) {
    for (int i = 0; i < ticks; i++) {
        must(amble_world_advance(stage->world, DT));
        must(amble_walk(stage->world, stage->hero, &input, DT, &stage->last));
    }
}

#endif
