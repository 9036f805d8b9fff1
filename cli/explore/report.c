/* Findings as text and as JSON. Places and sizes are in the level file's own coordinates. */
#include "base/text.h"
#include "explore/findings.h"
#include "explore/output.h"

enum { MOST_PRINTED = 12, MOST_PATCHES = 3 };

/* A patch that is a smaller share of the reached floor than this is not worth a line. */
static const double NOTABLE_PATCH = 0.02;

static double file_area(const Site *site, double area) {
    return area / (site->brief->scale * site->brief->scale);
}

/* A trap's extent is that of the body's axis, so the body's width is added. */
static amble_vec3 file_size(const Site *site, const Finding *finding) {
    double body = finding->kind == FINDING_TRAP ? 2 * site->brief->settings.radius : 0;
    return to_file(site, plus(size_of(finding->extent), (amble_vec3){body, 0, body}));
}

static void print_point(FILE *stream, const Site *site, amble_vec3 position) {
    amble_vec3 point = to_file(site, position);
    fprintf(stream, "%.2f,%.2f,%.2f", tidy(point.x), tidy(point.y), tidy(point.z));
}

static void print_reach(const Findings *findings, FILE *stream) {
    const Search *search = findings->search;
    const Site *site = search->atlas.site;
    size_t characters = site->brief->characters;
    fprintf(stream, "%zu character%s made %zu outings, %.1f hours of play, from ", characters,
            plural(characters), search->outing_count,
            (double)search->ticks / TICKS_A_SECOND / 3600);
    print_point(stream, site, search->starts.items[0]);
    if (search->starts.count > 1) fprintf(stream, " and %zu more", search->starts.count - 1);
    fputs(site->brief->starts.count ? ".\n" : " (choose with --start).\n", stream);
    fprintf(stream, "\nReached: %.0f%% of the floor, about %.0f square units.\n",
            100 * reached_share(findings), file_area(site, findings->reached_area));
    if (search->unfinished)
        fputs("  They were still finding new ground: give more --seconds.\n", stream);
    if (!search->atlas.regions.items[search->atlas.largest_region].has_start) {
        fputs("  Nobody got back to a start from the largest part of it.\n", stream);
    }
    for (size_t i = 0; i < findings->missed.count && i < MOST_PATCHES; i++) {
        const Patch *patch = &findings->missed.items[i];
        if (patch->area < NOTABLE_PATCH * findings->reached_area) break;
        fprintf(stream, "  Not reached: %.0f square units by ", file_area(site, patch->area));
        print_point(stream, site, patch->position);
        fputs("\n", stream);
    }
    if (reached_share(findings) < 0.5 && !search->unfinished) {
        fputs("  Unreached floor is not checked. If players get there, give it a --start too.\n",
              stream);
    }
}

static void print_pass(const Site *site, const char *word, const Pass *pass, FILE *stream) {
    fprintf(stream, "           %s a %s", word, PASS_NAMES[pass->kind]);
    if (pass->kind == PASS_GAP) fprintf(stream, " %.2f wide", length(to_file(site, pass->span)));
    fputs(" at ", stream);
    print_point(stream, site, pass->position);
    fputs("\n", stream);
}

static void print_passes(const Site *site, const Route *route, FILE *stream) {
    for (size_t i = route->pass_count; i-- > 0;)
        print_pass(site, i + 1 == route->pass_count ? "by" : "then", &route->passes[i], stream);
    for (size_t i = 0; i < route->other_count; i++)
        print_pass(site, "or by", &route->other_gaps[i], stream);
}

static void print_finding(const Site *site, const Finding *finding, FILE *stream) {
    amble_vec3 size = file_size(site, finding);
    fprintf(stream, "  %s-%-3zu at ", FINDING_NAMES[finding->kind], finding->number);
    print_point(stream, site, finding->position);
    if (finding->kind == FINDING_TRAP) {
        fprintf(stream, ": %.1f by %.1f; %zu tries found no way out", size.x, size.z,
                finding->outings);
    } else {
        fprintf(stream, ": %zu fell %s", finding->outings,
                finding->jumped ? "by jumping" : "on foot");
        if (finding->outings > 1) fprintf(stream, ", within %.1f by %.1f", size.x, size.z);
    }
    fputs(finding->replays ? "\n" : " (its scene did not reproduce it)\n", stream);
    print_passes(site, &finding->route, stream);
}

void findings_print(const Findings *findings, FILE *stream) {
    static const char *const TITLES[FINDING_KINDS] = {"Falls out of the world", "Traps"};
    const Site *site = findings->search->atlas.site;
    print_reach(findings, stream);
    const Finding *finding = findings->list.items;
    size_t replayed = 0;
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        size_t count = findings->counts[kind];
        fprintf(stream, count ? "\n%s: %zu place%s.\n" : "\n%s: none found.\n", TITLES[kind], count,
                plural(count));
        for (size_t i = 0; i < count; i++, finding++) {
            if (i < MOST_PRINTED) print_finding(site, finding, stream);
            replayed += finding->replays;
        }
        if (count > MOST_PRINTED)
            fprintf(stream, "  and %zu more, in report.json\n", count - MOST_PRINTED);
    }
    fputs("\nWrote map.svg and report.json in ", stream);
    text_print(stream, site->brief->folder);
    fputs(findings->list.count ? ", and a scene for each place.\n" : ".\n", stream);
    if (!findings->list.count) return;
    fprintf(stream, "%zu of %zu were played again with the same result. To see one:\n  amble run ",
            replayed, findings->list.count);
    text_print(stream, site->brief->folder);
    fprintf(stream, "/%s-1.json\n", FINDING_NAMES[findings->list.items[0].kind]);
}

static void write_passes(Output *output, const Site *site, const Pass *passes, size_t count) {
    for (size_t i = count; i-- > 0;) {
        const Pass *pass = &passes[i];
        fprintf(output->stream, "{\"kind\": \"%s\"", PASS_NAMES[pass->kind]);
        output_vector(output, ", \"position\": ", to_file(site, pass->position));
        if (pass->kind == PASS_GAP)
            output_number(output, ", \"width\": ", length(to_file(site, pass->span)));
        fputs(i ? "}, " : "}", output->stream);
    }
}

static void write_route(Output *output, const Site *site, const Route *route) {
    fputs(",\n     \"passes\": [", output->stream);
    write_passes(output, site, route->passes, route->pass_count);
    fputs("],\n     \"other_gaps\": [", output->stream);
    write_passes(output, site, route->other_gaps, route->other_count);
    fputs("],\n     \"route\": [", output->stream);
    for (size_t i = 0; i < route->trail.count; i = route_next_bend(route, site, i)) {
        output_vector(output, i ? ",\n       " : "", to_file(site, route->trail.items[i].position));
    }
    fputs("]", output->stream);
}

static void write_finding(Output *output, const Site *site, const Finding *finding) {
    const char *kind = FINDING_NAMES[finding->kind];
    amble_aabb box = NO_BOUNDS;
    box = grown_to(box, to_file(site, to_world(site, finding->extent.min)));
    box = grown_to(box, to_file(site, to_world(site, finding->extent.max)));
    fprintf(output->stream, "    {\"kind\": \"%s\", \"scene\": \"%s-%zu.json\", \"outings\": %zu",
            kind, kind, finding->number, finding->outings);
    fprintf(output->stream, ", \"needs_jump\": %s, \"replays\": %s",
            finding->jumped ? "true" : "false", finding->replays ? "true" : "false");
    output_vector(output, ",\n     \"position\": ", to_file(site, finding->position));
    output_vector(output, ",\n     \"min\": ", box.min);
    output_vector(output, ",\n     \"max\": ", box.max);
    write_route(output, site, &finding->route);
    fputs("}", output->stream);
}

bool findings_write_report(const Findings *findings, Problem *problem) {
    const Search *search = findings->search;
    const Site *site = search->atlas.site;
    Output output;
    if (!output_open(&output, site->brief, "report.json", problem)) return false;
    output_number(&output, "{\n  \"reached_area\": ", file_area(site, findings->reached_area));
    output_number(&output, ",\n  \"missed_area\": ", file_area(site, findings->missed_area));
    fprintf(output.stream, ",\n  \"unfinished\": %s,\n  \"starts\": [",
            search->unfinished ? "true" : "false");
    for (size_t i = 0; i < search->starts.count; i++) {
        output_vector(&output, i ? ", " : "", to_file(site, search->starts.items[i]));
    }
    fputs("],\n  \"findings\": [", output.stream);
    for (size_t i = 0; i < findings->list.count; i++) {
        fputs(i ? ",\n" : "\n", output.stream);
        write_finding(&output, site, &findings->list.items[i]);
    }
    fputs("\n  ]\n}\n", output.stream);
    return output_close(&output, problem);
}
