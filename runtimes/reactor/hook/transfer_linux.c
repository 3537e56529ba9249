/* Reading, writing, connecting, accepting and closing, on sockets and pipes. */
#include "runtimes/reactor/hook/poll.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/reactor/hook/imports.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <unistd.h>

/* Not glibc's own declarations of these, whose addresses are transparent unions. */
static ssize_t (*real_recvfrom)(int, void *, size_t, int, struct sockaddr *, socklen_t *);
static ssize_t (*real_sendto)(int, const void *, size_t, int, const struct sockaddr *, socklen_t);
static int (*real_connect)(int, const struct sockaddr *, socklen_t);
static int (*real_accept)(int, struct sockaddr *, socklen_t *);
static int (*real_accept4)(int, struct sockaddr *, socklen_t *, int);
static ssize_t (*real___read_chk)(int, void *, size_t, size_t);
static ssize_t (*real___recv_chk)(int, void *, size_t, size_t, int);
AC_REAL(read);
AC_REAL(readv);
AC_REAL(recv);
AC_REAL(recvmsg);
AC_REAL(write);
AC_REAL(writev);
AC_REAL(send);
AC_REAL(sendmsg);
AC_REAL(close);

/* In place of a socket call's flags: read() or write(). */
enum { PLAIN = INT_MIN };

/* How one call goes on. */
struct plan {
    enum channel channel;
    int error;
    /* It would block, and its caller may be parked. */
    bool parks;
};

/* Signal handlers write to pipes that do not block, and must find nothing here that allocates. Nor
 * does the library's own I/O count, which in a static build comes this way. */
static bool is_left_alone(int descriptor, int flags) {
    const struct hook *hook = ac_hook_running();
    return !ac_claim_exists(ac_descriptor_connection(descriptor)) &&
           (!hook || (!hook->host.callback &&
                      (flags == PLAIN || ac_poller_find(&hook->runtime->poller, descriptor))));
}

static struct plan begin(int descriptor, int flags, enum use use) {
    struct plan plan = {.channel = ac_hooked.hooks ? ac_channel_of(descriptor) : CHANNEL_OTHER};
    if (plan.channel == CHANNEL_OTHER)
        return plan;
    bool blocks = !(flags & (MSG_DONTWAIT | MSG_ERRQUEUE | MSG_OOB)) &&
                  !(fcntl(descriptor, F_GETFL) & O_NONBLOCK);
    if (!blocks && is_left_alone(descriptor, flags))
        return plan;
    plan.error = ac_channel_use(descriptor, plan.channel, use);
    plan.parks = !plan.error && blocks && ac_caller_waits_for_io(ac_caller_running());
    return plan;
}

/* Returns 0, or an errno: EAGAIN at the socket's own timeout. */
static int wait_until(int descriptor, enum channel channel, short event) {
    struct timeval time = {0};
    socklen_t size = sizeof time;
    if (channel != CHANNEL_PIPE)
        getsockopt(descriptor, SOL_SOCKET, event == POLLIN ? SO_RCVTIMEO : SO_SNDTIMEO, &time,
                   &size);
    int64_t timeout = ac_duration_of(&(struct timespec){time.tv_sec, time.tv_usec * 1000});
    int ready = ac_poll_parked(&(struct pollfd){.fd = descriptor, .events = event}, 1,
                               timeout ? timeout : AC_FOREVER);
    return ready > 0 ? 0 : ready == 0 ? EAGAIN : errno;
}

/* False, with errno set, if the call must fail. */
static bool may_read(int descriptor, int flags, bool wants_bytes) {
    struct plan plan = begin(descriptor, flags, USE_READ);
    if (plan.parks && wants_bytes)
        plan.error = wait_until(descriptor, plan.channel, POLLIN);
    if (plan.error)
        errno = plan.error;
    return !plan.error;
}

static ssize_t hooked_read(int descriptor, void *buffer, size_t size) {
    return may_read(descriptor, PLAIN, size) ? real_read(descriptor, buffer, size) : -1;
}

static ssize_t hooked___read_chk(int descriptor, void *buffer, size_t size, size_t room) {
    return may_read(descriptor, PLAIN, size) ? real___read_chk(descriptor, buffer, size, room) : -1;
}

static ssize_t hooked_readv(int descriptor, const struct iovec *parts, int count) {
    return may_read(descriptor, PLAIN, count > 0) ? real_readv(descriptor, parts, count) : -1;
}

static ssize_t hooked_recv(int descriptor, void *buffer, size_t size, int flags) {
    return may_read(descriptor, flags, size) ? real_recv(descriptor, buffer, size, flags) : -1;
}

static ssize_t hooked___recv_chk(int descriptor, void *buffer, size_t size, size_t room,
                                 int flags) {
    return may_read(descriptor, flags, size)
               ? real___recv_chk(descriptor, buffer, size, room, flags)
               : -1;
}

static ssize_t hooked_recvfrom(int descriptor, void *buffer, size_t size, int flags,
                               struct sockaddr *address, socklen_t *address_size) {
    return may_read(descriptor, flags, size)
               ? real_recvfrom(descriptor, buffer, size, flags, address, address_size)
               : -1;
}

static ssize_t hooked_recvmsg(int descriptor, struct msghdr *message, int flags) {
    return may_read(descriptor, flags, true) ? real_recvmsg(descriptor, message, flags) : -1;
}

/* Writes what fits, once something does. A pipe that is writable takes PIPE_BUF bytes at once. */
static ssize_t write_some(int descriptor, enum channel channel, struct msghdr *message, int flags) {
    for (;;) {
        int error = channel == CHANNEL_PIPE ? wait_until(descriptor, channel, POLLOUT) : 0;
        if (error)
            return ac_call_fail(error);
        if (channel == CHANNEL_PIPE)
            return syscall(SYS_writev, descriptor, message->msg_iov, message->msg_iovlen);
        ssize_t sent = syscall(SYS_sendmsg, descriptor, message, flags | MSG_DONTWAIT);
        if (sent >= 0 || errno != EAGAIN)
            return sent;
        if ((error = wait_until(descriptor, channel, POLLOUT)))
            return ac_call_fail(error);
    }
}

static size_t size_of(const struct msghdr *message) {
    size_t size = 0;
    for (size_t i = 0; i < (size_t)message->msg_iovlen; i++)
        size += message->msg_iov[i].iov_len;
    return size;
}

/* What follows the first `offset` bytes, up to the end of its part. */
static struct iovec part_at(const struct iovec *part, size_t offset, size_t most) {
    for (; offset >= part->iov_len; part++)
        offset -= part->iov_len;
    size_t size = part->iov_len - offset;
    return (struct iovec){(char *)part->iov_base + offset, size < most ? size : most};
}

/* A blocking write returns when all is written, or with what was when it failed. */
static ssize_t write_parked(int descriptor, enum channel channel, struct msghdr message,
                            int flags) {
    size_t size = size_of(&message);
    size_t most = channel == CHANNEL_PIPE ? PIPE_BUF : SSIZE_MAX;
    ssize_t done = size <= most ? write_some(descriptor, channel, &message, flags) : 0;
    while (done >= 0 && (size_t)done < size) {
        struct iovec part = part_at(message.msg_iov, (size_t)done, most);
        ssize_t more = write_some(descriptor, channel,
                                  &(struct msghdr){.msg_iov = &part, .msg_iovlen = 1}, flags);
        if (more < 0)
            return done && errno != ECANCELED ? done : -1;
        done += more;
    }
    return done;
}

/* True if it has dealt with the call, whose result is then in `*result`. */
static bool takes_write(int descriptor, const struct msghdr *message, int flags, ssize_t *result) {
    struct plan plan = begin(descriptor, flags, USE_WRITE);
    if (plan.error)
        *result = ac_call_fail(plan.error);
    else if (plan.parks)
        *result = write_parked(descriptor, plan.channel, *message, flags & ~PLAIN);
    return plan.error || plan.parks;
}

static bool takes_bytes(int descriptor, const void *bytes, size_t size, int flags,
                        ssize_t *result) {
    struct iovec part = {(void *)bytes, size};
    return takes_write(descriptor, &(struct msghdr){.msg_iov = &part, .msg_iovlen = 1}, flags,
                       result);
}

static ssize_t hooked_write(int descriptor, const void *bytes, size_t size) {
    ssize_t result;
    return takes_bytes(descriptor, bytes, size, PLAIN, &result)
               ? result
               : real_write(descriptor, bytes, size);
}

static ssize_t hooked_send(int descriptor, const void *bytes, size_t size, int flags) {
    ssize_t result;
    return takes_bytes(descriptor, bytes, size, flags, &result)
               ? result
               : real_send(descriptor, bytes, size, flags);
}

static ssize_t hooked_writev(int descriptor, const struct iovec *parts, int count) {
    struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = (size_t)count};
    ssize_t result;
    return count > 0 && count <= IOV_MAX && takes_write(descriptor, &message, PLAIN, &result)
               ? result
               : real_writev(descriptor, parts, count);
}

static ssize_t hooked_sendto(int descriptor, const void *bytes, size_t size, int flags,
                             const struct sockaddr *address, socklen_t address_size) {
    struct iovec part = {(void *)bytes, size};
    struct msghdr message = {.msg_name = (void *)address,
                             .msg_namelen = address_size,
                             .msg_iov = &part,
                             .msg_iovlen = 1};
    ssize_t result;
    return takes_write(descriptor, &message, flags, &result)
               ? result
               : real_sendto(descriptor, bytes, size, flags, address, address_size);
}

static ssize_t hooked_sendmsg(int descriptor, const struct msghdr *message, int flags) {
    ssize_t result;
    return message && takes_write(descriptor, message, flags, &result)
               ? result
               : real_sendmsg(descriptor, message, flags);
}

static int finish_connecting(int descriptor) {
    int error = wait_until(descriptor, CHANNEL_STREAM, POLLOUT);
    socklen_t size = sizeof error;
    if (error == EAGAIN)
        return EINPROGRESS;
    if (!error && getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &size) != 0)
        return errno;
    return error;
}

/* A Unix socket connects at once, or has no way to say when it could. */
static int hooked_connect(int descriptor, const struct sockaddr *address, socklen_t size) {
    struct plan plan = begin(descriptor, PLAIN, USE_READ);
    if (plan.error)
        return ac_call_fail(plan.error);
    if (!plan.parks || plan.channel != CHANNEL_STREAM || !address || address->sa_family == AF_UNIX)
        return real_connect(descriptor, address, size);
    int flags = fcntl(descriptor, F_GETFL);
    fcntl(descriptor, F_SETFL, flags | O_NONBLOCK);
    int error = real_connect(descriptor, address, size) == 0 ? 0 : errno;
    if (error == EINPROGRESS)
        error = finish_connecting(descriptor);
    fcntl(descriptor, F_SETFL, flags);
    /* The system counts the socket as connecting until a call has reported that it is not. */
    if (!error && real_connect(descriptor, address, size) != 0 && errno != EISCONN)
        error = errno;
    return error ? ac_call_fail(error) : 0;
}

static int hooked_accept(int listener, struct sockaddr *address, socklen_t *size) {
    return may_read(listener, PLAIN, true) ? real_accept(listener, address, size) : -1;
}

static int hooked_accept4(int listener, struct sockaddr *address, socklen_t *size, int flags) {
    return may_read(listener, PLAIN, true) ? real_accept4(listener, address, size, flags) : -1;
}

static int hooked_close(int descriptor) {
    if (descriptor >= 0)
        ac_claim_check_descriptor(descriptor);
    int error = descriptor >= 0 ? ac_claim_end(ac_descriptor_connection(descriptor)) : 0;
    return error ? ac_call_fail(error) : real_close(descriptor);
}

const struct import ac_transfer_imports[] = {AC_IMPORT(read),
                                             AC_IMPORT(__read_chk),
                                             AC_IMPORT(readv),
                                             AC_IMPORT(recv),
                                             AC_IMPORT(__recv_chk),
                                             AC_IMPORT(recvfrom),
                                             AC_IMPORT(recvmsg),
                                             AC_IMPORT(write),
                                             AC_IMPORT(writev),
                                             AC_IMPORT(send),
                                             AC_IMPORT(sendto),
                                             AC_IMPORT(sendmsg),
                                             AC_IMPORT(connect),
                                             AC_IMPORT(accept),
                                             AC_IMPORT(accept4),
                                             AC_IMPORT(close),
                                             {0}};

#endif
