#include "room.h"

#include <stdlib.h>
#include <string.h>

enum request { JOIN, LEAVE, SAY };

typedef struct member {
    struct member *next;
    actium_socket socket;
} member;

void write_or_close(actium_runtime *runtime, actium_socket client, const char *line, int64_t size) {
    if (actium_try_write(runtime, client, line, size) != ACTIUM_OK)
        actium_close_socket(runtime, client);
}

static int32_t add(member **members, actium_socket socket) {
    member *newcomer = malloc(sizeof *newcomer);
    if (!newcomer)
        return ACTIUM_NO_MEMORY;
    *newcomer = (member){.next = *members, .socket = socket};
    *members = newcomer;
    return ACTIUM_OK;
}

static void drop(member **members, actium_socket socket) {
    while (*members && (*members)->socket != socket)
        members = &(*members)->next;
    member *leaver = *members;
    if (leaver)
        *members = leaver->next;
    free(leaver);
}

static void handle(actium_runtime *runtime, actium_actor self, member **members,
                   const actium_message *request) {
    if (request->tag == JOIN) {
        actium_reply(runtime, self, 0, add(members, request->value));
    } else if (request->tag == LEAVE) {
        drop(members, request->value);
    } else {
        for (const member *each = *members; each; each = each->next)
            write_or_close(runtime, each->socket, request->data, request->size);
        actium_reply(runtime, self, 0, ACTIUM_OK);
    }
    if (!*members)
        actium_stop(runtime, self);
}

static int32_t room_behavior(actium_runtime *runtime, const actium_event *event) {
    member **members = (member **)(intptr_t)event->context;
    if (event->type == ACTIUM_EVENT_MESSAGE) {
        handle(runtime, event->self, members, &event->message);
    } else if (event->type == ACTIUM_EVENT_FREE) {
        while (*members)
            drop(members, (*members)->socket);
        free(members);
    }
    return ACTIUM_DONE;
}

static actium_actor find_or_open(actium_runtime *runtime, actium_actor server, const char *name) {
    /* Each client waits for one request before it makes the next, which bounds this mailbox. */
    actium_spawn_options options = {.size = sizeof options,
                                    .parent = server,
                                    .name = name,
                                    .name_size = (int64_t)strlen(name),
                                    .mailbox_capacity = ACTIUM_UNBOUNDED};
    actium_actor room = actium_child(runtime, server, name, options.name_size);
    if (room != 0)
        return room;
    member **members = calloc(1, sizeof *members);
    if (!members)
        return ACTIUM_NO_MEMORY;
    room = actium_spawn(runtime, room_behavior, (intptr_t)members, &options);
    if (room < 0)
        free(members);
    return room;
}

static int32_t call(actium_runtime *runtime, actium_actor room, const actium_message *request) {
    actium_event answer;
    actium_future ask = actium_ask_message(runtime, room, request, ACTIUM_NEVER);
    int32_t status = actium_wait(runtime, ask, &answer);
    return status == ACTIUM_OK ? (int32_t)answer.message.value : status;
}

actium_actor room_join(actium_runtime *runtime, actium_actor server, const char *name,
                       actium_socket socket) {
    for (;;) {
        actium_actor room = find_or_open(runtime, server, name);
        if (room < 0)
            return room;
        int32_t status = call(runtime, room, &(actium_message){.tag = JOIN, .value = socket});
        /* Its last member may have left just ahead of us. Then we open it again. */
        if (status != ACTIUM_ACTOR_STOPPED)
            return status == ACTIUM_OK ? room : status;
    }
}

int32_t room_say(actium_runtime *runtime, actium_actor room, const char *line, int64_t size) {
    return call(runtime, room, &(actium_message){.tag = SAY, .data = line, .size = size});
}

void room_leave(actium_runtime *runtime, actium_actor room, actium_socket socket) {
    actium_tell(runtime, room, LEAVE, socket);
}
