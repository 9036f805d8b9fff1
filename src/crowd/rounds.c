/* The rounds in which solid characters are parted: first their carries, then their own moves. */
#include <string.h>

#include "base/error.h"
#include "crowd/fence.h"

/* A figure that is held back from several sides in turn gives up after this many times. What
 * overlap is left is then shared like any other. */
enum { MOST_HOLDS = 8 };

/* A leaf this many times the size that it needs costs more in searches than a new one does. */
enum { LOOSEST_LEAF = 4 };

/* A new leaf has room for so many more ticks like this one, up to a limit, and a margin; both in
 * reaches. */
static const double LEAF_TICKS_AHEAD = 10;
static const double LEAF_FURTHEST_AHEAD = 3;
static const double LEAF_MARGIN = 0.4;

/* The neighbours of one figure. */
typedef struct Survey {
    Crowd *crowd;
    uint32_t index;
    Aabb box;
} Survey;

/* Returns what the tree does: false if the visitor stopped it. */
static bool survey(Crowd *crowd, uint32_t index, TreeVisitor *visit) {
    Survey context = {crowd, index, crowd->figures[index].box};
    return am_tree_visit_round(&crowd->world->roster->solids, crowd->figures[index].leaf,
                               &context.box, visit, &context);
}

/* Leaves have slack that depends on their history, so exact boxes decide. */
static bool is_near_figure(const Survey *survey, const Character *other) {
    if (!other->mark || other->mark - 1 == survey->index) return false;
    return aabb_overlaps(survey->box, survey->crowd->figures[other->mark - 1].box);
}

static bool is_new_bystander(const Survey *survey, const Character *other) {
    const Figure *figure = &survey->crowd->figures[survey->index];
    if (other->mark || figure->sees_bystanders || !figure->yields) return false;
    return aabb_overlaps(survey->box, am_character_box(other)) &&
           character_meets(figure->character, other);
}

/* The roster's tree is the broad phase: each leaf comes to hold its figure's whole path, and so its
 * final place too. A leaf that one long move has stretched is made anew, which cannot fail. */
static void fit_leaf(BoxTree *tree, Figure *figure) {
    const TreeNode *leaf = tree_node(tree, figure->leaf);
    Vec3 furthest = v_all(LEAF_FURTHEST_AHEAD * figure->reach);
    Vec3 ahead = v_scale(v_sub(figure->end, figure->start), LEAF_TICKS_AHEAD);
    ahead = v_min(v_max(ahead, v_neg(furthest)), furthest);
    Aabb roomy = aabb_grown(aabb_union(figure->box, aabb_shifted(figure->box, ahead)),
                            v_all(LEAF_MARGIN * figure->reach));
    if (!aabb_contains(leaf->box, figure->box) ||
        v_largest(aabb_half(leaf->box)) > LOOSEST_LEAF * v_largest(aabb_half(roomy))) {
        am_tree_remove(tree, figure->leaf);
        figure->leaf = figure->character->leaf = am_tree_insert(tree, figure->character, roomy, 1);
    }
}

static void begin_round(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->changed.count; i++) {
        Figure *figure = &crowd->figures[crowd->changed.items[i]];
        figure->queued = false;
        fit_leaf(&crowd->world->roster->solids, figure);
    }
    crowd->round++;
}

static void end_round(Crowd *crowd) {
    memcpy(crowd->changed.items, crowd->pending.items, crowd->pending.count * sizeof(uint32_t));
    crowd->changed.count = crowd->pending.count;
    crowd->pending.count = 0;
}

static void move_again_share(void *work, size_t begin, size_t end) {
    Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        am_crowd_fetch_ahead(crowd, crowd->pending.items + i, end - i);
        uint32_t index = crowd->pending.items[i];
        am_crowd_move(crowd, index, crowd->figures[index].character);
    }
}

static amble_status move_pending_again(Crowd *crowd) {
    am_crowd_share_out(crowd, move_again_share, crowd->pending.count);
    for (uint32_t i = 0; i < crowd->pending.count; i++) {
        TRY(crowd->outcomes[crowd->pending.items[i]].status);
    }
    return AMBLE_OK;
}

/* A total order, so that the longest claim does not depend on which came first. */
static bool outclaims(Vec3 a, Vec3 b) {
    if (v_length2(a) != v_length2(b)) return v_length2(a) > v_length2(b);
    if (a.x != b.x) return a.x > b.x;
    return a.y != b.y ? a.y > b.y : a.z > b.z;
}

static void claim_carry(Crowd *crowd, uint32_t index, Vec3 back) {
    Figure *figure = &crowd->figures[index];
    if (figure->holds == MOST_HOLDS || !outclaims(back, figure->claim)) return;
    figure->claim = back;
    queue_figure(crowd, index);
}

/* Each gives up the depth in proportion to how far it was carried towards the other. */
static bool compare_carries(void *context, void *item) {
    const Survey *survey = context;
    const Character *other = item;
    if (!is_near_figure(survey, other)) return true;
    const Figure *first = &survey->crowd->figures[survey->index];
    const Figure *second = &survey->crowd->figures[other->mark - 1];
    Encounter encounter;
    if (!am_carries_collide(first, second, &encounter)) return true;

    Vec3 normal = encounter.normal;
    double own = max_of(v_dot(v_sub(first->start, first->base), normal), 0);
    double its = max_of(v_dot(v_sub(second->base, second->start), normal), 0);
    double undone = -encounter.gap / (own + its);
    if (own > 0 && gives_way_to(first, second)) {
        claim_carry(survey->crowd, survey->index, v_scale(normal, own * undone));
    }
    if (its > 0 && gives_way_to(second, first)) {
        claim_carry(survey->crowd, other->mark - 1, v_scale(normal, -its * undone));
    }
    return true;
}

/* Being carried collides like any move, so nobody is carried into a figure that stays behind. */
static amble_status part_carries(Crowd *crowd) {
    while (crowd->changed.count) {
        begin_round(crowd);
        for (uint32_t i = 0; i < crowd->changed.count; i++) {
            const Figure *figure = &crowd->figures[crowd->changed.items[i]];
            if (figure->holds || !v_equal(figure->start, figure->base)) {
                survey(crowd, crowd->changed.items[i], compare_carries);
            }
        }
        for (uint32_t i = 0; i < crowd->pending.count; i++) {
            Figure *figure = &crowd->figures[crowd->pending.items[i]];
            figure->held_back = v_add(figure->held_back, figure->claim);
            figure->claim = v_all(0);
            figure->holds++;
        }
        TRY(move_pending_again(crowd));
        end_round(crowd);
    }
    return AMBLE_OK;
}

static bool is_at_peace(void *context, void *item) {
    const Survey *survey = context;
    const Character *other = item;
    if (!is_near_figure(survey, other)) return !is_new_bystander(survey, other);
    Encounter encounter;
    return !am_needs_fence(survey->crowd, survey->index, other->mark - 1, &encounter);
}

static void find_suspects_share(void *work, size_t begin, size_t end) {
    Crowd *crowd = work;
    for (size_t i = begin; i < end; i++) {
        uint32_t index = crowd->changed.items[i];
        crowd->figures[index].suspect = !survey(crowd, index, is_at_peace);
    }
}

static bool settle_conflict(void *context, void *item) {
    const Survey *survey = context;
    const Character *other = item;
    Crowd *crowd = survey->crowd;
    Encounter encounter;
    if (is_near_figure(survey, other)) {
        if (!am_needs_fence(crowd, survey->index, other->mark - 1, &encounter)) return true;
        am_fence_off(crowd, survey->index, other->mark - 1, &encounter);
    } else if (is_new_bystander(survey, other)) {
        crowd->figures[survey->index].sees_bystanders = true;
        queue_figure(crowd, survey->index);
    }
    return !crowd->status;
}

/* It ends, since a pair is fenced off at most twice. Fences are put up on this thread alone, so
 * the host's jobs first rule out the many figures that need none. */
static amble_status part_moves(Crowd *crowd) {
    while (crowd->changed.count) {
        begin_round(crowd);
        if (crowd->jobs) am_crowd_share_out(crowd, find_suspects_share, crowd->changed.count);
        for (uint32_t i = 0; i < crowd->changed.count; i++) {
            uint32_t index = crowd->changed.items[i];
            if (crowd->jobs && !crowd->figures[index].suspect) continue;
            if (!survey(crowd, index, settle_conflict)) return crowd->status;
        }
        TRY(move_pending_again(crowd));
        end_round(crowd);
    }
    return AMBLE_OK;
}

static void list_figures(Crowd *crowd) {
    if (!crowd->world->roster->solids.root) return;
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (crowd->outcomes[i].solid) crowd->changed.items[crowd->changed.count++] = i;
    }
}

static void mark_overlap(Crowd *crowd, uint32_t index) {
    Character *character = crowd->figures[index].character;
    state_set(&character->state, AMBLE_STATE_OVERLAP, true);
    character->known = (Known){0};
    if (crowd->results) crowd->results[index].move.overlap = true;
}

/* A pair can end in overlap only if it began its moves too near, or if one went past its fence.
 * That is known once both have moved. */
static void report_overlap_of(Crowd *crowd, uint32_t index) {
    const Figure *figure = &crowd->figures[index];
    for (uint32_t link = figure->overlaps || figure->breached ? figure->first_fence : 0; link;) {
        const Fence *fence = &crowd->fences[link - 1];
        const Figure *other = &crowd->figures[fence->other];
        link = fence->next;
        if ((fence->share >= 0 && !figure->breached) || !am_figures_overlap(figure, other))
            continue;
        mark_overlap(crowd, index);
        if (fence->share >= 0 && gives_way_to(other, figure)) mark_overlap(crowd, fence->other);
    }
}

amble_status am_crowd_part(Crowd *crowd) {
    list_figures(crowd);
    TRY(part_carries(crowd));
    list_figures(crowd);
    TRY(part_moves(crowd));
    for (uint32_t i = 0; crowd->fence_count && i < crowd->count; i++) {
        if (crowd->outcomes[i].solid) report_overlap_of(crowd, i);
    }
    return AMBLE_OK;
}
