/* The course of an exploration: search, confirm, shrink, and show. */
#pragma once

#include "runtimes/runtime.h"
#include "runtimes/step/explorer/shrink.h"
#include "runtimes/step/explorer/trial.h"

enum exploring {
    SEARCHING,
    /* Takes the turns of the failing run again, to see that it is deterministic and to find the
     * departures that they come to. */
    CONFIRMING,
    SHRINKING,
    /* Replays the schedule, with a trace. */
    SHOWING,
    FINISHED,
};

struct actium_explorer {
    /* With the defaults filled in. */
    actium_explore_options options;
    enum exploring stage;
    bool is_in_run;
    struct trial trial;
    /* The last run's runtime, held for its memory. */
    struct runtime *previous;
    struct shrinker shrinker;
    struct schedule schedule;
    uint64_t random;
    /* The most turns and writes that a run has had, which sets where random things happen. */
    size_t most_turns;
    size_t most_writes;
    bool has_drawn;
    int64_t shrinking_runs;
    int64_t shrinking_turns;
    /* What the failing run gave to ac_explorer_end(). */
    char *failure;
    /* Why the verdict is ACTIUM_VERDICT_INVALID. */
    const char *complaint;
    actium_finding finding;
    /* The finding's strings, one after another. */
    char *words;
};

/* NULL when out of memory. */
actium_explorer *ac_explorer_new(const actium_explore_options *options);
void ac_explorer_free(actium_explorer *explorer);
int32_t ac_explorer_next(actium_explorer *explorer, actium_runtime_options options,
                         actium_runtime **made);
int32_t ac_explorer_end(actium_explorer *explorer, const char *failure);
