/* What does not block: water, ladders and sensors. Points and directions are in the view's frame,
 * and `time` is a Scope's. A failure fails the view. */
#ifndef AM_VOLUME_VOLUME_H
#define AM_VOLUME_VOLUME_H

#include <amble/tick.h>

#include "character/body.h"
#include "world/cast.h"

#define WATER_AND_LADDERS (ROLE_BIT(AMBLE_ROLE_WATER) | ROLE_BIT(AMBLE_ROLE_LADDER))

static inline Scope scope_of_role(amble_role role, double time) {
    Scope scope = SCOPE_OF_ROLES(ROLE_BIT(role));
    scope.time = time;
    return scope;
}

/* A body somewhere in a view. */
typedef struct PlacedBody {
    View *view;
    const Body *body;
    Stance stance;
    Vec3 feet;
    double time;
} PlacedBody;

/* As amble_tick_ladder. Its velocity is the mean over the next `span` of the tick. */
bool am_ladder_find(const PlacedBody *climber, bool climbing, double span, amble_ladder *ladder);

typedef struct Water {
    double submerged; /* the wet share of the height */
    Vec3 velocity;
} Water;

/* One who is `swimming` is wholly under while its head is wet. */
Water am_water_round(const PlacedBody *swimmer, bool swimming);

/* Whether the point on the axis at a height above the feet is under water. */
bool am_is_wet_at(const PlacedBody *swimmer, double height);

/* How far up it is to the surface, and the velocity of the water. */
typedef struct Depth {
    double depth;
    Vec3 velocity;
} Depth;

/* Takes an actor's depth, if that is greater. */
static inline void deepen(Depth *deepest, const View *view, const Actor *water, double depth,
                          Vec3 point, double time) {
    if (depth > deepest->depth)
        *deepest = (Depth){depth, view_velocity(view, water, point, time, INSTANT)};
}

/* Whether an edge crosses the half line from the origin along +X. An edge gives the same answer to
 * both its triangles, so a ray through it meets exactly one. */
static inline bool crosses_half_line(Vec3 a, Vec3 b) {
    if ((a.y > 0) == (b.y > 0)) return false;
    return a.y > 0 ? b.x * a.y > a.x * b.y : a.x * b.y > b.x * a.y;
}

/* Whether a triangle in the XY plane does. */
static inline bool surrounds_origin(const Vec3 seen[3]) {
    return crosses_half_line(seen[0], seen[1]) ^ crosses_half_line(seen[1], seen[2]) ^
           crosses_half_line(seen[2], seen[0]);
}

/* The greatest depth under a plane, a mesh or a height field. The view must cover the point. Water
 * that is within `slack` of the point is joined to it. */
Depth am_depth_in_sheets(const View *view, double time, Vec3 point, double slack);

/* Where a ray along up passes through a triangle of a host's water. */
typedef struct Crossing {
    amble_owner owner;
    uint32_t triangle;
    double height; /* in the view */
    Vec3 velocity; /* of the water, where the ray starts */
} Crossing;

enum { MOST_CROSSINGS = 64 };

/* A line along up, whose depths are to be measured. Hosts are asked once for all of it. */
typedef struct Column {
    View *view;
    double time;
    Vec3 base;
    double top; /* the height up to which they have been asked */
    uint32_t count;
    Crossing crossings[MOST_CROSSINGS];
} Column;

/* Hosts are asked for its first `length`, and then for as long as they have water there. */
void am_column_open(Column *column, View *view, double time, Vec3 base, double length);

/* As am_depth_in_sheets, under hosts' triangles, for a point of the column. */
Depth am_depth_in_hosts(const Column *column, Vec3 point, double slack);

/* The way that a body's feet have gone between two times of a tick. */
typedef struct Path {
    Probe body; /* its centre is not used */
    double graze, middle;
    const Vec3 *corners;
    uint32_t count;
    double from, to;
} Path;

/* These add to a list of sensors: those that a body is in; those that stand still on its path; and
 * those that move across it. The carry, which led to its first corner, took the same time. */
void am_sensors_round(View *view, const Probe *body, double time, OwnerList *inside);
void am_sense_still(View *view, const Path *path, OwnerList *sensed);
void am_sense_moving(View *view, const Path *path, Vec3 carry, OwnerList *sensed);

#endif
