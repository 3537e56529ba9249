/* The stage is one scenario being played on one runtime: its trace, and the things it has named. */
#ifndef STAGE_H
#define STAGE_H

#include <actium.h>
#include <jansson.h>
#include <stdbool.h>

enum { LINE_SIZE = 1024, MILLISECOND = 1000000 };

struct stage {
    actium_runtime *runtime;
    json_t *scenario;
    json_t *trace;
    /* From a label to its actor, and from an actor, in decimal, to its label. */
    json_t *actors;
    json_t *labels;
    /* From a name to its future or timer. */
    json_t *handles;
    /* How often each script has run. */
    json_t *runs;
    json_t *words;
    int64_t kept_sender;
    bool closed;
};

actium_runtime_options stage_options(const json_t *scenario, actium_runtime_kind kind);
/* Takes the runtime. */
void stage_open(struct stage *stage, json_t *scenario, actium_runtime *runtime);
void stage_destroy(struct stage *stage);

/* A copy of the word that lasts as long as the stage. */
const char *stage_keep(struct stage *stage, const char *word);

void stage_bind_actor(struct stage *stage, const char *label, actium_actor actor);
actium_actor stage_actor(const struct stage *stage, const char *label);
const char *stage_label(const struct stage *stage, actium_actor actor);

/* Names a future or timer, and returns ACTIUM_OK. A negative handle is returned as it is. */
int64_t stage_bind_handle(struct stage *stage, const char *name, int64_t handle);
int64_t stage_handle(const struct stage *stage, const char *name);

/* Counts one more run of a script, and returns its number. */
int64_t stage_count_run(struct stage *stage, const char *self, const char *key);

/* An error's token is a copy of its text, which the runtime's release callback frees. So the
 * sanitizers see any token that is released twice, too early or never. */
int64_t error_token(const char *text);
const char *error_text(int64_t token);
void error_free(int64_t token);

#endif
