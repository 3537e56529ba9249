#include "core/supervision.h"

#include "core/failure.h"
#include "core/life.h"
#include "core/mailbox.h"
#include "core/name.h"
#include "core/shutdown.h"
#include "core/status.h"
#include "core/timer.h"
#include "core/watch.h"

#include <stdlib.h>
#include <string.h>

enum group_stage { GROUP_NONE, GROUP_HALTING, GROUP_STARTING };

struct supervision {
    /* With the defaults filled in. */
    actium_supervision options;
    /* The times of the restarts that may still be inside the window: [first, count). */
    int64_t *restarts;
    size_t first;
    size_t count;
    size_t capacity;
    /* From FLAG_FAILING until the actor goes on, starts again or dies. */
    struct failure *cause;
    /* The directive for that failure, once it is known. */
    int64_t directive;
    struct timer *backoff;
    bool is_in_group;
    /* That failure spends no restart. */
    bool is_free;

    /* As a parent. The leader is the child that failed, and the cursor the one to look at next. */
    enum group_stage stage;
    int64_t leader;
    int64_t cursor;
};

static struct supervision *of(const struct actor *actor) {
    return actor->extras ? actor->extras->supervision : NULL;
}

static struct supervision *add(actium_runtime *rt, struct actor *actor,
                               actium_supervision options) {
    struct supervision *supervision =
        ac_actor_extras(rt, actor) ? calloc(1, sizeof *supervision) : NULL;
    if (!supervision)
        return NULL;
    options.max_restarts = options.max_restarts ? options.max_restarts : 3;
    options.within = options.within ? options.within : 60 * AC_SECOND;
    options.max_backoff = options.max_backoff ? options.max_backoff : 30 * AC_SECOND;
    supervision->options = options;
    actor->extras->supervision = supervision;
    return supervision;
}

static struct supervision *ensure(actium_runtime *rt, struct actor *actor) {
    struct supervision *supervision =
        of(actor) ? of(actor) : add(rt, actor, (actium_supervision){0});
    rt->starved |= !supervision;
    return supervision;
}

bool ac_supervision_give(actium_runtime *rt, struct actor *actor,
                         const actium_supervision *options) {
    actor->flags |= FLAG_SUPERVISED;
    return add(rt, actor, *options) != NULL;
}

static void set_cause(actium_runtime *rt, struct supervision *supervision, struct failure *cause,
                      int64_t directive) {
    ac_failure_retain(cause);
    ac_failure_release(rt, supervision->cause);
    supervision->cause = cause;
    supervision->directive = directive;
}

void ac_supervision_free(actium_runtime *rt, struct actor *actor) {
    struct supervision *supervision = of(actor);
    if (!supervision)
        return;
    ac_failure_release(rt, supervision->cause);
    ac_timer_free(rt, supervision->backoff);
    free(supervision->restarts);
    free(supervision);
    actor->extras->supervision = NULL;
}

void ac_supervision_fail(actium_runtime *rt, struct actor *actor, struct failure *failure,
                         bool in_input) {
    bool fails_test = rt->policy.strict && !(actor->flags & FLAG_SUPERVISED);
    ac_failure_report(rt, failure, fails_test ? REPORT_RAISE : 0);
    if (actor->state > STATE_LIVE || actor->flags & (FLAG_STOP | FLAG_FAILING))
        return;
    struct supervision *supervision = ensure(rt, actor);
    if (!supervision) {
        ac_life_request_stop(rt, actor);
        return;
    }
    /* What a client sends must not use up the restarts that keep a server alive. */
    int clients = actor->flags & FLAG_SUPERVISED ? 0 : actor->extras->clients;
    set_cause(rt, supervision, failure,
              clients == 1 ? ACTIUM_STOP : supervision->options.directive);
    supervision->is_free = clients > 1 && in_input;
    actor->flags |= FLAG_FAILING;
}

static void end_decider(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct actor *actor = frame->call.subject;
    actor->flags &= ~FLAG_DECIDING;
    frame->focus = actor->handle;
    ac_call_end_aside(rt, frame, outcome);
}

static void ask_decider(struct frame *frame, struct actor *actor) {
    of(actor)->directive = ACTIUM_RESTART;
    actor->flags |= FLAG_DECIDING;
    ac_failure_show(of(actor)->cause,
                    ac_actor_call(frame, actor, ACTIUM_EVENT_DECIDE, end_decider));
    frame->call.subject = actor;
}

int32_t ac_supervision_answer(actium_runtime *rt, actium_directive directive) {
    const struct call *call = ac_call_running(rt);
    if (!call || call->end != end_decider)
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "no failure is waiting for a decision");
    of(call->subject)->directive = directive;
    return ACTIUM_OK;
}

static bool make_room_for_restart(struct supervision *supervision) {
    if (supervision->count < supervision->capacity)
        return true;
    size_t kept = supervision->count - supervision->first;
    int64_t *restarts = malloc((2 * kept + 4) * sizeof *restarts);
    if (!restarts)
        return false;
    if (kept)
        memcpy(restarts, supervision->restarts + supervision->first, kept * sizeof *restarts);
    free(supervision->restarts);
    supervision->restarts = restarts;
    supervision->first = 0;
    supervision->count = kept;
    supervision->capacity = 2 * kept + 4;
    return true;
}

/* Returns the number of earlier restarts in the window, or -1 if it allows no more. */
static int64_t spend_restart(actium_runtime *rt, struct supervision *supervision) {
    int64_t now = rt->ops.now(rt);
    while (supervision->first < supervision->count &&
           now - supervision->restarts[supervision->first] >= supervision->options.within)
        supervision->first++;
    int64_t earlier = (int64_t)(supervision->count - supervision->first);
    if (earlier >= supervision->options.max_restarts || !make_room_for_restart(supervision))
        return -1;
    supervision->restarts[supervision->count++] = now;
    return earlier;
}

static void end_backoff(actium_runtime *rt, void *owner) {
    const struct actor *actor = owner;
    ac_timer_free(rt, of(actor)->backoff);
    of(actor)->backoff = NULL;
    rt->frame->focus = actor->handle;
}

static void begin_backoff(actium_runtime *rt, struct actor *actor, int64_t doublings) {
    struct supervision *supervision = of(actor);
    int64_t delay = supervision->options.backoff;
    int64_t longest = supervision->options.max_backoff;
    if (delay == 0 || longest < 0)
        return;
    for (; doublings > 0 && delay < longest; doublings--)
        delay = ac_time_add(delay, delay);
    struct timer *timer = ac_timer_new(rt, end_backoff, actor);
    if (timer && ac_timer_start(rt, timer, delay < longest ? delay : longest)) {
        supervision->backoff = timer;
        return;
    }
    ac_timer_free(rt, timer);
    rt->starved = true;
}

static void form_group(actium_runtime *rt, struct actor *failed) {
    struct supervision *group = ensure(rt, failed->parent);
    if (!group || failed->parent->state >= STATE_STOPPING_CHILDREN)
        return;
    group->stage = GROUP_HALTING;
    group->leader = failed->handle;
    group->cursor = 0;
    bool all = of(failed)->options.scope == ACTIUM_SCOPE_ALL;
    const struct actor *end = all ? NULL : failed->older;
    for (struct actor *member = failed->parent->youngest; member != end; member = member->older) {
        if (member->flags & (FLAG_STOP | FLAG_FAILING) || !ensure(rt, member))
            continue;
        of(member)->is_in_group = true;
        if (member->state <= STATE_LIVE) {
            set_cause(rt, of(member), of(failed)->cause, ACTIUM_RESTART);
            ac_life_halt(member, true);
        }
    }
}

static bool restart(actium_runtime *rt, struct actor *actor) {
    int64_t earlier = of(actor)->is_free ? 0 : spend_restart(rt, of(actor));
    if (earlier < 0)
        return false;
    of(actor)->directive = ACTIUM_RESTART;
    begin_backoff(rt, actor, earlier);
    ac_life_halt(actor, false);
    if (of(actor)->options.scope != ACTIUM_SCOPE_ONE)
        form_group(rt, actor);
    return true;
}

static void bring_system_down(actium_runtime *rt, const struct actor *actor, const char *why) {
    ac_log(rt, ACTIUM_LEVEL_ERROR, NULL, "the system shuts down, because %s %s",
           ac_label(rt, actor->handle).text, why);
    ac_failure_make_fatal(rt, of(actor)->cause);
    ac_shutdown_begin(rt, AC_DEFAULT_GRACE);
}

bool ac_supervision_decide(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    struct supervision *supervision = of(actor);
    if (supervision->directive == ACTIUM_DECIDE && !(actor->flags & FLAG_STOP)) {
        ask_decider(frame, actor);
        return false;
    }
    actor->flags &= ~FLAG_FAILING;
    int64_t directive = supervision->directive;
    if (actor->flags & FLAG_STOP || (directive == ACTIUM_RESUME && actor->flags & FLAG_STARTED)) {
        set_cause(rt, supervision, NULL, ACTIUM_RESUME);
        return true;
    }
    bool is_top_level = actor->parent == rt->root;
    if (directive == ACTIUM_RESTART || directive == ACTIUM_RESUME) {
        if (restart(rt, actor))
            return true;
        supervision->directive = ACTIUM_STOP;
        if (is_top_level && !ac_is_watched_from_outside(actor) && actor->extras->clients != 1)
            bring_system_down(rt, actor, "has run out of restarts and nobody watches it");
    } else if (directive == ACTIUM_ESCALATE && is_top_level) {
        bring_system_down(rt, actor, "has escalated a failure");
    }
    ac_life_request_stop(rt, actor);
    return true;
}

struct failure *ac_supervision_cause(const struct actor *actor) {
    return of(actor) ? of(actor)->cause : NULL;
}

bool ac_supervision_release(actium_runtime *rt, struct actor *actor) {
    if (of(actor)->backoff || of(actor)->is_in_group)
        return false;
    set_cause(rt, of(actor), NULL, ACTIUM_RESTART);
    rt->restarts++;
    return true;
}

static void tell_parent(actium_runtime *rt, const struct actor *child, struct failure *cause) {
    struct envelope *signal =
        ac_actor_extras(rt, child->parent) ? ac_envelope_new(rt, 0, 0, child->handle) : NULL;
    if (!signal) {
        rt->starved = true;
        return;
    }
    signal->kind = ENVELOPE_CHILD_FAILED;
    child->parent->extras->failed_children++;
    signal->failure = ac_failure_retain(cause);
    ac_mailbox_append(rt, child->parent, signal);
}

void ac_supervision_report_death(actium_runtime *rt, struct actor *actor) {
    const struct supervision *supervision = of(actor);
    struct actor *parent = actor->parent;
    if (!supervision || !supervision->cause || supervision->directive == ACTIUM_RESTART ||
        parent == rt->root || parent->flags & FLAG_STOP)
        return;
    tell_parent(rt, actor, supervision->cause);
    if (supervision->directive != ACTIUM_ESCALATE)
        return;
    struct failure *failure = ac_failure_escalate(rt, supervision->cause);
    ac_failure_blame_actor(rt, failure, parent, NULL);
    ac_supervision_fail(rt, parent, failure, false);
    ac_failure_release(rt, failure);
}

bool ac_supervision_has_group(const struct actor *parent) {
    return of(parent) && of(parent)->stage != GROUP_NONE;
}

void ac_supervision_dissolve_group(const struct actor *parent) {
    if (of(parent))
        of(parent)->stage = GROUP_NONE;
}

static bool is_member(const struct actor *actor) {
    return of(actor) && of(actor)->is_in_group;
}

/* The youngest member that has not halted, or NULL. A cursor that has died only costs a rescan. */
static struct actor *next_to_halt(const actium_runtime *rt, const struct actor *parent) {
    struct actor *member = ac_actor_find(rt, of(parent)->cursor);
    for (member = member ? member : parent->youngest; member; member = member->older) {
        of(parent)->cursor = member->handle;
        if (is_member(member) && member->state != STATE_HALTED)
            break;
    }
    return member;
}

static struct actor *next_to_start(const actium_runtime *rt, const struct actor *parent) {
    struct actor *member = ac_actor_find(rt, of(parent)->cursor);
    for (member = member ? member : ac_actor_oldest_child(parent); member;
         member = member->younger) {
        of(parent)->cursor = member->handle;
        if (is_member(member))
            break;
    }
    return member;
}

struct actor *ac_supervision_next_in_group(const actium_runtime *rt, const struct actor *parent) {
    if (!ac_supervision_has_group(parent))
        return NULL;
    struct supervision *group = of(parent);
    const struct actor *leader = ac_actor_find(rt, group->leader);
    if (group->stage == GROUP_HALTING) {
        if (leader && leader->state != STATE_HALTED)
            return NULL;
        struct actor *member = next_to_halt(rt, parent);
        if (member && member->state == STATE_DOOMED) {
            ac_life_halt(member, false);
            return member;
        }
        if (member || (leader && of(leader)->backoff))
            return NULL;
        group->stage = GROUP_STARTING;
    }
    struct actor *member = next_to_start(rt, parent);
    if (!member)
        group->stage = GROUP_NONE;
    if (!member || of(member)->backoff)
        return NULL;
    of(member)->is_in_group = false;
    return member;
}
