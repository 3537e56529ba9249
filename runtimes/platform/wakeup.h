/* Ending a runtime's wait from another thread or a signal handler. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

/* Every access is sequentially consistent. The sleeper sets `is_asleep` and then looks for work;
 * a waker publishes work and then looks at `is_asleep`. So one of them sees the other. */
struct wakeup {
    atomic_bool is_asleep;
    /* A pipe rather than an eventfd, because hosts' signal handlers write single bytes. */
    int reader;
    atomic_int writer;
    /* Wakers that may still use `writer`. Closing waits for them. */
    atomic_int ringing;
};

void ac_wakeup_init(struct wakeup *wakeup);
/* Returns 0 or an errno. */
int ac_wakeup_open(struct wakeup *wakeup);
void ac_wakeup_close(struct wakeup *wakeup);
/* Safe in a signal handler. */
void ac_wakeup_ring(struct wakeup *wakeup);
void ac_wakeup_clear(const struct wakeup *wakeup);
