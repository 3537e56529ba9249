#include "core/task.h"

#include "core/failure.h"
#include "core/life.h"
#include "core/status.h"
#include "core/turn.h"
#include "core/wait.h"

static void cancel(actium_runtime *rt, struct future *future) {
    struct actor *task = future->actor;
    task->flags |= FLAG_STOP;
    if (task->flags & FLAG_RUNNING)
        return;
    task->flags |= FLAG_WOKEN;
    ac_actor_enqueue(rt, task);
}

const struct future_kind ac_task_kind = {
    .description = "the end of", .outlives_holders = true, .cancel = cancel};

actium_future ac_task_spawn(actium_runtime *rt, actium_callback callback, int64_t context,
                            uint32_t flags) {
    if (rt->phase >= PHASE_ABANDON)
        return ac_refuse_plainly(rt, ACTIUM_CLOSED);
    int32_t status = ac_wait_check_limit(rt);
    if (status < 0)
        return status;
    struct future *future = ac_future_new(rt, &ac_task_kind);
    struct actor *task = future ? ac_actor_new(rt, HANDLE_TASK, callback, context) : NULL;
    if (!task || !ac_actor_add_extras(rt, task)) {
        if (task)
            ac_actor_free(rt, task);
        return ac_future_abort(rt, future);
    }
    task->serial = ++rt->task_serial;
    task->flags |= FLAG_WOKEN | FLAG_COUNTED | flags;
    task->extras->future = future;
    future->actor = task;
    future->subject = task->handle;
    rt->coroutines++;
    list_append(&rt->tasks, &task->extras->task);
    ac_actor_enqueue(rt, task);
    return future->handle;
}

int32_t ac_task_set_result(actium_runtime *rt, const actium_message *result) {
    if (!rt->running || !ac_actor_is_task(rt->running))
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "only a running task can set its result");
    struct envelope *value = ac_envelope_pack(rt, 0, result);
    if (!value)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    struct future *future = rt->running->extras->future;
    if (future->value)
        ac_envelope_discard(rt, future->value);
    future->value = value;
    return ACTIUM_OK;
}

void ac_task_begin_turn(actium_runtime *rt, struct frame *frame, struct actor *task) {
    bool cancels = task->flags & FLAG_STOP;
    task->flags &= ~(FLAG_STOP | FLAG_WOKEN);
    struct future *future = task->extras->future;
    if (cancels && future->value) {
        ac_envelope_discard(rt, future->value);
        future->value = NULL;
    }
    if (task->state != STATE_NEW) {
        ac_wait_resume(rt, frame, task, cancels ? ACTIUM_EVENT_CANCEL : ACTIUM_EVENT_RESUME);
        return;
    }
    task->state = STATE_STARTING;
    task->flags |= cancels ? FLAG_CANCELLED : 0;
    ac_turn_call(frame, task, cancels ? ACTIUM_EVENT_CANCEL : ACTIUM_EVENT_START);
}

void ac_task_end(actium_runtime *rt, struct actor *task, struct failure *failure, bool was_cut) {
    struct future *future = task->extras->future;
    if (failure) {
        ac_failure_blame_actor(rt, failure, task, NULL);
        failure->awaits_reader = true;
    }
    list_remove(&task->extras->task);
    ac_actor_free(rt, task);
    if (failure)
        ac_future_fail(rt, future, ACTIUM_USER_ERROR, failure, NULL);
    else
        ac_future_settle(rt, future, was_cut && !future->value ? ACTIUM_CANCELLED : ACTIUM_OK);
}

void ac_tasks_doom(actium_runtime *rt) {
    list_splice(&rt->doomed_tasks, &rt->tasks);
}

bool ac_tasks_cancel_next(actium_runtime *rt, struct frame *frame) {
    if (list_is_empty(&rt->doomed_tasks))
        return false;
    struct extras *extras = CONTAINER_OF(rt->doomed_tasks.next, struct extras, task);
    struct actor *task = extras->actor;
    list_remove(&extras->task);
    list_append(&rt->tasks, &extras->task);
    if (!(task->flags & FLAG_CANCELLED)) {
        task->flags |= FLAG_STOP;
        ac_task_begin_turn(rt, frame, task);
    } else if (rt->phase == PHASE_ABANDON) {
        ac_life_abandon(rt, frame, task);
    }
    return true;
}
