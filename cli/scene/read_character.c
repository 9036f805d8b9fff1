#include "base/vector.h"
#include "scene/read.h"

/* A character's settings and filter as its script has left them so far. */
typedef struct Standing {
    amble_character_id id;
    amble_settings settings;
    SceneFilter filter;
} Standing;

static const amble_vec3 *read_kept_vector(Node node) {
    if (!node.json) return NULL;
    amble_vec3 vector = read_vector(node, ZERO);
    return node_keep_copy(node, &vector, sizeof vector);
}

static const amble_vec3 *read_kept_direction(Node node) {
    const amble_vec3 *direction = read_kept_vector(node);
    if (direction && is_zero(*direction)) node_fail(node, "must not be zero");
    return direction;
}

static void read_set(Node set, Standing *standing, Change *change) {
    if (!is_object_of(set, setting_keys(set), "")) return;
    if (read_settings(set, &standing->settings)) {
        check_settings(
            set, amble_character_set_settings(world_of(set), standing->id, &standing->settings));
        change->settings = node_keep_copy(set, &standing->settings, sizeof standing->settings);
    }
    if (read_filter(set, &standing->filter)) {
        change->filter = node_keep_copy(set, &standing->filter, sizeof standing->filter);
    }
    change->up = read_kept_direction(member(&set, "up"));
    change->side = read_kept_direction(member(&set, "side"));
}

static const Change *read_change(Node node, Standing *standing) {
    if (!has_any_key(node, "set teleport place velocity launch facing")) return NULL;
    Change change = {0};
    read_set(member(&node, "set"), standing, &change);
    change.teleport = read_kept_vector(member(&node, "teleport"));
    change.place = read_kept_vector(member(&node, "place"));
    change.velocity = read_kept_vector(member(&node, "velocity"));
    change.launch = read_kept_vector(member(&node, "launch"));
    change.facing = read_kept_direction(member(&node, "facing"));
    return node_keep_copy(node, &change, sizeof change);
}

#define INPUT_KEYS "wish jump sink crouch drop sprint dash root_motion root_motion_lifts"

static Segment read_segment(Node node, Standing *standing) {
    Segment segment = {0};
    is_object_of(node, "ticks move set teleport place velocity launch facing about", INPUT_KEYS);
    int64_t most = (int64_t)node.reader->limits->ticks;
    segment.ticks = (size_t)read_whole(member(&node, "ticks"), 0, most, 1);
    Node move = member(&node, "move");
    if (move.json && has_any_key(node, INPUT_KEYS)) {
        node_fail(move, "a move takes no wish, button or root motion: those are the walker's");
    }
    segment.command.move_only = move.json != NULL;
    segment.command.displacement = read_vector(move, ZERO);
    amble_input *input = &segment.command.input;
    input->wish = read_vector(member(&node, "wish"), ZERO);
    input->jump = read_bool(member(&node, "jump"), false);
    input->sink = read_bool(member(&node, "sink"), false);
    input->crouch = read_bool(member(&node, "crouch"), false);
    input->drop = read_bool(member(&node, "drop"), false);
    input->sprint = read_bool(member(&node, "sprint"), false);
    input->dash = read_bool(member(&node, "dash"), false);
    input->root_motion = read_vector(member(&node, "root_motion"), ZERO);
    input->root_motion_lifts = read_bool(member(&node, "root_motion_lifts"), false);
    input->animated = member(&node, "root_motion").json != NULL;
    segment.change = read_change(node, standing);
    segment.about = read_kept_text(member(&node, "about"), NULL);
    return segment;
}

static void read_script(Node list, SceneCharacter *character) {
    Scene *scene = list.reader->scene;
    Standing standing = {character->id, character->def.settings, character->filter};
    character->segment_count = read_count(list);
    Segment *segments = node_keep(list, character->segment_count, sizeof *segments);
    size_t ticks = 0;
    for (size_t i = 0; i < character->segment_count && !failed(list); i++) {
        segments[i] = read_segment(item(&list, i), &standing);
        node_spend(item(&list, i), &ticks, (double)segments[i].ticks, list.reader->limits->ticks,
                   "ticks in a script");
    }
    character->segments = segments;
    if (ticks > scene->ticks) scene->ticks = ticks;
}

static amble_settings read_preset(Node node, bool top_down) {
    enum { DEFAULT, BLOCKY, ACTION, TOP_DOWN, PLATFORMER };
    amble_settings (*const presets[])(void) = {amble_settings_defaults, amble_settings_blocky,
                                               amble_settings_action, amble2_settings_top_down,
                                               amble2_settings_platformer};
    const char *choices = space_of(node)->dimensions == 2
                              ? "default blocky action top_down platformer"
                              : "default blocky action";
    amble_settings settings =
        presets[read_choice(member(&node, "preset"), choices, top_down ? TOP_DOWN : DEFAULT)]();
    Node scale = member(&node, "preset_scale");
    double factor = read_number(scale, 1);
    if (factor <= 0) node_fail(scale, "must be above 0");
    return scale.json ? amble_settings_scaled(settings, factor) : settings;
}

static uint64_t read_key(Node node) {
    uint64_t key = read_bits(node, 0);
    if (key) return key;
    do {
        key = ++node.reader->character_key;
    } while (amble_character_find(world_of(node), key).index);
    return key;
}

static void read_character(Node node, SceneCharacter *character, json_t *names) {
    const char *keys = space_of(node)->dimensions == 2
                           ? "name position script key preset preset_scale top_down"
                           : "name position script key preset preset_scale";
    if (!is_object_of(node, keys, setting_keys(node))) return;
    Node name = member(&node, "name");
    character->name.text = read_name(name, "character", node.index);
    if (json_object_get(names, character->name.text)) {
        node_fail(name, "another character has this name");
    }
    remember(name, names, character->name.text, node.index);
    character->top_down = read_bool(member(&node, "top_down"), false);

    amble_character_def *def = &character->def;
    *def = amble_character_defaults();
    def->user = &character->name;
    def->key = read_key(member(&node, "key"));
    def->position = read_vector(member(&node, "position"), ZERO);
    def->up = read_vector(member(&node, "up"), def->up);
    def->side = read_vector(member(&node, "side"), def->side);
    def->settings = read_preset(node, character->top_down);
    read_settings(node, &def->settings);
    character->filter.mask = def->filter.mask;
    read_filter(node, &character->filter);
    if (failed(node)) return;
    check_settings(node, scene_add_character(node.reader->scene, character));
    read_script(member(&node, "script"), character);
}

void read_characters(Node list) {
    Scene *scene = list.reader->scene;
    node_spend(list, &scene->character_count, (double)read_count(list),
               list.reader->limits->characters, "characters");
    scene->characters = node_keep(list, scene->character_count, sizeof *scene->characters);
    json_t *names = json_object();
    for (size_t i = 0; i < scene->character_count && !failed(list); i++) {
        read_character(item(&list, i), &scene->characters[i], names);
    }
    json_decref(names);
}
