#include "runtimes/reactor/hook/poll.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/platform/clock.h"
#include "runtimes/reactor/hook/imports.h"
#include "runtimes/reactor/hook/stall.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int __poll_chk(struct pollfd *descriptors, nfds_t count, int timeout, size_t room);

AC_REAL(poll);
AC_REAL(__poll_chk);
AC_REAL(ppoll);
AC_REAL(select);

int64_t ac_duration_of(const struct timespec *time) {
    if (!time || time->tv_sec < 0 || time->tv_nsec < 0 || time->tv_nsec >= AC_SECOND)
        return -1;
    return time->tv_sec >= AC_FOREVER / AC_SECOND ? AC_FOREVER
                                                  : time->tv_sec * AC_SECOND + time->tv_nsec;
}

static bool is_same_file(int descriptor, const struct stat *file) {
    struct stat other;
    return fstat(descriptor, &other) == 0 && other.st_ino == file->st_ino &&
           other.st_dev == file->st_dev;
}

static int socket_option(int descriptor, int name) {
    int value = 0;
    socklen_t size = sizeof value;
    getsockopt(descriptor, SOL_SOCKET, name, &value, &size);
    return value;
}

static enum channel classify(int descriptor) {
    struct stat file;
    if (fstat(descriptor, &file) != 0 || !(S_ISSOCK(file.st_mode) || S_ISFIFO(file.st_mode)) ||
        is_same_file(STDOUT_FILENO, &file) || is_same_file(STDERR_FILENO, &file))
        return CHANNEL_OTHER;
    if (S_ISFIFO(file.st_mode))
        return CHANNEL_PIPE;
    return socket_option(descriptor, SO_TYPE) == SOCK_STREAM &&
                   !socket_option(descriptor, SO_ACCEPTCONN)
               ? CHANNEL_STREAM
               : CHANNEL_MESSAGES;
}

enum channel ac_channel_of(int descriptor) {
    if (descriptor < 0 || descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO ||
        (!ac_hook_running() && !ac_claim_exists(ac_descriptor_connection(descriptor))))
        return CHANNEL_OTHER;
    int error = errno;
    ac_claim_check_descriptor(descriptor);
    enum channel channel = classify(descriptor);
    errno = error;
    return channel;
}

static int doom(const struct caller *caller, int error) {
    if (error && caller && caller->hook->host.callback && caller->hook->host.manner())
        ac_hooked.doom = error;
    return error;
}

/* A client that the host does not know keeps state that nobody guards, so its user must not be
 * parked again while that may be half way. */
static void block_after_unknown_client(struct caller *caller, int64_t connection) {
    const struct host *host = &caller->hook->host;
    if (host->callback && host->manner() == MANNER_BLOCK && !ac_claim_is_held(caller, connection))
        caller->must_block = true;
}

static int claim(int descriptor, enum use use) {
    struct caller *caller = ac_caller_running();
    int64_t connection = ac_descriptor_connection(descriptor);
    const struct host *host = caller && caller->hook->host.callback ? &caller->hook->host : NULL;
    int64_t object = host ? host->connection() : 0;
    if (caller)
        block_after_unknown_client(caller, connection);
    bool is_new = !ac_claim_is_held(caller, connection);
    int error = object ? ac_claim_take(object, USE_READ) : 0;
    if (!error && !(error = ac_claim_take(connection, use)) && is_new)
        ac_claim_check_descriptor(descriptor);
    return doom(caller, error);
}

int ac_channel_use(int descriptor, enum channel channel, enum use use) {
    if (channel == CHANNEL_OTHER)
        return 0;
    if (ac_hooked.doom)
        return ac_hooked.doom;
    return channel == CHANNEL_MESSAGES ? 0 : claim(descriptor, use);
}

/* Not through an import slot, which in a static build would lead back here. */
static int poll_blocking(struct pollfd *descriptors, nfds_t count, int64_t timeout) {
    struct timespec time = ac_timespec(timeout);
    return (int)syscall(SYS_ppoll, descriptors, count, timeout == AC_FOREVER ? NULL : &time, NULL,
                        0);
}

static int poll_stalling(struct pollfd *descriptors, nfds_t count, int64_t timeout) {
    for (int64_t pause = STALL_PATIENCE; ac_hooked.database && pause < timeout;
         pause = STALL_INTERVAL) {
        int ready = poll_blocking(descriptors, count, pause);
        if (ready != 0)
            return ready;
        timeout -= timeout == AC_FOREVER ? 0 : pause;
        if (!ac_stall_relieve())
            break;
    }
    return poll_blocking(descriptors, count, timeout);
}

/* Nothing may be closed under a parked call, so even a listener is claimed for that long. */
static int park_with_brief_claim(struct caller *caller, struct pollfd *descriptor,
                                 int64_t timeout) {
    const struct host *host = &caller->hook->host;
    int64_t connection = host->callback ? host->connection() : 0;
    connection = connection ? connection : ac_descriptor_connection(descriptor->fd);
    bool was_held = ac_claim_is_held(caller, connection);
    int error = doom(caller, ac_claim_take(connection, USE_READ));
    if (!error)
        error = ac_caller_park(caller, descriptor, 1, timeout);
    if (!was_held)
        ac_claim_release(caller, connection);
    return error;
}

static int park(struct pollfd *descriptors, nfds_t count, int64_t timeout) {
    struct caller *caller = ac_caller_running();
    if (!ac_caller_waits_for_io(caller))
        return ENOTSUP;
    if (count == 1 && !ac_claim_is_held(caller, ac_descriptor_connection(descriptors->fd)))
        return park_with_brief_claim(caller, descriptors, timeout);
    return ac_caller_park(caller, descriptors, count, timeout);
}

int ac_poll_parked(struct pollfd *descriptors, nfds_t count, int64_t timeout) {
    int64_t deadline = ac_time_add(ac_clock_read(CLOCK_MONOTONIC), timeout);
    for (;;) {
        int ready = poll_blocking(descriptors, count, 0);
        if (ready != 0 || timeout <= 0)
            return ready;
        int error = ac_hooked.doom ? ac_hooked.doom : park(descriptors, count, timeout);
        if (error == ENOTSUP)
            return poll_stalling(descriptors, count, timeout);
        if (error)
            return ac_call_fail(error);
        if (deadline != AC_FOREVER)
            timeout = deadline - ac_clock_read(CLOCK_MONOTONIC);
    }
}

static int use_all(const struct pollfd *descriptors, nfds_t count) {
    int error = 0;
    for (nfds_t i = 0; i < count && !error; i++)
        error = ac_channel_use(descriptors[i].fd, ac_channel_of(descriptors[i].fd), USE_READ);
    return error;
}

static int64_t of_milliseconds(int timeout) {
    return timeout < 0 ? AC_FOREVER : (int64_t)timeout * 1000000;
}

static int hooked_poll(struct pollfd *descriptors, nfds_t count, int timeout) {
    int error = ac_hooked.hooks ? use_all(descriptors, count) : 0;
    if (error)
        return ac_call_fail(error);
    return ac_hook_running() || ac_hooked.database
               ? ac_poll_parked(descriptors, count, of_milliseconds(timeout))
               : real_poll(descriptors, count, timeout);
}

static int hooked___poll_chk(struct pollfd *descriptors, nfds_t count, int timeout, size_t room) {
    if (!ac_hooked.hooks || count > room / sizeof *descriptors)
        return real___poll_chk(descriptors, count, timeout, room);
    int error = use_all(descriptors, count);
    return error ? ac_call_fail(error)
                 : ac_poll_parked(descriptors, count, of_milliseconds(timeout));
}

/* A signal mask is the thread's, and cannot be one handler's. */
static int hooked_ppoll(struct pollfd *descriptors, nfds_t count, const struct timespec *time,
                        const sigset_t *mask) {
    int error = ac_hooked.hooks ? use_all(descriptors, count) : 0;
    if (error)
        return ac_call_fail(error);
    int64_t timeout = time ? ac_duration_of(time) : AC_FOREVER;
    if (mask || timeout < 0 || !ac_hook_running())
        return real_ppoll(descriptors, count, time, mask);
    return ac_poll_parked(descriptors, count, timeout);
}

static nfds_t list_sets(int limit, fd_set *const sets[3], struct pollfd *descriptors) {
    static const int events[3] = {POLLIN, POLLOUT, POLLPRI};
    nfds_t count = 0;
    for (int descriptor = 0; descriptor < limit; descriptor++) {
        int wanted = 0;
        for (int set = 0; set < 3; set++)
            if (sets[set] && sets[set]->fds_bits[descriptor / NFDBITS] >> descriptor % NFDBITS & 1)
                wanted |= events[set];
        if (wanted)
            descriptors[count++] = (struct pollfd){.fd = descriptor, .events = (short)wanted};
    }
    return count;
}

/* The wait is a poll. The real select() then gives the answer, with what time is left. */
static int hooked_select(int limit, fd_set *reads, fd_set *writes, fd_set *errors,
                         struct timeval *time) {
    int64_t timeout = AC_FOREVER;
    if (time && ac_hooked.hooks)
        timeout = time->tv_usec < 0 || time->tv_usec >= 1000000
                      ? -1
                      : ac_duration_of(&(struct timespec){time->tv_sec, time->tv_usec * 1000});
    bool is_hooked = timeout >= 0 && limit >= 0 && limit <= FD_SETSIZE && ac_hook_running();
    struct pollfd *descriptors = is_hooked ? calloc((size_t)limit + 1, sizeof *descriptors) : NULL;
    if (!descriptors)
        return real_select(limit, reads, writes, errors, time);
    nfds_t count = list_sets(limit, (fd_set *const[]){reads, writes, errors}, descriptors);
    int64_t start = ac_clock_read(CLOCK_MONOTONIC);
    int error = use_all(descriptors, count);
    if (!error && ac_poll_parked(descriptors, count, timeout) < 0)
        error = errno;
    free(descriptors);
    if (time) {
        int64_t left = timeout - (ac_clock_read(CLOCK_MONOTONIC) - start);
        struct timespec rest = ac_timespec(left > 0 ? left : 0);
        *time = (struct timeval){rest.tv_sec, rest.tv_nsec / 1000};
    }
    return error ? ac_call_fail(error) : real_select(limit, reads, writes, errors, time);
}

const struct import ac_poll_imports[] = {
    AC_IMPORT(poll), AC_IMPORT(__poll_chk), AC_IMPORT(ppoll), AC_IMPORT(select), {0}};

#endif
