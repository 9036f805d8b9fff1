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
                              Vec3 offset, const Sweep *sweep, Scan *scan) {
    QuadPass pass = quad_segment_pass(triangles, offset, sweep);
    Quad close = quad_pass_is_close(&pass, sweep);
    Quad meets = q_and(close, quad_pass_enters(&pass, sweep));
    Quad underfoot = q_unless(close, quad_pass_rests(&pass, sweep, &scan->rest));
    Quad time = quad_pass_time(&pass, meets, sweep);
    QuadGap gap = quad_pass_gap(&pass, sweep, time);
    Quad covers = quad_covers(triangles, qv_sub(gap.point, qv_all(offset)));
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

QUAD_HOT uint64_t sift_four(const QuadTriangle *triangles, const Foursome *four, Vec3 offset,
                            const Sweep *sweep, const Partings *partings) {
    QuadVec corner[3];
    for (int i = 0; i < 3; i++) corner[i] = qv_add(triangles->corner[i], qv_all(offset));
    Quad out = quad_is_aside(corner, sweep);
    for (int i = 0; i < partings->count; i++)
        out = q_or(out, quad_is_behind(corner, &partings->items[i]));
    return in_group(four, ~q_bits(out));
}

/* Each of these gives the triangles, and the offset that is still to be added to them. */

QUAD_HOT Vec3 load_shifted(const View *view, const Foursome *four, QuadTriangle *triangles) {
    *triangles = mesh_quad(view->placed->shape->triangles, four->refs);
    return view->placement.offset;
}

QUAD_HOT Vec3 load_turned(const View *view, const Foursome *four, QuadTriangle *triangles) {
    *triangles =
        quad_placed(mesh_quad(view->placed->shape->triangles, four->refs), &view->placement);
    return v_all(0);
}

QUAD_HOT Vec3 load_heights(const View *view, const Foursome *four, QuadTriangle *triangles) {
    *triangles = height_quad(view->placed->shape->heights, four->refs);
    return view->placement.offset;
}

#define DEFINE_QUAD_SCANS(name, load)                                                              \
    AVX2_CODE static uint64_t screen_##load(const View *restrict view,                             \
                                            const Sweep *restrict sweep, uint32_t first,           \
                                            uint64_t mask, Scan *restrict scan) {                  \
        Foursome four = lowest_four(view, first, mask);                                            \
        QuadTriangle triangles;                                                                    \
        Vec3 offset = load(view, &four, &triangles);                                               \
        return screen_four(&triangles, &four, first, offset, sweep, scan);                         \
    }                                                                                              \
    AVX2_CODE static uint64_t sift_##load(const View *view, const Sweep *sweep, uint32_t first,    \
                                          uint64_t mask, const Partings *partings) {               \
        Foursome four = lowest_four(view, first, mask);                                            \
        QuadTriangle triangles;                                                                    \
        Vec3 offset = load(view, &four, &triangles);                                               \
        return sift_four(&triangles, &four, offset, sweep, partings);                              \
    }                                                                                              \
    static const QuadScans name = {screen_##load, sift_##load};

DEFINE_QUAD_SCANS(SHIFTED_MESH_SCANS, load_shifted)
DEFINE_QUAD_SCANS(TURNED_MESH_SCANS, load_turned)
DEFINE_QUAD_SCANS(HEIGHT_SCANS, load_heights)

const QuadScans *am_quad_scans(const Shape *shape, const Placement *placement) {
    if (!placement->turned && !placement->scaled)
        return shape->triangles ? &SHIFTED_MESH_SCANS : shape->heights ? &HEIGHT_SCANS : NULL;
    return shape->triangles && is_scaled_evenly(placement) ? &TURNED_MESH_SCANS : NULL;
}

#else

const QuadScans *am_quad_scans(const Shape *shape, const Placement *placement) {
    (void)shape, (void)placement;
    return NULL;
}

#endif
