#include "crowd/fence.h"

#include "base/error.h"

/* A figure in a heap minds only its deepest overlaps, or n on one spot would need n * n fences. */
enum { MOST_OVERLAPS = 8 };

static uint64_t key_of_figure(const Crowd *crowd, uint32_t index) {
    return crowd->figures[index].character->key;
}

static bool is_settled(const Crowd *crowd, uint32_t index, uint32_t other) {
    for (uint32_t link = crowd->figures[index].first_fence; link;) {
        const Fence *fence = &crowd->fences[link - 1];
        if (fence->other == other) return fence->firm || fence->round == crowd->round;
        link = fence->next;
    }
    return false;
}

bool am_needs_fence(const Crowd *crowd, uint32_t one, uint32_t other, Encounter *encounter) {
    if (is_settled(crowd, one, other) || is_settled(crowd, other, one)) return false;
    const Figure *first = &crowd->figures[one];
    const Figure *second = &crowd->figures[other];
    if (!am_figures_collide(crowd->world, first, second, encounter)) return false;
    return gives_way_to(first, second) || gives_way_to(second, first);
}

/* The link at which a figure's fence against another is, or belongs. */
static uint32_t *link_for(Crowd *crowd, uint32_t index, uint32_t other) {
    uint64_t key = key_of_figure(crowd, other);
    uint32_t *link = &crowd->figures[index].first_fence;
    while (*link && key_of_figure(crowd, crowd->fences[*link - 1].other) < key) {
        link = &crowd->fences[*link - 1].next;
    }
    return link;
}

static bool has_fence(Crowd *crowd, uint32_t index, uint32_t other) {
    uint32_t link = *link_for(crowd, index, other);
    return link && crowd->fences[link - 1].other == other;
}

static bool is_deeper(const Crowd *crowd, const Fence *a, const Fence *b) {
    if (a->share != b->share) return a->share < b->share;
    return key_of_figure(crowd, a->other) < key_of_figure(crowd, b->other);
}

static uint32_t *shallowest_overlap(Crowd *crowd, uint32_t index) {
    uint32_t *found = NULL;
    uint32_t *link = &crowd->figures[index].first_fence;
    for (; *link; link = &crowd->fences[*link - 1].next) {
        const Fence *fence = &crowd->fences[*link - 1];
        if (fence->share >= 0) continue;
        if (!found || is_deeper(crowd, &crowd->fences[*found - 1], fence)) found = link;
    }
    return found;
}

/* Takes a fence out of a figure's list, and gives its link. */
static uint32_t take_down(Crowd *crowd, Figure *figure, uint32_t *link) {
    uint32_t taken = *link;
    figure->overlaps -= crowd->fences[taken - 1].share < 0;
    *link = crowd->fences[taken - 1].next;
    return taken;
}

/* There is room for one more. Returns whether it was wanted. */
static bool store_fence(Crowd *crowd, uint32_t index, Fence fence) {
    Figure *figure = &crowd->figures[index];
    uint32_t place;
    if (has_fence(crowd, index, fence.other)) {
        place = take_down(crowd, figure, link_for(crowd, index, fence.other));
    } else if (fence.share < 0 && figure->overlaps >= MOST_OVERLAPS) {
        uint32_t *shallowest = shallowest_overlap(crowd, index);
        if (!shallowest || !is_deeper(crowd, &fence, &crowd->fences[*shallowest - 1])) return false;
        place = take_down(crowd, figure, shallowest);
    } else {
        place = ++crowd->fence_count;
    }
    uint32_t *link = link_for(crowd, index, fence.other);
    fence.next = *link;
    crowd->fences[place - 1] = fence;
    *link = place;
    figure->overlaps += fence.share < 0;
    return true;
}

/* Half the gap, with what the other leaves of its half, less what it leaves of its own. */
static double share_of_gap(double gap, double own_closing, double other_closing) {
    double half = gap / 2;
    return half + max_of(0, half - other_closing) - max_of(0, half - own_closing);
}

void am_fence_off(Crowd *crowd, uint32_t one, uint32_t other, const Encounter *encounter) {
    if (!am_crowd_lay_out(crowd, (size_t)crowd->fence_count + 2)) {
        crowd->status = am_no_memory();
        return;
    }
    const uint32_t index[2] = {one, other};
    const Vec3 normal[2] = {encounter->normal, v_neg(encounter->normal)};
    double gap = encounter->gap;
    /* A follower may count on the leader's retreat once. If that failed, it gets the gap alone. */
    bool wary = gap < 0 || has_fence(crowd, one, other) || has_fence(crowd, other, one);
    double closing[2];
    bool yields[2];
    for (int side = 0; side < 2; side++) {
        const Figure *figure = &crowd->figures[index[side]];
        closing[side] = v_dot(v_sub(figure->base, figure->end), normal[side]);
        if (wary) closing[side] = max_of(closing[side], 0);
        yields[side] = gives_way_to(figure, &crowd->figures[index[!side]]);
    }

    double share[2];
    for (int side = 0; side < 2; side++) {
        if (gap < 0) {
            share[side] = yields[!side] ? gap / 2 : gap;
        } else if (yields[!side]) {
            share[side] = max_of(share_of_gap(gap, closing[side], closing[!side]), 0);
        } else {
            share[side] = max_of(gap - closing[!side], 0);
        }
    }
    bool firm = wary || (closing[0] >= 0 && closing[1] >= 0);
    for (int side = 0; side < 2; side++) {
        Fence fence = {normal[side], share[side], index[!side], 0, crowd->round, firm};
        if (!yields[side] || !store_fence(crowd, index[side], fence)) continue;
        const Figure *figure = &crowd->figures[index[side]];
        double excess = closing[side] + figure->stray - share[side];
        if (excess > figure->character->body.tolerance.graze) queue_figure(crowd, index[side]);
    }
}
