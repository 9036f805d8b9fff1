/* Random shapes of every kind, and handing them to the library. */
#include <string.h>

#include "scenario.h"

enum { MOST_CHILDREN = 4, MOST_STAIRS = 6, CUBOID_CORNERS = 36 };

static double memory[1 << 21];
static size_t memory_used;

void *scenario_memory(size_t count, size_t size) {
    size_t words = (count * size + sizeof *memory - 1) / sizeof *memory;
    assert_true(memory_used + words <= COUNT(memory));
    memory_used += words;
    return memset(memory + memory_used - words, 0, words * sizeof *memory);
}

void forget_scenario_memory(void) { memory_used = 0; }

double roll_length(Maker *maker, double low, double high) {
    double metres = roll(maker, low, high);
    return maker->unit * (maker->on_grid ? ceil(metres * 10) / 10 : metres);
}

Vec3 roll_vector(Maker *maker, Vec3 low, Vec3 high) {
    double x = roll_length(maker, low.x, high.x);
    double y = roll_length(maker, low.y, high.y);
    return vec3(x, y, roll_length(maker, low.z, high.z));
}

void add_cuboid(Form *mesh, Vec3 low, Vec3 high) {
    const int order[] = {0, 1, 3, 0, 3, 2};
    for (int i = 0; i < CUBOID_CORNERS; i++) {
        int axis = i / 12;
        Vec3 corner =
            v_add(v_axis(axis, i / 6 % 2 != 0), v_add(v_axis((axis + 1) % 3, order[i % 6] & 1),
                                                      v_axis((axis + 2) % 3, order[i % 6] >> 1)));
        mesh->points[mesh->count++] =
            v_add(v_mul(low, v_sub(v_all(1), corner)), v_mul(high, corner));
    }
}

static void make_cloud(Maker *maker, Form *form, int count, Vec3 extent) {
    form->count = count;
    form->points = scenario_memory(count, sizeof(Vec3));
    for (int i = 0; i < count; i++) form->points[i] = roll_vector(maker, v_neg(extent), extent);
}

static void make_mesh(Maker *maker, Form *form) {
    if (chance(maker, 0.5)) {
        make_cloud(maker, form, 3 * (1 + pick(maker, 6)), vec3(2, 1, 2));
        return;
    }
    form->points = scenario_memory(MOST_STAIRS * CUBOID_CORNERS, sizeof(Vec3));
    Vec3 stair = roll_vector(maker, vec3(0.05, 0.05, 0.5), vec3(0.6, 0.4, 2));
    int count = 1 + pick(maker, MOST_STAIRS);
    for (int i = 0; i < count; i++) {
        add_cuboid(form, v_mul(stair, vec3(i, i, -1)), v_mul(stair, vec3(count + 1, i + 1, 1)));
    }
}

static void make_heightfield(Maker *maker, Form *form) {
    form->size = roll_vector(maker, v_all(0.2), v_all(1));
    form->counts[0] = 2 + pick(maker, 8);
    form->counts[2] = 2 + pick(maker, 8);
    int count = form->counts[0] * form->counts[2];
    form->values = scenario_memory(count, sizeof(double));
    double roughness = roll(maker, 0.05, 0.8);
    for (int i = 0; i < count; i++) {
        form->values[i] = chance(maker, 0.02) ? NAN : roll_length(maker, -roughness, roughness);
    }
}

/* A torus, whose hole may be closed. */
static void make_distance_field(Maker *maker, Form *form) {
    double minor = roll_length(maker, 0.4, 0.7);
    double major = minor * (chance(maker, 0.5) ? 0 : roll(maker, 1.5, 2.2));
    double cell = minor / 5;
    form->size = vec3(major, minor, cell);
    int width = form->counts[0] = form->counts[2] = 2 * (int)ceil((major + minor) / cell) + 5;
    int height = form->counts[1] = 15;
    form->values = scenario_memory((size_t)width * width * height, sizeof(double));
    double *value = form->values;
    for (int k = 0; k < width; k++) {
        for (int j = 0; j < height; j++) {
            for (int i = 0; i < width; i++) {
                Vec3 at = v_scale(vec3(2 * i + 1 - width, 2 * j + 1 - height, 2 * k + 1 - width),
                                  cell / 2);
                double out = v_length(vec3(at.x, 0, at.z)) - major;
                *value++ = v_length(vec3(out, at.y, 0)) - minor;
            }
        }
    }
}

static void make_voxels(Maker *maker, Form *form) {
    form->size = roll_vector(maker, v_all(0.15), vec3(1, 0.6, 1));
    if (chance(maker, 0.5)) form->size = v_all(form->size.x);
    for (int axis = 0; axis < 3; axis++) form->counts[axis] = 1 + pick(maker, axis == 1 ? 3 : 5);
    int count = form->counts[0] * form->counts[1] * form->counts[2];
    form->cells = scenario_memory(count, sizeof(uint16_t));
    double fullness = roll(maker, 0.2, 0.9);
    for (int i = 0; i < count; i++) form->cells[i] = chance(maker, fullness);
}

static void make_compound(Maker *maker, Form *form) {
    form->count = 1 + pick(maker, MOST_CHILDREN);
    form->children = scenario_memory(form->count, sizeof(Form));
    for (Form *child = form->children; child < form->children + form->count; child++) {
        *child = random_form(maker, pick(maker, FORM_MESH + 1));
        child->pose = amble_pose_at(roll_vector(maker, vec3(-1, -0.5, -1), vec3(1, 0.5, 1)));
        if (chance(maker, 0.5)) child->pose.rotation = random_rotation(&maker->seed);
    }
}

Form random_form(Maker *maker, FormKind kind) {
    if (!maker->has_fields && (kind == FORM_TORUS || kind == FORM_SDF)) kind = FORM_BOX;
    Form form = {.kind = kind, .size = roll_vector(maker, v_all(0.05), vec3(1.3, 1, 1.3))};
    if (kind == FORM_BOX && chance(maker, 0.1)) form.size.x = 0;
    if (kind == FORM_TORUS) form.size.y = form.size.x * roll(maker, 0.1, 0.8);
    if (kind == FORM_HULL) make_cloud(maker, &form, 3 + pick(maker, 12), vec3(1.3, 1, 1.3));
    if (kind == FORM_MESH) make_mesh(maker, &form);
    if (kind == FORM_HEIGHTFIELD) make_heightfield(maker, &form);
    if (kind == FORM_SDF) make_distance_field(maker, &form);
    if (kind == FORM_VOXELS) make_voxels(maker, &form);
    if (kind == FORM_COMPOUND) make_compound(maker, &form);
    return form;
}

static amble_status create_sampled(amble_world *world, const Form *form, amble_shape_id *shape) {
    const int *counts = form->counts;
    if (form->kind == FORM_HEIGHTFIELD) {
        amble_heightfield_def def = amble_heightfield_defaults();
        def.type = AMBLE_DOUBLE;
        def.heights = form->values;
        def.columns = counts[0];
        def.rows = counts[2];
        def.cell_x = form->size.x;
        def.cell_z = form->size.z;
        return amble_shape_heightfield(world, &def, shape);
    }
    amble_sdf_def def = amble_sdf_defaults();
    def.type = AMBLE_DOUBLE;
    def.values = form->values;
    for (int axis = 0; axis < 3; axis++) def.counts[axis] = counts[axis];
    def.cell = form->size.z;
    return amble_shape_sdf(world, &def, shape);
}

static amble_status create_voxels(amble_world *world, const Form *form, amble_shape_id *shape) {
    amble_voxels_def def = amble_voxels_defaults();
    def.cell = form->size;
    assert_ok(amble_shape_voxels(world, &def, shape));
    amble_cell last = {form->counts[0] - 1, form->counts[1] - 1, form->counts[2] - 1};
    return amble_voxels_write(world, *shape, (amble_cell){0, 0, 0}, last, form->cells);
}

static amble_status create_compound(amble_world *world, const Form *form, amble_shape_id *shape) {
    amble_child children[MOST_CHILDREN];
    for (int i = 0; i < form->count; i++) {
        children[i] =
            (amble_child){create_shape(world, &form->children[i]), form->children[i].pose};
    }
    return amble_shape_compound(world, children, form->count, shape);
}

static amble_status create(amble_world *world, const Form *form, amble_shape_id *shape) {
    Vec3 size = form->size;
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){form->points, form->count, 0, AMBLE_DOUBLE};
    mesh.triangle_count = form->count / 3;
    switch (form->kind) {
    case FORM_PLANE: return amble_shape_plane(world, vec3(0, 1, 0), 0, shape);
    case FORM_BOX: return amble_shape_box(world, size, shape);
    case FORM_SPHERE: return amble_shape_sphere(world, size.x, shape);
    case FORM_CAPSULE: return amble_shape_capsule(world, size.x, 2 * size.y, shape);
    case FORM_CYLINDER: return amble_shape_cylinder(world, size.x, 2 * size.y, shape);
    case FORM_CONE: return amble_shape_cone(world, size.x, 2 * size.y, shape);
    case FORM_ELLIPSOID: return amble_shape_ellipsoid(world, size, shape);
    case FORM_TORUS: return amble_shape_torus(world, size.x, size.y, shape);
    case FORM_WEDGE: return amble_shape_wedge(world, size, shape);
    case FORM_HULL: return amble_shape_hull(world, &mesh.vertices, shape);
    case FORM_MESH: return amble_shape_mesh(world, &mesh, shape);
    case FORM_VOXELS: return create_voxels(world, form, shape);
    case FORM_COMPOUND: return create_compound(world, form, shape);
    default: return create_sampled(world, form, shape);
    }
}

amble_shape_id create_shape(amble_world *world, const Form *form) {
    amble_shape_id shape;
    assert_ok(create(world, form, &shape));
    return shape;
}
