/* Carrying out one command, and noting for the others where that takes a solid character. */
#include <string.h>

#include "crowd/crowd.h"
#include "walker/walker.h"

void am_agent_enrol(Crowd *crowd, uint32_t index, Character *character) {
    const amble_state *state = &character->state;
    Agent *agent = &crowd->agents[index];
    *agent = (Agent){.solid = {.character = character,
                               .stance = character_stance(character),
                               .key = character->key,
                               .stands_on = key_underfoot(state),
                               .start = state->position,
                               .base = state->position,
                               .end = state->position,
                               .velocity = state->inherited,
                               .last_velocity = state->motion,
                               .lid = ENDLESS,
                               .alone = true,
                               .arrived = true},
                     .slot = character->id.index,
                     .leaf = character->leaf,
                     .skin = character->body.skin,
                     .near_press = state_has(state, AMBLE_STATE_OVERLAP),
                     .was_carried = state->tick == crowd->world->tick,
                     .contested = stands_on_a_character(state)};
    agent->solid.box = solid_box(&agent->solid, state->position);
    agent->moved_stance = agent->first_stance = agent->solid.stance;
    agent->moved_box = agent->solid.box;
    character->solid = &agent->solid;
}

void am_agent_publish(Crowd *crowd, Agent *agent) {
    Solid *solid = &agent->solid;
    solid->stance = agent->moved_stance;
    solid->velocity = agent->moved_velocity;
    solid->box = aabb_union(solid->box, agent->moved_box);
    solid->alone = false;
    solid->arrived = true;
    Aabb box = aabb_grown(solid->box, v_all(agent->skin));
    if (!aabb_contains(tree_node(&crowd->world->roster->solids, agent->leaf)->box, box))
        am_neighbours_hold(crowd->world, solid->character, box);
}

void am_agent_undo(Crowd *crowd, uint32_t index, Character *character) {
    if (!crowd->outcomes[index].moved) return;
    crowd->outcomes[index].moved = false;
    if (index < crowd->count) am_character_undo_report(character);
    memcpy(&character->state, &crowd->before[index], changing_size(character));
    character->known = (Known){0};
}

/* A slide's corners are within half its length of the line between its ends. Straying by less than
 * half a radius cannot take it through anyone. */
static double stray_of(const Transaction *transaction) {
    double stray = transaction->asked / 2;
    return transaction->move.wall && stray > transaction->mover.body->radius / 2 ? stray : 0;
}

static bool was_pushed(const Character *character) {
    for (uint32_t i = 0; i < character->contacts.count; i++) {
        if (character->contacts.items[i].kind == AMBLE_CONTACT_PUSHED) return true;
    }
    return false;
}

/* Others may be reading its start, stance, box and velocity. */
static void note_move(const Crowd *crowd, Agent *agent, const Transaction *transaction) {
    Solid *solid = &agent->solid;
    const Character *character = solid->character;
    solid->base = v_add(solid->start, view_vector_out(&transaction->view, transaction->carry));
    solid->end = character->state.position;
    if (solid->alone) {
        agent->stray = stray_of(transaction);
        agent->forced = crowd->place || was_pushed(character);
        agent->contested |= character_stance(character)->middle > solid->stance->middle;
    }
    Solid moved = {.character = solid->character, .stance = character_stance(character)};
    Aabb path = aabb_union(solid_box(&moved, solid->base), solid_box(&moved, solid->end));
    agent->overlaps = transaction->move.overlap;
    agent->moved_stance = moved.stance;
    agent->moved_velocity = character->state.motion;
    agent->moved_box = aabb_grown(path, v_all(agent->stray));
}

static amble_status run_command(const Crowd *crowd, const amble_command *command,
                                Transaction *transaction, amble_walk_result *result) {
    if (!command->move_only) return am_walker_tick(transaction, &command->input, result);
    Character *character = transaction->mover.character;
    MoveRequest request = {.dt = crowd->dt, .noclip = crowd->place};
    request.displacement = character_vector_in(crowd->world, character, command->displacement);
    TRY(am_move_and_describe(transaction, &request, result));
    if (!crowd->place) return AMBLE_OK;
    /* To the bit, which the sum of a position and a displacement may not be. */
    character->state.position = *crowd->place;
    if (result) result->move.position = *crowd->place;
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

void am_agent_move(Crowd *crowd, uint32_t index, Character *character) {
    const amble_command *command = index < crowd->count ? &crowd->commands[index] : NULL;
    amble_walk_result *result = command && crowd->results ? &crowd->results[index] : NULL;
    Outcome *outcome = &crowd->outcomes[index];
    if (command && !command->move_only && crowd->dt == 0) {
        if (result) outcome->status = am_walker_inspect(crowd->world, character, result);
        return;
    }
    am_agent_undo(crowd, index, character);
    outcome->moved = command && rests(crowd, command, character, result);
    if (outcome->moved) return;

    Transaction transaction;
    if (command) {
        am_mover_begin(&transaction, crowd->world, character, crowd->dt);
        outcome->status = run_command(crowd, command, &transaction, result);
    } else {
        outcome->status = am_mover_go_along(&transaction, crowd->world, character, crowd->dt);
    }
    outcome->moved = !outcome->status;
    if (outcome->solid && outcome->moved) note_move(crowd, &crowd->agents[index], &transaction);
}
