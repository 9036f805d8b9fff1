/* A node that has collision, as Amble's colliders. Each of its shapes or cells' shapes is a part.
 */
#ifndef AMBLE_GODOT_BODY_H
#define AMBLE_GODOT_BODY_H

#include "scene/geometry.h"
#include "scene/slots.h"

typedef struct Space Space;
typedef struct Body Body;

/* A collider's layer holds a body's own layers, which a character's mask meets; an area's mask,
 * which a character's layers meet; and one bit that is always set, so that it can be found. */
#define LAYER_ANY ((uint64_t)1 << 63)

static inline uint64_t area_layers(uint32_t bits) {
    return (uint64_t)((bits & 0x7fffffff) | (bits >> 31 << 30)) << 32;
}

/* What Amble is told of any rigid body: see nodes/pushing.c. */
#define PUSHABLE_MASS 1e6

/* A shape resource, shared by the parts that use it. */
typedef struct Shape {
    Listener source;
    ObjectId id;
    int users;
    Form form;
    Affine frame;
    amble_shape_id built; /* null until a part takes it unstretched */
} Shape;

/* What is read from the scene for a part. */
typedef struct PartDef {
    Shape *shape;
    Affine local;
    uint32_t layer; /* besides its body's */
    bool disabled, one_way;
    Vec velocity;      /* of its surface, besides its body's */
    uint16_t material; /* in place of its body's, unless it is 0 */
    Slot slot;
} PartDef;

typedef struct Part {
    Body *body;
    PartDef def;
    uint64_t name, reading, checked;
    amble_collider_id collider; /* null if it has no volume */
    Affine rigid, stretch;
} Part;

/* What is read from the scene for a whole body. */
typedef struct Traits {
    Affine transform;
    uint64_t layer;
    bool absent, carries;
    amble_role role;
    double mass;
    Vec velocity, spin; /* of its surface, as a conveyor's */
    uint16_t material;
} Traits;

typedef struct BodyKind {
    /* Fills in all but the transform, role and material. False if the parts need reading anew. */
    bool (*read_traits)(Body *body, Traits *traits);
    /* Puts every part. */
    void (*read_parts)(Body *body);
    /* Brings a def up to date, or returns false as above. May be null. */
    bool (*check_part)(Body *body, PartDef *def);
} BodyKind;

typedef struct Grid Grid;

struct Body {
    const BodyKind *kind;
    Space *space;
    Holder holder; /* with an RID only if the node is a CollisionObject */
    ObjectId id;
    uint64_t key;
    Traits traits;
    struct {
        uint64_t key;
        Part *value;
    } * parts;
    Exceptions exceptions;
    Grid *grid;
    uint64_t
        signature;    /* changes when the parts need reading: the count of shapes, or a mesh's id */
    bool stale;       /* the parts need reading */
    bool glancing;    /* this check leaves out its place, which a watcher covers, and its groups */
    uint64_t reading; /* counts the times that they were read */
    uint64_t checked; /* the space's round */
    uint64_t awake_until, ridden_until, pushed_until; /* ticks */
    double last_step;                                 /* how far it went on the last tick */
};

/* Null if the node has no collision. */
const BodyKind *body_kind_of(Dimension dimension, Object node);
extern const BodyKind GRID_MAP, TILE_MAP;

Body *body_create(Space *space, const BodyKind *kind, Object node);
void body_destroy(Body *body);
/* Reads all of it. */
void body_read(Body *body);
/* Each returns whether something has changed. Neither makes or frees a part: they mark the body
 * stale. */
bool body_check(Body *body);
bool part_check(Part *part);

/* Adds or updates a part. The name is unique in the body. */
void body_put_part(Body *body, uint64_t name, const PartDef *def);
void body_drop_part(Body *body, uint64_t name);
/* Has a spinning conveyor move at the speed that it has at one point. */
void body_convey_at(Body *body, Vec point);

/* Gives a use of the shape, which the caller releases. */
Shape *shape_acquire(Space *space, Variant resource);
void shape_release(Space *space, Shape *shape);

uint64_t mix(uint64_t hash, uint64_t word);
/* A key that is the same on every run. */
uint64_t key_from_path(Object node);

#endif
