#include "scene/grid.h"

#include "scene/space.h"
#include "scene/watcher.h"

enum {
    MOST_CHECKED = 8192, /* cells for one move; a longer one goes by what was last read */
    NEAR_USED = 16,      /* cells */
    FARTHEST = 32767     /* Godot keeps a cell's indices in 16 bits */
};

/* Bit 31 stays clear, since with it set stb_ds's hash ignores the upper half. */
static uint64_t part_name(Cell cell, ptrdiff_t index) {
    return (uint64_t)(uint16_t)cell.x << 48 | (uint64_t)(uint16_t)cell.y << 32 |
           (uint64_t)index << 16 | (uint16_t)cell.z;
}

static Vec indices_of(Cell cell) { return (Vec){cell.x, cell.y, cell.z}; }

static void check_cell(Body *body, Cell cell) {
    Grid *grid = body->grid;
    uint64_t name = part_name(cell, 0);
    uint64_t old = hmget(grid->cells, name), content = grid->kind->content(body->holder.node, cell);
    if (content == old) return;
    PartDef *gone = hmget(grid->contents, old);
    for (ptrdiff_t i = 0; i < arrlen(gone); i++) body_drop_part(body, part_name(cell, i));
    if (!content) {
        (void)hmdel(grid->cells, name);
        return;
    }
    hmput(grid->cells, name, content);
    grid->used = box_including(grid->used, indices_of(cell));
    if (hmgeti(grid->contents, content) < 0) {
        PartDef *read = grid->kind->read_content(body, cell);
        hmput(grid->contents, content, read);
    }
    PartDef *defs = hmget(grid->contents, content);
    Vec centre =
        ask_vector(body->holder.dimension, grid->kind->map_to_local, body->holder.node, &cell);
    for (ptrdiff_t i = 0; i < arrlen(defs); i++) {
        PartDef def = defs[i];
        def.local.origin = add(def.local.origin, centre);
        body_put_part(body, part_name(cell, i), &def);
    }
}

void grid_read(Body *body, const GridKind *kind, Variant library, int overhang) {
    grid_destroy(body);
    body->grid = allocate(sizeof *body->grid);
    *body->grid = (Grid){.kind = kind, .overhang = overhang, .used = EMPTY_BOX};
    listen_to(&body->grid->library, library);
    if (overhang < 0) return;
    hmput(body->space->grids, body->id, body);
    watch(body->holder.node, body->id);

    Scope scope = {0};
    Variant cells = CALL(&scope, from_node(body->holder.node), "get_used_cells");
    for (int64_t i = 0, count = gd_size(cells); i < count; i++) {
        Vec at = to_vector(gd_item(&scope, cells, i));
        check_cell(body, (Cell){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z});
    }
    scope_close(&scope);
}

void grid_destroy(Body *body) {
    Grid *grid = body->grid;
    if (!grid) return;
    for (ptrdiff_t i = 0; i < hmlen(grid->contents); i++) {
        FOR_EACH (def, grid->contents[i].value) shape_release(body->space, def->shape);
        arrfree(grid->contents[i].value);
    }
    (void)hmdel(body->space->grids, body->id);
    hmfree(grid->contents);
    hmfree(grid->cells);
    listen_to(&grid->library, NIL);
    free(grid);
    body->grid = NULL;
}

/* The indices of the cells that a box touches. Rows of tiles may be slanted, so each corner counts
 * in plan. */
static amble_aabb cells_in(const Body *body, amble_aabb box) {
    Affine to_local = inverse(&body->traits.transform);
    box = box_around(map_point(&to_local, box_centre(box)), map_extents(&to_local, box_half(box)));
    const Vec corners[] = {box.min, box.max, {box.min.x, box.max.y, 0}, {box.max.x, box.min.y, 0}};
    amble_aabb range = EMPTY_BOX;
    for (int i = 0; i < (body->holder.dimension == IN_3D ? 2 : 4); i++) {
        float point[3];
        write_vector(IN_3D, corners[i], point);
        Cell cell = ASK(Cell, body->grid->kind->local_to_map, body->holder.node, point);
        range = box_including(range, indices_of(cell));
    }
    return range;
}

void grid_check(Body *body, amble_aabb box, bool thorough) {
    const Grid *grid = body->grid;
    if (body->stale || !isnormal(determinant(&body->traits.transform))) return;
    amble_aabb range = cells_in(body, box);
    Vec centre = box_centre(range), half = box_half(range);
    if (thorough) {
        double more = grid->overhang;
        half = add(half, (Vec){more, more, body->holder.dimension == IN_3D ? more : 0});
    } else if (hmlen(grid->cells) > 0) {
        Vec near = add(add(box_half(grid->used), half), (Vec){NEAR_USED, NEAR_USED, NEAR_USED});
        if (!box_holds(box_around(box_centre(grid->used), near), centre)) return;
    }
    range = box_around(centre, half);
    amble_aabb all = box_around(ZERO, (Vec){FARTHEST, FARTHEST, FARTHEST});
    if (!box_holds(all, range.min) || !box_holds(all, range.max)) return;
    if ((2 * half.x + 1) * (2 * half.y + 1) * (2 * half.z + 1) > MOST_CHECKED) return;

    Cell cell;
    for (cell.x = (int32_t)range.min.x; cell.x <= range.max.x; cell.x++) {
        for (cell.y = (int32_t)range.min.y; cell.y <= range.max.y; cell.y++) {
            for (cell.z = (int32_t)range.min.z; cell.z <= range.max.z; cell.z++)
                check_cell(body, cell);
        }
    }
}
