/* Each socket is registered once, for edges, so that reading and writing cost no other calls. */
#include "runtimes/fiber/network.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { FLAGS = SOCK_NONBLOCK | SOCK_CLOEXEC, LONGEST_QUEUE = 65535, DRAINS = 16 };

struct raw_address {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
        struct sockaddr_un local;
    };
    socklen_t size;
};

static int encode(const struct address *address, struct raw_address *raw) {
    *raw = (struct raw_address){.size = sizeof raw->local};
    if (address->is_unix) {
        raw->local.sun_family = AF_UNIX;
        memcpy(raw->local.sun_path, address->name, strlen(address->name));
        return 0;
    }
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    if (getaddrinfo(address->name, NULL, &hints, &found) != 0)
        return EADDRNOTAVAIL;
    raw->size = found->ai_addrlen;
    memcpy(&raw->any, found->ai_addr, raw->size);
    freeaddrinfo(found);
    *(raw->any.sa_family == AF_INET ? &raw->ipv4.sin_port : &raw->ipv6.sin6_port) =
        htons((uint16_t)address->port);
    return 0;
}

static void set_option(int descriptor, int level, int option, int value) {
    setsockopt(descriptor, level, option, &value, sizeof value);
}

/* Connections inherit these from their listener. The probes find a peer that has vanished without
 * a word in two minutes. */
static int open_descriptor(const struct raw_address *raw) {
    int descriptor = socket(raw->any.sa_family, SOCK_STREAM | FLAGS, 0);
    if (descriptor >= 0 && raw->any.sa_family != AF_UNIX) {
        set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
        set_option(descriptor, SOL_SOCKET, SO_KEEPALIVE, 1);
        set_option(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, 60);
        set_option(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, 15);
        set_option(descriptor, IPPROTO_TCP, TCP_KEEPCNT, 4);
    }
    return descriptor;
}

static void ready(struct poller *poller, struct watcher *watcher, unsigned readiness) {
    ac_socket_ready(&CONTAINER_OF(poller, struct runtime, poller)->system,
                    CONTAINER_OF(watcher, struct socket, watcher), readiness);
}

/* Closes the descriptor if it fails, or if `error` says that something before it has. */
static int watch(struct runtime *runtime, struct socket *socket, int descriptor, int error) {
    socket->watcher = (struct watcher){.descriptor = descriptor, .ready = ready};
    if (!error)
        error = ac_poller_watch(&runtime->poller, &socket->watcher, READABLE | WRITABLE | EDGES);
    if (error && descriptor >= 0)
        close(descriptor);
    return error;
}

static bool is_abandoned(const struct raw_address *raw) {
    struct stat status;
    if (lstat(raw->local.sun_path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return false;
    int probe = open_descriptor(raw);
    bool is_refused = connect(probe, &raw->any, raw->size) != 0 && errno == ECONNREFUSED;
    close(probe);
    return is_refused;
}

static int bind_to(int descriptor, const struct raw_address *raw) {
    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    int error = bind(descriptor, &raw->any, raw->size) == 0 ? 0 : errno;
    if (error == EADDRINUSE && raw->any.sa_family == AF_UNIX && is_abandoned(raw) &&
        unlink(raw->local.sun_path) == 0)
        error = bind(descriptor, &raw->any, raw->size) == 0 ? 0 : errno;
    return error || listen(descriptor, LONGEST_QUEUE) == 0 ? error : errno;
}

static ino_t inode_of(const char *path) {
    struct stat status;
    return path && lstat(path, &status) == 0 ? status.st_ino : 0;
}

static int listen_on(struct runtime *runtime, struct socket *socket,
                     const struct address *address) {
    struct raw_address raw;
    int error = encode(address, &raw);
    if (error)
        return error;
    int descriptor = open_descriptor(&raw);
    error = watch(runtime, socket, descriptor, descriptor < 0 ? errno : bind_to(descriptor, &raw));
    /* In full, since the working directory may change before it is removed. */
    if (!error && address->is_unix)
        socket->path = realpath(address->name, NULL);
    socket->inode = inode_of(socket->path);
    return error;
}

static int connect_to(struct runtime *runtime, struct socket *socket,
                      const struct address *address) {
    struct raw_address raw;
    int error = encode(address, &raw);
    if (error)
        return error;
    int descriptor = open_descriptor(&raw);
    int progress = descriptor >= 0 && connect(descriptor, &raw.any, raw.size) == 0 ? 0 : errno;
    error = watch(runtime, socket, descriptor, progress == EINPROGRESS ? 0 : progress);
    return error ? error : progress;
}

/* The announcement may be left over from an earlier attempt that had the same descriptor. */
static int outcome(struct socket *socket) {
    int error = 0;
    socklen_t size = sizeof error;
    struct raw_address peer = {.size = sizeof peer.local};
    getsockopt(socket->watcher.descriptor, SOL_SOCKET, SO_ERROR, &error, &size);
    if (error || getpeername(socket->watcher.descriptor, &peer.any, &peer.size) == 0)
        return error;
    return EINPROGRESS;
}

static int accept_from(struct runtime *runtime, struct socket *listener, struct socket *socket) {
    int descriptor = accept4(listener->watcher.descriptor, NULL, NULL, FLAGS);
    return watch(runtime, socket, descriptor, descriptor < 0 ? errno : 0);
}

static ssize_t receive(struct runtime *runtime, struct socket *socket, void *bytes, size_t size) {
    (void)runtime;
    ssize_t got = recv(socket->watcher.descriptor, bytes, size, 0);
    return got < 0 ? -errno : got;
}

static ssize_t send_to(struct runtime *runtime, struct socket *socket, const void *bytes,
                       size_t size) {
    (void)runtime;
    ssize_t sent = send(socket->watcher.descriptor, bytes, size, MSG_NOSIGNAL);
    return sent < 0 ? -errno : sent;
}

static int address_of(struct socket *socket, bool peer, struct address *address) {
    struct raw_address raw = {.size = sizeof raw.local};
    int descriptor = socket->watcher.descriptor;
    if ((peer ? getpeername(descriptor, &raw.any, &raw.size)
              : getsockname(descriptor, &raw.any, &raw.size)) != 0)
        return errno;
    address->is_unix = raw.any.sa_family == AF_UNIX;
    if (address->is_unix) {
        memcpy(address->name, raw.local.sun_path, sizeof raw.local.sun_path);
        return 0;
    }
    address->port = ntohs(raw.any.sa_family == AF_INET ? raw.ipv4.sin_port : raw.ipv6.sin6_port);
    return getnameinfo(&raw.any, raw.size, address->name, sizeof address->name, NULL, 0,
                       NI_NUMERICHOST) == 0
               ? 0
               : EADDRNOTAVAIL;
}

/* Closing over unread input would reset the connection. What a Unix socket has sent is with its
 * peer already, and so is what TCP has had acknowledged. */
static size_t unsent(struct socket *socket, bool is_complete) {
    int descriptor = socket->watcher.descriptor;
    char bytes[16384];
    ssize_t got = sizeof bytes;
    for (int i = 0; i < DRAINS && got == sizeof bytes; i++)
        got = recv(descriptor, bytes, sizeof bytes, 0);
    struct raw_address peer = {.size = sizeof peer.local};
    int size = 0;
    if (getpeername(descriptor, &peer.any, &peer.size) != 0 || peer.any.sa_family == AF_UNIX ||
        ioctl(descriptor, TIOCOUTQ, &size) != 0)
        return 0;
    /* The end of the stream counts as a byte. */
    size -= size > 0 && socket->has_sent_end;
    if (size > 0 && is_complete && !socket->has_sent_end)
        socket->has_sent_end = shutdown(descriptor, SHUT_WR) == 0;
    return (size_t)size;
}

static void close_socket(struct runtime *runtime, struct socket *socket) {
    ac_poller_watch(&runtime->poller, &socket->watcher, 0);
    /* A successor may have put a file of its own there. */
    if (socket->path && inode_of(socket->path) == socket->inode)
        unlink(socket->path);
    close(socket->watcher.descriptor);
    free(socket->path);
    socket->path = NULL;
}

const struct transport ac_system_transport = {listen_on, connect_to, outcome, accept_from, receive,
                                              send_to,   address_of, unsent,  close_socket};
