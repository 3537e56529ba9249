/* Failures: who failed with which error, who is told, and which have yet to be raised. */
#pragma once

#include "core/notice.h"
#include "core/recent.h"

/* Shared by all that speak of it. Its last release gives the host's error back. */
struct failure {
    struct record record;
    struct notice notice;
    struct link unraised;
    size_t references;
    /* The failure of a child that this one is the escalation of. That holds `error` and `text`. */
    struct failure *origin;
    int64_t error;
    char *text;
    int64_t actor;
    char *path;
    struct envelope *message;
    /* Waiters that have been woken for it and may yet read it. */
    int64_t readers;
    /* For an origin: the futures through which it can still be read. */
    int64_t futures;
    /* A task's: it is reported if its readers go without reading it. */
    bool awaits_reader;
    bool is_read;
    bool is_fatal;
    bool is_stand_in;
};

enum report {
    /* A run raises it, unless it is read or observed. */
    REPORT_RAISE = 1,
    REPORT_UNOBSERVED = 2,
    REPORT_UNLOGGED = 4,
};

bool ac_failures_init(actium_runtime *rt);
/* Takes the host's error. Out of memory, it gives a stand-in that says so. */
struct failure *ac_failure_new(actium_runtime *rt, int64_t error, const char *text);
/* The same error, as the failure of another actor. */
struct failure *ac_failure_escalate(actium_runtime *rt, struct failure *failure);
/* These two take NULL too. */
struct failure *ac_failure_retain(struct failure *failure);
void ac_failure_release(actium_runtime *rt, struct failure *failure);

/* The same, for the reference of a future. */
struct failure *ac_failure_enter_future(actium_runtime *rt, struct failure *failure);
void ac_failure_leave_future(actium_runtime *rt, struct failure *failure);

void ac_failure_blame(struct failure *failure, const char *culprit);
/* `mail` may be NULL. */
void ac_failure_blame_actor(actium_runtime *rt, struct failure *failure, const struct actor *actor,
                            const struct envelope *mail);
/* Counts, keeps and logs it, and shows it to the observer. */
void ac_failure_report(actium_runtime *rt, struct failure *failure, unsigned report);
/* Has a run raise it even if it is read or observed. */
void ac_failure_make_fatal(actium_runtime *rt, struct failure *failure);
void ac_failure_mark_read(actium_runtime *rt, struct failure *failure);
void ac_failure_lose_reader(actium_runtime *rt, struct failure *failure);

/* The oldest that waits to be raised, with a reference for the caller; or NULL. */
struct failure *ac_failure_take_unraised(actium_runtime *rt);
/* Makes it the error behind ACTIUM_USER_ERROR, and takes the reference. */
void ac_failure_raise(actium_runtime *rt, struct failure *failure);

const char *ac_failure_text(const struct failure *failure);
int64_t ac_failure_error(const struct failure *failure);
/* Fills `error`, `text` and `path`. */
void ac_failure_show(const struct failure *failure, actium_event *event);
bool ac_failure_at(const actium_runtime *rt, int64_t index, actium_event *event);
/* For an error of I/O, which is no failure but shares the bound on their log lines. */
void ac_log_unread_error(actium_runtime *rt, const char *text);
void ac_failures_log_rest(actium_runtime *rt);
/* Lets go of those that the system holds. False when there were none. */
bool ac_failures_free(actium_runtime *rt);
