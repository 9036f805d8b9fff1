/* A character's body, as its first enabled collision shape gives it. */
#ifndef AMBLE_GODOT_FIGURE_H
#define AMBLE_GODOT_FIGURE_H

#include "scene/geometry.h"
#include "scene/slots.h"

typedef struct Figure {
    bool read;   /* `slots` are good */
    Slot *slots; /* those with a volume */
    int64_t count;
    Slot *chosen; /* null if none is enabled */
    Listener shape;
    bool is_box;
    amble_aabb bounds; /* in the shape's frame */
    Affine local;
    Variant lowered; /* the shape that Godot has in its place during a crouch */
    double share;    /* of the full height, which that has */
} Figure;

/* In the world. */
typedef struct Size {
    bool is_box;
    double radius, height;
    Vec offset; /* from the node's origin to the centre */
} Size;

/* False if there is no enabled shape. */
bool figure_update(Figure *figure, const Holder *holder);
Size figure_size(const Figure *figure, const Affine *node, Dimension dimension, bool top_down);
/* Has Godot's own bodies, areas and rays meet a share of its height. */
void figure_lower(Figure *figure, const Holder *holder, double share);
void figure_free(Figure *figure);

#endif
