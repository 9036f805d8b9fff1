/* The tests' world, with a hero in it. A test is written once, in metres with +Y up, and can run in
 * several placings: turned, tilted, far from the origin, and in other units. Whatever goes in or
 * comes out through these functions is in the test's own frame. scenery.h furnishes the world,
 * rig_crowd.h fills it, and rig_2d.h makes it flat. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "support/check.h"

#define SKIN 0.01
#define DT (1.0 / 60)
#define EXACT 1e-8
#define REACH 0.31 /* how far the default capsule's axis stays from a wall */
#define JUMP 1.25  /* how high the walker jumps after `begin` */
#define START vec3(0, SKIN, 0)
#define EAST vec3(1, 0, 0)
#define WEST vec3(-1, 0, 0)
#define NORTH vec3(0, 0, 1)
#define UP vec3(0, 1, 0)
#define STILL vec3(0, 0, 0)

#define NO_INPUT ((amble_input){.jump = false})
#define WISH(x, y, z) ((amble_input){.wish = {x, y, z}})
#define JUMPING ((amble_input){.jump = true})

/* Runs the statement that follows for each of a list of numbers. */
#define FOR_EACH(name, ...)                                                                        \
    for (double name##s_[] = {__VA_ARGS__}, *name##_ = name##s_, name = 0;                         \
         name##_ < name##s_ + COUNT(name##s_) && (name = *name##_, true); name##_++)

/* The end of one tick. */
typedef struct Tick {
    Vec3 at, velocity, world_velocity, normal, eye, facing;
    Vec3 step; /* from the end of the tick before */
    bool grounded, wall, ceiling, overlap, crushed;
    bool sliding, dashing, wall_sliding, mantling;
    amble_collider_id ground;
    double height, turn, stepped, snapped;
} Tick;

typedef struct Rig {
    amble_world *world;
    amble_character_id hero;
    amble_settings settings; /* for the next character, or apply_settings */
    amble_filter filter;     /* for the next character */
    amble_collider_def next; /* for the next collider: its role, layer, mass and so on */
    double dt;
    amble_walk_result report; /* of the last tick, in the world's frame */
    int count;
    Tick *ticks;

    /* Since the hero spawned. */
    Vec3 feet;
    double peak, landing_speed;
    int jumps, landings, bumps, entries, exits;
} Rig;

extern Rig rig;

/* Runs the tests in every placing, and returns the number that failed. The second form then runs
 * them with each other method too, in the first and the most awkward placing. The third adds the
 * box, and a hero that is moved by the crowd's call. */
#define RUN_IN_PLACINGS(tests) run_placed(tests, COUNT(tests), USUAL_WAY)
#define RUN_WITH_EVERY_METHOD(tests) run_placed(tests, COUNT(tests), EVERY_METHOD)
#define RUN_IN_EVERY_WAY(tests) run_placed(tests, COUNT(tests), EVERY_WAY)
typedef enum Ways { USUAL_WAY = 1, EVERY_METHOD = 3, EVERY_WAY = 7 } Ways;
int run_placed(const struct CMUnitTest *tests, size_t count, Ways ways);

/* Each of these starts an empty world, in place of the last. After the first, characters have round
 * figures: gravity 10, jumps at 5, and a walk that reaches 3 at once. Its words name the world if a
 * check fails. After the others they have the default settings. */
void begin(const char *format, ...) __attribute__((format(printf, 1, 2)));
void begin_with(amble_status (*create)(const amble_world_def *, amble_world **),
                const amble_world_def *def);
int begin_by_default(void **unused);
#define DEFAULT_TEST(name) cmocka_unit_test_setup(name, begin_by_default)

/* Destroys the world, for a test that looks at what is left. */
void end_world(void);
/* Hands the world to the caller, for a test that needs several. */
amble_world *take_world(void);
uint64_t world_hash(void);

double length_to_world(double length);
Vec3 direction_to_world(Vec3 direction);
Vec3 vector_to_world(Vec3 vector);
Vec3 point_to_world(Vec3 point);
Vec3 direction_from_world(Vec3 direction);
Vec3 vector_from_world(Vec3 vector);
Vec3 point_from_world(Vec3 point);

/* A collider of a shape whose sizes are already in the world's unit. */
amble_collider_id add_collider(amble_shape_id shape, Vec3 position);
/* A collider of a shape in metres, which its scale converts. */
amble_collider_id add_scaled(amble_shape_id shape, amble_pose pose, amble_role role);

/* From the next tick on, a collider moves by this much a second. */
void drive(amble_collider_id collider, Vec3 velocity, Vec3 spin);

amble_character_id create_character(Vec3 feet);
/* The same in two halves, for a test that changes the def between them. */
amble_character_def character_def(Vec3 feet);
amble_character_id create_character_from(const amble_character_def *def);
/* A new hero, in place of any other. */
void spawn(Vec3 feet);
/* Spawns, and spends a tick finding the ground. */
void stand(Vec3 feet);
/* The same a skin above a point, where it must find ground; that does not count as a landing. */
void stand_on(Vec3 ground);
void set_velocity(Vec3 velocity);
void launch(Vec3 velocity);
/* Gives the hero `rig.settings` as they are now. */
void apply_settings(void);

/* Advances the world alone. */
void advance(void);
void press(amble_input input, int ticks);
void walk(Vec3 wish, int ticks);
void hop(Vec3 wish, int ticks);
void idle(int ticks);
void move(Vec3 displacement, int ticks);

/* Counts from the end if the index is negative. */
const Tick *tick(int index);
double peak_from(int first);
int airborne_ticks(void);
double plan_length(Vec3 vector);

/* The horizontal direction that many degrees from +X towards +Z. */
Vec3 heading(double degrees);
double radians(double degrees);
double tan_of(double degrees);

void check_tick(bool holds, int index, const char *what, const char *file, int line);
void check_close(Vec3 got, Vec3 want, double tolerance, const char *what, const char *file,
                 int line);

#define expect(condition) check_tick(condition, rig.count - 1, #condition, __FILE__, __LINE__)
#define expect_vector(got, want, tolerance)                                                        \
    check_close(got, want, tolerance, #got, __FILE__, __LINE__)
#define expect_near(got, want, tolerance)                                                          \
    check_close(vec3(got, 0, 0), vec3(want, 0, 0), tolerance, #got, __FILE__, __LINE__)
#define expect_at(x, y, z, tolerance) expect_vector(tick(-1)->at, vec3(x, y, z), tolerance)

/* The condition holds for `each` tick from `first` on. */
#define expect_from(first, condition)                                                              \
    for (const Tick *each = tick(first); each < rig.ticks + rig.count; each++)                     \
    check_tick(condition, (int)(each - rig.ticks), #condition, __FILE__, __LINE__)
#define expect_always(condition) expect_from(0, condition)
#define expect_level(tolerance) expect_always(fabs(each->at.y - SKIN) <= (tolerance))
#define expect_rest_from(first) expect_from(first, v_distance(each->at, tick(first)->at) <= 1e-6)
#define expect_no_foothold() expect_always(!each->grounded || each->at.y < 0.05)

#endif
