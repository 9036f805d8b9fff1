/* Sweeps on meshes and height fields, four triangles at a time and with hardly a branch. */
#include "geometry/triangle_quad.h"
#include "shape/heightfield.h"
#include "shape/mesh.h"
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

QUAD_HOT __m256 two_halves(const void *low, const void *high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

QUAD_HOT Quad low_floats(__m256 eight) { return _mm256_cvtps_pd(_mm256_castps256_ps128(eight)); }
QUAD_HOT Quad high_floats(__m256 eight) { return _mm256_cvtps_pd(_mm256_extractf128_ps(eight, 1)); }

/* Transposes four cache lines. */
QUAD_HOT QuadTriangle mesh_quad(const FloatTriangle *triangles, const Foursome *four) {
    const FloatTriangle *a = &triangles[four->refs[0]], *b = &triangles[four->refs[1]];
    const FloatTriangle *c = &triangles[four->refs[2]], *d = &triangles[four->refs[3]];
    Quad xy_ac = (Quad)two_halves(&a->normal.x, &c->normal.x);
    Quad xy_bd = (Quad)two_halves(&b->normal.x, &d->normal.x);
    Quad z_ac = (Quad)two_halves(&a->normal.z, &c->normal.z);
    Quad z_bd = (Quad)two_halves(&b->normal.z, &d->normal.z);
    __m256 floats_01 = _mm256_permutevar8x32_ps((__m256)_mm256_unpackhi_pd(z_ac, z_bd),
                                                _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    __m256 tails[4] = {_mm256_loadu_ps(a->lanes + 2), _mm256_loadu_ps(b->lanes + 2),
                       _mm256_loadu_ps(c->lanes + 2), _mm256_loadu_ps(d->lanes + 2)};
    __m256 low_ab = _mm256_unpacklo_ps(tails[0], tails[1]);
    __m256 low_cd = _mm256_unpacklo_ps(tails[2], tails[3]);
    __m256 high_ab = _mm256_unpackhi_ps(tails[0], tails[1]);
    __m256 high_cd = _mm256_unpackhi_ps(tails[2], tails[3]);
    __m256 floats_26 = _mm256_shuffle_ps(low_ab, low_cd, 0x44);
    __m256 floats_37 = _mm256_shuffle_ps(low_ab, low_cd, 0xEE);
    __m256 floats_48 = _mm256_shuffle_ps(high_ab, high_cd, 0x44);
    __m256 floats_59 = _mm256_shuffle_ps(high_ab, high_cd, 0xEE);
    return (QuadTriangle){
        {{low_floats(floats_01), high_floats(floats_01), low_floats(floats_26)},
         {low_floats(floats_37), low_floats(floats_48), low_floats(floats_59)},
         {high_floats(floats_26), high_floats(floats_37), high_floats(floats_48)}},
        {_mm256_unpacklo_pd(xy_ac, xy_bd), _mm256_unpackhi_pd(xy_ac, xy_bd),
         _mm256_unpacklo_pd(z_ac, z_bd)}};
}

/* As am_scan_mesh. Returns those of the four whose edges are in question. */
QUAD_HOT uint64_t screen_four(const QuadTriangle *triangles, const Foursome *four, uint32_t first,
                              Vec3 offset, const Sweep *sweep, Scan *scan) {
    QuadPass pass = quad_segment_pass(triangles, offset, sweep);
    Quad close = quad_pass_is_close(&pass, sweep);
    Quad meets = q_and(close, quad_pass_enters(&pass, sweep));
    Quad underfoot = q_unless(close, quad_pass_rests(&pass, sweep, &scan->rest));
    Quad time = q_choose(meets, quad_pass_time(&pass, sweep), q_all(1));
    QuadGap gap = quad_pass_gap(&pass, sweep, time);
    Quad covers = quad_covers(triangles, qv_sub(gap.point, qv_all(offset)));
    /* Taken one by one, each would have to beat the hits before it. */
    Quad best = q_least_before(q_all(scan->hit.time), q_choose(covers, time, q_all(1)));
    Quad sooner = q_less(time, best);

    uint64_t hits = in_group(four, q_bits(q_and(sooner, covers)));
    uint32_t rests = q_bits(q_and(underfoot, covers));
    if (hits) {
        uint32_t lane = highest_lane(q_bits(q_and(sooner, covers)));
        scan->hit = (Hit){time[lane], quad_gap_lane(&gap, lane)};
        scan->hit_index = first + highest_lane(hits);
    } else if (rests) {
        scan->rest = (Rest){NO_REST, quad_gap_lane(&gap, lowest_lane(rests))};
        scan->rest_index = first + lowest_lane(in_group(four, rests));
    }
    return in_group(four, q_bits(q_or(q_unless(meets, close), q_unless(covers, sooner))));
}

QUAD_CODE SELDOM uint64_t am_scan_mesh_quads(const View *restrict view, const Sweep *restrict sweep,
                                             uint32_t first, uint64_t mask, Scan *restrict scan) {
    Foursome four = lowest_four(view, first, mask);
    QuadTriangle triangles = mesh_quad(view->placed->shape->triangles, &four);
    return screen_four(&triangles, &four, first, view->placement.offset, sweep, scan);
}

QUAD_HOT uint32_t sift_four(const QuadTriangle *triangles, Vec3 offset, const Sweep *sweep,
                            const Partings *partings) {
    QuadVec corner[3];
    for (int i = 0; i < 3; i++) corner[i] = qv_add(triangles->corner[i], qv_all(offset));
    Quad out = quad_is_aside(corner, sweep);
    for (int i = 0; i < partings->count; i++)
        out = q_or(out, quad_is_behind(corner, &partings->items[i]));
    return ~q_bits(out);
}

QUAD_CODE SELDOM uint64_t am_sift_mesh_quads(const View *restrict view, const Sweep *restrict sweep,
                                             uint32_t first, uint64_t mask,
                                             const Partings *partings) {
    Foursome four = lowest_four(view, first, mask);
    QuadTriangle triangles = mesh_quad(view->placed->shape->triangles, &four);
    return in_group(&four, sift_four(&triangles, view->placement.offset, sweep, partings));
}

#endif
