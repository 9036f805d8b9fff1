/* Amble's copy of one World2D or World3D, shared by the characters in it. It is made when the first
 * of them enters, and lasts until they and all its bodies have gone. */
#ifndef AMBLE_GODOT_SPACE_H
#define AMBLE_GODOT_SPACE_H

#include "scene/body.h"

#define WATER_GROUP "amble_water"
#define LADDER_GROUP "amble_ladder"
#define ONE_WAY_GROUP "amble_one_way"

typedef struct BodyEntry {
    ObjectId key;
    Body *value;
} BodyEntry;

/* A character, as its space knows it. */
typedef struct Visitor {
    Holder holder;
    ObjectId id;
    uint64_t key;
    Exceptions exceptions;
    bool excepted;                             /* some body has an exception for it */
    amble_aabb near;                           /* round its last move, with room to spare */
    Part **parts;                              /* those in that box */
    uint64_t layout;                           /* the space's, when they were found */
    uint64_t round, tick;                      /* the space's, at its last move */
    void (*catch_up)(struct Visitor *visitor); /* with its node, while it does not move */
} Visitor;

struct Space {
    Dimension dimension;
    Rid rid;
    Object tree;
    amble_world *world;
    BodyEntry *bodies, *awake, *grids;
    BodyEntry *pending; /* nodes that have come, and bodies that are stale */
    struct {
        ObjectId key;
        Shape *value;
    } * shapes;
    struct {
        ObjectId key;
        Visitor *value;
    } * visitors;
    amble_surface_def *surfaces; /* those of the materials from 1 up */
    bool scanned;
    int64_t frame, volume_count;
    uint64_t tick;
    uint64_t round;  /* of checks: one a tick, and more if a character moves again */
    uint64_t layout; /* counts the changes that may bring a part near a character, or free one */
    uint64_t volumes_sought; /* the round */
    uint64_t resource_changes, audited;
    double tallest; /* of the characters that have been here */
};

/* What is costly to read and seldom changes is read on one tick in eight. */
static inline bool is_thorough(const Space *space, uint64_t key) {
    return (space->tick + key) % 8 == 0;
}

/* spaces.c: which spaces there are, and which nodes are in them. */
Space *space_enter(Visitor *visitor);
void space_leave(Space *space, Visitor *visitor);
void space_admit_pending(Space *space);
void space_mark_stale(Body *body);
/* Has a node read anew, and all those below it. */
void space_refresh(Space *space, Object node);
void spaces_wake(ObjectId id);
/* Destroys those that are empty. */
void spaces_prune(void);
void spaces_destroy(void);

/* freeze.c */
extern bool scene_is_frozen;
void when_thawed(void (*run)(void *data), void *data);
void scene_thaw(void);

/* space_tick.c: keeping up with them. */
void space_wake(Body *body, uint64_t ticks);
/* Call these two before each move; the second with a box that holds it. */
void space_begin_move(Space *space, Visitor *visitor);
void space_check_near(Space *space, Visitor *visitor, amble_aabb box);
/* Reads a list of exceptions, and tells the characters that are on it. */
void space_read_exceptions(Space *space, const Holder *holder, Exceptions *exceptions);

/* colliders.c: Amble's calls, in the space's dimension. A def's pose is not read. */
amble_status collider_create(Space *space, const amble_collider_def *def, const Affine *rigid,
                             amble_collider_id *collider);
/* Keeps its shape, scale and key. */
amble_status collider_change(Space *space, amble_collider_id collider,
                             const amble_collider_def *def);
amble_status collider_place(Space *space, amble_collider_id collider, const Affine *rigid,
                            bool carries);
/* Refills an array. */
void parts_in_box(Space *space, amble_aabb box, Part ***parts);

#endif
