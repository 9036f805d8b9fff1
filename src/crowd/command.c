/* Carrying out one command of a crowd, within the fences that it has been given. */
#include "crowd/crowd.h"
#include "mover/stages.h"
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
static void put_up_fences(const Attempt *attempt, Mover *mover, Move *move, bool with_room) {
    const Crowd *crowd = attempt->crowd;
    const Fence *fence = fence_at(crowd, attempt->figure->first_fence);
    for (; fence; fence = fence_at(crowd, fence->next)) {
        if ((fence->share >= 0) != with_room) continue;
        Piece *piece = am_add_obstacle(mover, crowd->figures[fence->other].character);
        if (!piece) return;
        Vec3 normal = view_vector_in(mover->view, fence->normal);
        double room = fence->share + v_dot(v_sub(move->feet, attempt->base), normal);
        double front = core_extent(mover->stance.half, normal) + mover->reach;
        piece->kind = PIECE_PLANE;
        piece->plane =
            (Plane){normal, v_dot(normal, centre_of(mover, move)) - front - max_of(room, 0)};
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

static void slide_off_fences(const Attempt *attempt, Mover *mover, Move *move, double fall) {
    const Crowd *crowd = attempt->crowd;
    const Figure *figure = attempt->figure;
    const Fence *under = NULL;
    double most_blocked = 0;
    const Fence *fence = fence_at(crowd, figure->first_fence);
    for (; fence; fence = fence_at(crowd, fence->next)) {
        double rise = view_vector_in(mover->view, fence->normal).y;
        double blocked = fall * rise - max_of(fence->share, 0);
        if (blocked <= most_blocked) continue;
        most_blocked = blocked;
        under = fence;
    }
    if (!under) return;
    /* Other figures are moving on other threads, but their states from before stay as they are. */
    Vec3 its_feet = view_point_in(mover->view, crowd->before[under->other].position);
    am_slide_off(mover, move, view_vector_in(mover->view, under->normal), v_neg(its_feet),
                 most_blocked);
}

static void find_crowd_obstacles(void *context, Mover *mover, Move *move) {
    Vec3 displacement = mover->request->displacement;
    Attempt *attempt = context;
    Figure *figure = attempt->figure;
    figure->yields = !mover->request->noclip;
    if (figure->holds) am_nudge(mover, move, view_vector_in(mover->view, figure->held_back));
    if (figure->sees_bystanders) am_find_solid_characters(NULL, mover, move);
    attempt->base = move->feet;
    attempt->plan_length = horizontal_length(displacement);
    if (!figure->first_fence) return;

    move->clearance = -ENDLESS;
    put_up_fences(attempt, mover, move, true);
    if (figure->overlaps) {
        am_nudge(mover, move, view_vector_in(mover->view, way_apart(attempt->crowd, figure)));
        put_up_fences(attempt, mover, move, false);
    }
    if (displacement.y < 0) slide_off_fences(attempt, mover, move, -displacement.y);
}

/* How far the corners of a slide, which are its wall contacts, are from the line between its ends.
 * Straying by less than half a radius cannot take it through anyone. */
static double stray_of(const Attempt *attempt, const Mover *mover, const Move *move) {
    double harmless = mover->body->radius / 2;
    if (!move->wall || attempt->plan_length / 2 <= harmless) return 0;
    Vec3 chord = horizontal(v_sub(move->feet, attempt->base));
    double stray = 0;
    for (uint32_t i = 0; i < mover->character->contacts.count; i++) {
        const amble_contact *contact = &mover->character->contacts.items[i];
        if (contact->kind != AMBLE_CONTACT_WALL) continue;
        Vec3 normal = horizontal(view_vector_in(mover->view, contact->normal));
        double front = core_extent(mover->stance.half, normal) + mover->reach;
        Vec3 point = v_sub(view_point_in(mover->view, contact->point), attempt->base);
        Vec3 corner = v_along(horizontal(point), normal, front);
        double along = v_is_zero(chord) ? 0 : clamp(v_dot(corner, chord) / v_length2(chord), 0, 1);
        stray = max_of(stray, v_distance(corner, v_scale(chord, along)));
    }
    return stray > harmless ? stray : 0;
}

static void note_path(Figure *figure, const amble_state *before, Vec3 carried, double stray) {
    const Character *character = figure->character;
    figure->stance = character_stance(character);
    Vec3 to_centre = v_scale(character->axes.y, figure->stance->middle);
    figure->start = v_add(before->position, to_centre);
    figure->base = v_add(figure->start, carried);
    figure->end = v_add(character->state.position, to_centre);
    figure->stray = stray;
    am_figure_bound(figure);
}

static bool has_breached(const Crowd *crowd, const Figure *figure) {
    Vec3 travel = v_sub(figure->end, figure->base);
    double skin = figure->character->settings.skin;
    const Fence *fence = fence_at(crowd, figure->first_fence);
    while (fence && v_dot(travel, fence->normal) + fence->share >= -skin)
        fence = fence_at(crowd, fence->next);
    return fence;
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
    Vec3 displacement = character_vector_in(crowd->world, character, command->displacement);
    outcome->moved =
        command->move_only &&
        am_rests_dry(crowd->world, character,
                     &(MoveRequest){.displacement = displacement, .dt = crowd->dt}, result);
    if (outcome->moved) return;

    Transaction transaction;
    Attempt attempt = {.crowd = crowd};
    am_mover_begin(&transaction, crowd->world, character, crowd->dt);
    if (outcome->solid) {
        attempt.figure = &crowd->figures[index];
        transaction.find_obstacles = find_crowd_obstacles;
        transaction.obstacle_context = &attempt;
    }
    outcome->status = command->move_only ? am_move_and_describe(&transaction, displacement, result)
                                         : am_walker_tick(&transaction, &command->input, result);
    outcome->moved = !outcome->status;
    if (!outcome->solid || !outcome->moved) return;
    note_path(attempt.figure, before, view_vector_out(&transaction.view, attempt.base),
              stray_of(&attempt, &transaction.mover, &transaction.move));
    attempt.figure->breached = has_breached(crowd, attempt.figure);
}
