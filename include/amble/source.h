/* A host engine's world as a source of geometry. Given a box, the host hands back the bodies there,
 * each with its triangles and convex pieces. Amble keeps only what is near each character. */
#ifndef AMBLE_SOURCE_H
#define AMBLE_SOURCE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Takes what the host hands back. Valid only during the callback. */
typedef struct amble_sink amble_sink;

/* A source. `context` must last until the source is removed. */
typedef struct amble_source_def {
    uint32_t size;
    /* Hands to the sink, in any order, at least every piece that is in `box` now or passed through
     * it during this tick. Called from every thread that moves characters or makes queries. */
    void (*gather)(void *context, amble_aabb box, amble_sink *sink);
    void *context;
    uint64_t key;                   /* as a collider's */
    void (*release)(void *context); /* optional, for when it is freed; must not use the world */
} amble_source_def;

/* A rigid body of the host's. The fields mean what they do in amble_collider_def. */
typedef struct amble_source_body {
    uint32_t size;
    amble_role role;
    uint64_t id; /* above 0, and the same for as long as the body lives */
    amble_pose pose;
    amble_pose previous_pose; /* a tick ago; read only if `moving` */
    bool moving;              /* it carries and pushes; otherwise a change of pose is a teleport */
    /* The first amble_world_tick on which it was where its last teleport put it; 0 if it had none.
     * It tells riders who skipped that tick not to follow. */
    uint64_t teleport_tick;
    uint64_t layer;
    amble_vec3 one_way;
    amble_vec3 surface_velocity;
    double mass;
    void *user;
} amble_source_body;

/* The kinds of convex piece. Round ones lie along their own Y, as in shape.h. */
typedef enum amble_convex_kind {
    AMBLE_CONVEX_BOX,      /* `half` */
    AMBLE_CONVEX_SPHERE,   /* `radius` */
    AMBLE_CONVEX_CAPSULE,  /* `radius` and `height` */
    AMBLE_CONVEX_CYLINDER, /* `radius` and `height` */
    AMBLE_CONVEX_CONE,     /* `radius` and `height` */
    AMBLE_CONVEX_HULL      /* `points`, rounded by `radius` */
} amble_convex_kind;

/* A convex piece of a body. */
typedef struct amble_source_convex {
    uint32_t size;
    amble_convex_kind kind;
    uint32_t id; /* unique in its body, and stable */
    uint16_t material;
    amble_pose pose; /* in the body's frame */
    amble_vec3 half;
    double radius, height;
    amble_points points; /* in the piece's frame */
    double margin;       /* grows any kind by this much all round, and so rounds its edges */
} amble_source_convex;

/* No callback yet. */
AMBLE_API amble_source_def amble_source_defaults(void);

/* A still, solid body on layer 1 at the origin. */
AMBLE_API amble_source_body amble_source_body_defaults(void);

/* A box of no size at the body's origin. */
AMBLE_API amble_source_convex amble_source_convex_defaults(void);

/* Adds a source. It is a collider, for filters and reports, and is removed as one; it cannot be
 * moved or changed. `source` may be null. */
AMBLE_API amble_status amble_source_create(amble_world *world, const amble_source_def *def,
                                           amble_collider_id *source);

/* Reports that the host's world has changed inside a box: a body came, went or moved there. For a
 * moving body, name its whole motion, on each tick. */
AMBLE_API amble_status amble_source_changed(amble_world *world, amble_collider_id source,
                                            amble_aabb box);

/* Starts a body; the pieces that follow are its own. Each of the three sink calls returns false
 * once no more is wanted. Bad input fails the move or query that asked, with the cause. */
AMBLE_API bool amble_sink_body(amble_sink *sink, const amble_source_body *body);

/* Adds a two-sided triangle, in the body's frame. `id` is unique in the body, and stable. */
AMBLE_API bool amble_sink_triangle(amble_sink *sink, uint32_t id, const amble_vec3 corners[3],
                                   uint16_t material);

/* Adds a convex piece. */
AMBLE_API bool amble_sink_convex(amble_sink *sink, const amble_source_convex *convex);

#ifdef __cplusplus
}
#endif
#endif
