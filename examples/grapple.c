/* A grappling hook, under client prediction. The rope is in the character's state, so a server's
 * late correction brings it back with the rest, and the client replays the swing bit for bit.
 * prediction.c explains the netcode. */
#include "stage.h"

enum { HOOK_BUTTON = 1 };
enum { TICKS = 200, LATENCY = 6, HISTORY = 2 * LATENCY + 1 };

static const double HOOK_RANGE = 30;

/* A length of 0 is no rope. A game that shifts its origin must shift the anchor too. */
typedef struct Rope {
    amble_vec3 anchor; /* in the world */
    double length;     /* to the feet */
} Rope;

/* The input's axes hold the aim. */
static Rope shoot(const amble_tick *tick, const amble_world *world) {
    const double *aim = tick->input->axes;
    amble_vec3 reach = {aim[0] * HOOK_RANGE, aim[1] * HOOK_RANGE, aim[2] * HOOK_RANGE};
    amble_hit hit;
    if (amble_raycast(world, amble_tick_position(tick), reach, NULL, &hit)) return (Rope){0};
    return (Rope){hit.point, hit.distance};
}

static bool swing(amble_tick *tick, void *world) {
    Rope rope = {0};
    if (tick->input->buttons & HOOK_BUTTON) memcpy(&rope, tick->state->data, sizeof rope);
    if (tick->pressed & HOOK_BUTTON) rope = shoot(tick, world);
    memcpy(tick->state->data, &rope, sizeof rope);
    if (rope.length == 0) return false;

    amble_tick_steer(tick);
    amble_tick_fall(tick);
    amble_vec3 anchor = amble_tick_to_body(tick, along(rope.anchor, amble_tick_position(tick), -1));
    amble_vec3 inward = along(anchor, tick->travel, -1);
    double distance = sqrt(dot(inward, inward));
    if (distance > rope.length) { /* taut */
        tick->travel = along(tick->travel, inward, 1 - rope.length / distance);
        double stretching = fmin(dot(tick->velocity, inward), 0) / (distance * distance);
        tick->velocity = along(tick->velocity, inward, -stretching);
    }
    return true;
}

static Stage create_game(void) {
    amble_settings settings = amble_settings_defaults();
    settings.air_braking = 0; /* a swing keeps its speed */
    Stage game = open_stage((amble_vec3){0, 12, 0}, settings, (amble_custom_move){.plan = swing});
    add_box(game.world, amble_pose_at((amble_vec3){0, 21, 0}), (amble_vec3){90, 1, 90});
    return game;
}

/* Two swings, with a short flight between them. */
static amble_input input_at(int tick) {
    return (amble_input){.buttons = tick < 100 || tick > 110 ? HOOK_BUTTON : 0,
                         .axes = {0.6, 0.8, 0}};
}

static uint64_t simulate(Stage *game, int tick) {
    play(game, input_at(tick), 1);
    uint64_t hash;
    must(amble_world_hash(game->world, &hash));
    return hash;
}

/* Returns whether it hangs from a rope. */
static bool check_rope(const Stage *game) {
    amble_state state;
    Rope rope;
    must(amble_character_get_state(game->world, game->hero, &state));
    memcpy(&rope, state.data, sizeof rope);
    amble_vec3 span = along(rope.anchor, state.position, -1);
    EXPECT(rope.length == 0 || sqrt(dot(span, span)) < rope.length + 1e-9);
    return rope.length > 0;
}

typedef struct Packet {
    uint64_t hash;
    size_t size;
    unsigned char state[2048];
} Packet;

/* The client hears of the second gust only after it has shot its next rope from the wrong place. */
static void serve(Stage *server, int tick, Packet *packet) {
    if (tick == 40 || tick == 105)
        must(amble_character_launch(server->world, server->hero, (amble_vec3){0, 2, 3}));
    packet->hash = simulate(server, tick);
    must(amble_world_save(server->world, packet->state, sizeof packet->state, &packet->size));
}

int main(void) {
    static Packet in_flight[HISTORY];
    uint64_t predicted[HISTORY];
    Stage client = create_game(), server = create_game();
    int corrections = 0, hanging = 0;
    for (int now = 1; now <= TICKS; now++) {
        predicted[now % HISTORY] = simulate(&client, now);
        hanging += check_rope(&client);
        int served = now - LATENCY, confirmed = served - LATENCY;
        if (served > 0) serve(&server, served, &in_flight[served % HISTORY]);
        if (confirmed <= 0) continue;

        const Packet *packet = &in_flight[confirmed % HISTORY];
        if (packet->hash == predicted[confirmed % HISTORY]) continue;
        corrections++;
        must(amble_world_restore(client.world, packet->state, packet->size));
        for (int tick = confirmed + 1; tick <= now; tick++)
            predicted[tick % HISTORY] = simulate(&client, tick);
    }
    printf("it swung %.1f m, with %d corrections\n", client.last.move.position.x, corrections);
    EXPECT(corrections == 2); /* one a gust: every other tick was predicted to the last bit */
    EXPECT(hanging == TICKS - 11 && client.last.move.position.x > 15);
    amble_world_destroy(client.world);
    amble_world_destroy(server.world);
    return EXIT_SUCCESS;
}
