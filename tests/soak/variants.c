/* Scenes that differ a little from one that once showed a fault. They tell a fix of the kind from a
 * fix of the case. */
#include "maker.h"

/* Ticks added to each script, since a variant may come to the same trouble later. */
enum { MORE_TICKS = 30 };

/* From a thousandth to one, with each decade as likely as the next. */
static double roll_scale(Maker *maker) { return amble_exp(roll(maker, -6.9, 0)); }

static void toggle(Maker *maker, json_t *character, const char *key, const char *value) {
    if (chance(maker, 0.1) && json_object_del(character, key)) set_text(character, key, value);
}

static void vary_script(Maker *maker, json_t *character) {
    Vec3 up = v_unit(vector_at(character, "up", UPWARD));
    amble_quat turn = amble_quat_from_axis_angle(up, roll(maker, -1, 1) * roll_scale(maker));
    double pace = 1 + roll(maker, -0.5, 0.5) * roll_scale(maker);
    for (int i = 0, count = count_at(character, "script"); i < count; i++) {
        json_t *segment = item_at(character, "script", i);
        const char *key = json_object_get(segment, "move") ? "move" : "wish";
        Vec3 way = vector_at(segment, key, v_all(0));
        if (!v_is_zero(way)) set_vector(segment, key, v_scale(amble_rotate(turn, way), pace));
        if (i == count - 1)
            set_count(segment, "ticks", (int)number_at(segment, "ticks", 1) + MORE_TICKS);
    }
}

static void vary_character(Maker maker, json_t *character) {
    double reach = amble_settings_defaults().radius * number_at(character, "preset_scale", 1);
    Vec3 shift = random_point(&maker.seed, reach * roll_scale(&maker));
    set_vector(character, "position", v_add(pose_at(character).position, shift));
    toggle(&maker, character, "shape", "box");
    toggle(&maker, character, "solver", "discrete");
    toggle(&maker, character, "stepping", "two_capsule");
    vary_script(&maker, character);
}

json_t *make_variant(const json_t *scene, uint64_t seed) {
    Maker maker = {.scene = json_deep_copy(scene), .seed = random_bits(&seed)};
    uint64_t first = random_bits(&maker.seed);
    for (int i = 0; i < count_at(scene, "characters"); i++) {
        json_t *character = item_at(maker.scene, "characters", i);
        bool is_twin =
            has_text(character, "name", COLD_TWIN) || has_text(character, "name", BLIND_TWIN);
        /* Any other name is a trial's, which demands the heights of its own run. */
        if (json_object_get(character, "name") && !is_twin) continue;
        vary_character((Maker){.seed = i == 0 || is_twin ? first : random_bits(&maker.seed)},
                       character);
    }
    return maker.scene;
}
