/* Triangle meshes. Corners are stored by triangle, in the tree's order, so that making a piece
 * reads one place; and as floats wherever that loses nothing, which leaves room for the normal. */
#include "shape/mesh.h"

#include <string.h>

#include "geometry/triangle.h"
#include "shape/mesh_tree.h"

enum { BATCH_SIZE = 64 };

typedef struct DoubleTriangle {
    Vec3 corner[3];
    uint32_t index;
} DoubleTriangle;

_Static_assert(sizeof(MeshItem) <= sizeof(FloatTriangle) &&
                   sizeof(MeshItem) <= sizeof(DoubleTriangle),
               "a mesh is built in the room of its triangles");

typedef struct Mesh {
    Shape shape;
    FloatTriangle *floats; /* one of these two is null */
    DoubleTriangle *doubles;
    FloatTriangle *float_room; /* one longer, so that `floats` can start on a cache line */
    uint16_t *materials;       /* may be null */
    MeshNodes nodes;
    uint32_t count;
} Mesh;

HOT Vec3 mesh_corner(const Mesh *mesh, uint32_t triangle, int corner) {
    if (mesh->doubles) return mesh->doubles[triangle].corner[corner];
    return float_corner(&mesh->floats[triangle], corner);
}

static bool collect_leaf(const Mesh *mesh, uint32_t first, uint32_t count, Collector *collector) {
    for (uint32_t i = first; i < first + count; i++) {
        Aabb bounds = aabb_with(aabb_spanning(mesh_corner(mesh, i, 0), mesh_corner(mesh, i, 1)),
                                mesh_corner(mesh, i, 2));
        if (!aabb_overlaps(bounds, collector->box)) continue;
        if (!collector->add(collector, &bounds, i, AMBLE_ROLE_SOLID)) return false;
    }
    return true;
}

/* Triangles on their way to a collector that takes many at once. They are listed first and read
 * later, so that fetching them overlaps with the walk of the tree. */
typedef struct Batch {
    FloatBounds wanted;
    uint32_t count;
    uint32_t refs[BATCH_SIZE + 3];
    FloatBounds bounds[BATCH_SIZE + 3];
} Batch;

HOT void keep_overlapping(const Mesh *mesh, Batch *batch) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const float *corners = mesh->floats[batch->refs[i]].lanes;
        Lanes a = lanes_load(corners), b = lanes_load(corners + 3), c = lanes_load(corners + 6);
        FloatBounds bounds = {lanes_min(a, lanes_min(b, c)), lanes_max(a, lanes_max(b, c))};
        uint32_t axes = lanes_at_most(bounds.min, batch->wanted.max) &
                        lanes_at_most(batch->wanted.min, bounds.max);
        batch->bounds[kept] = bounds;
        batch->refs[kept] = batch->refs[i];
        kept += (axes & 7) == 7;
    }
    batch->count = kept;
}

/* The bounds of a triangle that is longer than the box say little of whether the two touch. */
HOT void keep_touching(const Mesh *mesh, Batch *batch, Aabb box) {
    Vec3 centre = aabb_centre(box);
    /* With room for the rounding of a sliver's normal. */
    Vec3 half = v_add(aabb_half(box), v_all(1e-5 * v_largest(aabb_half(mesh->shape.bounds))));
    Lanes size = lanes_all((float)(2 * v_largest(half)));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        FloatBounds bounds = batch->bounds[kept] = batch->bounds[i];
        uint32_t ref = batch->refs[kept] = batch->refs[i];
        if (!(lanes_at_most(lanes_add(bounds.min, size), bounds.max) & 7)) {
            kept++;
            continue;
        }
        Triangle triangle = float_triangle(&mesh->floats[ref]);
        kept += !triangle_misses_box(&triangle, centre, half);
    }
    batch->count = kept;
}

static bool hand_over(const Mesh *mesh, Batch *batch, Collector *collector) {
    keep_overlapping(mesh, batch);
    keep_touching(mesh, batch, collector->box);
    uint32_t count = batch->count;
    batch->count = 0;
    return collect_many(collector, batch->bounds, batch->refs, count);
}

HOT bool batch_leaf(const Mesh *mesh, uint32_t first, uint32_t count, Batch *batch,
                    Collector *collector) {
    for (uint32_t i = 0; i < MESH_LEAF_SIZE; i++) {
        batch->refs[batch->count + i] = first + i;
        prefetch_bytes(&mesh->floats[i < count ? first + i : first], 1);
    }
    batch->count += count;
    return batch->count + MESH_LEAF_SIZE <= BATCH_SIZE || hand_over(mesh, batch, collector);
}

static uint32_t children_in_beam(const MeshNode *node, const Beam *beam, uint32_t children) {
    for (uint32_t left = children; left; left &= left - 1) {
        uint32_t i = lowest_lane(left);
        Aabb box = {{node->min[0][i], node->min[1][i], node->min[2][i]},
                    {node->max[0][i], node->max[1][i], node->max[2][i]}};
        children ^= (uint32_t)!beam_touches(beam, &box) << i;
    }
    return children;
}

static bool mesh_collect(const Shape *shape, Collector *collector) {
    const Mesh *mesh = (const Mesh *)shape;
    Aabb box = aabb_common(collector->box, shape->bounds);
    if (aabb_is_empty(box)) return true;
    float least[4] = {0}, most[4] = {0};
    Lanes low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = lanes_all(least[axis] = float_well_below(v_at(box.min, axis)));
        high[axis] = lanes_all(most[axis] = float_well_above(v_at(box.max, axis)));
    }
    bool batched = collector->add_many && mesh->floats;
    Batch batch;
    batch.wanted = (FloatBounds){lanes_load(least), lanes_load(most)};
    batch.count = 0;
    uint32_t stack[3 * MESH_TREE_DEPTH + 4];
    stack[0] = 0;
    for (int depth = 1; depth > 0;) {
        uint32_t child = stack[--depth];
        uint32_t count = child & ((1 << MESH_COUNT_BITS) - 1);
        if (count) {
            uint32_t first = child >> MESH_COUNT_BITS;
            if (batched ? !batch_leaf(mesh, first, count, &batch, collector)
                        : !collect_leaf(mesh, first, count, collector))
                return false;
            continue;
        }
        const MeshNode *node = &mesh->nodes.items[child >> MESH_COUNT_BITS];
        uint32_t touched = 0xF;
        for (int axis = 0; axis < 3; axis++) {
            touched &= lanes_at_most(lanes_load(node->min[axis]), high[axis]) &
                       lanes_at_most(low[axis], lanes_load(node->max[axis]));
        }
        if (collector->beam) touched = children_in_beam(node, collector->beam, touched);
        for (int i = 3; i >= 0; i--) {
            stack[depth] = node->child[i];
            depth += (int)(touched >> i & 1);
        }
    }
    return !batched || hand_over(mesh, &batch, collector);
}

SELDOM static void place_triangle(const Mesh *mesh, uint32_t triangle, const Placement *placement,
                                  Piece *piece) {
    piece_set_triangle(piece, place_point(placement, mesh_corner(mesh, triangle, 0)),
                       place_point(placement, mesh_corner(mesh, triangle, 1)),
                       place_point(placement, mesh_corner(mesh, triangle, 2)));
}

SELDOM static void turn_triangle(const FloatTriangle *stored, const Placement *placement,
                                 Piece *piece) {
    piece->kind = PIECE_TRIANGLE;
    for (int corner = 0; corner < 3; corner++)
        piece->triangle.corner[corner] = place_point(placement, float_corner(stored, corner));
    piece->triangle.normal = mat_apply(&placement->rotation, stored->normal);
}

static void mesh_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece) {
    const Mesh *mesh = (const Mesh *)shape;
    if (!mesh->floats || !is_scaled_evenly(placement)) {
        place_triangle(mesh, ref.ref, placement, piece);
        return;
    }
    const FloatTriangle *stored = &mesh->floats[ref.ref];
    if (placement->turned || placement->scaled) {
        turn_triangle(stored, placement, piece);
        return;
    }
    Vec3 offset = placement->offset;
    piece->kind = PIECE_TRIANGLE;
    for (int corner = 0; corner < 3; corner++)
        piece->triangle.corner[corner] = v_add(float_corner(stored, corner), offset);
    piece->triangle.normal = stored->normal;
}

static void mesh_describe(const Shape *shape, PieceRef ref, Vec3 point, Vec3 normal,
                          amble_surface *surface) {
    (void)point, (void)normal;
    const Mesh *mesh = (const Mesh *)shape;
    surface->triangle = mesh->doubles ? mesh->doubles[ref.ref].index : mesh->floats[ref.ref].index;
    if (mesh->materials) surface->material = mesh->materials[ref.ref];
}

static void mesh_release(Shape *shape, ShapeStore *store) {
    Mesh *mesh = (Mesh *)shape;
    am_release(&store->allocator, mesh->float_room, mesh->count + 1, sizeof *mesh->floats);
    am_release(&store->allocator, mesh->doubles, mesh->count, sizeof *mesh->doubles);
    am_release(&store->allocator, mesh->materials, mesh->count, sizeof *mesh->materials);
    ARRAY_RELEASE(&store->allocator, mesh->nodes);
}

static const ShapeKind MESH_KIND = {.collect = mesh_collect,
                                    .piece = mesh_piece,
                                    .describe = mesh_describe,
                                    .release = mesh_release,
                                    .size = sizeof(Mesh),
                                    .any_scale = true};

static size_t given_index(const amble_mesh_def *def, size_t place) {
    if (!def->indices) return place;
    return def->index_type == AMBLE_UINT16 ? ((const uint16_t *)def->indices)[place]
                                           : ((const uint32_t *)def->indices)[place];
}

static Vec3 given_corner(const amble_mesh_def *def, size_t triangle, int corner) {
    return am_points_get(&def->vertices, given_index(def, 3 * triangle + (size_t)corner));
}

static amble_status check_mesh(const amble_mesh_def *def) {
    REQUIRE_DEF(def, amble_mesh_defaults);
    REQUIRE_WITHIN_LIMIT(def->triangle_count <= AMBLE_MAX_TRIANGLES, "triangle_count",
                         "must be at most 100 million");
    REQUIRE_WITHIN_LIMIT(def->vertices.count <= AMBLE_MAX_TRIANGLES, "vertices",
                         "must be at most 100 million");
    REQUIRE(def->index_type == AMBLE_UINT32 || def->index_type == AMBLE_UINT16, "index_type",
            "must be AMBLE_UINT32 or AMBLE_UINT16");
    TRY(am_points_check(&def->vertices));
    for (size_t i = 0; i < 3 * def->triangle_count; i++) {
        if (given_index(def, i) < def->vertices.count) continue;
        FAIL(AMBLE_ERROR_INVALID, "indices",
             "a triangle's index is out of range: there are not that many vertices");
    }
    return AMBLE_OK;
}

static bool fits_floats(const amble_points *points) {
    for (size_t i = 0; points->type == AMBLE_DOUBLE && i < points->count; i++) {
        Vec3 point = am_points_get(points, i);
        if ((float)point.x != point.x || (float)point.y != point.y || (float)point.z != point.z)
            return false;
    }
    return true;
}

static void list_triangles(Mesh *mesh, const amble_mesh_def *def, MeshItem *items) {
    mesh->shape.bounds = aabb_empty();
    for (uint32_t i = 0; i < mesh->count; i++) {
        Aabb bounds = aabb_with(aabb_spanning(given_corner(def, i, 0), given_corner(def, i, 1)),
                                given_corner(def, i, 2));
        mesh->shape.bounds = aabb_union(mesh->shape.bounds, bounds);
        items[i] = (MeshItem){.index = i};
        for (int axis = 0; axis < 3; axis++) {
            items[i].min[axis] = float_below(v_at(bounds.min, axis));
            items[i].max[axis] = float_above(v_at(bounds.max, axis));
        }
    }
}

static void store_triangle(Mesh *mesh, uint32_t place, const amble_mesh_def *def, uint32_t index) {
    if (mesh->materials) mesh->materials[place] = def->materials[index];
    Vec3 a = given_corner(def, index, 0);
    Vec3 b = given_corner(def, index, 1);
    Vec3 c = given_corner(def, index, 2);
    if (mesh->doubles) {
        mesh->doubles[place] = (DoubleTriangle){{a, b, c}, index};
        return;
    }
    mesh->floats[place] = (FloatTriangle){.normal = triangle_normal(a, b, c),
                                          .corner = {{(float)a.x, (float)a.y, (float)a.z},
                                                     {(float)b.x, (float)b.y, (float)b.z},
                                                     {(float)c.x, (float)c.y, (float)c.z}},
                                          .index = index};
}

static bool build_mesh(Mesh *mesh, const amble_mesh_def *def, const amble_allocator *allocator) {
    mesh->count = (uint32_t)def->triangle_count;
    if (fits_floats(&def->vertices)) {
        mesh->float_room = am_allocate(allocator, mesh->count + 1, sizeof *mesh->floats);
        if (!mesh->float_room) return false;
        size_t slack = (0 - (uintptr_t)mesh->float_room) % CACHE_LINE;
        mesh->shape.triangles = mesh->floats = (FloatTriangle *)((char *)mesh->float_room + slack);
    } else {
        mesh->doubles = am_allocate(allocator, mesh->count, sizeof *mesh->doubles);
    }
    if (def->materials)
        mesh->materials = am_allocate(allocator, mesh->count, sizeof *mesh->materials);
    if ((!mesh->floats && !mesh->doubles) || (def->materials && !mesh->materials)) return false;

    /* The items borrow the triangles' room. They are smaller, so triangles that are stored from the
     * last to the first overwrite only those that have been read. */
    MeshItem *items = mesh->floats ? (void *)mesh->floats : (void *)mesh->doubles;
    list_triangles(mesh, def, items);
    if (!am_mesh_tree_build(&mesh->nodes, items, mesh->count, allocator)) return false;
    for (uint32_t i = mesh->count; i-- > 0;) {
        uint32_t index;
        memcpy(&index, &items[i].index, sizeof index);
        store_triangle(mesh, i, def, index);
    }
    return true;
}

amble_mesh_def amble_mesh_defaults(void) {
    return (amble_mesh_def){.size = sizeof(amble_mesh_def)};
}

amble_status amble_shape_mesh(amble_world *world, const amble_mesh_def *def,
                              amble_shape_id *shape) {
    TRY(check_mesh(def));
    Shape *made;
    TRY(am_shape_new(world, &MESH_KIND, shape, &made));
    if (!build_mesh((Mesh *)made, def, &shape_store(world)->allocator)) {
        am_shape_drop(shape_store(world), made);
        return am_no_memory();
    }
    return am_shape_publish(world, made, shape);
}
