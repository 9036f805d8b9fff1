/* Saving and restoring one character. */
#include "state/record.h"

typedef struct SavedCharacter {
    const amble_world *world;
    Character *character;
} SavedCharacter;

static void write_saved_character(Stream *stream, const void *subject) {
    const SavedCharacter *saved = subject;
    am_record_write(stream, saved->world, saved->character, NULL);
}

amble_status amble_character_save(const amble_world *world, amble_character_id character,
                                  void *buffer, size_t capacity, size_t *size) {
    SavedCharacter saved = {world, NULL};
    TRY(am_character_lookup(world, character, &saved.character));
    REQUIRE_GIVEN(size);
    return am_stream_save(SAVED_CHARACTER, write_saved_character, &saved, buffer, capacity, size);
}

amble_status amble_character_hash(const amble_world *world, amble_character_id character,
                                  uint64_t *hash) {
    SavedCharacter saved = {world, NULL};
    TRY(am_character_lookup(world, character, &saved.character));
    REQUIRE_GIVEN(hash);
    *hash = am_stream_hash(SAVED_CHARACTER, write_saved_character, &saved);
    return AMBLE_OK;
}

amble_status amble_character_restore(amble_world *world, amble_character_id character,
                                     const void *data, size_t size) {
    Character *found;
    Stream stream;
    Staged staged;
    TRY(character_to_edit(world, character, &found));
    TRY(am_stream_open(&stream, SAVED_CHARACTER, data, size));
    TRY(am_record_stage(&stream, world, found, NULL, &staged));
    amble_status status = am_stream_close(&stream);
    if (!status) status = am_records_reserve(world, &staged, 1);
    if (status) {
        am_record_discard(world, &staged);
    } else {
        am_record_commit(world, &staged);
    }
    return status;
}
