/* The one loop that runs user code.
 *
 * Each entry point that runs callbacks opens a frame, which says what to do next, and drives it.
 * Nothing else in the core calls back: it sets up `frame->call`, or queues a notice, and returns.
 * All progress is in the frame and none on the C stack, so a frame can hand each call to a host
 * through the port and be continued later. */
#pragma once

#include "core/envelope.h"

/* Past this depth a spawn is refused and a stop is postponed. */
enum { MAX_NESTING = 100 };

/* One run of a handler, hook or task. It moves to the actor while that is suspended. */
struct handling {
    actium_callback callback;
    int64_t context;
    /* The event that began it. */
    actium_event_type type;
    /* The message or signal being handled, or NULL. */
    struct envelope *mail;
    void *stack;
};

struct frame;
typedef void (*call_end)(actium_runtime *rt, struct frame *frame, int32_t outcome);

struct call {
    /* What happens when the callback has answered. NULL while there is no call. */
    call_end end;
    struct handling handling;
    /* NULL for a call aside, which is no actor's or task's and cannot wait. */
    struct actor *actor;
    /* What a call aside is about, for `end`. */
    void *subject;
    /* From actium_fail(). */
    struct failure *failure;
    /* The wait that resumed it, kept for the pointers in its event. */
    struct waiter *resumed_by;
    /* Why it may not suspend, if a posted await was refused. */
    int32_t refusal;
    actium_event event;
    /* The monitor's: how far it has got with this call, and what it needs when the call ends. */
    int watched;
    int64_t began;
    int64_t entry;
};

/* The actors that took the most turns just before the limit on steps. */
struct census {
    struct {
        int64_t handle;
        int64_t turns;
    } busiest[16];
    size_t count;
};

struct frame {
    struct call call;
    /* Takes the entry point's own work one step on. NULL once that is done. */
    void (*advance)(actium_runtime *rt, struct frame *frame);
    /* If set, runs when the frame has closed. */
    void (*closed)(actium_runtime *rt);
    /* The actor whose state changes next, or 0. */
    int64_t focus;
    int64_t result;
    /* The user's error behind the result. */
    struct failure *error;
    /* The actor that this frame spawns, until its start hook has ended or suspended. */
    int64_t spawning;
    /* For runs: see run.c. */
    int stage;
    bool serves;
    /* The probe, or the waiter of the future, that ends the run. */
    int64_t probe;
    struct waiter *goal;
    /* When a poll must return, or 0 in a run that is no poll. */
    int64_t poll_end;
    int64_t until;
    int64_t round;
    int64_t slice_end;
    int64_t first_turn;
    struct census census;
    /* How many frames are outside this one, and how many of all these are spawns. */
    int depth;
    int starts;
    struct frame *outer;
    struct frame *inner;
};

/* False when out of memory. The outermost frame needs no reserving. */
bool ac_frame_reserve(actium_runtime *rt);
struct frame *ac_frame_open(actium_runtime *rt);
/* Drives the innermost frame until it closes, or until the port holds an event. */
int64_t ac_frame_drive(actium_runtime *rt);
/* For a caller that knows that there is nothing to drive. */
int64_t ac_frame_close(actium_runtime *rt, struct frame *frame);
/* Ends the call that the port showed, and drives on. */
int64_t ac_frame_continue(actium_runtime *rt, int32_t outcome);

static inline void ac_frame_finish(struct frame *frame, int64_t result) {
    frame->advance = NULL;
    frame->result = result;
}

/* Field by field, because gcc clears a struct of this size with a slow string instruction. */
static inline void ac_event_init(actium_event *event, actium_event_type type, int64_t context) {
    event->type = type;
    event->context = context;
    event->self = 0;
    event->detail = 0;
    event->message = (actium_message){0};
    event->subject = 0;
    event->error = 0;
    event->text = "";
    event->path = "";
}

/* Sets up the frame's next call, and returns its event for the caller to fill in. */
actium_event *ac_call_begin(struct frame *frame, actium_event_type type, actium_callback callback,
                            int64_t context, call_end end);
/* The failure of a call that has ended, for the caller to release; or NULL if it did not fail. */
struct failure *ac_call_take_failure(actium_runtime *rt, struct call *call, int32_t outcome);
/* The `end` of a call aside that has nothing to tidy. A failure counts as a task's. */
void ac_call_end_aside(actium_runtime *rt, struct frame *frame, int32_t outcome);

void ac_monitor_after(actium_runtime *rt, struct call *call, int32_t outcome);

static inline void ac_call_end(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    if (UNLIKELY(frame->call.watched))
        ac_monitor_after(rt, &frame->call, outcome);
    call_end end = frame->call.end;
    frame->call.end = NULL;
    rt->running = NULL;
    rt->teller = 0;
    end(rt, frame, outcome);
}

/* The call that is running, or NULL. */
static inline struct call *ac_call_running(const actium_runtime *rt) {
    return rt->frame && rt->frame->call.end ? &rt->frame->call : NULL;
}
