/* Both bodies on solids of every size, from none at all to a planet's, near the origin and far. */
#include "support/placing.h"

#ifndef ROUNDS
#define ROUNDS 1
#endif

typedef enum Kind {
    SPHERE,
    CAPSULE,
    CYLINDER,
    CONE,
    ELLIPSOID,
    BOX,
    HULL,
    TORUS,
    SPINDLE,
    CALLBACK,
    SAMPLED,
    KINDS
} Kind;

static const double SKIN = 0.01;
static const double SIZES[] = {0.002, 0.3, 5, 300, 1e5};

static double ask_ball(void *context, Vec3 point) {
    (void)context;
    return v_length(point) - 1;
}

static amble_status make_field(amble_world *world, bool sampled, amble_shape_id *shape) {
    static const float slab[] = {-2, -2, 1, 1, -2, -2, 1, 1};
    amble_sdf_def def = amble_sdf_defaults();
    def.values = sampled ? slab : NULL;
    def.counts[0] = def.counts[1] = def.counts[2] = 2;
    def.cell = 3;
    def.distance = sampled ? NULL : ask_ball;
    def.bounds = aabb_about(v_all(0), v_all(1));
    amble_child child = {.pose = amble_pose_at(sampled ? vec3(-1.5, -1, -1.5) : v_all(0))};
    assert_ok(amble_shape_sdf(world, &def, &child.shape));
    return amble_shape_compound(world, &child, 1, shape);
}

/* Each is highest at (0, 1, 0), or else on a ring that passes through (summit, 1, 0). */
static amble_status make_unit_shape(amble_world *world, Kind kind, amble_shape_id *shape,
                                    double *summit) {
    static const Vec3 tent[] = {{0, 1, 0}, {-3, -1, -3}, {3, -1, -3}, {3, -1, 3}, {-3, -1, 3}};
    *summit = kind == TORUS ? 3 : kind == SPINDLE ? 0.5 : 0;
    switch (kind) {
    case SPHERE: return amble_shape_sphere(world, 1, shape);
    case CAPSULE: return amble_shape_capsule(world, 0.5, 2, shape);
    case CYLINDER: return amble_shape_cylinder(world, 1, 2, shape);
    case CONE: return amble_shape_cone(world, 4, 2, shape);
    case ELLIPSOID: return amble_shape_ellipsoid(world, vec3(3, 1, 0.8), shape);
    case BOX: return amble_shape_box(world, v_all(1), shape);
    case HULL:
        return amble_shape_hull(world, &(amble_points){tent, COUNT(tent), 0, AMBLE_DOUBLE}, shape);
    case TORUS:
    case SPINDLE: return amble_shape_torus(world, *summit, 1, shape);
    default: return make_field(world, kind == SAMPLED, shape);
    }
}

typedef struct Site {
    amble_world *world;
    amble_character_id character;
    amble_pose pose; /* its origin is the summit */
    double size;
} Site;

static Site make_site(int number, Vec3 feet) {
    uint64_t seed = (uint64_t)number;
    Site site = {.world = scenery_world(), .size = SIZES[number / KINDS % (int)COUNT(SIZES)]};
    int placing = number / KINDS / (int)COUNT(SIZES);
    site.pose = amble_pose_at(placing & 2 ? random_point(&seed, 1e5) : v_all(0));
    if (placing > 1) site.pose.rotation = random_rotation(&seed);
    amble_collider_def def = amble_collider_defaults();
    double summit;
    assert_ok(make_unit_shape(site.world, (Kind)(number % KINDS), &def.shape, &summit));
    def.pose.position = amble_pose_to_world(site.pose, v_scale(vec3(summit, 1, 0), -site.size));
    def.pose.rotation = site.pose.rotation;
    def.scale = v_all(site.size);
    assert_ok(amble_collider_create(site.world, &def, NULL));
    amble_character_def body = amble_character_defaults();
    body.settings.shape = placing & 1 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    body.up = amble_rotate(site.pose.rotation, vec3(0, 1, 0));
    body.position = amble_pose_to_world(site.pose, feet);
    assert_ok(amble_character_create(site.world, &body, &site.character));
    return site;
}

/* The position is in the site's frame. */
static amble_move_result move_at(const Site *site, Vec3 displacement) {
    amble_move_result result;
    assert_ok(amble_move(site->world, site->character,
                         amble_rotate(site->pose.rotation, displacement), 0.01, &result));
    assert_near(result.overlap, false, 0);
    result.position = amble_pose_to_local(site->pose, result.position);
    return result;
}

static bool is_within_three_skins(const Site *site) {
    amble_volume volume;
    assert_ok(amble_character_volume(site->world, site->character, &volume));
    volume.radius += 3 * SKIN;
    volume.height += 6 * SKIN;
    volume.half = v_add(volume.half, v_all(3 * SKIN));
    bool overlaps;
    assert_ok(amble_overlaps(site->world, &volume, NULL, &overlaps));
    return overlaps;
}

TEST(a_body_lands_on_the_summit_and_walks_on) {
    for (int i = 0; i < ROUNDS * 4 * KINDS * (int)COUNT(SIZES); i++) {
        Site site = make_site(i, vec3(0, 50, 0));
        amble_move_result result = move_at(&site, vec3(0, -100, 0));
        assert_at(result.position, vec3(0, SKIN, 0), 1e-6);
        assert_near(result.grounded, true, 0);
        for (int step = 1; step <= 15 && site.size > 1; step++) {
            result = move_at(&site, vec3(0.08, -0.1, 0.06));
            assert_at(vec3(result.position.x, 0, result.position.z),
                      v_scale(vec3(0.08, 0, 0.06), step), 0.003);
            assert_near(result.grounded, true, 0);
        }
        amble_world_destroy(site.world);
    }
}

TEST(a_buried_body_is_pushed_just_out) {
    for (int i = 0; i < ROUNDS * 4 * KINDS * (int)COUNT(SIZES); i++) {
        double size = SIZES[i / KINDS % (int)COUNT(SIZES)];
        Site site = make_site(i, vec3(0, -0.9 - (i % 2 ? 1 : 0.4) * size, 0));
        amble_move_result result = move_at(&site, v_all(0));
        assert_near(fmax(v_length(result.position), 3 * size + 2), 3 * size + 2, 0);
        assert_near(is_within_three_skins(&site), true, 0);
        amble_world_destroy(site.world);
    }
}

/* A sheet, a line or a point that passes through the origin, as a box or as a hull. */
static amble_world *without_volume(int dimensions, bool as_hull) {
    amble_world *world = scenery_world();
    Vec3 half = {dimensions > 0 ? 2 : 0, 0, dimensions > 1 ? 2 : 0};
    const Vec3 corners[] = {half, v_neg(half), {half.x, 0, -half.z}, {-half.x, 0, half.z}};
    amble_points points = {corners, COUNT(corners), 0, AMBLE_DOUBLE};
    amble_shape_id shape;
    assert_ok(as_hull ? amble_shape_hull(world, &points, &shape)
                      : amble_shape_box(world, half, &shape));
    scenery_place(world, shape, amble_pose_at(v_all(0)));
    return world;
}

TEST(a_shape_with_no_volume_holds_blocks_and_pushes_out) {
    for (int i = 0; i < 12; i++) {
        int dimensions = i / 4;
        Site site = {.world = without_volume(dimensions, i & 2), .pose = amble_pose_at(v_all(0))};
        amble_character_def body = amble_character_defaults();
        body.settings.shape = i & 1 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        body.position = vec3(0, 5, 0);
        assert_ok(amble_character_create(site.world, &body, &site.character));
        assert_at(move_at(&site, vec3(0, -1e3, 0)).position, vec3(0, SKIN, 0), 1e-9);

        assert_ok(amble_character_teleport(site.world, site.character, vec3(0, -9, 0)));
        assert_at(move_at(&site, vec3(0, 1e3, 0)).position, vec3(0, -1.8 - SKIN, 0), 1e-9);

        assert_ok(amble_character_teleport(site.world, site.character, vec3(0, -0.8, 0)));
        double way_out = v_distance(move_at(&site, v_all(0)).position, vec3(0, -0.8, 0));
        assert_near(way_out, (dimensions == 2 ? 0.8 : 0.3) + SKIN, 1e-6);
        amble_world_destroy(site.world);
    }
}

TEST(a_shape_with_nothing_in_it_is_not_met) {
    const float holes[] = {NAN, NAN, NAN, NAN}, empty_space[] = {1, 1, 1, 1, 1, 1, 1, 1};
    amble_heightfield_def terrain = amble_heightfield_defaults();
    terrain.heights = holes;
    terrain.columns = terrain.rows = 2;
    amble_sdf_def field = amble_sdf_defaults();
    field.values = empty_space;
    field.counts[0] = field.counts[1] = field.counts[2] = 2;
    Site site = {.world = scenery_world(), .pose = amble_pose_at(v_all(0))};
    amble_shape_id shapes[3];
    assert_ok(amble_shape_heightfield(site.world, &terrain, &shapes[0]));
    assert_ok(amble_shape_sdf(site.world, &field, &shapes[1]));
    assert_ok(amble_shape_compound(site.world, NULL, 0, &shapes[2]));
    for (size_t i = 0; i < COUNT(shapes); i++) scenery_place(site.world, shapes[i], site.pose);
    amble_character_def body = amble_character_defaults();
    body.position = vec3(0.5, 5, 0.5);
    assert_ok(amble_character_create(site.world, &body, &site.character));
    assert_at(move_at(&site, vec3(0, -10, 0)).position, vec3(0.5, -5, 0.5), 0);
    amble_hits hits = {0};
    assert_ok(amble_colliders_in_box(site.world, aabb_endless(), NULL, &hits));
    assert_int_equal(hits.count, 0);
    amble_world_destroy(site.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_lands_on_the_summit_and_walks_on),
        cmocka_unit_test(a_buried_body_is_pushed_just_out),
        cmocka_unit_test(a_shape_with_no_volume_holds_blocks_and_pushes_out),
        cmocka_unit_test(a_shape_with_nothing_in_it_is_not_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
