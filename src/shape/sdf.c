/* Shapes that are one field: the torus, and signed distances from samples or a callback. */
#include "shape/samples.h"

/* Samples of a true distance are never steeper than sqrt(3). Steeper ones are allowed for up to
 * this; more would let one wild sample slow every search. */
#define STEEPEST_FIELD 4.0

typedef struct FieldShape {
    Shape shape;
    FieldSource source;
} FieldShape;

static size_t field_sample_count(const FieldSource *source) {
    return (size_t)source->counts[0] * source->counts[1] * source->counts[2];
}

static void field_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                        Piece *piece) {
    (void)ref;
    piece->kind = PIECE_FIELD;
    piece->field = (Field){&((const FieldShape *)shape)->source, placement->offset,
                           placement->rotation, placement->scale.x};
}

static void field_shape_release(Shape *shape) {
    FieldSource *source = &((FieldShape *)shape)->source;
    samples_release(&source->samples, &shape->allocator, field_sample_count(source));
}

static const ShapeKind field_kind = {.collect = collect_whole,
                                     .piece = field_piece,
                                     .release = field_shape_release,
                                     .size = sizeof(FieldShape)};

static const ShapeKind callback_field_kind = {
    .collect = collect_whole, .piece = field_piece, .size = sizeof(FieldShape), .editable = true};

amble_status amble_shape_torus(amble_world *world, double major, double minor,
                               amble_shape_id *shape) {
    REQUIRE_POSITIVE(major, "major");
    REQUIRE_POSITIVE(minor, "minor");
    Aabb bounds = aabb_about(v_all(0), vec3(major + minor, minor, major + minor));
    FieldShape made = {
        {.kind = &field_kind, .bounds = bounds},
        {.kind = FIELD_TORUS, .bounds = bounds, .steepness = 1, .major = major, .minor = minor}};
    return am_shape_add(world, &made.shape, shape);
}

amble_sdf_def amble_sdf_defaults(void) {
    return (amble_sdf_def){.size = sizeof(amble_sdf_def), .type = AMBLE_FLOAT, .cell = 1};
}

static Aabb sdf_grid_bounds(const amble_sdf_def *def) {
    Vec3 cells = {def->counts[0] - 1, def->counts[1] - 1, def->counts[2] - 1};
    return (Aabb){v_all(0), v_scale(cells, def->cell)};
}

static amble_status check_sdf(const amble_sdf_def *def) {
    REQUIRE_DEF(def, amble_sdf_defaults);
    REQUIRE(!def->values != !def->distance, "values", "or distance must be given, and not both");
    if (def->distance) {
        REQUIRE_VECTOR(def->bounds.min, "bounds");
        REQUIRE_VECTOR(def->bounds.max, "bounds");
        REQUIRE(v_smallest(aabb_half(def->bounds)) > 0, "bounds", "must have a max above its min");
        return AMBLE_OK;
    }
    REQUIRE(def->counts[0] > 1 && def->counts[1] > 1 && def->counts[2] > 1, "counts",
            "must each be at least 2");
    TRY(samples_check(def->type, (double)def->counts[0] * def->counts[1] * def->counts[2]));
    REQUIRE_CELL(def->cell, "cell");
    REQUIRE(v_in_range(sdf_grid_bounds(def).max), "cell", "must not make the grid larger than 1e9");
    return AMBLE_OK;
}

/* The square of the steepest gradient that a cell round a sample has there, in values a cell. */
static double steepness_at_sample(const FieldSource *grid, size_t index, const uint32_t at[3]) {
    double value = sample_at(&grid->samples, index);
    double total = 0;
    size_t pitch = 1;
    for (int axis = 0; axis < 3; pitch *= grid->counts[axis++]) {
        size_t before = at[axis] > 0 ? index - pitch : index;
        size_t after = at[axis] + 1 < grid->counts[axis] ? index + pitch : index;
        double rise = max_of(fabs(sample_at(&grid->samples, before) - value),
                             fabs(sample_at(&grid->samples, after) - value));
        total += rise * rise;
    }
    return total;
}

static amble_status fill_sdf_grid(FieldSource *grid, const amble_allocator *allocator,
                                  const amble_sdf_def *def) {
    *grid = (FieldSource){.kind = FIELD_GRID,
                          .bounds = sdf_grid_bounds(def),
                          .counts = {def->counts[0], def->counts[1], def->counts[2]},
                          .cell = def->cell,
                          .per_cell = 1 / def->cell};
    size_t count = field_sample_count(grid);
    if (!samples_copy(&grid->samples, allocator, def->values, def->type, count))
        return am_no_memory();
    double steepest = 0;
    uint32_t at[3] = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        REQUIRE(fabs(sample_at(&grid->samples, i)) <= AMBLE_MAX_COORDINATE, "values",
                "must be finite, and at most 1e9 in size");
        steepest = max_of(steepness_at_sample(grid, i, at), steepest);
        for (int axis = 0; axis < 3 && ++at[axis] == grid->counts[axis]; axis++) at[axis] = 0;
    }
    grid->steepness = clamp(sqrt(steepest) / grid->cell, 1, STEEPEST_FIELD);
    return AMBLE_OK;
}

amble_status amble_shape_sdf(amble_world *world, const amble_sdf_def *def, amble_shape_id *shape) {
    TRY(check_sdf(def));
    TRY(am_shape_may_add(world, shape));
    FieldShape made = {.shape = {.kind = def->values ? &field_kind : &callback_field_kind,
                                 .host = {def->context, def->release, def->distance},
                                 .bounds = def->values ? sdf_grid_bounds(def) : def->bounds,
                                 .allocator = shape_store(world)->allocator},
                       .source = {.kind = FIELD_CALLBACK,
                                  .bounds = def->bounds,
                                  .steepness = 1,
                                  .distance = def->distance,
                                  .context = def->context}};
    amble_status status =
        def->values ? fill_sdf_grid(&made.source, &made.shape.allocator, def) : AMBLE_OK;
    if (!status) return am_shape_add(world, &made.shape, shape);
    field_shape_release(&made.shape);
    return status;
}
