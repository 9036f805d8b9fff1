/* Shapes, voxels, colliders and sources. */
#include <math.h>

#include "session.h"

enum { MOST_POINTS = 12 };

static amble_points draw_points(Session *session, amble_vec3 *room) {
    size_t count = draw(session, MOST_POINTS + 1);
    for (size_t i = 0; i < count; i++) room[i] = draw_vector(session);
    return (amble_points){room, count, 0, AMBLE_DOUBLE};
}

static amble_status make_mesh(Session *session, amble_shape_id *shape) {
    amble_vec3 vertices[MOST_POINTS];
    uint32_t indices[3 * 16];
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = draw_points(session, vertices);
    def.triangle_count = draw(session, 17);
    def.indices = draw(session, 4) ? indices : NULL;
    for (size_t i = 0; def.indices && i < 3 * def.triangle_count; i++) {
        indices[i] = (uint32_t)draw_enum(session, def.vertices.count ? def.vertices.count : 1);
    }
    return amble_shape_mesh(session->world, &def, shape);
}

static amble_status make_heightfield(Session *session, amble_shape_id *shape) {
    double heights[4 * 4];
    amble_heightfield_def def = amble_heightfield_defaults();
    def.type = AMBLE_DOUBLE;
    def.heights = heights;
    def.columns = 4 - draw(session, 5);
    def.rows = 4 - draw(session, 5);
    def.cell_x = draw_size(session);
    def.cell_z = draw_size(session);
    for (size_t i = 0; i < def.columns * def.rows; i++) heights[i] = draw_number(session);
    return amble_shape_heightfield(session->world, &def, shape);
}

static double unit_ball(void *context, amble_vec3 point) {
    (void)context;
    return sqrt(point.x * point.x + point.y * point.y + point.z * point.z) - 1;
}

static amble_status make_field(Session *session, amble_shape_id *shape) {
    double values[3 * 3 * 3];
    amble_sdf_def def = amble_sdf_defaults();
    if (draw(session, 2)) {
        def.type = AMBLE_DOUBLE;
        def.values = values;
        def.cell = draw_size(session);
        for (int axis = 0; axis < 3; axis++) def.counts[axis] = 3 - draw(session, 3);
        for (int i = 0; i < 3 * 3 * 3; i++) values[i] = draw_number(session);
    } else {
        def.distance = unit_ball;
        def.bounds = draw_box(session);
    }
    return amble_shape_sdf(session->world, &def, shape);
}

static amble_status make_compound(Session *session, amble_shape_id *shape) {
    amble_child children[3];
    size_t count = draw(session, 4);
    for (size_t i = 0; i < count; i++) {
        children[i] = (amble_child){*draw_shape(session), draw_pose(session)};
    }
    return amble_shape_compound(session->world, children, count, shape);
}

static bool read_cell(void *context, amble_cell cell, uint16_t *material) {
    (void)context;
    *material = cell.y < 0 ? 1 : (cell.x ^ cell.z) & 3;
    return cell.y != 2;
}

static amble_status make_grid(Session *session, amble_shape_id *shape) {
    amble_voxels_def def = amble_voxels_defaults();
    def.cell = draw_sizes(session);
    def.unloaded = draw(session, 8) == 7;
    if (draw(session, 2)) {
        def.read = read_cell;
        def.min = draw_cell(session);
        def.max = draw_cell(session);
    }
    return amble_shape_voxels(session->world, &def, shape);
}

amble_status make_shape(Session *session) {
    amble_world *world = session->world;
    amble_shape_id *shape = draw_shape(session);
    unsigned kind = draw(session, 17);
    amble_vec3 sizes = kind < 8 ? draw_sizes(session) : (amble_vec3){0};
    amble_vec3 cloud[MOST_POINTS];
    amble_points points;
    switch (kind) {
    case 0: return amble_shape_box(world, sizes, shape);
    case 1: return amble_shape_wedge(world, sizes, shape);
    case 2: return amble_shape_ellipsoid(world, sizes, shape);
    case 3: return amble_shape_sphere(world, sizes.x, shape);
    case 4: return amble_shape_capsule(world, sizes.x, sizes.y, shape);
    case 5: return amble_shape_cylinder(world, sizes.x, sizes.y, shape);
    case 6: return amble_shape_cone(world, sizes.x, sizes.y, shape);
    case 7: return amble_shape_torus(world, sizes.x, sizes.y, shape);
    case 8: return amble_shape_plane(world, draw_vector(session), draw_number(session), shape);
    case 9: points = draw_points(session, cloud); return amble_shape_hull(world, &points, shape);
    case 10: return make_mesh(session, shape);
    case 11: return make_heightfield(session, shape);
    case 12: return make_field(session, shape);
    case 13: return make_compound(session, shape);
    case 14: return make_grid(session, shape);
    case 15: return amble_shape_changed(world, *shape, draw_box(session));
    default: return amble_shape_release(world, *shape);
    }
}

static amble_status define_material(Session *session, amble_shape_id grid, uint16_t material) {
    amble_vec3 cloud[MOST_POINTS];
    amble_aabb box = draw_box(session);
    amble_material_def def = amble_material_defaults();
    def.role = draw_enum(session, 6);
    def.boxes = &box;
    def.box_count = draw(session, 2);
    def.hull = cloud;
    def.hull_count = draw_points(session, cloud).count;
    return amble_voxels_define(session->world, grid, material, &def);
}

amble_status edit_voxels(Session *session) {
    amble_world *world = session->world;
    amble_shape_id grid = *draw_shape(session);
    amble_cell cell = draw_cell(session);
    uint16_t material = (uint16_t)draw(session, 4);
    switch (draw(session, 6)) {
    case 0: return amble_voxels_fill(world, grid, cell, draw_cell(session), material);
    case 1: return amble_voxels_set(world, grid, cell, material);
    case 2: return amble_voxels_write(world, grid, cell, cell, &material);
    case 3: return amble_voxels_get(world, grid, cell, &material);
    case 4: return amble_voxels_changed(world, grid, cell, draw_cell(session));
    default: return define_material(session, grid, material);
    }
}

static void vary_collider(Session *session, amble_collider_def *def) {
    unsigned options = draw(session, 256);
    if (options & 1) def->role = draw_enum(session, 6);
    if (options & 2) def->scale.x = def->scale.y = def->scale.z = draw_size(session);
    if (options & 4) def->scale = draw_vector(session);
    if (options & 8) def->one_way = draw_vector(session);
    if (options & 16) def->surface_velocity = draw_vector(session);
    if (options & 32) def->mass = draw_size(session) * 50;
    if (options & 64) def->layer = draw(session, 4);
    if (options & 128) def->key = (uint64_t)draw_enum(session, 8);
}

amble_status add_collider(Session *session) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = *draw_shape(session);
    def.pose = draw_pose(session);
    vary_collider(session, &def);
    return amble_collider_create(session->world, &def, draw_collider(session));
}

amble_status edit_collider(Session *session) {
    amble_world *world = session->world;
    amble_collider_id collider = *draw_collider(session);
    switch (draw(session, 7)) {
    case 0: return amble_collider_destroy(world, collider);
    case 1: return amble_collider_teleport(world, collider, draw_pose(session));
    case 2: return amble_source_changed(world, collider, draw_box(session));
    case 3: break;
    default: return amble_collider_move(world, collider, draw_pose(session));
    }
    amble_collider_def def;
    amble_status status = amble_collider_get(world, collider, &def);
    if (status) return status;
    vary_collider(session, &def);
    return amble_collider_set(world, collider, &def);
}

static void gather(void *context, amble_aabb box, amble_sink *sink) {
    (void)box;
    const Session *session = context;
    amble_sink_body(sink, &session->body);
    amble_sink_triangle(sink, 1, session->corners, 0);
    amble_sink_convex(sink, &session->convex);
}

amble_status add_source(Session *session) {
    session->body = amble_source_body_defaults();
    session->body.id = 1;
    session->body.role = draw_enum(session, 6);
    session->body.pose = draw_pose(session);
    session->body.moving = draw(session, 2);
    session->body.previous_pose = draw_pose(session);
    for (int i = 0; i < 4; i++) session->corners[i] = draw_vector(session);
    session->convex = amble_source_convex_defaults();
    session->convex.kind = draw_enum(session, 6);
    session->convex.half = draw_sizes(session);
    session->convex.radius = session->convex.half.x;
    session->convex.height = session->convex.half.y;
    session->convex.points = (amble_points){session->corners, draw(session, 5), 0, AMBLE_DOUBLE};

    amble_source_def def = amble_source_defaults();
    def.gather = gather;
    def.context = session;
    return amble_source_create(session->world, &def, draw_collider(session));
}
