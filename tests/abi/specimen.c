#include "specimen.h"

#include <check.h>
#include <string.h>
#include <unistd.h>

/* An address on the network in memory. It does as well for a name, a key, a host and a file. */
static const char text[] = "localhost:7";

static int32_t do_nothing(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    (void)event;
    return ACTIUM_DONE;
}

static int64_t do_no_work(int64_t context) {
    return context;
}

static const char *play_nothing(actium_runtime *runtime, int64_t context) {
    (void)runtime;
    (void)context;
    return NULL;
}

static int32_t admit_visitor(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    struct specimen *specimen = (struct specimen *)(intptr_t)event->context;
    void (*visitor)(struct specimen *) = specimen->visitor;
    if (event->type == ACTIUM_EVENT_MESSAGE && visitor) {
        specimen->visitor = NULL;
        visitor(specimen);
    }
    return ACTIUM_DONE;
}

static void make_objects(struct specimen *specimen, int64_t *handles) {
    int64_t runtime = specimen->runtime;
    actium_spawn_options options = {.size = sizeof options, .flags = ACTIUM_WITH_STACK};
    handles[ACTOR] =
        CALL(spawn, runtime, (intptr_t)admit_visitor, (intptr_t)specimen, (intptr_t)&options);
    handles[PROBE] = CALL(probe, runtime);
    handles[FUTURE] = CALL(deferred, runtime);
    handles[TIMER] = CALL(schedule_once, runtime, INT64_MAX, (intptr_t)do_nothing);
    handles[LISTENER] = CALL(listen, runtime, (intptr_t) "localhost:8");
    int64_t connecting = CALL(connect, runtime, (intptr_t) "localhost:8", ACTIUM_NEVER);
    actium_event result;
    ck_assert_int_ge(CALL(drain, runtime), 0);
    ck_assert_int_eq(CALL(result, runtime, connecting, 0, (intptr_t)&result), ACTIUM_OK);
    handles[CONNECTION] = result.message.value;
    CALL(release, runtime, connecting);
    for (int kind = 0; kind < KINDS; kind++)
        ck_assert_int_gt(handles[kind], 0);
}

void specimen_open(struct specimen *specimen, int64_t flags) {
    actium_runtime_options options = {sizeof options, ACTIUM_RUNTIME_STEP, .flags = flags,
                                      .log = do_nothing, .release = do_nothing};
    actium_runtime *made = NULL;
    ck_assert_int_eq(CALL(create, (intptr_t)&options, (intptr_t)&made), ACTIUM_OK);
    actium_explorer *explorer = NULL;
    ck_assert_int_eq(CALL(explorer_create, 0, (intptr_t)&explorer), ACTIUM_OK);
    *specimen = (struct specimen){.runtime = (intptr_t)made, .explorer = (intptr_t)explorer};
    make_objects(specimen, specimen->stale);
    CALL(stop, specimen->runtime, specimen->stale[ACTOR]);
    CALL(stop, specimen->runtime, specimen->stale[PROBE]);
    CALL(release, specimen->runtime, specimen->stale[FUTURE]);
    CALL(cancel, specimen->runtime, specimen->stale[TIMER]);
    CALL(close_socket, specimen->runtime, specimen->stale[CONNECTION]);
    CALL(close_socket, specimen->runtime, specimen->stale[LISTENER]);
    make_objects(specimen, specimen->handles);
}

void specimen_destroy(struct specimen *specimen) {
    ck_assert_int_eq(CALL(explorer_destroy, specimen->explorer), ACTIUM_OK);
    ck_assert_int_eq(CALL(destroy, specimen->runtime), ACTIUM_OK);
}

void specimen_remove_file(void) {
    unlink(text);
}

void specimen_visit(struct specimen *specimen, void (*visitor)(struct specimen *specimen)) {
    specimen->visitor = visitor;
    ck_assert_int_eq(CALL(tell, specimen->runtime, specimen->handles[ACTOR]), ACTIUM_OK);
    CALL(step, specimen->runtime);
    ck_assert(!specimen->visitor);
}

void specimen_check_untouched(const struct specimen *specimen) {
    int64_t runtime = specimen->runtime;
    char address[ACTIUM_MAX_ADDRESS];
    ck_assert_int_eq(CALL(is_alive, runtime, specimen->handles[ACTOR]), 1);
    ck_assert_int_eq(CALL(result, runtime, specimen->handles[FUTURE]), ACTIUM_NOT_SETTLED);
    ck_assert_int_eq(CALL(cancel, runtime, specimen->handles[TIMER]), 1);
    for (int kind = LISTENER; kind <= CONNECTION; kind++)
        ck_assert_int_gt(CALL(address, runtime, specimen->handles[kind], 0, (intptr_t)address), 0);
}

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

unsigned specimen_kinds_of(const struct variable *parameter) {
    if (is(parameter->name, "probe"))
        return 1U << PROBE;
    if (is(parameter->type, "actium_actor") || is(parameter->name, "to"))
        return 1U << ACTOR | 1U << PROBE;
    if (is(parameter->type, "actium_future") || is(parameter->type, "const actium_future*"))
        return 1U << FUTURE;
    if (is(parameter->type, "actium_socket"))
        return 1U << LISTENER | 1U << CONNECTION;
    if (is(parameter->name, "handle"))
        return 1U << FUTURE | 1U << TIMER;
    return is(parameter->type, "actium_timer") ? 1U << TIMER : 0;
}

static int64_t valid_argument(struct specimen *specimen, const struct variable *parameter) {
    static int64_t zeroes[64];
    static const int64_t no_options = sizeof no_options;
    unsigned kinds = specimen_kinds_of(parameter);
    if (is(parameter->type, "actium_socket"))
        return specimen->handles[is(parameter->name, "listener") ? LISTENER : CONNECTION];
    if (kinds)
        return specimen->handles[__builtin_ctz(kinds)];
    if (is(parameter->type, "actium_runtime*"))
        return specimen->runtime;
    if (is(parameter->type, "actium_explorer*"))
        return specimen->explorer;
    if (is(parameter->type, "actium_scenario"))
        return (intptr_t)play_nothing;
    if (is(parameter->type, "actium_callback"))
        return (intptr_t)do_nothing;
    if (is(parameter->type, "actium_work"))
        return (intptr_t)do_no_work;
    if (is(parameter->type, "const char*"))
        return (intptr_t)text;
    if (!variable_is_pointer(parameter))
        return is(parameter->name, "flags") ? 0 : 1;
    memset(zeroes, 0, sizeof zeroes);
    return (intptr_t)(strstr(parameter->name, "options") ? &no_options : zeroes);
}

int64_t specimen_call(struct specimen *specimen, const struct declaration *declaration, int index,
                      int64_t argument) {
    int64_t arguments[MAX_PARAMETERS];
    for (int at = 0; at < declaration->parameter_count; at++) {
        const struct variable *parameter = &declaration->parameters[at];
        arguments[at] = at == index ? argument : valid_argument(specimen, parameter);
        if (is(parameter->type, "const actium_future*") && arguments[at]) {
            specimen->listed = arguments[at];
            arguments[at] = (intptr_t)&specimen->listed;
        }
    }
    return declaration_call(declaration, arguments);
}
