/* Where Godot enters the add-on. */
#include "nodes/character.h"
#include "scene/watcher.h"

static void initialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    const Class *classes[] = {
        settings_class(),         handle_class(OWNER_WORLD), handle_class(OWNER_BAKED),
        handle_class(OWNER_SINK), handle_class(OWNER_TICK),  &MOVE,
        &COLLISION[IN_2D],        &COLLISION[IN_3D],         &CHARACTER[IN_2D],
        &CHARACTER[IN_3D],        &WATCHER[IN_2D],           &WATCHER[IN_3D]};
    for (size_t i = 0; i < COUNT(classes); i++) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) class_register(classes[i]);
        if (level == GDEXTENSION_INITIALIZATION_EDITOR && classes[i]->help)
            class_describe(classes[i]);
    }
}

static void deinitialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    spaces_destroy();
    classes_unregister();
    settings_class_free();
    handle_classes_free();
    gd_unload();
}

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    GDExtensionBool
    amble_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                      GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return gd_load(find, library);
}
