/* Shapes that are baked without a world, and stored. */
#include <string.h>

#include "forgery.h"
#include "support/check.h"
#include "support/ledger.h"
#include "support/placing.h"

enum { POINTS = 300, SIDE = 17, ROOM = 1 << 16 };
enum { FLOAT_MESH, DOUBLE_MESH, EMPTY_MESH, FLOAT_HEIGHTS, DOUBLE_HEIGHTS, HULL, FLAT_HULL, KINDS };

static amble_status bake(int kind, const amble_allocator *allocator, amble_baked **baked) {
    double doubles[3 * POINTS];
    float floats[3 * POINTS];
    uint16_t materials[POINTS];
    uint64_t seed = 1;
    for (int i = 0; i < 3 * POINTS; i++) {
        doubles[i] = i % 3 == 1 && kind == FLAT_HULL ? 0 : random_point(&seed, 4).x;
        floats[i] = (float)doubles[i];
        materials[i / 3] = (uint16_t)i;
    }
    amble_points points = {doubles, POINTS, 0, AMBLE_DOUBLE};
    if (kind >= HULL) return amble_bake_hull(allocator, &points, baked);
    if (kind >= FLOAT_HEIGHTS) {
        amble_heightfield_def def = amble_heightfield_defaults();
        floats[40] = NAN;
        def.type = kind == FLOAT_HEIGHTS ? AMBLE_FLOAT : AMBLE_DOUBLE;
        def.heights = kind == FLOAT_HEIGHTS ? (void *)floats : doubles;
        def.materials = kind == FLOAT_HEIGHTS ? materials : NULL;
        def.columns = SIDE, def.rows = SIDE - 2, def.cell_x = 0.25;
        return amble_bake_heightfield(allocator, &def, baked);
    }
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = kind == DOUBLE_MESH ? points : (amble_points){.data = floats, .count = POINTS};
    def.triangle_count = kind == EMPTY_MESH ? 0 : POINTS / 3 - 1;
    def.materials = kind == FLOAT_MESH ? materials : NULL;
    return amble_bake_mesh(allocator, &def, baked);
}

static size_t stored(int kind, unsigned char *data) {
    amble_baked *baked;
    size_t size;
    assert_ok(bake(kind, NULL, &baked));
    assert_ok(amble_baked_save(baked, data, ROOM, &size));
    amble_baked_destroy(baked);
    return size;
}

static amble_world *world_of(amble_baked *baked) {
    amble_world *world = scenery_world();
    amble_shape_id shape;
    assert_ok(amble_shape_baked(world, baked, &shape));
    scenery_place(world, shape, amble_pose_at(v_all(0)));
    return world;
}

static amble_hit random_cast(const amble_world *world, uint64_t seed) {
    Vec3 from = random_point(&seed, 9);
    amble_volume ball = amble_volume_sphere(from, 0.2);
    amble_hit hit;
    assert_ok(amble_cast(world, &ball, v_sub(random_point(&seed, 3), from), NULL, &hit));
    return hit;
}

TEST(a_loaded_shape_gives_the_bits_of_the_original) {
    static unsigned char data[ROOM], again[ROOM];
    for (int kind = 0; kind < KINDS; kind++) {
        amble_baked *baked, *loaded;
        size_t size = stored(kind, data), size_again;
        assert_ok(bake(kind, NULL, &baked));
        assert_ok(amble_baked_load(NULL, data, size, &loaded));
        assert_ok(amble_baked_save(loaded, again, ROOM, &size_again));
        assert_int_equal(size_again, size);
        assert_memory_equal(again, data, size);
        amble_world *original = world_of(baked), *twin = world_of(loaded);
        int hits = 0;
        for (uint64_t seed = 1; seed <= 200; seed++) {
            amble_hit want = random_cast(original, seed), got = random_cast(twin, seed);
            assert_near(got.distance, want.distance, 0);
            assert_at(got.normal, want.normal, 0);
            assert_int_equal(got.surface.triangle, want.surface.triangle);
            assert_int_equal(got.surface.material, want.surface.material);
            hits += want.hit;
        }
        assert_true(kind == EMPTY_MESH ? hits == 0 : hits > 30);
        amble_world_destroy(original);
        amble_world_destroy(twin);
    }
}

TEST(a_mesh_written_by_the_manual_loads) {
    /* One triangle, of material 7: (0, 1, 0), (2, 1, 0), (0, 1, 2). */
    const uint64_t one = 0x3f800000, two = 0x40000000;
    const uint64_t words[] = {0x000300014c424d41, 0,   0,         0,   1, 0, 1, one << 32,
                              two << 32,          one, one << 32, two, 7, 1, 1};
    unsigned char data[sizeof words];
    for (size_t i = 0; i < COUNT(words); i++) set_word(data, i, words[i]);
    reseal(data, sizeof data);
    amble_baked *baked;
    assert_ok(amble_baked_load(NULL, data, sizeof data, &baked));
    amble_world *world = world_of(baked);
    amble_hit hit = scenery_ray(world, vec3(0.9, 5, 0.9), vec3(0, -9, 0));
    assert_near(hit.distance, 4, 1e-12);
    assert_int_equal(hit.surface.material, 7);
    assert_false(scenery_ray(world, vec3(1.1, 5, 1.1), vec3(0, -9, 0)).hit);
    amble_world_destroy(world);
}

TEST(a_world_takes_a_shape_without_a_copy_and_frees_it_to_its_own_allocator) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    amble_baked *baked;
    assert_ok(bake(FLOAT_MESH, &allocator, &baked));
    Ledger before = ledger;
    amble_world *world = world_of(baked);
    assert_int_equal(ledger.requests, before.requests);
    assert_int_equal(ledger.bytes, before.bytes);
    assert_fails(amble_shape_baked(world, baked, &(amble_shape_id){0}), AMBLE_ERROR_INVALID,
                 "already belongs");
    amble_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

TEST(each_failed_allocation_leaks_nothing) {
    static unsigned char data[ROOM];
    for (int i = 0; i < 2 * KINDS; i++) {
        size_t size = stored(i / 2, data);
        amble_baked *baked = NULL;
        for (size_t refuse = 1; !baked; refuse++) {
            Ledger ledger = {.refuse = refuse};
            amble_allocator allocator = ledger_allocator(&ledger);
            amble_status status = i % 2 ? amble_baked_load(&allocator, data, size, &baked)
                                        : bake(i / 2, &allocator, &baked);
            if (!baked) assert_fails(status, AMBLE_ERROR_NO_MEMORY, "memory");
            amble_baked_destroy(baked);
            assert_int_equal(ledger.blocks, 0);
        }
    }
}

TEST(damaged_data_is_refused_with_its_cause) {
    static unsigned char data[ROOM];
    amble_baked *baked = NULL;
    for (int kind = 0; kind < KINDS; kind++) {
        size_t size = stored(kind, data);
        assert_fails(amble_baked_load(NULL, data, size - 1, &baked), AMBLE_ERROR_CORRUPT,
                     "cut off");
        data[size / 2] ^= 1;
        assert_fails(amble_baked_load(NULL, data, size, &baked), AMBLE_ERROR_CORRUPT, "checksum");
        data[size / 2] ^= 1;
        reseal(data, size - 8);
        assert_fails(amble_baked_load(NULL, data, size - 8, &baked), AMBLE_ERROR_CORRUPT,
                     "malformed");
        data[4]++;
        assert_fails(amble_baked_load(NULL, data, size, &baked), AMBLE_ERROR_TOO_NEW, "later");
    }
    size_t size;
    amble_world *world = scenery_world();
    assert_ok(amble_world_save(world, data, ROOM, &size));
    assert_fails(amble_baked_load(NULL, data, size, &baked), AMBLE_ERROR_CORRUPT, "not a baked");
    amble_world_destroy(world);
    assert_null(baked);
}

TEST(a_forged_number_is_refused) {
    static unsigned char data[ROOM];
    amble_baked *baked;
    const struct {
        int kind;
        size_t word;
        uint64_t value;
    } forgeries[] = {{FLOAT_MESH, 7, 0x7fc00000},
                     {FLOAT_MESH, 11, (uint64_t)POINTS << 32},
                     {DOUBLE_MESH, 4, UINT32_MAX},
                     {DOUBLE_HEIGHTS, 8, 0},
                     {FLOAT_HEIGHTS, 10, 0x7f800000},
                     {HULL, 11, 0x7ff8000000000000},
                     {HULL, 10, 1 << 30}};
    for (size_t i = 0; i < COUNT(forgeries); i++) {
        size_t size = stored(forgeries[i].kind, data);
        set_word(data, forgeries[i].word, forgeries[i].value);
        reseal(data, size);
        assert_fails(amble_baked_load(NULL, data, size, &baked), AMBLE_ERROR_CORRUPT, "data");
    }
}

TEST(a_baked_chain_and_polygon_go_into_a_2d_world) {
    const amble2_vec points[] = {{-3, 1}, {3, 1}, {0, -2}};
    amble2_chain_def def = amble2_chain_defaults();
    def.points = points, def.count = COUNT(points);
    for (int solid = 0; solid < 2; solid++) {
        amble_baked *baked;
        amble_world *world;
        amble2_collider_def collider = amble2_collider_defaults();
        assert_ok(solid ? amble2_bake_polygon(NULL, points, 3, &baked)
                        : amble2_bake_chain(NULL, &def, &baked));
        assert_ok(amble2_world_create(NULL, &world));
        assert_ok(amble_shape_baked(world, baked, &collider.shape));
        assert_ok(amble2_collider_create(world, &collider, NULL));
        assert_ok(amble2_world_shift_origin(world, (amble2_vec){100, 2}));
        amble2_hit hit;
        assert_ok(amble2_raycast(world, (amble2_vec){-99, 4}, (amble2_vec){0, -9}, NULL, &hit));
        assert_near(hit.distance, 5, 1e-9);
        amble_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_shape_gives_the_bits_of_the_original),
        cmocka_unit_test(a_mesh_written_by_the_manual_loads),
        cmocka_unit_test(a_world_takes_a_shape_without_a_copy_and_frees_it_to_its_own_allocator),
        cmocka_unit_test(each_failed_allocation_leaks_nothing),
        cmocka_unit_test(damaged_data_is_refused_with_its_cause),
        cmocka_unit_test(a_forged_number_is_refused),
        cmocka_unit_test(a_baked_chain_and_polygon_go_into_a_2d_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
