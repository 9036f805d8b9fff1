#include "level/model.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_gltf(const char *path) {
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
}

bool model_is_known(const char *path) {
    return is_gltf(path) || path_has_extension(path, ".fbx") || path_has_extension(path, ".stl");
}

#ifndef HAVE_ASSIMP

bool model_read(const Model *model, LevelMesh *mesh) {
    (void)mesh;
    return problem_set(model->problem, "this command was built without Assimp, which reads such "
                                       "files: install it and build again, or export to OBJ");
}

#else

/* What Assimp may take for a file: far more than any sound one needs. */
enum { BASE_SECONDS = 20, BYTES_A_SECOND = 1 << 20, BASE_BYTES = 1 << 30, BYTES_A_BYTE = 200 };

/* Sent back before the mesh's two arrays. */
typedef struct Reply {
    Problem problem;
    size_t vertex_count, triangle_count;
} Reply;

static bool check_fbx(const Model *model) {
    if (strncmp(model->bytes->data, "Kaydara FBX Binary", 18) == 0) return true;
    if (!bytes_decode_text(model->bytes, model->problem)) return false;
    return bytes_count(model->bytes, "FBXHeaderExtension") ||
           problem_set(model->problem, "not an FBX file");
}

static bool check(const Model *model) {
    if (is_gltf(model->path)) return model_check_gltf(model);
    if (path_has_extension(model->path, ".stl")) return model_check_stl(model);
    return check_fbx(model);
}

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most) return;
    limit.rlim_cur = most;
    setrlimit(resource, &limit);
}

static void limit_resources(const Model *model) {
    /* glTF keeps its data in other files, or compressed, but its counts have been checked. */
    rlim_t size = is_gltf(model->path) ? model->limits->level_bytes / 8 : model->bytes->size;
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, BASE_SECONDS + size / BYTES_A_SECOND);
#ifndef SANITIZED /* a sanitizer reserves terabytes */
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    rlim_t inherited = 2 * (rlim_t)usage.ru_maxrss * 1024;
    lower_limit(RLIMIT_DATA, inherited + BASE_BYTES + size * BYTES_A_BYTE);
#endif
}

static _Noreturn void import_and_reply(const Model *model, FILE *parent) {
    limit_resources(model);
    close(STDERR_FILENO);
    LevelMesh mesh = {0};
    Reply reply = {0};
    if (model_import(model, &mesh)) {
        reply.vertex_count = mesh.vertices.count;
        reply.triangle_count = mesh.triangles.count;
    }
    reply.problem = *model->problem;
    fwrite(&reply, sizeof reply, 1, parent);
    if (reply.triangle_count) {
        fwrite(mesh.vertices.items, sizeof(amble_vec3), reply.vertex_count, parent);
        fwrite(mesh.triangles.items, sizeof(LevelTriangle), reply.triangle_count, parent);
    }
    _exit(fflush(parent) != 0);
}

static bool receive(FILE *child, LevelMesh *mesh, Problem *problem) {
    Reply reply;
    if (fread(&reply, sizeof reply, 1, child) != 1) return false;
    if (reply.problem.found) return problem_set(problem, "%s", reply.problem.text);
    if (reply.triangle_count == 0) return true;
    if (!LIST_RESERVE(mesh->vertices, reply.vertex_count) ||
        !LIST_RESERVE(mesh->triangles, reply.triangle_count)) {
        return problem_no_memory(problem);
    }
    mesh->vertices.count =
        fread(mesh->vertices.items, sizeof(amble_vec3), reply.vertex_count, child);
    mesh->triangles.count =
        fread(mesh->triangles.items, sizeof(LevelTriangle), reply.triangle_count, child);
    return mesh->triangles.count == reply.triangle_count;
}

/* Assimp can crash or spin on a damaged file, so it runs in a process of its own. */
bool model_read(const Model *model, LevelMesh *mesh) {
    if (!check(model)) return false;
    int ends[2];
    if (pipe(ends) != 0) return problem_set(model->problem, "cannot read: %s", strerror(errno));
    pid_t child = fork();
    if (child < 0) problem_set(model->problem, "cannot start the reader: %s", strerror(errno));
    close(ends[child != 0]);
    FILE *stream = fdopen(ends[child == 0], child == 0 ? "wb" : "rb");
    if (child == 0 && !stream) _exit(1);
    if (child == 0) import_and_reply(model, stream);
    bool read = stream && receive(stream, mesh, model->problem);
    if (stream ? fclose(stream) : close(ends[0])) read = false;
    int status = 0;
    if (child > 0) waitpid(child, &status, 0);
    if (read) return true;
    bool slow = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    return problem_set(model->problem, "the file is damaged: Assimp %s",
                       slow ? "did not finish reading it" : "crashed while reading it");
}

#endif
