/* Both bodies against every kind of shape. */
#include "scene.h"

enum { GRID = 9 };

static double hill(int column, int row) {
    return 0.5 * amble_sin(0.4 * column) * amble_sin(0.4 * row) + 0.1 * amble_cos(column * row);
}

static amble_shape_id make_mesh(Scene *scene) {
    Vec3 vertices[GRID * GRID];
    uint16_t indices[6 * GRID * GRID];
    size_t count = 0;
    for (int i = 0; i < GRID * GRID; i++) {
        int column = i % GRID, row = i / GRID;
        vertices[i] = vec3(0.4 * column - 1.6, hill(column, row) - 0.5, 0.4 * row - 1.6);
        if (column == GRID - 1 || row == GRID - 1) continue;
        const int corners[] = {0, 1, GRID, 1, GRID + 1, GRID};
        for (int k = 0; k < 6; k++) indices[count++] = (uint16_t)(i + corners[k]);
    }
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){vertices, GRID * GRID, 0, AMBLE_DOUBLE};
    def.indices = def.materials = indices;
    def.index_type = AMBLE_UINT16;
    def.triangle_count = count / 3;
    amble_shape_id shape;
    CALL(scene, amble_shape_mesh(scene->world, &def, &shape));
    return shape;
}

static amble_shape_id make_heightfield(Scene *scene) {
    float heights[GRID * GRID];
    for (int i = 0; i < GRID * GRID; i++) heights[i] = (float)hill(i % GRID, i / GRID);
    heights[30] = NAN;
    amble_heightfield_def def = amble_heightfield_defaults();
    def.heights = heights;
    def.columns = def.rows = GRID;
    def.cell_x = def.cell_z = 0.4;
    amble_shape_id shape;
    CALL(scene, amble_shape_heightfield(scene->world, &def, &shape));
    return shape;
}

static double two_balls(void *context, Vec3 point) {
    (void)context;
    return min_of(v_length(point) - 0.7, v_distance(point, vec3(0.6, -0.2, 0.3)) - 0.5);
}

static amble_shape_id make_field(Scene *scene, bool sampled) {
    float values[GRID * GRID * GRID];
    amble_sdf_def def = amble_sdf_defaults();
    if (sampled) {
        for (int i = 0; i < GRID * GRID * GRID; i++) {
            int row = i / GRID % GRID, sheet = i / (GRID * GRID);
            Vec3 point = v_scale(vec3(i % GRID - 4, row - 2, sheet - 3), 0.4);
            values[i] = (float)two_balls(NULL, point);
        }
        def.values = values;
        def.counts[0] = def.counts[1] = def.counts[2] = GRID;
        def.cell = 0.4;
    } else {
        def.distance = two_balls;
        def.bounds = aabb_about(v_all(0), v_all(1.2));
    }
    amble_shape_id shape;
    CALL(scene, amble_shape_sdf(scene->world, &def, &shape));
    return shape;
}

static amble_shape_id make_hull(Scene *scene) {
    uint64_t seed = 1;
    Vec3 cloud[40];
    for (int i = 0; i < 40; i++) cloud[i] = random_direction(&seed);
    amble_shape_id shape;
    CALL(scene,
         amble_shape_hull(scene->world, &(amble_points){cloud, 40, 0, AMBLE_DOUBLE}, &shape));
    return shape;
}

enum { BOX, WEDGE, SPHERE, CAPSULE, CYLINDER, CONE, ELLIPSOID, TORUS, HULL, MESH };
enum { HEIGHTFIELD = MESH + 1, SAMPLED_FIELD, CALLBACK_FIELD, COMPOUND, KINDS };

static void make_shapes(Scene *scene, amble_shape_id *shapes) {
    amble_world *world = scene->world;
    CALL(scene, amble_shape_box(world, vec3(1, 0.4, 0.7), &shapes[BOX]));
    CALL(scene, amble_shape_wedge(world, vec3(1.2, 0.6, 1), &shapes[WEDGE]));
    CALL(scene, amble_shape_sphere(world, 0.9, &shapes[SPHERE]));
    CALL(scene, amble_shape_capsule(world, 0.5, 2, &shapes[CAPSULE]));
    CALL(scene, amble_shape_cylinder(world, 0.8, 1, &shapes[CYLINDER]));
    CALL(scene, amble_shape_cone(world, 1.2, 1, &shapes[CONE]));
    CALL(scene, amble_shape_ellipsoid(world, vec3(1.4, 0.5, 0.8), &shapes[ELLIPSOID]));
    CALL(scene, amble_shape_torus(world, 1.1, 0.3, &shapes[TORUS]));
    shapes[HULL] = make_hull(scene);
    shapes[MESH] = make_mesh(scene);
    shapes[HEIGHTFIELD] = make_heightfield(scene);
    shapes[SAMPLED_FIELD] = make_field(scene, true);
    shapes[CALLBACK_FIELD] = make_field(scene, false);
    const amble_child children[] = {
        {shapes[BOX], amble_pose_at(v_all(0))},
        {shapes[CAPSULE], {{0.5, 0.2, 0}, amble_quat_from_axis_angle(vec3(1, 0, 0.2), 1.5)}},
        {shapes[MESH], amble_pose_at(vec3(0, 0.3, 1))}};
    CALL(scene, amble_shape_compound(world, children, 3, &shapes[COMPOUND]));
}

void scene_add_every_shape(Scene *scene) {
    amble_shape_id shapes[KINDS];
    make_shapes(scene, shapes);
    scene_add_floor(scene);
    uint64_t seed = 2;
    for (int kind = 0; kind < KINDS; kind++) {
        int row = kind / 4;
        Vec3 site = vec3(6 * (kind % 4), 0.3, 6 * row);
        bool has_origin_in_corner = kind == HEIGHTFIELD || kind == SAMPLED_FIELD;
        Vec3 origin = has_origin_in_corner ? v_sub(site, vec3(1.6, 0.4, 1.6)) : site;
        amble_collider_def *def = scene_add(scene, shapes[kind], origin);
        def->pose.rotation = amble_quat_from_axis_angle(random_direction(&seed), 0.2);
        bool takes_any_scale = kind == MESH || kind == HULL || kind == ELLIPSOID;
        def->scale = takes_any_scale ? vec3(-1.1, 0.9, 1.3) : v_all(1.1);

        scene_add_actor(scene, v_add(site, vec3(-2.8, 0, 0.2)), site);
        Actor *box = scene_add_actor(scene, v_add(site, vec3(0.3, 1.5, -1.5)), site);
        box->def.settings.shape = AMBLE_BODY_BOX;
        box->def.side = vec3(1, 0, 0.1 * kind);
    }
    scene_open(scene);
    for (int kind = 0; kind < KINDS; kind++) {
        CALL(scene, amble_shape_release(scene->world, shapes[kind]));
    }
}

void play_shapes(Scene *scene) {
    scene_add_every_shape(scene);
    if (scene->ticks > 60) scene->ticks = 60; /* distance fields are slow under an emulator */
    scene_play(scene, scene_tick_as_crowd);
}
