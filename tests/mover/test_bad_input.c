/* Bad input to character and collider calls: an error that names the cause, and no change. */
#include <string.h>

#include "support/scenery.h"

static amble_collider_id ground;
static uint64_t hash_before;

static void set_up(void) {
    begin("bad input");
    ground = add_block(vec3(-5, -1, -5), vec3(5, 0, 5));
    stand(START);
    walk(EAST, 2);
    hash_before = world_hash();
}

#define REFUSED_AS(call, code, words)                                                              \
    do {                                                                                           \
        assert_fails(call, code, words);                                                           \
        assert_true(world_hash() == hash_before);                                                  \
    } while (0)
#define REFUSED(call, words) REFUSED_AS(call, AMBLE_ERROR_INVALID, words)

TEST(numbers_out_of_range_are_refused) {
    set_up();
    amble_world *world = rig.world;
    FOR_EACH (kind, 0, 1, 2) {
        double bad = kind == 0 ? NAN : kind == 1 ? -INFINITY : 2 * AMBLE_MAX_COORDINATE;
        Vec3 vector = {0, bad, 0};
        REFUSED(amble_move(world, rig.hero, vector, 1, NULL), "displacement");
        REFUSED(amble_move(world, rig.hero, EAST, bad, NULL), "dt");
        REFUSED(amble_world_advance(world, bad), "dt");
        REFUSED(amble_character_set_position(world, rig.hero, vector), "position");
        REFUSED(amble_character_teleport(world, rig.hero, vector), "position");
        REFUSED(amble_collider_move(world, ground, amble_pose_at(vector)), "position");
        REFUSED(amble_collider_teleport(world, ground, amble_pose_at(vector)), "position");
        if (is_finite(bad)) vector = STILL;
        REFUSED(amble_character_set_up(world, rig.hero, vector), "up");
        REFUSED(amble_character_set_side(world, rig.hero, vector), "side");
        amble_pose pose = {STILL, {0, vector.y, 0, 0}};
        REFUSED(amble_collider_move(world, ground, pose), "rotation");
    }
    REFUSED(amble_move(world, rig.hero, EAST, -1, NULL), "dt");
    REFUSED(amble_world_advance(world, -1), "dt");
}

static void expect_settings_refused(const amble_settings *settings, const char *field) {
    REFUSED(amble_character_set_settings(rig.world, rig.hero, settings), field);
    amble_character_def def = amble_character_defaults();
    def.settings = *settings;
    amble_character_id character;
    REFUSED(amble_character_create(rig.world, &def, &character), field);
}

TEST(every_setting_is_checked) {
    set_up();
    const double bad_numbers[] = {NAN, INFINITY, -1};
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        amble_settings settings = amble_settings_defaults();
        void *field = (char *)&settings + setting->offset;
        for (size_t k = 0; setting->type == AMBLE_SETTING_REAL && k < COUNT(bad_numbers); k++) {
            *(double *)field = bad_numbers[k];
            expect_settings_refused(&settings, setting->name);
        }
        if (setting->type != AMBLE_SETTING_CHOICE) continue;
        memset(field, 1, sizeof settings.shape);
        expect_settings_refused(&settings, setting->name);
    }
    expect_settings_refused(&(amble_settings){.radius = 1}, "amble_settings_defaults");
}

#define REFUSED_CHARACTER(change, words)                                                           \
    do {                                                                                           \
        amble_character_def def = amble_character_defaults();                                      \
        amble_character_id made;                                                                   \
        def.change;                                                                                \
        REFUSED(amble_character_create(rig.world, &def, &made), words);                            \
    } while (0)

TEST(a_character_def_is_checked) {
    set_up();
    REFUSED_CHARACTER(size = 0, "amble_character_defaults");
    REFUSED_CHARACTER(position.x = NAN, "position");
    REFUSED_CHARACTER(up = STILL, "up");
    REFUSED_CHARACTER(side.z = INFINITY, "side");
    REFUSED_CHARACTER(settings.radius = 0, "radius");
    REFUSED_CHARACTER(key = 1, "key");
    REFUSED_CHARACTER(filter.size = 0, "amble_filter_defaults");
    REFUSED_CHARACTER(filter.ignore_count = 1, "ignore");
    REFUSED_CHARACTER(filter.role_count = 1, "roles");
    amble_filter filter = amble_filter_defaults();
    filter.ignore_count = 1;
    REFUSED(amble_character_set_filter(rig.world, rig.hero, &filter), "ignore");
}

#define REFUSED_COLLIDER(change, words)                                                            \
    do {                                                                                           \
        amble_collider_def def;                                                                    \
        assert_ok(amble_collider_get(rig.world, ground, &def));                                    \
        def.change;                                                                                \
        REFUSED(amble_collider_set(rig.world, ground, &def), words);                               \
        def.key = 0;                                                                               \
        REFUSED(amble_collider_create(rig.world, &def, NULL), words);                              \
    } while (0)

TEST(a_collider_def_is_checked) {
    set_up();
    REFUSED_COLLIDER(size = 0, "amble_collider_defaults");
    REFUSED_COLLIDER(role = 99, "role");
    REFUSED_COLLIDER(scale.y = 0, "scale");
    REFUSED_COLLIDER(scale.z = NAN, "scale");
    REFUSED_COLLIDER(one_way.x = NAN, "one_way");
    REFUSED_COLLIDER(surface_velocity.x = INFINITY, "surface_velocity");
    REFUSED_COLLIDER(mass = -1, "mass");
    amble_collider_def def;
    assert_ok(amble_collider_get(rig.world, ground, &def));
    REFUSED(amble_collider_create(rig.world, &def, NULL), "key");
    def.key++;
    REFUSED(amble_collider_set(rig.world, ground, &def), "key");
    def.key = 0;
    assert_ok(amble_shape_sphere(rig.world, 1, &def.shape));
    REFUSED(amble_collider_set(rig.world, ground, &def), "shape");
    def = amble_collider_defaults();
    REFUSED_AS(amble_collider_create(rig.world, &def, NULL), AMBLE_ERROR_STALE_ID, "shape");
}

static void expect_all_refused(amble_world *world, amble_character_id who, amble_collider_id what,
                               amble_error_code code) {
    amble_character_def character = amble_character_defaults();
    amble_collider_def collider = amble_collider_defaults();
    const char *name = world ? "character" : "world";
    REFUSED_AS(amble_move(world, who, EAST, 1, NULL), code, name);
    REFUSED_AS(amble_character_get(world, who, &character), code, name);
    REFUSED_AS(amble_character_set_settings(world, who, &character.settings), code, name);
    REFUSED_AS(amble_character_set_filter(world, who, &character.filter), code, name);
    REFUSED_AS(amble_character_set_user(world, who, NULL), code, name);
    REFUSED_AS(amble_character_set_up(world, who, UP), code, name);
    REFUSED_AS(amble_character_set_side(world, who, EAST), code, name);
    REFUSED_AS(amble_character_set_position(world, who, UP), code, name);
    REFUSED_AS(amble_character_teleport(world, who, UP), code, name);
    REFUSED_AS(amble_character_destroy(world, who), code, name);
    name = world ? "collider" : "world";
    REFUSED_AS(amble_collider_get(world, what, &collider), code, name);
    REFUSED_AS(amble_collider_set(world, what, &collider), code, name);
    REFUSED_AS(amble_collider_move(world, what, collider.pose), code, name);
    REFUSED_AS(amble_collider_teleport(world, what, collider.pose), code, name);
    REFUSED_AS(amble_collider_destroy(world, what), code, name);
}

TEST(stale_ids_and_null_pointers_are_refused) {
    set_up();
    amble_character_id gone = create_character(UP);
    amble_collider_id removed = add_floor();
    assert_ok(amble_character_destroy(rig.world, gone));
    assert_ok(amble_collider_destroy(rig.world, removed));
    create_character(UP);
    add_floor();
    hash_before = world_hash();
    expect_all_refused(rig.world, gone, removed, AMBLE_ERROR_STALE_ID);
    expect_all_refused(rig.world, (amble_character_id){0}, (amble_collider_id){0},
                       AMBLE_ERROR_STALE_ID);
    expect_all_refused(rig.world, (amble_character_id){999, 1}, (amble_collider_id){999, 1},
                       AMBLE_ERROR_STALE_ID);
    expect_all_refused(NULL, rig.hero, ground, AMBLE_ERROR_INVALID);

    amble_character_def def = amble_character_defaults();
    REFUSED(amble_character_create(rig.world, NULL, &gone), "def");
    REFUSED(amble_character_create(rig.world, &def, NULL), "character");
    REFUSED(amble_character_get(rig.world, rig.hero, NULL), "def");
    REFUSED(amble_character_set_settings(rig.world, rig.hero, NULL), "settings");
    REFUSED(amble_collider_create(rig.world, NULL, NULL), "def");
    REFUSED(amble_collider_get(rig.world, ground, NULL), "def");
    REFUSED(amble_collider_set(rig.world, ground, NULL), "def");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_out_of_range_are_refused),
        cmocka_unit_test(every_setting_is_checked),
        cmocka_unit_test(a_character_def_is_checked),
        cmocka_unit_test(a_collider_def_is_checked),
        cmocka_unit_test(stale_ids_and_null_pointers_are_refused),
    };
    return RUN_IN_PLACINGS(tests) != 0;
}
