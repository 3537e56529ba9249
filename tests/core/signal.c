/* Process signals. Each test signals only its own process. */
#include "host.h"
#include "process.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static volatile sig_atomic_t caught;
static actium_runtime *signalled;

static void count_signal(int number) {
    (void)number;
    caught++;
}

static void handle(int number, void (*handler)(int)) {
    EXPECT_OK(sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL));
}

static bool is_handled_by(int number, void (*handler)(int)) {
    struct sigaction action;
    EXPECT_OK(sigaction(number, NULL, &action));
    return action.sa_handler == handler;
}

static void ring_every(int64_t period) {
    struct timeval time = {.tv_usec = (suseconds_t)(period / 1000)};
    EXPECT_OK(setitimer(ITIMER_REAL, &(struct itimerval){time, time}, NULL));
}

CALLBACK(raise_signal) {
    EXPECT_OK(raise((int)event->context));
    return ACTIUM_DONE;
}

static void expect_graceful_end(int kind, int number) {
    handle(number, count_signal);
    actium_runtime *runtime = fixture_open(kind);
    SPAWN(runtime, probe, 0, .flags = ACTIUM_SKIP_FIRST_START);
    EXPECT_HANDLE(actium_schedule_once(runtime, MILLISECOND, raise_signal, number));
    EXPECT_OK(actium_serve(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_STOP, ACTIUM_EVENT_FREE);
    EXPECT_EQUAL(caught, 0);
    EXPECT(is_handled_by(number, count_signal));
}

TEST(ON_ALL, sigint_ends_serve_and_the_earlier_handler_is_put_back) {
    expect_graceful_end(kind, SIGINT);
}

TEST(ON_ALL, sigterm_ends_serve_and_the_earlier_handler_is_put_back) {
    expect_graceful_end(kind, SIGTERM);
}

static void raise_sigterm(int number) {
    (void)number;
    raise(SIGTERM);
}

CALLBACK(start_ringing) {
    struct itimerval once = {.it_value = {.tv_usec = 5000}};
    return setitimer(ITIMER_REAL, &once, NULL);
}

TEST(ON_ALL, a_signal_wakes_a_serve_that_is_asleep) {
    actium_runtime *runtime = fixture_open(kind);
    handle(SIGALRM, raise_sigterm);
    EXPECT_OK(actium_defer(runtime, start_ringing, 0));
    EXPECT_OK(actium_serve(runtime));
}

CALLBACK(serve_another) {
    actium_runtime *inner = NULL;
    EXPECT_OK(actium_create(NULL, &inner));
    EXPECT_OK(actium_shutdown(inner, 0));
    EXPECT_OK(actium_serve(inner));
    EXPECT_OK(actium_destroy(inner));
    return raise_signal(runtime, event);
}

TEST(ON_ALL, a_serve_still_gets_its_signal_after_another_runtime_has_served) {
    actium_runtime *runtime = fixture_open(kind);
    handle(SIGTERM, count_signal);
    EXPECT_OK(actium_defer(runtime, serve_another, SIGTERM));
    EXPECT_OK(actium_serve(runtime));
    EXPECT_EQUAL(caught, 0);
    EXPECT(is_handled_by(SIGTERM, count_signal));
}

CALLBACK(expect_default_handlers) {
    EXPECT(is_handled_by(SIGINT, SIG_DFL) && is_handled_by(SIGTERM, SIG_DFL));
    EXPECT(is_handled_by(SIGPIPE, SIG_DFL));
    return probe(runtime, event);
}

TEST(ON_ALL, run_and_serve_in_thread_install_no_handler) {
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    handle(SIGPIPE, SIG_DFL);
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_defer(runtime, expect_default_handlers, 0));
    EXPECT_OK(actium_run(runtime));
    actium_future task = actium_spawn_task(runtime, expect_default_handlers, 0, 0);
    EXPECT_OK(actium_serve_in_thread(runtime));
    EXPECT_OK(actium_result(runtime, task, ACTIUM_NEVER, NULL));
    EXPECT_OK(actium_close(runtime));
    EXPECT_EQUAL(seen.count, 2);
}

TEST(ON_REAL_CLOCKS, other_signals_neither_end_a_run_nor_fire_a_timer_early) {
    actium_runtime *runtime = fixture_open(kind);
    handle(SIGALRM, count_signal);
    ring_every(MILLISECOND);
    int64_t began = process_monotonic_time();
    EXPECT_HANDLE(actium_schedule_once(runtime, 20 * MILLISECOND, probe, 0));
    EXPECT_OK(actium_run(runtime));
    ring_every(0);
    EXPECT(process_monotonic_time() - began >= 20 * MILLISECOND);
    EXPECT_SEEN(ACTIUM_EVENT_TIMER);
    EXPECT(caught > 0);
}

static void interrupt(int number) {
    (void)number;
    actium_interrupt(signalled); // NOLINT(bugprone-signal-handler): the header says it is safe
}

TEST(ON_REAL_CLOCKS, a_signal_handler_can_interrupt_a_run) {
    signalled = fixture_open(kind);
    handle(SIGALRM, interrupt);
    actium_timer timer = actium_schedule_once(signalled, HOUR, sink, 0);
    EXPECT_OK(actium_defer(signalled, start_ringing, 0));
    EXPECT_EQUAL(actium_run(signalled), ACTIUM_INTERRUPTED);
    EXPECT_EQUAL(actium_cancel(signalled, timer), 1);
    EXPECT_OK(actium_run(signalled));
}

static actium_runtime *open_until_idle(int kind) {
    actium_runtime *runtime = host_open((actium_runtime_options){.kind = kind}, sink);
    EXPECT_HANDLE(actium_schedule_once(runtime, HOUR, NULL, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_CONTINUE);
    return runtime;
}

static void expect_idle_again(actium_runtime *runtime) {
    EXPECT_EQUAL(actium_continue(runtime), ACTIUM_CONTINUE);
    EXPECT_EQUAL(port->event.type, ACTIUM_EVENT_IDLE);
    port->outcome = ACTIUM_ABORTED;
    EXPECT_EQUAL(actium_continue(runtime), ACTIUM_INTERRUPTED);
}

TEST(ON_REAL_CLOCKS, a_signal_brings_a_port_back_to_its_host) {
    actium_runtime *runtime = open_until_idle(kind);
    handle(SIGALRM, count_signal);
    ring_every(2 * MILLISECOND);
    expect_idle_again(runtime);
    ring_every(0);
}

TEST(ON_REAL_CLOCKS, a_byte_on_the_wake_descriptor_brings_a_port_back_to_its_host) {
    actium_runtime *runtime = open_until_idle(kind);
    EXPECT_EQUAL(write(actium_wake_descriptor(runtime), "x", 1), 1);
    expect_idle_again(runtime);
}

TEST(ON_ALL, a_signal_settles_every_future_that_waits_for_it_and_no_other) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future waits[] = {actium_signal(runtime, SIGUSR1), actium_signal(runtime, SIGUSR1)};
    actium_future other = actium_signal(runtime, SIGUSR2);
    EXPECT_OK(raise(SIGUSR1));
    for (int at = 0; at < 2; at++)
        EXPECT_OK(run_for_result(runtime, waits[at]).detail);
    EXPECT(!has_settled(runtime, other));
    EXPECT_EQUAL(actium_cancel(runtime, other), 1);
    EXPECT_OK(actium_run(runtime));
}

TEST(ON_ALL, a_signal_is_remembered_once_while_nobody_waits_and_caught_until_the_close) {
    handle(SIGUSR1, count_signal);
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_release(runtime, actium_signal(runtime, SIGUSR1)));
    EXPECT_OK(raise(SIGUSR1));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(run_for_result(runtime, actium_signal(runtime, SIGUSR1)).detail);
    actium_future next = actium_signal(runtime, SIGUSR1);
    EXPECT_OK(actium_run_for(runtime, MILLISECOND));
    EXPECT_EQUAL(actium_cancel(runtime, next), 1);
    EXPECT_OK(actium_close(runtime));
    EXPECT_EQUAL(caught, 0);
    EXPECT(is_handled_by(SIGUSR1, count_signal));
}

TEST(ON_ALL, a_run_sleeps_until_the_signal_that_is_awaited) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future alarm = actium_signal(runtime, SIGALRM);
    EXPECT_OK(actium_defer(runtime, start_ringing, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(result_of(runtime, alarm).detail);
}

TEST(ON_STEP, a_signal_that_cannot_be_caught_is_refused) {
    actium_runtime *runtime = fixture_open(kind);
    const int32_t numbers[] = {0, -1, 65, SIGKILL, SIGSTOP, SIGSEGV};
    for (int64_t at = 0; at < COUNT_OF(numbers); at++)
        EXPECT_EQUAL(actium_signal(runtime, numbers[at]), ACTIUM_INVALID_ARGUMENT);
}

TEST(ON_REAL_CLOCKS, a_signal_ends_the_block_for_a_result) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    EXPECT_OK(actium_disown(runtime));
    handle(SIGALRM, count_signal);
    ring_every(2 * MILLISECOND);
    EXPECT_EQUAL(actium_result(runtime, deferred, ACTIUM_NEVER, NULL), ACTIUM_INTERRUPTED);
    ring_every(0);
    EXPECT_OK(actium_adopt(runtime));
}

CALLBACK(interrupt_twice) {
    EXPECT_OK(raise(SIGINT));
    EXPECT_EQUAL(caught, 0);
    EXPECT_OK(raise(SIGINT));
    EXPECT_EQUAL(caught, 1);
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_second_sigint_goes_to_the_earlier_handler_even_while_a_callback_is_stuck) {
    handle(SIGINT, count_signal);
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_HANDLE(actium_schedule_once(runtime, 0, interrupt_twice, 0));
    EXPECT_OK(actium_serve(runtime));
    EXPECT_EQUAL(caught, 1);
    EXPECT(is_handled_by(SIGINT, count_signal));
}
