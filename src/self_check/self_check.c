/* Probes name the usual ways in which arithmetic goes astray; a simulation catches the others. */
#include "self_check/self_check.h"

#include <amble/walker.h>
#include <string.h>

#include "base/behaviour.h"
#include "base/error.h"
#include "math/vec.h"

/* Volatile operands keep the compiler from working these out under its own rules. */
static amble_status probe_arithmetic(void) {
    volatile double one = 1, quarter_ulp = DBL_EPSILON / 4, smallest = DBL_MIN;
    volatile double above = 1 + 0x1p-30, below = 1 - 0x1p-30;

    volatile double denormal = smallest / 2;
    if (denormal * 2 != smallest) {
        FAIL(AMBLE_ERROR_PLATFORM, "",
             "this thread flushes denormal numbers to zero, as linking with -ffast-math makes it");
    }
    volatile double rounded_down = one + quarter_ulp, rounded_up = one + 3 * quarter_ulp;
    if (rounded_down != 1 || rounded_up == 1) {
        FAIL(AMBLE_ERROR_PLATFORM, "", "this thread does not round to the nearest number");
    }
    if (one + quarter_ulp - one != 0) {
        FAIL(
            AMBLE_ERROR_PLATFORM, "",
            "sums are reordered or too precise: compile Amble with IEEE doubles, and on 32-bit x86 "
            "with -msse2 -mfpmath=sse");
    }
    if (above * below - one != 0) {
        FAIL(AMBLE_ERROR_PLATFORM, "",
             "multiplications and additions are fused: compile Amble with -ffp-contract=off");
    }
    return AMBLE_OK;
}

/* A rough bowl of triangles, with a ball in it. */
static amble_status build_check_bowl(amble_world *world) {
    enum { SECTORS = 9 };
    Vec3 corners[SECTORS][3];
    for (int i = 0; i < SECTORS; i++) {
        double angle = 2 * AMBLE_PI * i / SECTORS;
        Vec3 rim =
            vec3(3 * amble_cos(angle), 2.5 + 1.5 * amble_sin(2 * angle), 3 * amble_sin(angle));
        corners[i][0] = v_all(0);
        corners[i][1] = corners[(i + 1) % SECTORS][2] = rim;
    }
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){corners, 3 * SECTORS, 0, AMBLE_DOUBLE};
    mesh.triangle_count = SECTORS;

    amble_collider_def collider = amble_collider_defaults();
    collider.pose.rotation = amble_quat_from_axis_angle(vec3(1, 2, 3), 0.1);
    TRY(amble_shape_mesh(world, &mesh, &collider.shape));
    TRY(amble_collider_create(world, &collider, NULL));
    TRY(amble_shape_ellipsoid(world, vec3(0.9, 0.6, 0.5), &collider.shape));
    return amble_collider_create(world, &collider, NULL);
}

static void mix_check_vector(uint64_t *hash, Vec3 vector) {
    uint64_t words[3];
    memcpy(words, &vector, sizeof words);
    for (int i = 0; i < 3; i++) *hash = (*hash ^ *hash >> 29 ^ words[i]) * 0x9E3779B97F4A7C15u;
}

static amble_status walk_check_bowl(amble_world *world, amble_body_shape shape, uint64_t *hash) {
    const double dt = 1.0 / 20;
    amble_character_def def = amble_character_defaults();
    def.position = vec3(0.3, 1, 0.2);
    if (shape == AMBLE_BODY_BOX) def.settings = amble_settings_action();
    def.settings.shape = shape;
    def.settings.walk_speed = 3;
    amble_character_id character;
    TRY(amble_character_create(world, &def, &character));
    for (int tick = 0; tick < 40; tick++) {
        amble_input input = {.wish = {amble_cos(0.3 * tick), 0, amble_sin(0.3 * tick)},
                             .jump = tick == 20 || (tick > 23 && tick < 32),
                             .dash = tick == 8};
        amble_walk_result result;
        TRY(amble_world_advance(world, dt));
        TRY(amble_walk(world, character, &input, dt, &result));
        mix_check_vector(hash, result.move.position);
        mix_check_vector(hash, result.velocity);
        mix_check_vector(hash, result.facing);
    }
    return AMBLE_OK;
}

amble_status am_self_check_hash(uint64_t *hash) {
    amble_world *world;
    TRY(amble_world_create(NULL, &world));
    *hash = 0;
    amble_status status = build_check_bowl(world);
    if (!status) status = walk_check_bowl(world, AMBLE_BODY_CAPSULE, hash);
    if (!status) status = walk_check_bowl(world, AMBLE_BODY_BOX, hash);
    amble_world_destroy(world);
    return status;
}

amble_status amble_self_check(void) {
    TRY(probe_arithmetic());
    uint64_t hash;
    TRY(am_self_check_hash(&hash));
    if (hash == SELF_CHECK_HASH) return AMBLE_OK;
    FAIL(AMBLE_ERROR_PLATFORM, "",
         "a known simulation gave other bits: compile Amble with -ffp-contract=off, and without "
         "fast or unsafe maths");
}
