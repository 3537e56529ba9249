/* Schedules: what a run does other than follow the default order, and their stored form.
 *
 * Version 1 is "v1" and then parts, each after a dot. In the first four the first number is the
 * turn, and "a5" or "t5" is the fifth actor or task that was made.
 *
 *     d12a5  goes behind all others, from now on     l3    the third write is delayed
 *     p12a5  goes before all others, from now on     s3x7  it is split after 7 bytes
 *     f12a5  fails in place of handling its message  c3    it cuts the connection
 *     w12a5  waits while time passes                 r42   the seed of actium_random()
 *                                                    m500  the limit on steps */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum move_kind {
    MOVE_NONE = 0,
    MOVE_DELAY = 'd',
    MOVE_PROMOTE = 'p',
    MOVE_FAIL = 'f',
    MOVE_TIME = 'w',
    MOVE_LAG = 'l',
    MOVE_SPLIT = 's',
    MOVE_CUT = 'c',
    /* Not stored: a turn that was taken, in the record of a run. */
    MOVE_TURN = 'x',
};

struct move {
    enum move_kind kind;
    /* The turn, or the number of the write. */
    uint32_t at;
    /* Twice the serial, plus one for a task. For a split, the size of the first part. */
    uint32_t actor;
    /* How many turns that actor had had. Unlike `at`, this survives other moves being taken out. */
    uint32_t nth;
    /* For MOVE_TURN: a digest of all who could have taken it, their number, and the one chosen. */
    uint32_t digest;
    uint32_t options;
    uint32_t choice;
};

struct moves {
    struct move *items;
    size_t count;
    size_t capacity;
};

struct schedule {
    struct moves moves;
    /* 0 where the scenario drew no number, or had the default limit. */
    uint64_t seed;
    uint64_t max_steps;
};

/* Both return false when out of memory. */
bool ac_moves_grow(struct moves *moves);
bool ac_moves_copy(struct moves *to, const struct moves *from);

/* Returns NULL, or why it cannot be read. */
const char *ac_schedule_parse(const char *text, struct schedule *schedule);
void ac_schedule_write(FILE *out, const struct schedule *schedule);

static inline bool ac_moves_add(struct moves *moves, struct move move) {
    if (moves->count == moves->capacity && !ac_moves_grow(moves))
        return false;
    moves->items[moves->count++] = move;
    return true;
}

static inline bool ac_move_is_departure(enum move_kind kind) {
    return kind == MOVE_DELAY || kind == MOVE_PROMOTE;
}

static inline bool ac_move_is_at_write(enum move_kind kind) {
    return kind == MOVE_LAG || kind == MOVE_SPLIT || kind == MOVE_CUT;
}
