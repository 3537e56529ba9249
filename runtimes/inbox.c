#include "runtimes/inbox.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 65536 };

static bool append(struct runtime *runtime, struct post *post) {
    struct inbox *inbox = &runtime->inbox;
    pthread_mutex_lock(&inbox->lock);
    bool is_open = !inbox->is_sealed;
    if (is_open) {
        *(inbox->first ? &inbox->last->next : &inbox->first) = post;
        inbox->last = post;
        if (inbox->first == post)
            atomic_store(&runtime->system.has_posts, true);
    }
    pthread_mutex_unlock(&inbox->lock);
    return is_open;
}

int32_t ac_inbox_post(struct runtime *runtime, struct post post) {
    size_t size = (size_t)post.message.size;
    struct post *copy = malloc(sizeof *copy + size);
    if (!copy)
        return ACTIUM_NO_MEMORY;
    *copy = post;
    if (size)
        copy->message.data = memcpy(copy + 1, post.message.data, size);
    if (!append(runtime, copy)) {
        free(copy);
        return ACTIUM_CLOSED;
    }
    ac_wakeup_ring(&runtime->poller.wakeup);
    return ACTIUM_OK;
}

static void collect(struct runtime *runtime, bool seal) {
    struct inbox *inbox = &runtime->inbox;
    /* An action that needs the inbox collected finds that all before it has been. */
    if (inbox->is_collecting)
        return;
    pthread_mutex_lock(&inbox->lock);
    struct post *post = inbox->first;
    inbox->first = NULL;
    inbox->is_sealed |= seal;
    atomic_store(&runtime->system.has_posts, false);
    pthread_mutex_unlock(&inbox->lock);

    inbox->is_collecting = true;
    for (struct post *next; post; post = next) {
        next = post->next;
        post->action(&runtime->system, post);
        free(post);
    }
    inbox->is_collecting = false;
}

void ac_inbox_collect(struct runtime *runtime) {
    collect(runtime, false);
}

void ac_inbox_seal(actium_runtime *rt) {
    if (ac_owner_thread(ac_runtime_of(rt)->owner) != OWNER_FORKED)
        collect(ac_runtime_of(rt), true);
}

bool ac_inbox_reserve(struct runtime *runtime) {
    if (atomic_fetch_add_explicit(&runtime->inbox.waiting, 1, memory_order_relaxed) < MOST_WAITING)
        return true;
    ac_inbox_admitted(&runtime->system);
    return false;
}

void ac_inbox_admitted(actium_runtime *rt) {
    atomic_fetch_sub_explicit(&ac_runtime_of(rt)->inbox.waiting, 1, memory_order_relaxed);
}
