/* Small programs, each with a classic bug that the default order hides, and with its repair. */
#ifndef CLASSIC_H
#define CLASSIC_H

#include <actium.h>
#include <stdbool.h>
#include <stddef.h>

struct classic {
    const char *name;
    /* Returns what went wrong, or NULL. It reads `repaired`. */
    const char *(*play)(actium_runtime *runtime);
    /* The ACTIUM_FAULT flag that the bug needs, or 0 if an order is enough. */
    int64_t faults;
};

/* Each list ends with an empty entry. */
extern const struct classic race_classics[], protocol_classics[], fault_classics[];

/* All of them in turn, and NULL past the last. */
const struct classic *classic_at(int index);

/* Explores it with this seed and otherwise the default settings. Its strings are not kept. */
actium_finding classic_explore(const struct classic *classic, bool is_repaired, int64_t seed);

/* The rest is for the programs. */

extern bool repaired;

/* The state of their actors, which is zero when a run begins. */
extern struct world {
    actium_actor actors[8];
    int64_t values[8];
    int64_t senders[8];
} world;

enum tag { GO, GET, SET, ADD, DONE, JOIN, RESET, POISON };

/* Handlers and tasks run on stacks. `context` tells apart those with the same code. */
#define HANDLER(name)                                                                              \
    static int32_t name(actium_runtime *runtime __attribute__((unused)),                           \
                        const actium_event *event __attribute__((unused)))
actium_actor spawn(actium_runtime *runtime, actium_callback handler, int64_t context);
void start_task(actium_runtime *runtime, actium_callback task, int64_t context);

/* Waits for the answer, and returns its value or a negative status. */
int64_t ask(actium_runtime *runtime, actium_actor to, enum tag tag, int64_t value);
int32_t answer(actium_runtime *runtime, const actium_event *event, int64_t value);

/* Keeps `world.values[context]`, and answers GET, SET and ADD with its new value. */
int32_t cell(actium_runtime *runtime, const actium_event *event);

/* Runs, and names the status if that fails. */
const char *run(actium_runtime *runtime);
/* Likewise, and then expects this of `world.values[index]`. */
const char *run_and_expect(actium_runtime *runtime, int index, int64_t value,
                           const char *complaint);

#endif
