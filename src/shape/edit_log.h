/* The boxes of the latest edits to some geometry, so that an edit disturbs only the caches near it.
 */
#ifndef AM_SHAPE_EDIT_LOG_H
#define AM_SHAPE_EDIT_LOG_H

#include "math/vec.h"

/* Reading more entries than this would cost about as much as gathering again. */
enum { EDIT_LOG_LENGTH = 256 };

typedef struct Edit {
    uint64_t revision;
    Aabb box;
} Edit;

typedef struct EditLog {
    uint64_t count;
    Edit ring[EDIT_LOG_LENGTH];
} EditLog;

static inline void edit_log_add(EditLog *log, uint64_t revision, Aabb box) {
    log->ring[log->count++ % EDIT_LOG_LENGTH] = (Edit){revision, box};
}

/* Whether an edit after `revision` may have touched the box. */
static inline bool edit_log_touches(const EditLog *log, uint64_t revision, Aabb box) {
    for (uint64_t age = 1; age <= log->count; age++) {
        if (age > EDIT_LOG_LENGTH) return true;
        const Edit *edit = &log->ring[(log->count - age) % EDIT_LOG_LENGTH];
        if (edit->revision <= revision) return false;
        if (aabb_overlaps(edit->box, box)) return true;
    }
    return false;
}

#endif
