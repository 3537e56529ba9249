/* Deadlines go through a timerfd: epoll's own timeout counts milliseconds and has slack added. */
#include "runtimes/platform/poller.h"

#include "runtimes/platform/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { EVENTS_AT_ONCE = 256 };

void ac_poller_init(struct poller *poller) {
    ac_wakeup_init(&poller->wakeup);
    poller->queue = -1;
    poller->timer = -1;
    poller->timer_deadline = INT64_MAX;
}

static int control(const struct poller *poller, int operation, int descriptor, uint32_t events) {
    struct epoll_event event = {.events = events, .data.u64 = (uint64_t)descriptor};
    return epoll_ctl(poller->queue, operation, descriptor, &event) == 0 ? 0 : errno;
}

static int open_all(struct poller *poller) {
    if ((poller->queue = epoll_create1(EPOLL_CLOEXEC)) < 0 ||
        (poller->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) < 0)
        return errno;
    int error = ac_wakeup_open(&poller->wakeup);
    if (!error)
        error = control(poller, EPOLL_CTL_ADD, poller->wakeup.reader, EPOLLIN);
    /* Edge-triggered, so that it never has to be read. */
    return error ? error : control(poller, EPOLL_CTL_ADD, poller->timer, EPOLLIN | EPOLLET);
}

int ac_poller_open(struct poller *poller) {
    int error = poller->queue < 0 ? open_all(poller) : 0;
    if (error)
        ac_poller_close(poller);
    return error;
}

void ac_poller_close(struct poller *poller) {
    ac_poller_hold_signals(poller, false);
    ac_wakeup_close(&poller->wakeup);
    if (poller->queue >= 0)
        close(poller->queue);
    if (poller->timer >= 0)
        close(poller->timer);
    poller->queue = poller->timer = -1;
    free(poller->watchers);
    poller->watchers = NULL;
    poller->capacity = 0;
}

struct watcher *ac_poller_find(const struct poller *poller, int descriptor) {
    return (size_t)descriptor < poller->capacity ? poller->watchers[descriptor] : NULL;
}

static int make_room(struct poller *poller, int descriptor) {
    if ((size_t)descriptor < poller->capacity)
        return 0;
    size_t capacity = 2 * (size_t)descriptor + 16;
    struct watcher **watchers = realloc(poller->watchers, capacity * sizeof(struct watcher *));
    if (!watchers)
        return ENOMEM;
    memset(watchers + poller->capacity, 0,
           (capacity - poller->capacity) * sizeof(struct watcher *));
    poller->watchers = watchers;
    poller->capacity = capacity;
    return 0;
}

static int add(struct poller *poller, struct watcher *watcher, uint32_t events) {
    int descriptor = watcher->descriptor;
    if (descriptor == poller->queue || descriptor == poller->timer ||
        descriptor == poller->wakeup.reader)
        return EBADF;
    int error = control(poller, EPOLL_CTL_ADD, descriptor, events);
    if (!error && (error = make_room(poller, descriptor)))
        control(poller, EPOLL_CTL_DEL, descriptor, 0);
    if (!error)
        poller->watchers[descriptor] = watcher;
    return error;
}

int ac_poller_watch(struct poller *poller, struct watcher *watcher, unsigned wanted) {
    uint32_t events = (wanted & READABLE ? EPOLLIN : 0) | (wanted & WRITABLE ? EPOLLOUT : 0) |
                      (wanted & EDGES ? EPOLLET | EPOLLRDHUP : 0) |
                      (wanted & ONCE ? EPOLLONESHOT : 0);
    int error = 0;
    if (!wanted && watcher->wanted) {
        control(poller, EPOLL_CTL_DEL, watcher->descriptor, 0);
        poller->watchers[watcher->descriptor] = NULL;
    } else if (wanted && !(error = ac_poller_open(poller))) {
        /* ENOENT also comes when the descriptor was closed and its number has been used again. */
        error =
            watcher->wanted ? control(poller, EPOLL_CTL_MOD, watcher->descriptor, events) : ENOENT;
        if (error == ENOENT)
            error = add(poller, watcher, events);
    }
    if (!error)
        watcher->wanted = wanted;
    return error;
}

/* A timer that is set too early stays so. One needless wake-up costs less than a call each time. */
int ac_poller_set_deadline(struct poller *poller, int64_t deadline) {
    if (deadline >= poller->timer_deadline)
        return 0;
    struct itimerspec setting = {.it_value = ac_timespec(deadline)};
    if (timerfd_settime(poller->timer, TFD_TIMER_ABSTIME, &setting, NULL) != 0)
        return errno;
    poller->timer_deadline = deadline;
    return 0;
}

static void dispatch(struct poller *poller, int descriptor, uint32_t events) {
    struct watcher *watcher = ac_poller_find(poller, descriptor);
    if (watcher) {
        unsigned readiness = (events & (EPOLLIN | EPOLLERR | EPOLLHUP) ? READABLE : 0) |
                             (events & (EPOLLOUT | EPOLLERR | EPOLLHUP) ? WRITABLE : 0) |
                             (events & (EPOLLRDHUP | EPOLLERR | EPOLLHUP) ? HUNG_UP : 0);
        watcher->ready(poller, watcher, readiness & watcher->wanted);
    } else if (descriptor == poller->timer) {
        poller->timer_deadline = INT64_MAX;
    } else if (descriptor == poller->wakeup.reader) {
        ac_wakeup_clear(&poller->wakeup);
    }
}

void ac_poller_hold_signals(struct poller *poller, bool hold) {
    sigset_t all;
    sigfillset(&all);
    if (hold != poller->holds_signals)
        pthread_sigmask(SIG_SETMASK, hold ? &all : &poller->mask, hold ? &poller->mask : NULL);
    poller->holds_signals = hold;
}

int ac_poller_poll(struct poller *poller, bool block) {
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_pwait(poller->queue, events, EVENTS_AT_ONCE, block ? -1 : 0,
                            block && poller->holds_signals ? &poller->mask : NULL);
    if (count < 0)
        return errno == EINTR ? 0 : errno;
    for (int i = 0; i < count; i++)
        dispatch(poller, (int)events[i].data.u64, events[i].events);
    return 0;
}
