/* The filter that a character keeps. */
#include "character/character.h"

static const amble_filter DEFAULT_FILTER = {.size = sizeof(amble_filter), .mask = UINT64_MAX};

static bool is_default_filter(const amble_filter *filter) {
    return filter->mask == UINT64_MAX && !filter->sensors && !filter->characters &&
           !filter->ignore_count && !filter->role_count && !filter->ignore_character.index &&
           !filter->accept && !filter->role_of && !filter->context;
}

/* A copy is one block: the filter, then its two arrays. */
static size_t filter_bytes(const amble_filter *filter) {
    return sizeof *filter + filter->ignore_count * sizeof *filter->ignore +
           filter->role_count * sizeof *filter->roles;
}

const amble_filter *am_filter_keep(const amble_filter *filter, const amble_allocator *allocator) {
    if (is_default_filter(filter)) return &DEFAULT_FILTER;
    amble_filter *copy = am_allocate(allocator, filter_bytes(filter), 1);
    if (!copy) return NULL;
    amble_collider_id *ignore = (amble_collider_id *)(copy + 1);
    amble_material_role *roles = (amble_material_role *)(ignore + filter->ignore_count);
    for (size_t i = 0; i < filter->ignore_count; i++) ignore[i] = filter->ignore[i];
    for (size_t i = 0; i < filter->role_count; i++) roles[i] = filter->roles[i];
    *copy = *filter;
    copy->ignore = filter->ignore_count ? ignore : NULL;
    copy->roles = filter->role_count ? roles : NULL;
    return copy;
}

void am_filter_release(const amble_filter *kept, const amble_allocator *allocator) {
    if (kept && kept != &DEFAULT_FILTER) am_release(allocator, (void *)kept, filter_bytes(kept), 1);
}

bool am_filter_meets(const amble_filter *filter, const Character *other) {
    if (!(filter->mask & other->settings.layer) ||
        AMBLE_SAME_ID(filter->ignore_character, other->id))
        return false;
    amble_owner owner = character_owner(other);
    return !filter->accept || filter->accept(filter->context, &owner);
}
