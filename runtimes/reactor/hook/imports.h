/* Redirecting the calls that loaded code makes to other libraries, by rewriting its import
 * slots. */
#pragma once

#include <stdatomic.h>

typedef void (*any_function)(void);

/* Tables of these end with a NULL name. */
struct import {
    const char *name;
    any_function replacement;
    /* Where the replacement finds the real function. Set before any slot is rewritten. */
    void *real;
};

/* The pointer `real_name` to the real function, and a table's entry for `hooked_name`. */
#define AC_REAL(name) static __typeof__(name) *real_##name
#define AC_IMPORT(name)                                                                            \
    { #name, (any_function)hooked_##name, &real_##name }

extern const struct import ac_client_imports[];
extern const struct import ac_lock_imports[];
extern const struct import ac_lookup_imports[];
extern const struct import ac_poll_imports[];
extern const struct import ac_sleep_imports[];
extern const struct import ac_transfer_imports[];

/* Something may have been loaded. Relaxed: it only prompts a look at the loader's own list. */
extern atomic_bool ac_imports_are_stale;

/* In all that is loaded. It is never undone: outside handlers the replacements pass calls on. */
void ac_imports_redirect(void);

static inline void ac_imports_catch_up(void) {
    if (atomic_load_explicit(&ac_imports_are_stale, memory_order_relaxed))
        ac_imports_redirect();
}
