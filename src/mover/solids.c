#include "mover/solids.h"

#include "base/error.h"
#include "mover/stages.h"

/* On a contact that rises less than this, gravity alone slides a body off briskly. */
#define PERCH_RISE 0.7

Piece *am_add_obstacle(Mover *mover, const Character *owner) {
    ObstacleList *list = &mover->character->obstacles;
    Obstacle *obstacle = VIEW_APPEND_AT(mover->view, *list, mover->scope.obstacle_count);
    if (!obstacle) return NULL;
    obstacle->owner = character_owner(owner);
    mover->scope.obstacles = list->items;
    return &obstacle->piece;
}

static Sweep sweep_of_body(const Mover *mover, Vec3 from, Vec3 delta) {
    return (Sweep){mover->stance.half,
                   from,
                   delta,
                   mover->reach,
                   mover->reach - mover->body->tolerance.graze,
                   0};
}

void am_nudge(const Mover *mover, Move *move, Vec3 offset) {
    if (v_length(offset) <= mover->body->tolerance.graze) return;
    am_shift(mover, move, confined(mover->view, offset));
    move->clearance = -ENDLESS;
}

void am_slide_off(const Mover *mover, Move *move, Vec3 normal, Vec3 away, double blocked_fall) {
    if (move->grounded || normal.y < PERCH_RISE || blocked_fall <= 0) return;
    /* Dead centre, it leaves along the one axis that lies in the plane of a 2D world too. */
    bool centred = horizontal_length(away) <= mover->body->tolerance.clear;
    Vec3 heading = centred ? vec3(0, 0, 1) : v_unit(horizontal(away));
    am_nudge(mover, move, v_scale(heading, min_of(blocked_fall, mover->body->radius)));
}

/* Where its ground is about to carry a character that has yet to move in this tick. Riders that
 * move one by one must meet there, or the first would be carried into the second. */
static Vec3 feet_once_carried(const Character *character, View *view) {
    const amble_state *state = &character->state;
    if (!state_has(state, AMBLE_STATE_GROUNDED) || state->tick + 1 != view->world->tick) {
        return state->position;
    }
    Aabb box = am_character_box(character);
    Probe round = {v_all(0), view_point_in(view, aabb_centre(box)), v_length(aabb_half(box))};
    Scope scope = SCOPE_OF_ROLES(BLOCKING_ROLES);
    if (state->ground_body) view_cursor(view, &scope, &round);
    const Actor *ground = am_view_actor(view, state->ground_key, state->ground_body);
    if (!ground) return state->position;
    Vec3 belt = amble_rotate(ground->pose.rotation, ground->surface_velocity);
    Vec3 feet = state->position;
    if (ground->moving) {
        feet = amble_pose_to_world(ground->pose, amble_pose_to_local(ground->previous, feet));
    }
    return v_along(feet, belt, view->world->dt);
}

typedef struct BystanderSearch {
    Mover *mover;
    Aabb box;
} BystanderSearch;

static bool add_bystander(void *context, void *item) {
    BystanderSearch *search = context;
    Mover *mover = search->mover;
    const Character *other = item;
    /* Leaves have slack that depends on their history, so the exact box decides. */
    if (other->mark || !aabb_overlaps(search->box, am_character_box(other))) return true;
    if (!character_meets(mover->character, other)) return true;
    Piece *piece = am_add_obstacle(mover, other);
    if (!piece) return false;
    am_character_piece_in(other, feet_once_carried(other, mover->view), mover->view, piece);

    Obstacle *list = mover->character->obstacles.items;
    Obstacle added = list[mover->scope.obstacle_count - 1];
    uint32_t place = mover->scope.obstacle_count - 1;
    for (; place > 0 && list[place - 1].owner.key > added.owner.key; place--) {
        list[place] = list[place - 1];
    }
    list[place] = added;
    return true;
}

static const Character *character_of(const Mover *mover, const Obstacle *obstacle) {
    amble_character_id id = obstacle->owner.character;
    return slots_get(&mover->view->world->roster->characters, id.index, id.generation);
}

/* The longest way back out of a bystander that the body was carried into, or through. */
static Vec3 carry_to_undo(const Mover *mover, const Move *move) {
    View *view = mover->view;
    Vec3 back = v_all(0);
    for (uint32_t i = 0; i < mover->scope.obstacle_count; i++) {
        const Obstacle *obstacle = &mover->character->obstacles.items[i];
        const Character *other = character_of(mover, obstacle);
        Vec3 its_carry = other->state.tick == view->world->tick
                             ? v_scale(other->state.inherited, view->world->dt)
                             : v_sub(feet_once_carried(other, view), other->state.position);
        Vec3 relative = v_sub(move->feet, view_vector_in(view, its_carry));
        /* Recovery undoes a short carry, and is not misled by a turntable's chords. */
        if (v_length(relative) < mover->body->radius) continue;
        Sweep sweep = sweep_of_body(mover, v_sub(centre_of(mover, move), relative), relative);
        Hit hit = {.time = 1};
        if (!am_piece_sweep(&obstacle->piece, &sweep, &hit)) continue;
        double depth = -v_dot(relative, hit.gap.normal) * (1 - hit.time);
        if (depth > v_length(back)) back = v_scale(hit.gap.normal, depth);
    }
    return back;
}

void am_add_bystanders(Mover *mover, Move *move, Vec3 displacement) {
    /* Sliding may turn the move any way; recovery, steps and snapping add to it. */
    double range = v_length(displacement) + v_length(move->feet) + 2 * mover->reach +
                   max_of(mover->stance.step, mover->settings->snap_distance);
    Vec3 half = mover->stance.half;
    if (mover->view->axes) half = mat_enclose(mover->view->axes, half);
    Vec3 centre = view_point_out(mover->view, centre_of(mover, move));
    BystanderSearch search = {mover, aabb_about(centre, v_add(half, v_all(range)))};
    am_tree_visit(&mover->view->world->roster->solids, &search.box, 0, add_bystander, &search);
    if (!mover->scope.obstacle_count) return;

    move->clearance = -ENDLESS;
    if (v_is_zero(move->feet)) return;
    Vec3 back = carry_to_undo(mover, move);
    Mover alone = *mover;
    alone.scope.obstacle_count = 0;
    am_nudge(&alone, move, back);
}

void am_find_solid_characters(void *context, Mover *mover, Move *move) {
    (void)context;
    Vec3 displacement = mover->request->displacement;
    am_add_bystanders(mover, move, displacement);
    if (move->grounded || displacement.y >= 0) return;

    Sweep fall = sweep_of_body(mover, centre_of(mover, move), vec3(0, displacement.y, 0));
    Hit hit = {.time = 1};
    const Obstacle *under = NULL;
    for (uint32_t i = 0; i < mover->scope.obstacle_count; i++) {
        const Obstacle *obstacle = &mover->scope.obstacles[i];
        if (am_piece_sweep(&obstacle->piece, &fall, &hit)) under = obstacle;
    }
    if (!under) return;
    Vec3 its_feet = view_point_in(mover->view, character_of(mover, under)->state.position);
    am_slide_off(mover, move, hit.gap.normal, v_sub(move->feet, its_feet),
                 -displacement.y * (1 - hit.time));
}
