/* The inner loop of a view: from a rounded box to the pieces near it. Sweeps use these directly;
 * all else goes through a Cursor. */
#ifndef AM_WORLD_CURSOR_H
#define AM_WORLD_CURSOR_H

#include "base/hints.h"
#include "math/lanes.h"
#include "world/view.h"

/* The slow parts of the functions below. */
uint64_t am_view_narrow(const View *view, uint32_t first, uint64_t mask);
void am_view_place(View *view, uint32_t member);

HOT void view_forget_pieces(View *view) { view->placed_member = view->memo_first = UINT32_MAX; }

HOT void view_begin_question(View *view, const Scope *scope) {
    view->scope = scope;
    view->selective = (uintptr_t)scope->hidden | (uintptr_t)scope->also_hidden |
                      (uintptr_t)scope->only | scope->no_still | scope->no_moving;
    if (USUALLY(view->placed_time == scope->time && !scope->shift_count)) return;
    view->placed_time = scope->shift_count ? -1 : scope->time;
    view_forget_pieces(view);
}

/* A box of the view's frame on the world's axes, still relative to the view's origin. */
HOT Aabb turned_about(const View *view, Vec3 centre, Vec3 half) {
    if (USUALLY(!view->axes)) return aabb_about(centre, half);
    return aabb_about(mat_apply(view->axes, centre), mat_enclose(view->axes, half));
}

HOT Aabb turned_out(const View *view, Aabb box) {
    return view->axes ? turned_about(view, aabb_centre(box), aabb_half(box)) : box;
}

/* On to the frame of the neighbourhood's lowest corner. */
HOT Aabb box_in_near(const View *view, Aabb turned) {
    return aabb_shifted(turned, v_sub(view->origin, view->near->box.min));
}

/* Readies a query for what is within `reach` of a sweep. False if that would take
 * a gathering. */
HOT bool view_aim_quickly(const View *view, const Sweep *sweep, double reach, CullQuery *query) {
    const Neighbourhood *near = view->near;
    if (RARELY(view->scope->shift_count || view->status || !near->valid || near->fine))
        return false;
    Vec3 halfway = v_scale(sweep->delta, 0.5);
    Aabb box = box_in_near(
        view, turned_about(view, v_add(sweep->from, halfway), v_add(sweep->half, v_abs(halfway))));
    if (RARELY(!near_holds(near, box, reach))) return false;
    *query = coarse_query(near, box, reach);
    return true;
}

/* Which entries of the group that starts at `first` the view sees near a query. */
HOT uint64_t view_cull(const View *view, const CullQuery *query, uint32_t first) {
    const Neighbourhood *near = view->near;
    uint64_t mask = entries_cull(&near->entries, view->world->cull, first, query);
    bool sees_all = !((near->roles & ~view->scope->roles) | near->narrowed | view->selective);
    return USUALLY(sees_all) ? mask : am_view_narrow(view, first, mask);
}

HOT Tag view_tag(const View *view, uint32_t index) {
    return entry_tags(&view->near->entries)[index];
}

/* Makes `view->placed` the entry's actor, and `view->placement` its frame as the view sees it. */
HOT PieceRef view_place(View *view, uint32_t index) {
    uint32_t member = view_tag(view, index).member;
    if (RARELY(view->placed_member != member)) am_view_place(view, member);
    return (PieceRef){entry_refs(&view->near->entries)[index], view->near->stash.items};
}

/* Places the actor of the first entry in a group's mask, and takes all of its entries out. */
HOT uint64_t view_place_first(View *view, uint32_t first, uint64_t *mask) {
    if (view->near->members.count == 1) { /* as in many levels; it need not wait for the mask */
        if (view->placed_member != 0) am_view_place(view, 0);
        uint64_t all = *mask;
        *mask = 0;
        return all;
    }
    view_place(view, first + lowest_lane(*mask));
    uint32_t end = view->near->members.items[view->placed_member].end - first;
    uint64_t all = *mask;
    *mask = end < GROUP_SIZE ? all >> end << end : 0;
    return all ^ *mask;
}

/* Makes some of the pieces of the group that starts at `first`, in `view->memo`. */
HOT void view_make_pieces(View *view, uint32_t first, uint64_t mask) {
    uint64_t filled = view->memo_first == first ? view->memo_filled : 0;
    view->memo_first = first;
    view->memo_filled = filled | mask;
    for (mask &= ~filled; mask; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        PieceRef ref = view_place(view, first + lane);
        const Shape *shape = view->placed->shape;
        shape->kind->piece(shape, ref, &view->placement, &view->memo[lane]);
        view->inexact |= view->memo[lane].kind == PIECE_FIELD;
    }
}

HOT const Piece *view_entry_piece(View *view, uint32_t index) {
    uint32_t lane = index % GROUP_SIZE;
    view_make_pieces(view, index - lane, (uint64_t)1 << lane);
    return &view->memo[lane];
}

/* Null if the view does not see that one. */
const Piece *am_view_obstacle(const View *view, uint32_t number);

#endif
