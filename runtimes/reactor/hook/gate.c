/* Gates in front of PHP's own functions.
 *
 * PHP's clients look at their connection's state, and change it, before they make any system call:
 * PDO refuses a second transaction, mysqlnd a second query, and phpredis adds to an open pipeline.
 * So a handler has to wait before such a function begins. A gate is also the one place from which a
 * cancellation can be thrown. Only calls that came through a gate are ever parked. */
#include "runtimes/reactor/hook/claim.h"

#ifdef ACTIUM_REACTOR

#include "core/status.h"
#include "runtimes/reactor/hook/zend.h"

#include <errno.h>
#include <stdlib.h>

#define CANCELLED_CLASS "Actium\\Internal\\Unwinding"
#define DEADLOCK_CLASS "Actium\\Deadlock"

/* A class that inherits a method copies it, with the same name and scope. */
struct gate {
    struct entry entry;
    const void *scope;
    zend_handler handler;
    int64_t flags;
};

/* For the process, which has one thread of PHP. */
static struct table gates;

static struct key key_of(const struct zend_function *function, const void *const *scope) {
    return (struct key){(intptr_t)function->name, scope, function->scope ? sizeof *scope : 0};
}

static const struct gate *gate_of(const struct zend_function *function) {
    if (!function || function->type != ZEND_INTERNAL_FUNCTION || !gates.count)
        return NULL;
    const void *scope = function->scope;
    struct entry *entry = ac_table_find(&gates, key_of(function, &scope));
    return entry ? CONTAINER_OF(entry, struct gate, entry) : NULL;
}

static int64_t connection_in(const struct zend_value *value) {
    if (value->type == ZEND_RESOURCE)
        return ac_numbered_connection(ac_zend_resource_number(value->pointer));
    return value->type == ZEND_OBJECT ? (intptr_t)value->pointer : 0;
}

static int64_t connection_of(const struct gate *gate, const struct zend_frame *frame) {
    if (!gate->scope)
        return frame->self.extra ? connection_in(&frame->arguments[0]) : 0;
    if (frame->self.type != ZEND_OBJECT)
        return 0;
    if (gate->flags & ACTIUM_GATE_PDO)
        return (intptr_t)ac_zend_pdo(frame->self.pointer);
    if (gate->flags & ACTIUM_GATE_STATEMENT)
        return (intptr_t)ac_zend_statement_pdo(frame->self.pointer);
    return (intptr_t)frame->self.pointer;
}

/* The call that came through a gate last, and is running unless PHP's frame is another. */
static struct passage {
    const struct zend_frame *frame;
    /* It waits at its gate, and so has begun nothing that would have to finish. */
    bool is_waiting;
    bool is_abandoned;
    bool owes_signals;
} passage;

static const struct gate *running_gate(void) {
    return passage.frame && passage.frame == ac_zend_frame() ? gate_of(passage.frame->function)
                                                             : NULL;
}

static enum manner running_manner(void) {
    const struct gate *gate = running_gate();
    if (!gate || ac_zend_is_throwing())
        return MANNER_BLOCK;
    return gate->flags & ACTIUM_GATE_FINISH && !passage.is_waiting ? MANNER_FINISH : MANNER_CUT;
}

static int64_t running_connection(void) {
    const struct gate *gate = running_gate();
    return gate ? connection_of(gate, passage.frame) : 0;
}

static int32_t ask(actium_runtime *rt, const struct host *host, actium_hook_request request,
                   int64_t subject) {
    struct zend_shelter shelter = ac_zend_shelter();
    struct passage ours = passage;
    passage = (struct passage){0};
    actium_event event;
    ac_event_init(&event, ACTIUM_EVENT_HOOKED_CALL, host->context);
    event.detail = request;
    event.subject = subject;
    event.message.value = (intptr_t)shelter.interrupt;
    int32_t answer = host->callback(rt, &event);
    passage = ours;
    passage.owes_signals |= answer & ACTIUM_HOOK_SIGNALS;
    answer &= ~ACTIUM_HOOK_SIGNALS;
    passage.is_abandoned |= answer == ACTIUM_HOOK_ABANDONED;
    ac_zend_unshelter(shelter);
    return answer;
}

/* Any runtime's callback will do where the request is about no runtime. */
static void tell_host(actium_hook_request request) {
    for (const struct hook *hook = ac_hooked.hooks; hook; hook = hook->next)
        if (hook->host.callback) {
            ask(&hook->runtime->system, &hook->host, request, 0);
            return;
        }
}

/* PHP rolls a persistent connection back whenever any PDO that shares it is freed. */
static bool is_unsafe(const struct gate *gate, const struct caller *caller, int64_t connection) {
    if (gate->flags & (ACTIUM_GATE_PDO | ACTIUM_GATE_STATEMENT) && connection &&
        ac_zend_pdo_is_persistent((const void *)connection))
        return true;
    return gate->flags & ACTIUM_GATE_REVIEW && ask(ac_caller_system(caller), &caller->hook->host,
                                                   ACTIUM_HOOK_REVIEW, 0) != ACTIUM_HOOK_GO_ON;
}

static int claim_elements(const struct zend_frame *frame) {
    int error = 0;
    for (uint32_t i = 0; i < frame->self.extra; i++) {
        uint32_t position = 0;
        const struct zend_value *element;
        while (!error && (element = ac_zend_next(&frame->arguments[i], &position)))
            error = connection_in(element) ? ac_claim_take(connection_in(element), USE_READ) : 0;
    }
    return error;
}

/* A stream may be a file, so it is claimed only once a call on it turns out to need that. */
static int admit(const struct gate *gate, const struct zend_frame *frame) {
    if (gate->flags & ACTIUM_GATE_ARRAYS)
        return claim_elements(frame);
    int64_t connection = connection_of(gate, frame);
    if (connection && gate->flags & ACTIUM_GATE_CONSTRUCTOR)
        ac_claim_forget(connection);
    int error = connection ? ac_claim_take(connection, connection < 0 ? USE_PASS : USE_READ) : 0;
    struct caller *caller = gate->scope && !error ? ac_caller_running() : NULL;
    if (caller && caller->hook->host.callback && is_unsafe(gate, caller, connection))
        caller->must_block = true;
    return error;
}

static void call_through(const struct gate *gate, struct zend_frame *frame,
                         struct zend_value *result) {
    bool is_database = gate->flags & (ACTIUM_GATE_PDO | ACTIUM_GATE_STATEMENT);
    struct caller *caller = is_database ? ac_caller_existing() : NULL;
    if (caller)
        caller->uses_database = true;
    ac_hooked.database = is_database ? connection_of(gate, frame) : 0;
    gate->handler(frame, result);
    ac_hooked.database = 0;
}

static void conclude(int error) {
    error = error ? error : ac_hooked.doom;
    if (ac_hooked.doom == ECANCELED)
        tell_host(ACTIUM_HOOK_UNWIND);
    ac_hooked.doom = 0;
    const struct hook *hook = ac_hook_running();
    if (hook && ac_hook_take_cancellation(&hook->runtime->system))
        error = ECANCELED;
    if (passage.is_abandoned)
        ac_zend_unwind();
    else if (error == EDEADLK)
        ac_zend_throw(DEADLOCK_CLASS, ac_claim_explain());
    else if (error)
        ac_zend_throw(CANCELLED_CLASS, "the waiting code was cancelled");
    else if (passage.owes_signals && !ac_zend_is_throwing())
        ac_zend_run_signal_handlers();
}

static void pass(struct zend_frame *frame, struct zend_value *result) {
    const struct gate *gate = gate_of(frame->function);
    if (!ac_hooked.hooks || ac_hooked.doom) {
        gate->handler(frame, result);
        return;
    }
    ac_zend_see_frame(frame);
    struct passage outer = passage;
    passage = (struct passage){.frame = frame, .is_waiting = true};
    int error = admit(gate, frame);
    passage.is_waiting = false;
    if (!error)
        call_through(gate, frame, result);
    if (!error && gate->flags & ACTIUM_GATE_FACTORY && result->type == ZEND_OBJECT)
        ac_claim_forget((intptr_t)result->pointer);
    conclude(error);
    passage = outer;
}

static int32_t refuse_host(actium_runtime *rt) {
    return ac_refuse(rt, ACTIUM_UNSUPPORTED,
                     "the hook needs a runtime that has it on, in PHP 8.2 or 8.3 without threads");
}

int32_t ac_hook_php(actium_runtime *rt, actium_callback host, int64_t context) {
    struct runtime *runtime = ac_runtime_of(rt);
    if (!runtime->hooks_calls || !rt->port || !ac_zend_open())
        return refuse_host(rt);
    struct hook *hook = ac_hook_attach(runtime);
    if (!hook)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    hook->host = (struct host){host, context, running_manner, running_connection, ask};
    if (!host)
        ac_hook_detach(runtime);
    return ACTIUM_OK;
}

int32_t ac_hook_php_gate(actium_runtime *rt, const char *class_name, const char *name,
                         int64_t flags) {
    const struct hook *hook = ac_runtime_of(rt)->hook;
    if (!hook || !hook->host.callback)
        return refuse_host(rt);
    struct zend_function *function = ac_zend_function(class_name, name);
    if (!function)
        return 0;
    if (!gate_of(function)) {
        struct gate *gate = malloc(sizeof *gate);
        if (!gate)
            return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
        *gate =
            (struct gate){.scope = function->scope, .handler = function->handler, .flags = flags};
        if (!gates.count)
            ac_table_init(&gates);
        ac_table_add(&gates, &gate->entry, key_of(function, &gate->scope));
    }
    function->handler = pass;
    return 1;
}

#endif
