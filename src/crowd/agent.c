/* Carrying out one command, and noting for the others where that takes a solid character. */
#include <string.h>

#include "crowd/crowd.h"
#include "walker/walker.h"

void am_agent_enrol(Crowd *crowd, uint32_t index, Character *character) {
    const amble_state *state = &character->state;
    Agent *agent = &crowd->agents[index];
    const Stance *stance = character_stance(character);
    *agent = (Agent){.blocker = {.character = character,
                                 .first_stance = stance,
                                 .stance = stance,
                                 .key = character->key,
                                 .stands_on = key_underfoot(state),
                                 .start = state->position,
                                 .base = state->position,
                                 .end = state->position,
                                 .box = am_character_box(character),
                                 .first_velocity = state->inherited,
                                 .last_velocity = state->motion,
                                 .lid = ENDLESS,
                                 .alone = true,
                                 .arrived = true},
                     .was_overlapping = state_has(state, AMBLE_STATE_OVERLAP),
                     .near_press = state_has(state, AMBLE_STATE_OVERLAP),
                     .starts_clear = character->known.clear,
                     .was_carried = state->tick == crowd->world->tick,
                     .moves_again = stands_on_a_character(state)};
    character->blocker = &agent->blocker;
}

void am_agent_show_path(Crowd *crowd, Agent *agent, double stray) {
    Blocker *blocker = &agent->blocker;
    Aabb path = aabb_union(blocker_box(blocker, blocker->base), blocker_box(blocker, blocker->end));
    blocker->box = aabb_union(blocker->box, aabb_grown(path, v_all(stray)));
    Aabb box = aabb_grown(blocker->box, v_all(blocker->character->body.skin));
    outcome_of(crowd, agent)->left_leaf =
        !place_in_leaf(crowd->world->roster, blocker->character, box);
}

void am_agent_keep_state(Crowd *crowd, uint32_t index, const Character *character) {
    memcpy(state_before(crowd, index), &character->state, crowd->state_size);
    crowd->outcomes[index] = (Outcome){.slot = character->id.index, .solid = character->leaf != 0};
}

void am_agent_undo(Crowd *crowd, uint32_t index, Character *character) {
    if (!crowd->outcomes[index].moved) return;
    crowd->outcomes[index].moved = false;
    if (index < crowd->count) am_character_undo_report(character);
    memcpy(&character->state, state_before(crowd, index), crowd->state_size);
    character->known = (Known){.clear = character->blocker && agent_of(character)->starts_clear};
}

/* A slide's corners are within half its length of the line between its ends. Straying by less than
 * half a radius cannot take it through anyone. One that lost its ground must meet all whom it
 * touches, since they may have been holding it up. */
static double stray_of(const Transaction *transaction) {
    const Body *body = transaction->mover.body;
    double stray = transaction->asked / 2;
    if (transaction->move.wall && stray > body->radius / 2) return stray;
    bool lost_ground =
        transaction->flags_before & AMBLE_STATE_GROUNDED && !transaction->move.grounded;
    return lost_ground ? body->tolerance.height : 0;
}

static bool was_pushed(const Character *character) {
    for (uint32_t i = 0; i < character->contacts.count; i++) {
        if (character->contacts.items[i].kind == AMBLE_CONTACT_PUSHED) return true;
    }
    return false;
}

static void note_move(const Crowd *crowd, Agent *agent, const Transaction *transaction) {
    Blocker *blocker = &agent->blocker;
    const Character *character = blocker->character;
    blocker->base = v_add(blocker->start, view_vector_out(&transaction->view, transaction->carry));
    blocker->end = character->state.position;
    blocker->stance = character_stance(character);
    blocker->velocity = character->state.motion;
    agent->overlaps = transaction->move.overlap;
    agent->starts_clear &= !transaction->view.changed && !transaction->view.gathered;
    if (!blocker->alone) return;
    agent->stray = stray_of(transaction);
    agent->forced = crowd->place || was_pushed(character);
    agent->moves_again |= blocker->holds || blocker->stance->middle > blocker->first_stance->middle;
}

/* A placed character that gains more speed than its legs and gravity could give it is being
 * corrected, which is travel with no velocity. If that goes on for a second tick, it is real. */
static void discount_correction(Character *character, const amble_state *before, double dt) {
    amble_state *state = &character->state;
    double most = (character->settings.accel_ground + character->settings.gravity) * dt;
    state->flags &= ~(uint64_t)AMBLE_STATE_CORRECTED;
    if (state_has(before, AMBLE_STATE_CORRECTED) ||
        v_length(state->motion) <= v_length(before->motion) + most)
        return;
    state->flags |= AMBLE_STATE_CORRECTED;
    state->motion = before->motion;
}

static amble_status run_command(const Crowd *crowd, uint32_t index, Transaction *transaction,
                                amble_walk_result *result) {
    const amble_command *command = &crowd->commands[index];
    if (!command->move_only)
        return am_walker_tick(transaction, &command->input, state_before(crowd, index), result);
    Character *character = transaction->mover.character;
    MoveRequest request = {.dt = crowd->dt, .noclip = crowd->place};
    request.displacement = character_vector_in(crowd->world, character, command->displacement);
    TRY(am_move_and_describe(transaction, &request, result));
    if (!crowd->place) return AMBLE_OK;
    /* To the bit, which the sum of a position and a displacement may not be. */
    character->state.position = *crowd->place;
    if (result) result->move.position = *crowd->place;
    discount_correction(character, state_before(crowd, index), crowd->dt);
    return AMBLE_OK;
}

static bool rests(const Crowd *crowd, const amble_command *command, Character *character,
                  amble_walk_result *result) {
    if (!command->move_only)
        return am_walker_rests(crowd->world, character, &command->input, crowd->dt, result);
    MoveRequest request = {.dt = crowd->dt};
    request.displacement = character_vector_in(crowd->world, character, command->displacement);
    return !crowd->place && am_rests_dry(crowd->world, character, &request, result);
}

HOT void carry_out(Crowd *crowd, uint32_t index, Character *character, const Character *next) {
    const amble_command *command = index < crowd->count ? &crowd->commands[index] : NULL;
    amble_walk_result *result = command && crowd->results ? &crowd->results[index] : NULL;
    Outcome *outcome = &crowd->outcomes[index];
    if (command && !command->move_only && crowd->dt == 0) {
        if (result) outcome->status = am_walker_inspect(crowd->world, character, result);
        return;
    }
    outcome->moved = command && rests(crowd, command, character, result);
    if (outcome->moved && next) prefetch_object(next, offsetof(Character, trail));
    if (outcome->moved) return;

    Transaction transaction;
    if (command) {
        am_mover_begin(&transaction, crowd->world, character, crowd->dt);
        if (next) prefetch_object(next, CHARACTER_HOT_BYTES);
        outcome->status = run_command(crowd, index, &transaction, result);
    } else {
        outcome->status = am_mover_go_along(&transaction, crowd->world, character, crowd->dt);
    }
    outcome->moved = !outcome->status;
    if (outcome->solid && outcome->moved) note_move(crowd, &crowd->agents[index], &transaction);
}

/* A shove counts as a move, but must not bring back an aim that has lapsed. */
static Vec3 aim_to_keep(const Crowd *crowd, uint32_t index, const Character *character) {
    if (!character->blocker || !character->settings.pushable) return v_all(0);
    return index < crowd->count ? aim_of_command(crowd, index, character)
                                : aim_of_unlisted(crowd->world, character);
}

void am_agent_move(Crowd *crowd, uint32_t index, Character *character, const Character *next) {
    if (character->blocker) prefetch_place(crowd->world->roster, character);
    Vec3 aim = aim_to_keep(crowd, index, character);
    carry_out(crowd, index, character, next);
    if (!character->blocker) return;
    Agent *agent = agent_of(character);
    if (crowd->outcomes[index].moved) character->state.aim = aim;
    agent->blocker.alone = false;
    agent->blocker.arrived = true;
    crowd->outcomes[index].contested = agent->moves_again;
    am_agent_show_path(crowd, agent, agent->stray);
}
