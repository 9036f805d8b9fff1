/* Baked shapes as bytes. Only what is slow to find is stored: the order of a mesh's triangles and
 * the form of its tree, and a hull's faces. Bounds and normals of triangles are found again, so no
 * data that loads can hide geometry from its own tree. */
#include "state/save_baked.h"

typedef enum BakedKind { BAKED_MESH, BAKED_HEIGHTS, BAKED_HULL } BakedKind;

static size_t number_size(amble_number_type type) {
    return type == AMBLE_FLOAT ? sizeof(float) : sizeof(double);
}

static void serialize_heights_form(Stream *stream, amble_heightfield_def *def, bool *materials) {
    def->columns = (uint32_t)am_serialize_word(stream, def->columns, UINT32_MAX);
    def->rows = (uint32_t)am_serialize_word(stream, def->rows, UINT32_MAX);
    def->type = (amble_number_type)am_serialize_word(stream, def->type, AMBLE_DOUBLE);
    *materials = am_serialize_word(stream, *materials, 1);
    am_serialize_real(stream, &def->cell_x);
    am_serialize_real(stream, &def->cell_z);
}

static void write_baked_heights(Stream *stream, const HeightField *field) {
    amble_heightfield_def def = {.type = field->heights.floats ? AMBLE_FLOAT : AMBLE_DOUBLE,
                                 .columns = field->columns,
                                 .rows = field->rows,
                                 .cell_x = field->cell_x,
                                 .cell_z = field->cell_z};
    serialize_heights_form(stream, &def, &(bool){field->materials});
    void *heights = field->heights.floats ? (void *)field->heights.floats : field->heights.doubles;
    am_serialize_numbers(stream, heights, (size_t)def.columns * def.rows, number_size(def.type));
    size_t cells = field->materials ? (size_t)(def.columns - 1) * (def.rows - 1) : 0;
    am_serialize_numbers(stream, field->materials, cells, sizeof(uint16_t));
}

static amble_status read_baked_heights(Stream *stream, const amble_allocator *allocator,
                                       amble_baked **baked) {
    amble_heightfield_def def = amble_heightfield_defaults();
    bool has_materials = false;
    serialize_heights_form(stream, &def, &has_materials);
    uint64_t samples = (uint64_t)def.columns * def.rows;
    REQUIRE_INTACT(samples > 0 && samples <= (stream->end - stream->at) / number_size(def.type),
                   "is malformed");
    size_t cells = has_materials ? (size_t)(def.columns - 1) * (def.rows - 1) : 0;
    void *heights = am_allocate(allocator, (size_t)samples, number_size(def.type));
    uint16_t *materials = am_allocate(allocator, cells, sizeof *materials);
    amble_status status = am_no_memory();
    if (heights && materials) {
        am_serialize_numbers(stream, heights, (size_t)samples, number_size(def.type));
        am_serialize_numbers(stream, materials, cells, sizeof *materials);
        def.heights = heights;
        def.materials = has_materials ? materials : NULL;
        status = am_stream_close(stream);
        if (!status) status = amble_bake_heightfield(allocator, &def, baked);
    }
    am_release(allocator, heights, (size_t)samples, number_size(def.type));
    am_release(allocator, materials, cells, sizeof *materials);
    REQUIRE_INTACT(!status || status->code == AMBLE_ERROR_NO_MEMORY,
                   "holds a height field that is malformed, or out of range");
    return status;
}

/* A hull's arrays are all of doubles or all of 32-bit numbers. */
#define SERIALIZE_HULL_ARRAY(stream, allocator, array, number)                                     \
    ((array).count = serialize_length(stream, (array).count, sizeof *(array).items),               \
     ARRAY_RESERVE(allocator, array, (array).count) &&                                             \
         (am_serialize_numbers(stream, (array).items,                                              \
                               (array).count * (sizeof *(array).items / (number)), number),        \
          true))

static uint32_t serialize_length(Stream *stream, uint32_t count, size_t item_size) {
    size_t most = (stream->end - stream->at) / item_size;
    return (uint32_t)am_serialize_word(stream, count, most < INT32_MAX ? most : INT32_MAX);
}

/* False if memory runs out, which it cannot in writing. */
static bool serialize_hull(Stream *stream, const amble_allocator *allocator, HullFaces *hull) {
    am_serialize_vector(stream, &hull->bounds.min);
    am_serialize_vector(stream, &hull->bounds.max);
    return SERIALIZE_HULL_ARRAY(stream, allocator, hull->points, sizeof(double)) &&
           SERIALIZE_HULL_ARRAY(stream, allocator, hull->faces, sizeof(double)) &&
           SERIALIZE_HULL_ARRAY(stream, allocator, hull->edges, sizeof(uint32_t)) &&
           SERIALIZE_HULL_ARRAY(stream, allocator, hull->first_links, sizeof(uint32_t)) &&
           SERIALIZE_HULL_ARRAY(stream, allocator, hull->links, sizeof(uint32_t));
}

static bool is_box_within(Aabb bounds, Aabb box) {
    return v_in_range(box.min) && v_in_range(box.max) && !aabb_is_empty(box) &&
           aabb_contains(bounds, box);
}

static bool hull_is_in_range(const HullFaces *hull) {
    bool intact = is_box_within(hull->bounds, hull->bounds);
    for (uint32_t i = 0; i < hull->points.count; i++)
        intact &= is_box_within(hull->bounds, aabb_about(hull->points.items[i], v_all(0)));
    for (uint32_t i = 0; i < hull->faces.count; i++) {
        const HullFace *face = &hull->faces.items[i];
        intact &= is_box_within(hull->bounds, face->bounds) && v_is_direction(face->normal) &&
                  fabs(v_length2(face->normal) - 1) < FLT_EPSILON &&
                  fabs(face->offset) <= 2 * AMBLE_MAX_COORDINATE;
    }
    return intact;
}

static bool hull_is_well_linked(const HullFaces *hull) {
    uint32_t count = hull->points.count;
    if (count == 0 || hull->first_links.count != count + 1) return false;
    const uint32_t *first = hull->first_links.items;
    bool intact = first[count] == hull->links.count;
    for (uint32_t i = 0; i < count; i++) intact &= first[i] <= first[i + 1];
    for (uint32_t i = 0; i < hull->links.count; i++) intact &= hull->links.items[i] < count;
    for (uint32_t i = 0; i < hull->edges.count; i++)
        intact &= hull->edges.items[i].from < count && hull->edges.items[i].to < count;
    return intact;
}

static amble_status read_baked_hull(Stream *stream, Shape *shape) {
    HullFaces *hull = &((HullShape *)shape)->hull;
    if (!serialize_hull(stream, &shape->allocator, hull)) return am_no_memory();
    TRY(am_stream_close(stream));
    REQUIRE_INTACT(hull_is_well_linked(hull), "is malformed");
    REQUIRE_INTACT(hull_is_in_range(hull), "holds a hull that is out of range");
    shape->bounds = hull->bounds;
    return am_hull_build_trees(hull, &shape->allocator) ? AMBLE_OK : am_no_memory();
}

static void write_baked(Stream *stream, const void *subject) {
    const Shape *shape = subject;
    if (shape->kind == &am_mesh_kind) {
        am_put_word(stream, BAKED_MESH);
        am_mesh_write(stream, (const Mesh *)shape);
    } else if (shape->heights) {
        am_put_word(stream, BAKED_HEIGHTS);
        write_baked_heights(stream, shape->heights);
    } else {
        am_put_word(stream, BAKED_HULL);
        HullFaces hull = ((const HullShape *)shape)->hull;
        serialize_hull(stream, &shape->allocator, &hull);
    }
}

amble_status amble_baked_save(const amble_baked *baked, void *buffer, size_t capacity,
                              size_t *size) {
    REQUIRE_GIVEN(baked);
    REQUIRE_GIVEN(size);
    return am_stream_save(SAVED_SHAPE, write_baked, baked, buffer, capacity, size);
}

amble_status amble_baked_load(const amble_allocator *allocator, const void *data, size_t size,
                              amble_baked **baked) {
    REQUIRE_GIVEN(baked);
    amble_allocator own;
    TRY(am_allocator_read(allocator, &own));
    Stream stream;
    TRY(am_stream_open(&stream, SAVED_SHAPE, data, size));
    uint64_t kind = am_get_word(&stream, BAKED_HULL);
    if (kind == BAKED_HEIGHTS) return read_baked_heights(&stream, &own, baked);
    Shape *made;
    TRY(am_bake_begin(&own, kind == BAKED_MESH ? &am_mesh_kind : &am_hull_kind, baked, &made));
    amble_status status =
        kind == BAKED_MESH ? am_mesh_read(&stream, (Mesh *)made) : read_baked_hull(&stream, made);
    return am_bake_end(made, status, baked);
}
