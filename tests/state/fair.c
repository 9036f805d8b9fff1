#include "state/fair.h"

#include "math/transform.h"

enum { HALF_SIDE = 5, MATERIALS = 7, SPELL = 12 };
enum { SHEET = AMBLE_CONVEX_HULL }; /* in place of a hull, a prop of two triangles */
enum { FOR_GRID, FOR_PROP, FOR_PLAYER, FOR_INPUT, FOR_EDIT, FOR_MEDDLING };

static const amble_role roles[] = {AMBLE_ROLE_SOLID,   AMBLE_ROLE_SOLID,  AMBLE_ROLE_SOLID,
                                   AMBLE_ROLE_ONE_WAY, AMBLE_ROLE_LADDER, AMBLE_ROLE_WATER,
                                   AMBLE_ROLE_SENSOR};

/* A stream of its own for each thing and moment, so that any tick can be played alone. */
static uint64_t stream_for(const Fair *fair, int purpose, int index, uint64_t moment) {
    uint64_t seed = ((fair->seed * 8 + (uint64_t)purpose) * 64 + (uint64_t)index) * 4096 + moment;
    return random_bits(&seed);
}

static int below(uint64_t *seed, int limit) { return (int)(random_bits(seed) % (uint64_t)limit); }

static Vec3 random_place(uint64_t *seed) {
    Vec3 place = random_point(seed, HALF_SIDE - 1);
    return vec3(place.x, 1 + place.y / 4, place.z);
}

static void edit_grid(const Fair *fair, uint64_t seed) {
    Vec3 place = random_place(&seed);
    amble_cell cell = {(int32_t)floor(place.x), (int32_t)floor(place.y), (int32_t)floor(place.z)};
    uint16_t material = (uint16_t)below(&seed, MATERIALS + 1);
    assert_ok(amble_voxels_set(fair->world, fair->grid, cell, material));
}

static void dig(const Fair *fair, uint64_t tick) {
    if (tick % 7 == 0) edit_grid(fair, stream_for(fair, FOR_EDIT, 0, tick));
}

static void add_ground(Fair *fair) {
    static const Aabb slab = {{0, 0, 0}, {1, 0.25, 1}};
    rig.next.key = FAIR_GRID;
    fair->grid = add_grid(amble_pose_at(STILL));
    for (int i = 0; i < MATERIALS; i++) {
        amble_material_def material = amble_material_defaults();
        material.role = roles[i];
        material.boxes = &slab;
        material.box_count = i == 1;
        assert_ok(amble_voxels_define(fair->world, fair->grid, (uint16_t)(i + 1), &material));
    }
    fill_cells(fair->grid, (amble_cell){-12, -1, -12}, (amble_cell){12, -1, 12}, SOLID_CELL);
    for (int i = 0; i < 20; i++) edit_grid(fair, stream_for(fair, FOR_GRID, i, 0));
}

typedef struct Ride {
    amble_source_body body; /* at rest */
    amble_source_convex form;
    int kind;
    Vec3 swing, spin;
} Ride;

static Ride make_ride(const Fair *fair, int index) {
    uint64_t seed = stream_for(fair, FOR_PROP, index, 0);
    Ride ride = {.body = amble_source_body_defaults(), .form = amble_source_convex_defaults()};
    ride.kind = below(&seed, 2) ? AMBLE_CONVEX_BOX : below(&seed, SHEET + 1);
    ride.form.half = v_add(v_abs(random_point(&seed, 1.5)), v_all(0.05));
    ride.form.radius = random_between(&seed, 0.2, 0.9);
    ride.form.height = 2;
    ride.body.id = FAIR_FIRST_PROP + (uint64_t)index;
    ride.body.role = roles[below(&seed, COUNT(roles))];
    if (ride.kind == SHEET && ride.body.role == AMBLE_ROLE_WATER) ride.kind = AMBLE_CONVEX_BOX;
    ride.form.kind = (amble_convex_kind)ride.kind;
    ride.body.pose.position = v_sub(random_place(&seed), vec3(0, 1, 0));
    if (below(&seed, 3) == 0) ride.body.pose.rotation = random_rotation(&seed);
    if (below(&seed, 6) == 0) ride.body.surface_velocity = vec3(1, 0, 0);
    if (below(&seed, 6) == 0) ride.body.mass = 40;
    if (below(&seed, 3) == 0) ride.swing = random_point(&seed, 1);
    if (below(&seed, 6) == 0) ride.spin = vec3(0, 1, 0);
    return ride;
}

/* It rests for one spell in three. */
static amble_pose ride_pose(const Ride *ride, uint64_t tick) {
    uint64_t cycle = 3 * (uint64_t)SPELL, active = 2 * (uint64_t)SPELL;
    uint64_t moved = tick / cycle * active + (tick % cycle < active ? tick % cycle : active);
    double phase = 0.05 * (double)moved;
    amble_pose pose = ride->body.pose;
    pose.position = v_along(pose.position, ride->swing, amble_sin(phase));
    if (!v_is_zero(ride->spin))
        pose.rotation = amble_quat_integrate(pose.rotation, ride->spin, phase);
    return pose;
}

static void sheet_corners(const Ride *ride, Vec3 corners[6]) {
    Vec3 half = ride->form.half;
    corners[0] = corners[3] = vec3(-half.x, 0, -half.z);
    corners[1] = vec3(-half.x, 0, half.z);
    corners[2] = corners[4] = vec3(half.x, 0, half.z);
    corners[5] = vec3(half.x, 0.2, -half.z);
}

static amble_status make_ride_shape(amble_world *world, const Ride *ride, amble_shape_id *shape) {
    const amble_source_convex *form = &ride->form;
    switch (ride->kind) {
    case AMBLE_CONVEX_BOX: return amble_shape_box(world, form->half, shape);
    case AMBLE_CONVEX_SPHERE: return amble_shape_sphere(world, form->radius, shape);
    case AMBLE_CONVEX_CAPSULE: return amble_shape_capsule(world, form->radius, form->height, shape);
    case AMBLE_CONVEX_CONE: return amble_shape_cone(world, form->radius, form->height, shape);
    case AMBLE_CONVEX_CYLINDER:
        return amble_shape_cylinder(world, form->radius, form->height, shape);
    default: break;
    }
    Vec3 corners[6];
    sheet_corners(ride, corners);
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){corners, 6, 0, AMBLE_DOUBLE};
    mesh.triangle_count = 2;
    return amble_shape_mesh(world, &mesh, shape);
}

static void add_ride(const Fair *fair, int index) {
    Ride ride = make_ride(fair, index);
    amble_shape_id shape;
    assert_ok(make_ride_shape(fair->world, &ride, &shape));
    rig.next.key = ride.body.id;
    rig.next.surface_velocity = ride.body.surface_velocity;
    rig.next.mass = ride.body.mass;
    add_scaled(shape, ride_pose(&ride, 0), ride.body.role);
}

static void gather_rides(void *context, amble_aabb box, amble_sink *sink) {
    (void)box;
    const Fair *fair = context;
    uint64_t tick = amble_world_tick(fair->world);
    for (int i = FAIR_PROPS; i-- > 0;) {
        Ride ride = make_ride(fair, i);
        amble_source_body body = ride.body;
        body.pose = ride_pose(&ride, tick);
        body.previous_pose = ride_pose(&ride, tick - 1);
        body.moving = true;
        Vec3 corners[6];
        sheet_corners(&ride, corners);
        amble_sink_body(sink, &body);
        if (ride.kind != SHEET) amble_sink_convex(sink, &ride.form);
        for (uint32_t id = 0; ride.kind == SHEET && id < 2; id++)
            amble_sink_triangle(sink, id, &corners[(size_t)3 * id], 0);
    }
}

static void add_player(const Fair *fair, int index) {
    uint64_t seed = stream_for(fair, FOR_PLAYER, index, 0);
    amble_character_def def = character_def(random_place(&seed));
    amble_settings *settings = &def.settings;
    def.key = (uint64_t)index + 1;
    if (below(&seed, 4) == 0) *settings = amble_settings_blocky();
    if (below(&seed, 4) == 0) def.up = v_add(def.up, random_point(&seed, 0.2));
    settings->shape = (amble_body_shape)below(&seed, 2);
    settings->solver = (amble_solver)(below(&seed, 4) == 0);
    settings->stepping = (amble_stepping)(below(&seed, 4) == 0);
    settings->slopes = (amble_slopes)below(&seed, 3);
    settings->when_stuck = (amble_when_stuck)below(&seed, 3);
    settings->ledge_guard = below(&seed, 4) == 0;
    settings->solid = below(&seed, 2);
    settings->eye_smoothing = 0.1 * below(&seed, 2);
    create_character_from(&def);
}

void fair_open(Fair *fair, uint64_t seed, bool hosted, uint64_t tick) {
    *fair = (Fair){.seed = seed, .hosted = hosted, .dt = seed % 2 ? 1.0 / 60 : 1.0 / 17};
    begin_with(amble_world_create, NULL);
    fair->world = rig.world;
    add_ground(fair);
    for (uint64_t past = 1; past <= tick; past++) dig(fair, past);
    for (int i = 0; i < FAIR_PLAYERS; i++) add_player(fair, i);
    for (int i = 0; !hosted && i < FAIR_PROPS; i++) add_ride(fair, i);
    amble_source_def def = amble_source_defaults();
    def.gather = gather_rides;
    def.context = fair;
    def.key = FAIR_SOURCE;
    if (hosted) assert_ok(amble_source_create(fair->world, &def, NULL));
    take_world();
}

static void drive_ride(const Fair *fair, int index, uint64_t tick) {
    Ride ride = make_ride(fair, index);
    amble_pose before = ride_pose(&ride, tick - 1), pose = ride_pose(&ride, tick);
    if (pose_equal(&before, &pose)) return;
    uint64_t key = fair->hosted ? FAIR_SOURCE : ride.body.id;
    amble_collider_id id = amble_collider_find(fair->world, key);
    assert_ok(fair->hosted
                  ? amble_source_changed(fair->world, id, aabb_about(pose.position, v_all(3)))
                  : amble_collider_move(fair->world, id, pose));
}

/* One input a spell, and often none, so that players come to rest. */
static amble_input fair_input(const Fair *fair, int player, uint64_t tick) {
    uint64_t seed = stream_for(fair, FOR_INPUT, player, (tick + (uint64_t)player) / SPELL);
    amble_input input = {.crouch = below(&seed, 6) == 0};
    if (below(&seed, 2)) return input;
    input.wish = random_point(&seed, 0.7);
    input.jump = below(&seed, 4) == 0;
    input.sink = below(&seed, 4) == 0;
    input.drop = below(&seed, 4) == 0;
    return input;
}

/* Now and then the game does something to a player between two ticks. */
static void meddle(const Fair *fair, amble_character_id id, int player, uint64_t tick) {
    enum { TICKS_BETWEEN = 100 };
    uint64_t seed = stream_for(fair, FOR_MEDDLING, player, tick);
    amble_character_def def;
    assert_ok(amble_character_get(fair->world, id, &def));
    switch (below(&seed, TICKS_BETWEEN)) {
    case 0: assert_ok(amble_character_teleport(fair->world, id, random_place(&seed))); break;
    case 1: assert_ok(amble_character_set_velocity(fair->world, id, random_point(&seed, 5))); break;
    case 2:
        def.position = v_add(def.position, random_point(&seed, 0.1));
        assert_ok(amble_character_set_position(fair->world, id, def.position));
        break;
    case 3:
        def.settings.height = random_between(&seed, 1.2, 2);
        def.settings.mode = below(&seed, 4) ? AMBLE_MODE_WALK : AMBLE_MODE_FLY;
        assert_ok(amble_character_set_settings(fair->world, id, &def.settings));
        break;
    default: break;
    }
}

/* Every third player is driven by plain moves. */
static amble_command fair_command(const Fair *fair, int player, uint64_t tick) {
    amble_input input = fair_input(fair, player, tick);
    Vec3 velocity = vec3(5 * input.wish.x, input.jump ? 2 : -4, 5 * input.wish.z);
    return (amble_command){.character = amble_character_find(fair->world, (uint64_t)player + 1),
                           .input = input,
                           .displacement = v_scale(velocity, fair->dt),
                           .move_only = player % 3 == 2};
}

void fair_step(Fair *fair) {
    uint64_t tick = amble_world_tick(fair->world) + 1;
    dig(fair, tick);
    for (int i = 0; i < FAIR_PROPS; i++) drive_ride(fair, i, tick);
    assert_ok(amble_world_advance(fair->world, fair->dt));
    amble_command commands[FAIR_PLAYERS];
    for (int i = 0; i < FAIR_PLAYERS; i++) {
        commands[i] = fair_command(fair, i, tick);
        meddle(fair, commands[i].character, i, tick);
    }
    if (fair->seed % 3 == 0) {
        assert_ok(
            amble_crowd_step(fair->world, commands, FAIR_PLAYERS, fair->dt, NULL, fair->results));
        return;
    }
    for (int i = 0; i < FAIR_PLAYERS; i++) {
        const amble_command *command = &commands[i];
        amble_walk_result *result = &fair->results[i];
        *result = (amble_walk_result){0};
        if (i == 0 && tick % 3) continue; /* as a far one may, the first skips ticks */
        assert_ok(command->move_only ? amble_move(fair->world, command->character,
                                                  command->displacement, fair->dt, &result->move)
                                     : amble_walk(fair->world, command->character, &command->input,
                                                  fair->dt, result));
    }
}
