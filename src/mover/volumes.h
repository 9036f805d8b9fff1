/* What the walker asks of geometry: water, ladders, and room to stand. Points and directions are in
 * the view's frame. A failure fails the view. */
#ifndef AM_MOVER_VOLUMES_H
#define AM_MOVER_VOLUMES_H

#include "mover/mover.h"

#define VOLUME_ROLES (ROLE_BIT(AMBLE_ROLE_WATER) | ROLE_BIT(AMBLE_ROLE_LADDER))

/* The ladder that a body overlaps. */
typedef struct Ladder {
    Vec3 facing;   /* towards it: unit, in plan */
    double room;   /* how much nearer a climber may come without passing through it */
    double lean;   /* how far it goes along `facing` for each unit that it rises */
    double top;    /* the highest point of the parts that the body overlaps */
    Vec3 velocity; /* at the body */
} Ladder;

/* What a view saw before it was narrowed to the colliders of one role. */
typedef struct Sight {
    uint32_t roles, obstacle_count;
} Sight;

static inline Sight view_narrow(View *view, amble_role role) {
    Sight before = {view->roles, view->obstacle_count};
    view->roles = ROLE_BIT(role);
    view->obstacle_count = 0;
    return before;
}

static inline void view_widen(View *view, Sight before) {
    view->roles = before.roles;
    view->obstacle_count = before.obstacle_count;
}

/* False only if the body is sure to touch no water and no ladder. It gathers nothing. */
static inline bool volumes_may_be_near(const Mover *mover) {
    const View *view = &mover->view;
    const Neighbourhood *near = view->near;
    if (!near->valid || near->roles & VOLUME_ROLES) return true;
    double reach = mover->profile->solid + mover->profile->tolerance.height;
    Vec3 half = mover->stance->half;
    if (view->axes) half = mat_enclose(view->axes, half);
    Vec3 centre = view_point_out(view, mover_centre(mover));
    return !aabb_contains(near->box, aabb_about(centre, v_add(half, v_all(reach))));
}

/* Before a run the body has not yet been carried. Rewinding shows it moving colliders where they
 * were before this tick too; undo it before the run. */
void am_volumes_rewind(Mover *mover, bool rewind);

/* Whether a crouched body can stand up where it is, before a run. */
bool am_room_to_stand(Mover *mover);

/* One that is `climbing` keeps its ladder until the feet are a skin above the top. */
bool am_ladder_find(Mover *mover, bool climbing, Ladder *ladder);

/* In these, water that is within `slack` of a point, or of other water, is joined to it. */
bool am_point_is_wet(View *view, Vec3 point, double slack);

/* The feet's depth / height, or 1 if the head is wet. */
double am_water_submerged(View *view, Vec3 feet, double height, double slack);
double am_body_submerged(Mover *mover);

/* The greatest depth under a plane, a mesh or a height field. The view must cover the point. */
double am_depth_in_sheets(const View *view, Vec3 point, double slack);

/* amble_water_depth, for checked arguments and a unit up. */
amble_status am_water_depth_in_world(const amble_world *world, const amble_filter *filter,
                                     Vec3 point, Vec3 up, double *depth);

#endif
