/* What one question to a view meets. It is an argument of every such question, so no answer depends
 * on what was asked before. */
#ifndef AM_WORLD_SCOPE_H
#define AM_WORLD_SCOPE_H

#include "world/neighbourhood.h"

#define BLOCKING_ROLES (ROLE_BIT(AMBLE_ROLE_SOLID) | ROLE_BIT(AMBLE_ROLE_ONE_WAY))

/* Something that blocks but is no collider: another character. */
typedef struct Obstacle {
    Piece piece; /* these two are in the view's frame */
    Vec3 centre;
    amble_owner owner;
    Vec3 velocity;
    double mass;
    bool slick; /* it holds nothing up */
    bool pushable;
    bool claimed; /* it is not here yet, and may never come */
} Obstacle;

typedef ARRAY(Obstacle) ObstacleList;
typedef ARRAY(amble_owner) OwnerList;

/* An actor that is seen as if it had been pushed by `offset`. */
typedef struct Shift {
    amble_owner owner;
    Vec3 offset;
} Shift;

/* A one-way piece blocks only a body that comes from its solid side, and within these bounds. */
typedef struct OneWay {
    double least_distance; /* from the core; nearer, it has been entered. -ENDLESS: it is solid */
    double highest;        /* what is met above this height is being dropped through */
    double least_rise;     /* of the normal */
} OneWay;

typedef struct Scope {
    uint32_t roles;           /* ROLE_BITs */
    bool no_still, no_moving; /* obstacles count as still */
    uint32_t shift_count, obstacle_count;
    double time; /* at which moving actors are seen: from 0 to 1 in this tick */
    const OwnerList *hidden, *also_hidden, *only;
    const Shift *shifts;
    const Obstacle *obstacles;
    OneWay one_way;
    const Beam *beam; /* in the world, or null: see am_gather */
} Scope;

/* Every collider of those roles, where it is now, with one-way ones solid from all sides. */
#define SCOPE_OF_ROLES(bits)                                                                       \
    ((Scope){.roles = (bits), .time = 1, .one_way = {-ENDLESS, ENDLESS, -ENDLESS}})

static inline bool one_way_is_solid(const Scope *scope) {
    return scope->one_way.least_distance == -ENDLESS;
}

bool am_owner_listed(const OwnerList *owners, const amble_owner *owner);

#endif
