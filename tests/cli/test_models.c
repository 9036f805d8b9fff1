#include <unistd.h>

#include "levels.h"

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

TEST(a_ply_strip_is_wound_one_way) {
    write_text("level.ply", "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty "
                            "float y\nproperty float z\n"
                            "element tristrips 1\n" CORNER_LIST
                            "end_header\n0 0 0\n0 0 1\n1 0 0\n1 0 1\n2 0 0\n5 0 1 2 3 4\n");
    assert_near(check_level("level.ply", 3, vec3(0, 0, 0), vec3(2, 0, 1)), 1.5, 1e-9);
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

TEST(the_normals_of_text_stl_may_be_anything) {
    static const char *const NORMALS[] = {"normal -nan(ind) 1.#QNAN inf", "normal 0,5 * *", ""};
    for (size_t i = 0; i < COUNT(NORMALS); i++) {
        write_json("level.stl",
                   "solid\nfacet %s\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 "
                   "3\nendloop\nendfacet\nendsolid\n",
                   NORMALS[i]);
        check_as_written("level.stl");
    }
}

#ifdef HAVE_ASSIMP

static void write_fbx(double centimetres, int up, int front, int front_sign, int x_scale) {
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
               "   P: 'Lcl Translation', 'Lcl Translation', '', 'A',10,0,0\n"
               "   P: 'Lcl Scaling', 'Lcl Scaling', '', 'A',%d,1,1\n  }\n }\n}\n"
               "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n}\n",
               up, front, front_sign, centimetres, x_scale);
}

TEST(fbx_comes_in_metres_with_y_up) {
    write_fbx(100, 1, 2, 1, 1);
    check_level("level.fbx", 1, vec3(10, 0, 0), vec3(12, 1, 3));
    write_fbx(1, 2, 1, -1, 1);
    check_level("level.fbx", 1, vec3(0.1, 0, -0.01), vec3(0.12, 0.03, 0));
    assert_int_equal(truncate("level.fbx", 420), 0);
    check_refusal("level.fbx", "Assimp");
}

TEST(a_mirrored_fbx_node_keeps_its_faces_looking_the_same_way) {
    write_fbx(100, 1, 2, 1, -1);
    assert_near(check_level("level.fbx", 1, vec3(8, 0, 0), vec3(10, 1, 3)), -3, 1e-6);
}

TEST(an_old_fbx_file_is_named_as_such) {
    write_text("level.fbx",
               "; FBX 6.1.0 project file\nFBXHeaderExtension:  {\n FBXVersion: 6100\n}\n");
    check_refusal("level.fbx", "FBX 6.1 is too old");
    write_bytes("level.fbx", "Kaydara FBX Binary  \0\x1A\0\xD4\x17\0\0\0\0\0", 30);
    check_refusal("level.fbx", "FBX 6.1 is too old");
}

#else

TEST(a_build_without_assimp_says_so) {
    write_text("level.fbx", "FBXVersion: 7400");
    check_refusal("level.fbx", "built without Assimp");
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ply),
        cmocka_unit_test(ply_is_read_as_its_header_lays_it_out),
        cmocka_unit_test(a_ply_strip_is_wound_one_way),
        cmocka_unit_test(binary_ply_may_begin_with_a_line_feed_and_mix_its_types),
        cmocka_unit_test(stl),
        cmocka_unit_test(the_normals_of_text_stl_may_be_anything),
#ifdef HAVE_ASSIMP
        cmocka_unit_test(fbx_comes_in_metres_with_y_up),
        cmocka_unit_test(a_mirrored_fbx_node_keeps_its_faces_looking_the_same_way),
        cmocka_unit_test(an_old_fbx_file_is_named_as_such),
#else
        cmocka_unit_test(a_build_without_assimp_says_so),
#endif
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
