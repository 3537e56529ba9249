/* Runs seeded random programs, and checks that nothing in them is lost, doubled or stuck.
 * ACTIUM_SEED runs the one program that a failure has named. */
#include "program.h"

#include "agent.h"
#include "letter.h"
#include "move.h"
#include "process.h"
#include "shortage.h"
#include "stream.h"

#include <inttypes.h>
#include <stdlib.h>

struct program program;

_Noreturn void program_fail(const char *file, int line, const char *what) {
    shortage_set(0);
    ck_abort_msg("ACTIUM_SEED=%" PRId64 " %s:%d: %s", program.seed, file, line, what);
}

int64_t program_call(int64_t status) {
    status = host_finish(program.runtime, status);
    HOLDS(status != ACTIUM_INVALID_ARGUMENT && status != ACTIUM_INVALID_HANDLE);
    HOLDS(status != ACTIUM_LIVELOCK && (status != ACTIUM_NO_MEMORY || program.lacks_memory));
    return status;
}

bool program_has(enum feature feature) {
    return program.fuel > 0 && (program.features & feature) == feature;
}

actium_callback program_callback(void) {
    return program.style == THROUGH_PORT ? NULL : agent_receive;
}

static void open_runtime(void) {
    int kind = program.kind;
    actium_runtime_options options = {
        .kind = kind,
        .flags = kind == ACTIUM_RUNTIME_STEP && !one_in(8) ? ACTIUM_TIMED_SLEEP : 0,
        .max_coroutines = one_in(8) ? 3 : 0,
        .log = program_callback(),
        .release = program_callback(),
    };
    options.size = sizeof options;
    options.flags |= program.style == THROUGH_PORT ? ACTIUM_WITH_PORT : 0;
    options.describe = program_callback();
    HOLDS(program.explorer ? actium_explorer_next(program.explorer, &options, &program.runtime) == 1
                           : actium_create(&options, &program.runtime) == ACTIUM_OK);
    host_attach(program.runtime, agent_receive);
    if (program.features & MONITORS) {
        EXPECT_OK(actium_trace(program.runtime, 1 + random_below(20)));
        EXPECT_OK(actium_on_event(program.runtime, program_callback(), 1));
        EXPECT_OK(actium_add_invariant(program.runtime, program_callback(), 1));
    }
    EXPECT_OK(actium_on_dead_letter(program.runtime, program_callback(), 1));
    if (one_in(2))
        EXPECT_OK(actium_on_failure(program.runtime, program_callback(), 1));
}

/* Accepted = handled + dead letters + pending. The letters' places count the first three, and the
 * library the last. It counts signals and timers' messages too, and no stash or waiting send. */
static void check_accounts(void) {
    do
        program_call(actium_flush(program.runtime));
    while (!program.lacks_memory &&
           program.dead_letters < actium_dead_letter_count(program.runtime));
    int64_t pending = actium_pending_message_count(program.runtime);
    if (program.lacks_memory)
        return;
    HOLDS(program.dead_letters == actium_dead_letter_count(program.runtime));
    HOLDS(pending >= letters_in(QUEUED));
    HOLDS(program.features & (CHILDREN | WATCHES | TIMERS | SOCKETS) ||
          pending <= letters_in(QUEUED) + letters_in(STASHED) + letters_in(SENDING));
}

static int64_t drive(void) {
    actium_runtime *runtime = program.runtime;
    int64_t time = random_below(100) * MICROSECOND;
    if (program.kind != ACTIUM_RUNTIME_STEP || one_in(4))
        return program_call(actium_run_for(runtime, time));
    if (one_in(4))
        return program_call(
            (one_in(4) ? actium_clock_advance(runtime, time) : actium_advance_time(runtime, time)));
    return program_call(one_in(4) ? actium_drain(runtime, 0) : actium_step(runtime));
}

static void play(void) {
    for (int actors = 0; actors < 3; actors++)
        move_spawn(NULL);
    while (program.fuel > 0 && drive() != ACTIUM_CLOSED) {
        moves_make(NULL);
        check_accounts();
    }
}

/* Returns whether every future that could be waited for in vain has been cancelled. */
static bool cancel_everything(void) {
    bool has_all = true;
    for (int64_t at = 0; at < program.future_count; at++) {
        has_all &= !program.futures[at].is_released;
        if (!program.futures[at].is_released)
            program_call(actium_cancel(program.runtime, program.futures[at].handle));
    }
    for (int64_t at = 0; at < program.timer_count; at++)
        if (program.timers[at] > 0)
            program_call(actium_cancel(program.runtime, program.timers[at]));
    for (int64_t at = 0; at < program.agent_count; at++)
        for (char key = 0; key < KEYS && program.agents[at].self && !program.agents[at].is_task;
             key++)
            program_call(actium_cancel_timer(program.runtime, program.agents[at].self, &key, 1));
    streams_close();
    return has_all;
}

/* A task on a stack that was cancelled before its first turn, or abandoned, gets no last event. */
static bool may_end_unseen(const struct agent *agent) {
    return agent->is_task && program.style == ON_STACKS;
}

/* With the fuel gone and the waits cancelled, every actor must come to rest: dead, or started and
 * idle, with no mail and no death that it has not heard of. */
static void check_that_nothing_is_stuck(void) {
    program.fuel = 0;
    if (!cancel_everything())
        return;
    HOLDS(program_call(actium_run(program.runtime)) != ACTIUM_DEADLOCK);
    check_accounts();
    HOLDS(actium_pending_message_count(program.runtime) == 0);
    HOLDS(letters_in(QUEUED) == 0 && letters_in(SENDING) == 0);
    uint64_t dead = 0;
    for (int64_t at = 0; at < program.agent_count; at++)
        dead |= program.agents[at].is_freed ? agent_bit(&program.agents[at]) : 0;
    for (const struct agent *agent = program.agents; agent < program.agents + program.agent_count;
         agent++)
        HOLDS(agent->is_freed || may_end_unseen(agent) ||
              (agent->has_instance && !agent->is_task && !agent->doing && !agent->was_stopped &&
               !(agent->watching & dead)));
}

static void close_and_read_results(void) {
    program_call(actium_shutdown(program.runtime, 200 * MICROSECOND));
    while (program_call(actium_close(program.runtime)) != ACTIUM_OK)
        continue;
    for (int64_t at = 0; at < program.future_count; at++) {
        actium_event result;
        if (program.futures[at].is_released)
            continue;
        HOLDS(actium_result(program.runtime, program.futures[at].handle, 0, &result) == ACTIUM_OK);
        letter_was_read(&result);
    }
    check_accounts();
}

static void destroy_and_check(void) {
    HOLDS(host_finish(program.runtime, actium_destroy(program.runtime)) == ACTIUM_OK);
    shortage_set(0);
    for (int64_t at = 0; at < program.agent_count; at++)
        HOLDS(program.agents[at].is_freed || may_end_unseen(&program.agents[at]));
    for (int64_t at = 0; at < program.future_count; at++)
        HOLDS(program.futures[at].owed == 0);
    if (program.lacks_memory)
        ledger_write_off();
    HOLDS(ledger_count_out() == 0);
}

static void run_program(int kind, enum style style, int64_t seed, bool lacks_memory,
                        actium_explorer *explorer) {
    random_seed(seed);
    letters_reset();
    streams_reset();
    program = (struct program){.kind = kind,
                               .seed = seed,
                               .explorer = explorer,
                               .style = style,
                               .lacks_memory = lacks_memory};
    program.features = random_below(ALL_FEATURES + 1);
    program.features |= one_in(4) ? 0 : random_below(ALL_FEATURES + 1);
    open_runtime();
    move_spawn(NULL);
    program.fuel = 1 + random_below(400);
    shortage_set(lacks_memory ? 2 + random_below(30) : 0);
    int64_t fuel_for_the_end = random_below(40);
    play();
    const char *report = NULL;
    if (program.features & MONITORS)
        program_call(actium_report(program.runtime, random_below(6), &report));
    if (!lacks_memory && one_in(2))
        check_that_nothing_is_stuck();
    program.fuel = fuel_for_the_end;
    if (!one_in(4))
        close_and_read_results();
    destroy_and_check();
}

struct seeds {
    int64_t first, end;
};

static struct seeds seeds_to_try(int64_t count) {
    const char *given = getenv("ACTIUM_SEED");
    int64_t first = given ? strtoll(given, NULL, 10) : 1;
    return (struct seeds){first, first + (given ? 1 : count)};
}

static void run_programs(int kind, enum style style, bool lacks_memory) {
    process_enter_new_folder();
    int64_t descriptors = process_descriptor_count();
    struct seeds seeds = seeds_to_try(kind == ACTIUM_RUNTIME_STEP ? suite_size(3000, 100000)
                                                                  : suite_size(100, 2000));
    for (int64_t seed = seeds.first; seed < seeds.end; seed++)
        run_program(kind, style, seed, lacks_memory, NULL);
    EXPECT_EQUAL(process_descriptor_count(), descriptors);
}

TEST(ON_ALL, nothing_is_lost_with_callbacks_that_suspend_by_hand) {
    run_programs(kind, BY_HAND, false);
}

TEST(ON_ALL, nothing_is_lost_with_callbacks_on_stacks) {
    run_programs(kind, ON_STACKS, false);
}

TEST(ON_ALL, nothing_is_lost_through_the_port) {
    run_programs(kind, THROUGH_PORT, false);
}

TEST(ON_STEP, nothing_crashes_or_comes_twice_when_memory_runs_out) {
    run_programs(kind, BY_HAND, true);
}

TEST(ON_STEP, nothing_crashes_or_comes_twice_through_the_port_when_memory_runs_out) {
    run_programs(kind, THROUGH_PORT, true);
}

TEST(ON_STEP, the_rules_hold_in_every_order_and_through_every_fault_that_the_explorer_picks) {
    enum {
        RUNS = 12,
        FAULTS = ACTIUM_FAULT_FAIL | ACTIUM_FAULT_TIME | ACTIUM_FAULT_DELAY | ACTIUM_FAULT_SPLIT |
                 ACTIUM_FAULT_CUT
    };
    struct seeds seeds = seeds_to_try(suite_size(400, 10000));
    for (int64_t seed = seeds.first; seed < seeds.end; seed++) {
        actium_explore_options options = {sizeof options, FAULTS, RUNS, seed, .max_faults = 5};
        actium_explorer *explorer = NULL;
        actium_finding finding;
        EXPECT_OK(actium_explorer_create(&options, &explorer));
        while (actium_explorer_finding(explorer, &finding) != ACTIUM_OK) {
            run_program(kind, seed % 3, seed, false, explorer);
            EXPECT_OK(actium_explorer_end(explorer, NULL));
        }
        EXPECT_OK(actium_explorer_destroy(explorer));
    }
}
