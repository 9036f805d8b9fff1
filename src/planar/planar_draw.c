/* Debug drawing in 2D: the 3D wireframes, seen along Z. */
#include <amble/draw.h>

#include "planar/embed.h"
#include "planar/rect_kit.h"

static void draw_flat_line(void *context, Vec3 from, Vec3 to, uint32_t colour) {
    const amble2_draw *draw = context;
    if (from.x != to.x || from.y != to.y)
        draw->line(draw->context, flatten(from), flatten(to), colour);
}

static void draw_flat_text(void *context, Vec3 at, const char *text) {
    const amble2_draw *draw = context;
    if (draw->text) draw->text(draw->context, flatten(at), text);
}

amble2_draw amble2_draw_defaults(void) {
    return (amble2_draw){.size = sizeof(amble2_draw),
                         .floor_range = amble_draw_defaults().floor_range};
}

static amble_status embed_draw(const amble_world *world, const amble2_draw *draw,
                               amble_draw *embedded) {
    REQUIRE_PLANAR(world);
    REQUIRE_DEF(draw, amble2_draw_defaults);
    REQUIRE(draw->line, "line", "must not be null");
    *embedded = amble_draw_defaults();
    embedded->line = draw_flat_line;
    embedded->text = draw_flat_text;
    embedded->context = (void *)draw;
    embedded->floor_range = draw->floor_range;
    return AMBLE_OK;
}

amble_status amble2_draw_world(const amble_world *world, amble2_rect rect,
                               const amble2_draw *draw) {
    amble_draw embedded;
    TRY(embed_draw(world, draw, &embedded));
    REQUIRE_RECT(rect, "rect");
    double depth = max_of(rect.size.x, rect.size.y) / 2; /* endless lines are cut from this box */
    return amble_draw_world(world, embed_rect(rect, -depth, depth), &embedded);
}

amble_status amble2_draw_character(const amble_world *world, amble_character_id character,
                                   const amble2_draw *draw) {
    amble_draw embedded;
    TRY(embed_draw(world, draw, &embedded));
    return amble_draw_character(world, character, &embedded);
}
