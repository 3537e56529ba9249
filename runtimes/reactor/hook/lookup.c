/* getaddrinfo(), which waits inside libc and so goes to the thread pool. */
#include "runtimes/reactor/hook/caller.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/io/job.h"
#include "runtimes/reactor/hook/imports.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>

AC_REAL(getaddrinfo);

/* The pool may still be at work on it after its caller has been cancelled. */
struct lookup {
    /* The caller and the pool. Each releases its own, and so the results; the other acquires. */
    atomic_int holders;
    char *name;
    char *service;
    bool has_hints;
    struct addrinfo hints;
    int status;
    int error;
    struct addrinfo *addresses;
};

struct lookup_job {
    struct job job;
    struct lookup *lookup;
};

static void lookup_free(struct lookup *lookup) {
    if (lookup->addresses)
        freeaddrinfo(lookup->addresses);
    free(lookup->name);
    free(lookup->service);
    free(lookup);
}

static void let_go(struct lookup *lookup) {
    if (atomic_fetch_sub_explicit(&lookup->holders, 1, memory_order_acq_rel) == 1)
        lookup_free(lookup);
}

static void run_job(struct job *job) {
    struct lookup *lookup = CONTAINER_OF(job, struct lookup_job, job)->lookup;
    lookup->status =
        real_getaddrinfo(lookup->name, lookup->service, lookup->has_hints ? &lookup->hints : NULL,
                         &lookup->addresses);
    lookup->error = errno;
    let_go(lookup);
}

/* NULL when the real function should simply be called, as for an address. */
static struct lookup *lookup_new(const char *name, const char *service) {
    struct in6_addr address;
    if (!name || !ac_hook_running() || inet_pton(AF_INET, name, &address) ||
        inet_pton(AF_INET6, name, &address) || !ac_caller_waits_for_io(ac_caller_running()))
        return NULL;
    struct lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup)
        return NULL;
    atomic_init(&lookup->holders, 1);
    if ((lookup->name = strdup(name)) && (!service || (lookup->service = strdup(service))))
        return lookup;
    lookup_free(lookup);
    return NULL;
}

/* As ac_caller_park(). */
static int run_parked(struct lookup *lookup) {
    struct caller *caller = ac_caller_running();
    struct lookup_job *job = ac_hooked.doom ? NULL : ac_job_new(sizeof *job, 0, run_job);
    if (!job)
        return ac_hooked.doom ? ac_hooked.doom : ENOTSUP;
    job->lookup = lookup;
    atomic_store_explicit(&lookup->holders, 2, memory_order_relaxed);
    actium_runtime *rt = ac_caller_system(caller);
    actium_future future = ac_job_start(rt, &job->job);
    if (future < 0) {
        atomic_store_explicit(&lookup->holders, 1, memory_order_relaxed);
        return ENOTSUP;
    }
    int error;
    do {
        ac_future_retain_held(rt, future);
        error =
            ac_caller_watch(caller, future) ? ac_caller_park(caller, NULL, 0, AC_FOREVER) : ENOTSUP;
    } while (!error && atomic_load_explicit(&lookup->holders, memory_order_acquire) > 1);
    ac_future_release_held(rt, future);
    return error;
}

static int hooked_getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                              struct addrinfo **addresses) {
    struct lookup *lookup = lookup_new(name, service);
    if (!lookup)
        return real_getaddrinfo(name, service, hints, addresses);
    lookup->has_hints = hints != NULL;
    if (hints)
        lookup->hints = *hints;
    int error = run_parked(lookup);
    int status = error ? EAI_SYSTEM : lookup->status;
    if (status == 0) {
        *addresses = lookup->addresses;
        lookup->addresses = NULL;
    }
    errno = error ? error : lookup->error;
    let_go(lookup);
    return error == ENOTSUP ? real_getaddrinfo(name, service, hints, addresses) : status;
}

const struct import ac_lookup_imports[] = {AC_IMPORT(getaddrinfo), {0}};

#endif
