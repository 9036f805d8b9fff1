/* Turning to face the wish. */
#include "moves/moves.h"

OFTEN void am_face_after(amble_tick *tick) {
    double most = tick->turn_speed * tick->dt;
    bool is_driven = RARELY(is_so(tick, AMBLE_STATE_DASHING | AMBLE_STATE_MANTLING));
    Vec3 way = horizontal(is_driven ? tick->state->heading : tick->wish);
    if (most == 0 || v_length2(way) <= SPEED_ROUNDING * SPEED_ROUNDING) return;
    Vec3 facing = tick->facing;
    double ahead = v_dot(facing, way), aside = facing.z * way.x - facing.x * way.z;
    double length = v_length(way);
    tick->facing = v_div(way, v_all(length));
    /* An angle is no more than its tangent, which settles most ticks without trigonometry. */
    if (USUALLY(fabs(aside) <= most * ahead) || most >= AMBLE_PI) return;
    double least_cosine = amble_cos(most);
    if (ahead >= least_cosine * length) return;
    double turn = aside < -SPEED_ROUNDING * length ? -most : most;
    tick->facing =
        v_along(v_scale(facing, least_cosine), vec3(facing.z, 0, -facing.x), amble_sin(turn));
}
