#include "world/scan.h"

#include "geometry/triangle.h"
#include "shape/heightfield.h"
#include "shape/mesh.h"
#include "world/cursor.h"

SELDOM void am_scan_whole(View *view, const Sweep *sweep, const Piece *piece, uint32_t index,
                          Scan *scan) {
    Hit hit = scan->hit;
    Rest no_rest = {.least_rise = NO_REST};
    Screen screen = am_piece_screen(piece, sweep, &hit, &no_rest);
    bool hits = screen == SCREEN_UNSURE ? am_piece_search(piece, sweep, &hit, &scan->nearest)
                                        : screen == SCREEN_HIT;
    if (!hits) return;
    if (!am_view_blocks(view, index, &hit.gap)) {
        scan->nearest = -ENDLESS; /* it goes on into the piece, which may hold it further in */
        return;
    }
    scan->hit = hit;
    scan->hit_index = index;
}

/* Returns the lane's bit if the piece's edges are still in question. */
HOT uint64_t note_screen(Screen screen, uint32_t first, uint32_t lane, Scan *scan) {
    if (screen == SCREEN_HIT) scan->hit_index = first + lane;
    if (screen == SCREEN_RESTS) {
        scan->rest_index = first + lane;
        scan->rest.least_rise = NO_REST;
    }
    return (uint64_t)(screen == SCREEN_UNSURE) << lane;
}

SELDOM uint64_t am_scan_pieces(View *view, const Cast *cast, uint32_t first, uint64_t mask,
                               Scan *scan) {
    const Sweep *sweep = &cast->sweep;
    uint64_t deferred = 0;
    view_make_pieces(view, first, mask);
    for (; mask && scan->hit.time > 0; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        const Piece *piece = &view->memo[lane];
        if (view_tag(view, first + lane).role == AMBLE_ROLE_ONE_WAY) {
            am_scan_whole(view, sweep, piece, first + lane, scan);
        } else {
            deferred |= note_screen(am_piece_screen(piece, sweep, &scan->hit, &scan->rest), first,
                                    lane, scan);
        }
    }
    return deferred;
}

typedef struct Candidate {
    FacePass pass;
    const FloatTriangle *stored;
} Candidate;

/* All the planes are tried first, with no branch on the outcome, which no processor could guess. */
SELDOM uint64_t am_scan_mesh(View *restrict view, const Cast *restrict cast, uint32_t first,
                             uint64_t mask, Scan *restrict scan) {
    const Sweep *sweep = &cast->sweep;
    const FloatTriangle *triangles = view->placed->shape->triangles;
    const uint32_t *refs = entry_refs(&view->near->entries) + first;
    const Placement *placement = &view->placement;
    Vec3 from = unplace_point(placement, sweep->from);
    Candidate candidates[GROUP_SIZE];
    uint64_t close = 0, entered = 0, underfoot = 0;
    do {
        uint32_t lane = lowest_lane(mask);
        const FloatTriangle *stored = &triangles[refs[lane]];
        FacePass pass =
            segment_pass(stored->normal, float_corner(stored, 0), from, placement, sweep);
        view->near->recent.triangles[lane % RECENT_TRIANGLES] = stored;
        candidates[lane] = (Candidate){pass, stored};
        close |= (uint64_t)!pass_stays_clear(&pass, sweep) << lane;
        entered |= (uint64_t)pass_enters(&pass, sweep) << lane;
        underfoot |= (uint64_t)pass_rests(&pass, sweep, &scan->rest) << lane;
    } while (mask &= mask - 1);

    uint64_t deferred = close & ~entered;
    for (mask = close & entered; mask && scan->hit.time > 0; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        const Candidate *candidate = &candidates[lane];
        Triangle triangle = float_triangle(candidate->stored);
        deferred |=
            note_screen(triangle_meet(&triangle, placement, &candidate->pass, sweep, &scan->hit),
                        first, lane, scan);
    }
    if (scan->hit_index != NO_PIECE) return deferred;
    for (mask = underfoot & ~close; mask && scan->rest_index == NO_PIECE; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        const Candidate *candidate = &candidates[lane];
        Triangle triangle = float_triangle(candidate->stored);
        note_screen(triangle_support(&triangle, placement, &candidate->pass, sweep, &scan->rest),
                    first, lane, scan);
    }
    return deferred;
}

SELDOM uint64_t am_scan_heights(View *restrict view, const Cast *restrict cast, uint32_t first,
                                uint64_t mask, Scan *restrict scan) {
    const Sweep *sweep = &cast->sweep;
    const HeightField *field = view->placed->shape->heights;
    const uint32_t *refs = entry_refs(&view->near->entries) + first;
    const Placement *placement = &view->placement;
    Vec3 from = unplace_point(placement, sweep->from);
    Diagonals body = is_only_shifted(placement)
                         ? height_diagonals(field, from, sweep->delta, swept_reach(sweep))
                         : (Diagonals){INT64_MIN, INT64_MAX};
    uint64_t deferred = 0;
    for (; mask && scan->hit.time > 0; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        uint32_t ref = refs[lane];
        if (height_is_beside(field, ref, body)) continue;
        Triangle triangle = height_triangle(field, ref);
        FacePass pass = segment_pass(triangle.normal, triangle.corner[0], from, placement, sweep);
        deferred |= note_screen(
            triangle_screen(&triangle, placement, &pass, sweep, &scan->hit, &scan->rest), first,
            lane, scan);
    }
    return deferred;
}

/* The planes that rule pieces out: those of the hints, then that of the hit on a face. */
typedef struct Partings {
    Parting items[3];
    int count;
} Partings;

HOT void find_partings(const Cast *cast, const Scan *scan, Partings *partings) {
    partings->count = 0;
    for (uint32_t i = 0; i < cast->hint_count; i++)
        partings->items[partings->count++] =
            sweep_parting(&cast->sweep, cast->hints[i], scan->hit.time);
    if (scan->hit_index == NO_PIECE) return;
    partings->items[partings->count++] =
        sweep_parting(&cast->sweep, scan->hit.gap.normal, scan->hit.time);
}

HOT bool is_ruled_out(const View *view, const Piece *piece, const Sweep *sweep,
                      const Partings *partings, double time) {
    for (int i = partings->count; i-- > 0;) {
        if (piece_is_behind(piece, &partings->items[i])) return true;
    }
    if (piece->kind != PIECE_TRIANGLE) return false;
    bool sifted = view->placed_quads && !needs_pieces(sweep);
    return (!sifted && !core_is_box(sweep->half) && triangle_is_aside(&piece->triangle, sweep)) ||
           (view->near->fine &&
            triangle_is_passed(&piece->triangle, sweep, time, swept_reach(sweep)));
}

BUSY void am_scan_edges(View *view, const Cast *cast, Scan *scan) {
    const Entries *entries = &view->near->entries;
    const Sweep *sweep = &cast->sweep;
    Partings partings;
    find_partings(cast, scan, &partings);
    Parting latest = {v_all(0), -ENDLESS};
    for (uint32_t i = 0; i < scan->deferred_count; i++) {
        Deferred group = entries_deferred(entries)[i];
        for (; group.mask; group.mask &= group.mask - 1) {
            uint32_t index = group.first + lowest_lane(group.mask);
            view_place(view, index);
            const Piece *piece = view_entry_piece(view, index);
            if (is_ruled_out(view, piece, sweep, &partings, scan->hit.time) ||
                (latest.offset > -ENDLESS && piece_is_behind(piece, &latest)) ||
                !am_piece_search(piece, sweep, &scan->hit, &scan->nearest))
                continue;
            scan->hit_index = index;
            if (scan->hit.time == 0) return;
            latest = sweep_parting(sweep, scan->hit.gap.normal, scan->hit.time);
        }
    }
}
