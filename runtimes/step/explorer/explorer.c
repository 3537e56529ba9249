#include "runtimes/step/explorer/explorer.h"

#include "core/random.h"
#include "core/trace.h"
#include "runtimes/platform/clock.h"
#include "runtimes/step/explorer/chooser.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_RUNS = 1000,
    DEFAULT_MAX_STEPS = 100000,
    DEFAULT_MAX_FAULTS = 2,
    MAILBOX_CAPACITY = 1000,
    TRACED = 1000,
    MOST_SHRINKING_TURNS = 3000000,
    FAULTS = ACTIUM_FAULT_FAIL | ACTIUM_FAULT_TIME | ACTIUM_FAULT_DELAY | ACTIUM_FAULT_SPLIT |
             ACTIUM_FAULT_CUT,
};

static void conclude(actium_explorer *explorer, actium_verdict verdict) {
    explorer->finding.verdict = verdict;
    explorer->finding.turn = explorer->trial.mismatch;
    explorer->stage = FINISHED;
}

actium_explorer *ac_explorer_new(const actium_explore_options *given) {
    actium_explorer *explorer = calloc(1, sizeof *explorer);
    if (!explorer)
        return NULL;
    actium_explore_options *options = &explorer->options;
    *options = *given;
    if (options->flags & ACTIUM_ANY_SEED) {
        uint64_t time = (uint64_t)ac_clock_read(CLOCK_REALTIME) ^ (uintptr_t)explorer;
        options->seed = (int64_t)ac_random_below(&time, INT32_MAX);
    }
    options->runs = options->runs ? options->runs : DEFAULT_RUNS;
    options->max_faults = options->max_faults ? options->max_faults : DEFAULT_MAX_FAULTS;
    explorer->finding.seed = options->seed;
    explorer->random = explorer->shrinker.random = (uint64_t)options->seed;
    if (options->max_steps != DEFAULT_MAX_STEPS)
        explorer->schedule.max_steps = (uint64_t)options->max_steps;
    if (options->schedule) {
        explorer->stage = SHOWING;
        explorer->complaint = ac_schedule_parse(options->schedule, &explorer->schedule);
        if (explorer->complaint)
            conclude(explorer, ACTIUM_VERDICT_INVALID);
    }
    return explorer;
}

void ac_explorer_free(actium_explorer *explorer) {
    struct trial *trial = &explorer->trial;
    ac_chooser_detach(trial);
    if (explorer->previous)
        ac_runtime_unhold(explorer->previous);
    ac_trace_free(trial->trace);
    const struct moves *lists[] = {&trial->script,
                                   &trial->guide,
                                   &trial->turns,
                                   &trial->moves,
                                   &explorer->shrinker.best,
                                   &explorer->shrinker.turns,
                                   &explorer->schedule.moves};
    for (size_t i = 0; i < sizeof lists / sizeof(struct moves *); i++)
        free(lists[i]->items);
    free(explorer->failure);
    free(explorer->words);
    free(explorer);
}

/* The first run has the default order. After it, the strategies and their depths take turns. */
static void plan_search(actium_explorer *explorer) {
    static const enum strategy strategies[] = {STRATEGY_DELAYS, STRATEGY_UNIFORM,
                                               STRATEGY_PRIORITIES, STRATEGY_PRIORITIES};
    struct trial *trial = &explorer->trial;
    int64_t run = explorer->finding.runs++;
    trial->seed = 1 + ac_random_below(&explorer->random, INT32_MAX);
    trial->random = ac_random_next(&explorer->random);
    if (explorer->options.flags & ACTIUM_EXHAUSTIVE) {
        trial->strategy = STRATEGY_PREFIX;
        trial->seed = 1 + (uint64_t)explorer->options.seed % INT32_MAX;
        return;
    }
    trial->strategy = strategies[run % 4];
    uint64_t changes =
        run == 0 ? 0 : ac_random_below(&trial->random, MOST_CHANGES) + (run % 4 != 2);
    for (uint64_t i = 0; i < MOST_CHANGES; i++)
        trial->changes[i] =
            i < changes ? 1 + (uint32_t)ac_random_below(&trial->random, explorer->most_turns) : 0;
    trial->fault_kinds = run == 0 ? 0 : explorer->options.flags & FAULTS;
    trial->faults_left = explorer->options.max_faults;
    uint64_t rate = 1 + ac_random_below(&trial->random, (uint64_t)trial->faults_left);
    trial->turn_odds = explorer->most_turns / rate + 2;
    trial->write_odds = explorer->most_writes / rate + 2;
}

static bool plan_showing(actium_explorer *explorer) {
    struct trial *trial = &explorer->trial;
    trial->strategy = STRATEGY_STRICT;
    trial->seed = explorer->schedule.seed ? explorer->schedule.seed : trial->seed;
    explorer->finding.runs += explorer->options.schedule != NULL;
    ac_trace_free(trial->trace);
    return (trial->trace = ac_trace_new(TRACED, 0)) &&
           ac_moves_copy(&trial->script, &explorer->schedule.moves);
}

int32_t ac_explorer_next(actium_explorer *explorer, actium_runtime_options options,
                         actium_runtime **made) {
    struct trial *trial = &explorer->trial;
    if (explorer->is_in_run)
        return ACTIUM_INVALID_STATE;
    if (explorer->stage == FINISHED)
        return 0;
    if (explorer->stage == SEARCHING)
        plan_search(explorer);
    else if (explorer->stage == SHOWING && !plan_showing(explorer))
        return ACTIUM_NO_MEMORY;
    trial->turns.count = trial->moves.count = 0;
    trial->writes = trial->mismatch = 0;
    trial->cursors[0] = trial->cursors[1] = 0;

    options.kind = ACTIUM_RUNTIME_STEP;
    options.flags |= ACTIUM_TIMED_SLEEP;
    if (!options.default_mailbox_capacity)
        options.default_mailbox_capacity = MAILBOX_CAPACITY;
    int32_t status = ac_runtime_new(&options, explorer->previous, made);
    explorer->previous = NULL;
    if (status < 0)
        return status;
    uint64_t max_steps = explorer->schedule.max_steps;
    (*made)->policy.max_steps = max_steps ? (int64_t)max_steps : DEFAULT_MAX_STEPS;
    if (!ac_chooser_attach(ac_runtime_of(*made), trial)) {
        ac_runtime_destroy(*made);
        return ACTIUM_NO_MEMORY;
    }
    explorer->previous = ac_runtime_of(*made);
    ac_runtime_hold(explorer->previous);
    explorer->is_in_run = true;
    return 1;
}

/* Depth first: the last turn that has a choice left takes the next one. False when none has. */
static bool plan_next_order(struct trial *trial) {
    struct moves spare = trial->guide;
    trial->guide = trial->turns;
    trial->turns = spare;
    for (struct moves *guide = &trial->guide; guide->count > 0; guide->count--) {
        struct move *last = &guide->items[guide->count - 1];
        if (++last->choice < last->options)
            return true;
    }
    return false;
}

static void end_passing_search(actium_explorer *explorer) {
    struct trial *trial = &explorer->trial;
    if (trial->turns.count > explorer->most_turns)
        explorer->most_turns = trial->turns.count;
    if (trial->writes > explorer->most_writes)
        explorer->most_writes = trial->writes;
    explorer->has_drawn |= trial->has_drawn;
    if (explorer->most_turns == 0 && (trial->has_had_work || !explorer->has_drawn)) {
        explorer->complaint = "the scenario took no turn: have it call run(), run_for() or drain()";
        conclude(explorer, ACTIUM_VERDICT_INVALID);
    } else if (trial->strategy == STRATEGY_PREFIX && !plan_next_order(trial)) {
        /* Other random numbers might have led to other orders. */
        conclude(explorer, explorer->has_drawn ? ACTIUM_VERDICT_PASSED : ACTIUM_VERDICT_EXHAUSTED);
    } else if (explorer->finding.runs >= explorer->options.runs) {
        conclude(explorer, ACTIUM_VERDICT_PASSED);
    }
}

static bool begin_confirming(actium_explorer *explorer, const char *failure) {
    struct trial *trial = &explorer->trial;
    explorer->stage = CONFIRMING;
    trial->strategy = STRATEGY_GUIDED;
    trial->fault_kinds = 0;
    explorer->failure = strdup(failure);
    return explorer->failure && ac_moves_copy(&trial->guide, &trial->turns) &&
           ac_moves_copy(&trial->script, &trial->moves);
}

static bool shrink(actium_explorer *explorer, bool has_failed_alike) {
    struct trial *trial = &explorer->trial;
    if (has_failed_alike) {
        if (!ac_shrinker_offer(&explorer->shrinker, &trial->moves, &trial->turns,
                               explorer->stage == CONFIRMING))
            return false;
        explorer->schedule.seed = trial->has_drawn ? trial->seed : explorer->schedule.seed;
    }
    int64_t runs = explorer->options.runs > DEFAULT_RUNS ? explorer->options.runs : DEFAULT_RUNS;
    explorer->shrinking_turns += (int64_t)trial->turns.count;
    bool goes_on = ++explorer->shrinking_runs / 3 < runs &&
                   explorer->shrinking_turns < MOST_SHRINKING_TURNS &&
                   ac_shrinker_propose(&explorer->shrinker, &trial->script);
    ac_script_sort(&trial->script);
    trial->strategy = STRATEGY_LENIENT;
    explorer->stage = goes_on ? SHRINKING : SHOWING;
    return goes_on || ac_moves_copy(&explorer->schedule.moves, &explorer->shrinker.best);
}

/* A run that should have repeated another, and has not even ended alike, is out of step at its
 * end. */
static void check_repetition(actium_explorer *explorer, bool has_failed_alike) {
    struct trial *trial = &explorer->trial;
    bool is_repetition = explorer->stage == CONFIRMING ||
                         (explorer->stage == SHOWING && !explorer->options.schedule);
    if (trial->strategy == STRATEGY_STRICT)
        ac_script_check_finished(trial);
    bool is_guided = trial->strategy == STRATEGY_PREFIX || trial->strategy == STRATEGY_GUIDED;
    if ((is_repetition && !has_failed_alike) ||
        (is_guided && trial->turns.count < trial->guide.count))
        ac_trial_mismatch(trial, (struct move){.kind = MOVE_NONE});
}

int32_t ac_explorer_end(actium_explorer *explorer, const char *failure) {
    struct trial *trial = &explorer->trial;
    if (!explorer->is_in_run)
        return ACTIUM_INVALID_STATE;
    explorer->is_in_run = false;
    ac_chooser_detach(trial);
    bool has_failed_alike = failure && explorer->failure && strcmp(failure, explorer->failure) == 0;
    bool has_memory = !trial->is_starved;
    check_repetition(explorer, has_failed_alike);
    if (trial->mismatch)
        conclude(explorer, ACTIUM_VERDICT_MISMATCH);
    else if (explorer->stage == SHOWING)
        conclude(explorer, failure ? ACTIUM_VERDICT_FAILED : ACTIUM_VERDICT_PASSED);
    else if (explorer->stage != SEARCHING)
        has_memory &= shrink(explorer, has_failed_alike);
    else if (failure)
        has_memory &= begin_confirming(explorer, failure);
    else
        end_passing_search(explorer);
    if (explorer->stage == FINISHED && failure && !explorer->failure)
        has_memory &= (explorer->failure = strdup(failure)) != NULL;
    if (has_memory)
        return ACTIUM_OK;
    explorer->complaint = "memory ran out";
    conclude(explorer, ACTIUM_VERDICT_INVALID);
    return ACTIUM_NO_MEMORY;
}
