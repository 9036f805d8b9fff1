/* Sliding in the air, until the body lands. */
#include "mover/stages.h"

static bool lands_on(Mover *mover, const Slide *slide, const Touch *touch, Vec3 rest) {
    if (is_walkable(mover, touch)) {
        am_stand_on(mover, touch);
        return true;
    }
    return rest.y < 0 && slide->snaps && !mover->grounded && am_try_to_stand(mover, touch);
}

/* Characters hold nobody up, and the walls do not say which of them are characters. */
static bool lands_in_groove(Mover *mover, const HalfSpaces *walls, const Touch *touch, Vec3 rest) {
    return rest.y < 0 && touch->gap.normal.y > UPRIGHT_RISE && !mover->view.obstacle_count &&
           am_stand_in_groove(mover, walls, touch, touch->gap.point.y);
}

/* Walks the rest of a move. Ground that a rising body brushes lifts it, but cannot hold it down. */
static void go_on_from_landing(Mover *mover, Slide *slide, Vec3 rest) {
    double asked_height = mover->feet.y + rest.y;
    if (mover->profile->settings.slopes == AMBLE_SLOPES_PROJECT)
        rest = v_across(rest, mover->support.normal);
    am_walk(mover, slide, in_plan(rest));
    if (!slide->rising) return;
    mover->grounded = false;
    if (mover->feet.y >= asked_height) return;
    /* Straight up: sliding back along a ceiling would undo the walk, and shake. */
    Cast cast;
    cast_begin(&cast, mover, vec3(0, asked_height - mover->feet.y, 0));
    am_view_cast(&mover->view, &cast);
    advance_feet(mover, v_scale(cast.sweep.delta, cast.time));
}

void am_slide(Mover *mover, Slide *slide, Vec3 move) {
    HalfSpaces *walls = &slide->walls;
    for (int legs = 0, idle_legs = 0; legs < MOST_LEGS && idle_legs < MOST_IDLE_LEGS; legs++) {
        Vec3 leg = am_leg_in_air(mover, walls, move);
        if (!is_a_leg(mover, leg)) return;
        Cast cast;
        cast_begin(&cast, mover, leg);
        if (walls->count) cast_hint(&cast, walls->items[walls->count - 1].normal);
        bool hit = cast_leg(mover, &cast);
        Vec3 moved = v_scale(leg, cast.time);
        advance_feet(mover, moved);
        if (!hit) return;

        idle_legs = v_largest(v_abs(moved)) > mover->profile->tolerance.clear ? 0 : idle_legs + 1;
        move = v_scale(move, 1 - cast.time);
        am_leave_walls(mover, walls, moved);
        if (lands_on(mover, slide, &cast.touch, move)) {
            am_add_contact(mover, AMBLE_CONTACT_GROUND, &cast.touch);
            if (!v_is_zero(in_plan(move)) || !slide->rising) go_on_from_landing(mover, slide, move);
            return;
        }
        if (!am_meet_wall(mover, walls, &cast.touch, move)) return;
        if (lands_in_groove(mover, walls, &cast.touch, move)) {
            go_on_from_landing(mover, slide, move);
            return;
        }
    }
}
