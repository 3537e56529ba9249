/* A message or signal on its way: one cache line from a pool. */
#pragma once

#include "core/system.h"

enum envelope_kind {
    /* A message that takes room in a mailbox. */
    ENVELOPE_LETTER,
    /* One that takes none: a reply, or one that has been stashed. */
    ENVELOPE_EXEMPT,
    /* What an ENVELOPE_SOURCE turned out to hold. */
    ENVELOPE_INPUT,
    ENVELOPE_SOURCE,
    ENVELOPE_TICK,
    ENVELOPE_TERMINATED,
    ENVELOPE_CHILD_FAILED,
    ENVELOPE_RECEIVE_TIMEOUT,
    /* Withdrawn while queued. It is dropped when it reaches the front. */
    ENVELOPE_LAPSED,
};

/* What a handler has done with the message that it is handling. */
enum envelope_mark {
    MARK_LENT = 1,
    MARK_HANDED_BACK = 2,
    MARK_SET_ASIDE = 4,
    MARK_FORWARDED = 8,
    /* The last input from its source, whose handle is in `value`. */
    MARK_LAST = 16,
};

/* Bytes too many for an envelope, shared by its copies. */
struct blob {
    size_t references;
    unsigned char bytes[];
};

struct envelope {
    struct envelope *next;
    int64_t sender;
    int64_t tag;
    int64_t value;
    uint32_t size;
    uint16_t kind;
    uint16_t marks;
    union {
        unsigned char bytes[ACTIUM_INLINE_BYTES];
        struct blob *blob;
        struct {
            struct reminder *reminder;
            struct envelope *next;
        } tick;
        struct watch *watch;
        struct source *source;
        struct failure *failure;
    };
};

static inline struct envelope *ac_envelope_new(actium_runtime *rt, int64_t sender, int64_t tag,
                                               int64_t value) {
    struct envelope *envelope = ac_pool_take(&rt->envelopes);
    if (UNLIKELY(!envelope))
        return NULL;
    envelope->next = NULL;
    envelope->sender = sender;
    envelope->tag = tag;
    envelope->value = value;
    envelope->size = 0;
    envelope->kind = ENVELOPE_LETTER;
    envelope->marks = 0;
    return envelope;
}

/* Gives an envelope that has no bytes a copy of these. False when out of memory. */
bool ac_envelope_fill(struct envelope *envelope, const void *data, size_t size);
/* Makes `copy` a letter with the sender and content of `envelope`. */
void ac_envelope_copy(struct envelope *copy, const struct envelope *envelope);
/* Frees it, and gives its object, if any, back to the host. */
void ac_envelope_discard(actium_runtime *rt, struct envelope *envelope);
/* Gives its object back, and leaves it as it is. */
void ac_envelope_discard_copy(actium_runtime *rt, const struct envelope *envelope);
void ac_blob_release(struct blob *blob);

/* Frees it. Its object, if any, has gone to a new owner. */
static inline void ac_envelope_free(actium_runtime *rt, struct envelope *envelope) {
    if (UNLIKELY(envelope->size > ACTIUM_INLINE_BYTES))
        ac_blob_release(envelope->blob);
    ac_pool_give(&rt->envelopes, envelope);
}

static inline void ac_envelope_show(const struct envelope *envelope, actium_message *message) {
    message->tag = envelope->tag;
    message->value = envelope->value;
    message->size = envelope->size;
    if (LIKELY(envelope->size == 0))
        message->data = NULL;
    else
        message->data =
            envelope->size > ACTIUM_INLINE_BYTES ? envelope->blob->bytes : envelope->bytes;
}

/* As users see it. A task is a sender only for the sake of order and traces. */
static inline int64_t ac_envelope_sender(const struct envelope *envelope) {
    return ac_handle_kind(envelope->sender) == HANDLE_TASK ? 0 : envelope->sender;
}

static inline bool ac_envelope_is_message(const struct envelope *envelope) {
    return envelope->kind <= ENVELOPE_INPUT;
}

static inline void ac_queue_append(struct queue *queue, struct envelope *envelope) {
    envelope->next = NULL;
    if (queue->head)
        queue->tail->next = envelope;
    else
        queue->head = envelope;
    queue->tail = envelope;
}

static inline struct envelope *ac_queue_take(struct queue *queue) {
    struct envelope *envelope = queue->head;
    if (envelope)
        queue->head = envelope->next;
    return envelope;
}

/* False when it is not in the queue. */
bool ac_queue_remove(struct queue *queue, const struct envelope *envelope);

/* Copies the message's bytes in. NULL when out of memory. */
static inline struct envelope *ac_envelope_pack(actium_runtime *rt, int64_t sender,
                                                const actium_message *message) {
    struct envelope *envelope = ac_envelope_new(rt, sender, message->tag, message->value);
    if (!envelope || message->size == 0 ||
        ac_envelope_fill(envelope, message->data, (size_t)message->size))
        return envelope;
    ac_envelope_free(rt, envelope);
    return NULL;
}
