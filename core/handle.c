#include "core/handle.h"

#include <stdlib.h>

void ac_slab_init(struct slab *slab, size_t record_size, uint64_t seed) {
    int64_t mixed = (int64_t)((seed ^ seed >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 5);
    *slab = (struct slab){.origin = mixed & GENERATION_MASK, .record_size = record_size};
}

void ac_slab_free(struct slab *slab) {
    for (int64_t index = 0; index < slab->count; index += CHUNK_SIZE)
        free(slab->chunks[index >> CHUNK_BITS]);
    free(slab->chunks);
    *slab = (struct slab){.origin = slab->origin, .record_size = slab->record_size};
}

static bool add_chunk(struct slab *slab) {
    size_t chunks = (size_t)(slab->count >> CHUNK_BITS);
    if ((chunks & (chunks - 1)) == 0) {
        char **grown = realloc(slab->chunks, (chunks ? 2 * chunks : 1) * sizeof *grown);
        if (!grown)
            return false;
        slab->chunks = grown;
    }
    slab->chunks[chunks] = malloc(CHUNK_SIZE * slab->record_size);
    return slab->chunks[chunks] != NULL;
}

void *ac_slab_extend(struct slab *slab, enum handle_kind kind) {
    if (slab->count > INDEX_MASK || (slab->count % CHUNK_SIZE == 0 && !add_chunk(slab)))
        return NULL;
    struct slot *slot = ac_slab_at(slab, slab->count);
    slot->handle = (int64_t)kind << KIND_SHIFT | slab->origin | slab->count++;
    return slot;
}

static int64_t age(const struct slab *slab, int64_t handle) {
    return ((handle & GENERATION_MASK) - slab->origin) & GENERATION_MASK;
}

bool ac_slab_issued(const struct slab *slab, int64_t handle) {
    if (handle <= 0 || (handle & INDEX_MASK) >= slab->count)
        return false;
    int64_t latest = ac_slab_at(slab, handle & INDEX_MASK)->handle;
    if (latest < 0)
        latest = ~latest;
    return handle == latest || age(slab, handle) < age(slab, latest);
}

void *ac_slab_next(const struct slab *slab, int64_t *index) {
    while (*index < slab->count) {
        struct slot *slot = ac_slab_at(slab, (*index)++);
        if (slot->handle > 0)
            return slot;
    }
    return NULL;
}
