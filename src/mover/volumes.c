/* Ladders, and room to stand. */
#include "mover/volumes.h"

/* A unit normal with less than this in plan is taken to be vertical: its heading is noise. */
#define LEAST_HEADING 1e-6

/* The most that the normal of a ladder's wall may rise or fall: 30 degrees. */
#define LADDER_WALL_TILT 0.5

void am_volumes_rewind(Mover *mover, bool rewind) {
    if (mover->state.tick != mover->world->tick) am_view_set_time(&mover->view, rewind ? 0 : 1);
}

/* A ceiling must leave a skin. A wall that overhangs a little need only leave the shape itself,
 * since recovery will ease the body away from it. */
static bool stops_standing(const Mover *mover, const Piece *piece, const Probe *standing) {
    const Profile *profile = mover->profile;
    Gap gap = am_piece_gap(piece, standing->half, standing->centre);
    bool overhead = gap.normal.y < -profile->walkable_rise;
    double needed = overhead ? profile->reach : profile->solid;
    if (gap.distance >= needed - profile->tolerance.clear) return false;
    Gap crouched = am_piece_gap(piece, mover->stance->half, mover_centre(mover));
    return gap.distance < crouched.distance - profile->tolerance.clear ||
           (gap.distance < 0 && am_piece_extent(piece, vec3(0, 1, 0)) > standing->centre.y);
}

bool am_room_to_stand(Mover *mover) {
    const Stance *stance = &mover->profile->standing;
    Probe standing = {stance->half, v_add(mover->feet, vec3(0, stance->middle, 0)),
                      mover->profile->reach};
    View *view = &mover->view;
    Sight sight = view_narrow(view, AMBLE_ROLE_SOLID);
    am_volumes_rewind(mover, true);
    Cursor cursor;
    am_view_find(view, probe_box(&standing), ENDLESS, &cursor);
    const Piece *piece = am_cursor_next(&cursor);
    while (piece && !stops_standing(mover, piece, &standing)) piece = am_cursor_next(&cursor);
    view_widen(view, sight);
    am_volumes_rewind(mover, false);
    return !piece;
}

/* The part of a ladder that is nearest to the body's axis. */
typedef struct Rung {
    Piece piece;
    amble_owner owner;
    Gap gap; /* to the axis */
} Rung;

static bool find_rung(Mover *mover, bool climbing, Rung *rung, double *top) {
    const Profile *profile = mover->profile;
    Probe body = mover_probe(mover, profile->solid);
    Vec3 axis = vec3(0, body.half.y, 0);
    double lowest_top = -ENDLESS;
    if (climbing) {
        double clearance = profile->settings.skin + profile->tolerance.height;
        double lengthening = (profile->solid + clearance) / 2;
        body.half.y += lengthening;
        body.centre.y -= lengthening;
        lowest_top = mover->feet.y - clearance;
    }

    Cursor cursor;
    am_view_find(&mover->view, probe_box(&body), ENDLESS, &cursor);
    bool found = false;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        if (am_piece_gap(piece, body.half, body.centre).distance >= body.reach) continue;
        double piece_top = am_piece_extent(piece, vec3(0, 1, 0));
        if (piece_top <= lowest_top) continue;
        *top = found ? max_of(*top, piece_top) : piece_top;
        Gap gap = am_piece_gap(piece, axis, mover_centre(mover));
        if (!found || gap.distance < rung->gap.distance)
            *rung = (Rung){*piece, *am_view_owner(&mover->view, cursor.index), gap};
        found = true;
    }
    return found;
}

/* Against a normal, in plan; zero if it is vertical. */
static Vec3 heading_against(Vec3 normal) {
    Vec3 heading = vec3(-normal.x, 0, -normal.z);
    return v_length(heading) > LEAST_HEADING ? v_unit(heading) : v_all(0);
}

/* The way, in plan, to the nearest wall beside the body and below the ladder's top; zero if none is
 * within the body's height. */
static Vec3 way_to_wall(Mover *mover, double top) {
    Probe probe = {v_all(0), mover_centre(mover), 2 * mover->profile->standing.middle};
    probe.centre.y = min_of(probe.centre.y, top - mover->profile->settings.radius);
    Sight sight = view_narrow(&mover->view, AMBLE_ROLE_SOLID);
    Cursor cursor;
    am_view_find(&mover->view, probe_box(&probe), ENDLESS, &cursor);
    Vec3 heading = v_all(0);
    double nearest = probe.reach;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap = am_piece_gap(piece, probe.half, probe.centre);
        if (gap.distance <= 0 || gap.distance >= nearest || fabs(gap.normal.y) > LADDER_WALL_TILT)
            continue;
        nearest = gap.distance;
        heading = heading_against(gap.normal);
    }
    view_widen(&mover->view, sight);
    return v_scale(heading, nearest);
}

/* From outside, a ladder is faced where it is. From inside its volume, such as a cell, it is faced
 * at the wall that it hangs on, or else as if from its nearest side. */
static void face_ladder(Mover *mover, const Rung *rung, Ladder *ladder) {
    double radius = mover->profile->settings.radius;
    Vec3 centre = mover_centre(mover);
    ladder->facing = heading_against(rung->gap.normal);
    if (rung->gap.distance <= 0 || v_is_zero(ladder->facing)) {
        Vec3 to_wall = way_to_wall(mover, ladder->top);
        Vec3 heading = v_unit(to_wall);
        double back = am_piece_extent(&rung->piece, heading) - v_dot(centre, heading);
        if (!v_is_zero(to_wall) && v_length(to_wall) <= back + radius) {
            ladder->facing = heading;
            ladder->room = ENDLESS;
            return;
        }
    }
    if (v_is_zero(ladder->facing)) {
        Vec3 long_axis = vec3(0, 4 * mover->profile->standing.middle, 0);
        ladder->facing = heading_against(am_piece_gap(&rung->piece, long_axis, centre).normal);
    }
    /* Stopping short of the middle keeps the axis on its own side of a ladder that stands free. */
    double near_side = -am_piece_extent(&rung->piece, v_neg(ladder->facing));
    double far_side = am_piece_extent(&rung->piece, ladder->facing);
    double to_middle = (near_side + far_side) / 2 - v_dot(centre, ladder->facing);
    ladder->room = max_of(max_of(to_middle, rung->gap.distance) - radius / 2, 0);
}

static Vec3 ladder_velocity(const Mover *mover, const amble_owner *owner) {
    const View *view = &mover->view;
    const Actor *actor = am_view_actor(view, owner->key, owner->body);
    if (!actor || !actor->moving || mover->world->dt <= 0) return v_all(0);
    Vec3 from = view_point_out(view, mover_centre(mover));
    Vec3 to = amble_pose_to_world(actor->pose, amble_pose_to_local(actor->previous, from));
    return view_vector_in(view, v_div(v_sub(to, from), v_all(mover->world->dt)));
}

bool am_ladder_find(Mover *mover, bool climbing, Ladder *ladder) {
    Sight sight = view_narrow(&mover->view, AMBLE_ROLE_LADDER);
    Rung rung;
    bool found = find_rung(mover, climbing, &rung, &ladder->top);
    if (found) {
        ladder->velocity = ladder_velocity(mover, &rung.owner);
        face_ladder(mover, &rung, ladder);
    }
    view_widen(&mover->view, sight);
    return found;
}
