#include <amble/pool.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "base/words.h"
#include "command.h"
#include "explore/findings.h"

static const char HELP[] =
    "Usage: amble explore LEVEL [OPTIONS]\n"
    "\n"
    "Lets characters loose in a level (OBJ, glTF, GLB, FBX, STL, PLY or .vox), and tells\n"
    "where they fall out of the world, where they get trapped and what they reach.\n"
    "See docs/explore.md.\n"
    "\n"
    "The level\n"
    "  --up AXIS          x, y, z, -x, -y or -z [y]\n"
    "  --scale FACTOR     turns its unit into the body's: 0.01 for centimetres [1]\n"
    "  --start X,Y,Z      where players begin, in the file's coordinates; may be repeated\n"
    "                     [a guess]\n"
    "The body; lengths that are not given keep their proportion to the height\n"
    "  --height LENGTH    [1.8]\n"
    "  --radius LENGTH    [0.3]\n"
    "  --step LENGTH      the highest ledge that it walks up [0.3]\n"
    "  --jump LENGTH      how high it jumps; 0 for never [1.69]\n"
    "  --speed SPEED      [6]\n"
    "  --slope DEGREES    the steepest ground that it walks on [45]\n"
    "  --box              a box, in place of a capsule\n"
    "The search\n"
    "  --characters N     [2000]\n"
    "  --seconds S        of play for each [90]\n"
    "  --seed N           [1]\n"
    "  --threads N        the result does not depend on it [one a processor]\n"
    "  --out FOLDER       for the map, the report and the scenes [NAME-explored]\n"
    "  --check            exit with status 3 if anything is found\n"
    "\n"
    "Exit status: 0 if it ran, 1 if output could not be written, 2 for a bad level or option.\n";

enum { EXIT_FOUND = 3 };

typedef enum Key {
    SCALE,
    HEIGHT,
    RADIUS,
    STEP,
    JUMP,
    SPEED,
    SLOPE,
    CHARACTERS,
    SECONDS,
    SEED,
    THREADS,
    NUMBER_KEYS,
    UP = NUMBER_KEYS,
    START,
    OUT,
    BOX,
    CHECK
} Key;

/* In the order of the keys. */
static const struct option OPTIONS[] = {{"scale", required_argument, NULL, SCALE},
                                        {"height", required_argument, NULL, HEIGHT},
                                        {"radius", required_argument, NULL, RADIUS},
                                        {"step", required_argument, NULL, STEP},
                                        {"jump", required_argument, NULL, JUMP},
                                        {"speed", required_argument, NULL, SPEED},
                                        {"slope", required_argument, NULL, SLOPE},
                                        {"characters", required_argument, NULL, CHARACTERS},
                                        {"seconds", required_argument, NULL, SECONDS},
                                        {"seed", required_argument, NULL, SEED},
                                        {"threads", required_argument, NULL, THREADS},
                                        {"up", required_argument, NULL, UP},
                                        {"start", required_argument, NULL, START},
                                        {"out", required_argument, NULL, OUT},
                                        {"box", no_argument, NULL, BOX},
                                        {"check", no_argument, NULL, CHECK},
                                        {"help", no_argument, NULL, 'h'},
                                        {0}};

static const struct {
    double least, most;
    bool whole;
} RANGES[NUMBER_KEYS] = {[SCALE] = {1e-9, 1e9, false},
                         [HEIGHT] = {1e-6, 1e6, false},
                         [RADIUS] = {1e-7, 1e6, false},
                         [STEP] = {0, 1e6, false},
                         [JUMP] = {0, 1e6, false},
                         [SPEED] = {1e-6, 1e7, false},
                         [SLOPE] = {0, 89, false},
                         [CHARACTERS] = {1, 100000, true},
                         [SECONDS] = {1, 86400, false},
                         [SEED] = {0, 1e15, true},
                         [THREADS] = {1, AMBLE_MAX_THREADS, true}};

typedef struct Request {
    Brief brief;
    double numbers[NUMBER_KEYS];
    bool given[CHECK + 1];
    char folder[PATH_MAX];
} Request;

static bool refuse(Key key, const char *text, const char *wanted) {
    complain(EXIT_BAD_INPUT, "amble explore: --%s must be %s, not \"%s\"", OPTIONS[key].name,
             wanted, text);
    return false;
}

static bool take_number(Request *request, Key key, const char *text) {
    char *stop;
    double value = request->numbers[key] = strtod(text, &stop);
    if (stop != text && !*stop && value >= RANGES[key].least && value <= RANGES[key].most &&
        (!RANGES[key].whole || value == floor(value))) {
        return true;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a %snumber from %g to %g", RANGES[key].whole ? "whole " : "",
             RANGES[key].least, RANGES[key].most);
    return refuse(key, text, wanted);
}

static bool take_up(Brief *brief, const char *text) {
    const char *letter = text + (*text == '-' || *text == '+');
    int axis = words_find("x y z X Y Z", letter, strlen(letter)) % 3;
    double sign = *text == '-' ? -1 : 1;
    brief->up = (amble_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
    return axis >= 0 || refuse(UP, text, "x, y, z, -x, -y or -z");
}

static bool take_start(Brief *brief, const char *text) {
    double xyz[3];
    const char *at = text;
    for (int i = 0; i < 3; i++) {
        char *stop;
        xyz[i] = strtod(at, &stop);
        if (stop == at || !is_coordinate(xyz[i]) || *stop != (i < 2 ? ',' : 0)) {
            return refuse(START, text, "three numbers with commas between them");
        }
        at = stop + 1;
    }
    return LIST_ADD(brief->starts, (amble_vec3){xyz[0], xyz[1], xyz[2]}) ||
           refuse(START, text, "given less often");
}

static bool take_option(Request *request, Key key, const char *text) {
    request->given[key] = true;
    if (key < NUMBER_KEYS) return take_number(request, key, text);
    if (key == UP) return take_up(&request->brief, text);
    if (key == START) return take_start(&request->brief, text);
    if (key == OUT) request->brief.folder = text;
    return true;
}

static double given_or(const Request *request, Key key, double fallback) {
    return request->given[key] ? request->numbers[key] : fallback;
}

static void complete_body(const Request *request, Brief *brief) {
    amble_settings body = amble_settings_defaults();
    double height = given_or(request, HEIGHT, body.height);
    brief->body_scale = height / body.height;
    body = amble_settings_scaled(body, brief->body_scale);
    body.height = height;
    body.radius = given_or(request, RADIUS, body.radius);
    body.step_height = given_or(request, STEP, body.step_height);
    body.walk_speed = given_or(request, SPEED, body.walk_speed);
    if (request->given[JUMP]) body.jump_speed = sqrt(2 * body.gravity * request->numbers[JUMP]);
    if (request->given[SLOPE]) body.max_slope = request->numbers[SLOPE] / 180 * AMBLE_PI;
    if (request->given[BOX]) body.shape = AMBLE_BODY_BOX;
    brief->settings = body;
}

static void complete_brief(Request *request) {
    Brief *brief = &request->brief;
    complete_body(request, brief);
    brief->scale = given_or(request, SCALE, 1);
    brief->characters = (size_t)given_or(request, CHARACTERS, 2000);
    brief->seconds = given_or(request, SECONDS, 90);
    brief->seed = (uint64_t)given_or(request, SEED, 1);
    brief->threads = (uint32_t)given_or(request, THREADS, 0);
    if (brief->folder) return;
    const char *slash = strrchr(brief->level, '/');
    const char *name = slash ? slash + 1 : brief->level;
    const char *dot = strrchr(name, '.');
    snprintf(request->folder, sizeof request->folder, "%.*s-explored", dot ? (int)(dot - name) : 0,
             name);
    brief->folder = request->folder;
}

static void introduce(const Site *site) {
    amble_vec3 size = to_file(site, size_of(site->bounds));
    size_t count = site->is_grid ? site->cell_count : site->mesh.triangles.count;
    text_print(stdout, site->brief->level);
    printf(": %zu %s%s, %.1f by %.1f and %.1f high.\n", count, site->is_grid ? "cell" : "triangle",
           plural(count), size.x, size.z, size.y);
    if (site->has_backdrop) {
        amble_vec3 focus = to_file(site, size_of(site->focus));
        printf("All but %.1f by %.1f is bare floor, and is taken for a backdrop.\n", focus.x,
               focus.z);
    }
    site_print_doubts(site, stdout);
    fflush(stdout);
}

static bool make_folder(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
    struct stat facts;
    if ((mkdir(path, 0777) != 0 && errno != EEXIST) || stat(path, &facts) != 0) return false;
    errno = ENOTDIR;
    return S_ISDIR(facts.st_mode) && access(path, W_OK | X_OK) == 0;
}

static int tell(Search *search, bool check) {
    Problem problem = {0};
    Findings findings = {0};
    int status = EXIT_SUCCESS;
    if (findings_gather(&findings, search, &problem) &&
        findings_write_scenes(&findings, &problem) && findings_write_map(&findings, &problem) &&
        findings_write_report(&findings, &problem)) {
        findings_print(&findings, stdout);
        if (check && findings.list.count) status = EXIT_FOUND;
    } else {
        status = complain(EXIT_CANNOT_WRITE, "%s", problem.text);
    }
    findings_free(&findings);
    return status;
}

static int explore(const Brief *brief, bool check) {
    Problem problem = {0};
    Site site;
    Search search = {0};
    int status = EXIT_BAD_INPUT;
    if (site_open(&site, brief, &problem)) {
        introduce(&site);
        if (!make_folder(brief->folder)) {
            status = complain_of_writing(brief->folder);
        } else if (search_site(&search, &site, isatty(STDERR_FILENO) ? stderr : NULL, &problem)) {
            status = tell(&search, check);
        }
    }
    if (problem.found) complain(status, "%s: %s", brief->level, problem.text);
    search_free(&search);
    site_close(&site);
    return status;
}

static int obey(Request *request, int count, char **arguments) {
    for (int option; (option = next_option(count, arguments, OPTIONS)) != -1;) {
        if (option == 'h') {
            fputs(HELP, stdout);
            return EXIT_SUCCESS;
        }
        if (option == '?' || !take_option(request, (Key)option, optarg)) return EXIT_BAD_INPUT;
    }
    request->brief.level = only_operand(count, arguments, "level file");
    if (!request->brief.level) return EXIT_BAD_INPUT;
    complete_brief(request);
    return explore(&request->brief, request->given[CHECK]);
}

int command_explore(int count, char **arguments) {
    Request request = {.brief.up = {0, 1, 0}};
    int status = obey(&request, count, arguments);
    free(request.brief.starts.items);
    return status;
}
