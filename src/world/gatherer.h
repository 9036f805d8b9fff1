/* The Collector that fills a neighbourhood. */
#ifndef AM_WORLD_GATHERER_H
#define AM_WORLD_GATHERER_H

#include "world/neighbourhood.h"

/* From the frame of an actor that stands still to coarse steps, in floats: a point plus `shift`,
 * times the `axes`, plus `low` or `high`. The shift brings what is near to where floats are fine.
 */
typedef struct StepFrame {
    float shift[4];
    Lanes axes[3], low, high;
} StepFrame;

/* One gathering in progress. */
typedef struct Gatherer {
    Collector collector;
    const amble_world *world;
    const amble_filter *filter;
    Neighbourhood *near;
    const Actor *actor; /* whose pieces are coming */
    uint32_t member;
    double budget;         /* it gives up when this runs out */
    uint32_t most_entries; /* with more than this, the member is fine */
    amble_status status;
    Aabb box; /* these two are in the world */
    const Beam *beam;
    Beam own_beam; /* in the actor's frame */
    StepFrame steps;
    Actor host_body;
} Gatherer;

static inline bool gather_fails(Gatherer *gatherer) {
    gatherer->status = am_no_memory();
    return false;
}

/* Sets all but the box and the beam. */
void am_gather_begin(Gatherer *gatherer, Neighbourhood *near, const amble_world *world,
                     const amble_filter *filter, double budget);

/* Adds a member; `body` is as a Member's. False if no more is wanted. */
bool am_gather_member(Gatherer *gatherer, const Actor *actor, uint32_t body);

/* Readies the collector for the pieces of a member. */
void am_gather_actor(Gatherer *gatherer, const Actor *actor, uint32_t member);

/* For a source: starts one of its bodies, which is copied. Its pieces then go to the collector,
 * with bounds in the body's frame. False if no more is wanted. */
bool am_gather_body(Gatherer *gatherer, const Actor *body);

#endif
