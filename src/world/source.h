/* A host's world. A source is a collider with `is_source` set, whose shape is endless, editable,
 * and makes pieces from what was stashed; its `collect` is never called. */
#ifndef AM_WORLD_SOURCE_H
#define AM_WORLD_SOURCE_H

#include "world/gatherer.h"

/* Asks the host for `gatherer->near->box`. Hands on each body that the filter admits, in the order
 * of their ids, through am_gather_body, and its pieces in the order of theirs. False if it stopped
 * early; the host's bad input is put in `gatherer->status`. */
bool am_source_gather(Gatherer *gatherer, const Collider *source);

/* Asks the host for a box, and keeps only the body with an id. */
amble_status am_source_find_body(const Collider *source, const amble_filter *filter, Aabb box,
                                 uint64_t id, Actor *body, bool *found);

/* Among a neighbourhood's roles: a host has started a body of water there that has no convex piece.
 * Its surface may be far above. */
#define HOST_SURFACE ROLE_BIT(AMBLE_ROLE_ONE_WAY + 1)

/* Takes a triangle of a host's water, in its body's frame. */
typedef amble_status WaterVisitor(void *context, const Actor *body, uint32_t id,
                                  const Vec3 corners[3]);

/* Asks the host for a box, and keeps nothing. It may visit a triangle twice, or one outside the
 * box. `has_surface` is set if it was as for HOST_SURFACE. */
amble_status am_source_visit_water(const Collider *source, const amble_filter *filter, Aabb box,
                                   WaterVisitor *visit, void *context, bool *has_surface);

#endif
