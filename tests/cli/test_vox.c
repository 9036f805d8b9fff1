/* The MagicaVoxel reader, on files written here. */
#include <stdlib.h>
#include <string.h>

#include "level/vox.h"
#include "support/check.h"

enum { HEADER_BYTES = 20, NO_LAYER = -1 };

static uint8_t file[1 << 16];
static size_t file_size, chunk_start;

static void put_word_at(size_t at, size_t word) {
    for (size_t i = 0; i < 4; i++) file[at + i] = (uint8_t)(word >> 8 * i);
}

static void put_word(int64_t word) {
    put_word_at(file_size, (size_t)word);
    file_size += 4;
}

static void put_bytes(const void *bytes, size_t size) {
    memcpy(file + file_size, bytes, size);
    file_size += size;
}

static void put_string(const char *text) {
    put_word((int64_t)strlen(text));
    put_bytes(text, strlen(text));
}

/* A dictionary of those of the two pairs that have a value. */
static void put_pairs(const char *key, const char *value, const char *key2, const char *value2) {
    put_word((value != NULL) + (value2 != NULL));
    if (value) put_string(key), put_string(value);
    if (value2) put_string(key2), put_string(value2);
}

static void begin(const char *name) {
    chunk_start = file_size;
    put_bytes(name, 4);
    put_word(0);
    put_word(0);
}

static void end(void) {
    put_word_at(chunk_start + 4, file_size - chunk_start - 12);
    put_word_at(HEADER_BYTES - 4, file_size - HEADER_BYTES);
}

static void start_file(void) {
    file_size = 0;
    put_bytes("VOX ", 4);
    put_word(200);
    begin("MAIN");
    end();
}

/* A model that lists one voxel `copies` times. */
static void put_model(amble_cell size, const uint8_t voxel[4], int copies) {
    begin("SIZE");
    put_word(size.x), put_word(size.y), put_word(size.z);
    end();
    begin("XYZI");
    put_word(copies);
    for (int i = 0; i < copies; i++) put_bytes(voxel, 4);
    end();
}

static void begin_item(const char *name, int id, const char *hidden) {
    begin(name);
    put_word(id);
    put_pairs("_name", "a name", "_hidden", hidden);
}

typedef struct Link {
    int id, child, layer;
    const char *rotation, *translation, *hidden;
} Link;

static void put_transform(Link link) {
    begin_item("nTRN", link.id, link.hidden);
    put_word(link.child), put_word(-1), put_word(link.layer), put_word(1);
    put_pairs("_r", link.rotation, "_t", link.translation);
    end();
}

static void put_group(int id, int count, const int *children) {
    begin_item("nGRP", id, NULL);
    put_word(count);
    for (int i = 0; i < count; i++) put_word(children[i]);
    end();
}

static void put_shape(int id, int model) {
    begin_item("nSHP", id, NULL);
    put_word(1), put_word(model), put_word(0);
    end();
}

static void put_layer(int id, const char *hidden) {
    begin_item("LAYR", id, hidden);
    put_word(-1);
    end();
}

/* From a copy of just the right size, so that a sanitizer sees any read past its end. */
static bool read_start(size_t size, VoxScene *scene) {
    void *copy = malloc(size ? size : 1);
    bool read = vox_read(memcpy(copy, file, size), size, scene);
    free(copy);
    return read;
}

static void assert_cells(size_t count, const VoxCell *cells) {
    VoxScene scene;
    if (!read_start(file_size, &scene)) fail_msg("%s", scene.error);
    assert_int_equal(scene.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_memory_equal(&scene.cells[i].cell, &cells[i].cell, sizeof(amble_cell));
        assert_int_equal(scene.cells[i].material, cells[i].material);
    }
    vox_release(&scene);
}

static void assert_refused(const char *words) {
    VoxScene scene;
    assert_false(read_start(file_size, &scene));
    assert_null(scene.cells);
    if (!strstr(scene.error, words)) fail_msg("\"%s\" is not about \"%s\"", scene.error, words);
}

/* The voxel's centre is (-0.5, 1.5, 2.5) from the model's pivot, which is (2, 2, 3). */
static void start_with_a_model(void) {
    start_file();
    put_model((amble_cell){4, 5, 6}, (uint8_t[]){1, 3, 5, 7}, 1);
}

TEST(a_plain_model_is_turned_from_z_up_to_y_up) {
    start_with_a_model();
    begin("rCAM");
    put_word(1);
    end();
    assert_cells(1, (VoxCell[]){{{1, 5, -4}, 7}});
}

TEST(of_an_animation_only_the_first_frame_is_read) {
    start_with_a_model();
    put_model((amble_cell){1, 1, 1}, (uint8_t[]){0, 0, 0, 9}, 1);
    assert_cells(2, (VoxCell[]){{{1, 5, -4}, 7}, {{0, 0, -1}, 9}});
    begin("PACK");
    put_word(2);
    end();
    assert_cells(1, (VoxCell[]){{{1, 5, -4}, 7}});
}

static void put_nested_scene(void) {
    start_with_a_model();
    put_model((amble_cell){1, 1, 1}, (uint8_t[]){0, 0, 0, 9}, 1);
    put_shape(70, 1);
    put_transform((Link){0, 1, NO_LAYER, "17", "100 0 0", "0"}); /* (x, y, z) to (-y, x, z) */
    put_group(1, 2, (int[]){2, 4});
    put_transform((Link){2, 3, 0, "105", "10 -20 30", NULL}); /* (x, y, z) to (y, -z, -x) */
    put_shape(3, 0);
    put_transform((Link){4, 70, 1, NULL, NULL, NULL});
    put_layer(0, "0");
}

TEST(transforms_apply_from_the_model_outwards) {
    /* The first centre goes to (11.5, -22.5, 30.5), then to (122.5, 11.5, 30.5); the second from
     * (0.5, 0.5, 0.5) to (99.5, 0.5, 0.5). */
    put_nested_scene();
    assert_cells(2, (VoxCell[]){{{122, 30, -12}, 7}, {{99, 0, -1}, 9}});
}

TEST(hidden_layers_and_nodes_are_left_out) {
    put_nested_scene();
    put_layer(1, "1");
    assert_cells(1, (VoxCell[]){{{122, 30, -12}, 7}});
    start_with_a_model();
    put_transform((Link){.child = 1, .hidden = "1"});
    put_shape(1, 0);
    assert_cells(0, NULL);
}

TEST(a_file_that_is_cut_off_anywhere_is_refused) {
    put_nested_scene();
    while (--file_size >= 4) assert_refused("cut off");
    assert_refused("not a MagicaVoxel file");
}

TEST(any_one_damaged_byte_gives_cells_in_range_or_a_cause) {
    put_nested_scene();
    for (size_t at = 0; at < file_size; at++) {
        for (int bit = 0; bit < 8; bit++) {
            file[at] ^= (uint8_t)(1 << bit);
            VoxScene scene;
            assert_true(read_start(file_size, &scene) ? scene.count <= 2 : scene.error[0] != 0);
            for (size_t i = 0; i < scene.count; i++)
                assert_true(abs(scene.cells[i].cell.x) < 99999);
            vox_release(&scene);
            file[at] ^= (uint8_t)(1 << bit);
        }
    }
}

TEST(corrupt_models_are_refused_with_the_cause) {
    start_file();
    assert_refused("no model");
    put_model((amble_cell){2, 2, 2}, (uint8_t[]){0, 2, 0, 1}, 1);
    assert_refused("(0, 2, 0), outside its size");
    put_word_at(chunk_start + 12, 0x40000001);
    assert_refused("XYZI chunk at byte 44 is too short");
    memcpy(file + chunk_start, (char[]){'N', 'O', 'T', 'E'}, 4);
    assert_refused("no XYZI");
    start_file();
    put_model((amble_cell){2, 2000000000, 2}, NULL, 0);
    assert_refused("the most is 256");
}

TEST(corrupt_scene_graphs_are_refused_with_the_cause) {
    const struct {
        Link link;
        const char *words;
    } cases[] = {{{.child = 9}, "node 9, which it does not have"},
                 {{.child = 0}, "loops"},
                 {{.id = 1}, "node 1 twice"},
                 {{.child = 2}, "model 5, which it does not have"},
                 {{.child = 1, .rotation = "5"}, "rotation"},
                 {{.child = 1, .translation = "1 2"}, "translation"},
                 {{.child = 1, .translation = "1 2 2000000000"}, "from the origin"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_with_a_model();
        put_shape(1, 0);
        put_shape(2, 5);
        put_transform(cases[i].link);
        assert_refused(cases[i].words);
    }
}

TEST(a_small_file_that_claims_a_huge_scene_is_refused) {
    for (int voxels = 0; voxels <= 1000; voxels += 1000) {
        start_file();
        put_model((amble_cell){1, 1, 1}, (uint8_t[]){0, 0, 0, 1}, voxels);
        for (int id = 0; id < 60; id++) put_group(id, 2, (int[]){id + 1, id + 1});
        put_shape(60, 0);
        assert_refused(voxels ? "more than 40000000 cells" : "more than 1000000 nodes");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_model_is_turned_from_z_up_to_y_up),
        cmocka_unit_test(of_an_animation_only_the_first_frame_is_read),
        cmocka_unit_test(transforms_apply_from_the_model_outwards),
        cmocka_unit_test(hidden_layers_and_nodes_are_left_out),
        cmocka_unit_test(a_file_that_is_cut_off_anywhere_is_refused),
        cmocka_unit_test(any_one_damaged_byte_gives_cells_in_range_or_a_cause),
        cmocka_unit_test(corrupt_models_are_refused_with_the_cause),
        cmocka_unit_test(corrupt_scene_graphs_are_refused_with_the_cause),
        cmocka_unit_test(a_small_file_that_claims_a_huge_scene_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
