/* The shapes of a CollisionObject2D or 3D. Godot signals no change to them, so they are polled. */
#ifndef AMBLE_GODOT_SLOTS_H
#define AMBLE_GODOT_SLOTS_H

#include "engine/engine.h"

/* A CollisionObject. */
typedef struct Holder {
    Dimension dimension;
    Object node;
    Rid rid;
    bool is_area;
} Holder;

/* One shape of one shape owner. */
typedef struct Slot {
    int64_t owner, place; /* its owner's id, and its index there */
    int64_t index;        /* in the whole object */
    Rid shape;
    bool of_node; /* its owner is a node of the tree, which tells when that goes */
} Slot;

/* The bodies that a body does not collide with. */
typedef struct Exception {
    ObjectId id;
    Rid rid;
} Exception;

typedef struct Exceptions {
    Exception *list;
    bool unreadable;
} Exceptions;

Holder holder_of(Dimension dimension, Object node);
int64_t holder_shape_count(const Holder *holder);
uint32_t holder_layer(const Holder *holder);
uint32_t holder_mask(const Holder *holder);
/* False while a disabled process mode has taken it out of the physics world. */
bool holder_is_present(const Holder *holder);

/* Whether it is a CollisionShape or a CollisionPolygon. */
bool is_shape_node(Object node);

/* An array for the caller to free. */
Slot *slots_read(const Holder *holder);
/* Whether a slot is as it was read, given that the count of shapes still is. */
bool slot_stands(const Holder *holder, const Slot *slot, int64_t count);
Variant slot_resource(Scope *scope, const Holder *holder, const Slot *slot);
/* The CollisionShape or CollisionPolygon, or whatever else owns it. */
Object slot_owner(const Holder *holder, const Slot *slot);
bool slot_is_disabled(const Holder *holder, const Slot *slot);
bool slot_is_one_way(const Holder *holder, const Slot *slot);
Affine slot_transform(const Holder *holder, const Slot *slot);

void exceptions_read(const Holder *holder, Exceptions *exceptions);
bool exceptions_name(const Exceptions *exceptions, ObjectId id);

#endif
