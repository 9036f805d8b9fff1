/* Four triangles of a mesh or a height field, side by side. */
#ifndef AM_SHAPE_QUADS_H
#define AM_SHAPE_QUADS_H

#include "geometry/triangle_quad.h"
#include "shape/heightfield.h"
#include "shape/mesh.h"

#ifdef QUADS

/* Sixteen bytes from each place. */
QUAD_HOT Quad two_halves(const void *low, const void *high) {
    return (Quad){
        _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)), _mm_loadu_pd(high), 1)};
}

QUAD_HOT Quad low_floats(__m256 eight) { return q_of_floats(_mm256_castps256_ps128(eight)); }
QUAD_HOT Quad high_floats(__m256 eight) { return q_of_floats(_mm256_extractf128_ps(eight, 1)); }

/* Transposes four cache lines. `floats_26` holds floats 2 and 6 of each, and so on. */
QUAD_HOT QuadTriangle mesh_quad(const FloatTriangle *triangles, const uint32_t refs[4]) {
    const FloatTriangle *a = &triangles[refs[0]], *b = &triangles[refs[1]];
    const FloatTriangle *c = &triangles[refs[2]], *d = &triangles[refs[3]];
    Quad xy_ac = two_halves(&a->normal.x, &c->normal.x);
    Quad xy_bd = two_halves(&b->normal.x, &d->normal.x);
    Quad z_ac = two_halves(&a->normal.z, &c->normal.z);
    Quad z_bd = two_halves(&b->normal.z, &d->normal.z);
    __m256 floats_01 = _mm256_permutevar8x32_ps(_mm256_castpd_ps(q_odds(z_ac, z_bd).lanes),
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
        {q_evens(xy_ac, xy_bd), q_odds(xy_ac, xy_bd), q_evens(z_ac, z_bd)}};
}

/* Two floats from each place. */
QUAD_HOT __m128 two_pairs(const void *low, const void *high) {
    return _mm_loadh_pi(_mm_loadl_pi(_mm_setzero_ps(), low), high);
}

/* Samples at four places, and the next after each. */
typedef struct QuadSamples {
    Quad here, next;
} QuadSamples;

QUAD_HOT QuadSamples samples_quad(const Samples *samples, const uint32_t at[4], uint32_t beyond) {
    if (samples->floats) {
        const float *from = samples->floats + beyond;
        __m128 ab = two_pairs(from + at[0], from + at[1]);
        __m128 cd = two_pairs(from + at[2], from + at[3]);
        return (QuadSamples){q_of_floats(_mm_shuffle_ps(ab, cd, 0x88)),
                             q_of_floats(_mm_shuffle_ps(ab, cd, 0xDD))};
    }
    const double *from = samples->doubles + beyond;
    Quad ac = two_halves(from + at[0], from + at[2]);
    Quad bd = two_halves(from + at[1], from + at[3]);
    return (QuadSamples){q_evens(ac, bd), q_odds(ac, bd)};
}

/* As height_triangle. */
QUAD_HOT QuadTriangle height_quad(const HeightField *field, const uint32_t refs[4]) {
    uint32_t firsts[4];
    for (int i = 0; i < 4; i++) {
        HeightFacet facet = height_facet(field, refs[i]);
        firsts[i] = facet.row * field->columns + facet.column;
    }
    __m128i all = _mm_setr_epi32((int)refs[0], (int)refs[1], (int)refs[2], (int)refs[3]);
    __m128i cells = _mm_srli_epi32(all, 1), bits = _mm_set1_epi32((int)field->column_bits);
    __m128i rows = _mm_srlv_epi32(cells, bits);
    Quad column = q_of_integers(_mm_xor_si128(cells, _mm_sllv_epi32(rows, bits)));
    Quad row = q_of_integers(rows);
    Quad side = {_mm256_castsi256_pd(_mm256_slli_epi64(_mm256_cvtepu32_epi64(all), 63))};

    QuadSamples near_row = samples_quad(&field->heights, firsts, 0);
    QuadSamples far_row = samples_quad(&field->heights, firsts, field->columns);
    Quad one = q_all(1);
    QuadVec near = {q_scale(column, field->cell_x), near_row.here, q_scale(row, field->cell_z)};
    QuadVec far = {q_scale(q_add(column, one), field->cell_x), far_row.next,
                   q_scale(q_add(row, one), field->cell_z)};
    Quad third = q_choose(side, far_row.here, near_row.next);
    Quad first_fall = q_sub(near.y, third), second_fall = q_sub(third, far.y);
    Quad fall_x = q_scale(q_choose(side, second_fall, first_fall), field->per_x);
    Quad fall_z = q_scale(q_choose(side, first_fall, second_fall), field->per_z);
    Quad rise = q_div(one, q_sqrt(q_add(q_length2(fall_x, fall_z), one)));
    return (QuadTriangle){{near,
                           {q_choose(side, near.x, far.x), q_choose(side, third, far.y), far.z},
                           {far.x, q_choose(side, far.y, third), q_choose(side, far.z, near.z)}},
                          {q_mul(fall_x, rise), rise, q_mul(fall_z, rise)}};
}

#endif
#endif
