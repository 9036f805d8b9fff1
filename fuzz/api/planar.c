/* The 2D face. */
#include <math.h>

#include "session.h"

enum { MOST_CORNERS = 6 };

static amble2_vec draw_vec2(Session *session) {
    return (amble2_vec){draw_number(session), draw_number(session)};
}

static amble2_vec draw_sizes2(Session *session) {
    return (amble2_vec){draw_size(session), draw_size(session)};
}

static amble2_pose draw_pose2(Session *session) {
    return (amble2_pose){draw_vec2(session), draw_number(session)};
}

static amble2_rect draw_rect(Session *session) {
    return (amble2_rect){draw_vec2(session), draw_sizes2(session)};
}

static amble2_tile draw_tile(Session *session) {
    amble_cell cell = draw_cell(session);
    return (amble2_tile){cell.x, cell.y};
}

static bool is_finite2(amble2_vec v) { return isfinite(v.x) && isfinite(v.y); }

amble_status make_shape_2d(Session *session) {
    amble_world *world = session->world;
    amble_shape_id *shape = draw_shape(session);
    amble2_vec sizes = draw_sizes2(session);
    amble2_vec corners[MOST_CORNERS];
    size_t count = draw(session, MOST_CORNERS + 1);
    for (size_t i = 0; i < count; i++) corners[i] = draw_vec2(session);

    amble2_chain_def chain = amble2_chain_defaults();
    chain.points = corners;
    chain.count = count;
    chain.loop = count & 1;
    amble2_tiles_def tiles = amble2_tiles_defaults();
    tiles.cell = sizes;
    amble2_material_def material = amble2_material_defaults();
    material.polygon = corners;
    material.polygon_count = count;
    amble2_child child;
    switch (draw(session, 12)) {
    case 0: return amble2_shape_box(world, sizes, shape);
    case 1: return amble2_shape_line(world, draw_vec2(session), sizes.x, shape);
    case 2: return amble2_shape_circle(world, sizes.x, shape);
    case 3: return amble2_shape_capsule(world, sizes.x, sizes.y, shape);
    case 4: return amble2_shape_ellipse(world, sizes, shape);
    case 5: return amble2_shape_polygon(world, corners, count, shape);
    case 6: return amble2_shape_chain(world, &chain, shape);
    case 7: return amble2_shape_tiles(world, &tiles, shape);
    case 8: return amble2_tiles_fill(world, *shape, draw_tile(session), draw_tile(session), 1);
    case 9: return amble2_tiles_set(world, *shape, draw_tile(session), (uint16_t)draw(session, 3));
    case 10:
        material.role = draw_enum(session, 6);
        return amble2_tiles_define(world, *shape, 1, &material);
    default:
        child = (amble2_child){*draw_shape(session), draw_pose2(session)};
        return amble2_shape_compound(world, &child, 1, shape);
    }
}

static amble_status add_collider_2d(Session *session) {
    amble2_collider_def def = amble2_collider_defaults();
    def.shape = *draw_shape(session);
    def.pose = draw_pose2(session);
    def.role = draw_enum(session, 6);
    if (draw(session, 2)) def.scale = draw_vec2(session);
    if (draw(session, 2)) def.mass = draw_size(session);
    return amble2_collider_create(session->world, &def, draw_collider(session));
}

static amble_status add_character_2d(Session *session) {
    amble2_character_def def = amble2_character_defaults();
    def.top_down = draw(session, 2);
    def.position = draw_vec2(session);
    def.settings = draw_settings(session);
    return amble2_character_create(session->world, &def, draw_character(session));
}

amble_status edit_2d(Session *session) {
    amble_world *world = session->world;
    switch (draw(session, 7)) {
    case 0: return add_collider_2d(session);
    case 1: return add_character_2d(session);
    case 2: return amble2_collider_move(world, *draw_collider(session), draw_pose2(session));
    case 3: return amble2_collider_teleport(world, *draw_collider(session), draw_pose2(session));
    case 4: return amble2_character_set_up(world, *draw_character(session), draw_vec2(session));
    case 5: return amble2_character_teleport(world, *draw_character(session), draw_vec2(session));
    default:
        return amble2_character_set_velocity(world, *draw_character(session), draw_vec2(session));
    }
}

amble_status move_2d(Session *session) {
    amble_world *world = session->world;
    unsigned buttons = draw(session, 256);
    amble2_vec way = draw_vec2(session);
    amble2_input input = {.wish = way,
                          .jump = buttons & 1,
                          .sink = buttons & 2,
                          .crouch = buttons & 4,
                          .drop = buttons & 8,
                          .dash = buttons & 64};
    if (buttons & 128) input.root_motion = draw_vec2(session);
    amble2_command command = {*draw_character(session), buttons & 16, way, input};
    double dt = draw_dt(session);
    amble2_walk_result result = {0};
    amble_status status;
    if (buttons & 32) {
        status = amble2_crowd_step(world, &command, 1, dt, NULL, &result);
    } else if (command.move_only) {
        status = amble2_move(world, command.character, way, dt, &result.move);
    } else {
        status = amble2_walk(world, command.character, &input, dt, &result);
    }
    EXPECT(status || (is_finite2(result.move.position) && is_finite2(result.velocity)));
    return status;
}

static amble_status slide_rectangle(Session *session, amble2_vec way) {
    amble2_rect walls[] = {draw_rect(session), draw_rect(session), draw_rect(session)};
    amble2_slide_result slide;
    amble_status status = amble2_rect_slide_safe(draw_rect(session), way, walls, 3, &slide);
    EXPECT(status || is_finite2(slide.corner));
    return status;
}

amble_status ask_2d(Session *session) {
    const amble_world *world = session->world;
    amble2_vec sizes = draw_sizes2(session), way = draw_vec2(session);
    amble2_area area = {draw_enum(session, 4), draw_pose2(session), sizes.x, sizes.y, sizes};
    amble2_hit hit;
    amble2_hits hits = {&hit, 1, 0};
    switch (draw(session, 7)) {
    case 0: return amble2_cast(world, &area, way, NULL, &hit);
    case 1: return amble2_cast_all(world, &area, way, NULL, &hits);
    case 2: return amble2_penetrations(world, &area, NULL, &hits);
    case 3: return amble2_closest_point(world, way, sizes.x, NULL, &hit);
    case 4: return amble2_colliders_in_rect(world, draw_rect(session), NULL, &hits);
    case 5: return amble2_character_floor(world, *draw_character(session), sizes.x, &hit);
    default: return slide_rectangle(session, way);
    }
}
