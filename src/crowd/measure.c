/* The plane between two neighbours, and the gap that it leaves: all that a shove knows of them. */
#include "crowd/crowd.h"

/* A normal that rises more has one character above the other, and neither shoves. */
static const double HIGHEST_SHOVE = 0.7;

/* In radii: enough to buckle a straight row that is jammed between two walls. */
static const double ASKEW = 0.25;

enum { SCATTER_HEADINGS = 4096 };

/* A point of the unit disc that is a key's own. */
static Vec3 scatter_point(const Mat3 *axes, uint64_t key) {
    double number = (double)(key % SCATTER_HEADINGS);
    double radius = sqrt((number + 1) / SCATTER_HEADINGS), angle = GOLDEN_ANGLE * number;
    return v_along(v_scale(axes->x, radius * amble_cos(angle)), axes->z, radius * amble_sin(angle));
}

/* Two in each other part sideways, and two on one spot scatter by their keys. `askew` is a length
 * by which the keys also turn any others from the line between them. */
static Separation sideways(const amble_world *world, const Blocker *own, const Blocker *other,
                           double askew) {
    const Character *one = own->character, *two = other->character;
    const Mat3 *axes = one->key < two->key ? &one->axes : &two->axes;
    Vec3 offset = v_across(v_sub(own->base, other->base), axes->y);
    Vec3 scatter = v_sub(scatter_point(axes, one->key), scatter_point(axes, two->key));
    Vec3 away = v_length(offset) <= one->body.tolerance.clear
                    ? scatter
                    : v_along(offset, v_unit(scatter), askew);
    if (world->planar) away.z = 0;
    Vec3 normal = v_is_zero(away) ? v_scale(axes->z, one->key < two->key ? 1 : -1) : v_unit(away);
    double width = core_extent(own->stance->half, mat_unapply(&one->axes, normal)) +
                   core_extent(other->stance->half, mat_unapply(&two->axes, normal)) +
                   one->body.rounding + two->body.rounding + skin_between(own, other);
    return (Separation){normal, v_dot(offset, normal) - width};
}

void am_link_measure(const Crowd *crowd, Agent *agent, const Blocker *other, Separation apart,
                     Link *link) {
    Blocker *own = &agent->blocker;
    const Body *body = &own->character->body;
    Vec3 up = own->character->axes.y;
    Vec3 carry = v_sub(blocker_carry(own), blocker_carry(other));
    Vec3 whole = v_add(carry, v_sub(blocker_travel(own), blocker_travel(other)));
    if (is_overlap(own, other, apart.gap) && !v_is_zero(carry)) {
        apart = am_separation(own, own->base, other, other->base);
        whole = v_sub(whole, carry);
        carry = v_all(0);
    }
    if (is_overlap(own, other, apart.gap)) {
        bool deep = apart.gap < -body->radius;
        /* The shortest way apart has failed: it may be from wall to wall. */
        bool lasts = agent->was_overlapping && fabs(v_dot(apart.normal, up)) <= HIGHEST_SHOVE;
        double askew = lasts ? ASKEW * min_of(body->radius, other->character->body.radius) : 0;
        if (deep || lasts || (crowd->world->planar && fabs(apart.normal.z) > HIGHEST_SHOVE))
            apart = sideways(crowd->world, own, other, askew);
        own->heaped |= fabs(v_dot(apart.normal, up)) <= HIGHEST_SHOVE;
    } else if (v_length(whole) > body->radius &&
               !am_blockers_meet(own, v_sub(own->base, carry), whole, other, other->base, &apart)) {
        return; /* across a long move, the plane at its start would be met by those who pass */
    }
    double rise = v_dot(apart.normal, up);
    link->across = apart.normal;
    if (fabs(rise) > HIGHEST_SHOVE) return;
    double least = apart.gap < -body->tolerance.height ? apart.gap : 0;
    link->gap = apart.gap + v_dot(carry, apart.normal);
    /* One who is only carried into another is held back, and shoves nobody. */
    bool forced = agent->forced || (link->other && link->other->forced);
    if (!forced) link->gap = max_of(link->gap, least);
    link->gap /= sqrt(1 - rise * rise);
    link->normal = v_unit(v_along(apart.normal, up, -rise));
    if (link->gap >= -body->tolerance.height) return;
    agent->pressed = agent->near_press = true;
    agent->range = max_of(agent->range, min_of(body->skin - 2 * link->gap, longest_spread(agent)));
}
