/* 2D shapes, as 3D ones whose section they are. */
#include "planar/embed.h"

amble_status amble2_shape_line(amble_world *world, amble2_vec normal, double offset,
                               amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    return amble_shape_plane(world, embed(normal), offset, shape);
}

amble_status amble2_shape_box(amble_world *world, amble2_vec half, amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    return amble_shape_box(world, embed_at(half, planar_depth(max_of(half.x, half.y))), shape);
}

amble_status amble2_shape_circle(amble_world *world, double radius, amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    return amble_shape_sphere(world, radius, shape);
}

amble_status amble2_shape_capsule(amble_world *world, double radius, double height,
                                  amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    return amble_shape_capsule(world, radius, height, shape);
}

amble_status amble2_shape_ellipse(amble_world *world, amble2_vec radii, amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    return amble_shape_ellipsoid(world, embed_at(radii, max_of(radii.x, radii.y)), shape);
}

void am_planar_extrude(const amble2_vec *points, size_t count, double middle, double depth,
                       Vec3 *extruded) {
    for (size_t i = 0; i < count; i++) {
        extruded[2 * i] = embed_at(points[i], middle - depth);
        extruded[2 * i + 1] = embed_at(points[i], middle + depth);
    }
}

/* Checks the points, and gives the half of the longer side of the rectangle round them. */
static amble_status measure_outline(const amble2_vec *points, size_t count, double *size) {
    REQUIRE_GIVEN(points);
    Aabb bounds = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        REQUIRE_VECTOR(embed(points[i]), "points");
        bounds = aabb_with(bounds, embed(points[i]));
    }
    *size = v_largest(aabb_half(bounds));
    return AMBLE_OK;
}

amble_status amble2_bake_polygon(const amble_allocator *allocator, const amble2_vec *points,
                                 size_t count, amble_baked **baked) {
    amble_allocator own;
    TRY(am_allocator_read(allocator, &own));
    REQUIRE(count > 0, "count", "must be at least 1");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE2_MAX_POLYGON_POINTS, "count", "must be at most 100000");
    double size;
    TRY(measure_outline(points, count, &size));
    Vec3 *prism = am_allocate(&own, 2 * count, sizeof *prism);
    if (!prism) return am_no_memory();
    am_planar_extrude(points, count, 0, planar_depth(size), prism);
    amble_points cloud = {.data = prism, .count = 2 * count, .type = AMBLE_DOUBLE};
    amble_status status = amble_bake_hull(&own, &cloud, baked);
    am_release(&own, prism, 2 * count, sizeof *prism);
    return status;
}

amble_status amble2_shape_polygon(amble_world *world, const amble2_vec *points, size_t count,
                                  amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    TRY(am_shape_may_add(world, shape));
    amble_baked *baked;
    TRY(amble2_bake_polygon(&shape_store(world)->allocator, points, count, &baked));
    return am_shape_publish(world, (Shape *)baked, shape);
}

amble2_chain_def amble2_chain_defaults(void) {
    return (amble2_chain_def){.size = sizeof(amble2_chain_def)};
}

/* A segment is the section of one triangle, which stands on its start and has its tip at its end.
 */
typedef struct ChainPanel {
    Vec3 corners[3];
} ChainPanel;

/* Each is as deep as suits its own length, so that short segments make no slivers. */
static ChainPanel chain_panel(amble2_vec from, amble2_vec to) {
    double depth = planar_depth(v_largest(v_abs(v_sub(embed(to), embed(from)))) / 2);
    return (ChainPanel){{embed_at(from, -depth), embed_at(from, depth), embed(to)}};
}

amble_status amble2_bake_chain(const amble_allocator *allocator, const amble2_chain_def *def,
                               amble_baked **baked) {
    amble_allocator own;
    TRY(am_allocator_read(allocator, &own));
    REQUIRE_DEF(def, amble2_chain_defaults);
    REQUIRE(def->count >= 2, "count", "must be at least 2");
    REQUIRE_WITHIN_LIMIT(def->count <= AMBLE2_MAX_CHAIN_POINTS, "count",
                         "must be at most 10000000");
    double size;
    TRY(measure_outline(def->points, def->count, &size));
    size_t segments = def->loop ? def->count : def->count - 1;
    ChainPanel *panels = am_allocate(&own, segments, sizeof *panels);
    if (!panels) return am_no_memory();
    for (size_t i = 0; i < segments; i++)
        panels[i] = chain_panel(def->points[i], def->points[(i + 1) % def->count]);
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){.data = panels, .count = 3 * segments, .type = AMBLE_DOUBLE};
    mesh.triangle_count = segments;
    mesh.materials = def->materials;
    amble_status status = amble_bake_mesh(&own, &mesh, baked);
    am_release(&own, panels, segments, sizeof *panels);
    return status;
}

amble_status amble2_shape_chain(amble_world *world, const amble2_chain_def *def,
                                amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    TRY(am_shape_may_add(world, shape));
    amble_baked *baked;
    TRY(amble2_bake_chain(&shape_store(world)->allocator, def, &baked));
    return am_shape_publish(world, (Shape *)baked, shape);
}

static amble_status embed_children(const amble_world *world, const amble2_child *children,
                                   size_t count, amble_child *embedded) {
    for (size_t i = 0; i < count; i++) {
        Shape *shape;
        TRY(am_shape_find(world, children[i].shape, &shape));
        embedded[i].shape = children[i].shape;
        TRY(am_planar_pose(children[i].pose, am_planar_origin(shape), &embedded[i].pose));
    }
    return AMBLE_OK;
}

amble_status amble2_shape_compound(amble_world *world, const amble2_child *children, size_t count,
                                   amble_shape_id *shape) {
    REQUIRE_PLANAR(world);
    REQUIRE(children || count == 0, "children", "must not be null");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_CHILDREN, "count", "must be at most 100000");
    amble_child *embedded = am_allocate(world_allocator(world), count, sizeof *embedded);
    if (!embedded) return am_no_memory();
    amble_status status = embed_children(world, children, count, embedded);
    if (!status) status = amble_shape_compound(world, embedded, count, shape);
    am_release(world_allocator(world), embedded, count, sizeof *embedded);
    return status;
}
