/* Where a body can stand, cut into small spots, and the ways that were found between them. */
#ifndef CLI_EXPLORE_ATLAS_H
#define CLI_EXPLORE_ATLAS_H

#include "base/index_map.h"
#include "explore/site.h"

/* Enough to play the first ticks of an outing again. Its seed decides its input. With none, it
 * keeps one heading, and may jump as it sets off. */
typedef struct Run {
    uint32_t spot; /* that it starts from */
    uint32_t ticks;
    amble_vec3 from, to;
    uint64_t seed;
    amble_vec3 heading;
    bool jumps;
} Run;

typedef struct Spot {
    amble_vec3 position; /* of a body that stands there; once reached, of the first that did */
    Run arrival;         /* of that body */
    uint32_t found_as;   /* 1 for the first spot reached, and so on; 0 if it has not been */
    uint32_t visits, launches, falls;
    uint32_t first_out, first_in; /* among the ways, or NOWHERE */
    uint32_t region;              /* after atlas_find_regions */
    uint32_t previous; /* after atlas_measure: on the shortest path from a start, or NOWHERE */
    double distance;   /* along that path */
    /* 1 for floor; less on a backdrop or a face that is wound to look down; 0 inside a solid. */
    float merit;
    bool looks_up, is_walled, is_start;
} Spot;

typedef struct Way {
    uint32_t from, to;
    uint32_t next_out, next_in;
    bool is_walked; /* without leaving the ground, one way or the other */
    bool is_narrow; /* it goes through a gap that some route met */
} Way;

/* Spots that can all be reached from each other. */
typedef struct Region {
    uint32_t spots, launches, falls;
    uint32_t first_spot; /* the earliest to be reached */
    uint32_t fewest_launches;
    double merit, walled_merit;
    bool has_start, has_exit;
} Region;

typedef struct Atlas {
    const Site *site;
    double width, depth; /* of a spot: in plan, and along up */
    LIST(Spot) spots;
    LIST(Way) ways;
    LIST(Region) regions;
    IndexMap spot_at, known_ways;
    uint32_t reached_count, largest_region;
    bool keeps_to_focus; /* the backdrop is too large to be cut into spots */
} Atlas;

/* The cell of a grid, on the map, as one number. A step along an axis adds that axis's stride. */
enum { KEY_BITS = 21 };
static const int64_t KEY_STRIDES[3] = {1, INT64_C(1) << KEY_BITS, INT64_C(1) << 2 * KEY_BITS};
uint64_t grid_key(const Site *site, amble_vec3 position, double width, double depth);

/* The low corner in plan of the cell that holds a point; both are on the map. */
amble_vec3 grid_corner(const Site *site, amble_vec3 point, double width);

static inline uint64_t spot_key(const Atlas *atlas, amble_vec3 position) {
    return grid_key(atlas->site, position, atlas->width, atlas->depth);
}

/* The spot at a position, or NOWHERE. */
uint32_t atlas_find(const Atlas *atlas, amble_vec3 position);

/* Fills an empty atlas with the level's floors, none of them reached. */
bool atlas_find_floors(Atlas *atlas, const Site *site, Problem *problem);

/* The spot at a position, added if it is new; NOWHERE if there is no memory. */
uint32_t atlas_spot(Atlas *atlas, amble_vec3 position);

/* False if there is no memory. */
bool atlas_link(Atlas *atlas, uint32_t from, uint32_t to, bool walked);
bool atlas_find_regions(Atlas *atlas);

/* Finds the shortest paths from the starts. It takes for granted that a walk can be walked back,
 * and adds those ways, so regions must be found first. False if there is no memory. */
bool atlas_measure(Atlas *atlas);

/* There must be regions. */
amble_vec3 atlas_guess_start(const Atlas *atlas);

/* Keeps the spots, and forgets who went where. */
void atlas_forget_visits(Atlas *atlas);

/* Whether a spot is floor that nobody reached, nor the spot just over or under it. */
bool atlas_is_missed(const Atlas *atlas, const Spot *spot);

void atlas_free(Atlas *atlas);

#endif
