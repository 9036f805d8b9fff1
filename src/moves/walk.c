/* Walking, falling and wading: the mode when no other applies. */
#include "moves/moves.h"

void am_walk_plan(amble_tick *tick) {
    amble_tick_steer(tick);
    if (RARELY(tick->submerged > 0)) {
        am_float(tick, 0, tick->settings->water_drag * tick->submerged);
    } else {
        amble_tick_fall(tick);
    }
}
