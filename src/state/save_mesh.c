/* A mesh as bytes: its triangles in the order of the leaves, then each node before its children. */
#include "state/save_baked.h"

/* A node is a word with a byte for each child: how many triangles that leaf has, or this. */
enum { CHILD_IS_NODE = MESH_LEAF_SIZE + 1 };

enum { LEAST_TRIANGLE_WORDS = 5 };

/* Nine floats and the index fill five words; nine doubles and the index, ten. */
static void serialize_triangle(Stream *stream, bool doubles, Vec3 corners[3], uint32_t *index) {
    if (doubles) {
        for (int i = 0; i < 3; i++) am_serialize_vector(stream, &corners[i]);
        *index = (uint32_t)am_serialize_word(stream, *index, UINT32_MAX);
        return;
    }
    struct {
        float corner[3][3];
        uint32_t index;
    } packed = {.index = *index};
    for (int i = 0; i < 9; i++) packed.corner[i / 3][i % 3] = (float)v_at(corners[i / 3], i % 3);
    am_serialize_numbers(stream, &packed, sizeof packed / sizeof(float), sizeof(float));
    for (int i = 0; i < 3; i++)
        corners[i] = vec3(packed.corner[i][0], packed.corner[i][1], packed.corner[i][2]);
    *index = packed.index;
}

void am_mesh_write(Stream *stream, const Mesh *mesh) {
    am_put_word(stream, mesh->count);
    am_put_word(stream, mesh->doubles ? AMBLE_DOUBLE : AMBLE_FLOAT);
    am_put_word(stream, mesh->materials != NULL);
    for (uint32_t i = 0; i < mesh->count; i++) {
        Vec3 corners[3] = {mesh_corner(mesh, i, 0), mesh_corner(mesh, i, 1),
                           mesh_corner(mesh, i, 2)};
        serialize_triangle(stream, mesh->doubles, corners, &(uint32_t){mesh_index(mesh, i)});
    }
    am_serialize_numbers(stream, mesh->materials, mesh->materials ? mesh->count : 0,
                         sizeof(uint16_t));
    am_put_word(stream, mesh->nodes.count);
    for (uint32_t i = 0; i < mesh->nodes.count; i++) {
        uint8_t children[4];
        for (int j = 0; j < 4; j++) {
            uint32_t child = mesh->nodes.items[i].child[j];
            children[j] = mesh_leaf_count(child) || !child ? mesh_leaf_count(child) : CHILD_IS_NODE;
        }
        am_serialize_numbers(stream, children, 4, 1);
    }
}

typedef struct TreeReader {
    Stream *stream;
    Mesh *mesh;
    uint32_t nodes;     /* that the data says it has */
    uint32_t triangles; /* in the leaves so far */
} TreeReader;

/* Gives the bounds of all below the node. False if the data is no tree of the mesh's triangles. */
static bool read_mesh_node(TreeReader *reader, int depth, Aabb *bounds) {
    Mesh *mesh = reader->mesh;
    if (depth >= MESH_TREE_DEPTH || mesh->nodes.count == reader->nodes) return false;
    MeshNode *node = &mesh->nodes.items[mesh->nodes.count++];
    uint8_t children[4] = {0};
    am_serialize_numbers(reader->stream, children, 4, 1);
    *bounds = aabb_empty();
    for (int i = 0; i < 4; i++) {
        uint32_t count = children[i];
        Aabb box = aabb_empty();
        if (count == CHILD_IS_NODE) {
            node->child[i] = mesh->nodes.count << MESH_COUNT_BITS;
            if (!read_mesh_node(reader, depth + 1, &box)) return false;
        } else {
            if (count > MESH_LEAF_SIZE || count > mesh->count - reader->triangles) return false;
            node->child[i] = count ? reader->triangles << MESH_COUNT_BITS | count : 0;
            while (count--) box = aabb_union(box, mesh_triangle_bounds(mesh, reader->triangles++));
        }
        for (int axis = 0; axis < 3; axis++) {
            node->min[axis][i] = float_below(v_at(box.min, axis));
            node->max[axis][i] = float_above(v_at(box.max, axis));
        }
        *bounds = aabb_union(*bounds, box);
    }
    return true;
}

amble_status am_mesh_read(Stream *stream, Mesh *mesh) {
    uint32_t count = am_get_count(stream, LEAST_TRIANGLE_WORDS);
    amble_number_type type = (amble_number_type)am_get_word(stream, AMBLE_DOUBLE);
    bool materials = am_get_word(stream, 1);
    REQUIRE_INTACT(count <= AMBLE_MAX_TRIANGLES, "holds more than 100 million triangles");
    if (!am_mesh_make_room(mesh, count, type, materials)) return am_no_memory();
    for (uint32_t i = 0; i < count; i++) {
        Vec3 corners[3] = {0};
        uint32_t index = 0;
        serialize_triangle(stream, type == AMBLE_DOUBLE, corners, &index);
        REQUIRE_INTACT(v_in_range(corners[0]) && v_in_range(corners[1]) && v_in_range(corners[2]) &&
                           index < count,
                       "holds a triangle that is out of range");
        am_mesh_store(mesh, i, corners, index);
    }
    am_serialize_numbers(stream, mesh->materials, materials ? count : 0, sizeof(uint16_t));

    TreeReader reader = {stream, mesh, am_get_count(stream, 1), 0};
    REQUIRE_INTACT(reader.nodes <= count / 3 + 1, "is malformed");
    if (!ARRAY_RESERVE(&mesh->shape.allocator, mesh->nodes, reader.nodes)) return am_no_memory();
    Aabb bounds;
    REQUIRE_INTACT(read_mesh_node(&reader, 0, &bounds) && reader.triangles == count &&
                       mesh->nodes.count == reader.nodes,
                   "is malformed");
    return am_stream_close(stream);
}
