/* Running along a wall: from the top of a jump, for as long as it is fast and the wall is there, up
 * to a second and a half. The built-in wall jump takes it off again. */
#include "stage.h"

static const double LONGEST_RUN = 1.5, LEAST_SPEED = 4, RUN_SPEED = 8, WALL_REACH = 0.15;

static bool run_on_wall(amble_tick *tick, double *used) {
    amble_tick_hit wall;
    if (tick->velocity.y > 0 || *used >= LONGEST_RUN ||
        !amble_tick_wall(tick, (amble_vec3){0, 0, 0}, WALL_REACH, &wall))
        return false;
    double outward = sqrt(1 - wall.normal.y * wall.normal.y);
    amble_vec3 ahead = {wall.normal.z / outward, 0, -wall.normal.x / outward};
    double speed = dot(tick->velocity, ahead);
    if (fabs(speed) < LEAST_SPEED || dot(tick->wish, ahead) * speed <= 0) return false;

    *used += tick->dt;
    speed = copysign(RUN_SPEED, speed);
    tick->velocity = (amble_vec3){ahead.x * speed, 0, ahead.z * speed};
    /* Closing the gap keeps it on a wall that curves away. */
    amble_vec3 closing = {-wall.normal.x * wall.distance, 0, -wall.normal.z * wall.distance};
    tick->travel = along(closing, tick->velocity, tick->dt);
    return true;
}

/* A mode: on the ticks that it takes, it sets the travel, and the built-in moves do nothing. */
static bool wall_run(amble_tick *tick, void *context) {
    (void)context;
    double used = 0;
    if (!tick->grounded) memcpy(&used, tick->state->data, sizeof used);
    bool runs = !tick->grounded && !tick->jump_pressed && run_on_wall(tick, &used);
    memcpy(tick->state->data, &used, sizeof used);
    return runs;
}

/* Runs up beside a wall, and jumps. Returns the height at which the wall run starts. */
static double take_to_the_wall(Stage *stage) {
    must(amble_character_teleport(stage->world, stage->hero, (amble_vec3){0, 0.01, 0}));
    play(stage, (amble_input){.wish = {1, 0, 0}}, 20);
    play(stage, (amble_input){.wish = {1, 0, 0}, .jump = true}, 25);
    return stage->last.move.position.y;
}

int main(void) {
    amble_settings settings = amble_settings_defaults();
    settings.wall_jump_speed = 5;
    Stage stage =
        open_stage((amble_vec3){0, 0, 0}, settings, (amble_custom_move){.plan = wall_run});
    add_box(stage.world, amble_pose_at((amble_vec3){15, 3, 1.4}), (amble_vec3){15, 3, 1});
    const amble_input onward = {.wish = {1, 0, 0}};
    const amble_vec3 *feet = &stage.last.move.position;

    double height = take_to_the_wall(&stage), start = feet->x;
    play(&stage, onward, 60);
    printf("in a second it ran %.1f m along the wall, %.2f m up\n", feet->x - start, feet->y);
    EXPECT(height > 1.6 && feet->y == height && fabs(feet->x - start - RUN_SPEED) < 1e-9);
    play(&stage, onward, 60);
    EXPECT(stage.last.move.grounded); /* its time ran out */

    take_to_the_wall(&stage);
    play(&stage, onward, 30);
    play(&stage, (amble_input){.wish = {1, 0, 0}, .jump = true}, 1);
    EXPECT(stage.last.jumped && stage.last.velocity.z == -5 && stage.last.velocity.x == RUN_SPEED);
    amble_world_destroy(stage.world);
    return EXIT_SUCCESS;
}
