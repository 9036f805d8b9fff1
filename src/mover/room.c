/* Whether a body has room to be larger. */
#include "mover/stages.h"
#include "settings/settings.h"

/* A ceiling or a character must be left a skin. A wall that overhangs a little need only leave the
 * shape itself, since recovery will ease the body away from it. */
static bool stops_growth(const Mover *mover, const Move *move, const Piece *piece, bool is_company,
                         const Probe *larger) {
    const Body *body = mover->body;
    Gap gap = am_piece_gap(piece, larger->half, larger->centre);
    bool needs_skin = is_company || gap.normal.y < -body->walkable_rise;
    if (gap.distance >= (needs_skin ? skin_reach(body) : overlap_reach(body))) return false;
    Gap now = am_piece_gap(piece, mover->stance.half, centre_of(mover, move));
    return gap.distance < now.distance - body->tolerance.clear ||
           (gap.distance < 0 && am_piece_extent(piece, UPWARD) > larger->centre.y);
}

static bool characters_leave_room(Mover mover, Move move, const Probe *larger) {
    double centre = centre_of(&mover, &move).y;
    am_find_company(&mover, &move, 2 * (larger->centre.y - centre));
    for (uint32_t i = 0; i < mover.scope.obstacle_count; i++) {
        if (stops_growth(&mover, &move, &mover.scope.obstacles[i].piece, true, larger))
            return false;
    }
    return true;
}

bool am_has_room(const Mover *mover, const Move *move, const Stance *larger) {
    Probe probe = {larger->half, v_add(move->feet, vec3(0, larger->middle, 0)), mover->body->reach};
    Scope scope = scope_of(mover, move);
    scope.roles = ROLE_BIT(AMBLE_ROLE_SOLID);
    scope.obstacle_count = 0;
    Cursor cursor = view_cursor(mover->view, &scope, &probe);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));)
        if (stops_growth(mover, move, piece, false, &probe)) return false;
    return !mover->character->leaf || characters_leave_room(*mover, *move, &probe);
}

/* Whether the full body, where it is or pushed a little way, is clear; and the smaller one could
 * get there. If so the move is put there. */
static bool grows(const Mover *full, const Mover *smaller, Move *move) {
    Contact contact;
    if (!find_deepest(full, move, overlap_reach(full->body), &contact)) return true;
    Move grown = *move;
    if (!am_push_clear(full, &grown, within(2 * full->body->radius))) return false;
    Move probe = *move;
    Cast cast;
    if (sweep_body(smaller, &probe, v_sub(centre_of(full, &grown), centre_of(smaller, move)),
                   &cast))
        return false;
    if (grown.support.base < ENDLESS) grown.support.base += grown.feet.y - move->feet.y;
    *move = grown;
    return true;
}

static Mover with_body(Mover mover, const Body *body) {
    mover.body = body;
    mover.stance = *stance_of(body, &mover.character->state);
    mover.reach = body->reach;
    mover.scope.one_way.least_distance = overlap_reach(body);
    return mover;
}

/* Passing through a one-way collider is no overlap. */
static Mover among_blockers(Mover mover) {
    mover.scope.roles = ROLE_BIT(AMBLE_ROLE_SOLID);
    return mover;
}

double am_centre_gets(const Mover *mover, Move move, Vec3 offset) {
    if (mover->settings->when_stuck == AMBLE_STUCK_GHOST ||
        mover->settings->mode == AMBLE_MODE_NOCLIP)
        return 1;
    Mover point = as_a_point(among_blockers(*mover));
    point.scope.obstacle_count = 0;
    move.feet = v_sub(move.feet, offset);
    Contact inside;
    Cast cast = {.time = 1};
    if (!find_deepest(&point, &move, point.reach / 2, &inside))
        cast_body(&point, &move, offset, &cast);
    return cast.time;
}

/* Its feet may be in a wall that turning has put them in. Its centre does not follow them through.
 */
void am_lower_centre(const Mover *mover, Move *move, double sunk) {
    if (!move->clear) move->feet.y += sunk * (1 - am_centre_gets(mover, *move, vec3(0, -sunk, 0)));
}

/* If even the smaller body is stuck, it is that one that recovers. */
void am_fit_body(Transaction *transaction) {
    const Mover *full = &transaction->mover;
    const amble_state *state = &full->character->state;
    double sunk = state->fit_height / 2 - full->stance.middle;
    if (sunk > 0) am_lower_centre(full, &transaction->move, sunk);
    if (sunk >= 0 && state->fit_radius >= full->body->radius) return;
    amble_settings settings = *full->settings;
    bool top_down = transaction->world->planar && state->up.z != 0;
    settings.radius = clamp(state->fit_radius, RANGE_RADIUS_MIN, settings.radius);
    /* A sphere is higher than its settings say, and its centre must not sink any further. It is the
     * stance that it has that is kept low: from a crouch, it stands up only where there is room. */
    settings.height = 2 * full->body->standing.middle;
    settings.crouch_height = 2 * full->body->crouching.middle;
    if (top_down) {
        settings.height = 2 * full->stance.middle;
    } else if (state_has(state, AMBLE_STATE_CROUCHING)) {
        settings.crouch_height = min_of(settings.crouch_height, state->fit_height);
    } else {
        settings.height = min_of(settings.height, state->fit_height);
    }
    transaction->fitted = am_body_of(&settings);
    Mover smaller = with_body(*full, &transaction->fitted);
    Mover blocker_full = among_blockers(*full), blocker_smaller = among_blockers(smaller);
    if (!grows(&blocker_full, &blocker_smaller, &transaction->move)) transaction->mover = smaller;
}

void am_report_misfit(Transaction *transaction) {
    transaction->mover = with_body(transaction->mover, &transaction->mover.character->body);
    Mover full = among_blockers(transaction->mover);
    am_report_overlap(&full, &transaction->move);
    transaction->move.clear = false;
}

/* On a copy of the character, with lists of its own. */
static amble_status try_settings(amble_world *world, const Character *character,
                                 const amble_settings *settings, bool *fits) {
    Character trial = {.filter = character->filter,
                       .turned = character->turned,
                       .body = am_body_of(settings),
                       .state = character->state,
                       .settings = *settings,
                       .axes = character->axes,
                       .leaf = settings->solid ? character->leaf : 0,
                       .key = character->key};
    Transaction transaction;
    am_mover_open(&transaction, world, &trial);
    Mover full = among_blockers(transaction.mover);
    am_find_company(&full, &transaction.move, 2 * settings->radius);
    Mover smaller = with_body(full, &character->body);
    *fits = grows(&full, &smaller, &transaction.move);
    am_character_release_lists(&trial, world_allocator(world));
    return transaction.view.status;
}

amble_status amble_character_try_settings(amble_world *world, amble_character_id character,
                                          const amble_settings *settings, bool *fits) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    TRY(amble_settings_check(settings));
    REQUIRE_GIVEN(fits);
    bool has_room = true;
    if (!am_settings_same_for_mover(&found->settings, settings)) {
        Seat *seat = callbacks_begin(world, found->filter);
        amble_status status = try_settings(world, found, settings, &has_room);
        callers_leave(seat);
        TRY(status);
    }
    if (has_room) TRY(amble_character_set_settings(world, character, settings));
    *fits = has_room;
    return AMBLE_OK;
}
