#include "core/source.h"

#include "core/mailbox.h"

bool ac_source_give(actium_runtime *rt, struct source *source, struct actor *owner) {
    if (owner && !ac_actor_extras(rt, owner))
        return false;
    ac_source_silence(rt, source);
    if (source->owner)
        list_remove(&source->link);
    source->owner = owner;
    if (owner)
        list_append(&owner->extras->sources, &source->link);
    return true;
}

void ac_source_signal(actium_runtime *rt, struct source *source) {
    if (source->queued || source->owner->flags & FLAG_CLOSED)
        return;
    source->queued = ac_envelope_new(rt, 0, 0, 0);
    if (!source->queued) {
        rt->starved = true;
        return;
    }
    source->queued->kind = ENVELOPE_SOURCE;
    source->queued->source = source;
    ac_mailbox_append(rt, source->owner, source->queued);
}

void ac_source_silence(actium_runtime *rt, struct source *source) {
    if (source->queued)
        ac_mailbox_lapse(rt, source->owner, source->queued);
    source->queued = NULL;
}

bool ac_source_open(actium_runtime *rt, struct envelope *envelope, actium_event *event) {
    struct source *source = envelope->source;
    source->queued = NULL;
    envelope->kind = ENVELOPE_INPUT;
    return source->kind->open(rt, source, envelope, event);
}

void ac_sources_silence(actium_runtime *rt, struct actor *owner) {
    struct link *sources = &owner->extras->sources;
    for (struct link *at = sources->next; at != sources; at = at->next)
        ac_source_silence(rt, CONTAINER_OF(at, struct source, link));
}

void ac_sources_close(actium_runtime *rt, struct actor *owner) {
    while (!list_is_empty(&owner->extras->sources)) {
        struct source *source = CONTAINER_OF(owner->extras->sources.next, struct source, link);
        ac_source_give(rt, source, NULL);
        source->kind->close(rt, source);
    }
}
