#include "core/pool.h"

#include <stdint.h>
#include <stdlib.h>

/* Blocks start small, because tests make thousands of short-lived runtimes. */
enum { FIRST_BLOCK = 8, LARGEST_BLOCK = 512, CACHE_LINE = 64 };

struct block {
    struct block *next;
};

bool ac_pool_grow(struct pool *pool) {
    size_t count = pool->capacity < FIRST_BLOCK ? FIRST_BLOCK : pool->capacity;
    if (count > LARGEST_BLOCK)
        count = LARGEST_BLOCK;
    struct block *block = malloc(sizeof *block + CACHE_LINE + count * pool->record_size);
    if (!block)
        return false;
    block->next = pool->blocks;
    pool->blocks = block;
    pool->capacity += count;

    char *first = (char *)(block + 1);
    first += -(uintptr_t)first % CACHE_LINE;
    while (count--)
        ac_pool_give(pool, first + count * pool->record_size);
    return true;
}

void ac_pool_free(struct pool *pool) {
    while (pool->blocks) {
        struct block *block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
    pool->spares = NULL;
    pool->capacity = 0;
}
