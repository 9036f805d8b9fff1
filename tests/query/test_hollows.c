/* Every volume against the shapes that are not convex. The reference searches a shape's surface for
 * its nearest point to the volume, knowing only the volume's own signed distance. */
#include "support/placing.h"

#ifndef ROUNDS
#define ROUNDS 4
#endif

enum { VOLUME_KINDS = 4, MOST_PATCHES = 48, GOLDEN_STEPS = 44, RING_ARCS = 24, GRID = 25 };

static const double MAJOR = 1.5, MINOR = 0.4, CELL = 0.2;

typedef enum Kind {
    TORUS,
    CALLBACK_TORUS,
    SAMPLED_TORUS,
    SOUP,
    HEIGHTS,
    VOXELS,
    COMPOUND,
    KINDS
} Kind;

/* A triangle, or a parallelogram. */
typedef struct Patch {
    Vec3 corner, sides[2];
    bool whole;
} Patch;

/* The reference works in the shape's own frame, which is posed and scaled into the world. */
typedef struct Trial {
    amble_world *world;
    uint64_t seed;
    amble_pose pose;
    double unit, tolerance;
    Patch patches[MOST_PATCHES];
    int patch_count; /* none for a torus */
    Solid blocks[MOST_PATCHES / 6];
    int block_count;
    amble_volume_kind kind;
    Solid body;
    const Patch *patch; /* where the search is */
    double outer;
} Trial;

static double golden_least(double (*value)(Trial *, double), Trial *trial, double low,
                           double high) {
    const double share = (3 - sqrt(5)) / 2;
    double best = low + share * (high - low), least = value(trial, best);
    for (int i = 0; i < GOLDEN_STEPS; i++) {
        bool above = high - best > best - low;
        double next = best + share * ((above ? high : low) - best), found = value(trial, next);
        if (found < least) {
            *(above ? &low : &high) = best;
            best = next;
            least = found;
        } else {
            *(above ? &high : &low) = next;
        }
    }
    return least;
}

static double gap_at_angle(Trial *trial, double angle) {
    return solid_excess(&trial->body, vec3(MAJOR * cos(angle), 0, MAJOR * sin(angle))) - MINOR;
}

static double gap_at_point(Trial *trial, double inner) {
    const Patch *patch = trial->patch;
    Vec3 start = v_along(patch->corner, patch->sides[0], trial->outer);
    return solid_excess(&trial->body, v_along(start, patch->sides[1], inner));
}

static double gap_along_line(Trial *trial, double outer) {
    trial->outer = outer;
    return golden_least(gap_at_point, trial, 0, trial->patch->whole ? 1 : 1 - outer);
}

/* The distance to the body about a centre, or a negative number if they overlap. */
static double gap_at(Trial *trial, Vec3 centre) {
    trial->body.pose.position = centre;
    double least = ENDLESS;
    for (int i = 0; i < RING_ARCS && trial->patch_count == 0; i++) {
        double arc = 2 * AMBLE_PI / RING_ARCS;
        least = fmin(least, golden_least(gap_at_angle, trial, i * arc, (i + 1) * arc));
    }
    for (int i = 0; i < trial->block_count; i++)
        least = fmin(least, solid_excess(&trial->blocks[i], centre));
    for (int i = 0; i < trial->patch_count; i++) {
        const Patch *patch = trial->patch = &trial->patches[i];
        Vec3 sum = v_add(patch->sides[0], patch->sides[1]);
        double spread = fmax(v_length(sum), v_distance(patch->sides[0], patch->sides[1])) / 2;
        if (solid_excess(&trial->body, v_along(patch->corner, sum, 0.5)) - spread < least)
            least = fmin(least, golden_least(gap_along_line, trial, 0, 1));
    }
    return least;
}

static void note_triangle(Trial *trial, Vec3 a, Vec3 b, Vec3 c) {
    trial->patches[trial->patch_count++] = (Patch){a, {v_sub(b, a), v_sub(c, a)}, false};
}

static void note_block(Trial *trial, Solid block) {
    trial->blocks[trial->block_count++] = block;
    for (int face = 0; face < 6; face++) {
        Patch *patch = &trial->patches[trial->patch_count++];
        double side = face % 2 ? 1 : -1;
        *patch = (Patch){.corner = amble_pose_to_world(block.pose, v_scale(block.size, side)),
                         .whole = true};
        for (int i = 0; i < 2; i++) {
            Vec3 along = v_mul(block.size, v_axis((face / 2 + i + 1) % 3, -2 * side));
            patch->sides[i] = amble_rotate(block.pose.rotation, along);
        }
    }
}

static double ask_torus(void *context, Vec3 point) {
    (void)context;
    return hypot(hypot(point.x, point.z) - MAJOR, point.y) - MINOR;
}

static amble_status make_field(Trial *trial, bool sampled, amble_shape_id *shape) {
    static float values[GRID * GRID * GRID];
    amble_sdf_def def = amble_sdf_defaults();
    def.bounds = aabb_about(v_all(0), v_all(CELL * (GRID - 1) / 2));
    if (!sampled) {
        def.distance = ask_torus;
        return amble_shape_sdf(trial->world, &def, shape);
    }
    for (int i = 0; i < GRID * GRID * GRID; i++) {
        int row = i / GRID, layer = row / GRID;
        values[i] = (float)ask_torus(
            NULL, v_along(def.bounds.min, vec3(i % GRID, row % GRID, layer), CELL));
    }
    def.values = values;
    def.counts[0] = def.counts[1] = def.counts[2] = GRID;
    def.cell = CELL;
    amble_child centred = {.pose = amble_pose_at(def.bounds.min)};
    assert_ok(amble_shape_sdf(trial->world, &def, &centred.shape));
    return amble_shape_compound(trial->world, &centred, 1, shape);
}

static amble_status make_soup(Trial *trial, amble_shape_id *shape) {
    Vec3 corners[18];
    for (size_t i = 0; i < COUNT(corners); i++) {
        corners[i] = random_point(&trial->seed, 2);
        if (i % 3 == 2) note_triangle(trial, corners[i - 2], corners[i - 1], corners[i]);
    }
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){corners, COUNT(corners), 0, AMBLE_DOUBLE};
    def.triangle_count = COUNT(corners) / 3;
    return amble_shape_mesh(trial->world, &def, shape);
}

static amble_status make_heights(Trial *trial, amble_shape_id *shape) {
    double heights[3][4];
    Vec3 at[3][4];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            heights[row][column] = random_between(&trial->seed, -1, 1);
            at[row][column] = vec3(0.7 * column, heights[row][column], row);
            if (row == 0 || column == 0) continue;
            note_triangle(trial, at[row - 1][column - 1], at[row][column], at[row - 1][column]);
            note_triangle(trial, at[row - 1][column - 1], at[row][column], at[row][column - 1]);
        }
    }
    amble_heightfield_def def = amble_heightfield_defaults();
    def.type = AMBLE_DOUBLE;
    def.heights = heights;
    def.columns = 4;
    def.rows = 3;
    def.cell_x = 0.7;
    return amble_shape_heightfield(trial->world, &def, shape);
}

static amble_status make_voxels(Trial *trial, amble_shape_id *shape) {
    amble_voxels_def def = amble_voxels_defaults();
    assert_ok(amble_shape_voxels(trial->world, &def, shape));
    for (int i = 0; i < 6; i++) {
        Vec3 at = random_point(&trial->seed, 1.3);
        amble_cell cell = {(int32_t)floor(at.x), (int32_t)floor(at.y), (int32_t)floor(at.z)};
        assert_ok(amble_voxels_set(trial->world, *shape, cell, 1));
        note_block(trial,
                   upright_solid(v_all(0.5), vec3(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5), 0));
    }
    return AMBLE_OK;
}

static amble_status make_compound(Trial *trial, amble_shape_id *shape) {
    amble_child children[3];
    for (size_t i = 0; i < COUNT(children); i++) {
        Solid block = random_solid(&trial->seed, SOLID_BOX, 0.7);
        children[i] = (amble_child){scenery_shape(trial->world, &block), block.pose};
        note_block(trial, block);
    }
    return amble_shape_compound(trial->world, children, COUNT(children), shape);
}

static amble_status make_shape(Trial *trial, Kind kind, amble_shape_id *shape) {
    switch (kind) {
    case TORUS: return amble_shape_torus(trial->world, MAJOR, MINOR, shape);
    case SOUP: return make_soup(trial, shape);
    case HEIGHTS: return make_heights(trial, shape);
    case VOXELS: return make_voxels(trial, shape);
    case COMPOUND: return make_compound(trial, shape);
    default: return make_field(trial, kind == SAMPLED_TORUS, shape);
    }
}

static void begin_trial(Trial *trial, int number) {
    static const double units[] = {1, 100, 0.01};
    Kind kind = (Kind)(number % KINDS);
    *trial = (Trial){.world = scenery_world(),
                     .seed = (uint64_t)number,
                     .kind = (amble_volume_kind)(number / KINDS % VOLUME_KINDS)};
    trial->unit = units[random_bits(&trial->seed) % COUNT(units)];
    /* Trilinear samples are out by up to cell^2 / 8 times the curvature. */
    trial->tolerance = kind == SAMPLED_TORUS ? 0.02 : kind < SAMPLED_TORUS ? 1e-4 : 1e-6;
    trial->pose.position = random_point(&trial->seed, 100 * trial->unit);
    trial->pose.rotation = random_rotation(&trial->seed);
    amble_collider_def def = amble_collider_defaults();
    assert_ok(make_shape(trial, kind, &def.shape));
    def.pose = trial->pose;
    def.scale = v_all(trial->unit);
    assert_ok(amble_collider_create(trial->world, &def, NULL));
    bool point = trial->kind == AMBLE_VOLUME_POINT;
    trial->body =
        random_solid(&trial->seed, point ? SOLID_SPHERE : (SolidKind)(trial->kind - 1), 0.5);
    if (point) trial->body.rounding = 0;
}

static amble_volume volume_at(const Trial *trial, Vec3 centre) {
    const Solid *body = &trial->body;
    return (amble_volume){.kind = trial->kind,
                          .pose = {amble_pose_to_world(trial->pose, v_scale(centre, trial->unit)),
                                   amble_quat_multiply(trial->pose.rotation, body->pose.rotation)},
                          .radius = body->rounding * trial->unit,
                          .height = 2 * (body->size.y + body->rounding) * trial->unit,
                          .half = v_scale(body->size, trial->unit)};
}

/* A path is clear up to its hit, or all the way; and at a hit the body touches. */
static bool check_cast(Trial *trial) {
    const double length = 14, least_step = 0.05;
    Vec3 direction = random_direction(&trial->seed);
    Vec3 from = v_along(random_point(&trial->seed, 1.5), direction, -length / 2);
    amble_volume volume = volume_at(trial, from);
    Vec3 along = amble_rotate(trial->pose.rotation, v_scale(direction, length * trial->unit));
    amble_hit hit;
    assert_ok(amble_cast(trial->world, &volume, along, NULL, &hit));
    double end = hit.hit ? hit.distance / trial->unit : length;
    for (double gone = 0; gone < end;) {
        double gap = gap_at(trial, v_along(from, direction, gone));
        assert_near(fmin(gap, 0), 0, trial->tolerance);
        gone += fmax(gap, least_step);
    }
    if (hit.hit) assert_near(gap_at(trial, v_along(from, direction, end)), 0, trial->tolerance);
    return hit.hit;
}

/* Overlap is as the reference says, and the way out ends touching. */
static bool check_penetration(Trial *trial) {
    Vec3 centre = random_point(&trial->seed, 1.5);
    amble_volume volume = volume_at(trial, centre);
    amble_hit hit;
    amble_hits hits = {&hit, 1, 0};
    bool overlaps;
    assert_ok(amble_penetrations(trial->world, &volume, NULL, &hits));
    assert_ok(amble_overlaps(trial->world, &volume, NULL, &overlaps));
    assert_near((double)hits.count, overlaps, 0);
    double gap = gap_at(trial, centre);
    if (fabs(gap) > trial->tolerance) assert_near(overlaps, gap < 0, 0);
    if (!overlaps) return false;
    Vec3 out = amble_rotate(amble_quat_inverse(trial->pose.rotation), hit.normal);
    assert_near(gap_at(trial, v_along(centre, out, hit.distance / trial->unit)), 0,
                trial->tolerance);
    return true;
}

static void run_trials(bool (*check)(Trial *)) {
    int found = 0;
    for (int i = 0; i < ROUNDS * KINDS * VOLUME_KINDS; i++) {
        Trial trial;
        begin_trial(&trial, i);
        found += check(&trial);
        amble_world_destroy(trial.world);
    }
    assert_true(found > ROUNDS * KINDS);
}

TEST(casts_stop_at_the_first_surface) { run_trials(check_cast); }
TEST(penetrations_lead_just_out) { run_trials(check_penetration); }

/* An edge that runs along the ring has two minima, and only one of them may touch. */
TEST(a_large_volume_is_as_deep_in_a_torus_as_its_nearest_part) {
    for (int i = 0; i < 150 * ROUNDS; i++) {
        Trial trial;
        begin_trial(&trial, (i * VOLUME_KINDS + AMBLE_VOLUME_CAPSULE + i % 2) * KINDS + TORUS);
        trial.body.size = v_scale(trial.body.size, random_between(&trial.seed, 1, 12));
        Vec3 centre = random_point(&trial.seed, 3);
        double gap = gap_at(&trial, centre);
        amble_volume volume = volume_at(&trial, centre);
        /* A tube that is thicker by the gap just touches. */
        for (int side = -1; side <= 1 && MINOR + gap > 0.01; side += 2) {
            amble_shape_id shape;
            amble_world *world = scenery_world();
            double minor = MINOR + gap + side * 1e-6;
            assert_ok(amble_shape_torus(world, MAJOR * trial.unit, minor * trial.unit, &shape));
            scenery_place(world, shape, trial.pose);
            bool overlaps;
            assert_ok(amble_overlaps(world, &volume, NULL, &overlaps));
            assert_near(overlaps, side > 0, 0);
            amble_world_destroy(world);
        }
        amble_world_destroy(trial.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_stop_at_the_first_surface),
        cmocka_unit_test(penetrations_lead_just_out),
        cmocka_unit_test(a_large_volume_is_as_deep_in_a_torus_as_its_nearest_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
