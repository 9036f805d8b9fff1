#include "library/drawing.h"

static void add_line(void *context, amble_vec3 from, amble_vec3 to, uint32_t colour) {
    Drawing *drawing = context;
    bool is_3d = drawing->dimension == IN_3D;
    size_t axes = is_3d ? 3 : 2;
    write_vector(drawing->dimension, from, arraddnptr(drawing->points, axes));
    write_vector(drawing->dimension, to, arraddnptr(drawing->points, axes));
    for (int copies = is_3d ? 2 : 1; copies > 0; copies--) {
        for (int shift = 16; shift >= 0; shift -= 8) {
            arrput(drawing->colours, (float)(colour >> shift & 255) / 255);
        }
        arrput(drawing->colours, 1);
    }
}

static void add_label(void *context, amble_vec3 at, const char *text) {
    Drawing *drawing = context;
    Scope *scope = &drawing->arena->scope;
    Variant label = new_value(scope, TYPE(DICTIONARY));
    gd_set(label, "position", from_vector(drawing->dimension, at));
    gd_set(label, "text", from_text(scope, text));
    CALL(scope, drawing->labels, "append", label);
}

static void add_line_2d(void *context, amble2_vec from, amble2_vec to, uint32_t colour) {
    add_line(context, raised(from), raised(to), colour);
}

static void add_label_2d(void *context, amble2_vec at, const char *text) {
    add_label(context, raised(at), text);
}

Drawing *drawing_start(Arena *arena, Dimension dimension) {
    Drawing *drawing = arena->drawing = arena_array(arena, 1, sizeof *drawing);
    *drawing = (Drawing){
        .dimension = dimension, .arena = arena, .labels = new_value(&arena->scope, TYPE(ARRAY))};
    if (dimension == IN_3D) {
        amble_draw *draw = &drawing->draw.in_3d;
        *draw = amble_draw_defaults();
        draw->line = add_line, draw->text = add_label, draw->context = drawing;
    } else {
        amble2_draw *draw = &drawing->draw.in_2d;
        *draw = amble2_draw_defaults();
        draw->line = add_line_2d, draw->text = add_label_2d, draw->context = drawing;
    }
    return drawing;
}

static Variant packed(Scope *scope, const float *floats, const char *conversion) {
    return CALL(scope, from_bytes(scope, floats, arrlenu(floats) * sizeof *floats), conversion);
}

Variant drawing_out(const Drawing *drawing) {
    Scope *scope = &drawing->arena->scope;
    Variant all = new_value(scope, TYPE(DICTIONARY));
    const char *to_vectors = drawing->dimension == IN_3D ? "to_vector3_array" : "to_vector2_array";
    gd_set(all, "points", packed(scope, drawing->points, to_vectors));
    gd_set(all, "colors", packed(scope, drawing->colours, "to_color_array"));
    gd_set(all, "labels", drawing->labels);
    return all;
}

void drawing_release(Drawing *drawing) {
    if (!drawing) return;
    arrfree(drawing->points);
    arrfree(drawing->colours);
}
