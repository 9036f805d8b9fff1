/* Triangle meshes. Corners are stored by triangle, in the tree's order, so that making a piece
 * reads one place; and as floats wherever that loses nothing, which leaves room for the normal. */
#include "shape/mesh.h"

#include "geometry/triangle.h"

enum { BATCH_SIZE = 64 };

static bool collect_leaf(const Mesh *mesh, uint32_t first, uint32_t count, Collector *collector) {
    for (uint32_t i = first; i < first + count; i++) {
        Aabb bounds = mesh_triangle_bounds(mesh, i);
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

static uint32_t children_wanted(const MeshNode *node, const Collector *collector,
                                uint32_t children) {
    for (uint32_t left = children; left; left &= left - 1) {
        uint32_t i = lowest_lane(left);
        Aabb box = {{node->min[0][i], node->min[1][i], node->min[2][i]},
                    {node->max[0][i], node->max[1][i], node->max[2][i]}};
        children ^= (uint32_t)!collector_wants(collector, &box) << i;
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
        uint32_t count = mesh_leaf_count(child);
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
        if (collector->beam || collector->region)
            touched = children_wanted(node, collector, touched);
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

BUSY static void mesh_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                            Piece *piece) {
    const Mesh *mesh = (const Mesh *)shape;
    if (!mesh->floats || !is_scaled_evenly(placement)) {
        place_triangle(mesh, ref.ref, placement, piece);
        return;
    }
    Triangle own = float_triangle(&mesh->floats[ref.ref]);
    piece_place_triangle(piece, &own, placement);
}

BUSY static void mesh_describe(const Shape *shape, PieceRef ref, const Spot *spot,
                               amble_surface *surface) {
    (void)spot;
    const Mesh *mesh = (const Mesh *)shape;
    surface->triangle = mesh_index(mesh, ref.ref);
    if (mesh->materials) surface->material = mesh->materials[ref.ref];
}

static void mesh_release(Shape *shape) {
    Mesh *mesh = (Mesh *)shape;
    am_release(&shape->allocator, mesh->float_room, mesh->count + 1, sizeof *mesh->floats);
    am_release(&shape->allocator, mesh->doubles, mesh->count, sizeof *mesh->doubles);
    am_release(&shape->allocator, mesh->materials, mesh->count, sizeof *mesh->materials);
    ARRAY_RELEASE(&shape->allocator, mesh->nodes);
}

const ShapeKind am_mesh_kind = {.collect = mesh_collect,
                                .piece = mesh_piece,
                                .describe = mesh_describe,
                                .release = mesh_release,
                                .size = sizeof(Mesh),
                                .any_scale = true,
                                .is_surface = true};
