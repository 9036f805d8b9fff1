#include "level/level.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Format {
    const char *extension;
    MeshReader *read;
    bool isolated; /* it calls a library that can crash or spin on a damaged file */
} Format;

static const Format FORMATS[] = {{".obj", obj_read, false}, {".ply", ply_read, false},
                                 {".stl", stl_read, false}, {".gltf", gltf_read, true},
                                 {".glb", gltf_read, true}, {".fbx", fbx_read, true}};

static const Format *format_of(const char *path) {
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (path_has_extension(path, FORMATS[i].extension)) return &FORMATS[i];
    }
    return NULL;
}

bool level_is_known(const char *path) {
    return format_of(path) || path_has_extension(path, ".vox");
}

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most) return;
    setrlimit(resource, &(struct rlimit){most, limit.rlim_max});
}

/* Sends the problem, the mesh's counts and then its arrays. The caps are far above what a file at
 * the limits needs. */
static _Noreturn void read_in_child(Import *import, MeshReader *read, FILE *parent) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, 60 + (import->bytes.size >> 20));
#ifndef SANITIZED /* a sanitizer reserves terabytes */
    lower_limit(RLIMIT_DATA, 4 * (rlim_t)import->limits->level_bytes + 200 * import->bytes.size);
#endif
    close(STDERR_FILENO);
    const LevelMesh *mesh = &import->mesh;
    bool filled = read(import) && mesh->triangles.count;
    fwrite(import->problem, sizeof(Problem), 1, parent);
    fwrite((size_t[]){mesh->vertices.count, mesh->triangles.count}, sizeof(size_t), 2, parent);
    if (filled) {
        fwrite(mesh->vertices.items, sizeof(amble_vec3), mesh->vertices.count, parent);
        fwrite(mesh->triangles.items, sizeof(LevelTriangle), mesh->triangles.count, parent);
    }
    _exit(fflush(parent) != 0);
}

static bool receive(FILE *child, LevelMesh *mesh, Problem *problem) {
    size_t counts[2];
    if (!fread(problem, sizeof *problem, 1, child) || !fread(counts, sizeof counts, 1, child))
        return false;
    if (problem->found || !counts[1]) return !problem->found;
    if (!LIST_RESERVE(mesh->vertices, counts[0]) || !LIST_RESERVE(mesh->triangles, counts[1])) {
        return problem_no_memory(problem);
    }
    mesh->vertices.count = fread(mesh->vertices.items, sizeof(amble_vec3), counts[0], child);
    mesh->triangles.count = fread(mesh->triangles.items, sizeof(LevelTriangle), counts[1], child);
    return mesh->triangles.count == counts[1];
}

static bool read_isolated(Import *import, MeshReader *read) {
    int ends[2];
    if (pipe(ends) != 0) return problem_set(import->problem, "cannot read: %s", strerror(errno));
    pid_t child = fork();
    if (child < 0) problem_set(import->problem, "cannot start the reader: %s", strerror(errno));
    close(ends[child != 0]);
    FILE *stream = fdopen(ends[child == 0], child == 0 ? "wb" : "rb");
    if (child == 0 && !stream) _exit(1);
    if (child == 0) read_in_child(import, read, stream);
    bool received = stream && receive(stream, &import->mesh, import->problem);
    if (stream ? fclose(stream) : close(ends[0])) received = false;
    int status = 0;
    if (child > 0) waitpid(child, &status, 0);
    bool slow = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    return received || problem_set(import->problem, "the file is damaged: its reader %s",
                                   slow ? "did not finish" : "crashed");
}

bool level_read_mesh(const char *path, const Limits *limits, LevelMesh *mesh, Problem *problem) {
    const Format *format = format_of(path);
    if (!format) {
        return problem_set(
            problem,
            level_is_known(path)
                ? "a .vox file holds cells: use \"shape\": \"voxels\""
                : "a level's name must end in .obj, .gltf, .glb, .fbx, .stl, .ply or .vox");
    }
    Import import = {.path = path, .limits = limits, .problem = problem};
    bool read = file_read_ordinary(path, limits->level_bytes, &import.bytes, problem) &&
                (format->isolated ? read_isolated(&import, format->read) : format->read(&import)) &&
                (import.mesh.triangles.count || problem_set(problem, "the file has no faces"));
    free(import.bytes.data);
    if (!read) level_mesh_free(&import.mesh);
    *mesh = import.mesh;
    return read;
}

bool level_read_cells(const char *path, const Limits *limits, VoxScene *cells, Problem *problem) {
    Bytes bytes = {0};
    bool read =
        file_read_ordinary(path, limits->level_bytes, &bytes, problem) &&
        (vox_read(bytes.data, bytes.size, cells) || problem_set(problem, "%s", cells->error));
    free(bytes.data);
    return read;
}
