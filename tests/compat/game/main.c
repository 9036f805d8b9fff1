/* A small headless game, written against release 1.0 with the public headers alone. It must keep
 * compiling and passing, unchanged, in every later version: if it fails, mend the library. What it
 * expects follows from its levels' geometry and the documented defaults, never from a hash, so
 * results may still change in their last bits. */
#include "acts.h"

#include <stdio.h>

int main(void) {
    play_coin_run();
    play_mine();
    play_market();
    play_side_view();
    puts("The game of release 1.0 still plays.");
    return 0;
}
