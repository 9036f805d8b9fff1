/* Another world's ids, and edits from inside callbacks, are refused and change nothing. */
#include <amble/pool.h>
#include <pthread.h>
#include <string.h>

#include "support/check.h"

#define DT (1.0 / 60)

typedef struct Place {
    amble_world *world;
    amble_shape_id box, grid;
    amble_collider_id floor, source;
    amble_character_id hero, other;
    int asked; /* callbacks that have tried every edit */
} Place;

static const Vec3 DOWN = {0, -5, 0};
static const Aabb AROUND = {{-2, -2, -2}, {2, 2, 2}};

static Place place_new(const amble_world_def *world) {
    Place place = {0};
    amble_collider_def floor = amble_collider_defaults();
    amble_voxels_def grid = amble_voxels_defaults();
    amble_character_def def = amble_character_defaults();
    def.position.y = 1.5;
    assert_ok(amble_world_create(world, &place.world));
    assert_ok(amble_shape_box(place.world, vec3(9, 1, 9), &place.box));
    assert_ok(amble_shape_voxels(place.world, &grid, &place.grid));
    floor.shape = place.box;
    assert_ok(amble_collider_create(place.world, &floor, &place.floor));
    assert_ok(amble_character_create(place.world, &def, &place.hero));
    assert_ok(amble_character_create(place.world, &def, &place.other));
    return place;
}

static uint64_t hash_of(const amble_world *world) {
    uint64_t hash = 0;
    assert_ok(amble_world_hash(world, &hash));
    return hash;
}

#define REFUSED(call) assert_fails(call, code, words)

/* Every edit that takes an id. */
static void try_edits_of(amble_world *world, const Place *ids, amble_error_code code,
                         const char *words) {
    const amble_pose pose = amble_pose_at(DOWN);
    const amble_settings settings = amble_settings_defaults();
    const amble_material_def material = amble_material_defaults();
    const amble_cell cell = {0};
    amble_collider_def collider = amble_collider_defaults();
    collider.shape = ids->box;
    REFUSED(amble_collider_create(world, &collider, NULL));
    REFUSED(amble_collider_set(world, ids->floor, &collider));
    REFUSED(amble_collider_move(world, ids->floor, pose));
    REFUSED(amble_collider_teleport(world, ids->floor, pose));
    REFUSED(amble_collider_destroy(world, ids->floor));
    REFUSED(amble_source_changed(world, ids->floor, AROUND));
    REFUSED(amble_shape_compound(world, &(amble_child){ids->box, pose}, 1, &collider.shape));
    REFUSED(amble_shape_changed(world, ids->grid, AROUND));
    REFUSED(amble_shape_release(world, ids->box));
    REFUSED(amble_voxels_define(world, ids->grid, 1, &material));
    REFUSED(amble_voxels_set(world, ids->grid, cell, 1));
    REFUSED(amble_voxels_fill(world, ids->grid, cell, cell, 1));
    REFUSED(amble_voxels_write(world, ids->grid, cell, cell, &(uint16_t){1}));
    REFUSED(amble_voxels_changed(world, ids->grid, cell, cell));
    for (int i = 0; i < 2; i++) {
        amble_character_id id = i ? ids->hero : ids->other;
        REFUSED(amble_move(world, id, DOWN, DT, NULL));
        REFUSED(amble_walk(world, id, NULL, DT, NULL));
        REFUSED(amble_crowd_step(world, &(amble_command){.character = id}, 1, DT, NULL, NULL));
        REFUSED(amble_character_set_settings(world, id, &settings));
        REFUSED(amble_character_set_filter(world, id, NULL));
        REFUSED(amble_character_set_user(world, id, NULL));
        REFUSED(amble_character_set_up(world, id, DOWN));
        REFUSED(amble_character_set_side(world, id, DOWN));
        REFUSED(amble_character_set_position(world, id, DOWN));
        REFUSED(amble_character_set_velocity(world, id, DOWN));
        REFUSED(amble_character_set_state(world, id, &(amble_state){0}));
        REFUSED(amble_character_teleport(world, id, DOWN));
        REFUSED(amble_character_restore(world, id, "", 0));
        REFUSED(amble_character_destroy(world, id));
    }
}

TEST(ids_of_a_world_that_was_built_alike_are_refused) {
    Place here = place_new(NULL), there = place_new(NULL);
    uint64_t before = hash_of(here.world);
    assert_int_equal(before, hash_of(there.world));
    const amble_error_code code = AMBLE_ERROR_STALE_ID;
    const char *words = "another world";
    try_edits_of(here.world, &there, code, words);

    amble_hit hit;
    amble_filter filter = amble_filter_defaults();
    filter.ignore_character = there.hero;
    REFUSED(amble_character_set_filter(here.world, here.hero, &filter));
    filter.ignore_character = here.hero;
    filter.ignore = &there.floor;
    filter.ignore_count = 1;
    REFUSED(amble_raycast(here.world, DOWN, DOWN, &filter, &hit));
    REFUSED(amble_character_floor(here.world, there.hero, 1, &hit));
    assert_int_equal(hash_of(here.world), before);

    assert_ok(amble_collider_destroy(here.world, here.floor));
    assert_fails(amble_collider_destroy(here.world, here.floor), code, "destroyed");
    filter.ignore = &here.floor;
    assert_ok(amble_raycast(here.world, DOWN, DOWN, &filter, &hit));
    amble_world_destroy(here.world);
    amble_world_destroy(there.world);
}

static _Alignas(64) unsigned char arena[1 << 20];

static void *take_from_arena(void *used, size_t size) {
    size_t *end = used, start = (*end + 63) / 64 * 64;
    *end = start + size;
    return *end <= sizeof arena ? arena + start : NULL;
}

static void leave_in_arena(void *used, void *memory, size_t size) {
    (void)used, (void)memory, (void)size;
}

TEST(ids_of_a_destroyed_world_are_refused_by_one_at_its_address) {
    size_t used = 0;
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){take_from_arena, leave_in_arena, &used};
    Place gone = place_new(&def);
    uint64_t hash = hash_of(gone.world);
    amble_world_destroy(gone.world);
    used = 0;
    Place here = place_new(&def);
    assert_ptr_equal(here.world, gone.world);
    try_edits_of(here.world, &gone, AMBLE_ERROR_STALE_ID, "id");
    assert_int_equal(hash_of(here.world), hash);
    amble_world_destroy(here.world);
}

static void meddle(void *context) {
    Place *place = context;
    amble_world *world = place->world;
    const amble_error_code code = AMBLE_ERROR_INVALID;
    const char *words = "inside a callback";
    const amble_character_def def = amble_character_defaults();
    try_edits_of(world, place, code, words);
    REFUSED(amble_character_create(world, &def, &(amble_character_id){0}));
    REFUSED(amble_shape_sphere(world, 1, &(amble_shape_id){0}));
    REFUSED(amble_world_advance(world, DT));
    REFUSED(amble_world_set_tick(world, 5));
    REFUSED(amble_world_shift_origin(world, DOWN));
    REFUSED(amble_world_restore(world, "", 0));
    amble_world_destroy(world);
    __atomic_add_fetch(&place->asked, 1, __ATOMIC_RELAXED);
}

static bool on_accept(void *context, const amble_owner *owner) {
    amble_hit hit;
    assert_ok(amble_raycast(((Place *)context)->world, v_all(0), DOWN, NULL, &hit));
    meddle(context);
    return owner;
}

static amble_role on_role(void *context, const amble_owner *grid, uint16_t material,
                          amble_role role) {
    (void)grid, (void)material;
    meddle(context);
    return role;
}

static double on_distance(void *context, Vec3 point) {
    meddle(context);
    return point.y - 1;
}

static bool on_read(void *context, amble_cell cell, uint16_t *material) {
    meddle(context);
    *material = cell.y == 0;
    return true;
}

static void on_gather(void *context, Aabb box, amble_sink *sink) {
    (void)box, (void)sink;
    meddle(context);
}

static void on_line(void *context, Vec3 from, Vec3 to, uint32_t colour) {
    (void)from, (void)to, (void)colour;
    meddle(context);
}

#define MEDDLES(call)                                                                              \
    do {                                                                                           \
        place->asked = 0;                                                                          \
        assert_ok(call);                                                                           \
        assert_true(place->asked > 0);                                                             \
    } while (0)

/* From the air each time, with nothing remembered, so that the callback has to be asked. */
static void check_calls(Place *place, const amble_filter *filter) {
    amble_world *world = place->world;
    amble_hit hit;
    amble_command command = {.character = place->hero};
    for (int call = 0; call < 3; call++) {
        assert_ok(amble_character_set_filter(world, place->hero, filter));
        assert_ok(amble_character_teleport(world, place->hero, vec3(0.5, 1.02, 0.5)));
        if (call == 0) MEDDLES(amble_move(world, place->hero, DOWN, DT, NULL));
        if (call == 1) MEDDLES(amble_walk(world, place->hero, NULL, DT, NULL));
        if (call == 2) MEDDLES(amble_crowd_step(world, &command, 1, DT, NULL, NULL));
    }
    MEDDLES(amble_character_floor(world, place->hero, 5, &hit));
    MEDDLES(amble_raycast(world, vec3(0.5, 3, 0.5), DOWN, filter, &hit));
    assert_near(hit.distance, 2, 1e-6);
    assert_ok(amble_character_inspect(world, place->hero, &(amble_walk_result){0}));
    assert_ok(amble_water_depth(world, v_all(0.5), vec3(0, 1, 0), filter, &(double){0}));
    assert_ok(amble_world_advance(world, DT));
}

static amble_collider_id add_shape(const Place *place, amble_shape_id shape) {
    amble_collider_def def = amble_collider_defaults();
    amble_collider_id collider;
    def.shape = shape;
    assert_ok(amble_collider_create(place->world, &def, &collider));
    return collider;
}

TEST(a_filter_cannot_edit) {
    Place place = place_new(NULL);
    amble_filter filter = amble_filter_defaults();
    filter.context = &place;
    filter.accept = on_accept;
    check_calls(&place, &filter);
    assert_ok(amble_voxels_set(place.world, place.grid, (amble_cell){0}, 1));
    add_shape(&place, place.grid);
    filter.accept = NULL;
    filter.role_of = on_role;
    check_calls(&place, &filter);
    amble_world_destroy(place.world);
}

TEST(a_field_a_grid_a_source_and_a_painter_cannot_edit) {
    Place whole = place_new(NULL), *place = &whole;
    amble_world *world = place->world;
    amble_draw draw = amble_draw_defaults();
    amble_sdf_def field = amble_sdf_defaults();
    amble_voxels_def grid = amble_voxels_defaults();
    amble_source_def source = amble_source_defaults();
    draw.context = field.context = grid.context = source.context = place;
    field.release = grid.release = source.release = meddle;
    draw.line = on_line;
    field.distance = on_distance;
    field.bounds = AROUND;
    grid.read = on_read;
    grid.min = grid.max = (amble_cell){0};
    source.gather = on_gather;
    MEDDLES(amble_draw_world(world, AROUND, &draw));
    MEDDLES(amble_draw_character(world, place->hero, &draw));

    amble_shape_id shapes[2];
    assert_ok(amble_shape_sdf(world, &field, &shapes[0]));
    assert_ok(amble_shape_voxels(world, &grid, &shapes[1]));
    MEDDLES(amble_voxels_get(world, shapes[1], grid.min, &(uint16_t){0}));
    for (int i = 0; i < 2; i++) {
        amble_collider_id collider = add_shape(place, shapes[i]);
        check_calls(place, NULL);
        assert_ok(amble_collider_destroy(world, collider));
        MEDDLES(amble_shape_release(world, shapes[i]));
    }
    assert_ok(amble_source_create(world, &source, &place->source));
    check_calls(place, NULL);
    MEDDLES(amble_collider_destroy(world, place->source));
    amble_world_destroy(world);
}

typedef struct Pause {
    Place *place;
    amble_status elsewhere;
    int paused;
} Pause;

static void *move_the_other(void *context) {
    Pause *pause = context;
    Place *place = pause->place;
    pause->elsewhere = amble_character_set_velocity(place->world, place->other, DOWN);
    if (!pause->elsewhere)
        pause->elsewhere = amble_walk(place->world, place->other, NULL, DT, NULL);
    return NULL;
}

static bool wait_for_a_thread(void *context, const amble_owner *owner) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, move_the_other, context), 0);
    pthread_join(thread, NULL);
    ((Pause *)context)->paused++;
    return owner;
}

TEST(another_thread_moves_on_meanwhile) {
    Place place = place_new(NULL);
    Pause pause = {.place = &place};
    amble_filter filter = amble_filter_defaults();
    filter.context = &pause;
    filter.accept = wait_for_a_thread;
    assert_ok(amble_character_set_filter(place.world, place.hero, &filter));
    assert_ok(amble_move(place.world, place.hero, DOWN, DT, NULL));
    assert_true(pause.paused > 0);
    assert_ok(pause.elsewhere);
    amble_world_destroy(place.world);
}

static bool try_one_edit(void *context, const amble_owner *owner) {
    Place *place = context;
    amble_status status = amble_collider_destroy(place->world, owner->collider);
    __atomic_add_fetch(&place->asked, status && strstr(status->message, "callback"),
                       __ATOMIC_RELAXED);
    return true;
}

TEST(a_crowds_workers_cannot_edit) {
    static amble_command commands[2000];
    Place place = place_new(NULL);
    amble_pool *pool;
    amble_pool_def threads = amble_pool_defaults();
    threads.threads = 4;
    assert_ok(amble_pool_create(&threads, &pool));
    amble_character_def def = amble_character_defaults();
    def.position.y = 1.01;
    def.filter.context = &place;
    def.filter.accept = try_one_edit;
    for (size_t i = 0; i < COUNT(commands); i++)
        assert_ok(amble_character_create(place.world, &def, &commands[i].character));
    assert_ok(
        amble_crowd_step(place.world, commands, COUNT(commands), DT, amble_pool_jobs(pool), NULL));
    assert_true(place.asked >= (int)COUNT(commands));
    assert_ok(amble_collider_destroy(place.world, place.floor));
    amble_pool_destroy(pool);
    amble_world_destroy(place.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_of_a_world_that_was_built_alike_are_refused),
        cmocka_unit_test(ids_of_a_destroyed_world_are_refused_by_one_at_its_address),
        cmocka_unit_test(a_filter_cannot_edit),
        cmocka_unit_test(a_field_a_grid_a_source_and_a_painter_cannot_edit),
        cmocka_unit_test(another_thread_moves_on_meanwhile),
        cmocka_unit_test(a_crowds_workers_cannot_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
