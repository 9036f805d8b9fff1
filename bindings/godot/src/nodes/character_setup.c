/* The settings, filter and moves that a node gives its character. */
#include "nodes/character.h"

enum { MOTION_MODE_FLOATING = 1 };

/* As in Godot, an exception on either side holds for both. */
static bool accept(void *context, const amble_owner *owner) {
    const Visitor *self = context;
    const Part *part = part_of(owner);
    const Visitor *other = part ? NULL : &((const Character *)owner->user)->visitor;
    return !exceptions_name(&self->exceptions, part ? part->body->id : other->id) &&
           !exceptions_name(part ? &part->body->exceptions : &other->exceptions, self->id);
}

static amble_settings settings_for(const Character *self) {
    const Setup *setup = &self->setup;
    amble_settings settings = self->settings ? self->settings->values : settings_defaults();
    settings = amble_settings_scaled(settings, setup->unit);
    settings.shape = setup->is_box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    settings.radius = setup->radius;
    settings.height = setup->height;
    settings.crouch_height = fmin(settings.crouch_height, setup->height);
    settings.eye_height = fmin(settings.eye_height, setup->height);
    settings.max_slope = fmin(setup->max_slope, AMBLE_PI / 2);
    /* With a thicker skin than their margin, Godot's bodies would come nearer and so shove it. */
    settings.skin = setup->skin;
    settings.layer = setup->layer;
    settings.solid = true;
    if (!setup->floating) return settings;

    settings.step_height = settings.snap_distance = settings.gravity = 0;
    settings.slopes = AMBLE_SLOPES_PROJECT;
    if (is_top_down(self)) settings.crouch_height = settings.height;
    if (settings.mode == AMBLE_MODE_WALK) {
        settings.mode = AMBLE_MODE_FLY;
        settings.fly_speed = settings.walk_speed;
        settings.fly_accel = settings.accel_ground;
    }
    return settings;
}

amble_status apply_setup(Character *self) {
    amble_settings settings = settings_for(self);
    amble_filter filter = amble_filter_defaults();
    filter.mask = self->setup.mask | area_layers(self->setup.layer);
    filter.accept = self->setup.has_exceptions ? accept : NULL;
    filter.context = &self->visitor;
    amble_status status = amble_character_set_settings(self->space->world, self->id, &settings);
    if (status) return status;
    self->applied = settings;
    self->space->tallest = fmax(self->space->tallest, settings.height);
    self->moves.node_of = node_of_owner;
    amble_custom_move move = moves_as_one(&self->moves);
    status = amble_character_set_moves(self->space->world, self->id, &move, self->setup.has_moves);
    return status ? status : amble_character_set_filter(self->space->world, self->id, &filter);
}

Setup read_setup(Character *self, const Affine *transform) {
    static Method get_mode[] = BODY_METHODS("get_motion_mode", 1160151236, 3529553604);
    static Method get_slope[] = BODY_METHODS("get_floor_max_angle", 1740695150, 1740695150);
    static Method get_margin[] = BODY_METHODS("get_safe_margin", 1740695150, 1740695150);
    const Holder *holder = &self->visitor.holder;
    Dimension dimension = holder->dimension;
    Setup setup = {.floating =
                       ASK(int64_t, &get_mode[dimension], holder->node) == MOTION_MODE_FLOATING,
                   .skin = ASK(double, &get_margin[dimension], holder->node),
                   .max_slope = ASK(double, &get_slope[dimension], holder->node),
                   .has_moves = moves_any(&self->moves),
                   .edits = self->settings ? self->settings->edits : 0};

    /* Without a shape it meets nothing, as a CharacterBody does. */
    if (figure_update(&self->figure, holder)) {
        self->size =
            figure_size(&self->figure, transform, dimension, dimension == IN_2D && setup.floating);
        if (!self->natural_unit)
            self->natural_unit = self->size.height / amble_settings_defaults().height;
        bool present = holder_is_present(holder);
        setup.layer = present ? holder_layer(holder) : 0;
        setup.mask = present ? holder_mask(holder) : 0;
    }
    setup.is_box = self->size.is_box;
    setup.radius = self->size.radius;
    setup.height = self->size.height;
    setup.unit = self->units_per_metre;
    if (!setup.unit) setup.unit = dimension == IN_2D && self->natural_unit ? self->natural_unit : 1;

    /* The game may also add one through the base class, which the node does not hear of. */
    if (!self->set_up || self->setup.has_exceptions ||
        is_thorough(self->space, self->visitor.key)) {
        space_read_exceptions(self->space, holder, &self->visitor.exceptions);
    }
    setup.has_exceptions = self->visitor.excepted || arrlen(self->visitor.exceptions.list) > 0;
    return setup;
}

bool same_setup(const Setup *a, const Setup *b) {
    return a->is_box == b->is_box && a->floating == b->floating && a->radius == b->radius &&
           a->height == b->height && a->skin == b->skin && a->max_slope == b->max_slope &&
           a->unit == b->unit && a->layer == b->layer && a->mask == b->mask &&
           a->edits == b->edits && a->has_exceptions == b->has_exceptions &&
           a->has_moves == b->has_moves;
}
