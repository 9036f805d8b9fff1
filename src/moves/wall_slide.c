/* Sliding slowly down a wall that it presses on. */
#include "moves/moves.h"

/* A wall this near to the skin, in radii, is touched. A slide goes on a little further out, or it
 * would flicker down a wall that leans back. */
static const double TOUCHING = 0.01, STILL_TOUCHING = 0.1;

void am_wall_slide_plan(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    if (settings->wall_slide_speed == 0 || tick->jumped) return;
    Vec3 heading = wish_heading(tick);
    double reach = was_so(tick, AMBLE_STATE_WALL_SLIDING) ? STILL_TOUCHING : TOUCHING;
    amble_tick_hit wall;
    if (!amble_tick_wall(tick, heading, reach * settings->radius, &wall)) return;
    bool slides = tick->velocity.y - tick->gravity * tick->dt < wall.velocity.y - tick->inherited.y;
    set_flags(tick, AMBLE_STATE_WALL_SLIDING, slides);
    /* Or it would make up for a fall that it inherits by a rise of its own, which overhangs stop.
     */
    double sinks = min_of(wall.velocity.y, 0);
    if (slides && tick->inherited.y < sinks) {
        tick->velocity.y += tick->inherited.y - sinks;
        tick->inherited.y = sinks;
    }
    double wall_rise = wall.velocity.y - tick->inherited.y;
    tick->max_fall_speed = min_of(tick->max_fall_speed, settings->wall_slide_speed - wall_rise);
}
