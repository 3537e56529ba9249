#include "core/monitor.h"

#include "core/ask.h"
#include "core/dead_letter.h"
#include "core/failure.h"
#include "core/name.h"
#include "core/status.h"
#include "core/trace.h"

#include <inttypes.h>
#include <stdlib.h>

enum watched { NOT_SEEN, RECORDED, DESCRIBED, ANNOUNCED, UNDER_WAY };

struct monitor *ac_monitor(actium_runtime *rt) {
    if (!rt->monitor && (rt->monitor = calloc(1, sizeof *rt->monitor))) {
        rt->monitor->slow = AC_FOREVER;
        list_init(&rt->monitor->check.link);
    }
    return rt->monitor;
}

void ac_monitor_update(actium_runtime *rt) {
    const struct monitor *monitor = rt->monitor;
    rt->is_monitored = monitor->hook.is_set || monitor->trace || monitor->slow != AC_FOREVER ||
                       monitor->invariant_count;
    /* Ends any run of turns that does not look. */
    rt->attention = true;
}

void ac_monitor_set_trace(actium_runtime *rt, struct trace *trace, bool borrowed) {
    if (!rt->monitor->borrows_trace)
        ac_trace_free(rt->monitor->trace);
    rt->monitor->trace = trace;
    rt->monitor->borrows_trace = borrowed;
    ac_monitor_update(rt);
}

void ac_monitor_free(actium_runtime *rt) {
    if (!rt->monitor)
        return;
    ac_monitor_set_trace(rt, NULL, false);
    free(rt->monitor->invariants);
    free(rt->monitor);
    rt->monitor = NULL;
    rt->is_monitored = false;
}

int32_t ac_monitor_add_invariant(actium_runtime *rt, struct listener invariant) {
    struct monitor *monitor = ac_monitor(rt);
    struct listener *grown =
        monitor ? realloc(monitor->invariants, (monitor->invariant_count + 1) * sizeof *grown)
                : NULL;
    if (!grown)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    monitor->invariants = grown;
    grown[monitor->invariant_count++] = invariant;
    ac_monitor_update(rt);
    return ACTIUM_OK;
}

static void check_next(actium_runtime *rt, struct frame *frame, struct notice *notice);

static void end_check(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct failure *failure = ac_call_take_failure(rt, &frame->call, outcome);
    if (!failure) {
        check_next(rt, frame, NULL);
        return;
    }
    ac_failure_blame(failure, "an invariant");
    ac_monitor_remark(rt, 0, "an invariant is broken");
    ac_failure_release(rt, frame->error);
    frame->error = failure;
    ac_frame_finish(frame, ACTIUM_USER_ERROR);
}

static void check_next(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    struct monitor *monitor = rt->monitor;
    if (notice)
        monitor->next_invariant = 0;
    if (monitor->next_invariant == monitor->invariant_count || rt->phase != PHASE_OPEN)
        return;
    struct listener invariant = monitor->invariants[monitor->next_invariant++];
    ac_call_begin(frame, ACTIUM_EVENT_CHECK, invariant.callback, invariant.context, end_check);
}

static void check_afterwards(actium_runtime *rt) {
    struct monitor *monitor = rt->monitor;
    if (monitor->invariant_count && list_is_empty(&monitor->check.link))
        ac_notice_post(rt, &monitor->check, check_next);
}

void ac_monitor_turn(actium_runtime *rt) {
    rt->monitor->turn++;
    check_afterwards(rt);
}

static struct trace *trace_of(const actium_runtime *rt) {
    const struct monitor *monitor = rt->monitor;
    return monitor && (!monitor->borrows_trace || rt->phase < PHASE_STOPPING) ? monitor->trace
                                                                              : NULL;
}

/* The actor or task behind a sender, or 0. */
static int64_t author_of(const actium_runtime *rt, int64_t sender) {
    if (ac_handle_kind(sender) != HANDLE_FUTURE)
        return sender;
    const struct future *ask = ac_future_find(rt, sender);
    return ask && ask->kind == &ac_ask_kind ? ask->asker : 0;
}

/* The message or the answer that the call carries, or NULL. */
static const struct envelope *message_of(const struct call *call) {
    const struct future *future = call->resumed_by ? call->resumed_by->future : NULL;
    if (future)
        return future->kind == &ac_ask_kind && future->status == ACTIUM_OK ? future->value : NULL;
    return call->event.type == ACTIUM_EVENT_MESSAGE ? call->handling.mail : NULL;
}

static int64_t sender_of(const actium_runtime *rt, const struct call *call) {
    const struct envelope *message = message_of(call);
    if (message)
        return author_of(rt, message->sender);
    bool has_subject = call->event.type == ACTIUM_EVENT_TERMINATED ||
                       call->event.type == ACTIUM_EVENT_CHILD_FAILED;
    return has_subject ? call->event.subject : 0;
}

static void put_into_words(const struct call *call, struct text *words) {
    static const char *const names[] = {[ACTIUM_EVENT_START] = "starts",
                                        [ACTIUM_EVENT_STOP] = "stops",
                                        [ACTIUM_EVENT_PRE_RESTART] = "is about to restart",
                                        [ACTIUM_EVENT_TERMINATED] = "Terminated",
                                        [ACTIUM_EVENT_CHILD_FAILED] = "ChildFailed",
                                        [ACTIUM_EVENT_RECEIVE_TIMEOUT] = "ReceiveTimeout",
                                        [ACTIUM_EVENT_RESUME] = "goes on",
                                        [ACTIUM_EVENT_CANCEL] = "is cancelled",
                                        [ACTIUM_EVENT_ABANDON] = "is abandoned",
                                        [ACTIUM_EVENT_TIMER] = "a timer fires",
                                        [ACTIUM_EVENT_DATA] = "Data",
                                        [ACTIUM_EVENT_ACCEPTED] = "Accepted",
                                        [ACTIUM_EVENT_CLOSED] = "Closed"};
    const struct envelope *message = message_of(call);
    const struct future *future = call->resumed_by ? call->resumed_by->future : NULL;
    if (message && message->tag < 0)
        ac_text_add(words, "an object");
    else if (message)
        ac_text_add(words, "tag %" PRId64 ", value %" PRId64, message->tag, message->value);
    else
        ac_text_add(words, "%s", names[call->event.type]);
    if (call->event.type == ACTIUM_EVENT_DATA)
        ac_text_add(words, " of %" PRId64 " bytes", call->event.message.size);
    if (future && future->status != ACTIUM_OK)
        ac_text_add(words, " with %s", ac_status_name(future->status));
}

static int64_t record(actium_runtime *rt, const struct call *call) {
    struct text words = {0};
    put_into_words(call, &words);
    bool is_mail = call->handling.mail && call->handling.type == call->event.type;
    enum entry_kind kind = is_mail ? ENTRY_MAIL : message_of(call) ? ENTRY_ANSWER : ENTRY_NOTE;
    return ac_trace_add(rt, trace_of(rt), kind, rt->monitor->turn, sender_of(rt, call),
                        call->event.self, words.bytes);
}

static void end_prelude(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    ac_call_end_aside(rt, frame, outcome);
    frame->call = rt->monitor->held;
    rt->monitor->is_holding = false;
}

static actium_event *begin_prelude(actium_runtime *rt, struct frame *frame, actium_event_type type,
                                   const struct listener *listener) {
    struct call *call = &frame->call;
    rt->monitor->held = *call;
    rt->monitor->is_holding = true;
    call->resumed_by = NULL;
    call->watched = NOT_SEEN;
    return ac_call_begin(frame, type, listener->callback, listener->context, end_prelude);
}

static void announce(actium_runtime *rt, struct frame *frame) {
    const struct call *held = &rt->monitor->held;
    actium_event *event = begin_prelude(rt, frame, ACTIUM_EVENT_TRACE, &rt->monitor->hook);
    *event = held->event;
    event->type = ACTIUM_EVENT_TRACE;
    event->context = rt->monitor->hook.context;
    event->detail = held->event.type;
    event->sender = sender_of(rt, held);
    event->time = rt->ops.now(rt);
    rt->monitor->path = held->actor ? ac_label(rt, held->event.self) : (struct label){""};
    event->path = rt->monitor->path.text;
}

void ac_monitor_before(actium_runtime *rt, struct frame *frame) {
    struct monitor *monitor = rt->monitor;
    struct call *call = &frame->call;
    if (!call->actor && call->event.type != ACTIUM_EVENT_TIMER)
        return;
    if (call->watched == NOT_SEEN) {
        call->entry = trace_of(rt) ? record(rt, call) : -1;
        call->watched = RECORDED;
    }
    if (call->watched == RECORDED) {
        call->watched = DESCRIBED;
        const struct envelope *message = message_of(call);
        if (message && call->entry >= 0 && rt->describe.is_set && !monitor->is_holding) {
            ac_envelope_show(
                message, &begin_prelude(rt, frame, ACTIUM_EVENT_DESCRIBE, &rt->describe)->message);
            return;
        }
    }
    if (call->watched == DESCRIBED) {
        call->watched = ANNOUNCED;
        if (monitor->hook.is_set && !monitor->is_holding) {
            announce(rt, frame);
            return;
        }
    }
    if (!call->actor)
        check_afterwards(rt);
    call->watched = UNDER_WAY;
    call->began = rt->ops.now(rt);
}

int32_t ac_monitor_describe(actium_runtime *rt, const char *text) {
    const struct call *call = ac_call_running(rt);
    if (!call)
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "no message is waiting to be described");
    if (call->event.type == ACTIUM_EVENT_DESCRIBE)
        ac_trace_reword(rt->monitor->trace, rt->monitor->held.entry, text);
    else if (call->watched == UNDER_WAY && message_of(call))
        ac_trace_reword(rt->monitor->trace, call->entry, text);
    return ACTIUM_OK;
}

void ac_monitor_after(actium_runtime *rt, struct call *call, int32_t outcome) {
    struct monitor *monitor = rt->monitor;
    bool is_timed = call->watched == UNDER_WAY;
    call->watched = NOT_SEEN;
    if (!is_timed)
        return;
    int64_t duration = rt->ops.now(rt) - call->began;
    ac_trace_end(monitor->trace, call->entry, duration);
    if (duration > monitor->slow && !rt->policy.is_virtual)
        ac_log(rt, ACTIUM_LEVEL_WARNING, NULL,
               "%s blocked the runtime for %" PRId64 " ms: await, or move the work to run_blocking",
               call->actor ? ac_label(rt, call->event.self).text : "a timer's callback",
               duration / 1000000);
    if (outcome == ACTIUM_FAILED && trace_of(rt)) {
        struct text words = {0};
        ac_text_add(&words, "fails: %s", call->failure ? ac_failure_text(call->failure) : "");
        ac_trace_add(rt, monitor->trace, ENTRY_REMARK, monitor->turn, 0, call->event.self,
                     words.bytes);
    }
}

void ac_monitor_dead_letter(actium_runtime *rt, const struct envelope *letter, int64_t recipient,
                            actium_reason reason) {
    if (!trace_of(rt))
        return;
    struct text words = {0};
    ac_text_add(&words, "dead letter (%s)", ac_reason_name(reason));
    ac_trace_add(rt, rt->monitor->trace, ENTRY_LOST, rt->monitor->turn,
                 author_of(rt, letter->sender), author_of(rt, recipient), words.bytes);
}

void ac_monitor_remark(actium_runtime *rt, int64_t handle, const char *remark) {
    if (trace_of(rt))
        ac_trace_add(rt, rt->monitor->trace, ENTRY_REMARK, rt->monitor->turn + (handle != 0), 0,
                     handle, remark);
}
