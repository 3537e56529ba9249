#include "core/notice.h"

#include "core/failure.h"

#include <stdlib.h>
#include <string.h>

struct line {
    struct notice notice;
    actium_level level;
    struct failure *failure;
    char text[];
};

void ac_notice_post(actium_runtime *rt, struct notice *notice, notice_show show) {
    notice->show = show;
    list_append(&rt->notices, &notice->link);
    rt->attention = true;
}

static void end_release(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    ac_envelope_free(rt, frame->call.subject);
    ac_call_end_aside(rt, frame, outcome);
}

bool ac_notice_next(actium_runtime *rt, struct frame *frame) {
    struct envelope *released = ac_queue_take(&rt->releases);
    if (released) {
        actium_event *event = ac_call_begin(frame, ACTIUM_EVENT_RELEASE, rt->release.callback,
                                            rt->release.context, end_release);
        ac_envelope_show(released, &event->message);
        frame->call.subject = released;
        return true;
    }
    if (list_is_empty(&rt->notices))
        return false;
    struct notice *notice = CONTAINER_OF(rt->notices.next, struct notice, link);
    list_remove(&notice->link);
    notice->show(rt, frame, notice);
    return true;
}

static void end_line(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct line *line = frame->call.subject;
    ac_failure_release(rt, line->failure);
    free(line);
    ac_call_end_aside(rt, frame, outcome);
}

static void show_line(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    struct line *line = CONTAINER_OF(notice, struct line, notice);
    actium_event *event =
        ac_call_begin(frame, ACTIUM_EVENT_LOG, rt->log.callback, rt->log.context, end_line);
    if (line->failure)
        ac_failure_show(line->failure, event);
    event->detail = line->level;
    event->text = line->text;
    frame->call.subject = line;
}

void ac_log(actium_runtime *rt, actium_level level, struct failure *failure, const char *format,
            ...) {
    if (!rt->log.is_set)
        return;
    struct text text;
    text.size = 0;
    va_list arguments;
    va_start(arguments, format);
    ac_text_add_list(&text, format, arguments);
    va_end(arguments);

    struct line *line = malloc(sizeof *line + text.size + 1);
    if (!line) {
        rt->starved = true;
        return;
    }
    line->level = level;
    line->failure = ac_failure_retain(failure);
    memcpy(line->text, text.bytes, text.size + 1);
    ac_notice_post(rt, &line->notice, show_line);
}
