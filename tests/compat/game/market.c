/* Four solid characters make for the middle of a square, one from each side. */
#include "acts.h"
#include "expect.h"

#include <math.h>

enum { SHOPPERS = 4 };

static const amble_vec3 sides[SHOPPERS] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};

/* A job system that runs a loop backwards, an index at a time. */
static void run_backwards(void *context, amble_task *task, void *work, size_t count) {
    (void)context;
    for (size_t i = count; i > 0; i--) task(work, i - 1, i);
}

static void expect_apart(const amble_walk_result *results, double least) {
    for (int i = 0; i < SHOPPERS; i++) {
        for (int k = 0; k < i; k++) {
            amble_vec3 a = results[i].move.position, b = results[k].move.position;
            EXPECT(hypot(a.x - b.x, a.z - b.z) > least - MILLIMETRE);
        }
    }
}

/* From outside the square, a ray along -X meets the shopper who came from +X. */
static void point_at_first(const amble_world *world, const amble_walk_result *first, void *name) {
    amble_filter filter = amble_filter_defaults();
    filter.characters = true;
    amble_vec3 from = {10, 1, first->move.position.z};
    amble_hit hit;
    EXPECT_OK(amble_raycast(world, from, (amble_vec3){-20, 0, 0}, &filter, &hit));
    EXPECT(hit.hit && hit.surface.owner.user == name);
    EXPECT_NEAR(hit.point.x, first->move.position.x + 0.3, MILLIMETRE);
}

void play_market(void) {
    amble_world *world;
    EXPECT_OK(amble_world_create(NULL, &world));
    amble_collider_def square = amble_collider_defaults();
    EXPECT_OK(amble_shape_plane(world, (amble_vec3){0, 1, 0}, 0, &square.shape));
    EXPECT_OK(amble_collider_create(world, &square, NULL));

    char names[SHOPPERS] = {'E', 'S', 'W', 'N'};
    amble_command commands[SHOPPERS];
    amble_character_def def = amble_character_defaults();
    def.settings.solid = true;
    for (int i = 0; i < SHOPPERS; i++) {
        def.position = (amble_vec3){3 * sides[i].x, SKIN, 3 * sides[i].z};
        commands[i] = (amble_command){.input = {.wish = {-sides[i].x, 0, -sides[i].z}}};
        EXPECT_OK(amble_character_create(world, &def, &commands[i].character));
        EXPECT_OK(amble_character_set_user(world, commands[i].character, &names[i]));
    }

    const amble_jobs jobs = {.parallel_for = run_backwards};
    const double apart = 2 * def.settings.radius + SKIN;
    amble_walk_result results[SHOPPERS];
    for (int tick = 0; tick < 45; tick++) {
        EXPECT_OK(amble_world_advance(world, DT));
        EXPECT_OK(amble_crowd_step(world, commands, SHOPPERS, DT, &jobs, results));
        expect_apart(results, apart);
    }
    /* They have come to the corners of a square, with sides as long as they must keep apart. */
    for (int i = 0; i < SHOPPERS; i++) {
        amble_vec3 at = results[i].move.position;
        EXPECT_NEAR(hypot(at.x, at.z), apart / sqrt(2), 0.02);
    }
    point_at_first(world, &results[0], &names[0]);

    EXPECT_OK(amble_character_destroy(world, commands[0].character));
    amble_status gone = amble_crowd_step(world, commands, SHOPPERS, DT, NULL, NULL);
    EXPECT(gone && gone->code == AMBLE_ERROR_STALE_ID);
    amble_world_destroy(world);
}
