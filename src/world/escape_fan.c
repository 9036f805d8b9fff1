/* A way out through a gap between other things. Such a way ends on no nearest plane, so it is
 * looked for along a fan of directions, and the best of those is then turned to its shortest. */
#include "world/escape.h"

/* The fan's directions are about 18 degrees apart. The most work takes a few milliseconds. */
enum { FAN_DIRECTIONS = 128, FAN_TURNS = 96, MOST_FAN_WORK = 4000 };

/* In radians: the first turn, and the share of it that is left after one that gains nothing. */
static const double FIRST_FAN_TURN = 0.3, FAN_TURN_DECAY = 0.94;

typedef struct Fan {
    const Escape *escape;
    bool buried, found;
    double limit; /* on the length of a better way */
    Vec3 best;
    int work_left;
} Fan;

/* It must win by more than the tolerance, so that ties stay with the axes. */
static bool try_direction(Fan *fan, Vec3 direction) {
    const Escape *escape = fan->escape;
    direction = v_unit(confined(escape->view, direction));
    if (v_is_zero(direction) || !am_way_along(escape, direction, fan->limit - 2 * escape->tolerance,
                                              fan->buried, &fan->work_left, &fan->best))
        return false;
    fan->found = true;
    fan->limit = v_length(fan->best);
    return true;
}

/* Each `shift` from 0 to 1 gives other directions. */
static void spread_fan(Fan *fan, double shift) {
    for (int i = 0; i < FAN_DIRECTIONS && fan->work_left > 0; i++) {
        double y = 1 - 2 * (i + shift) / FAN_DIRECTIONS, across = sqrt(1 - y * y);
        double angle = GOLDEN_ANGLE * i + 2 * AMBLE_PI * shift;
        try_direction(fan, vec3(across * amble_cos(angle), y, across * amble_sin(angle)));
    }
}

static void turn_to_shortest(Fan *fan) {
    double turn = FIRST_FAN_TURN;
    for (int i = 0; i < FAN_TURNS && fan->work_left > 0; i++) {
        Vec3 way = v_unit(fan->best), side = v_perpendicular(way);
        side = amble_rotate(amble_quat_from_axis_angle(way, GOLDEN_ANGLE * i), side);
        if (!try_direction(fan, v_along(way, side, turn))) turn *= FAN_TURN_DECAY;
    }
}

bool am_way_by_fan(const Escape *escape, double limit, bool buried, Vec3 *offset) {
    Fan fan = {escape, buried, .limit = limit, .work_left = MOST_FAN_WORK};
    spread_fan(&fan, 0.5);
    /* A narrower gap is found on a later tick. */
    if (!fan.found && v_is_zero(*offset))
        spread_fan(&fan, (double)(escape->view->world->tick * 25 % 64) / 64);
    if (!fan.found) fan.best = *offset;
    if (!v_is_zero(fan.best)) turn_to_shortest(&fan);
    if (fan.found) *offset = fan.best;
    return fan.found;
}
