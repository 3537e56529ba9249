/* Runs a script: splits each line into words, calls its operation, and traces what came of it. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "stage.h"

/* One run of a script. */
struct script {
    struct stage *stage;
    const char *self;
    const char *message;
    const char *detail;
    /* Set in an actor's scripts only. */
    struct player *player;
    int64_t run;
    /* It was cancelled while it waited. */
    bool cancelled;
};

/* One operation being run. `words[0]` is its name, and the list ends with NULL. */
struct call {
    struct script *script;
    struct stage *stage;
    actium_runtime *runtime;
    const char *const *words;
    char result[LINE_SIZE];
    /* The token of the user's error behind the status, when a future had it. */
    int64_t error;
};

/* Returns a status, and adds any result to the call. */
struct operation {
    const char *name;
    int64_t (*run)(struct call *call);
};

/* Each list ends with an empty entry. */
extern const struct operation actor_operations[], future_operations[], runtime_operations[];

/* Runs the script under `key` in `scripts`, or else the one line `fallback`, which may be NULL.
 * Returns an actium_outcome. */
int32_t script_run(struct script *script, const json_t *scripts, const char *key,
                   const char *fallback);

/* Appends a word to the call's result, and returns ACTIUM_OK. */
__attribute__((format(printf, 2, 3))) int64_t call_add(struct call *call, const char *format, ...);

/* These take what a function returned: a status, or else the result. */
int64_t call_add_number(struct call *call, int64_t number);
int64_t call_add_truth(struct call *call, int64_t truth);

int64_t word_as_number(const char *word);
/* In nanoseconds. `never` is what "never" stands for here. */
int64_t word_as_time(const char *word, int64_t never);
/* The index of the word in a list that ends with NULL. */
int64_t word_as_choice(const char *word, const char *const *choices);
actium_message word_as_message(const char *word);
const char *word_of_reason(int64_t reason);

#endif
