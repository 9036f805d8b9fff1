#include <float.h>
#include <math.h>

#include "session.h"

/* Bytes from here up stand for something unusual. */
enum { UNUSUAL = 244 };

unsigned draw(Session *session, unsigned choices) {
    if (session->left == 0) return 0;
    session->left--;
    return *session->bytes++ % choices;
}

int draw_enum(Session *session, unsigned count) {
    unsigned byte = draw(session, 256);
    if (byte < 254) return (int)(byte % count);
    return byte == 254 ? (int)count : -1;
}

static double unusual_number(unsigned byte) {
    static const double NUMBERS[256 - UNUSUAL] = {NAN,  INFINITY, -DBL_MAX, 1e9, -1e9,  1e-9,
                                                  1e-3, 1e-200,   5e-324,   1e4, -0.25, 0};
    return NUMBERS[byte - UNUSUAL];
}

/* Sixteenths up to 4 either way, so that faces are often exactly flush. */
double draw_number(Session *session) {
    unsigned byte = draw(session, 256);
    if (byte >= UNUSUAL) return unusual_number(byte);
    double size = byte < 128 ? (byte >> 1) / 16.0 : ((byte - 128) >> 1) * 0.0137;
    return byte & 1 ? -size : size;
}

double draw_size(Session *session) {
    unsigned byte = draw(session, 256);
    return byte >= UNUSUAL ? unusual_number(byte) : (1 + (byte + 7) % 48) / 16.0;
}

double draw_dt(Session *session) { return draw_size(session) / 16; }

amble_vec3 draw_vector(Session *session) {
    return (amble_vec3){draw_number(session), draw_number(session), draw_number(session)};
}

amble_vec3 draw_sizes(Session *session) {
    return (amble_vec3){draw_size(session), draw_size(session), draw_size(session)};
}

amble_pose draw_pose(Session *session) {
    amble_pose pose = amble_pose_at(draw_vector(session));
    if (draw(session, 2)) {
        amble_vec3 axis = draw_vector(session);
        pose.rotation = (amble_quat){axis.x, axis.y, axis.z, draw_size(session)};
    }
    return pose;
}

amble_aabb draw_box(Session *session) {
    amble_vec3 low = draw_vector(session);
    amble_vec3 size = draw_sizes(session);
    return (amble_aabb){low, {low.x + size.x, low.y + size.y, low.z + size.z}};
}

static int32_t draw_index(Session *session) {
    static const int32_t FAR[] = {INT32_MIN, INT32_MAX, AMBLE_MAX_CELL, -AMBLE_MAX_CELL, 70, -70};
    unsigned byte = draw(session, 256);
    return byte >= 250 ? FAR[byte - 250] : (int32_t)((byte + 5) % 10) - 5;
}

amble_cell draw_cell(Session *session) {
    return (amble_cell){draw_index(session), draw_index(session), draw_index(session)};
}

amble_shape_id *draw_shape(Session *session) { return &session->shapes[draw(session, KEPT_IDS)]; }

amble_collider_id *draw_collider(Session *session) {
    return &session->colliders[draw(session, KEPT_IDS)];
}

amble_character_id *draw_character(Session *session) {
    return &session->characters[draw(session, KEPT_IDS)];
}

static bool has_odd_key(void *context, const amble_owner *owner) {
    (void)context;
    return owner->key & 1;
}

static amble_role role_by_number(void *context, const amble_owner *grid, uint16_t material,
                                 amble_role role) {
    (void)context, (void)grid;
    return material == 1 ? role : (amble_role)material;
}

amble_filter draw_filter(Session *session) {
    amble_filter filter = amble_filter_defaults();
    unsigned options = draw(session, 256);
    filter.sensors = options & 1;
    filter.characters = options & 2;
    if (options & 4) filter.mask = draw(session, 4);
    if (options & 8) filter.ignore = draw_collider(session), filter.ignore_count = 1;
    if (options & 16) {
        session->role = (amble_material_role){(uint16_t)draw(session, 4), draw_enum(session, 6)};
        filter.roles = &session->role;
        filter.role_count = 1;
    }
    if (options & 32) filter.accept = has_odd_key;
    if (options & 64) filter.role_of = role_by_number;
    if (options == 255) filter.ignore = NULL;
    return filter;
}

amble_settings draw_settings(Session *session) {
    amble_settings (*const presets[])(void) = {amble_settings_defaults, amble_settings_action,
                                               amble2_settings_platformer, amble_settings_blocky};
    amble_settings all = presets[draw(session, 4)]();
    unsigned count = 1;
    while (amble_setting_at(count)) count++;
    for (unsigned changes = draw(session, 6); changes > 0; changes--) {
        const amble_setting_info *setting = amble_setting_at(draw(session, count));
        void *field = (char *)&all + setting->offset;
        switch (setting->type) {
        case AMBLE_SETTING_REAL: *(double *)field = draw_size(session); break;
        case AMBLE_SETTING_BITS: *(uint64_t *)field = draw(session, 4); break;
        case AMBLE_SETTING_FLAG: *(bool *)field = !*(bool *)field; break;
        default:
            *(uint32_t *)field = (uint32_t)draw_enum(session, (unsigned)setting->slider_max + 1);
        }
    }
    return all;
}
