/* A character, and the roster of a world's characters. */
#ifndef AM_MOVER_CHARACTER_H
#define AM_MOVER_CHARACTER_H

#include <amble/state.h>

#include "mover/profile.h"
#include "world/view.h"

/* An owner that a character is in contact with, or a sensor that it is in. */
typedef struct Meeting {
    amble_owner owner;
    bool sensor;
} Meeting;

/* The last move, if it changed nothing, as when it pressed into a corner. Made again, it would
 * report the same. This is a cache, and lapses with `clear`. */
typedef struct Stall {
    bool known;
    bool wall, ceiling;
    Vec3 displacement;
} Stall;

typedef struct Character {
    Profile *profile;
    const amble_filter *filter;
    /* These two are caches: they change the time that a move takes, and nothing else. */
    bool clear;   /* recovery would find nothing to do */
    bool resting; /* so would a move that only presses down; it would report `ground` again */
    bool turned;  /* the axes are not the world's */
    bool ground_has_mass;
    uint8_t spare_times; /* moves in a row that have left room for contacts unused */
    Stall stall;
    amble_state state;
    Neighbourhood near;
    amble_ground ground;
    ARRAY(Meeting) meetings; /* sorted: contacts, then sensors, each by owner_compare */

    /* The arrays of the last report. */
    ARRAY(amble_contact) contacts;
    ARRAY(amble_push) pushes;
    ARRAY(amble_event) events;

    Mat3 axes; /* side, up, and side x up */
    Vec3 side; /* as it was given */
    amble_character_id id;
    uint64_t key;
    void *user;
    uint32_t leaf; /* in the roster's tree of solid characters; 0 if it is not solid */
    uint32_t mark; /* a crowd call's scratch; 0 between calls */

    /* A move's working lists, kept so that it need not allocate them. */
    OwnerList hidden, inside, sensed;
    ObstacleList obstacles;
} Character;

typedef struct Roster {
    Slots characters;
    KeyMap keys;
    uint64_t last_key;
    ProfileShelf profiles;
    BoxTree solids;               /* items are Characters; a leaf holds the body and its skin */
    ARRAY(unsigned char) scratch; /* for crowd calls */
} Roster;

static inline bool state_has(const amble_state *state, uint32_t flags) {
    return state->flags & flags;
}

static inline void state_set(amble_state *state, uint32_t flags, bool on) {
    state->flags = on ? state->flags | flags : state->flags & ~flags;
}

static inline void forget_stall(Character *character) {
    character->stall.known = character->stall.wall = character->stall.ceiling = false;
}

static inline const Stance *stance_of(const Profile *profile, const amble_state *state) {
    return state_has(state, AMBLE_STATE_CROUCHING) ? &profile->crouching : &profile->standing;
}

static inline amble_owner character_owner(const Character *character) {
    return (amble_owner){
        .character = character->id, .key = character->key, .user = character->user};
}

/* Among many characters, each one's arrays have left the processor's cache by its next move. */
HOT void character_prefetch(const Character *character) {
    const Neighbourhood *near = &character->near;
    if (near->entries.count == 0) return;
    prefetch_bytes(near->members.items, 1);
    if (character->meetings.items) prefetch_bytes(character->meetings.items, 1);
    /* The start of each column, which spares a loop whose length no processor could guess. */
    for (int row = 0; row < BOUNDS_ROWS; row++) prefetch_bytes(entry_row(&near->entries, row), 1);
    prefetch_bytes(entry_refs(&near->entries), 1);
    prefetch_bytes(entry_tags(&near->entries), 1);
}

amble_status am_character_lookup(const amble_world *world, amble_character_id id,
                                 Character **character);

/* The world's box round the body and its skin. */
Aabb am_character_box(const Character *character);

/* Call after changing a character's state, profile or axes other than by a move. Cannot fail. */
void am_character_disturb(amble_world *world, Character *character);

/* Brings a solid character's leaf up to date. Not for several threads at once. */
void am_character_refit(amble_world *world, Character *character);

/* Sets the axes from a unit up and a side. */
void am_character_orient(Character *character, Vec3 up, Vec3 side);

/* Takes over a reference to a profile. If that makes it solid, first reserve a leaf in `solids`. */
void am_character_set_profile(amble_world *world, Character *character, Profile *profile);

/* A lasting copy of a checked filter, with its arrays; null if there is no memory. All default
 * filters are one constant. */
const amble_filter *am_filter_keep(const amble_filter *filter, const amble_allocator *allocator);
void am_filter_release(const amble_filter *kept, const amble_allocator *allocator);

#endif
