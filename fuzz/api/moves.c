/* A game's own moves, and drawing between ticks. */
#include <math.h>

#include "session.h"

static void probe(Session *session, amble_tick *tick) {
    amble_vec3 from = draw_vector(session), way = draw_vector(session);
    amble_tick_hit hit = {0};
    amble_ledge ledge = {0};
    switch (draw(session, 6)) {
    case 0: amble_tick_sweep(tick, from, way, &hit); break;
    case 1: amble_tick_wall(tick, way, draw_size(session), &hit); break;
    case 2: amble_tick_ledge(tick, from, way, draw_size(session), &ledge); break;
    case 3: EXPECT(amble_tick_overhang(tick, &hit.normal) >= 0); break;
    case 4: amble_tick_ladder(tick, from, draw(session, 2), NULL); break;
    default: EXPECT(amble_world_advance(session->world, 1) != AMBLE_OK);
    }
    EXPECT(isfinite(hit.distance + hit.normal.y + ledge.point.y));
}

static void meddle(amble_tick *tick, void *context) {
    Session *session = context;
    double *numbers[] = {&tick->dt,
                         &tick->top_speed,
                         &tick->accel,
                         &tick->gravity,
                         &tick->max_fall_speed,
                         &tick->turn_speed,
                         &tick->state->steering_lock,
                         &tick->state->move_left};
    amble_vec3 *vectors[] = {&tick->velocity, &tick->inherited, &tick->facing, &tick->travel};
    bool *flags[] = {&tick->grounded, &tick->steered, &tick->no_snap,
                     &tick->flies,    &tick->noclip,  &tick->drop};
    unsigned which = draw(session, 24);
    tick->state->data[0]++;
    switch (draw(session, 12)) {
    case 1: *numbers[which % 8] = draw_number(session); break;
    case 2: *vectors[which % 4] = draw_vector(session); break;
    case 3: *flags[which % 6] ^= true; break;
    case 4: tick->state->flags ^= (uint64_t)1 << which; break;
    case 5: amble_tick_steer(tick); break;
    case 6: amble_tick_fall(tick); break;
    case 7: amble_tick_jump(tick, draw_number(session)); break;
    case 8: amble_tick_crouch(tick, which % 2); break;
    case 9: amble_tick_shift(tick, draw_vector(session)); break;
    case 10: amble_tick_hold(tick, which % 4, which / 12); break;
    case 11: probe(session, tick); break;
    default: break;
    }
}

static bool plan(amble_tick *tick, void *context) {
    meddle(tick, context);
    return draw(context, 4) == 3;
}

amble_status edit_moves(Session *session) {
    amble_world *world = session->world;
    amble_character_id id = *draw_character(session);
    const amble_custom_move moves[] = {{plan, meddle, session}, {plan, NULL, session}};
    switch (draw(session, 4)) {
    case 0: return amble_character_launch(world, id, draw_vector(session));
    case 1: return amble_character_set_facing(world, id, draw_vector(session));
    case 2: return amble_character_set_moves(world, id, moves, draw(session, 3));
    default:
        return amble_world_set_surface(world, (uint16_t)draw(session, 4),
                                       (amble_surface_def){draw_size(session), draw_size(session)});
    }
}

amble_status smooth(Session *session) {
    amble_appearance seen = {0};
    amble_camera_arm arm = amble_camera_arm_defaults();
    amble_correction correction = amble_correction_defaults();
    amble_vec3 first = draw_vector(session), second = draw_vector(session);
    amble_status status;
    switch (draw(session, 3)) {
    case 0:
        status = amble_character_interpolate(session->world, *draw_character(session),
                                             draw_number(session), &seen);
        break;
    case 1:
        arm.radius = draw_size(session);
        status = amble_camera_arm_update(session->world, &arm, first, second, draw_dt(session),
                                         NULL, &seen.eye);
        break;
    default:
        correction.time = draw_size(session);
        status = amble_correction_add(&correction, first, second);
        if (!status) status = amble_correction_advance(&correction, draw_dt(session));
    }
    EXPECT(isfinite(seen.eye.x + seen.eye.y + seen.eye.z + seen.facing.x + correction.offset.x));
    return status;
}
