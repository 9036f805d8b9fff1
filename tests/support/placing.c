#include "support/placing.h"

amble_world *scenery_world(void) {
    amble_world_def def = amble_world_defaults();
    amble_world *world;
    assert_ok(amble_world_create(&def, &world));
    return world;
}

static amble_collider_id place_as(amble_world *world, amble_shape_id shape, amble_pose pose,
                                  amble_role role) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = shape;
    def.pose = pose;
    def.role = role;
    amble_collider_id collider;
    assert_ok(amble_collider_create(world, &def, &collider));
    return collider;
}

amble_collider_id scenery_place(amble_world *world, amble_shape_id shape, amble_pose pose) {
    return place_as(world, shape, pose, AMBLE_ROLE_SOLID);
}

amble_collider_id scenery_block(amble_world *world, Vec3 min, Vec3 max, amble_role role) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(world, aabb_half((Aabb){min, max}), &shape));
    return place_as(world, shape, amble_pose_at(aabb_centre((Aabb){min, max})), role);
}

static amble_status make_solid_shape(amble_world *world, const Solid *solid,
                                     amble_shape_id *shape) {
    Vec3 size = solid->size;
    Vec3 points[SOLID_POINTS];
    for (uint32_t i = 0; i < solid->count; i++) points[i] = v_mul(solid->points[i], size);
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){points, solid->count, 0, AMBLE_DOUBLE};
    mesh.triangle_count = 1;
    switch (solid->kind) {
    case SOLID_SPHERE: return amble_shape_sphere(world, solid->rounding, shape);
    case SOLID_CAPSULE:
        return amble_shape_capsule(world, solid->rounding, 2 * (size.y + solid->rounding), shape);
    case SOLID_BOX: return amble_shape_box(world, size, shape);
    case SOLID_CYLINDER: return amble_shape_cylinder(world, size.x, 2 * size.y, shape);
    case SOLID_CONE: return amble_shape_cone(world, size.x, 2 * size.y, shape);
    case SOLID_ELLIPSOID: return amble_shape_ellipsoid(world, size, shape);
    case SOLID_TRIANGLE: return amble_shape_mesh(world, &mesh, shape);
    default: return amble_shape_hull(world, &mesh.vertices, shape);
    }
}

amble_shape_id scenery_shape(amble_world *world, const Solid *solid) {
    amble_shape_id shape;
    assert_ok(make_solid_shape(world, solid, &shape));
    return shape;
}

amble_collider_id scenery_solid(amble_world *world, const Solid *solid) {
    return scenery_place(world, scenery_shape(world, solid), solid->pose);
}

amble_hit scenery_ray(const amble_world *world, Vec3 origin, Vec3 displacement) {
    amble_hit hit;
    assert_ok(amble_raycast(world, origin, displacement, NULL, &hit));
    return hit;
}
