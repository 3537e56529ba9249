#include "runtimes/step/explorer/shrink.h"

#include "core/random.h"

enum { MOST_SINGLES = 500, MOST_NEW = 3 };

static size_t count_faults(const struct moves *moves) {
    size_t faults = 0;
    for (size_t i = 0; i < moves->count; i++)
        faults += !ac_move_is_departure(moves->items[i].kind);
    return faults;
}

bool ac_shrinker_offer(struct shrinker *shrinker, const struct moves *moves,
                       const struct moves *turns, bool is_first) {
    if (!is_first && moves->count >= shrinker->best.count)
        return true;
    /* A stretch that worked is tried again in the same place. Anything else starts afresh. */
    if (is_first || shrinker->stretch == 0) {
        shrinker->stretch = moves->count;
        shrinker->position = 0;
    } else {
        shrinker->position -= shrinker->stretch;
    }
    shrinker->has_shrunk = true;
    return ac_moves_copy(&shrinker->best, moves) && ac_moves_copy(&shrinker->turns, turns);
}

static bool take_out_stretch(struct shrinker *shrinker, struct moves *script) {
    const struct moves *best = &shrinker->best;
    if (shrinker->position >= best->count) {
        /* Taking one move out can free another that was tried before. */
        bool again = shrinker->stretch == 1 && shrinker->has_shrunk;
        shrinker->stretch = again ? 1 : shrinker->stretch / 2;
        shrinker->position = 0;
        shrinker->has_shrunk = false;
    }
    if (shrinker->stretch == 0)
        return false;
    for (size_t i = 0; i < best->count; i++)
        if (i < shrinker->position || i >= shrinker->position + shrinker->stretch)
            ac_moves_add(script, best->items[i]);
    shrinker->position += shrinker->stretch;
    return true;
}

/* Each turn of the best run suggests two: that its actor was held back there, or went ahead. */
static struct move departure(const struct shrinker *shrinker, size_t number) {
    struct move move = shrinker->turns.items[number / 2];
    move.kind = number % 2 ? MOVE_PROMOTE : MOVE_DELAY;
    return move;
}

static void keep_faults(const struct shrinker *shrinker, struct moves *script) {
    for (size_t i = 0; i < shrinker->best.count; i++)
        if (!ac_move_is_departure(shrinker->best.items[i].kind))
            ac_moves_add(script, shrinker->best.items[i]);
}

/* Several departures may do what one other does: as many as hold back five put one ahead. */
static void guess(struct shrinker *shrinker, struct moves *script, size_t departures) {
    uint64_t *random = &shrinker->random;
    size_t size = departures - 1;
    if (size > 2 && ac_random_below(random, 2))
        size = 2 + ac_random_below(random, 2);
    size_t fresh = 1 + ac_random_below(random, size < MOST_NEW ? size : MOST_NEW);
    size_t kept = size - fresh;
    for (size_t i = 0; i < shrinker->best.count; i++)
        if (ac_move_is_departure(shrinker->best.items[i].kind) &&
            ac_random_below(random, departures--) < kept) {
            ac_moves_add(script, shrinker->best.items[i]);
            kept--;
        }
    while (fresh--)
        ac_moves_add(script,
                     departure(shrinker, ac_random_below(random, 2 * shrinker->turns.count)));
}

bool ac_shrinker_propose(struct shrinker *shrinker, struct moves *script) {
    script->count = 0;
    if (shrinker->best.count == 0)
        return false;
    if (shrinker->stretch && take_out_stretch(shrinker, script))
        return true;
    size_t departures = shrinker->best.count - count_faults(&shrinker->best);
    if (departures < 2)
        return false;
    keep_faults(shrinker, script);
    if (shrinker->single < 2 * shrinker->turns.count && shrinker->single < MOST_SINGLES)
        ac_moves_add(script, departure(shrinker, shrinker->single++));
    else if (departures > 2 || 2 * shrinker->turns.count > MOST_SINGLES)
        guess(shrinker, script, departures);
    else
        return false;
    return true;
}
