#include <string.h>

#include "scene.h"

void digest_bits(Scene *scene, uint64_t bits) {
    uint64_t state = scene->hash ^ bits;
    scene->hash = random_bits(&state);
}

void digest_number(Scene *scene, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    digest_bits(scene, bits);
}

void digest_vector(Scene *scene, Vec3 vector) {
    digest_number(scene, vector.x);
    digest_number(scene, vector.y);
    digest_number(scene, vector.z);
}

void digest_owner(Scene *scene, const amble_owner *owner) {
    digest_bits(scene, owner->key);
    digest_bits(scene, owner->body);
    if (owner->character.index) scene->coverage.feats |= 1u << MET_CHARACTER;
    if (owner->collider.index) scene->coverage.met |= (uint64_t)1 << owner->key;
}

void digest_surface(Scene *scene, const amble_surface *surface) {
    digest_owner(scene, &surface->owner);
    digest_bits(scene, (uint64_t)surface->child << 32 | surface->triangle);
    digest_vector(scene, vec3(surface->cell.x, surface->cell.y, surface->cell.z));
    digest_vector(scene, vec3(surface->material, surface->face, surface->role));
}

void digest_events(Scene *scene, const amble_event *events, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        digest_bits(scene, events[i].kind);
        digest_owner(scene, &events[i].owner);
        scene->coverage.events |= 1u << events[i].kind;
    }
}

static void digest_move(Scene *scene, const amble_move_result *move) {
    digest_vector(scene, move->position);
    digest_bits(scene, move->grounded | move->wall << 1 | move->ceiling << 2 | move->overlap << 3 |
                           move->crushed << 4);
    digest_surface(scene, &move->ground.surface);
    digest_vector(scene, move->ground.point);
    digest_vector(scene, move->ground.normal);
    digest_vector(scene, move->ground.velocity);
    digest_vector(scene, vec3(move->turn, move->stepped, move->snapped));
    digest_number(scene, move->weight);
    for (uint32_t i = 0; i < move->contact_count; i++) {
        const amble_contact *contact = &move->contacts[i];
        digest_bits(scene, contact->kind);
        digest_surface(scene, &contact->surface);
        digest_vector(scene, contact->point);
        digest_vector(scene, contact->normal);
        scene->coverage.contacts |= 1u << contact->kind;
    }
    for (uint32_t i = 0; i < move->push_count; i++) {
        digest_owner(scene, &move->pushes[i].owner);
        digest_vector(scene, move->pushes[i].point);
        digest_vector(scene, move->pushes[i].impulse);
    }
    digest_events(scene, move->events, move->event_count);
}

void digest_walk(Scene *scene, const amble_walk_result *walk) {
    digest_move(scene, &walk->move);
    digest_vector(scene, walk->velocity);
    digest_vector(scene, walk->world_velocity);
    digest_vector(scene, walk->facing);
    digest_vector(scene, walk->smooth_position);
    digest_vector(scene, walk->eye);
    digest_vector(scene, vec3(walk->height, walk->submerged, walk->landing_speed));
    digest_bits(scene, walk->crouching | walk->swimming << 1 | walk->climbing << 2 |
                           walk->eye_in_water << 3 | walk->jumped << 4 | walk->landed << 5 |
                           walk->bumped_head << 6 | walk->entered_water << 7 |
                           walk->left_water << 8 | walk->sliding << 9 | walk->dashing << 10 |
                           walk->wall_sliding << 11 | walk->mantling << 12);

    scene->coverage.feats |=
        (walk->move.push_count > 0) << PUSHED | (walk->move.turn != 0) << TURNED |
        walk->crouching << CROUCHED | walk->swimming << SWAM | walk->climbing << CLIMBED |
        walk->jumped << JUMPED | walk->sliding << SLID | walk->dashing << DASHED |
        walk->wall_sliding << WALL_SLID | walk->mantling << MANTLED;
}
