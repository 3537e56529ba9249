#include "core/actor.h"

#include "core/status.h"

struct actor *ac_actor_new(actium_runtime *rt, enum handle_kind kind, actium_callback callback,
                           int64_t context) {
    struct actor *actor = ac_slab_take(&rt->actors, kind);
    if (!actor)
        return NULL;
    actor->mailbox.head = NULL;
    actor->callback = callback;
    actor->context = context;
    actor->flags = FLAG_PAUSED;
    actor->count = 0;
    actor->capacity = AC_UNBOUNDED;
    actor->state = STATE_NEW;
    actor->overflow = ACTIUM_OVERFLOW_FAIL;
    actor->skips = 0;
    actor->rank = 0;
    actor->turns = 0;
    actor->order = ++rt->creations;
    actor->parent = NULL;
    actor->youngest = NULL;
    actor->older = NULL;
    actor->younger = NULL;
    actor->extras = NULL;
    return actor;
}

void ac_actor_adopt(struct actor *parent, struct actor *child) {
    child->parent = parent;
    child->older = parent->youngest;
    if (child->older)
        child->older->younger = child;
    parent->youngest = child;
}

void ac_actor_free(actium_runtime *rt, struct actor *actor) {
    if (actor->older)
        actor->older->younger = actor->younger;
    if (actor->younger)
        actor->younger->older = actor->older;
    else if (actor->parent)
        actor->parent->youngest = actor->older;
    if (actor->extras)
        ac_pool_give(&rt->extras, actor->extras);
    actor->extras = NULL;
    actor->state = STATE_DEAD;
    actor->flags = (actor->flags & FLAG_QUEUED) | FLAG_PAUSED;
    ac_slab_retire(actor);
    if (!(actor->flags & FLAG_QUEUED))
        ac_slab_give(&rt->actors, actor);
}

struct extras *ac_actor_add_extras(actium_runtime *rt, struct actor *actor) {
    struct extras *extras = ac_pool_take(&rt->extras);
    if (!extras)
        return NULL;
    *extras = (struct extras){.actor = actor};
    list_init(&extras->suspension.awaits);
    list_init(&extras->suspension.follows);
    list_init(&extras->suspension.settled);
    list_init(&extras->asks);
    list_init(&extras->blocked);
    list_init(&extras->watchers);
    list_init(&extras->watching);
    list_init(&extras->reminders);
    list_init(&extras->sources);
    actor->extras = extras;
    return extras;
}

struct actor *ac_actor_oldest_child(const struct actor *actor) {
    struct actor *child = actor->youngest;
    while (child && child->older)
        child = child->older;
    return child;
}

int32_t ac_actor_become(actium_runtime *rt, struct actor *actor, actium_callback callback,
                        int64_t context) {
    struct extras *extras = ac_actor_extras(rt, actor);
    if (!extras)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    if (!(actor->flags & FLAG_BECAME)) {
        actor->flags |= FLAG_BECAME;
        extras->first_callback = actor->callback;
        extras->first_context = actor->context;
    }
    actor->callback = callback;
    actor->context = context;
    return ACTIUM_OK;
}

void ac_actor_unbecome(struct actor *actor) {
    if (!(actor->flags & FLAG_BECAME))
        return;
    actor->flags &= ~FLAG_BECAME;
    actor->callback = actor->extras->first_callback;
    actor->context = actor->extras->first_context;
}

actium_event *ac_actor_call(struct frame *frame, const struct actor *actor, actium_event_type type,
                            call_end end) {
    bool became = actor->flags & FLAG_BECAME;
    actium_event *event =
        ac_call_begin(frame, type, became ? actor->extras->first_callback : actor->callback,
                      became ? actor->extras->first_context : actor->context, end);
    event->self = actor->handle;
    return event;
}
