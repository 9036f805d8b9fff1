#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/vector.h"
#include "harness.h"
#include "level/level.h"
#include "level/model.h"

static const float CORNERS[9] = {0, 0, 0, 2, 0, 0, 0, 1, 3};

static void check_refusal(const char *path, const char *words) {
    LevelMesh mesh = {0};
    Problem problem = {0};
    assert_false(level_read_mesh(path, &USUAL_LIMITS, &mesh, &problem));
    assert_holds(problem.text, words);
}

static void check_level(const char *path, size_t triangles, Vec3 min, Vec3 max) {
    LevelMesh mesh = {0};
    Problem problem = {0};
    level_read_mesh(path, &USUAL_LIMITS, &mesh, &problem);
    assert_string_equal(problem.text, "");
    assert_int_equal(mesh.triangles.count, triangles);
    amble_aabb bounds = NO_BOUNDS;
    for (size_t i = 0; i < mesh.vertices.count; i++)
        bounds = grown_to(bounds, mesh.vertices.items[i]);
    assert_at(bounds.min, min, 1e-5);
    assert_at(bounds.max, max, 1e-5);
    level_mesh_free(&mesh);
}

static void check_as_written(const char *path) {
    check_level(path, 1, vec3(0, 0, 0), vec3(2, 1, 3));
}

#define PLY(format, vertices)                                                                      \
    "ply\nformat " format " 1.0\ncomment a level\nelement vertex " vertices "\nproperty float x\n" \
    "property float y\nproperty float z\nelement face 1\n"                                         \
    "property list uchar uchar vertex_indices\nend_header\n"

TEST(ply) {
    write_text("level.ply", PLY("ascii", "4") "0 0 0\n2 0 0\n2 1 3\n0 1 3\n4 0 1 2 3\n");
    check_level("level.ply", 2, vec3(0, 0, 0), vec3(2, 1, 3));
    write_text("level.ply", PLY("ascii", "3") "0 0 0\n2 0 0\n0 1 3\n3 0 1 9\n");
    check_refusal("level.ply", "out of range");
    write_text("level.ply", PLY("ascii", "2000000000") "0 0 0\n");
    check_refusal("level.ply", "vertex 2 of 2000000000: cut off");
    char binary[400] = PLY("binary_little_endian", "3");
    size_t size = strlen(binary) + sizeof CORNERS + 4;
    memcpy(binary + strlen(binary), CORNERS, sizeof CORNERS);
    memcpy(binary + size - 4, (char[]){3, 0, 1, 2}, 4);
    write_bytes("level.ply", binary, size);
    check_as_written("level.ply");
    write_bytes("level.ply", binary, size - 1);
    check_refusal("level.ply", "cut off");
}

#define XYZ "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define CORNER_LIST "property list uchar int vertex_indices\n"
#define POINTS "0 0 0\n2 0 0\n0 1 3\n"

TEST(ply_is_read_as_its_header_lays_it_out) {
    static const struct {
        const char *header, *body;
    } FORMS[] = {{XYZ "element face 1\n" CORNER_LIST, "\n" POINTS "\r\n3 0 1 2"},
                 {XYZ "element camera 1\nproperty float x\nelement face 1\n" CORNER_LIST,
                  POINTS "7\n3 0 1 2\n"},
                 {"element face 1\nproperty list uchar float texcoord\n" CORNER_LIST XYZ,
                  "2 9 9 3 0 1 2\n" POINTS},
                 {XYZ "element tristrips 1\n" CORNER_LIST, POINTS "6 1 2 -1 0 1 2\n"}};
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        write_json("level.ply", "ply\nformat ascii 1.0\n%send_header\n%s", FORMS[i].header,
                   FORMS[i].body);
        check_as_written("level.ply");
    }
    write_text("level.ply", PLY("ascii", "3") POINTS "3 0 1 2\n3 2 1 0\n");
    check_refusal("level.ply", "more than its header says");
    write_text("level.ply", PLY("ascii", "3") "0 0 0\n2,5 0 0\n");
    check_refusal("level.ply", "vertex 2 of 3: \"2,5\" is not a number");
}

TEST(binary_ply_may_begin_with_a_line_feed_and_mix_its_types) {
    static const char BYTES[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty uchar x\nproperty short y\n"
        "property double z\nelement face 1\nproperty list uchar uchar vertex_index\nend_header\n"
        "\n\0\0\0\0\0\0\0\0\0\0"
        "\xC8\xFF\xFE\0\0\0\0\0\0\0\0"
        "\n\0\1\x3F\xF8\0\0\0\0\0\0"
        "\3\0\1\2";
    write_bytes("level.ply", BYTES, sizeof BYTES - 1);
    check_level("level.ply", 1, vec3(10, -2, 0), vec3(200, 1, 1.5));
}

#ifndef HAVE_ASSIMP

TEST(a_build_without_assimp_says_so) {
    write_bytes("level.stl", CORNERS, sizeof CORNERS);
    check_refusal("level.stl", "built without Assimp");
}

#else

#define ONE_NODE "{'mesh': 0}"
#define FLOATS "'componentType': 5126, 'count': 3"

/* The buffer holds the corners, then the indices 0, 1 and 7. */
static void write_gltf(const char *nodes, const char *accessor, const char *primitive,
                       const char *more) {
    char buffer[40] = {[37] = 1, [38] = 7};
    memcpy(buffer, CORNERS, sizeof CORNERS);
    write_bytes("my level.bin", buffer, sizeof buffer);
    write_json(
        "level.gltf",
        "\xEF\xBB\xBF{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}%s}]}],"
        "'accessors': [{'bufferView': 0, 'type': 'VEC3', %s},"
        "{'bufferView': 0, 'byteOffset': 36, 'type': 'SCALAR', 'componentType': 5121, 'count': 3}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 40}],"
        "'buffers': [{'uri': 'my%%20level.bin', 'byteLength': 40}]%s}",
        nodes, primitive, accessor, more);
}

TEST(gltf_nodes_are_placed_and_shared) {
    write_gltf("{'translation': [10, 0, 0], 'scale': [2, 2, 2], 'children': [1, 2]}," ONE_NODE
               ", {'mesh': 0, 'rotation': [0, 1, 0, 0], 'translation': [0, 5, 0]}",
               FLOATS, "", "");
    check_level("level.gltf", 2, vec3(6, 0, -6), vec3(14, 12, 6));
}

TEST(gltf_that_would_be_misread_is_refused) {
    static const char *const CASES[][5] = {
        {ONE_NODE, FLOATS, "", ", 'extensionsRequired': ['KHR_mesh_quantization']",
         "KHR_mesh_quantization"},
        {ONE_NODE, FLOATS, "", ", 'extensionsRequired': ['EXT_meshopt_compression']",
         "EXT_meshopt_compression"},
        {ONE_NODE, FLOATS, "", ", 'extensionsUsed': ['EXT_mesh_gpu_instancing']",
         "EXT_mesh_gpu_instancing"},
        {ONE_NODE, "'componentType': 5122, 'count': 3", "", "", "not three floats"},
        {ONE_NODE, "'componentType': 5126, 'count': 3000000000", "", "", "past the limit"},
        {ONE_NODE, "'componentType': 5126, 'count': 30", "", "", "Assimp says"},
        {ONE_NODE, FLOATS, ", 'indices': 1", "", "out of range"},
        {ONE_NODE, FLOATS, ", 'mode': 0", "", "no faces"},
        {"{'children': [1, 1]}, {'mesh': 0}", FLOATS, "", "", "two parents"},
        {"{'children': [1]}, {'children': [0]}", FLOATS, "", "", "nodes loop"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        write_gltf(CASES[i][0], CASES[i][1], CASES[i][2], CASES[i][3]);
        check_refusal("level.gltf", CASES[i][4]);
    }
    write_gltf(ONE_NODE, FLOATS, "", "");
    remove("my level.bin");
    check_refusal("level.gltf", "level.bin");
}

TEST(copies_of_a_mesh_are_counted_before_they_are_made) {
    write_gltf("{'children': [1, 2]}," ONE_NODE "," ONE_NODE, FLOATS, "", "");
    Limits limits = USUAL_LIMITS;
    limits.triangles = 1;
    LevelMesh mesh = {0};
    Problem problem = {0};
    assert_false(level_read_mesh("level.gltf", &limits, &mesh, &problem));
    assert_holds(problem.text, "its nodes come to more than the limit of 1 triangles");
}

TEST(nodes_nest_as_deep_as_the_limit) {
    for (int depth = DEEPEST_NODE; depth <= DEEPEST_NODE + 1; depth++) {
        static char nodes[20 * DEEPEST_NODE];
        char *end = nodes;
        for (int i = 1; i <= depth; i++) end += sprintf(end, "{'children':[%d]},", i);
        sprintf(end, ONE_NODE);
        write_gltf(nodes, FLOATS, "", "");
        if (depth == DEEPEST_NODE) check_as_written("level.gltf");
    }
    check_refusal("level.gltf", "deeper than the limit of 1000");
}

TEST(glb_is_read_whole_or_not_at_all) {
    struct {
        uint32_t header[5];
        char text[400];
        uint32_t chunk[2];
        float corners[9];
    } glb = {{0x46546C67, 2, sizeof glb, sizeof glb.text, 0x4E4F534A}, "", {36, 0x004E4942}, {0}};
    write_json("text.json", "%-400s",
               "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
               "'accessors':[{'bufferView':0,'type':'VEC3'," FLOATS "}],"
               "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36}]}");
    memcpy(glb.text, read_back("text.json"), sizeof glb.text);
    memcpy(glb.corners, CORNERS, sizeof CORNERS);
    write_bytes("LEVEL.GLB", &glb, sizeof glb);
    check_as_written("LEVEL.GLB");
    write_bytes("LEVEL.GLB", &glb, sizeof glb - 4);
    check_refusal("LEVEL.GLB", "cut off");
}

#define FACET "facet normal 0 0 0\r\n outer loop\r\n vertex 0 0 0\r\n vertex 2 0 0\r\n"

TEST(stl) {
    write_text("level.stl",
               "solid a b\r\n" FACET " vertex 0 1 3e0\r\n endloop\r\nendfacet\r\nendsolid");
    check_as_written("level.stl");
    write_text("level.stl",
               "SOLID a vertex 9 9 9\n" FACET " VERTEX 0 1 3\nENDLOOP\nENDFACET\nENDSOLID\n");
    check_as_written("level.stl");
    write_text("level.stl", "solid\n" FACET);
    check_refusal("level.stl", "cut off");
    write_text("level.stl", "solid\n" FACET " vertex 0 1,5 3\n endloop\nendfacet\nendsolid\n");
    check_refusal("level.stl", "line 6");
    char binary[84 + 50 + 2 /* of padding */] = "solid, though binary";
    binary[80] = 1;
    memcpy(binary + 96, CORNERS, sizeof CORNERS);
    write_bytes("level.stl", binary, sizeof binary);
    check_as_written("level.stl");
    binary[83] = 0x7F;
    write_bytes("level.stl", binary, sizeof binary);
    check_refusal("level.stl", "claims 2130706433 triangles");
}

static void write_fbx(double centimetres, int up, int front, int front_sign) {
    write_json("level.fbx",
               "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
               "GlobalSettings: {\n Properties70: {\n"
               "  P: 'UpAxis', 'int', 'Integer', '',%d\n  P: 'FrontAxis', 'int', 'Integer', '',%d\n"
               "  P: 'FrontAxisSign', 'int', 'Integer', '',%d\n"
               "  P: 'UnitScaleFactor', 'double', 'Number', '',%g\n }\n}\n"
               "Objects: {\n Geometry: 1, 'Geometry::ramp', 'Mesh' {\n"
               "  Vertices: *9 {\n a: 0,0,0,2,0,0,0,1,3\n }\n"
               "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
               " Model: 2, 'Model::ramp', 'Mesh' {\n  Properties70: {\n"
               "   P: 'Lcl Translation', 'Lcl Translation', '', 'A',10,0,0\n  }\n }\n}\n"
               "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n}\n",
               up, front, front_sign, centimetres);
}

TEST(fbx_comes_in_metres_with_y_up) {
    write_fbx(100, 1, 2, 1);
    check_level("level.fbx", 1, vec3(10, 0, 0), vec3(12, 1, 3));
    write_fbx(1, 2, 1, -1);
    check_level("level.fbx", 1, vec3(0.1, 0, -0.01), vec3(0.12, 0.03, 0));
    assert_int_equal(truncate("level.fbx", 420), 0);
    check_refusal("level.fbx", "Assimp");
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ply),
        cmocka_unit_test(ply_is_read_as_its_header_lays_it_out),
        cmocka_unit_test(binary_ply_may_begin_with_a_line_feed_and_mix_its_types),
#ifdef HAVE_ASSIMP
        cmocka_unit_test(gltf_nodes_are_placed_and_shared),
        cmocka_unit_test(gltf_that_would_be_misread_is_refused),
        cmocka_unit_test(copies_of_a_mesh_are_counted_before_they_are_made),
        cmocka_unit_test(nodes_nest_as_deep_as_the_limit),
        cmocka_unit_test(glb_is_read_whole_or_not_at_all),
        cmocka_unit_test(stl),
        cmocka_unit_test(fbx_comes_in_metres_with_y_up),
#else
        cmocka_unit_test(a_build_without_assimp_says_so),
#endif
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
