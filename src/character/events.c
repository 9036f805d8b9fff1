/* Contacts and sensors that begin and end. A move lists its events first and applies them only once
 * nothing can fail; applied backwards, they take the move back. */
#include "character/character.h"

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

/* The events of one move, being listed. */
typedef struct Listing {
    const amble_allocator *allocator;
    Character *character;
    bool failed;
} Listing;

/* Puts an event in its place, once. */
static void add_event(Listing *listing, amble_event_kind kind, const amble_owner *owner) {
    Character *character = listing->character;
    uint32_t place = 0;
    for (; place < character->events.count; place++) {
        const amble_event *event = &character->events.items[place];
        int order = event->kind != kind ? (int)event->kind - (int)kind
                                        : owner_compare(&event->owner, owner);
        if (order == 0) return;
        if (order > 0) break;
    }
    listing->failed |=
        !ARRAY_RESERVE(listing->allocator, character->events, character->events.count + 1);
    if (listing->failed) return;
    amble_event *events = character->events.items;
    for (uint32_t i = character->events.count++; i > place; i--) events[i] = events[i - 1];
    events[place] = (amble_event){kind, *owner};
}

static bool touches_now(const Character *character, const amble_owner *ground,
                        const amble_owner *owner) {
    if (ground && owner_compare(ground, owner) == 0) return true;
    for (uint32_t i = 0; i < character->contacts.count; i++) {
        if (owner_compare(&character->contacts.items[i].surface.owner, owner) == 0) return true;
    }
    return false;
}

static void note_contact(Listing *listing, const amble_owner *owner) {
    if (!has_met(listing->character, owner, false))
        add_event(listing, AMBLE_EVENT_CONTACT_BEGAN, owner);
}

static void note_sensors(Listing *listing) {
    const Character *character = listing->character;
    const OwnerList *inside = &character->inside;
    for (uint32_t i = 0; i < inside->count; i++) {
        bool stayed = has_met(character, &inside->items[i], true);
        add_event(listing, stayed ? AMBLE_EVENT_SENSOR_STAYED : AMBLE_EVENT_SENSOR_ENTERED,
                  &inside->items[i]);
    }
    for (uint32_t i = 0; i < character->sensed.count; i++) {
        const amble_owner *sensor = &character->sensed.items[i];
        if (am_owner_listed(inside, sensor) || has_met(character, sensor, true)) continue;
        add_event(listing, AMBLE_EVENT_SENSOR_ENTERED, sensor);
        add_event(listing, AMBLE_EVENT_SENSOR_LEFT, sensor);
    }
}

amble_status am_list_events(const amble_world *world, Character *character,
                            const amble_owner *ground) {
    Listing listing = {world_allocator(world), character, false};
    uint32_t met = character->meetings.count;
    for (uint32_t i = 0; i < met; i++) {
        const Meeting *meeting = &character->meetings.items[i];
        if (meeting->sensor ? am_owner_listed(&character->inside, &meeting->owner)
                            : touches_now(character, ground, &meeting->owner))
            continue;
        add_event(&listing, meeting->sensor ? AMBLE_EVENT_SENSOR_LEFT : AMBLE_EVENT_CONTACT_ENDED,
                  &meeting->owner);
    }
    if (ground) note_contact(&listing, ground);
    for (uint32_t i = 0; i < character->contacts.count; i++)
        note_contact(&listing, &character->contacts.items[i].surface.owner);
    note_sensors(&listing);

    for (uint32_t i = 0; i < character->events.count; i++)
        met += begins_meeting(character->events.items[i].kind);
    bool has_room = !listing.failed && ARRAY_RESERVE(listing.allocator, character->meetings, met);
    return has_room ? AMBLE_OK : am_no_memory();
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

void am_character_undo_report(Character *character) {
    while (character->events.count)
        apply_event(character, &character->events.items[--character->events.count], true);
    character->contacts.count = character->pushes.count = 0;
}
