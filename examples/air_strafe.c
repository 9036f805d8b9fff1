/* Air strafing and surfing, as in Quake and Source. In the air a wish adds speed only until the
 * speed along that wish is 0.76 m/s, so one who keeps wishing sideways keeps gaining. */
#include "stage.h"

static const double AIR_SPEED_CAP = 0.76, AIR_ACCEL = 60;

static bool strafe(amble_tick *tick, void *context) {
    (void)context;
    if (tick->grounded && !tick->input->jump) return false; /* a hop spares it the braking */
    double length = sqrt(tick->wish.x * tick->wish.x + tick->wish.z * tick->wish.z);
    if (length > 0) {
        amble_vec3 way = {tick->wish.x / length, 0, tick->wish.z / length};
        double room = fmax(AIR_SPEED_CAP - dot(tick->velocity, way), 0);
        tick->velocity = along(tick->velocity, way, fmin(AIR_ACCEL * tick->dt, room));
    }
    tick->steered = true;
    tick->flies = !tick->grounded; /* a steep ramp may now turn its speed upward */
    return false;
}

static Stage start_at(amble_vec3 feet, amble_vec3 velocity) {
    Stage stage = open_stage(feet, amble_settings_defaults(), (amble_custom_move){.plan = strafe});
    must(amble_character_set_velocity(stage.world, stage.hero, velocity));
    stage.last.velocity = velocity;
    return stage;
}

/* Each tick's gain is at right angles to the velocity, so the squares add up. */
static void hop_in_circles(void) {
    enum { TICKS = 300 };
    Stage stage = start_at((amble_vec3){0, 1, 0}, (amble_vec3){6, 0, 0});
    const amble_vec3 *velocity = &stage.last.velocity;
    int hops = 0;
    for (int i = 0; i < TICKS; i++) {
        play(&stage, (amble_input){.wish = {velocity->z, 0, -velocity->x}, .jump = true}, 1);
        hops += stage.last.jumped;
    }
    double speed = hypot(velocity->x, velocity->z);
    printf("%d hops took it from 6 to %.1f m/s\n", hops, speed);
    EXPECT(hops >= 6 && fabs(speed - sqrt(36 + TICKS * AIR_SPEED_CAP * AIR_SPEED_CAP)) < 1e-6);
    amble_world_destroy(stage.world);
}

/* Returns the height that it has gained after two seconds on a ramp of 55 degrees. */
static double surf(amble_vec3 wish) {
    Stage stage = start_at((amble_vec3){0, 41, -1.2}, (amble_vec3){20, 0, 0});
    amble_quat tilt = amble_quat_from_axis_angle((amble_vec3){1, 0, 0}, -55 * AMBLE_PI / 180);
    add_box(stage.world, (amble_pose){{0, 40, 0}, tilt}, (amble_vec3){100, 1, 50});
    play(&stage, (amble_input){.wish = wish}, 120);
    EXPECT(!stage.last.move.grounded && stage.last.move.wall &&
           fabs(stage.last.velocity.x - 20) < 1e-9);
    amble_world_destroy(stage.world);
    return stage.last.move.position.y - 41;
}

int main(void) {
    hop_in_circles();
    double leaning = surf((amble_vec3){0, 0, 1}), limp = surf((amble_vec3){0, 0, 0});
    printf("leaning into the ramp it drops %.1f m; with no wish, %.1f m\n", -leaning, -limp);
    EXPECT(leaning > -1 && limp < -30);
    return EXIT_SUCCESS;
}
