/* The one way in for other threads: a queue of calls for the runtime's thread to carry out. */
#pragma once

#include "runtimes/runtime.h"

struct post;
typedef void (*post_action)(actium_runtime *rt, const struct post *post);

/* Each action uses the fields that it needs. */
struct post {
    struct post *next;
    post_action action;
    int64_t handle;
    int64_t ticket;
    int64_t number;
    actium_callback callback;
    actium_message message;
};

/* Copies the post and its message's bytes. Any thread. */
int32_t ac_inbox_post(struct runtime *runtime, struct post post);
void ac_inbox_collect(struct runtime *runtime);
void ac_inbox_seal(actium_runtime *rt);

/* Counts a letter that may have to wait for room. False when too many do. Any thread. */
bool ac_inbox_reserve(struct runtime *runtime);
void ac_inbox_admitted(actium_runtime *rt);
