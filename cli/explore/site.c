#include "explore/site.h"

#include "base/file.h"

/* In body heights. A level outside this range is likelier to be in another unit than meant. */
static const double SMALLEST_LEVEL = 2;
static const double LARGEST_LEVEL = 500;
static const double LARGEST_COARSE_LEVEL = 150;
static const double COARSE_TRIANGLE = 15;

static bool check(amble_status status, Problem *problem) {
    return !status || problem_set(problem, "%s", status->message);
}

static void cover(Site *site, amble_vec3 file_point) {
    site->bounds = grown_to(site->bounds, to_map(site, times(file_point, site->brief->scale)));
}

static bool load_mesh(Site *site, amble_collider_def *collider, Problem *problem) {
    LevelMesh *mesh = &site->mesh;
    if (!level_read_mesh(site->brief->level, &USUAL_LIMITS, mesh, problem)) return false;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        for (int k = 0; k < 3; k++)
            cover(site, mesh->vertices.items[mesh->triangles.items[i].corners[k]]);
    }
    amble_mesh_def def = level_mesh_def(mesh);
    collider->scale = times(collider->scale, site->brief->scale);
    return check(amble_shape_mesh(site->world, &def, &collider->shape), problem);
}

static bool add_open_top(Site *site, amble_shape_id grid, amble_cell cell, Import *tops) {
    amble_vec3 up = site->brief->up;
    amble_cell above = {cell.x + (int)up.x, cell.y + (int)up.y, cell.z + (int)up.z};
    uint16_t material = 0;
    amble_voxels_get(site->world, grid, above, &material);
    if (material) return true;
    amble_vec3 centre = {cell.x + 0.5, cell.y + 0.5, cell.z + 0.5};
    for (int i = 0; i < 4; i++) {
        amble_vec3 offset = {i < 2 ? -0.5 : 0.5, 0.5, i == 1 || i == 2 ? 0.5 : -0.5};
        if (!import_corner_at(tops, plus(centre, to_world(site, offset)))) return false;
    }
    return import_face(tops, false);
}

static bool load_grid(Site *site, amble_collider_def *collider, Problem *problem) {
    VoxScene vox;
    if (!level_read_cells(site->brief->level, &USUAL_LIMITS, &vox, problem)) return false;
    amble_voxels_def def = amble_voxels_defaults();
    def.cell = times(def.cell, site->brief->scale);
    bool loaded = (vox.count || problem_set(problem, "the file has no cells")) &&
                  check(amble_shape_voxels(site->world, &def, &collider->shape), problem);
    for (size_t i = 0; loaded && i < vox.count; i++) {
        amble_cell cell = vox.cells[i].cell;
        cover(site, (amble_vec3){cell.x, cell.y, cell.z});
        cover(site, (amble_vec3){cell.x + 1, cell.y + 1, cell.z + 1});
        loaded = check(amble_voxels_set(site->world, collider->shape, cell, vox.cells[i].material),
                       problem);
    }
    Import tops = {.limits = &USUAL_LIMITS, .problem = problem};
    for (size_t i = 0; loaded && i < vox.count; i++) {
        loaded = add_open_top(site, collider->shape, vox.cells[i].cell, &tops);
    }
    site->mesh = tops.mesh;
    site->cell_count = vox.count;
    vox_release(&vox);
    return loaded;
}

amble_status site_add_body(const Site *site, amble_vec3 feet, amble_character_id *body) {
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    def.up = site->brief->up;
    def.settings = site->brief->settings;
    return amble_character_create(site->world, &def, body);
}

static bool check_body(Site *site, Problem *problem) {
    amble_character_id trial;
    amble_status status = site_add_body(site, (amble_vec3){0, 0, 0}, &trial);
    if (status) return problem_set(problem, "the body cannot be made: %s", status->message);
    return check(amble_character_destroy(site->world, trial), problem);
}

bool site_open(Site *site, const Brief *brief, Problem *problem) {
    *site = (Site){.brief = brief,
                   .is_grid = path_has_extension(brief->level, ".vox"),
                   .right = brief->up.x != 0 ? (amble_vec3){0, 1, 0} : (amble_vec3){1, 0, 0},
                   .bounds = NO_BOUNDS};
    site->down = cross(site->right, brief->up);
    amble_collider_def collider = amble_collider_defaults();
    if (!check(amble_world_create(NULL, &site->world), problem) || !check_body(site, problem) ||
        !(site->is_grid ? load_grid : load_mesh)(site, &collider, problem)) {
        return false;
    }
    if (!is_coordinate(fmax(largest(site->bounds.max), largest(times(site->bounds.min, -1))))) {
        return problem_set(problem, "at this scale the level reaches past the limit of 1e9");
    }
    site_find_backdrop(site);
    return check(amble_collider_create(site->world, &collider, NULL), problem);
}

void site_close(Site *site) {
    amble_world_destroy(site->world);
    level_mesh_free(&site->mesh);
}

Facet site_facet(const Site *site, size_t triangle) {
    Facet facet = {.box = NO_BOUNDS};
    for (int k = 0; k < 3; k++) {
        amble_vec3 vertex =
            site->mesh.vertices.items[site->mesh.triangles.items[triangle].corners[k]];
        facet.corners[k] = to_map(site, times(vertex, site->brief->scale));
        facet.box = grown_to(facet.box, facet.corners[k]);
    }
    amble_vec3 normal =
        cross(minus(facet.corners[1], facet.corners[0]), minus(facet.corners[2], facet.corners[0]));
    facet.area = length(normal) / 2;
    facet.normal = times(normal, facet.area > 0 ? 0.5 / facet.area : 0);
    return facet;
}

/* The sum has no -0. */
static amble_vec3 rounded(amble_vec3 unit) {
    amble_vec3 steps = {round(unit.x * 1024), round(unit.y * 1024), round(unit.z * 1024)};
    return plus(times(steps, 1.0 / 1024), (amble_vec3){0, 0, 0});
}

amble_vec3 site_heading(const Site *site, double turns) {
    double angle = 2 * AMBLE_PI * turns;
    return rounded(to_world(site, (amble_vec3){amble_cos(angle), 0, amble_sin(angle)}));
}

amble_vec3 site_towards(const Site *site, amble_vec3 from, amble_vec3 to) {
    amble_vec3 way = in_plan(site, minus(to, from));
    return rounded(times(way, is_zero(way) ? 0 : 1 / length(way)));
}

static void doubt_unit(const Site *site, size_t coarse_triangles, FILE *stream) {
    const Brief *brief = site->brief;
    double across = largest(size_of(site->focus));
    double bodies = across / brief->settings.height;
    bool coarse = 2 * coarse_triangles > site->mesh.triangles.count;
    bool large = bodies > (coarse ? LARGEST_COARSE_LEVEL : LARGEST_LEVEL);
    if (!large && bodies >= SMALLEST_LEVEL) return;
    fprintf(stream, "Check the unit: the level is %.4g across, and the body %.4g tall.\n", across,
            brief->settings.height);
    if (large) {
        fprintf(stream, "  For centimetres try --scale %g, for millimetres %g, for inches %g.\n",
                brief->body_scale * 0.01, brief->body_scale * 0.001, brief->body_scale * 0.0254);
    } else {
        double tenfold = 10;
        while (bodies > 0 && bodies * tenfold < 5 * SMALLEST_LEVEL) tenfold *= 10;
        fprintf(stream, "  Try --scale %g.\n", brief->scale * tenfold);
    }
}

/* Most levels are flattest along up, and have most of their surface facing along it. */
static void doubt_up(const Site *site, amble_vec3 facing, FILE *stream) {
    amble_vec3 size = size_of(site->bounds);
    bool right = facing.x > 1.5 * facing.y && size.x < size.y / 2 && size.x <= size.z;
    bool down = facing.z > 1.5 * facing.y && size.z < size.y / 2 && size.z <= size.x;
    if (!right && !down) return;
    char letter = axis_letter(down ? site->down : site->right);
    fprintf(stream, "Check the up axis: the level lies flat across %c. Try --up %c.\n", letter,
            letter);
}

void site_print_doubts(const Site *site, FILE *stream) {
    amble_vec3 facing = {0, 0, 0};
    size_t coarse_triangles = 0;
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        amble_vec3 seen = times(facet.normal, facet.area);
        facing = plus(facing, (amble_vec3){fabs(seen.x), fabs(seen.y), fabs(seen.z)});
        coarse_triangles += sqrt(facet.area) > COARSE_TRIANGLE * site->brief->settings.height;
    }
    doubt_unit(site, coarse_triangles, stream);
    doubt_up(site, facing, stream);
}
