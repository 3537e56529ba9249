/* Seeing what happened: the event hook, traces, snapshots, counters and slow callbacks. */
#include "host.h"

#include <jansson.h>
#include <string.h>
#include <time.h>

static const char hostile[] = "a\";\\ <b>#35; %% -->> $$x$$ `\xc2\xb6";

static const char *report(actium_runtime *runtime, int64_t which) {
    static const char *text;
    int64_t size = actium_report(runtime, which, &text);
    EXPECT(size >= 0 && text);
    EXPECT_EQUAL(size, (int64_t)strlen(text));
    return text;
}

static json_t *report_as_json(actium_runtime *runtime, int64_t which) {
    json_error_t error;
    json_t *parsed = json_loads(report(runtime, which), 0, &error);
    ck_assert_msg(parsed, "%s", error.text);
    return parsed;
}

static int64_t count_lines(const char *text) {
    int64_t lines = 0;
    for (; (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

CALLBACK(relay) {
    return actium_tell(runtime, event->context, 4, 2);
}

static actium_actor hooked[4];

CALLBACK(expect_before_its_event) {
    static int64_t count;
    const int64_t types[] = {ACTIUM_EVENT_START, ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_MESSAGE,
                             ACTIUM_EVENT_STOP};
    const int64_t seen_before[] = {0, 1, 1, 2};
    EXPECT(count < 4 && event->type == ACTIUM_EVENT_TRACE && event->context == 7);
    EXPECT_EQUAL(event->detail, types[count]);
    EXPECT_EQUAL(seen.count, seen_before[count]);
    EXPECT_TEXT(event->path, count == 1 ? "/user/relay" : "/user/last");
    EXPECT_EQUAL(event->sender, count == 2 ? hooked[1] : 0);
    EXPECT(count != 2 || (event->message.value == 2 && event->time <= actium_now(runtime)));
    hooked[count++] = event->self;
    return ACTIUM_DONE;
}

TEST(ON_ALL, the_hook_comes_before_each_event_until_it_is_removed) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_on_event(runtime, expect_before_its_event, 7));
    actium_actor last = SPAWN(runtime, probe, 0, .name = "last");
    actium_actor first = SPAWN(runtime, relay, last, .flags = NO_HOOKS, .name = "relay");
    EXPECT_OK(actium_tell(runtime, first, 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_stop(runtime, last));
    EXPECT_EQUAL(hooked[3], last);
    EXPECT_OK(actium_on_event(runtime, NULL, 0));
    EXPECT_OK(actium_tell(runtime, first, 0, 0));
    EXPECT_OK(actium_run(runtime));
}

CALLBACK(count_traces) {
    logs.count += event->type == ACTIUM_EVENT_TRACE;
    return sink(runtime, event);
}

TEST(ON_ALL, the_hook_sees_each_message_that_goes_through_a_port) {
    actium_runtime *runtime = host_open((actium_runtime_options){.kind = kind}, count_traces);
    actium_actor actor = SPAWN(runtime, NULL, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_on_event(runtime, NULL, 1));
    for (int at = 0; at < 100; at++)
        EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
    EXPECT_OK(host_finish(runtime, actium_run(runtime)));
    EXPECT_EQUAL(logs.count, 100);
}

TEST(ON_ALL, a_trace_keeps_the_last_events_and_dead_letters) {
    actium_runtime *runtime = fixture_open(kind);
    const char *text = NULL;
    EXPECT_EQUAL(actium_report(runtime, ACTIUM_REPORT_TRACE, &text), ACTIUM_INVALID_STATE);
    EXPECT_OK(actium_trace(runtime, 3));
    EXPECT_EQUAL(count_lines(report(runtime, ACTIUM_REPORT_TRACE)), 0);
    json_decref(report_as_json(runtime, ACTIUM_REPORT_PERFETTO));
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = NO_HOOKS, .name = "orders");
    for (int value = 100; value < 110; value++)
        EXPECT_OK(actium_tell(runtime, actor, 0, value));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_stop(runtime, actor));
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_OK(actium_close(runtime));
    text = report(runtime, ACTIUM_REPORT_TRACE);
    EXPECT_EQUAL(count_lines(text), 3);
    EXPECT_TEXT(strstr(text, "108"), "109");
    EXPECT_TEXT(strstr(text, "109"), "/user/orders: dead letter");
}

CALLBACK(describe_by_bytes) {
    return actium_describe(runtime, event->message.data);
}

static actium_runtime *trace_hostile_text(int kind, const char *words) {
    actium_runtime *runtime =
        fixture_open_with((actium_runtime_options){.kind = kind, .describe = describe_by_bytes});
    EXPECT_OK(actium_trace(runtime, 10));
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = NO_HOOKS, .name = hostile);
    actium_message message = {.data = words, .size = (int64_t)strlen(words) + 1};
    EXPECT_OK(actium_tell_message(runtime, actor, &message));
    EXPECT_OK(actium_run(runtime));
    return runtime;
}

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

TEST(ON_ALL, names_and_messages_stay_text_in_json) {
    actium_runtime *runtime = trace_hostile_text(kind, "line\n\"},{ \xff");
    json_t *perfetto = report_as_json(runtime, ACTIUM_REPORT_PERFETTO);
    const json_t *events = json_object_get(perfetto, "traceEvents");
    const json_t *last = json_array_get(events, json_array_size(events) - 1);
    EXPECT_TEXT(string_at(last, "name"), "line\n\"},{ \xef\xbf\xbd");
    json_t *snapshot = report_as_json(runtime, ACTIUM_REPORT_SNAPSHOT_JSON);
    EXPECT_TEXT(string_at(json_array_get(snapshot, 0), "name"), hostile);
    json_decref(perfetto);
    json_decref(snapshot);
}

TEST(ON_STEP, names_and_messages_stay_text_in_a_diagram_and_in_lines) {
    actium_runtime *runtime =
        trace_hostile_text(kind, "x\n    click p1 call y()\r<script>;%%{init}");
    EXPECT_EQUAL(count_lines(report(runtime, ACTIUM_REPORT_TRACE)), 1);
    const char *diagram = report(runtime, ACTIUM_REPORT_MERMAID);
    EXPECT_EQUAL(count_lines(diagram), 4);
    EXPECT(!strpbrk(diagram, "<%{\"\\`\r") && !strstr(diagram, "$$"));
}

TEST(ON_STEP, a_long_description_is_cut_between_two_characters) {
    char words[301] = "x";
    for (int at = 1; at < 298; at += 3)
        memcpy(words + at, "\xe6\xb3\xa8", 4);
    const char *text = report(trace_hostile_text(kind, words), ACTIUM_REPORT_TRACE);
    EXPECT(strlen(strstr(text, "x\xe6")) <= 125 && !strstr(text, "\xef\xbf\xbd"));
}

CALLBACK(stash_or_ask) {
    if (event->message.tag == 0)
        return actium_stash(runtime, event->self, NULL);
    actium_wait(runtime, actium_ask(runtime, event->context, 0, 0, ACTIUM_NEVER), NULL);
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_snapshot_has_the_tree_the_mailboxes_and_the_waits) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor parent = SPAWN(runtime, sink, 0, .name = "parent");
    SPAWN(runtime, sink, 0, .name = "uncle");
    actium_actor child = SPAWN(runtime, stash_or_ask, parent, .parent = parent, .name = "child",
                               .flags = NO_HOOKS | ACTIUM_WITH_STACK);
    for (int tag = 0; tag < 4; tag++)
        EXPECT_OK(actium_tell(runtime, child, tag, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_DEADLOCK);
    EXPECT_OK(actium_defer(runtime, sink, 0));
    json_t *rows = report_as_json(runtime, ACTIUM_REPORT_SNAPSHOT_JSON);
    const json_t *row = json_array_get(rows, 1);
    EXPECT_EQUAL((int64_t)json_array_size(rows), 4);
    const char *const keys[] = {"handle", "depth", "mailbox", "stash"};
    const int64_t numbers[] = {child, 1, 2, 1};
    for (int at = 0; at < 4; at++)
        EXPECT_EQUAL(json_integer_value(json_object_get(row, keys[at])), numbers[at]);
    EXPECT_TEXT(string_at(row, "state"), "suspended");
    EXPECT_TEXT(string_at(row, "waits_for"), "/user/parent");
    EXPECT(json_is_null(json_object_get(json_array_get(rows, 2), "waits_for")));
    EXPECT_TEXT(string_at(json_array_get(rows, 3), "kind"), "task");
    EXPECT_TEXT(report(runtime, ACTIUM_REPORT_SNAPSHOT), "child: suspended, mailbox 2");
    json_decref(rows);
}

TEST(ON_ALL, the_counters_count) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor shaky = SPAWN(runtime, bomb, 0, .supervision = SUPERVISION(.backoff = 0));
    actium_actor stopped = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_OK(actium_stop(runtime, stopped));
    for (int at = 0; at < 5; at++)
        EXPECT_OK(actium_tell(runtime, at < 2 ? shaky : stopped, 0, 0));
    EXPECT_HANDLE(actium_schedule_once(runtime, MILLISECOND, sink, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_tell(runtime, shaky, 0, 0));
    const char *const lines[] = {
        "\nactium_turns_total 2\n",      "\nactium_spawns_total 2\n",
        "\nactium_restarts_total 2\n",   "\nactium_failures_total 2\n",
        "\nactium_actors 1\n",           "\nactium_timers 0\n",
        "\nactium_pending_messages 1\n", "\nactium_dead_letters_total{reason=\"stopped\"} 3\n",
    };
    for (int64_t at = 0; at < COUNT_OF(lines); at++)
        EXPECT_TEXT(report(runtime, ACTIUM_REPORT_METRICS), lines[at]);
}

CALLBACK(block) {
    return nanosleep(&(struct timespec){.tv_nsec = event->message.value}, NULL);
}

TEST(ON_REAL_CLOCKS, a_handler_that_blocks_is_named_once_the_warning_is_on) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, block, 0, .flags = NO_HOOKS, .name = "slow");
    const int64_t thresholds[] = {ACTIUM_NEVER, HOUR, MILLISECOND};
    for (int at = 0; at < 3; at++) {
        EXPECT_OK(actium_warn_when_slow(runtime, thresholds[at]));
        EXPECT_OK(actium_tell(runtime, actor, 0, 3 * MILLISECOND));
        EXPECT_OK(actium_run(runtime));
        EXPECT_EQUAL(logs.count, at == 2);
    }
    EXPECT(record_search(&logs, "/user/slow"));
}
