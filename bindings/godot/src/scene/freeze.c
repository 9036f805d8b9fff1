/* A script's move runs inside a call of Amble's, which takes no edit then and has pointers to parts
 * and characters. If it removes nodes, what stood for them goes only after that call. */
#include "scene/space.h"

typedef struct Chore {
    void (*run)(void *data);
    void *data;
} Chore;

bool scene_is_frozen;
static Chore *chores;

void when_thawed(void (*run)(void *data), void *data) {
    if (scene_is_frozen) {
        arrput(chores, ((Chore){run, data}));
    } else {
        run(data);
    }
}

void scene_thaw(void) {
    if (!scene_is_frozen) return;
    scene_is_frozen = false;
    Chore *due = chores;
    chores = NULL;
    FOR_EACH (chore, due) chore->run(chore->data);
    arrfree(due);
    spaces_prune();
}
