/* Random walks among random 2D shapes, judged by plain 2D geometry on their outlines. */
#include "outlines.h"

enum { SCENES = 120, TICKS = 150 };

static void build_scene(Scene *scene, int number) {
    begin_2d();
    *scene = (Scene){.seed = (uint64_t)number, .unit = number % 3 ? 1 : 32};
    double side = 8 * scene->unit;
    const amble2_vec room[] = {
        {-side, -side}, {side, -side}, {side, side}, {-side, side}, {-side, -side}};
    add_chain(room, COUNT(room));
    note_outline(scene, (amble2_pose){0}, room, 4, 4);
    for (int i = 0; i < OBSTACLES; i++) add_obstacle(scene, i % OBSTACLE_KINDS);

    amble2_character_def hero = amble2_character_defaults();
    hero.top_down = number & 2;
    if (hero.top_down) hero.settings = amble2_settings_top_down();
    hero.settings = amble_settings_scaled(hero.settings, scene->unit);
    hero.settings.shape = number & 1 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    hero.settings.solver = number % 5 ? AMBLE_SOLVER_SWEPT : AMBLE_SOLVER_DISCRETE;
    if (number & 4) hero.up = xy(random_between(&scene->seed, -2, 2), -1);
    add_hero(hero);
}

TEST(a_body_that_starts_clear_stays_clear_and_in_the_room) {
    int touches = 0;
    for (int number = 0; number < SCENES; number++) {
        Scene scene;
        build_scene(&scene, number);
        amble2_vec step = {0, 0};
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 15 == 0) {
                double reach = tick % 45 ? 0.4 : 6;
                step.x = draw_length(&scene, -reach, reach);
                step.y = draw_length(&scene, -reach, reach);
            }
            amble2_move_result result = move_by(step);
            amble2_area body;
            assert_ok(amble2_character_area(rig.world, rig.hero, &body));
            double gap = clearance(&scene, body) / scene.unit;
            if (gap < SKIN / 2 || result.overlap)
                fail_msg("scene %d, tick %d: a gap of %g", number, tick, gap);
            assert_true(max_of(fabs(result.position.x), fabs(result.position.y)) < 8 * scene.unit);
            touches += gap < 2 * SKIN;
        }
    }
    assert_true(touches > SCENES * TICKS / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_that_starts_clear_stays_clear_and_in_the_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
