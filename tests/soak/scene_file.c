/* Writes a scenario as a scene file, with every digit, for `amble run`. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "scenario.h"

static void put_number(FILE *file, const char *before, double number) {
    char text[32] = "null";
    if (!isnan(number)) (void)snprintf(text, sizeof text, "%.17g", number);
    fprintf(file, "%s%s", before, strcmp(text, "-0") ? text : "-0.0");
}

static void put_numbers(FILE *file, const char *before, const double *numbers, int count) {
    fputs(before, file);
    for (int i = 0; i < count; i++) put_number(file, i ? ", " : "[", numbers[i]);
    fputs("]", file);
}

static void put_vector(FILE *file, const char *before, Vec3 vector) {
    put_numbers(file, before, (double[]){vector.x, vector.y, vector.z}, 3);
}

#define KEY(name) ", \"" name "\": "

static void put_pose(FILE *file, amble_pose pose) {
    amble_quat turn = pose.rotation;
    put_vector(file, KEY("position"), pose.position);
    put_numbers(file, KEY("rotation"), (double[]){turn.x, turn.y, turn.z, turn.w}, 4);
}

static void put_grid(FILE *file, const Form *form) {
    const int *counts = form->counts;
    int total = counts[0] * counts[1] * counts[2];
    if (form->kind == FORM_HEIGHTFIELD) {
        put_numbers(file, KEY("cell"), (double[]){form->size.x, form->size.z}, 2);
        for (int k = 0; k < counts[2]; k++) {
            put_numbers(file, k ? ", " : KEY("heights") "[", form->values + k * counts[0],
                        counts[0]);
        }
        fputs("]", file);
    } else if (form->kind == FORM_SDF) {
        put_number(file, KEY("cell"), form->size.z);
        put_vector(file, KEY("size"), vec3(counts[0], counts[1], counts[2]));
        put_numbers(file, KEY("values"), form->values, total);
    } else {
        put_vector(file, KEY("cell"), form->size);
        put_vector(file, KEY("fill") "[{\"min\": [0, 0, 0]" KEY("max"),
                   vec3(counts[0] - 1, counts[1] - 1, counts[2] - 1));
        for (int i = 0; i < total; i++)
            put_number(file, i ? ", " : KEY("cells") "[", form->cells[i]);
        fputs("]}]", file);
    }
}

/* Leaves the object open. */
static void put_form(FILE *file, const Form *form) {
    static const char *const names[] = {"box",         "sphere", "capsule", "cylinder", "cone",
                                        "ellipsoid",   "wedge",  "hull",    "torus",    "mesh",
                                        "heightfield", "sdf",    "voxels",  "compound", "plane"};
    fprintf(file, "{\"shape\": \"%s\"", names[form->kind]);
    switch (form->kind) {
    case FORM_PLANE: fputs(KEY("normal") "[0, 1, 0]", file); break;
    case FORM_BOX:
    case FORM_WEDGE: put_vector(file, KEY("half"), form->size); break;
    case FORM_ELLIPSOID: put_vector(file, KEY("radii"), form->size); break;
    case FORM_CAPSULE:
    case FORM_CYLINDER:
    case FORM_CONE: put_number(file, KEY("height"), 2 * form->size.y); /* fall through */
    case FORM_SPHERE: put_number(file, KEY("radius"), form->size.x); break;
    case FORM_TORUS:
        put_number(file, KEY("major"), form->size.x);
        put_number(file, KEY("minor"), form->size.y);
        break;
    case FORM_HULL:
    case FORM_MESH:
        fputs(form->kind == FORM_HULL ? KEY("points") : KEY("vertices"), file);
        for (int i = 0; i < form->count; i++) put_vector(file, i ? ", " : "[", form->points[i]);
        fputs("]", file);
        break;
    case FORM_COMPOUND:
        for (int i = 0; i < form->count; i++) {
            fputs(i ? "}, " : KEY("children") "[", file);
            put_form(file, &form->children[i]);
            put_pose(file, form->children[i].pose);
        }
        fputs("}]", file);
        break;
    default: put_grid(file, form);
    }
}

static void put_prop(FILE *file, const Prop *prop, int ticks) {
    put_form(file, &prop->form);
    put_pose(file, prop->pose);
    put_vector(file, KEY("scale"), prop->scale);
    static const char *const roles[] = {[AMBLE_ROLE_SOLID] = "solid",
                                        [AMBLE_ROLE_SENSOR] = "sensor",
                                        [AMBLE_ROLE_WATER] = "water",
                                        [AMBLE_ROLE_ONE_WAY] = "one_way"};
    fprintf(file, KEY("role") "\"%s\"" KEY("layer") "%d", roles[prop->role],
            (int)layer_of(prop->role));
    if (prop->role == AMBLE_ROLE_ONE_WAY) fputs(KEY("one_way") "[0, 1, 0]", file);
    put_number(file, KEY("mass"), prop->mass);
    if (!v_is_zero(prop->belt)) put_vector(file, KEY("surface_velocity"), prop->belt);
    for (int tick = 0; prop->period && tick < ticks;) {
        int length = prop->period - (tick + prop->phase) % prop->period;
        fprintf(file, "%s{\"ticks\": %d", tick ? ", " : KEY("motion") "[", length);
        put_vector(file, KEY("velocity"), v_scale(prop->velocity, prop_sense(prop, tick)));
        put_vector(file, KEY("spin"), v_scale(prop->spin, prop_sense(prop, tick)));
        tick += length;
        fputs(tick < ticks ? "}" : "}]", file);
    }
    fputs("}", file);
}

static void put_settings(FILE *file, const amble_settings *settings) {
#define PUT_NUMBER(name) put_number(file, KEY(#name), settings->name)
#define PUT_CHOICE(name, ...)                                                                      \
    fprintf(file, KEY(#name) "%s", (const char *[]){__VA_ARGS__}[settings->name])
    PUT_CHOICE(shape, "\"capsule\"", "\"box\"");
    PUT_CHOICE(solver, "\"swept\"", "\"discrete\"");
    PUT_CHOICE(stepping, "\"lift\"", "\"two_capsule\"");
    PUT_CHOICE(slopes, "\"plan\"", "\"surface\"", "\"project\"");
    PUT_CHOICE(when_stuck, "\"push_out\"", "\"hold\"", "\"ghost\"");
    PUT_CHOICE(mode, "\"walk\"", "\"fly\"", "\"noclip\"");
    PUT_CHOICE(solid, "false", "true");
    PUT_CHOICE(ledge_guard, "false", "true");
    put_number(file, KEY("max_slope_radians"), settings->max_slope);
    PUT_NUMBER(max_slides);
    PUT_NUMBER(radius);
    PUT_NUMBER(height);
    PUT_NUMBER(skin);
    PUT_NUMBER(step_height);
    PUT_NUMBER(snap_distance);
    PUT_NUMBER(ground_probe);
    PUT_NUMBER(gravity);
    PUT_NUMBER(walk_speed);
    PUT_NUMBER(accel_ground);
    PUT_NUMBER(accel_air);
    PUT_NUMBER(jump_speed);
    PUT_NUMBER(max_fall_speed);
    PUT_NUMBER(fly_speed);
    PUT_NUMBER(crouch_height);
    PUT_NUMBER(crouch_speed);
    PUT_NUMBER(eye_height);
    PUT_NUMBER(buoyancy);
    PUT_NUMBER(swim_speed);
    PUT_NUMBER(swim_accel);
}

/* A cold player sets its filter on every tick, so each of its ticks is a segment. */
static void put_script(FILE *file, const Player *player, int ticks) {
    int tick = 0;
    for (const Segment *segment = player->script; tick < ticks; segment++) {
        int length = segment->ticks < ticks - tick ? segment->ticks : ticks - tick;
        int stride = player->cold ? 1 : length;
        for (int done = 0; done < length; done += stride, tick += stride) {
            fprintf(file, "%s\n    {\"ticks\": %d", tick ? "}," : KEY("script") "[", stride);
            put_vector(file, segment->move_only ? KEY("move") : KEY("wish"), segment->vector);
            if (segment->jump) fputs(KEY("jump") "true", file);
            if (segment->crouch) fputs(KEY("crouch") "true", file);
            if (player->cold) fputs(KEY("set") "{\"mask\": \"0xffffffffffffffff\"}", file);
            if (segment->placed && !done) put_vector(file, KEY("teleport"), segment->place);
            if (!tick && !v_is_zero(player->velocity))
                put_vector(file, KEY("velocity"), player->velocity);
        }
    }
    fputs("}]", file);
}

bool write_scene(const Scenario *scenario, const char *about, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fprintf(file, "{\"format\": 1" KEY("about") "\"%s\"", about);
    put_number(file, KEY("dt"), scenario->dt);
    fputs(",\n \"colliders\": [", file);
    for (int i = 0; i < scenario->prop_count; i++) {
        fputs(i ? ",\n  " : "\n  ", file);
        put_prop(file, &scenario->props[i], scenario->ticks);
    }
    fputs("],\n \"characters\": [", file);
    for (int i = 0; i < scenario->player_count; i++) {
        const Player *player = &scenario->players[i];
        fprintf(file, "%s\n  {\"key\": %d", i ? "," : "", (int)player->def.key);
        put_vector(file, KEY("position"), player->def.position);
        put_vector(file, KEY("up"), player->def.up);
        put_vector(file, KEY("side"), player->def.side);
        fprintf(file, KEY("mask") "\"%" PRIu64 "\"", player->def.filter.mask);
        put_settings(file, &player->def.settings);
        put_script(file, player, scenario->ticks);
        fputs("}", file);
    }
    fputs("]}\n", file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
