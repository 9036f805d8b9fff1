/* Sweeps on meshes and height fields, four triangles at a time and with hardly a branch. */
#include "shape/quads.h"
#include "world/scan.h"

#ifdef QUADS

QUAD_HOT Foursome lowest_four(const View *view, uint32_t first, uint64_t mask) {
    const uint32_t *refs = entry_refs(&view->near->entries) + first;
    uint64_t last = (uint64_t)1 << highest_lane(mask);
    uint64_t second = mask & (mask - 1), third = second & (second - 1),
             fourth = third & (third - 1);
    return (Foursome){mask ^ (fourth & (fourth - 1)),
                      {refs[lowest_lane(mask)], refs[lowest_lane(second | last)],
                       refs[lowest_lane(third | last)], refs[lowest_lane(fourth | last)]}};
}

/* A sweep mostly comes near what the last did. Taking that as known lets the processor read the
 * triangles while the cull is still under way. */
QUAD_HOT Foursome first_four(const View *view, uint32_t first, uint64_t mask) {
    Recent *recent = &view->near->recent;
    if (mask == recent->mask && first == recent->first) return recent->four;
    Foursome four = lowest_four(view, first, mask);
    recent->mask = mask;
    recent->first = first;
    recent->four = four;
    const FloatTriangle *triangles = view->placed->shape->triangles;
    for (int i = 0; triangles && i < RECENT_TRIANGLES; i++)
        recent->triangles[i] = &triangles[four.refs[i]];
    return four;
}

/* From a bit for each of the four to a mask of the group. */
QUAD_HOT uint64_t in_group(const Foursome *four, uint32_t bits) {
    return _pdep_u64(bits, four->mask);
}

/* As am_scan_mesh. Returns a bit for each of the four whose edges are in question. */
QUAD_HOT uint32_t screen_four(const QuadTriangle *triangles, const Foursome *four, uint32_t first,
                              const Placement *placement, bool shifted, const Sweep *sweep,
                              Scan *scan) {
    Vec3 from =
        shifted ? v_sub(sweep->from, placement->offset) : unplace_point(placement, sweep->from);
    QuadPass pass = quad_segment_pass(triangles, from, placement, shifted, sweep);
    uint32_t close = q_bits(quad_pass_is_close(&pass, sweep));
    uint32_t rests = q_bits(quad_pass_rests(&pass, sweep, &scan->rest)) & ~close;
    uint32_t meets = close & q_bits(quad_pass_enters(&pass, sweep));
    if (!(meets | rests)) return close;

    Quad time = meets ? quad_pass_time(&pass, sweep) : q_all(1);
    QuadGap gap = quad_pass_gap(&pass, sweep, time);
    Quad covers = quad_covers(triangles, quad_unplace(gap.point, placement, shifted));
    uint32_t covered = q_bits(covers), sooner = 0;
    if (meets) { /* taken one by one, each would have to beat the hits before it */
        Quad best = q_least_before(q_all(scan->hit.time), q_choose(covers, time, q_all(1)));
        sooner = q_bits(q_less(time, best));
    }
    if (sooner & covered) {
        uint32_t lane = highest_lane(sooner & covered);
        scan->hit = (Hit){q_lane(time, lane), quad_gap_lane(&gap, lane)};
        scan->hit_index = first + highest_lane(in_group(four, sooner & covered));
    } else if (rests & covered) {
        scan->rest = (Rest){NO_REST, quad_gap_lane(&gap, lowest_lane(rests & covered))};
        scan->rest_index = first + lowest_lane(in_group(four, rests & covered));
    }
    return (close & ~meets) | (sooner & ~covered);
}

/* Of those, keeps the ones that are neither behind a hint nor to one side. */
QUAD_HOT uint32_t sift_four(const QuadTriangle *triangles, uint32_t unsure,
                            const Placement *placement, bool shifted, const Cast *cast) {
    QuadVec corner[3];
    for (int i = 0; i < 3; i++) corner[i] = quad_place(triangles->corner[i], placement, shifted);
    for (uint32_t i = cast->hint_count; i-- > 0;) {
        Parting parting = sweep_parting(&cast->sweep, cast->hints[i], 1);
        unsure &= ~q_bits(quad_is_behind(corner, &parting));
        if (!unsure) return 0;
    }
    return unsure & ~q_bits(quad_is_aside(corner, &cast->sweep));
}

typedef enum Surface { SHIFTED_MESH, TURNED_MESH, HEIGHTS } Surface;

QUAD_HOT uint64_t scan_fours(View *view, Surface surface, const Cast *cast, uint32_t first,
                             uint64_t mask, Scan *scan) {
    const Placement *placement = &view->placement;
    const Shape *shape = view->placed->shape;
    bool shifted = surface == SHIFTED_MESH;
    uint64_t deferred = 0;
    for (Foursome four = first_four(view, first, mask);; four = lowest_four(view, first, mask)) {
        QuadTriangle triangles = surface == HEIGHTS ? height_quad(shape->heights, four.refs)
                                                    : mesh_quad(shape->triangles, four.refs);
        uint32_t unsure =
            screen_four(&triangles, &four, first, placement, shifted, &cast->sweep, scan);
        mask ^= four.mask;
        if (!(unsure | mask) || scan->hit.time <= 0) return deferred;
        if (unsure)
            deferred |= in_group(&four, sift_four(&triangles, unsure, placement, shifted, cast));
        if (!mask) return deferred;
    }
}

#define DEFINE_QUAD_SCAN(name, surface)                                                            \
    BUSY AVX2_CODE static uint64_t name(View *view, const Cast *cast, uint32_t first,              \
                                        uint64_t mask, Scan *scan) {                               \
        return scan_fours(view, surface, cast, first, mask, scan);                                 \
    }

DEFINE_QUAD_SCAN(scan_shifted_mesh, SHIFTED_MESH)
DEFINE_QUAD_SCAN(scan_turned_mesh, TURNED_MESH)
DEFINE_QUAD_SCAN(scan_any_heights, HEIGHTS)

FaceScan *am_quad_scan(const Shape *shape, const Placement *placement) {
    if (shape->heights) return scan_any_heights;
    return is_only_shifted(placement) ? scan_shifted_mesh : scan_turned_mesh;
}

#else

FaceScan *am_quad_scan(const Shape *shape, const Placement *placement) {
    (void)shape, (void)placement;
    return NULL;
}

#endif
