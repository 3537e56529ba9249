/* Who has which connection. One that a handler has used is its own until the handler ends or awaits
 * explicitly, which is how long it would have had the thread to itself without the hook. */
#pragma once

#include "runtimes/reactor/hook/caller.h"

/* A connection is named by the address of its client's object, or by one of these. */
static inline int64_t ac_descriptor_connection(int descriptor) {
    return -1 - 2 * (int64_t)descriptor;
}

static inline int64_t ac_numbered_connection(int64_t number) {
    return -2 - 2 * number;
}

enum use {
    /* Only wait until nobody else has it. */
    USE_PASS,
    USE_READ,
    /* A reply may be on its way from now on. */
    USE_WRITE,
};

/* Returns 0, or ECANCELED or EDEADLK with the connection still another's. Code that cannot be
 * parked has the owner finish first. */
int ac_claim_take(int64_t connection, enum use use);
/* Whether anyone has it, and whether this caller, which may be NULL, does. */
bool ac_claim_exists(int64_t connection);
bool ac_claim_is_held(const struct caller *caller, int64_t connection);
/* Libc closes some descriptors out of sight, as in pclose(). This forgets the claim on one whose
 * number has come to mean another file since the last such call. */
void ac_claim_check_descriptor(int descriptor);
/* The connection is gone, and its name may come to mean another. */
void ac_claim_forget(int64_t connection);
/* Before it is freed: waits for its owner, through any cancellation. Returns 0 or an errno. */
int ac_claim_end(int64_t connection);
/* Shuts a socket down if the caller has written to it, so that nobody gets the late reply. */
void ac_claim_cut(const struct caller *caller, int descriptor);
void ac_claim_release(const struct caller *caller, int64_t connection);
void ac_claims_release(struct caller *caller);

/* Says who waits for whom, after EDEADLK. */
const char *ac_claim_explain(void);
