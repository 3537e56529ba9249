/* The C examples' whole error handling: a negative result ends the program with its explanation. */
#ifndef EXAMPLES_MUST_H
#define EXAMPLES_MUST_H

#include <actium.h>
#include <stdio.h>
#include <stdlib.h>

static inline int64_t must(actium_runtime *runtime, int64_t result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", actium_explain(runtime, result));
        exit(EXIT_FAILURE);
    }
    return result;
}

#endif
