/* Addresses as users write them. */
#pragma once

#include "actium.h"

#include <stdbool.h>
#include <stddef.h>

struct address {
    bool is_unix;
    int port;
    /* The host without its brackets, or the path. */
    char name[256];
};

int32_t ac_address_parse(actium_runtime *rt, const char *text, struct address *address);
/* Returns its length. It is cut off at `capacity`. */
int ac_address_format(const struct address *address, char *text, size_t capacity);
/* Checks that it can be a host's name or number, and so can stand in a sentence. */
int32_t ac_host_check(actium_runtime *rt, const char *host);
bool ac_host_is_numeric(const char *host);
