/* Sockets, written once above a transport: the system's, or the step runtime's in memory.
 *
 * A transport never blocks. It answers EAGAIN, and calls ac_socket_ready() when that has
 * changed. */
#pragma once

#include "core/future.h"
#include "core/source.h"
#include "runtimes/io/address.h"
#include "runtimes/runtime.h"

#include <sys/types.h>

struct socket;

/* Those that return an int give 0 or an errno, and the others a size or a negated errno. */
struct transport {
    int (*listen)(struct runtime *runtime, struct socket *socket, const struct address *address);
    /* After EINPROGRESS the socket becomes writable, and `outcome` says how it went. */
    int (*connect)(struct runtime *runtime, struct socket *socket, const struct address *address);
    int (*outcome)(struct socket *socket);
    int (*accept)(struct runtime *runtime, struct socket *listener, struct socket *socket);
    ssize_t (*receive)(struct runtime *runtime, struct socket *socket, void *bytes, size_t size);
    ssize_t (*send)(struct runtime *runtime, struct socket *socket, const void *bytes, size_t size);
    int (*address)(struct socket *socket, bool peer, struct address *address);
    /* For a socket that is closing: throws its input away, and returns how many bytes have been
     * sent but would still be lost by a close. With `is_complete`, the end of the stream follows
     * them. */
    size_t (*unsent)(struct socket *socket, bool is_complete);
    void (*close)(struct runtime *runtime, struct socket *socket);
};

struct socket {
    int64_t handle;
    /* The handle that its mail names: its own, unless it only stands in for one that is gone. */
    int64_t subject;
    struct source source;
    /* Futures that wait to read or accept. */
    struct link readers;
    /* What reads took and nobody looked at, to be read again; and the bytes given out so far. */
    struct envelope *returned;
    int64_t position;
    /* Output: first what has been taken, and then the writes that wait. */
    struct link chunks;
    size_t taken;
    size_t waiting;
    /* Looks at the socket again after a pause, or ends its lingering. */
    struct timer *timer;
    struct connecting *connecting;
    /* The transport's. */
    union {
        struct {
            struct watcher watcher;
            char *path;
            ino_t inode;
            bool has_sent_end;
        };
        struct endpoint *endpoint;
    };
    /* While it lingers: what was left to send at the last look, and when that is given up. */
    size_t left;
    int64_t linger_end;
    /* The errno that ended the connection. */
    int error;
    /* Reads that were answered at once since it last had to wait. */
    uint8_t streak;
    /* What it adds to the system's `io_waits` and `idle_io_waits`. */
    bool is_counted;
    bool is_counted_idle;
    bool is_listener;
    bool is_accepted;
    /* The transport has it. That goes on after `is_closed` while it lingers. */
    bool is_open;
    bool is_closed;
    /* Its waits are being ended, which must not free it yet. */
    bool is_closing;
    bool is_lingering;
    bool is_given_up;
    bool is_delivering;
    bool is_paused;
    bool is_short_of_descriptors;
    bool may_read;
    bool may_write;
    bool has_hung_up;
};

/* One that the transport does not have yet, or NULL. `owner` may be NULL. */
struct socket *ac_socket_new(actium_runtime *rt, struct actor *owner);
/* The actor whose callback is running, or NULL. */
struct actor *ac_socket_maker(const actium_runtime *rt);
/* Gives ACTIUM_SOCKET_CLOSED, with no sentence stored, for one that is closed. */
int32_t ac_socket_find(actium_runtime *rt, actium_socket handle, struct socket **socket);
actium_socket ac_socket_listen(actium_runtime *rt, const char *address);
int32_t ac_socket_address(actium_runtime *rt, struct socket *socket, bool peer, char *text);

/* From the transport. */
void ac_socket_ready(actium_runtime *rt, struct socket *socket, unsigned readiness);
/* After any change: signals its owner, keeps the counts, and frees it once nothing is left. */
void ac_socket_review(actium_runtime *rt, struct socket *socket);
/* Leaves its input alone for this long. */
void ac_socket_pause(actium_runtime *rt, struct socket *socket, int64_t delay);

void ac_socket_close(actium_runtime *rt, struct socket *socket);
void ac_socket_close_handle(actium_runtime *rt, int64_t handle);
void ac_sockets_wind_down(struct runtime *runtime, enum winding winding);

/* Gives the future a timer that settles it with ACTIUM_TIMEOUT. False when out of memory. */
bool ac_io_set_timeout(actium_runtime *rt, struct future *future, int64_t timeout);
/* `what` completes "cannot ...". */
void ac_io_fail(actium_runtime *rt, struct future *future, int error, const char *what);

static inline const struct transport *ac_transport(const actium_runtime *rt) {
    return ac_runtime_of(rt)->network.transport;
}

/* Also one that is closed. */
static inline struct socket *ac_socket_record(const actium_runtime *rt, int64_t handle) {
    return ac_slab_find(&ac_runtime_of(rt)->network.sockets, handle);
}
