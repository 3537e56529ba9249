/* Blocking work, on the reactor's pool or inside the call. */
#include "fixture.h"
#include "process.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

static atomic_int runs;
static sem_t began, gate;

static actium_runtime *open_with_gate(int kind) {
    EXPECT(sem_init(&began, 0, 0) == 0 && sem_init(&gate, 0, 0) == 0);
    return fixture_open(kind);
}

static int64_t give_back(int64_t context) {
    runs++;
    return context;
}

static int64_t wait_at_gate(int64_t context) {
    EXPECT(sem_post(&began) == 0 && sem_wait(&gate) == 0);
    return give_back(context);
}

static int64_t name_thread(int64_t unused) {
    (void)unused;
    return (int64_t)pthread_self();
}

TEST(ON_ALL, each_piece_of_work_runs_once_and_a_run_waits_for_it) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future jobs[500];
    for (int at = 0; at < 500; at++)
        jobs[at] = actium_run_blocking(runtime, give_back, at, 7);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(runs, 500);
    for (int at = 0; at < 500; at++) {
        actium_message result = result_of(runtime, jobs[at]).message;
        EXPECT(result.tag == 7 && result.value == at);
    }
}

TEST(ON_ALL, only_the_reactor_uses_another_thread) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future job = actium_run_blocking(runtime, name_thread, 0, 0);
    EXPECT_EQUAL(has_settled(runtime, job), kind != ACTIUM_RUNTIME_REACTOR);
    EXPECT_EQUAL(run_for_result(runtime, job).message.value != name_thread(0),
                 kind == ACTIUM_RUNTIME_REACTOR);
}

TEST(ON_REACTOR, actors_go_on_while_work_blocks_and_the_wait_uses_no_cpu) {
    actium_runtime *runtime = open_with_gate(kind);
    actium_future jobs[] = {actium_run_blocking(runtime, wait_at_gate, 0, 0),
                            actium_run_blocking(runtime, wait_at_gate, 0, 0)};
    EXPECT(sem_wait(&began) == 0 && sem_wait(&began) == 0);
    actium_future answer = actium_ask(runtime, SPAWN(runtime, echo, 0, .flags = 0), 0, 0, HOUR);
    EXPECT_OK(run_for_result(runtime, answer).detail);
    process_expect_rest(runtime);
    EXPECT(sem_post(&gate) == 0 && sem_post(&gate) == 0);
    for (int at = 0; at < 2; at++)
        EXPECT_OK(run_for_result(runtime, jobs[at]).detail);
    process_expect_rest(runtime);
}

TEST(ON_ALL, cancelling_does_not_stop_the_work_and_its_object_is_given_back) {
    actium_runtime *runtime = fixture_open(kind);
    for (int at = 0; at < 100; at++) {
        actium_future job = actium_run_blocking(runtime, give_back, ledger_issue(), ACTIUM_OBJECT);
        if (at % 2)
            EXPECT(actium_cancel(runtime, job) >= 0);
        EXPECT_OK(actium_release(runtime, job));
    }
    EXPECT_OK(actium_close(runtime));
    EXPECT_EQUAL(runs, 100);
    EXPECT_EQUAL(ledger_count_out(), 0);
}

CALLBACK(spin_until_settled) {
    return has_settled(runtime, event->context) ? ACTIUM_DONE
                                                : actium_tell(runtime, event->self, 0, 0);
}

TEST(ON_REACTOR, endless_mail_does_not_starve_a_result) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future job = actium_run_blocking(runtime, give_back, 0, 0);
    EXPECT_OK(
        actium_tell(runtime, SPAWN(runtime, spin_until_settled, job, .flags = NO_HOOKS), 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(runs, 1);
}

TEST(ON_REACTOR, work_that_outlasts_a_shutdown_is_abandoned_with_a_log_line) {
    actium_runtime *runtime = open_with_gate(kind);
    actium_future job = actium_run_blocking(runtime, wait_at_gate, 0, 0);
    EXPECT_OK(actium_shutdown(runtime, 5 * MILLISECOND));
    EXPECT_OK(actium_run(runtime));
    EXPECT(result_of(runtime, job).detail < 0);
    EXPECT(record_search(&logs, "abandoned"));
    fixture_destroy();
    EXPECT_OK(sem_post(&gate));
    runtime = fixture_open(kind);
    RUN_UNTIL(runtime, runs == 1);
}

static int64_t blocks_signal(int64_t number) {
    sigset_t mask;
    EXPECT_OK(pthread_sigmask(SIG_BLOCK, NULL, &mask));
    return sigismember(&mask, (int)number);
}

TEST(ON_REACTOR, the_pools_threads_take_no_signals) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future job = actium_run_blocking(runtime, blocks_signal, SIGINT, 0);
    EXPECT_EQUAL(run_for_result(runtime, job).message.value, 1);
    EXPECT_EQUAL(blocks_signal(SIGINT), 0);
}

static actium_runtime *waiting;

static void *resolve_deferred(void *deferred) {
    EXPECT_OK(actium_resolve(waiting, *(actium_future *)deferred, NULL));
    return NULL;
}

CALLBACK(interrupt) {
    return actium_interrupt(runtime);
}

TEST(ON_ALL, a_host_deferred_keeps_a_run_going_and_holds_virtual_time) {
    waiting = fixture_open(kind);
    actium_future deferred = actium_host_deferred(waiting);
    EXPECT_OK(actium_on_settled(waiting, deferred, interrupt, 0));
    EXPECT_HANDLE(actium_schedule_once(waiting, HOUR, probe, 0));
    pthread_t thread;
    EXPECT_OK(pthread_create(&thread, NULL, resolve_deferred, &deferred));
    EXPECT_EQUAL(actium_run(waiting), ACTIUM_INTERRUPTED);
    EXPECT_OK(pthread_join(thread, NULL));
    EXPECT_EQUAL(seen.count, 0);
}

TEST(ON_ALL, a_host_deferred_that_is_cancelled_or_released_holds_nothing) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_cancel(runtime, actium_host_deferred(runtime)), 1);
    EXPECT_OK(actium_release(runtime, actium_host_deferred(runtime)));
    EXPECT_OK(actium_run(runtime));
}
