/* A 2D level: up a slope, along to a wall, up through a shelf for a coin, and down through it. */
#include "acts.h"
#include "expect.h"

#include <string.h>

enum { TILE = 16, COLUMNS = 12, ROWS = 7 }; /* a tile stands for a metre */
enum { EMPTY, BLOCK, SLOPE, SHELF };
enum { WALL_COLUMN = 11, SHELF_ROW = 4, LEDGE_ROW = 5, FLOOR_ROW = 6 };

static const char legend[] = " #/-";
static const char picture[ROWS][COLUMNS + 1] = {
    "           #", //
    "           #", //
    "           #", //
    "           #", //
    "         --#", //
    "    /#######", //
    "############",
};

typedef struct SideView {
    amble_world *world;
    amble_character_id hero;
    amble2_walk_result now;
    int coins;
} SideView;

static void add_map(amble_world *world) {
    amble2_tiles_def tiles = amble2_tiles_defaults();
    tiles.cell = (amble2_vec){TILE, TILE};
    amble2_collider_def map = amble2_collider_defaults();
    EXPECT_OK(amble2_shape_tiles(world, &tiles, &map.shape));

    amble2_material_def slope = amble2_material_defaults(), shelf = amble2_material_defaults();
    slope.polygon = (amble2_vec[]){{0, 1}, {1, 1}, {1, 0}};
    slope.polygon_count = 3;
    shelf.role = AMBLE_ROLE_ONE_WAY;
    shelf.rects = &(amble2_rect){{0, 0}, {1, 0.25}};
    shelf.rect_count = 1;
    EXPECT_OK(amble2_tiles_define(world, map.shape, SLOPE, &slope));
    EXPECT_OK(amble2_tiles_define(world, map.shape, SHELF, &shelf));

    uint16_t materials[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        materials[i] = (uint16_t)(strchr(legend, picture[i / COLUMNS][i % COLUMNS]) - legend);
    }
    amble2_tile first = {0, 0}, last = {COLUMNS - 1, ROWS - 1};
    EXPECT_OK(amble2_tiles_write(world, map.shape, first, last, materials));
    EXPECT_OK(amble2_collider_create(world, &map, NULL));
}

static SideView open_side_view(void) {
    SideView view = {0};
    EXPECT_OK(amble2_world_create(NULL, &view.world));
    add_map(view.world);

    amble2_collider_def coin = amble2_collider_defaults();
    coin.role = AMBLE_ROLE_SENSOR;
    coin.pose.position = (amble2_vec){(WALL_COLUMN - 0.5) * TILE, (SHELF_ROW - 1.5) * TILE};
    EXPECT_OK(amble2_shape_circle(view.world, 0.25 * TILE, &coin.shape));
    EXPECT_OK(amble2_collider_create(view.world, &coin, NULL));

    amble2_character_def hero = amble2_character_defaults();
    hero.up = (amble2_vec){0, -1};
    hero.position = (amble2_vec){TILE, (FLOOR_ROW - 1) * TILE};
    hero.settings = amble_settings_scaled(hero.settings, TILE);
    EXPECT_OK(amble2_character_create(view.world, &hero, &view.hero));
    return view;
}

static void hold(SideView *view, amble2_input input, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        EXPECT_OK(amble_world_advance(view->world, DT));
        EXPECT_OK(amble2_walk(view->world, view->hero, &input, DT, &view->now));
        for (uint32_t i = 0; i < view->now.move.event_count; i++) {
            const amble_event *event = &view->now.move.events[i];
            if (event->kind != AMBLE_EVENT_SENSOR_ENTERED) continue;
            view->coins++;
            EXPECT_OK(amble_collider_destroy(view->world, event->owner.collider));
        }
    }
}

static void expect_to_settle_on(SideView *view, int row, uint16_t material) {
    hold(view, (amble2_input){.jump = false}, 60);
    const amble2_move_result *move = &view->now.move;
    EXPECT(move->grounded && move->ground.surface.material == material);
    EXPECT(move->ground.surface.tile.y == row);
    EXPECT_NEAR(move->position.y, (row - SKIN) * TILE, MILLIMETRE * TILE);
}

static void expect_against_the_wall(const SideView *view) {
    const amble2_move_result *move = &view->now.move;
    EXPECT_NEAR(move->position.x, (WALL_COLUMN - 0.3 - SKIN) * TILE, MILLIMETRE * TILE);
    bool met = false;
    for (uint32_t i = 0; i < move->contact_count; i++) {
        amble2_contact contact = amble2_result_contact(move, i);
        met |= contact.kind == AMBLE_CONTACT_WALL && contact.surface.tile.x == WALL_COLUMN;
    }
    EXPECT(met);

    amble2_hit hit;
    EXPECT_OK(amble2_raycast(view->world, view->now.eye, (amble2_vec){TILE, 0}, NULL, &hit));
    EXPECT(hit.hit && hit.surface.side == 0);
    EXPECT_NEAR(hit.point.x, WALL_COLUMN * TILE, MILLIMETRE * TILE);
}

void play_side_view(void) {
    SideView view = open_side_view();
    expect_to_settle_on(&view, FLOOR_ROW, BLOCK);
    hold(&view, (amble2_input){.wish = {1, 0}}, 150);
    expect_against_the_wall(&view);
    expect_to_settle_on(&view, LEDGE_ROW, BLOCK);
    EXPECT(view.coins == 0);

    hold(&view, (amble2_input){.jump = true}, 1);
    expect_to_settle_on(&view, SHELF_ROW, SHELF);
    EXPECT(view.coins == 1);
    hold(&view, (amble2_input){.drop = true}, 1);
    expect_to_settle_on(&view, LEDGE_ROW, BLOCK);
    amble_world_destroy(view.world);
}
