/* A forked child gets errors from its parent's runtime, and cannot disturb it. */
#include "host.h"
#include "process.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static actium_actor actor;
static actium_future deferred;

static void call_the_parents_runtime(void *runtime) {
    EXPECT_EQUAL(actium_tell(runtime, actor, 0, 0), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_ask(runtime, actor, 0, 0, SECOND), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_result(runtime, deferred, ACTIUM_NEVER, NULL), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_shutdown(runtime, 0), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_interrupt(runtime), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_close(runtime), ACTIUM_FORKED);
    EXPECT_EQUAL(actium_destroy(runtime), ACTIUM_FORKED);
    EXPECT_TEXT(actium_explain(runtime, ACTIUM_FORKED), "fork");
}

static actium_runtime *open_with_actor(int kind) {
    actium_runtime *runtime = fixture_open(kind);
    actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    deferred = actium_deferred(runtime);
    return runtime;
}

TEST(ON_ALL, calls_in_a_child_are_errors_and_the_parent_goes_on) {
    actium_runtime *runtime = open_with_actor(kind);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_OK(process_in_child(call_the_parents_runtime, runtime));
    EXPECT_OK(actium_run_for(runtime, MILLISECOND));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE);
}

TEST(ON_ALL, a_child_does_not_wait_for_a_thread_that_it_does_not_have) {
    actium_runtime *runtime = open_with_actor(kind);
    EXPECT_OK(actium_serve_in_thread(runtime));
    EXPECT_OK(process_in_child(call_the_parents_runtime, runtime));
    EXPECT_OK(actium_close(runtime));
}

static int64_t give_back(int64_t context) {
    return context;
}

static void make_own_runtime(void *kind) {
    fixture_forget();
    actium_runtime *runtime = fixture_open(*(int *)kind);
    actium_actor own = SPAWN(runtime, echo, 0, .flags = 0);
    actium_future job = actium_run_blocking(runtime, give_back, 7, 0);
    actium_future answer = actium_ask(runtime, own, 0, 42, HOUR);
    EXPECT_HANDLE(actium_schedule_once(runtime, MILLISECOND, sink, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(result_of(runtime, job).message.value, 7);
    EXPECT_EQUAL(result_of(runtime, answer).message.value, 42);
    fixture_destroy();
}

TEST(ON_ALL, a_child_can_make_a_runtime_of_its_own) {
    actium_runtime *runtime = open_with_actor(kind);
    EXPECT_OK(run_for_result(runtime, actium_run_blocking(runtime, give_back, 0, 0)).detail);
    EXPECT_OK(process_in_child(make_own_runtime, &kind));
}

static void expect_no_credit(void *unused) {
    (void)unused;
    EXPECT_EQUAL(port->credit, 0);
}

TEST(ON_ALL, a_child_has_no_credit_to_post_with) {
    SPAWN(host_open((actium_runtime_options){.kind = kind}, sink), NULL, 0, .flags = NO_HOOKS);
    EXPECT(port->credit > 0);
    EXPECT_OK(process_in_child(expect_no_credit, NULL));
    EXPECT(port->credit > 0);
}

static pid_t child = -1;

CALLBACK(fork_once) {
    if (child == -1)
        child = fork();
    return probe(runtime, event);
}

TEST(ON_ALL, a_child_that_returns_from_its_handler_handles_no_more_mail) {
    actium_runtime *runtime = fixture_open(kind);
    actor = SPAWN(runtime, fork_once, 0, .flags = NO_HOOKS);
    for (int messages = 0; messages < 3; messages++)
        EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    int64_t status = actium_run(runtime);
    if (child == 0)
        _exit(status == ACTIUM_FORKED && seen.count == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
    EXPECT_OK(status);
    EXPECT_EQUAL(seen.count, 3);
    int child_status = -1;
    EXPECT_EQUAL(waitpid(child, &child_status, 0), child);
    EXPECT_OK(child_status);
}
