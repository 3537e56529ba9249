/* Waiting for descriptors, a deadline and a wake-up at once. */
#pragma once

#include "runtimes/platform/wakeup.h"

#include <signal.h>
#include <stddef.h>
#include <stdint.h>

enum readiness {
    READABLE = 1,
    WRITABLE = 2,
    /* As a wish: report only changes, and HUNG_UP when the peer has finished or failed. */
    EDGES = 4,
    HUNG_UP = EDGES,
    /* As a wish: report once, and then not until it is watched anew. */
    ONCE = 8,
};

struct poller;

struct watcher {
    int descriptor;
    /* What it is registered for. */
    unsigned wanted;
    /* An error or a hang-up counts as all that is wanted. It may free any watcher. */
    void (*ready)(struct poller *poller, struct watcher *watcher, unsigned readiness);
};

struct poller {
    struct wakeup wakeup;
    int queue;
    int timer;
    int64_t timer_deadline;
    /* By descriptor. */
    struct watcher **watchers;
    size_t capacity;
    /* The thread's own signal mask, while signals are held. */
    sigset_t mask;
    bool holds_signals;
};

/* Those that return an int give 0 or an errno. */

void ac_poller_init(struct poller *poller);
/* Makes its descriptors, unless it has them. */
int ac_poller_open(struct poller *poller);
void ac_poller_close(struct poller *poller);

struct watcher *ac_poller_find(const struct poller *poller, int descriptor);
/* With nothing wanted, it forgets the watcher. EPERM means a file, which is always ready. */
int ac_poller_watch(struct poller *poller, struct watcher *watcher, unsigned wanted);

/* Makes the poller ready at this time on CLOCK_MONOTONIC, or earlier; never for INT64_MAX. */
int ac_poller_set_deadline(struct poller *poller, int64_t deadline);
/* While they are held, signals are blocked except inside ac_poller_poll(). */
void ac_poller_hold_signals(struct poller *poller, bool hold);
/* Calls the watchers that are ready. A signal ends a blocking wait, and is no error. */
int ac_poller_poll(struct poller *poller, bool block);
