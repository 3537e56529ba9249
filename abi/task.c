#include "abi/entry.h"

#include "core/sleep.h"
#include "core/task.h"
#include "core/wait.h"
#include "runtimes/coroutine.h"
#include "runtimes/io/descriptor.h"
#include "runtimes/io/signal.h"
#include "runtimes/remote.h"
#include "runtimes/ticket.h"

actium_future actium_spawn_task(actium_runtime *rt, actium_callback callback, int64_t context,
                                int64_t flags) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_callback(rt, callback));
    CHECK(ac_require(rt, flags == 0 || (flags == ACTIUM_WITH_STACK && callback),
                     "a task's flags must be 0, or ACTIUM_WITH_STACK for a C callback"));
    return ac_task_spawn(rt, callback, context, flags ? FLAG_ON_STACK : 0);
}

int32_t actium_set_result(actium_runtime *rt, const actium_message *result) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_message(rt, result));
    return ac_task_set_result(rt, result);
}

int32_t actium_defer(actium_runtime *rt, actium_callback callback, int64_t context) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_callback(rt, callback));
    actium_future task = ac_task_spawn(rt, callback, context, FLAG_DEFERRED);
    return task < 0 ? (int32_t)task : ac_future_release_held(rt, task);
}

actium_future actium_sleep(actium_runtime *rt, int64_t duration) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_delay(rt, duration));
    return ac_sleep(rt, duration);
}

actium_future actium_yield(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_yield(rt);
}

actium_future actium_readable(actium_runtime *rt, int32_t descriptor) {
    CHECK(ac_enter(rt));
    return ac_descriptor_wait(rt, descriptor, READABLE);
}

actium_future actium_writable(actium_runtime *rt, int32_t descriptor) {
    CHECK(ac_enter(rt));
    return ac_descriptor_wait(rt, descriptor, WRITABLE);
}

actium_future actium_signal(actium_runtime *rt, int32_t number) {
    CHECK(ac_enter(rt));
    return ac_signal_wait(rt, number);
}

int32_t actium_await(actium_runtime *rt, actium_future future) {
    CHECK(ac_enter(rt));
    return ac_wait_await(rt, ac_ticket_local_future(rt, future));
}

int32_t actium_follow(actium_runtime *rt, actium_future future) {
    CHECK(ac_enter(rt));
    return ac_wait_follow(rt, ac_ticket_local_future(rt, future));
}

int32_t actium_await_host(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_wait_await_host(rt);
}

int32_t actium_wake(actium_runtime *rt, actium_actor self) {
    if (ac_is_remote(rt))
        return ac_remote_wake(rt, self);
    CHECK(ac_enter(rt));
    bool is_task = ac_handle_kind(self) == HANDLE_TASK && ac_slab_issued(&rt->actors, self);
    if (!is_task && !ac_actor_existed(rt, self))
        return ac_refuse_handle(rt, self, "an actor or a task");
    struct actor *actor = ac_slab_find(&rt->actors, self);
    if (actor)
        ac_wait_wake(rt, actor);
    return ACTIUM_OK;
}

static int32_t wait_on_stack(actium_runtime *rt, actium_future future, actium_event *result) {
    int32_t status = ac_coroutine_wait(rt, ac_ticket_local_future(rt, future), result);
    if (ac_is_ticket(future))
        ac_remote_release(rt, future);
    else if (status != ACTIUM_INVALID_HANDLE)
        ac_future_release_for_user(rt, future);
    return status;
}

int32_t actium_wait(actium_runtime *rt, actium_future future, actium_event *result) {
    if (result)
        ac_event_init(result, ACTIUM_EVENT_SETTLED, 0);
    int32_t status = ac_enter(rt);
    if (status == ACTIUM_OK && future < 0)
        status = future >= INT32_MIN ? (int32_t)future : ac_refuse_handle(rt, future, "a future");
    if (status == ACTIUM_OK && !ac_coroutine_is_running(rt))
        status = ac_refuse(rt, ACTIUM_INVALID_STATE,
                           "only a callback that was given ACTIUM_WITH_STACK can wait like this");
    if (status == ACTIUM_OK)
        status = wait_on_stack(rt, future, result);
    if (result && status < 0 && result->detail == ACTIUM_OK) {
        result->detail = status;
        result->text = actium_explain(rt, status);
    }
    return status;
}
