/* AmbleCollision2D and 3D: what KinematicCollision is to Godot's own bodies. */
#ifndef AMBLE_GODOT_COLLISION_H
#define AMBLE_GODOT_COLLISION_H

#include "engine/classes.h"

/* A contact, in terms that outlast the part that was touched. */
typedef struct Touch {
    amble_contact_kind kind;
    ObjectId collider;
    Rid rid;
    int64_t owner, shape_index; /* -1 unless the collider is a CollisionObject */
    Vec position, normal;
} Touch;

typedef struct Collision {
    Instance base;
    Touch touch;
    Vec up, travel, remainder, collider_velocity;
    ObjectId local_shape;
} Collision;

extern const Class COLLISION[2];

/* From `up`, unless the call's argument gives another. */
void return_angle(const Call *call, int argument, Vec normal, Vec up);

#endif
