/* Characters, saved states and queries. */
#include <math.h>

#include "session.h"

static bool is_finite(amble_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static bool is_unit(amble_vec3 v) { return fabs(v.x * v.x + v.y * v.y + v.z * v.z - 1) < 1e-6; }

static void expect_sound(const amble_walk_result *walk) {
    const amble_move_result *move = &walk->move;
    EXPECT(is_finite(move->position) && is_finite(walk->velocity) && is_finite(walk->eye));
    EXPECT(is_finite(walk->world_velocity) && is_finite(walk->smooth_position));
    EXPECT(isfinite(move->turn + move->stepped + move->snapped + walk->submerged));
    EXPECT(!move->grounded || is_unit(move->ground.normal));
    for (uint32_t i = 0; i < move->contact_count; i++) {
        EXPECT(is_finite(move->contacts[i].point) && is_unit(move->contacts[i].normal));
    }
    for (uint32_t i = 0; i < move->push_count; i++) EXPECT(is_finite(move->pushes[i].displacement));
    for (uint32_t i = 1; i < move->event_count; i++) {
        EXPECT(move->events[i - 1].kind <= move->events[i].kind);
    }
}

amble_status add_character(Session *session) {
    amble_character_def def = amble_character_defaults();
    def.position = draw_vector(session);
    def.settings = draw_settings(session);
    unsigned options = draw(session, 16);
    if (options & 1) def.up = draw_vector(session);
    if (options & 2) def.side = draw_vector(session);
    if (options & 4) def.filter = draw_filter(session);
    if (options & 8) def.key = (uint64_t)draw_enum(session, 4);
    return amble_character_create(session->world, &def, draw_character(session));
}

amble_status edit_character(Session *session) {
    amble_world *world = session->world;
    amble_character_id id = *draw_character(session);
    amble_settings settings;
    amble_filter filter;
    switch (draw(session, 8)) {
    case 0: return amble_character_teleport(world, id, draw_vector(session));
    case 1: return amble_character_set_position(world, id, draw_vector(session));
    case 2: return amble_character_set_velocity(world, id, draw_vector(session));
    case 3: return amble_character_set_up(world, id, draw_vector(session));
    case 4: return amble_character_set_side(world, id, draw_vector(session));
    case 5:
        settings = draw_settings(session);
        return amble_character_set_settings(world, id, &settings);
    case 6: filter = draw_filter(session); return amble_character_set_filter(world, id, &filter);
    default: return amble_character_destroy(world, id);
    }
}

static amble_command draw_command(Session *session) {
    amble_character_id id = *draw_character(session);
    unsigned buttons = draw(session, 256);
    amble_vec3 way = draw_vector(session);
    amble_input input = {.wish = way,
                         .jump = buttons & 1,
                         .sink = buttons & 2,
                         .crouch = buttons & 4,
                         .drop = buttons & 8,
                         .sprint = buttons & 32,
                         .dash = buttons & 64,
                         .buttons = buttons};
    if (buttons & 128) {
        input.root_motion = draw_vector(session);
        input.root_motion_lifts = buttons & 2;
        input.axes[0] = draw_number(session);
    }
    return (amble_command){id, buttons & 16, way, input};
}

amble_status move_character(Session *session) {
    amble_command command = draw_command(session);
    double dt = draw_dt(session);
    amble_walk_result result = {0};
    amble_status status =
        command.move_only
            ? amble_move(session->world, command.character, command.displacement, dt, &result.move)
            : amble_walk(session->world, command.character, &command.input, dt, &result);
    if (!status) expect_sound(&result);
    return status;
}

amble_status move_crowd(Session *session) {
    amble_command commands[4];
    amble_walk_result results[4];
    size_t count = draw(session, 5);
    for (size_t i = 0; i < count; i++) commands[i] = draw_command(session);
    amble_status status =
        amble_crowd_step(session->world, commands, count, draw_dt(session), NULL, results);
    for (size_t i = 0; !status && i < count; i++) expect_sound(&results[i]);
    return status;
}

static amble_status copy_state(Session *session, amble_character_id from) {
    amble_state state;
    amble_status status = amble_character_get_state(session->world, from, &state);
    if (status) return status;
    state.flags ^= (uint64_t)draw(session, 256) << 8 * draw(session, 3);
    if (draw(session, 2)) state.support_normal = draw_vector(session);
    if (draw(session, 2)) state.ground_key = draw(session, 8);
    return amble_character_set_state(session->world, *draw_character(session), &state);
}

amble_status save_or_restore(Session *session) {
    amble_world *world = session->world;
    amble_character_id id = *draw_character(session);
    size_t *size = &session->saved_size;
    if (*size > MOST_SAVED) *size = 0;
    switch (draw(session, 5)) {
    case 0: return amble_world_save(world, session->saved, MOST_SAVED, size);
    case 1: return amble_world_restore(world, session->saved, *size);
    case 2: return amble_character_save(world, id, session->saved, MOST_SAVED, size);
    case 3: return amble_character_restore(world, id, session->saved, *size);
    default: return copy_state(session, id);
    }
}

static void expect_finite_line(void *context, amble_vec3 from, amble_vec3 to, uint32_t colour) {
    (void)context, (void)colour;
    EXPECT(is_finite(from) && is_finite(to));
}

static void expect_text(void *context, amble_vec3 at, const char *text) {
    (void)context;
    EXPECT(is_finite(at) && text[0]);
}

static amble_status ask_one(Session *session, amble_hits *hits) {
    const amble_world *world = session->world;
    amble_filter filter = draw_filter(session);
    amble_vec3 sizes = draw_sizes(session);
    amble_volume volume = {draw_enum(session, 4), draw_pose(session), sizes.x, sizes.y, sizes};
    amble_vec3 at = volume.pose.position, way = draw_vector(session);
    amble_draw pen = amble_draw_defaults();
    pen.line = expect_finite_line;
    pen.text = expect_text;
    amble_hit *hit = hits->items;
    amble_walk_result walk;
    switch (draw(session, 12)) {
    case 0: return amble_raycast(world, at, way, &filter, hit);
    case 1: return amble_cast(world, &volume, way, &filter, hit);
    case 2: return amble_cast_all(world, &volume, way, &filter, hits);
    case 3: return amble_overlaps(world, &volume, &filter, &hit->started_inside);
    case 4: return amble_penetrations(world, &volume, &filter, hits);
    case 5: return amble_closest_point(world, at, sizes.x, &filter, hit);
    case 6: return amble_colliders_in_box(world, draw_box(session), &filter, &(amble_hits){0});
    case 7: return amble_character_floor(world, *draw_character(session), sizes.x, hit);
    case 8: return amble_water_depth(world, at, way, &filter, &hit->distance);
    case 9: return amble_character_inspect(world, *draw_character(session), &walk);
    case 10: return amble_draw_world(world, draw_box(session), &pen);
    default: return amble_draw_character(world, *draw_character(session), &pen);
    }
}

amble_status ask(Session *session) {
    amble_hit items[2] = {0};
    amble_status status = ask_one(session, &(amble_hits){items, 2, 0});
    for (const amble_hit *hit = items; !status && hit < items + 2; hit++) {
        EXPECT(isfinite(hit->distance) && is_finite(hit->point));
        EXPECT(!hit->hit || is_unit(hit->normal));
    }
    return status;
}
