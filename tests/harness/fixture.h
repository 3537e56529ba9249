/* The test's runtime, and the actors and messages that most tests need. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "ledger.h"
#include "suite.h"

/* The runtime's logs go to `logs`, and its releases to the ledger. Step has timed sleeps. It is
 * destroyed when the test ends. */
actium_runtime *fixture_open(int kind);
actium_runtime *fixture_open_with(actium_runtime_options options);
void fixture_destroy(void);
/* For a test that has destroyed it by itself. */
void fixture_forget(void);

/* Copies of the events that a callback was given: the first 512, and the count of all. */
struct record {
    int64_t count;
    struct entry {
        actium_event event;
        char bytes[64];
        char text[512];
        char path[128];
    } entries[512];
};

extern struct record logs, seen;

void record_add(struct record *record, const actium_event *event);
const actium_event *record_at(const struct record *record, int64_t index);
/* The first text that has this part, or NULL. */
const char *record_search(const struct record *record, const char *part);

/* Expects exactly these types of event in `seen`. */
#define EXPECT_SEEN(...) fixture_compare_seen(__FILE__, __LINE__, (const int64_t[]){__VA_ARGS__, 0})
void fixture_compare_seen(const char *file, int line, const int64_t *types);

/* Returns an object that the event hands over to the ledger, and does nothing else. */
int32_t sink(actium_runtime *runtime, const actium_event *event);
/* Like sink, and adds every event to `seen`. */
int32_t probe(actium_runtime *runtime, const actium_event *event);
/* Replies to each message with that message. */
int32_t echo(actium_runtime *runtime, const actium_event *event);
/* Fails at each message, with a token from the ledger and the text "boom". */
int32_t bomb(actium_runtime *runtime, const actium_event *event);

/* Leaves out the hooks, so that a behaviour gets only its mail and signals. */
enum {
    NO_HOOKS =
        ACTIUM_SKIP_FIRST_START | ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE | ACTIUM_SKIP_PRE_RESTART
};

/* Spawns with these fields of actium_spawn_options. It fills in the sizes and expects success. */
#define SPAWN(runtime, behavior, context, ...)                                                     \
    EXPECT_HANDLE(fixture_spawn(runtime, behavior, context, (actium_spawn_options){__VA_ARGS__}))
actium_actor fixture_spawn(actium_runtime *runtime, actium_callback behavior, int64_t context,
                           actium_spawn_options options);

#define SUPERVISION(...) (&(actium_supervision){.size = sizeof(actium_supervision), __VA_ARGS__})

/* A message with a new token from the ledger. */
actium_message new_object(void);

/* Runs a millisecond at a time until the condition holds, which it must within 30,000 of them. */
#define RUN_UNTIL(runtime, condition)                                                              \
    for (int rounds_left = 30000; !(condition); rounds_left--)                                     \
    EXPECT(rounds_left > 0), EXPECT_OK(actium_run_for(runtime, MILLISECOND))

bool has_settled(actium_runtime *runtime, actium_future future);
/* Runs until the future has settled, and reads it. */
actium_event run_for_result(actium_runtime *runtime, actium_future future);

/* Reads a future that has settled. */
actium_event result_of(actium_runtime *runtime, actium_future future);

#endif
