/* The operations that make futures and timers, and those that wait. */
#include "player.h"

#include <check.h>

enum { MAX_FUTURES = 16 };

/* The future or timer that an argument names. */
static int64_t named(const struct call *call, int argument) {
    return stage_handle(call->stage, call->words[argument]);
}

static int64_t name(struct call *call, int64_t handle) {
    return stage_bind_handle(call->stage, call->words[1], handle);
}

static int64_t ask(struct call *call) {
    const char *const *words = call->words;
    actium_message message = word_as_message(words[3]);
    return name(call,
                actium_ask_message(call->runtime, stage_actor(call->stage, words[2]), &message,
                                   word_as_time(words[4] ? words[4] : "5000", ACTIUM_NEVER)));
}

static int64_t task(struct call *call) {
    int64_t context = cue(call->stage, call->words[1]);
    return name(call, actium_spawn_task(call->runtime, play_task, context, ACTIUM_WITH_STACK));
}

static int64_t defer(struct call *call) {
    return actium_defer(call->runtime, play_script, cue(call->stage, call->words[1]));
}

static int64_t schedule(struct call *call) {
    int64_t context = cue(call->stage, call->words[1]);
    int64_t delay = word_as_time(call->words[2], INT64_MAX);
    if (!call->words[3])
        return name(call, actium_schedule_once(call->runtime, delay, play_script, context));
    int64_t period = word_as_time(call->words[3], INT64_MAX);
    return name(call,
                actium_schedule_repeatedly(call->runtime, delay, period, play_script, context));
}

static int64_t deferred(struct call *call) {
    return name(call, actium_deferred(call->runtime));
}

static int64_t resolve(struct call *call) {
    actium_message value = word_as_message(call->words[2]);
    return actium_resolve(call->runtime, named(call, 1), &value);
}

static int64_t reject(struct call *call) {
    int64_t error = error_token(call->words[2]);
    int32_t status = actium_reject(call->runtime, named(call, 1), error, call->words[2]);
    if (status < 0)
        error_free(error);
    return status;
}

static int64_t cancel(struct call *call) {
    return actium_cancel(call->runtime, named(call, 1));
}

static int64_t add_result(struct call *call, actium_future future) {
    actium_event result;
    int32_t status = actium_result(call->runtime, future, 0, &result);
    if (status != ACTIUM_OK)
        return status == ACTIUM_NOT_SETTLED ? call_add(call, "pending") : status;
    call->error = result.error;
    return result.detail < 0 ? result.detail
                             : call_add(call, "%s", (const char *)result.message.data);
}

static int64_t result(struct call *call) {
    return add_result(call, named(call, 1));
}

/* Gives up the reference. Stores the index of the member that decided a future over others. */
static int64_t wait_for(struct call *call, actium_future future, int64_t *index) {
    actium_event result = {0};
    int32_t status = actium_wait(call->runtime, future, &result);
    call->script->cancelled = status == ACTIUM_CANCELLED;
    call->error = result.error;
    if (index)
        *index = result.message.value;
    return status;
}

static int64_t sleep_for(struct call *call) {
    return wait_for(call, actium_sleep(call->runtime, word_as_time(call->words[1], INT64_MAX)),
                    NULL);
}

static int64_t yield(struct call *call) {
    return wait_for(call, actium_yield(call->runtime), NULL);
}

static int64_t send(struct call *call) {
    actium_message message = word_as_message(call->words[2]);
    actium_actor to = stage_actor(call->stage, call->words[1]);
    return wait_for(call, actium_send(call->runtime, to, &message), NULL);
}

static int64_t await(struct call *call) {
    actium_future future = named(call, 1);
    ck_assert_int_eq(actium_retain(call->runtime, future), ACTIUM_OK);
    int64_t status = wait_for(call, future, NULL);
    return status < 0 ? status : add_result(call, future);
}

static int64_t list_futures(const struct call *call, actium_future futures[MAX_FUTURES]) {
    int count = 0;
    for (; call->words[count + 1]; count++)
        futures[count] = named(call, count + 1);
    return count;
}

static int64_t await_all(struct call *call) {
    actium_future futures[MAX_FUTURES] = {0};
    int64_t count = list_futures(call, futures);
    int64_t status = wait_for(call, actium_all(call->runtime, futures, count), NULL);
    for (int64_t at = 0; at < count && status == ACTIUM_OK; at++)
        status = add_result(call, futures[at]);
    return status;
}

static int64_t await_first(struct call *call) {
    actium_future futures[MAX_FUTURES] = {0};
    int64_t count = list_futures(call, futures);
    int64_t winner = 0;
    int64_t status = wait_for(call, actium_first(call->runtime, futures, count), &winner);
    return status < 0 ? status : add_result(call, futures[winner]);
}

static int64_t await_within(struct call *call) {
    actium_future future = named(call, 2);
    int64_t timeout = word_as_time(call->words[1], ACTIUM_NEVER);
    int64_t status = wait_for(call, actium_timeout(call->runtime, future, timeout), NULL);
    return status < 0 ? status : add_result(call, future);
}

const struct operation future_operations[] = {
    {"ask", ask},
    {"task", task},
    {"defer", defer},
    {"schedule", schedule},
    {"deferred", deferred},
    {"resolve", resolve},
    {"reject", reject},
    {"cancel", cancel},
    {"result", result},
    {"sleep", sleep_for},
    {"yield", yield},
    {"send", send},
    {"await", await},
    {"await_all", await_all},
    {"await_first", await_first},
    {"await_within", await_within},
    {NULL, NULL},
};
