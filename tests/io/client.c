/* What clients can do to a server: send poison, come in crowds, and use up its descriptors. */
#include "process.h"
#include "wire.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static int64_t accepted;

/* Echoes, but fails at a '!'. */
CALLBACK(serve_client) {
    if (event->type == ACTIUM_EVENT_CLOSED && !event->context)
        return (int32_t)actium_stop(runtime, event->self);
    if (event->type != ACTIUM_EVENT_DATA)
        return ACTIUM_DONE;
    if (*(const char *)event->message.data == '!')
        return actium_fail(runtime, 0, "poison");
    return actium_try_write(runtime, event->subject, event->message.data, event->message.size);
}

/* Gives each connection a top-level actor, whose failure would otherwise be a dead service. */
CALLBACK(welcome) {
    if (event->type != ACTIUM_EVENT_ACCEPTED)
        return ACTIUM_DONE;
    accepted++;
    return actium_deliver(runtime, event->message.value,
                          SPAWN(runtime, serve_client, 0, .flags = NO_HOOKS));
}

static struct wire open_server(int kind) {
    struct wire wire = wire_listen(kind);
    EXPECT_OK(actium_on_failure(wire.runtime, sink, 0));
    EXPECT_OK(actium_deliver(wire.runtime, wire.listener,
                             SPAWN(wire.runtime, welcome, 0, .flags = NO_HOOKS)));
    return wire;
}

static void expect_echo(const struct wire *wire, actium_socket client) {
    wire_say(wire, client, "hello");
    wire_expect(wire, client, "hello");
}

static void poison(const struct wire *wire) {
    actium_socket client = wire_dial(wire);
    wire_say(wire, client, "!");
    wire_expect(wire, client, "");
}

TEST(ON_ALL, poison_stops_only_the_actor_of_its_own_connection) {
    struct wire wire = open_server(kind);
    actium_socket innocent = wire_dial(&wire);
    for (int clients = 0; clients < 10; clients++)
        poison(&wire);
    expect_echo(&wire, innocent);
    EXPECT_EQUAL(actium_failure_count(wire.runtime), 10);
    EXPECT_EQUAL(actium_children(wire.runtime, 0, NULL, 0), 2);
}

/* One actor for the listener and for all its connections. */
CALLBACK(serve_all) {
    struct wire *wire = (struct wire *)(intptr_t)event->context;
    if (event->type == ACTIUM_EVENT_START) {
        wire->listener = EXPECT_HANDLE(actium_listen(runtime, "127.0.0.1:0"));
        EXPECT(actium_address(runtime, wire->listener, 0, wire->address) > 0);
        return actium_deliver(runtime, wire->listener, event->self);
    }
    if (event->type == ACTIUM_EVENT_ACCEPTED)
        return actium_deliver(runtime, event->message.value, event->self);
    return event->type == ACTIUM_EVENT_MESSAGE ? bomb(runtime, event)
                                               : serve_client(runtime, event);
}

TEST(ON_ALL, poison_spends_no_restart_of_an_actor_with_a_listener_but_other_failures_do) {
    struct wire wire = {.runtime = fixture_open(kind)};
    EXPECT_OK(actium_on_failure(wire.runtime, sink, 0));
    actium_actor server = SPAWN(wire.runtime, serve_all, (intptr_t)&wire, .flags = 0);
    for (int clients = 0; clients < 10; clients++)
        poison(&wire);
    expect_echo(&wire, wire_dial(&wire));
    for (int failures = 0; failures < 4; failures++)
        EXPECT_OK(actium_tell(wire.runtime, server, 0, 0));
    EXPECT_EQUAL(actium_run(wire.runtime), ACTIUM_USER_ERROR);
}

TEST(ON_ALL, an_actor_with_supervision_of_its_own_follows_that) {
    struct wire wire = wire_open(kind);
    actium_actor actor = SPAWN(wire.runtime, serve_client, 0,
                               .supervision = SUPERVISION(.directive = ACTIUM_RESUME));
    EXPECT_OK(actium_deliver(wire.runtime, wire.server, actor));
    wire_say(&wire, wire.client, "!");
    RUN_UNTIL(wire.runtime, actium_failure_count(wire.runtime) == 1);
    expect_echo(&wire, wire.client);
}

TEST(ON_REAL_CLOCKS, clients_that_reset_before_they_are_accepted_leave_nothing_behind) {
    struct wire wire = open_server(kind);
    actium_socket innocent = wire_dial(&wire);
    expect_echo(&wire, innocent);
    int64_t before = process_descriptor_count();
    for (int clients = 0; clients < 100; clients++)
        wire_reset(wire_dial_by_hand(&wire));
    EXPECT_OK(actium_close_socket(wire.runtime, innocent));
    expect_echo(&wire, wire_dial(&wire));
    RUN_UNTIL(wire.runtime, actium_children(wire.runtime, 0, NULL, 0) == 2 &&
                                process_descriptor_count() == before);
}

TEST(ON_REAL_CLOCKS, running_out_of_descriptors_neither_spins_nor_ends_the_listener) {
    struct wire wire = open_server(kind);
    actium_socket early = wire_dial(&wire);
    expect_echo(&wire, early);
    for (int clients = 0; clients < 5; clients++)
        wire_dial_by_hand(&wire);
    process_limit_descriptors(3);
    process_expect_rest(wire.runtime);
    process_expect_rest(wire.runtime);
    expect_echo(&wire, early);
    EXPECT_EQUAL(accepted, 1);
    EXPECT_EQUAL(logs.count, 1);
    EXPECT_EQUAL(actium_listen(wire.runtime, "127.0.0.1:0"), ACTIUM_SYSTEM_ERROR);
    process_limit_descriptors(INT64_MAX);
    RUN_UNTIL(wire.runtime, accepted == 6);
}

/* In a process of its own, which holds the connections until its parent closes `leash`. */
static pid_t start_crowd(const struct wire *wire, int64_t size, int *leash) {
    int ends[2];
    EXPECT_OK(pipe(ends));
    pid_t child = fork();
    EXPECT(child >= 0);
    *leash = ends[1];
    if (child > 0)
        return child;
    close(ends[1]);
    char byte = 0;
    for (int64_t at = 0; at < size; at++) {
        int client = wire_dial_by_hand(wire);
        EXPECT(write(client, "x", 1) == 1 && read(client, &byte, 1) == 1);
        /* They end with a reset, so that they do not hold their ports for a minute afterwards. */
        setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    }
    _exit((int)read(ends[0], &byte, 1));
}

TEST(ON_REAL_CLOCKS, idle_connections_use_no_cpu_and_under_2_kb_each) {
    int64_t size = suite_size(2000, 18000);
    process_limit_descriptors(INT64_MAX);
    struct wire wire = open_server(kind);
    expect_echo(&wire, wire_dial(&wire));
    int leash = -1;
    pid_t crowd = start_crowd(&wire, size, &leash);
    int64_t before = process_resident_bytes();
    RUN_UNTIL(wire.runtime, accepted == size + 1);
    process_expect_rest(wire.runtime);
    EXPECT(WITH_SANITIZER || process_resident_bytes() - before < size * 2000);
    EXPECT_OK(close(leash));
    RUN_UNTIL(wire.runtime, actium_children(wire.runtime, 0, NULL, 0) == 2);
    int status = -1;
    EXPECT(waitpid(crowd, &status, 0) == crowd && status == 0);
}
