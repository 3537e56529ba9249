/* A hash table keyed by an owner's handle and some bytes, with the entries inside their records. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct key {
    int64_t owner;
    const void *bytes;
    size_t size;
};

struct entry {
    struct entry *next;
    uint64_t hash;
    struct key key;
};

struct table {
    struct entry **buckets;
    struct entry *only_bucket;
    size_t bucket_count;
    size_t count;
};

void ac_table_init(struct table *table);
void ac_table_free(struct table *table);
struct entry *ac_table_find(const struct table *table, struct key key);
/* The key's bytes must last as long as the entry. It cannot fail: with no memory it gets slower. */
void ac_table_add(struct table *table, struct entry *entry, struct key key);
void ac_table_remove(struct table *table, struct entry *entry);
