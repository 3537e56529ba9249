#include "stage.h"

#include <check.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t error_token(const char *text) {
    return (int64_t)(intptr_t)strdup(text);
}

const char *error_text(int64_t token) {
    return token ? (const char *)(intptr_t)token : "(no error)";
}

void error_free(int64_t token) {
    free((void *)(intptr_t)token);
}

static int32_t release(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    error_free(event->message.value);
    return ACTIUM_DONE;
}

actium_runtime_options stage_options(const json_t *scenario, actium_runtime_kind kind) {
    json_t *given = json_object_get(scenario, "options");
    bool timed = kind == ACTIUM_RUNTIME_STEP && json_is_true(json_object_get(given, "timed_sleep"));
    return (actium_runtime_options){
        .size = sizeof(actium_runtime_options),
        .kind = kind,
        .flags = timed ? ACTIUM_TIMED_SLEEP : 0,
        .default_mailbox_capacity =
            json_integer_value(json_object_get(given, "default_mailbox_capacity")),
        .max_coroutines = json_integer_value(json_object_get(given, "max_coroutines")),
        .release = release,
    };
}

void stage_open(struct stage *stage, json_t *scenario, actium_runtime *runtime) {
    *stage = (struct stage){
        .runtime = runtime,
        .scenario = scenario,
        .trace = json_array(),
        .actors = json_object(),
        .labels = json_object(),
        .handles = json_object(),
        .runs = json_object(),
        .words = json_array(),
    };
}

void stage_destroy(struct stage *stage) {
    ck_assert_int_eq(actium_destroy(stage->runtime), ACTIUM_OK);
    json_decref(stage->trace);
    json_decref(stage->actors);
    json_decref(stage->labels);
    json_decref(stage->handles);
    json_decref(stage->runs);
    json_decref(stage->words);
}

const char *stage_keep(struct stage *stage, const char *word) {
    json_t *copy = json_string(word);
    json_array_append_new(stage->words, copy);
    return json_string_value(copy);
}

static int64_t look_up(const json_t *names, const char *name) {
    json_t *found = json_object_get(names, name);
    ck_assert_msg(found, "nothing is named %s", name);
    return json_integer_value(found);
}

void stage_bind_actor(struct stage *stage, const char *label, actium_actor actor) {
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, actor);
    json_object_set_new(stage->actors, label, json_integer(actor));
    json_object_set_new(stage->labels, key, json_string(label));
}

actium_actor stage_actor(const struct stage *stage, const char *label) {
    return look_up(stage->actors, label);
}

const char *stage_label(const struct stage *stage, actium_actor actor) {
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, actor);
    const char *label = json_string_value(json_object_get(stage->labels, key));
    return label ? label : "none";
}

int64_t stage_bind_handle(struct stage *stage, const char *name, int64_t handle) {
    if (handle < 0)
        return handle;
    json_object_set_new(stage->handles, name, json_integer(handle));
    return ACTIUM_OK;
}

int64_t stage_handle(const struct stage *stage, const char *name) {
    return look_up(stage->handles, name);
}

int64_t stage_count_run(struct stage *stage, const char *self, const char *key) {
    char name[LINE_SIZE];
    snprintf(name, sizeof name, "%s %s", self, key);
    int64_t run = json_integer_value(json_object_get(stage->runs, name)) + 1;
    json_object_set_new(stage->runs, name, json_integer(run));
    return run;
}
