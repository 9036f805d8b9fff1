/* A grid's storage and its pieces, judged by a plain array of the same cells. */
#include <string.h>

#include "shape/shape.h"
#include "support/check.h"
#include "support/ledger.h"

enum { SIDE = 44, LOW = -21, HIGH = LOW + SIDE - 1, MOST_PIECES = 100000 };

typedef struct Found {
    Aabb bounds;
    uint32_t ref;
    amble_role role;
} Found;

typedef struct Basket {
    Collector collector;
    Found pieces[MOST_PIECES];
    double stash[MOST_PIECES * 4];
    uint32_t count, stashed;
    double budget;
    int roles_asked;
} Basket;

static amble_world *world;
static amble_shape_id grid;
static uint16_t cells[SIDE][SIDE][SIDE];
static Basket first, second;
static Ledger ledger;

static int set_up(void **state) {
    (void)state;
    ledger = (Ledger){0};
    memset(cells, 0, sizeof cells);
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    amble_voxels_def voxels = amble_voxels_defaults();
    return amble_world_create(&def, &world) || amble_shape_voxels(world, &voxels, &grid);
}

static int tear_down(void **state) {
    (void)state;
    amble_world_destroy(world);
    return ledger.bytes != 0;
}

static bool basket_add(Collector *collector, const Aabb *bounds, uint32_t ref, amble_role role) {
    Basket *basket = (Basket *)collector;
    assert_true(basket->count < MOST_PIECES);
    basket->pieces[basket->count++] = (Found){*bounds, ref, role};
    return true;
}

static void *basket_stash(Collector *collector, size_t size, uint32_t *offset) {
    Basket *basket = (Basket *)collector;
    *offset = basket->stashed;
    basket->stashed += (uint32_t)(size + 7) & ~7u;
    return (char *)basket->stash + *offset;
}

static bool basket_spend(Collector *collector, double work) {
    return (((Basket *)collector)->budget -= work) >= 0;
}

static amble_role basket_role(Collector *collector, uint16_t material, amble_role role) {
    (void)material;
    ((Basket *)collector)->roles_asked++;
    return role;
}

static Shape *shape_of(amble_shape_id id) {
    Shape *shape;
    assert_ok(am_shape_find(world, id, &shape));
    return shape;
}

static bool collect(Basket *basket, amble_shape_id id, Aabb box) {
    basket->collector = (Collector){.box = box,
                                    .add = basket_add,
                                    .stash = basket_stash,
                                    .spend = basket_spend,
                                    .role_of = basket_role};
    basket->count = basket->stashed = 0;
    basket->roles_asked = 0;
    basket->budget = MOST_PIECES;
    return shape_of(id)->kind->collect(shape_of(id), &basket->collector);
}

static amble_surface describe(const Basket *basket, uint32_t index, Vec3 point, Vec3 normal) {
    amble_surface surface = {0};
    PieceRef ref = {basket->pieces[index].ref, (const unsigned char *)basket->stash};
    shape_of(grid)->kind->describe(shape_of(grid), ref, &(Spot){point, normal}, &surface);
    return surface;
}

static uint16_t *model(amble_cell cell) { return &cells[cell.z - LOW][cell.y - LOW][cell.x - LOW]; }

static bool read_model(void *context, amble_cell cell, uint16_t *material) {
    (void)context;
    assert_true(cell.x >= LOW && cell.y >= LOW && cell.z >= LOW);
    assert_true(cell.x <= HIGH && cell.y <= HIGH && cell.z <= HIGH);
    *material = *model(cell);
    return true;
}

#define FOR_CELLS(cell, low, high)                                                                 \
    for (amble_cell cell = low; cell.z <= (high).z; cell.z++)                                      \
        for (cell.y = (low).y; cell.y <= (high).y; cell.y++)                                       \
            for (cell.x = (low).x; cell.x <= (high).x; cell.x++)

static const amble_cell lowest = {LOW, LOW, LOW}, highest = {HIGH, HIGH, HIGH};

static uint16_t get(amble_cell cell) {
    uint16_t material;
    assert_ok(amble_voxels_get(world, grid, cell, &material));
    return material;
}

static void assert_grid_is_model(void) {
    FOR_CELLS(cell, lowest, highest) assert_int_equal(get(cell), *model(cell));
}

static void random_span(uint64_t *seed, int longest, int32_t *min, int32_t *max) {
    *min = LOW + (int32_t)(random_bits(seed) % SIDE);
    *max = *min + (int32_t)(random_bits(seed) % (uint64_t)longest);
    if (*max > HIGH) *max = HIGH;
}

/* A fill, a write or a set. The model follows if it succeeds. */
static amble_status random_edit(uint64_t *seed, unsigned materials) {
    static uint16_t block[SIDE * SIDE * SIDE];
    int kind = (int)(random_bits(seed) % 3);
    int longest = (int[]){SIDE, 12, 1}[kind];
    amble_cell min, max;
    random_span(seed, longest, &min.x, &max.x);
    random_span(seed, longest, &min.y, &max.y);
    random_span(seed, longest, &min.z, &max.z);
    uint16_t *next = block;
    FOR_CELLS(cell, min, max) {
        *next = kind == 1 || next == block ? (uint16_t)(random_bits(seed) % materials) : block[0];
        next++;
    }
    TRY(kind == 0   ? amble_voxels_fill(world, grid, min, max, block[0])
        : kind == 1 ? amble_voxels_write(world, grid, min, max, block)
                    : amble_voxels_set(world, grid, min, block[0]));
    next = block;
    FOR_CELLS(cell, min, max) * model(cell) = *next++;
    return AMBLE_OK;
}

static void build_random(uint64_t *seed, int edits, unsigned materials) {
    for (int i = 0; i < edits; i++) assert_ok(random_edit(seed, materials));
}

TEST(edits_read_back_and_digging_it_all_away_frees_the_memory) {
    size_t empty = ledger.bytes;
    uint64_t seed = 1;
    for (unsigned materials = 2; materials <= 65536; materials *= 32) {
        build_random(&seed, 90, materials);
        assert_grid_is_model();
    }
    FOR_CELLS(cell, lowest, highest) assert_ok(amble_voxels_set(world, grid, cell, 0));
    assert_int_equal(ledger.bytes, empty);
}

TEST(a_chunk_holds_a_different_material_in_every_cell) {
    amble_cell origin = {0, 0, 0}, last = {15, 15, 15};
    uint16_t material = 60000;
    FOR_CELLS(cell, origin, last) {
        assert_ok(amble_voxels_set(world, grid, cell, *model(cell) = material++));
    }
    assert_ok(amble_voxels_set(world, grid, last, *model(last) = 7));
    assert_grid_is_model();
}

TEST(a_failed_allocation_changes_no_cell) {
    uint64_t seed = 2;
    int failures = 0;
    for (int edit = 0; edit < 12; edit++) {
        for (size_t allowed = 0;; allowed += 1 + allowed / 3) {
            uint64_t attempt = seed;
            uint64_t revision = shape_store(world)->revision;
            ledger.refuse = ledger.requests + 1 + allowed;
            amble_status status = random_edit(&attempt, 9);
            assert_grid_is_model();
            if (!status) break;
            assert_int_equal(status->code, AMBLE_ERROR_NO_MEMORY);
            assert_int_equal(shape_store(world)->revision, revision);
            failures++;
        }
        seed = random_bits(&seed);
    }
    assert_true(failures > 12);
}

TEST(pieces_cover_each_cell_once_with_its_material) {
    uint64_t seed = 3;
    build_random(&seed, 60, 4);
    assert_true(collect(&first, grid, aabb_endless()));
    assert_int_equal(first.roles_asked, 3);
    for (uint32_t i = 0; i < first.count; i++) {
        Aabb box = first.pieces[i].bounds;
        amble_cell min = {(int)box.min.x, (int)box.min.y, (int)box.min.z};
        amble_cell max = {(int)box.max.x - 1, (int)box.max.y - 1, (int)box.max.z - 1};
        FOR_CELLS(cell, min, max) {
            Vec3 middle = vec3(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5);
            amble_surface surface = describe(&first, i, middle, vec3(0, 0, -2));
            assert_memory_equal(&surface.cell, &cell, sizeof cell);
            assert_int_equal(surface.face, 4);
            assert_int_not_equal(surface.material, 0);
            assert_int_equal(surface.material, *model(cell));
            *model(cell) = 0;
        }
    }
    FOR_CELLS(cell, lowest, highest) assert_int_equal(*model(cell), 0);
}

/* `part` holds exactly those pieces of `whole` that touch the box, in the same order. */
static void assert_selection(const Basket *whole, const Basket *part, Aabb box) {
    uint32_t matched = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        if (!aabb_overlaps(whole->pieces[i].bounds, box)) continue;
        assert_true(matched < part->count);
        assert_memory_equal(&whole->pieces[i].bounds, &part->pieces[matched].bounds, sizeof(Aabb));
        matched++;
    }
    assert_int_equal(matched, part->count);
}

static void define_fence(amble_shape_id id, uint16_t material) {
    Aabb boxes[] = {{{0.4, 0, 0.4}, {0.6, 1.5, 0.6}}, {{-0.5, 0.5, 0.45}, {1, 0.7, 0.55}}};
    amble_material_def def = amble_material_defaults();
    def.boxes = boxes;
    def.box_count = COUNT(boxes);
    assert_ok(amble_voxels_define(world, id, material, &def));
}

TEST(pieces_depend_neither_on_the_box_nor_on_who_stores_the_cells) {
    uint64_t seed = 4;
    build_random(&seed, 60, 4);
    amble_voxels_def def = amble_voxels_defaults();
    def.read = read_model;
    def.min = lowest;
    def.max = highest;
    amble_shape_id games;
    assert_ok(amble_shape_voxels(world, &def, &games));
    define_fence(grid, 3);
    define_fence(games, 3);
    assert_true(collect(&first, grid, aabb_endless()));
    for (int i = 0; i < 200; i++) {
        Vec3 centre = random_point(&seed, 26);
        Aabb box = aabb_about(centre, v_abs(random_point(&seed, 6)));
        if (i % 4 == 0) box.min = box.max = vec3(floor(centre.x), floor(centre.y), floor(centre.z));
        assert_true(collect(&second, i % 3 ? grid : games, box));
        assert_selection(&first, &second, box);
    }
}

TEST(an_edit_names_a_box_that_holds_every_piece_that_it_changed) {
    uint64_t seed = 5;
    define_fence(grid, 3);
    build_random(&seed, 30, 4);
    for (int i = 0; i < 300; i++) {
        Aabb box = aabb_about(random_point(&seed, 20), v_all(4));
        uint64_t revision = shape_store(world)->revision;
        assert_true(collect(&first, grid, box));
        build_random(&seed, 1, 4);
        if (edit_log_touches(shape_of(grid)->edits, revision, box)) continue;
        assert_true(collect(&second, grid, box));
        assert_selection(&first, &second, aabb_endless());
    }
}

TEST(a_flat_floor_is_one_piece_a_brick_unless_it_is_one_way_or_passable) {
    assert_ok(amble_voxels_fill(world, grid, (amble_cell){-8, -3, -8}, (amble_cell){7, -1, 7}, 1));
    amble_role roles[] = {AMBLE_ROLE_WATER, AMBLE_ROLE_ONE_WAY, AMBLE_ROLE_PASSABLE};
    uint32_t counts[] = {4 * 4, 16 * 3 * 16, 0};
    for (size_t i = 0; i < COUNT(roles); i++) {
        amble_material_def def = amble_material_defaults();
        def.role = roles[i];
        assert_ok(amble_voxels_define(world, grid, 1, &def));
        assert_true(collect(&first, grid, aabb_endless()));
        assert_int_equal(first.count, counts[i]);
        if (counts[i]) assert_int_equal(first.pieces[0].role, roles[i]);
    }
}

static bool read_nothing(void *context, amble_cell cell, uint16_t *material) {
    (void)context, (void)cell;
    *material = 99;
    return false;
}

TEST(unloaded_cells_are_solid_as_far_as_indices_go_but_are_never_walked_unasked) {
    for (int stored = 0; stored < 2; stored++) {
        amble_voxels_def def = amble_voxels_defaults();
        def.unloaded = 5;
        def.read = stored ? NULL : read_nothing;
        assert_ok(amble_shape_voxels(world, &def, &grid));
        assert_int_equal(get((amble_cell){-AMBLE_MAX_CELL, AMBLE_MAX_CELL, 0}), 5);
        assert_true(collect(&first, grid, aabb_about(v_all(-AMBLE_MAX_CELL + 2), v_all(1))));
        assert_int_equal(first.count, 1);
        assert_false(collect(&first, grid, aabb_endless()));
        assert_int_equal(first.count, 0);
    }
    assert_ok(amble_voxels_set(world, grid, lowest, 0));
    assert_int_equal(get(lowest), 0);
}

TEST(a_fill_costs_by_its_surface_and_is_refused_past_the_limit) {
    amble_cell min = {-500, -500, -500}, max = {500, 500, 500};
    assert_ok(amble_voxels_fill(world, grid, min, max, 1));
    assert_true(ledger.bytes < 16000000);
    assert_int_equal(get(max), 1);
    assert_int_equal(get((amble_cell){501, 0, 0}), 0);
    ledger.refuse = ledger.requests + 1;
    assert_fails(amble_voxels_fill(world, grid, min, (amble_cell){9000, -500, 9000}, 2),
                 AMBLE_ERROR_LIMIT, "too large");
    assert_fails(amble_voxels_write(world, grid, min, max, &cells[0][0][0]), AMBLE_ERROR_LIMIT,
                 "too large");
}

TEST(rolling_terrain_of_1024_by_1024_by_256_cells_takes_under_64_mb) {
    enum { PATCH = 2, GRASS = 1000, SOIL = 20, STONE = 300 };
    assert_ok(
        amble_voxels_fill(world, grid, (amble_cell){0, 0, 0}, (amble_cell){1023, 63, 1023}, STONE));
    for (int z = 0; z < 1024; z += 2 * PATCH) {
        for (int x = 0; x < 1024; x += PATCH) {
            int top = (int)(128 + 50 * sin(x / 40.0) * cos(z / 55.0) + 9 * sin((x + z) / 9.0));
            int bottoms[] = {64, top - 4, top, top + 1};
            for (int layer = 0; layer < 3; layer++) {
                amble_cell min = {x, bottoms[layer], z};
                amble_cell max = {x + PATCH - 1, bottoms[layer + 1] - 1, z + 2 * PATCH - 1};
                uint16_t material = (uint16_t[]){STONE, SOIL, GRASS}[layer];
                assert_ok(amble_voxels_fill(world, grid, min, max, material));
            }
        }
    }
    assert_int_equal(get((amble_cell){0, 128, 0}), GRASS);
    assert_true(ledger.bytes < 64000000);
}

TEST(bad_grids_and_edits_are_refused_by_name) {
    amble_shape_id other;
    amble_voxels_def def = amble_voxels_defaults();
    def.cell.x = NAN;
    assert_fails(amble_shape_voxels(world, &def, &other), AMBLE_ERROR_INVALID, "cell");
    def.cell.x = 0;
    assert_fails(amble_shape_voxels(world, &def, &other), AMBLE_ERROR_INVALID, "cell");
    def.cell.x = 1;
    def.read = read_nothing;
    assert_ok(amble_shape_voxels(world, &def, &other));
    assert_fails(amble_voxels_set(world, other, lowest, 1), AMBLE_ERROR_INVALID, "game's storage");
    assert_ok(amble_shape_box(world, v_all(1), &other));
    assert_fails(amble_voxels_set(world, other, lowest, 1), AMBLE_ERROR_INVALID, "grid");
    assert_fails(amble_voxels_set(world, grid, (amble_cell){0, INT32_MIN, 0}, 1), AMBLE_ERROR_LIMIT,
                 "cell");
    assert_fails(amble_voxels_fill(world, grid, highest, lowest, 1), AMBLE_ERROR_INVALID, "min");
    assert_fails(amble_voxels_write(world, grid, lowest, lowest, NULL), AMBLE_ERROR_INVALID,
                 "materials");
}

TEST(bad_materials_are_refused_by_name) {
    amble_material_def def = amble_material_defaults();
    assert_fails(amble_voxels_define(world, grid, 0, &def), AMBLE_ERROR_INVALID, "material");
    def.hull = &(Vec3){0, NAN, 0};
    def.hull_count = 1;
    assert_fails(amble_voxels_define(world, grid, 1, &def), AMBLE_ERROR_INVALID, "hull");
    def.boxes = &(Aabb){{0, 0, 0}, {1, 2.5, 1}};
    def.box_count = 1;
    assert_fails(amble_voxels_define(world, grid, 1, &def), AMBLE_ERROR_INVALID, "boxes");
    def.box_count = AMBLE_MAX_CELL_BOXES + 1;
    assert_fails(amble_voxels_define(world, grid, 1, &def), AMBLE_ERROR_LIMIT, "box_count");
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(edits_read_back_and_digging_it_all_away_frees_the_memory),
        IN_A_WORLD(a_chunk_holds_a_different_material_in_every_cell),
        IN_A_WORLD(a_failed_allocation_changes_no_cell),
        IN_A_WORLD(pieces_cover_each_cell_once_with_its_material),
        IN_A_WORLD(pieces_depend_neither_on_the_box_nor_on_who_stores_the_cells),
        IN_A_WORLD(an_edit_names_a_box_that_holds_every_piece_that_it_changed),
        IN_A_WORLD(a_flat_floor_is_one_piece_a_brick_unless_it_is_one_way_or_passable),
        IN_A_WORLD(unloaded_cells_are_solid_as_far_as_indices_go_but_are_never_walked_unasked),
        IN_A_WORLD(a_fill_costs_by_its_surface_and_is_refused_past_the_limit),
        IN_A_WORLD(rolling_terrain_of_1024_by_1024_by_256_cells_takes_under_64_mb),
        IN_A_WORLD(bad_grids_and_edits_are_refused_by_name),
        IN_A_WORLD(bad_materials_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
