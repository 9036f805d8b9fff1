/* The geometry of two figures. It is worked out in the frame of the one with the lower key, so that
 * both get the same bits. */
#include "crowd/crowd.h"

/* Turns by this angle spread evenly round a circle, however many there are. */
#define GOLDEN_ANGLE 2.399963229728653
enum { SCATTER_HEADINGS = 1024 };

/* The second figure as the first sees it, from the origin. */
typedef struct Sighting {
    const Figure *first, *second;
    const Mat3 *axes;
    double reach;     /* from the first's core to the outside of the thicker skin */
    double tolerance; /* of the larger */
    Piece piece;
} Sighting;

void am_figure_bound(Figure *figure) {
    const Character *character = figure->character;
    Vec3 half = figure->stance->half;
    if (character->turned) half = mat_enclose(&character->axes, half);
    Aabb path = aabb_with(aabb_spanning(figure->start, figure->base), figure->end);
    figure->box = aabb_grown(path, v_add(half, v_all(character->body.reach + figure->stray)));
}

static Sighting sighting_of(const Figure *one, const Figure *other) {
    bool in_order = one->character->key < other->character->key;
    Sighting sighting = {.first = in_order ? one : other, .second = in_order ? other : one};
    const Body *own = &sighting.first->character->body;
    const Body *its = &sighting.second->character->body;
    sighting.axes = &sighting.first->character->axes;
    sighting.reach = own->rounding + max_of(own->skin, its->skin);
    sighting.tolerance = max_of(own->tolerance.clear, its->tolerance.clear);
    return sighting;
}

static void sight_at(Sighting *sighting, Vec3 offset) {
    am_character_piece(sighting->second->character, sighting->second->stance,
                       mat_unapply(sighting->axes, offset), sighting->axes, &sighting->piece);
}

static Gap gap_between(const Sighting *sighting) {
    Gap gap = am_piece_gap(&sighting->piece, sighting->first->stance->half, v_all(0));
    gap.normal = mat_apply(sighting->axes, gap.normal);
    gap.distance -= sighting->reach;
    return gap;
}

/* Gives the normal at which the first, moving by `travel`, comes within `stray` of the second. */
static bool meets_on_way(const Sighting *sighting, Vec3 travel, double stray, Vec3 *normal) {
    Sweep sweep = {.half = sighting->first->stance->half,
                   .delta = mat_unapply(sighting->axes, travel),
                   .reach = sighting->reach + stray,
                   .graze = sighting->reach + stray - sighting->tolerance};
    Hit hit = {.time = 1};
    if (!am_piece_sweep(&sighting->piece, &sweep, &hit)) return false;
    *normal = mat_apply(sighting->axes, hit.gap.normal);
    return true;
}

/* The encounter across a normal, as `asker` sees it. */
static Encounter encounter_across(const Sighting *sighting, Vec3 normal, const Figure *asker) {
    const Figure *first = sighting->first;
    const Figure *second = sighting->second;
    const Character *other = second->character;
    double bulk = core_extent(first->stance->half, mat_unapply(sighting->axes, normal)) +
                  core_extent(second->stance->half, mat_unapply(&other->axes, normal)) +
                  sighting->reach + other->body.rounding;
    double gap = v_dot(v_sub(first->base, second->base), normal) - bulk;
    if (gap >= -sighting->tolerance) gap = max_of(gap, 0);
    return (Encounter){asker == first ? normal : v_neg(normal), gap};
}

/* Figures deep in each other part sideways, and those on one spot scatter by their keys. */
static Vec3 scatter_heading(const amble_world *world, const Sighting *sighting) {
    const Mat3 *axes = sighting->axes;
    Vec3 away = v_across(v_sub(sighting->first->base, sighting->second->base), axes->y);
    if (v_length(away) <= sighting->tolerance) {
        uint64_t mixed = sighting->first->character->key + 3 * sighting->second->character->key;
        double angle = GOLDEN_ANGLE * (double)(mixed % SCATTER_HEADINGS);
        away = v_along(v_scale(axes->x, amble_cos(angle)), axes->z, amble_sin(angle));
    }
    if (world->planar) away.z = 0;
    return v_is_zero(away) ? axes->z : v_unit(away);
}

bool am_figures_collide(const amble_world *world, const Figure *first, const Figure *second,
                        Encounter *encounter) {
    Sighting sighting = sighting_of(first, second);
    const Figure *own = sighting.first;
    const Figure *other = sighting.second;
    sight_at(&sighting, v_sub(other->base, own->base));
    Gap gap = gap_between(&sighting);
    Vec3 normal = gap.normal;
    if (gap.distance < -sighting.tolerance) {
        bool deep = gap.distance < -own->character->settings.radius;
        bool off_plane = world->planar && fabs(normal.z) > 0.5;
        if (deep || off_plane) normal = scatter_heading(world, &sighting);
    } else {
        Vec3 travel = v_sub(v_sub(own->end, own->base), v_sub(other->end, other->base));
        double stray = own->stray + other->stray;
        double closing = max_of(-v_dot(travel, normal), 0);
        if (gap.distance - closing - stray >= -sighting.tolerance) return false;
        if (gap.distance > stray && !meets_on_way(&sighting, travel, stray, &normal)) return false;
    }
    *encounter = encounter_across(&sighting, normal, first);
    return true;
}

bool am_figures_overlap(const Figure *first, const Figure *second) {
    Sighting sighting = sighting_of(first, second);
    sighting.reach = sighting.first->character->body.rounding;
    sight_at(&sighting, v_sub(sighting.second->end, sighting.first->end));
    return gap_between(&sighting).distance < -sighting.tolerance;
}

bool am_carries_collide(const Figure *first, const Figure *second, Encounter *encounter) {
    Sighting sighting = sighting_of(first, second);
    const Figure *own = sighting.first;
    const Figure *other = sighting.second;
    Vec3 travel = v_sub(v_sub(own->base, own->start), v_sub(other->base, other->start));
    double length = v_length(travel);
    if (length <= sighting.tolerance) return false;

    /* A short carry is judged where it ends, since a turntable's chords cut inside its arcs. */
    Vec3 normal;
    if (length < min_of(own->character->settings.radius, other->character->settings.radius)) {
        sight_at(&sighting, v_sub(other->base, own->base));
        normal = gap_between(&sighting).normal;
    } else {
        sight_at(&sighting, v_sub(other->start, own->start));
        if (!meets_on_way(&sighting, travel, 0, &normal)) return false;
    }
    *encounter = encounter_across(&sighting, normal, first);
    encounter->gap = max_of(encounter->gap, v_dot(travel, normal));
    return encounter->gap < -sighting.tolerance;
}
