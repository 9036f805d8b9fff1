/* Reads a file's chunks, then walks its scene graph twice: to count the cells, and to place them.
 */
#include "level/vox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"

enum { VOXEL_BYTES = 4, LONGEST_VALUE = 63 };

/* What is left to read. Reading past the end gives zeros, and sets `overrun`. */
typedef struct Bytes {
    const uint8_t *at;
    size_t left;
    bool overrun;
} Bytes;

/* Axis i of the result is `sign[i]` times axis `from[i]`, plus `shift[i]`. */
typedef struct Transform {
    int from[3], sign[3];
    int64_t shift[3];
} Transform;

/* A chunk that others refer to by its id. A model has none in the file, and takes its place. */
typedef enum ItemKind { ITEM_MODEL, ITEM_LAYER, ITEM_TRANSFORM, ITEM_GROUP, ITEM_SHAPE } ItemKind;

typedef struct Item {
    ItemKind kind;
    uint32_t id;
    bool hidden;
    uint32_t layer;      /* of a transform */
    Transform transform; /* likewise */
    uint32_t size[3];    /* of a model */
    Bytes list;          /* a model's voxels, a node's children, or a shape's model */
} Item;

typedef LIST(Item) Items;

typedef struct Reader {
    VoxScene *scene;
    Items models, layers, nodes;
    bool awaiting_voxels; /* the last model has its SIZE, but not yet its XYZI */
    bool animation;       /* the models are the frames of one */
    size_t nodes_visited;
} Reader;

static const Transform unchanged = {{0, 1, 2}, {1, 1, 1}, {0, 0, 0}};

#define REFUSE(reader, ...)                                                                        \
    (snprintf((reader)->scene->error, sizeof(reader)->scene->error, __VA_ARGS__), false)

static Bytes take(Bytes *bytes, uint64_t size) {
    if (size > bytes->left) {
        *bytes = (Bytes){.overrun = true};
        return *bytes;
    }
    Bytes taken = {bytes->at, (size_t)size, false};
    if (size > 0) bytes->at += size;
    bytes->left -= (size_t)size;
    return taken;
}

static uint32_t take_word(Bytes *bytes) {
    Bytes word = take(bytes, 4);
    if (word.overrun) return 0;
    return word.at[0] | (uint32_t)word.at[1] << 8 | (uint32_t)word.at[2] << 16 |
           (uint32_t)word.at[3] << 24;
}

static Bytes take_string(Bytes *bytes) { return take(bytes, take_word(bytes)); }

static bool says(Bytes bytes, const char *text) {
    return bytes.at && bytes.left == strlen(text) && memcmp(bytes.at, text, bytes.left) == 0;
}

/* The values that matter in a dictionary. Those that it lacks are empty. */
typedef struct Attributes {
    Bytes hidden, rotation, translation;
} Attributes;

static Attributes take_attributes(Bytes *bytes) {
    Attributes found = {0};
    for (uint32_t pairs = take_word(bytes); pairs > 0 && !bytes->overrun; pairs--) {
        Bytes key = take_string(bytes);
        Bytes value = take_string(bytes);
        if (says(key, "_hidden")) found.hidden = value;
        if (says(key, "_r")) found.rotation = value;
        if (says(key, "_t")) found.translation = value;
    }
    return found;
}

static bool parse_integers(Bytes value, int count, int64_t *numbers) {
    char text[LONGEST_VALUE + 1] = {0};
    if (value.left > LONGEST_VALUE) return false;
    memcpy(text, value.at, value.left);
    char *at = text;
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtoll(at, &end, 10);
        if (end == at || numbers[i] < INT32_MIN || numbers[i] > INT32_MAX) return false;
        at = end;
    }
    return at[strspn(at, " ")] == '\0';
}

/* Two bits each give the source of the first two axes; the next three are the signs. */
static bool parse_rotation(Bytes value, Transform *transform) {
    int64_t code;
    if (!parse_integers(value, 1, &code) || code < 0 || code > INT8_MAX) return false;
    int first = (int)code & 3;
    int second = (int)code >> 2 & 3;
    int from[3] = {first, second, 3 - first - second};
    for (int i = 0; i < 3; i++) {
        transform->from[i] = from[i];
        transform->sign[i] = code >> (4 + i) & 1 ? -1 : 1;
    }
    return first != second && first < 3 && second < 3;
}

static bool add_item(Reader *reader, Items *list, const Item *item) {
    if (list->count == VOX_MAX_NODES) {
        return REFUSE(reader, "it has more than %d models, layers or nodes", VOX_MAX_NODES);
    }
    return LIST_ADD(*list, *item) || REFUSE(reader, "out of memory");
}

static bool read_size(Reader *reader, Bytes *chunk) {
    if (reader->awaiting_voxels) return REFUSE(reader, "a SIZE chunk has no XYZI chunk after it");
    Item model = {.kind = ITEM_MODEL, .id = (uint32_t)reader->models.count};
    for (int i = 0; i < 3; i++) {
        model.size[i] = take_word(chunk);
        if (model.size[i] <= VOX_MAX_MODEL_SIZE) continue;
        return REFUSE(reader, "model %u is %u cells long, and the most is %d", model.id,
                      model.size[i], VOX_MAX_MODEL_SIZE);
    }
    reader->awaiting_voxels = true;
    return add_item(reader, &reader->models, &model);
}

static bool read_voxels(Reader *reader, Bytes *chunk) {
    if (!reader->awaiting_voxels)
        return REFUSE(reader, "an XYZI chunk has no SIZE chunk before it");
    reader->awaiting_voxels = false;
    Item *model = &reader->models.items[reader->models.count - 1];
    model->list = take(chunk, (uint64_t)take_word(chunk) * VOXEL_BYTES);
    for (size_t i = 0; i < model->list.left; i += VOXEL_BYTES) {
        const uint8_t *at = &model->list.at[i];
        if (at[0] < model->size[0] && at[1] < model->size[1] && at[2] < model->size[2]) continue;
        return REFUSE(reader, "model %u has a voxel at (%d, %d, %d), outside its size", model->id,
                      at[0], at[1], at[2]);
    }
    return true;
}

static bool read_transform(Reader *reader, Bytes *chunk, Item *node) {
    node->list = take(chunk, sizeof(uint32_t));
    take_word(chunk); /* reserved */
    node->layer = take_word(chunk);
    node->transform = unchanged;
    if (take_word(chunk) == 0) return true;
    Attributes frame = take_attributes(chunk);
    if (frame.rotation.left && !parse_rotation(frame.rotation, &node->transform)) {
        return REFUSE(reader, "node %u has a rotation that is not valid", node->id);
    }
    if (frame.translation.left && !parse_integers(frame.translation, 3, node->transform.shift)) {
        return REFUSE(reader, "node %u has a translation that is not three integers", node->id);
    }
    return true;
}

static bool read_item(Reader *reader, Bytes *chunk, ItemKind kind) {
    Item item = {.kind = kind, .id = take_word(chunk)};
    item.hidden = says(take_attributes(chunk).hidden, "1");
    if (kind == ITEM_TRANSFORM && !read_transform(reader, chunk, &item)) return false;
    if (kind == ITEM_GROUP) item.list = take(chunk, (uint64_t)take_word(chunk) * sizeof(uint32_t));
    /* A shape's later models are later frames. */
    if (kind == ITEM_SHAPE && take_word(chunk) > 0) item.list = take(chunk, sizeof(uint32_t));
    return add_item(reader, kind == ITEM_LAYER ? &reader->layers : &reader->nodes, &item);
}

/* Colours, cameras and chunks that are not known have no bearing on what is solid. */
static bool read_chunk(Reader *reader, Bytes name, Bytes *chunk) {
    if (says(name, "PACK")) reader->animation = true;
    if (says(name, "SIZE")) return read_size(reader, chunk);
    if (says(name, "XYZI")) return read_voxels(reader, chunk);
    if (says(name, "LAYR")) return read_item(reader, chunk, ITEM_LAYER);
    if (says(name, "nTRN")) return read_item(reader, chunk, ITEM_TRANSFORM);
    if (says(name, "nGRP")) return read_item(reader, chunk, ITEM_GROUP);
    if (says(name, "nSHP")) return read_item(reader, chunk, ITEM_SHAPE);
    return true;
}

typedef struct Chunk {
    Bytes name, content, children;
} Chunk;

static Chunk take_chunk(Bytes *bytes) {
    Chunk chunk = {.name = take(bytes, 4)};
    uint32_t content_size = take_word(bytes);
    uint32_t children_size = take_word(bytes);
    chunk.content = take(bytes, content_size);
    chunk.children = take(bytes, children_size);
    return chunk;
}

static bool read_chunks(Reader *reader, Bytes file) {
    const uint8_t *start = file.at;
    if (!says(take(&file, 4), "VOX ")) {
        return REFUSE(reader, "it is not a MagicaVoxel file: it does not start with \"VOX \"");
    }
    take_word(&file); /* the version: later ones have only added chunks */
    Chunk whole = take_chunk(&file);
    if (whole.name.left && !says(whole.name, "MAIN")) return REFUSE(reader, "it has no MAIN chunk");
    if (file.overrun) return REFUSE(reader, "it is cut off: it ends inside its MAIN chunk");
    while (whole.children.left > 0) {
        size_t offset = (size_t)(whole.children.at - start);
        Chunk chunk = take_chunk(&whole.children);
        if (whole.children.overrun) {
            return REFUSE(reader, "the chunk at byte %zu is cut off: it runs past the end", offset);
        }
        if (!read_chunk(reader, chunk.name, &chunk.content)) return false;
        if (chunk.content.overrun) {
            return REFUSE(reader, "the %.4s chunk at byte %zu is too short for what it lists",
                          (const char *)chunk.name.at, offset);
        }
    }
    if (reader->awaiting_voxels) return REFUSE(reader, "a SIZE chunk has no XYZI chunk after it");
    return reader->models.count > 0 || REFUSE(reader, "it has no model");
}

static int compare_ids(const void *a, const void *b) {
    uint32_t first = ((const Item *)a)->id;
    uint32_t second = ((const Item *)b)->id;
    return (first > second) - (first < second);
}

static bool sort_items(Reader *reader, Items *list, const char *what) {
    if (list->count > 0) qsort(list->items, list->count, sizeof(Item), compare_ids);
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i].id != list->items[i - 1].id) continue;
        return REFUSE(reader, "it has %s %u twice", what, list->items[i].id);
    }
    return true;
}

static const Item *find_item(const Items *list, uint32_t id) {
    if (list->count == 0) return NULL;
    return bsearch(&(Item){.id = id}, list->items, list->count, sizeof(Item), compare_ids);
}

static Transform chain(const Transform *outer, const Transform *inner) {
    Transform both;
    for (int i = 0; i < 3; i++) {
        int from = outer->from[i];
        both.from[i] = inner->from[from];
        both.sign[i] = outer->sign[i] * inner->sign[from];
        both.shift[i] = outer->sign[i] * inner->shift[from] + outer->shift[i];
    }
    return both;
}

static VoxCell place_voxel(const Transform *transform, const uint8_t voxel[VOXEL_BYTES]) {
    int32_t index[3];
    for (int i = 0; i < 3; i++) {
        /* Turned round, the span from n to n + 1 is that of cell -1 - n. */
        int from = voxel[transform->from[i]];
        index[i] = (int32_t)transform->shift[i] + (transform->sign[i] > 0 ? from : -1 - from);
    }
    return (VoxCell){{index[0], index[1], index[2]}, voxel[3]};
}

/* Only counts and checks, until the scene has its array. */
static bool place_model(Reader *reader, const Item *model, const Transform *transform) {
    VoxScene *scene = reader->scene;
    if (scene->cells) {
        for (size_t i = 0; i < model->list.left; i += VOXEL_BYTES) {
            VoxCell cell = place_voxel(transform, &model->list.at[i]);
            if (cell.material) scene->cells[scene->count++] = cell;
        }
        return true;
    }
    for (int i = 0; i < 3; i++) {
        if (llabs(transform->shift[i]) <= AMBLE_MAX_CELL - VOX_MAX_MODEL_SIZE) continue;
        return REFUSE(reader, "model %u lies over %d cells from the origin", model->id,
                      AMBLE_MAX_CELL - VOX_MAX_MODEL_SIZE);
    }
    scene->count += model->list.left / VOXEL_BYTES;
    return scene->count <= VOX_MAX_CELLS ||
           REFUSE(reader, "it has more than %d cells", VOX_MAX_CELLS);
}

/* The scene graph holds a model by the corner of its middle cell. */
static bool place_shape(Reader *reader, uint32_t model_id, const Transform *transform) {
    const Item *model = find_item(&reader->models, model_id);
    if (!model) return REFUSE(reader, "it uses model %u, which it does not have", model_id);
    Transform centred = unchanged;
    for (int i = 0; i < 3; i++) centred.shift[i] = -(int64_t)(model->size[i] / 2);
    centred = chain(transform, &centred);
    return place_model(reader, model, &centred);
}

static bool place_node(Reader *reader, uint32_t id, Transform transform, int depth) {
    const Item *node = find_item(&reader->nodes, id);
    if (!node) return REFUSE(reader, "it uses node %u, which it does not have", id);
    if (depth > VOX_MAX_DEPTH) {
        return REFUSE(reader, "its scene graph loops, or is more than %d deep", VOX_MAX_DEPTH);
    }
    if (++reader->nodes_visited > VOX_MAX_NODES) {
        return REFUSE(reader, "its scene graph uses more than %d nodes", VOX_MAX_NODES);
    }
    if (node->hidden) return true;
    if (node->kind == ITEM_TRANSFORM) {
        const Item *layer = find_item(&reader->layers, node->layer);
        if (layer && layer->hidden) return true;
        transform = chain(&transform, &node->transform);
    }
    for (Bytes list = node->list; list.left > 0;) {
        uint32_t child = take_word(&list);
        bool placed = node->kind == ITEM_SHAPE ? place_shape(reader, child, &transform)
                                               : place_node(reader, child, transform, depth + 1);
        if (!placed) return false;
    }
    return true;
}

static bool place_scene(Reader *reader) {
    static const Transform z_up_to_y_up = {{0, 2, 1}, {1, 1, -1}, {0, 0, 0}};
    reader->scene->count = reader->nodes_visited = 0;
    if (reader->nodes.count > 0) return place_node(reader, 0, z_up_to_y_up, 1);
    for (size_t i = 0; i < (reader->animation ? 1 : reader->models.count); i++) {
        if (!place_model(reader, &reader->models.items[i], &z_up_to_y_up)) return false;
    }
    return true;
}

static bool allocate_cells(Reader *reader) {
    reader->scene->cells = malloc((reader->scene->count + 1) * sizeof(VoxCell));
    return reader->scene->cells || REFUSE(reader, "out of memory");
}

bool vox_read(const void *bytes, size_t size, VoxScene *scene) {
    *scene = (VoxScene){0};
    Reader reader = {.scene = scene};
    bool read = read_chunks(&reader, (Bytes){bytes, size, false}) &&
                sort_items(&reader, &reader.nodes, "node") &&
                sort_items(&reader, &reader.layers, "layer") && place_scene(&reader) &&
                allocate_cells(&reader) && place_scene(&reader);
    free(reader.models.items);
    free(reader.layers.items);
    free(reader.nodes.items);
    if (!read) vox_release(scene);
    return read;
}

void vox_release(VoxScene *scene) {
    free(scene->cells);
    scene->cells = NULL;
    scene->count = 0;
}
