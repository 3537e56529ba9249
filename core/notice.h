/* Calls that wait until no turn is running: observers, logs and releases. */
#pragma once

#include "core/frame.h"

struct notice;
/* Sets up the call, if there is still one to make. */
typedef void (*notice_show)(actium_runtime *rt, struct frame *frame, struct notice *notice);

struct notice {
    struct link link;
    notice_show show;
};

void ac_notice_post(actium_runtime *rt, struct notice *notice, notice_show show);
/* Starts on the next one. False when there is none. */
bool ac_notice_next(actium_runtime *rt, struct frame *frame);
/* Lets the dead letters that their own observer made be observed. False when there are none. */
static inline bool ac_notice_echo(actium_runtime *rt) {
    if (list_is_empty(&rt->echoes))
        return false;
    list_splice(&rt->notices, &rt->echoes);
    rt->attention = true;
    return true;
}

/* `failure` may be NULL. */
void ac_log(actium_runtime *rt, actium_level level, struct failure *failure, const char *format,
            ...) AC_PRINTF(4);
