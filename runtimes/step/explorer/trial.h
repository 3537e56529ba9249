/* A trial is one run of an exploration: how it is to choose, and what it did. */
#pragma once

#include "runtimes/step/explorer/schedule.h"

enum strategy {
    /* Each turn to any that may take it, alike. */
    STRATEGY_UNIFORM,
    /* Random priorities, and at a few random turns the foremost goes to the back (PCT: Burckhardt
     * and others, 2010). It finds what needs one actor to lag far behind. */
    STRATEGY_PRIORITIES,
    /* The same, but from the default order. */
    STRATEGY_DELAYS,
    /* The choices in `guide`, and then always the first. */
    STRATEGY_PREFIX,
    /* The turns in `guide`, which it turns into delays; and the faults in `script`. */
    STRATEGY_GUIDED,
    /* The moves in `script`, each when its actor has had `nth` turns, if that comes. */
    STRATEGY_LENIENT,
    /* The moves in `script`, each at its turn, where it must fit. */
    STRATEGY_STRICT,
};

enum { MOST_CHANGES = 3 };

struct trial {
    enum strategy strategy;
    uint64_t random;
    /* For actium_random(). */
    uint64_t seed;
    uint32_t changes[MOST_CHANGES];
    /* Random faults: the ACTIUM_FAULT flags, how many are left, and one chance in how many. */
    int64_t fault_kinds;
    int64_t faults_left;
    uint64_t turn_odds;
    uint64_t write_odds;
    struct moves script;
    struct moves guide;
    struct trace *trace;

    /* What it did: its turns, and its departures and faults. */
    struct moves turns;
    struct moves moves;
    uint32_t writes;
    /* Where ac_script_next() goes on, for turns and for writes. */
    size_t cursors[2];
    bool has_drawn;
    bool has_had_work;
    bool is_starved;
    /* The first turn that did not go as the script or the guide has it, or 0. */
    uint32_t mismatch;
    struct move misfit;
    /* Its runtime, until that is destroyed or the run is ended. */
    struct runtime *runtime;
};

/* Notes the first move of a strict script that the run never came to. */
void ac_script_check_finished(struct trial *trial);
/* A script for STRATEGY_LENIENT must be sorted by this first. */
void ac_script_sort(struct moves *script);
/* Uses up and returns the script's move of this kind for this actor, if there is one due now. For a
 * write, `kind` is MOVE_LAG for all three. */
struct move ac_script_take(struct trial *trial, struct move wanted);
/* For a script in the order of the run: uses up and returns the next move, if it is due at this
 * turn or write, and is of this kind unless that is MOVE_NONE. */
struct move ac_script_next(struct trial *trial, uint32_t at, bool at_write, enum move_kind kind);
void ac_trial_mismatch(struct trial *trial, struct move misfit);
