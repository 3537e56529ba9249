/* Players are the callbacks that the library calls. Each one runs a script. */
#ifndef PLAYER_H
#define PLAYER_H

#include "script.h"

/* The context of an actor. Its FREE frees it. */
struct player {
    struct stage *stage;
    const char *label;
    actium_actor self;
    const json_t *behavior;
    const json_t *become;
    int64_t count;
};

/* The words of the directives, in the order of actium_directive. */
extern const char *const directive_words[];

/* Behaviours, whose context is a player. */
int32_t play_actor(actium_runtime *runtime, const actium_event *event);
int32_t play_become(actium_runtime *runtime, const actium_event *event);

/* For a timer, deferred callback or observer. Its context comes from cue(). */
int32_t play_script(actium_runtime *runtime, const actium_event *event);
int64_t cue(struct stage *stage, const char *name);

/* Likewise for a task, whose result is the script's name. */
int32_t play_task(actium_runtime *runtime, const actium_event *event);

#endif
