/* A character, and the roster of a world's characters. */
#ifndef AM_CHARACTER_CHARACTER_H
#define AM_CHARACTER_CHARACTER_H

#include <amble/tick.h>

#include "character/body.h"
#include "character/trail.h"
#include "world/view.h"

typedef enum MeetingKind {
    MEETING_CONTACT,
    MEETING_SENSOR,  /* that it is in */
    MEETING_CROSSING /* a sensor that another's call has moved it through, yet to be reported */
} MeetingKind;

typedef struct Meeting {
    amble_owner owner;
    MeetingKind kind;
} Meeting;

static inline int meeting_compare(const Meeting *a, const Meeting *b) {
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : owner_compare(&a->owner, &b->owner);
}

/* A cache: it changes the time that a move takes, and nothing else. It holds while the
 * neighbourhood is fresh. A move that finishes sets it, and am_character_disturb clears it. */
typedef struct Known {
    bool clear;   /* recovery would find nothing to do, other characters aside */
    bool resting; /* so would a move that only presses down */
    bool walked;  /* a walker found that, so it holds on slippery ground too */
} Known;

typedef ARRAY(amble_contact) ContactList;
typedef ARRAY(amble_push) PushList;

/* What other characters read of it comes first, up to the mover's settings. */
typedef struct Character {
    const amble_filter *filter;
    Known known;
    bool turned; /* the axes are not the world's */
    bool ground_has_mass;
    uint8_t spare_times;     /* moves in a row that have left room for contacts unused */
    uint32_t leaf;           /* in the roster's tree of solid characters; 0 if it is not solid */
    struct Blocker *blocker; /* what the others meet while a call moves it; else null */
    amble_character_id id;
    uint64_t key;
    void *user;
    Mat3 axes; /* side, up, and side x up */
    Body body;
    amble_settings settings;

    amble_state state;
    Neighbourhood near;
    amble_owner ground_owner; /* as its last move found them */
    Vec3 ground_point;
    ARRAY(Meeting) meetings; /* sorted by meeting_compare */

    /* The arrays of the last report. */
    ContactList contacts;
    PushList pushes;
    ARRAY(amble_event) events;

    /* A move's working lists, kept so that it need not allocate them. */
    OwnerList hidden, inside, sensed;
    ARRAY(Shift) shifts;
    ARRAY(Vec3) corners;
    ObstacleList obstacles;

    ARRAY(amble_custom_move) moves;
    Trail trail;
} Character;

typedef struct Roster {
    Slots characters;
    KeyMap keys;
    uint64_t last_key;

    /* The solid ones: see neighbours.h. */
    uint32_t blocker_count;
    BoxTree blockers;        /* items are Characters; a leaf holds the body and its skin */
    Paged boxes, neighbours; /* by slot */
    uint64_t epoch;          /* counts the changes to `blockers` that those have not seen */
    ARRAY(Character *) heap; /* all whose leaves touch that box */
    Aabb heap_box;

    /* For crowd calls. */
    bool has_custom_moves; /* some character has ever had one */
    ARRAY(unsigned char) scratch, links;
    ObstacleList obstacles; /* lent to each who moves among others */
    ContactList contacts; /* these stand in for the report of one who is moved by another's call */
    PushList pushes;
} Roster;

static inline Character *character_in(const Roster *roster, uint32_t slot) {
    return slot_at(&roster->characters, slot)->object;
}

static inline bool state_has(const amble_state *state, uint64_t flags) {
    return state->flags & flags;
}

static inline void state_set(amble_state *state, uint64_t flags, bool on) {
    state->flags = on ? state->flags | flags : state->flags & ~flags;
}

static inline bool stands_on_a_character(const amble_state *state) {
    return state->ground_body == AMBLE_CHARACTER_BODY && state_has(state, AMBLE_STATE_GROUNDED);
}

/* The part of a state that a move can change: only the game's own moves write its bytes. */
static inline size_t changing_size(const Character *character) {
    return character->moves.count ? sizeof(amble_state) : offsetof(amble_state, data);
}

static inline const Stance *stance_of(const Body *body, const amble_state *state) {
    return RARELY(state_has(state, AMBLE_STATE_CROUCHING)) ? &body->crouching : &body->standing;
}

static inline const Stance *character_stance(const Character *character) {
    return stance_of(&character->body, &character->state);
}

/* A time that is left is none, if it is less than the rounding of a sum of ticks. */
static inline double count_down(double left, double dt) { return left - dt > 1e-9 ? left - dt : 0; }

static inline void run_timers(amble_state *state, double dt) {
    state->coyote_left = count_down(state->coyote_left, dt);
    if (USUALLY(state->buffer_left + state->dash_cooldown + state->steering_lock == 0)) return;
    state->buffer_left = count_down(state->buffer_left, dt);
    state->dash_cooldown = count_down(state->dash_cooldown, dt);
    state->steering_lock = count_down(state->steering_lock, dt);
}

/* How much of a move's dt is new time. A game may both walk and move a character in one tick, and
 * those two share their time; but two walks, or two moves, follow each other. */
static inline double time_to_pass(const amble_world *world, amble_state *state, double dt,
                                  bool walks) {
    bool shares = RARELY(state->tick == world->tick) && world->tick > 0;
    double lead = shares ? state->lead : 0;
    state->lead = lead + (walks ? dt : -dt);
    return shares ? dt - clamp(walks ? -lead : lead, 0, dt) : dt;
}

/* A vector of the world, in the character's frame. */
static inline Vec3 character_vector_in(const amble_world *world, const Character *character,
                                       Vec3 v) {
    if (RARELY(world->planar)) v.z = 0;
    return RARELY(character->turned) ? mat_unapply(&character->axes, v) : v;
}

/* The colliders that block it. */
HOT void character_scope(const Character *character, Scope *scope) {
    static const Scope BLOCKING = {BLOCKING_ROLES, .time = 1, .one_way = {0, ENDLESS, -ENDLESS}};
    *scope = BLOCKING;
    scope->one_way.least_distance = character->body.rounding - character->body.tolerance.clear;
}

/* All that it may be touching, in a view whose origin is its feet. */
static inline Probe character_probe(const Character *character) {
    const Body *body = &character->body;
    return (Probe){body->standing.half, vec3(0, body->standing.middle, 0),
                   body->reach + body->radius};
}

/* The report of the ground in its state. */
static inline void character_ground(const Character *character, const amble_owner *owner,
                                    Vec3 point, amble_ground *ground) {
    const amble_state *state = &character->state;
    const amble_surface_part *part = &state->ground_part;
    if (!state_has(state, AMBLE_STATE_GROUNDED)) {
        *ground = (amble_ground){0};
        return;
    }
    ground->surface = (amble_surface){*owner,         part->child, part->triangle, part->cell,
                                      part->material, part->face,  part->role};
    ground->point = point;
    ground->normal = RARELY(character->turned) ? mat_apply(&character->axes, state->ground_normal)
                                               : state->ground_normal;
    ground->velocity = state->inherited;
}

/* What a state holds, beside the key, to name an owner. */
static inline uint64_t body_of_owner(const amble_owner *owner) {
    return owner->character.index ? AMBLE_CHARACTER_BODY : owner->body;
}

static inline amble_owner character_owner(const Character *character) {
    return (amble_owner){
        .character = character->id, .key = character->key, .user = character->user};
}

/* All of it that a tick touches. */
#define CHARACTER_HOT_BYTES offsetof(Character, trail.unturned)

/* Among many characters, each one's arrays have left the processor's cache by its next move. */
HOT void character_prefetch(const Character *character) {
    const Neighbourhood *near = &character->near;
    if (near->entries.count == 0) return;
    neighbourhood_prefetch(near);
    prefetch_bytes(near->members.items, 1);
    if (character->meetings.items) prefetch_object(character->meetings.items, sizeof(Meeting));
    /* The start of each column, which spares a loop whose length no processor could guess. */
    for (int row = 0; row < BOUNDS_ROWS; row++) prefetch_bytes(entry_row(&near->entries, row), 1);
    prefetch_bytes(entry_refs(&near->entries), 1);
    prefetch_bytes(entry_tags(&near->entries), 1);
}

/* Games move their characters in the order in which they made them, so the next is fetched while
 * this one moves. Nothing of it is read: another thread may be moving it. The last gives itself. */
HOT const Character *likely_next(const amble_world *world, const Character *character) {
    const Slots *slots = &world->roster->characters;
    uint32_t index = character->id.index + 1;
    const Character *next = index < slots->table.count ? slot_at(slots, index)->object : NULL;
    return next ? next : character;
}

/* From one field up to another. To ask for all of a character at once stalls the processor. */
#define PREFETCH_FIELDS(character, first, end)                                                     \
    prefetch_bytes(&(character)->first, offsetof(Character, end) - offsetof(Character, first))

amble_status am_character_lookup(const amble_world *world, amble_character_id id,
                                 Character **character);

/* The same, for a call that changes or moves it. */
static inline amble_status character_to_edit(amble_world *world, amble_character_id id,
                                             Character **character) {
    REQUIRE_EDITABLE(world);
    return am_character_lookup(world, id, character);
}

void am_character_release_lists(Character *character, const amble_allocator *allocator);

/* The world's box round the body and its skin, at a stance and with its feet at a point. */
static inline Aabb character_box_at(const Character *character, const Stance *stance, Vec3 feet) {
    Vec3 half = character->turned ? mat_enclose(&character->axes, stance->half) : stance->half;
    return aabb_about(v_along(feet, character->axes.y, stance->middle),
                      v_add(half, v_all(character->body.reach)));
}

/* The same as it is. */
Aabb am_character_box(const Character *character);

/* Opens a view in its frame, whose origin is its feet. */
void am_character_open_view(View *view, const amble_world *world, const Character *character,
                            Neighbourhood *near);

/* Call after changing a character other than by a move. Cannot fail. */
void am_character_disturb(amble_world *world, Character *character);

/* Side, up, and side x up, for a unit up. */
Mat3 am_axes_of(Vec3 up, Vec3 side);

/* Turns it to face along a direction's part across up; false if it has none. */
bool am_character_face(Character *character, Vec3 direction);

/* Gives it a checked state, with the axes that follow from that. */
void am_character_set_state(amble_world *world, Character *character, const amble_state *state);

/* Gives it checked settings. If they make it solid, first call am_neighbours_reserve. */
void am_character_set_settings(amble_world *world, Character *character,
                               const amble_settings *settings);

/* Its shape at one stance, without its skin. `centre` is in the frame of `axes`, which may be null
 * for the world's. */
void am_character_piece(const Character *character, const Stance *stance, Vec3 centre,
                        const Mat3 *axes, Piece *piece);

/* The same as it is, with its feet at a point of the world, in a view's frame. */
void am_character_piece_in(const Character *character, Vec3 feet, const View *view, Piece *piece);

/* Whether a filter lets its owner meet a character. */
bool am_filter_meets(const amble_filter *filter, const Character *other);

/* events.c. Lists the events of a move that has left its `contacts`, has been in the sensors in
 * `sensed`, and ends in those in `inside`; and makes room to apply them. `ground` may be null. */
amble_status am_list_events(const amble_world *world, Character *character,
                            const amble_owner *ground);
void am_apply_events(Character *character);

/* Once a move is final. Another's keeps `sensed` as crossings, for which there must be room; its
 * own has reported them. */
void am_keep_crossings(Character *character);
void am_drop_crossings(Character *character);

/* Takes back the contacts and events of the last finished move. */
void am_character_undo_report(Character *character);

/* A lasting copy of a checked filter, with its arrays; null if there is no memory. All default
 * filters are one constant. */
const amble_filter *am_filter_keep(const amble_filter *filter, const amble_allocator *allocator);
void am_filter_release(const amble_filter *kept, const amble_allocator *allocator);

#endif
