/* Ways out of overlap. */
#ifndef AM_WORLD_ESCAPE_H
#define AM_WORLD_ESCAPE_H

#include "world/cast.h"

/* A body that is inside something. */
typedef struct Escape {
    View *view;
    const Scope *scope;
    Probe probe;
    const OwnerList *inside; /* the owners that it is in */
    double tolerance;        /* how far short of its reach it may be, and still count as clear */
    bool in_shell;           /* its centre may go out through the backs of triangles */
} Escape;

/* Whether the centre is between the backs of two triangles, within the body's length: inside a mesh
 * that is wound as a solid is, and not in a room. */
bool am_is_in_a_shell(const Escape *escape);

typedef struct Way {
    Vec3 offset;
    uint32_t pushes; /* how many surfaces it took */
    double travel;   /* their depths, added up */
} Way;

/* The shortest translation that clears all nearby surfaces together, taking them deepest first. It
 * suits shallow overlap, and fails if there is no room within `limit`. It passes through nothing:
 * only the owners that it is inside may be touched on the way. */
bool am_way_nearby(const Escape *escape, double limit, Way *way);

/* The shortest straight way out of the owners that it is inside, from any depth, along the axes and
 * the normals of what it is in. Ties go -X, +X, -Y, +Y, -Z, +Z in the world. It enters no other
 * owner, and its centre crosses no surface from outside, though with an ENDLESS limit the probe
 * counts as buried, and may pass through solids. Its work is bounded, so in dense or very deep
 * geometry it may give a longer way, or none until a later tick. */
bool am_way_straight(const Escape *escape, double limit, Vec3 *offset);

#endif
