#include "runtimes/step/order.h"

#include "core/actor.h"
#include "runtimes/runtime.h"

static struct actor *meld(struct actor *a, struct actor *b) {
    if (!a || !b)
        return a ? a : b;
    struct actor *first = a->order < b->order ? a : b;
    struct actor *second = first == a ? b : a;
    second->ready_next = first->ready_child;
    first->ready_child = second;
    return first;
}

void ac_order_ready(actium_runtime *rt, struct actor *actor) {
    struct step *step = &ac_runtime_of(rt)->step;
    actor->ready_child = NULL;
    step->ready = meld(step->ready, actor);
}

struct actor *ac_order_peek(actium_runtime *rt) {
    return ac_runtime_of(rt)->step.ready;
}

/* Melds the children in pairs from the front, and then the pairs from the back. */
static struct actor *meld_children(struct actor *child) {
    struct actor *pairs = NULL;
    while (child) {
        struct actor *partner = child->ready_next;
        struct actor *rest = partner ? partner->ready_next : NULL;
        struct actor *pair = meld(child, partner);
        pair->ready_next = pairs;
        pairs = pair;
        child = rest;
    }
    struct actor *heap = NULL;
    for (struct actor *next; pairs; pairs = next) {
        next = pairs->ready_next;
        heap = meld(heap, pairs);
    }
    return heap;
}

struct actor *ac_order_pop(actium_runtime *rt) {
    struct step *step = &ac_runtime_of(rt)->step;
    struct actor *first = step->ready;
    if (first)
        step->ready = first->ready_child ? meld_children(first->ready_child) : NULL;
    return first;
}
