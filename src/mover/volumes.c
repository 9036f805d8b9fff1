/* Ladders, and room to stand. */
#include "mover/volumes.h"

#include "mover/solids.h"

/* A unit normal with less than this in plan is taken to be vertical: its heading is noise. */
#define LEAST_HEADING 1e-6

/* The most that the normal of a ladder's wall may rise or fall: 30 degrees. */
#define LADDER_WALL_TILT 0.5

/* The cosine within which a wall is ahead of a climber, not beside it. */
#define LEAST_AHEAD 0.1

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

static bool solids_leave_room(Mover *mover, const Probe *standing) {
    View *view = &mover->view;
    Sight sight = view_narrow(view, AMBLE_ROLE_SOLID);
    am_volumes_rewind(mover, true);
    Cursor cursor;
    am_view_find(view, probe_box(standing), ENDLESS, &cursor);
    const Piece *piece = am_cursor_next(&cursor);
    while (piece && !stops_standing(mover, piece, standing)) piece = am_cursor_next(&cursor);
    am_volumes_rewind(mover, false);
    view_widen(view, sight);
    return !piece;
}

/* Those beside it make way as they do for any overlap, and so do those of its own crowd call. */
static bool characters_leave_room(Mover *mover, const Probe *standing) {
    am_add_bystanders(mover, vec3(0, 2 * (standing->centre.y - mover_centre(mover).y), 0));
    bool room = true;
    for (uint32_t i = 0; room && i < mover->obstacles.count; i++) {
        const Piece *other = &mover->obstacles.items[i].piece;
        bool above = -am_piece_extent(other, vec3(0, -1, 0)) > mover_centre(mover).y;
        room = !above || !stops_standing(mover, other, standing);
    }
    mover->obstacles.count = mover->view.obstacle_count = 0;
    return room;
}

bool am_room_to_stand(Mover *mover) {
    const Profile *profile = mover->profile;
    Vec3 centre = v_add(mover->feet, vec3(0, profile->standing.middle, 0));
    Probe standing = {profile->standing.half, centre, profile->reach};
    return solids_leave_room(mover, &standing) &&
           (!profile->settings.solid || characters_leave_room(mover, &standing));
}

/* The part of a ladder that is nearest to the body's axis. */
typedef struct Rung {
    bool climbing; /* how it is looked for */
    Piece piece;   /* good until the view gathers again */
    amble_owner owner;
    Gap gap; /* to the axis */
} Rung;

static bool find_rung(Mover *mover, Rung *rung, double *top) {
    const Profile *profile = mover->profile;
    Probe body = mover_probe(mover, profile->solid);
    Vec3 axis = vec3(0, body.half.y, 0);
    double lowest_top = -ENDLESS;
    if (rung->climbing) {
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
            *rung = (Rung){rung->climbing, *piece, *am_view_owner(&mover->view, cursor.index), gap};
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

/* Faces the wall that the ladder hangs on, if there is one and it lies the way of `ahead`, which
 * may be zero. That wall also keeps a climber from passing through. Returns whether the facing is
 * settled. */
static bool face_wall(Mover *mover, Rung *rung, Vec3 ahead, Ladder *ladder) {
    Vec3 to_wall = way_to_wall(mover, ladder->top);
    /* That may have gathered again. If the rung is gone, the view has failed. */
    if (!find_rung(mover, rung, &ladder->top)) {
        ladder->facing = v_all(0);
        ladder->room = 0;
        return true;
    }
    if (v_is_zero(to_wall)) return false;
    Vec3 heading = v_unit(to_wall);
    double to_back = am_piece_extent(&rung->piece, heading) - v_dot(mover_centre(mover), heading);
    if (v_length(to_wall) > to_back + mover->profile->settings.radius) return false;
    if (!v_is_zero(ahead) && v_dot(heading, ahead) < LEAST_AHEAD) return false;
    ladder->facing = heading;
    ladder->room = ENDLESS;
    return true;
}

/* How far the axis is inside the nearer of a ladder's two flanks. */
static double inset_from_flanks(const Piece *piece, Vec3 centre, Vec3 facing) {
    Vec3 across = vec3(-facing.z, 0, facing.x);
    double offset = v_dot(centre, across);
    return min_of(am_piece_extent(piece, across) - offset,
                  am_piece_extent(piece, v_neg(across)) + offset);
}

/* A ladder is faced where its side is. At its edges, and from inside its volume, that says little,
 * so there its wall is faced if it has one. */
static void face_ladder(Mover *mover, Rung *rung, Ladder *ladder) {
    Vec3 centre = mover_centre(mover);
    Gap gap = rung->gap;
    Vec3 ahead = gap.distance > 0 ? heading_against(gap.normal) : v_all(0);
    ladder->lean = 0;
    bool unclear = v_is_zero(ahead) || gap.feature == FEATURE_EDGE;
    if (unclear && face_wall(mover, rung, ahead, ladder)) return;
    if (v_is_zero(heading_against(gap.normal))) {
        /* An axis that reaches far past the ladder's end can only be parted from it sideways. */
        gap = am_piece_gap(&rung->piece, vec3(0, 4 * mover->profile->standing.middle, 0), centre);
    }
    ladder->facing = heading_against(gap.normal);

    /* In a ladder that stands free, the axis stays nearer to this face than to any other, or the
     * climber would turn to face that one. */
    double outward = -v_dot(gap.normal, ladder->facing);
    double to_middle = gap.distance * outward;
    if (gap.feature != FEATURE_EDGE && outward >= LADDER_WALL_TILT) {
        double thickness = am_piece_extent(&rung->piece, gap.normal) +
                           am_piece_extent(&rung->piece, v_neg(gap.normal));
        double depth = min_of(thickness, 4 * mover->profile->settings.radius) / 2;
        double inset = inset_from_flanks(&rung->piece, centre, ladder->facing);
        if (inset < depth && !unclear && face_wall(mover, rung, ahead, ladder)) return;
        to_middle = gap.distance + clamp(inset, 0, depth);
        ladder->lean = gap.normal.y / outward;
    }
    ladder->room = max_of(to_middle - mover->profile->settings.radius / 2, 0);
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
    rung.climbing = climbing;
    bool found = find_rung(mover, &rung, &ladder->top);
    if (found) {
        ladder->velocity = ladder_velocity(mover, &rung.owner);
        face_ladder(mover, &rung, ladder);
    }
    view_widen(&mover->view, sight);
    return found;
}
