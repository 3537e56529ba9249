#include "core/deferred.h"

#include "core/failure.h"
#include "core/status.h"

static void detach(actium_runtime *rt, struct future *future) {
    rt->host_waits -= future->subject;
}

static const struct future_kind deferred_kind = {.description = "a deferred", .detach = detach};

actium_future ac_deferred_new(actium_runtime *rt, bool for_host) {
    struct future *future = ac_future_new(rt, &deferred_kind);
    if (!future)
        return ac_future_abort(rt, future);
    future->subject = for_host;
    rt->host_waits += for_host;
    return future->handle;
}

static struct future *find_pending(actium_runtime *rt, actium_future handle, int32_t *status) {
    struct future *future = ac_future_find(rt, handle);
    if (!future || future->kind != &deferred_kind)
        *status = ac_refuse_handle(rt, handle, "a deferred");
    else if (!ac_future_is_pending(future))
        *status = ac_refuse(rt, ACTIUM_ALREADY_SETTLED, "the deferred has already been %s",
                            future->status == ACTIUM_CANCELLED ? "cancelled" : "settled");
    else
        return future;
    return NULL;
}

int32_t ac_deferred_resolve(actium_runtime *rt, actium_future handle, const actium_message *value) {
    int32_t status = ACTIUM_OK;
    struct future *future = find_pending(rt, handle, &status);
    if (!future)
        return status;
    if (value && !(future->value = ac_envelope_pack(rt, 0, value)))
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    ac_future_settle(rt, future, ACTIUM_OK);
    return ACTIUM_OK;
}

int32_t ac_deferred_reject(actium_runtime *rt, actium_future handle, int64_t error,
                           const char *text) {
    int32_t status = ACTIUM_OK;
    struct future *future = find_pending(rt, handle, &status);
    if (!future)
        return status;
    struct failure *failure = ac_failure_new(rt, error, text);
    ac_future_fail(rt, future, ACTIUM_USER_ERROR, failure, NULL);
    ac_failure_release(rt, failure);
    return ACTIUM_OK;
}
