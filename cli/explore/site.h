/* A level that is being explored, and the body that explores it.
 *
 * World coordinates are the file's, times the scale. Map coordinates are those turned so that x
 * runs right, y is up and z runs down the page. */
#ifndef CLI_EXPLORE_SITE_H
#define CLI_EXPLORE_SITE_H

#include <amble/amble.h>
#include <stdio.h>

#include "base/vector.h"
#include "level/level.h"

/* What the user asks for. */
typedef struct Brief {
    const char *level;
    const char *folder; /* for the results */
    amble_vec3 up;      /* along an axis */
    double scale;
    double body_scale; /* of the default settings, from which `settings` started */
    amble_settings settings;
    LIST(amble_vec3) starts; /* in the file's coordinates */
    size_t characters;
    double seconds;
    uint64_t seed;
    uint32_t threads;
} Brief;

typedef struct Site {
    const Brief *brief;
    amble_world *world;
    bool is_grid;
    LevelMesh mesh; /* in the file's coordinates; of a grid, only the open tops of its cells */
    size_t cell_count;
    amble_vec3 right, down;
    amble_aabb bounds; /* on the map */
    amble_aabb focus;  /* the same in plan, but without a backdrop */
    bool has_backdrop;
    double backdrop_height;
} Site;

typedef struct Facet {
    amble_vec3 corners[3]; /* on the map */
    amble_vec3 normal;     /* unit, by its winding; zero if it has no area */
    double area;
    amble_aabb box;
} Facet;

/* Call site_close in either case. */
bool site_open(Site *site, const Brief *brief, Problem *problem);
void site_close(Site *site);

Facet site_facet(const Site *site, size_t triangle);

/* Sets the focus, from the bounds and the faces. */
void site_find_backdrop(Site *site);

amble_status site_add_body(const Site *site, amble_vec3 feet, amble_character_id *body);

/* A direction in plan, by its bearing or by two points. It is rounded, to be short in a scene. */
amble_vec3 site_heading(const Site *site, double turns);
amble_vec3 site_towards(const Site *site, amble_vec3 from, amble_vec3 to);

/* Says so if the level's size or shape suggests another unit or up axis. */
void site_print_doubts(const Site *site, FILE *stream);

static inline amble_vec3 to_map(const Site *site, amble_vec3 world) {
    return (amble_vec3){dot(world, site->right), dot(world, site->brief->up),
                        dot(world, site->down)};
}

static inline amble_vec3 to_world(const Site *site, amble_vec3 map) {
    return plus(plus(times(site->right, map.x), times(site->brief->up, map.y)),
                times(site->down, map.z));
}

static inline amble_vec3 to_file(const Site *site, amble_vec3 world) {
    return times(world, 1 / site->brief->scale);
}

static inline amble_vec3 in_plan(const Site *site, amble_vec3 world) {
    return minus(world, times(site->brief->up, dot(world, site->brief->up)));
}

static inline bool in_focus(const Site *site, amble_vec3 map) {
    return !site->has_backdrop || (map.x >= site->focus.min.x && map.x <= site->focus.max.x &&
                                   map.z >= site->focus.min.z && map.z <= site->focus.max.z);
}

/* The letter of a direction along an axis, without its sign. */
static inline char axis_letter(amble_vec3 axis) {
    return axis.x != 0 ? 'x' : axis.y != 0 ? 'y' : 'z';
}

static inline double jump_height(const amble_settings *settings) {
    return settings->jump_speed * settings->jump_speed / (2 * settings->gravity);
}

#endif
