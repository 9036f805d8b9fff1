/* Sweeps on meshes and height fields, four triangles at a time and with hardly a branch. */
#include "shape/quads.h"
#include "world/scan.h"

#ifdef QUADS

/* The lowest four entries of a mask. If it has fewer, the last stands in for the others. */
typedef struct Foursome {
    uint64_t mask;
    uint32_t refs[4];
} Foursome;

QUAD_HOT Foursome lowest_four(const View *view, uint32_t first, uint64_t mask) {
    const uint32_t *refs = entry_refs(&view->near->entries) + first;
    uint64_t last = (uint64_t)1 << highest_lane(mask);
    Foursome four = {mask, {0}};
    for (int i = 0; i < 4; i++, mask &= mask - 1) four.refs[i] = refs[lowest_lane(mask | last)];
    four.mask ^= mask;
    return four;
}

/* From a bit for each of the four to a mask of the group. */
QUAD_HOT uint64_t in_group(const Foursome *four, uint32_t bits) {
    return _pdep_u64(bits, four->mask);
}

/* As am_scan_mesh. Returns those of the four whose edges are in question. */
QUAD_HOT uint64_t screen_four(const QuadTriangle *triangles, const Foursome *four, uint32_t first,
                              Vec3 from, const Placement *placement, bool shifted,
                              const Sweep *sweep, Scan *scan) {
    QuadPass pass = quad_segment_pass(triangles, from, placement, shifted, sweep);
    Quad close = quad_pass_is_close(&pass, sweep);
    Quad meets = q_and(close, quad_pass_enters(&pass, sweep));
    Quad underfoot = q_unless(close, quad_pass_rests(&pass, sweep, &scan->rest));
    Quad time = quad_pass_time(&pass, meets, sweep);
    QuadGap gap = quad_pass_gap(&pass, sweep, time);
    Quad covers = quad_covers(triangles, quad_unplace(gap.point, placement, shifted));
    /* Taken one by one, each would have to beat the hits before it. */
    Quad best = q_least_before(q_all(scan->hit.time), q_choose(covers, time, q_all(1)));
    Quad sooner = q_less(time, best);

    uint64_t hits = in_group(four, q_bits(q_and(sooner, covers)));
    uint32_t rests = q_bits(q_and(underfoot, covers));
    if (hits) {
        uint32_t lane = highest_lane(q_bits(q_and(sooner, covers)));
        scan->hit = (Hit){q_lane(time, lane), quad_gap_lane(&gap, lane)};
        scan->hit_index = first + highest_lane(hits);
    } else if (rests) {
        scan->rest = (Rest){NO_REST, quad_gap_lane(&gap, lowest_lane(rests))};
        scan->rest_index = first + lowest_lane(in_group(four, rests));
    }
    return in_group(four, q_bits(q_or(q_unless(meets, close), q_unless(covers, sooner))));
}

QUAD_HOT uint64_t sift_four(const QuadTriangle *triangles, const Foursome *four,
                            const Placement *placement, bool shifted, const Sweep *sweep,
                            const Partings *partings) {
    QuadVec corner[3];
    for (int i = 0; i < 3; i++) corner[i] = quad_place(triangles->corner[i], placement, shifted);
    Quad out = quad_is_aside(corner, sweep);
    for (int i = 0; i < partings->count; i++)
        out = q_or(out, quad_is_behind(corner, &partings->items[i]));
    return in_group(four, ~q_bits(out));
}

QUAD_HOT QuadTriangle load_mesh(const View *view, const Foursome *four) {
    const FloatTriangle *triangles = view->placed->shape->triangles;
    for (int i = 0; i < RECENT_TRIANGLES; i++) view->near->recent[i] = &triangles[four->refs[i]];
    return mesh_quad(triangles, four->refs);
}

QUAD_HOT QuadTriangle load_heights(const View *view, const Foursome *four) {
    return height_quad(view->placed->shape->heights, four->refs);
}

#define DEFINE_QUAD_SCANS(name, load, shifted)                                                     \
    AVX2_CODE static uint64_t screen_##name(const View *restrict view,                             \
                                            const Sweep *restrict sweep, uint32_t first,           \
                                            uint64_t mask, Scan *restrict scan) {                  \
        const Placement *placement = &view->placement;                                             \
        Vec3 from = (shifted) ? v_sub(sweep->from, placement->offset)                              \
                              : unplace_point(placement, sweep->from);                             \
        uint64_t deferred = 0;                                                                     \
        do {                                                                                       \
            Foursome four = lowest_four(view, first, mask);                                        \
            QuadTriangle triangles = load(view, &four);                                            \
            deferred |=                                                                            \
                screen_four(&triangles, &four, first, from, placement, shifted, sweep, scan);      \
            mask ^= four.mask;                                                                     \
        } while (mask && scan->hit.time > 0);                                                      \
        return deferred;                                                                           \
    }                                                                                              \
    AVX2_CODE static uint64_t sift_##name(const View *view, const Sweep *sweep, uint32_t first,    \
                                          uint64_t mask, const Partings *partings) {               \
        uint64_t kept = 0;                                                                         \
        do {                                                                                       \
            Foursome four = lowest_four(view, first, mask);                                        \
            QuadTriangle triangles = load(view, &four);                                            \
            kept |= sift_four(&triangles, &four, &view->placement, shifted, sweep, partings);      \
            mask ^= four.mask;                                                                     \
        } while (mask);                                                                            \
        return kept;                                                                               \
    }

DEFINE_QUAD_SCANS(shifted_mesh, load_mesh, true)
DEFINE_QUAD_SCANS(turned_mesh, load_mesh, false)
DEFINE_QUAD_SCANS(any_heights, load_heights, false)

const QuadScans *am_quad_scans(const Shape *shape, const Placement *placement) {
    static const QuadScans SHIFTED = {screen_shifted_mesh, sift_shifted_mesh};
    static const QuadScans TURNED = {screen_turned_mesh, sift_turned_mesh};
    static const QuadScans HEIGHTS = {screen_any_heights, sift_any_heights};
    return shape->heights ? &HEIGHTS : is_only_shifted(placement) ? &SHIFTED : &TURNED;
}

#else

const QuadScans *am_quad_scans(const Shape *shape, const Placement *placement) {
    (void)shape, (void)placement;
    return NULL;
}

#endif
