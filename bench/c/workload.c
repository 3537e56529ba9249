#include "workload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

_Noreturn void fail_with(actium_runtime *runtime, int64_t status) {
    fprintf(stderr, "%s\n", actium_explain(runtime, status));
    exit(EXIT_FAILURE);
}

void expect(const char *what, int64_t actual, int64_t expected) {
    if (actual == expected)
        return;
    fprintf(stderr, "%s: expected %" PRId64 ", got %" PRId64 "\n", what, expected, actual);
    exit(EXIT_FAILURE);
}

void *allocate(int64_t count, int64_t size) {
    void *memory = malloc((size_t)count * (size_t)size);
    if (!memory)
        fail_with(NULL, ACTIUM_NO_MEMORY);
    return memory;
}

actium_actor spawn_plain(actium_runtime *runtime, actium_callback behavior, void *state) {
    static const actium_spawn_options options = {.size = sizeof options, .flags = WITHOUT_HOOKS};
    return must(runtime, actium_spawn(runtime, behavior, (intptr_t)state, &options));
}

static int32_t idle(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    (void)event;
    return ACTIUM_DONE;
}

actium_actor *spawn_idle(actium_runtime *runtime, int64_t count) {
    actium_actor *actors = allocate(count, sizeof *actors);
    for (int64_t i = 0; i < count; i++)
        actors[i] = spawn_plain(runtime, idle, NULL);
    return actors;
}

static double nanoseconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double wall_nanoseconds(void) {
    return nanoseconds_of(CLOCK_MONOTONIC);
}

double cpu_nanoseconds(void) {
    return nanoseconds_of(CLOCK_PROCESS_CPUTIME_ID);
}

double resident_bytes(void) {
    char line[128];
    FILE *statm = fopen("/proc/self/statm", "r");
    const char *resident = statm && fgets(line, sizeof line, statm) ? strchr(line, ' ') : NULL;
    if (!resident) {
        perror("/proc/self/statm");
        exit(EXIT_FAILURE);
    }
    fclose(statm);
    return strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE);
}
