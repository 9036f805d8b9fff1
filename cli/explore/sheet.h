/* The page that a map is drawn on. */
#ifndef CLI_EXPLORE_SHEET_H
#define CLI_EXPLORE_SHEET_H

#include "explore/findings.h"

enum {
    PAGE_WIDTH = 1100,
    MAP_TOP = 130,
    MOST_MARKS = 40, /* of each kind, and of starts */
    MOST_LABELS = (FINDING_KINDS + 2) * MOST_MARKS
};

static const char ROUTE_COLOUR[] = "#7b1fa2";
static const char *const MARK_COLOURS[FINDING_KINDS] = {"#d11a2a", "#9a5200"};

typedef struct Label {
    double x, y, width; /* on the page, from the top left corner */
} Label;

typedef struct Sheet {
    const Findings *findings;
    const Atlas *atlas;
    const Site *site;
    FILE *stream;
    amble_aabb view;     /* on the map; its y spans the floor that was reached */
    double zoom;         /* pixels to a unit */
    double left, bottom; /* of the view, on the page */
    Label labels[MOST_LABELS];
    size_t label_count;
} Sheet;

static inline double page_x(const Sheet *sheet, double x) {
    return sheet->left + (x - sheet->view.min.x) * sheet->zoom;
}

static inline double page_y(const Sheet *sheet, double z) {
    return MAP_TOP + (z - sheet->view.min.z) * sheet->zoom;
}

/* The starts, the findings and their routes, with labels that do not overlap. */
void draw_findings(Sheet *sheet);

#endif
