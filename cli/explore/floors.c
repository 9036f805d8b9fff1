/* Finds where a body fits on a level's walkable faces, and what kind of floor that is. */
#include "base/random.h"
#include "explore/atlas.h"
#include "explore/solids.h"

enum {
    MOST_SPOTS = 150000, /* a larger level gets wider spots, so that outings can still cover it */
    SAMPLES_A_SPOT = 6
};

static const double FURTHEST_WALL = 60; /* body heights */

/* Of a face that is wound to look down, and so may be a ceiling; of a backdrop that the level
 * stands on; and of one that it floats over. */
static const float BACK_FACE_MERIT = 0.2F;
static const float BACKDROP_MERIT = 0.5F;
static const float CATCH_PLANE_MERIT = 0.02F;

static bool is_walkable(const Site *site, amble_vec3 normal) {
    return fabs(normal.y) >= amble_cos(site->brief->settings.max_slope) - 1e-4;
}

/* The part of a face's box that is in focus. */
static amble_aabb part_in_focus(const Site *site, const Facet *facet) {
    amble_aabb box = facet->box;
    amble_aabb focus = site->focus;
    return (amble_aabb){{fmax(box.min.x, focus.min.x), 0, fmax(box.min.z, focus.min.z)},
                        {fmin(box.max.x, focus.max.x), 0, fmin(box.max.z, focus.max.z)}};
}

/* The area over which a face is sampled: its own or, if that is less, the part of its box. */
static double sampled_area(const Site *site, const Facet *facet) {
    bool is_sky = facet->box.min.y > site->focus.max.y;
    if (facet->area == 0 || is_sky || !is_walkable(site, facet->normal)) return 0;
    amble_vec3 size = size_of(part_in_focus(site, facet));
    return fmin(facet->area, fmax(size.x, 0) * fmax(size.z, 0) / fabs(facet->normal.y));
}

static void choose_spot_size(Atlas *atlas) {
    const Site *site = atlas->site;
    const amble_settings *body = &site->brief->settings;
    double area = 0;
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        area += sampled_area(site, &facet);
    }
    amble_vec3 size = size_of(site->bounds);
    double finest = largest(size) / (1 << (KEY_BITS - 1));
    atlas->width = fmax(fmax(2 * body->radius, sqrt(area / MOST_SPOTS)), finest);
    /* The foot of a ledge that is too high to climb must not share a spot with its top. */
    double climb = fmax(fmax(body->step_height, jump_height(body)), body->height / 8);
    atlas->depth = fmax(fmin(body->height / 2, climb), finest);
    atlas->keeps_to_focus =
        site->has_backdrop && size.x * size.z > MOST_SPOTS * atlas->width * atlas->width;
}

/* False if the point that was drawn misses the face. */
static bool draw_point(const Site *site, const Facet *facet, uint64_t *seed, amble_vec3 *point) {
    amble_vec3 first = minus(facet->corners[1], facet->corners[0]);
    amble_vec3 second = minus(facet->corners[2], facet->corners[0]);
    double along = draw_share(seed);
    double across = draw_share(seed);
    if (sampled_area(site, facet) < facet->area) {
        amble_aabb box = part_in_focus(site, facet);
        amble_vec3 offset =
            minus(plus(box.min, (amble_vec3){along * size_of(box).x, 0, across * size_of(box).z}),
                  facet->corners[0]);
        along = cross(offset, second).y / cross(first, second).y;
        across = cross(first, offset).y / cross(first, second).y;
    } else if (along + across > 1) {
        along = 1 - along;
        across = 1 - across;
    }
    *point = plus(facet->corners[0], plus(times(first, along), times(second, across)));
    return along >= 0 && across >= 0 && along + across <= 1 && in_focus(site, *point);
}

/* How far over a point of a slope the feet must be for the body to clear the slope. */
static double clearance(const amble_settings *body, amble_vec3 normal) {
    double reach =
        body->shape == AMBLE_BODY_BOX ? fabs(normal.x) + fabs(normal.z) : 1 - fabs(normal.y);
    return (body->radius * reach + body->skin) / fmax(fabs(normal.y), 0.01);
}

static bool has_room(const Site *site, amble_vec3 feet) {
    const amble_settings *body = &site->brief->settings;
    amble_vec3 up = site->brief->up;
    amble_vec3 centre = plus(feet, times(up, body->height / 2));
    amble_pose upright = {centre, amble_quat_between((amble_vec3){0, 1, 0}, up)};
    amble_volume volume =
        body->shape == AMBLE_BODY_BOX
            ? amble_volume_box(upright, (amble_vec3){body->radius, body->height / 2, body->radius})
            : amble_volume_capsule(centre, up, body->radius, body->height);
    bool overlaps = true;
    amble_overlaps(site->world, &volume, NULL, &overlaps);
    return !overlaps;
}

static bool is_walled(const Site *site, amble_vec3 head) {
    double range = fmin(FURTHEST_WALL * site->brief->settings.height, length(size_of(site->focus)));
    int open = 0;
    for (int i = 0; i < BEARINGS && open <= 1; i++) {
        amble_hit hit = {0};
        amble_raycast(site->world, head, times(bearing(site, i), range), NULL, &hit);
        open += !hit.hit || is_walkable(site, to_map(site, hit.normal)) ||
                !in_focus(site, to_map(site, hit.point));
    }
    return open <= 1;
}

static void judge_floor(const Site *site, const amble_world *solids, const Facet *facet,
                        amble_vec3 feet, Spot *spot) {
    const amble_settings *body = &site->brief->settings;
    amble_vec3 head = plus(feet, times(site->brief->up, 0.9 * body->height));
    spot->position = feet;
    bool buried = solids && solids_bury(site, solids, head);
    spot->is_walled = !buried && is_walled(site, head);
    bool is_backdrop = site->has_backdrop && !spot->is_walled &&
                       facet->box.max.y <= site->backdrop_height + body->skin;
    spot->looks_up = facet->normal.y > 0 || !(solids || site->is_grid);
    spot->merit = buried ? 0 : spot->looks_up ? 1 : BACK_FACE_MERIT;
    bool is_underneath = site->focus.min.y > site->backdrop_height + body->height;
    if (is_backdrop) spot->merit *= is_underneath ? CATCH_PLANE_MERIT : BACKDROP_MERIT;
}

static bool try_point(Atlas *atlas, const amble_world *solids, const Facet *facet,
                      amble_vec3 point) {
    const Site *site = atlas->site;
    point.y += clearance(&site->brief->settings, facet->normal);
    amble_vec3 feet = to_world(site, point);
    uint32_t place = atlas_find(atlas, feet);
    bool may_gain =
        place == NOWHERE || (facet->normal.y > 0 && !atlas->spots.items[place].looks_up);
    if (!may_gain || !has_room(site, feet)) return true;
    place = atlas_spot(atlas, feet);
    if (place != NOWHERE) judge_floor(site, solids, facet, feet, &atlas->spots.items[place]);
    return place != NOWHERE;
}

/* With no `solids`, a mesh's winding counts for nothing. */
static bool sample_faces(Atlas *atlas, const amble_world *solids) {
    const Site *site = atlas->site;
    uint64_t seed = site->brief->seed;
    double owed = 1; /* samples; small faces add up to one */
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        double area = sampled_area(site, &facet);
        if (area == 0) continue;
        owed += SAMPLES_A_SPOT * area / (atlas->width * atlas->width);
        size_t samples = (size_t)owed;
        owed -= (double)samples;
        for (amble_vec3 point; samples--;) {
            if (draw_point(site, &facet, &seed, &point) && !try_point(atlas, solids, &facet, point))
                return false;
        }
    }
    return true;
}

/* A solid that holds all the rest of a level is a room that is wound outwards. */
static bool is_all_in_one_solid(const Atlas *atlas) {
    const Site *site = atlas->site;
    bool holds_floor = false;
    for (const Spot *spot = atlas->spots.items; spot < atlas->spots.items + atlas->spots.count;
         spot++) {
        if (spot->merit > 0 && to_map(site, spot->position).y < site->bounds.max.y) return false;
        holds_floor |= spot->merit == 0 && spot->looks_up;
    }
    return holds_floor;
}

static bool sample_level(Atlas *atlas, const amble_world *solids) {
    if (!sample_faces(atlas, solids)) return false;
    if (!is_all_in_one_solid(atlas)) return true;
    atlas_free(atlas);
    *atlas = (Atlas){.site = atlas->site};
    choose_spot_size(atlas);
    return sample_faces(atlas, NULL);
}

bool atlas_find_floors(Atlas *atlas, const Site *site, Problem *problem) {
    atlas->site = site;
    choose_spot_size(atlas);
    amble_world *solids = NULL;
    bool found = (site->is_grid || solids_build(site, &solids, problem)) &&
                 (sample_level(atlas, solids) || problem_no_memory(problem));
    amble_world_destroy(solids);
    return found;
}
