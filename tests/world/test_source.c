/* A world served through a source, against the same world made of colliders. */
#include <string.h>

#include "support/check.h"
#include "support/ledger.h"

enum { BODIES = 40, FLOOR_SIDE = 8, TRIANGLES = 2 * FLOOR_SIDE * FLOOR_SIDE, HULL_POINTS = 9 };
#define DT (1.0 / 60)

/* Body 0 is a bumpy floor of triangles, and each other one is a convex piece. */
typedef struct Host {
    amble_source_body bodies[BODIES];
    amble_source_convex convexes[BODIES];
    Vec3 velocities[BODIES], spins[BODIES];
    Vec3 hulls[BODIES][HULL_POINTS];
    Vec3 corners[TRIANGLES][3];
    int count;
} Host;

typedef struct Copy {
    amble_world *world;
    amble_collider_id colliders[BODIES], source;
    amble_character_id character;
    uint64_t shuffle; /* above 0: the source mixes its order, and repeats itself */
    int gathers;
    bool moves; /* it is driven by amble_move, at 3 m/s, and not by amble_walk */
    amble_walk_result result;
} Copy;

static Host host;

static Vec3 floor_point(int i, int k) {
    return vec3(4.0 * i - 16, 0.2 * ((i * 7 + k * 3) % 4) - 0.6, 4.0 * k - 16);
}

static amble_source_body *add_body(amble_convex_kind kind, Vec3 position, Vec3 half) {
    int i = host.count++;
    host.bodies[i] = amble_source_body_defaults();
    host.bodies[i].id = 100 + (uint64_t)i;
    host.bodies[i].user = &host.bodies[i];
    host.bodies[i].pose.position = position;
    amble_source_convex *convex = &host.convexes[i];
    *convex = amble_source_convex_defaults();
    convex->kind = kind;
    convex->material = (uint16_t)i;
    convex->half = half;
    convex->radius = kind == AMBLE_CONVEX_HULL ? 0 : half.x;
    convex->height = 2 * half.y;
    convex->points = (amble_points){host.hulls[i], HULL_POINTS, 0, AMBLE_DOUBLE};
    return &host.bodies[i];
}

static void start_host(void) {
    memset(&host, 0, sizeof host);
    add_body(AMBLE_CONVEX_BOX, v_all(0), v_all(0));
    for (int t = 0; t < TRIANGLES; t++) {
        int i = t / 2 % FLOOR_SIDE, k = t / 2 / FLOOR_SIDE;
        host.corners[t][0] = floor_point(i, k);
        host.corners[t][1] = floor_point(i + t % 2, k + 1 - t % 2);
        host.corners[t][2] = floor_point(i + 1, k + 1);
    }
}

static void scatter_bodies(uint64_t *seed, bool moving) {
    start_host();
    while (host.count < BODIES) {
        int i = host.count;
        Vec3 position = v_mul(random_point(seed, 9), vec3(1, 0.05, 1));
        Vec3 half = v_add(v_all(0.7), random_point(seed, 0.4));
        add_body((amble_convex_kind)(i % 6), position, half)->pose.rotation = random_rotation(seed);
        for (int p = 0; p < HULL_POINTS; p++) host.hulls[i][p] = random_point(seed, 1);
        if (i % 7 == 0) host.bodies[i].role = AMBLE_ROLE_SENSOR;
        if (!moving || i % 5 > 1) continue;
        host.velocities[i] = v_mul(random_point(seed, 1), vec3(1, 0.1, 1));
        host.spins[i] = random_point(seed, 1);
    }
}

static void hand_over_body(amble_sink *sink, int i, int first_triangle) {
    if (!amble_sink_body(sink, &host.bodies[i])) return;
    if (i > 0) amble_sink_convex(sink, &host.convexes[i]);
    for (int n = 0; i == 0 && n < TRIANGLES; n++) {
        int t = (n + first_triangle) % TRIANGLES;
        amble_sink_triangle(sink, (uint32_t)t, host.corners[t], 0);
    }
}

static void gather_everything(void *context, amble_aabb box, amble_sink *sink) {
    (void)box;
    Copy *copy = context;
    copy->gathers++;
    for (int n = 0; copy->shuffle && n < host.count; n++) {
        int bits = (int)(random_bits(&copy->shuffle) >> 40);
        hand_over_body(sink, bits % host.count, bits % TRIANGLES);
    }
    for (int n = 0; n < host.count; n++)
        hand_over_body(sink, copy->shuffle ? host.count - 1 - n : n, 0);
}

static amble_status make_shape(amble_world *world, int i, amble_shape_id *shape) {
    const amble_source_convex *c = &host.convexes[i];
    if (i == 0) {
        amble_mesh_def mesh = amble_mesh_defaults();
        mesh.vertices = (amble_points){host.corners, 3 * TRIANGLES, 0, AMBLE_DOUBLE};
        mesh.triangle_count = TRIANGLES;
        return amble_shape_mesh(world, &mesh, shape);
    }
    switch (c->kind) {
    case AMBLE_CONVEX_BOX: return amble_shape_box(world, c->half, shape);
    case AMBLE_CONVEX_SPHERE: return amble_shape_sphere(world, c->radius, shape);
    case AMBLE_CONVEX_CAPSULE: return amble_shape_capsule(world, c->radius, c->height, shape);
    case AMBLE_CONVEX_CYLINDER: return amble_shape_cylinder(world, c->radius, c->height, shape);
    case AMBLE_CONVEX_CONE: return amble_shape_cone(world, c->radius, c->height, shape);
    default: return amble_shape_hull(world, &c->points, shape);
    }
}

static void add_character(Copy *copy, Vec3 position, amble_body_shape shape) {
    amble_character_def def = amble_character_defaults();
    def.position = position;
    def.settings.shape = shape;
    assert_ok(amble_character_create(copy->world, &def, &copy->character));
}

static void make_colliders(Copy *copy) {
    assert_ok(amble_world_create(NULL, &copy->world));
    for (int i = 0; i < host.count; i++) {
        amble_collider_def def = amble_collider_defaults();
        assert_ok(make_shape(copy->world, i, &def.shape));
        def.pose = host.bodies[i].pose;
        def.role = host.bodies[i].role;
        def.user = host.bodies[i].user;
        def.material = (uint16_t)i;
        assert_ok(amble_collider_create(copy->world, &def, &copy->colliders[i]));
    }
}

static void make_source(Copy *copy, void (*gather)(void *, amble_aabb, amble_sink *)) {
    if (!copy->world) assert_ok(amble_world_create(NULL, &copy->world));
    amble_source_def def = amble_source_defaults();
    def.gather = gather;
    def.context = copy;
    assert_ok(amble_source_create(copy->world, &def, &copy->source));
}

static void step_host(void) {
    for (int i = 0; i < host.count; i++) {
        amble_source_body *body = &host.bodies[i];
        body->previous_pose = body->pose;
        body->moving = !v_is_zero(host.velocities[i]) || !v_is_zero(host.spins[i]);
        if (!body->moving) continue;
        body->pose.position = v_along(body->pose.position, host.velocities[i], DT);
        body->pose.rotation = amble_quat_integrate(body->pose.rotation, host.spins[i], DT);
    }
}

static void advance(Copy *copy) {
    for (int i = 0; i < host.count; i++) {
        const amble_source_body *body = &host.bodies[i];
        if (!body->moving) continue;
        Aabb box = aabb_about(body->pose.position, v_all(4));
        assert_ok(copy->source.index
                      ? amble_source_changed(copy->world, copy->source, box)
                      : amble_collider_move(copy->world, copy->colliders[i], body->pose));
    }
    assert_ok(amble_world_advance(copy->world, DT));
}

static void tick(Copy *copy, amble_input input) {
    advance(copy);
    Vec3 step = v_scale(v_direction(vec3(input.wish.x, 0, input.wish.z)), 3 * DT);
    step.y = -3 * DT;
    assert_ok(copy->moves ? amble_move(copy->world, copy->character, step, DT, &copy->result.move)
                          : amble_walk(copy->world, copy->character, &input, DT, &copy->result));
}

static void run(Copy *copy, int ticks, Vec3 wish) {
    while (ticks-- > 0) {
        step_host();
        tick(copy, (amble_input){.wish = wish});
    }
}

static void assert_alike(const amble_move_result *got, const amble_move_result *want) {
    assert_at(got->position, want->position, 1e-6);
    assert_int_equal(got->grounded, want->grounded);
    assert_ptr_equal(got->ground.surface.owner.user, want->ground.surface.owner.user);
    assert_int_equal(got->ground.surface.material, want->ground.surface.material);
    assert_at(got->ground.normal, want->ground.normal, 1e-5);
    assert_at(got->ground.velocity, want->ground.velocity, 1e-5);
    assert_int_equal(got->event_count, want->event_count);
    for (uint32_t i = 0; i < got->event_count; i++) {
        assert_int_equal(got->events[i].kind, want->events[i].kind);
        assert_ptr_equal(got->events[i].owner.user, want->events[i].owner.user);
    }
}

TEST(it_walks_as_among_colliders_and_the_hosts_order_changes_no_bit) {
    uint32_t events = 0;
    for (uint64_t round = 0; round < 16; round++) {
        uint64_t seed = round;
        scatter_bodies(&seed, round % 4 > 1);
        Copy copies[3] = {[2].shuffle = 1};
        make_colliders(&copies[0]);
        make_source(&copies[1], gather_everything);
        make_source(&copies[2], gather_everything);
        for (int i = 0; i < 3; i++) {
            add_character(&copies[i], vec3(0, 3, 0), (amble_body_shape)(round % 2));
            copies[i].moves = round % 8 > 3;
        }
        const amble_move_result *served = &copies[1].result.move;
        amble_input input = {0};
        for (int t = 0; t < 400; t++) {
            if (t % 40 == 0) input.wish = v_sub(random_point(&seed, 8), served->position);
            input.jump = t % 90 == 0;
            step_host();
            for (int i = 0; i < 3; i++) tick(&copies[i], input);
            assert_alike(served, &copies[0].result.move);
            assert_memory_equal(&served->position, &copies[2].result.move.position, sizeof(Vec3));
            events += served->event_count;
        }
        for (int i = 0; i < 3; i++) amble_world_destroy(copies[i].world);
    }
    assert_true(events > 200);
}

/* The character stands on a platform whose top is at 5. */
static amble_source_body *stand_on_platform(Copy *copy) {
    start_host();
    amble_source_body *platform = add_body(AMBLE_CONVEX_BOX, vec3(0, 4.5, 0), vec3(2, 0.5, 2));
    make_source(copy, gather_everything);
    add_character(copy, vec3(1, 5.01, 0), AMBLE_BODY_CAPSULE);
    run(copy, 2, v_all(0));
    return platform;
}

TEST(a_rider_follows_a_body_until_it_stops_and_falls_when_it_goes) {
    Copy copy = {0};
    amble_source_body *platform = stand_on_platform(&copy);
    host.velocities[1] = vec3(0, 2, 1);
    host.spins[1] = vec3(0, AMBLE_PI / 2, 0);
    run(&copy, 60, v_all(0));
    assert_at(copy.result.move.position, vec3(0, 7.01, 0), 1e-9);
    assert_int_equal(copy.result.move.ground.surface.owner.body, platform->id);
    assert_true(AMBLE_SAME_ID(copy.result.move.ground.surface.owner.collider, copy.source));

    host.velocities[1] = host.spins[1] = v_all(0); /* stopping needs no report */
    run(&copy, 10, v_all(0));
    assert_at(copy.result.move.position, vec3(0, 7.01, 0), 1e-9);
    assert_at(copy.result.move.ground.velocity, v_all(0), 0);

    host.count = 1;
    assert_ok(amble_source_changed(copy.world, copy.source, aabb_about(vec3(0, 7, 1), v_all(3))));
    run(&copy, 90, v_all(0));
    assert_int_equal(copy.result.move.ground.surface.owner.body, host.bodies[0].id);
    assert_ok(amble_collider_destroy(copy.world, copy.source));
    run(&copy, 1, v_all(0));
    assert_false(copy.result.move.grounded);
    amble_world_destroy(copy.world);
}

TEST(a_plain_move_rides_too_also_when_it_skips_ticks) {
    for (int period = 1; period <= 6; period += 5) {
        Copy copy = {.moves = true};
        stand_on_platform(&copy);
        host.velocities[1] = vec3(0, -6, 1);
        host.spins[1] = vec3(0, AMBLE_PI, 0);
        for (int t = 1; t <= 30; t++) {
            step_host();
            if (t % period) {
                advance(&copy);
            } else {
                tick(&copy, (amble_input){.jump = false});
            }
        }
        assert_at(copy.result.move.position, vec3(0, 2.01, -0.5), 1e-9);
        amble_world_destroy(copy.world);
    }
}

static void gather_platform_if_near(void *context, amble_aabb box, amble_sink *sink) {
    (void)context;
    if (aabb_overlaps(box, aabb_about(host.bodies[1].pose.position, v_all(3))))
        hand_over_body(sink, 1, 0);
}

TEST(one_who_skips_ticks_follows_a_body_that_went_far) {
    Copy copy = {.moves = true};
    start_host();
    add_body(AMBLE_CONVEX_BOX, vec3(0, 4.5, 0), vec3(2, 0.5, 2));
    make_source(&copy, gather_platform_if_near);
    add_character(&copy, vec3(1, 5.01, 0), AMBLE_BODY_CAPSULE);
    run(&copy, 2, v_all(0));
    host.velocities[1] = vec3(30, 4, 0);
    for (int t = 1; t < 120; t++) {
        step_host();
        advance(&copy);
    }
    run(&copy, 1, v_all(0));
    assert_at(copy.result.move.position, vec3(61, 13.01, 0), 1e-9);
    assert_true(copy.result.move.grounded);
    amble_world_destroy(copy.world);
}

TEST(one_who_skips_ticks_is_left_behind_only_by_a_teleport_in_those_ticks) {
    for (int missed = 0; missed < 2; missed++) {
        Copy copy = {.moves = true};
        amble_source_body *platform = stand_on_platform(&copy);
        platform->pose.position.x += 0.5;
        platform->teleport_tick = amble_world_tick(copy.world) + 1;
        assert_ok(amble_source_changed(copy.world, copy.source, aabb_endless()));
        if (!missed) run(&copy, 1, v_all(0));
        host.velocities[1] = vec3(0, 0, missed ? 0 : 6);
        for (int t = 1; t < 5; t++) {
            step_host();
            advance(&copy);
        }
        run(&copy, 1, v_all(0));
        assert_at(copy.result.move.position, vec3(1, 5.01, missed ? 0 : 0.5), 1e-9);
        amble_world_destroy(copy.world);
    }
}

/* Whether a body that has gone out of reach is still remembered must not matter. */
TEST(ground_that_was_taken_away_leaves_the_same_bits_in_any_cache) {
    for (int step = 1; step < 40; step++) {
        Copy copies[2] = {{.moves = true}, {.moves = true}};
        for (int i = 0; i < 2; i++) {
            Copy *copy = &copies[i];
            amble_source_body *platform = stand_on_platform(copy);
            platform->surface_velocity = vec3(1, 0, 0);
            platform->pose.position.z += 2 + 0.1 * step;
            assert_ok(amble_source_changed(copy->world, copy->source, aabb_endless()));
            /* The second comes back from a run, with what lay ahead of it in its cache. */
            amble_state state;
            assert_ok(amble_character_get_state(copy->world, copy->character, &state));
            if (i) assert_ok(amble_move(copy->world, copy->character, vec3(0, 0, 0.2), 0, NULL));
            assert_ok(amble_character_set_state(copy->world, copy->character, &state));
            run(copy, 1, v_all(0));
        }
        assert_memory_equal(&copies[0].result.move.position, &copies[1].result.move.position,
                            sizeof(Vec3));
        for (int i = 0; i < 2; i++) amble_world_destroy(copies[i].world);
    }
}

TEST(a_body_of_equal_mass_takes_half_of_a_push) {
    Copy copy = {0};
    stand_on_platform(&copy);
    amble_source_body *crate = add_body(AMBLE_CONVEX_BOX, vec3(1, 6, 1.31), v_all(1));
    crate->mass = 80;
    assert_ok(amble_source_changed(copy.world, copy.source, aabb_endless()));
    amble_move_result move;
    assert_ok(amble_move(copy.world, copy.character, vec3(0, 0, 0.1), DT, &move));
    assert_int_equal(move.push_count, 1);
    assert_ptr_equal(move.pushes[0].owner.user, crate);
    assert_at(move.pushes[0].impulse, vec3(0, 0, 80 * 0.05 / DT), 1e-3);
    amble_world_destroy(copy.world);
}

TEST(the_host_is_asked_again_only_after_a_change_nearby) {
    Copy copy = {0};
    stand_on_platform(&copy);
    copy.gathers = 0;
    assert_ok(amble_source_changed(copy.world, copy.source, aabb_about(v_all(30), v_all(1))));
    run(&copy, 5, v_all(0));
    assert_int_equal(copy.gathers, 0);
    assert_ok(amble_source_changed(copy.world, copy.source, aabb_about(vec3(1, 5, 0), v_all(1))));
    run(&copy, 5, v_all(0));
    assert_true(copy.gathers > 0);
    amble_world_destroy(copy.world);
}

TEST(a_ray_names_the_body_and_piece_and_obeys_each_bodys_layer) {
    Copy copy = {0};
    amble_source_body *platform = stand_on_platform(&copy);
    platform->layer = 4;
    host.convexes[1].id = 77;
    host.convexes[1].pose.position.y = 1;
    amble_hit hit;
    assert_ok(amble_raycast(copy.world, vec3(1, 10, 0.5), vec3(0, -1e6, 0), NULL, &hit));
    assert_near(hit.distance, 4, 1e-9);
    assert_int_equal(hit.surface.owner.body, platform->id);
    assert_int_equal(hit.surface.triangle, 77);
    amble_filter filter = amble_filter_defaults();
    filter.mask = 1;
    assert_ok(amble_raycast(copy.world, vec3(1, 10, 0.5), vec3(0, -20, 0), &filter, &hit));
    assert_int_equal(hit.surface.triangle, 2 * (4 * FLOOR_SIDE + 4) + 1);
    amble_world_destroy(copy.world);
}

/* Looking for its wall gathers more of the floor, and so moves all that the host handed back. */
TEST(a_ladder_that_is_a_hosts_hull_is_climbed_from_its_edge) {
    start_host();
    add_body(AMBLE_CONVEX_HULL, vec3(2, 2, 2), v_all(0))->role = AMBLE_ROLE_LADDER;
    for (int p = 0; p < 8; p++)
        host.hulls[1][p] = vec3(p & 1 ? 0.1 : -0.1, p & 2 ? 3 : -3, p & 4 ? 0.3 : -0.3);
    add_body(AMBLE_CONVEX_BOX, vec3(2.6, 2, 2), vec3(0.5, 3, 3));
    Copy served = {0}, own = {0};
    make_source(&served, gather_everything);
    make_colliders(&own);
    Copy *copies[] = {&served, &own};
    for (size_t i = 0; i < COUNT(copies); i++) {
        add_character(copies[i], vec3(1.75, 1, 2.45), AMBLE_BODY_CAPSULE);
        run(copies[i], 10, v_unit(vec3(1, 0, -1)));
        assert_true(copies[i]->result.climbing && copies[i]->result.move.position.y > 1);
    }
    assert_at(served.result.move.position, own.result.move.position, 1e-6);
    amble_world_destroy(served.world);
    amble_world_destroy(own.world);
}

static int mistake;
static const char *const mistakes[] = {"before its pieces",
                                       "above 0",
                                       "amble_source_body_defaults",
                                       "position",
                                       "mass",
                                       "corners",
                                       "half",
                                       "radius",
                                       "at least one point",
                                       "kind",
                                       "two different bodies",
                                       "two different pieces"};

static void gather_a_mistake(void *context, amble_aabb box, amble_sink *sink) {
    (void)context, (void)box;
    amble_source_body body = amble_source_body_defaults();
    amble_source_convex convex = amble_source_convex_defaults();
    Vec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, 0, mistake == 5 ? INFINITY : 1}};
    body.id = mistake != 1;
    body.size -= mistake == 2;
    body.previous_pose.position.x = NAN;
    body.moving = mistake == 3;
    body.mass = mistake == 4 ? -1 : 0;
    if (mistake != 0) amble_sink_body(sink, &body);
    amble_sink_triangle(sink, 1, corners, 0);
    if (mistake == 6) convex.half.x = NAN;
    if (mistake == 7) convex.kind = AMBLE_CONVEX_SPHERE;
    if (mistake == 8) convex.kind = AMBLE_CONVEX_HULL;
    if (mistake == 9) convex.kind = (amble_convex_kind)6;
    body.mass = mistake == 10;
    convex.id = mistake == 11;
    amble_sink_body(sink, &body);
    assert_int_equal(amble_sink_convex(sink, &convex), mistake >= 10);
}

TEST(a_hosts_mistake_fails_the_move_with_its_cause_and_moves_nobody) {
    Copy copy = {0};
    make_source(&copy, gather_a_mistake);
    add_character(&copy, vec3(0, 0.1, 0), AMBLE_BODY_CAPSULE);
    for (mistake = 0; mistake < (int)COUNT(mistakes); mistake++) {
        assert_fails(amble_walk(copy.world, copy.character, NULL, DT, NULL), AMBLE_ERROR_INVALID,
                     mistakes[mistake]);
        amble_hit hit;
        assert_fails(amble_raycast(copy.world, vec3(0, 1, 0), vec3(0, -2, 0), NULL, &hit),
                     AMBLE_ERROR_INVALID, mistakes[mistake]);
        amble_character_def def;
        assert_ok(amble_character_get(copy.world, copy.character, &def));
        assert_at(def.position, vec3(0, 0.1, 0), 0);
    }
    assert_ok(amble_walk(copy.world, copy.character, NULL, DT, NULL));
    amble_world_destroy(copy.world);
}

TEST(a_source_is_not_moved_and_needs_a_callback_and_a_real_box) {
    Copy copy = {0};
    start_host();
    make_colliders(&copy);
    amble_source_def def = amble_source_defaults();
    assert_fails(amble_source_create(copy.world, &def, NULL), AMBLE_ERROR_INVALID, "gather");
    make_source(&copy, gather_everything);
    assert_fails(amble_collider_move(copy.world, copy.source, amble_pose_at(v_all(1))),
                 AMBLE_ERROR_INVALID, "source");
    assert_fails(amble_source_changed(copy.world, copy.source, aabb_about(v_all(NAN), v_all(1))),
                 AMBLE_ERROR_INVALID, "box");
    assert_fails(amble_source_changed(copy.world, copy.colliders[0], aabb_endless()),
                 AMBLE_ERROR_INVALID, "source");
    amble_world_destroy(copy.world);
}

TEST(a_refused_allocation_fails_the_move_and_a_warm_one_makes_none) {
    uint64_t seed = 1;
    scatter_bodies(&seed, false);
    for (size_t refuse = 1, refused = 1; refused; refuse++) {
        Ledger ledger = {0};
        amble_world_def def = amble_world_defaults();
        def.allocator = ledger_allocator(&ledger);
        Copy copy = {0};
        assert_ok(amble_world_create(&def, &copy.world));
        make_source(&copy, gather_everything);
        add_character(&copy, vec3(0, 2.5, 0), AMBLE_BODY_CAPSULE);
        ledger.refuse = ledger.requests + refuse;
        amble_status status = amble_move(copy.world, copy.character, vec3(0, -4, 0), DT, NULL);
        refused = ledger.requests >= ledger.refuse;
        if (refused) assert_fails(status, AMBLE_ERROR_NO_MEMORY, "memory");
        ledger.refuse = 0;
        size_t requests = 0;
        for (int again = 0; again < 20; again++) {
            /* By then it has given back the room that its fall took. */
            if (again == 10) requests = ledger.requests;
            assert_ok(amble_source_changed(copy.world, copy.source, aabb_endless()));
            assert_ok(amble_move(copy.world, copy.character, vec3(0, -4, 0), DT, NULL));
        }
        assert_int_equal(ledger.requests, requests);
        amble_world_destroy(copy.world);
        assert_int_equal(ledger.blocks, 0);
    }
}

TEST(after_a_restore_a_body_has_its_user_data_even_as_it_is_left) {
    static unsigned char saved[4096];
    Copy copy = {0};
    amble_source_body *platform = stand_on_platform(&copy);
    size_t size;
    assert_ok(amble_world_save(copy.world, saved, sizeof saved, &size));
    run(&copy, 120, vec3(1, 0, 0));
    assert_ok(amble_world_restore(copy.world, saved, size));
    assert_ok(amble_character_inspect(copy.world, copy.character, &copy.result));
    assert_ptr_equal(copy.result.move.ground.surface.owner.user, platform);
    assert_ok(amble_move(copy.world, copy.character, vec3(0, 50, 0), DT, &copy.result.move));
    assert_int_equal(copy.result.move.event_count, 1);
    assert_int_equal(copy.result.move.events[0].kind, AMBLE_EVENT_CONTACT_ENDED);
    assert_ptr_equal(copy.result.move.events[0].owner.user, platform);
    amble_world_destroy(copy.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_as_among_colliders_and_the_hosts_order_changes_no_bit),
        cmocka_unit_test(a_rider_follows_a_body_until_it_stops_and_falls_when_it_goes),
        cmocka_unit_test(a_plain_move_rides_too_also_when_it_skips_ticks),
        cmocka_unit_test(one_who_skips_ticks_follows_a_body_that_went_far),
        cmocka_unit_test(one_who_skips_ticks_is_left_behind_only_by_a_teleport_in_those_ticks),
        cmocka_unit_test(ground_that_was_taken_away_leaves_the_same_bits_in_any_cache),
        cmocka_unit_test(a_body_of_equal_mass_takes_half_of_a_push),
        cmocka_unit_test(the_host_is_asked_again_only_after_a_change_nearby),
        cmocka_unit_test(a_ray_names_the_body_and_piece_and_obeys_each_bodys_layer),
        cmocka_unit_test(a_ladder_that_is_a_hosts_hull_is_climbed_from_its_edge),
        cmocka_unit_test(a_hosts_mistake_fails_the_move_with_its_cause_and_moves_nobody),
        cmocka_unit_test(a_source_is_not_moved_and_needs_a_callback_and_a_real_box),
        cmocka_unit_test(a_refused_allocation_fails_the_move_and_a_warm_one_makes_none),
        cmocka_unit_test(after_a_restore_a_body_has_its_user_data_even_as_it_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
