#include "runtimes/reactor/hook/claim.h"

#ifdef ACTIUM_REACTOR

#include "core/name.h"
#include "core/status.h"
#include "runtimes/reactor/hook/stall.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>

enum { MOST_NAMED = 10 };

struct claim {
    struct entry entry;
    struct caller *owner;
    struct link link;
    struct link queue;
    /* That of a descriptor's file, or 0. */
    ino_t inode;
    /* False while it has only been handed to an owner that waited. */
    bool is_used;
    bool is_written;
};

static struct key key_of(int64_t connection) {
    return (struct key){.owner = connection, .bytes = ""};
}

/* Runtimes on one thread can share a connection too. */
static struct claim *find(int64_t connection) {
    for (const struct hook *hook = ac_hooked.hooks; hook; hook = hook->next) {
        struct entry *entry =
            hook->claims.count ? ac_table_find(&hook->claims, key_of(connection)) : NULL;
        if (entry && ac_hook_is_ours(hook))
            return CONTAINER_OF(entry, struct claim, entry);
    }
    return NULL;
}

static void give(struct claim *claim, struct caller *owner) {
    list_remove(&claim->link);
    list_append(&owner->claims, &claim->link);
    claim->owner = owner;
    claim->is_used = claim->is_written = false;
}

static struct claim *add(struct caller *owner, int64_t connection) {
    struct claim *claim = malloc(sizeof *claim);
    if (!claim) {
        owner->must_block = true;
        return NULL;
    }
    claim->inode = 0;
    list_init(&claim->link);
    list_init(&claim->queue);
    ac_table_add(&owner->hook->claims, &claim->entry, key_of(connection));
    give(claim, owner);
    return claim;
}

static void leave_queue(struct caller *caller) {
    list_remove(&caller->queued);
    caller->wanted = NULL;
}

static struct caller *wake_next(struct claim *claim) {
    if (list_is_empty(&claim->queue))
        return NULL;
    struct caller *next = CONTAINER_OF(claim->queue.next, struct caller, queued);
    leave_queue(next);
    ac_caller_wake(next);
    return next;
}

static void drop(struct claim *claim) {
    while (wake_next(claim)) {
    }
    ac_table_remove(&claim->owner->hook->claims, &claim->entry);
    list_remove(&claim->link);
    free(claim);
}

/* It is handed on, or a busy actor could take it again and again ahead of those that wait. */
static void release(struct claim *claim) {
    struct caller *next = wake_next(claim);
    if (next)
        give(claim, next);
    else
        drop(claim);
}

void ac_claim_release(const struct caller *caller, int64_t connection) {
    struct claim *claim = find(connection);
    if (claim && claim->owner == caller)
        release(claim);
}

void ac_claims_release(struct caller *caller) {
    leave_queue(caller);
    for (struct link *at = caller->claims.next, *next; at != &caller->claims; at = next) {
        next = at->next;
        release(CONTAINER_OF(at, struct claim, link));
    }
}

static bool closes_circle(const struct caller *caller, const struct claim *claim) {
    while (claim && claim->owner != caller)
        claim = claim->owner->wanted;
    return claim != NULL;
}

static struct label label_of(const struct caller *caller) {
    return ac_label(ac_caller_system(caller), caller->actor->handle);
}

static int refuse(const struct caller *caller, const struct claim *claim) {
    struct text text = {0};
    ac_text_add(&text, "deadlock: %s", caller ? label_of(caller).text : "code that cannot wait");
    for (int named = 0; claim && named < MOST_NAMED; named++, claim = claim->owner->wanted)
        ac_text_add(&text, "%s waits for a connection that %s has", named ? ", which" : "",
                    label_of(claim->owner).text);
    ac_refuse(&ac_hooked.hooks->runtime->system, ACTIUM_DEADLOCK,
              "%s: use shared connections in one order, or give each handler its own", text.bytes);
    return EDEADLK;
}

const char *ac_claim_explain(void) {
    return ac_hooked.hooks->runtime->system.explanation.bytes;
}

/* As ac_caller_park(), or EDEADLK. */
static int wait_in_queue(struct caller *caller, struct claim *claim) {
    if (ac_caller_manner(caller) == MANNER_BLOCK || caller->hook != claim->owner->hook)
        return ENOTSUP;
    if (closes_circle(caller, claim))
        return refuse(caller, claim);
    caller->wanted = claim;
    list_append(&claim->queue, &caller->queued);
    int error = ac_caller_park(caller, NULL, 0, AC_FOREVER);
    leave_queue(caller);
    return error;
}

/* For code that cannot be parked. Returns EAGAIN when the claim needs another look. */
static int overtake(struct caller *caller, struct claim *claim) {
    int64_t connection = claim->entry.key.owner;
    if (!claim->is_used) {
        drop(claim);
        return EAGAIN;
    }
    if (claim->owner->actor->flags & FLAG_RUNNING) {
        if ((caller && caller->is_hurried) || ac_hooked.stalled)
            return refuse(caller, claim);
        /* The owner has called this code, as it might have without the hook. */
        if (caller)
            caller->must_block = true;
        return 0;
    }
    /* Without the hook the owner would have finished before this code began. So it does now. */
    if (ac_caller_resume(claim->owner, true))
        return EAGAIN;
    return refuse(caller, find(connection));
}

static int wait_for_stalled_query(int64_t connection, enum use use) {
    struct caller *caller = ac_caller_running();
    if (ac_claim_is_held(caller, connection) ||
        (use == USE_PASS && connection != ac_hooked.stalled))
        return 0;
    int error = caller ? ac_stall_outwait(caller) : ENOTSUP;
    if (error != ENOTSUP || connection != ac_hooked.stalled)
        return error == ENOTSUP ? 0 : error;
    ac_refuse(&ac_hooked.hooks->runtime->system, ACTIUM_DEADLOCK,
              "deadlock: code that cannot wait needs a connection on which a query is blocked: "
              "make that query in a handler or task, where it can wait");
    return EDEADLK;
}

int ac_claim_take(int64_t connection, enum use use) {
    int refusal = ac_hooked.stalled ? wait_for_stalled_query(connection, use) : 0;
    if (refusal)
        return refusal;
    struct claim *claim = find(connection);
    struct caller *caller = claim || use != USE_PASS ? ac_caller_running() : NULL;
    for (; claim && claim->owner != caller; claim = find(connection)) {
        int error = wait_in_queue(caller, claim);
        if (error == ENOTSUP && (claim = find(connection)) && claim->owner != caller &&
            (error = overtake(caller, claim)) == 0)
            return 0;
        if (error == ECANCELED || error == EDEADLK)
            return error;
    }
    if (use == USE_PASS && claim && !claim->is_used)
        release(claim);
    if (use != USE_PASS && caller && (claim || (claim = add(caller, connection)))) {
        claim->is_used = true;
        claim->is_written |= use == USE_WRITE;
    }
    return 0;
}

bool ac_claim_exists(int64_t connection) {
    return find(connection) != NULL;
}

bool ac_claim_is_held(const struct caller *caller, int64_t connection) {
    const struct claim *claim = find(connection);
    return claim && claim->owner == caller;
}

void ac_claim_forget(int64_t connection) {
    struct claim *claim = find(connection);
    if (claim)
        drop(claim);
}

void ac_claim_check_descriptor(int descriptor) {
    struct claim *claim = find(ac_descriptor_connection(descriptor));
    struct stat file;
    if (!claim || fstat(descriptor, &file) != 0)
        return;
    if (claim->inode && claim->inode != file.st_ino)
        drop(claim);
    else
        claim->inode = file.st_ino;
}

int ac_claim_end(int64_t connection) {
    if (!find(connection))
        return 0;
    struct caller *caller = ac_caller_running();
    if (caller)
        caller->client_calls++;
    int error = ac_claim_take(connection, USE_READ);
    if (caller)
        caller->client_calls--;
    if (!error)
        ac_claim_forget(connection);
    return error;
}

void ac_claim_cut(const struct caller *caller, int descriptor) {
    const struct claim *claim = find(ac_descriptor_connection(descriptor));
    if (claim && claim->owner == caller && claim->is_written)
        shutdown(descriptor, SHUT_RDWR);
}

int32_t ac_hook_claim(actium_runtime *rt, int64_t connection) {
    int error = ac_claim_take(connection, USE_READ);
    if (error != EDEADLK)
        return error ? ac_refuse_plainly(rt, ACTIUM_CANCELLED) : ACTIUM_OK;
    struct text text = {0};
    ac_text_add(&text, "%s", ac_claim_explain());
    return ac_refuse(rt, ACTIUM_DEADLOCK, "%s", text.bytes);
}

#endif
