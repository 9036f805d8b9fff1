#include <amble/base.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "command.h"

static const char HELP[] =
    "Usage: amble run SCENE.json [--trace FILE]\n"
    "       amble explore LEVEL [OPTIONS]\n"
    "       amble --help | --version\n"
    "\n"
    "Amble is a kinematic character controller. This command tries it without any code.\n"
    "\n"
    "  run      plays a scene file: a world, characters and their input\n"
    "  explore  finds where characters fall out of a level, or get trapped in it\n"
    "\n"
    "amble COMMAND --help lists a command's options.\n";

static int dispatch(int count, char **arguments) {
    if (count < 2) {
        fputs(HELP, stderr);
        return EXIT_BAD_INPUT;
    }
    const char *command = arguments[1];
    if (strcmp(command, "run") == 0) return command_run(count - 1, arguments + 1);
    if (strcmp(command, "explore") == 0) return command_explore(count - 1, arguments + 1);
    if (strcmp(command, "--version") == 0) {
        printf("amble %s (behaviour %u)\n", amble_version(), (unsigned)amble_behaviour_version());
        return EXIT_SUCCESS;
    }
    if (words_find("--help -h help", command, strlen(command)) >= 0) {
        fputs(HELP, stdout);
        return EXIT_SUCCESS;
    }
    Word nearest = words_nearest("run explore --help --version", command);
    return complain(EXIT_BAD_INPUT, "amble: unknown command \"%s\"; did you mean %.*s?", command,
                    nearest.length, nearest.start);
}

int main(int count, char **arguments) {
    int status = dispatch(count, arguments);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    return written || status ? status : complain_of_writing("standard output");
}
