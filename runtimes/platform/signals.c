#include "runtimes/platform/signals.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_CATCHERS = 1024 };

/* Signal handlers belong to the process, so this is the library's one piece of global state. */
static struct {
    /* The process that holds the lock, so that a child can take it from a thread it has lost. */
    _Atomic pid_t lock;
    _Atomic pid_t process;
    /* Handlers that are running. A catcher is not let go until it has seen none. */
    atomic_int handling;
    struct signal_catcher *_Atomic catchers[MOST_CATCHERS];
    int users[LAST_SIGNAL];
    struct sigaction before[LAST_SIGNAL];
} shared;

static void pass_on(int number) {
    sigaction(number, &shared.before[number - 1], NULL);
    raise(number);
}

static void handle(int number) {
    int saved_errno = errno;
    /* A forked child has the handler but none of the runtimes, and must not become immune. */
    if (atomic_load(&shared.process) != getpid()) {
        pass_on(number);
        errno = saved_errno;
        return;
    }
    atomic_fetch_add(&shared.handling, 1);
    for (int i = 0; i < MOST_CATCHERS; i++) {
        struct signal_catcher *catcher = atomic_load(&shared.catchers[i]);
        if (catcher && atomic_load(&catcher->wanted) & ac_signal_bit(number)) {
            atomic_fetch_or(&catcher->caught, ac_signal_bit(number));
            ac_wakeup_ring(catcher->wakeup);
            if (number == SIGINT && atomic_load(&catcher->interrupts) &&
                atomic_fetch_add(&catcher->interrupts, 1) == 2)
                pass_on(number);
        }
    }
    atomic_fetch_sub(&shared.handling, 1);
    errno = saved_errno;
}

static void restore(int number) {
    struct sigaction current;
    if (sigaction(number, NULL, &current) == 0 && current.sa_handler == handle)
        sigaction(number, &shared.before[number - 1], NULL);
    shared.users[number - 1] = 0;
}

static void lock(void) {
    pid_t process = getpid();
    while (atomic_exchange(&shared.lock, process) == process)
        sched_yield();
    if (atomic_load(&shared.process) == process)
        return;
    for (int number = 1; number <= LAST_SIGNAL; number++)
        if (shared.users[number - 1])
            restore(number);
    for (int i = 0; i < MOST_CATCHERS; i++)
        atomic_store(&shared.catchers[i], NULL);
    atomic_store(&shared.handling, 0);
    atomic_store(&shared.process, process);
}

static void unlock(void) {
    atomic_store(&shared.lock, 0);
}

static bool replace(const struct signal_catcher *old, struct signal_catcher *new) {
    for (int i = 0; i < MOST_CATCHERS; i++)
        if (atomic_load(&shared.catchers[i]) == old) {
            atomic_store(&shared.catchers[i], new);
            return true;
        }
    return false;
}

static void stop_wanting(struct signal_catcher *catcher, int number) {
    if (atomic_fetch_and(&catcher->wanted, ~ac_signal_bit(number)) == ac_signal_bit(number))
        replace(catcher, NULL);
    while (atomic_load(&shared.handling) > 0)
        sched_yield();
    atomic_fetch_and(&catcher->caught, ~ac_signal_bit(number));
}

static int install(struct signal_catcher *catcher, int number) {
    if (!atomic_load(&catcher->wanted) && !replace(NULL, catcher))
        return EMFILE;
    atomic_fetch_or(&catcher->wanted, ac_signal_bit(number));
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART | SA_ONSTACK};
    if (!shared.users[number - 1] && sigaction(number, &action, &shared.before[number - 1]) != 0) {
        stop_wanting(catcher, number);
        return EINVAL;
    }
    shared.users[number - 1]++;
    return 0;
}

int ac_signal_catch(struct signal_catcher *catcher, int number) {
    int error = 0;
    if (catcher->requests[number - 1] == 0) {
        lock();
        error = install(catcher, number);
        unlock();
    }
    catcher->requests[number - 1] += !error;
    return error;
}

void ac_signal_uncatch(struct signal_catcher *catcher, int number) {
    if (--catcher->requests[number - 1] > 0)
        return;
    lock();
    if (shared.users[number - 1] > 0 && --shared.users[number - 1] == 0)
        restore(number);
    stop_wanting(catcher, number);
    unlock();
}
