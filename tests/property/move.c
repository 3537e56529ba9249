#include "move.h"

#include "agent.h"
#include "letter.h"
#include "pick.h"
#include "stream.h"

static bool is_actor(const struct agent *agent) {
    return agent && !agent->is_task;
}

static bool has_message(const struct agent *agent) {
    return agent && agent->doing == ACTIUM_EVENT_MESSAGE;
}

static actium_message object(int64_t token) {
    static const char bytes[40] = "bytes";
    return (actium_message){ACTIUM_OBJECT, token, bytes, one_in(8) ? random_below(41) : 0};
}

static struct agent *new_agent(void) {
    return program.agent_count < MAX_AGENTS ? &program.agents[program.agent_count++] : NULL;
}

void move_spawn(struct agent *agent) {
    struct agent *child = new_agent();
    if (!child)
        return;
    child->parent = is_actor(agent) && program_has(CHILDREN) && !one_in(4) ? agent : NULL;
    actium_supervision supervision = {
        .size = sizeof supervision,
        .directive = one_in(2) ? ACTIUM_RESTART : random_below(5),
        .scope = random_below(3),
        .max_restarts = child->parent ? random_below(4) - 1 : random_below(100),
        .backoff = one_in(2) ? 0 : some_time(),
        .max_backoff = MILLISECOND,
    };
    actium_spawn_options options = {
        .flags = program.style == ON_STACKS ? ACTIUM_WITH_STACK : 0,
        .parent = child->parent ? agent->self : 0,
        .name = one_in(4) ? &"abcd"[random_below(4)] : NULL,
        .mailbox_capacity = one_in(2) ? 0 : 1 + random_below(4),
        .overflow = random_below(3),
        .supervision = one_in(8) ? NULL : &supervision,
    };
    actium_actor actor =
        program_call(fixture_spawn(program.runtime, program_callback(), (intptr_t)child, options));
    HOLDS(actor < 0 || actor == child->self);
    child->is_freed |= !child->self;
}

static void stop(struct agent *agent) {
    struct agent *victim = is_actor(agent) && one_in(3) ? agent : some_actor();
    if (one_in(3)) {
        program_call(actium_stop_after_drain(program.runtime, victim->self));
        return;
    }
    victim->was_stopped = true;
    if (victim == agent && program.style == THROUGH_PORT)
        host_post(ACTIUM_POST_STOP_SELF, victim->self);
    else
        program_call(actium_stop(program.runtime, victim->self));
}

static bool may_post(void) {
    int64_t posted = 0;
    while (program.style == THROUGH_PORT && port->posts[2 * posted])
        posted++;
    return program.style == THROUGH_PORT && posted < port->credit;
}

static void tell(struct agent *agent) {
    (void)agent;
    actium_actor to = some_actor()->self;
    for (int64_t left = one_in(4) ? 1 + random_below(6) : 1; left > 0; left--) {
        actium_message message =
            object(letter_new((struct letter){.place = QUEUED, .is_ordered = true}));
        if (may_post()) {
            host_post(to, message.value);
            continue;
        }
        host_end_batch();
        letter_keep_if_refused(message.value,
                               program_call(actium_tell_message(program.runtime, to, &message)));
    }
}

static actium_future begin_ask(void) {
    actium_message message =
        object(letter_new((struct letter){.place = QUEUED, .is_ask = true, .is_ordered = true}));
    int64_t timeout = one_in(2) ? ACTIUM_NEVER : some_time();
    return letter_keep_if_refused(
        message.value,
        hold(actium_ask_message(program.runtime, some_actor()->self, &message, timeout)));
}

static actium_future begin_send(void) {
    actium_message message =
        object(letter_new((struct letter){.place = SENDING, .may_vanish = true}));
    return letter_keep_if_refused(message.value,
                                  hold(actium_send(program.runtime, some_actor()->self, &message)));
}

static void ask(struct agent *agent) {
    (void)agent;
    begin_ask();
}

static void send(struct agent *agent) {
    (void)agent;
    begin_send();
}

static void reply(struct agent *agent) {
    if (!has_message(agent) && !program.kept_ask)
        return;
    bool answers = !has_message(agent) || agent->handles_ask;
    actium_message message =
        object(letter_new((struct letter){.place = answers ? ANSWER : QUEUED}));
    if (has_message(agent) && may_post())
        host_post(ACTIUM_POST_REPLY, message.value);
    else
        letter_keep_if_refused(
            message.value,
            program_call(has_message(agent)
                             ? actium_reply_message(program.runtime, agent->self, &message)
                             : actium_tell_message(program.runtime, program.kept_ask, &message)));
}

static void keep_sender(struct agent *agent) {
    if (has_message(agent) && agent->handles_ask)
        program.kept_ask = actium_sender(program.runtime, agent->self);
}

/* Hands the message back to the library: to be stashed, forwarded or unhandled. */
static void pass_on(struct agent *agent) {
    if (!has_message(agent) || !agent->mail)
        return;
    bool stashes = program_has(STASHES) && !one_in(3);
    int32_t status = stashes ? actium_stash(program.runtime, agent->self, NULL)
                     : one_in(2)
                         ? actium_forward(program.runtime, agent->self, some_actor()->self, NULL)
                         : actium_unhandled(program.runtime, agent->self, NULL);
    if (program_call(status) < 0)
        return;
    letter_move(agent->mail, stashes ? STASHED : QUEUED);
    letter_of(agent->mail)->is_ordered = letter_of(agent->mail)->may_vanish = false;
    agent->stashed = stashes ? agent->mail : 0;
    agent->mail = 0;
}

static void unstash_all(struct agent *agent) {
    if (is_actor(agent))
        program_call(actium_unstash_all(program.runtime, agent->self));
}

static void watch(struct agent *agent) {
    const struct agent *target = some_actor();
    if (!is_actor(agent))
        return;
    if (one_in(4)) {
        HOLDS(actium_unwatch(program.runtime, agent->self, target->self) == ACTIUM_OK);
        agent->watching &= ~agent_bit(target);
    } else if (program_call(actium_watch(program.runtime, agent->self, target->self)) == 0) {
        agent->watching |= agent_bit(target);
    }
}

static void use_keyed_timer(struct agent *agent) {
    char key = (char)random_below(KEYS);
    if (!is_actor(agent))
        return;
    if (one_in(4)) {
        program_call(actium_cancel_timer(program.runtime, agent->self, &key, 1));
        agent->ticks[(int)key] = 0;
        return;
    }
    actium_message message = object(letter_new((struct letter){.place = TICK}));
    int64_t period = one_in(2) ? 0 : 200 * MICROSECOND + some_time();
    int64_t status = program_call(
        actium_start_timer(program.runtime, agent->self, &key, 1, &message, some_time(), period));
    if (letter_keep_if_refused(message.value, status) == ACTIUM_OK)
        agent->ticks[(int)key] = message.value;
}

static void set_receive_timeout(struct agent *agent) {
    if (is_actor(agent))
        program_call(actium_set_receive_timeout(program.runtime, agent->self,
                                                one_in(4) ? ACTIUM_NEVER : some_time()));
}

static void schedule(struct agent *agent) {
    (void)agent;
    if (program.timer_count > 0 && one_in(2)) {
        actium_timer *timer = &program.timers[random_below(program.timer_count)];
        if (*timer > 0 && program_call(actium_cancel(program.runtime, *timer)) >= 0)
            *timer = 0;
        return;
    }
    int64_t at = program.timer_count++;
    program.timers[at] = program_call(
        one_in(4) ? actium_schedule_repeatedly(program.runtime, some_time(), 300 * MICROSECOND,
                                               program_callback(), at)
                  : actium_schedule_once(program.runtime, some_time(), program_callback(), at));
}

static void start_task(struct agent *agent) {
    (void)agent;
    struct agent *task = new_agent();
    if (!task)
        return;
    task->is_task = true;
    task->is_freed = hold(actium_spawn_task(program.runtime, program_callback(), (intptr_t)task,
                                            program.style == ON_STACKS)) < 0;
}

static void settle(struct agent *agent) {
    (void)agent;
    const struct held_future *held = some_future();
    if (!held)
        return;
    if (one_in(2)) {
        program_call(actium_cancel(program.runtime, held->handle));
        return;
    }
    /* Most of these are refused, for being no deferred. */
    bool rejects = one_in(3);
    actium_message value = object(letter_new((struct letter){.place = rejects ? ERROR : ANSWER}));
    letter_keep_if_refused(value.value,
                           rejects ? actium_reject(program.runtime, held->handle, value.value, "no")
                                   : actium_resolve(program.runtime, held->handle, &value));
}

static void release(struct agent *agent) {
    (void)agent;
    struct held_future *held = some_future();
    if (!held)
        return;
    held->is_released = true;
    if (program.style == THROUGH_PORT && one_in(2))
        host_post(ACTIUM_POST_RELEASE, held->handle);
    else
        program_call(actium_release(program.runtime, held->handle));
}

static void shut_down(struct agent *agent) {
    (void)agent;
    if (one_in(10))
        program_call(actium_shutdown(program.runtime, some_time()));
}

static const struct move {
    void (*make)(struct agent *agent);
    int64_t weight;
    enum feature needs;
} moves[] = {
    {tell, 14, 0},
    {move_spawn, 3, 0},
    {reply, 4, 0},
    {pass_on, 4, 0},
    {ask, 4, ASKS},
    {keep_sender, 1, ASKS},
    {send, 3, SENDS},
    {stop, 2, STOPS},
    {unstash_all, 2, STASHES},
    {watch, 3, WATCHES},
    {use_keyed_timer, 2, TIMERS},
    {set_receive_timeout, 1, TIMERS},
    {schedule, 1, TIMERS},
    {start_task, 1, TASKS},
    {settle, 3, WAITS},
    {release, 3, RELEASES},
    {shut_down, 1, SHUTDOWNS},
    {stream_move, 14, SOCKETS},
};

void moves_make(struct agent *agent) {
    for (int64_t left = random_below(4); left > 0 && program.fuel > 0;) {
        const struct move *move = &moves[random_below(COUNT_OF(moves))];
        if (random_below(moves[0].weight) >= move->weight || !program_has(move->needs))
            continue;
        left--;
        program.fuel--;
        /* Any other move may call the library, after which a host handles no more of a batch. */
        if (move->make != tell)
            host_end_batch();
        move->make(agent);
    }
}

static actium_future combine(void) {
    const struct held_future *first = some_future();
    const struct held_future *second = some_future();
    if (!first || !second)
        return 0;
    actium_future members[] = {first->handle, second->handle};
    if (one_in(3))
        return hold(actium_timeout(program.runtime, members[0], some_time()));
    return hold((one_in(2) ? actium_all : actium_first)(program.runtime, members, 2));
}

actium_future move_for_wait(void) {
    if (program.fuel <= 0)
        return 0;
    program.fuel--;
    host_end_batch();
    const struct held_future *held = some_future();
    switch (random_below(8)) {
    case 0:
        return hold(actium_yield(program.runtime));
    case 1:
        return hold(actium_deferred(program.runtime));
    case 2:
    case 6:
        return held ? held->handle : 0;
    case 3:
        return combine();
    case 4:
        return program_has(SENDS) ? begin_send() : 0;
    case 5:
        return program_has(ASKS) ? begin_ask() : 0;
    default:
        return hold(actium_sleep(program.runtime, some_time()));
    }
}
