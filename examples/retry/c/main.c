/* Supervision: a worker that fails is restarted after a backoff, and tries its job again. */
#include "../../must.h"

#include <actium.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

static const int64_t MS = 1000000;

enum { WORK };
enum { ATTEMPTS_NEEDED = 3 };

/* It belongs to main, so it outlives each instance of the worker. */
typedef struct {
    int attempts;
    int64_t times[ATTEMPTS_NEEDED];
    bool show_times;
} job;

static int32_t attempt(actium_runtime *runtime, job *work) {
    int64_t now = actium_now(runtime);
    work->times[work->attempts++] = now;
    bool succeeded = work->attempts == ATTEMPTS_NEEDED;

    printf("attempt %d", work->attempts);
    if (work->show_times)
        printf(" at %" PRId64 " ms", now / MS);
    puts(succeeded ? " succeeded" : " failed");
    return succeeded ? ACTIUM_DONE : actium_fail(runtime, 0, "the service is unavailable");
}

static int32_t worker(actium_runtime *runtime, const actium_event *event) {
    switch (event->type) {
    case ACTIUM_EVENT_START:
        /* A message that failed is never delivered again, so each instance asks anew. */
        must(runtime, actium_tell(runtime, event->self, WORK, 0));
        return ACTIUM_DONE;
    case ACTIUM_EVENT_MESSAGE:
        return attempt(runtime, (job *)(intptr_t)event->context);
    default:
        return ACTIUM_DONE;
    }
}

static void run_job(actium_runtime_kind kind, job *work) {
    actium_runtime_options options = {.size = sizeof options, .kind = kind};
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(&options, &runtime));

    actium_supervision supervision = {.size = sizeof supervision, .backoff = 100 * MS};
    actium_spawn_options supervised = {.size = sizeof supervised, .supervision = &supervision};
    must(runtime, actium_spawn(runtime, worker, (intptr_t)work, &supervised));
    must(runtime, actium_run(runtime));

    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
}

int main(void) {
    puts("virtual time");
    job tested = {.show_times = true};
    run_job(ACTIUM_RUNTIME_STEP, &tested);
    /* Virtual time is exact, so a test can say when each attempt must happen. */
    if (tested.times[0] != 0 || tested.times[1] != 100 * MS || tested.times[2] != 300 * MS) {
        fputs("the backoff should have been 100 ms, and then 200 ms\n", stderr);
        return 1;
    }

    puts("real time");
    job real = {0};
    run_job(ACTIUM_RUNTIME_FIBER, &real);
    return 0;
}
