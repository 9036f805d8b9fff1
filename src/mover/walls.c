/* What walls leave of a move. It is always the original move that is projected, never what an
 * earlier wall left of it, which is why a corner brings a body to rest and does not shake it. */
#include "mover/stages.h"

/* A wall whose line on the ground is shorter than this runs parallel to the ground. */
static const double LEAST_CREASE = 1e-9;

/* The cosine within which a curved wall is taken for the ground itself, grown too steep: 10
 * degrees. */
static const double SAME_CURVE = 0.985;

static double wall_slack(const Mover *mover, Vec3 move) {
    return max_of(least_leg(mover) / 20, 4 * DBL_EPSILON * v_largest(v_abs(move)));
}

static Vec3 nearest_allowed(const Mover *mover, const HalfSpaces *walls, Vec3 move) {
    Vec3 leg;
    return am_half_spaces_nearest(walls, move, wall_slack(mover, move), &leg) ? leg : v_all(0);
}

/* The nearest step in plan that walls allow on a plane: each wall counts as its crease with it. */
static bool nearest_in_plan(const Mover *mover, const HalfSpaces *walls, HalfSpace plane, Vec3 plan,
                            Vec3 *step) {
    HalfSpaces creases;
    creases.count = walls->count;
    for (uint32_t i = 0; i < walls->count; i++) {
        const HalfSpace *wall = &walls->items[i];
        double lean = wall->normal.y / plane.normal.y;
        Vec3 normal = in_plan(v_along(wall->normal, plane.normal, -lean));
        double least = wall->least - lean * plane.least;
        double length = length_in_plan(normal);
        creases.items[i] = length < LEAST_CREASE
                               ? (HalfSpace){v_all(0), least}
                               : (HalfSpace){v_div(normal, v_all(length)), least / length};
    }
    if (!am_half_spaces_nearest(&creases, plan, wall_slack(mover, plan), step)) return false;
    step->y = rise_along(plane.normal, *step) + plane.least / plane.normal.y;
    return true;
}

Vec3 am_leg_on_plane(const Mover *mover, const HalfSpaces *walls, HalfSpace plane, Vec3 plan) {
    Vec3 leg;
    return nearest_in_plan(mover, walls, plane, plan, &leg) ? leg : v_all(0);
}

/* Pressing on a steep slope must neither climb it nor slow a fall down it: the leg may end no
 * higher than the move's vertical part would alone. */
Vec3 am_leg_in_air(const Mover *mover, const HalfSpaces *walls, Vec3 move) {
    if (walls->count == 0) return move;
    Vec3 whole = nearest_allowed(mover, walls, move);
    double slack = wall_slack(mover, move);
    if (whole.y <= move.y + slack) return whole;
    Vec3 vertical = nearest_allowed(mover, walls, vec3(0, move.y, 0));
    double height = max_of(vertical.y, move.y);
    if (whole.y <= height + slack) return whole;
    Vec3 leg;
    return nearest_in_plan(mover, walls, (HalfSpace){UPWARD, height}, in_plan(move), &leg)
               ? leg
               : vertical;
}

/* From an edge the ground falls away faster than the contact's plane suggests in one direction and
 * slower in the other, so the body follows that plane or the face's, whichever is higher. */
static Vec3 plane_ahead(const Mover *mover, Vec3 plan) {
    const Support *support = &mover->support;
    if (!support->on_edge && !support->on_ledge) return support->normal;
    Vec3 face = support->face.y >= mover->profile->walkable_rise ? support->face : UPWARD;
    return rise_along(support->normal, plan) > rise_along(face, plan) ? support->normal : face;
}

Vec3 am_wall_in_plan(const Mover *mover, Vec3 normal, Vec3 plan) {
    if (!mover->grounded) return in_plan(normal);
    Vec3 plane = plane_ahead(mover, plan);
    return in_plan(v_along(normal, plane, -normal.y / plane.y));
}

Vec3 am_leg_on_ground(const Mover *mover, const HalfSpaces *walls, Vec3 plan) {
    Vec3 plane = plane_ahead(mover, plan);
    Vec3 leg = vec3(plan.x, rise_along(plane, plan), plan.z);
    if (walls->count) {
        leg = am_leg_on_plane(mover, walls, (HalfSpace){plane, 0}, plan);
        Vec3 turned = plane_ahead(mover, leg);
        /* In a corner, the leg is rounding, and so is its heading. */
        if (!v_equal(turned, plane) && is_a_leg(mover, leg))
            leg = am_leg_on_plane(mover, walls, (HalfSpace){turned, 0}, plan);
    }
    bool by_surface = mover->profile->settings.slopes == AMBLE_SLOPES_SURFACE;
    if (!by_surface || leg.y == 0 || mover->support.on_edge || mover->support.on_ledge) return leg;
    return v_scale(leg, length_in_plan(leg) / v_length(leg));
}

void am_leave_walls(const Mover *mover, HalfSpaces *walls, Vec3 moved) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < walls->count; i++) {
        if (v_dot(walls->items[i].normal, moved) > mover->profile->tolerance.graze) continue;
        walls->items[kept++] = walls->items[i];
    }
    walls->count = kept;
}

static void try_to_grasp(Mover *mover, const Touch *touch) {
    if (mover->request->grasp <= 0 || mover->grasped) return;
    mover->grasped =
        am_find_ledge(mover, touch, mover->feet.y + mover->request->grasp, &mover->ledge_top);
}

/* Where curved ground passes the slope limit, its crease with itself points anywhere, and the body
 * would zigzag. A swimmer that an overhang pushed down would float back up, and bob; but it may
 * duck under an edge. */
void am_add_upright(const Mover *mover, HalfSpaces *walls, const Touch *touch, double least) {
    Vec3 normal = touch->gap.normal;
    bool needed = mover->grounded ? touch->gap.feature == FEATURE_CURVE &&
                                        v_dot(normal, mover->support.normal) > SAME_CURVE
                                  : mover->request->floats && touch->gap.feature != FEATURE_EDGE &&
                                        normal.y < 0 && normal.y > -mover->profile->walkable_rise;
    double outward = length_in_plan(normal);
    if (needed && fabs(normal.y) > UPRIGHT_RISE && outward > 0)
        am_half_spaces_add(walls, v_scale(in_plan(normal), 1 / outward),
                           min_of(least, 0) / outward);
}

bool am_meet_wall(Mover *mover, HalfSpaces *walls, const Touch *touch, Vec3 rest) {
    bool yields = touch->mass > 0 && am_gives_way(mover, touch, rest);
    if (!yields) am_add_upright(mover, walls, touch, 0);
    if (!yields && !am_half_spaces_add(walls, touch->gap.normal, 0)) return true;
    bool ceiling = touch->gap.normal.y <= -mover->profile->walkable_rise;
    mover->ceiling |= ceiling;
    mover->wall |= !ceiling;
    am_add_contact(mover, ceiling ? AMBLE_CONTACT_CEILING : AMBLE_CONTACT_WALL, touch);
    if (yields) return true;
    try_to_grasp(mover, touch);
    if (mover->slides_left > 0) mover->slides_left--;
    return mover->slides_left > 0;
}

void am_hinder(Mover *mover, Vec3 normal) {
    if (mover->hindrance_count == MOST_HINDRANCES) mover->hindrance_count--;
    mover->hindrances[mover->hindrance_count++] = v_unit(normal);
}
