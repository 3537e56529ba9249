#include "core/system.h"

#include "core/actor.h"
#include "core/failure.h"
#include "core/future.h"
#include "core/monitor.h"
#include "core/name.h"
#include "core/port.h"
#include "core/supervision.h"
#include "core/timer.h"

#include <stdlib.h>

static struct listener listener_of(const actium_runtime *rt, actium_callback callback,
                                   int64_t context) {
    return (struct listener){callback, context, callback || rt->port};
}

int32_t ac_system_init(actium_runtime *rt, const actium_runtime_options *options, uint64_t seed) {
    ac_slab_init(&rt->actors, sizeof(struct actor), seed);
    ac_slab_init(&rt->futures, sizeof(struct future), seed);
    ac_slab_init(&rt->timers.slab, sizeof(struct timer), seed);
    rt->envelopes.record_size = sizeof(struct envelope);
    rt->extras.record_size = sizeof(struct extras);
    rt->waiters.record_size = sizeof(struct waiter);
    ac_table_init(&rt->names);
    ac_table_init(&rt->reminders);
    ac_table_init(&rt->watches);
    list_init(&rt->tasks);
    list_init(&rt->doomed_tasks);
    list_init(&rt->notices);
    list_init(&rt->echoes);
    list_init(&rt->unraised);
    list_init(&rt->dead_letters.records);
    list_init(&rt->failures.records);

    rt->is_gated = rt->port != NULL;
    if (rt->port)
        ac_port_update_credit(rt);
    rt->log = listener_of(rt, options->log, options->context);
    rt->describe = listener_of(rt, options->describe, options->context);
    rt->random = rt->policy.is_virtual ? 0 : seed;
    rt->release = listener_of(rt, options->release, options->context);

    /* The first frame is made now, so that closing needs no memory. */
    rt->outermost = calloc(1, sizeof *rt->outermost);
    rt->root = ac_actor_new(rt, HANDLE_ROOT, NULL, 0);
    if (!rt->outermost || !rt->root || !ac_failures_init(rt))
        return ACTIUM_NO_MEMORY;
    rt->root->state = STATE_LIVE;
    return ACTIUM_OK;
}

void ac_system_free(actium_runtime *rt) {
    if (rt->root && rt->root->extras)
        ac_supervision_free(rt, rt->root);
    rt->phase = PHASE_FREED;
    while (rt->outermost) {
        struct frame *frame = rt->outermost;
        rt->outermost = frame->inner;
        free(frame);
    }
    free(rt->stand_in);
    rt->stand_in = NULL;
    ac_monitor_free(rt);
    if (rt->taken)
        ac_envelope_free(rt, rt->taken);
    free(rt->report);
    ac_name_free_graves(rt);
    free(rt->timers.entries);
    rt->timers.entries = NULL;
    ac_table_free(&rt->names);
    ac_table_free(&rt->reminders);
    ac_table_free(&rt->watches);
    ac_slab_free(&rt->actors);
    ac_slab_free(&rt->futures);
    ac_slab_free(&rt->timers.slab);
    ac_pool_free(&rt->envelopes);
    ac_pool_free(&rt->extras);
    ac_pool_free(&rt->waiters);
}
