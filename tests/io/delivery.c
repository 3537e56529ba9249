/* Sockets that belong to actors, and deliver to them as mail. */
#include "process.h"
#include "wire.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static actium_actor deliver_to(const struct wire *wire, actium_socket socket,
                               actium_callback behavior, int64_t flags) {
    actium_actor actor = SPAWN(wire->runtime, behavior, socket, .flags = flags);
    EXPECT_OK(actium_deliver(wire->runtime, socket, actor));
    return actor;
}

static const actium_event *next_event(const struct wire *wire, int64_t type) {
    static int64_t taken;
    RUN_UNTIL(wire->runtime, seen.count > taken);
    EXPECT_EQUAL(record_at(&seen, taken)->type, type);
    return record_at(&seen, taken++);
}

static void expect_no_more_events(const struct wire *wire) {
    int64_t before = seen.count;
    EXPECT_OK(actium_run_for(wire->runtime, 10 * MILLISECOND));
    EXPECT_EQUAL(seen.count, before);
}

CALLBACK(expect_no_sender) {
    EXPECT_EQUAL(actium_sender(runtime, event->self), 0);
    return probe(runtime, event);
}

TEST(ON_ALL, data_and_then_the_end_come_as_mail_with_no_sender_to_the_current_handler) {
    struct wire wire = wire_open(kind);
    actium_actor actor = deliver_to(&wire, wire.server, sink, NO_HOOKS);
    EXPECT_OK(actium_become(wire.runtime, actor, expect_no_sender, 7));
    wire_say(&wire, wire.client, "hello");
    const actium_event *data = next_event(&wire, ACTIUM_EVENT_DATA);
    EXPECT(data->subject == wire.server && data->self == actor && data->context == 7);
    EXPECT_TEXT(data->message.data, "hello");
    EXPECT_OK(actium_tell(wire.runtime, actor, 0, 0));
    next_event(&wire, ACTIUM_EVENT_MESSAGE);
    EXPECT_OK(actium_close_socket(wire.runtime, wire.client));
    EXPECT_OK(next_event(&wire, ACTIUM_EVENT_CLOSED)->detail);
    EXPECT(wire_is_closed(&wire, wire.server));
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT_EQUAL(seen.count, 3);
}

TEST(ON_ALL, a_listener_delivers_connections_that_its_actor_owns) {
    struct wire wire = wire_listen(kind);
    actium_actor actor = deliver_to(&wire, wire.listener, probe, NO_HOOKS);
    actium_socket clients[] = {wire_dial(&wire), wire_dial(&wire)};
    for (int at = 0; at < 2; at++) {
        const actium_event *accepted = next_event(&wire, ACTIUM_EVENT_ACCEPTED);
        EXPECT_EQUAL(accepted->subject, wire.listener);
        wire_say(&wire, accepted->message.value, "welcome");
    }
    EXPECT_OK(actium_stop(wire.runtime, actor));
    EXPECT(wire_is_closed(&wire, wire.listener));
    for (int at = 0; at < 2; at++) {
        wire_expect(&wire, clients[at], "welcome");
        wire_expect(&wire, clients[at], "");
    }
}

TEST(ON_ALL, closing_this_side_gives_closed_once_and_so_does_a_socket_that_was_closed_before) {
    struct wire wire = wire_open(kind);
    deliver_to(&wire, wire.server, probe, NO_HOOKS);
    wire_say(&wire, wire.client, "too late");
    EXPECT_OK(actium_close_socket(wire.runtime, wire.server));
    for (int round = 0; round < 2; round++) {
        const actium_event *closed = next_event(&wire, ACTIUM_EVENT_CLOSED);
        EXPECT(closed->subject == wire.server && closed->detail == ACTIUM_SOCKET_CLOSED);
        expect_no_more_events(&wire);
        deliver_to(&wire, wire.server, round ? sink : probe, NO_HOOKS);
    }
}

TEST(ON_REAL_CLOCKS, a_reset_comes_as_closed_with_its_errno) {
    struct wire wire = wire_listen(kind);
    int client = wire_dial_by_hand(&wire);
    actium_future accepted = actium_accept(wire.runtime, wire.listener, HOUR);
    deliver_to(&wire, run_for_result(wire.runtime, accepted).message.value, probe, NO_HOOKS);
    wire_reset(client);
    const actium_event *closed = next_event(&wire, ACTIUM_EVENT_CLOSED);
    EXPECT(closed->detail == ACTIUM_SYSTEM_ERROR && closed->message.value == ECONNRESET);
    EXPECT_TEXT(closed->text, "reset");
}

CALLBACK(answer_at_the_end) {
    if (event->type == ACTIUM_EVENT_CLOSED) {
        EXPECT_OK(actium_wait(runtime, actium_sleep(runtime, MILLISECOND), NULL));
        EXPECT_OK(actium_try_write(runtime, event->subject, "done", 4));
    }
    return probe(runtime, event);
}

TEST(ON_REAL_CLOCKS, a_peer_that_has_finished_writing_can_still_be_answered) {
    struct wire wire = wire_listen(kind);
    int client = wire_dial_by_hand(&wire);
    EXPECT(write(client, "job", 3) == 3 && shutdown(client, SHUT_WR) == 0);
    actium_future accepted = actium_accept(wire.runtime, wire.listener, HOUR);
    deliver_to(&wire, run_for_result(wire.runtime, accepted).message.value, answer_at_the_end,
               NO_HOOKS | ACTIUM_WITH_STACK);
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT_SEEN(ACTIUM_EVENT_DATA, ACTIUM_EVENT_CLOSED);
    char answer[8];
    EXPECT_EQUAL(recv(client, answer, sizeof answer, MSG_WAITALL), 4);
}

static actium_future gate;
static int64_t received;

CALLBACK(lag) {
    if (event->type != ACTIUM_EVENT_DATA)
        return probe(runtime, event);
    EXPECT_OK(actium_retain(runtime, gate));
    EXPECT_OK(actium_wait(runtime, gate, NULL));
    wire_check_stream(&event->message, received);
    received += event->message.size;
    return ACTIUM_DONE;
}

TEST(ON_ALL, an_actor_that_lags_slows_its_peer_and_loses_nothing) {
    struct wire wire = wire_open(kind);
    gate = actium_deferred(wire.runtime);
    actium_actor actor =
        SPAWN(wire.runtime, lag, 0, .flags = NO_HOOKS | ACTIUM_WITH_STACK, .mailbox_capacity = 1);
    EXPECT_OK(actium_deliver(wire.runtime, wire.server, actor));
    int64_t taken = wire_fill(&wire, wire.client);
    EXPECT(actium_pending_message_count(wire.runtime) <= 1);
    EXPECT_OK(actium_tell(wire.runtime, actor, 0, 0));
    process_expect_rest(wire.runtime);
    EXPECT_OK(actium_resolve(wire.runtime, gate, NULL));
    RUN_UNTIL(wire.runtime, seen.count > 0 && received == taken);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE);
}

CALLBACK(hand_over) {
    wire_check_stream(&event->message, received);
    received += event->message.size;
    actium_actor next = SPAWN(runtime, hand_over, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_deliver(runtime, event->subject, next));
    return (int32_t)actium_stop(runtime, event->self);
}

TEST(ON_ALL, a_socket_that_changes_owners_loses_nothing) {
    struct wire wire = wire_open(kind);
    int64_t taken = wire_fill(&wire, wire.client);
    deliver_to(&wire, wire.server, hand_over, NO_HOOKS);
    RUN_UNTIL(wire.runtime, received == taken);
}

TEST(ON_ALL, a_socket_is_awaited_or_delivers_and_own_ends_a_delivery_with_no_loss) {
    struct wire wire = wire_open(kind);
    actium_actor actor = SPAWN(wire.runtime, probe, 0, .flags = NO_HOOKS);
    actium_future read = actium_read(wire.runtime, wire.server, 1, HOUR);
    EXPECT_EQUAL(actium_deliver(wire.runtime, wire.server, actor), ACTIUM_INVALID_STATE);
    EXPECT_OK(actium_release(wire.runtime, read));
    wire_say(&wire, wire.client, "kept");
    EXPECT_OK(actium_run_for(wire.runtime, MILLISECOND));
    EXPECT_OK(actium_deliver(wire.runtime, wire.server, actor));
    EXPECT_EQUAL(actium_read(wire.runtime, wire.server, 1, HOUR), ACTIUM_INVALID_STATE);
    EXPECT_OK(actium_own(wire.runtime, wire.server, 0));
    expect_no_more_events(&wire);
    EXPECT_OK(actium_stop(wire.runtime, actor));
    wire_expect(&wire, wire.server, "kept");
}

CALLBACK(say_goodbye) {
    if (event->type == ACTIUM_EVENT_STOP)
        actium_try_write(runtime, event->context, "bye", 3);
    return bomb(runtime, event);
}

TEST(ON_ALL, a_socket_closes_after_its_owners_stop_hook_on_a_stop_and_on_a_restart) {
    struct wire wire = wire_listen(kind);
    for (int restarts = 0; restarts < 2; restarts++) {
        wire_connect(&wire);
        actium_actor actor =
            SPAWN(wire.runtime, say_goodbye, wire.server, .supervision = SUPERVISION(.backoff = 0));
        EXPECT_OK(actium_own(wire.runtime, wire.server, actor));
        EXPECT_OK(restarts ? actium_tell(wire.runtime, actor, 0, 0)
                           : actium_stop(wire.runtime, actor));
        wire_expect(&wire, wire.client, "bye");
        wire_expect(&wire, wire.client, "");
        EXPECT_EQUAL(actium_is_alive(wire.runtime, actor), restarts);
    }
}

static actium_socket made[3];

CALLBACK(make_sockets) {
    const struct wire *wire = (const struct wire *)(intptr_t)event->context;
    actium_event result;
    made[0] = actium_listen(runtime, "127.0.0.1:0");
    EXPECT_OK(actium_wait(runtime, actium_connect(runtime, wire->address, HOUR), &result));
    made[1] = result.message.value;
    EXPECT_OK(actium_wait(runtime, actium_accept(runtime, wire->listener, HOUR), &result));
    made[2] = result.message.value;
    return ACTIUM_DONE;
}

TEST(ON_ALL, sockets_belong_to_the_actor_that_makes_them_and_outlast_a_task) {
    struct wire wire = wire_listen(kind);
    EXPECT_HANDLE(
        actium_spawn_task(wire.runtime, make_sockets, (intptr_t)&wire, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_run(wire.runtime));
    for (int at = 0; at < 3; at++)
        EXPECT(!wire_is_closed(&wire, EXPECT_HANDLE(made[at])));
    actium_actor actor = SPAWN(wire.runtime, make_sockets, (intptr_t)&wire,
                               .flags = ACTIUM_WITH_STACK | ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE);
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT_OK(actium_stop(wire.runtime, actor));
    for (int at = 0; at < 3; at++)
        EXPECT(wire_is_closed(&wire, made[at]));
    EXPECT(!wire_is_closed(&wire, wire.listener));
}

TEST(ON_ALL, a_shutdown_closes_listeners_and_does_not_wait_for_idle_or_talking_clients) {
    struct wire wire = wire_open(kind);
    deliver_to(&wire, wire.listener, probe, NO_HOOKS);
    deliver_to(&wire, wire.server, probe, NO_HOOKS);
    EXPECT_OK(actium_run_for(wire.runtime, MILLISECOND));
    EXPECT_OK(actium_shutdown(wire.runtime, HOUR));
    EXPECT(wire_is_closed(&wire, wire.listener));
    EXPECT_EQUAL(actium_listen(wire.runtime, "127.0.0.1:0"), ACTIUM_CLOSED);
    wire_say(&wire, wire.client, "more");
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT_SEEN(ACTIUM_EVENT_CLOSED);
    EXPECT(actium_now(wire.runtime) < HOUR);
    EXPECT_EQUAL(actium_dead_letter_count(wire.runtime), 0);
}

CALLBACK(echo_bytes) {
    if (event->type == ACTIUM_EVENT_DATA)
        EXPECT_OK(
            actium_try_write(runtime, event->subject, event->message.data, event->message.size));
    return ACTIUM_DONE;
}

TEST(ON_REAL_CLOCKS, a_socket_that_is_never_silent_does_not_starve_its_actors_other_mail) {
    struct wire wire = wire_open(kind);
    deliver_to(&wire, wire.client, echo_bytes, NO_HOOKS);
    actium_actor actor = deliver_to(&wire, wire.server, echo_bytes, NO_HOOKS);
    wire_say(&wire, wire.client, "round and round");
    EXPECT_OK(actium_run_for(wire.runtime, 2 * MILLISECOND));
    EXPECT_OK(actium_stop_after_drain(wire.runtime, actor));
    RUN_UNTIL(wire.runtime, !actium_is_alive(wire.runtime, actor));
}

TEST(ON_STEP, is_idle_foretells_step_on_the_network_in_memory) {
    struct wire wire = wire_open(kind);
    deliver_to(&wire, wire.server, probe, NO_HOOKS);
    deliver_to(&wire, wire.listener, probe, NO_HOOKS);
    wire_say(&wire, wire.client, "hello");
    EXPECT_HANDLE(actium_connect(wire.runtime, wire.address, HOUR));
    for (int steps = 0; steps < 4; steps++) {
        EXPECT_EQUAL(actium_is_idle(wire.runtime), steps >= 2);
        EXPECT_EQUAL(actium_step(wire.runtime), steps < 2);
    }
    EXPECT_SEEN(ACTIUM_EVENT_DATA, ACTIUM_EVENT_ACCEPTED);
}

TEST(ON_STEP, data_is_not_silence) {
    struct wire wire = wire_open(kind);
    actium_actor actor = deliver_to(&wire, wire.server, probe, NO_HOOKS);
    EXPECT_OK(actium_set_receive_timeout(wire.runtime, actor, 2 * SECOND));
    EXPECT_OK(actium_run_for(wire.runtime, SECOND));
    wire_say(&wire, wire.client, "still here");
    int64_t spoke = actium_now(wire.runtime);
    EXPECT_OK(actium_run(wire.runtime));
    EXPECT_SEEN(ACTIUM_EVENT_DATA, ACTIUM_EVENT_RECEIVE_TIMEOUT);
    EXPECT_EQUAL(actium_now(wire.runtime) - spoke, 2 * SECOND);
}
