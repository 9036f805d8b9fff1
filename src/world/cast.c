#include "world/cast.h"

#include "world/cursor.h"
#include "world/scan.h"

/* A stretch of this many view sizes is always gathered. A longer one is tried only while that is
 * little work, so that a long sweep crosses empty space in few steps and dense space in small ones.
 */
static const double STRETCH_SIZES = 2;
static const double STRETCH_BUDGET = 256;

/* On fine shapes, a sweep that ends early must not fetch all that lies behind its hit. So a long
 * one starts with a stretch of the first of these, in radii, and none is longer than the second. A
 * radius counts as at least the third, in view sizes. */
static const double FIRST_FINE_STRETCH = 1.0 / 64;
static const double LONGEST_FINE_STRETCH = 0.5;
static const double THINNEST_FINE_SWEEP = 0.125;

/* The share of a sweep that its next stretch takes, however much work that is. */
static double least_stretch(const View *view, const Sweep *sweep, double start) {
    double length = v_largest(v_abs(sweep->delta));
    double most = STRETCH_SIZES * view->size;
    if (view->near->fine) {
        double radius =
            max_of(sweep->reach + v_smallest(sweep->half), THINNEST_FINE_SWEEP * view->size);
        most = LONGEST_FINE_STRETCH * radius;
        if (length > most) most = clamp(3 * start * length, FIRST_FINE_STRETCH * radius, most);
    }
    if (length <= most) return 1;
    return max_of(most / length, DBL_EPSILON);
}

bool am_view_stretch(View *view, const Scope *scope, const Sweep *sweep, Stretch *stretch,
                     Cursor *cursor) {
    double start = stretch->end;
    if (start >= 1 || view->status) return false;
    double shortest = least_stretch(view, sweep, start);
    for (;; stretch->length /= 4) {
        stretch->length = max_of(stretch->length, shortest);
        stretch->end = min_of(start + stretch->length, 1);
        Aabb core = aabb_about(v_along(sweep->from, sweep->delta, start), sweep->half);
        Vec3 delta = v_scale(sweep->delta, stretch->end - start);
        double budget = stretch->length > shortest ? STRETCH_BUDGET : ENDLESS;
        if (am_view_find_along(view, scope, core, delta, swept_reach(sweep), budget, cursor)) break;
        if (view->status) return false;
    }
    stretch->length *= 2;
    return true;
}

HOT uint64_t scan_faces(View *view, const Cast *cast, uint32_t first, uint64_t mask, Scan *scan) {
    uint64_t deferred = 0;
    while (mask) {
        uint64_t placed = view_place_first(view, first, &mask);
        FaceScan *screen = RARELY(needs_pieces(&cast->sweep)) ? am_scan_pieces : view->placed_scan;
        deferred |= screen(view, cast, first, placed, scan);
    }
    return deferred;
}

/* Searches the sweep up to `end`, and completes the cast if that decides it. Each stretch starts
 * afresh, so that where the stretches end changes nothing. */
HOT bool scan_stretch(View *view, Cast *cast, const CullQuery *query, double end) {
    const Neighbourhood *near = view->near;
    Scan scan;
    scan.hit.time = 1;
    scan.nearest = cast->nearest;
    scan.rest.least_rise = cast->rest_rise > 0 ? cast->rest_rise : NO_REST;
    scan.hit_index = scan.rest_index = NO_PIECE;
    scan.deferred_count = 0;
    for (uint32_t first = 0; first < near->entries.count && scan.hit.time > 0;
         first += GROUP_SIZE) {
        uint64_t mask = scan_faces(view, cast, first, view_cull(view, query, first), &scan);
        if (mask) entries_deferred(&near->entries)[scan.deferred_count++] = (Deferred){mask, first};
    }
    for (uint32_t i = 0; RARELY(i < view->scope->obstacle_count); i++) {
        const Piece *piece = am_view_obstacle(view, i);
        if (piece) am_scan_whole(view, &cast->sweep, piece, near->entries.count + i, &scan);
    }
    if (scan.deferred_count && scan.hit.time > 0) am_scan_edges(view, cast, &scan);

    cast->nearest = scan.nearest;
    if (scan.hit_index != NO_PIECE && scan.hit.time <= end) {
        cast->time = scan.hit.time;
        cast->nearest = min_of(scan.nearest, scan.hit.gap.distance);
        am_view_contact(view, scan.hit_index, &scan.hit.gap, &cast->contact);
        return true;
    }
    cast->rests = end >= 1 && scan.rest_index != NO_PIECE;
    if (cast->rests) am_view_contact(view, scan.rest_index, &scan.rest.gap, &cast->contact);
    return false;
}

SELDOM static bool scan_stretches(View *view, Cast *cast) {
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, view->scope, &cast->sweep, &stretch, &cursor)) {
        if (scan_stretch(view, cast, &cursor.query, stretch.end)) return true;
    }
    return false;
}

BUSY bool am_view_cast(View *view, const Scope *scope, Cast *cast) {
    const Sweep *sweep = &cast->sweep;
    view_begin_question(view, scope);
    view->sweeps++;
    cast->nearest = ENDLESS;
    cast->time = 1;
    cast->rests = false;
    CullQuery query;
    bool ready = view_aim_quickly(view, sweep, swept_reach(sweep), &query);
    cast->hit = ready ? scan_stretch(view, cast, &query, 1) : scan_stretches(view, cast);
    return cast->hit;
}
