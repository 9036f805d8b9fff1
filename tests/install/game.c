/* Drops a character on a floor. It is both C99 and C++. */
#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef WITH_POOL
#include <amble/pool.h>
#endif

static void must(amble_status status) {
    if (!status) return;
    fprintf(stderr, "%s\n", status->message);
    exit(EXIT_FAILURE);
}

int main(void) {
    must(amble_self_check());
#ifdef WITH_POOL
    amble_pool *pool;
    must(amble_pool_create(NULL, &pool));
    amble_pool_destroy(pool);
#endif

    amble_world *world;
    must(amble_world_create(NULL, &world));
    amble_character_def def = amble_character_defaults();
    amble_collider_def ground = amble_collider_defaults();
    must(amble_shape_plane(world, def.up, -1, &ground.shape));
    must(amble_collider_create(world, &ground, NULL));

    amble_character_id hero;
    must(amble_character_create(world, &def, &hero));
    amble_vec3 down = {0, -5, 0};
    amble_move_result result;
    must(amble_move(world, hero, down, 1, &result));
    amble_world_destroy(world);

    printf("Amble %s: stands at y = %.2f\n", amble_version(), result.position.y);
    return result.grounded && result.position.y > -1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
