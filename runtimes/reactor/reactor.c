/* libuv's loop is nested in the runtime's poller rather than the other way round. Its own polling
 * aborts when a user closes a descriptor that is being waited for, makes users' descriptors
 * non-blocking, and needs a system call each time a lagging actor pauses a socket. */
#include "runtimes/reactor/reactor.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/io/job.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <uv.h>

struct thread_pool {
    uv_loop_t loop;
    struct watcher watcher;
    /* NULL once it has closed. */
    struct runtime *runtime;
};

int32_t ac_reactor_init(struct runtime *runtime) {
    runtime->system.policy.mailbox_capacity = 1000;
    runtime->system.policy.max_coroutines = 100000;
    return ACTIUM_OK;
}

static void work(uv_work_t *request) {
    struct job *job = request->data;
    job->work(job);
}

static void finish(uv_work_t *request, int status) {
    (void)status;
    struct runtime *runtime = CONTAINER_OF(request->loop, struct thread_pool, loop)->runtime;
    if (runtime)
        ac_job_finish(&runtime->system, request->data);
    else
        ac_job_free(request->data);
    free(request);
}

static void collect(struct poller *poller, struct watcher *watcher, unsigned readiness) {
    (void)poller;
    (void)readiness;
    uv_run(&CONTAINER_OF(watcher, struct thread_pool, watcher)->loop, UV_RUN_NOWAIT);
}

static void *run_out(void *argument) {
    struct thread_pool *pool = argument;
    uv_run(&pool->loop, UV_RUN_DEFAULT);
    uv_loop_close(&pool->loop);
    free(pool);
    return NULL;
}

static int open_pool(struct runtime *runtime) {
    struct thread_pool *pool = calloc(1, sizeof *pool);
    int error = pool ? -uv_loop_init(&pool->loop) : ENOMEM;
    if (error) {
        free(pool);
        return error;
    }
    pool->runtime = runtime;
    pool->watcher = (struct watcher){.descriptor = uv_backend_fd(&pool->loop), .ready = collect};
    error = ac_poller_watch(&runtime->poller, &pool->watcher, READABLE);
    if (error)
        run_out(pool);
    else
        runtime->pool = pool;
    return error;
}

static void idle(uv_idle_t *handle) {
    uv_close((uv_handle_t *)handle, NULL);
}

/* libuv registers its own wake-up only in the loop's first round, and holds none for a loop with
 * nothing to do. */
static void prime(struct thread_pool *pool) {
    uv_idle_t handle;
    uv_idle_init(&pool->loop, &handle);
    uv_idle_start(&handle, idle);
    uv_run(&pool->loop, UV_RUN_DEFAULT);
}

/* Threads inherit the mask. Hosts expect their signal handlers to run on threads of their own. */
static sigset_t block_signals(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    return before;
}

int ac_reactor_submit(struct runtime *runtime, struct job *job) {
    bool is_first = !runtime->pool;
    uv_work_t *request = malloc(sizeof *request);
    int error = !request ? ENOMEM : is_first ? open_pool(runtime) : 0;
    if (error) {
        free(request);
        return error;
    }
    request->data = job;
    if (!is_first)
        return -uv_queue_work(&runtime->pool->loop, request, work, finish);
    prime(runtime->pool);
    sigset_t mask = block_signals();
    error = -uv_queue_work(&runtime->pool->loop, request, work, finish);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return error;
}

void ac_reactor_close(struct runtime *runtime) {
    struct thread_pool *pool = runtime->pool;
    if (!pool)
        return;
    ac_poller_watch(&runtime->poller, &pool->watcher, 0);
    pool->runtime = NULL;
    runtime->pool = NULL;
    if (runtime->jobs)
        ac_log(&runtime->system, ACTIUM_LEVEL_WARNING, NULL,
               "blocking work was abandoned at the shutdown's deadline");
    pthread_t thread;
    sigset_t mask = block_signals();
    bool has_thread = runtime->jobs && pthread_create(&thread, NULL, run_out, pool) == 0;
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (has_thread)
        pthread_detach(thread);
    else
        run_out(pool);
}

#endif
