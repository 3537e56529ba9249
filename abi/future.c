#include "abi/entry.h"

#include "core/combinator.h"
#include "core/deferred.h"
#include "core/timer.h"
#include "runtimes/remote.h"
#include "runtimes/ticket.h"

/* A ticket is counted and read in the same way on every thread. */
static bool is_shared(const actium_runtime *rt, actium_future future) {
    return ac_is_remote(rt) || (rt && ac_is_ticket(future) && ac_is_owner(rt));
}

int32_t actium_retain(actium_runtime *rt, actium_future future) {
    int32_t status = ac_enter_closed(rt);
    if (is_shared(rt, future))
        return ac_remote_retain(rt, future);
    return status < 0 ? status : ac_future_retain_held(rt, future);
}

int32_t actium_release(actium_runtime *rt, actium_future future) {
    int32_t status = ac_enter_closed(rt);
    if (is_shared(rt, future))
        return ac_remote_release(rt, future);
    CHECK(status);
    ac_stir(rt);
    return ac_future_release_for_user(rt, future);
}

int32_t actium_cancel(actium_runtime *rt, int64_t handle) {
    if (ac_is_remote(rt))
        return ac_remote_cancel(rt, handle);
    CHECK(ac_enter_closed(rt));
    ac_stir(rt);
    if (ac_handle_kind(handle) == HANDLE_TIMER)
        return ac_timer_cancel(rt, handle);
    struct future *future;
    CHECK(ac_check_future(rt, handle, &future));
    return ac_future_cancel(rt, future);
}

int32_t actium_result(actium_runtime *rt, actium_future handle, int64_t timeout,
                      actium_event *result) {
    CHECK(ac_check_timeout(rt, &timeout));
    if (ac_is_remote(rt))
        return ac_remote_result(rt, handle, timeout, result);
    if (is_shared(rt, handle) && rt->phase == PHASE_FREED)
        return ac_remote_result(rt, handle, 0, result);
    CHECK(ac_enter_closed(rt));
    struct future *future;
    CHECK(ac_check_future(rt, handle, &future));
    if (ac_future_is_pending(future))
        return ac_refuse_plainly(rt, ACTIUM_NOT_SETTLED);
    if (result) {
        ac_event_init(result, ACTIUM_EVENT_SETTLED, 0);
        ac_future_show(future, result);
        ac_future_mark_read(rt, future);
    }
    return ACTIUM_OK;
}

int32_t actium_on_settled(actium_runtime *rt, actium_future handle, actium_callback callback,
                          int64_t context) {
    CHECK(ac_enter_any_thread(rt));
    CHECK(ac_check_callback(rt, callback));
    if (ac_is_remote(rt))
        return ac_remote_on_settled(rt, handle, callback, context);
    struct future *future;
    CHECK(ac_check_future(rt, handle, &future));
    return ac_future_on_settled(rt, future, callback, context);
}

actium_future actium_deferred(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_deferred_new(rt, false);
}

actium_future actium_host_deferred(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_deferred_new(rt, true);
}

int32_t actium_resolve(actium_runtime *rt, actium_future deferred, const actium_message *value) {
    CHECK(ac_enter_any_thread(rt));
    CHECK(ac_check_optional_message(rt, value));
    return ac_is_remote(rt) ? ac_remote_resolve(rt, deferred, value)
                            : ac_deferred_resolve(rt, deferred, value);
}

int32_t actium_reject(actium_runtime *rt, actium_future deferred, int64_t error, const char *text) {
    CHECK(ac_enter_any_thread(rt));
    text = text ? text : "no reason was given";
    return ac_is_remote(rt) ? ac_remote_reject(rt, deferred, error, text)
                            : ac_deferred_reject(rt, deferred, error, text);
}

actium_future actium_all(actium_runtime *rt, const actium_future *futures, int64_t count) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, count == 0 || (count > 0 && futures),
                     "the futures are NULL or their count is negative"));
    return ac_combine(rt, COMBINE_ALL, futures, count, 0);
}

actium_future actium_first(actium_runtime *rt, const actium_future *futures, int64_t count) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, count > 0 && futures, "first needs at least one future"));
    return ac_combine(rt, COMBINE_FIRST, futures, count, 0);
}

actium_future actium_timeout(actium_runtime *rt, actium_future future, int64_t timeout) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_combine(rt, COMBINE_TIMEOUT, &future, 1, timeout);
}
