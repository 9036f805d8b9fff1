#include "world/cast.h"

#include "geometry/triangle.h"
#include "shape/mesh.h"
#include "world/cursor.h"

/* A stretch of this many view sizes is always gathered. A longer one is tried only while that is
 * little work, so that a long sweep crosses empty space in few steps and dense space in small ones.
 */
static const double STRETCH_SIZES = 2;
static const double STRETCH_BUDGET = 256;

#define NO_PIECE UINT32_MAX

/* One stretch's search. */
typedef struct Scan {
    Hit hit;
    Rest rest;
    uint32_t hit_index, rest_index;
} Scan;

HOT Aabb swept_core(const Sweep *sweep, Vec3 from, Vec3 to) {
    return aabb_grown(aabb_spanning(from, to), sweep->half);
}

HOT double swept_reach(const Sweep *sweep) { return sweep->reach + 2 * sweep_band(sweep); }

HOT bool is_one_stretch(const View *view, const Sweep *sweep) {
    return v_largest(v_abs(sweep->delta)) <= STRETCH_SIZES * view->size;
}

bool am_view_stretch(View *view, const Sweep *sweep, Stretch *stretch, Cursor *cursor) {
    double start = stretch->end;
    if (start >= 1 || view->status) return false;
    double shortest =
        is_one_stretch(view, sweep)
            ? 1
            : max_of(STRETCH_SIZES * view->size / v_largest(v_abs(sweep->delta)), DBL_EPSILON);
    for (;; stretch->length /= 4) {
        stretch->length = max_of(stretch->length, shortest);
        stretch->end = min_of(start + stretch->length, 1);
        Aabb core = swept_core(sweep, v_along(sweep->from, sweep->delta, start),
                               v_along(sweep->from, sweep->delta, stretch->end));
        double budget = stretch->length > shortest ? STRETCH_BUDGET : ENDLESS;
        if (am_view_find_within(view, core, swept_reach(sweep), budget, cursor)) break;
        if (view->status) return false;
    }
    stretch->length *= 2;
    return true;
}

/* One-way pieces and obstacles, whose hits are judged one by one. */
SELDOM static void scan_whole(View *view, const Sweep *sweep, const Piece *piece, uint32_t index,
                              Scan *scan) {
    Hit hit = scan->hit;
    Rest no_rest = {.least_rise = 2};
    Screen screen = am_piece_screen(piece, sweep, &hit, &no_rest);
    bool hits = screen == SCREEN_UNSURE ? am_piece_search(piece, sweep, &hit, &view->nearest)
                                        : screen == SCREEN_HIT;
    if (!hits || !am_view_blocks(view, index, &hit.gap)) return;
    scan->hit = hit;
    scan->hit_index = index;
}

/* Returns whether the piece's edges are still in question. */
HOT bool note_screen(Screen screen, uint32_t index, Scan *scan) {
    if (screen == SCREEN_HIT) scan->hit_index = index;
    if (screen == SCREEN_RESTS) {
        scan->rest_index = index;
        scan->rest.least_rise = 2;
    }
    return screen == SCREEN_UNSURE;
}

/* Each of these takes some entries of the group at `first`, and returns those still in question. */

SELDOM static uint64_t scan_pieces(View *view, const Sweep *sweep, uint32_t first, uint64_t mask,
                                   Scan *scan) {
    uint64_t deferred = 0;
    view_make_pieces(view, first, mask);
    for (; mask && scan->hit.time > 0; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        const Piece *piece = &view->memo[lane];
        if (view_entry(view, first + lane)->role == AMBLE_ROLE_ONE_WAY) {
            scan_whole(view, sweep, piece, first + lane, scan);
        } else if (note_screen(am_piece_screen(piece, sweep, &scan->hit, &scan->rest), first + lane,
                               scan)) {
            deferred |= (uint64_t)1 << lane;
        }
    }
    return deferred;
}

/* Most of a game's sweeps are a capsule's on a mesh that is only shifted, and need no pieces. */
SELDOM static uint64_t scan_mesh(const View *restrict view, const Sweep *restrict sweep,
                                 uint32_t first, uint64_t mask, Scan *restrict scan) {
    const FloatTriangle *triangles = view->placed->shape->triangles;
    const Block *blocks = &view->near->blocks.items[first / CULL_WIDTH];
    uint64_t deferred = 0;
    do {
        uint32_t lane = lowest_lane(mask);
        const FloatTriangle *stored =
            &triangles[blocks[lane / CULL_WIDTH].entries[lane % CULL_WIDTH].ref];
        Triangle triangle = {
            {float_corner(stored, 0), float_corner(stored, 1), float_corner(stored, 2)},
            stored->normal};
        Screen screen = triangle_screen(&triangle, view->placement.offset, false, sweep, &scan->hit,
                                        &scan->rest);
        if (note_screen(screen, first + lane, scan)) deferred |= (uint64_t)1 << lane;
        if (screen == SCREEN_HIT && scan->hit.time == 0) break;
    } while (mask &= mask - 1);
    return deferred;
}

/* Faces come first: they are cheap, and a hit on one rules most edges out. */
HOT uint64_t scan_faces(View *view, const Sweep *sweep, uint32_t first, uint64_t mask, Scan *scan) {
    uint64_t deferred = 0;
    while (mask) {
        view_place(view, first + lowest_lane(mask));
        uint32_t end = view->near->members.items[view->placed_member].end - first;
        uint64_t later = end < GROUP_SIZE ? mask >> end << end : 0;
        bool direct = view->placed_plainly && !core_is_box(sweep->half) && sweep->graze > 0;
        deferred |= direct ? scan_mesh(view, sweep, first, mask ^ later, scan)
                           : scan_pieces(view, sweep, first, mask ^ later, scan);
        mask = later;
    }
    return deferred;
}

HOT bool is_ruled_out(const Piece *piece, const Cast *cast, const Scan *scan) {
    const Sweep *sweep = &cast->sweep;
    double time = scan->hit.time;
    if (scan->hit_index != NO_PIECE && sweep_is_parted(piece, sweep, scan->hit.gap.normal, time))
        return true;
    for (int i = 0; i < 2; i++) {
        if (v_length2(cast->hints[i]) > 0 && sweep_is_parted(piece, sweep, cast->hints[i], time))
            return true;
    }
    return false;
}

SELDOM static void scan_edges(View *view, const Cast *cast, Scan *scan) {
    const Neighbourhood *near = view->near;
    for (uint32_t first = 0; first < near->count; first += GROUP_SIZE) {
        for (uint64_t mask = near->blocks.items[first / CULL_WIDTH].deferred; mask;
             mask &= mask - 1) {
            if (scan->hit.time == 0) return;
            uint32_t index = first + lowest_lane(mask);
            const Piece *piece = view_entry_piece(view, index);
            if (is_ruled_out(piece, cast, scan)) continue;
            if (am_piece_search(piece, &cast->sweep, &scan->hit, &view->nearest))
                scan->hit_index = index;
        }
    }
}

/* Searches the sweep up to `end`, and completes the cast if that decides it. Each stretch starts
 * afresh, so that where the stretches end changes nothing. */
static bool scan_stretch(View *view, Cast *cast, const CullQuery *query, double end) {
    const Neighbourhood *near = view->near;
    Scan scan;
    scan.hit.time = 1;
    scan.rest.least_rise = cast->rest_rise > 0 ? cast->rest_rise : 2;
    scan.hit_index = scan.rest_index = NO_PIECE;
    uint64_t any_deferred = 0;
    for (uint32_t first = 0; first < near->count && scan.hit.time > 0; first += GROUP_SIZE) {
        uint64_t deferred =
            scan_faces(view, &cast->sweep, first, view_cull(view, query, first), &scan);
        near->blocks.items[first / CULL_WIDTH].deferred = deferred;
        any_deferred |= deferred;
    }
    for (uint32_t i = 0; i < view->obstacle_count; i++) {
        const Piece *piece = am_view_obstacle(view, i);
        if (piece) scan_whole(view, &cast->sweep, piece, near->count + i, &scan);
    }
    if (any_deferred && scan.hit.time > 0) scan_edges(view, cast, &scan);

    if (scan.hit_index != NO_PIECE && scan.hit.time <= end) {
        cast->time = scan.hit.time;
        view->nearest = min_of(view->nearest, scan.hit.gap.distance);
        am_view_touch(view, scan.hit_index, &scan.hit.gap, &cast->touch);
        return true;
    }
    cast->rests = end >= 1 && scan.rest_index != NO_PIECE;
    if (cast->rests) am_view_touch(view, scan.rest_index, &scan.rest.gap, &cast->touch);
    return false;
}

SELDOM static bool scan_stretches(View *view, Cast *cast) {
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, &cast->sweep, &stretch, &cursor)) {
        if (scan_stretch(view, cast, &cursor.query, stretch.end)) return true;
    }
    return false;
}

bool am_view_cast(View *view, Cast *cast) {
    const Sweep *sweep = &cast->sweep;
    view->sweeps++;
    cast->time = 1;
    cast->rests = false;
    Aabb core = swept_core(sweep, sweep->from, v_add(sweep->from, sweep->delta));
    CullQuery query;
    bool ready =
        is_one_stretch(view, sweep) && view_aim_quickly(view, core, swept_reach(sweep), &query);
    return ready ? scan_stretch(view, cast, &query, 1) : scan_stretches(view, cast);
}
