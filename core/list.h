/* Circular doubly linked lists, with the links inside their members. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

struct link {
    struct link *next;
    struct link *previous;
};

static inline void list_init(struct link *list) {
    list->next = list;
    list->previous = list;
}

static inline bool list_is_empty(const struct link *list) {
    return list->next == list;
}

static inline void list_append(struct link *list, struct link *link) {
    link->next = list;
    link->previous = list->previous;
    list->previous->next = link;
    list->previous = link;
}

/* Removing twice is harmless. */
static inline void list_remove(struct link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* The list must not be empty. */
static inline struct link *list_take_first(struct link *list) {
    struct link *first = list->next;
    list->next = first->next;
    list->next->previous = list;
    list_init(first);
    return first;
}

static inline struct link *list_take_last(struct link *list) {
    struct link *last = list->previous;
    list->previous = last->previous;
    list->previous->next = list;
    list_init(last);
    return last;
}

/* Moves every member of `from` to the end of `list`. */
static inline void list_splice(struct link *list, struct link *from) {
    if (list_is_empty(from))
        return;
    from->next->previous = list->previous;
    list->previous->next = from->next;
    from->previous->next = list;
    list->previous = from->previous;
    list_init(from);
}
