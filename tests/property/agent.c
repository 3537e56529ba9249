#include "agent.h"

#include "letter.h"
#include "move.h"
#include "stream.h"

#include <string.h>

uint64_t agent_bit(const struct agent *agent) {
    return UINT64_C(1) << (agent - program.agents);
}

static struct agent *agent_of(actium_actor actor) {
    for (int64_t at = 0; at < program.agent_count; at++)
        if (program.agents[at].self == actor)
            return &program.agents[at];
    program_fail(__FILE__, __LINE__, "an event names an unknown actor");
}

static void expect_no_children(const struct agent *parent) {
    for (int64_t at = 0; at < program.agent_count; at++)
        HOLDS(program.agents[at].parent != parent || program.agents[at].is_freed);
}

static void check_start(struct agent *agent, const actium_event *event) {
    HOLDS(!agent->has_instance && event->detail == (agent->self != 0 && !agent->is_task));
    expect_no_children(agent);
    agent->self = event->self;
    agent->has_instance = true;
    agent->watching = 0;
    for (int key = 0; key < KEYS; key++)
        agent->ticks[key] = 0;
}

static void check_message(struct agent *agent, const actium_event *event) {
    int64_t token = event->message.value;
    const struct letter *letter = letter_of(token);
    HOLDS(letter->place != TICK || agent->ticks[0] == token || agent->ticks[1] == token);
    HOLDS(!letter->is_ordered || token > agent->last_ordered);
    if (letter->is_ordered)
        agent->last_ordered = token;
    letter_was_delivered(event);
    agent->mail = event->detail ? 0 : token;
    agent->handles_ask = letter->is_ask;
}

static void check_signal(struct agent *agent, const actium_event *event) {
    const struct agent *subject = agent_of(event->subject);
    HOLDS(subject->is_freed);
    if (event->type == ACTIUM_EVENT_CHILD_FAILED) {
        HOLDS(subject->parent == agent);
        return;
    }
    HOLDS(agent->watching & agent_bit(subject));
    agent->watching &= ~agent_bit(subject);
}

static void begin(struct agent *agent, const actium_event *event) {
    int64_t type = event->type;
    HOLDS(!agent->doing && !agent->is_freed);
    HOLDS(agent->has_instance || type == ACTIUM_EVENT_START || agent->is_task);
    HOLDS(!agent->was_stopped || type == ACTIUM_EVENT_STOP);
    agent->doing = type;
    if (type == ACTIUM_EVENT_START) {
        check_start(agent, event);
    } else if (type == ACTIUM_EVENT_MESSAGE) {
        check_message(agent, event);
    } else if (type == ACTIUM_EVENT_TERMINATED || type == ACTIUM_EVENT_CHILD_FAILED) {
        check_signal(agent, event);
    } else if (type >= ACTIUM_EVENT_DATA) {
        stream_check_mail(agent, event);
    } else if (type == ACTIUM_EVENT_STOP) {
        expect_no_children(agent);
        agent->has_instance = false;
    }
}

static int32_t end(struct agent *agent, int32_t outcome) {
    if (outcome == ACTIUM_FAILED && agent->doing == ACTIUM_EVENT_START)
        agent->has_instance = false;
    if (outcome == ACTIUM_FAILED && agent->stashed)
        letter_of(agent->stashed)->may_vanish = true;
    if (agent->mail)
        letter_end(agent->mail);
    agent->doing = agent->mail = agent->stashed = 0;
    agent->handles_ask = false;
    agent->is_freed = agent->is_task;
    return outcome;
}

static int32_t fail_sometimes(int64_t chances) {
    if (!program_has(FAILURES) || !one_in(chances))
        return ACTIUM_DONE;
    host_end_batch();
    int64_t error = letter_new((struct letter){.place = ERROR});
    HOLDS(actium_fail(program.runtime, error, "boom") == ACTIUM_FAILED);
    return ACTIUM_FAILED;
}

static bool suspend(actium_future future) {
    if (program.style == THROUGH_PORT && one_in(2)) {
        host_post(ACTIUM_POST_AWAIT, future);
        return true;
    }
    return program_call(one_in(3) ? actium_follow(program.runtime, future)
                                  : actium_await(program.runtime, future)) == ACTIUM_OK;
}

static void wait_on_stack(actium_future future) {
    actium_event result;
    HOLDS(actium_retain(program.runtime, future) == ACTIUM_OK);
    bool reads = one_in(2);
    program_call(actium_wait(program.runtime, future, reads ? &result : NULL));
    if (reads)
        letter_was_read(&result);
}

static int32_t go_on(struct agent *agent) {
    for (;;) {
        moves_make(agent);
        actium_future future = program_has(WAITS) && one_in(3) ? move_for_wait() : 0;
        if (future <= 0)
            return end(agent, fail_sometimes(agent->doing == ACTIUM_EVENT_MESSAGE ? 5 : 12));
        if (program.style == ON_STACKS)
            wait_on_stack(future);
        else if (suspend(future))
            return ACTIUM_PENDING;
    }
}

static int32_t receive_as_agent(struct agent *agent, const actium_event *event) {
    int64_t type = event->type;
    /* A stack whose clean-up was abandoned may never have reached its end. */
    bool ends_life = type == ACTIUM_EVENT_STOP || type == ACTIUM_EVENT_FREE;
    if (program.style == ON_STACKS && ends_life && agent->doing)
        end(agent, ACTIUM_DONE);
    if (type == ACTIUM_EVENT_FREE) {
        HOLDS(!agent->doing && !agent->is_freed && (!agent->has_instance || program.lacks_memory));
        expect_no_children(agent);
        agent->is_freed = true;
        moves_make(NULL);
        return ACTIUM_DONE;
    }
    if (type == ACTIUM_EVENT_RESUME || type == ACTIUM_EVENT_ABANDON ||
        (type == ACTIUM_EVENT_CANCEL && (agent->has_instance || !agent->is_task)))
        HOLDS(agent->doing);
    else
        begin(agent, event);
    agent->has_instance |= agent->is_task;
    if (type == ACTIUM_EVENT_RESUME)
        letter_was_read(event);
    return type == ACTIUM_EVENT_ABANDON ? end(agent, ACTIUM_DONE) : go_on(agent);
}

/* For callbacks that are no agent's and cannot wait. */
static int32_t act_aside(void) {
    if (one_in(4))
        moves_make(NULL);
    return fail_sometimes(100);
}

int32_t agent_receive(actium_runtime *runtime, const actium_event *event) {
    HOLDS(event->error == 0 || letter_of(event->error)->place == ERROR);
    switch (event->type) {
    case ACTIUM_EVENT_IDLE:
        return ACTIUM_DONE;
    case ACTIUM_EVENT_DESCRIBE:
        HOLDS(ledger_is_out(event->message.value) ||
              letter_of(event->message.value)->place == GONE);
        return actium_describe(runtime, "a letter");
    case ACTIUM_EVENT_TRACE:
        HOLDS(event->detail != ACTIUM_EVENT_MESSAGE || ledger_is_out(event->message.value));
        return ACTIUM_DONE;
    case ACTIUM_EVENT_CHECK:
        return ACTIUM_DONE;
    case ACTIUM_EVENT_DECIDE:
        HOLDS(actium_decide(runtime, random_below(4)) == ACTIUM_OK);
        return act_aside();
    case ACTIUM_EVENT_DEAD_LETTER:
        program.dead_letters++;
        letter_died(event);
        return act_aside();
    case ACTIUM_EVENT_FAILURE:
        program.failures++;
        moves_make(NULL);
        return ACTIUM_DONE;
    case ACTIUM_EVENT_RELEASE:
        letter_was_released(event);
        return act_aside();
    case ACTIUM_EVENT_SETTLED:
        HOLDS(((struct held_future *)(intptr_t)event->context)->owed-- == 1);
        letter_was_read(event);
        return act_aside();
    case ACTIUM_EVENT_TIMER:
        HOLDS(program.timers[event->context] == event->subject);
        return act_aside();
    case ACTIUM_EVENT_LOG:
        /* A dead service begins a shutdown of 5 s, which is too long for a real clock. */
        if (strstr(event->text, "shuts down"))
            program_call(actium_shutdown(runtime, 200 * MICROSECOND));
        return ACTIUM_DONE;
    default:
        return receive_as_agent((struct agent *)(intptr_t)event->context, event);
    }
}
