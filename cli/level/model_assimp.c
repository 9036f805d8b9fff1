/* Runs in a process that ends afterwards, so it frees nothing. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/vector.h"
#include "level/model.h"

typedef struct Affine {
    double rows[3][4];
} Affine;

static const Affine IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

typedef struct Import {
    const Model *model;
    const struct aiScene *scene;
    LevelMesh *mesh;
    LIST(uint32_t) corners;
    size_t vertex_count, face_count; /* of all the nodes together */
} Import;

static FILE *stream_of(struct aiFile *file) { return (FILE *)(void *)file->UserData; }

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count) {
    return fread(to, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) { return (size_t)ftell(stream_of(file)); }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) ? aiReturn_FAILURE : aiReturn_SUCCESS;
}

static size_t size_file(struct aiFile *file) {
    size_t place = tell_file(file);
    seek_file(file, 0, aiOrigin_END);
    size_t size = tell_file(file);
    seek_file(file, place, aiOrigin_SET);
    return size;
}

static FILE *open_ordinary(const char *path, const Limits *limits) {
    struct stat facts;
    bool fit = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
               (uintmax_t)facts.st_size <= limits->level_bytes;
    return fit ? fopen(path, "rb") : NULL;
}

/* glTF names its buffers by URI, as in "my%20level.bin", and Assimp takes those for paths. */
static FILE *open_uri(const char *uri, const Limits *limits) {
    char *path = calloc(strlen(uri) + 1, 1);
    for (char *out = path; out && *uri; out++) {
        bool escape =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *out = escape ? (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri;
        uri += escape ? 3 : 1;
    }
    FILE *stream = path ? open_ordinary(path, limits) : NULL;
    free(path);
    return stream;
}

/* The level itself comes from the bytes that were checked and decoded. */
static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    const Model *model = (const Model *)(void *)io->UserData;
    FILE *stream = strcmp(path, model->path) == 0
                       ? fmemopen(model->bytes->data, model->bytes->size, "rb")
                       : open_ordinary(path, model->limits);
    if (!stream) stream = open_uri(path, model->limits);
    struct aiFile *file = stream ? malloc(sizeof *file) : NULL;
    if (!file) return NULL;
    *file = (struct aiFile){.ReadProc = read_file,
                            .TellProc = tell_file,
                            .FileSizeProc = size_file,
                            .SeekProc = seek_file,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(stream_of(file));
    free(file);
}

/* Assimp only mentions in its log that it has dropped faces. */
static void watch_log(const char *message, char *problem) {
    if (strstr(message, "faces were dropped")) {
        problem_set((Problem *)(void *)problem, "some faces use vertices that are out of range");
    }
}

static Affine then_local(const Affine *outer, const struct aiMatrix4x4 *local) {
    const double inner[4][4] = {{local->a1, local->a2, local->a3, local->a4},
                                {local->b1, local->b2, local->b3, local->b4},
                                {local->c1, local->c2, local->c3, local->c4},
                                {0, 0, 0, 1}};
    Affine product = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 4; k++) {
                product.rows[row][column] += outer->rows[row][k] * inner[k][column];
            }
        }
    }
    return product;
}

static double apply_row(const double row[4], struct aiVector3D point) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

static bool add_mesh(Import *import, const struct aiMesh *source, const Affine *place) {
    const Model *model = import->model;
    uint32_t first = (uint32_t)import->mesh->vertices.count;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        struct aiVector3D point = source->mVertices[i];
        amble_vec3 vertex = {apply_row(place->rows[0], point), apply_row(place->rows[1], point),
                             apply_row(place->rows[2], point)};
        if (!level_mesh_add_vertex(import->mesh, vertex, model->limits, model->problem))
            return false;
    }
    for (unsigned i = 0; source->mFaces && i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (face->mNumIndices < 3) continue; /* a point or a line */
        if (!LIST_RESERVE(import->corners, face->mNumIndices))
            return problem_no_memory(model->problem);
        for (unsigned k = 0; k < face->mNumIndices; k++) {
            if (face->mIndices[k] >= source->mNumVertices) {
                return problem_set(model->problem, "face %u uses vertex %u, which is out of range",
                                   i, face->mIndices[k]);
            }
            import->corners.items[k] = first + face->mIndices[k];
        }
        if (!level_mesh_add_face(import->mesh, import->corners.items, face->mNumIndices,
                                 model->limits, model->problem)) {
            return false;
        }
    }
    return true;
}

/* A small file can use one mesh thousands of times, so the copies are counted before any is made.
 */
static bool count_node(Import *import, const struct aiNode *node, int depth) {
    const Limits *limits = import->model->limits;
    Problem *problem = import->model->problem;
    if (depth > DEEPEST_NODE) {
        return problem_set(problem, "nodes are nested deeper than the limit of %d", DEEPEST_NODE);
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = import->scene->mMeshes[node->mMeshes[i]];
        import->vertex_count += mesh->mNumVertices;
        if (mesh->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON)) {
            import->face_count += mesh->mNumFaces;
        }
    }
    if (import->face_count > limits->triangles || import->vertex_count > limits->vertices) {
        return problem_set(problem,
                           "its nodes come to more than the limit of %zu triangles or %zu vertices",
                           limits->triangles, limits->vertices);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!count_node(import, node->mChildren[i], depth + 1)) return false;
    }
    return true;
}

/* Transforms are applied here, in doubles, not by Assimp. */
static bool add_node(Import *import, const struct aiNode *node, const Affine *place) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_mesh(import, import->scene->mMeshes[node->mMeshes[i]], place)) return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        Affine inner = then_local(place, &node->mChildren[i]->mTransformation);
        if (!add_node(import, node->mChildren[i], &inner)) return false;
    }
    return true;
}

static double global_setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

/* Assimp's own exporter says "centimetres" whatever the numbers are, which is to say nothing. */
static double fbx_metres(const Import *import) {
    const Bytes *bytes = import->model->bytes;
    double centimetres = global_setting(import->scene, "UnitScaleFactor", 1);
    bool stated = bytes_count(bytes, "UnitScaleFactor") &&
                  (centimetres != 1 || !bytes_count(bytes, "Open Asset Import Library"));
    return stated && centimetres > 0 ? centimetres / 100 : 1;
}

/* From the file's own unit and axes to metres with Y up. */
static Affine fbx_frame(const Import *import) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double metres = fbx_metres(import);
    Affine frame = {0};
    int used = 0;
    for (int row = 0; row < 3; row++) {
        double stated = global_setting(import->scene, KEYS[row][0], row);
        int axis = stated >= 0 && stated <= 2 ? (int)stated : row;
        used |= 1 << axis;
        frame.rows[row][axis] = copysign(metres, global_setting(import->scene, KEYS[row][1], 1));
    }
    if (used != 7) problem_set(import->model->problem, "its up, front and side axes are not three");
    return frame;
}

bool model_import(const Model *model, LevelMesh *mesh) {
    aiAttachLogStream(&(struct aiLogStream){watch_log, (char *)model->problem});
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiFileIO files = {open_file, close_file, (char *)model};
    Import import = {.model = model,
                     .scene = aiImportFileExWithProperties(model->path, 0, &files, options),
                     .mesh = mesh};
    if (!import.scene) return problem_set(model->problem, "Assimp says: %s", aiGetErrorString());
    const struct aiNode *root = import.scene->mRootNode;
    if (!root) return problem_set(model->problem, "the file has no scene");
    /* Newer versions of Assimp put their own idea of an FBX file's frame into the root. */
    Affine frame = path_has_extension(model->path, ".fbx")
                       ? fbx_frame(&import)
                       : then_local(&IDENTITY, &root->mTransformation);
    return !model->problem->found && count_node(&import, root, 0) &&
           add_node(&import, root, &frame);
}
