/* Listening, connecting, accepting and reading. Every address is one that the test itself holds. */
#include "process.h"
#include "wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static void converse(struct wire *wire) {
    wire_connect(wire);
    wire_say(wire, wire->client, "ping");
    wire_expect(wire, wire->server, "ping");
    wire_say(wire, wire->server, "pong");
    EXPECT_OK(actium_close_socket(wire->runtime, wire->server));
    wire_expect(wire, wire->client, "pong");
    wire_expect(wire, wire->client, "");
    wire_expect(wire, wire->client, "");
}

static struct wire listen_at(actium_runtime *runtime, const char *address) {
    struct wire wire = {runtime, EXPECT_HANDLE(actium_listen(runtime, address)), "", 0, 0};
    snprintf(wire.address, sizeof wire.address, "%s", address);
    return wire;
}

static void expect_errno(actium_runtime *runtime, int64_t status, int error) {
    EXPECT_EQUAL(status, ACTIUM_SYSTEM_ERROR);
    EXPECT_EQUAL(actium_last_errno(runtime), error);
    EXPECT_TEXT(actium_explain(runtime, status), strerror(error));
}

TEST(ON_ALL, bytes_go_both_ways_and_then_the_stream_ends) {
    struct wire wire = wire_listen(kind);
    converse(&wire);
}

TEST(ON_ALL, a_name_in_an_address_is_looked_up) {
    struct wire wire = listen_at(fixture_open(kind), "localhost:0");
    EXPECT(actium_address(wire.runtime, wire.listener, 0, wire.address) > 0);
    EXPECT_TEXT(wire.address, "127.0.0.1:");
    converse(&wire);
    actium_event found = run_for_result(wire.runtime, actium_lookup(wire.runtime, "localhost"));
    EXPECT(memmem(found.message.data, (size_t)found.message.size, "127.0.0.1\n", 10));
}

/* A name with an empty label is refused by the resolver before it sends anything. */
TEST(ON_REAL_CLOCKS, an_unknown_host_is_named_in_the_error) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_listen(runtime, "no..host:0"), ACTIUM_UNKNOWN_HOST);
    actium_future futures[] = {actium_lookup(runtime, "no..host"),
                               actium_connect(runtime, "no..host:1", ACTIUM_NEVER)};
    for (int at = 0; at < 2; at++) {
        EXPECT_EQUAL(run_for_result(runtime, futures[at]).detail, ACTIUM_UNKNOWN_HOST);
        EXPECT_TEXT(result_of(runtime, futures[at]).text, "no..host");
    }
}

TEST(ON_STEP, the_network_in_memory_uses_no_descriptor_and_meets_by_port) {
    int64_t before = process_descriptor_count();
    struct wire wire = listen_at(fixture_open(kind), "[::1]:80");
    EXPECT_EQUAL(actium_address(wire.runtime, wire.listener, 0, wire.address), 8);
    EXPECT_TEXT(wire.address, "[::1]:80");
    snprintf(wire.address, sizeof wire.address, "any..name:80");
    converse(&wire);
    EXPECT_EQUAL(process_descriptor_count(), before);
}

TEST(ON_ALL, each_ends_peer_is_the_other_ends_address) {
    struct wire wire = wire_open(kind);
    char own[ACTIUM_MAX_ADDRESS];
    char peer[ACTIUM_MAX_ADDRESS];
    EXPECT_EQUAL(actium_address(wire.runtime, wire.client, 0, own),
                 actium_address(wire.runtime, wire.server, 1, peer));
    EXPECT_TEXT(own, peer);
    EXPECT_EQUAL(actium_address(wire.runtime, wire.client, 1, peer), (int64_t)strlen(wire.address));
    EXPECT_TEXT(peer, wire.address);
    expect_errno(wire.runtime, actium_address(wire.runtime, wire.listener, 1, peer), ENOTCONN);
}

TEST(ON_STEP, what_is_no_address_is_refused) {
    actium_runtime *runtime = fixture_open(kind);
    char long_path[200];
    snprintf(long_path, sizeof long_path, "unix:/%0150d", 0);
    const char *const wrong[] = {
        "",        "80",     ":80",   "host",    "host:", "host:65536", "host:-1",
        "host:8x", "::1:80", "[]:80", "a\nb:80", "unix:", long_path};
    for (int64_t at = 0; at < COUNT_OF(wrong); at++) {
        EXPECT_EQUAL(actium_listen(runtime, wrong[at]), ACTIUM_INVALID_ARGUMENT);
        EXPECT_EQUAL(actium_connect(runtime, wrong[at], SECOND), ACTIUM_INVALID_ARGUMENT);
    }
}

TEST(ON_ALL, a_port_is_taken_until_its_listener_closes_and_then_free_at_once) {
    struct wire wire = wire_listen(kind);
    expect_errno(wire.runtime, actium_listen(wire.runtime, wire.address), EADDRINUSE);
    EXPECT_TEXT(actium_explain(wire.runtime, ACTIUM_SYSTEM_ERROR), wire.address);
    converse(&wire);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.listener));
    wire = listen_at(wire.runtime, wire.address);
    converse(&wire);
}

TEST(ON_ALL, a_refused_connection_has_the_errno_and_the_address) {
    struct wire wire = wire_open(kind);
    /* The client's own port is held, and nobody listens on it. */
    EXPECT(actium_address(wire.runtime, wire.client, 0, wire.address) > 0);
    actium_event result =
        run_for_result(wire.runtime, actium_connect(wire.runtime, wire.address, ACTIUM_NEVER));
    EXPECT_EQUAL(result.detail, ACTIUM_SYSTEM_ERROR);
    EXPECT_EQUAL(result.message.value, ECONNREFUSED);
    EXPECT_TEXT(result.text, wire.address);
}

TEST(ON_ALL, a_unix_sockets_file_lasts_as_long_as_its_listener) {
    process_enter_new_folder();
    struct wire wire = listen_at(fixture_open(kind), "unix:socket");
    EXPECT_EQUAL(access("socket", F_OK) == 0, kind != ACTIUM_RUNTIME_STEP);
    converse(&wire);
    expect_errno(wire.runtime, actium_listen(wire.runtime, "unix:socket"), EADDRINUSE);
    int folder = open(".", O_RDONLY);
    EXPECT_OK(chdir("/"));
    fixture_destroy();
    EXPECT(faccessat(folder, "socket", F_OK, 0) != 0 && errno == ENOENT);
}

TEST(ON_REAL_CLOCKS, a_unix_listener_replaces_an_abandoned_socket_and_no_other_file) {
    process_enter_new_folder();
    struct sockaddr_un left = {.sun_family = AF_UNIX, .sun_path = "left"};
    int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    EXPECT_OK(bind(descriptor, (const struct sockaddr *)&left, sizeof left));
    EXPECT_OK(close(descriptor));
    struct wire wire = listen_at(fixture_open(kind), "unix:left");
    converse(&wire);
    EXPECT_OK(
        run_for_result(wire.runtime, actium_write_file(wire.runtime, "data", "x", 1, 0)).detail);
    expect_errno(wire.runtime, actium_listen(wire.runtime, "unix:data"), EADDRINUSE);
    EXPECT_OK(access("data", F_OK));
}

TEST(ON_REAL_CLOCKS, a_unix_listener_does_not_remove_the_file_of_its_successor) {
    process_enter_new_folder();
    struct wire first = listen_at(fixture_open(kind), "unix:socket");
    EXPECT_OK(unlink("socket"));
    struct wire second = listen_at(first.runtime, "unix:socket");
    EXPECT_OK(actium_close_socket(first.runtime, first.listener));
    converse(&second);
}

TEST(ON_ALL, reads_are_served_in_order_and_take_at_most_what_they_ask) {
    struct wire wire = wire_open(kind);
    actium_future reads[3];
    for (int at = 0; at < 3; at++)
        reads[at] = actium_read(wire.runtime, wire.server, 1, ACTIUM_NEVER);
    wire_say(&wire, wire.client, "abcd");
    for (int at = 2; at >= 0; at--) {
        actium_message got = run_for_result(wire.runtime, reads[at]).message;
        EXPECT(got.size == 1 && *(const char *)got.data == "abc"[at]);
    }
    wire_expect(&wire, wire.server, "d");
    EXPECT_EQUAL(actium_read(wire.runtime, wire.server, 0, SECOND), ACTIUM_INVALID_ARGUMENT);
}

TEST(ON_ALL, a_read_or_accept_that_times_out_is_cancelled_or_is_released_has_taken_nothing) {
    struct wire wire = wire_open(kind);
    actium_runtime *runtime = wire.runtime;
    for (int accepts = 0; accepts < 2; accepts++) {
        actium_future waits[3];
        for (int at = 0; at < 3; at++)
            waits[at] = accepts ? actium_accept(runtime, wire.listener, at ? HOUR : MILLISECOND)
                                : actium_read(runtime, wire.server, 9, at ? HOUR : MILLISECOND);
        EXPECT_EQUAL(actium_cancel(runtime, waits[1]), 1);
        EXPECT_OK(actium_release(runtime, waits[2]));
        EXPECT_OK(actium_run(runtime));
        EXPECT_EQUAL(result_of(runtime, waits[0]).detail, ACTIUM_TIMEOUT);
    }
    wire_say(&wire, wire.client, "whole");
    wire_expect(&wire, wire.server, "whole");
    converse(&wire);
}

TEST(ON_ALL, a_read_that_is_released_unread_gives_its_bytes_back) {
    struct wire wire = wire_open(kind);
    wire_say(&wire, wire.client, "nothing is lost here");
    for (int most = 9; most > 0; most -= 4) {
        actium_future read = actium_read(wire.runtime, wire.server, most, ACTIUM_NEVER);
        RUN_UNTIL(wire.runtime, has_settled(wire.runtime, read));
        EXPECT_OK(actium_release(wire.runtime, read));
    }
    wire_expect(&wire, wire.server, "nothing is lost here");
}

static int32_t await_context(actium_runtime *runtime, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_START)
        return ACTIUM_DONE;
    EXPECT_OK(actium_await(runtime, event->context));
    return ACTIUM_PENDING;
}

TEST(ON_STEP, a_read_whose_waiter_is_cancelled_before_it_goes_on_gives_its_bytes_back) {
    struct wire wire = wire_open(kind);
    actium_runtime *runtime = wire.runtime;
    actium_future read = actium_read(runtime, wire.server, 9, ACTIUM_NEVER);
    actium_future task = actium_spawn_task(runtime, await_context, read, 0);
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_OK(actium_try_write(runtime, wire.client, "whole", 5));
    EXPECT_EQUAL(actium_is_idle(runtime), 0);
    EXPECT_EQUAL(actium_cancel(runtime, task), 1);
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_EQUAL(result_of(runtime, read).detail, ACTIUM_CANCELLED);
    wire_expect(&wire, wire.server, "whole");
}

TEST(ON_ALL, a_connection_that_nobody_reads_is_closed) {
    struct wire wire = wire_listen(kind);
    actium_future accepted = actium_accept(wire.runtime, wire.listener, ACTIUM_NEVER);
    actium_socket client = wire_dial(&wire);
    RUN_UNTIL(wire.runtime, has_settled(wire.runtime, accepted));
    EXPECT_OK(actium_release(wire.runtime, accepted));
    wire_expect(&wire, client, "");

    actium_future made = actium_connect(wire.runtime, wire.address, ACTIUM_NEVER);
    accepted = actium_accept(wire.runtime, wire.listener, ACTIUM_NEVER);
    RUN_UNTIL(wire.runtime, has_settled(wire.runtime, made));
    EXPECT_OK(actium_release(wire.runtime, made));
    wire_expect(&wire, run_for_result(wire.runtime, accepted).message.value, "");
}

TEST(ON_ALL, closing_fails_what_waits_and_every_later_call_but_close) {
    struct wire wire = wire_open(kind);
    actium_runtime *runtime = wire.runtime;
    actium_future waits[] = {actium_read(runtime, wire.server, 1, HOUR),
                             actium_accept(runtime, wire.listener, HOUR)};
    for (int at = 0; at < 4; at++)
        EXPECT_OK(actium_close_socket(runtime, at % 2 ? wire.listener : wire.server));
    for (int at = 0; at < 2; at++)
        EXPECT_EQUAL(result_of(runtime, waits[at]).detail, ACTIUM_SOCKET_CLOSED);
    EXPECT_EQUAL(actium_read(runtime, wire.server, 1, HOUR), ACTIUM_SOCKET_CLOSED);
    EXPECT_EQUAL(actium_try_write(runtime, wire.server, "x", 1), ACTIUM_SOCKET_CLOSED);
    EXPECT_EQUAL(actium_write(runtime, wire.server, "x", 1, HOUR), ACTIUM_SOCKET_CLOSED);
    EXPECT_EQUAL(actium_accept(runtime, wire.listener, HOUR), ACTIUM_SOCKET_CLOSED);
    EXPECT_OK(actium_run(runtime));
}

TEST(ON_ALL, a_listener_is_not_read_and_a_connection_does_not_accept) {
    struct wire wire = wire_open(kind);
    EXPECT(actium_read(wire.runtime, wire.listener, 1, HOUR) < 0);
    EXPECT(actium_try_write(wire.runtime, wire.listener, "x", 1) < 0);
    EXPECT(actium_accept(wire.runtime, wire.server, HOUR) < 0);
}

TEST(ON_ALL, a_client_that_was_never_accepted_is_reset_when_the_listener_closes) {
    struct wire wire = wire_listen(kind);
    actium_future read = actium_read(wire.runtime, wire_dial(&wire), 1, ACTIUM_NEVER);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.listener));
    EXPECT_EQUAL(run_for_result(wire.runtime, read).detail, ACTIUM_SYSTEM_ERROR);
    EXPECT_EQUAL(result_of(wire.runtime, read).message.value, ECONNRESET);
}

CALLBACK(read_forever) {
    actium_event result;
    while (actium_wait(runtime, actium_read(runtime, event->context, 1, HOUR), &result) == 0)
        seen.count++;
    return ACTIUM_DONE;
}

CALLBACK(close_socket) {
    return actium_close_socket(runtime, event->context);
}

TEST(ON_REAL_CLOCKS, a_reader_that_never_has_to_wait_does_not_starve_a_timer) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.client);
    actium_future task =
        actium_spawn_task(wire.runtime, read_forever, wire.server, ACTIUM_WITH_STACK);
    EXPECT_HANDLE(actium_schedule_once(wire.runtime, 0, close_socket, wire.server));
    EXPECT_OK(run_for_result(wire.runtime, task).detail);
    EXPECT(seen.count < taken / 100);
}

TEST(ON_ALL, destroy_closes_every_socket) {
    int64_t before = process_descriptor_count();
    struct wire wire = wire_open(kind);
    wire_fill(&wire, wire.client);
    EXPECT_HANDLE(actium_read(wire.runtime, wire.client, 1, HOUR));
    EXPECT_HANDLE(actium_connect(wire.runtime, wire.address, HOUR));
    fixture_destroy();
    EXPECT_EQUAL(process_descriptor_count(), before);
}
