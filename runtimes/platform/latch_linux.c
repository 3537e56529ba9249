#include "runtimes/platform/latch.h"

#include "runtimes/platform/clock.h"

#include <errno.h>
#include <limits.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From <linux/futex.h>, which not every libc's tool chain has. Both are private to the process. */
enum { WAKE = 1 | 128, WAIT_UNTIL = 9 | 128 };
enum { CLOSED, AWAITED, OPEN };

int ac_latch_wait(atomic_uint *latch, int64_t deadline) {
    struct timespec time = ac_timespec(deadline);
    unsigned state = CLOSED;
    atomic_compare_exchange_strong(latch, &state, AWAITED);
    while (atomic_load(latch) != OPEN)
        if (syscall(SYS_futex, latch, WAIT_UNTIL, AWAITED, &time, NULL, ~0U) != 0 &&
            errno != EAGAIN)
            return errno;
    return 0;
}

void ac_latch_open(atomic_uint *latch) {
    if (atomic_exchange(latch, OPEN) == AWAITED)
        syscall(SYS_futex, latch, WAKE, INT_MAX);
}
