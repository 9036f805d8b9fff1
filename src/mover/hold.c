/* `hold`: a body that a few short pushes do not free does not move at all. */
#include "mover/stages.h"

void am_hold(Mover *mover) {
    const amble_settings *settings = &mover->profile->settings;
    double most_travel = settings->radius + 2 * mover->stance->middle;
    uint32_t most_pushes = settings->max_slides ? settings->max_slides : 1;
    if (!am_axis_is_inside(mover) && am_push_clear(mover, most_travel, most_pushes, most_travel))
        return;
    mover->held = true;
    mover->grounded = false;
}
