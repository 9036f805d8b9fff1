/* A host's world. A source is a collider with `is_source` set, whose shape is endless, editable,
 * and makes pieces from what was stashed; its `collect` is never called. */
#ifndef AM_WORLD_SOURCE_H
#define AM_WORLD_SOURCE_H

#include "world/gatherer.h"

/* Asks the host for `gatherer->near->box`. Hands on each body that the filter admits, in the order
 * of their ids, through am_gather_body, and its pieces in the order of theirs. False if it stopped
 * early; the host's bad input is put in `gatherer->status`. */
bool am_source_gather(Gatherer *gatherer, const Collider *source);

#endif
