/* What every kind of shape provides: its bounds, and its pieces in a box. */
#ifndef AM_SHAPE_SHAPE_H
#define AM_SHAPE_SHAPE_H

#include <amble/baked.h>
#include <amble/world.h>

#include "base/callers.h"
#include "base/slots.h"
#include "geometry/beam.h"
#include "geometry/piece.h"
#include "geometry/region.h"
#include "math/lanes.h"
#include "shape/edit_log.h"

typedef struct Shape Shape;
typedef struct ShapeStore ShapeStore;
typedef struct Collector Collector;

/* Takes a shape's pieces as references, to be made into geometry only if a body comes near. A
 * function that returns false or null wants no more: the shape returns false at once. */
struct Collector {
    Aabb box; /* in the shape's frame */
    /* AMBLE_ROLE_SOLID stands for the collider's own role. */
    bool (*add)(Collector *collector, const Aabb *bounds, uint32_t ref, amble_role role);
    /* Room, aligned for doubles, for what does not fit in a reference. The shape finds it again at
     * `stash + *offset`; the pointer itself lasts until the next call. */
    void *(*stash)(Collector *collector, size_t size, uint32_t *offset);
    /* Asks before work that grows with the box, in units of about one piece. A long sweep refuses
     * much of it, and tries again with a smaller box. */
    bool (*spend)(Collector *collector, double work);
    /* The filter's say on a voxel material. */
    amble_role (*role_of)(Collector *collector, uint16_t material, amble_role role);
    const Beam *beam;     /* unless it is null, pieces that it does not touch may be left out */
    const Region *region; /* likewise */
    /* Optional. The same as `add` for each of some solid pieces, and quicker. It may change the
     * arrays, and reads them four at a time, so up to three past their count. */
    bool (*add_many)(Collector *collector, FloatBounds *bounds, uint32_t *refs, uint32_t count);
};

/* False if a box of the shape's frame holds nothing that the beam and the region ask for. */
HOT bool collector_wants(const Collector *collector, const Aabb *box) {
    return beam_touches(collector->beam, box) && region_touches(collector->region, box);
}

/* Calls `add_many`, with the three places past the count filled. The arrays must have them. */
HOT bool collect_many(Collector *collector, FloatBounds *bounds, uint32_t *refs, uint32_t count) {
    if (count == 0) return true;
    for (uint32_t i = count; i < count + 3; i++) {
        bounds[i] = bounds[0];
        refs[i] = 0;
    }
    return collector->add_many(collector, bounds, refs, count);
}

typedef struct PieceRef {
    uint32_t ref;
    const unsigned char *stash;
} PieceRef;

/* A place on a shape, in its own frame. The normal need not be unit. */
typedef struct Spot {
    Vec3 point, normal;
} Spot;

typedef struct ShapeKind {
    /* Adds at least every piece that touches the box. Neither the pieces nor their order may depend
     * on the box, so that a warm cache gives the same bits as a cold one. */
    bool (*collect)(const Shape *shape, Collector *collector);
    /* Makes a piece, placed into the body's frame. */
    void (*piece)(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece);
    /* Optional. Sets those of child, triangle, cell, face and material that the shape has. A
     * triangle is the same all over, so for a kind that `is_surface` the spot may be null. */
    void (*describe)(const Shape *shape, PieceRef ref, const Spot *spot, amble_surface *surface);
    /* Optional. The solid side of a one-way piece in the shape's frame; zero if it has none. */
    Vec3 (*one_way)(const Shape *shape, PieceRef ref);
    /* Optional. Frees what the shape holds, but not the shape. */
    void (*release)(Shape *shape);
    size_t size;     /* of the kind's struct, whose first member is a Shape */
    bool any_scale;  /* uneven and mirrored ones too */
    bool is_surface; /* it is triangles alone */
    bool editable;   /* it has `edits` */
} ShapeKind;

typedef struct HostContext {
    void *context;
    void (*release)(void *context); /* may be null */
    bool is_read;                   /* the shape has a callback */
} HostContext;

struct Shape {
    const ShapeKind *kind;
    HostContext host;
    Aabb bounds;                           /* may be empty or endless */
    const struct HeightField *heights;     /* itself, if it is one */
    EditLog *edits;                        /* null unless it can change */
    const struct FloatTriangle *triangles; /* null unless its references index these */
    amble_allocator allocator;             /* that it was made with */
    amble_shape_id id;                     /* null until a world has it */
    uint32_t references;  /* its id, its colliders and the compounds that hold it */
    uint32_t parents;     /* the compounds alone */
    void *first_collider; /* the world's list of those that use it */
};

/* The first member of a world, so that this layer needs to know nothing else of one. */
struct ShapeStore {
    amble_allocator allocator;
    Slots shapes;
    uint64_t revision; /* counts every change to the world's geometry */
    void (*edited)(ShapeStore *store, Shape *shape);
    bool has_callbacks; /* some shape has ever had one */
    Callers callers;
};

/* The `collect` of a shape that is one piece. */
static inline bool collect_whole(const Shape *shape, Collector *collector) {
    return !aabb_overlaps(shape->bounds, collector->box) ||
           collector->add(collector, &shape->bounds, 0, AMBLE_ROLE_SOLID);
}

static inline ShapeStore *shape_store(amble_world *world) { return (ShapeStore *)world; }

/* Starts every call that edits a world or moves a character. */
#define REQUIRE_EDITABLE(world)                                                                    \
    do {                                                                                           \
        REQUIRE_GIVEN(world);                                                                      \
        TRY(callers_check(&((const ShapeStore *)(world))->callers));                               \
    } while (0)

/* Checks the arguments of a call that adds a shape to a world. */
amble_status am_shape_may_add(amble_world *world, amble_shape_id *shape);

/* Gives a world a copy of a kind's struct, with an id. What that holds becomes the copy's, or on
 * failure is freed; but the host's context is then left alone. */
amble_status am_shape_add(amble_world *world, Shape *made, amble_shape_id *shape);

/* A shape that is slow to make is baked without a world. am_bake_begin gives it zeroed but for its
 * kind, and am_bake_end hands it out if `status` is no error, or else frees it. */
amble_status am_bake_begin(const amble_allocator *allocator, const ShapeKind *kind,
                           amble_baked **baked, Shape **made);
amble_status am_bake_end(Shape *made, amble_status status, amble_baked **baked);

/* Gives a baked shape an id, or on failure frees it. */
amble_status am_shape_publish(amble_world *world, Shape *made, amble_shape_id *shape);

/* Gives up one reference. */
void am_shape_drop(Shape *shape);

/* Checks a user's allocator, which may be null for malloc. */
amble_status am_allocator_read(const amble_allocator *given, amble_allocator *allocator);

/* am_shape_drop for one that has been published, whose host may be called. */
void am_shape_drop_in(amble_world *world, Shape *shape);

amble_status am_shape_find(const amble_world *world, amble_shape_id id, Shape **shape);

/* Tells those nearby of a change inside a box of the shape's frame. Update `bounds` first. */
void am_shape_edited(ShapeStore *store, Shape *shape, Aabb box);

/* Checks the layout of a user's points, and that each is in range. */
amble_status am_points_check(const amble_points *points);
Vec3 am_points_get(const amble_points *points, size_t index);

#endif
