/* Restores any bytes as a world or a character, with the checksum put right so that they get past
 * it. What is refused must change nothing. What is accepted must play, and save again. */
#include <stdlib.h>
#include <string.h>

#include "state/forgery.h"
#include "state/saved.h"

enum { HEADER_SIZE = 24, KIND_BYTE = 6, SAVED_CHARACTER = 1, TICKS = 2 };

static amble_status restore(amble_world *world, const unsigned char *data, size_t size) {
    if (size <= KIND_BYTE || data[KIND_BYTE] != SAVED_CHARACTER)
        return amble_world_restore(world, data, size);
    return amble_character_restore(world, amble_character_find(world, 1), data, size);
}

/* Whatever state play leads to must be one that can be restored: so it holds no NaN either. */
static void expect_round_trip(const amble_world *world, amble_world *twin) {
    static unsigned char saved[16 * SAVE_CAPACITY];
    size_t size;
    if (amble_world_save(world, saved, sizeof saved, &size)) return;
    assert_true(!amble_world_restore(twin, saved, size));
    assert_true(hash_of(twin) == hash_of(world));
}

static void play_beside_a_twin(amble_world *world) {
    amble_world *twin = park_create(NULL, true);
    for (int tick = 0; tick < TICKS; tick++) {
        expect_round_trip(world, twin);
        assert_true(park_step(world, NULL) == park_step(twin, NULL));
        assert_true(hash_of(twin) == hash_of(world));
    }
    expect_round_trip(world, twin);
    amble_world_destroy(twin);
}

/* What unpacks must pack again. */
static void try_unpacking(const amble_world *world, const uint8_t *data, size_t size) {
    amble_state base, state;
    assert_true(!amble_character_get_state(world, amble_character_find(world, 1), &base));
    if (!amble_state_unpack(data, size, &base, &state))
        assert_true(!amble_state_pack(&state, &base, NULL, 0, &size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    amble_world *world = park_create(NULL, false);
    unsigned char *sealed = malloc(size + 1);
    assert_true(sealed);
    memcpy(sealed, data, size);
    if (size >= HEADER_SIZE) reseal(sealed, size);

    try_unpacking(world, data, size);
    uint64_t before = hash_of(world);
    if (restore(world, data, size) && restore(world, sealed, size)) {
        assert_true(hash_of(world) == before);
    } else {
        play_beside_a_twin(world);
    }
    free(sealed);
    amble_world_destroy(world);
    return 0;
}
