#include "runtimes/io/lookup.h"

#include "core/status.h"
#include "runtimes/io/job.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT = 4096, LONGEST_LINE = 80 };
static const char verb[] = "look up ";

struct lookup {
    struct job job;
    bool is_virtual;
    /* The verb and then the host. */
    char what[sizeof verb + ACTIUM_MAX_NAME];
};

static int64_t list_addresses(const struct addrinfo *found, char *text) {
    char *end = text;
    for (; found && end + LONGEST_LINE < text + MOST_TEXT; found = found->ai_next)
        if (getnameinfo(found->ai_addr, found->ai_addrlen, end, LONGEST_LINE - 1, NULL, 0,
                        NI_NUMERICHOST) == 0)
            end = stpcpy(end + strlen(end), "\n");
    return end - text;
}

static void work(struct job *job) {
    const struct lookup *lookup = CONTAINER_OF(job, struct lookup, job);
    const char *host = lookup->what + strlen(verb);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    if (lookup->is_virtual && !ac_host_is_numeric(host))
        host = "127.0.0.1";
    int status = getaddrinfo(host, NULL, &hints, &found);
    if (status == EAI_SYSTEM && errno) {
        job->error = errno;
    } else if (status != 0) {
        job->complaint = gai_strerror(status);
    } else {
        char *text = malloc(MOST_TEXT);
        job->result =
            (actium_message){.data = text, .size = text ? list_addresses(found, text) : 0};
        job->error = text ? 0 : ENOMEM;
        freeaddrinfo(found);
    }
}

static struct job *new_job(const actium_runtime *rt, const char *host) {
    struct lookup *lookup = ac_job_new(sizeof *lookup, 0, work);
    if (!lookup)
        return NULL;
    lookup->is_virtual = rt->policy.is_virtual;
    lookup->job.what = lookup->what;
    snprintf(lookup->what, sizeof lookup->what, "%s%s", verb, host);
    return &lookup->job;
}

actium_future ac_lookup(actium_runtime *rt, const char *host) {
    int32_t status = ac_host_check(rt, host);
    return status < 0 ? status : ac_job_start(rt, new_job(rt, host));
}

static void choose(const actium_message *lines, struct address *address) {
    const char *end = (const char *)lines->data + lines->size;
    for (const char *line = lines->data; line < end; line = strchr(line, '\n') + 1) {
        size_t size = strcspn(line, "\n");
        bool is_ipv4 = !memchr(line, ':', size);
        if (is_ipv4 || line == lines->data)
            snprintf(address->name, sizeof address->name, "%.*s", (int)size, line);
        if (is_ipv4)
            return;
    }
}

int32_t ac_lookup_at_once(actium_runtime *rt, struct address *address) {
    if (ac_host_is_numeric(address->name))
        return ACTIUM_OK;
    struct job *job = new_job(rt, address->name);
    if (!job)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    work(job);
    int32_t status = ACTIUM_OK;
    if (job->complaint)
        status = ac_refuse(rt, ACTIUM_UNKNOWN_HOST, "cannot %s: %s", job->what, job->complaint);
    else if (job->error)
        status = ac_refuse_errno(rt, job->error, job->what);
    else
        choose(&job->result, address);
    ac_job_free(job);
    return status;
}
