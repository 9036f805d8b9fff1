/* The path of the feet. Its corners are kept until the move is sure of them, and only then tested
 * against sensors, so that a try that is taken back sets nothing off. */
#include "mover/stages.h"

Checkpoint am_checkpoint(const Mover *mover) {
    return (Checkpoint){mover->feet,    mover->support, mover->overshoot,  mover->step_overshoot,
                        mover->stepped, mover->snapped, mover->path_count, mover->grounded};
}

void am_go_back(Mover *mover, const Checkpoint *checkpoint) {
    mover->feet = checkpoint->feet;
    mover->support = checkpoint->support;
    mover->overshoot = checkpoint->overshoot;
    mover->step_overshoot = checkpoint->step_overshoot;
    mover->stepped = checkpoint->stepped;
    mover->snapped = checkpoint->snapped;
    mover->grounded = checkpoint->grounded;
    mover->rested = false;
    if (mover->path_count > checkpoint->path_count) mover->path_count = checkpoint->path_count;
    mover->path[mover->path_count - 1] = mover->feet;
}

static void sense_leg(Mover *mover, Vec3 from, Vec3 to) {
    View *view = &mover->view;
    double graze = mover->profile->tolerance.graze;
    double reach = max_of(mover->profile->solid, 2 * graze);
    Vec3 centre = v_add(from, vec3(0, mover->stance->middle, 0));
    Sweep sweep = {mover->stance->half, centre, v_sub(to, from), reach, reach - graze, 0};
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, &sweep, &stretch, &cursor)) {
        if (!(view->near->roles & view->roles)) continue;
        for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
            Hit hit = {.time = 1};
            if (!am_piece_sweep(piece, &sweep, &hit)) continue;
            am_view_list_owner(view, &mover->character->sensed, am_view_owner(view, cursor.index));
        }
    }
}

void am_sense_path(Mover *mover) {
    uint32_t roles = mover->view.roles;
    mover->view.roles = ROLE_BIT(AMBLE_ROLE_SENSOR);
    for (uint32_t i = 1; i < mover->path_count; i++)
        sense_leg(mover, mover->path[i - 1], mover->path[i]);
    mover->view.roles = roles;
    mover->path[0] = mover->feet;
    mover->path_count = 1;
}

/* Whether the path's last corner lies on the straight way from the one before it to the feet. */
static bool goes_straight_on(const Mover *mover) {
    if (mover->path_count < 2) return false;
    const Vec3 *last = &mover->path[mover->path_count - 1];
    Vec3 before = v_sub(last[0], last[-1]), after = v_sub(mover->feet, last[0]);
    double slack = max_of(least_leg(mover), 4 * DBL_EPSILON * v_largest(v_abs(mover->feet)));
    return v_dot(before, after) > 0 &&
           v_length2(v_cross(before, after)) <= slack * slack * v_length2(v_add(before, after));
}

/* Strides in a line make one leg, which is sensed in long stretches. */
void am_extend_path(Mover *mover) {
    if (!goes_straight_on(mover)) mover->path_count++;
    mover->path[mover->path_count - 1] = mover->feet;
    if (mover->path_count == PATH_LENGTH) am_sense_path(mover);
}
