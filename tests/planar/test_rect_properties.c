/* The rectangle kit on random rectangles. Most lie on a lattice, so that many touch, swallow each
 * other or have no size; tenths make the lattice's sums round. */
#include "support/check.h"

enum { WALLS = 10, SCENES = 6000, MOVES = 6, PATH_SAMPLES = 16 };

typedef struct Scene {
    uint64_t seed;
    double unit, origin;
    double rounding; /* of a coordinate there, many times over */
    amble2_rect walls[WALLS], body;
} Scene;

static double draw_number(Scene *scene, double low, double high) {
    double number = random_between(&scene->seed, low, high);
    return scene->unit * (random_bits(&scene->seed) % 8 ? floor(number) : number);
}

static amble2_vec draw_pair(Scene *scene, double low, double high) {
    double x = draw_number(scene, low, high);
    return (amble2_vec){x, draw_number(scene, low, high)};
}

static amble2_rect moved(amble2_rect rect, amble2_vec by, double share) {
    return (amble2_rect){{rect.corner.x + by.x * share, rect.corner.y + by.y * share}, rect.size};
}

static amble2_rect draw_rect(Scene *scene, double largest) {
    amble2_rect rect = {.corner = draw_pair(scene, -8, 8)};
    rect.size = draw_pair(scene, 0, largest);
    return moved(rect, (amble2_vec){scene->origin, -scene->origin}, 1);
}

static Scene draw_scene(uint64_t number) {
    static const double units[] = {1, 0.1, 16, 1e-3 / 3}, origins[] = {0, 0, 12345.678};
    Scene scene = {.seed = number, .unit = units[number % 4], .origin = origins[number % 3]};
    scene.rounding = 1e-13 * (100 * scene.unit + scene.origin);
    for (int i = 0; i < WALLS; i++) scene.walls[i] = draw_rect(&scene, 7);
    scene.body = draw_rect(&scene, 4);
    return scene;
}

/* Above zero only if they overlap. */
static double depth_in(amble2_rect a, amble2_rect b) {
    double in_x = min_of(a.corner.x + a.size.x - b.corner.x, b.corner.x + b.size.x - a.corner.x);
    double in_y = min_of(a.corner.y + a.size.y - b.corner.y, b.corner.y + b.size.y - a.corner.y);
    return min_of(in_x, in_y);
}

static amble2_vec between(amble2_rect from, amble2_rect to) {
    return (amble2_vec){to.corner.x - from.corner.x, to.corner.y - from.corner.y};
}

/* The depth along a line is concave, so a search by thirds finds its greatest. */
static double deepest_on_the_way(amble2_rect from, amble2_vec by, amble2_rect wall) {
    double low = 0, high = 1;
    for (int i = 0; i < PATH_SAMPLES; i++) {
        double first = low + (high - low) / 3, second = high - (high - low) / 3;
        if (depth_in(moved(from, by, first), wall) < depth_in(moved(from, by, second), wall))
            low = first;
        else
            high = second;
    }
    return depth_in(moved(from, by, (low + high) / 2), wall);
}

TEST(a_sweep_is_clear_until_its_hit_and_touches_there) {
    int hits = 0;
    for (uint64_t number = 0; number < SCENES; number++) {
        Scene scene = draw_scene(number);
        for (int i = 0; i < WALLS; i++) {
            amble2_vec by = draw_pair(&scene, -12, 13);
            amble2_rect_hit hit;
            assert_ok(amble2_rect_sweep(scene.body, by, scene.walls[i], &hit));
            if (depth_in(scene.body, scene.walls[i]) > 0) {
                assert_false(hit.hit);
                continue;
            }
            double time = hit.hit ? hit.time : 1;
            assert_true(time >= 0 && time <= 1);
            assert_true(deepest_on_the_way(scene.body, (amble2_vec){by.x * time, by.y * time},
                                           scene.walls[i]) <= scene.rounding);
            if (!hit.hit) continue;
            hits++;
            assert_near(depth_in(moved(scene.body, by, time), scene.walls[i]), 0, scene.rounding);
            assert_true(hit.normal.x * by.x + hit.normal.y * by.y < 0);
        }
    }
    assert_true(hits > SCENES / 2);
}

TEST(a_penetration_separates_by_exactly_the_depth) {
    for (uint64_t number = 0; number < SCENES; number++) {
        Scene scene = draw_scene(number);
        for (int i = 0; i < WALLS; i++) {
            amble2_vec push;
            assert_ok(amble2_rect_penetration(scene.body, scene.walls[i], &push));
            double depth = depth_in(scene.body, scene.walls[i]);
            assert_true(push.x == 0 || push.y == 0);
            assert_near(fabs(push.x + push.y), max_of(depth, 0), depth > 0 ? scene.rounding : 0);
            assert_true(depth_in(moved(scene.body, push, 1), scene.walls[i]) <= 0);
        }
    }
}

/* A slide runs straight until one axis is spent, and then along the other. */
static amble2_rect bend_of(amble2_rect from, amble2_rect to, amble2_vec by) {
    amble2_vec gone = between(from, to);
    return moved(from, by, min_of(by.x != 0 ? gone.x / by.x : 1, by.y != 0 ? gone.y / by.y : 1));
}

static void check_slide(const Scene *scene, amble2_rect from, amble2_vec by,
                        const amble2_slide_result *result, double slack) {
    amble2_rect to = {result->corner, from.size}, bend = bend_of(from, to, by);
    amble2_vec gone = between(from, to);
    assert_near(gone.x, by.x / 2, fabs(by.x) / 2 + scene->rounding);
    assert_near(gone.y, by.y / 2, fabs(by.y) / 2 + scene->rounding);
    if (result->wall_x == AMBLE2_NO_WALL) assert_near(gone.x, by.x, slack + scene->rounding);
    if (result->wall_y == AMBLE2_NO_WALL) assert_near(gone.y, by.y, slack + scene->rounding);

    bool overlap = false;
    double allowed = 100 * (slack + scene->rounding); /* the bend is known less well */
    for (int i = 0; i < WALLS; i++) {
        amble2_rect wall = scene->walls[i];
        overlap |= depth_in(to, wall) > 0;
        if (depth_in(from, wall) > 0) continue;
        assert_true(depth_in(to, wall) <= 0);
        assert_true(deepest_on_the_way(from, between(from, bend), wall) <= allowed);
        assert_true(deepest_on_the_way(bend, between(bend, to), wall) <= allowed);
    }
    assert_int_equal(result->overlap, overlap);
}

TEST(a_slide_never_tunnels_and_reports_every_overlap) {
    for (uint64_t number = 0; number < SCENES / 2; number++) {
        Scene scene = draw_scene(number);
        for (int move = 0; move < MOVES; move++) {
            amble2_vec by = draw_pair(&scene, -9, 10);
            amble2_slide_result result;
            assert_ok(amble2_rect_slide(scene.body, by, scene.walls, WALLS, &result));
            check_slide(&scene, scene.body, by, &result, 0);
            scene.body.corner = result.corner;
        }
    }
}

TEST(a_safe_slide_gets_clear_or_says_so) {
    int pushed = 0, stuck = 0;
    for (uint64_t number = 0; number < SCENES; number++) {
        Scene scene = draw_scene(number);
        amble2_vec by = draw_pair(&scene, -9, 10);
        amble2_slide_result freed, result;
        assert_ok(
            amble2_rect_slide_safe(scene.body, (amble2_vec){0, 0}, scene.walls, WALLS, &freed));
        assert_ok(amble2_rect_slide_safe(scene.body, by, scene.walls, WALLS, &result));
        check_slide(&scene, (amble2_rect){freed.corner, scene.body.size}, by, &result,
                    4 * scene.unit / 65536);
        bool was_pushed = freed.pushed.x != 0 || freed.pushed.y != 0;
        assert_false(was_pushed && freed.overlap);
        pushed += was_pushed;
        stuck += freed.overlap;
    }
    assert_true(pushed > SCENES / 4 && stuck < pushed / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_is_clear_until_its_hit_and_touches_there),
        cmocka_unit_test(a_penetration_separates_by_exactly_the_depth),
        cmocka_unit_test(a_slide_never_tunnels_and_reports_every_overlap),
        cmocka_unit_test(a_safe_slide_gets_clear_or_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
