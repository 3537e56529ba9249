/* Things outside the core that an actor can own and get mail from, such as sockets.
 *
 * A source queues one empty envelope when it has something, and is asked for that only when the
 * actor gets to it. So it holds no buffer, and is not read while the actor lags. */
#pragma once

#include "core/actor.h"

struct source;

struct source_kind {
    /* Fills in the event, with any bytes in the envelope. False if there is nothing after all. */
    bool (*open)(actium_runtime *rt, struct source *source, struct envelope *input,
                 actium_event *event);
    /* Its owner has halted, and has let go of it. */
    void (*close)(actium_runtime *rt, struct source *source);
};

struct source {
    const struct source_kind *kind;
    struct link link;
    struct actor *owner;
    struct envelope *queued;
};

/* `owner` may be NULL. False when out of memory. */
bool ac_source_give(actium_runtime *rt, struct source *source, struct actor *owner);
/* Says that it has something for its owner. */
void ac_source_signal(actium_runtime *rt, struct source *source);
/* Takes that back. */
void ac_source_silence(actium_runtime *rt, struct source *source);
/* For an ENVELOPE_SOURCE that has left the mailbox. */
bool ac_source_open(actium_runtime *rt, struct envelope *envelope, actium_event *event);

void ac_sources_silence(actium_runtime *rt, struct actor *owner);
void ac_sources_close(actium_runtime *rt, struct actor *owner);

static inline bool ac_is_input(actium_event_type type) {
    return type >= ACTIUM_EVENT_DATA && type <= ACTIUM_EVENT_CLOSED;
}
