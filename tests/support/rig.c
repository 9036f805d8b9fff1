#include "support/rig.h"

#include <stdio.h>

enum { MOST_TICKS = 20000, MOST_DRIVEN = 4 };

typedef struct Placing {
    const char *name;
    Vec3 axis;
    double degrees;
    Vec3 offset;
    double unit;
    double rounding; /* added to every tolerance */
} Placing;

static const Placing placings[] = {
    {"as written", {0, 1, 0}, 0, {0, 0, 0}, 1, 0},
    {"turned", {0, 1, 0}, 31.7, {13.7, -5.1, 101.3}, 1, 0},
    {"tilted", {3, -1, 2}, 143, {13.7, -5.1, 101.3}, 1, 0},
    {"far away", {0, 1, 0}, 0, {1e6, 5e5, -1e6}, 1, 2e-7},
    {"in centimetres, with -Z up", {1, 0, 0}, -90, {0, 0, 0}, 100, 0},
    {"at a tenth, upside down", {1, 0, 0}, 180, {0, 0, 0}, 0.1, 0},
};

enum { TILTED = 2 };

typedef struct Method {
    const char *name;
    amble_solver solver;
    amble_stepping stepping;
    amble_body_shape shape;
    bool in_crowd;
} Method;

static const Method methods[EVERY_WAY] = {
    {.name = "swept"},
    {.name = "two_capsule", .stepping = AMBLE_STEPPING_TWO_CAPSULE},
    {.name = "discrete", .solver = AMBLE_SOLVER_DISCRETE},
    {.name = "box", .shape = AMBLE_BODY_BOX},
    {.name = "discrete box", .solver = AMBLE_SOLVER_DISCRETE, .shape = AMBLE_BODY_BOX},
    {.name = "in a crowd", .in_crowd = true},
    {.name = "box in a crowd", .shape = AMBLE_BODY_BOX, .in_crowd = true},
};

typedef struct Driven {
    amble_collider_id collider;
    Vec3 velocity, spin;
} Driven;

Rig rig;
static const Placing *placing = placings;
static const Method *method = methods;
static amble_quat placing_turn = {0, 0, 0, 1};
static char label[128];
static Tick all_ticks[MOST_TICKS];
static Driven driven[MOST_DRIVEN];
static int driven_count;

static void place(const Placing *next) {
    placing = next;
    placing_turn = amble_quat_from_axis_angle(placing->axis, radians(placing->degrees));
}

int run_placed(const struct CMUnitTest *tests, size_t count, Ways ways) {
    int failures = 0;
    for (method = methods; method < methods + ways; method++) {
        for (size_t i = 0; i < COUNT(placings); i++) {
            if (method != methods && i != 0 && i != TILTED) continue;
            place(&placings[i]);
            failures += _cmocka_run_group_tests(placing->name, tests, count, NULL, NULL);
        }
    }
    end_world();
    method = methods;
    place(placings);
    return failures;
}

amble_world *take_world(void) {
    amble_world *world = rig.world;
    rig.world = NULL;
    return world;
}

void end_world(void) { amble_world_destroy(take_world()); }

void begin_with(amble_status (*create)(const amble_world_def *, amble_world **),
                const amble_world_def *def) {
    end_world();
    rig = (Rig){.settings = amble_settings_defaults(),
                .filter = amble_filter_defaults(),
                .next = amble_collider_defaults(),
                .dt = DT,
                .ticks = all_ticks};
    rig.settings.solver = method->solver;
    rig.settings.stepping = method->stepping;
    rig.settings.shape = method->shape;
    driven_count = 0;
    (void)snprintf(label, sizeof label, "%s", method->name);
    assert_ok(create(def, &rig.world));
}

int begin_by_default(void **unused) {
    (void)unused;
    begin_with(amble_world_create, NULL);
    return 0;
}

void begin(const char *format, ...) {
    begin_with(amble_world_create, NULL);
    rig.settings.gravity = 10;
    rig.settings.walk_speed = 3;
    rig.settings.jump_speed = 5;
    rig.settings.accel_ground = rig.settings.accel_air = 1e6;

    va_list arguments;
    va_start(arguments, format);
    int used = snprintf(label, sizeof label, "%s, ", method->name);
    (void)vsnprintf(label + used, sizeof label - (size_t)used, format, arguments);
    va_end(arguments);
}

uint64_t world_hash(void) {
    uint64_t hash;
    assert_ok(amble_world_hash(rig.world, &hash));
    return hash;
}

double length_to_world(double length) { return length * placing->unit; }
Vec3 direction_to_world(Vec3 direction) { return amble_rotate(placing_turn, direction); }
Vec3 vector_to_world(Vec3 vector) { return v_scale(direction_to_world(vector), placing->unit); }
Vec3 point_to_world(Vec3 point) { return v_add(vector_to_world(point), placing->offset); }

Vec3 direction_from_world(Vec3 direction) {
    return amble_rotate(amble_quat_inverse(placing_turn), direction);
}

Vec3 vector_from_world(Vec3 vector) {
    return v_div(direction_from_world(vector), v_all(placing->unit));
}

Vec3 point_from_world(Vec3 point) { return vector_from_world(v_sub(point, placing->offset)); }

static amble_collider_id add_posed(amble_shape_id shape, amble_pose pose) {
    amble_collider_def def = rig.next;
    rig.next = amble_collider_defaults();
    def.shape = shape;
    def.pose = (amble_pose){point_to_world(pose.position),
                            amble_quat_multiply(placing_turn, pose.rotation)};
    def.surface_velocity = v_scale(def.surface_velocity, placing->unit);
    amble_collider_id collider;
    assert_ok(amble_collider_create(rig.world, &def, &collider));
    return collider;
}

amble_collider_id add_collider(amble_shape_id shape, Vec3 position) {
    return add_posed(shape, amble_pose_at(position));
}

amble_collider_id add_scaled(amble_shape_id shape, amble_pose pose, amble_role role) {
    rig.next.scale = v_all(placing->unit);
    rig.next.role = role;
    if (role == AMBLE_ROLE_ONE_WAY) rig.next.one_way = UP;
    return add_posed(shape, pose);
}

void drive(amble_collider_id collider, Vec3 velocity, Vec3 spin) {
    int index = 0;
    while (index < driven_count && !AMBLE_SAME_ID(driven[index].collider, collider)) index++;
    assert_true(index < MOST_DRIVEN);
    driven_count += index == driven_count;
    driven[index] = (Driven){collider, vector_to_world(velocity), direction_to_world(spin)};
}

amble_character_def character_def(Vec3 feet) {
    amble_character_def def = amble_character_defaults();
    def.position = point_to_world(feet);
    def.up = direction_to_world(UP);
    def.side = direction_to_world(EAST);
    def.settings = amble_settings_scaled(rig.settings, placing->unit);
    def.filter = rig.filter;
    return def;
}

amble_character_id create_character_from(const amble_character_def *def) {
    amble_character_id character;
    assert_ok(amble_character_create(rig.world, def, &character));
    return character;
}

amble_character_id create_character(Vec3 feet) {
    amble_character_def def = character_def(feet);
    return create_character_from(&def);
}

void spawn(Vec3 feet) {
    if (rig.hero.index) assert_ok(amble_character_destroy(rig.world, rig.hero));
    rig.hero = create_character(feet);
    rig.report = (amble_walk_result){0};
    rig.feet = feet;
    rig.peak = feet.y;
    rig.jumps = rig.landings = rig.bumps = rig.entries = rig.exits = 0;
}

void stand(Vec3 feet) {
    spawn(feet);
    idle(1);
}

void stand_on(Vec3 ground) {
    stand(v_along(ground, UP, rig.settings.skin));
    expect(rig.report.move.grounded);
    rig.landings = 0;
}

void set_velocity(Vec3 velocity) {
    assert_ok(amble_character_set_velocity(rig.world, rig.hero, vector_to_world(velocity)));
}

void launch(Vec3 velocity) {
    assert_ok(amble_character_launch(rig.world, rig.hero, vector_to_world(velocity)));
}

void apply_settings(void) {
    amble_settings settings = amble_settings_scaled(rig.settings, placing->unit);
    assert_ok(amble_character_set_settings(rig.world, rig.hero, &settings));
}

void advance(void) {
    for (const Driven *each = driven; each < driven + driven_count; each++) {
        amble_collider_def def;
        assert_ok(amble_collider_get(rig.world, each->collider, &def));
        amble_pose pose = {v_along(def.pose.position, each->velocity, rig.dt),
                           amble_quat_integrate(def.pose.rotation, each->spin, rig.dt)};
        assert_ok(amble_collider_move(rig.world, each->collider, pose));
    }
    assert_ok(amble_world_advance(rig.world, rig.dt));
}

static void record(void) {
    const amble_move_result *move = &rig.report.move;
    Vec3 feet = point_from_world(move->position);
    assert_true(rig.count < MOST_TICKS);
    rig.ticks[rig.count++] = (Tick){.at = feet,
                                    .velocity = vector_from_world(rig.report.velocity),
                                    .world_velocity = vector_from_world(rig.report.world_velocity),
                                    .normal = direction_from_world(move->ground.normal),
                                    .eye = point_from_world(rig.report.eye),
                                    .facing = direction_from_world(rig.report.facing),
                                    .sliding = rig.report.sliding,
                                    .dashing = rig.report.dashing,
                                    .wall_sliding = rig.report.wall_sliding,
                                    .mantling = rig.report.mantling,
                                    .step = v_sub(feet, rig.feet),
                                    .grounded = move->grounded,
                                    .wall = move->wall,
                                    .ceiling = move->ceiling,
                                    .overlap = move->overlap,
                                    .crushed = move->crushed,
                                    .ground = move->ground.surface.owner.collider,
                                    .height = rig.report.height / placing->unit,
                                    .turn = move->turn,
                                    .stepped = move->stepped / placing->unit,
                                    .snapped = move->snapped / placing->unit};
    rig.feet = feet;
    rig.peak = max_of(rig.peak, feet.y);
    rig.jumps += rig.report.jumped;
    rig.landings += rig.report.landed;
    rig.bumps += rig.report.bumped_head;
    rig.entries += rig.report.entered_water;
    rig.exits += rig.report.left_water;
    if (rig.report.landed) rig.landing_speed = rig.report.landing_speed / placing->unit;
}

static void command_hero(amble_command command, int ticks) {
    command.character = rig.hero;
    for (int i = 0; i < ticks; i++) {
        advance();
        if (command.move_only) rig.report = (amble_walk_result){0};
        if (method->in_crowd) {
            assert_ok(amble_crowd_step(rig.world, &command, 1, rig.dt, NULL, &rig.report));
        } else if (command.move_only) {
            assert_ok(
                amble_move(rig.world, rig.hero, command.displacement, rig.dt, &rig.report.move));
        } else {
            assert_ok(amble_walk(rig.world, rig.hero, &command.input, rig.dt, &rig.report));
        }
        record();
    }
}

void press(amble_input input, int ticks) {
    input.wish = direction_to_world(input.wish);
    input.root_motion = vector_to_world(input.root_motion);
    command_hero((amble_command){.input = input}, ticks);
}

void walk(Vec3 wish, int ticks) { press((amble_input){.wish = wish}, ticks); }
void hop(Vec3 wish, int ticks) { press((amble_input){.wish = wish, .jump = true}, ticks); }
void idle(int ticks) { press(NO_INPUT, ticks); }

void move(Vec3 displacement, int ticks) {
    command_hero((amble_command){.move_only = true, .displacement = vector_to_world(displacement)},
                 ticks);
}

const Tick *tick(int index) {
    if (index < 0) index += rig.count;
    assert_in_range(index, 0, rig.count - 1);
    return &rig.ticks[index];
}

double peak_from(int first) {
    double peak = -ENDLESS;
    for (int i = first; i < rig.count; i++) peak = max_of(peak, tick(i)->at.y);
    return peak;
}

int airborne_ticks(void) {
    int count = 0;
    for (int i = 0; i < rig.count; i++) count += !tick(i)->grounded;
    return count;
}

double plan_length(Vec3 vector) { return hypot(vector.x, vector.z); }
double radians(double degrees) { return degrees * AMBLE_PI / 180; }
double tan_of(double degrees) { return tan(radians(degrees)); }
Vec3 heading(double degrees) { return vec3(cos(radians(degrees)), 0, sin(radians(degrees))); }

void check_tick(bool holds, int index, const char *what, const char *file, int line) {
    if (holds) return;
    Vec3 at = index < 0 ? rig.feet : rig.ticks[index].at;
    print_error("%s, %s: tick %d at (%.9g, %.9g, %.9g): expected %s\n", label, placing->name, index,
                at.x, at.y, at.z, what);
    _fail(file, line);
}

void check_close(Vec3 got, Vec3 want, double tolerance, const char *what, const char *file,
                 int line) {
    if (v_distance(got, want) <= tolerance + placing->rounding) return;
    print_error("%s, %s: %s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g) within %g\n", label,
                placing->name, what, got.x, got.y, got.z, want.x, want.y, want.z, tolerance);
    _fail(file, line);
}
