#include "abi/entry.h"

#include "core/dead_letter.h"
#include "core/failure.h"
#include "core/supervision.h"

int32_t actium_fail(actium_runtime *rt, int64_t error, const char *text) {
    CHECK(ac_enter_last(rt));
    struct call *call = ac_call_running(rt);
    if (!call)
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "no callback is running, so none can fail");
    ac_failure_release(rt, call->failure);
    call->failure = ac_failure_new(rt, error, text ? text : "no reason was given");
    rt->attention = true;
    return ACTIUM_FAILED;
}

int32_t actium_decide(actium_runtime *rt, int64_t directive) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, directive >= ACTIUM_RESTART && directive <= ACTIUM_ESCALATE,
                     "the directive must be restart, resume, stop or escalate"));
    return ac_supervision_answer(rt, (actium_directive)directive);
}

int32_t actium_on_dead_letter(actium_runtime *rt, actium_callback observer, int64_t context) {
    CHECK(ac_enter(rt));
    return ac_set_listener(rt, &rt->dead_letters.observer, observer, context);
}

int32_t actium_on_failure(actium_runtime *rt, actium_callback observer, int64_t context) {
    CHECK(ac_enter(rt));
    return ac_set_listener(rt, &rt->failures.observer, observer, context);
}

int64_t actium_dead_letter_count(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    return rt->dead_letters.total;
}

int64_t actium_failure_count(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    return rt->failures.total;
}

static int32_t enter_record(actium_runtime *rt, int64_t index, const actium_event *event) {
    CHECK(ac_enter_closed(rt));
    CHECK(ac_require(rt, index >= 0, "the index must not be negative"));
    return ac_require(rt, event != NULL, "there is nowhere to store the record");
}

int32_t actium_dead_letter_at(actium_runtime *rt, int64_t index, actium_event *letter) {
    CHECK(enter_record(rt, index, letter));
    return ac_dead_letter_at(rt, index, letter);
}

int32_t actium_failure_at(actium_runtime *rt, int64_t index, actium_event *failure) {
    CHECK(enter_record(rt, index, failure));
    return ac_failure_at(rt, index, failure);
}

int32_t actium_weigh(actium_runtime *rt, int64_t bytes) {
    CHECK(ac_enter_last(rt));
    CHECK(ac_require(rt, bytes >= 0, "a size must not be negative"));
    const struct call *call = ac_call_running(rt);
    if (call && call->failure)
        ac_recent_weigh(&rt->failures, &call->failure->record, bytes);
    else if (!ac_dead_letter_weigh(rt, bytes))
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "there is no dead letter or failure to weigh");
    return ACTIUM_OK;
}

int32_t actium_claim(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    return ac_dead_letter_claim(rt);
}
