/* The level from above, as SVG. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "explore/output.h"
#include "explore/sheet.h"

enum {
    MAP_SIDE = 1000 /* the longer side of the level, in pixels */,
    MARGIN = 50,
    MOST_WALLS = 60000
};

/* Where floors lie over each other, the later paint wins. */
enum { BLANK, MISSED, LOWEST, HIGHEST = LOWEST + 7, TRAPPED, PAINTS };

static const char *const COLOURS[PAINTS] = {"none",    "#dcdcd7", "#5b93b8", "#60a5b9",
                                            "#6cb6b4", "#81c4ab", "#9dd0a3", "#bcdba0",
                                            "#dae4a6", "#f2edb6", "#f59e0b"};
static bool is_shown(const Sheet *sheet, const Spot *spot) {
    return spot->found_as || atlas_is_missed(sheet->atlas, spot);
}

static void frame_view(Sheet *sheet) {
    amble_aabb reached = NO_BOUNDS;
    amble_aabb view = NO_BOUNDS;
    for (size_t i = 0; i < sheet->atlas->spots.count; i++) {
        const Spot *spot = &sheet->atlas->spots.items[i];
        if (spot->found_as) reached = grown_to(reached, to_map(sheet->site, spot->position));
        if (is_shown(sheet, spot)) view = grown_to(view, to_map(sheet->site, spot->position));
    }
    double edge = 3 * sheet->atlas->width;
    sheet->view = (amble_aabb){{view.min.x - edge, reached.min.y, view.min.z - edge},
                               {view.max.x + edge, reached.max.y, view.max.z + edge}};
    amble_vec3 size = size_of(sheet->view);
    sheet->zoom = MAP_SIDE / fmax(size.x, size.z);
    sheet->left = (PAGE_WIDTH - size.x * sheet->zoom) / 2;
    sheet->bottom = page_y(sheet, sheet->view.max.z);
}

static int paint_of(const Sheet *sheet, const Spot *spot) {
    if (!spot->found_as) return MISSED;
    if (search_is_trap(sheet->findings->search, spot->region)) return TRAPPED;
    double range = fmax(size_of(sheet->view).y, sheet->site->brief->settings.height);
    double share = (to_map(sheet->site, spot->position).y - sheet->view.min.y) / range;
    return LOWEST + (int)lround(share * (HIGHEST - LOWEST));
}

static void draw_runs(FILE *stream, const uint8_t *paints, size_t columns, size_t rows, int paint) {
    fprintf(stream, "<path fill=\"%s\" d=\"", COLOURS[paint]);
    for (size_t row = 0; row < rows; row++, paints += columns) {
        for (size_t column = 0; column < columns; column++) {
            size_t start = column;
            while (column < columns && paints[column] == paint) column++;
            size_t run = column - start;
            if (run) fprintf(stream, "M%zu %zuh%zuv1h-%zuz", start, row, run, run);
        }
    }
    fputs("\"/>\n", stream);
}

/* The tiles line up with the atlas's spots, several to a tile where they are under a pixel. */
static bool draw_floors(const Sheet *sheet) {
    const Atlas *atlas = sheet->atlas;
    double tile = atlas->width * ceil(1 / (atlas->width * sheet->zoom));
    amble_vec3 corner = grid_corner(sheet->site, sheet->view.min, atlas->width);
    size_t columns = (size_t)((sheet->view.max.x - corner.x) / tile) + 1;
    size_t rows = (size_t)((sheet->view.max.z - corner.z) / tile) + 1;
    uint8_t *paints = calloc(columns, rows);
    if (!paints) return false;
    for (size_t i = 0; i < atlas->spots.count; i++) {
        const Spot *spot = &atlas->spots.items[i];
        if (!is_shown(sheet, spot)) continue;
        amble_vec3 offset = minus(to_map(sheet->site, spot->position), corner);
        uint8_t *paint = &paints[(size_t)(offset.z / tile) * columns + (size_t)(offset.x / tile)];
        int wanted = paint_of(sheet, spot);
        if (wanted > *paint) *paint = (uint8_t)wanted;
    }
    fprintf(sheet->stream,
            "<g shape-rendering=\"crispEdges\" transform=\"translate(%.2f %.2f) scale(%.5f)\">\n",
            page_x(sheet, corner.x), page_y(sheet, corner.z), tile * sheet->zoom);
    for (int paint = MISSED; paint < PAINTS; paint++)
        draw_runs(sheet->stream, paints, columns, rows, paint);
    fputs("</g>\n", sheet->stream);
    free(paints);
    return true;
}

/* A wall's line on the page, as four 16-bit pixel coordinates; 0 if it is not to be drawn. */
static uint64_t wall_line(const Sheet *sheet, const Facet *facet) {
    const amble_settings *body = &sheet->site->brief->settings;
    amble_aabb box = facet->box;
    if (facet->area == 0 || fabs(facet->normal.y) > 0.2 || size_of(box).y <= body->step_height ||
        box.max.y < sheet->view.min.y || box.min.y > sheet->view.max.y + body->height) {
        return 0;
    }
    bool rising = facet->normal.x * facet->normal.z < 0;
    double ends[4] = {page_x(sheet, box.min.x), page_y(sheet, rising ? box.min.z : box.max.z),
                      page_x(sheet, box.max.x), page_y(sheet, rising ? box.max.z : box.min.z)};
    uint64_t line = 0;
    for (int i = 0; i < 4; i++) {
        if (fabs(ends[i]) > INT16_MAX) return 0;
        line |= (uint64_t)(uint16_t)lround(ends[i]) << 16 * i;
    }
    return line >> 32 == (line & UINT32_MAX) ? 0 : line;
}

static bool draw_walls(const Sheet *sheet) {
    IndexMap drawn = {0};
    bool going = true;
    fprintf(sheet->stream,
            "<clipPath id=\"view\"><rect y=\"%d\" width=\"%d\" height=\"%.0f\"/></clipPath>\n"
            "<path clip-path=\"url(#view)\" fill=\"none\" stroke=\"#26303a\" "
            "stroke-opacity=\"0.7\" d=\"",
            MAP_TOP, PAGE_WIDTH, sheet->bottom - MAP_TOP);
    for (size_t i = 0; going && i < sheet->site->mesh.triangles.count && drawn.count < MOST_WALLS;
         i++) {
        Facet facet = site_facet(sheet->site, i);
        uint64_t line = wall_line(sheet, &facet);
        if (!line || index_map_find(&drawn, line) != NOWHERE) continue;
        going = index_map_add(&drawn, line, 0);
        fprintf(sheet->stream, "M%d %dL%d %d", (int16_t)line, (int16_t)(line >> 16),
                (int16_t)(line >> 32), (int16_t)(line >> 48));
    }
    fputs("\"/>\n", sheet->stream);
    free(drawn.slots);
    return going;
}

/* Bytes that are not UTF-8 would make the whole picture unreadable. */
static void draw_text(FILE *stream, const char *text) {
    json_t *valid = json_string(text);
    for (; *text; text++) {
        if (strncmp(text, "\xEF\xBF", 2) == 0 && (text[2] == '\xBE' || text[2] == '\xBF')) {
            text += 2; /* the two characters of UTF-8 that XML forbids */
        } else if (strchr("<>&", *text)) {
            fprintf(stream, "&#%d;", *text);
        } else {
            fputc(is_control(*text) || (!valid && *text & 0x80) ? '?' : *text, stream);
        }
    }
    json_decref(valid);
}

static void draw_key(FILE *stream, int x, int first_paint, int last_paint, const char *colour) {
    for (int paint = first_paint; paint <= last_paint; paint++, x += 12) {
        fprintf(stream, "<rect x=\"%d\" y=\"92\" width=\"12\" height=\"14\" fill=\"%s\"/>\n", x,
                colour ? colour : COLOURS[paint]);
    }
    fprintf(stream, "<text x=\"%d\" y=\"104\">", x + 6);
}

static void draw_heading(const Sheet *sheet) {
    FILE *stream = sheet->stream;
    const Findings *findings = sheet->findings;
    const char *slash = strrchr(sheet->site->brief->level, '/');
    fprintf(stream, "<text x=\"%d\" y=\"44\" font-size=\"24\" font-weight=\"bold\">", MARGIN);
    draw_text(stream, slash ? slash + 1 : sheet->site->brief->level);
    size_t falls = findings->counts[FINDING_FALL];
    size_t traps = findings->counts[FINDING_TRAP];
    fprintf(stream,
            "</text>\n<text x=\"%d\" y=\"70\">%.0f%% of the floor reached, %zu place%s to fall out "
            "of the world, %zu trap%s</text>\n",
            MARGIN, 100 * reached_share(findings), falls, plural(falls), traps, plural(traps));
    draw_key(stream, MARGIN, LOWEST, HIGHEST, NULL);
    const Brief *brief = sheet->site->brief;
    double to_axis = (brief->up.x + brief->up.y + brief->up.z) / brief->scale;
    fprintf(stream, "reached, at %c from %.1f to %.1f</text>\n", axis_letter(brief->up),
            tidy(sheet->view.min.y * to_axis), tidy(sheet->view.max.y * to_axis));
    draw_key(stream, MARGIN + 350, MISSED, MISSED, NULL);
    fputs("not reached</text>\n", stream);
    draw_key(stream, MARGIN + 475, TRAPPED, TRAPPED, NULL);
    fputs("no way out</text>\n", stream);
    draw_key(stream, MARGIN + 595, BLANK, BLANK, MARK_COLOURS[FINDING_FALL]);
    fputs("last ground before a fall</text>\n", stream);
    draw_key(stream, MARGIN + 815, BLANK, BLANK, ROUTE_COLOUR);
    fputs("route from the start</text>\n", stream);
}

static double round_step(double least) {
    double step = pow(10, floor(log10(least)));
    return step * (step >= least ? 1 : 2 * step >= least ? 2 : 5 * step >= least ? 5 : 10);
}

/* Grid lines at round coordinates of the level file. */
static void draw_grid(const Sheet *sheet, bool across) {
    amble_vec3 axis = across ? sheet->site->right : sheet->site->down;
    double scale = sheet->site->brief->scale;
    double sign = axis.x + axis.y + axis.z;
    double step = round_step(MAP_SIDE / 10.0 / sheet->zoom / scale);
    double low = (across ? sheet->view.min.x : sheet->view.min.z) / scale;
    double high = (across ? sheet->view.max.x : sheet->view.max.z) / scale;
    for (int64_t line = (int64_t)ceil(low / step); (double)line * step <= high; line++) {
        double at = (double)line * step;
        double x = across ? page_x(sheet, at * scale) : sheet->left;
        double y = across ? sheet->bottom : page_y(sheet, at * scale);
        fprintf(sheet->stream,
                "<path d=\"M%.1f %.1f%c%.1f\" stroke=\"black\" stroke-opacity=\"0.1\"/><text "
                "x=\"%.1f\" y=\"%.1f\" font-size=\"11\" fill=\"#667\" text-anchor=\"%s\">%c "
                "%.10g</text>\n",
                x, y, across ? 'V' : 'H', across ? MAP_TOP : PAGE_WIDTH - sheet->left,
                across ? x : x - 4, y + (across ? 16 : 4), across ? "middle" : "end",
                axis_letter(axis), line ? at * sign : 0);
    }
}

bool findings_write_map(const Findings *findings, Problem *problem) {
    const Atlas *atlas = &findings->search->atlas;
    Output output;
    if (!output_open(&output, atlas->site->brief, "map.svg", problem)) return false;
    Sheet sheet = {
        .findings = findings, .atlas = atlas, .site = atlas->site, .stream = output.stream};
    frame_view(&sheet);
    int height = (int)sheet.bottom + MARGIN;
    fprintf(output.stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"14\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            PAGE_WIDTH, height, PAGE_WIDTH, height);
    draw_heading(&sheet);
    if (!draw_floors(&sheet) || !draw_walls(&sheet)) problem_no_memory(problem);
    draw_grid(&sheet, true);
    draw_grid(&sheet, false);
    draw_findings(&sheet);
    fputs("</svg>\n", output.stream);
    return output_close(&output, problem) && !problem->found;
}
