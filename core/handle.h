/* Handles, and the slabs that map them to records.
 *
 * A handle is a kind (4 bits), a generation (31) and an index (28). Each runtime's generations
 * start at its own random origin, which is what tells a foreign handle from one of its own. */
#pragma once

#include "core/list.h"

#include <stdint.h>

enum handle_kind {
    HANDLE_ACTOR = 2,
    /* An actor whose mailbox refuses mail when full. Other threads cannot read its record, and
     * learn from this kind that their mail may have to wait. */
    HANDLE_REFUSING_ACTOR = 3,
    HANDLE_TASK = 4,
    HANDLE_ROOT = 5,
    HANDLE_TIMER = 6,
    HANDLE_FUTURE = 7,
    HANDLE_TICKET = 8,
    HANDLE_SOCKET = 9,
};

enum { INDEX_BITS = 28, KIND_SHIFT = 59, CHUNK_BITS = 6, CHUNK_SIZE = 1 << CHUNK_BITS };
#define INDEX_MASK ((INT64_C(1) << INDEX_BITS) - 1)
#define GENERATION_MASK (((INT64_C(1) << KIND_SHIFT) - 1) & ~INDEX_MASK)

/* How every record in a slab begins. A vacant one holds its last handle, inverted. */
struct slot {
    int64_t handle;
    struct slot *next_vacant;
};

/* Records never move, and their memory lasts as long as the slab. */
struct slab {
    char **chunks;
    struct slot *vacant;
    int64_t count;
    int64_t origin;
    size_t record_size;
};

void ac_slab_init(struct slab *slab, size_t record_size, uint64_t seed);
void ac_slab_free(struct slab *slab);
void *ac_slab_extend(struct slab *slab, enum handle_kind kind);
/* Whether the slab has ever given out this index and generation. */
bool ac_slab_issued(const struct slab *slab, int64_t handle);
/* The next record in use from `*index` on, which it moves past that record; or NULL. */
void *ac_slab_next(const struct slab *slab, int64_t *index);

static inline enum handle_kind ac_handle_kind(int64_t handle) {
    return (enum handle_kind)((uint64_t)handle >> KIND_SHIFT);
}

static inline bool ac_handle_is_actor(int64_t handle) {
    return (ac_handle_kind(handle) | 1) == HANDLE_REFUSING_ACTOR;
}

static inline struct slot *ac_slab_at(const struct slab *slab, int64_t index) {
    char *chunk = slab->chunks[index >> CHUNK_BITS];
    return (struct slot *)(void *)(chunk + (size_t)(index & (CHUNK_SIZE - 1)) * slab->record_size);
}

static inline void *ac_slab_find(const struct slab *slab, int64_t handle) {
    int64_t index = handle & INDEX_MASK;
    if (UNLIKELY(handle <= 0 || index >= slab->count))
        return NULL;
    struct slot *slot = ac_slab_at(slab, index);
    return slot->handle == handle ? slot : NULL;
}

static inline int64_t ac_next_generation(int64_t handle) {
    return ((handle & GENERATION_MASK) + INDEX_MASK + 1) & GENERATION_MASK;
}

/* A record with its new handle set and the rest unset, or NULL. */
static inline void *ac_slab_take(struct slab *slab, enum handle_kind kind) {
    struct slot *slot = slab->vacant;
    if (!slot)
        return ac_slab_extend(slab, kind);
    slab->vacant = slot->next_vacant;
    int64_t last = ~slot->handle;
    slot->handle = (int64_t)kind << KIND_SHIFT | ac_next_generation(last) | (last & INDEX_MASK);
    return slot;
}

/* Makes the record's handle stale. */
static inline void ac_slab_retire(void *record) {
    int64_t *handle = record;
    *handle = ~*handle;
}

/* Lets a retired record be used again, unless it has run through all its generations. */
static inline void ac_slab_give(struct slab *slab, void *record) {
    struct slot *slot = record;
    if (UNLIKELY(ac_next_generation(~slot->handle) == slab->origin))
        return;
    slot->next_vacant = slab->vacant;
    slab->vacant = slot;
}
