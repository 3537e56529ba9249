/* The server, and its actor for each connection. */
#include "chat.h"
#include "room.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name and a line, or a name and a room, with some words around them. */
enum { MAX_OUTPUT = 2 * CHAT_MAX_LINE + 32 };

typedef struct {
    actium_runtime *runtime;
    actium_actor server;
    actium_actor room;
    actium_socket socket;
    int line_size;
    char line[CHAT_MAX_LINE + 1];
    char name[CHAT_MAX_LINE + 1];
    char room_name[CHAT_MAX_LINE + 1];
} client;

static void tell_whereabouts(const client *self) {
    char text[MAX_OUTPUT];
    int size = snprintf(text, sizeof text, "* you are %s in %s\n", self->name, self->room_name);
    write_or_close(self->runtime, self->socket, text, size);
}

/* The functions that return a bool say whether the connection goes on. */
static bool join(client *self, const char *name) {
    if (strcmp(name, self->room_name) != 0) {
        actium_actor room = room_join(self->runtime, self->server, name, self->socket);
        if (room < 0 && room != ACTIUM_INVALID_NAME)
            return false;
        if (room > 0 && self->room)
            room_leave(self->runtime, self->room, self->socket);
        if (room > 0) {
            self->room = room;
            snprintf(self->room_name, sizeof self->room_name, "%s", name);
        }
    }
    tell_whereabouts(self);
    return true;
}

/* The socket is not read while this waits for the room, so a flood only slows its own sender. */
static bool say(const client *self) {
    char text[MAX_OUTPUT];
    int size = snprintf(text, sizeof text, "%s: %s\n", self->name, self->line);
    return room_say(self->runtime, self->room, text, size) == ACTIUM_OK;
}

static bool end_line(client *self) {
    if (self->line_size > 0 && self->line[self->line_size - 1] == '\r')
        self->line_size--;
    self->line[self->line_size] = '\0';
    self->line_size = 0;

    if (strncmp(self->line, "/join ", 6) == 0)
        return join(self, self->line + 6);
    if (strncmp(self->line, "/name ", 6) != 0)
        return say(self);
    snprintf(self->name, sizeof self->name, "%s", self->line + 6);
    tell_whereabouts(self);
    return true;
}

static bool take_bytes(client *self, const char *bytes, int64_t size) {
    for (int64_t i = 0; i < size; i++) {
        if (bytes[i] != '\n' && self->line_size < CHAT_MAX_LINE)
            self->line[self->line_size++] = bytes[i];
        else if (bytes[i] != '\n' || !end_line(self))
            return false;
    }
    return true;
}

static int32_t connection(actium_runtime *runtime, const actium_event *event) {
    client *self = (client *)(intptr_t)event->context;
    bool goes_on = true;
    if (event->type == ACTIUM_EVENT_START)
        goes_on = join(self, "lobby");
    else if (event->type == ACTIUM_EVENT_DATA)
        goes_on = take_bytes(self, event->message.data, event->message.size);
    else if (event->type == ACTIUM_EVENT_CLOSED)
        goes_on = false;
    else if (event->type == ACTIUM_EVENT_STOP && self->room)
        room_leave(runtime, self->room, self->socket);
    else if (event->type == ACTIUM_EVENT_FREE)
        free(self);

    /* The actor owns its socket, so this closes that too. */
    if (!goes_on)
        actium_stop(runtime, event->self);
    return ACTIUM_DONE;
}

static bool welcome(actium_runtime *runtime, actium_actor server, actium_socket socket,
                    int64_t number) {
    client *guest = calloc(1, sizeof *guest);
    if (!guest)
        return false;
    guest->runtime = runtime;
    guest->server = server;
    guest->socket = socket;
    snprintf(guest->name, sizeof guest->name, "guest%" PRId64, number);

    actium_spawn_options options = {
        .size = sizeof options, .flags = ACTIUM_WITH_STACK, .parent = server};
    actium_actor owner = actium_spawn(runtime, connection, (intptr_t)guest, &options);
    if (owner < 0)
        free(guest);
    return owner > 0 && actium_deliver(runtime, socket, owner) == ACTIUM_OK;
}

/* Its whole state is the number of guests so far, which it keeps in its context. */
static int32_t server_behavior(actium_runtime *runtime, const actium_event *event) {
    if (event->type == ACTIUM_EVENT_ACCEPTED) {
        int64_t number = event->context + 1;
        actium_become(runtime, event->self, server_behavior, number);
        if (!welcome(runtime, event->self, event->message.value, number))
            actium_close_socket(runtime, event->message.value);
    }
    return ACTIUM_DONE;
}

actium_actor chat_start(actium_runtime *runtime, actium_socket listener) {
    actium_spawn_options options = {.size = sizeof options, .name = "chat", .name_size = 4};
    actium_actor server = actium_spawn(runtime, server_behavior, 0, &options);
    if (server < 0)
        return server;
    int32_t status = actium_deliver(runtime, listener, server);
    return status < 0 ? status : server;
}
