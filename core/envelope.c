#include "core/envelope.h"

#include <stdlib.h>
#include <string.h>

bool ac_envelope_fill(struct envelope *envelope, const void *data, size_t size) {
    unsigned char *bytes = envelope->bytes;
    if (size > ACTIUM_INLINE_BYTES) {
        envelope->blob = malloc(sizeof(struct blob) + size);
        if (!envelope->blob)
            return false;
        envelope->blob->references = 1;
        bytes = envelope->blob->bytes;
    }
    memcpy(bytes, data, size);
    envelope->size = (uint32_t)size;
    return true;
}

void ac_envelope_copy(struct envelope *copy, const struct envelope *envelope) {
    *copy = *envelope;
    copy->next = NULL;
    copy->kind = ENVELOPE_LETTER;
    copy->marks = 0;
    if (copy->size > ACTIUM_INLINE_BYTES)
        copy->blob->references++;
}

void ac_envelope_discard(actium_runtime *rt, struct envelope *envelope) {
    if (envelope->tag >= 0 || !rt->release.is_set) {
        ac_envelope_free(rt, envelope);
        return;
    }
    ac_queue_append(&rt->releases, envelope);
    rt->attention = true;
}

void ac_envelope_discard_copy(actium_runtime *rt, const struct envelope *envelope) {
    struct envelope *copy = ac_pool_take(&rt->envelopes);
    rt->starved |= !copy;
    if (!copy)
        return;
    ac_envelope_copy(copy, envelope);
    ac_envelope_discard(rt, copy);
}

void ac_blob_release(struct blob *blob) {
    if (--blob->references == 0)
        free(blob);
}

bool ac_queue_remove(struct queue *queue, const struct envelope *envelope) {
    struct envelope *before = NULL;
    for (struct envelope **at = &queue->head; *at; before = *at, at = &before->next)
        if (*at == envelope) {
            *at = envelope->next;
            if (queue->tail == envelope)
                queue->tail = before;
            return true;
        }
    return false;
}
