#include "scenarios/herd.h"

#include <stdlib.h>

#include "oracle/spawns.h"
#include "scenarios/scenarios.h"

enum { SETTLING_TICKS = 30, TURNS = 40, MOVES_A_TURN = 8192 };

static void *allocate_counted(void *context, size_t size) {
    Herd *herd = context;
    void *memory = malloc(size);
    if (memory) herd->bytes += size;
    if (herd->bytes > herd->most_bytes) herd->most_bytes = herd->bytes;
    return memory;
}

static void release_counted(void *context, void *memory, size_t size) {
    ((Herd *)context)->bytes -= size;
    free(memory);
}

Herd *herd_new(Driver driver) {
    Herd *herd = new_array(1, sizeof *herd);
    herd->driver = driver;
    herd->settings = amble_settings_defaults();
    herd->speed = WALK_SPEED;
    herd->axes[0].x = herd->axes[1].y = herd->axes[2].z = 1;
    herd->lowest = -3 * FALL_LIMIT;
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){allocate_counted, release_counted, herd};
    must((driver == DRIVE_PLANAR ? amble2_world_create : amble_world_create)(&def, &herd->world));
    return herd;
}

void herd_free(Herd *herd) {
    amble_world_destroy(herd->world);
    free(herd->members);
    free(herd->commands);
    free(herd->results);
    free(herd);
}

amble_collider_id herd_place(Herd *herd, amble_shape_id shape, amble_pose pose) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = shape;
    def.pose = pose;
    amble_collider_id collider;
    must(amble_collider_create(herd->world, &def, &collider));
    return collider;
}

void herd_place_level(Herd *herd, const Level *level) {
    herd_place(herd, level_shape(level, herd->world), amble_pose_at((Vec){0, 0, 0}));
}

static void place_plane(Herd *herd, Vec normal, double offset) {
    amble_shape_id plane;
    must(amble_shape_plane(herd->world, normal, offset, &plane));
    herd_place(herd, plane, amble_pose_at((Vec){0, 0, 0}));
}

void herd_fence(Herd *herd, double side, bool with_floor) {
    if (with_floor) place_plane(herd, (Vec){0, 1, 0}, 0);
    for (int far = 0; far < 2; far++) {
        place_plane(herd, (Vec){1, 0, 0}, far * side);
        place_plane(herd, (Vec){0, 0, 1}, far * side);
    }
}

Vec *level_spawns(const Level *level, size_t count) {
    Grid grid = grid_make(level);
    Vec *spawns = find_spawns(&grid, count);
    if (!spawns) die("a generated level has nowhere to stand");
    grid_free(&grid);
    return spawns;
}

static Vec to_world(const Herd *herd, Vec v) {
    return add(add(times(herd->axes[0], v.x), times(herd->axes[1], v.y)),
               times(herd->axes[2], v.z));
}

static Vec from_world(const Herd *herd, Vec v) {
    return (Vec){dot(v, herd->axes[0]), dot(v, herd->axes[1]), dot(v, herd->axes[2])};
}

static amble_character_id add_character(Herd *herd, Vec feet) {
    amble_character_id character;
    if (herd->driver == DRIVE_PLANAR) {
        amble2_character_def def = amble2_character_defaults();
        def.position = (amble2_vec){feet.x, feet.y};
        def.settings = herd->settings;
        must(amble2_character_create(herd->world, &def, &character));
    } else {
        amble_character_def def = amble_character_defaults();
        def.position = to_world(herd, feet);
        def.up = herd->axes[1];
        def.settings = herd->settings;
        must(amble_character_create(herd->world, &def, &character));
    }
    return character;
}

void herd_populate(Herd *herd, const Vec *spawns, size_t count) {
    herd->count = count;
    herd->members = new_array(count, sizeof *herd->members);
    herd->commands = new_array(count, sizeof *herd->commands);
    if (herd->driver == DRIVE_CROWD) herd->results = new_array(count, sizeof *herd->results);
    for (size_t i = 0; i < count; i++) {
        herd->members[i] = (Member){.spawn = spawns[i], .feet = spawns[i], .seed = i};
        herd->commands[i] =
            (amble_command){.character = add_character(herd, spawns[i]), .move_only = true};
    }
}

/* Members turn on different ticks, so that every tick is like every other. */
static void choose_command(Herd *herd, size_t index) {
    Member *member = &herd->members[index];
    if (herd->tick == 0 || (herd->tick + index) % TICKS_A_HEADING == 0)
        member->heading = draw_heading(&member->seed, herd->speed);
    bool jump = draw_input(&member->seed, &member->heading) && herd->speed > 0;
    if (herd->goal) {
        Vec at = herd->tick ? herd->results[index].move.position : *herd->goal;
        Vec way = {herd->goal->x - at.x, 0, herd->goal->z - at.z};
        double distance = hypot(way.x, way.z);
        member->heading =
            at.x < herd->goal->x ? times(way, herd->speed / distance) : (Vec){herd->speed, 0, 0};
        jump = false;
    }
    if (herd->along_x) member->heading = (Vec){copysign(herd->speed, member->heading.x), 0, 0};
    member->vertical_speed = next_vertical_speed(member->vertical_speed, member->grounded, jump);
    amble_command *command = &herd->commands[index];
    command->displacement =
        to_world(herd, times(raised(member->heading, member->vertical_speed), TICK_SECONDS));
    command->input =
        (amble_input){.wish = to_world(herd, times(member->heading, 1 / herd->settings.walk_speed)),
                      .jump = jump};
}

static void drive_member(Herd *herd, size_t index) {
    const amble_command *command = &herd->commands[index];
    Member *member = &herd->members[index];
    if (herd->driver == DRIVE_PLANAR) {
        amble2_move_result flat;
        amble2_vec displacement = {command->displacement.x, command->displacement.y};
        must(amble2_move(herd->world, command->character, displacement, TICK_SECONDS, &flat));
        member->next_feet = (Vec){flat.position.x, flat.position.y, 0};
        member->grounded = flat.grounded;
        return;
    }
    amble_walk_result result;
    if (herd->driver == DRIVE_WALKER)
        must(amble_walk(herd->world, command->character, &command->input, TICK_SECONDS, &result));
    else
        must(amble_move(herd->world, command->character, command->displacement, TICK_SECONDS,
                        &result.move));
    member->next_feet = result.move.position;
    member->grounded = result.move.grounded;
}

/* Returns how far the member went. */
static double finish_tick(Herd *herd, size_t index) {
    Member *member = &herd->members[index];
    if (herd->driver == DRIVE_CROWD) {
        member->next_feet = herd->results[index].move.position;
        member->grounded = herd->results[index].move.grounded;
    }
    Vec feet = from_world(herd, member->next_feet);
    double travel = plan_distance(member->feet, feet);
    member->feet = feet;
    if (member->feet.y < herd->lowest) {
        member->feet = member->spawn;
        member->vertical_speed = 0;
        must(amble_character_teleport(herd->world, herd->commands[index].character,
                                      to_world(herd, member->spawn)));
    }
    return travel;
}

/* Adds one tick's totals to `sum`. */
static void run_tick(Herd *herd, Cost *sum) {
    if (herd->before_tick) herd->before_tick(herd);
    must(amble_world_advance(herd->world, TICK_SECONDS));
    for (size_t i = 0; i < herd->count; i++) choose_command(herd, i);

    double cpu = cpu_seconds(), wall = wall_seconds();
    if (herd->driver == DRIVE_CROWD) {
        must(amble_crowd_step(herd->world, herd->commands, herd->count, TICK_SECONDS, herd->jobs,
                              herd->results));
    } else {
        for (size_t i = 0; i < herd->count; i++) drive_member(herd, i);
    }
    sum->wall_ns += 1e9 * (wall_seconds() - wall);
    sum->cpu_ns += 1e9 * (cpu_seconds() - cpu);

    for (size_t i = 0; i < herd->count; i++) sum->travel += finish_tick(herd, i);
    herd->tick++;
}

/* Lets the characters land and spread out; nothing is timed. */
static void herd_settle(Herd *herd) {
    Cost unused = {0};
    while (herd->tick < SETTLING_TICKS) run_tick(herd, &unused);
}

static size_t ticks_a_turn(const Herd *herd) {
    return (MOVES_A_TURN + herd->count - 1) / herd->count;
}

void herds_measure(Herd *const *herds, size_t count, Cost *costs) {
    size_t turns = scaled(TURNS);
    for (size_t i = 0; i < count; i++) {
        herd_settle(herds[i]);
        costs[i] = (Cost){0};
    }
    for (size_t turn = 0; turn < turns; turn++)
        for (size_t i = 0; i < count; i++)
            for (size_t tick = 0; tick < ticks_a_turn(herds[i]); tick++)
                run_tick(herds[i], &costs[i]);
    for (size_t i = 0; i < count; i++) {
        double moves = (double)(turns * ticks_a_turn(herds[i]) * herds[i]->count);
        costs[i] =
            (Cost){costs[i].cpu_ns / moves, costs[i].wall_ns / moves, costs[i].travel / moves};
    }
}
