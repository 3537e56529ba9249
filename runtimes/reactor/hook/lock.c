/* Locks that the system keeps. If their holder were parked, the next handler to want one would
 * block the thread for ever. So a handler that has taken one is not parked again until it
 * awaits. */
#include "runtimes/reactor/hook/caller.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/reactor/hook/imports.h"

#include <sys/file.h>
#include <sys/sem.h>

AC_REAL(flock);
AC_REAL(semop);

static void block_from_now_on(void) {
    struct caller *caller = ac_caller_running();
    if (caller)
        caller->must_block = true;
}

static int hooked_flock(int descriptor, int operation) {
    if (!(operation & LOCK_UN))
        block_from_now_on();
    return real_flock(descriptor, operation);
}

static int hooked_semop(int set, struct sembuf *operations, size_t count) {
    block_from_now_on();
    return real_semop(set, operations, count);
}

const struct import ac_lock_imports[] = {AC_IMPORT(flock), AC_IMPORT(semop), {0}};

#endif
