#ifdef HAVE_MESHOPT
#include <meshoptimizer.h>
#endif

#include "levels.h"

/* The parts of a file that differ from one triangle on one node. */
typedef struct File {
    const char *nodes, *positions, *attributes, *primitive, *mesh, *accessors, *views, *more;
} File;

typedef struct Buffer {
    float corners[9];
    uint8_t indices[4], joints[12];
    float numbers[40];
} Buffer;

/* The views are the corners; the indices; the joints; and the numbers, which a test sets. */
static Buffer buffer = {
    {0, 0, 0, 2, 0, 0, 0, 1, 3}, {0, 1, 7, 2}, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, {0}};

#define SET_NUMBERS(type, ...)                                                                     \
    memcpy(buffer.numbers, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))
#define FLOATS "'componentType': 5126, "
#define VECTORS FLOATS "'type': 'VEC3', "
#define PLAIN "'bufferView': 0, " VECTORS "'count': 3"

static const char *or_else(const char *text, const char *fallback) {
    return text ? text : fallback;
}

static const char *written(File file) {
    write_bytes("my level.bin", &buffer, sizeof buffer);
    write_json(
        "level.gltf",
        "\xEF\xBB\xBF{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0%s}%s}]%s}], 'accessors': "
        "[{%s}%s],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}, {'buffer': 0, 'byteOffset': 36, "
        "'byteLength': 4},"
        "{'buffer': 0, 'byteOffset': 40, 'byteLength': 12}, {'buffer': 0, 'byteOffset': 52, "
        "'byteLength': 160}%s],"
        "'buffers': [{'uri': 'my%%20level.bin', 'byteLength': 212}, {'byteLength': 999}]%s}",
        or_else(file.nodes, "{'mesh': 0}"), or_else(file.attributes, ""),
        or_else(file.primitive, ""), or_else(file.mesh, ""), or_else(file.positions, PLAIN),
        or_else(file.accessors, ""), or_else(file.views, ""), or_else(file.more, ""));
    return "level.gltf";
}

#define WRITTEN(...) written((File){__VA_ARGS__})

TEST(nodes_are_placed_and_shared) {
    const char *path =
        WRITTEN(.nodes = "{'translation': [10, 0, 0], 'scale': [2, 2, 2], 'children': [1, 2]},"
                         "{'mesh': 0}, {'mesh': 0, 'rotation': [0, 1, 0, 0], 'translation': [0, 5, "
                         "0]}, {'mesh': 0}");
    check_level(path, 2, vec3(6, 0, -6), vec3(14, 12, 6));
}

TEST(a_mirrored_node_keeps_its_faces_looking_the_same_way) {
    const char *path =
        WRITTEN(.nodes = "{'matrix': [-1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1], 'mesh': 0,"
                         "'children': [1]}, {'mesh': 0, 'scale': [1, 1, -1]}");
    assert_near(check_level(path, 2, vec3(3, 0, -3), vec3(5, 1, 3)), -6, 1e-9);
}

TEST(strips_and_fans_are_wound_alike) {
    SET_NUMBERS(float, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1);
    const char *path =
        WRITTEN(.positions = "'bufferView': 3, " VECTORS "'count': 4", .primitive = ", 'mode': 5");
    assert_near(check_level(path, 2, vec3(0, 0, 0), vec3(1, 0, 1)), 1, 1e-9);
    SET_NUMBERS(float, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0);
    path =
        WRITTEN(.positions = "'bufferView': 3, " VECTORS "'count': 4", .primitive = ", 'mode': 6");
    assert_near(check_level(path, 2, vec3(0, 0, 0), vec3(1, 0, 1)), 1, 1e-9);
}

TEST(a_skin_follows_its_joints_and_not_its_node) {
    SET_NUMBERS(float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
                1, 0, 0, 0, -4, 1);
    memcpy(buffer.numbers + 32, (uint8_t[]){255, 0, 0, 0, 0, 255, 0, 0, 204, 51, 0, 0}, 12);
    const char *path =
        WRITTEN(.nodes = "{'mesh': 0, 'skin': 0, 'scale': [9, 9, 9]}, {'translation': [1, 0, 0], "
                         "'children': [2]}, {'translation': [0, 8, 0]}",
                .attributes = ", 'JOINTS_0': 1, 'WEIGHTS_0': 2",
                .accessors =
                    ", {'bufferView': 2, 'componentType': 5121, 'type': 'VEC4', 'count': 3},"
                    "{'bufferView': 3, 'byteOffset': 128, 'componentType': 5121, 'normalized': "
                    "true, 'type': 'VEC4', 'count': 3}, {'bufferView': 3, " FLOATS
                    "'type': 'MAT4', 'count': 2}",
                .more = ", 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 3}]");
    /* The joints shift by (1, 0, 0) and (1, 8, -4). The last corner takes a fifth of the second. */
    check_level(path, 1, vec3(1, 0, -4), vec3(3, 8, 2.2));
}

#define TARGETS ", 'targets': [{'POSITION': 1}, {'NORMAL': 0}, {'POSITION': 2}]"
#define SPARSE                                                                                     \
    "'sparse': {'count': 1, 'indices': {'bufferView': 1, 'byteOffset': 3, 'componentType': "       \
    "5121}, 'values': {'bufferView': 3}}"
#define SHIFTS ", {" PLAIN "}, {" VECTORS "'count': 3, " SPARSE "}"

TEST(morph_targets_take_the_weights_of_the_node_or_else_the_mesh) {
    SET_NUMBERS(float, 0, 10, 0);
    check_as_written(WRITTEN(.primitive = TARGETS, .accessors = SHIFTS));
    File file = {.primitive = TARGETS, .accessors = SHIFTS, .mesh = ", 'weights': [1, 1, 0.5]"};
    check_level(written(file), 1, vec3(0, 0, 0), vec3(4, 7, 6));
    file.nodes = "{'mesh': 0, 'weights': [0, 0, -1]}";
    check_level(written(file), 1, vec3(0, -9, 0), vec3(2, 0, 3));
}

TEST(sparse_values_replace_interleaved_ones) {
    SET_NUMBERS(float, 0, 1, 3, 0, 0, 0, 9, 9, 2, 0, 0, 9, 9, 7, 7, 7);
    check_as_written(
        WRITTEN(.positions = "'bufferView': 4, 'byteOffset': 12, " VECTORS "'count': 3, " SPARSE,
                .views = ", {'buffer': 0, 'byteOffset': 52, 'byteLength': 64, 'byteStride': 20}"));
}

TEST(quantized_positions_are_whole_or_normalized) {
    SET_NUMBERS(int16_t, 0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 3, 9);
    File file = {.positions = "'bufferView': 4, 'componentType': 5122, 'type': 'VEC3', 'count': 3",
                 .views = ", {'buffer': 0, 'byteOffset': 52, 'byteLength': 24, 'byteStride': 8}",
                 .more = ", 'extensionsRequired': ['KHR_mesh_quantization', 'KHR_texture_basisu']"};
    check_level(written(file), 1, vec3(0, -32768, 0), vec3(32767, 0, 3));
    file.positions =
        "'bufferView': 4, 'componentType': 5122, 'normalized': true, 'type': 'VEC3', 'count': 3";
    check_level(written(file), 1, vec3(0, -1, 0), vec3(1, 0, 0));
}

#define COPIES(attributes)                                                                         \
    "{'mesh': 0, 'translation': [0, 5, 0], 'extensions': {'EXT_mesh_gpu_instancing': "             \
    "{'attributes': {" attributes "}}}}"

TEST(instances_are_copies_within_their_node) {
    SET_NUMBERS(float, 10, 0, 0, 20, 0, 0, 1, 1, 1, -2, 1, 1, 0, 1, 0, 0, 0, 0, 0, 1);
    const char *path =
        WRITTEN(.nodes = COPIES("'TRANSLATION': 1, 'SCALE': 2, 'ROTATION': 3"),
                .accessors =
                    ", {'bufferView': 3, " VECTORS
                    "'count': 2}, {'bufferView': 3, 'byteOffset': 24, " VECTORS "'count': 2},"
                    "{'bufferView': 3, 'byteOffset': 48, " FLOATS "'type': 'VEC4', 'count': 2}");
    assert_near(check_level(path, 2, vec3(8, 5, -3), vec3(20, 6, 3)), -9, 1e-9);
}

TEST(copies_are_counted_before_they_are_made) {
    WRITTEN(.nodes = COPIES("'TRANSLATION': 1"), .accessors = ", {" VECTORS "'count': 5000}",
            .positions = VECTORS "'count': 15000");
    assert_refused("explore level.gltf", "more than the limit of 20000000 triangles");
}

#ifdef HAVE_MESHOPT
static const char *packed_view(char *out, size_t offset, size_t size, const char *layout) {
    sprintf(out + strlen(out),
            ", {'buffer': 1, 'byteLength': 99, 'extensions': {'EXT_meshopt_compression':"
            "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, %s}}}",
            52 + offset, size, layout);
    return out;
}

TEST(meshopt_views_are_decoded_and_filtered) {
    meshopt_encodeVertexVersion(0);
    unsigned char *out = (unsigned char *)buffer.numbers;
    float filtered[9];
    meshopt_encodeFilterExp(filtered, 3, 12, 15, CORNERS
#if MESHOPTIMIZER_VERSION > 190
                            ,
                            meshopt_EncodeExpSeparate
#endif
    );
    size_t first = meshopt_encodeVertexBuffer(out, 128, filtered, 3, 12);
    size_t second = meshopt_encodeIndexBuffer(out + first, 160 - first, (unsigned[]){0, 1, 2}, 3);
    char views[1000] = "";
    packed_view(views, 0, first,
                "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL', 'count': 3, 'byteStride': 12");
    File file = {
        .positions = "'bufferView': 4, " VECTORS "'count': 3",
        .primitive = ", 'indices': 1",
        .accessors = ", {'bufferView': 5, 'componentType': 5123, 'type': 'SCALAR', 'count': 3}",
        .views =
            packed_view(views, first, second, "'mode': 'TRIANGLES', 'count': 3, 'byteStride': 2")};
    check_as_written(written(file));
    out[0] = 0;
    check_refusal(written(file), "meshopt data is damaged");
}
#endif

TEST(draco_is_decoded) {
    /* The usual triangle, by `draco_encoder -qp 0`. */
    write_json(
        "level.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'extensions':"
        "{'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {'POSITION': 0}}}}]}],"
        "'accessors': [{" VECTORS
        "'count': 3}, {'componentType': 5121, 'type': 'SCALAR', 'count': 3}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 70}], 'buffers': [{'byteLength': 70, 'uri': "
        "'data:;base64,"
        "RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/wAAAQAJAwAAAAAAAEAAAAAAAAAAAAAAAAAAAIA/"
        "AABAQAAAAAAAAAAAAAAAAA=='}]}");
#ifdef HAVE_DRACO
    check_as_written("level.gltf");
#else
    check_refusal("level.gltf", "built without Draco");
#endif
}

TEST(a_wrong_file_is_refused_with_the_cause) {
    static const struct {
        File file;
        const char *cause;
    } CASES[] = {
        {{.more = ", 'extensionsRequired': ['ACME_terrain']"}, "it needs ACME_terrain"},
        {{.positions = VECTORS "'count': 3000000000"}, "larger than the limit"},
        {{.positions = "'bufferView': 0, " VECTORS "'count': 30"}, "past the end of its view"},
        {{.positions = "'bufferView': 9, " VECTORS "'count': 3"}, "bufferViews[9] is out of range"},
        {{.positions = "'bufferView': 0, " FLOATS "'type': 'VEC2', 'count': 3"},
         "3 numbers an item"},
        {{.primitive = ", 'indices': 1",
          .accessors = ", {'bufferView': 1, 'componentType': 5121, 'type': 'SCALAR', 'count': 3}"},
         "index 7 is out of range"},
        {{.primitive = ", 'mode': 0"}, "no faces"},
        {{.nodes = "{'mesh': 0, 'scale': 2}"}, "scale must be 3 numbers"},
        {{.nodes = "{'mesh': 0, 'children': 1}"}, "\"children\" must be a list"},
        {{.nodes = "{'children': [1, 1]}, {'mesh': 0}"}, "two parents"},
        {{.nodes = "{'children': [1]}, {'children': [0]}"}, "nodes loop"}};
    for (size_t i = 0; i < COUNT(CASES); i++) check_refusal(written(CASES[i].file), CASES[i].cause);
    written((File){0});
    write_bytes("my level.bin", CORNERS, sizeof CORNERS - 1);
    check_refusal("level.gltf", "a buffer is cut off");
    remove("my level.bin");
    check_refusal("level.gltf", "my level.bin: cannot open");
}

TEST(nodes_nest_as_deep_as_the_limit) {
    for (int depth = DEEPEST_NODE; depth <= DEEPEST_NODE + 1; depth++) {
        static char nodes[20 * DEEPEST_NODE];
        char *end = nodes;
        for (int i = 1; i <= depth; i++) end += sprintf(end, "{'children':[%d]},", i);
        sprintf(end, "{'mesh': 0}");
        WRITTEN(.nodes = nodes);
        if (depth == DEEPEST_NODE) check_as_written("level.gltf");
    }
    check_refusal("level.gltf", "deeper than the limit of 1000");
}

/* The JSON chunk says that it has `stated` bytes, and takes `taken`. */
static void write_glb(uint32_t stated, uint32_t taken, size_t missing) {
    write_json("text.json", "%-400s",
               "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'accessors':[{" PLAIN
               "}],"
               "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36}]}");
    char glb[500];
    uint32_t size = 20 + taken + 8 + sizeof CORNERS;
    memcpy(glb, (uint32_t[]){0x46546C67, 2, size, stated, 0x4E4F534A}, 20);
    memcpy(glb + 20, read_back("text.json"), taken);
    memcpy(glb + 20 + taken, (uint32_t[]){sizeof CORNERS, 0x004E4942}, 8);
    memcpy(glb + 28 + taken, CORNERS, sizeof CORNERS);
    write_bytes("LEVEL.GLB", glb, size - missing);
}

TEST(glb_is_read_however_it_is_padded_but_only_whole) {
    static const uint32_t SIZES[][2] = {{400, 400}, {397, 397}, {397, 400}};
    for (size_t i = 0; i < COUNT(SIZES); i++) {
        write_glb(SIZES[i][0], SIZES[i][1], 0);
        check_as_written("LEVEL.GLB");
    }
    write_glb(400, 400, 4);
    check_refusal("LEVEL.GLB", "cut off");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_placed_and_shared),
        cmocka_unit_test(a_mirrored_node_keeps_its_faces_looking_the_same_way),
        cmocka_unit_test(strips_and_fans_are_wound_alike),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(morph_targets_take_the_weights_of_the_node_or_else_the_mesh),
        cmocka_unit_test(sparse_values_replace_interleaved_ones),
        cmocka_unit_test(quantized_positions_are_whole_or_normalized),
        cmocka_unit_test(instances_are_copies_within_their_node),
        cmocka_unit_test(copies_are_counted_before_they_are_made),
#ifdef HAVE_MESHOPT
        cmocka_unit_test(meshopt_views_are_decoded_and_filtered),
#endif
        cmocka_unit_test(draco_is_decoded),
        cmocka_unit_test(a_wrong_file_is_refused_with_the_cause),
        cmocka_unit_test(nodes_nest_as_deep_as_the_limit),
        cmocka_unit_test(glb_is_read_however_it_is_padded_but_only_whole),
    };
    return RUN_IN_SCRATCH_FOLDER(tests);
}
