/* Each end of a connection has a small buffer, so that a test can have a peer that is slow. */
#include "runtimes/step/network.h"

#include "core/timer.h"
#include "runtimes/step/explorer/chooser.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_SIZE = 65536,
    FIRST_FREE_PORT = 49152,
    FREE_PORTS = 16384,
    DELAY = 100 * 1000 * 1000
};

struct endpoint {
    /* Its place among the listeners, or in its listener's queue. */
    struct link link;
    struct link queue;
    /* NULL until it has been accepted. */
    struct socket *socket;
    /* NULL once that has closed. */
    struct endpoint *peer;
    struct address address;
    struct address peer_address;
    /* What it has yet to read. */
    char *bytes;
    size_t size;
    /* What its socket has yet to be told. */
    struct link with_news;
    unsigned news;
    bool was_reset;
    /* Faults: a read stops at this many bytes, if not 0, and none is answered while the timer
     * runs. */
    size_t split;
    struct timer *delay;
};

void ac_memory_tell_news(struct runtime *runtime) {
    struct step *step = &runtime->step;
    while (!list_is_empty(&step->news)) {
        struct endpoint *endpoint = CONTAINER_OF(step->news.next, struct endpoint, with_news);
        unsigned news = endpoint->news;
        if (endpoint->peer && endpoint->size == 0)
            news &= ~READABLE;
        endpoint->news = 0;
        list_remove(&endpoint->with_news);
        ac_socket_ready(&runtime->system, endpoint->socket, news);
    }
    list_remove(&step->news_notice.link);
}

static void show_news(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    (void)frame;
    (void)notice;
    ac_memory_tell_news(ac_runtime_of(rt));
}

/* News waits until the turn has ended, as the other socket may be in the middle of a call. */
static void announce(struct runtime *runtime, struct endpoint *endpoint, unsigned news) {
    struct step *step = &runtime->step;
    if (!endpoint || !endpoint->socket)
        return;
    if (list_is_empty(&step->news_notice.link))
        ac_notice_post(&runtime->system, &step->news_notice, show_news);
    if (!endpoint->news)
        list_append(&step->news, &endpoint->with_news);
    endpoint->news |= news;
}

static struct endpoint *find_listener(struct step *step, const struct address *address) {
    for (struct link *at = step->listeners.next; at != &step->listeners; at = at->next) {
        struct endpoint *listener = CONTAINER_OF(at, struct endpoint, link);
        const struct address *its = &listener->address;
        if (its->is_unix == address->is_unix &&
            (its->is_unix ? strcmp(its->name, address->name) == 0 : its->port == address->port))
            return listener;
    }
    return NULL;
}

static struct endpoint *new_endpoint(struct step *step, const struct address *address) {
    struct endpoint *endpoint = calloc(1, sizeof *endpoint);
    if (!endpoint)
        return NULL;
    list_init(&endpoint->link);
    list_init(&endpoint->queue);
    list_init(&endpoint->with_news);
    struct address *own = &endpoint->address;
    *own = *address;
    for (int tries = 0; !address->is_unix && address->port == 0 && tries < FREE_PORTS; tries++) {
        own->port = FIRST_FREE_PORT + step->last_port;
        step->last_port = (step->last_port + 1) % FREE_PORTS;
        if (!find_listener(step, own))
            break;
    }
    return endpoint;
}

static void attach(struct socket *socket, struct endpoint *endpoint) {
    socket->endpoint = endpoint;
    endpoint->socket = socket;
    socket->has_hung_up = !endpoint->peer;
    /* Readiness is exact here, so that no step is spent on finding nothing. */
    socket->may_read = endpoint->size > 0 || (!endpoint->peer && !socket->is_listener);
}

static int listen_on(struct runtime *runtime, struct socket *socket,
                     const struct address *address) {
    if (find_listener(&runtime->step, address))
        return EADDRINUSE;
    struct endpoint *listener = new_endpoint(&runtime->step, address);
    if (!listener)
        return ENOMEM;
    attach(socket, listener);
    list_append(&runtime->step.listeners, &listener->link);
    return 0;
}

static int connect_to(struct runtime *runtime, struct socket *socket,
                      const struct address *address) {
    struct endpoint *listener = find_listener(&runtime->step, address);
    if (!listener)
        return address->is_unix ? ENOENT : ECONNREFUSED;
    struct address own = address->is_unix ? (struct address){.is_unix = true}
                                          : (struct address){.name = "127.0.0.1"};
    struct endpoint *near = new_endpoint(&runtime->step, &own);
    struct endpoint *far = near ? new_endpoint(&runtime->step, address) : NULL;
    if (!far) {
        free(near);
        return ENOMEM;
    }
    near->peer = far;
    near->peer_address = far->address;
    far->peer = near;
    far->peer_address = near->address;
    attach(socket, near);
    list_append(&listener->queue, &far->link);
    announce(runtime, listener, READABLE);
    return 0;
}

static int accept_from(struct runtime *runtime, struct socket *listener, struct socket *socket) {
    (void)runtime;
    struct link *queue = &listener->endpoint->queue;
    if (list_is_empty(queue))
        return EAGAIN;
    struct endpoint *endpoint = CONTAINER_OF(queue->next, struct endpoint, link);
    list_remove(&endpoint->link);
    attach(socket, endpoint);
    listener->may_read = !list_is_empty(queue);
    return 0;
}

static ssize_t receive(struct runtime *runtime, struct socket *socket, void *bytes, size_t most) {
    struct endpoint *endpoint = socket->endpoint;
    if (endpoint->delay)
        return -EAGAIN;
    if (endpoint->size == 0)
        return endpoint->peer ? -EAGAIN : endpoint->was_reset ? -ECONNRESET : 0;
    size_t size = endpoint->size < most ? endpoint->size : most;
    if (endpoint->split) {
        size = size < endpoint->split ? size : endpoint->split;
        endpoint->split -= size;
    }
    if (endpoint->size == BUFFER_SIZE)
        announce(runtime, endpoint->peer, WRITABLE);
    memcpy(bytes, endpoint->bytes, size);
    endpoint->size -= size;
    memmove(endpoint->bytes, endpoint->bytes + size, endpoint->size);
    socket->may_read = endpoint->size > 0 || !endpoint->peer;
    /* A short read is taken to have emptied the socket. */
    if (endpoint->size > 0 && size < most)
        announce(runtime, endpoint, READABLE);
    return (ssize_t)size;
}

static void end_delay(actium_runtime *rt, void *owner) {
    struct endpoint *endpoint = owner;
    ac_timer_free(rt, endpoint->delay);
    endpoint->delay = NULL;
    announce(ac_runtime_of(rt), endpoint, READABLE);
}

static void reset(struct runtime *runtime, struct endpoint *endpoint) {
    endpoint->peer = NULL;
    endpoint->was_reset = true;
    announce(runtime, endpoint, READABLE | WRITABLE | HUNG_UP);
}

/* False if the connection is cut. */
static bool suffer_fault(struct runtime *runtime, struct endpoint *reader, size_t size) {
    actium_runtime *rt = &runtime->system;
    struct move fault = ac_chooser_write(runtime, size);
    if (fault.kind == MOVE_SPLIT) {
        reader->split = reader->size + fault.actor;
    } else if (fault.kind == MOVE_LAG && !reader->delay) {
        reader->delay = ac_timer_new(rt, end_delay, reader);
        rt->starved |= !reader->delay || !ac_timer_start(rt, reader->delay, DELAY);
    } else if (fault.kind == MOVE_CUT) {
        reset(runtime, reader->peer);
        reset(runtime, reader);
    }
    return fault.kind != MOVE_CUT;
}

static ssize_t send_to(struct runtime *runtime, struct socket *socket, const void *bytes,
                       size_t size) {
    struct endpoint *peer = socket->endpoint->peer;
    if (!peer)
        return -EPIPE;
    size = size < BUFFER_SIZE - peer->size ? size : BUFFER_SIZE - peer->size;
    if (size == 0)
        return -EAGAIN;
    if (runtime->step.chooser && !suffer_fault(runtime, peer, size))
        return -ECONNRESET;
    char *grown = realloc(peer->bytes, peer->size + size);
    if (!grown)
        return -ENOMEM;
    peer->bytes = grown;
    memcpy(grown + peer->size, bytes, size);
    peer->size += size;
    announce(runtime, peer, READABLE);
    return (ssize_t)size;
}

static int address_of(struct socket *socket, bool peer, struct address *address) {
    *address = peer ? socket->endpoint->peer_address : socket->endpoint->address;
    return peer && socket->is_listener ? ENOTCONN : 0;
}

/* What has been sent is with the peer already. */
static size_t unsent(struct socket *socket, bool is_complete) {
    (void)socket;
    (void)is_complete;
    return 0;
}

static void free_endpoint(struct runtime *runtime, struct endpoint *endpoint) {
    if (endpoint->peer) {
        endpoint->peer->peer = NULL;
        endpoint->peer->was_reset = !endpoint->socket;
        announce(runtime, endpoint->peer, READABLE | WRITABLE | HUNG_UP);
    }
    list_remove(&endpoint->link);
    list_remove(&endpoint->with_news);
    ac_timer_free(&runtime->system, endpoint->delay);
    free(endpoint->bytes);
    free(endpoint);
}

static void close_socket(struct runtime *runtime, struct socket *socket) {
    struct link *queue = &socket->endpoint->queue;
    for (struct link *at = queue->next, *next; at != queue; at = next) {
        next = at->next;
        free_endpoint(runtime, CONTAINER_OF(at, struct endpoint, link));
    }
    free_endpoint(runtime, socket->endpoint);
}

/* Connecting never takes time here, so there is no `outcome`. */
static const struct transport transport = {listen_on, connect_to, NULL,   accept_from, receive,
                                           send_to,   address_of, unsent, close_socket};

void ac_memory_init(struct runtime *runtime) {
    runtime->network.transport = &transport;
    list_init(&runtime->step.listeners);
    list_init(&runtime->step.news);
    list_init(&runtime->step.news_notice.link);
}
