#include "core/future.h"

#include "core/failure.h"
#include "core/status.h"
#include "core/timer.h"

#include <stdlib.h>
#include <string.h>

static void detach(actium_runtime *rt, struct future *future, int32_t status) {
    future->status = status;
    ac_timer_free(rt, future->timer);
    future->timer = NULL;
    if (future->kind->detach)
        future->kind->detach(rt, future);
    list_remove(&future->link);
    future->actor = NULL;
}

static bool is_wasted(const struct future *future) {
    return future->kind->drop && future->status == ACTIUM_OK && !future->is_read;
}

static void destroy(actium_runtime *rt, struct future *future) {
    if (ac_future_is_pending(future))
        detach(rt, future, ACTIUM_CANCELLED);
    if (is_wasted(future))
        future->kind->drop(rt, future);
    if (future->kind->logs_unread_error && !future->is_read && future->text)
        ac_log_unread_error(rt, future->text);
    if (future->value && future->is_read && future->status == ACTIUM_OK)
        ac_envelope_free(rt, future->value);
    else if (future->value)
        ac_envelope_discard(rt, future->value);
    if (UNLIKELY(future->status != ACTIUM_OK)) {
        ac_failure_leave_future(rt, future->failure);
        free(future->text);
    }
    ac_slab_retire(future);
    ac_slab_give(&rt->futures, future);
}

static struct waiter *first_waiter(const struct future *future) {
    const struct link *list = &future->waiters;
    return list_is_empty(list) ? NULL : CONTAINER_OF(list->next, struct waiter, link);
}

static void unlink_waiter(actium_runtime *rt, struct waiter *waiter) {
    list_remove(&waiter->link);
    list_remove(&waiter->notice.link);
    ac_pool_give(&rt->waiters, waiter);
}

void ac_future_release(actium_runtime *rt, struct future *future) {
    if (--future->references > 0)
        return;
    for (struct waiter *weak; (weak = first_waiter(future));)
        unlink_waiter(rt, weak);
    if (!ac_future_is_pending(future) || !future->kind->outlives_holders)
        destroy(rt, future);
}

static struct future *find_held(actium_runtime *rt, actium_future handle) {
    struct future *future = ac_future_find(rt, handle);
    return future && future->held > 0 ? future : NULL;
}

int32_t ac_future_retain_held(actium_runtime *rt, actium_future handle) {
    struct future *future = find_held(rt, handle);
    if (!future)
        return ac_refuse_handle(rt, handle, "a future");
    if (future->held == INT32_MAX)
        return ac_refuse(rt, ACTIUM_LIMIT, "the future has too many references");
    future->held++;
    future->references++;
    return ACTIUM_OK;
}

int32_t ac_future_release_held(actium_runtime *rt, actium_future handle) {
    struct future *future = find_held(rt, handle);
    if (!future)
        return ac_refuse_handle(rt, handle, "a future");
    future->held--;
    ac_future_release(rt, future);
    return ACTIUM_OK;
}

int32_t ac_future_release_for_user(actium_runtime *rt, actium_future handle) {
    if (UNLIKELY(atomic_load(&rt->has_posts)))
        rt->ops.collect(rt);
    return ac_future_release_held(rt, handle);
}

int32_t ac_future_abort(actium_runtime *rt, struct future *future) {
    if (future)
        destroy(rt, future);
    return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
}

void ac_future_settle(actium_runtime *rt, struct future *future, int32_t status) {
    struct failure *failure = future->failure;
    future->references++;
    if (failure)
        failure->readers++;
    detach(rt, future, status);
    for (struct waiter *waiter; (waiter = first_waiter(future));) {
        list_remove(&waiter->link);
        future->references += waiter->is_weak;
        waiter->is_weak = false;
        waiter->is_reader = failure != NULL;
        if (failure)
            failure->readers++;
        waiter->wake(rt, waiter);
    }
    if (failure)
        ac_failure_lose_reader(rt, failure);
    ac_future_release(rt, future);
}

void ac_future_fail(actium_runtime *rt, struct future *future, int32_t status,
                    struct failure *failure, const char *format, ...) {
    if (format) {
        struct text text;
        text.size = 0;
        va_list arguments;
        va_start(arguments, format);
        ac_text_add_list(&text, format, arguments);
        va_end(arguments);
        future->text = strdup(text.bytes);
    }
    future->failure = ac_failure_enter_future(rt, failure);
    ac_future_settle(rt, future, status);
}

bool ac_future_cancel(actium_runtime *rt, struct future *future) {
    if (!ac_future_is_pending(future))
        return false;
    if (future->kind->cancel)
        future->kind->cancel(rt, future);
    else
        ac_future_settle(rt, future, ACTIUM_CANCELLED);
    return true;
}

void ac_future_forsake(actium_runtime *rt, struct future *future) {
    if (!future->kind->follows_waiter || !list_is_empty(&future->waiters))
        return;
    /* Only the caller's reference is left besides those that users hold: no other waiter was
     * woken. */
    if (is_wasted(future) && future->references == future->held + 1) {
        future->kind->drop(rt, future);
        future->status = ACTIUM_CANCELLED;
    }
    ac_future_cancel(rt, future);
}

void ac_future_show(const struct future *future, actium_event *result) {
    result->subject = future->handle;
    result->detail = future->status;
    result->message.value = future->index;
    if (future->status == ACTIUM_OK) {
        if (future->value)
            ac_envelope_show(future->value, &result->message);
        return;
    }
    result->text = ac_status_text(future->status);
    if (future->failure)
        ac_failure_show(future->failure, result);
    if (future->text)
        result->text = future->text;
}

int32_t ac_future_refuse(actium_runtime *rt, const struct future *future) {
    actium_event result = {.text = ""};
    ac_future_show(future, &result);
    if (future->failure)
        ac_failure_raise(rt, ac_failure_retain(future->failure));
    rt->last_errno = (int32_t)future->index;
    return ac_refuse(rt, future->status, "%s", result.text);
}

void ac_future_mark_read(actium_runtime *rt, struct future *future) {
    future->is_read = true;
    if (future->failure)
        ac_failure_mark_read(rt, future->failure);
}

void ac_waiter_free(actium_runtime *rt, struct waiter *waiter) {
    struct future *future = waiter->future;
    bool is_weak = waiter->is_weak;
    if (waiter->is_reader)
        ac_failure_lose_reader(rt, future->failure);
    unlink_waiter(rt, waiter);
    if (!is_weak)
        ac_future_release(rt, future);
}

void ac_waiters_cancel(actium_runtime *rt, struct link *list) {
    for (struct waiter *waiter; (waiter = ac_waiter_first(list));) {
        struct future *future = waiter->future;
        future->references++;
        ac_waiter_free(rt, waiter);
        ac_future_forsake(rt, future);
        ac_future_release(rt, future);
    }
}

static void end_callback(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    ac_waiter_free(rt, frame->call.subject);
    ac_call_end_aside(rt, frame, outcome);
}

static void show_to_callback(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    struct waiter *waiter = CONTAINER_OF(notice, struct waiter, notice);
    ac_future_show(waiter->future, ac_call_begin(frame, ACTIUM_EVENT_SETTLED, waiter->callback,
                                                 waiter->context, end_callback));
    ac_future_mark_read(rt, waiter->future);
    frame->call.subject = waiter;
}

static void wake_callback(actium_runtime *rt, struct waiter *waiter) {
    ac_notice_post(rt, &waiter->notice, show_to_callback);
}

int32_t ac_future_on_settled(actium_runtime *rt, struct future *future, actium_callback callback,
                             int64_t context) {
    struct waiter *waiter = ac_waiter_new(rt, future, wake_callback, NULL, NULL);
    if (!waiter)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    waiter->callback = callback;
    waiter->context = context;
    if (!ac_future_is_pending(future))
        wake_callback(rt, waiter);
    return ACTIUM_OK;
}

void ac_futures_close(actium_runtime *rt) {
    int64_t index = 0;
    for (struct future *future; (future = ac_slab_next(&rt->futures, &index));)
        if (ac_future_is_pending(future))
            ac_future_settle(rt, future, ACTIUM_CLOSED);
}

void ac_futures_free(actium_runtime *rt) {
    int64_t index = 0;
    for (struct future *future; (future = ac_slab_next(&rt->futures, &index));)
        destroy(rt, future);
}
