/* Preloaded into the tests under qemu-user, which answers every madvise() with success and does
 * nothing. This plays a kernel from before guard regions that does wipe pages in a forked child. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { GUARD_INSTALL = 102, MOST_REGIONS = 1024 };

static struct {
    void *_Atomic start;
    size_t size;
} regions[MOST_REGIONS];

static void wipe(void) {
    for (int at = 0; at < MOST_REGIONS; at++) {
        void *start = regions[at].start;
        if (start)
            memset(start, 0, regions[at].size);
    }
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, wipe);
}

static int remember(void *start, size_t size) {
    for (int at = 0; at < MOST_REGIONS; at++) {
        if (atomic_compare_exchange_strong(&regions[at].start, &(void *){NULL}, start)) {
            regions[at].size = size;
            return 0;
        }
    }
    errno = ENOMEM;
    return -1;
}

int madvise(void *start, size_t size, int advice) {
    if (advice == MADV_WIPEONFORK)
        return remember(start, size);
    if (advice != GUARD_INSTALL)
        return (int)syscall(SYS_madvise, start, size, advice);
    errno = EINVAL;
    return -1;
}

int munmap(void *start, size_t size) {
    for (int at = 0; at < MOST_REGIONS; at++) {
        if (regions[at].start == start) {
            regions[at].size = 0;
            regions[at].start = NULL;
        }
    }
    return (int)syscall(SYS_munmap, start, size);
}
