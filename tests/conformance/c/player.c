#include "player.h"

#include <stdlib.h>

const char *const directive_words[] = {"restart", "resume", "stop", "escalate", "decide", NULL};

static struct player *player_of(const actium_event *event) {
    return (struct player *)(intptr_t)event->context;
}

static struct script script_of(struct player *player) {
    return (struct script){.stage = player->stage, .self = player->label, .player = player};
}

static int32_t receive(struct player *player, const json_t *behavior, const char *message) {
    struct script script = script_of(player);
    script.message = message;
    player->count++;
    const char *key = json_object_get(behavior, message) ? message : "*";
    return script_run(&script, behavior, key, "log got $message");
}

int32_t play_become(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    return receive(player_of(event), player_of(event)->become, event->message.data);
}

int32_t play_actor(actium_runtime *runtime, const actium_event *event) {
    struct player *player = player_of(event);
    struct script script = script_of(player);
    switch (event->type) {
    case ACTIUM_EVENT_MESSAGE:
        return receive(player, player->behavior, event->message.data);
    case ACTIUM_EVENT_START:
        player->self = event->self;
        player->count = 0;
        stage_bind_actor(player->stage, player->label, event->self);
        return script_run(&script, player->behavior, "@start", NULL);
    case ACTIUM_EVENT_STOP:
        return script_run(&script, player->behavior, "@stop", NULL);
    case ACTIUM_EVENT_PRE_RESTART:
        return script_run(&script, player->behavior, "@pre_restart", NULL);
    case ACTIUM_EVENT_TERMINATED:
        script.message = stage_label(player->stage, event->subject);
        return script_run(&script, player->behavior, "@terminated", "log terminated $message");
    case ACTIUM_EVENT_CHILD_FAILED:
        script.message = stage_label(player->stage, event->subject);
        script.detail = stage_keep(player->stage, error_text(event->error));
        return script_run(&script, player->behavior, "@child_failed",
                          "log child_failed $message $detail");
    case ACTIUM_EVENT_RECEIVE_TIMEOUT:
        return script_run(&script, player->behavior, "@receive_timeout", "log receive_timeout");
    case ACTIUM_EVENT_DECIDE:
        return actium_decide(runtime, word_as_choice(error_text(event->error), directive_words));
    case ACTIUM_EVENT_FREE:
        free(player);
        return ACTIUM_DONE;
    default:
        return ACTIUM_DONE;
    }
}

/* A cue is a pair of the stage and the script's name, which the stage keeps. */
int64_t cue(struct stage *stage, const char *name) {
    json_t *pair = json_pack("[Is]", (json_int_t)(intptr_t)stage, name);
    json_array_append_new(stage->words, pair);
    return (int64_t)(intptr_t)pair;
}

static struct script script_of_cue(int64_t cue) {
    const json_t *pair = (const json_t *)(intptr_t)cue;
    return (struct script){
        .stage = (struct stage *)(intptr_t)json_integer_value(json_array_get(pair, 0)),
        .self = json_string_value(json_array_get(pair, 1)),
    };
}

static int32_t run_named(struct script *script) {
    return script_run(script, json_object_get(script->stage->scenario, "scripts"), script->self,
                      script->detail ? "log saw $message $detail" : "log ran");
}

int32_t play_script(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    struct script script = script_of_cue(event->context);
    if (event->type == ACTIUM_EVENT_DEAD_LETTER) {
        script.message = event->message.data;
        script.detail = word_of_reason(event->detail);
    } else if (event->type == ACTIUM_EVENT_FAILURE) {
        script.message = event->path;
        script.detail = error_text(event->error);
    }
    return event->type == ACTIUM_EVENT_CANCEL ? ACTIUM_DONE : run_named(&script);
}

int32_t play_task(actium_runtime *runtime, const actium_event *event) {
    struct script script = script_of_cue(event->context);
    int32_t outcome = run_named(&script);
    actium_message name = word_as_message(script.self);
    return outcome == ACTIUM_DONE && !script.cancelled ? actium_set_result(runtime, &name)
                                                       : outcome;
}
