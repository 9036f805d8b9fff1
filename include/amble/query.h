/* Questions about the world, answered by the same geometry that the mover uses. One-way colliders
 * are solid from all sides here, except to amble_overlaps and amble_character_floor. A null filter
 * means the defaults. Queries change nothing, and may run on several threads at once. */
#ifndef AMBLE_QUERY_H
#define AMBLE_QUERY_H

#include "character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The kinds of volume that can be cast or tested. */
typedef enum amble_volume_kind {
    AMBLE_VOLUME_POINT, /* cast, it is a ray */
    AMBLE_VOLUME_SPHERE,
    AMBLE_VOLUME_CAPSULE,
    AMBLE_VOLUME_BOX
} amble_volume_kind;

/* A volume in the world. The four functions below make them; the query that is given one checks
 * it. Radii and half extents must be above zero. */
typedef struct amble_volume {
    amble_volume_kind kind;
    amble_pose pose; /* of its centre; a capsule lies along its own Y */
    double radius;   /* of a sphere or capsule */
    double height;   /* of a capsule, caps included */
    amble_vec3 half; /* of a box */
} amble_volume;

/* What a query found. All zero if it found nothing. */
typedef struct amble_hit {
    bool hit;
    bool started_inside; /* a cast began overlapping: distance 0, and the normal opposes it */
    double distance;     /* along a cast, to a closest point or the floor, or a depth */
    amble_vec3 point;    /* on the surface */
    amble_vec3 normal;   /* unit, away from the surface; for a penetration, the way out */
    amble_surface surface;
} amble_hit;

/* The caller's room for a query's hits. `count` is set to how many there are, which may exceed
 * `capacity`; the first ones in the query's order are stored. */
typedef struct amble_hits {
    amble_hit *items;
    size_t capacity;
    size_t count;
} amble_hits;

/* A point. */
AMBLE_API amble_volume amble_volume_point(amble_vec3 point);

/* A sphere. */
AMBLE_API amble_volume amble_volume_sphere(amble_vec3 centre, double radius);

/* A capsule along `axis`, which may have any length; zero counts as +Y. The height includes the
 * caps; below the diameter it is a sphere. */
AMBLE_API amble_volume amble_volume_capsule(amble_vec3 centre, amble_vec3 axis, double radius,
                                            double height);

/* A box. */
AMBLE_API amble_volume amble_volume_box(amble_pose pose, amble_vec3 half);

/* A character's shape where it is now, without its skin. */
AMBLE_API amble_status amble_character_volume(const amble_world *world,
                                              amble_character_id character, amble_volume *volume);

/* The nearest hit of a ray from `origin` to `origin + displacement`. */
AMBLE_API amble_status amble_raycast(const amble_world *world, amble_vec3 origin,
                                     amble_vec3 displacement, const amble_filter *filter,
                                     amble_hit *hit);

/* The nearest hit of a moving volume. One that starts touching hits only if it moves inward. */
AMBLE_API amble_status amble_cast(const amble_world *world, const amble_volume *volume,
                                  amble_vec3 displacement, const amble_filter *filter,
                                  amble_hit *hit);

/* The first hit on each owner along the way, nearest first. */
AMBLE_API amble_status amble_cast_all(const amble_world *world, const amble_volume *volume,
                                      amble_vec3 displacement, const amble_filter *filter,
                                      amble_hits *hits);

/* Whether a volume overlaps anything, under the mover's rules: touching is not overlap, and
 * one-way colliders are open. */
AMBLE_API amble_status amble_overlaps(const amble_world *world, const amble_volume *volume,
                                      const amble_filter *filter, bool *overlaps);

/* For each owner that a volume overlaps, the depth and the direction out of it, deepest first. */
AMBLE_API amble_status amble_penetrations(const amble_world *world, const amble_volume *volume,
                                          const amble_filter *filter, amble_hits *hits);

/* The nearest surface to a point, within `range`. Inside a shape the distance is negative. */
AMBLE_API amble_status amble_closest_point(const amble_world *world, amble_vec3 point, double range,
                                           const amble_filter *filter, amble_hit *hit);

/* Each owner whose geometry touches a box, which may be flat or endless, in the order of their
 * keys. A hit names one piece that does; its distance is 0. */
AMBLE_API amble_status amble_colliders_in_box(const amble_world *world, amble_aabb box,
                                              const amble_filter *filter, amble_hits *hits);

/* The floor under a character, within `range`: how far it could drop until it is a skin above it,
 * and the normal of the face there. It uses the character's own filter. */
AMBLE_API amble_status amble_character_floor(const amble_world *world, amble_character_id character,
                                             double range, amble_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
