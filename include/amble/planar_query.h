/* Questions about a 2D world, and its debug drawing. The rules are those of query.h and draw.h. */
#ifndef AMBLE_PLANAR_QUERY_H
#define AMBLE_PLANAR_QUERY_H

#include "planar_world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The kinds of area that can be cast or tested. */
typedef enum amble2_area_kind {
    AMBLE2_AREA_POINT, /* cast, it is a ray */
    AMBLE2_AREA_CIRCLE,
    AMBLE2_AREA_CAPSULE,
    AMBLE2_AREA_BOX
} amble2_area_kind;

/* An area in the world. The four functions below make them. */
typedef struct amble2_area {
    amble2_area_kind kind;
    amble2_pose pose; /* of its centre; a capsule lies along its own Y */
    double radius;    /* of a circle or capsule */
    double height;    /* of a capsule, caps included */
    amble2_vec half;  /* of a box */
} amble2_area;

/* What a query found. All zero if it found nothing. */
typedef struct amble2_hit {
    bool hit;
    bool started_inside; /* a cast began overlapping: distance 0, and the normal opposes it */
    double distance;     /* along a cast, to a closest point or the floor, or a depth */
    amble2_vec point;    /* on the surface */
    amble2_vec normal;   /* unit, away from the surface; for a penetration, the way out */
    amble2_surface surface;
} amble2_hit;

/* The caller's room for a query's hits. `count` is set to how many there are, which may exceed
 * `capacity`; the first ones in the query's order are stored. */
typedef struct amble2_hits {
    amble2_hit *items;
    size_t capacity;
    size_t count;
} amble2_hits;

/* Where and what to draw. Colours are 0xRRGGBB, and a text lasts only for its call. */
typedef struct amble2_draw {
    uint32_t size;
    void (*line)(void *context, amble2_vec from, amble2_vec to, uint32_t colour);
    void (*text)(void *context, amble2_vec at, const char *text); /* may be null */
    void *context;
    double floor_range; /* how far down the floor ray looks, in body heights [10] */
} amble2_draw;

/* A point. */
AMBLE_API amble2_area amble2_area_point(amble2_vec point);

/* A disc. */
AMBLE_API amble2_area amble2_area_circle(amble2_vec centre, double radius);

/* A capsule along its own Y. The height includes the caps. */
AMBLE_API amble2_area amble2_area_capsule(amble2_pose pose, double radius, double height);

/* A box. */
AMBLE_API amble2_area amble2_area_box(amble2_pose pose, amble2_vec half);

/* A character's shape where it is now, without its skin. */
AMBLE_API amble_status amble2_character_area(const amble_world *world, amble_character_id character,
                                             amble2_area *area);

/* The nearest hit of a ray from `origin` to `origin + displacement`. */
AMBLE_API amble_status amble2_raycast(const amble_world *world, amble2_vec origin,
                                      amble2_vec displacement, const amble_filter *filter,
                                      amble2_hit *hit);

/* The nearest hit of a moving area. One that starts touching hits only if it moves inward. */
AMBLE_API amble_status amble2_cast(const amble_world *world, const amble2_area *area,
                                   amble2_vec displacement, const amble_filter *filter,
                                   amble2_hit *hit);

/* The first hit on each owner along the way, nearest first. */
AMBLE_API amble_status amble2_cast_all(const amble_world *world, const amble2_area *area,
                                       amble2_vec displacement, const amble_filter *filter,
                                       amble2_hits *hits);

/* Whether an area overlaps anything. Touching is not overlap, and one-way colliders are open. */
AMBLE_API amble_status amble2_overlaps(const amble_world *world, const amble2_area *area,
                                       const amble_filter *filter, bool *overlaps);

/* For each owner that an area overlaps, the depth and the direction out of it, deepest first. */
AMBLE_API amble_status amble2_penetrations(const amble_world *world, const amble2_area *area,
                                           const amble_filter *filter, amble2_hits *hits);

/* The nearest surface to a point, within `range`. Inside a shape the distance is negative. */
AMBLE_API amble_status amble2_closest_point(const amble_world *world, amble2_vec point,
                                            double range, const amble_filter *filter,
                                            amble2_hit *hit);

/* Each owner that has geometry in a rectangle, in the order of their keys. */
AMBLE_API amble_status amble2_colliders_in_rect(const amble_world *world, amble2_rect rect,
                                                const amble_filter *filter, amble2_hits *hits);

/* The floor under a character, within `range`: how far it could drop until it is a skin above it,
 * and the normal there. A top-down character has none. */
AMBLE_API amble_status amble2_character_floor(const amble_world *world,
                                              amble_character_id character, double range,
                                              amble2_hit *hit);

/* How far a point is under water, measured along `up` to the surface; 0 if it is dry. */
AMBLE_API amble_status amble2_water_depth(const amble_world *world, amble2_vec point, amble2_vec up,
                                          const amble_filter *filter, double *depth);

/* No callbacks yet. */
AMBLE_API amble2_draw amble2_draw_defaults(void);

/* Draws the lines of all geometry that reaches into a rectangle, coloured by role. */
AMBLE_API amble_status amble2_draw_world(const amble_world *world, amble2_rect rect,
                                         const amble2_draw *draw);

/* Draws a character: its body, the contacts and normals of its last move, the floor ray, and a line
 * of text on its state. */
AMBLE_API amble_status amble2_draw_character(const amble_world *world, amble_character_id character,
                                             const amble2_draw *draw);

#ifdef __cplusplus
}
#endif
#endif
