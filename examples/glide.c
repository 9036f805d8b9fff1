/* A first custom move: holding a button in the air opens a glider, for two seconds a flight. */
#include "stage.h"

enum { GLIDE_BUTTON = 1 };

static bool glide(amble_tick *tick, void *context) {
    (void)context;
    double used; /* seconds; kept in the state, so that it is saved and rolled back */
    memcpy(&used, tick->state->data, sizeof used);
    if (tick->grounded) {
        used = 0;
    } else if (tick->input->buttons & GLIDE_BUTTON && tick->velocity.y <= 0 && used < 2) {
        used += tick->dt;
        tick->max_fall_speed = 1.5;
        tick->top_speed = 9;
    }
    memcpy(tick->state->data, &used, sizeof used);
    return false; /* the walker does the rest */
}

int main(void) {
    Stage stage = open_stage((amble_vec3){0, 20, 0}, amble_settings_defaults(),
                             (amble_custom_move){.plan = glide});
    amble_input gliding = {.wish = {1, 0, 0}, .buttons = GLIDE_BUTTON};
    play(&stage, gliding, 119);
    printf("after two seconds it is %.1f m along and %.1f m up\n", stage.last.move.position.x,
           stage.last.move.position.y);
    EXPECT(stage.last.velocity.x == 9 && stage.last.velocity.y == -1.5);

    play(&stage, gliding, 30);
    EXPECT(stage.last.velocity.y < -12); /* its time is up */

    play(&stage, gliding, 60);
    EXPECT(stage.last.move.grounded);
    gliding.jump = true;
    play(&stage, gliding, 45);
    EXPECT(stage.last.velocity.y == -1.5); /* the ground gave it back */
    amble_world_destroy(stage.world);
    return EXIT_SUCCESS;
}
