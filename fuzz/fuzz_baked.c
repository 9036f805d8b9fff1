/* Loads any bytes as a baked shape, with the checksum put right so that they get past it. What is
 * accepted must save as the same bytes, and be safe to cast at and to fall on. */
#include <amble/amble.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../tests/state/forgery.h"

enum { HEADER_SIZE = 24, TICKS = 4 };

static void expect(bool holds) {
    if (!holds) abort();
}

static void expect_same_bytes(const amble_baked *baked, const unsigned char *data, size_t size) {
    unsigned char *again = malloc(size);
    size_t size_again = 0;
    expect(again && !amble_baked_save(baked, again, size, &size_again));
    expect(size_again == size && memcmp(again, data, size) == 0);
    free(again);
}

static void fall_on(amble_world *world, amble_body_shape shape) {
    amble_character_def def = amble_character_defaults();
    def.position = (amble_vec3){0.4, 1.5, 0.3};
    def.settings.shape = shape;
    amble_character_id character;
    expect(!amble_character_create(world, &def, &character));
    for (int tick = 0; tick < TICKS; tick++) {
        amble_move_result result;
        if (amble_move(world, character, (amble_vec3){0.2, -1, 0.1}, 0.1, &result)) return;
        expect(isfinite(result.position.x + result.position.y + result.position.z));
    }
}

static void play_on(amble_baked *baked) {
    amble_world *world;
    amble_collider_def def = amble_collider_defaults();
    expect(!amble_world_create(NULL, &world) && !amble_shape_baked(world, baked, &def.shape) &&
           !amble_collider_create(world, &def, NULL));
    amble_hit hit;
    expect(!amble_raycast(world, (amble_vec3){-3, 9, -2}, (amble_vec3){7, -18, 5}, NULL, &hit));
    expect(isfinite(hit.distance));
    fall_on(world, AMBLE_BODY_CAPSULE);
    fall_on(world, AMBLE_BODY_BOX);
    amble_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unsigned char *sealed = malloc(size + 1);
    expect(sealed);
    memcpy(sealed, data, size);
    if (size >= HEADER_SIZE) reseal(sealed, size);
    amble_baked *baked;
    if (!amble_baked_load(NULL, sealed, size, &baked)) {
        expect_same_bytes(baked, sealed, size);
        play_on(baked);
    }
    free(sealed);
    return 0;
}
