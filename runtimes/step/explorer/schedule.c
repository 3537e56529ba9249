#include "runtimes/step/explorer/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool ac_moves_grow(struct moves *moves) {
    size_t capacity = 2 * moves->capacity + 64;
    struct move *items = realloc(moves->items, capacity * sizeof *items);
    if (!items)
        return false;
    moves->items = items;
    moves->capacity = capacity;
    return true;
}

bool ac_moves_copy(struct moves *to, const struct moves *from) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++)
        if (!ac_moves_add(to, from->items[i]))
            return false;
    return true;
}

/* Every number is from 1 to `most`. Returns 0 for anything else. */
static uint64_t parse_number(const char **at, uint64_t most) {
    uint64_t number = 0;
    for (; **at >= '0' && **at <= '9'; (*at)++)
        if (__builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, **at - '0', &number) || number > most)
            return 0;
    return number;
}

static bool parse_move(const char **at, struct move *move) {
    if (!(move->at = (uint32_t)parse_number(at, UINT32_MAX)))
        return false;
    if (move->kind == MOVE_LAG || move->kind == MOVE_CUT)
        return true;
    char letter = **at;
    if (move->kind == MOVE_SPLIT ? letter != 'x' : letter != 'a' && letter != 't')
        return false;
    (*at)++;
    uint32_t number = (uint32_t)parse_number(at, INT32_MAX);
    move->actor = move->kind == MOVE_SPLIT ? number : 2 * number + (letter == 't');
    return number != 0;
}

const char *ac_schedule_parse(const char *text, struct schedule *schedule) {
    static const char damaged[] = "it is damaged";
    const char *at = text + (*text == 'v');
    uint64_t version = *text == 'v' ? parse_number(&at, INT32_MAX) : 0;
    if (version != 1)
        return version ? "it is from a later version of Actium" : "it must begin with \"v1\"";
    uint32_t latest[2] = {0, 0};
    while (*at) {
        if (*at != '.' || !at[1] || !strchr("dpfwlscrm", at[1]))
            return damaged;
        char letter = at[1];
        at += 2;
        if (letter == 'r' || letter == 'm') {
            if (!(*(letter == 'r' ? &schedule->seed : &schedule->max_steps) =
                      parse_number(&at, INT64_MAX)))
                return damaged;
            continue;
        }
        struct move move = {.kind = (enum move_kind)letter};
        uint32_t *last = &latest[ac_move_is_at_write(move.kind)];
        if (!parse_move(&at, &move) || move.at < *last)
            return damaged;
        *last = move.at;
        if (!ac_moves_add(&schedule->moves, move))
            return "there is no memory for it";
    }
    return NULL;
}

void ac_schedule_write(FILE *out, const struct schedule *schedule) {
    fputs("v1", out);
    for (size_t i = 0; i < schedule->moves.count; i++) {
        const struct move *move = &schedule->moves.items[i];
        fprintf(out, ".%c%" PRIu32, move->kind, move->at);
        if (move->kind == MOVE_SPLIT)
            fprintf(out, "x%" PRIu32, move->actor);
        else if (!ac_move_is_at_write(move->kind))
            fprintf(out, "%c%" PRIu32, move->actor % 2 ? 't' : 'a', move->actor / 2);
    }
    if (schedule->seed)
        fprintf(out, ".r%" PRIu64, schedule->seed);
    if (schedule->max_steps)
        fprintf(out, ".m%" PRIu64, schedule->max_steps);
}
