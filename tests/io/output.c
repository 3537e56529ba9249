/* Writing to peers that are slow, gone or rude. SIGPIPE would end any of these tests. */
#include "process.h"
#include "wire.h"

#include <errno.h>

static actium_future write_stream(const struct wire *wire, int64_t from, int64_t size,
                                  int64_t timeout) {
    return EXPECT_HANDLE(
        actium_write(wire->runtime, wire->server, wire_stream_at(from), size, timeout));
}

TEST(ON_ALL, a_slow_peer_fills_the_socket_and_then_gets_exactly_what_was_taken) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.server);
    EXPECT(taken > ACTIUM_WRITE_BUFFER - 10000);
    wire_expect_stream(&wire, wire.client, 0, taken);
    wire_say(&wire, wire.server, "next");
    wire_expect(&wire, wire.client, "next");
}

TEST(ON_ALL, with_nothing_buffered_a_write_of_any_size_is_taken) {
    struct wire wire = wire_open(kind);
    EXPECT_OK(actium_try_write(wire.runtime, wire.server, NULL, 0));
    EXPECT_OK(actium_try_write(wire.runtime, wire.server, wire_stream_at(0), WIRE_LONGEST_PIECE));
    wire_expect_stream(&wire, wire.client, 0, WIRE_LONGEST_PIECE);
}

TEST(ON_ALL, writes_wait_in_order_and_none_overtakes_them) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.server);
    actium_future large = write_stream(&wire, taken, WIRE_LONGEST_PIECE, ACTIUM_NEVER);
    actium_future small = write_stream(&wire, taken + WIRE_LONGEST_PIECE, 1, ACTIUM_NEVER);
    EXPECT_OK(actium_release(wire.runtime, large));
    EXPECT_EQUAL(actium_try_write(wire.runtime, wire.server, "x", 1), ACTIUM_SOCKET_FULL);
    EXPECT(!has_settled(wire.runtime, small));
    wire_expect_stream(&wire, wire.client, 0, taken + WIRE_LONGEST_PIECE + 1);
    EXPECT_OK(result_of(wire.runtime, small).detail);
}

TEST(ON_ALL, a_write_that_times_out_or_is_cancelled_writes_nothing) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.server);
    actium_future late = write_stream(&wire, 1, WIRE_LONGEST_PIECE, MILLISECOND);
    actium_future cancelled = write_stream(&wire, 2, WIRE_LONGEST_PIECE, HOUR);
    write_stream(&wire, taken, 1000, HOUR);
    EXPECT_EQUAL(actium_cancel(wire.runtime, cancelled), 1);
    EXPECT_EQUAL(run_for_result(wire.runtime, late).detail, ACTIUM_TIMEOUT);
    wire_expect_stream(&wire, wire.client, 0, taken + 1000);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.server));
    wire_expect(&wire, wire.client, "");
}

TEST(ON_ALL, the_bytes_of_waiting_writes_are_bounded) {
    struct wire wire = wire_open(kind);
    wire_fill(&wire, wire.server);
    int64_t waiting = 0;
    actium_future write = 0;
    while ((write = actium_write(wire.runtime, wire.server, wire_stream_at(0), WIRE_LONGEST_PIECE,
                                 HOUR)) > 0)
        EXPECT((waiting += WIRE_LONGEST_PIECE) <= ACTIUM_MAX_WAITING_WRITES);
    EXPECT_EQUAL(write, ACTIUM_SOCKET_FULL);
    EXPECT(waiting >= ACTIUM_MAX_WAITING_WRITES - WIRE_LONGEST_PIECE);
}

TEST(ON_ALL, after_a_close_taken_bytes_go_out_and_waiting_writes_fail) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.server);
    actium_future waiting = write_stream(&wire, 1, WIRE_LONGEST_PIECE, HOUR);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.server));
    EXPECT_EQUAL(result_of(wire.runtime, waiting).detail, ACTIUM_SOCKET_CLOSED);
    wire_expect_stream(&wire, wire.client, 0, taken);
    wire_expect(&wire, wire.client, "");
    EXPECT_EQUAL(logs.count, 0);
}

TEST(ON_ALL, taken_bytes_go_out_although_input_was_left_unread) {
    struct wire wire = wire_open(kind);
    wire_say(&wire, wire.client, "unread");
    int64_t taken = wire_fill(&wire, wire.server);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.server));
    wire_expect_stream(&wire, wire.client, 0, taken);
}

TEST(ON_ALL, taken_bytes_go_out_although_the_peer_writes_after_the_close) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.server);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.server));
    for (int64_t at = 0; at < taken; at += 10000) {
        actium_try_write(wire.runtime, wire.client, "x", 1);
        wire_expect_stream(&wire, wire.client, at, at + 10000);
    }
}

TEST(ON_STEP, a_closed_socket_lingers_while_the_peer_reads_and_gives_up_after_5_s_of_silence) {
    struct wire wire = wire_open(kind);
    wire_fill(&wire, wire.server);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.server));
    for (int64_t at = 0; at < 30000; at += 10000) {
        EXPECT_OK(actium_run_for(wire.runtime, 4 * SECOND));
        wire_expect_stream(&wire, wire.client, at, at + 10000);
    }
    int64_t last_read = actium_now(wire.runtime);
    EXPECT_EQUAL(logs.count, 0);
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT_EQUAL(actium_now(wire.runtime) - last_read, 5 * SECOND);
    EXPECT(record_search(&logs, "bytes"));
}

TEST(ON_ALL, a_peer_that_does_not_read_holds_a_shutdown_only_until_its_deadline) {
    struct wire wire = wire_listen(kind);
    if (kind == ACTIUM_RUNTIME_STEP)
        wire_dial(&wire);
    else
        wire_dial_by_hand(&wire);
    actium_future accepted = actium_accept(wire.runtime, wire.listener, HOUR);
    wire_fill(&wire, run_for_result(wire.runtime, accepted).message.value);
    EXPECT_OK(actium_shutdown(wire.runtime, 10 * MILLISECOND));
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT(kind == ACTIUM_RUNTIME_STEP || record_search(&logs, "bytes"));
}

static void write_until_refused(const struct wire *wire) {
    int32_t status = ACTIUM_OK;
    RUN_UNTIL(wire->runtime, (status = actium_try_write(wire->runtime, wire->server, "x", 1)) < 0);
    EXPECT_EQUAL(status, ACTIUM_SYSTEM_ERROR);
    int32_t error = actium_last_errno(wire->runtime);
    EXPECT(error == EPIPE || error == ECONNRESET);
}

TEST(ON_ALL, writing_to_a_peer_that_has_gone_is_an_error) {
    struct wire wire = wire_open(kind);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.client));
    write_until_refused(&wire);
    EXPECT_EQUAL(result_of(wire.runtime, write_stream(&wire, 0, 1, HOUR)).detail,
                 ACTIUM_SYSTEM_ERROR);
}

TEST(ON_ALL, the_last_words_of_a_peer_can_be_read_after_a_write_has_failed) {
    struct wire wire = wire_open(kind);
    wire_say(&wire, wire.client, "hello");
    EXPECT_OK(
        run_for_result(wire.runtime, actium_read(wire.runtime, wire.server, 99, HOUR)).detail);
    wire_say(&wire, wire.client, "bye");
    EXPECT_OK(actium_close_socket(wire.runtime, wire.client));
    for (int writes = 0; writes < 1000; writes++)
        actium_try_write(wire.runtime, wire.server, "x", 1);
    wire_expect(&wire, wire.server, "bye");
}

TEST(ON_REAL_CLOCKS, a_reset_fails_the_reads_and_writes_that_wait) {
    struct wire wire = wire_listen(kind);
    int client = wire_dial_by_hand(&wire);
    actium_future accepted = actium_accept(wire.runtime, wire.listener, HOUR);
    wire.server = run_for_result(wire.runtime, accepted).message.value;
    wire_fill(&wire, wire.server);
    actium_future waits[] = {write_stream(&wire, 0, WIRE_LONGEST_PIECE, HOUR),
                             actium_read(wire.runtime, wire.server, 1, HOUR)};
    wire_reset(client);
    EXPECT_OK(actium_run(wire.runtime));
    for (int at = 0; at < 2; at++) {
        EXPECT_EQUAL(result_of(wire.runtime, waits[at]).detail, ACTIUM_SYSTEM_ERROR);
        EXPECT_EQUAL(result_of(wire.runtime, waits[at]).message.value, ECONNRESET);
    }
    write_until_refused(&wire);
    process_expect_rest(wire.runtime);
}

TEST(ON_REAL_CLOCKS, a_full_socket_uses_no_cpu) {
    struct wire wire = wire_open(kind);
    wire_fill(&wire, wire.server);
    write_stream(&wire, 0, WIRE_LONGEST_PIECE, HOUR);
    process_expect_rest(wire.runtime);
}
