#include "fixture.h"

#include <stdio.h>
#include <string.h>

struct record logs, seen;
static actium_runtime *opened;

void record_add(struct record *record, const actium_event *event) {
    if (record->count++ >= COUNT_OF(record->entries))
        return;
    struct entry *entry = &record->entries[record->count - 1];
    entry->event = *event;
    int64_t type = event->type;
    bool has_error = type == ACTIUM_EVENT_PRE_RESTART || type == ACTIUM_EVENT_CHILD_FAILED ||
                     type == ACTIUM_EVENT_FAILURE || type == ACTIUM_EVENT_DECIDE;
    bool is_result = type == ACTIUM_EVENT_SETTLED || type == ACTIUM_EVENT_RESUME;
    bool has_path = type == ACTIUM_EVENT_CHILD_FAILED || type == ACTIUM_EVENT_FAILURE ||
                    type == ACTIUM_EVENT_DEAD_LETTER;
    if (has_error || type == ACTIUM_EVENT_LOG || type == ACTIUM_EVENT_CLOSED ||
        (is_result && event->detail < 0))
        snprintf(entry->text, sizeof entry->text, "%s", event->text);
    if (has_path)
        snprintf(entry->path, sizeof entry->path, "%s", event->path);
    bool has_bytes = type == ACTIUM_EVENT_MESSAGE || type == ACTIUM_EVENT_DATA ||
                     type == ACTIUM_EVENT_DEAD_LETTER;
    if (has_bytes && event->message.size > 0 && event->message.size <= COUNT_OF(entry->bytes))
        memcpy(entry->bytes, event->message.data, (size_t)event->message.size);
    entry->event.message.data = entry->bytes;
    entry->event.text = entry->text;
    entry->event.path = entry->path;
}

const actium_event *record_at(const struct record *record, int64_t index) {
    EXPECT(index >= 0 && index < record->count && index < COUNT_OF(record->entries));
    return &record->entries[index].event;
}

const char *record_search(const struct record *record, const char *part) {
    for (int64_t at = 0; at < record->count && at < COUNT_OF(record->entries); at++)
        if (strstr(record->entries[at].text, part))
            return record->entries[at].text;
    return NULL;
}

void fixture_compare_seen(const char *file, int line, const int64_t *types) {
    int64_t at = 0;
    for (; types[at]; at++)
        suite_compare(file, line, "the type", at < seen.count ? record_at(&seen, at)->type : 0,
                      types[at]);
    suite_compare(file, line, "the number of events", seen.count, at);
}

int32_t sink(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    bool hands_over = event->type == ACTIUM_EVENT_RELEASE ||
                      (event->type == ACTIUM_EVENT_MESSAGE && event->detail == 0);
    if (hands_over && event->message.tag < 0)
        ledger_return(event->message.value);
    return ACTIUM_DONE;
}

int32_t probe(actium_runtime *runtime, const actium_event *event) {
    record_add(&seen, event);
    return sink(runtime, event);
}

int32_t echo(actium_runtime *runtime, const actium_event *event) {
    if (event->type == ACTIUM_EVENT_MESSAGE)
        EXPECT_OK(actium_reply_message(runtime, event->self, &event->message));
    return ACTIUM_DONE;
}

int32_t bomb(actium_runtime *runtime, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    sink(runtime, event);
    return actium_fail(runtime, ledger_issue(), "boom");
}

CALLBACK(keep_log) {
    EXPECT(event->error == 0 || ledger_is_out(event->error));
    record_add(&logs, event);
    return ACTIUM_DONE;
}

actium_runtime *fixture_open_with(actium_runtime_options options) {
    EXPECT(!opened);
    options.size = sizeof options;
    if (!(options.flags & ACTIUM_WITH_PORT)) {
        options.log = options.log ? options.log : keep_log;
        options.release = options.release ? options.release : sink;
    }
    EXPECT_OK(actium_create(&options, &opened));
    return opened;
}

actium_runtime *fixture_open(int kind) {
    int64_t flags = kind == ACTIUM_RUNTIME_STEP ? ACTIUM_TIMED_SLEEP : 0;
    return fixture_open_with((actium_runtime_options){.kind = kind, .flags = flags});
}

void fixture_forget(void) {
    opened = NULL;
}

void fixture_destroy(void) {
    if (!opened)
        return;
    actium_port *port = actium_port_of(opened);
    int64_t status = actium_destroy(opened);
    while (status == ACTIUM_CONTINUE) {
        sink(opened, &port->event);
        status = actium_continue(opened);
    }
    opened = NULL;
    EXPECT_OK(status);
}

actium_actor fixture_spawn(actium_runtime *runtime, actium_callback behavior, int64_t context,
                           actium_spawn_options options) {
    options.size = sizeof options;
    if (options.name && !options.name_size)
        options.name_size = (int64_t)strlen(options.name);
    return actium_spawn(runtime, behavior, context, &options);
}

actium_message new_object(void) {
    return (actium_message){.tag = ACTIUM_OBJECT, .value = ledger_issue()};
}

actium_event result_of(actium_runtime *runtime, actium_future future) {
    actium_event result;
    EXPECT_OK(actium_result(runtime, future, 0, &result));
    return result;
}

bool has_settled(actium_runtime *runtime, actium_future future) {
    return actium_result(runtime, EXPECT_HANDLE(future), 0, NULL) == ACTIUM_OK;
}

actium_event run_for_result(actium_runtime *runtime, actium_future future) {
    RUN_UNTIL(runtime, has_settled(runtime, future));
    return result_of(runtime, future);
}
