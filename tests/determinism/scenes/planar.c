/* Two dimensions: every shape, from the side and from above, with queries and the rectangle kit. */
#include "scene.h"

enum { LINE, BOX, CIRCLE, CAPSULE, ELLIPSE, POLYGON, CHAIN, COMPOUND, TILES, KINDS };
enum { WALKERS = 2 * KINDS, LIFT_KEY = BOX + 1 };

static amble2_vec vec2(double x, double y) { return (amble2_vec){x, y}; }

static amble2_vec random_vec2(uint64_t *seed, double extent) {
    Vec3 point = random_point(seed, extent);
    return vec2(point.x, point.y);
}

static void digest_vec2(Scene *scene, amble2_vec v) { digest_vector(scene, vec3(v.x, v.y, 0)); }

static amble_shape_id make_tiles(Scene *scene) {
    amble_world *world = scene->world;
    amble2_tiles_def def = amble2_tiles_defaults();
    def.cell = vec2(0.5, 0.25);
    amble_shape_id map;
    CALL(scene, amble2_shape_tiles(world, &def, &map));

    const amble2_vec corners[] = {{0, 0}, {1, 0}, {1, 1}};
    amble2_material_def slope = amble2_material_defaults();
    slope.polygon = corners;
    slope.polygon_count = 3;
    CALL(scene, amble2_tiles_define(world, map, 2, &slope));
    const uint16_t rows[] = {2, 1, 1, 1, 0, 2, 1, 0};
    CALL(scene, amble2_tiles_write(world, map, (amble2_tile){-2, 0}, (amble2_tile){1, 1}, rows));
    CALL(scene, amble2_tiles_fill(world, map, (amble2_tile){4, -1}, (amble2_tile){5, 40}, 1));
    CALL(scene, amble2_tiles_set(world, map, (amble2_tile){0, 11}, 1));
    return map;
}

static void make_shapes(Scene *scene, amble_shape_id *shapes) {
    amble_world *world = scene->world;
    const amble2_vec points[] = {{-1.5, -0.1}, {-0.5, 0.4}, {0, 0.2}, {0.6, 0.9}, {1.2, -0.1}};
    amble2_chain_def chain = amble2_chain_defaults();
    chain.points = points;
    chain.count = 5;
    CALL(scene, amble2_shape_line(world, vec2(0, 1), 0, &shapes[LINE]));
    CALL(scene, amble2_shape_box(world, vec2(1, 0.2), &shapes[BOX]));
    CALL(scene, amble2_shape_circle(world, 0.6, &shapes[CIRCLE]));
    CALL(scene, amble2_shape_capsule(world, 0.3, 1.4, &shapes[CAPSULE]));
    CALL(scene, amble2_shape_ellipse(world, vec2(1.3, 0.5), &shapes[ELLIPSE]));
    CALL(scene, amble2_shape_polygon(world, points, 5, &shapes[POLYGON]));
    CALL(scene, amble2_shape_chain(world, &chain, &shapes[CHAIN]));
    const amble2_child children[] = {{shapes[BOX], {{0, 0}, 0.3}}, {shapes[CIRCLE], {{1, 0}, 0}}};
    CALL(scene, amble2_shape_compound(world, children, 2, &shapes[COMPOUND]));
    shapes[TILES] = make_tiles(scene);
}

static void build(Scene *scene, amble2_command *commands) {
    amble_shape_id shapes[KINDS];
    make_shapes(scene, shapes);
    uint32_t order[WALKERS];
    scene_order(scene, order, KINDS);
    for (uint32_t i = 0; i < KINDS; i++) {
        amble2_collider_def def = amble2_collider_defaults();
        def.shape = shapes[order[i]];
        def.pose = (amble2_pose){{5.0 * order[i], 0}, order[i] == LINE ? 0 : 0.05};
        def.key = order[i] + 1;
        CALL(scene, amble2_collider_create(scene->world, &def, NULL));
        scene->coverage.colliders |= (uint64_t)1 << def.key;
    }
    scene_order(scene, order, WALKERS);
    for (uint32_t i = 0; i < WALKERS; i++) {
        uint32_t walker = order[i];
        amble2_character_def def = amble2_character_defaults();
        def.top_down = walker >= KINDS;
        if (def.top_down) def.settings = amble2_settings_top_down();
        def.settings.shape = (amble_body_shape)(walker % 2);
        def.position = vec2(5.0 * (walker % KINDS) - 2, 0.6);
        def.key = walker + 1;
        commands[walker] = (amble2_command){.input.wish = {1, -0.2}};
        CALL(scene, amble2_character_create(scene->world, &def, &commands[walker].character));
    }
}

static void digest_planar_walk(Scene *scene, const amble2_walk_result *walk) {
    digest_vec2(scene, walk->move.position);
    digest_vec2(scene, walk->move.ground.normal);
    digest_vec2(scene, walk->velocity);
    digest_bits(scene, walk->move.grounded | walk->move.wall << 1 | walk->move.ceiling << 2);
    for (uint32_t i = 0; i < walk->move.contact_count; i++) {
        amble2_contact contact = amble2_result_contact(&walk->move, i);
        digest_owner(scene, &contact.surface.owner);
        digest_vec2(scene, contact.point);
        digest_vec2(scene, contact.normal);
    }
    digest_events(scene, walk->move.events, walk->move.event_count);
}

static void ask_near(Scene *scene, amble2_vec site, uint64_t *seed) {
    amble2_area area = amble2_area_box((amble2_pose){{site.x, 3}, site.y}, vec2(0.3, 0.2));
    amble2_vec way = vec2(random_between(seed, -2, 2), -4);
    amble2_hit items[3] = {0};
    amble2_hits hits = {items + 1, 2, 0};
    CALL(scene, amble2_closest_point(scene->world, site, 3, NULL, &items[0]));
    CALL(scene, amble2_cast_all(scene->world, &area, way, NULL, &hits));
    for (int i = 0; i < 3; i++) {
        digest_number(scene, items[i].distance);
        digest_vec2(scene, items[i].normal);
    }
}

static void slide_a_rectangle(Scene *scene, uint64_t *seed) {
    amble2_rect walls[6];
    for (int i = 0; i < 6; i++) walls[i] = (amble2_rect){random_vec2(seed, 3), {1.3, 0.9}};
    amble2_rect body = {random_vec2(seed, 2), {0.7, 1.1}};
    amble2_vec way = random_vec2(seed, 4);
    amble2_slide_result slide;
    CALL(scene, amble2_rect_slide_safe(body, way, walls, 6, &slide));
    digest_vec2(scene, slide.corner);
}

void play_planar(Scene *scene) {
    amble_world *world = scene->world;
    amble2_command commands[WALKERS];
    amble2_walk_result results[WALKERS];
    build(scene, commands);
    uint64_t seed = 1;
    for (int tick = 0; tick < scene->ticks; tick++) {
        amble2_pose lift = {{5, 0.5 * amble_sin(0.08 * tick)}, 0.05 * amble_cos(0.1 * tick)};
        CALL(scene, amble2_collider_move(world, amble_collider_find(world, LIFT_KEY), lift));
        CALL(scene, amble_world_advance(world, SCENE_DT));
        if (tick > 20) {
            amble2_input *input = &commands[tick % WALKERS].input;
            input->wish = random_vec2(&seed, 1);
            input->jump = tick % 4 == 0;
        }
        /* The first walks alone, and the others as a crowd. */
        CALL(scene,
             amble2_walk(world, commands[0].character, &commands[0].input, SCENE_DT, results));
        CALL(scene, amble2_crowd_step(world, commands + 1, WALKERS - 1, SCENE_DT,
                                      scene->variation.jobs, results + 1));
        for (int i = 0; i < WALKERS; i++) digest_planar_walk(scene, &results[i]);
        ask_near(scene, results[tick % WALKERS].move.position, &seed);
        slide_a_rectangle(scene, &seed);
    }
}
