/* What a GridMap and a TileMapLayer share. Neither signals a change to a cell, so the cells round
 * each character are compared with what was last read of them. */
#ifndef AMBLE_GODOT_GRID_H
#define AMBLE_GODOT_GRID_H

#include "scene/body.h"

/* Laid out as Vector3i, and so as Vector2i. */
typedef struct Cell {
    int32_t x, y, z;
} Cell;

typedef struct GridKind {
    Method *map_to_local, *local_to_map;
    /* A number for what is in a cell; 0 if it is empty. */
    uint64_t (*content)(Object node, Cell cell);
    /* The parts of a cell, about its centre, each with a use of its shape. */
    PartDef *(*read_content)(Body *body, Cell cell);
} GridKind;

struct Grid {
    const GridKind *kind;
    Listener library; /* the MeshLibrary or TileSet */
    int overhang;     /* how many cells beyond its own a part may reach; -1 if there are no parts */
    amble_aabb used;  /* holds the indices of every cell that has been filled */
    struct {
        uint64_t key, value; /* a cell, and its content */
    } * cells;
    struct {
        uint64_t key; /* a content */
        PartDef *value;
    } * contents;
};

void grid_read(Body *body, const GridKind *kind, Variant library, int overhang);
void grid_destroy(Body *body);
/* Catches up with the cells in a box of the world. A thorough check also takes those that only
 * reach into it, and looks far from where the grid had any. */
void grid_check(Body *body, amble_aabb box, bool thorough);

#endif
