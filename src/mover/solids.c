#include "mover/solids.h"

#include "base/error.h"
#include "mover/stages.h"

/* On a contact that rises less than this, gravity alone slides a body off briskly. */
#define PERCH_RISE 0.7

/* Enough to follow a wall into a corner. */
enum { NUDGE_SLIDES = 3 };

void am_stance_piece(const Character *character, const Stance *stance, Vec3 centre,
                     const Mat3 *axes, Piece *piece) {
    Mat3 turned = axes ? mat_relative(axes, &character->axes) : character->axes;
    if (core_is_box(stance->half)) {
        piece->kind = PIECE_BOX;
        piece->box = (Box){centre, v_add(stance->half, v_all(character->profile->solid)), turned,
                           mat_is_identity(&turned)};
        return;
    }
    piece->kind = PIECE_CONVEX;
    piece->convex = (Convex){.kind = CONVEX_SEGMENT,
                             .centre = centre,
                             .axes = turned,
                             .size = stance->half,
                             .rounding = character->profile->solid};
}

static void piece_with_feet_at(const Character *character, Vec3 feet, const View *view,
                               Piece *piece) {
    const Stance *stance = stance_of(character->profile, &character->state);
    Vec3 to_centre = view_vector_in(view, v_scale(character->axes.y, stance->middle));
    am_stance_piece(character, stance, v_add(view_point_in(view, feet), to_centre), view->axes,
                    piece);
}

void am_character_piece(const Character *character, const View *view, Piece *piece) {
    piece_with_feet_at(character, character->state.position, view, piece);
}

bool am_character_meets(const Character *character, const Character *other) {
    const amble_filter *filter = character->filter;
    if (other == character || AMBLE_SAME_ID(filter->ignore_character, other->id)) return false;
    if (!(filter->mask & other->profile->settings.layer)) return false;
    amble_owner owner = character_owner(other);
    return !filter->accept || filter->accept(filter->context, &owner);
}

Piece *am_add_obstacle(Mover *mover, const Character *owner) {
    Obstacle *obstacle = ARRAY_APPEND(world_allocator(mover->world), mover->obstacles);
    if (!obstacle) {
        mover->view.status = am_no_memory();
        return NULL;
    }
    obstacle->owner = character_owner(owner);
    mover->view.obstacles = mover->obstacles.items;
    mover->view.obstacle_count = mover->obstacles.count;
    return &obstacle->piece;
}

static Sweep sweep_of_body(const Mover *mover, Vec3 from, Vec3 delta) {
    const Profile *profile = mover->profile;
    return (Sweep){.half = mover->stance->half,
                   .from = from,
                   .delta = delta,
                   .reach = profile->reach,
                   .graze = profile->reach - profile->tolerance.graze};
}

void am_nudge(Mover *mover, Vec3 offset) {
    for (int slide = 0; slide < NUDGE_SLIDES; slide++) {
        if (mover->world->planar) {
            offset = v_across(offset, view_vector_in(&mover->view, vec3(0, 0, 1)));
        }
        if (v_length(offset) <= mover->profile->tolerance.graze) return;
        Cast cast;
        cast_begin(&cast, mover, offset);
        bool hit = am_view_cast(&mover->view, &cast);
        advance_feet(mover, v_scale(offset, cast.time));
        mover->resting = mover->clear = false;
        if (!hit) return;
        offset = v_across(v_scale(offset, 1 - cast.time), cast.touch.gap.normal);
    }
}

void am_slide_off(Mover *mover, Vec3 normal, Vec3 away, double blocked_fall) {
    if (mover->grounded || normal.y < PERCH_RISE || blocked_fall <= 0) return;
    Vec3 plan = in_plan(away);
    /* Dead centre, it leaves along the one axis that lies in the plane of a 2D world too. */
    bool centred = v_length(plan) <= mover->profile->tolerance.clear;
    Vec3 heading = centred ? vec3(0, 0, 1) : v_unit(plan);
    am_nudge(mover, v_scale(heading, min_of(blocked_fall, mover->profile->settings.radius)));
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
    const Actor *ground = am_view_actor_near(view, state->ground_key, state->ground_body, &round);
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
    if (!am_character_meets(mover->character, other)) return true;
    Piece *piece = am_add_obstacle(mover, other);
    if (!piece) return false;
    piece_with_feet_at(other, feet_once_carried(other, &mover->view), &mover->view, piece);

    Obstacle *list = mover->obstacles.items;
    Obstacle added = list[mover->obstacles.count - 1];
    uint32_t place = mover->obstacles.count - 1;
    for (; place > 0 && list[place - 1].owner.key > added.owner.key; place--) {
        list[place] = list[place - 1];
    }
    list[place] = added;
    return true;
}

static const Character *character_of(const Mover *mover, const Obstacle *obstacle) {
    amble_character_id id = obstacle->owner.character;
    return slots_get(&mover->world->roster->characters, id.index, id.generation);
}

/* The longest way back out of a bystander that the body was carried into, or through. */
static Vec3 carry_to_undo(Mover *mover) {
    View *view = &mover->view;
    Vec3 back = v_all(0);
    for (uint32_t i = 0; i < mover->obstacles.count; i++) {
        const Obstacle *obstacle = &mover->obstacles.items[i];
        const Character *other = character_of(mover, obstacle);
        Vec3 its_carry = other->state.tick == view->world->tick
                             ? v_scale(other->state.inherited, view->world->dt)
                             : v_sub(feet_once_carried(other, view), other->state.position);
        Vec3 relative = v_sub(mover->feet, view_vector_in(view, its_carry));
        /* Recovery undoes a short carry, and is not misled by a turntable's chords. */
        if (v_length(relative) < mover->profile->settings.radius) continue;
        Sweep sweep = sweep_of_body(mover, v_sub(mover_centre(mover), relative), relative);
        Hit hit = {.time = 1};
        if (!am_piece_sweep(&obstacle->piece, &sweep, &hit)) continue;
        double depth = -v_dot(relative, hit.gap.normal) * (1 - hit.time);
        if (depth > v_length(back)) back = v_scale(hit.gap.normal, depth);
    }
    return back;
}

void am_add_bystanders(Mover *mover, Vec3 displacement) {
    const Profile *profile = mover->profile;
    /* Sliding may turn the move any way; recovery, steps and snapping add to it. */
    double range = v_length(displacement) + v_length(mover->feet) + 2 * profile->reach +
                   max_of(mover->stance->step, profile->settings.snap_distance);
    Vec3 half = mover->stance->half;
    if (mover->view.axes) half = mat_enclose(mover->view.axes, half);
    Vec3 centre = view_point_out(&mover->view, mover_centre(mover));
    BystanderSearch search = {mover, aabb_about(centre, v_add(half, v_all(range)))};
    am_tree_visit(&mover->world->roster->solids, &search.box, 0, add_bystander, &search);
    if (!mover->obstacles.count) return;

    mover->resting = mover->clear = false;
    if (v_is_zero(mover->feet)) return;
    Vec3 back = carry_to_undo(mover);
    mover->view.obstacle_count = 0;
    am_nudge(mover, back);
    mover->view.obstacle_count = mover->obstacles.count;
}

void am_find_solid_characters(void *context, Mover *mover, Vec3 displacement) {
    (void)context;
    am_add_bystanders(mover, displacement);
    if (mover->grounded || displacement.y >= 0) return;

    Sweep fall = sweep_of_body(mover, mover_centre(mover), vec3(0, displacement.y, 0));
    Hit hit = {.time = 1};
    const Piece *under = NULL;
    for (uint32_t i = 0; i < mover->obstacles.count; i++) {
        const Piece *piece = &mover->obstacles.items[i].piece;
        if (am_piece_sweep(piece, &fall, &hit)) under = piece;
    }
    if (!under) return;
    Vec3 its_centre = under->kind == PIECE_BOX ? under->box.centre : under->convex.centre;
    am_slide_off(mover, hit.gap.normal, v_sub(fall.from, its_centre),
                 -displacement.y * (1 - hit.time));
}
