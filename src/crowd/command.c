/* Carrying out one command of a crowd, within the fences that it has been given. */
#include "crowd/crowd.h"
#include "mover/stages.h"
#include "mover/volumes.h"
#include "walker/walker.h"

/* What a figure's ObstacleSource is given, and what it notes. */
typedef struct Attempt {
    const Crowd *crowd;
    Figure *figure;
    Vec3 base;          /* of the feet, in the view's frame */
    double plan_length; /* of the displacement */
} Attempt;

static const Fence *fence_at(const Crowd *crowd, uint32_t link) {
    return link ? &crowd->fences[link - 1] : NULL;
}

/* Puts up the fences that leave room, or else the others. Those stand no nearer than the body now
 * is, so that recovery never has to deal with them. */
static void put_up_fences(const Attempt *attempt, Mover *mover, bool with_room) {
    const Crowd *crowd = attempt->crowd;
    const Fence *fence = fence_at(crowd, attempt->figure->first_fence);
    for (; fence; fence = fence_at(crowd, fence->next)) {
        if ((fence->share >= 0) != with_room) continue;
        Piece *piece = am_add_obstacle(mover, crowd->figures[fence->other].character);
        if (!piece) return;
        Vec3 normal = view_vector_in(&mover->view, fence->normal);
        double room = fence->share + v_dot(v_sub(mover->feet, attempt->base), normal);
        double front = core_extent(mover->stance->half, normal) + mover->profile->reach;
        piece->kind = PIECE_PLANE;
        piece->plane =
            (Plane){normal, v_dot(normal, mover_centre(mover)) - front - max_of(room, 0)};
    }
}

/* Away from all that it overlaps, by no more than the deepest asks. */
static Vec3 way_apart(const Crowd *crowd, const Figure *figure) {
    Vec3 sum = v_all(0);
    double deepest = 0;
    const Fence *fence = fence_at(crowd, figure->first_fence);
    for (; fence; fence = fence_at(crowd, fence->next)) {
        if (fence->share >= 0) continue;
        sum = v_along(sum, fence->normal, -fence->share);
        deepest = max_of(deepest, -fence->share);
    }
    double length = v_length(sum);
    return length > deepest ? v_scale(sum, deepest / length) : sum;
}

static void slide_off_fences(const Attempt *attempt, Mover *mover, double fall) {
    const Crowd *crowd = attempt->crowd;
    const Figure *figure = attempt->figure;
    const Fence *under = NULL;
    double most_blocked = 0;
    const Fence *fence = fence_at(crowd, figure->first_fence);
    for (; fence; fence = fence_at(crowd, fence->next)) {
        double rise = view_vector_in(&mover->view, fence->normal).y;
        double blocked = fall * rise - max_of(fence->share, 0);
        if (blocked <= most_blocked) continue;
        most_blocked = blocked;
        under = fence;
    }
    if (!under) return;
    /* Other figures are moving on other threads, but their states from before stay as they are. */
    Vec3 its_feet = view_point_in(&mover->view, crowd->before[under->other].position);
    am_slide_off(mover, view_vector_in(&mover->view, under->normal), v_neg(its_feet), most_blocked);
}

static void find_crowd_obstacles(void *context, Mover *mover, Vec3 displacement) {
    Attempt *attempt = context;
    Figure *figure = attempt->figure;
    figure->yields = !mover->request->noclip;
    if (figure->holds) am_nudge(mover, view_vector_in(&mover->view, figure->held_back));
    if (figure->sees_bystanders) am_find_solid_characters(NULL, mover, displacement);
    attempt->base = mover->feet;
    attempt->plan_length = length_in_plan(displacement);
    if (!figure->first_fence) return;

    mover->resting = mover->clear = false;
    put_up_fences(attempt, mover, true);
    if (figure->overlaps) {
        am_nudge(mover, view_vector_in(&mover->view, way_apart(attempt->crowd, figure)));
        put_up_fences(attempt, mover, false);
    }
    if (displacement.y < 0) slide_off_fences(attempt, mover, -displacement.y);
}

/* How far the corners of a slide, which are its wall contacts, are from the line between its ends.
 * Straying by less than half a radius cannot take it through anyone. */
static double stray_of(const Attempt *attempt, const Mover *mover) {
    double harmless = mover->profile->settings.radius / 2;
    if (!mover->wall || attempt->plan_length / 2 <= harmless) return 0;
    Vec3 chord = in_plan(v_sub(mover->feet, attempt->base));
    double stray = 0;
    for (uint32_t i = 0; i < mover->character->contacts.count; i++) {
        const amble_contact *contact = &mover->character->contacts.items[i];
        if (contact->kind != AMBLE_CONTACT_WALL) continue;
        Vec3 normal = in_plan(view_vector_in(&mover->view, contact->normal));
        double front = core_extent(mover->stance->half, normal) + mover->profile->reach;
        Vec3 point = v_sub(view_point_in(&mover->view, contact->point), attempt->base);
        Vec3 corner = v_along(in_plan(point), normal, front);
        double along = v_is_zero(chord) ? 0 : clamp(v_dot(corner, chord) / v_length2(chord), 0, 1);
        stray = max_of(stray, v_distance(corner, v_scale(chord, along)));
    }
    return stray > harmless ? stray : 0;
}

static void note_path(Figure *figure, const amble_state *before, Vec3 carried, double stray) {
    const Character *character = figure->character;
    figure->stance = stance_of(character->profile, &character->state);
    Vec3 to_centre = v_scale(character->axes.y, figure->stance->middle);
    figure->start = v_add(before->position, to_centre);
    figure->base = v_add(figure->start, carried);
    figure->end = v_add(character->state.position, to_centre);
    figure->stray = stray;
    am_figure_bound(figure);
}

static bool has_breached(const Crowd *crowd, const Figure *figure) {
    Vec3 travel = v_sub(figure->end, figure->base);
    double skin = figure->character->profile->settings.skin;
    const Fence *fence = fence_at(crowd, figure->first_fence);
    while (fence && v_dot(travel, fence->normal) + fence->share >= -skin)
        fence = fence_at(crowd, fence->next);
    return fence;
}

/* A body that is known to be clear lies within its neighbourhood. */
static bool is_surely_dry(const Character *character) {
    return character->clear && !(character->near.roles & VOLUME_ROLES);
}

/* Makes a plain move of a character that is not solid as amble_move does, with its shortcuts. False
 * if it is still to be made: only a mover can tell how deep it is in water. */
static bool moves_alone(Crowd *crowd, uint32_t index, Character *character) {
    const amble_command *command = &crowd->commands[index];
    Outcome *outcome = &crowd->outcomes[index];
    amble_walk_result *result = crowd->results ? &crowd->results[index] : NULL;
    if (!command->move_only || outcome->solid || !is_surely_dry(character)) return false;
    outcome->status = am_move_plainly(crowd->world, character, command->displacement, crowd->dt,
                                      result ? &result->move : NULL);
    outcome->moved = !outcome->status;
    if (!result || !outcome->moved) return true;
    am_walker_describe_dry(character, &character->state, result);
    if (is_surely_dry(character)) return true;
    am_character_undo(character, &crowd->before[index]);
    return false;
}

void am_crowd_move(Crowd *crowd, uint32_t index, Character *character) {
    const amble_command *command = &crowd->commands[index];
    Outcome *outcome = &crowd->outcomes[index];
    amble_walk_result *result = crowd->results ? &crowd->results[index] : NULL;
    const amble_state *before = &crowd->before[index];
    if (!command->move_only && crowd->dt == 0) {
        if (result) outcome->status = am_walker_inspect(crowd->world, character, result);
        if (outcome->solid) note_path(&crowd->figures[index], before, v_all(0), 0);
        return;
    }
    if (outcome->moved) am_character_undo(character, before);
    if (moves_alone(crowd, index, character)) return;

    Mover mover;
    Attempt attempt = {.crowd = crowd};
    am_mover_begin(&mover, crowd->world, character);
    if (outcome->solid) {
        attempt.figure = &crowd->figures[index];
        mover.find_obstacles = find_crowd_obstacles;
        mover.obstacle_context = &attempt;
    }
    if (command->move_only) {
        MoveRequest request = {.displacement = command->displacement, .dt = crowd->dt};
        am_mover_run(&mover, &request);
        if (result) am_walker_describe(&mover, result);
    } else {
        am_walker_tick(&mover, &command->input, crowd->dt, result);
    }
    outcome->status = am_mover_finish(&mover, result ? &result->move : NULL);
    outcome->moved = !outcome->status;
    if (!outcome->solid || !outcome->moved) return;
    note_path(attempt.figure, before, view_vector_out(&mover.view, attempt.base),
              stray_of(&attempt, &mover));
    attempt.figure->breached = has_breached(crowd, attempt.figure);
}
