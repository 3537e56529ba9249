/* Switching between C stacks: a few instructions on x86-64 and AArch64, and ucontext elsewhere. */
#pragma once

#include <stddef.h>

#if !defined(ACTIUM_PORTABLE_STACKS) && (defined(__x86_64__) || defined(__aarch64__))
#define AC_NATIVE_SWITCH 1
struct machine_context {
    void *stack_pointer;
};
#else
#include <ucontext.h>
struct machine_context {
    ucontext_t context;
};
#endif

/* The first switch to `context` calls `entry`, which never returns, with `context` as argument. */
void ac_switch_prepare(struct machine_context *context, char *bottom, size_t size,
                       void (*entry)(struct machine_context *));
void ac_switch(struct machine_context *to, struct machine_context *from);
