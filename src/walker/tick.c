/* The calls of amble/tick.h that need the mover: probes, and changes to the body. Bad numbers fail
 * the view, and so the tick. */
#include "character/blocker.h"
#include "mover/stages.h"
#include "walker/walk.h"

/* The most that the normal of a wall may rise or fall: 30 degrees. */
static const double WALL_TILT = 0.5;

/* The cosine within which a wall faces against a direction, and does not run along it. */
static const double LEAST_FACING = 0.1;

static amble_status check_arguments(Vec3 first, Vec3 second, double length) {
    REQUIRE(v_in_range(first) && v_in_range(second) && length >= 0 &&
                length <= AMBLE_MAX_COORDINATE,
            "tick", "calls take vectors of at most 1e9, and a reach from 0 to 1e9");
    return AMBLE_OK;
}

static bool are_sound(const Walk *walk, Vec3 first, Vec3 second, double length) {
    View *view = walk->mover->view;
    if (!view->status) view->status = check_arguments(first, second, length);
    return !view->status;
}

/* A copy of the move to ask questions of, with its feet somewhere else. */
static Move put_at(const Walk *walk, Vec3 from) {
    Move there = *walk->move;
    there.feet = v_add(there.feet, confined(walk->mover->view, from));
    return there;
}

static void describe_hit(const Walk *walk, const Contact *contact, double distance,
                         amble_tick_hit *hit) {
    if (!hit) return;
    *hit = (amble_tick_hit){distance, v_sub(contact->gap.point, walk->move->feet),
                            contact->gap.normal, contact->velocity, contact->surface};
}

bool amble_tick_crouch(amble_tick *tick, bool crouch) {
    Walk *walk = walk_of(tick);
    const Body *body = walk->mover->body;
    if (crouch == is_so(tick, AMBLE_STATE_CROUCHING)) return true;
    if (!crouch && tick->settings->mode != AMBLE_MODE_NOCLIP &&
        !am_has_room(walk->mover, walk->move, &body->standing))
        return false;
    double eye = am_eye_above_feet(walk->mover->character);
    set_flags(tick, AMBLE_STATE_CROUCHING, crouch);
    walk->crouched = crouch;
    if (tick->settings->eye_smoothing > 0)
        tick->state->crouch_offset += eye - am_eye_above_feet(walk->mover->character);
    am_mover_set_stance(walk->transaction, stance_of(body, tick->state));
    tick->height = 2 * walk->mover->stance.middle;
    feel_water(walk);
    return true;
}

void amble_tick_shift(amble_tick *tick, amble_vec3 offset) {
    Walk *walk = walk_of(tick);
    if (!are_sound(walk, offset, offset, 0) || v_is_zero(offset)) return;
    am_mover_shift(walk->transaction, confined(walk->mover->view, offset));
    tick->grounded &= walk->move->grounded;
    feel_water(walk);
}

static bool hold_character(amble_tick *tick, uint64_t key) {
    const Walk *walk = walk_of(tick);
    Mover *mover = &walk->transaction->mover;
    am_find_company(mover, walk->move, mover->body->standing.middle);
    for (uint32_t i = 0; i < mover->scope.obstacle_count; i++) {
        if (mover->scope.obstacles[i].owner.key != key) continue;
        if (!walk->move->grounded) tick->inherited = mover->scope.obstacles[i].velocity;
        if (mover->character->blocker) mover->character->blocker->holds = true;
        return true;
    }
    return false;
}

bool amble_tick_hold(amble_tick *tick, uint64_t key, uint64_t body) {
    if (body == AMBLE_CHARACTER_BODY) return hold_character(tick, key);
    const Walk *walk = walk_of(tick);
    const Mover *mover = walk->mover;
    const Actor *actor = am_find_actor(mover, walk->move, (amble_owner){.key = key, .body = body},
                                       mover->body->standing.middle);
    if (!actor) return false;
    double span = tick->dt / walk->mover->whole_dt;
    if (!walk->move->grounded)
        tick->inherited = view_velocity(mover->view, actor, centre_of(mover, walk->move),
                                        mover->scope.time, span);
    return true;
}

bool amble_tick_sweep(amble_tick *tick, amble_vec3 from, amble_vec3 displacement,
                      amble_tick_hit *hit) {
    const Walk *walk = walk_of(tick);
    if (!are_sound(walk, from, displacement, 0)) return false;
    Move there = put_at(walk, from);
    displacement = confined(walk->mover->view, displacement);
    am_find_company(&walk->transaction->mover, &there, v_length(displacement));
    Cast cast;
    cast_begin(&cast);
    if (!is_a_leg(walk->mover->body, displacement) ||
        !cast_body(walk->mover, &there, displacement, &cast))
        return false;
    describe_hit(walk, &cast.contact, cast.time * v_length(displacement), hit);
    return true;
}

/* Beside a flat foot or head, an edge in the floor or the ceiling would pass for a wall. */
static bool is_seam(const Mover *mover, const Probe *probe, const Gap *gap) {
    return gap->feature != FEATURE_FACE && fabs(gap->point.y - probe->centre.y) >
                                               mover->stance.middle - mover->body->tolerance.height;
}

bool amble_tick_wall(amble_tick *tick, amble_vec3 direction, double reach, amble_tick_hit *hit) {
    const Walk *walk = walk_of(tick);
    const Mover *mover = walk->mover;
    if (!are_sound(walk, direction, direction, reach)) return false;
    am_find_company(&walk->transaction->mover, walk->move, reach + mover->body->skin);
    Vec3 heading = v_direction(horizontal(direction));
    Probe probe = probe_of(mover, walk->move, mover->reach + reach + mover->body->tolerance.clear);
    if (core_is_box(probe.half))
        probe.half.y = max_of(probe.half.y - 2 * mover->body->tolerance.height, 0);
    Scope scope = scope_of(mover, walk->move);
    Cursor cursor = view_cursor(mover->view, &scope, &probe);
    bool found = false;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, probe.half, probe.centre, probe.reach, &gap) ||
            fabs(gap.normal.y) > WALL_TILT || is_seam(mover, &probe, &gap) ||
            (!v_is_zero(heading) && v_dot(gap.normal, heading) > -LEAST_FACING) ||
            !am_view_blocks(mover->view, cursor.index, &gap))
            continue;
        Contact wall;
        am_view_contact(mover->view, cursor.index, &gap, &wall);
        describe_hit(walk, &wall, max_of(gap.distance - mover->reach, 0), hit);
        probe.reach = gap.distance;
        found = true;
    }
    return found;
}

static bool find_ledge_for(const Mover *mover, Move move, Vec3 heading, double reach,
                           amble_ledge *ledge) {
    const Body *body = mover->body;
    double limit = move.feet.y + reach;
    Cast side;
    Contact top;
    if (!sweep_body(mover, &move, v_scale(heading, body->skin + body->tolerance.height), &side) ||
        is_walkable(mover, &side.contact) ||
        v_dot(side.contact.gap.normal, heading) > -LEAST_FACING ||
        !am_find_ledge(mover, &move, &side.contact, limit, &top))
        return false;
    *ledge = (amble_ledge){top.gap.point, v_unit(v_neg(horizontal(side.contact.gap.normal))),
                           top.surface.owner, false};
    double rise = top.gap.point.y + body->skin - move.feet.y;
    if (rise > 0 && sweep_body(mover, &move, vec3(0, rise, 0), &side) &&
        rise * (1 - side.time) > body->tolerance.height)
        return false;
    double ahead = v_dot(v_sub(top.gap.point, move.feet), ledge->inward);
    if (ahead <= 0) return false; /* the probe has come down on something else */
    return !sweep_body(mover, &move, v_scale(ledge->inward, ahead), &side) ||
           is_walkable(mover, &side.contact);
}

bool amble_tick_ledge(amble_tick *tick, amble_vec3 from, amble_vec3 direction, double reach,
                      amble_ledge *ledge) {
    const Walk *walk = walk_of(tick);
    Vec3 heading = v_direction(horizontal(direction));
    if (!are_sound(walk, from, direction, reach) || v_is_zero(heading)) return false;
    Move there = put_at(walk, from);
    am_find_company(&walk->transaction->mover, &there, reach + 2 * walk->mover->body->radius);
    Mover walker = *walk->mover;
    walker.request = &(MoveRequest){.walks = true}; /* ice may be too steep for it */
    Mover crouched = walker;
    crouched.stance = crouched.body->crouching;
    amble_ledge found;
    if (!find_ledge_for(&walker, there, heading, reach, &found)) {
        if (crouched.stance.middle >= walk->mover->stance.middle ||
            !find_ledge_for(&crouched, there, heading, reach, &found))
            return false;
        found.crouched = true;
    }
    found.point = v_sub(found.point, walk->move->feet);
    if (ledge) *ledge = found;
    return true;
}

double amble_tick_overhang(amble_tick *tick, amble_vec3 *outward) {
    const Walk *walk = walk_of(tick);
    Vec3 way = v_all(0);
    am_find_company(&walk->transaction->mover, walk->move, 2 * walk->mover->stance.middle);
    double overhang = walk->move->grounded ? am_overhang(walk->mover, walk->move, &way) : 0;
    if (outward) *outward = way;
    return overhang;
}

bool amble_tick_ladder(amble_tick *tick, amble_vec3 from, bool holding, amble_ladder *ladder) {
    const Walk *walk = walk_of(tick);
    if ((walk->dry && !holding && v_is_zero(from)) || !are_sound(walk, from, from, 0)) return false;
    PlacedBody placed = placed_body_of(walk->transaction);
    placed.feet = v_add(placed.feet, confined(placed.view, from));
    amble_ladder found;
    if (!am_ladder_find(&placed, holding, tick->dt / walk->mover->whole_dt, &found)) return false;
    found.top -= walk->move->feet.y;
    if (ladder) *ladder = found;
    return true;
}

amble_vec3 amble_tick_position(const amble_tick *tick) {
    return view_point_out(walk_of(tick)->mover->view, walk_of(tick)->move->feet);
}

amble_vec3 amble_tick_to_body(const amble_tick *tick, amble_vec3 vector) {
    return view_vector_in(walk_of(tick)->mover->view, vector);
}

amble_vec3 amble_tick_to_world(const amble_tick *tick, amble_vec3 vector) {
    return view_vector_out(walk_of(tick)->mover->view, vector);
}
