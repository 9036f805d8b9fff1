/* A 2D tick: the mover, the walker or a crowd, and their reports. */
#include <string.h>

#include "planar/embed.h"

/* Field by field: compilers clear a whole struct first if it is assigned at once, which shows. */
static void flatten_move(const amble_move_result *move, amble2_move_result *flat) {
    flat->position = flatten(move->position);
    flat->grounded = move->grounded;
    flat->wall = move->wall;
    flat->ceiling = move->ceiling;
    flat->overlap = move->overlap;
    flat->crushed = move->crushed;
    flat->ground.surface = flatten_surface(&move->ground.surface);
    flat->ground.point = flatten(move->ground.point);
    flat->ground.normal = flatten(move->ground.normal);
    flat->ground.velocity = flatten(move->ground.velocity);
    flat->stepped = move->stepped;
    flat->snapped = move->snapped;
    flat->weight = move->weight;
    flat->contacts = move->contacts;
    flat->pushes = move->pushes;
    flat->events = move->events;
    flat->contact_count = move->contact_count;
    flat->push_count = move->push_count;
    flat->event_count = move->event_count;
}

static void flatten_walk(const amble_walk_result *walk, amble2_walk_result *flat) {
    flatten_move(&walk->move, &flat->move);
    flat->velocity = flatten(walk->velocity);
    flat->eye = flatten(walk->eye);
    flat->height = walk->height;
    flat->submerged = walk->submerged;
    flat->crouching = walk->crouching;
    flat->swimming = walk->swimming;
    flat->climbing = walk->climbing;
    flat->eye_in_water = walk->eye_in_water;
    flat->jumped = walk->jumped;
    flat->landed = walk->landed;
    flat->bumped_head = walk->bumped_head;
    flat->entered_water = walk->entered_water;
    flat->left_water = walk->left_water;
    flat->landing_speed = walk->landing_speed;
}

static amble_input embed_input(const amble2_input *input) {
    amble_input embedded = {.wish = embed(input->wish),
                            .jump = input->jump,
                            .sink = input->sink,
                            .crouch = input->crouch,
                            .drop = input->drop};
    return embedded;
}

amble_status amble2_move(amble_world *world, amble_character_id character, amble2_vec displacement,
                         double dt, amble2_move_result *result) {
    REQUIRE_PLANAR(world);
    amble_move_result move;
    TRY(amble_move(world, character, embed(displacement), dt, result ? &move : NULL));
    if (result) flatten_move(&move, result);
    return AMBLE_OK;
}

amble_status amble2_walk(amble_world *world, amble_character_id character,
                         const amble2_input *input, double dt, amble2_walk_result *result) {
    REQUIRE_PLANAR(world);
    amble_input embedded = input ? embed_input(input) : (amble_input){0};
    amble_walk_result walk;
    TRY(amble_walk(world, character, &embedded, dt, result ? &walk : NULL));
    if (result) flatten_walk(&walk, result);
    return AMBLE_OK;
}

amble_status amble2_character_inspect(const amble_world *world, amble_character_id character,
                                      amble2_walk_result *result) {
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(result);
    amble_walk_result walk;
    TRY(amble_character_inspect(world, character, &walk));
    flatten_walk(&walk, result);
    return AMBLE_OK;
}

static void embed_commands(const amble2_command *commands, size_t count, amble_command *embedded) {
    for (size_t i = 0; i < count; i++) {
        embedded[i] = (amble_command){.character = commands[i].character,
                                      .move_only = commands[i].move_only,
                                      .displacement = embed(commands[i].displacement),
                                      .input = embed_input(&commands[i].input)};
    }
}

amble_status amble2_crowd_step(amble_world *world, const amble2_command *commands, size_t count,
                               double dt, const amble_jobs *jobs, amble2_walk_result *results) {
    REQUIRE_PLANAR(world);
    REQUIRE(commands || count == 0, "commands", "must not be null");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_CROWD, "count", "must be at most 3000000");
    const amble_allocator *allocator = world_allocator(world);
    size_t wanted = results ? count : 0;
    amble_command *embedded = am_allocate(allocator, count, sizeof *embedded);
    amble_walk_result *walks = am_allocate(allocator, wanted, sizeof *walks);
    amble_status status = am_no_memory();
    if (embedded && walks) {
        embed_commands(commands, count, embedded);
        status = amble_crowd_step(world, embedded, count, dt, jobs, results ? walks : NULL);
        for (size_t i = 0; !status && i < wanted; i++) flatten_walk(&walks[i], &results[i]);
    }
    am_release(allocator, embedded, count, sizeof *embedded);
    am_release(allocator, walks, wanted, sizeof *walks);
    return status;
}

amble2_contact amble2_result_contact(const amble2_move_result *result, uint32_t index) {
    if (!result || index >= result->contact_count) return (amble2_contact){0};
    const amble_contact *contact = (const amble_contact *)result->contacts + index;
    return (amble2_contact){contact->kind, flatten_surface(&contact->surface),
                            flatten(contact->point), flatten(contact->normal)};
}

amble2_push amble2_result_push(const amble2_move_result *result, uint32_t index) {
    if (!result || index >= result->push_count) return (amble2_push){0};
    const amble_push *push = (const amble_push *)result->pushes + index;
    return (amble2_push){push->owner, flatten(push->point), flatten(push->displacement),
                         flatten(push->impulse)};
}
