/* Shrinking: proposing scripts with fewer moves than the smallest that is known to fail. */
#pragma once

#include "runtimes/step/explorer/schedule.h"

struct shrinker {
    /* The moves and the turns of the smallest failing run. */
    struct moves best;
    struct moves turns;
    /* First it takes out stretches of `stretch` moves, then tries single departures, then
     * guesses. */
    size_t stretch;
    size_t position;
    bool has_shrunk;
    size_t single;
    uint64_t random;
};

/* Makes this failing run the best if it is the first or has fewer moves. False when out of
 * memory. */
bool ac_shrinker_offer(struct shrinker *shrinker, const struct moves *moves,
                       const struct moves *turns, bool is_first);
/* Fills `script`. False when nothing smaller is left to try. */
bool ac_shrinker_propose(struct shrinker *shrinker, struct moves *script);
