/* Reading and writing files. */
#include "fixture.h"
#include "process.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static actium_runtime *open_in_folder(int kind) {
    process_enter_new_folder();
    return fixture_open(kind);
}

static void write_text(actium_runtime *runtime, const char *text, int32_t append) {
    actium_future written = actium_write_file(runtime, "file", text, (int64_t)strlen(text), append);
    EXPECT_OK(run_for_result(runtime, written).detail);
}

static void expect_text(actium_runtime *runtime, int64_t offset, int64_t most, const char *text) {
    actium_event result = run_for_result(runtime, actium_read_file(runtime, "file", offset, most));
    EXPECT_OK(result.detail);
    EXPECT_EQUAL(result.message.size, (int64_t)strlen(text));
    EXPECT(!*text || memcmp(result.message.data, text, strlen(text)) == 0);
}

TEST(ON_ALL, a_write_creates_replaces_or_appends) {
    actium_runtime *runtime = open_in_folder(kind);
    write_text(runtime, "a long first text", 1);
    write_text(runtime, "short", 0);
    write_text(runtime, " and more", 1);
    expect_text(runtime, 0, -1, "short and more");
    write_text(runtime, "", 0);
    expect_text(runtime, 0, -1, "");
}

TEST(ON_ALL, a_read_takes_a_part_or_what_there_is_of_it) {
    actium_runtime *runtime = open_in_folder(kind);
    write_text(runtime, "0123456789", 0);
    expect_text(runtime, 2, 3, "234");
    expect_text(runtime, 8, ACTIUM_MAX_BYTES, "89");
    expect_text(runtime, 7, -1, "789");
    expect_text(runtime, 0, 0, "");
    expect_text(runtime, 99, -1, "");
    EXPECT_EQUAL(actium_read_file(runtime, "file", -1, 1), ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_read_file(runtime, "file", 0, -2), ACTIUM_INVALID_ARGUMENT);
}

TEST(ON_ALL, a_file_that_says_it_is_empty_is_read_all_the_same) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future read = actium_read_file(runtime, "/proc/self/status", 0, -1);
    EXPECT(run_for_result(runtime, read).message.size > 100);
}

TEST(ON_ALL, the_bytes_and_the_path_are_copied_and_a_close_waits_for_the_write) {
    actium_runtime *runtime = open_in_folder(kind);
    char path[] = "file";
    char text[] = "kept";
    EXPECT_OK(actium_release(runtime, actium_write_file(runtime, path, text, 4, 0)));
    path[0] = text[0] = 'x';
    EXPECT_OK(actium_close(runtime));
    fixture_destroy();
    expect_text(fixture_open(kind), 0, -1, "kept");
}

TEST(ON_ALL, an_error_has_its_errno_and_names_the_file) {
    actium_runtime *runtime = open_in_folder(kind);
    const struct {
        actium_future future;
        int error;
        const char *path;
    } cases[] = {
        {actium_read_file(runtime, "missing", 0, -1), ENOENT, "missing"},
        {actium_read_file(runtime, "./.", 0, -1), EISDIR, "./."},
        {actium_write_file(runtime, "no/folder", "x", 1, 0), ENOENT, "no/folder"},
    };
    for (int64_t at = 0; at < COUNT_OF(cases); at++) {
        actium_event result = run_for_result(runtime, cases[at].future);
        EXPECT_EQUAL(result.detail, ACTIUM_SYSTEM_ERROR);
        EXPECT_EQUAL(result.message.value, cases[at].error);
        EXPECT_TEXT(result.text, cases[at].path);
    }
}

TEST(ON_ALL, a_file_too_large_for_a_message_is_an_error) {
    actium_runtime *runtime = open_in_folder(kind);
    write_text(runtime, "", 0);
    EXPECT_OK(truncate("file", (off_t)ACTIUM_MAX_BYTES + 1));
    actium_future read = actium_read_file(runtime, "file", 0, -1);
    EXPECT_EQUAL(run_for_result(runtime, read).message.value, EFBIG);
}

TEST(ON_ALL, an_error_is_logged_only_if_nobody_reads_it) {
    actium_runtime *runtime = open_in_folder(kind);
    actium_future read = actium_write_file(runtime, "absent/read", "x", 1, 0);
    EXPECT_EQUAL(run_for_result(runtime, read).detail, ACTIUM_SYSTEM_ERROR);
    EXPECT_OK(actium_release(runtime, read));
    EXPECT_OK(actium_release(runtime, actium_write_file(runtime, "absent/forgotten", "x", 1, 0)));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(logs.count, 1);
    EXPECT(record_search(&logs, "cannot write absent/forgotten"));
}
