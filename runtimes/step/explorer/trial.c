#include "runtimes/step/explorer/trial.h"

#include <stdlib.h>

static int order_of(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare(const void *first, const void *second) {
    const struct move *a = first;
    const struct move *b = second;
    if (ac_move_is_at_write(a->kind) && ac_move_is_at_write(b->kind))
        return order_of(a->at, b->at);
    if (ac_move_is_at_write(a->kind) || ac_move_is_at_write(b->kind))
        return ac_move_is_at_write(a->kind) ? 1 : -1;
    if (a->kind != b->kind)
        return order_of(a->kind, b->kind);
    return a->actor != b->actor ? order_of(a->actor, b->actor) : order_of(a->nth, b->nth);
}

void ac_script_sort(struct moves *script) {
    for (size_t i = 0; i < script->count; i++)
        script->items[i].choice = 0;
    if (script->count)
        qsort(script->items, script->count, sizeof *script->items, compare);
}

/* `choice` marks a move as used. */
struct move ac_script_take(struct trial *trial, struct move wanted) {
    struct move *first = trial->script.items;
    size_t count = trial->script.count;
    struct move *move = count ? bsearch(&wanted, first, count, sizeof *first, compare) : NULL;
    while (move && move > first && compare(move - 1, &wanted) == 0)
        move--;
    for (; move && move < first + count && compare(move, &wanted) == 0; move++)
        if (!move->choice++)
            return *move;
    return (struct move){.kind = MOVE_NONE};
}

static const struct move *upcoming(struct trial *trial, bool at_write) {
    size_t *cursor = &trial->cursors[at_write];
    for (; *cursor < trial->script.count; ++*cursor)
        if (ac_move_is_at_write(trial->script.items[*cursor].kind) == at_write)
            return &trial->script.items[*cursor];
    return NULL;
}

struct move ac_script_next(struct trial *trial, uint32_t at, bool at_write, enum move_kind kind) {
    const struct move *move = upcoming(trial, at_write);
    if (!move || move->at != at || (kind != MOVE_NONE && move->kind != kind))
        return (struct move){.kind = MOVE_NONE};
    trial->cursors[at_write]++;
    return *move;
}

void ac_script_check_finished(struct trial *trial) {
    for (int at_write = 0; at_write < 2; at_write++)
        if (upcoming(trial, at_write))
            ac_trial_mismatch(trial, *upcoming(trial, at_write));
}

void ac_trial_mismatch(struct trial *trial, struct move misfit) {
    if (trial->mismatch)
        return;
    trial->mismatch = (uint32_t)trial->turns.count + 1;
    trial->misfit = misfit;
}
