#include "runtimes/platform/wakeup.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

void ac_wakeup_init(struct wakeup *wakeup) {
    wakeup->reader = -1;
    atomic_init(&wakeup->writer, -1);
}

int ac_wakeup_open(struct wakeup *wakeup) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return errno;
    wakeup->reader = ends[0];
    atomic_store(&wakeup->writer, ends[1]);
    return 0;
}

void ac_wakeup_close(struct wakeup *wakeup) {
    if (wakeup->reader < 0)
        return;
    int writer = atomic_exchange(&wakeup->writer, -1);
    while (atomic_load(&wakeup->ringing) > 0)
        sched_yield();
    close(writer);
    close(wakeup->reader);
    wakeup->reader = -1;
}

void ac_wakeup_ring(struct wakeup *wakeup) {
    if (!atomic_load(&wakeup->is_asleep) || !atomic_exchange(&wakeup->is_asleep, false))
        return;
    int saved_errno = errno;
    atomic_fetch_add(&wakeup->ringing, 1);
    int writer = atomic_load(&wakeup->writer);
    /* If the pipe is full, it wakes the reader already. */
    if (writer >= 0 && write(writer, "", 1) < 0)
        errno = saved_errno;
    atomic_fetch_sub(&wakeup->ringing, 1);
}

void ac_wakeup_clear(const struct wakeup *wakeup) {
    char bytes[256];
    while (read(wakeup->reader, bytes, sizeof bytes) == sizeof bytes) {
    }
}
