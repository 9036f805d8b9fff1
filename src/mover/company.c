/* Other solid characters, as obstacles: who is near, where each is seen, and riding on one. */
#include "character/blocker.h"
#include "character/neighbours.h"
#include "mover/ride.h"

/* In skins: the room that a move's recovery may add to its length. */
static const double RECOVERY_SKINS = 4;

/* In radii: one who claims less of a gap is as good as still, and may prop a body up. */
static const double LEAST_CLAIM = 0.003;

/* A claim is marked by a copy of its owner at each radius, and by so many at most. */
enum { MOST_STAKES = 4 };

/* Where another is seen at the mover's time. Only the carry is spread over the parts of a tick,
 * except for the one that is ridden. */
static Vec3 feet_seen(const Mover *mover, const Blocker *other) {
    const Blocker *own = mover->character->blocker;
    double left = 1 - mover->scope.time;
    if (own && own->alone) return other->start;
    if (own && own->carrier == other)
        return v_along(other->end, v_sub(other->start, other->end), left);
    return v_along(other->arrived ? other->end : other->base, blocker_carry(other), -left);
}

static const Blocker *blocker_seen(const Mover *mover, Character *other, Blocker *bystander) {
    const amble_world *world = mover->view->world;
    const Blocker *own = mover->character->blocker;
    if (own && own->alone && other->blocker) {
        *bystander = am_blocker_at_start(other->blocker);
        return bystander;
    }
    return blocker_of(world, other, mover->character->state.tick == world->tick, bystander);
}

static void shape_obstacle(const Mover *mover, const Move *move, const Blocker *other, Vec3 feet,
                           Obstacle *obstacle) {
    const View *view = mover->view;
    const Character *character = other->character;
    Vec3 to_centre = view_vector_in(view, blocker_centre(other, v_all(0)));
    Piece *piece = &obstacle->piece;
    obstacle->centre = v_add(view_point_in(view, feet), to_centre);
    am_character_piece(character, other->stance, obstacle->centre, view->axes, piece);
    double thicker = character->body.skin - mover->body->skin;
    if (thicker <= 0) return;
    /* The rest of the thicker skin, as far as that is free: it must never count as overlap. */
    Gap gap = am_piece_gap(piece, mover->stance.half, centre_of(mover, move));
    double room = max_of(gap.distance - mover->body->reach, 0);
    am_piece_thicken(piece, min_of(thicker, room));
}

/* One who has yet to move may be turned from its plan, as it was on the last tick. It is followed
 * at whichever leaves more room. */
static Vec3 velocity_seen(const Mover *mover, const Blocker *other) {
    const Blocker *own = mover->character->blocker;
    if (other->arrived || !own) return other->velocity;
    Vec3 away = v_sub(blocker_centre(other, other->base), blocker_centre(own, own->base));
    return v_dot(v_sub(other->last_velocity, other->velocity), away) > 0 ? other->last_velocity
                                                                         : other->velocity;
}

/* In the order of keys, so that ties do not hang on the history of the tree. */
static Obstacle *add_obstacle(Mover *mover, const Blocker *other) {
    ObstacleList *list = &mover->character->obstacles;
    Obstacle *place = VIEW_APPEND_AT(mover->view, *list, mover->scope.obstacle_count);
    if (!place) return NULL;
    mover->scope.obstacles = list->items;
    const Character *character = other->character;
    for (; place > list->items && place[-1].owner.key > character->key; place--) *place = place[-1];
    place->owner = character_owner(character);
    place->velocity = view_vector_in(mover->view, velocity_seen(mover, other));
    place->mass = character->settings.mass;
    place->slick = !character->settings.standable;
    place->pushable = character->settings.pushable;
    return place;
}

static bool rides(const Blocker *rider, const Blocker *carrier) {
    while (rider && rider->carrier != carrier) rider = rider->carrier;
    return rider;
}

static Contact contact_with(const Mover *mover, const Move *move, const Character *other,
                            Vec3 normal) {
    return (Contact){.gap = {.normal = normal, .point = point_touched(mover, move, normal)},
                     .surface = {.owner = character_owner(other), .face = -1}};
}

typedef struct Search {
    Mover *mover;
    const Move *move;
    Aabb box;       /* what the move can reach */
    Aabb path;      /* and all that it has been carried through */
    Vec3 carry;     /* of this run, in world axes */
    bool runs;      /* it is for a move, not for a question */
    double back;    /* the longest way back out of one that it was carried into, */
    Contact holder; /* and that one */
} Search;

/* Its blocker keeps the stance that it began the tick with. */
static Blocker blocker_now(const Mover *mover) {
    return (Blocker){.character = mover->character, .stance = &mover->stance};
}

static Separation separation_now(const Search *search, const Blocker *other, Vec3 feet) {
    const Mover *mover = search->mover;
    Blocker now = blocker_now(mover);
    return am_separation(&now, view_point_out(mover->view, search->move->feet), other, feet);
}

/* Whether a pair in overlap is left to the crowd, which parts them sideways. Of two on top of each
 * other, the upper recovers. */
static bool is_in_a_heap_with(const Search *search, const Blocker *other, Vec3 feet) {
    const Mover *mover = search->mover;
    const Blocker *own = mover->character->blocker;
    if (!own->heaped && !other->heaped) return false;
    Separation apart = separation_now(search, other, feet);
    return is_overlap(own, other, apart.gap) &&
           (own->heaped || view_vector_in(mover->view, apart.normal).y < 0);
}

/* Being carried collides like any move. Each gives up the depth in proportion to how far it was
 * carried towards the other. Returns where the other is then. */
static Vec3 part_carries(Search *search, const Blocker *other, Vec3 feet) {
    const Mover *mover = search->mover;
    Blocker own = blocker_now(mover);
    Vec3 its_carry = v_scale(blocker_carry(other), mover->scope.time - mover->from);
    Vec3 relative = v_sub(search->carry, its_carry);
    double length = v_length(relative);
    if (length <= mover->body->tolerance.clear) return feet;

    /* A short carry is judged where it ends, since a turntable's chords cut inside its arcs. */
    Vec3 here = view_point_out(mover->view, search->move->feet);
    Separation apart;
    if (length < mover->body->radius) {
        apart = am_separation(&own, here, other, feet);
    } else if (am_blockers_meet(&own, v_sub(here, relative), relative, other, feet, &apart)) {
        apart.gap += v_dot(relative, apart.normal);
    } else {
        return feet;
    }
    double depth = min_of(-apart.gap, length);
    if (depth <= mover->body->tolerance.graze) return feet;
    double mine = max_of(-v_dot(search->carry, apart.normal), 0);
    double its = max_of(v_dot(its_carry, apart.normal), 0);
    if (mine + its == 0) { /* it is already past the other's middle */
        mine = v_length(search->carry);
        its = v_length(its_carry);
    }
    double share = other->arrived ? 1 : mine / (mine + its);
    double back = min_of(share * depth, v_length(search->carry));
    bool is_first =
        back == search->back && other->character->key < search->holder.surface.owner.key;
    if (back > search->back || is_first) {
        search->back = back;
        search->holder =
            contact_with(mover, search->move, other->character,
                         confined(mover->view, view_vector_in(mover->view, apart.normal)));
        search->holder.velocity = view_vector_in(mover->view, other->velocity);
    }
    return other->arrived ? feet : v_along(feet, apart.normal, back - depth);
}

/* Bodies are tall: one may rise away from another's feet and still come at its side. */
static bool heads_for(const Blocker *blocker, const Blocker *other) {
    Vec3 travel = blocker_travel(blocker), offset = v_sub(other->base, blocker->base);
    return v_dot(travel, offset) > 0 ||
           v_dot(travel, v_across(offset, blocker->character->axes.y)) > 0;
}

/* How far ahead one who has yet to move has a claim: up to half of the gap, and whatever the
 * mover leaves of its own half. None if they do not close in. */
static Vec3 claim_against(const Blocker *own, Vec3 mine, const Blocker *other) {
    if (other->arrived || !heads_for(other, own) ||
        !character_meets(other->character, own->character))
        return v_all(0);
    Vec3 its = blocker_travel(other);
    Separation apart;
    if (!am_blockers_meet(own, own->base, v_sub(mine, its), other, other->base, &apart) ||
        v_dot(its, apart.normal) <= 0) {
        /* It would be past in time, but the mover goes first and meets it where it starts. */
        if (!am_blockers_meet(own, own->base, mine, other, other->base, &apart)) return v_all(0);
        its = v_scale(apart.normal, v_dot(its, apart.normal));
    }
    double closing = v_dot(its, apart.normal);
    /* Not quite all that is left, or a wall that stops the mover could pass for the other. */
    double left = apart.gap + v_dot(mine, apart.normal) - own->character->body.tolerance.clear;
    double share = min_of(max_of(apart.gap / 2, left), apart.gap);
    return v_scale(its, closing > 0 ? min_of(share / closing, 1) : 0);
}

/* The plan of a long move may bend at a wall that lies beyond the other. */
static Vec3 claim_of(const Mover *mover, const Blocker *other) {
    const Blocker *own = mover->character->blocker;
    Vec3 asked = mover->request->displacement;
    Vec3 claim = claim_against(own, blocker_travel(own), other);
    if (!v_is_zero(claim) || v_length2(asked) <= mover->body->radius * mover->body->radius)
        return claim;
    return claim_against(own, view_vector_out(mover->view, asked), other);
}

static bool add_seen_at(Search *search, const Blocker *other, Vec3 feet, bool claimed) {
    if (!aabb_overlaps(search->box, blocker_box(other, feet))) return true;
    Obstacle *obstacle = add_obstacle(search->mover, other);
    if (!obstacle) return false;
    shape_obstacle(search->mover, search->move, other, feet, obstacle);
    obstacle->claimed = claimed;
    return true;
}

/* Where another has yet to be may stop the body, but must never push it. */
static bool add_seen_ahead(Search *search, const Blocker *other, Vec3 feet, bool claimed) {
    Separation apart = separation_now(search, other, feet);
    return add_seen_at(search, other, v_along(feet, apart.normal, min_of(apart.gap, 0)), claimed);
}

/* Leaves have slack that depends on their history, so exact boxes decide. */
static bool add_if_near(void *context, void *item) {
    Search *search = context;
    const Mover *mover = search->mover;
    const Blocker *own = mover->character->blocker;
    Blocker bystander;
    const Blocker *other = blocker_seen(mover, item, &bystander);
    if (!aabb_overlaps(search->path, other->box) || !character_meets(mover->character, item))
        return true;
    Vec3 feet = feet_seen(mover, other);
    if (own && own->lid == ENDLESS && rides(other, own)) return true;
    if (!search->runs) return add_seen_at(search, other, feet, false);
    if (rides(other, own) || is_in_a_heap_with(search, other, feet)) return true;

    if (!rides(own, other)) feet = part_carries(search, other, feet);
    if (!add_seen_at(search, other, feet, false)) return false;
    /* Through the parts of a long tick, one who has moved first is met on its way. */
    bool leads = other->arrived && !rides(own, other);
    Vec3 ahead =
        leads ? v_scale(blocker_travel(other), -mover->request->unplayed) : claim_of(mover, other);
    if (!is_a_leg(mover->body, ahead)) return true;
    bool claimed = !leads && v_length(ahead) > LEAST_CLAIM * mover->body->radius;
    /* A long claim is staked all along, or the body could step in between its ends. */
    double radii = claimed ? v_length(ahead) / other->character->body.radius : 1;
    int stakes = (int)min_of(ceil(radii), MOST_STAKES);
    for (int i = 1; i <= stakes; i++) {
        if (!add_seen_ahead(search, other, v_along(feet, ahead, (double)i / stakes), claimed))
            return false;
    }
    return true;
}

/* Those in a heap pass through each other. Of a thousand, this turns most away at once. */
static bool add_if_clear_of_heap(void *context, void *item) {
    return is_heaped(item) || add_if_near(context, item);
}

static Search search_round(Mover *mover, const Move *move, Vec3 range) {
    const View *view = mover->view;
    Vec3 half = v_add(mover->stance.half, v_add(range, v_all(mover->body->reach)));
    Aabb box = aabb_about(view_point_out(view, centre_of(mover, move)),
                          view->axes ? mat_enclose(view->axes, half) : half);
    mover->scope.obstacle_count = 0;
    return (Search){.mover = mover, .move = move, .box = box, .path = box};
}

void am_find_company(Mover *mover, const Move *move, double range) {
    if (!mover->character->leaf) return;
    Search search = search_round(mover, move, v_all(range));
    am_tree_visit(&mover->view->world->roster->blockers, &search.box, 0, add_if_near, &search);
}

static Character *character_of(const Mover *mover, const amble_surface *surface) {
    amble_character_id id = surface->owner.character;
    return id.index ? slots_get(&mover->view->world->roster->characters, id.index, id.generation)
                    : NULL;
}

Side am_side_of(const Mover *mover, const Contact *contact) {
    Side side = {contact->surface.owner, contact->gap.normal, contact->velocity, v_all(0)};
    const Character *other = character_of(mover, &contact->surface);
    if (!other) return side;
    const Blocker *own = mover->character->blocker, *its = other->blocker;
    side.carry = view_vector_in(mover->view, its ? its->first_velocity : other->state.inherited);
    if (own && !own->alone && its && !its->arrived)
        side.velocity = view_vector_in(mover->view, its->last_velocity);
    return side;
}

static Character *character_underfoot(const Mover *mover, const Move *move) {
    Character *under = move->grounded ? character_of(mover, &move->support.surface) : NULL;
    return under && character_meets(mover->character, under) ? under : NULL;
}

bool am_find_carrier(const Mover *mover, const Move *move, Carrier *carrier) {
    Character *under = character_underfoot(mover, move);
    if (!under) return false;
    Blocker bystander;
    const Blocker *blocker = blocker_seen(mover, under, &bystander);
    *carrier = (Carrier){.head = blocker_head(blocker, feet_seen(mover, blocker)),
                         .velocity = blocker->velocity,
                         .start = blocker_head(blocker, blocker->start),
                         .gone = v_distance(blocker->start, feet_seen(mover, blocker)),
                         .height = 2 * under->body.standing.middle};
    return true;
}

/* A ceiling that holds one of its riders holds it too. */
static void add_lid(Mover *mover, const Move *move) {
    const Blocker *own = mover->character->blocker;
    Obstacle *lid = add_obstacle(mover, own);
    if (!lid) return;
    double head = 2 * mover->stance.middle;
    double height = max_of(2 * own->stance->middle + own->lid, move->feet.y + head);
    lid->owner = character_owner(own->lid_owner);
    lid->velocity = v_all(0);
    lid->pushable = lid->claimed = false;
    piece_set_plane(&lid->piece, v_neg(UPWARD), -(height + mover->body->skin));
}

/* Slides may turn a move any way; steps, snapping and slopes add to its height. `push` is how far
 * it may first be pushed out of overlap. */
static Vec3 range_of_run(const Mover *mover, const Blocker *own, double push) {
    double length = max_of(v_length(mover->request->displacement), v_length(blocker_travel(own)));
    double across = length + push + am_slip_length(mover) + RECOVERY_SKINS * mover->body->skin;
    return vec3(across,
                across + length + max_of(mover->stance.step, mover->settings->snap_distance),
                across);
}

static Search find_company_of_run(Mover *mover, const Move *move, double push) {
    const View *view = mover->view;
    Search search = search_round(mover, move, range_of_run(mover, mover->character->blocker, push));
    search.runs = true;
    search.carry = view_vector_out(view, v_sub(move->feet, mover->start));
    search.path =
        aabb_union(search.box, aabb_shifted(search.box, v_neg(view_vector_out(view, move->feet))));
    const Character *character = mover->character;
    am_neighbours_visit_all(view->world->roster, character, &search.path,
                            character->blocker->heaped ? add_if_clear_of_heap : add_if_near,
                            &search);
    return search;
}

static void hold_back(Mover *mover, Move *move, const Contact *holder, double length) {
    Move start = *move;
    mover->scope.obstacle_count = 0;
    am_shift(mover, move, v_scale(holder->gap.normal, length));
    HalfSpaces walls;
    walls.count = 0;
    am_meet_wall(mover, move, &walls, holder, v_all(0));
    am_note_held_back(mover, move, &start, v_all(0));
}

void am_join_company(Mover *mover, Move *move) {
    const Blocker *own = mover->character->blocker;
    if (own->alone) {
        Character *under = character_underfoot(mover, move);
        if (!under) return;
        Search search = search_round(mover, move, range_of_run(mover, own, 0));
        add_if_near(&search, under);
    } else {
        Search search = find_company_of_run(mover, move, 0);
        if (search.back > mover->body->tolerance.graze) {
            hold_back(mover, move, &search.holder, search.back);
            /* A collider may have turned that, and left it in the other. */
            find_company_of_run(mover, move, mover->body->radius);
        }
    }
    if (own->lid < ENDLESS) add_lid(mover, move);
    Gap gap;
    for (uint32_t i = 0; move->clear && i < mover->scope.obstacle_count; i++)
        move->clear = !am_piece_within(&mover->scope.obstacles[i].piece, mover->stance.half,
                                       centre_of(mover, move), clear_reach(mover->body), &gap);
}

void am_note_shove(const Mover *mover, Move *move, Vec3 shove, Vec3 moved) {
    Vec3 normal = v_unit(shove);
    Contact contact = contact_with(mover, move, mover->character->blocker->shover, normal);
    am_add_contact(mover, move, AMBLE_CONTACT_PUSHED, &contact);
    if (mover->request->dt == 0) return;
    Vec3 velocity = v_along(view_vector_in(mover->view, move->inherited), horizontal(moved),
                            1 / mover->request->dt);
    am_add_limit(mover, move, (Limit){LIMIT_YIELDING, normal, velocity, 0});
}
