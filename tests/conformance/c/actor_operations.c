/* The operations on actors and their mail. */
#include "player.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

static actium_actor self(const struct call *call) {
    ck_assert_msg(call->script->player, "%s is for actors", call->words[0]);
    return call->script->player->self;
}

/* The actor that the first argument names. */
static actium_actor target(const struct call *call) {
    return stage_actor(call->stage, call->words[1]);
}

static const json_t *behavior_named(const struct call *call, const char *name) {
    return json_object_get(json_object_get(call->stage->scenario, "behaviors"), name);
}

static const char *option(const struct call *call, const char *name, const char *otherwise) {
    size_t size = strlen(name);
    for (const char *const *word = call->words + 2; *word; word++)
        if (strncmp(*word, name, size) == 0 && (*word)[size] == '=')
            return *word + size + 1;
    return otherwise;
}

static bool is_supervised(const struct call *call) {
    return option(call, "directive", NULL) || option(call, "scope", NULL) ||
           option(call, "max_restarts", NULL) || option(call, "within", NULL) ||
           option(call, "backoff", NULL) || option(call, "max_backoff", NULL);
}

static actium_supervision read_supervision(const struct call *call) {
    static const char *const scopes[] = {"one", "all", "rest", NULL};
    const char *restarts = option(call, "max_restarts", NULL);
    actium_supervision supervision = {
        .size = sizeof supervision,
        .directive = word_as_choice(option(call, "directive", "restart"), directive_words),
        .scope = word_as_choice(option(call, "scope", "one"), scopes),
        .within = word_as_time(option(call, "within", "0"), INT64_MAX),
        .backoff = word_as_time(option(call, "backoff", "0"), INT64_MAX),
        .max_backoff = word_as_time(option(call, "max_backoff", "0"), INT64_MAX),
    };
    if (restarts)
        supervision.max_restarts =
            word_as_number(restarts) ? word_as_number(restarts) : ACTIUM_NONE;
    return supervision;
}

static int64_t spawn(struct call *call) {
    static const char *const overflows[] = {"fail", "drop_newest", "drop_oldest", NULL};
    const char *label = call->words[1];
    const char *name = option(call, "unnamed", NULL) ? NULL : option(call, "name", label);
    const char *capacity = option(call, "capacity", "0");
    actium_supervision supervision = read_supervision(call);
    actium_spawn_options options = {
        .size = sizeof options,
        .flags = ACTIUM_WITH_STACK,
        .parent = call->script->player ? self(call) : 0,
        .name = name,
        .name_size = name ? (int64_t)strlen(name) : 0,
        .mailbox_capacity =
            strcmp(capacity, "unbounded") == 0 ? ACTIUM_UNBOUNDED : word_as_number(capacity),
        .overflow = word_as_choice(option(call, "overflow", "fail"), overflows),
        .supervision = is_supervised(call) ? &supervision : NULL,
    };
    struct player *player = malloc(sizeof *player);
    ck_assert_ptr_nonnull(player);
    *player = (struct player){.stage = call->stage,
                              .label = stage_keep(call->stage, label),
                              .behavior = behavior_named(call, option(call, "behavior", label))};
    actium_actor actor = actium_spawn(call->runtime, play_actor, (intptr_t)player, &options);
    if (actor < 0 && actor != ACTIUM_USER_ERROR)
        free(player);
    return actor;
}

static int64_t stop(struct call *call) {
    return actium_stop(call->runtime, target(call));
}

static int64_t stop_after_drain(struct call *call) {
    return actium_stop_after_drain(call->runtime, target(call));
}

static int64_t alive(struct call *call) {
    return call_add_truth(call, actium_is_alive(call->runtime, target(call)));
}

static int64_t path(struct call *call) {
    char text[LINE_SIZE];
    int64_t size = actium_path(call->runtime, target(call), text, sizeof text);
    return size < 0 ? size : call_add(call, "%s", text);
}

static int64_t parent(struct call *call) {
    actium_actor actor = actium_parent(call->runtime, self(call));
    return actor < 0 ? actor : call_add(call, "%s", stage_label(call->stage, actor));
}

static int64_t children(struct call *call) {
    actium_actor actors[16];
    int64_t count = actium_children(call->runtime, self(call), actors, 16);
    ck_assert_int_le(count, 16);
    for (int64_t at = 0; at < count; at++)
        call_add(call, "%s", stage_label(call->stage, actors[at]));
    return count == 0 ? call_add(call, "none") : count;
}

static int64_t count(struct call *call) {
    return call_add_number(call, call->script->player->count);
}

static int64_t become(struct call *call) {
    struct player *player = call->script->player;
    player->become = behavior_named(call, call->words[1]);
    return actium_become(call->runtime, player->self, play_become, (intptr_t)player);
}

static int64_t watch(struct call *call) {
    return actium_watch(call->runtime, self(call), target(call));
}

static int64_t unwatch(struct call *call) {
    return actium_unwatch(call->runtime, self(call), target(call));
}

static int64_t tell(struct call *call) {
    actium_message message = word_as_message(call->words[2]);
    return actium_tell_message(call->runtime, target(call), &message);
}

static int64_t try_tell(struct call *call) {
    actium_message message = word_as_message(call->words[2]);
    return call_add_truth(call, actium_try_tell(call->runtime, target(call), &message));
}

static int64_t sender(struct call *call) {
    int64_t sender = actium_sender(call->runtime, self(call));
    if (sender < 0)
        return sender;
    call->stage->kept_sender = sender;
    bool is_ask = sender && !actium_is_actor(sender);
    return call_add(call, "%s", is_ask ? "ask" : stage_label(call->stage, sender));
}

static int64_t answer(struct call *call) {
    actium_message message = word_as_message(call->words[1]);
    return actium_tell_message(call->runtime, call->stage->kept_sender, &message);
}

static int64_t reply(struct call *call) {
    actium_message message = word_as_message(call->words[1]);
    return actium_reply_message(call->runtime, self(call), &message);
}

static int64_t forward(struct call *call) {
    actium_message message = word_as_message(call->words[2]);
    return actium_forward(call->runtime, self(call), target(call), &message);
}

static int64_t stash(struct call *call) {
    return actium_stash(call->runtime, self(call), NULL);
}

static int64_t unstash_all(struct call *call) {
    return actium_unstash_all(call->runtime, self(call));
}

static int64_t unhandled(struct call *call) {
    return actium_unhandled(call->runtime, self(call), NULL);
}

static int64_t start_timer(struct call *call) {
    const char *const *words = call->words;
    actium_message message = word_as_message(words[2]);
    return actium_start_timer(call->runtime, self(call), words[1], (int64_t)strlen(words[1]),
                              &message, word_as_time(words[3], INT64_MAX),
                              words[4] ? word_as_time(words[4], INT64_MAX) : 0);
}

static int64_t cancel_timer(struct call *call) {
    const char *key = call->words[1];
    return actium_cancel_timer(call->runtime, self(call), key, (int64_t)strlen(key));
}

static int64_t set_receive_timeout(struct call *call) {
    return actium_set_receive_timeout(call->runtime, self(call),
                                      word_as_time(call->words[1], ACTIUM_NEVER));
}

const struct operation actor_operations[] = {
    {"spawn", spawn},
    {"stop", stop},
    {"stop_after_drain", stop_after_drain},
    {"alive", alive},
    {"path", path},
    {"parent", parent},
    {"children", children},
    {"count", count},
    {"become", become},
    {"watch", watch},
    {"unwatch", unwatch},
    {"tell", tell},
    {"try_tell", try_tell},
    {"sender", sender},
    {"answer", answer},
    {"reply", reply},
    {"forward", forward},
    {"stash", stash},
    {"unstash_all", unstash_all},
    {"unhandled", unhandled},
    {"start_timer", start_timer},
    {"cancel_timer", cancel_timer},
    {"set_receive_timeout", set_receive_timeout},
    {NULL, NULL},
};
