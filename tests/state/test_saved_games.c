/* A character that is restored, in this world or a rebuilt one, is where and as it was saved. */
#include "character/character.h"
#include "support/ledger.h"
#include "support/scenery.h"

static unsigned char save[4096];
static size_t save_size;

static amble_collider_id add_island(double x) {
    return add_block(vec3(x - 5, -1, -5), vec3(x + 5, 0, 5));
}

/* On the first of two islands, after the world has run for a while. */
static void save_game(void) {
    begin("the saved world");
    rig.next.material = 7;
    add_island(0);
    add_island(300);
    stand_on(vec3(1, 0, 2));
    idle(20);
    assert_ok(amble_character_save(rig.world, rig.hero, save, sizeof save, &save_size));
}

static void load_game(int ticks_before) {
    spawn(vec3(0, 50, 0));
    for (int i = 0; i < ticks_before; i++) advance();
    assert_ok(amble_character_restore(rig.world, rig.hero, save, save_size));
}

static void expect_to_stay(void) {
    idle(5);
    expect_always(each->grounded && v_distance(each->at, vec3(1, SKIN, 2)) < 1e-6);
    expect_vector(tick(-1)->world_velocity, STILL, EXACT);
}

#define FOR_EACH_AGE(age) FOR_EACH (age, 0, 20, 21, 22, 100)

TEST(it_stays_in_a_world_made_in_another_order) {
    FOR_EACH_AGE(age) {
        save_game();
        begin("%g ticks old", age);
        add_island(300);
        add_island(0);
        load_game((int)age);
        expect_to_stay();
    }
}

TEST(it_stays_on_a_floor_that_was_patched) {
    FOR_EACH_AGE(age) {
        save_game();
        begin("%g ticks old", age);
        add_block(vec3(-5, -3, -5), vec3(45, 0, 9));
        load_game((int)age);
        expect_to_stay();
    }
}

TEST(it_stays_where_its_key_now_names_a_lift) {
    FOR_EACH_AGE(age) FOR_EACH (x, 12, 300) {
        save_game();
        begin("%g ticks old, a lift at %g", age, x);
        drive(add_island(x), vec3(0, 2, 0), STILL);
        add_island(0);
        load_game((int)age);
        expect_to_stay();
    }
}

TEST(a_restored_character_knows_the_whole_of_its_ground) {
    for (int restored = 0; restored < 2; restored++) {
        begin("restored: %d", restored);
        amble_shape_id grid = add_grid(amble_pose_at(STILL));
        fill_cells(grid, (amble_cell){0, -1, 0}, (amble_cell){4, 0, 4}, 9);
        fill_cells(grid, (amble_cell){0, 0, 0}, (amble_cell){5, 1, 5}, 0);
        if (!restored) {
            stand_on(vec3(1.5, 0, 2.5));
            assert_ok(amble_character_save(rig.world, rig.hero, save, sizeof save, &save_size));
        } else {
            load_game(0);
        }
        amble_walk_result now;
        assert_ok(amble_character_inspect(rig.world, rig.hero, &now));
        const amble_surface *ground = &now.move.ground.surface;
        expect(now.move.grounded && ground->material == 9 && ground->owner.collider.index);
        expect(ground->cell.x == 1 && ground->cell.y == -1 && ground->cell.z == 2);
        expect_vector(direction_from_world(now.move.ground.normal), UP, EXACT);
    }
}

TEST(a_state_brings_its_up_back) {
    spawn(STILL);
    amble_state state;
    assert_ok(amble_character_get_state(rig.world, rig.hero, &state));
    assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(EAST)));
    idle(10);
    assert_ok(amble_character_set_state(rig.world, rig.hero, &state));
    idle(30);
    expect_at(0, -3, 0, 1e-6);
}

TEST(a_walkers_setting_costs_no_memory_and_no_gathering) {
    static Ledger ledger;
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    begin_with(amble_world_create, &def);
    add_cubes(ONE_MESH);
    stand_on(STILL);
    idle(5);
    Character *hero;
    assert_ok(am_character_lookup(rig.world, rig.hero, &hero));
    size_t requests = ledger.requests;
    Known known = hero->known;
    FOR_EACH (speed, 1, 2, 3) {
        rig.settings.walk_speed = rig.settings.jump_speed = speed;
        rig.settings.accel_ground = rig.settings.gravity = 10 * speed;
        apply_settings();
        expect(hero->near.valid && hero->known.clear == known.clear &&
               hero->known.resting == known.resting);
        idle(1);
    }
    expect(ledger.requests == requests);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_in_a_world_made_in_another_order),
        cmocka_unit_test(it_stays_on_a_floor_that_was_patched),
        cmocka_unit_test(it_stays_where_its_key_now_names_a_lift),
        cmocka_unit_test(a_restored_character_knows_the_whole_of_its_ground),
        DEFAULT_TEST(a_state_brings_its_up_back),
        cmocka_unit_test(a_walkers_setting_costs_no_memory_and_no_gathering),
    };
    return RUN_IN_EVERY_WAY(tests);
}
