/* `ghost`: what the body is deep in is not there for it, until it is out. */
#include "mover/stages.h"

void am_ghost(Mover *mover) {
    const Profile *profile = mover->profile;
    double skin = profile->settings.skin;
    OwnerList *ghosts = &mover->character->hidden;
    Probe deep = mover_probe(mover, overlap_reach(mover) - skin);
    ghosts->count = 0;
    am_view_owners(&mover->view, &deep, ghosts);
    mover->ghosted = ghosts->count > 0;
    if (mover->ghosted) am_view_select(&mover->view, (Selection){.hidden = ghosts});
    am_push_clear(mover, 8 * skin + profile->tolerance.height, UINT32_MAX, ENDLESS);
}
