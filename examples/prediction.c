/* Client prediction, with the client and the server in one process.
 *
 * The client plays each input at once. The server plays it later, and its state takes as long again
 * to come back. While the two agree, comparing hashes is all that it costs. When the server has
 * done something that the client could not foresee, the client restores the server's state and
 * replays the inputs that it has made since. */
#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1.0 / 60)

enum { TICKS = 300, LATENCY = 6, HISTORY = 2 * LATENCY + 1 };
enum { FLOOR_KEY = 1, LIFT_KEY = 2, HERO_KEY = 1 };

/* What the server sends after each tick. */
typedef struct Packet {
    uint64_t tick, hash;
    size_t size;
    unsigned char state[2048];
} Packet;

/* What the client remembers of each tick that the server has not yet confirmed. */
typedef struct Prediction {
    amble_input input;
    uint64_t hash;
} Prediction;

static void must(amble_status status) {
    if (!status) return;
    fprintf(stderr, "%s\n", status->message);
    exit(EXIT_FAILURE);
}

static void add_box(amble_world *world, uint64_t key, amble_vec3 centre, amble_vec3 half) {
    amble_collider_def def = amble_collider_defaults();
    def.key = key;
    def.pose = amble_pose_at(centre);
    must(amble_shape_box(world, half, &def.shape));
    must(amble_collider_create(world, &def, NULL));
}

/* Both sides build the same level with the same keys. */
static amble_world *create_game(void) {
    amble_world *world;
    must(amble_world_create(NULL, &world));
    add_box(world, FLOOR_KEY, (amble_vec3){0, -1, 0}, (amble_vec3){50, 1, 50});
    add_box(world, LIFT_KEY, (amble_vec3){6, 0, 0}, (amble_vec3){3, 0.1, 9});
    amble_character_def def = amble_character_defaults();
    def.key = HERO_KEY;
    def.position = (amble_vec3){0, 0.5, 0};
    amble_character_id hero;
    must(amble_character_create(world, &def, &hero));
    return world;
}

/* One tick, the same on both sides. Returns the hash of the world after it. */
static uint64_t simulate(amble_world *world, const amble_input *input) {
    double time = (double)amble_world_tick(world) * DT;
    amble_pose lift = amble_pose_at((amble_vec3){6, 0.1 - 0.1 * amble_cos(2 * time), 0});
    must(amble_collider_move(world, amble_collider_find(world, LIFT_KEY), lift));
    must(amble_world_advance(world, DT));
    must(amble_walk(world, amble_character_find(world, HERO_KEY), input, DT, NULL));
    uint64_t hash;
    must(amble_world_hash(world, &hash));
    return hash;
}

static void serve(amble_world *server, const amble_input *input, Packet *packet) {
    packet->tick = amble_world_tick(server) + 1;
    if (packet->tick == 70 || packet->tick == 180) { /* a blast that only the server knows of */
        amble_character_id hero = amble_character_find(server, HERO_KEY);
        must(amble_character_set_velocity(server, hero, (amble_vec3){-3, 7, 2}));
    }
    packet->hash = simulate(server, input);
    must(amble_world_save(server, packet->state, sizeof packet->state, &packet->size));
}

static amble_vec3 hero_position(const amble_world *world) {
    amble_state state;
    must(amble_character_get_state(world, amble_character_find(world, HERO_KEY), &state));
    return state.position;
}

/* Returns whether the client had to correct itself. */
static bool reconcile(amble_world *client, Prediction *history, const Packet *packet) {
    if (history[packet->tick % HISTORY].hash == packet->hash) return false;
    uint64_t now = amble_world_tick(client);
    amble_vec3 shown = hero_position(client);
    must(amble_world_restore(client, packet->state, packet->size));
    for (uint64_t tick = packet->tick + 1; tick <= now; tick++)
        history[tick % HISTORY].hash = simulate(client, &history[tick % HISTORY].input);

    amble_vec3 fixed = hero_position(client);
    printf("tick %3d: tick %3d was wrong; replayed, the hero moves by (%.2f, %.2f, %.2f)\n",
           (int)now, (int)packet->tick, fixed.x - shown.x, fixed.y - shown.y, fixed.z - shown.z);
    return true;
}

int main(void) {
    static Packet in_flight[HISTORY];
    static Prediction history[HISTORY];
    amble_world *client = create_game();
    amble_world *server = create_game();
    int corrections = 0;

    for (int now = 1; now <= TICKS + 2 * LATENCY; now++) {
        Prediction *latest = &history[now % HISTORY];
        latest->input = (amble_input){.wish = {now < 150 ? 0.6 : -0.3, 0, 0}, .jump = now == 30};
        latest->hash = simulate(client, &latest->input);

        int served = now - LATENCY;
        int confirmed = served - LATENCY;
        if (served > 0)
            serve(server, &history[served % HISTORY].input, &in_flight[served % HISTORY]);
        if (confirmed > 0)
            corrections += reconcile(client, history, &in_flight[confirmed % HISTORY]);
    }

    printf("%d of %d ticks were predicted to the last bit\n", TICKS - corrections, TICKS);
    amble_world_destroy(client);
    amble_world_destroy(server);
    return corrections == 2 ? EXIT_SUCCESS : EXIT_FAILURE; /* one for each blast */
}
