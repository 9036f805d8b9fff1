/* Sharing the gap between two figures. */
#ifndef AM_CROWD_FENCE_H
#define AM_CROWD_FENCE_H

#include "crowd/crowd.h"

/* Whether two figures have a conflict that their fences do not yet settle. It changes nothing. */
bool am_needs_fence(const Crowd *crowd, uint32_t one, uint32_t other, Encounter *encounter);

/* Fences two figures off from each other, and queues those whose moves must change. It may move
 * the crowd's arrays. */
void am_fence_off(Crowd *crowd, uint32_t one, uint32_t other, const Encounter *encounter);

/* Adds a figure to `pending`, once. */
static inline void queue_figure(Crowd *crowd, uint32_t index) {
    if (crowd->figures[index].queued) return;
    crowd->figures[index].queued = true;
    crowd->pending.items[crowd->pending.count++] = index;
}

static inline bool gives_way_to(const Figure *figure, const Figure *other) {
    return figure->yields && character_meets(figure->character, other->character);
}

#endif
