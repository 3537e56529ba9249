#include "core/failure.h"

#include "core/name.h"
#include "core/status.h"

#include <stdlib.h>
#include <string.h>

enum { LOGGED_EACH_SECOND = 100, MOST_UNRAISED = 100 };
static const char noun[] = "failures";

static struct failure *allocate(void) {
    struct failure *failure = calloc(1, sizeof *failure);
    if (!failure)
        return NULL;
    failure->references = 1;
    list_init(&failure->record.link);
    list_init(&failure->unraised);
    return failure;
}

static void release_error(actium_runtime *rt, int64_t error) {
    struct envelope *envelope = error ? ac_envelope_new(rt, 0, ACTIUM_OBJECT, error) : NULL;
    if (envelope)
        ac_envelope_discard(rt, envelope);
    else if (error)
        rt->starved = true;
}

/* The stand-in is never reported: `starved` is what makes the run fail. */
static struct failure *stand_in(actium_runtime *rt) {
    rt->starved = true;
    return ac_failure_retain(rt->stand_in);
}

bool ac_failures_init(actium_runtime *rt) {
    rt->stand_in = allocate();
    if (rt->stand_in)
        rt->stand_in->is_stand_in = true;
    return rt->stand_in != NULL;
}

struct failure *ac_failure_new(actium_runtime *rt, int64_t error, const char *text) {
    struct failure *failure = allocate();
    if (!failure) {
        release_error(rt, error);
        return stand_in(rt);
    }
    failure->error = error;
    failure->text = ac_text_copy_line(text);
    return failure;
}

static struct failure *origin_of(struct failure *failure) {
    return failure->origin ? failure->origin : failure;
}

struct failure *ac_failure_escalate(actium_runtime *rt, struct failure *failure) {
    struct failure *escalated = allocate();
    if (!escalated)
        return stand_in(rt);
    escalated->origin = ac_failure_retain(origin_of(failure));
    return escalated;
}

struct failure *ac_failure_retain(struct failure *failure) {
    if (failure)
        failure->references++;
    return failure;
}

static void end_release(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    free(frame->call.subject);
    ac_call_end_aside(rt, frame, outcome);
}

static void show_release(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    struct failure *failure = CONTAINER_OF(notice, struct failure, notice);
    actium_event *event = ac_call_begin(frame, ACTIUM_EVENT_RELEASE, rt->release.callback,
                                        rt->release.context, end_release);
    event->message = (actium_message){.tag = ACTIUM_OBJECT, .value = failure->error};
    frame->call.subject = failure;
}

void ac_failure_release(actium_runtime *rt, struct failure *failure) {
    while (failure && --failure->references == 0) {
        struct failure *origin = failure->origin;
        if (failure->message)
            ac_envelope_free(rt, failure->message);
        free(failure->text);
        free(failure->path);
        if (failure->error && rt->release.is_set)
            ac_notice_post(rt, &failure->notice, show_release);
        else
            free(failure);
        failure = origin;
    }
}

void ac_failure_blame(struct failure *failure, const char *culprit) {
    if (!failure->is_stand_in)
        failure->path = strdup(culprit);
}

void ac_failure_blame_actor(actium_runtime *rt, struct failure *failure, const struct actor *actor,
                            const struct envelope *mail) {
    /* Whole paths at every level would make an escalation through a deep tree quadratic. */
    const char *path =
        ac_actor_is_task(actor) || failure->origin ? NULL : ac_path(rt, actor->handle);
    ac_failure_blame(failure, path ? path : ac_label(rt, actor->handle).text);
    if (failure->is_stand_in || ac_actor_is_task(actor))
        return;
    failure->actor = actor->handle;
    if (mail && ac_envelope_is_message(mail) && mail->tag >= 0 &&
        (failure->message = ac_pool_take(&rt->envelopes))) {
        ac_envelope_copy(failure->message, mail);
        failure->record.weight += mail->size;
    }
}

const char *ac_failure_text(const struct failure *failure) {
    const char *text = failure->origin ? failure->origin->text : failure->text;
    return text ? text : "the reason was lost for lack of memory";
}

int64_t ac_failure_error(const struct failure *failure) {
    return failure->origin ? failure->origin->error : failure->error;
}

void ac_failure_show(const struct failure *failure, actium_event *event) {
    event->error = ac_failure_error(failure);
    event->text = ac_failure_text(failure);
    event->path = failure->path ? failure->path : "";
}

static void show_record(const struct failure *failure, actium_event *event) {
    ac_failure_show(failure, event);
    event->subject = failure->actor;
    event->detail = failure->message != NULL;
    if (failure->message)
        ac_envelope_show(failure->message, &event->message);
}

static void end_observer(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    ac_failure_release(rt, frame->call.subject);
    ac_call_end_aside(rt, frame, outcome);
}

static void show_to_observer(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    struct failure *failure = CONTAINER_OF(notice, struct failure, notice);
    const struct listener *observer = &rt->failures.observer;
    if (!observer->is_set) {
        ac_failure_release(rt, failure);
        return;
    }
    show_record(failure, ac_call_begin(frame, ACTIUM_EVENT_FAILURE, observer->callback,
                                       observer->context, end_observer));
    frame->call.subject = failure;
}

static void evict(actium_runtime *rt, bool all) {
    for (struct record *oldest; (oldest = ac_recent_evict(&rt->failures, all));)
        ac_failure_release(rt, CONTAINER_OF(oldest, struct failure, record));
}

/* An error is raised once however far it escalates, so the list holds origins. A server may fail
 * tasks for years, so of those that are sure to be raised it holds only the first. */
static void owe(actium_runtime *rt, struct failure *origin) {
    if (!list_is_empty(&origin->unraised) || origin->is_stand_in ||
        (!origin->futures && !origin->is_fatal && rt->unreadable >= MOST_UNRAISED))
        return;
    list_append(&rt->unraised, &ac_failure_retain(origin)->unraised);
    rt->unreadable += !origin->futures;
}

static void stop_owing(actium_runtime *rt, struct failure *origin) {
    list_remove(&origin->unraised);
    rt->unreadable -= !origin->futures;
}

struct failure *ac_failure_enter_future(actium_runtime *rt, struct failure *failure) {
    struct failure *origin = failure ? origin_of(failure) : NULL;
    if (origin && origin->futures++ == 0)
        rt->unreadable -= !list_is_empty(&origin->unraised);
    return ac_failure_retain(failure);
}

void ac_failure_leave_future(actium_runtime *rt, struct failure *failure) {
    struct failure *origin = failure ? origin_of(failure) : NULL;
    if (origin && --origin->futures == 0 && !list_is_empty(&origin->unraised) &&
        ++rt->unreadable > MOST_UNRAISED && !origin->is_fatal) {
        stop_owing(rt, origin);
        origin->references--;
    }
    ac_failure_release(rt, failure);
}

void ac_failure_report(actium_runtime *rt, struct failure *failure, unsigned report) {
    rt->failures.total++;
    if (failure->is_stand_in)
        return;
    if (!(report & REPORT_UNLOGGED) &&
        ac_recent_may_log(rt, &rt->failures, LOGGED_EACH_SECOND, noun))
        ac_log(rt, ACTIUM_LEVEL_ERROR, failure, "%s failed: %s",
               failure->actor || !failure->path ? ac_label(rt, failure->actor).text : failure->path,
               ac_failure_text(failure));
    if (rt->failures.observer.is_set && !(report & REPORT_UNOBSERVED))
        ac_notice_post(rt, &ac_failure_retain(failure)->notice, show_to_observer);
    else if (report & REPORT_RAISE && !origin_of(failure)->is_read)
        owe(rt, origin_of(failure));
    failure->record.weight +=
        (int64_t)(strlen(ac_failure_text(failure)) + (failure->path ? strlen(failure->path) : 0));
    ac_recent_add(&rt->failures, &ac_failure_retain(failure)->record);
    evict(rt, false);
}

void ac_failure_make_fatal(actium_runtime *rt, struct failure *failure) {
    struct failure *origin = origin_of(failure);
    origin->is_fatal = true;
    owe(rt, origin);
    /* It is why the run ends, so it goes before any other. */
    if (!origin->is_stand_in) {
        list_remove(&origin->unraised);
        list_append(rt->unraised.next, &origin->unraised);
    }
}

void ac_failure_mark_read(actium_runtime *rt, struct failure *failure) {
    struct failure *origin = origin_of(failure);
    origin->is_read = true;
    if (list_is_empty(&origin->unraised) || origin->is_fatal)
        return;
    stop_owing(rt, origin);
    ac_failure_release(rt, origin);
}

void ac_failure_lose_reader(actium_runtime *rt, struct failure *failure) {
    if (--failure->readers > 0 || !failure->awaits_reader)
        return;
    failure->awaits_reader = false;
    if (!failure->is_read)
        ac_failure_report(rt, failure, REPORT_RAISE);
}

struct failure *ac_failure_take_unraised(actium_runtime *rt) {
    if (list_is_empty(&rt->unraised))
        return NULL;
    struct failure *failure =
        CONTAINER_OF(list_take_first(&rt->unraised), struct failure, unraised);
    stop_owing(rt, failure);
    failure->is_read = true;
    return failure;
}

void ac_failure_raise(actium_runtime *rt, struct failure *failure) {
    ac_failure_release(rt, rt->last_error);
    rt->last_error = failure;
    ac_refuse(rt, ACTIUM_USER_ERROR, "%s failed: %s", failure->path ? failure->path : "a callback",
              ac_failure_text(failure));
}

bool ac_failure_at(const actium_runtime *rt, int64_t index, actium_event *event) {
    struct record *record = ac_recent_at(&rt->failures, index);
    if (!record)
        return false;
    ac_event_init(event, ACTIUM_EVENT_FAILURE, 0);
    show_record(CONTAINER_OF(record, struct failure, record), event);
    return true;
}

void ac_log_unread_error(actium_runtime *rt, const char *text) {
    if (ac_recent_may_log(rt, &rt->failures, LOGGED_EACH_SECOND, noun))
        ac_log(rt, ACTIUM_LEVEL_ERROR, NULL, "nobody awaited this error: %s", text);
}

void ac_failures_log_rest(actium_runtime *rt) {
    ac_recent_log_rest(rt, &rt->failures, noun);
}

bool ac_failures_free(actium_runtime *rt) {
    bool had_any = rt->failures.kept || !list_is_empty(&rt->unraised) || rt->last_error;
    evict(rt, true);
    for (struct failure *failure; (failure = ac_failure_take_unraised(rt));)
        ac_failure_release(rt, failure);
    ac_failure_release(rt, rt->last_error);
    rt->last_error = NULL;
    return had_any;
}
