/* Saving and restoring the moving parts of a world. */
#include "base/sort.h"
#include "state/origin.h"
#include "state/record.h"

/* The bits of the word that says which of a collider's poses differ from its present one. */
enum { HAS_PREVIOUS = 1, HAS_TARGET = 2 };

enum { LEAST_COLLIDER_WORDS = 10 };

typedef struct SavedMotion {
    uint64_t key, teleport_tick;
    amble_pose pose, previous, target;
} SavedMotion;

static void serialize_motion(Stream *stream, SavedMotion *motion) {
    uint64_t differing = (pose_identical(&motion->previous, &motion->pose) ? 0 : HAS_PREVIOUS) |
                         (pose_identical(&motion->target, &motion->pose) ? 0 : HAS_TARGET);
    motion->key = am_serialize_word(stream, motion->key, UINT64_MAX);
    motion->teleport_tick = am_serialize_word(stream, motion->teleport_tick, UINT64_MAX);
    differing = am_serialize_word(stream, differing, HAS_PREVIOUS | HAS_TARGET);
    am_serialize_pose(stream, &motion->pose);
    if (!(differing & HAS_PREVIOUS)) motion->previous = motion->pose;
    if (!(differing & HAS_TARGET)) motion->target = motion->pose;
    if (differing & HAS_PREVIOUS) am_serialize_pose(stream, &motion->previous);
    if (differing & HAS_TARGET) am_serialize_pose(stream, &motion->target);
}

/* A world's displaced colliders, then its characters, each in the order of their keys. */
typedef struct SavedWorld {
    const amble_world *world;
    KeyEntry *entries;
    uint32_t colliders, characters;
} SavedWorld;

static bool key_precedes(const KeyEntry *a, const KeyEntry *b) { return a->key < b->key; }

DEFINE_SORT(sort_by_key, KeyEntry, key_precedes)

static amble_status list_saved_world(const amble_world *world, SavedWorld *saved) {
    *saved = (SavedWorld){world, NULL, world->sets[DISPLACED].count,
                          world->roster ? world->roster->keys.count : 0};
    saved->entries = am_allocate(world_allocator(world),
                                 (size_t)saved->colliders + saved->characters, sizeof(KeyEntry));
    if (!saved->entries) return am_no_memory();
    for (uint32_t i = 0; i < saved->colliders; i++) {
        Collider *collider = *set_item(world, DISPLACED, i);
        saved->entries[i] = (KeyEntry){collider->actor.owner.key, collider};
    }
    KeyEntry *characters = saved->entries + saved->colliders;
    for (uint32_t i = 0; i < saved->characters; i++)
        characters[i] = map_entry(&world->roster->keys, i);
    sort_by_key(saved->entries, saved->colliders);
    sort_by_key(characters, saved->characters);
    return AMBLE_OK;
}

static void release_saved_world(SavedWorld *saved) {
    am_release(world_allocator(saved->world), saved->entries,
               (size_t)saved->colliders + saved->characters, sizeof(KeyEntry));
}

static void write_saved_world(Stream *stream, const void *subject) {
    const SavedWorld *saved = subject;
    const KeyEntry *entry = saved->entries;
    double dt = saved->world->dt;
    Vec3 origin = saved->world->origin;
    am_put_word(stream, saved->world->tick);
    am_serialize_real(stream, &dt);
    am_serialize_vector(stream, &origin);

    am_put_word(stream, saved->colliders);
    for (uint32_t i = 0; i < saved->colliders; i++, entry++) {
        const Collider *collider = entry->object;
        SavedMotion motion = {entry->key, collider->actor.teleport_tick, collider->actor.pose,
                              collider->actor.previous, collider->target};
        serialize_motion(stream, &motion);
    }

    am_put_word(stream, saved->characters);
    const amble_settings *before = NULL;
    for (uint32_t i = 0; i < saved->characters; i++, entry++) {
        const Character *character = entry->object;
        am_put_word(stream, entry->key);
        am_record_write(stream, saved->world, character, before);
        before = &character->settings;
    }
}

amble_status amble_world_save(const amble_world *world, void *buffer, size_t capacity,
                              size_t *size) {
    SavedWorld saved;
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(size);
    TRY(list_saved_world(world, &saved));
    amble_status status =
        am_stream_save(SAVED_WORLD, write_saved_world, &saved, buffer, capacity, size);
    release_saved_world(&saved);
    return status;
}

amble_status amble_world_hash(const amble_world *world, uint64_t *hash) {
    SavedWorld saved;
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(hash);
    TRY(list_saved_world(world, &saved));
    *hash = am_stream_hash(SAVED_WORLD, write_saved_world, &saved);
    release_saved_world(&saved);
    return AMBLE_OK;
}

/* Whether it is one that the library could have stored. */
static bool pose_is_clean(const amble_pose *pose) {
    amble_pose clean;
    return !am_pose_clean(*pose, &clean) && pose_equal(pose, &clean);
}

static bool stays_at(const SavedMotion *motion, const amble_pose *pose) {
    return pose_equal(&motion->previous, pose) && pose_equal(&motion->pose, pose) &&
           pose_equal(&motion->target, pose);
}

static amble_status check_motions(Stream *stream, amble_world *world) {
    uint32_t count = am_get_count(stream, LEAST_COLLIDER_WORDS);
    uint64_t last_key = 0;
    for (uint32_t i = 0; i < count; i++) {
        SavedMotion motion = {0};
        serialize_motion(stream, &motion);
        REQUIRE_INTACT(!stream->broken && motion.key > last_key, "is malformed");
        REQUIRE_INTACT(pose_is_clean(&motion.pose) && pose_is_clean(&motion.previous) &&
                           pose_is_clean(&motion.target),
                       "holds a pose that is out of range");
        const Collider *collider = am_map_get(&world->collider_keys, motion.key);
        if (!collider) world->missing = (amble_missing_key){motion.key, false};
        REQUIRE_INTACT(
            collider,
            "holds a collider whose key is not in this world: see amble_world_missing_key");
        REQUIRE_INTACT(!collider->is_source || stays_at(&motion, &collider->actor.pose),
                       "holds a pose for a collider that is a source in this world");
        last_key = motion.key;
    }
    return AMBLE_OK;
}

static void restore_motion(amble_world *world, Collider *collider, const SavedMotion *motion) {
    am_collider_place(world, collider, motion->previous, motion->pose, motion->target);
    /* Placing takes 0 and -0 for the same, but a hash does not. */
    collider->actor.previous = motion->previous;
    collider->actor.pose = motion->pose;
    collider->actor.teleport_tick = motion->teleport_tick;
    am_collider_update_sets(world, collider);
}

static void restore_motions(Stream *stream, amble_world *world) {
    uint64_t revision = ++world->store.revision;
    for (uint32_t left = am_get_count(stream, LEAST_COLLIDER_WORDS); left > 0; left--) {
        SavedMotion motion = {0};
        serialize_motion(stream, &motion);
        Collider *collider = am_map_get(&world->collider_keys, motion.key);
        restore_motion(world, collider, &motion);
        collider->restored_at = revision;
    }
    if (stream->version == 1) return; /* it held every collider that there was */
    /* Backwards, since one that goes home leaves the set and the last takes its place. */
    for (uint32_t i = world->sets[DISPLACED].count; i-- > 0;) {
        Collider *collider = *set_item(world, DISPLACED, i);
        if (collider->restored_at == revision) continue;
        amble_pose home = collider_home(collider, world->origin);
        restore_motion(world, collider,
                       &(SavedMotion){.pose = home, .previous = home, .target = home});
    }
}

typedef ARRAY(Staged) StagedList;

static amble_status stage_characters(Stream *stream, amble_world *world, StagedList *list) {
    uint32_t count = am_get_count(stream, 1);
    uint32_t present = world->roster ? world->roster->keys.count : 0;
    /* Keys rise, so one is found missing before there are more than are present. */
    if (!ARRAY_RESERVE(world_allocator(world), *list, count < present ? count : present))
        return am_no_memory();
    uint64_t last_key = 0;
    const amble_settings *before = NULL;
    for (; list->count < count; list->count++) {
        uint64_t key = am_get_word(stream, UINT64_MAX);
        REQUIRE_INTACT(key > last_key, "is malformed");
        Character *character = present ? am_map_get(&world->roster->keys, key) : NULL;
        if (!character) world->missing = (amble_missing_key){key, true};
        REQUIRE_INTACT(
            character,
            "holds a character whose key is not in this world: see amble_world_missing_key");
        TRY(am_record_stage(stream, world, character, before, &list->items[list->count]));
        before = &list->items[list->count].settings;
        last_key = key;
    }
    TRY(am_stream_close(stream));
    return am_records_reserve(world, list->items, count);
}

amble_status amble_world_restore(amble_world *world, const void *data, size_t size) {
    Stream stream;
    REQUIRE_EDITABLE(world);
    world->missing = (amble_missing_key){0};
    TRY(am_stream_open(&stream, SAVED_WORLD, data, size));
    uint64_t tick = am_get_word(&stream, UINT64_MAX);
    double dt = 0;
    am_serialize_real(&stream, &dt);
    REQUIRE_INTACT(dt >= 0 && dt <= AMBLE_MAX_COORDINATE, "holds a dt that is out of range");
    Vec3 origin = v_all(0);
    if (stream.version > 1) am_serialize_vector(&stream, &origin);
    bool shifts = !v_equal(origin, world->origin);
    REQUIRE_INTACT(!shifts || am_origin_fits(world, origin),
                   "holds an origin that is out of range");
    Stream motions = stream;
    TRY(check_motions(&stream, world));

    StagedList list = {0};
    amble_status status = stage_characters(&stream, world, &list);
    if (status) {
        for (uint32_t i = 0; i < list.count; i++) am_record_discard(world, &list.items[i]);
    } else {
        world->tick = tick;
        world->dt = dt;
        if (shifts) am_origin_set(world, origin);
        restore_motions(&motions, world);
        for (uint32_t i = 0; i < list.count; i++) am_record_commit(world, &list.items[i]);
    }
    ARRAY_RELEASE(world_allocator(world), list);
    return status;
}

amble_missing_key amble_world_missing_key(const amble_world *world) {
    return world ? world->missing : (amble_missing_key){0};
}
