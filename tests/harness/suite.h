/* A test program is a file of TESTs. Each runs in a process of its own, once for each kind of
 * runtime that it names, and must leave every object given back exactly once. */
#ifndef SUITE_H
#define SUITE_H

#include <actium.h>
#include <check.h>
#include <stdbool.h>
#include <stddef.h>

enum runtime_set {
    ON_FIBER = 1 << ACTIUM_RUNTIME_FIBER,
    ON_STEP = 1 << ACTIUM_RUNTIME_STEP,
    ON_REACTOR = 1 << ACTIUM_RUNTIME_REACTOR,
    ON_REAL_CLOCKS = ON_FIBER | ON_REACTOR,
    ON_ALL = ON_STEP | ON_REAL_CLOCKS
};

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define HOUR (3600 * SECOND)

#define COUNT_OF(array) ((int64_t)(sizeof(array) / sizeof *(array)))

#define TEST(runtimes, name)                                                                       \
    static void name(int kind);                                                                    \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        suite_add(&test, runtimes);                                                                \
    }                                                                                              \
    static void name(int kind __attribute__((unused)))

#define CALLBACK(name)                                                                             \
    static int32_t name(actium_runtime *runtime __attribute__((unused)),                           \
                        const actium_event *event __attribute__((unused)))

/* Check writes to a file for each assertion that passes, which is too slow for a million of them.
 * These cost nothing until they fail, and work on any thread. */
#define EXPECT(condition) ((condition) ? (void)0 : suite_fail(__FILE__, __LINE__, #condition))
#define EXPECT_EQUAL(actual, expected) suite_compare(__FILE__, __LINE__, #actual, actual, expected)
#define EXPECT_OK(status) EXPECT_EQUAL(status, ACTIUM_OK)
#define EXPECT_TEXT(text, part) suite_search(__FILE__, __LINE__, text, part)
/* Gives the handle. */
#define EXPECT_HANDLE(handle) suite_check_handle(__FILE__, __LINE__, #handle, handle)

void suite_add(const TTest *test, enum runtime_set runtimes);
_Noreturn void suite_fail(const char *file, int line, const char *what);
void suite_compare(const char *file, int line, const char *what, int64_t actual, int64_t expected);
void suite_search(const char *file, int line, const char *text, const char *part);
int64_t suite_check_handle(const char *file, int line, const char *what, int64_t handle);

/* `full` with ACTIUM_FULL=1 in the environment, and otherwise `small`. */
int64_t suite_size(int64_t small, int64_t full);

#endif
