/* Which thread a runtime belongs to.
 *
 * The answer is kept in memory that the kernel zeroes in a forked child. So one comparison, with no
 * system call and no global state, finds both a wrong thread and a wrong process. The port is there
 * too, so that a child has no credit to post with, and so is what lets a run go on. */
#pragma once

#include "actium.h"

#include <stdatomic.h>
#include <stdbool.h>

enum { OWNER_FORKED = 0, OWNER_NOBODY = 1 };

struct owner {
    /* Released by disowning, acquired by adopting. Every other access is relaxed. */
    _Atomic uintptr_t thread;
    atomic_uchar course;
    _Alignas(64) actium_port port;
};

/* Zeroed, or NULL. */
struct owner *ac_owner_new(void);
void ac_owner_free(struct owner *owner);

static inline uintptr_t ac_this_thread(void) {
    return (uintptr_t)__builtin_thread_pointer();
}

static inline uintptr_t ac_owner_thread(const struct owner *owner) {
    return atomic_load_explicit(&owner->thread, memory_order_relaxed);
}
