/* Draws the world and characters, from what a query and the last report already hold. */
#include <string.h>

#include "draw/wireframe.h"
#include "query/query.h"

enum {
    COLOUR_GROUNDED = 0x40e040,
    COLOUR_AIRBORNE = 0xf0f0f0,
    COLOUR_STUCK = 0xff3030,
    COLOUR_FLOOR = 0x40e0e0,
    COLOUR_FACING = 0xff80c0,
    COLOUR_MOVE = 0xffc000
};

static const uint32_t role_colours[] = {[AMBLE_ROLE_SOLID] = 0xa0a0a0,
                                        [AMBLE_ROLE_SENSOR] = 0xe0e040,
                                        [AMBLE_ROLE_WATER] = 0x4080ff,
                                        [AMBLE_ROLE_LADDER] = 0xe09040,
                                        [AMBLE_ROLE_ONE_WAY] = 0xc060ff};

static const uint32_t contact_colours[] = {
    [AMBLE_CONTACT_GROUND] = COLOUR_GROUNDED, [AMBLE_CONTACT_STEP] = 0xe0e040,
    [AMBLE_CONTACT_WALL] = 0xe09040,          [AMBLE_CONTACT_CEILING] = 0xc060ff,
    [AMBLE_CONTACT_PUSHED] = 0x4080ff,        [AMBLE_CONTACT_OVERLAP] = COLOUR_STUCK,
    [AMBLE_CONTACT_CRUSH] = COLOUR_STUCK};

static const struct {
    uint32_t flag;
    char words[16];
} state_words[] = {{AMBLE_STATE_ON_EDGE, ", on an edge"},
                   {AMBLE_STATE_ON_LEDGE, ", stepping"},
                   {AMBLE_STATE_CROUCHING, ", crouching"},
                   {AMBLE_STATE_SWIMMING, ", swimming"},
                   {AMBLE_STATE_WET, ", wet"},
                   {AMBLE_STATE_CLIMBING, ", climbing"},
                   {AMBLE_STATE_SLIDING, ", sliding"},
                   {AMBLE_STATE_DASHING, ", dashing"},
                   {AMBLE_STATE_WALL_SLIDING, ", wall sliding"},
                   {AMBLE_STATE_MANTLING, ", mantling"},
                   {AMBLE_STATE_DROPPING, ", dropping"},
                   {AMBLE_STATE_OVERLAP, ", overlapping"},
                   {AMBLE_STATE_CRUSHED, ", crushed"}};

amble_draw amble_draw_defaults(void) {
    return (amble_draw){.size = sizeof(amble_draw), .floor_range = 10};
}

static amble_status check_draw(const amble_draw *draw) {
    REQUIRE_DEF(draw, amble_draw_defaults);
    REQUIRE(draw->line, "line", "must not be null");
    REQUIRE_NOT_NEGATIVE(draw->floor_range, "floor_range");
    return AMBLE_OK;
}

amble_status amble_draw_world(const amble_world *world, amble_aabb box, const amble_draw *draw) {
    TRY(check_draw(draw));
    amble_filter everything = amble_filter_defaults();
    everything.sensors = true;
    Query query;
    TRY(am_query_open_box(&query, world, box, &everything));
    Seat *seat = am_callers_enter(&world->store.callers);
    Pen pen = {draw, world_allocator(world), query.view.origin, query.probe.half, 0};
    Cursor cursor;
    am_query_find(&query, &query.scope, probe_box(&query.probe), &cursor);
    for (const Piece *piece; !query.view.status && (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_query_reaches(piece, &(Probe){pen.half, v_all(0), query.tolerance}, &gap)) continue;
        pen.colour = role_colours[am_view_role(&query.view, cursor.index)];
        if (!am_draw_piece(&pen, piece)) query.view.status = am_no_memory();
    }
    callers_leave(seat);
    return am_query_close(&query);
}

/* A small cross on the surface, and the normal. */
static void draw_contact(Pen pen, uint32_t colour, Vec3 point, Vec3 normal, double length) {
    pen.colour = colour;
    Vec3 one = v_scale(v_perpendicular(normal), length / 4);
    Vec3 other = v_cross(normal, one);
    pen_line(&pen, v_sub(point, one), v_add(point, one));
    pen_line(&pen, v_sub(point, other), v_add(point, other));
    pen_line(&pen, point, v_along(point, normal, length));
}

/* The way that it faces, and what is left of a dash or a mantle. */
static void draw_moves(Pen pen, const Character *character) {
    const amble_state *state = &character->state;
    Vec3 centre = v_along(state->position, state->up, character_stance(character)->middle);
    pen.colour = COLOUR_FACING;
    pen_line(&pen, centre, v_along(centre, state->facing, 2 * character->settings.radius));
    pen.colour = COLOUR_MOVE;
    Vec3 heading = mat_apply(&character->axes, state->heading);
    if (state_has(state, AMBLE_STATE_MANTLING)) {
        Vec3 top = v_along(state->position, state->up, state->rise_left);
        pen_line(&pen, state->position, top);
        pen_line(&pen, top, v_along(top, heading, state->move_left));
    } else if (state_has(state, AMBLE_STATE_DASHING)) {
        pen_line(&pen, centre,
                 v_along(centre, heading, state->move_left * character->settings.dash_speed));
    }
}

static char *append_words(char *end, const char *words) {
    size_t length = strlen(words);
    memcpy(end, words, length + 1);
    return end + length;
}

static void draw_state_text(const amble_draw *draw, const Character *character, Vec3 at) {
    amble_mode mode = character->settings.mode;
    char text[2 * sizeof state_words];
    char *end = append_words(text, state_has(&character->state, AMBLE_STATE_GROUNDED) ? "grounded"
                                                                                      : "airborne");
    if (mode != AMBLE_MODE_WALK)
        end = append_words(end, mode == AMBLE_MODE_FLY ? ", flying" : ", noclip");
    for (size_t i = 0; i < sizeof state_words / sizeof *state_words; i++) {
        if (state_has(&character->state, state_words[i].flag))
            end = append_words(end, state_words[i].words);
    }
    draw->text(draw->context, at, text);
}

amble_status amble_draw_character(const amble_world *world, amble_character_id character,
                                  const amble_draw *draw) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    TRY(check_draw(draw));
    const amble_state *state = &found->state;
    const Stance *stance = character_stance(found);
    double radius = found->settings.radius;
    double range = min_of(draw->floor_range * 2 * stance->middle, AMBLE_MAX_COORDINATE);
    amble_hit floor_hit;
    TRY(amble_character_floor(world, character, range, &floor_hit));

    Seat *seat = am_callers_enter(&world->store.callers);
    Pen pen = {.draw = draw, .allocator = world_allocator(world), .colour = COLOUR_AIRBORNE};
    if (state_has(state, AMBLE_STATE_GROUNDED)) pen.colour = COLOUR_GROUNDED;
    if (state_has(state, AMBLE_STATE_OVERLAP)) pen.colour = COLOUR_STUCK;
    Vec3 up = found->axes.y;
    Piece body;
    am_character_piece(found, stance, v_along(state->position, up, stance->middle), NULL, &body);
    am_draw_piece(&pen, &body);
    for (uint32_t i = 0; i < found->contacts.count; i++) {
        const amble_contact *contact = &found->contacts.items[i];
        draw_contact(pen, contact_colours[contact->kind], contact->point, contact->normal, radius);
    }
    draw_moves(pen, found);
    pen.colour = COLOUR_FLOOR;
    double drop = floor_hit.hit ? floor_hit.distance + found->settings.skin : range;
    pen_line(&pen, state->position, v_along(state->position, up, -drop));
    if (floor_hit.hit) draw_contact(pen, COLOUR_FLOOR, floor_hit.point, floor_hit.normal, radius);
    if (draw->text)
        draw_state_text(draw, found, v_along(state->position, up, 2 * stance->middle + radius));
    callers_leave(seat);
    return AMBLE_OK;
}
