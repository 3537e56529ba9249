/* Records of one size from a free list, so that the hot paths never call malloc. */
#pragma once

#include "core/list.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define AC_POISON(pointer, size) ASAN_POISON_MEMORY_REGION(pointer, size)
#define AC_UNPOISON(pointer, size) ASAN_UNPOISON_MEMORY_REGION(pointer, size)
#else
#define AC_POISON(pointer, size) ((void)0)
#define AC_UNPOISON(pointer, size) ((void)0)
#endif

struct spare {
    struct spare *next;
};

struct pool {
    struct spare *spares;
    struct block *blocks;
    size_t record_size;
    size_t capacity;
};

bool ac_pool_grow(struct pool *pool);
void ac_pool_free(struct pool *pool);

static inline void *ac_pool_take(struct pool *pool) {
    if (UNLIKELY(!pool->spares) && !ac_pool_grow(pool))
        return NULL;
    struct spare *spare = pool->spares;
    pool->spares = spare->next;
    AC_UNPOISON(spare, pool->record_size);
    return spare;
}

static inline void ac_pool_give(struct pool *pool, void *record) {
    struct spare *spare = record;
    spare->next = pool->spares;
    pool->spares = spare;
    AC_POISON(spare + 1, pool->record_size - sizeof *spare);
}
