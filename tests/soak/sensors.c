/* Sensor events, held against where the body has been. */
#include "judge.h"

/* In radii. Between overlap and this near, a sensor may count either way. A distance field's part
 * lies inside its surface, so it gets more. */
#define DOUBT 1e-3
#define FIELD_DOUBT 0.5

/* In radii: how far apart the places are at which a straight path is looked at. */
#define PATH_SPACING 0.5

static bool is_near_path(const Stage *stage, int sensor, const Dossier *dossier, double spacing,
                         double margin) {
    Part body = dossier->body;
    Vec3 shift = v_sub(stage->now[sensor].pose.position, stage->before[sensor].pose.position);
    Vec3 path = v_sub(dossier->step, shift);
    int steps = 1 + (int)(v_length(path) / spacing);
    for (int i = 0; i <= steps; i++) {
        body.centre = v_along(dossier->body.centre, path, -(double)i / steps);
        if (is_near_on_stage(stage, sensor, &body, margin)) return true;
    }
    return false;
}

/* Whether the body's path is a straight line as the sensor sees it, whichever of them moves first.
 */
static bool is_straight(const Stage *stage, int sensor, const Dossier *dossier) {
    const Mat3 *before = &stage->before[sensor].axes, *now = &stage->now[sensor].axes;
    if (!dossier->went_straight || !stage->props[sensor].driven) return dossier->went_straight;
    return v_is_zero(dossier->step) && v_equal(before->x, now->x) && v_equal(before->y, now->y);
}

static bool is_sensed_rightly(const Stage *stage, int sensor, const Player *player,
                              const Dossier *dossier, bool inside, bool entered, bool was_inside) {
    double radius = player->def.settings.radius;
    double doubt = radius * (stage->props[sensor].is_sampled ? FIELD_DOUBT : DOUBT);
    double depth = overlap_margin(player);
    if (is_near_on_stage(stage, sensor, &dossier->body, inside ? doubt : depth) != inside)
        return false;
    if (was_inside || !is_straight(stage, sensor, dossier)) return true;
    double spacing = PATH_SPACING * radius;
    return is_near_path(stage, sensor, dossier, spacing, entered ? doubt + spacing / 2 : depth) ==
           entered;
}

FaultKind judge_sensors(const Stage *stage, const Player *player, const Dossier *dossier,
                        Sensed sensed, uint64_t *inside) {
    uint64_t before = *inside;
    *inside = (before | sensed.entered) & ~sensed.left;
    if (sensed.entered & before || sensed.left & ~(before | sensed.entered) ||
        sensed.stayed != (before & *inside))
        return FAULT_SENSOR;
    for (int i = 0; i < stage->prop_count; i++) {
        bool entered = sensed.entered >> i & 1;
        bool right = stage->props[i].role == AMBLE_ROLE_SENSOR
                         ? is_sensed_rightly(stage, i, player, dossier, *inside >> i & 1, entered,
                                             before >> i & 1)
                         : !entered;
        if (!right) return FAULT_SENSOR;
    }
    return FAULT_NONE;
}
