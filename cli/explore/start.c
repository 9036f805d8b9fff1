/* Guesses where players begin: within walls, unless there is far more floor elsewhere. */
#include "explore/atlas.h"

/* Walled floor wins with this share of the largest region's area, if that lies over it as a roof
 * does. Against the ground round it, a smaller share is enough, or a hall's worth. */
static const double SHARE_OF_ROOF = 0.25;
static const double SHARE_OF_GROUND = 0.04;
static const double HALL = 100; /* square body heights */

/* The spot of a region that is nearest to the middle of its floor, or of its walled floor. */
static amble_vec3 middle_spot(const Atlas *atlas, uint32_t region, bool walled) {
    const Spot *end = atlas->spots.items + atlas->spots.count;
    amble_vec3 sum = {0, 0, 0};
    double count = 0;
    for (const Spot *spot = atlas->spots.items; spot < end; spot++) {
        if (spot->region != region || (walled && !spot->is_walled)) continue;
        sum = plus(sum, spot->position);
        count++;
    }
    amble_vec3 nearest = {0, 0, 0};
    double least = INFINITY;
    for (const Spot *spot = atlas->spots.items; spot < end; spot++) {
        double distance = length(minus(spot->position, times(sum, 1 / count)));
        if (spot->region != region || (walled && !spot->is_walled) || distance >= least) continue;
        least = distance;
        nearest = spot->position;
    }
    return nearest;
}

amble_vec3 atlas_guess_start(const Atlas *atlas) {
    const Region *regions = atlas->regions.items;
    uint32_t widest = 0;
    uint32_t walled = 0;
    for (uint32_t i = 0; i < atlas->regions.count; i++) {
        if (regions[i].merit > regions[widest].merit) widest = i;
        if (regions[i].walled_merit > regions[walled].walled_merit) walled = i;
    }
    amble_vec3 outside = middle_spot(atlas, widest, false);
    if (regions[walled].walled_merit == 0) return outside;
    amble_vec3 inside = middle_spot(atlas, walled, true);
    double height = atlas->site->brief->settings.height;
    bool is_over = walled != widest && to_map(atlas->site, minus(outside, inside)).y > height;
    double hall = HALL * height * height / (atlas->width * atlas->width);
    double needed = is_over ? SHARE_OF_ROOF * regions[widest].merit
                            : fmin(SHARE_OF_GROUND * regions[widest].merit, hall);
    return regions[walled].walled_merit >= needed ? inside : outside;
}
