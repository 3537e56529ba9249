#include "core/spawn.h"

#include "core/life.h"
#include "core/mail.h"
#include "core/name.h"
#include "core/port.h"
#include "core/status.h"
#include "core/supervision.h"

static int32_t check(actium_runtime *rt, const struct actor *parent,
                     const actium_spawn_options *options) {
    if (!parent && !ac_actor_existed(rt, options->parent))
        return ac_refuse_handle(rt, options->parent, "an actor");
    if (ac_mail_is_shut_out(rt) || (parent == rt->root && parent->state != STATE_LIVE))
        return ac_refuse(rt, ACTIUM_CLOSED, "the system is shutting down, and starts no new actor");
    if (!parent || parent->state >= STATE_STOPPING_CHILDREN)
        return ac_refuse(rt, ACTIUM_ACTOR_STOPPED,
                         "%s cannot have a new child: it has stopped or is stopping",
                         ac_label(rt, options->parent).text);
    if (rt->frame && rt->frame->starts >= MAX_NESTING)
        return ac_refuse(rt, ACTIUM_LIMIT,
                         "starts are nested over %d deep: spawn from a handler, not a start hook",
                         MAX_NESTING);
    return options->name ? ac_name_check(rt, parent, options->name, options->name_size) : ACTIUM_OK;
}

static struct actor *create(actium_runtime *rt, struct actor *parent, actium_callback behavior,
                            int64_t context, const actium_spawn_options *options) {
    uint32_t capacity = ac_capacity_of(options->mailbox_capacity, rt->policy.mailbox_capacity);
    bool refuses = capacity != AC_UNBOUNDED && options->overflow == ACTIUM_OVERFLOW_FAIL;
    struct actor *actor =
        ac_actor_new(rt, refuses ? HANDLE_REFUSING_ACTOR : HANDLE_ACTOR, behavior, context);
    if (!actor)
        return NULL;
    ac_actor_adopt(parent, actor);
    if ((options->supervision && !ac_supervision_give(rt, actor, options->supervision)) ||
        (options->name && !ac_name_give(rt, actor, options->name, (size_t)options->name_size))) {
        ac_supervision_free(rt, actor);
        ac_actor_free(rt, actor);
        return NULL;
    }
    actor->serial = ++rt->serial;
    actor->capacity = capacity;
    actor->overflow = (uint8_t)options->overflow;
    actor->skips = (uint8_t)(options->flags & SKIP_FLAGS);
    actor->flags |= options->flags & ACTIUM_WITH_STACK ? FLAG_ON_STACK : 0;
    if (rt->port)
        ac_port_add_actor(rt, actor);
    return actor;
}

actium_actor ac_spawn(actium_runtime *rt, actium_callback behavior, int64_t context,
                      const actium_spawn_options *options) {
    struct actor *parent = options->parent ? ac_actor_find(rt, options->parent) : rt->root;
    int32_t status = check(rt, parent, options);
    if (status < 0)
        return status;
    bool has_hook = !(options->flags & ACTIUM_SKIP_FIRST_START);
    if (has_hook && !ac_frame_reserve(rt))
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    struct actor *actor = create(rt, parent, behavior, context, options);
    if (!actor)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    return ac_life_start(rt, actor);
}
