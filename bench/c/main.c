/* Usage: bench list | bench WORKLOAD SUBJECT SIZE */
#include "workload.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct workload_entry {
    const char *name;
    workload *run;
    bool stepped;
} workloads[] = {
    {"pingpong", bench_pingpong, false},
    {"count", bench_count, false},
    {"ring", bench_ring, false},
    {"fanin", bench_fanin, false},
    {"ask", bench_ask, false},
    {"skynet", bench_skynet, false},
    {"spawn", bench_spawn, false},
    {"memory", bench_memory, false},
    {"timers", bench_timers, false},
    {"step", bench_step, true},
    {0},
};

static const struct subject_entry {
    const char *name;
    actium_runtime_kind kind;
} subjects[] = {
    {"actium-fiber", ACTIUM_RUNTIME_FIBER},
    {"actium-reactor", ACTIUM_RUNTIME_REACTOR},
    {"actium-step", ACTIUM_RUNTIME_STEP},
    {0},
};

static int list(void) {
    for (const struct workload_entry *work = workloads; work->name; work++)
        for (const struct subject_entry *subject = subjects; subject->name; subject++)
            if (work->stepped == (subject->kind == ACTIUM_RUNTIME_STEP))
                printf("%s %s\n", work->name, subject->name);
    return EXIT_SUCCESS;
}

static int measure(workload *run, actium_runtime_kind kind, int64_t size) {
    actium_runtime_options options = {.size = sizeof options, .kind = kind};
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(&options, &runtime));

    double figure = run(runtime, size);

    expect("dead letters", actium_dead_letter_count(runtime), 0);
    expect("failures", actium_failure_count(runtime), 0);
    must(runtime, actium_close(runtime));
    must(NULL, actium_destroy(runtime));
    printf("%.2f\n", figure);
    return EXIT_SUCCESS;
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
    if (!work->name || !subject->name || size < 1 || size > INT32_MAX || *rest)
        return usage();
    return measure(work->run, subject->kind, size);
}
