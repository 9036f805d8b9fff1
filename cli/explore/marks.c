/* What is marked on the map. */
#include "explore/sheet.h"

enum {
    MOST_ROUTES = 12, /* of each kind */
    LABEL_HEIGHT = 16,
    LABEL_PLACES = 24 /* that are tried before a mark goes without its name */
};

static void draw_dot(const Sheet *sheet, amble_vec3 position, double radius) {
    amble_vec3 point = to_map(sheet->site, position);
    fprintf(sheet->stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"/>\n", page_x(sheet, point.x),
            page_y(sheet, point.z), radius);
}

static bool is_free(const Sheet *sheet, Label label) {
    for (const Label *other = sheet->labels; other < sheet->labels + sheet->label_count; other++) {
        if (fabs(label.y - other->y) <= LABEL_HEIGHT && label.x <= other->x + other->width &&
            other->x <= label.x + label.width) {
            return false;
        }
    }
    return label.x >= 0 && label.x + label.width <= PAGE_WIDTH &&
           label.y >= MAP_TOP - LABEL_HEIGHT - 4 && label.y <= sheet->bottom;
}

/* The nearest free place by a point of the page: right or left of it, then over or under it. */
static bool place_label(const Sheet *sheet, double x, double y, Label *label) {
    for (int i = 0; i < LABEL_PLACES; i++) {
        int row = i / 4;
        double away = 3 + row * (LABEL_HEIGHT + 2);
        label->x = i & 1 ? x - 6 - label->width : x + 6;
        label->y = i & 2 ? y + away : y - away - LABEL_HEIGHT;
        if (is_free(sheet, *label)) return true;
    }
    return false;
}

/* A fall off a backdrop is marked where its direction leaves the map. */
static amble_vec3 kept_in_view(const Sheet *sheet, amble_vec3 point) {
    amble_vec3 half = times(size_of(sheet->view), 0.5);
    amble_vec3 middle = plus(sheet->view.min, half);
    amble_vec3 offset = minus(point, middle);
    return plus(middle,
                times(offset, 1 / fmax(1, fmax(fabs(offset.x) / half.x, fabs(offset.z) / half.z))));
}

static void draw_label(Sheet *sheet, amble_vec3 position, const char *colour, const char *text) {
    amble_vec3 point = kept_in_view(sheet, to_map(sheet->site, position));
    double x = page_x(sheet, point.x);
    double y = page_y(sheet, point.z);
    fprintf(sheet->stream, "<g fill=\"%s\"><title>%s</title>", colour, text);
    Label label = {.width = 7.2 * (double)strlen(text) + 8};
    if (sheet->label_count < MOST_LABELS && place_label(sheet, x, y, &label)) {
        sheet->labels[sheet->label_count++] = label;
        fprintf(sheet->stream,
                "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/><rect x=\"%.1f\" y=\"%.1f\" "
                "width=\"%.1f\" height=\"%d\" rx=\"3\"/><text x=\"%.1f\" y=\"%.1f\" "
                "text-anchor=\"middle\" font-size=\"12\" fill=\"white\">%s</text>",
                x, y, label.x > x ? label.x : label.x + label.width, label.y + LABEL_HEIGHT / 2.0,
                colour, label.x, label.y, label.width, LABEL_HEIGHT, label.x + label.width / 2,
                label.y + 12, text);
    }
    fprintf(sheet->stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"5\" stroke=\"white\"/></g>\n", x,
            y);
}

static void draw_route(const Sheet *sheet, const Route *route) {
    fprintf(sheet->stream,
            "<polyline clip-path=\"url(#view)\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\" "
            "stroke-opacity=\"0.7\" stroke-linejoin=\"round\" points=\"",
            ROUTE_COLOUR);
    for (size_t i = 0; i < route->trail.count; i = route_next_bend(route, sheet->site, i)) {
        amble_vec3 point = to_map(sheet->site, route->trail.items[i].position);
        fprintf(sheet->stream, "%.1f,%.1f ", page_x(sheet, point.x), page_y(sheet, point.z));
    }
    fputs("\"/>\n", sheet->stream);
}

static void draw_pass(Sheet *sheet, const Pass *pass) {
    char name[40];
    snprintf(name, sizeof name, pass->kind == PASS_GAP ? "%s, %.3g wide" : "%s",
             PASS_NAMES[pass->kind], length(to_file(sheet->site, pass->span)));
    draw_label(sheet, pass->position, ROUTE_COLOUR, name);
}

/* Many routes may share a pass, and it is named once. */
static void draw_last_pass(Sheet *sheet, const Finding *finding) {
    const Pass *pass = finding->route.passes;
    if (!finding->route.pass_count) return;
    for (const Finding *other = sheet->findings->list.items; other < finding; other++) {
        const Pass *drawn = other->route.passes;
        if (other->route.pass_count && other->number <= MOST_ROUTES && drawn->kind == pass->kind &&
            length(minus(drawn->position, pass->position)) < sheet->site->brief->settings.height)
            return;
    }
    draw_pass(sheet, pass);
}

void draw_findings(Sheet *sheet) {
    const Search *search = sheet->findings->search;
    fprintf(sheet->stream, "<g fill=\"%s\">\n", MARK_COLOURS[FINDING_FALL]);
    for (size_t i = 0; i < search->brinks.count; i++)
        draw_dot(sheet, search->brinks.items[i].point, 2.5);
    fputs("</g>\n", sheet->stream);
    const Finding *list = sheet->findings->list.items;
    for (size_t i = 0; i < sheet->findings->list.count; i++) {
        if (list[i].number <= MOST_ROUTES) draw_route(sheet, &list[i].route);
    }
    for (size_t i = 0; i < search->starts.count && i < MOST_MARKS; i++)
        draw_label(sheet, search->starts.items[i], "#1d3fa8", "start");
    for (size_t i = 0; i < sheet->findings->list.count; i++) {
        const Finding *finding = &list[i];
        if (finding->number > MOST_MARKS) continue;
        char name[40];
        snprintf(name, sizeof name, "%s-%zu", FINDING_NAMES[finding->kind], finding->number);
        draw_label(sheet, finding->position, MARK_COLOURS[finding->kind], name);
        if (finding->number <= MOST_ROUTES) draw_last_pass(sheet, finding);
        for (size_t k = 0; k < finding->route.other_count; k++)
            draw_pass(sheet, &finding->route.other_gaps[k]);
    }
}
