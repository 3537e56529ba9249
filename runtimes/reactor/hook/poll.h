/* Hooked waits for descriptors, and the claims that go with using one. */
#pragma once

#include "runtimes/reactor/hook/claim.h"

#include <time.h>

enum channel {
    /* Calls on it pass through: a file, a terminal, standard output or error. */
    CHANNEL_OTHER,
    CHANNEL_PIPE,
    CHANNEL_STREAM,
    /* A listener or a datagram socket. Nothing carries over from one call to the next. */
    CHANNEL_MESSAGES,
};

/* CHANNEL_OTHER, with no system call, where the hook has no say. */
enum channel ac_channel_of(int descriptor);
/* Before the first byte. Returns 0 or an errno. */
int ac_channel_use(int descriptor, enum channel channel, enum use use);

/* As poll(), with a timeout that may be AC_FOREVER. It blocks where it cannot park the caller. */
int ac_poll_parked(struct pollfd *descriptors, nfds_t count, int64_t timeout);

/* Saturates at AC_FOREVER. -1 for NULL or what is no duration. */
int64_t ac_duration_of(const struct timespec *time);
