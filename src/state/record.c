#include "state/record.h"

#include "character/neighbours.h"

/* The word that starts a meeting has this bit, and its kind above that. */
enum { MET_CHARACTER = 1 };

enum { MEETING_WORDS = 3 };

static const Collider *living_collider(const amble_world *world, amble_collider_id id) {
    return slots_get(&world->colliders, id.index, id.generation);
}

static void write_filter(Stream *stream, const amble_world *world, const amble_filter *filter) {
    amble_character_id id = filter->ignore_character;
    const Character *ignored = slots_get(&world->roster->characters, id.index, id.generation);
    am_put_word(stream, filter->mask);
    am_put_word(stream, ignored ? ignored->key : 0);

    size_t living = 0;
    for (size_t i = 0; i < filter->ignore_count; i++)
        living += living_collider(world, filter->ignore[i]) != NULL;
    am_put_word(stream, living);
    for (size_t i = 0; i < filter->ignore_count; i++) {
        const Collider *collider = living_collider(world, filter->ignore[i]);
        if (collider) am_put_word(stream, collider->actor.owner.key);
    }

    am_put_word(stream, filter->role_count);
    for (size_t i = 0; i < filter->role_count; i++)
        am_put_word(stream, filter->roles[i].material | (uint64_t)filter->roles[i].role << 16);
}

static void write_meetings(Stream *stream, const Character *character) {
    am_put_word(stream, character->meetings.count);
    for (uint32_t i = 0; i < character->meetings.count; i++) {
        const Meeting *meeting = &character->meetings.items[i];
        am_put_word(stream,
                    (meeting->owner.character.index ? MET_CHARACTER : 0) | meeting->kind << 1);
        am_put_word(stream, meeting->owner.key);
        am_put_word(stream, meeting->owner.body);
    }
}

void am_record_write(Stream *stream, const amble_world *world, const Character *character,
                     const amble_settings *before) {
    am_state_write(stream, &character->state);
    bool repeats = before && am_settings_identical(before, &character->settings);
    am_put_word(stream, repeats);
    if (!repeats) am_settings_write(stream, &character->settings);
    write_filter(stream, world, character->filter);
    write_meetings(stream, character);
}

typedef struct FilterLists {
    ARRAY(amble_collider_id) ignore;
    ARRAY(amble_material_role) roles;
} FilterLists;

/* What is not in this world needs no ignoring, and is left out. */
static bool read_lists(Stream *stream, const amble_world *world, FilterLists *lists) {
    uint32_t count = am_get_count(stream, 1);
    if (!ARRAY_RESERVE(world_allocator(world), lists->ignore, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        amble_collider_id id = amble_collider_find(world, am_get_word(stream, UINT64_MAX));
        if (id.index) lists->ignore.items[lists->ignore.count++] = id;
    }

    count = am_get_count(stream, 1);
    if (!ARRAY_RESERVE(world_allocator(world), lists->roles, count)) return false;
    for (; lists->roles.count < count; lists->roles.count++) {
        uint64_t word = am_get_word(stream, (uint64_t)AMBLE_ROLE_ONE_WAY << 16 | 0xffff);
        lists->roles.items[lists->roles.count] =
            (amble_material_role){(uint16_t)word, (amble_role)(word >> 16)};
    }
    return true;
}

static amble_status stage_filter(const amble_world *world, amble_filter filter,
                                 const FilterLists *lists, Staged *staged) {
    filter.ignore = lists->ignore.items;
    filter.ignore_count = lists->ignore.count;
    filter.roles = lists->roles.items;
    filter.role_count = lists->roles.count;
    REQUIRE_INTACT(!am_filter_check(world, &filter), "holds a filter that is out of range");
    staged->filter = am_filter_keep(&filter, world_allocator(world));
    return staged->filter ? AMBLE_OK : am_no_memory();
}

static amble_status read_filter(Stream *stream, const amble_world *world, Staged *staged) {
    amble_filter filter = *staged->character->filter;
    filter.mask = am_get_word(stream, UINT64_MAX);
    filter.ignore_character = amble_character_find(world, am_get_word(stream, UINT64_MAX));
    FilterLists lists = {0};
    amble_status status = read_lists(stream, world, &lists)
                              ? stage_filter(world, filter, &lists, staged)
                              : am_no_memory();
    ARRAY_RELEASE(world_allocator(world), lists.ignore);
    ARRAY_RELEASE(world_allocator(world), lists.roles);
    return status;
}

/* An owner that is gone keeps its key, for the event that ends the meeting. The user data of a
 * host's body is the host's to give, at the next move. */
static Meeting read_meeting(Stream *stream, const amble_world *world) {
    uint64_t kind = am_get_word(stream, MEETING_CROSSING << 1);
    Meeting meeting = {.kind = (MeetingKind)(kind >> 1)};
    amble_owner *owner = &meeting.owner;
    owner->key = am_get_word(stream, UINT64_MAX);
    owner->body = am_get_word(stream, kind & MET_CHARACTER ? 0 : UINT64_MAX);
    if (kind & MET_CHARACTER) {
        const Character *other = am_map_get(&world->roster->keys, owner->key);
        owner->character = other ? other->id : (amble_character_id){GONE_INDEX, 0};
        owner->user = other ? other->user : NULL;
    } else {
        const Collider *other = am_map_get(&world->collider_keys, owner->key);
        owner->collider = other ? other->actor.owner.collider : (amble_collider_id){GONE_INDEX, 0};
        owner->user = other && !other->is_source ? other->actor.owner.user : NULL;
    }
    return meeting;
}

static amble_status check_meetings(Stream *stream, const amble_world *world, Staged *staged) {
    staged->meetings = *stream;
    uint32_t count = am_get_count(stream, MEETING_WORDS);
    Meeting last = {0};
    for (uint32_t i = 0; i < count; i++) {
        Meeting next = read_meeting(stream, world);
        REQUIRE_INTACT(meeting_compare(&last, &next) < 0, "lists contacts or sensors out of order");
        last = next;
    }
    bool has_room = ARRAY_RESERVE(world_allocator(world), staged->character->meetings, count);
    return has_room ? AMBLE_OK : am_no_memory();
}

static amble_status read_record(Stream *stream, amble_world *world, const amble_settings *before,
                                Staged *staged) {
    TRY(am_state_read(stream, world, &staged->state));
    bool repeats = am_get_word(stream, before != NULL);
    if (repeats) staged->settings = *before;
    if (!repeats) TRY(am_settings_read(stream, &staged->settings));
    TRY(read_filter(stream, world, staged));
    return check_meetings(stream, world, staged);
}

amble_status am_record_stage(Stream *stream, amble_world *world, Character *character,
                             const amble_settings *before, Staged *staged) {
    *staged = (Staged){.character = character};
    amble_status status = read_record(stream, world, before, staged);
    if (status) am_record_discard(world, staged);
    return status;
}

amble_status am_records_reserve(amble_world *world, const Staged *staged, uint32_t count) {
    uint32_t more = 0;
    for (uint32_t i = 0; i < count; i++)
        more += staged[i].settings.solid && !staged[i].character->leaf;
    return !more || am_neighbours_reserve(world, more) ? AMBLE_OK : am_no_memory();
}

/* A rollback seldom changes the filter, and may then keep the neighbourhood. */
static bool gathers_alike(const amble_filter *a, const amble_filter *b) {
    bool alike =
        a->mask == b->mask && a->ignore_count == b->ignore_count && a->role_count == b->role_count;
    for (size_t i = 0; alike && i < a->ignore_count; i++)
        alike = AMBLE_SAME_ID(a->ignore[i], b->ignore[i]);
    for (size_t i = 0; alike && i < a->role_count; i++)
        alike =
            a->roles[i].material == b->roles[i].material && a->roles[i].role == b->roles[i].role;
    return alike;
}

void am_record_commit(amble_world *world, Staged *staged) {
    Character *character = staged->character;
    if (!gathers_alike(character->filter, staged->filter)) character->near.valid = false;
    am_filter_release(character->filter, world_allocator(world));
    character->filter = staged->filter;
    am_character_set_settings(world, character, &staged->settings);
    am_character_set_state(world, character, &staged->state);

    character->meetings.count = am_get_count(&staged->meetings, MEETING_WORDS);
    for (uint32_t i = 0; i < character->meetings.count; i++)
        character->meetings.items[i] = read_meeting(&staged->meetings, world);
}

void am_record_discard(amble_world *world, Staged *staged) {
    am_filter_release(staged->filter, world_allocator(world));
}
