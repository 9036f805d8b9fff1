/* Three kinds of move that need none of the stages: resting, stalling as the last move did, and a
 * stride that meets nothing. Most moves are one of them. Each gives exactly what the stages would,
 * and is taken only by a character that is known to be `clear`; so a twin with a cold cache checks
 * it. */
#include "mover/stages.h"

/* Any of these calls for the stages. */
#define UNUSUAL_STATES                                                                             \
    (AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE | AMBLE_STATE_DROPPING | AMBLE_STATE_OVERLAP |     \
     AMBLE_STATE_CRUSHED)

typedef struct FreeMove {
    Character *character;
    const Profile *profile;
    const Stance *stance;
    Vec3 feet; /* at its end */
    Foresight *first;
    View view;
} FreeMove;

static bool is_quiet(const Neighbourhood *near) {
    return !near->lively && !(near->roles & ROLE_BIT(AMBLE_ROLE_SENSOR));
}

/* One that met something last time probably will again, and would then pay for both ways. */
static bool may_stride(const Character *character) {
    const amble_settings *settings = &character->profile->settings;
    bool grounded = state_has(&character->state, AMBLE_STATE_GROUNDED);
    return character->clear && character->contacts.count == 0 &&
           character->meetings.count == grounded && !state_has(&character->state, UNUSUAL_STATES) &&
           is_quiet(&character->near) && settings->solver == AMBLE_SOLVER_SWEPT &&
           settings->stepping == AMBLE_STEPPING_LIFT && settings->slopes == AMBLE_SLOPES_PLAN &&
           !settings->ledge_guard;
}

/* What the core sweeps on the way to the stride's end, and `depth` below that. */
HOT Aabb stride_box(const FreeMove *stride, double depth) {
    Vec3 half_way = v_scale(stride->feet, 0.5);
    Vec3 half = v_add(stride->stance->half, v_abs(half_way));
    Aabb box = aabb_about(v_add(half_way, vec3(0, stride->stance->middle, 0)), half);
    box.min.y -= depth;
    return box;
}

/* Gathers round a stride that is no longer than the body. Returns whether it may still be made. */
SELDOM static bool gather_for(FreeMove *stride, const Aabb *box, bool grounded) {
    View *view = &stride->view;
    if (v_largest(aabb_half(*box)) > view->size) return false;
    am_plan_gathering(view, stride->profile, grounded, stride->feet);
    Cursor unused;
    return am_view_find_within(view, *box, watched_reach(stride->profile), ENDLESS, &unused) &&
           is_quiet(view->near);
}

HOT bool stride_hits(FreeMove *stride, Vec3 delta) {
    Foresight *first = stride->first;
    first->cast.sweep = body_sweep(stride->profile, stride->stance, v_all(0), delta);
    first->hit = am_view_cast(&stride->view, &first->cast);
    first->known = !stride->view.status;
    first->nearest = stride->view.nearest;
    first->met_field = stride->view.met_field;
    return first->hit;
}

static bool finds_ground(FreeMove *stride, double depth) {
    Cast cast;
    cast.sweep = body_sweep(stride->profile, stride->stance, stride->feet, vec3(0, -depth, 0));
    cast.hint_count = 0;
    cast.rest_rise = 0;
    return am_view_cast(&stride->view, &cast);
}

/* As am_walk, where the first leg ends on a face of the same collider. */
static bool strides_on_ground(FreeMove *stride, Vec3 move) {
    const amble_state *state = &stride->character->state;
    if (move.y > 0 || !(state->support_normal.y > 0)) return false;
    Vec3 leg = vec3(move.x, rise_along(state->support_normal, move), move.z);
    stride->feet = v_add(v_all(0), leg);
    Aabb box = stride_box(stride, 0);
    if (leg.y > stride->profile->settings.radius / 2) return false;
    if (!am_view_covers(&stride->view, &box, watched_reach(stride->profile)) &&
        !gather_for(stride, &box, true))
        return false;
    Cast *cast = &stride->first->cast;
    cast->rest_rise = stride->profile->walkable_rise;
    cast_hint(cast, state->support_normal);
    if (stride_hits(stride, leg) || !cast->rests) return false;
    const Meeting *known = stride->character->meetings.items;
    return cast->touch.gap.feature == FEATURE_FACE && !known->sensor && !state->ground_body &&
           !known->owner.body && known->owner.key == state->ground_key &&
           owner_compare(&cast->touch.surface.owner, &known->owner) == 0;
}

/* As am_slide, and am_settle finding nothing. */
static bool strides_in_air(FreeMove *stride, Vec3 move) {
    const Profile *profile = stride->profile;
    bool rising = is_rising(profile, move);
    if (!rising) move.y = min_of(move.y, 0);
    double depth = rising ? 0 : profile->settings.ground_probe + profile->tolerance.clear;
    stride->feet = v_add(v_all(0), move);
    Aabb box = stride_box(stride, depth);
    Surroundings surroundings = am_view_survey(&stride->view, &box, watched_reach(profile));
    if (surroundings == SURROUNDINGS_EMPTY) return true;
    if (surroundings == SURROUNDINGS_UNKNOWN && !gather_for(stride, &box, false)) return false;
    return !stride_hits(stride, move) && (rising || !finds_ground(stride, depth));
}

static void record_footing(const FreeMove *stride) {
    Character *character = stride->character;
    const Touch *touch = &stride->first->cast.touch;
    amble_state *state = &character->state;
    state->support_normal = touch->gap.normal;
    state->ground_normal = touch->gap.normal;
    state->inherited = v_all(0);
    state->base = touch->gap.point.y - stride->feet.y;
    state_set(state, AMBLE_STATE_HAS_BASE, true);
    character->ground.surface = touch->surface;
    character->ground.point = view_point_out(&stride->view, touch->gap.point);
    character->ground.normal = view_vector_out(&stride->view, touch->gap.normal);
    character->ground.velocity = v_all(0);
    character->ground_has_mass = touch->mass > 0;
}

static bool strides_freely(amble_world *world, Character *character, Vec3 move, Foresight *first) {
    if (!may_stride(character)) return false;
    amble_state *state = &character->state;
    const Profile *profile = character->profile;
    bool grounded = state_has(state, AMBLE_STATE_GROUNDED);
    double least = least_move(profile);
    if (v_length2(in_plan(move)) <= least * least) return false;

    FreeMove stride;
    stride.character = character;
    stride.profile = profile;
    stride.first = first;
    stride.stance = stance_of(profile, state);
    first->cast.hint_count = 0;
    first->cast.rest_rise = 0;
    View *view = &stride.view;
    open_body_view(view, world, character);
    if (!(grounded ? strides_on_ground(&stride, move) : strides_in_air(&stride, move)))
        return false;
    Vec3 position = body_position(view, stride.feet);
    if (!has_kept_clear(view, profile) || view->met_field || !is_trusted_place(profile, position) ||
        !v_in_range(position))
        return false;

    state->position = position;
    character->resting = false;
    if (grounded) {
        record_footing(&stride);
    } else if (state_has(state, AMBLE_STATE_HAS_BASE)) {
        state->base -= stride.feet.y;
    }
    return true;
}

bool am_take_shortcut(amble_world *world, Character *character, Vec3 displacement,
                      Foresight *foresight) {
    foresight->known = false;
    const amble_filter *filter = character->filter;
    if (character->leaf || !character->near.valid || filter->accept || filter->role_of)
        return false;
    bool stalls = character->clear && character->stall.known &&
                  v_equal(displacement, character->stall.displacement);
    if (world->planar) displacement.z = 0;
    Vec3 move = character->turned ? mat_unapply(&character->axes, displacement) : displacement;
    bool rests = character->resting && only_presses_down(character->profile, move);
    if (!rests && !stalls) {
        prefetch_bytes(character, offsetof(Character, axes));
        character_prefetch(character);
    }
    if (character->near.fleeting || !neighbourhood_stays_fresh(&character->near, world, filter) ||
        !(rests || stalls || strides_freely(world, character, move, foresight)))
        return false;
    character->state.tick = world->tick;
    if (stalls) return true;
    forget_stall(character);
    character->contacts.count = character->pushes.count = character->events.count = 0;
    return true;
}
