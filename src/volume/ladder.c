/* Finding the ladder that a body overlaps, and which way that faces. */
#include "volume/volume.h"

/* A unit normal with a horizontal part under this is taken to be vertical: its heading is noise. */
#define LEAST_HEADING 1e-6

/* The most that the normal of a ladder's wall may rise or fall: 30 degrees. */
#define LADDER_WALL_TILT 0.5

/* The cosine within which a wall is ahead of a climber, not beside it. */
#define LEAST_AHEAD 0.1

/* In the body's halves: an axis so long reaches past any end of a ladder that the body touches. */
#define LONG_AXIS 4

/* In radii. In a thicker volume, the climber keeps to the face as if it were this thick. */
#define THICKEST_LADDER 4

static Vec3 climber_centre(const PlacedBody *climber) {
    return v_add(climber->feet, vec3(0, climber->stance.middle, 0));
}

/* The part of a ladder that is nearest to the body's axis. */
typedef struct Rung {
    bool climbing; /* how it is looked for */
    Piece piece;   /* good until the view gathers again */
    amble_owner owner;
    Gap gap; /* to the axis */
} Rung;

static bool find_rung(const PlacedBody *climber, Rung *rung, double *top) {
    Probe body = {climber->stance.half, climber_centre(climber), climber->body->rounding};
    Vec3 axis = vec3(0, body.half.y, 0);
    double lowest_top = -ENDLESS;
    if (rung->climbing) {
        double clearance = climber->body->skin + climber->body->tolerance.height;
        double lengthening = (climber->body->rounding + clearance) / 2;
        body.half.y += lengthening;
        body.centre.y -= lengthening;
        lowest_top = climber->feet.y - clearance;
    }

    Scope scope = scope_of_role(AMBLE_ROLE_LADDER, climber->time);
    Cursor cursor = view_cursor(climber->view, &scope, &body);
    bool found = false;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        if (am_piece_gap(piece, body.half, body.centre).distance >= body.reach) continue;
        double piece_top = am_piece_extent(piece, vec3(0, 1, 0));
        if (piece_top <= lowest_top) continue;
        *top = found ? max_of(*top, piece_top) : piece_top;
        Gap gap = am_piece_gap(piece, axis, climber_centre(climber));
        if (!found || gap.distance < rung->gap.distance)
            *rung =
                (Rung){rung->climbing, *piece, *am_view_owner(climber->view, cursor.index), gap};
        found = true;
    }
    return found;
}

/* Against a normal, horizontally; zero if it is vertical. */
static Vec3 heading_against(Vec3 normal) {
    Vec3 heading = vec3(-normal.x, 0, -normal.z);
    return v_length(heading) > LEAST_HEADING ? v_unit(heading) : v_all(0);
}

/* The horizontal way to the nearest wall beside the body and below the ladder's top; zero if none
 * is within the body's height. */
static Vec3 way_to_wall(const PlacedBody *climber, double top) {
    Probe probe = {v_all(0), climber_centre(climber), 2 * climber->body->standing.middle};
    probe.centre.y = min_of(probe.centre.y, top - climber->body->radius);
    Scope scope = scope_of_role(AMBLE_ROLE_SOLID, climber->time);
    Cursor cursor = view_cursor(climber->view, &scope, &probe);
    Vec3 heading = v_all(0);
    double nearest = probe.reach;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap = am_piece_gap(piece, probe.half, probe.centre);
        if (gap.distance <= 0 || gap.distance >= nearest || fabs(gap.normal.y) > LADDER_WALL_TILT)
            continue;
        nearest = gap.distance;
        heading = heading_against(gap.normal);
    }
    return v_scale(heading, nearest);
}

/* Faces the wall that the ladder hangs on, if there is one and it lies the way of `ahead`, which
 * may be zero. That wall also keeps a climber from passing through. Returns whether the facing is
 * settled. */
static bool face_wall(const PlacedBody *climber, Rung *rung, Vec3 ahead, amble_ladder *ladder) {
    Vec3 to_wall = way_to_wall(climber, ladder->top);
    /* That may have gathered again. If the rung is gone, the view has failed. */
    if (!find_rung(climber, rung, &ladder->top)) {
        ladder->facing = v_all(0);
        ladder->room = 0;
        return true;
    }
    if (v_is_zero(to_wall)) return false;
    Vec3 heading = v_unit(to_wall);
    double to_back =
        am_piece_extent(&rung->piece, heading) - v_dot(climber_centre(climber), heading);
    if (v_length(to_wall) > to_back + climber->body->radius) return false;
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
static void face_ladder(const PlacedBody *climber, Rung *rung, amble_ladder *ladder) {
    Vec3 centre = climber_centre(climber);
    Gap gap = rung->gap;
    Vec3 ahead = gap.distance > 0 ? heading_against(gap.normal) : v_all(0);
    ladder->lean = 0;
    bool unclear = v_is_zero(ahead) || gap.feature == FEATURE_EDGE;
    if (unclear && face_wall(climber, rung, ahead, ladder)) return;
    if (v_is_zero(heading_against(gap.normal))) {
        /* An axis that reaches far past the ladder's end can only be parted from it sideways. */
        gap = am_piece_gap(&rung->piece, vec3(0, LONG_AXIS * climber->body->standing.middle, 0),
                           centre);
    }
    ladder->facing = heading_against(gap.normal);

    /* In a ladder that stands free, the axis stays nearer to this face than to any other, or the
     * climber would turn to face that one. */
    double outward = -v_dot(gap.normal, ladder->facing);
    double to_middle = gap.distance * outward;
    if (gap.feature != FEATURE_EDGE && outward >= LADDER_WALL_TILT) {
        double thickness = am_piece_extent(&rung->piece, gap.normal) +
                           am_piece_extent(&rung->piece, v_neg(gap.normal));
        double depth = min_of(thickness, THICKEST_LADDER * climber->body->radius) / 2;
        double inset = inset_from_flanks(&rung->piece, centre, ladder->facing);
        if (inset < depth && !unclear && face_wall(climber, rung, ahead, ladder)) return;
        to_middle = gap.distance + clamp(inset, 0, depth);
        ladder->lean = gap.normal.y / outward;
    }
    ladder->room = max_of(to_middle - climber->body->radius / 2, 0);
}

bool am_ladder_find(const PlacedBody *climber, bool climbing, double span, amble_ladder *ladder) {
    Rung rung;
    rung.climbing = climbing;
    bool found = find_rung(climber, &rung, &ladder->top);
    if (found) {
        const Actor *actor = am_view_actor(climber->view, rung.owner.key, rung.owner.body);
        ladder->velocity =
            view_velocity(climber->view, actor, climber_centre(climber), climber->time, span);
        face_ladder(climber, &rung, ladder);
    }
    return found;
}
