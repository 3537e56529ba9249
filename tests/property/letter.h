/* Where each message of a random program is. Every message is an object from the ledger, so each
 * change of hands can be checked against the last. */
#ifndef LETTER_H
#define LETTER_H

#include "fixture.h"

enum place {
    /* Accepted, and not yet handled or dead. */
    QUEUED,
    STASHED,
    SENDING,
    /* The answer to an ask, the message of a keyed timer, or no message but an error. */
    ANSWER,
    TICK,
    ERROR,
    HANDLING,
    DEAD,
    GONE,
    PLACES
};

struct letter {
    enum place place;
    bool is_ask;
    /* It went straight into the mailbox, so it cannot come before an older one that did. */
    bool is_ordered;
    /* A withdrawn send, or the stash of a handler that failed: released without being dead. */
    bool may_vanish;
};

void letters_reset(void);
int64_t letter_new(struct letter letter);
struct letter *letter_of(int64_t token);
int64_t letters_in(enum place place);

void letter_move(int64_t token, enum place place);
/* The program has the object back. */
void letter_end(int64_t token);
/* Ends the letter if the call that was to take it has failed. Returns the status. */
int64_t letter_keep_if_refused(int64_t token, int64_t status);

/* These follow the events of the library. */
void letter_was_delivered(const actium_event *event);
void letter_died(const actium_event *event);
void letter_was_released(const actium_event *event);
void letter_was_read(const actium_event *result);

#endif
