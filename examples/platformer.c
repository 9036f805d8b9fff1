/* A platformer in pixels with Y down. The hero runs up a slope, swims a pool and jumps through a
 * shelf; then the level is printed with its path. */
#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE = 16, COLUMNS = 40, ROWS = 10 };

/* A tile's material is its character. */
/* clang-format off */
static char level[ROWS][COLUMNS + 1] = {
    "#                                      #",
    "#                                      #",
    "#                                      #",
    "#                             =========#",
    "#                                      #",
    "#        /####~~~~~~~~##################",
    "#       /#####~~~~~~~~##################",
    "##############~~~~~~~~##################",
    "##############~~~~~~~~##################",
    "########################################",
};
/* clang-format on */

static void check(amble_status status) {
    if (!status) return;
    fprintf(stderr, "%s\n", status->message);
    exit(1);
}

static void build_level(amble_world *world) {
    amble2_tiles_def tiles = amble2_tiles_defaults();
    tiles.cell = (amble2_vec){TILE, TILE};
    amble2_collider_def map = amble2_collider_defaults();
    check(amble2_shape_tiles(world, &tiles, &map.shape));

    amble2_material_def slope = amble2_material_defaults(), water = slope, shelf = slope;
    slope.polygon = (amble2_vec[]){{0, 1}, {1, 1}, {1, 0}};
    slope.polygon_count = 3;
    water.role = AMBLE_ROLE_WATER;
    shelf.role = AMBLE_ROLE_ONE_WAY;
    shelf.one_way = (amble2_vec){0, -1};
    check(amble2_tiles_define(world, map.shape, '/', &slope));
    check(amble2_tiles_define(world, map.shape, '~', &water));
    check(amble2_tiles_define(world, map.shape, '=', &shelf));

    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            if (level[y][x] != ' ')
                check(
                    amble2_tiles_set(world, map.shape, (amble2_tile){x, y}, (uint16_t)level[y][x]));
    check(amble2_collider_create(world, &map, NULL));
}

int main(void) {
    amble_world *world;
    check(amble2_world_create(NULL, &world));
    build_level(world);

    amble2_character_def def = amble2_character_defaults();
    def.up = (amble2_vec){0, -1};
    def.position = (amble2_vec){2 * TILE, 6 * TILE};
    def.settings.shape = AMBLE_BODY_BOX;
    def.settings.jump_speed = 11;
    def.settings = amble_settings_scaled(def.settings, TILE); /* a tile is a metre */
    amble_character_id hero;
    check(amble2_character_create(world, &def, &hero));

    const double dt = 1.0 / 60;
    amble2_walk_result now = {0};
    for (int tick = 0; tick < 12 * 60; tick++) {
        /* A game would read these from the player. */
        bool under_shelf = now.move.position.x > 30 * TILE && now.move.position.y > 4 * TILE;
        amble2_input input = {.wish = {1, 0},
                              .jump = under_shelf || (now.swimming && now.move.wall)};
        check(amble_world_advance(world, dt));
        check(amble2_walk(world, hero, &input, dt, &now));
        level[(int)(now.move.position.y / TILE - 0.5)][(int)(now.move.position.x / TILE)] = 'o';
    }
    amble_world_destroy(world);

    for (int y = 0; y < ROWS; y++) puts(level[y]);
    bool on_shelf = now.move.grounded && now.move.ground.surface.material == '=';
    puts(on_shelf ? "The hero stands on the shelf." : "The hero did not reach the shelf.");
    return !on_shelf;
}
