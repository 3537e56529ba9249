/* Usage: bench list | bench WORKLOAD SUBJECT SIZE */
#include "echo.h"
#include "workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum family { REAL_TIME = 1, STEPPED = 2, ECHO_PEERS = 4 };

static const struct workload_entry {
    const char *name;
    workload *run;
    int families;
    int idle_connections;
} workloads[] = {
    {"pingpong", bench_pingpong, REAL_TIME, 0},
    {"count", bench_count, REAL_TIME, 0},
    {"ring", bench_ring, REAL_TIME, 0},
    {"fanin", bench_fanin, REAL_TIME, 0},
    {"ask", bench_ask, REAL_TIME, 0},
    {"skynet", bench_skynet, REAL_TIME, 0},
    {"spawn", bench_spawn, REAL_TIME, 0},
    {"memory", bench_memory, REAL_TIME, 0},
    {"timers", bench_timers, REAL_TIME, 0},
    {"echo", bench_echo, REAL_TIME | ECHO_PEERS, 0},
    {"echo-idle", bench_echo_idle, REAL_TIME | ECHO_PEERS, ECHO_IDLE},
    {"step", bench_step, STEPPED, 0},
    {"explore", bench_explore, STEPPED, 0},
    {"explore-plain", bench_explore_plain, STEPPED, 0},
    {0},
};

static const struct subject_entry {
    const char *name;
    enum family family;
    actium_runtime_kind kind;
    double (*echo_peer)(int idle, int64_t round_trips);
} subjects[] = {
    {"actium-fiber", REAL_TIME, .kind = ACTIUM_RUNTIME_FIBER},
    {"actium-reactor", REAL_TIME, .kind = ACTIUM_RUNTIME_REACTOR},
    {"actium-step", STEPPED, .kind = ACTIUM_RUNTIME_STEP},
    {"epoll", ECHO_PEERS, .echo_peer = echo_on_epoll},
#if WITH_LIBUV
    {"libuv", ECHO_PEERS, .echo_peer = echo_on_libuv},
#endif
    {0},
};

static int list(void) {
    for (const struct workload_entry *work = workloads; work->name; work++)
        for (const struct subject_entry *subject = subjects; subject->name; subject++)
            if (work->families & subject->family)
                printf("%s %s\n", work->name, subject->name);
    return EXIT_SUCCESS;
}

static double measure_actium(workload *run, actium_runtime_kind kind, int64_t size) {
    actium_runtime_options options = {.size = sizeof options, .kind = kind};
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(&options, &runtime));

    double figure = run(runtime, size);

    expect("dead letters", actium_dead_letter_count(runtime), 0);
    expect("failures", actium_failure_count(runtime), 0);
    must(runtime, actium_close(runtime));
    must(NULL, actium_destroy(runtime));
    return figure;
}

static int usage(void) {
    fputs("usage: run list | run WORKLOAD SUBJECT SIZE, with a pair from the list\n", stderr);
    return 2;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "list") == 0)
        return list();
    if (argc != 4)
        return usage();

    const struct workload_entry *work = workloads;
    while (work->name && strcmp(work->name, argv[1]) != 0)
        work++;
    const struct subject_entry *subject = subjects;
    while (subject->name && strcmp(subject->name, argv[2]) != 0)
        subject++;
    char *rest = NULL;
    int64_t size = strtoll(argv[3], &rest, 10);
    if (!(work->families & subject->family) || size < 1 || size > INT32_MAX || *rest)
        return usage();

    printf("%.2f\n", subject->echo_peer ? subject->echo_peer(work->idle_connections, size)
                                        : measure_actium(work->run, subject->kind, size));
    return EXIT_SUCCESS;
}
