/* The camera's ball sets how long the arm can be. Wider balls feel a wall coming, and set how long
 * it would like to be. */
#include <amble/smooth.h>

#include "query/query.h"

enum { FEELERS = 3, MOST_PUSHES = 4, MOST_HALVINGS = 4 };

/* Time constants in `in_time` and `out_time`: after that long, under 1% of the way is left. */
static const double ARM_DECAYS = 5;

/* A pivot is pushed this much further than it must be, in radii, so that a wall behind is no hit.
 */
static const double PUSH_MARGIN = 1e-3;

typedef struct Ball {
    const amble_world *world;
    const amble_filter *filter;
    Vec3 centre;
    double radius;
} Ball;

/* If it starts inside something, the hit is the way out of that, and its distance is negative. */
static amble_status cast_ball(Ball ball, Vec3 offset, amble_hit *hit) {
    amble_volume sphere = amble_volume_sphere(ball.centre, ball.radius);
    Query query;
    TRY(am_query_open(&query, ball.world, &sphere, ball.filter));
    query.scope.roles = ROLE_BIT(AMBLE_ROLE_SOLID);
    *hit = am_query_cast(&query, offset, false);
    if (hit->started_inside) {
        am_query_deepest(&query, hit);
        hit->started_inside = true;
    }
    return am_query_close(&query);
}

/* A head may be nearer to a ceiling than the ball is wide. So the ball is pushed clear, and in a
 * gap that is too narrow for it, is made smaller. */
static amble_status find_room(Ball *ball, Vec3 offset, double *room) {
    Vec3 pivot = ball->centre;
    for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
        for (int pushes = 0; pushes <= MOST_PUSHES; pushes++) {
            amble_hit hit;
            TRY(cast_ball(*ball, offset, &hit));
            *room = hit.hit ? hit.distance : v_length(offset);
            if (!hit.started_inside) return AMBLE_OK;
            ball->centre =
                v_along(ball->centre, hit.normal, PUSH_MARGIN * ball->radius - hit.distance);
        }
        ball->centre = pivot;
        ball->radius /= 2;
    }
    *room = 0;
    return AMBLE_OK;
}

/* The nearer a wall is to the path, the more of the way to it the arm draws in. */
static amble_status feel_ahead(Ball ball, double cushion, Vec3 offset, double room, double *liked) {
    *liked = room;
    for (int i = 1; i <= FEELERS && cushion > 0; i++) {
        amble_hit hit;
        ball.radius = min_of(ball.radius + cushion / FEELERS, AMBLE_MAX_COORDINATE);
        TRY(cast_ball(ball, offset, &hit));
        if (hit.started_inside) break;
        double weight = 1 - (double)i / (FEELERS + 1);
        if (hit.hit) *liked = min_of(*liked, room + (hit.distance - room) * weight);
    }
    return AMBLE_OK;
}

amble_camera_arm amble_camera_arm_defaults(void) {
    return (amble_camera_arm){.size = sizeof(amble_camera_arm),
                              .radius = 0.2,
                              .cushion = 0.45,
                              .in_time = 0.15,
                              .out_time = 0.8,
                              .length = DBL_MAX};
}

static amble_status check_arm(const amble_camera_arm *arm) {
    REQUIRE_DEF(arm, amble_camera_arm_defaults);
    REQUIRE_POSITIVE(arm->radius, "radius");
    REQUIRE_NOT_NEGATIVE(arm->cushion, "cushion");
    REQUIRE_NOT_NEGATIVE(arm->in_time, "in_time");
    REQUIRE_NOT_NEGATIVE(arm->out_time, "out_time");
    REQUIRE(arm->length >= 0, "length", "must not be negative");
    return AMBLE_OK;
}

amble_status amble_camera_arm_update(const amble_world *world, amble_camera_arm *arm,
                                     amble_vec3 pivot, amble_vec3 offset, double dt,
                                     const amble_filter *filter, amble_vec3 *camera) {
    TRY(check_arm(arm));
    REQUIRE_VECTOR(pivot, "pivot");
    REQUIRE_VECTOR(offset, "offset");
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    REQUIRE_GIVEN(camera);
    Ball ball = {world, filter, pivot, arm->radius};
    double room = 0, liked = 0;
    TRY(find_room(&ball, offset, &room));
    TRY(feel_ahead(ball, arm->cushion, offset, room, &liked));
    double length = arm->length >= DBL_MAX ? liked : min_of(arm->length, room);
    double time = liked < length ? arm->in_time : arm->out_time;
    arm->length = liked + (length - liked) * (time > 0 ? amble_exp(-ARM_DECAYS * dt / time) : 0);
    *camera = v_along(ball.centre, v_direction(offset), arm->length);
    return AMBLE_OK;
}
