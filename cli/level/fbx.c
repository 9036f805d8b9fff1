/* FBX, through Assimp. */
#define _GNU_SOURCE /* NOLINT: for memmem */
#include "level/affine.h"
#include "level/mesh.h"

#ifdef HAVE_ASSIMP
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <stdlib.h>

enum { OLDEST_VERSION = 7100 };

static const char *find(const Bytes *bytes, const char *text) {
    return memmem(bytes->data, bytes->size, text, strlen(text));
}

static bool check_version(Bytes *bytes, Problem *problem) {
    bool binary = starts_with(bytes->data, "Kaydara FBX Binary") && bytes->size > 27;
    if (!binary && !bytes_decode_text(bytes, problem)) return false;
    const char *stated = binary ? bytes->data + 23 : find(bytes, "FBXVersion:");
    if (!stated) return problem_set(problem, "not an FBX file");
    long version =
        binary ? (long)bytes_number(stated, 4, false) : strtol(strchr(stated, ':') + 1, NULL, 10);
    return version >= OLDEST_VERSION ||
           problem_set(problem, "FBX %g is too old: export it as FBX 7.1 (2011) or later",
                       (double)version / 1000);
}

/* A small file can use one mesh thousands of times, so the copies are counted first. */
static double count_faces(const struct aiScene *scene, const struct aiNode *node, int depth) {
    double faces = depth > DEEPEST_NODE ? NAN : 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        faces += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    for (unsigned i = 0; i < node->mNumChildren && !isnan(faces); i++) {
        faces += count_faces(scene, node->mChildren[i], depth + 1);
    }
    return faces;
}

static bool add_mesh(Import *import, const struct aiMesh *mesh, const Affine *place) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices < 3) continue; /* a point or a line */
        for (unsigned k = 0; k < face->mNumIndices; k++) {
            struct aiVector3D at = mesh->mVertices[face->mIndices[k]];
            if (!import_corner_at(import, affine_apply(place, (amble_vec3){at.x, at.y, at.z})))
                return false;
        }
        if (!import_face(import, affine_mirrors(place))) return false;
    }
    return true;
}

static bool add_node(Import *import, const struct aiScene *scene, const struct aiNode *node,
                     Affine place) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_mesh(import, scene->mMeshes[node->mMeshes[i]], &place)) return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        struct aiMatrix4x4 m = node->mChildren[i]->mTransformation;
        Affine local = {
            {m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
        if (!add_node(import, scene, node->mChildren[i], affine_chain(&place, local))) return false;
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

/* From the file's own unit and axes to metres with Y up. It takes the place of the root's
 * transform, where newer versions of Assimp put their own idea of it. */
static Affine file_frame(Import *import, const struct aiScene *scene) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double centimetres = global_setting(scene, "UnitScaleFactor", 1);
    /* Assimp's own exporter says "centimetres" whatever the numbers are. */
    bool stated = centimetres > 0 && find(&import->bytes, "UnitScaleFactor") &&
                  (centimetres != 1 || !find(&import->bytes, "Open Asset Import Library"));
    amble_vec3 axes[3] = {0};
    for (int i = 0; i < 3; i++) {
        double from = global_setting(scene, KEYS[i][0], i);
        double step =
            copysign(stated ? centimetres / 100 : 1, global_setting(scene, KEYS[i][1], 1));
        axes[from >= 0 && from <= 2 ? (int)from : i] =
            times((amble_vec3){i == 0, i == 1, i == 2}, step);
    }
    if (is_zero(axes[0]) || is_zero(axes[1]) || is_zero(axes[2])) {
        problem_set(import->problem, "its up, front and side axes are not three");
    }
    return (Affine){axes[0], axes[1], axes[2], {0, 0, 0}};
}

/* Runs in a process that ends afterwards, so it frees nothing. */
bool fbx_read(Import *import) {
    Problem *problem = import->problem;
    if (!check_version(&import->bytes, problem)) return false;
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        import->bytes.data, (unsigned)import->bytes.size, 0, "fbx", options);
    if (!scene) return problem_set(problem, "Assimp says: %s", aiGetErrorString());
    if (!scene->mRootNode) return problem_set(problem, "the file has no scene");
    double faces = count_faces(scene, scene->mRootNode, 0);
    if (isnan(faces))
        problem_set(problem, "nodes are nested deeper than the limit of %d", DEEPEST_NODE);
    Affine frame = file_frame(import, scene);
    return !problem->found && import_allows(import, faces) &&
           add_node(import, scene, scene->mRootNode, frame);
}

#else

bool fbx_read(Import *import) {
    return problem_set(import->problem, "this command was built without Assimp, which reads FBX: "
                                        "install it and build again, or export to glTF");
}

#endif
