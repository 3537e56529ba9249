/* Waiting until a descriptor is readable or writable. */
#include "fixture.h"
#include "process.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static int near_end, far_end;

static actium_runtime *open_with_sockets(int kind) {
    int ends[2];
    EXPECT_OK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends));
    near_end = ends[0];
    far_end = ends[1];
    return fixture_open(kind);
}

CALLBACK(read_byte) {
    char byte = 0;
    EXPECT_OK(actium_wait(runtime, actium_readable(runtime, (int32_t)event->context), NULL));
    int64_t size = read((int)event->context, &byte, 1);
    return probe(runtime, &(actium_event){.type = ACTIUM_EVENT_RESUME, .detail = size});
}

CALLBACK(write_byte) {
    EXPECT_EQUAL(write((int)event->context, "x", 1), 1);
    return ACTIUM_DONE;
}

CALLBACK(close_descriptor) {
    return close((int)event->context);
}

static void read_after(actium_runtime *runtime, actium_callback action, int64_t expected_size) {
    EXPECT_HANDLE(actium_spawn_task(runtime, read_byte, near_end, ACTIUM_WITH_STACK));
    EXPECT_HANDLE(actium_schedule_once(runtime, 2 * MILLISECOND, action, far_end));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(record_at(&seen, seen.count - 1)->detail, expected_size);
}

TEST(ON_REAL_CLOCKS, a_task_goes_on_when_its_descriptor_is_readable) {
    read_after(open_with_sockets(kind), write_byte, 1);
}

TEST(ON_REAL_CLOCKS, a_hang_up_ends_the_wait) {
    read_after(open_with_sockets(kind), close_descriptor, 0);
}

TEST(ON_REAL_CLOCKS, a_descriptor_above_1024_can_be_awaited) {
    process_limit_descriptors(INT64_MAX);
    actium_runtime *runtime = open_with_sockets(kind);
    near_end = (int)EXPECT_HANDLE(fcntl(near_end, F_DUPFD, 3000));
    read_after(runtime, write_byte, 1);
}

TEST(ON_REAL_CLOCKS, a_number_can_be_awaited_again_once_it_means_another_socket) {
    actium_runtime *runtime = open_with_sockets(kind);
    for (int round = 0; round < 3; round++) {
        read_after(runtime, write_byte, 1);
        int ends[2];
        EXPECT_OK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends));
        EXPECT_EQUAL(dup2(ends[0], near_end), near_end);
        far_end = ends[1];
    }
    EXPECT_EQUAL(seen.count, 3);
}

TEST(ON_REAL_CLOCKS, readers_and_writers_share_one_descriptor) {
    actium_runtime *runtime = open_with_sockets(kind);
    char block[4096] = {0};
    while (write(near_end, block, sizeof block) > 0)
        continue;
    actium_future readers[] = {actium_readable(runtime, near_end),
                               actium_readable(runtime, near_end),
                               actium_readable(runtime, near_end)};
    actium_future writer = actium_writable(runtime, near_end);
    EXPECT_EQUAL(actium_cancel(runtime, readers[1]), 1);
    EXPECT_EQUAL(write(far_end, "x", 1), 1);
    EXPECT_OK(run_for_result(runtime, readers[0]).detail);
    EXPECT_OK(run_for_result(runtime, readers[2]).detail);
    EXPECT(!has_settled(runtime, writer));
    while (read(far_end, block, sizeof block) > 0)
        continue;
    EXPECT_OK(run_for_result(runtime, writer).detail);
}

TEST(ON_REAL_CLOCKS, a_wait_ends_with_its_last_reference_or_its_task) {
    actium_runtime *runtime = open_with_sockets(kind);
    EXPECT_OK(actium_release(runtime, EXPECT_HANDLE(actium_readable(runtime, near_end))));
    actium_future wait = actium_readable(runtime, near_end);
    actium_future limited = actium_timeout(runtime, wait, MILLISECOND);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(result_of(runtime, limited).detail, ACTIUM_TIMEOUT);
    EXPECT_EQUAL(result_of(runtime, wait).detail, ACTIUM_CANCELLED);
}

TEST(ON_REAL_CLOCKS, waiting_leaves_a_descriptor_blocking) {
    actium_runtime *runtime = fixture_open(kind);
    int ends[2];
    EXPECT_OK(pipe(ends));
    EXPECT_OK(run_for_result(runtime, actium_writable(runtime, ends[1])).detail);
    EXPECT_EQUAL(fcntl(ends[1], F_GETFL) & O_NONBLOCK, 0);
}

TEST(ON_REAL_CLOCKS, a_regular_file_is_always_ready) {
    actium_runtime *runtime = fixture_open(kind);
    FILE *file = tmpfile();
    EXPECT(file);
    EXPECT_OK(run_for_result(runtime, actium_readable(runtime, fileno(file))).detail);
    EXPECT_OK(run_for_result(runtime, actium_writable(runtime, fileno(file))).detail);
    fclose(file);
}

TEST(ON_REAL_CLOCKS, a_descriptor_that_is_not_open_is_an_error) {
    actium_runtime *runtime = open_with_sockets(kind);
    EXPECT_EQUAL(actium_readable(runtime, -1), ACTIUM_INVALID_ARGUMENT);
    EXPECT_OK(close(near_end));
    const int32_t descriptors[] = {near_end, INT32_MAX};
    for (int at = 0; at < 2; at++) {
        actium_future wait = actium_readable(runtime, descriptors[at]);
        EXPECT_OK(actium_run(runtime));
        EXPECT(wait < 0 || result_of(runtime, wait).detail < 0);
    }
}

CALLBACK(spin_until_read) {
    if (event->message.value == 1000)
        EXPECT_EQUAL(write(far_end, "x", 1), 1);
    return seen.count ? ACTIUM_DONE
                      : actium_tell(runtime, event->self, 0, event->message.value + 1);
}

TEST(ON_REAL_CLOCKS, endless_mail_does_not_starve_a_descriptor) {
    actium_runtime *runtime = open_with_sockets(kind);
    EXPECT_HANDLE(actium_spawn_task(runtime, read_byte, near_end, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, spin_until_read, 0, .flags = NO_HOOKS), 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 1);
}

TEST(ON_REAL_CLOCKS, a_ready_descriptor_that_nobody_awaits_any_more_uses_no_cpu) {
    actium_runtime *runtime = open_with_sockets(kind);
    EXPECT_OK(run_for_result(runtime, actium_writable(runtime, near_end)).detail);
    EXPECT_HANDLE(actium_readable(runtime, near_end));
    process_expect_rest(runtime);
}

static void open_wait_and_destroy(int kind) {
    actium_runtime *runtime = fixture_open(kind);
    actium_readable(runtime, near_end);
    EXPECT_OK(actium_run_for(runtime, MILLISECOND));
    fixture_destroy();
}

TEST(ON_ALL, a_runtime_closes_its_own_descriptors_and_no_others) {
    open_with_sockets(kind);
    fixture_destroy();
    int64_t before = process_descriptor_count();
    for (int round = 0; round < 3; round++)
        open_wait_and_destroy(kind);
    EXPECT_EQUAL(process_descriptor_count(), before);
}

TEST(ON_ALL, a_runtimes_descriptors_do_not_pass_to_other_programs) {
    bool was_open[64];
    for (int at = 0; at < 64; at++)
        was_open[at] = fcntl(at, F_GETFD) >= 0;
    actium_runtime *runtime = fixture_open(kind);
    EXPECT(fcntl(actium_wake_descriptor(runtime), F_GETFL) & O_NONBLOCK);
    for (int at = 0; at < 64; at++)
        EXPECT(was_open[at] || fcntl(at, F_GETFD) < 0 || fcntl(at, F_GETFD) & FD_CLOEXEC);
}

TEST(ON_REAL_CLOCKS, running_out_of_descriptors_is_a_status_and_leaks_none) {
    actium_runtime *runtime = fixture_open(kind);
    int64_t before = process_descriptor_count();
    int64_t status = ACTIUM_SYSTEM_ERROR;
    for (int64_t most = 0; status == ACTIUM_SYSTEM_ERROR; most++) {
        EXPECT_EQUAL(process_descriptor_count(), before);
        process_limit_descriptors(most);
        status = actium_run_for(runtime, 20 * MILLISECOND);
        process_limit_descriptors(INT64_MAX);
    }
    EXPECT_OK(status);
}

TEST(ON_REAL_CLOCKS, a_descriptor_that_was_closed_before_its_wait_ended_uses_no_cpu) {
    actium_runtime *runtime = open_with_sockets(kind);
    EXPECT_HANDLE(dup(near_end));
    actium_future wait = actium_readable(runtime, near_end);
    EXPECT_OK(close(near_end));
    EXPECT_OK(actium_release(runtime, wait));
    EXPECT_EQUAL(write(far_end, "x", 1), 1);
    process_expect_rest(runtime);
}
