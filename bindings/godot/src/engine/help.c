/* A class's page in the editor's help, which also gives the inspector its tooltips. */
#include <stdarg.h>
#include <stdio.h>

#include "engine/classes.h"

typedef struct Page {
    char *text;
    Dimension dimension;
} Page;

__attribute__((format(printf, 2, 3))) static void put(Page *page, const char *format, ...) {
    char markup[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(markup, sizeof markup, format, arguments);
    va_end(arguments);
    for (const char *c = markup; *c; c++) arrput(page->text, *c);
}

/* Escapes what XML would misread, and turns `this` into code. */
static void put_prose(Page *page, const char *element, const char *prose) {
    bool in_code = false;
    if (element) put(page, "<%s>", element);
    for (const char *c = prose; c && *c; c++) {
        if (*c == '`') {
            put(page, (in_code = !in_code) ? "[code]" : "[/code]");
        } else if (*c == '#') {
            put(page, "%s", type_name("#", page->dimension).text);
        } else if (*c == '<' || *c == '&') {
            put(page, *c == '<' ? "&lt;" : "&amp;");
        } else {
            arrput(page->text, *c);
        }
    }
    if (element) put(page, "</%s>", element);
}

static void put_function(Page *page, const char *element, const Function *function) {
    bool is_virtual = function->type && !function->handler;
    put(page, "<%s name=\"%s\" qualifiers=\"%s\">", element, function->name,
        function->is_static ? "static"
        : is_virtual        ? "virtual"
                            : "");
    if (function->type) {
        put(page, "<return type=\"%s\"/>", type_name(function->type, page->dimension).text);
    }
    for (int i = 0; i < MAX_PARAMETERS && function->parameters[i].name; i++) {
        const Parameter *parameter = &function->parameters[i];
        put(page, "<param index=\"%d\" name=\"%s\" type=\"%s\"%s/>", i, parameter->name,
            type_name(parameter->type, page->dimension).text,
            parameter->optional ? " default=\"0\"" : "");
    }
    put_prose(page, "description", function->help);
    put(page, "</%s>", element);
}

void class_describe(const Class *of) {
    Page page = {.dimension = of->dimension};
    put(&page, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><class name=\"%s\" inherits=\"%s\">",
        of->name, of->parent);
    put_prose(&page, "description", of->help);
    put(&page, "<methods>");
    for (size_t i = 0; i < COUNT(of->methods); i++) {
        FOR_ENTRIES(Function, method, of->methods[i]) put_function(&page, "method", method);
    }
    put(&page, "</methods><signals>");
    FOR_ENTRIES(Function, signal, of->signals) put_function(&page, "signal", signal);
    put(&page, "</signals><members>");
    FOR_ENTRIES(Property, property, of->properties) {
        put(&page, "<member name=\"%s\" type=\"%s\" getter=\"get_%s\"", property->name,
            type_name(property->type, of->dimension).text, property->name);
        put(&page, property->set ? " setter=\"set_%s\">" : ">", property->name);
        put_prose(&page, NULL, property->help);
        put(&page, "</member>");
    }
    put(&page, "</members></class>");
    arrput(page.text, '\0');
    ((GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)gd.find(
        "editor_help_load_xml_from_utf8_chars"))(page.text);
    arrfree(page.text);
}
