/* True velocity: a walker moves as its velocity says, and only its own effort and gravity add to
 * that. */
#include "hearing.h"

/* A tick may meet several faces, and end on none of them. So many ticks on end do not. */
enum { MOST_UNTRUE = 6 };
/* The share of its speed by which a path that bends within the tick may differ from its chord. */
#define BEND 0.25

/* The last tick's velocities, in the world's frame. */
typedef struct Travel {
    Vec3 up, before, after, mean;
    double dt;
    double rounding; /* of a speed */
    bool held_back;  /* by a wall or a ceiling */
    bool pushed;     /* by a collider, or it pushed one */
    bool stood;      /* ground or a ledge may have lifted it, which adds no velocity */
    bool flies;
    bool on_foot; /* neither water nor a ladder had any part in it */
} Travel;

static bool has_volumes(const Stage *stage) {
    for (int i = 0; i < stage->prop_count; i++) {
        amble_role role = stage->props[i].role;
        if (role == AMBLE_ROLE_WATER || role == AMBLE_ROLE_LADDER) return true;
    }
    return false;
}

/* A ladder may be taken and left within a tick, and water may come or go between two. */
static bool may_be_in_a_volume(const Hearing *hearing) {
    const Stage *stage = hearing->stage;
    const Dossier *was = hearing->was, *now = &hearing->now;
    if (was->wet || now->wet || was->climbing || now->climbing) return true;
    if (stage->lags) return has_volumes(stage);
    for (int i = 0; i < stage->prop_count; i++) {
        const Prop *prop = &stage->props[i];
        if (prop->role == AMBLE_ROLE_WATER && prop->driven) return true;
        if ((prop->role == AMBLE_ROLE_LADDER || prop->role == AMBLE_ROLE_WATER) &&
            is_near_on_stage(stage, i, &was->body, hearing->settings->radius + v_length(now->step)))
            return true;
    }
    return false;
}

static Travel travel_of(const Hearing *hearing) {
    const amble_move_result *move = hearing->move;
    double dt = hearing->stage->dt;
    Travel travel = {.up = hearing->now.body.axes.y,
                     .before = hearing->was->world_velocity,
                     .after = hearing->now.world_velocity,
                     .mean = v_scale(hearing->now.step, 1 / dt),
                     .dt = dt,
                     .rounding = REST * hearing->settings->radius / dt,
                     .held_back = move->wall || move->ceiling,
                     .stood = hearing->was->grounded || move->grounded,
                     .pushed = move->push_count > 0 || hearing->was->pressed_on_another,
                     .flies = hearing->settings->mode != AMBLE_MODE_WALK};
    travel.on_foot = !travel.flies && !may_be_in_a_volume(hearing);
    for (uint32_t i = 0; i < move->contact_count; i++) {
        amble_contact_kind kind = move->contacts[i].kind;
        travel.held_back |= is_held_back_by(&move->contacts[i]);
        travel.pushed |= kind == AMBLE_CONTACT_PUSHED;
        travel.stood |= kind == AMBLE_CONTACT_GROUND || kind == AMBLE_CONTACT_STEP;
    }
    return travel;
}

/* How far the mean velocity is from lying between those at the tick's ends. Steering takes the
 * velocity along a straight line, so in the open it does lie there, however the tick is cut up. */
static double stray(const Travel *travel, bool across_only) {
    Vec3 change = v_sub(travel->after, travel->before), off = v_sub(travel->mean, travel->before);
    if (across_only) {
        change = v_across(change, travel->up);
        off = v_across(off, travel->up);
    }
    double share = v_is_zero(change) ? 0 : v_dot(off, change) / v_length2(change);
    return v_distance(off, v_scale(change, max_of(min_of(share, 1), 0)));
}

static bool shapes_its_jumps(const amble_settings *settings) {
    return settings->jump_cut != 1 || settings->fall_gravity != 1 || settings->apex_gravity != 1;
}

static double strongest_gravity(const amble_settings *settings) {
    return settings->gravity * max_of(max_of(settings->jump_cut, settings->fall_gravity),
                                      max_of(settings->apex_gravity, 1));
}

/* In the open, the velocity carries on but for gravity and steering, and the feet follow it. */
static bool flew_true(const Hearing *hearing, const Travel *travel) {
    const amble_settings *settings = hearing->settings;
    double dt = travel->dt;
    Vec3 change = v_sub(travel->after, travel->before);
    if (travel->flies) {
        return stray(travel, false) <= travel->rounding &&
               v_length(change) <= settings->fly_accel * dt + travel->rounding;
    }
    /* A slide, or braking at a rate of its own, bends that line in the parts of a long tick. */
    double bend = hearing->stage->lags && (settings->air_braking != 1 || hearing->was->sliding)
                      ? v_length(v_across(change, travel->up)) / 2
                      : 0;
    if (stray(travel, true) > bend + travel->rounding ||
        v_length(v_across(change, travel->up)) >
            settings->accel_air * max_of(settings->air_braking, 1) * dt + travel->rounding)
        return false;
    double rise = v_dot(travel->before, travel->up), loss = settings->gravity * dt;
    double strongest = strongest_gravity(settings) * dt;
    if (v_dot(hearing->was->velocity, travel->up) - strongest < -settings->max_fall_speed)
        return true;
    if (shapes_its_jumps(settings)) {
        double lost = -v_dot(change, travel->up),
               mean_lost = rise - v_dot(travel->mean, travel->up);
        return mean_lost >= -travel->rounding && mean_lost <= lost + travel->rounding &&
               lost <= strongest + travel->rounding;
    }
    return fabs(v_dot(change, travel->up) + loss) <= travel->rounding &&
           fabs(v_dot(travel->mean, travel->up) - (rise - loss / 2)) <= travel->rounding;
}

/* Against surfaces, the tick's own share of gravity, buoyancy and strokes may be on either side of
 * the comparison. Slopes and steps lift one who stands, and give it no upward velocity. */
static bool slid_true(const Hearing *hearing, const Travel *travel) {
    const amble_settings *settings = hearing->settings;
    bool stood = travel->stood && !travel->flies;
    if (travel->pushed || hearing->was->jostled || hearing->was->reshaped) return true;
    if (stood && settings->slopes != AMBLE_SLOPES_PLAN) return true;
    /* A jump that is stopped within the tick shows in neither end's velocity. */
    if (hearing->report->jumped && travel->held_back) return true;
    double accel = strongest_gravity(settings);
    if (hearing->now.wet) accel += settings->buoyancy + settings->swim_accel;
    double speed = max_of(v_length(travel->after), v_length(travel->mean));
    double most = accel * travel->dt + BEND * speed + travel->rounding;
    /* So may that by which turning ground changes its velocity. */
    most += fabs(hearing->move->turn) * v_distance(travel->after, hearing->now.velocity);
    /* It is carried by the ground that it began on, whatever it ends on. */
    Travel on_first_ground = *travel;
    on_first_ground.after =
        v_add(hearing->now.velocity, v_sub(travel->before, hearing->was->velocity));
    return stray(travel, stood) <= most ||
           (hearing->was->grounded && stray(&on_first_ground, stood) <= most);
}

/* Of the point of a collider that it touched. False if that turns through a long tick, whose chord
 * says little of it. */
static bool find_velocity_at(const Stage *stage, const amble_contact *contact, Vec3 *velocity) {
    for (int i = 0; i < stage->prop_count; i++) {
        if (stage->props[i].key != contact->surface.owner.key) continue;
        const Whereabouts *now = &stage->now[i], *before = &stage->before[i];
        Vec3 start = amble_pose_to_world(before->pose, seen_from(now, contact->point));
        *velocity = v_scale(v_sub(contact->point, start), 1 / stage->dt);
        return !stage->lags ||
               (v_equal(now->axes.x, before->axes.x) && v_equal(now->axes.y, before->axes.y));
    }
    return false;
}

/* The one collider that held it back, unless that ended its move. */
static const amble_contact *lone_wall(const Hearing *hearing) {
    const amble_contact *wall = only_obstacle(hearing->move);
    bool slides_on = hearing->settings->max_slides >= 2;
    return wall && !wall->surface.owner.character.index && slides_on ? wall : NULL;
}

/* A lone wall takes no more than went into it, so it does not leave the wall faster than it came,
 * nor fall behind one that retreats. The wall may curve, and gravity acts for the rest of the tick.
 */
static bool lost_too_much(const Hearing *hearing, const Travel *travel) {
    const amble_contact *wall = lone_wall(hearing);
    if (!wall || travel->pushed || !travel->on_foot || hearing->report->jumped ||
        hearing->was->driven || hearing->now.driven || hearing->was->jostled)
        return false;
    bool is_upright = fabs(v_dot(wall->normal, travel->up)) < 1e-6;
    if (travel->stood && !(is_upright && hearing->was->grounded && hearing->now.grounded &&
                           !hearing->settings->ledge_guard))
        return false;
    Vec3 surface;
    if (!find_velocity_at(hearing->stage, wall, &surface)) return false;
    double came = v_dot(v_sub(travel->before, surface), wall->normal);
    double leaves = v_dot(v_sub(travel->after, surface), wall->normal);
    double kick = is_upright ? 0 : strongest_gravity(hearing->settings) * travel->dt;
    /* What it inherits changes at once with its ground, or its place on one that turns. */
    if (travel->stood)
        kick += v_distance(v_sub(travel->before, hearing->was->velocity),
                           v_sub(travel->after, hearing->now.velocity));
    /* It brakes relative to a launch, which may lead away from the wall. */
    if (hearing->was->launched) kick += hearing->settings->accel_air * travel->dt;
    /* In the rest of a long tick it may brake, and so fall behind a wall that retreats. */
    Vec3 at_rest = v_sub(travel->after, hearing->now.velocity);
    double braking =
        travel->stood ? hearing->settings->ground_braking : hearing->settings->air_braking;
    if (hearing->stage->lags && braking > 0)
        kick += max_of(v_dot(v_sub(at_rest, surface), wall->normal), 0);
    /* So may one whose wish is towards the wall, but slower than it. */
    Vec3 wish = hearing->command->input.wish;
    Vec3 wished =
        v_along(at_rest, v_unit(wish), top_speed(hearing->settings, &hearing->command->input));
    double accel = travel->stood ? hearing->settings->accel_ground : hearing->settings->accel_air;
    kick += clamp(v_dot(v_sub(wished, surface), wall->normal), 0, accel * travel->dt);
    double speed = max_of(v_length(travel->before), v_length(surface));
    /* A rider's path bends as it does in the frame of its ground. */
    if (travel->stood) speed = max_of(speed, v_length(hearing->was->velocity));
    return came < -travel->rounding && v_dot(wish, wall->normal) <= 0 &&
           leaves > kick + BEND * speed + travel->rounding;
}

/* Nor does a still one that it flies into take what goes along it, unless that leads up a slope. */
static bool lost_its_way_along(const Hearing *hearing, const Travel *travel) {
    const amble_settings *settings = hearing->settings;
    const amble_contact *wall = lone_wall(hearing);
    if (!wall || travel->stood || !travel->on_foot || v_dot(travel->before, wall->normal) >= 0)
        return false;
    Vec3 along = v_across(travel->before, wall->normal);
    if (v_dot(wall->normal, travel->up) > 0 && v_dot(along, travel->up) > 0) return false;
    double accel =
        strongest_gravity(settings) + settings->accel_air * max_of(settings->air_braking, 1);
    return v_distance(travel->after, along) >
           accel * travel->dt + BEND * v_length(along) + travel->rounding;
}

/* Ground, steps and landings take none of its run, and a lone upright wall none along itself. */
static bool was_tripped(const Hearing *hearing, const Travel *travel) {
    const amble_settings *settings = hearing->settings;
    if (!travel->stood || !travel->on_foot || settings->ledge_guard ||
        settings->slopes != AMBLE_SLOPES_PLAN || hearing->was->jostled)
        return false;
    Vec3 run = v_across(travel->before, travel->up);
    if (travel->held_back) {
        const amble_contact *wall = lone_wall(hearing);
        if (!wall || fabs(v_dot(wall->normal, travel->up)) > 1e-6) return false;
        run = v_along(run, wall->normal, -min_of(v_dot(run, wall->normal), 0));
    }
    double accel = max_of(settings->accel_ground * max_of(settings->ground_braking, 1),
                          settings->accel_air * max_of(settings->air_braking, 1));
    return v_distance(v_across(travel->after, travel->up), run) >
           accel * travel->dt + BEND * v_length(run) + travel->rounding;
}

/* The most by which steering can raise half the square of its speed in this tick. */
static double steering_work(const Hearing *hearing, const Travel *travel) {
    const amble_settings *settings = hearing->settings;
    double top = top_speed(settings, &hearing->command->input);
    double accel = travel->flies            ? settings->fly_accel
                   : hearing->was->grounded ? settings->accel_ground
                                            : settings->accel_air;
    double change = min_of(accel * travel->dt, top);
    if (hearing->was->launched) {
        /* It steers and brakes relative to the launch, which may be against its own velocity. */
        change = accel * max_of(settings->air_braking, 1) * travel->dt;
        return (v_length(travel->before) + change / 2) * change;
    }
    return min_of((v_length(travel->before) + change / 2) * change, top * top / 2);
}

/* A surface that is met within a tick may cost it the rest of that tick's fall, and leave it the
 * speed: up to (g dt)^2 / 2 at each contact, and at most once a whole tick's fall. */
static bool gained_energy(Hearing *hearing, const Travel *travel) {
    const Dossier *was = hearing->was;
    double gravity = travel->flies ? 0 : hearing->settings->gravity;
    double kick = gravity * travel->dt;
    double energy = v_length2(travel->after) / 2;
    double work = steering_work(hearing, travel);
    if (travel->stood) {
        double fall = was->grounded && hearing->now.grounded ? 0 : kick;
        return sqrt(2 * energy) >
               sqrt(v_length2(travel->before) + 2 * work) + fall + travel->rounding;
    }
    double most = was->in_flight ? was->most_energy : v_length2(travel->before) / 2;
    most += work - gravity * v_dot(hearing->now.step, travel->up) +
            hearing->move->contact_count * kick * kick / 2;
    hearing->now.in_flight = true;
    hearing->now.most_energy = min_of(most, energy);
    double speed = max_of(v_length(travel->before), v_length(travel->after));
    return energy > most + (kick + travel->rounding) * (speed + kick + travel->rounding);
}

static bool was_sent_upward(const Hearing *hearing, const Travel *travel) {
    double rise = hearing->was->grounded ? 0 : v_dot(travel->before, travel->up);
    return v_dot(travel->after, travel->up) > max_of(rise, 0) + travel->rounding;
}

/* A nudge past a corner or off a perch moves it and adds no velocity; so does recovery. */
static bool may_be_shifted(const Hearing *hearing) {
    const amble_settings *settings = hearing->settings;
    bool nudges = settings->corner_nudge > 0 || settings->perch_radius < 2 * settings->radius;
    nudges |= hearing->stage->lags && settings->mantle_height > 0; /* all of one may be within it */
    double reach = v_length(hearing->now.step) +
                   (nudges ? settings->corner_nudge + settings->radius : settings->skin);
    for (int i = 0; i < hearing->stage->prop_count; i++) {
        /* A distance field's part lies inside its surface, so it cannot vouch for the skin. */
        bool is_sampled = hearing->stage->props[i].is_sampled;
        if ((nudges || hearing->was->reshaped || is_sampled) &&
            is_near_on_stage(hearing->stage, i, &hearing->now.body,
                             reach + is_sampled * settings->radius / 2))
            return true;
    }
    return hearing->was->may_be_eased;
}

FaultKind judge_momentum(Hearing *hearing) {
    const Dossier *was = hearing->was;
    Dossier *now = &hearing->now;
    if (hearing->command->move_only || was->upset || !was->clear || was->overlap || now->overlap)
        return FAULT_NONE;
    Travel travel = travel_of(hearing);
    bool may_be_nudged =
        hearing->settings->corner_nudge > 0 && !travel.stood && may_be_shifted(hearing);
    now->untrue = may_be_nudged || slid_true(hearing, &travel) ? 0 : was->untrue + 1;
    /* A corner that it is nudged past takes speed as a second wall would. */
    if (now->untrue > MOST_UNTRUE || (!may_be_nudged && lost_too_much(hearing, &travel)))
        return FAULT_VELOCITY;
    if (was->disturbed || now->disturbed || !(travel.on_foot || travel.flies)) return FAULT_NONE;

    if (was->driven || now->driven || was->pressed_on_another) return FAULT_NONE;

    bool asks_to_jump = now->jump_down && (hearing->settings->jump_repeat || !was->jump_down);
    bool must_jump = travel.on_foot && was->grounded && asks_to_jump;
    if (hearing->report->jumped) return FAULT_NONE;
    if (must_jump && hearing->settings->jump_speed > 0) return FAULT_JUMP;
    if (travel.on_foot && was_sent_upward(hearing, &travel)) return FAULT_ENERGY;

    /* Standing up may cost it some skin, which it then regains. */
    if (!now->kept_skin || now->body.size.y > was->body.size.y || may_be_shifted(hearing))
        return FAULT_NONE;
    bool in_the_open = !travel.stood && !hearing->report->landed && !hearing->move->contact_count &&
                       !travel.held_back;
    if (in_the_open && !flew_true(hearing, &travel)) return FAULT_VELOCITY;
    bool inherits = !v_equal(was->velocity, was->world_velocity);
    if (inherits || hearing->stage->lags || shapes_its_jumps(hearing->settings)) return FAULT_NONE;
    if (lost_its_way_along(hearing, &travel) || was_tripped(hearing, &travel))
        return FAULT_VELOCITY;
    return gained_energy(hearing, &travel) ? FAULT_ENERGY : FAULT_NONE;
}
