#include "core/table.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_BUCKETS = 16 };

/* The owner holds the runtime's random origin, so users' names cannot be chosen to collide. */
static uint64_t hash_of(struct key key) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    const unsigned char *bytes = key.bytes;
    uint64_t hash = (uint64_t)key.owner * odd;
    for (size_t i = 0; i < key.size; i++)
        hash = (hash ^ hash >> 29 ^ bytes[i]) * odd;
    return hash ^ hash >> 32;
}

static struct entry **bucket_of(const struct table *table, uint64_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

static void insert(struct table *table, struct entry *entry) {
    struct entry **bucket = bucket_of(table, entry->hash);
    entry->next = *bucket;
    *bucket = entry;
}

static void resize(struct table *table, size_t bucket_count) {
    struct entry **buckets = calloc(bucket_count, sizeof(struct entry *));
    if (!buckets)
        return;
    struct entry **old = table->buckets;
    size_t old_count = table->bucket_count;
    table->buckets = buckets;
    table->bucket_count = bucket_count;
    for (size_t i = 0; i < old_count; i++)
        while (old[i]) {
            struct entry *entry = old[i];
            old[i] = entry->next;
            insert(table, entry);
        }
    if (old != &table->only_bucket)
        free(old);
}

void ac_table_init(struct table *table) {
    *table = (struct table){.buckets = &table->only_bucket, .bucket_count = 1};
}

void ac_table_free(struct table *table) {
    if (table->buckets != &table->only_bucket)
        free(table->buckets);
    ac_table_init(table);
}

struct entry *ac_table_find(const struct table *table, struct key key) {
    uint64_t hash = hash_of(key);
    for (struct entry *entry = *bucket_of(table, hash); entry; entry = entry->next)
        if (entry->hash == hash && entry->key.owner == key.owner && entry->key.size == key.size &&
            memcmp(entry->key.bytes, key.bytes, key.size) == 0)
            return entry;
    return NULL;
}

void ac_table_add(struct table *table, struct entry *entry, struct key key) {
    entry->key = key;
    entry->hash = hash_of(key);
    insert(table, entry);
    if (++table->count > table->bucket_count && table->count > FEWEST_BUCKETS / 2)
        resize(table, table->bucket_count == 1 ? FEWEST_BUCKETS : 2 * table->bucket_count);
}

void ac_table_remove(struct table *table, struct entry *entry) {
    struct entry **at = bucket_of(table, entry->hash);
    while (*at != entry)
        at = &(*at)->next;
    *at = entry->next;
    if (--table->count < table->bucket_count / 16 && table->bucket_count / 4 >= FEWEST_BUCKETS)
        resize(table, table->bucket_count / 4);
}
