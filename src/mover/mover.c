/* The steps of a move, in order. */
#include "mover/stages.h"

/* The neighbourhood reaches this far beyond what is asked for, in radii: to all sides, and ahead by
 * so many moves like this one, up to a limit. These trade gathering often against gathering much.
 */
static const double GATHER_MARGIN = 0.9;
static const double GATHER_MOVES_AHEAD = 14;
static const double GATHER_FURTHEST_AHEAD = 8;
static const double GATHER_FURTHER_IN_VOID = 3;
/* In a plane, a box holds pieces by its length and not its area, so a larger one pays. */
static const double GATHER_MARGIN_IN_PLANE = 6;

/* Room for contacts that so many moves have not needed is given back. */
enum { SPARE_MOVES = 120 };

void am_plan_gathering(View *view, const Profile *profile, bool grounded, Vec3 move) {
    double radius = profile->settings.radius;
    double margin = (view->world->planar ? GATHER_MARGIN_IN_PLANE : GATHER_MARGIN) * radius;
    double furthest = GATHER_FURTHEST_AHEAD * radius;
    /* A fast body rises and falls with the ground by about its own move. */
    view->margin = vec3(margin, clamp(v_largest(v_abs(move)), margin, furthest), margin);
    if (!grounded && view->near->entries.count == 0) furthest *= GATHER_FURTHER_IN_VOID;
    Vec3 ahead = v_scale(vec3(move.x, grounded ? 0 : move.y, move.z), GATHER_MOVES_AHEAD);
    view->lookahead = v_min(v_max(ahead, v_all(-furthest)), v_all(furthest));
}

static Vec3 move_in_frame(const Mover *mover, Vec3 displacement) {
    if (mover->world->planar) displacement.z = 0;
    return view_vector_in(&mover->view, displacement);
}

void am_mover_begin(Mover *mover, amble_world *world, Character *character) {
    const Profile *profile = character->profile;
    const amble_state *state = &character->state;
    prefetch_bytes(character, offsetof(Character, hidden));
    character_prefetch(character);
    mover->world = world;
    mover->character = character;
    mover->profile = profile;
    mover->stance = stance_of(profile, state);
    mover->state = *state;
    mover->find_obstacles = profile->settings.solid ? am_find_solid_characters : NULL;
    mover->obstacle_context = NULL;
    mover->foresight = NULL;
    mover->obstacles = profile->settings.solid ? character->obstacles : (ObstacleList){0};
    mover->obstacles.count = 0;
    mover->feet = v_all(0);
    mover->carried = v_all(0);
    mover->path[0] = v_all(0);
    mover->path_count = 1;
    mover->grounded = state_has(state, AMBLE_STATE_GROUNDED);
    mover->rested = mover->unchanged = mover->wall = mover->ceiling = mover->overlap =
        mover->crushed = false;
    mover->ghosted = mover->held = mover->grasped = false;
    mover->hindrance_count = 0;
    mover->turn = mover->stepped = mover->snapped = mover->overshoot = mover->step_overshoot = 0;

    View *view = &mover->view;
    open_body_view(view, world, character);
    am_plan_gathering(view, profile, true, v_all(0));
    if (view->changed) character->clear = character->resting = false;
    mover->clear = character->clear;
    mover->resting = character->resting;
}

void am_mover_set_crouching(Mover *mover, bool crouching) {
    if (crouching == state_has(&mover->state, AMBLE_STATE_CROUCHING)) return;
    state_set(&mover->state, AMBLE_STATE_CROUCHING, crouching);
    mover->stance = stance_of(mover->profile, &mover->state);
    mover->clear = mover->resting = false;
}

static void prepare(Mover *mover, Vec3 move) {
    amble_state *state = &mover->state;
    const amble_settings *settings = &mover->profile->settings;
    mover->slides_left = settings->max_slides ? settings->max_slides : 1;
    mover->support =
        (Support){state->support_normal, state->ground_normal,
                  state_has(state, AMBLE_STATE_HAS_BASE) ? state->base : ENDLESS,
                  state_has(state, AMBLE_STATE_ON_EDGE), state_has(state, AMBLE_STATE_ON_LEDGE)};
    if (!(mover->support.normal.y > 0)) mover->support.normal = mover->support.face = UPWARD;
    if (mover->world->sensor_holders) mover->character->sensed.count = 0;

    if (mover->request->drop && mover->grounded) state_set(state, AMBLE_STATE_DROPPING, true);
    if (state_has(state, AMBLE_STATE_DROPPING)) {
        mover->view.one_way_top =
            mover->support.base - 2 * settings->skin - mover->profile->tolerance.height;
    }
    am_plan_gathering(&mover->view, mover->profile, mover->grounded, move);
}

static void walk_on_ground(Mover *mover, Slide *slide, Vec3 plan) {
    const amble_settings *settings = &mover->profile->settings;
    bool two_capsule =
        settings->stepping == AMBLE_STEPPING_TWO_CAPSULE && settings->shape == AMBLE_BODY_CAPSULE;
    WalkMethod *walk = settings->solver == AMBLE_SOLVER_DISCRETE ? am_move_discrete
                       : two_capsule                             ? am_walk_two_capsule
                                                                 : am_walk;
    if (settings->ledge_guard) {
        am_walk_guarded(mover, slide, plan, walk);
    } else {
        walk(mover, slide, plan);
    }
}

static void move_in_air(Mover *mover, Slide *slide, Vec3 move) {
    mover->grounded = mover->rested = false;
    if (mover->profile->settings.solver == AMBLE_SOLVER_DISCRETE) {
        am_move_discrete(mover, slide, move);
    } else {
        am_slide(mover, slide, move);
    }
    if (slide->rising) {
        mover->grounded = false;
    } else {
        am_find_ground(mover, slide);
    }
}

/* Ground drops the downward part of a move; but if the walk finds none, that part is taken after
 * all. */
static void move_on_ground(Mover *mover, Slide *slide, Vec3 move) {
    Vec3 plan = in_plan(move);
    if (mover->profile->settings.slopes == AMBLE_SLOPES_PROJECT) {
        const Support *support = &mover->support;
        plan = in_plan(v_across(move, support->on_ledge ? UPWARD : support->normal));
        slide->asked = max_of(slide->asked, length_in_plan(plan));
    }
    Checkpoint start = am_checkpoint(mover);
    walk_on_ground(mover, slide, plan);
    am_find_ground(mover, slide);
    if (!mover->grounded && !am_refuse_dead_end(mover, slide, &start, plan) && move.y < 0)
        move_in_air(mover, slide, vec3(0, move.y, 0));

    /* A walk that ends further from its target than it began would come back, and so shake. */
    Vec3 short_by = v_sub(plan, in_plan(v_sub(mover->feet, start.feet)));
    if (mover->grounded && v_length2(short_by) > v_length2(plan) && is_a_leg(mover, plan) &&
        length_in_plan(short_by) > length_in_plan(plan) + mover->profile->tolerance.clear) {
        am_go_back(mover, &start);
        am_find_ground(mover, slide);
    }
}

/* A flyer walks up the ground that it presses on, but slides down steep faces. Where the two meet
 * it would go to and fro, so a slide that ends against its own direction is taken back, unless it
 * has walked ahead in plan. Any body that keeps rising can be caught in the same way. */
static void move_without_retreat(Mover *mover, Slide *slide, Vec3 move) {
    Checkpoint start = am_checkpoint(mover);
    move_in_air(mover, slide, move);
    if (!(mover->wall || mover->ceiling)) return;
    Vec3 moved = v_sub(mover->feet, start.feet);
    if (mover->grounded && v_dot(in_plan(moved), move) > 0) return;
    if (v_dot(moved, move) >= -mover->profile->tolerance.clear * v_length(move)) return;
    am_go_back(mover, &start);
    mover->grounded = false;
    if (!slide->rising) am_find_ground(mover, slide);
}

/* Steps 3 to 5: slide, step and ground. */
static void travel(Mover *mover, Vec3 move) {
    const MoveRequest *request = mover->request;
    if (mover->ghosted && request->hovers) move.y = request->ghost_rise;
    bool rising = is_rising(mover->profile, move);
    if (!rising) move.y = min_of(move.y, 0);
    Slide slide;
    slide_begin(&slide, mover, move, rising, !request->no_snap && !rising);
    if (mover->grounded && slide.snaps) {
        move_on_ground(mover, &slide, move);
    } else if (request->no_snap || rising) {
        move_without_retreat(mover, &slide, move);
    } else {
        move_in_air(mover, &slide, move);
    }
}

static bool is_idle(const Mover *mover, Vec3 move) {
    const MoveRequest *request = mover->request;
    return only_presses_down(mover->profile, move) && !request->no_snap && !request->drop &&
           !request->noclip && v_is_zero(request->drift) && !mover->view.near->lively;
}

static void run_steps(Mover *mover, Vec3 move) {
    if (mover->request->noclip) {
        advance_feet(mover, move);
        mover->grounded = mover->clear = false;
        mover->support.base = ENDLESS;
        return;
    }
    am_carry(mover);
    mover->carried = mover->feet;
    if (mover->find_obstacles) mover->find_obstacles(mover->obstacle_context, mover, move);
    mover->unchanged = mover->resting && is_idle(mover, move);
    if (mover->unchanged) return;
    am_recover(mover);
    if (!mover->held) travel(mover, move);
    am_judge_overlap(mover);
}

/* After a run: whether the same move would do just the same again. */
static bool has_changed_nothing(const Mover *mover) {
    const amble_state *before = &mover->character->state;
    const amble_state *after = &mover->state;
    return v_is_zero(mover->feet) && mover->clear && mover->grounded &&
           before->flags == after->flags && before->base == after->base &&
           before->ground_key == after->ground_key && before->ground_body == after->ground_body &&
           pose_equal(&before->ground_pose, &after->ground_pose) &&
           v_equal(before->position, after->position) &&
           v_equal(before->support_normal, after->support_normal) &&
           v_equal(before->ground_normal, after->ground_normal);
}

static bool has_come_to_rest(const Mover *mover, Vec3 move) {
    return is_idle(mover, move) && mover->character->contacts.count == 0 &&
           has_changed_nothing(mover);
}

static void empty_report(const amble_world *world, Character *character) {
    uint32_t room = character->contacts.capacity;
    bool spare = room > 1 && character->contacts.count < room;
    if (has_long_been_spare(&character->spare_times, spare, SPARE_MOVES))
        ARRAY_RELEASE(world_allocator(world), character->contacts);
    character->contacts.count = character->pushes.count = character->events.count = 0;
}

void am_mover_run(Mover *mover, const MoveRequest *request) {
    Character *character = mover->character;
    Vec3 move = move_in_frame(mover, request->displacement);
    mover->request = request;
    mover->request_dt = request->dt;
    empty_report(mover->world, character);
    prepare(mover, move);
    run_steps(mover, move);
    mover->state.tick = mover->world->tick;
    if (mover->unchanged) return;
    am_record_outcome(mover);
    mover->ground_velocity = mover->state.inherited;
    mover->resting = has_come_to_rest(mover, move);
}

/* Only what lies in the neighbourhood is watched, so the move must have looked nowhere else. */
static bool can_be_repeated(const Mover *mover) {
    return !mover->view.gathered && !mover->view.near->lively &&
           mover->character->events.count == 0 && mover->stepped == 0 && mover->snapped == 0;
}

static amble_status move_in_stages(amble_world *world, Character *character,
                                   const MoveRequest *request, const Foresight *foresight,
                                   amble_move_result *result) {
    Mover mover;
    am_mover_begin(&mover, world, character);
    if (foresight->known) mover.foresight = foresight;
    am_mover_run(&mover, request);
    bool stalled = has_changed_nothing(&mover);
    TRY(am_mover_finish(&mover, result));
    if (stalled && can_be_repeated(&mover))
        character->stall = (Stall){true, mover.wall, mover.ceiling, request->displacement};
    am_character_refit(world, character);
    return AMBLE_OK;
}

amble_status am_move_plainly(amble_world *world, Character *character, Vec3 displacement, double dt,
                             amble_move_result *result) {
    Foresight foresight;
    if (am_take_shortcut(world, character, displacement, &foresight)) {
        if (result) am_report_quiet_move(character, dt, result);
        return AMBLE_OK;
    }
    MoveRequest request = {.displacement = displacement, .dt = dt};
    return move_in_stages(world, character, &request, &foresight, result);
}

amble_status amble_move(amble_world *world, amble_character_id character, amble_vec3 displacement,
                        double dt, amble_move_result *result) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_VECTOR(displacement, "displacement");
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    return am_move_plainly(world, found, displacement, dt, result);
}
