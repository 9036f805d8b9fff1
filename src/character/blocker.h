/* A solid character as the others meet it: like a moving collider, it has a last pose, a velocity
 * and a mass. Points are its feet, in the world. */
#ifndef AM_CHARACTER_BLOCKER_H
#define AM_CHARACTER_BLOCKER_H

#include "character/character.h"

/* During a crowd call, the others read this and never the character's state. */
typedef struct Blocker {
    /* What a search of a heap reads comes first. */
    Vec3 start; /* before this tick */
    uint64_t key;
    uint64_t stands_on; /* the key of the character that it began the tick on, or 0 */
    bool heaped;        /* it is inside another. Those in a heap pass through each other */
    Aabb box;           /* where others look for it: within its leaf, and round its path */

    Character *character;
    const Stance *first_stance, *stance; /* before this tick, and after its last move */
    Vec3 velocity;
    Vec3 first_velocity,
        last_velocity;       /* of its ground before this tick, and its own on the last */
    Vec3 base;               /* once its ground has carried it */
    Vec3 end;                /* where it is bound, or has arrived */
    struct Blocker *carrier; /* on whose head it rides, if the call moves both */

    /* What the crowd asks of its move. */
    Vec3 shove;              /* added to its displacement */
    const Character *shover; /* or null */
    double lid;              /* how far its head may rise, if a ceiling holds a rider; or ENDLESS */
    const Character *lid_owner;

    bool alone;   /* it is only trying its move against the world, to see where it is bound */
    bool arrived; /* `end` is final */
    bool holds;   /* on to another, whose velocity it does not know while it is alone */
} Blocker;

static inline bool character_meets(const Character *character, const Character *other) {
    return other->key != character->key && am_filter_meets(character->filter, other);
}

/* What the others read of it. */
HOT void prefetch_as_obstacle(const Character *character) {
    prefetch_object(character, offsetof(Character, settings.mode));
}

static inline bool is_heaped(const Character *character) {
    return character->blocker ? character->blocker->heaped
                              : state_has(&character->state, AMBLE_STATE_OVERLAP);
}

static inline Vec3 blocker_carry(const Blocker *blocker) {
    return v_sub(blocker->base, blocker->start);
}
static inline Vec3 blocker_travel(const Blocker *blocker) {
    return v_sub(blocker->end, blocker->base);
}

static inline Vec3 blocker_centre(const Blocker *blocker, Vec3 feet) {
    return v_along(feet, blocker->character->axes.y, blocker->stance->middle);
}

static inline Vec3 blocker_head(const Blocker *blocker, Vec3 feet) {
    return v_along(feet, blocker->character->axes.y, 2 * blocker->stance->middle);
}

/* Round its body and its skin. */
static inline Aabb blocker_box(const Blocker *blocker, Vec3 feet) {
    return character_box_at(blocker->character, blocker->stance, feet);
}

static inline uint64_t key_underfoot(const amble_state *state) {
    return stands_on_a_character(state) ? state->ground_key : 0;
}

/* The solid character whose head is the ground in a state; or null. */
Character *am_carrier_of(const amble_world *world, const amble_state *state);

/* One that no call is moving. `carried` says that whoever asks has already had this tick's motion.
 */
Blocker am_bystander(const amble_world *world, Character *character, bool carried);

static inline const Blocker *blocker_of(const amble_world *world, Character *character,
                                        bool carried, Blocker *bystander) {
    if (character->blocker) return character->blocker;
    *bystander = am_bystander(world, character, carried);
    return bystander;
}

/* One of the call, as it was before this tick. It may be moving on another thread. */
Blocker am_blocker_at_start(const Blocker *blocker);

/* Two keep the thicker of their skins between them. */
static inline double skin_between(const Blocker *one, const Blocker *other) {
    return max_of(one->character->body.skin, other->character->body.skin);
}

/* How two lie. The normal is in the world's axes, towards the first. */
typedef struct Separation {
    Vec3 normal;
    double gap; /* less the skin */
} Separation;

Separation am_separation(const Blocker *one, Vec3 feet, const Blocker *other, Vec3 other_feet);

static inline bool is_overlap(const Blocker *one, const Blocker *other, double gap) {
    return gap + skin_between(one, other) < -one->character->body.tolerance.clear;
}

/* Whether the first, going by `travel` relative to the second, comes within a skin of it. If so,
 * gives the normal there, and the gap along that normal at the outset. */
bool am_blockers_meet(const Blocker *one, Vec3 feet, Vec3 travel, const Blocker *other,
                      Vec3 other_feet, Separation *separation);

#endif
