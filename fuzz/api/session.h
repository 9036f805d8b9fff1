/* A fuzzer's bytes as a sequence of API calls. Most values are ordinary, so that the calls go deep;
 * a few are extreme or bad. */
#ifndef FUZZ_API_SESSION_H
#define FUZZ_API_SESSION_H

#include <amble/amble.h>

enum { KEPT_IDS = 4, MOST_SAVED = 8192 };

typedef struct Session {
    const uint8_t *bytes;
    size_t left;
    amble_world *world;
    size_t held, until_refusal; /* bytes allocated; allocations until one is refused, or 0 */

    /* Each may be null or stale. */
    amble_shape_id shapes[KEPT_IDS];
    amble_collider_id colliders[KEPT_IDS];
    amble_character_id characters[KEPT_IDS];

    amble_material_role role;
    amble_source_body body; /* what sources hand over */
    amble_source_convex convex;
    amble_vec3 corners[4];
    uint8_t saved[MOST_SAVED];
    size_t saved_size;
} Session;

/* Each makes one call that may change the world, and returns its status. */
typedef amble_status Action(Session *session);
Action make_shape, edit_voxels, add_collider, edit_collider, add_source;
Action add_character, edit_character, move_character, move_crowd, save_or_restore, ask;
Action edit_moves, smooth;
Action make_shape_2d, edit_2d, move_2d, ask_2d;

/* Stops the fuzzer with a finding unless the condition holds. */
#define EXPECT(condition) ((condition) ? (void)0 : report(#condition, __FILE__, __LINE__))
_Noreturn void report(const char *what, const char *file, int line);

/* Past the end of the bytes, these draw from zeros. Clang evaluates arguments in order. */
unsigned draw(Session *session, unsigned choices);
int draw_enum(Session *session, unsigned count); /* now and then out of range */
double draw_number(Session *session);
double draw_size(Session *session);
double draw_dt(Session *session);
amble_vec3 draw_vector(Session *session);
amble_vec3 draw_sizes(Session *session);
amble_pose draw_pose(Session *session);
amble_aabb draw_box(Session *session);
amble_cell draw_cell(Session *session);
amble_filter draw_filter(Session *session);
amble_settings draw_settings(Session *session);
amble_shape_id *draw_shape(Session *session);
amble_collider_id *draw_collider(Session *session);
amble_character_id *draw_character(Session *session);

#endif
