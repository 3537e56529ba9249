#include "core/deadlock.h"

#include "core/ask.h"
#include "core/name.h"
#include "core/send.h"
#include "core/status.h"
#include "core/task.h"
#include "core/wait.h"

#include <inttypes.h>

enum { MOST_NAMED = 10 };

static struct future *awaited_ask(const struct actor *actor) {
    struct future *future = ac_wait_only_future(actor);
    return future && future->kind == &ac_ask_kind && future->actor ? future : NULL;
}

static bool is_stuck_behind(const struct future *ask, const struct handling *handling) {
    return !ask->is_taken || (handling->mail && handling->mail->sender == ask->handle);
}

/* A forward can make a circle that no await closed, so the walk has a bound. */
static bool closes_circle(const actium_runtime *rt, const struct actor *actor,
                          const struct handling *handling) {
    const struct future *ask = awaited_ask(actor);
    for (int64_t length = 0; ask && length <= rt->coroutines; length++) {
        const struct actor *next = ask->actor;
        if (next == actor)
            return is_stuck_behind(ask, handling);
        if ((next->flags & (FLAG_SUSPENDED | FLAG_WOKEN)) != FLAG_SUSPENDED ||
            !is_stuck_behind(ask, &next->extras->suspension.handling))
            return false;
        ask = awaited_ask(next);
    }
    return false;
}

void ac_deadlock_break_circle(actium_runtime *rt, struct actor *actor,
                              const struct handling *handling) {
    if (!closes_circle(rt, actor, handling))
        return;
    struct text text = {0};
    const struct actor *member = actor;
    for (int named = 0; named < MOST_NAMED && (member != actor || named == 0); named++) {
        ac_text_add(&text, named ? "; " : "deadlock: ");
        ac_describe_wait(rt, member, &text);
        member = awaited_ask(member)->actor;
    }
    ac_future_fail(rt, awaited_ask(actor), ACTIUM_DEADLOCK, NULL,
                   "%s%s: an actor takes no mail while it waits, so use tell for one of these",
                   text.bytes, member == actor ? "" : "; and so on round the circle");
}

void ac_describe_wait(const actium_runtime *rt, const struct actor *actor, struct text *text) {
    ac_text_add(text, "%s waits for ", ac_label(rt, actor->handle).text);
    ac_describe_awaited(rt, actor, text);
}

void ac_describe_awaited(const actium_runtime *rt, const struct actor *actor, struct text *text) {
    const struct future *future = ac_wait_only_future(actor);
    const char *what = actor->extras->suspension.waits_for_host ? "its host" : "several futures";
    ac_text_add(text, "%s", future ? future->kind->description : what);
    if (future && (future->kind == &ac_ask_kind || future->kind == &ac_send_kind ||
                   future->kind == &ac_task_kind))
        ac_text_add(text, " %s", ac_label(rt, future->subject).text);
}

int32_t ac_deadlock_refuse(actium_runtime *rt) {
    struct text text = {0};
    int64_t index = 0;
    int64_t named = 0;
    for (const struct actor *actor;
         named < MOST_NAMED && (actor = ac_slab_next(&rt->actors, &index));)
        if (actor->flags & FLAG_SUSPENDED) {
            ac_text_add(&text, named++ ? "; " : "deadlock: ");
            ac_describe_wait(rt, actor, &text);
        }
    if (rt->coroutines > named)
        ac_text_add(&text, "; and %" PRId64 " more wait", rt->coroutines - named);
    return ac_refuse(rt, ACTIUM_DEADLOCK, "%s", text.bytes);
}
