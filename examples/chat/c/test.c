/* The chat on the step runtime, whose network is in memory: no port, no thread and no waiting. */
#include "../../must.h"
#include "chat.h"

#include <actium.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ADDRESS[] = "127.0.0.1:7000";

static actium_runtime *runtime;
static actium_actor server;

static void expect(bool holds, const char *claim) {
    if (!holds) {
        fprintf(stderr, "expected: %s\n", claim);
        exit(EXIT_FAILURE);
    }
}

/* Lets the chat do all that it can, and then reads what the client has been sent. */
static const char *heard_by(actium_socket client) {
    static char text[ACTIUM_MAX_READ + 1];
    must(runtime, actium_drain(runtime, 0));
    actium_future read = must(runtime, actium_read(runtime, client, ACTIUM_MAX_READ, ACTIUM_NEVER));
    must(runtime, actium_drain(runtime, 0));

    actium_event result;
    if (actium_result(runtime, read, 0, &result) == ACTIUM_NOT_SETTLED)
        snprintf(text, sizeof text, "(silence)");
    else if (result.message.size == 0)
        snprintf(text, sizeof text, "(closed)");
    else
        snprintf(text, sizeof text, "%.*s", (int)result.message.size,
                 (const char *)result.message.data);
    actium_cancel(runtime, read);
    actium_release(runtime, read);
    return text;
}

static void hears(actium_socket client, const char *text) {
    expect(strcmp(heard_by(client), text) == 0, text);
}

static void types(actium_socket client, const char *text) {
    must(runtime, actium_try_write(runtime, client, text, (int64_t)strlen(text)));
    must(runtime, actium_drain(runtime, 0));
}

static actium_socket arrives(const char *greeting) {
    actium_future connection = must(runtime, actium_connect(runtime, ADDRESS, ACTIUM_NEVER));
    must(runtime, actium_drain(runtime, 0));
    actium_event result;
    must(runtime, actium_result(runtime, connection, 0, &result));
    actium_release(runtime, connection);
    hears(result.message.value, greeting);
    return result.message.value;
}

static void a_line_reaches_its_room_and_no_other(actium_socket one, actium_socket two) {
    types(one, "/name ada\nhel");
    hears(one, "* you are ada in lobby\n");
    types(one, "lo\r\n/join attic\nanyone?\n");
    hears(one, "ada: hello\n* you are ada in attic\nada: anyone?\n");
    hears(two, "ada: hello\n");
    types(two, "hi\n");
    hears(one, "(silence)");
}

static void a_room_that_cannot_be_named_is_not_joined(actium_socket one, actium_socket two) {
    types(one, "/join a/b\n/join \n");
    hears(one, "* you are guest1 in lobby\n* you are guest1 in lobby\n");
    types(two, "hi\n");
    hears(one, "guest2: hi\n");
}

static void nothing_is_left_when_all_have_gone(actium_socket one, actium_socket two) {
    types(one, "/join attic\n");
    actium_close_socket(runtime, one);
    actium_close_socket(runtime, two);
    must(runtime, actium_drain(runtime, 0));
    expect(actium_children(runtime, server, NULL, 0) == 0, "no room and no connection");
}

static void a_client_that_stops_reading_is_closed_alone(actium_socket one, actium_socket two) {
    char line[CHAT_MAX_LINE + 2] = {[CHAT_MAX_LINE] = '\n'};
    memset(line, 'x', CHAT_MAX_LINE);
    for (int i = 0; i < 1000; i++) {
        types(one, line);
        expect(strcmp(heard_by(one) + strlen("guest1: "), line) == 0, "the line comes back");
    }
    while (strchr(heard_by(two), 'x'))
        continue;
    hears(two, "(closed)");
}

static void run(void (*test)(actium_socket, actium_socket)) {
    actium_runtime_options options = {.size = sizeof options, .kind = ACTIUM_RUNTIME_STEP};
    must(NULL, actium_create(&options, &runtime));
    server = must(runtime, chat_start(runtime, must(runtime, actium_listen(runtime, ADDRESS))));
    actium_socket one = arrives("* you are guest1 in lobby\n");
    test(one, arrives("* you are guest2 in lobby\n"));
    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
}

int main(void) {
    run(a_line_reaches_its_room_and_no_other);
    run(a_room_that_cannot_be_named_is_not_joined);
    run(nothing_is_left_when_all_have_gone);
    run(a_client_that_stops_reading_is_closed_alone);
    return 0;
}
