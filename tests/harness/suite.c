#include "suite.h"

#include "fixture.h"
#include "ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 128, SECONDS_FOR_A_TEST = 60, SECONDS_AT_FULL_SIZE = 600 };

static struct {
    const TTest *test;
    enum runtime_set runtimes;
} tests[MAX_TESTS];
static int test_count;

void suite_add(const TTest *test, enum runtime_set runtimes) {
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count].test = test;
    tests[test_count++].runtimes = WITH_REACTOR ? runtimes : runtimes & ~ON_REACTOR;
}

_Noreturn void suite_fail(const char *file, int line, const char *what) {
    ck_abort_msg("%s:%d: %s", file, line, what);
}

static const char *name_if_status(int64_t number) {
    return number < 0 ? actium_status_name(number) : "";
}

void suite_compare(const char *file, int line, const char *what, int64_t actual, int64_t expected) {
    if (actual != expected)
        ck_abort_msg("%s:%d: %s is %" PRId64 " %s, not %" PRId64 " %s", file, line, what, actual,
                     name_if_status(actual), expected, name_if_status(expected));
}

void suite_search(const char *file, int line, const char *text, const char *part) {
    if (!text || !strstr(text, part))
        ck_abort_msg("%s:%d: \"%s\" is not in \"%.2000s\"", file, line, part, text ? text : "NULL");
}

int64_t suite_check_handle(const char *file, int line, const char *what, int64_t handle) {
    if (handle <= 0)
        ck_abort_msg("%s:%d: %s is %" PRId64 " %s", file, line, what, handle,
                     name_if_status(handle));
    return handle;
}

int64_t suite_size(int64_t small, int64_t full) {
    const char *setting = getenv("ACTIUM_FULL");
    return setting && strcmp(setting, "1") == 0 ? full : small;
}

static void tear_down(void) {
    fixture_destroy();
    ledger_close();
}

static TCase *case_of(int index) {
    TCase *tcase = tcase_create(tests[index].test->name);
    tcase_add_checked_fixture(tcase, NULL, tear_down);
    tcase_set_timeout(tcase, (double)suite_size(SECONDS_FOR_A_TEST, SECONDS_AT_FULL_SIZE));
    for (int kind = ACTIUM_RUNTIME_FIBER; kind <= ACTIUM_RUNTIME_REACTOR; kind++)
        if (tests[index].runtimes & (1 << kind))
            tcase_add_loop_test(tcase, tests[index].test, kind, kind + 1);
    return tcase;
}

/* CK_RUN_CASE picks one test by its name. In a report, the number after the name is the kind of
 * runtime. */
int main(int count, char **arguments) {
    Suite *suite = suite_create(count > 0 ? arguments[0] : "");
    for (int index = 0; index < test_count; index++)
        suite_add_tcase(suite, case_of(index));
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
