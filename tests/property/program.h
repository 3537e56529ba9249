/* One random program: its settings, and everything that it has made so far. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "host.h"
#include "random.h"

enum { MAX_AGENTS = 48, MAX_HANDLES = 1024, KEYS = 2, MICROSECOND = 1000 };

/* How the program's code is called and how it waits. */
enum style { BY_HAND, ON_STACKS, THROUGH_PORT };

/* Each program uses only some of these, which lets it go deep where a mix of all would not. */
enum feature {
    CHILDREN = 1 << 0,
    WATCHES = 1 << 1,
    TIMERS = 1 << 2,
    STASHES = 1 << 3,
    SENDS = 1 << 4,
    ASKS = 1 << 5,
    STOPS = 1 << 6,
    FAILURES = 1 << 7,
    WAITS = 1 << 8,
    TASKS = 1 << 9,
    RELEASES = 1 << 10,
    SHUTDOWNS = 1 << 11,
    SOCKETS = 1 << 12,
    MONITORS = 1 << 13,
    ALL_FEATURES = (1 << 14) - 1
};

/* An actor or a task. */
struct agent {
    actium_actor self;
    struct agent *parent;
    bool is_task;
    bool has_instance;
    bool was_stopped;
    bool is_freed;
    /* The event that began the handler or hook that is running or suspended, or 0. */
    int64_t doing;
    /* The tokens of the message that it is handling, and of what that handler has stashed. */
    int64_t mail;
    int64_t stashed;
    bool handles_ask;
    int64_t last_ordered;
    /* One bit for each agent. */
    uint64_t watching;
    int64_t ticks[KEYS];
};

struct held_future {
    actium_future handle;
    bool is_released;
    /* Its value is a connection that the program has not taken note of. */
    bool gives_stream;
    /* How many SETTLED events it is still owed. */
    int owed;
};

extern struct program {
    actium_runtime *runtime;
    int kind;
    int64_t seed;
    /* If set, it makes the runtime, and picks its turns and faults. */
    actium_explorer *explorer;
    enum style style;
    int64_t features;
    /* Allocations fail at random. Then nothing may crash or come twice, but much may be lost. */
    bool lacks_memory;
    /* Moves left. With none, every callback ends at once. */
    int64_t fuel;
    int64_t dead_letters, failures;
    int64_t kept_ask;
    struct agent agents[MAX_AGENTS];
    int64_t agent_count;
    struct held_future futures[MAX_HANDLES];
    int64_t future_count;
    actium_timer timers[MAX_HANDLES];
    int64_t timer_count;
} program;

/* Like EXPECT, and names the seed. */
#define HOLDS(condition) ((condition) ? (void)0 : program_fail(__FILE__, __LINE__, #condition))
_Noreturn void program_fail(const char *file, int line, const char *what);

/* Sees a call to its end, and checks that the library did not take its arguments amiss. */
int64_t program_call(int64_t status);

bool program_has(enum feature feature);
/* The program's callback, or NULL for the port. */
actium_callback program_callback(void);

static inline bool one_in(int64_t chances) {
    return random_below(chances) == 0;
}

#endif
