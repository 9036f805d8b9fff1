/* Height fields, read from their grid. */
#include "shape/heightfield.h"

/* Square tiles of this many cells a side know their range of heights, so that a box far above or
 * below the surface costs little. */
enum { HEIGHT_TILE = 8, TILE_TRIANGLES = 2 * HEIGHT_TILE * HEIGHT_TILE };
/* Looking at a tile or a cell costs about this share of adding a piece. */
#define HEIGHT_LOOK_WORK 0.125

/* Inclusive. */
typedef struct CellSpan {
    uint32_t first, last;
} CellSpan;

static size_t height_count(const HeightField *field) {
    return (size_t)field->columns * field->rows;
}
static size_t height_cell_count(const HeightField *field) {
    return (size_t)(field->columns - 1) * (field->rows - 1);
}
static size_t height_tile_count(const HeightField *field) {
    return (size_t)field->tile_columns * field->tile_rows;
}

static CellSpan cells_between(double low, double high, double per_unit, uint32_t samples) {
    double slack = 4 * DBL_EPSILON * samples;
    return (CellSpan){(uint32_t)clamp(low * per_unit - slack, 0, samples - 2),
                      (uint32_t)clamp(high * per_unit + slack, 0, samples - 2)};
}

static CellSpan cells_in_tile(CellSpan span, uint32_t tile) {
    uint32_t first = tile * HEIGHT_TILE;
    uint32_t last = first + HEIGHT_TILE - 1;
    return (CellSpan){span.first > first ? span.first : first, span.last < last ? span.last : last};
}

static double cell_span_length(CellSpan span) { return span.last - span.first + 1; }

/* Returns whether the triangle is there, and at the heights of the box. */
HOT bool bound_facet(const HeightField *field, HeightFacet facet, const Aabb *box, Aabb *bounds) {
    uint32_t i = facet.column, k = facet.row, first = k * field->columns + i;
    double near = sample_at(&field->heights, first);
    double far = sample_at(&field->heights, first + field->columns + 1);
    double third = sample_at(&field->heights, first + (facet.side ? field->columns : 1));
    *bounds = (Aabb){
        {i * field->cell_x, min_of(min_of(near, far), third), k * field->cell_z},
        {(i + 1) * field->cell_x, max_of(max_of(near, far), third), (k + 1) * field->cell_z}};
    int is_there = is_finite(near + far + third);
    return is_there & (bounds->min.y <= box->max.y) & (bounds->max.y >= box->min.y);
}

static bool collect_height_cells(const HeightField *field, Collector *collector, CellSpan along_x,
                                 CellSpan along_z) {
    for (uint32_t k = along_z.first; k <= along_z.last; k++) {
        for (uint32_t i = along_x.first; i <= along_x.last; i++) {
            for (uint32_t side = 0; side < 2; side++) {
                HeightFacet facet = {i, k, side};
                Aabb bounds;
                if (bound_facet(field, facet, &collector->box, &bounds) &&
                    !collector->add(collector, &bounds, height_ref(field, facet), AMBLE_ROLE_SOLID))
                    return false;
            }
        }
    }
    return true;
}

HOT FloatBounds floats_around(Aabb box) {
    return (FloatBounds){lanes_of(float_well_below(box.min.x), float_well_below(box.min.y),
                                  float_well_below(box.min.z)),
                         lanes_of(float_well_above(box.max.x), float_well_above(box.max.y),
                                  float_well_above(box.max.z))};
}

/* The same, within one tile, for a collector that takes many at once. */
static bool batch_height_cells(const HeightField *field, Collector *collector, CellSpan along_x,
                               CellSpan along_z) {
    FloatBounds bounds[TILE_TRIANGLES + 3];
    uint32_t refs[TILE_TRIANGLES + 3];
    uint32_t count = 0;
    for (uint32_t k = along_z.first; k <= along_z.last; k++) {
        for (uint32_t i = along_x.first; i <= along_x.last; i++) {
            for (uint32_t side = 0; side < 2; side++) {
                HeightFacet facet = {i, k, side};
                Aabb exact;
                bool wanted = bound_facet(field, facet, &collector->box, &exact);
                bounds[count] = floats_around(exact);
                refs[count] = height_ref(field, facet);
                count += wanted;
            }
        }
    }
    return collect_many(collector, bounds, refs, count);
}

/* One row of tiles. Under a beam, each tile narrows the box to the part that the beam may touch. */
static bool collect_height_tiles(const HeightField *field, Collector *collector, Aabb box,
                                 uint32_t row) {
    CellSpan along_x = cells_between(box.min.x, box.max.x, field->per_x, field->columns);
    if (!collector->spend(collector, HEIGHT_LOOK_WORK * cell_span_length(along_x) / HEIGHT_TILE))
        return false;
    for (uint32_t column = along_x.first / HEIGHT_TILE; column <= along_x.last / HEIGHT_TILE;
         column++) {
        HeightRange range = field->tiles[(size_t)row * field->tile_columns + column];
        Aabb part = box;
        part.min.y = max_of(box.min.y, range.low);
        part.max.y = min_of(box.max.y, range.high);
        part = beam_part_of(collector->beam, part);
        if (aabb_is_empty(part)) continue;
        CellSpan cells_x = cells_between(part.min.x, part.max.x, field->per_x, field->columns);
        CellSpan cells_z = cells_between(part.min.z, part.max.z, field->per_z, field->rows);
        cells_x = cells_in_tile(cells_x, column);
        cells_z = cells_in_tile(cells_z, row);
        Aabb tile = {
            {cells_x.first * field->cell_x, part.min.y, cells_z.first * field->cell_z},
            {(cells_x.last + 1) * field->cell_x, part.max.y, (cells_z.last + 1) * field->cell_z}};
        if (!region_touches(collector->region, &tile)) continue;
        if (collector->add_many ? !batch_height_cells(field, collector, cells_x, cells_z)
                                : !collect_height_cells(field, collector, cells_x, cells_z))
            return false;
    }
    return true;
}

static bool heightfield_collect(const Shape *shape, Collector *collector) {
    const HeightField *field = (const HeightField *)shape;
    Aabb box = beam_part_of(collector->beam, aabb_common(shape->bounds, collector->box));
    if (aabb_is_empty(box)) return true;
    CellSpan along_z = cells_between(box.min.z, box.max.z, field->per_z, field->rows);
    for (uint32_t row = along_z.first / HEIGHT_TILE; row <= along_z.last / HEIGHT_TILE; row++) {
        Aabb strip = box;
        strip.min.z = max_of(box.min.z, row * HEIGHT_TILE * field->cell_z);
        strip.max.z = min_of(box.max.z, (row + 1) * HEIGHT_TILE * field->cell_z);
        strip = beam_part_of(collector->beam, strip);
        if (!aabb_is_empty(strip) && !collect_height_tiles(field, collector, strip, row))
            return false;
    }
    return true;
}

static void heightfield_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                              Piece *piece) {
    Triangle own = height_triangle((const HeightField *)shape, ref.ref);
    if (!is_scaled_evenly(placement)) {
        piece_set_triangle(piece, place_point(placement, own.corner[0]),
                           place_point(placement, own.corner[1]),
                           place_point(placement, own.corner[2]));
        return;
    }
    piece_place_triangle(piece, &own, placement);
}

static void heightfield_describe(const Shape *shape, PieceRef ref, const Spot *spot,
                                 amble_surface *surface) {
    (void)spot;
    const HeightField *field = (const HeightField *)shape;
    HeightFacet facet = height_facet(field, ref.ref);
    surface->triangle = facet.side;
    surface->cell = (amble_cell){(int32_t)facet.column, 0, (int32_t)facet.row};
    if (field->materials)
        surface->material = field->materials[facet.row * (field->columns - 1) + facet.column];
}

static void heightfield_release(Shape *shape) {
    HeightField *field = (HeightField *)shape;
    samples_release(&field->heights, &shape->allocator, height_count(field));
    am_release(&shape->allocator, field->materials, height_cell_count(field), sizeof(uint16_t));
    am_release(&shape->allocator, field->tiles, height_tile_count(field), sizeof(HeightRange));
}

static const ShapeKind heightfield_kind = {.collect = heightfield_collect,
                                           .piece = heightfield_piece,
                                           .describe = heightfield_describe,
                                           .release = heightfield_release,
                                           .size = sizeof(HeightField),
                                           .any_scale = true,
                                           .is_surface = true};

amble_heightfield_def amble_heightfield_defaults(void) {
    return (amble_heightfield_def){
        .size = sizeof(amble_heightfield_def), .type = AMBLE_FLOAT, .cell_x = 1, .cell_z = 1};
}

static amble_status check_heightfield(const amble_heightfield_def *def) {
    REQUIRE_DEF(def, amble_heightfield_defaults);
    REQUIRE(def->columns > 1, "columns", "must be at least 2");
    REQUIRE(def->rows > 1, "rows", "must be at least 2");
    TRY(samples_check(def->type, (double)def->columns * def->rows));
    REQUIRE(def->heights, "heights", "must not be null");
    REQUIRE_CELL(def->cell_x, "cell_x");
    REQUIRE_CELL(def->cell_z, "cell_z");
    REQUIRE(def->cell_x * (def->columns - 1) <= AMBLE_MAX_COORDINATE, "cell_x",
            "must not make the grid larger than 1e9");
    REQUIRE(def->cell_z * (def->rows - 1) <= AMBLE_MAX_COORDINATE, "cell_z",
            "must not make the grid larger than 1e9");
    return AMBLE_OK;
}

/* A hole fails both comparisons, and so is left out. */
static HeightRange measure_height_tile(const HeightField *field, uint32_t column, uint32_t row) {
    CellSpan along_x = cells_in_tile((CellSpan){0, field->columns - 2}, column);
    CellSpan along_z = cells_in_tile((CellSpan){0, field->rows - 2}, row);
    HeightRange range = {ENDLESS, -ENDLESS};
    for (uint32_t k = along_z.first; k <= along_z.last + 1; k++) {
        for (uint32_t i = along_x.first; i <= along_x.last + 1; i++) {
            double height = sample_at(&field->heights, k * field->columns + i);
            range = (HeightRange){min_of(height, range.low), max_of(height, range.high)};
        }
    }
    return range;
}

static amble_status measure_heights(HeightField *field) {
    HeightRange all = {ENDLESS, -ENDLESS};
    HeightRange *tile = field->tiles;
    for (uint32_t row = 0; row < field->tile_rows; row++) {
        for (uint32_t column = 0; column < field->tile_columns; column++, tile++) {
            *tile = measure_height_tile(field, column, row);
            all = (HeightRange){min_of(all.low, tile->low), max_of(all.high, tile->high)};
        }
    }
    REQUIRE(max_of(-all.low, all.high) <= AMBLE_MAX_COORDINATE, "heights",
            "must be at most 1e9 in size, or NaN for a hole");
    Aabb bounds = {
        {0, all.low, 0},
        {(field->columns - 1) * field->cell_x, all.high, (field->rows - 1) * field->cell_z}};
    field->shape.bounds = aabb_is_empty(bounds) ? aabb_empty() : bounds;
    return AMBLE_OK;
}

static amble_status fill_heightfield(HeightField *field, const amble_heightfield_def *def) {
    const amble_allocator *allocator = &field->shape.allocator;
    field->columns = def->columns;
    field->rows = def->rows;
    field->tile_columns = (def->columns - 2) / HEIGHT_TILE + 1;
    field->tile_rows = (def->rows - 2) / HEIGHT_TILE + 1;
    field->cell_x = def->cell_x;
    field->cell_z = def->cell_z;
    field->per_x = 1 / def->cell_x;
    field->per_z = 1 / def->cell_z;
    field->per_diagonal = v_length(vec3(field->per_x, 0, field->per_z));
    while ((def->columns - 2) >> field->column_bits) field->column_bits++;
    field->shape.heights = field;
    field->tiles = am_allocate(allocator, height_tile_count(field), sizeof(HeightRange));
    if (!field->tiles ||
        !samples_copy(&field->heights, allocator, def->heights, def->type, height_count(field))) {
        return am_no_memory();
    }
    if (def->materials) {
        field->materials = am_allocate(allocator, height_cell_count(field), sizeof(uint16_t));
        if (!field->materials) return am_no_memory();
        memcpy(field->materials, def->materials, height_cell_count(field) * sizeof(uint16_t));
    }
    return measure_heights(field);
}

amble_status amble_bake_heightfield(const amble_allocator *allocator,
                                    const amble_heightfield_def *def, amble_baked **baked) {
    TRY(check_heightfield(def));
    Shape *made;
    TRY(am_bake_begin(allocator, &heightfield_kind, baked, &made));
    return am_bake_end(made, fill_heightfield((HeightField *)made, def), baked);
}

amble_status amble_shape_heightfield(amble_world *world, const amble_heightfield_def *def,
                                     amble_shape_id *shape) {
    TRY(am_shape_may_add(world, shape));
    amble_baked *baked;
    TRY(amble_bake_heightfield(&shape_store(world)->allocator, def, &baked));
    return am_shape_publish(world, (Shape *)baked, shape);
}
