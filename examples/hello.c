/* A character walks along a floor, steps on to a kerb, and stops at a wall. */
#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

static void check(amble_status status) {
    if (status == AMBLE_OK) return;
    fprintf(stderr, "%s\n", status->message);
    exit(EXIT_FAILURE);
}

static void add_box(amble_world *world, amble_vec3 centre, amble_vec3 half) {
    amble_collider_def def = amble_collider_defaults();
    def.pose.position = centre;
    check(amble_shape_box(world, half, &def.shape));
    check(amble_collider_create(world, &def, NULL));
}

int main(void) {
    amble_world *world;
    check(amble_world_create(NULL, &world));
    add_box(world, (amble_vec3){0, -0.5, 0}, (amble_vec3){20, 0.5, 20}); /* the floor */
    add_box(world, (amble_vec3){6, 0.1, 0}, (amble_vec3){3, 0.1, 5});    /* the kerb */
    add_box(world, (amble_vec3){8.5, 2, 0}, (amble_vec3){0.5, 2, 5});    /* the wall */

    amble_character_def def = amble_character_defaults();
    amble_character_id hero;
    check(amble_character_create(world, &def, &hero));

    const double dt = 1.0 / 60;
    amble_input input = {.wish = {1, 0, 0}};
    amble_walk_result result;
    for (int tick = 1; tick <= 120; tick++) {
        check(amble_world_advance(world, dt));
        check(amble_walk(world, hero, &input, dt, &result));
        if (tick % 20 != 0) continue;
        printf("%.2f s: x = %.2f, y = %.2f%s\n", tick * dt, result.move.position.x,
               result.move.position.y, result.move.wall ? ", against the wall" : "");
    }

    amble_world_destroy(world);
    return result.move.grounded && result.move.wall ? EXIT_SUCCESS : EXIT_FAILURE;
}
