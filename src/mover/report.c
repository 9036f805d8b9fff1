/* Turning what a move did into its state and its report. */
#include "mover/stages.h"

/* Normals nearer than this, as 1 - cosine, are one surface's. */
static const double SAME_CONTACT = 1e-9;

void am_add_contact(Mover *mover, amble_contact_kind kind, const Touch *touch) {
    Character *character = mover->character;
    View *view = &mover->view;
    Vec3 normal = view_vector_out(view, touch->gap.normal);
    for (uint32_t i = 0; kind != AMBLE_CONTACT_CRUSH && i < character->contacts.count; i++) {
        const amble_contact *known = &character->contacts.items[i];
        if (known->kind != kind || owner_compare(&known->surface.owner, &touch->surface.owner) != 0)
            continue;
        bool held_back = kind == AMBLE_CONTACT_WALL || kind == AMBLE_CONTACT_CEILING;
        if (!held_back || v_dot(known->normal, normal) > 1 - SAME_CONTACT) return;
    }
    amble_contact *contact = ARRAY_APPEND(world_allocator(mover->world), character->contacts);
    if (contact) {
        *contact =
            (amble_contact){kind, touch->surface, view_point_out(view, touch->gap.point), normal};
    } else {
        view->status = am_no_memory();
    }
}

Vec3 am_ground_velocity(const Mover *mover, const Actor *ground, Vec3 point) {
    Vec3 velocity = v_all(0);
    if (!v_is_zero(ground->surface_velocity))
        velocity = amble_rotate(ground->pose.rotation, ground->surface_velocity);
    if (!ground->moving || mover->world->dt < 1 / ENDLESS) return velocity;
    Vec3 travel = am_actor_travel(ground, view_point_out(&mover->view, point));
    return v_add(velocity, v_div(travel, v_all(mover->world->dt)));
}

static void record_ground(Mover *mover) {
    amble_state *state = &mover->state;
    const amble_owner *owner = &mover->ground.surface.owner;
    if (owner->body) {
        Cursor cursor;
        Vec3 slack = v_all(mover->profile->tolerance.height);
        am_view_find(&mover->view, aabb_about(mover->ground.gap.point, slack), ENDLESS, &cursor);
    }
    const Actor *ground = am_view_actor(&mover->view, owner->key, owner->body);
    state->ground_key = owner->key;
    state->ground_body = owner->body;
    state->support_normal = mover->support.normal;
    state->ground_normal = mover->support.face;
    if (!ground) return;
    state->ground_pose = ground->pose;
    state->inherited = am_ground_velocity(mover, ground, mover->feet);
}

static bool still_dropping(const Mover *mover) {
    return state_has(&mover->state, AMBLE_STATE_DROPPING) && !mover->grounded &&
           fabs(mover->support.base - mover->feet.y) <
               2 * mover->profile->settings.radius + mover->profile->settings.skin;
}

/* `clear` lasts only while the neighbourhood, which is what notices changes, holds the body. */
HOT bool is_watched(const Mover *mover) {
    Aabb core = aabb_about(mover_centre(mover), mover->stance->half);
    return am_view_covers(&mover->view, &core, watched_reach(mover->profile));
}

void am_record_outcome(Mover *mover) {
    amble_state *state = &mover->state;
    const Support *support = &mover->support;
    View *view = &mover->view;
    if (mover->grounded) record_ground(mover);
    bool has_base = support->base < ENDLESS;
    state_set(state, AMBLE_STATE_DROPPING, still_dropping(mover));
    state_set(state, AMBLE_STATE_GROUNDED, mover->grounded);
    state_set(state, AMBLE_STATE_ON_EDGE, mover->grounded && support->on_edge);
    state_set(state, AMBLE_STATE_ON_LEDGE, mover->grounded && support->on_ledge);
    state_set(state, AMBLE_STATE_HAS_BASE, has_base);
    state_set(state, AMBLE_STATE_OVERLAP, mover->overlap);
    state_set(state, AMBLE_STATE_CRUSHED, mover->crushed && mover->overlap);
    state->base = has_base ? support->base - mover->feet.y : 0;
    state->position = body_position(view, mover->feet);

    mover->clear = mover->clear && view->shift_count == 0 && view->obstacle_count == 0 &&
                   view->one_way_top == ENDLESS &&
                   is_trusted_place(mover->profile, state->position) &&
                   is_trusted_place(mover->profile, mover->feet);
}

static amble_status check_outcome(const Mover *mover) {
    if (mover->view.status) return mover->view.status;
    REQUIRE_WITHIN_LIMIT(v_in_range(mover->state.position), "position",
                         "would end further out than 1e9");
    return AMBLE_OK;
}

static void store_ground(const Mover *mover, amble_ground *ground) {
    if (!mover->grounded) {
        *ground = (amble_ground){0};
        return;
    }
    ground->surface = mover->ground.surface;
    ground->point = view_point_out(&mover->view, mover->ground.gap.point);
    ground->normal = view_vector_out(&mover->view, mover->support.face);
    ground->velocity = mover->ground_velocity;
}

amble_status am_mover_finish(Mover *mover, amble_move_result *result) {
    Character *character = mover->character;
    if (mover->profile->settings.solid) character->obstacles = mover->obstacles;
    if (!mover->unchanged) am_list_events(mover);
    /* Only now, since a search for sensors or water may have gathered again. */
    if (!is_watched(mover)) mover->clear = mover->resting = false;
    /* A move that fails may have gathered elsewhere, and then nothing watches the body. */
    character->clear = character->resting = false;
    forget_stall(character);
    TRY(check_outcome(mover));

    if (!mover->unchanged) {
        store_ground(mover, &character->ground);
        character->ground_has_mass = mover->grounded && mover->ground.mass > 0;
    }
    if (character->events.count) am_apply_events(character);
    character->state = mover->state;
    /* From the next move's origin, the search of a field may find a slightly nearer point. */
    character->clear = mover->clear && !mover->view.met_field;
    character->resting = mover->resting && character->events.count == 0;
    if (!result) return AMBLE_OK;
    am_report_quiet_move(character, mover->request_dt, result);
    result->wall = mover->wall;
    result->ceiling = mover->ceiling;
    result->overlap = mover->overlap;
    result->crushed = mover->crushed;
    result->turn = mover->turn;
    result->stepped = mover->stepped;
    result->snapped = mover->snapped;
    return AMBLE_OK;
}

void am_report_quiet_move(const Character *character, double dt, amble_move_result *result) {
    const amble_settings *settings = &character->profile->settings;
    result->position = character->state.position;
    result->grounded = state_has(&character->state, AMBLE_STATE_GROUNDED);
    result->wall = character->stall.wall;
    result->ceiling = character->stall.ceiling;
    result->overlap = result->crushed = false;
    result->ground = character->ground;
    result->turn = result->stepped = result->snapped = 0;
    result->weight = character->ground_has_mass ? settings->mass * settings->gravity * dt : 0;
    result->contacts = character->contacts.items;
    result->pushes = character->pushes.items;
    result->events = character->events.items;
    result->contact_count = character->contacts.count;
    result->push_count = character->pushes.count;
    result->event_count = character->events.count;
}
