/* STL, as text or binary. Its normals are not used, so they may be anything. */
#include <ctype.h>

#include "level/scan.h"

enum { HEADER_BYTES = 84, FACET_BYTES = 50, POINT_BYTES = 12 };

/* Passes the next word, on any line, if it is that one. */
static bool take(const char **at, const char *word) {
    scan_past_blank_lines(at);
    const char *after = *at;
    bool found = which(scan_word(&after), word) == 0;
    if (found) *at = after;
    return found;
}

static bool read_facet(Import *import, const char **at) {
    for (int words = 0; !take(at, "outer"); words++) {
        if (words > 3 || !scan_word(at).length) return false;
    }
    if (!take(at, "loop")) return false;
    while (take(at, "vertex")) {
        double xyz[3];
        for (int i = 0; i < 3; i++) {
            scan_past_blank_lines(at);
            if (!read_number(scan_word(at), &xyz[i], import->problem)) return false;
        }
        if (!import_corner_at(import, (amble_vec3){xyz[0], xyz[1], xyz[2]})) return false;
    }
    return take(at, "endloop") && import_face(import, false) && take(at, "endfacet");
}

static bool read_text(Import *import) {
    if (!bytes_decode_text(&import->bytes, import->problem)) return false;
    for (char *at = import->bytes.data; *at; at++) *at = (char)tolower((unsigned char)*at);
    const char *at = import->bytes.data;
    for (bool sound = true; sound && take(&at, "solid");) {
        scan_past_line(&at);
        while (sound && take(&at, "facet")) sound = read_facet(import, &at);
        sound = sound && take(&at, "endsolid");
        if (!sound) break;
        scan_past_line(&at);
        scan_past_blank_lines(&at);
        if (!*at) return true;
    }
    problem_set(import->problem, *at ? "not what an STL file has here" : "the file is cut off");
    return locate_line(import, at);
}

static bool read_binary(Import *import, size_t facets) {
    if (!import_allows(import, (double)facets)) return false;
    for (size_t i = 0; i < 3 * facets; i++) {
        const char *at =
            import->bytes.data + HEADER_BYTES + i / 3 * FACET_BYTES + (1 + i % 3) * POINT_BYTES;
        amble_vec3 point = {bytes_value(at, FLOAT32, false), bytes_value(at + 4, FLOAT32, false),
                            bytes_value(at + 8, FLOAT32, false)};
        if (!import_corner_at(import, point) || (i % 3 == 2 && !import_face(import, false)))
            return false;
    }
    return true;
}

bool stl_read(Import *import) {
    const Bytes *bytes = &import->bytes;
    uint64_t facets = bytes->size < HEADER_BYTES ? 0 : bytes_number(bytes->data + 80, 4, false);
    uint64_t size = HEADER_BYTES + FACET_BYTES * facets;
    /* Some writers pad the end. */
    if (size <= bytes->size && bytes->size - size < FACET_BYTES) return read_binary(import, facets);
    /* A binary file may begin with "solid" too, but has a zero byte in its count. */
    if (bytes_are_utf16(bytes) || strlen(bytes->data) + 1 >= bytes->size) return read_text(import);
    return problem_set(import->problem,
                       "the file is cut off or damaged: it claims %llu triangles, "
                       "which take %llu bytes, and has %zu",
                       (unsigned long long)facets, (unsigned long long)size, bytes->size);
}
