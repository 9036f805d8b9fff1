/* Turning to face the wish. */
#include "moves/moves.h"

OFTEN void am_face_after(amble_tick *tick) {
    double most = tick->turn_speed * tick->dt;
    Vec3 heading = RARELY(is_so(tick, AMBLE_STATE_DASHING | AMBLE_STATE_MANTLING))
                       ? v_unit(horizontal(tick->state->heading))
                       : wish_heading(tick);
    if (most == 0 || v_is_zero(heading)) return;
    Vec3 facing = tick->facing;
    double cosine = v_dot(facing, heading);
    double sine = facing.z * heading.x - facing.x * heading.z;
    /* An angle is no more than its tangent, which settles most ticks without trigonometry. */
    tick->facing = heading;
    if (USUALLY(fabs(sine) <= most * cosine) || most >= AMBLE_PI) return;
    double least_cosine = amble_cos(most);
    if (cosine >= least_cosine) return;
    double turn = sine < -SPEED_ROUNDING ? -most : most;
    tick->facing =
        v_along(v_scale(facing, least_cosine), vec3(facing.z, 0, -facing.x), amble_sin(turn));
}
