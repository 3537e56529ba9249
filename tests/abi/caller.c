/* Loads the shared library as a foreign caller does, and calls every function of the header with
 * each kind of bad argument: caller LIBRARY HEADER
 *
 * A new function is covered by itself. It needs a line here only where it is meant to be
 * lenient. */
#include "specimen.h"

#include <check.h>
#include <err.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* These list functions without their prefix, and parameters as function.parameter. */

static const char may_be_null[] =
    " create.options spawn.options forward.message stash.message"
    " unhandled.message fail.text resolve.value reject.text"
    " result.result wait.result explorer_create.options"
    " explorer_next.options explorer_end.failure explore.runtime_options ";
static const char may_be_zero[] = " children.actor child.parent own.actor ";
/* Mail to the dead is a dead letter, and ending what has ended is harmless. */
static const char may_be_stale[] =
    " tell.to tell_message.to try_tell.to send.to ask.to ask_message.to forward.to stop.actor"
    " stop_after_drain.actor is_alive.actor path.actor watch.target unwatch.target wake.self"
    " cancel.handle close_socket.socket deliver.socket ";
static const char give_no_status[] = " explain last_error last_errno port_of is_actor ";
static const char work_after_destroy[] = " hold unhold interrupt adopt ";
static const char leave_posts[] = " interrupt hold unhold adopt explain port_of ";

static const struct declaration *function;
static struct specimen specimen;

static bool is_listed(const char *list, int parameter) {
    char entry[3 * WORD_SIZE];
    snprintf(entry, sizeof entry, " %s%s%s ", function->function.name + strlen("actium_"),
             parameter < 0 ? "" : ".", parameter < 0 ? "" : function->parameters[parameter].name);
    return strstr(list, entry);
}

static bool takes_runtime(void) {
    return function->parameter_count > 0 &&
           strcmp(function->parameters[0].type, "actium_runtime*") == 0;
}

static int64_t call_well(void) {
    return specimen_call(&specimen, function, -1, 0);
}

static void expect_refusal(int parameter, int64_t argument, const char *what) {
    int64_t status = specimen_call(&specimen, function, parameter, argument);
    if (status >= 0 && !is_listed(give_no_status, -1))
        ck_abort_msg("%s gave %" PRId64 " for %s %s (%#" PRIx64 ")", function->function.name,
                     status, what, function->parameters[parameter].name, (uint64_t)argument);
}

static void expect_status(int64_t status, int64_t expected) {
    ck_assert_msg(status == expected || is_listed(give_no_status, -1),
                  "%s gave %" PRId64 ", not %" PRId64, function->function.name, status, expected);
}

static void visit_with(int index, void (*visitor)(struct specimen *)) {
    function = &declarations[index];
    specimen_open(&specimen, 0);
    specimen_visit(&specimen, visitor);
}

/* So that the other tests' calls are refused for their one bad argument, and for no other. */
static void pass_valid_arguments(struct specimen *visited) {
    (void)visited;
    int64_t status = takes_runtime() ? call_well() : 0;
    ck_assert_msg(status != ACTIUM_INVALID_ARGUMENT && status != ACTIUM_INVALID_HANDLE,
                  "%s refused valid arguments: %s", function->function.name,
                  (const char *)(intptr_t)CALL(explain, specimen.runtime, status));
}

START_TEST(valid_arguments_are_taken) {
    visit_with(_i, pass_valid_arguments);
}
END_TEST

static void pass_null_pointers(struct specimen *visited) {
    (void)visited;
    for (int at = 0; at < function->parameter_count; at++)
        if (variable_is_pointer(&function->parameters[at]) && !is_listed(may_be_null, at))
            expect_refusal(at, 0, "a null");
}

START_TEST(a_null_pointer_gives_an_error) {
    visit_with(_i, pass_null_pointers);
    specimen_check_untouched(&specimen);
    specimen_destroy(&specimen);
}
END_TEST

static void pass_made_up_handles(int parameter, int64_t valid) {
    const int64_t numbers[] = {1, 12345, -1, INT32_MIN, INT64_MIN, INT64_MAX, -valid, ~valid};
    for (size_t at = 0; at < sizeof numbers / sizeof *numbers; at++)
        expect_refusal(parameter, numbers[at], "a made-up");
    for (int bit = 10; bit < 56; bit++)
        expect_refusal(parameter, valid + (INT64_C(2) << bit), "a made-up");
    if (!is_listed(may_be_zero, parameter))
        expect_refusal(parameter, 0, "a zero");
}

static void pass_bad_handles(struct specimen *visited) {
    struct specimen foreign;
    specimen_open(&foreign, 0);
    for (int at = 0; at < function->parameter_count; at++) {
        unsigned kinds = specimen_kinds_of(&function->parameters[at]);
        for (int kind = 0; kinds && kind < KINDS; kind++) {
            expect_refusal(at, foreign.handles[kind], "a foreign");
            if (!(kinds & 1U << kind)) {
                expect_refusal(at, visited->handles[kind], "the wrong kind of");
                continue;
            }
            pass_made_up_handles(at, visited->handles[kind]);
            if (is_listed(may_be_stale, at))
                specimen_call(visited, function, at, visited->stale[kind]);
            else
                expect_refusal(at, visited->stale[kind], "a stale");
        }
    }
    specimen_check_untouched(&foreign);
    specimen_destroy(&foreign);
}

START_TEST(a_stale_foreign_wrong_or_made_up_handle_gives_an_error) {
    visit_with(_i, pass_bad_handles);
    specimen_check_untouched(&specimen);
    specimen_destroy(&specimen);
}
END_TEST

static void *call_from_thread(void *status) {
    *(int64_t *)status = call_well();
    return NULL;
}

START_TEST(another_thread_gets_an_error_unless_the_header_allows_it) {
    function = &declarations[_i];
    specimen_open(&specimen, 0);
    pthread_t thread;
    int64_t status = 0;
    ck_assert_int_eq(pthread_create(&thread, NULL, call_from_thread, &status), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    if (!function->is_for_any_thread)
        expect_status(status, ACTIUM_WRONG_THREAD);
}
END_TEST

START_TEST(a_forked_child_gets_an_error) {
    function = &declarations[_i];
    specimen_open(&specimen, 0);
    pid_t child = fork();
    if (child == 0)
        _exit((int)-call_well() & 0xff);
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    expect_status(-WEXITSTATUS(status), ACTIUM_FORKED);
}
END_TEST

START_TEST(a_destroyed_runtime_that_is_held_gives_an_error) {
    function = &declarations[_i];
    specimen_open(&specimen, 0);
    ck_assert_int_eq(CALL(hold, specimen.runtime), ACTIUM_OK);
    specimen_destroy(&specimen);
    int64_t status = call_well();
    if (!is_listed(work_after_destroy, -1))
        expect_status(status, ACTIUM_CLOSED);
}
END_TEST

static void post_and_call(struct specimen *visited) {
    actium_port *port = (actium_port *)(intptr_t)CALL(port_of, visited->runtime);
    port->posts[1] = visited->handles[TIMER];
    port->posts[0] = ACTIUM_POST_CANCEL;
    call_well();
    ck_assert_msg((port->posts[0] != 0) == is_listed(leave_posts, -1),
                  "%s does not treat posts as the header says", function->function.name);
}

START_TEST(every_call_carries_out_the_posts) {
    function = &declarations[_i];
    specimen_open(&specimen, ACTIUM_WITH_PORT);
    specimen_visit(&specimen, post_and_call);
}
END_TEST

static TCase *case_of(int index) {
    function = &declarations[index];
    TCase *tcase = tcase_create(function->function.name);
    tcase_set_timeout(tcase, 60);
    tcase_add_loop_test(tcase, valid_arguments_are_taken, index, index + 1);
    tcase_add_loop_test(tcase, a_null_pointer_gives_an_error, index, index + 1);
    if (!takes_runtime())
        return tcase;
    const TTest *tests[] = {
        a_stale_foreign_wrong_or_made_up_handle_gives_an_error,
        another_thread_gets_an_error_unless_the_header_allows_it,
        a_forked_child_gets_an_error,
        a_destroyed_runtime_that_is_held_gives_an_error,
        every_call_carries_out_the_posts,
    };
    for (size_t at = 0; at < sizeof tests / sizeof *tests; at++)
        tcase_add_loop_test(tcase, tests[at], index, index + 1);
    return tcase;
}

int main(int count, char **arguments) {
    if (count != 3)
        errx(EXIT_FAILURE, "usage: %s LIBRARY HEADER", arguments[0]);
    declarations_load(arguments[1], arguments[2]);
    /* Some functions write a file. */
    char folder[] = "/tmp/actium-abi-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        err(EXIT_FAILURE, "%s", folder);
    Suite *suite = suite_create("abi");
    for (int index = 0; index < declaration_count; index++)
        suite_add_tcase(suite, case_of(index));
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    specimen_remove_file();
    return rmdir(folder) == 0 && passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
