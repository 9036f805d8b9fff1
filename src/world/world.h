/* The world and its colliders. */
#ifndef AM_WORLD_WORLD_H
#define AM_WORLD_WORLD_H

#include <amble/state.h>

#include "base/key_map.h"
#include "math/cull.h"
#include "shape/shape.h"
#include "world/box_tree.h"

/* Whatever owns pieces and moves as one: a collider, or a body of a host's world. */
typedef struct Actor {
    Placement placement; /* of `pose` and its scale */
    Shape *shape;
    amble_owner owner;
    uint64_t layer;
    amble_role role;
    uint16_t material;
    bool moving; /* from `previous` to `pose`, during this tick */
    double mass;
    Vec3 surface_velocity, one_way;
    amble_pose pose, previous;
    uint64_t teleport_tick; /* 1 + the tick after which it was last teleported; 0 if never */
} Actor;

/* The colliders that a tick or a save has work for, so that the rest of a level costs them nothing.
 */
typedef enum ColliderSet {
    ACTIVE,    /* moving, or about to */
    DISPLACED, /* not as they were made: moved, about to move, or teleported */
    COLLIDER_SETS
} ColliderSet;

typedef struct Collider {
    Actor actor;
    Aabb bounds;       /* over the whole of this tick's motion */
    uint64_t revision; /* of its last change, not counting edits to its shape */
    uint32_t leaf;     /* in one of the world's trees; 0 if it is in the list of endless ones */
    uint32_t place_in[COLLIDER_SETS]; /* 1 + its place in each set; 0 if it is not there */
    bool is_source;
    bool has_moved;                             /* ever; it chooses the tree */
    amble_pose target;                          /* where the next tick takes it */
    uint64_t restored_at;                       /* the revision of the last restore that held it */
    amble_pose home;                            /* where it was made, */
    Vec3 home_origin;                           /* and the world's origin then */
    struct Collider *next_user, *previous_user; /* of the same shape */
} Collider;

struct amble_world {
    ShapeStore store;
    uint64_t tick;
    double dt;
    Vec3 origin; /* the sum of its shifts */
    CullFunction *cull;
    bool quads; /* sweeps take four triangles at a time, with AVX2 */
    bool planar;
    amble_missing_key missing; /* at the last restore */
    int32_t sensor_holders;    /* colliders that are sensors, or whose pieces may be */
    int32_t volume_holders;    /* likewise, water or ladders */
    struct Roster *roster;     /* the characters; null until the first */
    void (*release_roster)(amble_world *world);
    Slots colliders;
    KeyMap collider_keys;
    uint64_t last_key;
    uint64_t flush_revision; /* of the last change that may have been anywhere */
    /* Apart, so that colliders which move do not mark the branches above the level as changed. */
    BoxTree fixed, mobile;
    ARRAY(amble_surface_def) surfaces; /* by material; the rest are neutral */
    ARRAY(Collider *) endless;
    ARRAY(unsigned char) planar_crowd; /* a 2D crowd in its 3D form, kept from tick to tick */
    Paged sets[COLLIDER_SETS];         /* of pointers; each has room for all */
};

static inline const amble_allocator *world_allocator(const amble_world *world) {
    return &world->store.allocator;
}

#define NEUTRAL_SURFACE ((amble_surface_def){1, 1})

static inline amble_surface_def world_surface(const amble_world *world, uint16_t material) {
    return RARELY(material < world->surfaces.count) ? world->surfaces.items[material]
                                                    : NEUTRAL_SURFACE;
}

/* Where a collider was made, about an origin. */
static inline amble_pose collider_home(const Collider *collider, Vec3 origin) {
    return (amble_pose){v_sub(collider->home.position, v_sub(origin, collider->home_origin)),
                        collider->home.rotation};
}

static inline Collider **set_item(const amble_world *world, ColliderSet set, uint32_t index) {
    return paged_at(&world->sets[set], index, sizeof(Collider *));
}

/* Goes before a move or a query, and callers_leave after it. */
static inline Seat *callbacks_begin(const amble_world *world, const amble_filter *filter) {
    bool any =
        RARELY(world->store.has_callbacks) || RARELY(filter->accept) || RARELY(filter->role_of);
    return any ? am_callers_enter(&world->store.callers) : NULL;
}

amble_status am_collider_lookup(const amble_world *world, amble_collider_id id,
                                Collider **collider);

/* Sets all of a collider's motion at once, from clean poses. */
void am_collider_place(amble_world *world, Collider *collider, amble_pose previous, amble_pose pose,
                       amble_pose target);

/* Puts it in the sets that it now belongs to, and takes it out of the others. */
void am_collider_update_sets(amble_world *world, Collider *collider);

/* Brings the tree up to date with a collider's bounds, and marks it as changed there. */
void am_collider_refit(amble_world *world, Collider *collider);

/* Checks the role, one_way, surface_velocity and mass that were put in an actor. */
amble_status am_actor_check(const Actor *actor);

/* Sets the poses, which must be clean, with `moving` and `placement`. */
void am_actor_place(Actor *actor, amble_pose previous, amble_pose pose, Vec3 scale);

/* A box of the world that holds a box of the actor's frame all through this tick, and the reverse.
 */
Aabb am_actor_box_to_world(const Actor *actor, Aabb box);
Aabb am_actor_box_to_local(const Actor *actor, Aabb box);

/* Where an actor is, in its own frame. Water reaches from a flat mesh or height field to any depth,
 * on whichever side is down. */
Aabb am_actor_bounds(const Actor *actor);

/* A span of a tick over which a chord is as good as a tangent. */
#define INSTANT 1e-4

/* The mean velocity of the actor's point that is at `point` at a time in a tick of `dt`, over the
 * share `span` of a tick from then; or if that is negative, until then. */
Vec3 am_actor_velocity(const Actor *actor, Vec3 point, double time, double span, double dt);

/* Checks a user's filter, which must not be null. */
amble_status am_filter_check(const amble_world *world, const amble_filter *filter);

/* Whether a filter's mask and ignore list let an actor through. */
bool am_filter_admits(const amble_filter *filter, const Actor *actor);

HOT bool is_same_owner(const amble_owner *a, const amble_owner *b) {
    return a->key == b->key && a->body == b->body && !a->character.index == !b->character.index;
}

/* The order of ties and events: colliders before characters, then by key, then by body. */
static inline int owner_compare(const amble_owner *a, const amble_owner *b) {
    if (!a->character.index != !b->character.index) return a->character.index ? 1 : -1;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->body > b->body) - (a->body < b->body);
}

#endif
