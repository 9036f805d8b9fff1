/* A floor with a lattice of obstacles about a metre across, all of one kind of shape. */
#include "level/level.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

enum { LATTICE = 16, SAMPLES = 17 };
static const double SPACING = 3;
static const double RADIUS = 0.7;
static const Vec HALF = {0.6, 0.6, 0.6};

/* Each makes a shape whose origin belongs a little above the floor. */
typedef amble_status Maker(amble_world *world, amble_shape_id *shape);

static amble_status make_box(amble_world *world, amble_shape_id *shape) {
    return amble_shape_box(world, HALF, shape);
}
static amble_status make_sphere(amble_world *world, amble_shape_id *shape) {
    return amble_shape_sphere(world, RADIUS, shape);
}
static amble_status make_capsule(amble_world *world, amble_shape_id *shape) {
    return amble_shape_capsule(world, 0.6, 2, shape);
}
static amble_status make_cylinder(amble_world *world, amble_shape_id *shape) {
    return amble_shape_cylinder(world, RADIUS, 1.2, shape);
}
static amble_status make_cone(amble_world *world, amble_shape_id *shape) {
    return amble_shape_cone(world, 0.9, 1.2, shape);
}
static amble_status make_ellipsoid(amble_world *world, amble_shape_id *shape) {
    return amble_shape_ellipsoid(world, (Vec){0.9, 0.6, 0.5}, shape);
}
static amble_status make_torus(amble_world *world, amble_shape_id *shape) {
    return amble_shape_torus(world, 0.6, 0.25, shape);
}
static amble_status make_wedge(amble_world *world, amble_shape_id *shape) {
    return amble_shape_wedge(world, (Vec){0.8, 0.4, 0.6}, shape);
}

static amble_status make_hull(amble_world *world, amble_shape_id *shape) {
    Vec points[32];
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT(points); i++) {
        double height = draw_between(&seed, -RADIUS, RADIUS);
        points[i] = raised(draw_heading(&seed, sqrt(RADIUS * RADIUS - height * height)), height);
    }
    return amble_shape_hull(
        world, &(amble_points){.data = points, .count = COUNT(points), .type = AMBLE_DOUBLE},
        shape);
}

static amble_status make_compound(amble_world *world, amble_shape_id *shape) {
    amble_child children[] = {{.pose = amble_pose_at((Vec){0, 0, 0})},
                              {.pose = amble_pose_at((Vec){0, 0.9, 0})}};
    must(make_box(world, &children[0].shape));
    must(amble_shape_sphere(world, 0.4, &children[1].shape));
    return amble_shape_compound(world, children, COUNT(children), shape);
}

static amble_status make_mesh(amble_world *world, amble_shape_id *shape) {
    Level level = {0};
    level_add_box(&level, amble_pose_at((Vec){0, 0, 0}), HALF);
    *shape = level_shape(&level, world);
    level_free(&level);
    return AMBLE_OK;
}

static amble_status make_heightfield(amble_world *world, amble_shape_id *shape) {
    static const float heights[4][4] = {{-0.4F, -0.4F, -0.4F, -0.4F},
                                        {-0.4F, 0.5F, 0.6F, -0.4F},
                                        {-0.4F, 0.4F, 0.5F, -0.4F},
                                        {-0.4F, -0.4F, -0.4F, -0.4F}};
    amble_heightfield_def def = amble_heightfield_defaults();
    def.heights = heights;
    def.columns = def.rows = 4;
    def.cell_x = def.cell_z = 0.5;
    return amble_shape_heightfield(world, &def, shape);
}

static double distance_to_ball(void *context, Vec point) {
    (void)context;
    return length(point) - RADIUS;
}

static amble_status make_callback_field(amble_world *world, amble_shape_id *shape) {
    amble_sdf_def def = amble_sdf_defaults();
    def.distance = distance_to_ball;
    def.bounds = (amble_aabb){{-RADIUS, -RADIUS, -RADIUS}, {RADIUS, RADIUS, RADIUS}};
    return amble_shape_sdf(world, &def, shape);
}

/* Its origin is a corner of the samples, so the ball is at (1.2, 1.2, 1.2). */
static amble_status make_sampled_field(amble_world *world, amble_shape_id *shape) {
    const double cell = 0.15;
    float values[SAMPLES][SAMPLES][SAMPLES];
    for (int z = 0; z < SAMPLES; z++)
        for (int y = 0; y < SAMPLES; y++)
            for (int x = 0; x < SAMPLES; x++)
                values[z][y][x] =
                    (float)distance_to_ball(NULL, times((Vec){x - 8, y - 8, z - 8}, cell));
    amble_sdf_def def = amble_sdf_defaults();
    def.values = values;
    def.counts[0] = def.counts[1] = def.counts[2] = SAMPLES;
    def.cell = cell;
    return amble_shape_sdf(world, &def, shape);
}

static amble_status make_voxels(amble_world *world, amble_shape_id *shape) {
    amble_voxels_def def = amble_voxels_defaults();
    def.cell = HALF;
    must(amble_shape_voxels(world, &def, shape));
    return amble_voxels_fill(world, *shape, (amble_cell){-1, -1, -1}, (amble_cell){0, 0, 0}, 1);
}

typedef struct Kind {
    const char *name;
    Maker *make; /* null for no obstacles */
    Vec middle;  /* in its own frame */
} Kind;

static Herd *among(const Kind *kind) {
    Herd *herd = herd_new(DRIVE_MOVER);
    herd_fence(herd, SPACING * (LATTICE + 1), true);
    amble_shape_id shape = {0};
    if (kind->make) must(kind->make(herd->world, &shape));
    Vec spawns[LATTICE * LATTICE];
    uint64_t seed = 4;
    for (int row = 0; row < LATTICE; row++)
        for (int column = 0; column < LATTICE; column++) {
            Vec place = {SPACING * (column + 1), 0.3, SPACING * (row + 1)};
            amble_quat turn = amble_quat_from_axis_angle((Vec){0, 1, 0}, draw_between(&seed, 0, 6));
            if (kind->make)
                herd_place(herd, shape,
                           (amble_pose){sub(place, amble_rotate(turn, kind->middle)), turn});
            spawns[row * LATTICE + column] = sub(place, (Vec){SPACING / 2, 0.2, SPACING / 2});
        }
    herd_populate(herd, spawns, COUNT(spawns));
    return herd;
}

void scenario_shapes(void) {
    static const Kind boxes = {.make = make_box};
    static const Kind kinds[] = {
        {"planes alone, against boxes", NULL, {0, 0, 0}},
        {"sphere", make_sphere, {0, 0, 0}},
        {"capsule", make_capsule, {0, 0, 0}},
        {"cylinder", make_cylinder, {0, 0, 0}},
        {"cone", make_cone, {0, 0, 0}},
        {"ellipsoid", make_ellipsoid, {0, 0, 0}},
        {"torus", make_torus, {0, 0, 0}},
        {"wedge", make_wedge, {0, 0, 0}},
        {"hull of 32 points", make_hull, {0, 0, 0}},
        {"compound of a box and a sphere", make_compound, {0, 0, 0}},
        {"mesh of a box", make_mesh, {0, 0, 0}},
        {"height field of 9 cells", make_heightfield, {0.75, 0, 0.75}},
        {"distance field, sampled", make_sampled_field, {1.2, 1.2, 1.2}},
        {"distance field, by callback", make_callback_field, {0, 0, 0}},
        {"voxels of a box", make_voxels, {0, 0, 0}},
    };
    for (size_t i = 0; i < COUNT(kinds); i++)
        report_herds(kinds[i].name, among(&kinds[i]), among(&boxes), NO_TARGET);
}
