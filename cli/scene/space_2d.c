#include <stdlib.h>

#include "base/vector.h"
#include "scene/space.h"

static amble_vec3 raised(amble2_vec vector) { return (amble_vec3){vector.x, vector.y, 0}; }
static amble2_tile tile_of(amble_cell cell) { return (amble2_tile){cell.x, cell.y}; }
static amble2_pose flat_pose(Pose pose) { return (amble2_pose){flat(pose.position), pose.angle}; }

amble2_vec *flat_points(const amble_vec3 *points, size_t count) {
    amble2_vec *copy = calloc(count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++) copy[i] = flat(points[i]);
    return copy;
}

static amble_status create_grid(amble_world *world, const amble_voxels_def *def,
                                amble_shape_id *grid) {
    amble2_tiles_def tiles = amble2_tiles_defaults();
    tiles.cell = flat(def->cell);
    tiles.unloaded = def->unloaded;
    return amble2_shape_tiles(world, &tiles, grid);
}

static amble_status define(amble_world *world, amble_shape_id grid, uint16_t material,
                           const amble_material_def *def) {
    amble2_rect rects[AMBLE_MAX_CELL_BOXES];
    amble2_material_def tile = amble2_material_defaults();
    for (; tile.rect_count < def->box_count; tile.rect_count++) {
        amble_aabb box = def->boxes[tile.rect_count];
        rects[tile.rect_count] = (amble2_rect){flat(box.min), flat(minus(box.max, box.min))};
    }
    amble2_vec *polygon = flat_points(def->hull, def->hull_count);
    if (!polygon) return &SPACE_NO_MEMORY;
    tile.role = def->role;
    tile.one_way = flat(def->one_way);
    tile.rects = rects;
    tile.polygon = polygon;
    tile.polygon_count = def->hull_count;
    amble_status status = amble2_tiles_define(world, grid, material, &tile);
    free(polygon);
    return status;
}

static amble_status fill_tiles(amble_world *world, amble_shape_id grid, amble_cell min,
                               amble_cell max, uint16_t material) {
    return amble2_tiles_fill(world, grid, tile_of(min), tile_of(max), material);
}

static amble_status write_tiles(amble_world *world, amble_shape_id grid, amble_cell min,
                                amble_cell max, const uint16_t *materials) {
    return amble2_tiles_write(world, grid, tile_of(min), tile_of(max), materials);
}

static amble_status create_compound(amble_world *world, const amble_shape_id *shapes,
                                    const Pose *poses, size_t count, amble_shape_id *shape) {
    amble2_child *children = calloc(count + 1, sizeof *children);
    if (!children) return &SPACE_NO_MEMORY;
    for (size_t i = 0; i < count; i++) children[i] = (amble2_child){shapes[i], flat_pose(poses[i])};
    amble_status status = amble2_shape_compound(world, children, count, shape);
    free(children);
    return status;
}

static amble2_collider_def flat_collider(const amble_collider_def *def) {
    amble2_collider_def made = amble2_collider_defaults();
    made.role = def->role;
    made.shape = def->shape;
    made.scale = flat(def->scale);
    made.layer = def->layer;
    made.one_way = flat(def->one_way);
    made.surface_velocity = flat(def->surface_velocity);
    made.mass = def->mass;
    made.material = def->material;
    made.key = def->key;
    made.user = def->user;
    return made;
}

static amble_status create_collider(amble_world *world, const amble_collider_def *def, Pose pose,
                                    amble_collider_id *collider) {
    amble2_collider_def made = flat_collider(def);
    made.pose = flat_pose(pose);
    return amble2_collider_create(world, &made, collider);
}

static amble_status set_collider(amble_world *world, amble_collider_id collider,
                                 const amble_collider_def *def) {
    amble2_collider_def made = flat_collider(def);
    return amble2_collider_set(world, collider, &made);
}

static amble_status move_collider(amble_world *world, amble_collider_id collider, Pose pose) {
    return amble2_collider_move(world, collider, flat_pose(pose));
}

static amble_status teleport_collider(amble_world *world, amble_collider_id collider, Pose pose) {
    return amble2_collider_teleport(world, collider, flat_pose(pose));
}

static amble_status create_character(amble_world *world, const amble_character_def *def,
                                     bool top_down, amble_character_id *character) {
    amble2_character_def made = amble2_character_defaults();
    made.top_down = top_down;
    made.position = flat(def->position);
    made.up = flat(def->up);
    made.settings = def->settings;
    made.filter = def->filter;
    made.key = def->key;
    made.user = def->user;
    return amble2_character_create(world, &made, character);
}

static amble_status set_up(amble_world *world, amble_character_id character, amble_vec3 up) {
    return amble2_character_set_up(world, character, flat(up));
}

static amble_status teleport(amble_world *world, amble_character_id character, amble_vec3 to) {
    return amble2_character_teleport(world, character, flat(to));
}

static amble_status set_position(amble_world *world, amble_character_id character, amble_vec3 to) {
    return amble2_character_set_position(world, character, flat(to));
}

static amble_status set_velocity(amble_world *world, amble_character_id character,
                                 amble_vec3 velocity) {
    return amble2_character_set_velocity(world, character, flat(velocity));
}

static amble2_command flat_command(const amble_command *command) {
    const amble_input *input = &command->input;
    return (amble2_command){.character = command->character,
                            .move_only = command->move_only,
                            .displacement = flat(command->displacement),
                            .input = {.wish = flat(input->wish),
                                      .jump = input->jump,
                                      .sink = input->sink,
                                      .crouch = input->crouch,
                                      .drop = input->drop,
                                      .sprint = input->sprint,
                                      .dash = input->dash,
                                      .root_motion = flat(input->root_motion),
                                      .root_motion_lifts = input->root_motion_lifts,
                                      .animated = input->animated}};
}

/* Raises the parts of a report that traces and summaries use. The crowd's lists have room. */
static amble_move_result raised_move(const amble2_move_result *move, Crowd *crowd) {
    amble_move_result made = {.position = raised(move->position),
                              .grounded = move->grounded,
                              .wall = move->wall,
                              .ceiling = move->ceiling,
                              .overlap = move->overlap,
                              .crushed = move->crushed,
                              .ground.surface.owner = move->ground.surface.owner,
                              .ground.normal = raised(move->ground.normal),
                              .stepped = move->stepped,
                              .contacts = crowd->contacts.items + crowd->contacts.count,
                              .pushes = crowd->pushes.items + crowd->pushes.count,
                              .events = move->events,
                              .contact_count = move->contact_count,
                              .push_count = move->push_count,
                              .event_count = move->event_count};
    for (uint32_t i = 0; i < move->contact_count; i++) {
        amble2_contact contact = amble2_result_contact(move, i);
        crowd->contacts.items[crowd->contacts.count++] =
            (amble_contact){.kind = contact.kind, .surface.owner = contact.surface.owner};
    }
    for (uint32_t i = 0; i < move->push_count; i++) {
        amble2_push push = amble2_result_push(move, i);
        crowd->pushes.items[crowd->pushes.count++] = (amble_push){
            push.owner, raised(push.point), raised(push.displacement), raised(push.impulse)};
    }
    return made;
}

static amble_walk_result raised_walk(const amble2_walk_result *walk, Crowd *crowd) {
    return (amble_walk_result){.move = raised_move(&walk->move, crowd),
                               .velocity = raised(walk->velocity),
                               .world_velocity = raised(walk->world_velocity),
                               .facing = raised(walk->facing),
                               .smooth_position = raised(walk->smooth_position),
                               .sliding = walk->sliding,
                               .dashing = walk->dashing,
                               .wall_sliding = walk->wall_sliding,
                               .mantling = walk->mantling,
                               .height = walk->height,
                               .submerged = walk->submerged,
                               .crouching = walk->crouching,
                               .swimming = walk->swimming,
                               .climbing = walk->climbing,
                               .eye_in_water = walk->eye_in_water,
                               .jumped = walk->jumped,
                               .landed = walk->landed,
                               .bumped_head = walk->bumped_head,
                               .entered_water = walk->entered_water,
                               .left_water = walk->left_water,
                               .landing_speed = walk->landing_speed};
}

static amble_status raise_results(Crowd *crowd) {
    const amble2_walk_result *results = crowd->flat_results.items;
    size_t contacts = 1;
    size_t pushes = 1;
    for (size_t i = 0; i < crowd->count; i++) {
        contacts += results[i].move.contact_count;
        pushes += results[i].move.push_count;
    }
    crowd->contacts.count = crowd->pushes.count = 0;
    if (!LIST_RESERVE(crowd->contacts, contacts) || !LIST_RESERVE(crowd->pushes, pushes)) {
        return &SPACE_NO_MEMORY;
    }
    for (size_t i = 0; i < crowd->count; i++) crowd->results[i] = raised_walk(&results[i], crowd);
    return AMBLE_OK;
}

static amble_status step(amble_world *world, Crowd *crowd, double dt) {
    if (!LIST_RESERVE(crowd->flat_commands, crowd->count) ||
        !LIST_RESERVE(crowd->flat_results, crowd->count)) {
        return &SPACE_NO_MEMORY;
    }
    for (size_t i = 0; i < crowd->count; i++) {
        crowd->flat_commands.items[i] = flat_command(&crowd->commands[i]);
    }
    amble_status status = amble2_crowd_step(world, crowd->flat_commands.items, crowd->count, dt,
                                            NULL, crowd->flat_results.items);
    return status ? status : raise_results(crowd);
}

const Space SPACE_2D = {
    .dimensions = 2,
    .create_world = amble2_world_create,
    .create_grid = create_grid,
    .define = define,
    .fill = fill_tiles,
    .write = write_tiles,
    .create_compound = create_compound,
    .create_collider = create_collider,
    .set_collider = set_collider,
    .move_collider = move_collider,
    .teleport_collider = teleport_collider,
    .create_character = create_character,
    .set_up = set_up,
    .teleport = teleport,
    .set_position = set_position,
    .set_velocity = set_velocity,
    .step = step,
};
