/* The pieces in one box of the world, as references with coarse bounds. A character keeps its
 * neighbourhood from tick to tick. Pieces are in the order of their owners' keys, then in their
 * shape's own order, so which box was gathered never changes a result.
 *
 * A shape with too many pieces in the box is *fine*. Its pieces are not kept: each question fetches
 * those that it comes near from the shape's own hierarchy. */
#ifndef AM_WORLD_NEIGHBOURHOOD_H
#define AM_WORLD_NEIGHBOURHOOD_H

#include "world/entries.h"
#include "world/world.h"

#define ROLE_BIT(role) (1u << (role))

/* An actor whose bounds reach into the box. */
typedef struct Member {
    const Actor *actor; /* dangles once the collider is destroyed, so the id is checked first */
    amble_collider_id id;
    uint32_t body; /* 1 + the offset in the stash of a host's body; 0 for a collider */
    uint32_t end;  /* 1 + the index of its last entry */
    bool has_pieces, fine;
    bool wanted;   /* if it is fine: by the next am_refine */
    bool accepted; /* by the filter's callback */
} Member;

/* The lowest four entries of a mask. If it has fewer, the last stands in for the others. */
typedef struct Foursome {
    uint64_t mask;
    uint32_t refs[4];
} Foursome;

enum { RECENT_TRIANGLES = 4 };

/* What the last sweep came near. */
typedef struct Recent {
    uint64_t mask; /* of the group at `first`; 0 once the entries have changed */
    uint32_t first;
    Foursome four;
    const void *triangles[RECENT_TRIANGLES]; /* they may dangle */
} Recent;

/* All zero is an empty one. */
typedef struct Neighbourhood {
    Aabb box;
    Vec3 size;       /* of the box */
    double fineness; /* steps of the coarse bounds to a unit of length */
    uint64_t revision;
    bool valid;
    bool has_motion; /* some member moves, or is a conveyor */
    bool narrowed;   /* some member is not accepted */
    uint8_t roles;   /* the ROLE_BITs of all its pieces */
    bool expires;    /* it holds a host's moving body, whose motion ends with the tick unreported */
    bool fine;       /* some member is, so its entries serve only the last am_refine */
    uint8_t fine_gatherings; /* for which `fine_collider` is taken as fine */
    uint8_t spare_times;     /* gatherings in a row that have left its entries roomy */
    Recent recent;
    Entries entries;
    ARRAY(Member) members;
    ARRAY(unsigned char) stash;
    Entries kept;           /* while it is fine: the entries of the other members, */
    uint32_t kept_stash;    /* and how much of the stash is theirs */
    uint32_t fine_collider; /* the index of the last that was found to be */
} Neighbourhood;

/* Fills the neighbourhood for a box. If that takes more than `budget` units of work, it is left
 * invalid with no error. With a beam, which may be null, it is good for that beam alone. */
amble_status am_gather(Neighbourhood *near, const amble_world *world, const amble_filter *filter,
                       Aabb box, const Beam *beam, double budget);

/* The ROLE_BITs that an actor's pieces may have. Cells have their own. */
static inline uint8_t possible_roles(const Actor *actor) {
    return actor->shape->kind->one_way ? UINT8_MAX : (uint8_t)ROLE_BIT(actor->role);
}

/* A question to a fine neighbourhood, in the world. */
typedef struct Focus {
    Aabb box;
    Region region;
    const Beam *beam;
} Focus;

/* Fills the entries of a fine neighbourhood for one question. False if that takes more than
 * `budget`, or fails with a `status`. */
bool am_refine(Neighbourhood *near, const amble_world *world, const amble_filter *filter,
               const Focus *focus, double budget, amble_status *status);

/* Whether anything in the box has changed since it was gathered or last checked. */
bool am_neighbourhood_is_stale(const Neighbourhood *near, const amble_world *world,
                               const amble_filter *filter);

/* Whether a valid one still is, after what has changed in the world. */
static inline bool neighbourhood_stays_fresh(Neighbourhood *near, const amble_world *world,
                                             const amble_filter *filter) {
    if (near->revision == world->store.revision) return true;
    near->valid = !near->expires && !am_neighbourhood_is_stale(near, world, filter);
    near->revision = world->store.revision;
    return near->valid;
}

/* The next move is likely to meet the triangles that the last did. To fetch from null is slow. */
HOT void neighbourhood_prefetch(const Neighbourhood *near) {
    if (!near->recent.triangles[0]) return;
    for (int i = 0; i < RECENT_TRIANGLES; i++) prefetch_line(near->recent.triangles[i]);
}

void am_neighbourhood_release(Neighbourhood *near, const amble_allocator *allocator);

/* These take a box relative to the neighbourhood's lowest corner. */

HOT bool near_holds(const Neighbourhood *near, Aabb box, double reach) {
    Vec3 beyond = v_sub(near->size, box.max);
    return v_smallest(v_min(box.min, beyond)) >= reach;
}

static inline Aabb near_clamp(const Neighbourhood *near, Aabb box) {
    Vec3 size = near->size;
    return (Aabb){v_min(v_max(box.min, v_all(0)), size), v_min(v_max(box.max, v_all(0)), size)};
}

/* From two corners in steps. Two more at the top cover the truncation and any rounding. */
HOT CullBox coarse_between(Vec3 low, Vec3 high) {
    return (CullBox){{(uint16_t)low.x, (uint16_t)low.y, (uint16_t)low.z},
                     {(uint16_t)high.x + 2, (uint16_t)high.y + 2, (uint16_t)high.z + 2}};
}

/* The box must be within the neighbourhood's. */
HOT CullBox coarse_box(const Neighbourhood *near, Aabb box) {
    return coarse_between(v_scale(box.min, near->fineness), v_scale(box.max, near->fineness));
}

HOT CullQuery coarse_query(const Neighbourhood *near, Aabb box, double reach) {
    uint32_t steps = (uint32_t)(int32_t)(reach * near->fineness) + 1;
    return (CullQuery){coarse_box(near, box), (uint16_t)(steps * steps >> 16)};
}

#endif
