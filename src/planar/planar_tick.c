/* A 2D tick: the mover, the walker or a crowd, and their reports. */
#include "planar/twins.h"

amble_status amble2_move(amble_world *world, amble_character_id character, amble2_vec displacement,
                         double dt, amble2_move_result *result) {
    REQUIRE_PLANAR(world);
    amble_move_result move;
    TRY(amble_move(world, character, embed(displacement), dt, result ? &move : NULL));
    if (result) flatten_move_result(&move, result);
    return AMBLE_OK;
}

amble_status amble2_place(amble_world *world, amble_character_id character, amble2_vec position,
                          double dt, amble2_move_result *result) {
    REQUIRE_PLANAR(world);
    amble_move_result move;
    TRY(amble_place(world, character, embed(position), dt, result ? &move : NULL));
    if (result) flatten_move_result(&move, result);
    return AMBLE_OK;
}

amble_status amble2_walk(amble_world *world, amble_character_id character,
                         const amble2_input *input, double dt, amble2_walk_result *result) {
    REQUIRE_PLANAR(world);
    amble_input embedded = {0};
    if (input) embed_input(input, &embedded);
    amble_walk_result walk;
    TRY(amble_walk(world, character, &embedded, dt, result ? &walk : NULL));
    if (result) flatten_walk_result(&walk, result);
    return AMBLE_OK;
}

amble_status amble2_character_inspect(const amble_world *world, amble_character_id character,
                                      amble2_walk_result *result) {
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(result);
    amble_walk_result walk;
    TRY(amble_character_inspect(world, character, &walk));
    flatten_walk_result(&walk, result);
    return AMBLE_OK;
}

amble_status amble2_crowd_step(amble_world *world, const amble2_command *commands, size_t count,
                               double dt, const amble_jobs *jobs, amble2_walk_result *results) {
    REQUIRE_PLANAR(world);
    REQUIRE_EDITABLE(world);
    REQUIRE(commands || count == 0, "commands", "must not be null");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_CROWD, "count", "must be at most 3000000");
    size_t wanted = results ? count : 0;
    /* Never empty, so that neither array is null. */
    size_t bytes = count * sizeof(amble_command) + wanted * sizeof(amble_walk_result) + 1;
    if (!ARRAY_RESERVE(world_allocator(world), world->planar_crowd, bytes)) return am_no_memory();
    amble_command *embedded = (amble_command *)(void *)world->planar_crowd.items;
    amble_walk_result *walks = (amble_walk_result *)(embedded + count);
    for (size_t i = 0; i < count; i++) embed_command(&commands[i], &embedded[i]);
    TRY(amble_crowd_step(world, embedded, count, dt, jobs, results ? walks : NULL));
    for (size_t i = 0; i < wanted; i++) flatten_walk_result(&walks[i], &results[i]);
    return AMBLE_OK;
}

amble2_contact amble2_result_contact(const amble2_move_result *result, uint32_t index) {
    amble2_contact contact = {0};
    if (!result || index >= result->contact_count) return contact;
    flatten_contact((const amble_contact *)result->contacts + index, &contact);
    return contact;
}

amble2_push amble2_result_push(const amble2_move_result *result, uint32_t index) {
    amble2_push push = {0};
    if (!result || index >= result->push_count) return push;
    flatten_push((const amble_push *)result->pushes + index, &push);
    return push;
}
