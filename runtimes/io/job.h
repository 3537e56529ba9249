/* Work that blocks: on the reactor's thread pool, and elsewhere inside the call. */
#pragma once

#include "core/future.h"
#include "runtimes/runtime.h"

/* The start of one allocation, which also holds what the work needs. */
struct job {
    /* On any thread. It sets `result`, or else `error` or `complaint`. */
    void (*work)(struct job *job);
    /* Completes "cannot ...". */
    const char *what;
    actium_future future;
    /* Its data is from malloc(). */
    actium_message result;
    int error;
    /* Why a host's name is not known. */
    const char *complaint;
};

/* A zeroed job of this size followed by room for `extra` bytes, or NULL. */
void *ac_job_new(size_t size, size_t extra, void (*work)(struct job *job));
/* Takes the job, which may be NULL. */
actium_future ac_job_start(actium_runtime *rt, struct job *job);
/* On the runtime's thread, after the work. Frees the job. */
void ac_job_finish(actium_runtime *rt, struct job *job);
void ac_job_free(struct job *job);

actium_future ac_run_blocking(actium_runtime *rt, actium_work work, int64_t context, int64_t tag);
