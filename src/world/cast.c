#include "world/cast.h"

#include "geometry/sweep.h"
#include "math/lanes.h"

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
    uint32_t first_deferred, end_deferred; /* blocks */
} Scan;

static Aabb swept_box(const Sweep *sweep, Vec3 from, Vec3 to) {
    double reach = sweep->reach + 2 * sweep_band(sweep);
    return aabb_grown(aabb_spanning(from, to), v_add(sweep->half, v_all(reach)));
}

bool am_view_stretch(View *view, const Sweep *sweep, Stretch *stretch, Cursor *cursor) {
    double start = stretch->end;
    if (start >= 1 || view->status) return false;
    double span = v_largest(v_abs(sweep->delta));
    if (span <= STRETCH_SIZES * view->size) {
        stretch->end = 1;
        return am_view_find(view, swept_box(sweep, sweep->from, v_add(sweep->from, sweep->delta)),
                            ENDLESS, cursor);
    }
    double shortest = max_of(STRETCH_SIZES * view->size / span, DBL_EPSILON);
    for (;; stretch->length /= 4) {
        stretch->length = max_of(stretch->length, shortest);
        stretch->end = min_of(start + stretch->length, 1);
        Aabb box = swept_box(sweep, v_along(sweep->from, sweep->delta, start),
                             v_along(sweep->from, sweep->delta, stretch->end));
        if (am_view_find(view, box, stretch->length > shortest ? STRETCH_BUDGET : ENDLESS, cursor))
            break;
        if (view->status) return false;
    }
    stretch->length *= 2;
    return true;
}

/* One-way pieces and obstacles, whose hits are judged one by one. */
static void scan_whole(View *view, const Sweep *sweep, const Piece *piece, uint32_t index,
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

static void defer(View *view, uint32_t index, Scan *scan) {
    Block *blocks = view->near->blocks.items;
    uint32_t block = index / CULL_WIDTH;
    if (scan->end_deferred == 0) scan->first_deferred = scan->end_deferred = block;
    while (scan->end_deferred <= block) blocks[scan->end_deferred++].deferred = 0;
    blocks[block].deferred |= 1u << index % CULL_WIDTH;
}

/* Faces come first: they are cheap, and a hit on one rules most edges out. */
static void scan_faces(Cursor *cursor, const Sweep *sweep, Scan *scan) {
    View *view = cursor->view;
    for (const Piece *piece; (piece = am_cursor_next(cursor));) {
        uint32_t index = cursor->index;
        if (index >= view->near->count || am_view_role(view, index) == AMBLE_ROLE_ONE_WAY) {
            scan_whole(view, sweep, piece, index, scan);
            continue;
        }
        Screen screen = am_piece_screen(piece, sweep, &scan->hit, &scan->rest);
        if (screen == SCREEN_HIT) {
            scan->hit_index = index;
        } else if (screen == SCREEN_RESTS) {
            scan->rest_index = index;
            scan->rest.least_rise = 2;
        } else if (screen == SCREEN_UNSURE) {
            defer(view, index, scan);
        }
    }
}

static bool is_ruled_out(const Piece *piece, const Cast *cast, const Scan *scan) {
    const Sweep *sweep = &cast->sweep;
    double time = scan->hit.time;
    for (int i = 0; i < 2; i++) {
        if (!v_is_zero(cast->hints[i]) && sweep_is_parted(piece, sweep, cast->hints[i], time))
            return true;
    }
    return scan->hit_index != NO_PIECE && sweep_is_parted(piece, sweep, scan->hit.gap.normal, time);
}

static void scan_edges(View *view, const Cast *cast, Scan *scan) {
    for (uint32_t block = scan->first_deferred; block < scan->end_deferred; block++) {
        for (uint32_t mask = view->near->blocks.items[block].deferred; mask; mask &= mask - 1) {
            if (scan->hit.time == 0) return;
            uint32_t index = block * CULL_WIDTH + lowest_lane(mask);
            const Piece *piece = am_view_piece(view, index);
            if (is_ruled_out(piece, cast, scan)) continue;
            if (am_piece_search(piece, &cast->sweep, &scan->hit, &view->nearest))
                scan->hit_index = index;
        }
    }
}

bool am_view_cast(View *view, Cast *cast) {
    view->sweeps++;
    cast->time = 1;
    cast->rests = false;
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, &cast->sweep, &stretch, &cursor)) {
        /* Each stretch starts afresh, so that where the stretches end changes nothing. */
        Scan scan;
        scan.hit.time = 1;
        scan.rest.least_rise = cast->rest_rise > 0 ? cast->rest_rise : 2;
        scan.hit_index = scan.rest_index = NO_PIECE;
        scan.first_deferred = scan.end_deferred = 0;
        scan_faces(&cursor, &cast->sweep, &scan);
        scan_edges(view, cast, &scan);
        if (scan.hit_index != NO_PIECE && scan.hit.time <= stretch.end) {
            cast->time = scan.hit.time;
            view->nearest = min_of(view->nearest, scan.hit.gap.distance);
            am_view_touch(view, scan.hit_index, &scan.hit.gap, &cast->touch);
            return true;
        }
        if (stretch.end >= 1 && scan.rest_index != NO_PIECE) {
            cast->rests = true;
            am_view_touch(view, scan.rest_index, &scan.rest.gap, &cast->touch);
        }
    }
    return false;
}
