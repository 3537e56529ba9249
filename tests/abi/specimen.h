/* A step runtime with one object of each kind, from which any function gets valid arguments. */
#ifndef SPECIMEN_H
#define SPECIMEN_H

#include "declaration.h"

#include <actium.h>

enum kind { ACTOR, FUTURE, TIMER, LISTENER, CONNECTION, PROBE, KINDS };

struct specimen {
    int64_t runtime;
    int64_t explorer;
    int64_t handles[KINDS];
    /* Of objects that ended just before those were made, which so have their memory. */
    int64_t stale[KINDS];
    /* What an argument that is a list of futures points to. */
    int64_t listed;
    void (*visitor)(struct specimen *specimen);
};

void specimen_open(struct specimen *specimen, int64_t flags);
void specimen_destroy(struct specimen *specimen);
/* Removes the file that calls with valid arguments write in the working folder. */
void specimen_remove_file(void);

/* Calls the visitor inside a handler of the actor, on a stack, so that every call is allowed. */
void specimen_visit(struct specimen *specimen, void (*visitor)(struct specimen *specimen));

/* Fails the test if a call has touched one of its objects. */
void specimen_check_untouched(const struct specimen *specimen);

/* The kinds of handle that a parameter takes, as bits. It is 0 for one that takes none. */
unsigned specimen_kinds_of(const struct variable *parameter);

/* Calls with valid arguments, but for the one at `index`, which may be -1. */
int64_t specimen_call(struct specimen *specimen, const struct declaration *declaration, int index,
                      int64_t argument);

#endif
