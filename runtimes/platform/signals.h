/* Operating-system signals, shared among the runtimes of a process that ask for them. */
#pragma once

#include "runtimes/platform/wakeup.h"

#include <stdint.h>

enum { LAST_SIGNAL = 64 };

struct signal_catcher {
    struct wakeup *wakeup;
    /* One bit for each signal, from 1. Sequentially consistent, as the wake-up needs. */
    _Atomic uint64_t wanted;
    _Atomic uint64_t caught;
    /* While this is not 0 it counts SIGINTs, and the second goes to the handler that was there
     * before. So Ctrl-C still ends a program whose shutdown is stuck. */
    atomic_int interrupts;
    uint32_t requests[LAST_SIGNAL];
};

static inline uint64_t ac_signal_bit(int number) {
    return UINT64_C(1) << (number - 1);
}

/* Requests are counted. The handler that was there before comes back after the process's last.
 * Returns 0 or an errno. */
int ac_signal_catch(struct signal_catcher *catcher, int number);
void ac_signal_uncatch(struct signal_catcher *catcher, int number);
