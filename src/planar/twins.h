/* Written by `make generate`, from the public headers. Do not edit it. */
#ifndef AM_PLANAR_TWINS_H
#define AM_PLANAR_TWINS_H

#include <amble/amble.h>
#include <string.h>

#include "planar/embed.h"

/* All but: pose, scale. */
static inline void flatten_collider_def(const amble_collider_def *from, amble2_collider_def *to) {
    to->role = from->role;
    to->shape = from->shape;
    to->layer = from->layer;
    to->one_way = flatten(from->one_way);
    to->surface_velocity = flatten(from->surface_velocity);
    to->mass = from->mass;
    to->material = from->material;
    to->key = from->key;
    to->user = from->user;
}

/* All but: pose, scale. */
static inline void embed_collider_def(const amble2_collider_def *from, amble_collider_def *to) {
    to->role = from->role;
    to->shape = from->shape;
    to->layer = from->layer;
    to->one_way = embed(from->one_way);
    to->surface_velocity = embed(from->surface_velocity);
    to->mass = from->mass;
    to->material = from->material;
    to->key = from->key;
    to->user = from->user;
}

/* All but: top_down, up, side. */
static inline void flatten_character_def(const amble_character_def *from,
                                         amble2_character_def *to) {
    to->position = flatten(from->position);
    to->settings = from->settings;
    to->filter = from->filter;
    to->key = from->key;
    to->user = from->user;
}

/* All but: top_down, up, side. */
static inline void embed_character_def(const amble2_character_def *from, amble_character_def *to) {
    to->position = embed(from->position);
    to->settings = from->settings;
    to->filter = from->filter;
    to->key = from->key;
    to->user = from->user;
}

static inline void flatten_contact(const amble_contact *from, amble2_contact *to) {
    to->kind = from->kind;
    to->surface = flatten_surface(&from->surface);
    to->point = flatten(from->point);
    to->normal = flatten(from->normal);
}

static inline void flatten_push(const amble_push *from, amble2_push *to) {
    to->owner = from->owner;
    to->point = flatten(from->point);
    to->displacement = flatten(from->displacement);
    to->impulse = flatten(from->impulse);
}

static inline void flatten_ground(const amble_ground *from, amble2_ground *to) {
    to->surface = flatten_surface(&from->surface);
    to->point = flatten(from->point);
    to->normal = flatten(from->normal);
    to->velocity = flatten(from->velocity);
}

/* All but: turn. */
static inline void flatten_move_result(const amble_move_result *from, amble2_move_result *to) {
    to->position = flatten(from->position);
    to->grounded = from->grounded;
    to->wall = from->wall;
    to->ceiling = from->ceiling;
    to->overlap = from->overlap;
    to->crushed = from->crushed;
    flatten_ground(&from->ground, &to->ground);
    to->stepped = from->stepped;
    to->snapped = from->snapped;
    to->weight = from->weight;
    to->contacts = from->contacts;
    to->pushes = from->pushes;
    to->events = from->events;
    to->contact_count = from->contact_count;
    to->push_count = from->push_count;
    to->event_count = from->event_count;
}

static inline void embed_input(const amble2_input *from, amble_input *to) {
    to->wish = embed(from->wish);
    to->jump = from->jump;
    to->sink = from->sink;
    to->crouch = from->crouch;
    to->drop = from->drop;
    to->sprint = from->sprint;
    to->dash = from->dash;
    to->root_motion = embed(from->root_motion);
    to->root_motion_lifts = from->root_motion_lifts;
    to->animated = from->animated;
    to->buttons = from->buttons;
    memcpy(to->axes, from->axes, sizeof to->axes);
}

static inline void flatten_walk_result(const amble_walk_result *from, amble2_walk_result *to) {
    flatten_move_result(&from->move, &to->move);
    to->velocity = flatten(from->velocity);
    to->world_velocity = flatten(from->world_velocity);
    to->facing = flatten(from->facing);
    to->smooth_position = flatten(from->smooth_position);
    to->eye = flatten(from->eye);
    to->height = from->height;
    to->submerged = from->submerged;
    to->crouching = from->crouching;
    to->swimming = from->swimming;
    to->climbing = from->climbing;
    to->eye_in_water = from->eye_in_water;
    to->sliding = from->sliding;
    to->dashing = from->dashing;
    to->wall_sliding = from->wall_sliding;
    to->mantling = from->mantling;
    to->jumped = from->jumped;
    to->landed = from->landed;
    to->bumped_head = from->bumped_head;
    to->entered_water = from->entered_water;
    to->left_water = from->left_water;
    to->landing_speed = from->landing_speed;
}

static inline void embed_command(const amble2_command *from, amble_command *to) {
    to->character = from->character;
    to->move_only = from->move_only;
    to->displacement = embed(from->displacement);
    embed_input(&from->input, &to->input);
}

/* All but: normal. */
static inline void flatten_hit(const amble_hit *from, amble2_hit *to) {
    to->hit = from->hit;
    to->started_inside = from->started_inside;
    to->distance = from->distance;
    to->point = flatten(from->point);
    to->surface = flatten_surface(&from->surface);
}

static inline void flatten_appearance(const amble_appearance *from, amble2_appearance *to) {
    to->position = flatten(from->position);
    to->smooth_position = flatten(from->smooth_position);
    to->eye = flatten(from->eye);
    to->facing = flatten(from->facing);
    to->up = flatten(from->up);
    to->height = from->height;
}

static inline void flatten_correction(const amble_correction *from, amble2_correction *to) {
    to->time = from->time;
    to->snap_distance = from->snap_distance;
    to->offset = flatten(from->offset);
    to->time_left = from->time_left;
}

static inline void embed_correction(const amble2_correction *from, amble_correction *to) {
    to->time = from->time;
    to->snap_distance = from->snap_distance;
    to->offset = embed(from->offset);
    to->time_left = from->time_left;
}

#endif
