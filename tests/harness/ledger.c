#include "ledger.h"

#include "suite.h"

#include <inttypes.h>
#include <stdatomic.h>

enum { MAX_TOKENS = 1 << 28 };

/* Relaxed, so that the ledger adds no ordering that would hide a race from ThreadSanitizer. */
static atomic_bool is_out[MAX_TOKENS];
static _Atomic int64_t issued, returned;

int64_t ledger_issue(void) {
    int64_t token = atomic_fetch_add_explicit(&issued, 1, memory_order_relaxed) + 1;
    EXPECT(token < MAX_TOKENS);
    atomic_store_explicit(&is_out[token], true, memory_order_relaxed);
    return token;
}

bool ledger_is_out(int64_t token) {
    return token > 0 && token < MAX_TOKENS &&
           atomic_load_explicit(&is_out[token], memory_order_relaxed);
}

void ledger_return(int64_t token) {
    if (!ledger_is_out(token))
        ck_abort_msg("token %" PRId64 " came back twice, or was never issued", token);
    atomic_store_explicit(&is_out[token], false, memory_order_relaxed);
    atomic_fetch_add_explicit(&returned, 1, memory_order_relaxed);
}

int64_t ledger_count_out(void) {
    return issued - returned;
}

void ledger_write_off(void) {
    for (int64_t token = issued; ledger_count_out() > 0; token--)
        if (ledger_is_out(token))
            ledger_return(token);
}

void ledger_close(void) {
    for (int64_t token = 1; token <= issued; token++)
        if (ledger_is_out(token))
            ck_abort_msg("token %" PRId64 " never came back", token);
}
