/* How a height field stores its grid, for the sweeps that read triangles straight from it. */
#ifndef AM_SHAPE_HEIGHTFIELD_H
#define AM_SHAPE_HEIGHTFIELD_H

#include "shape/samples.h"

/* In cells: more than the rounding of any place on a grid. */
#define DIAGONAL_SLACK 1e-3

typedef struct HeightRange {
    double low, high;
} HeightRange;

typedef struct HeightField {
    Shape shape;
    Samples heights;
    uint32_t columns, rows; /* of samples */
    uint32_t column_bits;   /* that a cell's column takes in a reference */
    uint32_t tile_columns, tile_rows;
    double cell_x, cell_z;
    double per_x, per_z, per_diagonal; /* cells to a unit of length */
    uint16_t *materials;
    HeightRange *tiles;
} HeightField;

/* One triangle. Side 0 is on the +X side of its cell's diagonal. */
typedef struct HeightFacet {
    uint32_t column, row, side;
} HeightFacet;

/* Rounding a row up to a power of two at most doubles AMBLE_MAX_SAMPLES, so this fits. */
HOT uint32_t height_ref(const HeightField *field, HeightFacet facet) {
    return (facet.row << field->column_bits | facet.column) << 1 | facet.side;
}

HOT HeightFacet height_facet(const HeightField *field, uint32_t ref) {
    uint32_t row = ref >> 1 >> field->column_bits;
    return (HeightFacet){ref >> 1 ^ row << field->column_bits, row, ref & 1};
}

/* The cells' diagonals are parallel lines, numbered by column less row. A body lies between these
 * two. Bounds cannot tell a cell's two triangles apart, but these can. */
typedef struct Diagonals {
    int64_t low, high;
} Diagonals;

/* For an upright capsule's sweep, from a point of the field's own frame. */
HOT Diagonals height_diagonals(const HeightField *field, Vec3 from, Vec3 delta, double reach) {
    double middle = (from.x + delta.x / 2) * field->per_x - (from.z + delta.z / 2) * field->per_z;
    double spread = fabs(delta.x * field->per_x - delta.z * field->per_z) / 2 +
                    reach * field->per_diagonal + DIAGONAL_SLACK;
    /* The bias makes truncation round down. */
    const int64_t bias = AMBLE_MAX_SAMPLES;
    return (Diagonals){(int64_t)clamp(middle - spread + bias, 0, 2.0 * bias) - bias,
                       (int64_t)clamp(middle + spread + bias, 0, 2.0 * bias) - bias};
}

HOT bool height_is_beside(const HeightField *field, uint32_t ref, Diagonals body) {
    HeightFacet facet = height_facet(field, ref);
    int64_t diagonal = (int64_t)facet.column - facet.row;
    return facet.side ? diagonal <= body.low : diagonal > body.high;
}

/* In the field's own frame. */
HOT Triangle height_triangle(const HeightField *field, uint32_t ref) {
    HeightFacet facet = height_facet(field, ref);
    size_t first = facet.row * field->columns + facet.column;
    size_t above = first + field->columns;
    double column = facet.column, row = facet.row;
    Vec3 near = {column * field->cell_x, sample_at(&field->heights, first), row * field->cell_z};
    Vec3 far = {(column + 1) * field->cell_x, sample_at(&field->heights, above + 1),
                (row + 1) * field->cell_z};
    double third = sample_at(&field->heights, facet.side ? above : first + 1);
    double fall_x = (facet.side ? third - far.y : near.y - third) * field->per_x;
    double fall_z = (facet.side ? near.y - third : third - far.y) * field->per_z;
    double rise = 1 / sqrt(fall_x * fall_x + fall_z * fall_z + 1);
    Vec3 normal = {fall_x * rise, rise, fall_z * rise};
    return facet.side ? (Triangle){{near, {near.x, third, far.z}, far}, normal}
                      : (Triangle){{near, far, {far.x, third, near.z}}, normal};
}

#endif
