#include <string.h>

#include "support/placing.h"

enum { MOST_LINES = 4000 };

typedef struct Canvas {
    Vec3 ends[2 * MOST_LINES];
    uint32_t colours[MOST_LINES];
    size_t lines;
    char text[200];
} Canvas;

static Canvas canvas;

static void add_line(void *context, Vec3 from, Vec3 to, uint32_t colour) {
    assert_ptr_equal(context, &canvas);
    assert_true(canvas.lines < MOST_LINES);
    canvas.ends[2 * canvas.lines] = from;
    canvas.ends[2 * canvas.lines + 1] = to;
    canvas.colours[canvas.lines++] = colour;
}

static void add_text(void *context, Vec3 at, const char *text) {
    (void)context;
    assert_true(at.y > 1.8);
    memcpy(canvas.text, text, strlen(text) + 1);
}

static amble_draw blank_canvas(void) {
    canvas.lines = 0;
    amble_draw draw = amble_draw_defaults();
    draw.line = add_line;
    draw.text = add_text;
    draw.context = &canvas;
    return draw;
}

/* Every line ends on a surface. Returns how many there are. */
static size_t draw_on_surfaces(const amble_world *world, double tolerance) {
    amble_draw draw = blank_canvas();
    assert_ok(amble_draw_world(world, aabb_about(vec3(1, 2, 0), v_all(9)), &draw));
    for (size_t i = 0; i < 2 * canvas.lines; i += 3) {
        amble_hit hit;
        assert_ok(amble_closest_point(world, canvas.ends[i], 1, NULL, &hit));
        assert_true(hit.hit);
        assert_near(hit.distance, 0, tolerance);
    }
    return canvas.lines;
}

TEST(a_wireframe_lies_on_its_solid_and_spans_it) {
    uint64_t seed = 6;
    for (int kind = 0; kind < SOLID_KINDS; kind++) {
        amble_world *world = scenery_world();
        Solid solid = random_solid(&seed, (SolidKind)kind, 1);
        scenery_solid(world, &solid);
        assert_true(draw_on_surfaces(world, 1e-9) > 0);
        for (int i = 0; i < 20; i++) {
            Vec3 direction = random_direction(&seed);
            double most = -INFINITY;
            for (size_t end = 0; end < 2 * canvas.lines; end++)
                most = fmax(most, v_dot(canvas.ends[end], direction));
            assert_near(most, solid_extent(&solid, direction), kind >= SOLID_HULL ? 1e-9 : 0.4);
        }
        amble_world_destroy(world);
    }
}

static double ball(void *context, Vec3 point) {
    (void)context;
    return v_length(point) - 2;
}

TEST(planes_and_fields_are_drawn_too) {
    for (int kind = 0; kind < 3; kind++) {
        amble_world *world = scenery_world();
        amble_sdf_def def = amble_sdf_defaults();
        def.distance = ball;
        def.bounds = aabb_about(v_all(0), v_all(2));
        amble_shape_id shape;
        if (kind == 0) assert_ok(amble_shape_plane(world, vec3(0, 1, 0), 1, &shape));
        if (kind == 1) assert_ok(amble_shape_torus(world, 2, 0.5, &shape));
        if (kind == 2) assert_ok(amble_shape_sdf(world, &def, &shape));
        scenery_place(world, shape,
                      (amble_pose){{1, 0, 2}, amble_quat_from_axis_angle(v_all(1), 0.4)});
        assert_true(draw_on_surfaces(world, kind == 2 ? 0.01 : 1e-9) >= 24);
        amble_world_destroy(world);
    }
}

TEST(only_what_reaches_into_the_box_is_drawn_in_the_colour_of_its_role) {
    amble_world *world = scenery_world();
    scenery_block(world, v_all(0), v_all(1), AMBLE_ROLE_SOLID);
    scenery_block(world, v_all(1), v_all(5), AMBLE_ROLE_WATER);
    scenery_block(world, v_all(2.01), v_all(3), AMBLE_ROLE_SOLID);
    amble_draw draw = blank_canvas();
    assert_ok(amble_draw_world(world, (Aabb){v_all(0), v_all(2)}, &draw));
    assert_int_equal(canvas.lines, 24);
    assert_int_not_equal(canvas.colours[0], canvas.colours[12]);
    draw.line = NULL;
    assert_fails(amble_draw_world(world, aabb_endless(), &draw), AMBLE_ERROR_INVALID, "line");
    amble_world_destroy(world);
}

static bool has_line(Vec3 from, Vec3 to) {
    for (const Vec3 *end = canvas.ends; end < canvas.ends + 2 * canvas.lines; end += 2) {
        if (v_distance(end[0], from) + v_distance(end[1], to) < 1e-9) return true;
    }
    return false;
}

TEST(a_character_shows_its_contacts_floor_and_state) {
    amble_world *world = scenery_world();
    scenery_block(world, vec3(-5, -1, -5), vec3(5, 0, 5), AMBLE_ROLE_SOLID);
    amble_character_def def = amble_character_defaults();
    def.position = vec3(0, 3, 0);
    amble_character_id character;
    assert_ok(amble_character_create(world, &def, &character));
    amble_draw draw = blank_canvas();
    assert_ok(amble_draw_character(world, character, &draw));
    assert_string_equal(canvas.text, "airborne");
    assert_true(has_line(vec3(0, 3, 0), v_all(0)));
    size_t in_the_air = canvas.lines;

    assert_ok(amble_move(world, character, vec3(0, -5, 0), 0.1, NULL));
    draw = blank_canvas();
    assert_ok(amble_draw_character(world, character, &draw));
    assert_string_equal(canvas.text, "grounded");
    assert_true(has_line(v_all(0), vec3(0, 0.3, 0)));
    assert_int_equal(canvas.lines, in_the_air + 3);
    amble_world_destroy(world);
}

TEST(a_character_shows_its_facing_and_what_is_left_of_a_move) {
    amble_world *world = scenery_world();
    scenery_block(world, vec3(-5, -5, 0.31), vec3(5, 0.9, 5), AMBLE_ROLE_SOLID);
    amble_character_def def = amble_character_defaults();
    def.settings = amble_settings_action();
    amble_character_id character;
    assert_ok(amble_character_create(world, &def, &character));
    assert_ok(amble_walk(world, character, &(amble_input){.dash = true}, 0.05, NULL));
    amble_draw draw = blank_canvas();
    assert_ok(amble_draw_character(world, character, &draw));
    assert_string_equal(canvas.text, "airborne, dashing");
    assert_true(has_line(vec3(1, 0.9, 0), vec3(1.6, 0.9, 0)));
    assert_true(has_line(vec3(1, 0.9, 0), vec3(3, 0.9, 0)));

    assert_ok(amble_character_teleport(world, character, v_all(0)));
    assert_ok(amble_walk(world, character, &(amble_input){.wish = {0, 0, 1}}, 0.05, NULL));
    draw = blank_canvas();
    assert_ok(amble_draw_character(world, character, &draw));
    assert_string_equal(canvas.text, "airborne, mantling");
    assert_true(has_line(vec3(0, 0.25, 0), vec3(0, 0.91, 0)));
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wireframe_lies_on_its_solid_and_spans_it),
        cmocka_unit_test(planes_and_fields_are_drawn_too),
        cmocka_unit_test(only_what_reaches_into_the_box_is_drawn_in_the_colour_of_its_role),
        cmocka_unit_test(a_character_shows_its_contacts_floor_and_state),
        cmocka_unit_test(a_character_shows_its_facing_and_what_is_left_of_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
