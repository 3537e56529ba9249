/* The operations that drive the runtime or look at the whole system. */
#include "player.h"

/* 2026-01-01T00:00:00Z */
static const int64_t first_date = INT64_C(1767225600) * 1000 * MILLISECOND;

static int64_t time_given(const struct call *call) {
    return word_as_time(call->words[1], INT64_MAX);
}

static int64_t run(struct call *call) {
    return actium_run(call->runtime);
}

static int64_t run_for(struct call *call) {
    return actium_run_for(call->runtime, time_given(call));
}

static int64_t serve(struct call *call) {
    return actium_serve(call->runtime);
}

static int64_t shutdown(struct call *call) {
    return actium_shutdown(call->runtime,
                           word_as_time(call->words[1] ? call->words[1] : "5000", ACTIUM_NEVER));
}

static int64_t close_system(struct call *call) {
    call->stage->closed = true;
    return actium_close(call->runtime);
}

static int64_t step(struct call *call) {
    return call_add_truth(call, actium_step(call->runtime));
}

static int64_t drain(struct call *call) {
    return actium_drain(call->runtime, call->words[1] ? word_as_number(call->words[1]) : 0);
}

static int64_t advance_time(struct call *call) {
    return actium_advance_time(call->runtime, time_given(call));
}

static int64_t clock_advance(struct call *call) {
    return actium_clock_advance(call->runtime, time_given(call));
}

static int64_t clock_set(struct call *call) {
    return actium_clock_set(call->runtime, first_date + time_given(call));
}

static int64_t now(struct call *call) {
    int64_t date = 0;
    int32_t status = actium_date(call->runtime, &date);
    return status < 0 ? status : call_add_number(call, (date - first_date) / MILLISECOND);
}

static int64_t pending(struct call *call) {
    return call_add_number(call, actium_pending_message_count(call->runtime));
}

static int64_t idle(struct call *call) {
    return call_add_truth(call, actium_is_idle(call->runtime));
}

static int64_t dead_letters(struct call *call) {
    int64_t status = call_add_number(call, actium_dead_letter_count(call->runtime));
    actium_event letter;
    for (int64_t at = 0; actium_dead_letter_at(call->runtime, at, &letter) == 1; at++)
        call_add(call, "%s:%s", (const char *)letter.message.data, word_of_reason(letter.detail));
    return status;
}

static int64_t failures(struct call *call) {
    int64_t status = call_add_number(call, actium_failure_count(call->runtime));
    actium_event failure;
    for (int64_t at = 0; actium_failure_at(call->runtime, at, &failure) == 1; at++)
        call_add(call, "%s:%s", failure.path, error_text(failure.error));
    return status;
}

static int64_t on_dead_letter(struct call *call) {
    return actium_on_dead_letter(call->runtime, play_script, cue(call->stage, call->words[1]));
}

static int64_t on_failure(struct call *call) {
    return actium_on_failure(call->runtime, play_script, cue(call->stage, call->words[1]));
}

const struct operation runtime_operations[] = {
    {"run", run},
    {"run_for", run_for},
    {"serve", serve},
    {"shutdown", shutdown},
    {"close", close_system},
    {"step", step},
    {"drain", drain},
    {"advance_time", advance_time},
    {"clock_advance", clock_advance},
    {"clock_set", clock_set},
    {"now", now},
    {"pending", pending},
    {"idle", idle},
    {"dead_letters", dead_letters},
    {"failures", failures},
    {"on_dead_letter", on_dead_letter},
    {"on_failure", on_failure},
    {NULL, NULL},
};
