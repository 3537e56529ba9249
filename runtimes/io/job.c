#include "runtimes/io/job.h"

#include "core/status.h"
#include "runtimes/io/socket.h"
#include "runtimes/reactor/reactor.h"

#include <stdlib.h>

static const struct future_kind job_kind = {
    .description = "blocking work", .outlives_holders = true, .logs_unread_error = true};

void *ac_job_new(size_t size, size_t extra, void (*work)(struct job *job)) {
    struct job *job = calloc(1, size + extra);
    if (job)
        job->work = work;
    return job;
}

void ac_job_free(struct job *job) {
    if (job)
        free((void *)job->result.data);
    free(job);
}

actium_future ac_job_start(actium_runtime *rt, struct job *job) {
    struct runtime *runtime = ac_runtime_of(rt);
    struct future *future = job ? ac_future_new(rt, &job_kind) : NULL;
    if (!future) {
        ac_job_free(job);
        return ac_future_abort(rt, future);
    }
    job->future = future->handle;
    int error = runtime->kind == ACTIUM_RUNTIME_REACTOR ? ac_reactor_submit(runtime, job) : 0;
    if (error) {
        ac_job_free(job);
        ac_future_abort(rt, future);
        return ac_refuse_errno(rt, error, "start the thread pool");
    }
    runtime->jobs++;
    rt->io_waits++;
    if (runtime->kind != ACTIUM_RUNTIME_REACTOR) {
        job->work(job);
        ac_job_finish(rt, job);
    }
    return future->handle;
}

static void settle(actium_runtime *rt, struct future *future, const struct job *job) {
    if (job->complaint)
        ac_future_fail(rt, future, ACTIUM_UNKNOWN_HOST, NULL, "cannot %s: %s", job->what,
                       job->complaint);
    else if (job->error)
        ac_io_fail(rt, future, job->error, job->what);
    else if ((future->value = ac_envelope_pack(rt, 0, &job->result)))
        ac_future_settle(rt, future, ACTIUM_OK);
    else
        ac_future_settle(rt, future, ACTIUM_NO_MEMORY);
}

void ac_job_finish(actium_runtime *rt, struct job *job) {
    ac_runtime_of(rt)->jobs--;
    rt->io_waits--;
    struct future *future = ac_future_find(rt, job->future);
    if (future && ac_future_is_pending(future)) {
        settle(rt, future, job);
    } else if (job->result.tag < 0) {
        struct envelope *unwanted = ac_envelope_pack(rt, 0, &job->result);
        if (unwanted)
            ac_envelope_discard(rt, unwanted);
        rt->starved |= !unwanted;
    }
    ac_job_free(job);
}

struct user_job {
    struct job job;
    actium_work work;
    int64_t context;
};

static void do_users_work(struct job *job) {
    const struct user_job *user = CONTAINER_OF(job, struct user_job, job);
    job->result.value = user->work(user->context);
}

actium_future ac_run_blocking(actium_runtime *rt, actium_work work, int64_t context, int64_t tag) {
    struct user_job *user = ac_job_new(sizeof *user, 0, do_users_work);
    if (!user)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    user->job.result.tag = tag;
    user->work = work;
    user->context = context;
    return ac_job_start(rt, &user->job);
}
