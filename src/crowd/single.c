/* The calls that move one character. A solid one is a crowd of one; any other needs no crowd, and
 * touches nothing that other threads use. */
#include "crowd/crowd.h"
#include "walker/walker.h"

static amble_status move_as_crowd(amble_world *world, const amble_command *command, double dt,
                                  const Vec3 *place, amble_move_result *result) {
    amble_walk_result walk;
    TRY(am_crowd_run(&(Crowd){.world = world,
                              .commands = command,
                              .count = 1,
                              .dt = dt,
                              .results = result ? &walk : NULL,
                              .place = place}));
    if (result) *result = walk.move;
    return AMBLE_OK;
}

BUSY amble_status amble_move(amble_world *world, amble_character_id character,
                             amble_vec3 displacement, double dt, amble_move_result *result) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    REQUIRE_VECTOR(displacement, "displacement");
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    if (RARELY(found->leaf)) {
        prefetch_bytes(likely_next(world, found), CHARACTER_HOT_BYTES);
        amble_command command = {character, .move_only = true, .displacement = displacement};
        return move_as_crowd(world, &command, dt, NULL, result);
    }
    MoveRequest request = {.displacement = character_vector_in(world, found, displacement),
                           .dt = dt};
    Seat *seat = callbacks_begin(world, found->filter);
    amble_status status = am_mover_move(world, found, &request, result);
    callers_leave(seat);
    return status;
}

BUSY amble_status amble_walk(amble_world *world, amble_character_id character,
                             const amble_input *input, double dt, amble_walk_result *result) {
    static const amble_input no_input = {0};
    Character *walker;
    TRY(character_to_edit(world, character, &walker));
    if (!input) input = &no_input;
    TRY(am_input_check(input));
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    if (RARELY(walker->leaf) && dt > 0) {
        prefetch_bytes(likely_next(world, walker), CHARACTER_HOT_BYTES);
        amble_command command = {character, .input = *input};
        return am_crowd_run(&(Crowd){world, &command, .count = 1, .dt = dt, .results = result});
    }
    Seat *seat = callbacks_begin(world, walker->filter);
    amble_status status = am_walker_walk(world, walker, input, dt, result);
    callers_leave(seat);
    return status;
}

amble_status amble_place(amble_world *world, amble_character_id character, amble_vec3 position,
                         double dt, amble_move_result *result) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    REQUIRE_VECTOR(position, "position");
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    REQUIRE(found->leaf, "character",
            "must be solid to be placed; or use amble_character_teleport");
    if (world->planar) position.z = found->state.position.z;
    amble_command command = {character, .move_only = true,
                             .displacement = v_sub(position, found->state.position)};
    return move_as_crowd(world, &command, dt, &position, result);
}
