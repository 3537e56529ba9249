/* The ledger plays a host's objects and errors: it hands out tokens and knows who holds each. */
#ifndef LEDGER_H
#define LEDGER_H

#include <stdbool.h>
#include <stdint.h>

/* These work on any thread. */
int64_t ledger_issue(void);
/* Fails the test unless the token is out. */
void ledger_return(int64_t token);
bool ledger_is_out(int64_t token);
int64_t ledger_count_out(void);

/* Forgets the tokens that are out, for a test that has made the library lose some. */
void ledger_write_off(void);

/* Fails the test if any token is still out. */
void ledger_close(void);

#endif
