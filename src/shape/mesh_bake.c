/* Builds a mesh from a user's triangles. */
#include <string.h>

#include "shape/mesh.h"

_Static_assert(sizeof(MeshItem) <= sizeof(FloatTriangle) &&
                   sizeof(MeshItem) <= sizeof(DoubleTriangle),
               "a mesh is built in the room of its triangles");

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

static void list_triangles(const Mesh *mesh, const amble_mesh_def *def, MeshItem *items) {
    for (uint32_t i = 0; i < mesh->count; i++) {
        Aabb bounds = aabb_with(aabb_spanning(given_corner(def, i, 0), given_corner(def, i, 1)),
                                given_corner(def, i, 2));
        items[i] = (MeshItem){.index = i};
        for (int axis = 0; axis < 3; axis++) {
            items[i].min[axis] = float_below(v_at(bounds.min, axis));
            items[i].max[axis] = float_above(v_at(bounds.max, axis));
        }
    }
}

void am_mesh_store(Mesh *mesh, uint32_t place, const Vec3 corners[3], uint32_t index) {
    Vec3 a = corners[0], b = corners[1], c = corners[2];
    mesh->shape.bounds = aabb_union(mesh->shape.bounds, aabb_with(aabb_spanning(a, b), c));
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

bool am_mesh_make_room(Mesh *mesh, uint32_t count, amble_number_type type, bool materials) {
    const amble_allocator *allocator = &mesh->shape.allocator;
    mesh->shape.bounds = aabb_empty();
    mesh->count = count;
    if (type == AMBLE_FLOAT) {
        mesh->float_room = am_allocate(allocator, mesh->count + 1, sizeof *mesh->floats);
        if (!mesh->float_room) return false;
        size_t slack = (0 - (uintptr_t)mesh->float_room) % CACHE_LINE;
        mesh->shape.triangles = mesh->floats = (FloatTriangle *)((char *)mesh->float_room + slack);
    } else {
        mesh->doubles = am_allocate(allocator, mesh->count, sizeof *mesh->doubles);
    }
    if (materials) mesh->materials = am_allocate(allocator, mesh->count, sizeof *mesh->materials);
    return (mesh->floats || mesh->doubles) && (!materials || mesh->materials);
}

static bool build_mesh(Mesh *mesh, const amble_mesh_def *def) {
    amble_number_type type = fits_floats(&def->vertices) ? AMBLE_FLOAT : AMBLE_DOUBLE;
    if (!am_mesh_make_room(mesh, (uint32_t)def->triangle_count, type, def->materials)) return false;

    /* The items borrow the triangles' room. They are smaller, so triangles that are stored from the
     * last to the first overwrite only those that have been read. */
    MeshItem *items = mesh->floats ? (void *)mesh->floats : (void *)mesh->doubles;
    list_triangles(mesh, def, items);
    if (!am_mesh_tree_build(&mesh->nodes, items, mesh->count, &mesh->shape.allocator)) return false;
    for (uint32_t i = mesh->count; i-- > 0;) {
        uint32_t index;
        memcpy(&index, &items[i].index, sizeof index);
        Vec3 corners[3] = {given_corner(def, index, 0), given_corner(def, index, 1),
                           given_corner(def, index, 2)};
        am_mesh_store(mesh, i, corners, index);
        if (def->materials) mesh->materials[i] = def->materials[index];
    }
    return true;
}

amble_mesh_def amble_mesh_defaults(void) {
    return (amble_mesh_def){.size = sizeof(amble_mesh_def)};
}

amble_status amble_bake_mesh(const amble_allocator *allocator, const amble_mesh_def *def,
                             amble_baked **baked) {
    TRY(check_mesh(def));
    Shape *made;
    TRY(am_bake_begin(allocator, &am_mesh_kind, baked, &made));
    return am_bake_end(made, build_mesh((Mesh *)made, def) ? AMBLE_OK : am_no_memory(), baked);
}

amble_status amble_shape_mesh(amble_world *world, const amble_mesh_def *def,
                              amble_shape_id *shape) {
    TRY(am_shape_may_add(world, shape));
    amble_baked *baked;
    TRY(amble_bake_mesh(&shape_store(world)->allocator, def, &baked));
    return am_shape_publish(world, (Shape *)baked, shape);
}
