/* Wavefront OBJ. */
#include "level/scan.h"

/* Statements that add no surface: names, looks, lines, points and curves. */
static const char WITHOUT_SURFACE[] =
    "o g s usemtl mtllib l p mg usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj "
    "vp vc cstype deg bmat step curv curv2 parm trim hole scrv sp end con ctech stech";

typedef enum Statement { VERTEX, NORMAL, TEXTURE_POINT, FACE, OLD_FACE, SURFACE } Statement;
static const char STATEMENTS[] = "v vn vt f fo surf";

/* Blanks out comments, the ends of lines that a backslash continues, and the byte order marks that
 * joining files leaves. */
static void keep_only_statements(char *text) {
    for (char *at = text; (at = strpbrk(at, "#\\\xEF")); at++) {
        const char *after = at + 1 + strspn(at + 1, " \t");
        if (*at == '#' && (at == text || at[-1] != '.')) { /* 1.#IND is no comment */
            memset(at, ' ', strcspn(at, "\r\n"));
        } else if (*at == '\\' && strchr("\r\n", *after)) {
            scan_past_line(&after);
            memset(at, ' ', (size_t)(after - at));
            *at = '\v';
        } else if (starts_with(at, "\xEF\xBB\xBF")) {
            memset(at, ' ', 3);
        }
    }
}

/* Normals and texture points are of no use here, but a broken one may hide a lost line. */
static bool read_point(Import *import, const char **at, Statement statement) {
    static const char *const NAMES[] = {"a vertex has x, y, z and perhaps a weight or a colour",
                                        "a normal has x, y and z", "a texture point has 1 to 3"};
    double xyz[4] = {0};
    size_t count = 0;
    for (Word word = scan_word(at); word.length; word = scan_word(at), count++) {
        if (!read_number(word, &xyz[count < 3 ? count : 3], import->problem)) return false;
    }
    if (count < (statement == TEXTURE_POINT ? 1 : 3) || count > (statement == VERTEX ? 7 : 3) ||
        count == 5) {
        return problem_set(import->problem, "%s, not %zu numbers", NAMES[statement], count);
    }
    return statement != VERTEX || import_vertex(import, (amble_vec3){xyz[0], xyz[1], xyz[2]});
}

/* Negative indices count back from the vertices that have been passed. */
static bool read_corner(Import *import, Word word, size_t passed) {
    char *stop;
    long long index = strtoll(word.start, &stop, 10);
    bool has_index = stop != word.start;
    for (int i = 0; i < 2 && *stop == '/'; i++) stop += 1 + strspn(stop + 1, "+-0123456789");
    if (!has_index || stop != word.start + word.length) {
        return refuse_word(word, "is not a corner: write v, v/vt, v//vn or v/vt/vn",
                           import->problem);
    }
    if (!index)
        return refuse_word(word, "names no vertex: they are counted from 1", import->problem);
    long long known = (long long)(index > 0 ? import->mesh.vertices.count : passed);
    if (index > known || index < -known) {
        return problem_set(import->problem, "vertex %lld is out of range: there are %lld%s", index,
                           known, index > 0 ? "" : " before this line");
    }
    return import_corner(import, (size_t)(index > 0 ? index - 1 : known + index));
}

static bool read_face(Import *import, const char **at, size_t passed) {
    for (Word word = scan_word(at); word.length; word = scan_word(at)) {
        if (!read_corner(import, word, passed)) return false;
    }
    return import_face(import, false);
}

/* Reads either the faces or all the rest. */
static bool read_statements(Import *import, bool faces) {
    size_t passed = 0;
    for (const char *at = import->bytes.data; *at; scan_past_line(&at)) {
        Word keyword = scan_word(&at);
        int statement = which(keyword, STATEMENTS);
        passed += statement == VERTEX;
        if (!keyword.length || faces != (statement == FACE || statement == OLD_FACE)) continue;
        if (faces) {
            read_face(import, &at, passed);
        } else if (statement == SURFACE) {
            refuse_word(keyword, "is a free-form surface: export the level as polygons",
                        import->problem);
        } else if (statement >= 0) {
            read_point(import, &at, (Statement)statement);
        } else if (which(keyword, WITHOUT_SURFACE) < 0) {
            refuse_word(keyword, "is not an OBJ statement", import->problem);
        }
        if (import->problem->found) return locate_line(import, at);
    }
    return true;
}

bool obj_read(Import *import) {
    if (!bytes_decode_text(&import->bytes, import->problem)) return false;
    size_t length = strlen(import->bytes.data);
    if (length < import->bytes.size) {
        problem_set(import->problem, "a zero byte: this is not an OBJ text file");
        return locate_line(import, import->bytes.data + length);
    }
    keep_only_statements(import->bytes.data);
    /* A face may come before its vertices, and cannot be cut up without them. */
    return read_statements(import, false) && read_statements(import, true);
}
