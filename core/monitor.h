/* What looks on while callbacks run: the event hook, the trace, the warning about slow callbacks,
 * and invariants. While none of them is on, `is_monitored` is false and no call comes here. */
#pragma once

#include "core/name.h"
#include "core/notice.h"

struct monitor {
    struct listener hook;
    struct trace *trace;
    /* The explorer's trace outlives the runtime, and ends where the shutdown begins. */
    bool borrows_trace;
    int64_t slow;
    int64_t turn;

    struct listener *invariants;
    size_t invariant_count;
    size_t next_invariant;
    struct notice check;

    /* The call that waits while the hook or the description goes before it. */
    struct call held;
    bool is_holding;
    struct label path;
};

/* Makes it if need be. NULL when out of memory. Call ac_monitor_update() after a change. */
struct monitor *ac_monitor(actium_runtime *rt);
void ac_monitor_update(actium_runtime *rt);
void ac_monitor_free(actium_runtime *rt);
int32_t ac_monitor_add_invariant(actium_runtime *rt, struct listener invariant);
/* Takes the trace, which may be NULL, unless it is only `borrowed`. */
void ac_monitor_set_trace(actium_runtime *rt, struct trace *trace, bool borrowed);
int32_t ac_monitor_describe(actium_runtime *rt, const char *text);

void ac_monitor_turn(actium_runtime *rt);
/* The frame's call is about to be made. This may put another in its place, which puts it back. */
void ac_monitor_before(actium_runtime *rt, struct frame *frame);
void ac_monitor_dead_letter(actium_runtime *rt, const struct envelope *letter, int64_t recipient,
                            actium_reason reason);
/* Adds a remark about an actor or task, or with 0 about none, to the trace if one is kept. It
 * belongs to the turn that comes next. */
void ac_monitor_remark(actium_runtime *rt, int64_t handle, const char *remark);
