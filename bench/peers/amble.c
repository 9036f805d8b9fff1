/* Amble: one amble_move on the default settings, or one amble_walk, with its full report, a
 * character and tick. It must also compile with the headers of release 1.0: see bench/run. */
#include <stdlib.h>

#include "vector.h"
#include "workload.h"

typedef struct Amble {
    amble_world *world;
    amble_character_id *characters;
    amble_settings settings;
} Amble;

static void *create(size_t characters) {
    Amble *amble = new_array(1, sizeof *amble);
    amble->characters = new_array(characters, sizeof *amble->characters);
    must(amble_world_create(NULL, &amble->world));
    amble->settings = amble_settings_defaults();
    return amble;
}

amble_settings walker_like_the_workload(amble_settings settings) {
    settings.gravity = GRAVITY;
    settings.jump_speed = JUMP_SPEED;
    settings.walk_speed = FAST_SPEED;
    settings.accel_ground = settings.accel_air = 2 * FAST_SPEED * TICK_RATE;
    settings.coyote_time = settings.jump_buffer = 0;
    return settings;
}

void peer_amble_configure(void *self, amble_settings settings) {
    ((Amble *)self)->settings = settings;
}

static void *create_walkers(size_t characters) {
    Amble *amble = create(characters);
    amble->settings = walker_like_the_workload(amble_settings_defaults());
    return amble;
}

static void destroy(void *self) {
    Amble *amble = self;
    amble_world_destroy(amble->world);
    free(amble->characters);
    free(amble);
}

static void build(void *self, const Level *level) {
    Amble *amble = self;
    amble_collider_def collider = amble_collider_defaults();
    collider.shape = level_shape(level, amble->world);
    must(amble_collider_create(amble->world, &collider, NULL));
}

static void spawn(void *self, size_t index, Vec feet) {
    Amble *amble = self;
    amble_character_id *character = &amble->characters[index];
    if (character->index) must(amble_character_destroy(amble->world, *character));
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    def.settings = amble->settings;
    must(amble_character_create(amble->world, &def, character));
}

static void teleport(void *self, size_t index, Vec feet) {
    Amble *amble = self;
    must(amble_character_teleport(amble->world, amble->characters[index], feet));
}

static void advance(void *self) { must(amble_world_advance(((Amble *)self)->world, TICK_SECONDS)); }

static bool move(void *self, size_t index, const Vec *velocity, Vec *feet) {
    Amble *amble = self;
    amble_move_result result;
    must(amble_move(amble->world, amble->characters[index], times(*velocity, TICK_SECONDS),
                    TICK_SECONDS, &result));
    *feet = result.position;
    return result.grounded;
}

const Peer *peer_amble(void) {
    static const Peer peer = {"amble", create, destroy, build, spawn, teleport, advance, move};
    return &peer;
}

/* The walker has its own gravity, so it takes from the velocity only whether a jump starts. */
static bool walk(void *self, size_t index, const Vec *velocity, Vec *feet) {
    Amble *amble = self;
    amble_input input = {.wish = {velocity->x / FAST_SPEED, 0, velocity->z / FAST_SPEED},
                         .jump = velocity->y == JUMP_SPEED - GRAVITY / TICK_RATE};
    amble_walk_result result;
    must(amble_walk(amble->world, amble->characters[index], &input, TICK_SECONDS, &result));
    *feet = result.move.position;
    return result.move.grounded;
}

const Peer *peer_amble_walker(void) {
    static const Peer peer = {"amble_walk", create_walkers, destroy, build,
                              spawn,        teleport,       advance, walk};
    return &peer;
}
