#include "core/dead_letter.h"

#include "core/ask.h"
#include "core/monitor.h"
#include "core/name.h"
#include "core/recent.h"
#include "core/status.h"

#include <stdlib.h>

enum { LOGGED_EACH_SECOND = 10 };
static const char noun[] = "dead letters";

struct dead_letter {
    struct record record;
    struct notice notice;
    struct envelope *envelope;
    int64_t recipient;
    /* While it is observed. */
    char *path;
    actium_reason reason;
    /* One for the recent ones, and one until it has been observed. */
    int references;
    bool is_claimed;
};

static void release(actium_runtime *rt, struct dead_letter *letter) {
    if (--letter->references > 0)
        return;
    if (rt->shown == letter)
        rt->shown = NULL;
    if (letter->is_claimed)
        ac_envelope_free(rt, letter->envelope);
    else
        ac_envelope_discard(rt, letter->envelope);
    free(letter);
}

static void evict(actium_runtime *rt, bool all) {
    for (struct record *oldest; (oldest = ac_recent_evict(&rt->dead_letters, all));)
        release(rt, CONTAINER_OF(oldest, struct dead_letter, record));
}

static void show(actium_runtime *rt, struct dead_letter *letter, actium_event *event) {
    const char *path = ac_handle_is_actor(letter->recipient) ? ac_path(rt, letter->recipient) : "";
    if (!letter->is_claimed)
        ac_envelope_show(letter->envelope, &event->message);
    event->subject = letter->recipient;
    event->detail = letter->reason;
    event->path = path ? path : "";
    rt->shown = letter;
}

static void end_observer(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct dead_letter *letter = frame->call.subject;
    rt->shown = NULL;
    free(letter->path);
    release(rt, letter);
    ac_call_end_aside(rt, frame, outcome);
}

static void show_to_observer(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    struct dead_letter *letter = CONTAINER_OF(notice, struct dead_letter, notice);
    const struct listener *observer = &rt->dead_letters.observer;
    if (!observer->is_set) {
        release(rt, letter);
        return;
    }
    actium_event *event = ac_call_begin(frame, ACTIUM_EVENT_DEAD_LETTER, observer->callback,
                                        observer->context, end_observer);
    show(rt, letter, event);
    frame->call.subject = letter;
    /* The observer may ask for other paths while it holds this one. */
    letter->path = rt->path_buffer;
    rt->path_buffer = NULL;
}

static struct dead_letter *being_observed(const actium_runtime *rt) {
    const struct call *call = &rt->outermost->call;
    return call->end == end_observer ? call->subject : NULL;
}

static void log_letter(actium_runtime *rt, int64_t recipient, actium_reason reason) {
    static const char *const reasons[] = {
        [ACTIUM_REASON_STOPPED] = "it has stopped or is stopping",
        [ACTIUM_REASON_OVERFLOW] = "its mailbox is full",
        [ACTIUM_REASON_UNHANDLED] = "it did not handle the message",
        [ACTIUM_REASON_LATE_REPLY] = "the answer came after it had settled",
        [ACTIUM_REASON_UNREACHABLE] = "a reply needs a message that has a sender",
    };
    if (!ac_recent_may_log(rt, &rt->dead_letters, LOGGED_EACH_SECOND, noun))
        return;
    struct label label = {"nobody"};
    if (reason == ACTIUM_REASON_LATE_REPLY)
        label = (struct label){"a future"};
    else if (reason != ACTIUM_REASON_UNREACHABLE)
        label = ac_label(rt, recipient);
    ac_log(rt, ACTIUM_LEVEL_WARNING, NULL, "dead letter for %s: %s", label.text, reasons[reason]);
}

void ac_dead_letter(actium_runtime *rt, struct envelope *envelope, int64_t recipient,
                    actium_reason reason) {
    rt->dead_letters.total++;
    rt->dead_letters_by_reason[reason]++;
    if (rt->is_monitored)
        ac_monitor_dead_letter(rt, envelope, recipient, reason);
    ac_ask_lose(rt, envelope->sender, recipient, reason);
    log_letter(rt, recipient, reason);
    struct dead_letter *letter = malloc(sizeof *letter);
    if (!letter) {
        rt->starved = true;
        ac_envelope_discard(rt, envelope);
        return;
    }
    *letter = (struct dead_letter){.record.weight = envelope->size,
                                   .notice.show = show_to_observer,
                                   .envelope = envelope,
                                   .recipient = recipient,
                                   .reason = reason,
                                   .references = 1 + rt->dead_letters.observer.is_set};
    if (rt->dead_letters.observer.is_set && being_observed(rt))
        list_append(&rt->echoes, &letter->notice.link);
    else if (rt->dead_letters.observer.is_set)
        ac_notice_post(rt, &letter->notice, show_to_observer);
    ac_recent_add(&rt->dead_letters, &letter->record);
    evict(rt, false);
}

const char *ac_reason_name(actium_reason reason) {
    static const char *const names[] = {"",          "stopped",    "overflow",
                                        "unhandled", "late_reply", "unreachable"};
    return names[reason];
}

bool ac_dead_letter_at(actium_runtime *rt, int64_t index, actium_event *event) {
    struct record *record = ac_recent_at(&rt->dead_letters, index);
    if (!record)
        return false;
    ac_event_init(event, ACTIUM_EVENT_DEAD_LETTER, 0);
    show(rt, CONTAINER_OF(record, struct dead_letter, record), event);
    return true;
}

int32_t ac_dead_letter_claim(actium_runtime *rt) {
    if (!rt->shown)
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "no dead letter is being shown to be claimed");
    bool was_claimed = rt->shown->is_claimed;
    rt->shown->is_claimed = true;
    return !was_claimed;
}

bool ac_dead_letter_weigh(actium_runtime *rt, int64_t weight) {
    struct dead_letter *letter = being_observed(rt);
    if (!letter)
        return false;
    ac_recent_weigh(&rt->dead_letters, &letter->record, weight);
    evict(rt, false);
    return true;
}

void ac_dead_letters_log_rest(actium_runtime *rt) {
    ac_recent_log_rest(rt, &rt->dead_letters, noun);
}

void ac_dead_letters_free(actium_runtime *rt) {
    evict(rt, true);
}
