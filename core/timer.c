/* A 4-ary heap whose entries carry their own keys, so that sifting touches no timer. Most timers
 * are cancelled young. So a new entry waits unsorted until the next round, and a cancelled one
 * stays, recognised by its sequence number, until it surfaces or half of all are cancelled. */
#include "core/timer.h"

#include "core/status.h"

#include <stdlib.h>

enum { ARITY = 4, FEWEST_ENTRIES = 64 };

struct deadline {
    int64_t time;
    uint64_t sequence;
    struct timer *timer;
};

static bool is_before(const struct deadline *a, const struct deadline *b) {
    return a->time != b->time ? a->time < b->time : a->sequence < b->sequence;
}

static bool is_cancelled(const struct deadline *entry) {
    return entry->timer->sequence != entry->sequence;
}

static void sift_up(struct deadline *heap, size_t at, struct deadline entry) {
    for (; at > 0 && is_before(&entry, &heap[(at - 1) / ARITY]); at = (at - 1) / ARITY)
        heap[at] = heap[(at - 1) / ARITY];
    heap[at] = entry;
}

static void remove_first(struct timers *timers) {
    struct deadline *heap = timers->entries;
    size_t size = --timers->armed;
    struct deadline last = heap[size];
    size_t at = 0;
    for (size_t first = 1; first < size; first = at * ARITY + 1) {
        size_t least = first;
        for (size_t child = first + 1; child < first + ARITY && child < size; child++)
            least = is_before(&heap[child], &heap[least]) ? child : least;
        heap[at] = heap[least];
        at = least;
    }
    sift_up(heap, at, last);
    heap[size] = heap[--timers->count];
}

static bool resize(struct timers *timers, size_t capacity) {
    struct deadline *entries = realloc(timers->entries, capacity * sizeof *entries);
    if (!entries)
        return false;
    timers->entries = entries;
    timers->capacity = capacity;
    return true;
}

static void compact(struct timers *timers) {
    size_t kept = 0;
    size_t armed = 0;
    for (size_t i = 0; i < timers->count; i++) {
        struct deadline entry = timers->entries[i];
        if (is_cancelled(&entry))
            continue;
        if (i < timers->armed)
            sift_up(timers->entries, armed++, entry);
        else
            timers->entries[kept] = entry;
        kept++;
    }
    timers->armed = armed;
    timers->count = kept;
    timers->cancelled = 0;
}

static bool enter(actium_runtime *rt, struct timer *timer, int64_t time, bool relative) {
    struct timers *timers = &rt->timers;
    ac_timer_stop(rt, timer);
    if (time == AC_FOREVER)
        return true;
    if (timers->count == timers->capacity &&
        !resize(timers, timers->capacity ? 2 * timers->capacity : FEWEST_ENTRIES / 2))
        return false;
    timer->relative = relative;
    timer->sequence = ++timers->sequence;
    timers->entries[timers->count++] = (struct deadline){time, timer->sequence, timer};
    return true;
}

bool ac_timer_start(actium_runtime *rt, struct timer *timer, int64_t delay) {
    return enter(rt, timer, ac_time_add(rt->ops.now(rt), delay), false);
}

bool ac_timer_start_soon(actium_runtime *rt, struct timer *timer, int64_t delay) {
    return enter(rt, timer, delay, true);
}

void ac_timer_stop(actium_runtime *rt, struct timer *timer) {
    struct timers *timers = &rt->timers;
    uint64_t sequence = timer->sequence;
    if (!sequence)
        return;
    timer->sequence = 0;
    if (timers->count > timers->armed && timers->entries[timers->count - 1].sequence == sequence)
        timers->count--;
    else if (++timers->cancelled > FEWEST_ENTRIES && timers->cancelled > timers->count / 2)
        compact(timers);
}

void ac_timer_free(actium_runtime *rt, struct timer *timer) {
    if (!timer)
        return;
    ac_timer_stop(rt, timer);
    ac_slab_retire(timer);
    ac_slab_give(&rt->timers.slab, timer);
}

actium_timer ac_timer_schedule(actium_runtime *rt, int64_t delay, int64_t period,
                               actium_callback callback, int64_t context) {
    struct timer *timer = ac_timer_new(rt, NULL, NULL);
    if (!timer || !ac_timer_start(rt, timer, delay)) {
        ac_timer_free(rt, timer);
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    }
    timer->callback = callback;
    timer->context = context;
    timer->period = period;
    actium_timer handle = timer->handle;
    if (rt->phase != PHASE_OPEN)
        ac_timer_free(rt, timer);
    return handle;
}

int32_t ac_timer_cancel(actium_runtime *rt, actium_timer handle) {
    struct timer *timer = ac_slab_find(&rt->timers.slab, handle);
    if (timer ? timer->expire != NULL : !ac_slab_issued(&rt->timers.slab, handle))
        return ac_refuse_handle(rt, handle, "a timer");
    ac_timer_free(rt, timer);
    return timer != NULL;
}

void ac_timers_cancel_scheduled(actium_runtime *rt) {
    int64_t index = 0;
    for (struct timer *timer; (timer = ac_slab_next(&rt->timers.slab, &index));)
        if (!timer->expire)
            ac_timer_free(rt, timer);
}

void ac_timers_arm(actium_runtime *rt, int64_t now, int64_t after) {
    struct timers *timers = &rt->timers;
    size_t kept = timers->armed;
    for (size_t i = kept; i < timers->count; i++) {
        struct deadline entry = timers->entries[i];
        if (is_cancelled(&entry)) {
            timers->cancelled--;
            continue;
        }
        if (entry.timer->relative)
            entry.time = ac_time_add(now, entry.time);
        entry.timer->relative = false;
        if (entry.time == AC_FOREVER) {
            entry.timer->sequence = 0;
        } else if (entry.time > after) {
            timers->entries[kept++] = timers->entries[timers->armed];
            sift_up(timers->entries, timers->armed++, entry);
        } else {
            timers->entries[kept++] = entry;
        }
    }
    timers->count = kept;
    if (timers->capacity > FEWEST_ENTRIES && kept < timers->capacity / 16)
        resize(timers, timers->capacity / 4);
}

int64_t ac_timers_next(actium_runtime *rt) {
    struct timers *timers = &rt->timers;
    for (; timers->armed && is_cancelled(&timers->entries[0]); timers->cancelled--)
        remove_first(timers);
    return timers->armed ? timers->entries[0].time : AC_FOREVER;
}

/* The entry keeps its sequence number, so that ties still go by creation. */
static void repeat(struct timers *timers, struct deadline entry, int64_t now) {
    int64_t period = entry.timer->period;
    entry.time = period ? ac_time_add(now - (now - entry.time) % period, period) : AC_FOREVER;
    if (entry.time == AC_FOREVER)
        entry.timer->sequence = 0;
    else
        timers->entries[timers->count++] = entry;
}

bool ac_timers_fire(actium_runtime *rt, struct frame *frame, int64_t now) {
    if (ac_timers_next(rt) > now)
        return false;
    struct deadline entry = rt->timers.entries[0];
    struct timer *timer = entry.timer;
    rt->timers.fired++;
    remove_first(&rt->timers);
    repeat(&rt->timers, entry, now);
    if (timer->expire) {
        timer->expire(rt, timer->owner);
        return true;
    }
    ac_call_begin(frame, ACTIUM_EVENT_TIMER, timer->callback, timer->context, ac_call_end_aside)
        ->subject = timer->handle;
    if (!timer->period)
        ac_timer_free(rt, timer);
    return true;
}
