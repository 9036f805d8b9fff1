/* AmbleCharacter2D and 3D: a CharacterBody that Amble moves. The node stays the game's to change:
 * each move first reads what has happened to it, and then writes the outcome back. */
#ifndef AMBLE_GODOT_CHARACTER_H
#define AMBLE_GODOT_CHARACTER_H

#include "library/moves.h"
#include "nodes/collision.h"
#include "nodes/figure.h"
#include "nodes/settings.h"
#include "scene/space.h"

/* What of the node decides its settings and filter. */
typedef struct Setup {
    bool is_box, floating, has_exceptions, has_moves;
    double radius, height, skin, max_slope, unit;
    uint32_t layer, mask;
    uint64_t edits;
} Setup;

/* The last move. */
typedef struct Outcome {
    amble_walk_result
        walk; /* its arrays and owners are not to be read: the scene may have changed */
    bool on_floor, on_wall, on_ceiling;
    Vec floor_normal, wall_normal, travel, remainder, real_velocity, floor_spin;
    ObjectId floor;
    bool floor_conveys; /* as a turntable does */
} Outcome;

typedef struct Character {
    Instance base;
    Visitor visitor;
    Space *space; /* null outside the tree, and in the editor */
    amble_character_id id;

    Variant resource;
    Settings *settings; /* in the resource, or null */
    double units_per_metre;
    amble_input input;
    Moves moves;

    Figure figure;
    Size size;
    double natural_unit; /* from its first shape, so that a later one does not change its speed */
    Setup setup;
    bool set_up; /* `setup` is what Amble has */
    amble_settings applied;
    Vec up, side;
    Vec feet;        /* Amble's position, in doubles */
    Vec feet_offset; /* from the node's origin */
    Vec written;     /* the origin that the node was left with; NaN at first */
    Vec velocity;    /* the node's, when Amble last had the same */

    Outcome outcome;
    Touch *slides;
    ObjectId *touching; /* as the signals have told it */
    bool was_crushed;
    uint64_t ridden_until; /* a tick */
} Character;

extern const Class CHARACTER[2];

static inline Dimension dimension_of(const Character *self) { return self->base.of->dimension; }

static inline Character *character_of(Visitor *visitor) {
    return (Character *)((char *)visitor - offsetof(Character, visitor));
}

static inline bool is_top_down(const Character *self) {
    return dimension_of(self) == IN_2D && self->setup.floating;
}

#define BODY_METHODS(name, hash_2d, hash_3d) METHODS("CharacterBody", name, hash_2d, hash_3d)

/* character_setup.c */
Setup read_setup(Character *self, const Affine *transform);
bool same_setup(const Setup *a, const Setup *b);
amble_status apply_setup(Character *self);

/* character_sync.c */
void character_enter(Character *self);
void character_leave(Character *self);
/* Gives Amble what has changed in the node. False after an error, which it prints. */
bool character_read(Character *self);
/* Puts the node where Amble has the character. */
void character_write(Character *self, Vec feet);
/* The same, after the move of another, which may have carried or shoved it. */
void character_follow(Character *self);
Vec node_velocity(const Character *self);
void set_node_velocity(Character *self, Vec velocity);
/* Gives the walker the node's velocity, if the game has changed that. */
bool hand_over_velocity(Character *self);
amble_status character_teleport(Character *self, Vec feet);

/* character_moves.c */
Handler character_walk, character_move_and_slide, character_snap;

/* character_state.c */
Handler character_jump_to, character_launch, character_get_facing, character_set_facing;
Handler character_save, character_restore, character_hash;
Handler character_get_data, character_set_data, character_draw;

/* pushing.c: gives a move's pushes and weight to Godot's bodies, and returns the change that they
 * make to the character's velocity. */
Vec push_bodies(const Character *self, const amble_move_result *move, double dt);

/* character_outcome.c */
void outcome_record(Character *self, const amble_walk_result *walk, Vec asked, double dt);
/* The game's handlers may free the character, so this comes last. */
void outcome_signal(Character *self);
/* Null for a character. */
Part *part_of(const amble_owner *owner);
NodeOf node_of_owner;
Handler get_slide_collision, get_last_slide_collision;

#endif
