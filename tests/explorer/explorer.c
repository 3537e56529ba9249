/* Explorations: exhaustive ones, faults, replays, and schedules or scenarios that do not fit. */
#include "wire.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static actium_explorer *explorer;
static actium_finding finding;
static int64_t plays;

static int64_t explore(actium_scenario scenario, int64_t context, actium_explore_options options) {
    if (explorer)
        EXPECT_OK(actium_explorer_destroy(explorer));
    options.size = sizeof options;
    actium_runtime_options releasing = {.size = sizeof releasing, .release = sink};
    EXPECT_OK(actium_explorer_create(&options, &explorer));
    plays = 0;
    return actium_explore(explorer, &releasing, scenario, context, &finding);
}

#define EXPLORE(scenario, context, ...)                                                            \
    explore(scenario, context, (actium_explore_options){__VA_ARGS__})

/* Replays the finding, which must fail in the same way. */
static void expect_replay_to_fail(actium_scenario scenario, int64_t context, const char *text) {
    char schedule[256];
    snprintf(schedule, sizeof schedule, "%s", finding.schedule);
    EXPECT_TEXT(finding.text, text);
    EXPECT_TEXT(finding.text, schedule);
    EXPECT_EQUAL(EXPLORE(scenario, context, .schedule = schedule), ACTIUM_VERDICT_FAILED);
    EXPECT_EQUAL(plays, 1);
    EXPECT_TEXT(finding.text, text);
    EXPECT_TEXT(finding.diagram, "sequenceDiagram");
}

static const char *run(actium_runtime *runtime) {
    plays++;
    int64_t status = actium_run(runtime);
    return status < 0 ? actium_status_name(status) : NULL;
}

/* The actors that have had turns, as the digits of a number in base 4. */
static int64_t order;
static int64_t times_seen[1 << 12];

CALLBACK(note_turn) {
    order = 4 * order + event->context;
    return sink(runtime, event);
}

/* Three actors with two messages each. It fails in the one order given. */
static const char *three_pairs(actium_runtime *runtime, int64_t forbidden) {
    order = 0;
    for (int actors = 1; actors <= 3; actors++) {
        actium_actor actor = SPAWN(runtime, note_turn, actors, .flags = NO_HOOKS);
        for (int messages = 0; messages < 2; messages++)
            EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
    }
    const char *failure = run(runtime);
    times_seen[order % COUNT_OF(times_seen)]++;
    return order == forbidden ? "the forbidden order" : failure;
}

enum { ORDERS = 90, DEFAULT_ORDER = 0x5af, BACKWARDS = 0xfa5, INTERLEAVED = 0xe79 };

TEST(ON_STEP, an_exhaustive_search_tries_each_order_once_and_says_so) {
    EXPECT_EQUAL(EXPLORE(three_pairs, -1, .flags = ACTIUM_EXHAUSTIVE), ACTIUM_VERDICT_EXHAUSTED);
    EXPECT_EQUAL(finding.runs, ORDERS);
    for (int64_t at = 0; at < COUNT_OF(times_seen); at++)
        EXPECT(times_seen[at] <= 1);
    EXPECT_EQUAL(EXPLORE(three_pairs, -1, .flags = ACTIUM_EXHAUSTIVE, .runs = ORDERS - 1),
                 ACTIUM_VERDICT_PASSED);
}

TEST(ON_STEP, every_order_can_be_found_shrunk_and_replayed) {
    EXPLORE(three_pairs, -1, .flags = ACTIUM_EXHAUSTIVE);
    for (int64_t forbidden = 0; forbidden < COUNT_OF(times_seen); forbidden++) {
        if (!times_seen[forbidden])
            continue;
        EXPECT_EQUAL(EXPLORE(three_pairs, forbidden, .flags = ACTIUM_EXHAUSTIVE),
                     ACTIUM_VERDICT_FAILED);
        EXPECT_EQUAL(order, forbidden);
        expect_replay_to_fail(three_pairs, forbidden, "the forbidden order");
    }
}

TEST(ON_STEP, a_failure_is_shrunk_to_the_fewest_departures) {
    const int64_t orders[] = {DEFAULT_ORDER, 0xaf5, 0xf5a, BACKWARDS};
    const int64_t fewest[] = {0, 1, 1, 2};
    for (int at = 0; at < 4; at++)
        for (int64_t seed = 1; seed <= 10; seed++) {
            EXPECT_EQUAL(EXPLORE(three_pairs, orders[at], .seed = seed), ACTIUM_VERDICT_FAILED);
            EXPECT_EQUAL(finding.departures, fewest[at]);
        }
}

TEST(ON_STEP, a_seed_repeats_its_exploration_and_a_drawn_seed_is_reported) {
    EXPECT_EQUAL(EXPLORE(three_pairs, INTERLEAVED, .flags = ACTIUM_ANY_SEED, .runs = 100000),
                 ACTIUM_VERDICT_FAILED);
    actium_finding first = finding;
    int64_t first_plays = plays;
    EXPLORE(three_pairs, INTERLEAVED, .seed = first.seed, .runs = 100000);
    EXPECT(finding.runs == first.runs && plays == first_plays);
    EXPECT_EQUAL(EXPLORE(three_pairs, -1, .seed = INT64_MIN), ACTIUM_VERDICT_PASSED);
    EXPECT_EQUAL(plays, 1000);
}

TEST(ON_STEP, a_schedule_that_cannot_be_read_runs_nothing) {
    const char *const damaged[] = {
        "",
        "1",
        "v2",
        "v1.",
        "v1.d",
        "v1.d1",
        "v1.d0a1",
        "v1.d1a0",
        "v1.d1b1",
        "v1.z1a1",
        "v1.d1a1x",
        "v1.d2a1.d1a2",
        "v1.d-1a1",
        "v1.s1",
        "v1.d1a1 ",
        "v1.r",
        "v1.m99999999999999999999",
    };
    for (int64_t at = 0; at < COUNT_OF(damaged); at++) {
        EXPECT_EQUAL(EXPLORE(three_pairs, -1, .schedule = damaged[at]), ACTIUM_VERDICT_INVALID);
        EXPECT_EQUAL(plays, 0);
        EXPECT_TEXT(finding.text, "schedule");
    }
}

TEST(ON_STEP, a_schedule_that_does_not_fit_says_at_which_turn) {
    const char *const schedules[] = {"v1.p3a1", "v1.d2a3", "v1.p4t1",
                                     "v1.w1a1", "v1.p9a1", "v1.c1"};
    const int64_t turns[] = {3, 2, 4, 1, 7, 7};
    for (int64_t at = 0; at < COUNT_OF(turns); at++) {
        EXPECT_EQUAL(EXPLORE(three_pairs, -1, .schedule = schedules[at]), ACTIUM_VERDICT_MISMATCH);
        EXPECT_EQUAL(finding.turn, turns[at]);
    }
}

static const char *remember_earlier_runs(actium_runtime *runtime, int64_t fails_in) {
    if (plays % 2)
        EXPECT_OK(actium_defer(runtime, sink, 0));
    three_pairs(runtime, -1);
    return plays == fails_in ? "only once" : NULL;
}

TEST(ON_STEP, a_scenario_that_is_not_deterministic_is_reported) {
    EXPECT_EQUAL(EXPLORE(remember_earlier_runs, 5, .seed = 1), ACTIUM_VERDICT_MISMATCH);
    EXPECT_TEXT(finding.text, "not deterministic");
    EXPECT_TEXT(finding.text, "only once");
    EXPECT_EQUAL(EXPLORE(remember_earlier_runs, -1, .flags = ACTIUM_EXHAUSTIVE),
                 ACTIUM_VERDICT_MISMATCH);
}

static const char *forget_to_run(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, sink, 0, .flags = 0), 0, 0));
    return NULL;
}

static const char *forget_to_run_a_task(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    EXPECT_OK(actium_defer(runtime, sink, 0));
    return actium_random(runtime, 5) < 0 ? "no number" : NULL;
}

TEST(ON_STEP, a_scenario_that_never_runs_does_not_pass) {
    EXPECT_EQUAL(EXPLORE(forget_to_run, 0, .seed = 1), ACTIUM_VERDICT_INVALID);
    EXPECT_EQUAL(EXPLORE(forget_to_run_a_task, 0, .seed = 1), ACTIUM_VERDICT_INVALID);
}

CALLBACK(spin) {
    return actium_tell(runtime, event->self, 0, 0);
}

CALLBACK(wait_in_vain) {
    EXPECT_OK(event->type == ACTIUM_EVENT_MESSAGE ? actium_await(runtime, actium_deferred(runtime))
                                                  : ACTIUM_OK);
    return event->type == ACTIUM_EVENT_MESSAGE ? ACTIUM_PENDING : ACTIUM_DONE;
}

static const actium_callback troubles[] = {bomb, spin, wait_in_vain};

static const char *run_into_trouble(actium_runtime *runtime, int64_t which) {
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, troubles[which], 0, .flags = NO_HOOKS), 0, 0));
    return run(runtime);
}

TEST(ON_STEP, an_unsupervised_failure_a_livelock_and_a_deadlock_fail_a_run) {
    const char *const texts[] = {"user_error", "livelock", "deadlock"};
    for (int at = 0; at < 3; at++) {
        EXPECT_EQUAL(EXPLORE(run_into_trouble, at, .max_steps = 500), ACTIUM_VERDICT_FAILED);
        expect_replay_to_fail(run_into_trouble, at, texts[at]);
    }
}

static const char *only_drain(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    plays++;
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, bomb, 0, .flags = 0), 0, 0));
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    return NULL;
}

TEST(ON_STEP, an_error_that_only_the_close_raises_fails_a_run) {
    EXPECT_EQUAL(EXPLORE(only_drain, 0, .seed = 1), ACTIUM_VERDICT_FAILED);
    expect_replay_to_fail(only_drain, 0, "boom");
}

static bool is_halted;

CALLBACK(spin_until_halted) {
    is_halted |= event->context;
    return is_halted ? ACTIUM_DONE : spin(runtime, event);
}

static const char *poll_for_another(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    is_halted = false;
    for (int halts = 0; halts < 2; halts++)
        actium_tell(runtime, SPAWN(runtime, spin_until_halted, halts, .flags = NO_HOOKS), 0, 0);
    return run(runtime);
}

TEST(ON_STEP, no_order_starves_an_actor_for_ever) {
    EXPECT_EQUAL(EXPLORE(poll_for_another, 0, .runs = 100), ACTIUM_VERDICT_PASSED);
}

static const char *draw(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    three_pairs(runtime, -1);
    return actium_random(runtime, 20) == 13 ? "unlucky" : NULL;
}

TEST(ON_STEP, random_numbers_vary_with_the_run_and_are_replayed) {
    EXPECT_EQUAL(EXPLORE(draw, 0, .seed = 1), ACTIUM_VERDICT_FAILED);
    EXPECT_EQUAL(finding.departures, 0);
    expect_replay_to_fail(draw, 0, "unlucky");
}

TEST(ON_STEP, every_order_with_one_set_of_random_numbers_is_not_every_case) {
    int64_t verdict = EXPLORE(draw, 0, .flags = ACTIUM_EXHAUSTIVE);
    EXPECT(verdict != ACTIUM_VERDICT_EXHAUSTED || strstr(finding.text, "random"));
}

CALLBACK(count_message) {
    order += event->type == ACTIUM_EVENT_MESSAGE;
    return sink(runtime, event);
}

static const char *lose_at_most(actium_runtime *runtime, int64_t most) {
    order = 0;
    for (int actors = 0; actors < 6; actors++)
        actium_tell(runtime, SPAWN(runtime, count_message, 0, .flags = 0), ACTIUM_OBJECT,
                    ledger_issue());
    const char *failure = run(runtime);
    EXPECT_EQUAL(actium_failure_count(runtime), 6 - order);
    return 6 - order > most ? "too many were lost" : failure;
}

TEST(ON_STEP, faults_are_opt_in_bounded_and_shrunk_and_fail_no_run_by_themselves) {
    EXPECT_EQUAL(EXPLORE(lose_at_most, 0, .seed = 1), ACTIUM_VERDICT_PASSED);
    EXPECT_EQUAL(EXPLORE(lose_at_most, 2, .flags = ACTIUM_FAULT_FAIL), ACTIUM_VERDICT_PASSED);
    EXPECT_EQUAL(EXPLORE(lose_at_most, 2, .flags = ACTIUM_FAULT_FAIL, .max_faults = 6),
                 ACTIUM_VERDICT_FAILED);
    EXPECT(finding.faults == 3 && finding.departures == 0);
    expect_replay_to_fail(lose_at_most, 2, "too many");
}

static const char *talk_to_one_actor(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = 0);
    for (int messages = 0; messages < 8; messages++)
        actium_tell(runtime, actor, 0, 0);
    return run(runtime);
}

TEST(ON_STEP, injected_failures_that_use_up_the_restarts_are_a_dead_service) {
    EXPECT_EQUAL(EXPLORE(talk_to_one_actor, 0, .flags = ACTIUM_FAULT_FAIL, .max_faults = 3),
                 ACTIUM_VERDICT_PASSED);
    EXPECT_EQUAL(EXPLORE(talk_to_one_actor, 0, .flags = ACTIUM_FAULT_FAIL, .max_faults = 8),
                 ACTIUM_VERDICT_FAILED);
    EXPECT_EQUAL(finding.faults, 4);
}

static const char *send_one_write(actium_runtime *runtime, int64_t unused) {
    (void)unused;
    struct wire wire = {runtime, actium_listen(runtime, "server:1"), "server:1", 0, 0};
    wire_connect(&wire);
    EXPECT_OK(actium_deliver(runtime, wire.server, SPAWN(runtime, probe, 0, .flags = NO_HOOKS)));
    seen.count = 0;
    int64_t began = actium_now(runtime);
    int32_t status = actium_try_write(runtime, wire.client, "0123456789", 10);
    EXPECT(!run(runtime) && seen.count > 0);
    if (status < 0 || record_at(&seen, seen.count - 1)->type == ACTIUM_EVENT_CLOSED)
        return record_at(&seen, seen.count - 1)->message.value == ECONNRESET ? "reset" : "closed";
    const char *rest = "0123456789";
    for (int64_t at = 0; at < seen.count; at++) {
        const actium_message *part = &record_at(&seen, at)->message;
        EXPECT(strncmp(rest, part->data, (size_t)part->size) == 0);
        rest += part->size;
    }
    EXPECT(!*rest);
    if (actium_now(runtime) - began == 100 * MILLISECOND)
        return "late";
    return seen.count > 1 ? "in two parts" : NULL;
}

TEST(ON_STEP, the_network_delays_splits_or_cuts_a_write) {
    const int64_t faults[] = {ACTIUM_FAULT_DELAY, ACTIUM_FAULT_SPLIT, ACTIUM_FAULT_CUT};
    const char *const texts[] = {"late", "in two parts", "reset"};
    EXPECT_EQUAL(EXPLORE(send_one_write, 0, .runs = 50), ACTIUM_VERDICT_PASSED);
    for (int at = 0; at < 3; at++) {
        EXPECT_EQUAL(EXPLORE(send_one_write, 0, .flags = faults[at]), ACTIUM_VERDICT_FAILED);
        EXPECT(finding.faults == 1 && finding.departures == 0);
        expect_replay_to_fail(send_one_write, 0, texts[at]);
    }
}

TEST(ON_STEP, calls_out_of_turn_and_options_that_make_no_sense_are_refused) {
    actium_explore_options both = {sizeof both, .flags = ACTIUM_EXHAUSTIVE | ACTIUM_FAULT_FAIL};
    actium_explore_options negative = {sizeof negative, .runs = -1};
    EXPECT_EQUAL(actium_explorer_create(&both, &explorer), ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_explorer_create(&negative, &explorer), ACTIUM_INVALID_ARGUMENT);
    EXPECT_OK(actium_explorer_create(NULL, &explorer));
    actium_runtime *runtime = NULL;
    EXPECT_EQUAL(actium_explorer_end(explorer, NULL), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_explorer_finding(explorer, &finding), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_explorer_next(explorer, NULL, &runtime), 1);
    EXPECT_EQUAL(actium_explorer_next(explorer, NULL, &runtime), ACTIUM_INVALID_STATE);
    EXPECT_OK(actium_explorer_destroy(explorer));
    EXPECT(!three_pairs(runtime, -1));
    EXPECT_EQUAL(order, DEFAULT_ORDER);
    EXPECT_OK(actium_destroy(runtime));
}
