/* The head of a character that is not standable: a body slips off it, and stands there only if it
 * cannot. */
#include "mover/stages.h"

/* In radii a second, on top of a head. Further out, gravity takes over. */
static const double SLIP_SPEED = 6;

/* A way off is one that keeps this share of its length. */
static const double LEAST_SLIP = 0.5;

/* A contact that rises less holds nothing up. */
static const double LEAST_HEAD_RISE = 0.1;

enum { MOST_HEADS = 8 };

typedef struct Heads {
    uint32_t count;
    Contact top; /* the most upward */
    Vec3 axes[MOST_HEADS];
    HalfSpaces planes; /* of those, and of others that a slip would reach */
} Heads;

double am_slip_length(const Mover *mover) {
    return min_of(SLIP_SPEED * mover->request->dt, 1) * mover->body->radius;
}

static Heads heads_underfoot(const Mover *mover, const Move *move) {
    Heads heads;
    heads.count = heads.planes.count = 0;
    heads.top.gap.normal.y = 0;
    double reach = mover->reach + mover->body->skin + mover->body->tolerance.height;
    for (uint32_t i = 0; i < mover->scope.obstacle_count && heads.count < MOST_HEADS; i++) {
        const Piece *piece = &mover->scope.obstacles[i].piece;
        Gap gap;
        if (!mover->scope.obstacles[i].slick ||
            !am_piece_within(piece, mover->stance.half, centre_of(mover, move),
                             reach + am_slip_length(mover), &gap) ||
            gap.normal.y < LEAST_HEAD_RISE)
            continue;
        am_half_spaces_add(&heads.planes, gap.normal, 0);
        if (gap.distance >= reach) continue;
        heads.axes[heads.count++] = mover->scope.obstacles[i].centre;
        if (gap.normal.y > heads.top.gap.normal.y)
            heads.top = (Contact){
                .gap = gap, .surface = {.owner = mover->scope.obstacles[i].owner, .face = -1}};
    }
    return heads;
}

/* From the nearest axis. A slip must add to this, so it never leads back. */
static Vec3 way_out(const Heads *heads, Vec3 feet) {
    Vec3 nearest = horizontal(v_sub(feet, heads->axes[0]));
    for (uint32_t i = 1; i < heads->count; i++) {
        Vec3 away = horizontal(v_sub(feet, heads->axes[i]));
        if (v_length2(away) < v_length2(nearest)) nearest = away;
    }
    return nearest;
}

/* It may have room to slip there, but would only fall back. Two heads make a saddle at most. */
static bool make_a_pit(const Heads *heads) {
    return heads->planes.count > 2 &&
           v_length(am_clip(&heads->planes, v_neg(UPWARD), 0)) < RISE_ROUNDING;
}

/* Straight away from the nearest head, or else to either side. Zero if there is no way. */
static Vec3 find_slip(const Mover *mover, const Move *move, const Heads *heads, double length) {
    Vec3 away = way_out(heads, move->feet);
    /* Dead centre, it leaves along the one axis that lies in the plane of a 2D world too. */
    Vec3 out = v_length(away) > mover->body->tolerance.clear ? v_unit(away) : vec3(0, 0, 1);
    Vec3 aside = confined(mover->view, v_cross(out, UPWARD));
    const Vec3 headings[] = {out, aside, v_neg(aside)};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++) {
        Move slipped = *move;
        am_shift(mover, &slipped, v_scale(headings[i], length));
        Vec3 slip = v_sub(slipped.feet, move->feet);
        if (horizontal_length(slip) >= LEAST_SLIP * length &&
            slip.y <= mover->body->tolerance.height &&
            v_length(way_out(heads, slipped.feet)) > v_length(away) + mover->body->tolerance.clear)
            return v_scale(headings[i], length);
    }
    return v_all(0);
}

static bool stands_on_a_slick_head(const Mover *mover, const Move *move) {
    for (uint32_t i = 0; move->grounded && i < mover->scope.obstacle_count; i++) {
        const Obstacle *obstacle = &mover->scope.obstacles[i];
        if (is_same_owner(&obstacle->owner, &move->support.surface.owner)) return obstacle->slick;
    }
    return false;
}

static void let_heads_hold(Mover *mover) {
    for (uint32_t i = 0; i < mover->scope.obstacle_count; i++)
        mover->character->obstacles.items[i].slick = false;
}

/* Its velocity shows the slip, but does not keep it. */
static void slip_by(const Mover *mover, Move *move, const Contact *head, Vec3 slip) {
    Vec3 before = move->feet;
    am_shift(mover, move, slip);
    slip = horizontal(v_sub(move->feet, before));
    Vec3 velocity =
        v_along(view_vector_in(mover->view, move->inherited), slip, 1 / mover->request->dt);
    am_add_limit(mover, move, (Limit){LIMIT_YIELDING, v_unit(slip), velocity, 0});
    am_add_contact(mover, move, AMBLE_CONTACT_WALL, head);
}

void am_slip_off_heads(Mover *mover, Move *move) {
    Vec3 displacement = mover->request->displacement;
    bool stands = stands_on_a_slick_head(mover, move);
    if (mover->request->no_snap || (!stands && (move->grounded || displacement.y >= 0))) return;
    /* One who has found a stand on heads may walk over them. */
    if (stands && is_a_leg(mover->body, horizontal(displacement))) {
        let_heads_hold(mover);
        return;
    }
    Heads heads = heads_underfoot(mover, move);
    double rise = heads.top.gap.normal.y, length = am_slip_length(mover) * rise;
    bool is_falling_past =
        rise < mover->body->walkable_rise && -displacement.y > am_slip_length(mover);
    if (!heads.count || (!stands && (is_falling_past || length == 0))) return;
    Vec3 slip =
        length > 0 && !make_a_pit(&heads) ? find_slip(mover, move, &heads, length) : v_all(0);
    if (v_is_zero(slip)) {
        let_heads_hold(mover);
    } else {
        slip_by(mover, move, &heads.top, slip);
    }
}
