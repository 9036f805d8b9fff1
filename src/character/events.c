/* Contacts and sensors that begin and end. A move lists its events first and applies them only once
 * nothing can fail; applied backwards, they take the move back. */
#include "character/character.h"

static bool is_sensor_event(amble_event_kind kind) { return kind >= AMBLE_EVENT_SENSOR_ENTERED; }

static bool begins_meeting(amble_event_kind kind) {
    return kind == AMBLE_EVENT_CONTACT_BEGAN || kind == AMBLE_EVENT_SENSOR_ENTERED;
}

static bool has_met(const Character *character, const amble_owner *owner, MeetingKind kind) {
    Meeting meeting = {*owner, kind};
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
    if (ground && is_same_owner(ground, owner)) return true;
    for (uint32_t i = 0; i < character->contacts.count; i++) {
        if (is_same_owner(&character->contacts.items[i].surface.owner, owner)) return true;
    }
    return false;
}

static void note_contact(Listing *listing, const amble_owner *owner) {
    if (!has_met(listing->character, owner, MEETING_CONTACT))
        add_event(listing, AMBLE_EVENT_CONTACT_BEGAN, owner);
}

static void note_crossing(Listing *listing, const amble_owner *sensor) {
    const Character *character = listing->character;
    if (am_owner_listed(&character->inside, sensor) || has_met(character, sensor, MEETING_SENSOR))
        return;
    add_event(listing, AMBLE_EVENT_SENSOR_ENTERED, sensor);
    add_event(listing, AMBLE_EVENT_SENSOR_LEFT, sensor);
}

static void note_sensors(Listing *listing) {
    const Character *character = listing->character;
    const OwnerList *inside = &character->inside;
    for (uint32_t i = 0; i < inside->count; i++) {
        bool stayed = has_met(character, &inside->items[i], MEETING_SENSOR);
        add_event(listing, stayed ? AMBLE_EVENT_SENSOR_STAYED : AMBLE_EVENT_SENSOR_ENTERED,
                  &inside->items[i]);
    }
    for (uint32_t i = 0; i < character->sensed.count; i++)
        note_crossing(listing, &character->sensed.items[i]);
}

amble_status am_list_events(const amble_world *world, Character *character,
                            const amble_owner *ground) {
    Listing listing = {world_allocator(world), character, false};
    uint32_t met = character->meetings.count;
    for (uint32_t i = 0; i < met; i++) {
        const Meeting *meeting = &character->meetings.items[i];
        const amble_owner *owner = &meeting->owner;
        if (meeting->kind == MEETING_CROSSING) note_crossing(&listing, owner);
        if (meeting->kind == MEETING_SENSOR && !am_owner_listed(&character->inside, owner))
            add_event(&listing, AMBLE_EVENT_SENSOR_LEFT, owner);
        if (meeting->kind == MEETING_CONTACT && !touches_now(character, ground, owner))
            add_event(&listing, AMBLE_EVENT_CONTACT_ENDED, owner);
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

static void set_met(Character *character, Meeting meeting, bool met) {
    Meeting *meetings = character->meetings.items;
    uint32_t place = 0;
    while (place < character->meetings.count && meeting_compare(&meetings[place], &meeting) < 0)
        place++;
    if (met) {
        for (uint32_t i = character->meetings.count++; i > place; i--)
            meetings[i] = meetings[i - 1];
        meetings[place] = meeting;
    } else {
        character->meetings.count--;
        for (uint32_t i = place; i < character->meetings.count; i++) meetings[i] = meetings[i + 1];
    }
}

static void apply_event(Character *character, const amble_event *event, bool backwards) {
    MeetingKind kind = is_sensor_event(event->kind) ? MEETING_SENSOR : MEETING_CONTACT;
    if (event->kind != AMBLE_EVENT_SENSOR_STAYED)
        set_met(character, (Meeting){event->owner, kind}, begins_meeting(event->kind) != backwards);
}

void am_keep_crossings(Character *character) {
    for (uint32_t i = 0; i < character->sensed.count; i++) {
        Meeting crossing = {character->sensed.items[i], MEETING_CROSSING};
        if (!has_met(character, &crossing.owner, crossing.kind)) set_met(character, crossing, true);
    }
}

void am_drop_crossings(Character *character) {
    const Meeting *meetings = character->meetings.items;
    uint32_t *count = &character->meetings.count;
    while (*count && meetings[*count - 1].kind == MEETING_CROSSING) --*count;
}

void am_apply_events(Character *character) {
    for (uint32_t i = 0; i < character->events.count; i++)
        apply_event(character, &character->events.items[i], false);
    if (!character->blocker) am_drop_crossings(character);
}

void am_character_undo_report(Character *character) {
    while (character->events.count)
        apply_event(character, &character->events.items[--character->events.count], true);
    character->contacts.count = character->pushes.count = 0;
}
