#include "runtimes/io/output.h"

#include "core/status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CHUNK = 4000 };
static const char verb[] = "write to the socket";

struct chunk {
    struct link link;
    /* The write that waits for these bytes to be taken, or NULL once they are. */
    struct future *future;
    size_t sent;
    size_t size;
    size_t capacity;
    char bytes[];
};

static struct chunk *chunk_at(const struct socket *socket, struct link *link) {
    return link == &socket->chunks ? NULL : CONTAINER_OF(link, struct chunk, link);
}

static struct chunk *append(struct socket *socket, const void *data, size_t size, size_t capacity) {
    struct chunk *chunk = malloc(sizeof *chunk + capacity);
    if (!chunk)
        return NULL;
    *chunk = (struct chunk){.size = size, .capacity = capacity};
    if (size)
        memcpy(chunk->bytes, data, size);
    list_append(&socket->chunks, &chunk->link);
    return chunk;
}

static void remove_chunk(struct socket *socket, struct chunk *chunk) {
    if (chunk->future)
        socket->waiting -= sizeof *chunk + chunk->size;
    else
        socket->taken -= chunk->size - chunk->sent;
    list_remove(&chunk->link);
    free(chunk);
}

/* Returns its future, which no longer has to do with the socket. */
static struct future *disown(struct chunk *chunk) {
    chunk->future->data = NULL;
    return chunk->future;
}

void ac_output_refuse_waiting(actium_runtime *rt, struct socket *socket) {
    while (socket->waiting) {
        struct chunk *last = CONTAINER_OF(list_take_last(&socket->chunks), struct chunk, link);
        struct future *future = disown(last);
        remove_chunk(socket, last);
        if (socket->error)
            ac_io_fail(rt, future, socket->error, verb);
        else
            ac_future_settle(rt, future, ACTIUM_SOCKET_CLOSED);
    }
}

void ac_output_drop(actium_runtime *rt, struct socket *socket) {
    ac_output_refuse_waiting(rt, socket);
    for (struct link *at = socket->chunks.next, *next; at != &socket->chunks; at = next) {
        next = at->next;
        remove_chunk(socket, chunk_at(socket, at));
    }
}

/* Returns how much went. A failure is left in `socket->error`. */
static size_t send_some(actium_runtime *rt, struct socket *socket, const char *bytes, size_t size) {
    if (!socket->may_write || size == 0)
        return 0;
    ssize_t sent = ac_transport(rt)->send(ac_runtime_of(rt), socket, bytes, size);
    if (sent < 0 && sent != -EAGAIN) {
        socket->error = (int)-sent;
        /* The peer may have said why it left, and that can still be read. */
        socket->may_read = socket->has_hung_up = true;
    }
    socket->may_write = sent == (ssize_t)size;
    return sent < 0 ? 0 : (size_t)sent;
}

static bool has_room(const struct socket *socket, size_t size) {
    return socket->taken == 0 || socket->taken + size <= ACTIUM_WRITE_BUFFER;
}

/* Takes the first write that waits, if there is room for it. */
static bool take_next(actium_runtime *rt, struct socket *socket) {
    struct chunk *chunk = socket->waiting ? chunk_at(socket, socket->chunks.next) : NULL;
    while (chunk && !chunk->future)
        chunk = chunk_at(socket, chunk->link.next);
    if (!chunk || !has_room(socket, chunk->size))
        return false;
    struct future *future = disown(chunk);
    chunk->future = NULL;
    socket->waiting -= sizeof *chunk + chunk->size;
    socket->taken += chunk->size;
    ac_future_settle(rt, future, ACTIUM_OK);
    return true;
}

static void send_taken(actium_runtime *rt, struct socket *socket) {
    for (struct chunk *chunk; (chunk = chunk_at(socket, socket->chunks.next)) && !chunk->future;) {
        size_t sent = send_some(rt, socket, chunk->bytes + chunk->sent, chunk->size - chunk->sent);
        chunk->sent += sent;
        socket->taken -= sent;
        if (chunk->sent < chunk->size)
            break;
        free(CONTAINER_OF(list_take_first(&socket->chunks), struct chunk, link));
    }
}

void ac_output_flush(actium_runtime *rt, struct socket *socket) {
    do
        send_taken(rt, socket);
    while (!socket->error && take_next(rt, socket));
    if (socket->error)
        ac_output_drop(rt, socket);
}

static bool buffer(struct socket *socket, const char *bytes, size_t size) {
    struct chunk *last = CONTAINER_OF(socket->chunks.previous, struct chunk, link);
    if (!list_is_empty(&socket->chunks) && last->capacity - last->size >= size) {
        memcpy(last->bytes + last->size, bytes, size);
        last->size += size;
    } else if (!append(socket, bytes, size, size < SMALLEST_CHUNK ? SMALLEST_CHUNK : size)) {
        return false;
    }
    socket->taken += size;
    return true;
}

int32_t ac_try_write(actium_runtime *rt, struct socket *socket, const void *data, size_t size) {
    if (socket->error)
        return ac_refuse_errno(rt, socket->error, verb);
    if (socket->waiting || !has_room(socket, size))
        return ac_refuse_plainly(rt, ACTIUM_SOCKET_FULL);
    size_t sent = list_is_empty(&socket->chunks) ? send_some(rt, socket, data, size) : 0;
    if (sent == size)
        return ACTIUM_OK;
    /* With a part sent and the rest lost, the stream is of no more use. */
    if (!socket->error && !buffer(socket, (const char *)data + sent, size - sent))
        socket->error = ENOMEM;
    int error = socket->error;
    ac_socket_ready(rt, socket, 0);
    return error ? ac_refuse_errno(rt, error, verb) : ACTIUM_OK;
}

static void withdraw(actium_runtime *rt, struct future *future) {
    if (!future->data)
        return;
    struct socket *socket = ac_socket_record(rt, future->subject);
    struct chunk *chunk = future->data;
    disown(chunk);
    remove_chunk(socket, chunk);
    /* A smaller write behind it may fit now. Settling that one here could recurse. */
    if (socket->waiting && !socket->is_paused)
        ac_socket_pause(rt, socket, 0);
}

static const struct future_kind write_kind = {.description = "a socket's peer to read",
                                              .outlives_holders = true,
                                              .logs_unread_error = true,
                                              .follows_waiter = true,
                                              .detach = withdraw};

actium_future ac_write(actium_runtime *rt, struct socket *socket, const void *data, size_t size,
                       int64_t timeout) {
    if (socket->waiting && socket->waiting + size > ACTIUM_MAX_WAITING_WRITES)
        return ac_refuse(rt, ACTIUM_SOCKET_FULL,
                         "%zu bytes of writes wait on the socket already: await each write before "
                         "the next",
                         socket->waiting);
    struct future *future = ac_future_new(rt, &write_kind);
    if (!future)
        return ac_future_abort(rt, future);
    int32_t status = ac_try_write(rt, socket, data, size);
    if (status == ACTIUM_OK) {
        ac_future_settle(rt, future, status);
    } else if (status != ACTIUM_SOCKET_FULL) {
        ac_io_fail(rt, future, rt->last_errno, verb);
    } else {
        struct chunk *chunk =
            ac_io_set_timeout(rt, future, timeout) ? append(socket, data, size, size) : NULL;
        if (!chunk)
            return ac_future_abort(rt, future);
        chunk->future = future;
        future->data = chunk;
        future->subject = socket->handle;
        socket->waiting += sizeof *chunk + size;
    }
    return future->handle;
}
