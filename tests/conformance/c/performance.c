#include "performance.h"

#include "script.h"

#include <check.h>
#include <stdio.h>

enum { RUNS_OF_A_SCENARIO = 100 };

/* Takes the runtime, and returns the trace. */
static json_t *perform(json_t *scenario, actium_runtime *runtime) {
    struct stage stage;
    stage_open(&stage, scenario, runtime);
    struct script main_script = {.stage = &stage, .self = "main"};
    ck_assert_int_eq(script_run(&main_script, scenario, "main", NULL), ACTIUM_DONE);
    json_t *trace = json_copy(stage.trace);
    if (!stage.closed) {
        int64_t status = actium_close(runtime);
        ck_assert_msg(status == ACTIUM_OK, "close: %s", actium_explain(runtime, status));
    }
    stage_destroy(&stage);
    return trace;
}

static void print_trace(const char *title, const json_t *trace) {
    fprintf(stderr, "  %s\n", title);
    for (size_t at = 0; at < json_array_size(trace); at++)
        fprintf(stderr, "    %s\n", json_string_value(json_array_get(trace, at)));
}

/* Takes `seen`. Either may be missing. */
static void compare(const json_t *scenario, const char *key, json_t *seen) {
    const json_t *expected = json_object_get(scenario, key);
    if (expected != seen && !json_equal(expected, seen)) {
        fprintf(stderr, "%s\n", json_string_value(json_object_get(scenario, "name")));
        print_trace("expected", expected);
        print_trace("seen", seen);
        ck_abort_msg("the %s differs", key);
    }
    json_decref(seen);
}

void performance_give(json_t *scenario, actium_runtime_kind kind) {
    actium_runtime_options options = stage_options(scenario, kind);
    actium_runtime *runtime = NULL;
    ck_assert_int_eq(actium_create(&options, &runtime), ACTIUM_OK);
    compare(scenario, "trace", perform(scenario, runtime));
}

/* Returns the first trace that differed, or NULL. */
static json_t *explore(json_t *scenario, actium_explorer *explorer) {
    actium_runtime_options options = stage_options(scenario, ACTIUM_RUNTIME_STEP);
    json_t *first_failure = NULL;
    for (actium_runtime *runtime = NULL; actium_explorer_next(explorer, &options, &runtime) == 1;) {
        json_t *trace = perform(scenario, runtime);
        bool passed = json_equal(trace, json_object_get(scenario, "trace"));
        ck_assert_int_eq(actium_explorer_end(explorer, passed ? NULL : "the trace differs"), 0);
        if (!passed && !first_failure)
            first_failure = json_incref(trace);
        json_decref(trace);
    }
    return first_failure;
}

void performance_explore(json_t *scenario) {
    const json_t *seed = json_object_get(scenario, "seed");
    const char *found = json_string_value(json_object_get(scenario, "found"));
    int64_t mismatch = json_integer_value(json_object_get(scenario, "mismatch"));
    actium_explore_options options = {
        .size = sizeof options,
        .seed = json_integer_value(seed),
        .runs = seed ? 0 : RUNS_OF_A_SCENARIO,
        .schedule = json_string_value(json_object_get(scenario, "schedule")),
    };
    actium_explorer *explorer = NULL;
    actium_finding finding;
    ck_assert_int_eq(actium_explorer_create(&options, &explorer), ACTIUM_OK);
    json_t *first_failure = explore(scenario, explorer);
    ck_assert_int_eq(actium_explorer_finding(explorer, &finding), ACTIUM_OK);
    if (mismatch) {
        ck_assert_msg(finding.verdict == ACTIUM_VERDICT_MISMATCH && finding.turn == mismatch, "%s",
                      finding.text);
        json_decref(first_failure);
    } else {
        compare(scenario, "first_failure", first_failure);
        ck_assert_str_eq(found ? finding.schedule : "", found ? found : "");
        /* The explorer calls a scenario that takes no turn invalid, and many take none. */
        ck_assert_msg(finding.verdict != ACTIUM_VERDICT_MISMATCH, "%s", finding.text);
    }
    ck_assert_int_eq(actium_explorer_destroy(explorer), ACTIUM_OK);
}
