/* Contacts and sensors that begin and end. A move lists its events first and applies them only once
 * nothing can fail; applied backwards, they take the move back. */
#include "mover/stages.h"

static bool is_sensor_event(amble_event_kind kind) { return kind >= AMBLE_EVENT_SENSOR_ENTERED; }

static bool begins_meeting(amble_event_kind kind) {
    return kind == AMBLE_EVENT_CONTACT_BEGAN || kind == AMBLE_EVENT_SENSOR_ENTERED;
}

static int meeting_compare(const Meeting *a, const Meeting *b) {
    return a->sensor != b->sensor ? a->sensor - b->sensor : owner_compare(&a->owner, &b->owner);
}

static bool has_met(const Character *character, const amble_owner *owner, bool sensor) {
    Meeting meeting = {*owner, sensor};
    for (uint32_t i = 0; i < character->meetings.count; i++) {
        if (meeting_compare(&character->meetings.items[i], &meeting) == 0) return true;
    }
    return false;
}

/* Puts an event in its place, once. */
static void add_event(Mover *mover, amble_event_kind kind, const amble_owner *owner) {
    Character *character = mover->character;
    uint32_t place = 0;
    for (; place < character->events.count; place++) {
        const amble_event *event = &character->events.items[place];
        int order = event->kind != kind ? (int)event->kind - (int)kind
                                        : owner_compare(&event->owner, owner);
        if (order == 0) return;
        if (order > 0) break;
    }
    if (!ARRAY_RESERVE(world_allocator(mover->world), character->events,
                       character->events.count + 1)) {
        mover->view.status = am_no_memory();
        return;
    }
    amble_event *events = character->events.items;
    for (uint32_t i = character->events.count++; i > place; i--) events[i] = events[i - 1];
    events[place] = (amble_event){kind, *owner};
}

static bool touches_now(const Mover *mover, const amble_owner *owner) {
    if (mover->grounded && owner_compare(&mover->ground.surface.owner, owner) == 0) return true;
    for (uint32_t i = 0; i < mover->character->contacts.count; i++) {
        if (owner_compare(&mover->character->contacts.items[i].surface.owner, owner) == 0)
            return true;
    }
    return false;
}

static void note_contact(Mover *mover, const amble_owner *owner) {
    if (!has_met(mover->character, owner, false))
        add_event(mover, AMBLE_EVENT_CONTACT_BEGAN, owner);
}

static void list_contact_events(Mover *mover) {
    const Character *character = mover->character;
    for (uint32_t i = 0; i < character->meetings.count; i++) {
        const Meeting *meeting = &character->meetings.items[i];
        if (!meeting->sensor && !touches_now(mover, &meeting->owner))
            add_event(mover, AMBLE_EVENT_CONTACT_ENDED, &meeting->owner);
    }
    if (mover->grounded) note_contact(mover, &mover->ground.surface.owner);
    for (uint32_t i = 0; i < character->contacts.count; i++)
        note_contact(mover, &character->contacts.items[i].surface.owner);
}

static void find_sensors(Mover *mover, OwnerList *inside) {
    View *view = &mover->view;
    am_sense_path(mover);
    view->roles = ROLE_BIT(AMBLE_ROLE_SENSOR);
    Probe start = {mover->stance->half, v_add(mover->carried, vec3(0, mover->stance->middle, 0)),
                   overlap_reach(mover)};
    Probe end = mover_probe(mover, start.reach);
    Aabb both = aabb_union(probe_box(&start), probe_box(&end));
    bool none_near = !(view->near->roles & view->roles) && am_view_covers(view, &both, 0);
    if (!none_near) {
        am_view_owners(view, &start, &mover->character->sensed);
        am_view_owners(view, &end, inside);
    }
    view->roles = BLOCKING_ROLES;
}

static void list_sensor_events(Mover *mover) {
    Character *character = mover->character;
    OwnerList *inside = &character->inside;
    OwnerList *sensed = &character->sensed;
    inside->count = 0;
    if (mover->world->sensor_holders) find_sensors(mover, inside);
    for (uint32_t i = 0; i < inside->count; i++) {
        bool stayed = has_met(character, &inside->items[i], true);
        add_event(mover, stayed ? AMBLE_EVENT_SENSOR_STAYED : AMBLE_EVENT_SENSOR_ENTERED,
                  &inside->items[i]);
    }
    for (uint32_t i = 0; mover->world->sensor_holders && i < sensed->count; i++) {
        if (am_owner_listed(inside, &sensed->items[i]) ||
            has_met(character, &sensed->items[i], true))
            continue;
        add_event(mover, AMBLE_EVENT_SENSOR_ENTERED, &sensed->items[i]);
        add_event(mover, AMBLE_EVENT_SENSOR_LEFT, &sensed->items[i]);
    }
    for (uint32_t i = 0; i < character->meetings.count; i++) {
        const Meeting *meeting = &character->meetings.items[i];
        if (meeting->sensor && !am_owner_listed(inside, &meeting->owner))
            add_event(mover, AMBLE_EVENT_SENSOR_LEFT, &meeting->owner);
    }
}

void am_list_events(Mover *mover) {
    Character *character = mover->character;
    uint32_t met = character->meetings.count;
    list_contact_events(mover);
    if (mover->world->sensor_holders || (met && character->meetings.items[met - 1].sensor))
        list_sensor_events(mover);
    for (uint32_t i = 0; i < character->events.count; i++)
        met += begins_meeting(character->events.items[i].kind);
    if (!ARRAY_RESERVE(world_allocator(mover->world), character->meetings, met))
        mover->view.status = am_no_memory();
}

static void apply_event(Character *character, const amble_event *event, bool backwards) {
    if (event->kind == AMBLE_EVENT_SENSOR_STAYED) return;
    Meeting meeting = {event->owner, is_sensor_event(event->kind)};
    Meeting *meetings = character->meetings.items;
    uint32_t place = 0;
    while (place < character->meetings.count && meeting_compare(&meetings[place], &meeting) < 0)
        place++;
    if (begins_meeting(event->kind) != backwards) {
        for (uint32_t i = character->meetings.count++; i > place; i--)
            meetings[i] = meetings[i - 1];
        meetings[place] = meeting;
    } else {
        character->meetings.count--;
        for (uint32_t i = place; i < character->meetings.count; i++) meetings[i] = meetings[i + 1];
    }
}

void am_apply_events(Character *character) {
    for (uint32_t i = 0; i < character->events.count; i++)
        apply_event(character, &character->events.items[i], false);
}

void am_character_undo(Character *character, const amble_state *before) {
    while (character->events.count)
        apply_event(character, &character->events.items[--character->events.count], true);
    character->contacts.count = character->pushes.count = 0;
    character->state = *before;
    character->clear = character->resting = false;
}
