#include "runtimes/fiber/fiber.h"

#include "core/actor.h"
#include "runtimes/fiber/network.h"
#include "runtimes/platform/clock.h"

/* Reading the clock costs more than a turn, so turns go in slices, sized to last about this long.
 * Timers, I/O and the inbox are looked at between slices. */
enum { SLICE_TIME = 50 * 1000, FIRST_SLICE = 4, LONGEST_SLICE = 256 };

enum { NAP_FOR_EACH_TIMER = 10 * 1000, LONGEST_NAP = 1000 * 1000 };

static struct fiber *fiber_of(const actium_runtime *rt) {
    return &ac_runtime_of(rt)->fiber;
}

static void ready(actium_runtime *rt, struct actor *actor) {
    struct fiber *fiber = fiber_of(rt);
    actor->ready_next = NULL;
    if (fiber->first)
        fiber->last->ready_next = actor;
    else
        fiber->first = actor;
    fiber->last = actor;
}

static struct actor *peek(actium_runtime *rt) {
    return fiber_of(rt)->first;
}

static struct actor *pop(actium_runtime *rt) {
    struct fiber *fiber = fiber_of(rt);
    struct actor *actor = fiber->first;
    if (actor)
        fiber->first = actor->ready_next;
    return actor;
}

/* Time stands at 0 until the first run, so that earlier delays count from its start. */
static int64_t now(actium_runtime *rt) {
    int64_t origin = fiber_of(rt)->origin;
    return origin ? ac_clock_read(CLOCK_MONOTONIC) - origin : 0;
}

/* What comes after a pause may be slow, however fast what came before was. */
static void pace_afresh(actium_runtime *rt, int64_t time) {
    rt->slice = FIRST_SLICE;
    fiber_of(rt)->slice_start = time;
}

static void start(actium_runtime *rt) {
    if (!fiber_of(rt)->origin)
        fiber_of(rt)->origin = ac_clock_read(CLOCK_MONOTONIC);
    pace_afresh(rt, now(rt));
}

static void glance(actium_runtime *rt, int64_t time) {
    struct runtime *runtime = ac_runtime_of(rt);
    ac_runtime_collect(rt);
    if (rt->io_waits && time - runtime->fiber.last_poll >= SLICE_TIME) {
        runtime->fiber.last_poll = time;
        ac_runtime_poll(runtime);
    }
}

static bool pace(actium_runtime *rt) {
    struct fiber *fiber = fiber_of(rt);
    int64_t time = now(rt);
    int64_t elapsed = time - fiber->slice_start;
    if (elapsed > SLICE_TIME)
        rt->slice = rt->slice * SLICE_TIME / elapsed + 1;
    else
        rt->slice = 2 * rt->slice < LONGEST_SLICE ? 2 * rt->slice : LONGEST_SLICE;
    fiber->slice_start = time;
    glance(rt, time);
    return true;
}

/* Sleeping and waking cost as much as a hundred timers. So when timers come thick and fast, the
 * next wait lasts a little longer for each one that has just fired, and serves many at once. */
static int64_t coalesce(actium_runtime *rt, int64_t time, int64_t deadline) {
    int64_t nap = rt->timers.fired * NAP_FOR_EACH_TIMER;
    rt->timers.fired = 0;
    nap = nap < LONGEST_NAP ? nap : LONGEST_NAP;
    return deadline > time + nap ? deadline : time + nap;
}

static int32_t wait_until(actium_runtime *rt, int64_t deadline, enum patience patience) {
    struct fiber *fiber = fiber_of(rt);
    int64_t time = now(rt);
    if (deadline <= time) {
        glance(rt, time);
        fiber->slice_start = time;
        return ACTIUM_OK;
    }
    if (patience == WAIT_NEVER)
        return ACTIUM_CONTINUE;
    deadline = coalesce(rt, time, deadline);
    int32_t status =
        ac_runtime_block(ac_runtime_of(rt), ac_time_add(fiber->origin, deadline), patience);
    fiber->last_poll = now(rt);
    pace_afresh(rt, fiber->last_poll);
    return status;
}

void ac_fiber_init(struct runtime *runtime) {
    actium_runtime *rt = &runtime->system;
    rt->ops.ready = ready;
    rt->ops.peek = peek;
    rt->ops.pop = pop;
    rt->ops.now = now;
    rt->ops.start = start;
    rt->ops.pace = pace;
    rt->ops.wait = wait_until;
    runtime->network.transport = &ac_system_transport;
    rt->policy.quantum = LONGEST_SLICE;
}
