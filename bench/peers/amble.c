/* Amble on its default settings: one amble_move, with its full report, a character and tick. */
#include <stdlib.h>

#include "peers/peer.h"
#include "vector.h"

typedef struct Amble {
    amble_world *world;
    amble_character_id *characters;
} Amble;

static void *create(size_t characters) {
    Amble *amble = new_array(1, sizeof *amble);
    amble->characters = new_array(characters, sizeof *amble->characters);
    must(amble_world_create(NULL, &amble->world));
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
